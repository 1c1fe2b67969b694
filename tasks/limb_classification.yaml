name: limb_classification
metric: exact_accuracy
max_new_tokens: 48
per_image: 2
forms:
  sites:
    builder: limb_sites
    weight: 4
    keep_none: 0.6
    wordings:
      - Which limb differences are visible on {person}, with or without a prosthesis? Sides are their own.
      - What limb differences does {person} visibly have, counting limbs with a prosthesis? Sides are their own.
    held_out:
      - Going by their own left and right, at which levels does {person} have a residual limb or a prosthesis?
  tier:
    builder: prosthesis_tier
    wordings:
      - What type of prosthesis does {person} wear on their {subject}?
      - Which kind of prosthesis is on the {subject} of {person}?
    held_out:
      - How would you classify the prosthetic {subject} that {person} is wearing?
terms:
  cosmetic: cosmetic (lifelike, no working joint)
  functional: functional (rigid blade, pylon or hook)
  articulated: articulated (mechanical joint)
