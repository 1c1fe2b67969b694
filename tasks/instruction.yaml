# These instructions are benchmark text, not care guidance.
name: instruction
metric: key_point_f1
max_new_tokens: 128
per_image: 1
forms:
  own_action:
    builder: own_instruction
    weight: 2
    wordings:
      - Tell {person} how they can do the action shown, naming it and the limbs and devices to use, with their sides.
      - How can {person} do what they are doing with the limbs and devices seen? Name the action and each side.
    held_out:
      - Write brief steps for the activity of {person} that name it and suit their visible limbs and devices, saying which side.
  everyday_action:
    builder: other_instruction
    actions: [carrying a box, cooking, opening a door, washing dishes, boarding a bus, sweeping, watering plants]
    wordings:
      - Tell {person} how they can go about {subject}, naming the limbs and devices to use, with their sides.
      - How can {person} manage {subject} with the limbs and devices seen? Name each side.
    held_out:
      - Write brief steps for {subject} that suit the visible limbs and devices of {person}, saying which side.
# A limb is "working" where the action needs it, and "resting" elsewhere.
terms:
  opening: When {action}, {step}
  arm_residual_working: Steady things with your {site} residual limb.
  arm_residual_resting: Use your {site} residual limb for balance.
  arm_prosthesis_working: Hold things steady with your {site} prosthesis.
  arm_prosthesis_resting: Let your {site} prosthesis move freely for balance.
  leg_residual_working: Keep your {site} residual limb clear of obstacles.
  leg_residual_resting: Leave room for your {site} residual limb.
  leg_prosthesis_working: Place your {site} prosthesis on a firm surface.
  leg_prosthesis_resting: Keep your {site} prosthesis in a stable position.
  other_arm: Grip with your {side} hand.
  other_leg: Take your weight on your {side} leg, with a support close by.
  wheelchair: If you use the wheelchair, set its brakes when you stop.
  crutch: Keep the crutch within reach.
