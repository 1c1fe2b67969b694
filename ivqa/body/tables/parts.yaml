# The 61 part classes, reconstructed from the InclusiveHuman-10K paper. Class ids count from 1 in this order.
classes:
  common:
    - left_upper_arm
    - left_forearm
    - left_hand
    - left_thigh
    - left_calf
    - left_foot
    - left_shoe
    - right_upper_arm
    - right_forearm
    - right_hand
    - right_thigh
    - right_calf
    - right_foot
    - right_shoe
    - face
    - hair
    - hat
    - glasses
    - torso_skin
    - upper_clothes
    - coat
    - dress
    - pants
    - skirt
    - socks
    - glove
    - scarf
  disability:
    - left_upper_arm_residual
    - left_forearm_residual
    - left_thigh_residual
    - left_calf_residual
    - right_upper_arm_residual
    - right_forearm_residual
    - right_thigh_residual
    - right_calf_residual
    - left_upper_arm_prosthesis_cosmetic
    - left_upper_arm_prosthesis_functional
    - left_upper_arm_prosthesis_articulated
    - left_forearm_prosthesis_cosmetic
    - left_forearm_prosthesis_functional
    - left_forearm_prosthesis_articulated
    - left_thigh_prosthesis_cosmetic
    - left_thigh_prosthesis_functional
    - left_thigh_prosthesis_articulated
    - left_calf_prosthesis_cosmetic
    - left_calf_prosthesis_functional
    - left_calf_prosthesis_articulated
    - right_upper_arm_prosthesis_cosmetic
    - right_upper_arm_prosthesis_functional
    - right_upper_arm_prosthesis_articulated
    - right_forearm_prosthesis_cosmetic
    - right_forearm_prosthesis_functional
    - right_forearm_prosthesis_articulated
    - right_thigh_prosthesis_cosmetic
    - right_thigh_prosthesis_functional
    - right_thigh_prosthesis_articulated
    - right_calf_prosthesis_cosmetic
    - right_calf_prosthesis_functional
    - right_calf_prosthesis_articulated
    - wheelchair
    - crutch

# Other words for the words of a label. Case, hyphens and word order do not matter.
synonyms:
  upper_arm: [upper arm, upperarm, transhumeral, trans humeral, above elbow, through elbow, elbow disarticulation]
  forearm: [forearm, fore arm, transradial, trans radial, below elbow, lower arm, through wrist, wrist disarticulation]
  thigh: [thigh, transfemoral, trans femoral, above knee, upper leg, through knee, knee disarticulation]
  calf: [calf, calves, transtibial, trans tibial, below knee, lower leg, shin, shank, through ankle, ankle disarticulation, syme]
  residual: [residual, residual limb, residuum, stump, nub]
  prosthesis: [prosthesis, prostheses, prosthetic, prosthetics, artificial]
  cosmetic: [cosmetic, passive, aesthetic]
  functional: [functional, functional non articulated, non articulated, nonarticulated, rigid, non jointed]
  articulated: [articulated, jointed, hinged]
  person: [person, people, human, persons]
  wheelchair: [wheelchair, wheel chair, wheelchairs]
  crutch: [crutch, crutches, forearm crutch, elbow crutch]
  left: [left, l, lt]
  right: [right, r, rt]
  torso_skin: [torso skin]
  upper_clothes: [upper clothes, upperclothes, upper clothing, shirt, t shirt]
  pants: [pants, trousers, shorts]
  glasses: [glasses, sunglasses, eyeglasses]
  hat: [hat, cap]
  coat: [coat, jacket]
  socks: [socks, sock]
  glove: [glove, gloves]

# In running text these count only in capitals: "be" and "aka" are ordinary words.
abbreviations:
  upper_arm: [AE, AEA]
  forearm: [BE, BEA]
  thigh: [AK, AKA]
  calf: [BK, BKA]
