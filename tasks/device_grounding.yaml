name: device_grounding
metric: box_f1
max_new_tokens: 96
per_image: 1
forms:
  all_prostheses:
    builder: locate_all
    thing: prosthesis
    weight: 2
    keep_none: 0.15
    wordings:
      - Locate every prosthesis that someone is wearing.
      - Find each worn prosthetic arm or leg in the image.
      - Where are the prostheses that people are wearing?
    held_out:
      - Mark all prosthetic limbs being worn in this picture.
  prosthesis_by_site:
    builder: locate_by_site
    thing: prosthesis
    keep_none: 0.25
    wordings:
      - Locate any worn {subject} prosthesis. Sides are the person's own.
      - Find any {subject} prosthesis being worn. Sides are the person's own.
    held_out:
      - Going by the wearer's own left and right, where is a {subject} prosthesis?
  prosthesis_by_tier:
    builder: locate_by_tier
    thing: prosthesis
    keep_none: 0.15
    wordings:
      - Locate every worn prosthesis that is {subject}.
      - Find each worn prosthesis that is {subject}.
    held_out:
      - Of the prostheses being worn, mark those that are {subject}.
  wheelchairs:
    builder: locate_all
    thing: wheelchair
    keep_none: 0.04
    wordings:
      - Locate every wheelchair.
      - Find each wheelchair in the image.
    held_out:
      - Mark all the wheelchairs in this picture.
  crutches:
    builder: locate_all
    thing: crutch
    keep_none: 0.04
    wordings:
      - Locate every crutch.
      - Find each crutch in the image.
    held_out:
      - Mark all the crutches in this picture.
terms:
  cosmetic: cosmetic (lifelike, with no working joint)
  functional: functional (rigid, such as a blade, pylon or hook)
  articulated: articulated (with a mechanical joint)
