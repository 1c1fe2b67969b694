name: limb_grounding
metric: box_f1
max_new_tokens: 96
per_image: 1
forms:
  all_residual_limbs:
    builder: locate_all
    thing: residual
    keep_none: 0.12
    wordings:
      - Locate every visible residual limb that has no prosthesis on it.
      - Find each bare residual limb (one with no prosthesis) in the image.
      - Where are the residual limbs that are not wearing a prosthesis?
    held_out:
      - Mark each limb that visibly ends without a prosthesis, boxing its last segment.
  residual_limb_by_site:
    builder: locate_by_site
    thing: residual
    keep_none: 0.25
    wordings:
      - Locate any {subject} residual limb with no prosthesis on it. Sides are the person's own.
      - Find any bare {subject} residual limb. Sides are the person's own.
    held_out:
      - Going by the person's own left and right, where is a {subject} residual limb without a prosthesis?
