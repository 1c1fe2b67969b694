# Version 1 of the built-in benchmark, kept so that runs which used it can resume. v2.yaml explains the fields.
assets: "9039ca309f88"
first_images:
  train: ["26ff54b8", "b53a9e3c", "00f75e97", "b7cba325", "507a3141", "fe8627fe", "815c5ddc", "c70893f3", "fb826dd4", "f96f7d7c", "16948b3b", "9e852881"]
  validation: ["28432b6b", "dd083d5b", "e9d62997", "bad17430", "23f8a18c", "2d48dd11", "f599ec48", "2044f59b"]
  test: ["f86276a7", "7639ac23", "d9036a21", "1f40fea0", "f8066e4d", "81409d46", "ded10e36", "6d3f9b92", "5ae2b4a2", "94a0d376", "c45ba9a8", "838ec4ac"]
constant_replies:
  limb_grounding:
    residual_limb_by_site: '[336,519,438,686]'
    all_residual_limbs: '[318,289,379,344]'
  device_grounding:
    wheelchairs: '[125,361,758,979]'
    prosthesis_by_tier: none
    prosthesis_by_site: '[654,633,814,944]'
    crutches: '[455,352,570,986]'
    all_prostheses: none
  counting:
    limb_differences: '1'
    hands: '1'
    feet: '2'
    prostheses: '1'
    crutches: '1'
    people: '1'
    wheelchairs: '1'
  limb_classification:
    sites: none
    tier: A
  action:
    action: B
  functional_class:
    activity: D
    structure: Structure of upper arm (s7300)
    product: C
    athletics: T45
  description:
    description: wheelchair. crutch. right upper arm prosthesis. propelling a wheelchair. wheelchair racing. walking.
      running. left upper arm prosthesis. standing. left calf prosthesis. sitting. no limb difference. right calf
      prosthesis. left forearm prosthesis. right thigh prosthesis.
  instruction:
    everyday_action: Hold what you are handling steady with your right arm prosthesis. Do the gripping with your
      left arm.
    own_action: Set your left leg prosthesis firmly before you put weight on it. Balance on your right leg, with
      a support close by.
