name: functional_class
metric: exact_accuracy
max_new_tokens: 48
per_image: 1
forms:
  structure:
    builder: icf_structure
    keep_none: 0.6
    wordings:
      - Which ICF body structures of {person} are visibly partly absent, that is, where does a limb end?
      - In which ICF body structures does a limb of {person} visibly end, with or without a prosthesis?
    held_out:
      - Select the ICF structures in which {person} has a residual limb, whether or not a prosthesis is worn.
  activity:
    builder: icf_activity
    wordings:
      - Which ICF activity is {person} performing?
      - Which ICF activity category fits what {person} is doing?
    held_out:
      - Under which ICF category does the activity of {person} fall?
  product:
    builder: icf_product
    weight: 0.4
    keep_none: 0.5
    answer_weights: {e1201: 4}
    wordings:
      - Which ICF category covers the prosthesis or mobility aid of {person}, as it is used here?
      - Going by this activity, in which ICF category is the assistive product that {person} uses?
    held_out:
      - If {person} is using an assistive product, which ICF category fits this use?
  athletics:
    builder: sport_class
    weight: 3
    wordings:
      - Which Para athletics class is the limb profile of {person} consistent with, in this event?
      - With which Para athletics class are the visible limbs and prostheses of {person} consistent?
    held_out:
      - Assuming no other impairment, which Para athletics class would match the limb profile of {person}?
