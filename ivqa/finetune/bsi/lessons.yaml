# The lessons of Body-centric Structure-aware Initialization. Prompts are short, and list no options, because every
# token of them is paid for. Answers are worded as the tasks' are. `weight` is how often a form is drawn.
# Boxes and counts are each asked for by a question and by an order, or the model would go by that and not by the words.
name: bsi
metric: box_f1
max_new_tokens: 96
hints: {boxes: "", text: ""}
forms:
  find_residual_limbs:
    builder: find_all
    thing: residual
    weight: 6
    keep_none: 0.3
    wordings: [Locate every residual limb., Find each bare residual limb., "Where are the residual limbs?"]
  find_prostheses:
    builder: find_all
    thing: prosthesis
    weight: 6
    keep_none: 0.3
    wordings: [Locate every prosthesis., Find each worn prosthetic limb., "Where are the prostheses?"]
  find_residual_limb:
    builder: find_by_site
    thing: residual
    weight: 4
    keep_none: 0.4
    wordings: ["Locate any {subject} residual limb."]
  find_prosthesis:
    builder: find_by_site
    thing: prosthesis
    weight: 4
    keep_none: 0.4
    wordings: ["Locate any {subject} prosthesis."]
  find_by_tier:
    builder: find_by_tier
    thing: prosthesis
    keep_none: 0.25
    wordings: ["Locate every {subject} prosthesis."]
  find_absent_prosthesis:
    builder: find_absent
    thing: prosthesis
    weight: 0.1
    wordings: ["Locate any {subject} prosthesis."]
  find_absent_residual_limb:
    builder: find_absent
    thing: residual
    weight: 0.1
    wordings: ["Locate any {subject} residual limb."]
  find_wheelchairs:
    builder: find_all
    thing: wheelchair
    weight: 4
    keep_none: 0.05
    wordings: [Locate every wheelchair., "Where are the wheelchairs?"]
  find_crutches:
    builder: find_all
    thing: crutch
    weight: 4
    keep_none: 0.05
    wordings: [Locate every crutch., "Where are the crutches?"]
  list_parts:
    builder: list_parts
    weight: 5
    wordings: ["List the parts of {person} with their boxes."]
  name_part:
    builder: name_part
    weight: 2
    wordings: ["Name the part at {box}."]
  sites:
    builder: list_sites
    thing: limb_difference
    weight: 8
    wordings: ["Which limb differences does {person} have?"]
  differences:
    builder: list_differences
    thing: limb_difference
    weight: 1.5
    wordings: ["Describe the limbs of {person}."]
  tier:
    builder: name_tier
    thing: prosthesis
    weight: 2
    wordings: ["Which kind of prosthesis is on the {subject} of {person}?"]
  name_action:
    builder: name_action
    weight: 8
    wordings: ["What is {person} doing?", "Name the action of {person}."]
  count_differences:
    builder: count
    thing: limb_difference
    weight: 1.5
    wordings: ["How many limb differences?", Give the number of limb differences., Tally the limb differences.]
  count_prostheses:
    builder: count
    thing: prosthesis
    weight: 1.5
    wordings: ["How many prostheses?", Give the number of prostheses., Tally the prostheses.]
  count_hands:
    builder: count
    thing: hand
    weight: 1.5
    wordings: ["How many hands?", Give the number of hands., Tally the hands.]
  count_feet:
    builder: count
    thing: foot
    weight: 1.5
    wordings: ["How many feet?", Give the number of feet., Tally the feet.]
  count_people:
    builder: count
    thing: person
    wordings: ["How many people?", Give the number of people., Tally the people.]
  count_wheelchairs:
    builder: count
    thing: wheelchair
    keep_none: 0.2
    wordings: ["How many wheelchairs?", Give the number of wheelchairs., Tally the wheelchairs.]
  count_crutches:
    builder: count
    thing: crutch
    keep_none: 0.1
    wordings: ["How many crutches?", Give the number of crutches., Tally the crutches.]
terms:
  residual: a {site} residual limb
  prosthesis: a {site} prosthesis
