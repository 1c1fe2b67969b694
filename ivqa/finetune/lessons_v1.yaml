# The lessons of `lesson_version: 1`, with which a run of the first release finishes as it began.
name: bsi
metric: box_f1
max_new_tokens: 96
hints: {boxes: "", text: ""}
forms:
  find_residual_limb:
    builder: find_by_site
    thing: residual
    weight: 2
    wordings: ["Locate any bare {subject} residual limb.", "Find any {subject} residual limb."]
  find_prosthesis:
    builder: find_by_site
    thing: prosthesis
    weight: 2
    wordings: ["Locate any worn {subject} prosthesis.", "Find any {subject} prosthesis."]
  find_residual_limbs:
    builder: find_all
    thing: residual
    weight: 2
    keep_none: 0.25
    wordings: [Locate every bare residual limb., Find each residual limb.]
  find_prostheses:
    builder: find_all
    thing: prosthesis
    weight: 2
    keep_none: 0.25
    wordings: [Locate every worn prosthesis., Find each prosthesis.]
  find_absent_residual_limb:
    builder: find_absent
    thing: residual
    weight: 0.3
    wordings: ["Locate any bare {subject} residual limb.", "Find any {subject} residual limb."]
  find_absent_prosthesis:
    builder: find_absent
    thing: prosthesis
    weight: 0.3
    wordings: ["Locate any worn {subject} prosthesis.", "Find any {subject} prosthesis."]
  find_wheelchairs:
    builder: find_all
    thing: wheelchair
    keep_none: 0.05
    wordings: [Locate every wheelchair.]
  find_crutches:
    builder: find_all
    thing: crutch
    keep_none: 0.05
    wordings: [Locate every crutch.]
  find_intact_part:
    builder: find_intact_part
    weight: 0.7
    wordings: ["Locate the {subject} of {person}."]
  name_difference:
    builder: name_difference
    weight: 2
    wordings: ["What is in {box}?", "Name the part in {box}."]
  name_intact_part:
    builder: name_intact_part
    wordings: ["What is in {box}?", "Name the part in {box}."]
  walk_different_limb:
    builder: walk_different_limb
    weight: 1.5
    wordings: ["Follow the {subject} of {person} outward. Where does it end, and in what?"]
  walk_intact_limb:
    builder: walk_intact_limb
    wordings: ["Follow the {subject} of {person} outward. Where does it end, and in what?"]
  four_limbs:
    builder: four_limbs
    weight: 3
    wordings: ["Give the state of each limb of {person}.", "Describe all four limbs of {person}."]
  own_side:
    builder: own_side
    wordings: ["Is the {subject} of {person} further left or right in the image than the other one?"]
terms:
  residual: "{site} residual limb"
  prosthesis: "{site} prosthesis"
  with_tier: "{prosthesis}, {tier}"
  path_to_upper_arm: Shoulder, upper arm
  path_to_forearm: Shoulder, upper arm, elbow, forearm
  path_to_thigh: Hip, thigh
  path_to_calf: Hip, thigh, knee, calf
  walk_to_difference: "{path}, then it ends: {difference}."
  walk_whole_arm: "Shoulder, upper arm, elbow, forearm, hand: intact."
  walk_whole_leg: "Hip, thigh, knee, calf, foot: intact."
  limb_state: "{limb}: {state}"
  unknown: not seen to its end
