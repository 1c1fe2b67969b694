# How running English text speaks of limbs and aids, beyond the label synonyms in parts.yaml.
# Disrespectful terms are here because a reply's facts are scored apart from its wording.
side:
  left: [left]
  right: [right]
  both: [both, bilateral, bilaterally, double, each, either, two]
  opposite: [opposite, other side]
  same: [same side]
# A level says that the limb ends there. A plain segment ("thigh") does not, and yields to a level.
level:
  upper_arm: [short of elbow, before elbow]
  forearm: [beneath elbow, past elbow, under elbow, beyond elbow, after elbow, distal to elbow]
  thigh: [short of knee, before knee]
  calf: [beneath knee, under knee, past knee, beyond knee, after knee, distal to knee]
segment:
  upper_arm: [upper arm, at elbow, below shoulder, bicep, biceps, humerus]
  forearm: [forearm, forearms, fore arm, lower arm, at wrist, above wrist, before wrist, short of wrist, elbow down]
  thigh: [thigh, thighs, upper leg, at knee, below hip, femur]
  calf: [calf, calves, lower leg, shin, shins, shank, at ankle, above ankle, short of ankle, knee down, tibia]
limb:
  arm: [arm, arms, elbow, elbows, wrist, upper limb, upper extremity, upper extremities]
  leg: [leg, legs, knee, knees, ankle, lower limb, lower extremity, lower extremities]
  any: [limb, limbs, extremity, extremities]
extremity:
  arm: [hand, hands, finger, fingers, fingertips, thumb, thumbs, palm, palms, fist, fists]
  leg: [foot, feet, toes, heel, heels]
state:
  prosthesis: [running blade, sprint blade, sprinting blade, carbon blade, fibre blade, fiber blade, sports blade, racing blade,
    running prosthesis, walking prosthesis, cycling prosthesis, split hook, terminal device, myoelectric, bionic, microprocessor knee]
  residual: [stumps, limb difference, leg difference, arm difference, limb deficiency, limb loss, limb absence, amputation, amputations,
    amputated, amputee, amputees, disarticulation, missing limb, residua, one legged, one armed]
  intact: [intact, unaffected, able bodied, non disabled, all limbs present, all limbs are present, fully limbed]
# These have everyday meanings too, so they count only beside a limb.
weak_state:
  prosthesis: [blade, blades, hook, pylon, pylons, robotic, robot, mechanical, fake, peg, socket, sockets, cosmetic, cosmesis,
    metal, carbon]
  residual: [difference, differences, deficiency, missing, absent, absence, lost, loss, lacks, lacking, ends, end, ending, ended, stops, stopping, terminates,
    terminate, terminating, shortened, shorter, partial, truncated, affected, finishes, finishing, tapers, tapering]
  ditto: [likewise, same is true, same goes, so does, as does, so is]
  intact: [complete, sound, healthy, normal, typical, whole, full length, fully formed, fully present, full set, natural, biological, unremarkable]
aid:
  wheelchair: [racing chair, racing wheelchair, power chair, powerchair, sports chair, sport chair, manual chair, rugby chair, basketball chair, court chair,
    tennis chair, push rims, pushrims, hand rims, handrims]
  crutch: [walking crutch]
negator:
  lacking: ["no", without, free of, absence of any, lack of any, sans]
  denying: [not, never, neither, nor, rather than, instead of, none, nothing, cannot]
  retracting: [not visible, not present, not worn, not shown, not seen, not used, not apparent, not evident, not observed, not detected,
    not fitted, not attached, not in use, not needed, not required, out of view, out of sight]
# What follows these is not asserted.
doubt:
  clause: [if you have, if you wear, if you own, if they have, if he has, if she has, if there is, should you have]
  sentence: [whether, tell if, say if, sure if, unclear if, determine if, know if, confirm if, see if, certain if, verify if]
# Longer phrases that hide one of those above.
word:
  other: [hand s width, hand s length, hand s breadth, stands out, wheelchair accessible, wheelchair ramp, wheelchair space, wheelchair access, tree stump, running shoe, running track, running water, walking stick,
    walking aid, walking shoe, walking frame, walking boot, hand rail, foot rest, foot plate, foot pedal, foot strap, arm rest, leg rest, hands free, by hand,
    hand tool, hand grip, hand brake, hand control, hand crank, hand towel, at hand, on foot, palm tree, arm length, arms length, knee length,
    knee high, knee pad, other hand, one hand, artificial turf, artificial grass, artificial light, artificial lighting, residual heat]

# Words that join two phrases about the same limb without adding anything.
links: [a, an, the, his, her, their, your, its, "on", of, at, in, to, from, for, by, is, are, has, have, been, being, be, was, wears, wear, wearing,
  worn, fitted, attached, uses, use, using, that, which, side, sides, sided, level, just, also, visible, visibly, person, s, one,
  it, this, he, she, they, device, type, bare, appear, appears, seem, seems, looks, look, like, likely, probably, possibly, apparently,
  clearly, fully, there, any, affects, affecting, involves, involving, replaces, replacing, replaced, shows, located, specifically, mid,
  about, roughly, around, approximately, slightly, own, anatomical, as, what, equipped, present, partway, midway, halfway, along]
