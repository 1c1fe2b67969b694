# Words that suggest an action without naming it, as regular expressions for the start of a word.
# They confirm the true action in other words ("pours water on a fern"), and tell advice on one task from advice on another.
standing: stand stood stance upright posture
sitting: sit seat chair bench stool sofa couch
walking: walk strid stroll gait step pace
running: run sprint jog strid track pace cadence lane
lying down: lie lying lay reclin bed supine prone pillow mattress
kneeling: kneel knelt knees? cushion
squatting: squat crouch hunker haunch hips
bending down: bend bent stoop hinge pick lean
waving: wav greet hello goodbye
drinking: drink sip cup mug glass bottle straw beverage coffee tea\b
eating: eat meal fork spoon plate food lunch dinner breakfast bite sandwich utensil snack
reading: read book page novel newspaper magazine
using a phone: (smart|cell)?phone mobile screen scroll text call swip tap\b
using a laptop: laptop computer keyboard typ(e|ing) trackpad touchpad mouse keys screen notebook
carrying a box: box carton parcel package crate carry carries
carrying a bag: bag tote handbag groceries backpack carry carries
sweeping: sweep swept broom dustpan dust debris bristle dirt mop
cooking: cook stove pan\b pans pot\b pots saucepan skillet kitchen chop stir knife fry oven burner bowl ingredient vegetable food meal spatula hob slic
watering plants: water plant(s|er) potted flower pour hose garden soil spout pots?\b
climbing stairs: (up|down)?stair steps? climb ascend (hand)?rail banister tread flight
holding an umbrella: umbrella parasol canopy rain shaft
taking a photo: camera shutter lens photograph viewfinder tripod selfie snap
playing guitar: guitar strum fret chord string pick\b pluck
pushing a shopping cart: cart trolley shopping aisle supermarket grocer
propelling a wheelchair: propel wheel(s|ing)?\b (push|hand)?rims? roll push
reaching for a shelf: shelf shelves reach cupboard cabinet overhead
opening a door: door knob lever latch threshold handle
shaking hands: shak handshake greet clasp
writing: writ pen\b pencil paper note jot journal
using a tablet: tablet ipad touchscreen screen stylus swip tap\b
sewing: sew stitch needle fabric thread cloth\b seam embroider
painting: paint easel canvas brush palette
playing piano: piano key(s|board) melody chord notes bass pedal
brushing teeth: teeth tooth brush floss rinse
washing hands: wash soap lather sink tap\b faucet rins towel basin
combing hair: comb hair brush tangle
getting dressed: dress sleeve shirt trousers pants jacket garment cloth button zip sweater cardigan coat jumper hoodie
putting on shoes: shoe lace sneaker trainer boot velcro
putting on a prosthesis: don(s|ning)?\b socket liner attach fitting puts? putting
washing dishes: dish plate sponge scrub sink rins soap suds rack wash
doing laundry: laundry wash clothes basket detergent dryer drum fold hamper
vacuuming: vacuum hoover carpet cord hose nozzle rug wand
driving a car: driv car\b steering wheel\b vehicle accelerator pedal dashboard indicator
boarding a bus: bus board ramp driver fare curb kerb coach
walking a dog: dog leash lead\b puppy terrier retriever labrador
carrying a child: child baby toddler infant kid sling
transferring to a seat: transfer pivot seat chair slid shift mov(e|ing) sofa bed\b bench
meditating: meditat breath mindful cross.legged lotus cushion
playing a board game: board game dice die\b pieces? chess token cards? checkers pawn
exercising: exercis workout gym rep(s|etition) fitness train sets
long jumping: jump sand pit\b runway take.?off board run.up leap
wheelchair racing: rac(e|ing) track (push)?rims? glove lane sprint
playing basketball: basket dribbl hoop shoot layup rebound court ball
playing football: football soccer kick pitch goal dribbl ball
playing tennis: tennis rac(k|qu)et serve forehand backhand baseline court ball
playing table tennis: paddle ping table bat\b serve rally forehand backhand ball
playing badminton: badminton shuttle birdie rac(k|qu)et serve smash court
playing volleyball: volley spik bump serve net\b court block ball
throwing a javelin: javelin spear throw run.up runway release
putting a shot: shot circle neck throw
doing archery: arch(er|ery) bow\b bows arrow (bow)?string target draw nock
fencing: fenc foil [eé]p[eé]e sab(re|er) lunge parr piste sword garde
lifting weights: barbell dumbbell kettlebell weights deadlift bench bar\b lift curl press
cycling: cycl bicycl bik pedal handlebar saddle gear
skateboarding: skate board deck ollie trucks
snowboarding: snow board binding slope carv edge
skiing: ski(s|ing|er)?\b slope outrigger pole snow piste slalom
playing golf: golf club putt tee\b swing fairway green\b
boxing: box(ing|er|es) punch jab spar guard glove bag ring\b pads
doing yoga: yoga pose asana mat\b warrior downward breath
stretching: stretch hamstring limber lengthen flexib
rowing: row(s|ing|er)?\b oar scull stroke boat erg footplate
kayaking: kayak paddl canoe stroke cockpit boat
high jumping: jump bar\b crossbar take.?off mat\b flop approach
throwing a discus: discus disc circle spin throw
throwing a club: club throw frame
swimming: swim pool stroke freestyle backstroke breaststroke crawl lap kick
handcycling: hand.?(cycl|bik) crank recumbent pedal
playing rugby: rugby tackl try\b scrum ball pass
playing boccia: boccia jack\b ball ramp
playing ice hockey: hockey puck stick rink sled ice\b
curling: curl stone rock\b ice\b hack sheet deliver
doing judo: judo gi\b lapel tatami grappl opponent throw partner
doing taekwondo: taekwondo kick dobok spar martial opponent
target shooting: shoot rifle pistol trigger target aim barrel stock range
riding a horse: horse rein saddle stirrup rid(e|ing) pony trot
sailing: sail tiller (main)?sheet boat dinghy yacht helm boom cleat
surfing: surf wave board pop.up paddl
rock climbing: climb holds foothold wall rope belay harness boulder crag
hiking: hik trail trek poles? uphill downhill terrain mountain path
dancing: danc music rhythm beat\b twirl ballet sway choreo
doing push-ups: (push|press).?ups?(?!.(thr|with|from|on|off|into|against|to)) plank chest floor
skipping rope: rope skip jump hop
ice skating: skat ice\b rink glid
playing baseball: baseball softball bat(s|ter|ting)?\b pitch glove mitt
bowling: bowl lane pins?\b alley ball
