# Version 2 of the built-in benchmark. Whatever changes its pixels or its questions needs a new version.
# The digest of the renderer's data files, to notice that one was changed.
assets: "4653f86b70b9"
# The fingerprint of each of the first images' questions, to notice a machine that renders them differently.
first_images:
  train: ["2a3b6400", "a49ea2c5", "18f2e694", "3f4adcfc", "913a45ca", "8620bbe3", "1ff6ca33", "d249b238", "8682f2f4", "77ba573f", "9fcb42a0", "12584902"]
  validation: ["0968cc7e", "ccee0a29", "e2c45cf9", "1dda9fc8", "63108c74", "9c2f0091", "250ce189", "afe1958e"]
  test: ["8ca60e41", "38361d09", "00c119f7", "d7184f88", "ea7433dc", "ada48bbb", "96984d43", "c689fe72", "8c74060b", "ae245969", "d42a53ee", "ddf95f5f"]
# The best constant replies on the first training images, which give the prior. They are no part of the version:
# python -m benchmarks.question_priors --test 0 --train 400 --constant-replies
constant_replies:
  limb_grounding:
    all_residual_limbs: '[469,570,553,762]'
    residual_limb_by_site: '[474,461,635,584]'
  device_grounding:
    prosthesis_by_tier: '[623,607,738,967]'
    wheelchairs: '[508,443,949,999]'
    prosthesis_by_site: '[191,583,287,955]'
    all_prostheses: none
    crutches: '[575,336,707,744]'
  counting:
    limb_differences: '1'
    feet: '1'
    hands: '2'
    prostheses: '1'
    people: '1'
    wheelchairs: '1'
    crutches: '1'
  limb_classification:
    sites: none
    tier: cosmetic (lifelike, no working joint)
    sites_two_step: left above-knee
    side_two_step: B
  action:
    action: A
    action_two_step: A
  functional_class:
    activity: D
    joints: none
    structure: Structure of lower leg (s7501)
    extremity: Structure of lower extremity (s750)
    athletics: T47
    product: Assistive products and technology for culture, recreation and sport (e1401)
    general_product: A
    life_area: Sports (d9201)
  description:
    description: a leg difference. wheelchair. crutch.
  instruction:
    everyday_action: Steady what you are handling with your left arm residual limb. Do the gripping with your right
      arm.
    own_action: Set your left leg prosthesis firmly before you put weight on it. Balance on your right leg, with
      a support close by.
