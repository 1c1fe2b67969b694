name: counting
metric: accuracy
max_new_tokens: 32
per_image: 2
# The weights make a form rarer where its answer is the usual one, so that no constant reply does well.
forms:
  limb_differences:
    builder: count
    thing: limb_difference
    keep_none: 0.8
    answer_weights: {1: 0.4}
    wordings:
      - How many limb differences are visible? Count each arm or leg once, with or without a prosthesis.
      - How many arms and legs visibly have a limb difference, with or without a prosthesis?
    held_out:
      - Counting residual limbs and limbs with a prosthesis alike, how many limbs with a limb difference can be seen?
  prostheses:
    builder: count
    thing: prosthesis
    keep_none: 0.4
    answer_weights: {1: 0.5, 2: 1.5}
    wordings:
      - How many worn prostheses are visible?
      - How many prosthetic limbs are being worn in the image?
    held_out:
      - Count the prostheses that people are visibly wearing.
  wheelchairs:
    builder: count
    thing: wheelchair
    weight: 0.5
    keep_none: 0.12
    wordings:
      - How many wheelchairs are visible?
      - How many wheelchairs are in the image?
    held_out:
      - Count the wheelchairs that can be seen.
  crutches:
    builder: count
    thing: crutch
    keep_none: 0.05
    wordings:
      - How many crutches are visible?
      - How many crutches are in the image?
    held_out:
      - Count the crutches that can be seen.
  people:
    builder: count
    thing: person
    keep_none: 0.2
    answer_weights: {1: 0.15, 2: 0.8}
    wordings:
      - How many people are visible?
      - How many people are in the image?
    held_out:
      - Count the people who can be seen.
  hands:
    builder: count
    thing: hand
    answer_weights: {1: 0.7, 2: 0.4}
    wordings:
      - How many hands are visible? Do not count prosthetic hands.
      - How many hands can be seen, not counting prostheses?
    held_out:
      - Leaving out prosthetic ones, count the visible hands.
  feet:
    builder: count
    thing: foot
    answer_weights: {1: 0.7, 2: 0.4}
    wordings:
      - How many feet are visible, bare or in shoes? Do not count prosthetic feet.
      - How many feet can be seen, with or without shoes, not counting prostheses?
    held_out:
      - Leaving out prosthetic ones, count the visible feet, shod or bare.
