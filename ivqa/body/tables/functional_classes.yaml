# The 68 functional classes: our reconstruction, since IVQA-LD's list is not public.
# Codes and titles from the International Classification of Functioning, Disability and Health (ICF), Geneva, World
# Health Organization, 2001, with later updates. WHO has not reviewed or endorsed this project. The rules are ours:
#   ends_in   a structure is absent, in part or whole, when a limb ends in one of these segments
#   actions   the class is shown by these actions; `also` lists those for which it may be true too
#   kind      the class is shown by any action of this kind
#   device    the class holds when this device is in use (and `kind` and `actions` agree, where given)
#   asked     a structure or product that questions offer as an option

s730: {title: Structure of upper extremity, ends_in: [upper_arm, forearm]}
s7300: {title: Structure of upper arm, ends_in: [upper_arm], asked: true}
s73001: {title: Elbow joint, ends_in: [upper_arm]}
s7301: {title: Structure of forearm, ends_in: [forearm], asked: true}
s73011: {title: Wrist joint, ends_in: [upper_arm, forearm]}
s7302: {title: Structure of hand, ends_in: [upper_arm, forearm]}
s750: {title: Structure of lower extremity, ends_in: [thigh, calf]}
s7500: {title: Structure of thigh, ends_in: [thigh], asked: true}
s7501: {title: Structure of lower leg, ends_in: [calf], asked: true}
s75011: {title: Knee joint, ends_in: [thigh]}
s7502: {title: Structure of ankle and foot, ends_in: [thigh, calf]}

d170: {title: Writing, actions: [writing], also: [painting, using a tablet, using a laptop]}
d3600: {title: Using telecommunication devices, actions: [using a phone], also: [taking a photo, using a tablet, using a laptop]}
d3601: {title: Using writing machines, actions: [using a laptop, using a tablet], also: [using a phone]}
d4101: {title: Squatting, actions: [squatting], also: [lifting weights]}
d4105: {title: Bending, actions: [bending down], also: [stretching, sweeping, doing yoga, watering plants, putting on shoes, playing golf]}
d4150: {title: Maintaining a lying position, actions: [lying down]}
d4152: {title: Maintaining a kneeling position, actions: [kneeling]}
d4153: {title: Maintaining a sitting position, actions: [sitting], also: [meditating]}
d4154: {title: Maintaining a standing position, actions: [standing]}
d4200: {title: Transferring oneself while sitting, actions: [transferring to a seat]}
d4300: {title: Lifting, actions: [lifting weights], also: [carrying a box, carrying a bag, carrying a child, putting a shot]}
d4301: {title: Carrying in the hands, actions: [carrying a bag], also: [carrying a box, holding an umbrella, watering plants, drinking, eating, reading, using a phone, taking a photo, sweeping, cooking, using a tablet]}
d4302: {title: Carrying in the arms, actions: [carrying a box, carrying a child], also: [carrying a bag, playing guitar, doing laundry]}
d4351: {title: Kicking, actions: [playing football, doing taekwondo], also: [playing rugby, swimming]}
d4450: {title: Pulling, actions: [rowing, doing archery], also: [kayaking, opening a door, doing judo, sailing, rock climbing, lifting weights]}
d4451: {title: Pushing, actions: [pushing a shopping cart], also: [propelling a wheelchair, wheelchair racing, sweeping, vacuuming, opening a door, doing push-ups, putting a shot, lifting weights]}
d4452: {title: Reaching, actions: [reaching for a shelf], also: [stretching, opening a door, shaking hands, playing volleyball]}
d4453: {title: Turning or twisting the hands or arms, actions: [opening a door], also: [driving a car]}
d4454: {title: Throwing, actions: [throwing a javelin, putting a shot, throwing a discus, throwing a club, playing boccia, bowling], also: [playing basketball, playing baseball, playing rugby, playing volleyball, curling]}
d450: {title: Walking, actions: [walking]}
d4502: {title: Walking on different surfaces, actions: [hiking]}
d451: {title: Going up and down stairs, actions: [climbing stairs], also: [boarding a bus]}
d4551: {title: Climbing, actions: [rock climbing], also: [climbing stairs, hiking]}
d4552: {title: Running, actions: [running]}
d4553: {title: Jumping, actions: [long jumping, high jumping, skipping rope], also: [playing basketball, playing volleyball, playing badminton, dancing, skateboarding]}
d4554: {title: Swimming, actions: [swimming], also: [surfing]}
d465: {title: Moving around using equipment, actions: [propelling a wheelchair, wheelchair racing, skiing, snowboarding, skateboarding, ice skating], also: [cycling, handcycling, rowing, kayaking, surfing, sailing, playing ice hockey]}
d4702: {title: Using public motorized transportation, actions: [boarding a bus]}
d4750: {title: Driving human-powered transportation, actions: [cycling, handcycling, kayaking], also: [rowing, wheelchair racing, skateboarding, propelling a wheelchair]}
d4751: {title: Driving motorized vehicles, actions: [driving a car]}
d480: {title: Riding animals for transportation, actions: [riding a horse]}
d5100: {title: Washing body parts, actions: [washing hands]}
d5201: {title: Caring for teeth, actions: [brushing teeth]}
d5202: {title: Caring for hair, actions: [combing hair]}
d5400: {title: Putting on clothes, actions: [getting dressed], also: [putting on shoes, putting on a prosthesis]}
d5402: {title: Putting on footwear, actions: [putting on shoes], also: [getting dressed, putting on a prosthesis]}
d550: {title: Eating, actions: [eating], also: [drinking]}
d560: {title: Drinking, actions: [drinking], also: [eating]}
d5701: {title: Managing diet and fitness, actions: [exercising, doing push-ups], also: [meditating, stretching, doing yoga, lifting weights]}
d630: {title: Preparing meals, actions: [cooking]}
d6400: {title: Washing and drying clothes and garments, actions: [doing laundry]}
d6401: {title: Cleaning cooking area and utensils, actions: [washing dishes]}
d6402: {title: Cleaning living area, actions: [sweeping, vacuuming]}
d6505: {title: "Taking care of plants, indoors and outdoors", actions: [watering plants]}
d6506: {title: Taking care of animals, actions: [walking a dog], also: [riding a horse]}
d9200: {title: Play, actions: [playing a board game]}
d9202: {title: Arts and culture, actions: [playing guitar, playing piano, painting, dancing], also: [reading, taking a photo]}
d9203: {title: Crafts, actions: [sewing], also: [painting]}
d9205: {title: Socializing, actions: [shaking hands], also: [waving, playing a board game]}
d6200: {title: Shopping, also: [carrying a bag], actions: [pushing a shopping cart]}
d9201: {title: Sports, kind: sport}

e1150: {title: General products and technology for personal use in daily living, actions: [drinking, eating, cooking, sweeping, vacuuming, holding an umbrella]}
e1151: {title: Assistive products and technology for personal use in daily living, device: prosthesis, kind: daily, asked: true}
e1200: {title: General products and technology for personal indoor and outdoor mobility and transportation, actions: [driving a car, boarding a bus, cycling]}
e1201: {title: Assistive products and technology for personal indoor and outdoor mobility and transportation, device: aid, kind: daily, asked: true}
e1400: {title: "General products and technology for culture, recreation and sport", actions: [playing basketball, playing football, playing tennis, playing volleyball, playing guitar]}
e1401: {title: "Assistive products and technology for culture, recreation and sport", device: any, kind: sport, asked: true}
