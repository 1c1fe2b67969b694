# Version 2 of the built-in benchmark. Whatever changes its pixels or its questions needs a new version.
# The digest of the renderer's data files, to notice that one was changed.
assets: "4653f86b70b9"
# The fingerprint of each of the first images' questions, to notice a machine that renders them differently.
first_images:
  train: ["3812c5c0", "5a9661d6", "18f2e694", "0c4fe923", "913a45ca", "65c491eb", "1ff6ca33", "d249b238", "fdf985fe", "f493ba74", "4e45841a", "1fcf3d3d"]
  validation: ["0968cc7e", "c1be2f1a", "e2c45cf9", "b4a9509d", "3088cc40", "8428e368", "d168f592", "002443df"]
  test: ["63c802bf", "6f3707fa", "00c119f7", "d7184f88", "d7c1d537", "f04667a3", "255c78a2", "dcbaf537", "69e9f533", "ae245969", "d42a53ee", "bdce1b18"]
# The best constant replies on the first training images, which give the prior. They are no part of the version:
# python -m benchmarks.question_priors --test 0 --constant-replies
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
    description: wheelchair. left thigh prosthesis. left calf prosthesis. left upper arm prosthesis. right upper
      arm prosthesis. sitting. right thigh prosthesis. walking. crutch. right calf prosthesis. running. standing.
      left forearm prosthesis.
  instruction:
    everyday_action: Set your left leg prosthesis firmly before you put weight on it. Balance on your right leg,
      with a support close by.
    own_action: Set your left leg prosthesis firmly before you put weight on it. Balance on your right leg, with
      a support close by.
