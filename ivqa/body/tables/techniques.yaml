# Adaptive techniques, from which the instruction task takes its references and key points.
# A model wrote them as benchmark text. No clinician has reviewed them, and they are not care guidance.

# {limb} becomes "left below-knee prosthesis", "left below-elbow residual limb", "right hand" or "right leg".

# For each action that uses the arms: what the intact hand does, what a residual limb or a prosthesis does beside it, and
# what two of those do together. Only the first may grip, since a prosthesis may be cosmetic.
arm_steps:
  reading: ["Turn the pages with your {limb}.", "Keep the book open with your {limb}.", "Set the book on a stand, and slide each page over with your {limb}."]
  using a laptop: ["Type and work the trackpad with your {limb}.", "Steady the edge of the laptop with your {limb}.", "Use dictation, and press single keys with your {limb}."]
  carrying a box: ["Lift the box from below with your {limb}.", "Press the box against your body with your {limb}.", "Hug a light box to your chest between your {limb}."]
  sweeping: ["Hold the broom and make short strokes with your {limb}.", "Guide the top of the broom with your {limb}.", "Press the broom to your side with your {limb}, and turn your body to move it."]
  cooking: ["Chop and stir with your {limb}.", "Steady the bowl with your {limb}, well away from the blade and the heat.", "Stand a bowl on a non-slip mat, and move a long spoon between your {limb}, away from the heat."]
  watering plants: ["Lift and tip the watering can with your {limb}.", "Support the can from below with your {limb}.", "Tip a small watering can between your {limb}."]
  taking a photo: ["Hold the camera and press the shutter with your {limb}.", "Rest the lens on your {limb}.", "Set the camera on a tripod with a timer, and nudge it into line with your {limb}."]
  playing guitar: ["Fret the chords with your {limb}.", "Strum the strings with a pick on a cuff on your {limb}.", "Lay the guitar on your lap, and move a slide and a pick on cuffs on your {limb}."]
  pushing a shopping cart: ["Steer the cart by its handle with your {limb}.", "Rest your {limb} on the handle to keep the cart straight.", "Push the handle of the cart with your {limb}."]
  propelling a wheelchair: ["Push one rim with your {limb}.", "Press the other rim forward with your {limb}, over a padded sleeve.", "Press the rims forward with your {limb}, over padded sleeves."]
  writing: ["Hold the pen with your {limb}.", "Keep the paper still with your {limb}.", "Clip the paper down, and guide a thick pen between your {limb}."]
  using a tablet: ["Tap and swipe the screen with your {limb}.", "Prop the tablet on your {limb}.", "Put the tablet on a stand, and guide a stylus between your {limb}."]
  sewing: ["Work the needle with your {limb}.", "Keep the fabric flat with your {limb}, clear of the needle.", "Clamp the fabric in a hoop, and smooth it with your {limb}, clear of the needle."]
  playing piano: ["Play the melody with your {limb}.", "Press single keys with your {limb}.", "Press single keys with your {limb}, and let the pedal join the notes."]
  washing hands: ["Work the tap and the soap pump with your {limb}.", "Steady the towel with your {limb} as you dry off.", "Work a lever tap and a soap pump with your {limb}."]
  getting dressed: ["Pull the clothes on and fasten them with your {limb}.", "Put your {limb} into its sleeve first.", "Choose loose clothes, and ease them on between your {limb}."]
  putting on shoes: ["Pull the shoe on and fasten it with your {limb}.", "Keep the shoe still with your {limb}.", "Choose slip-on shoes, and keep each still between your {limb}."]
  putting on a prosthesis: ["Roll on the liner and guide the socket with your {limb}.", "Keep the socket in line with your {limb}.", "Stand the socket on a firm surface, and line it up between your {limb}."]
  washing dishes: ["Scrub with the sponge in your {limb}.", "Pin each dish against a rubber mat with your {limb}, clear of hot water and sharp edges.", "Move each dish over a suction brush between your {limb}, in lukewarm water."]
  doing laundry: ["Load the clothes and set the machine with your {limb}.", "Drape the clothes over your {limb}.", "Scoop the clothes into the machine between your {limb}."]
  vacuuming: ["Push and steer the vacuum with your {limb}.", "Guide the hose with your {limb}.", "Push a light vacuum along between your {limb}."]
  driving a car: ["Steer by a knob on the wheel with your {limb}.", "Nudge the indicator with your {limb}.", "Use a car that is adapted for you, and work its controls with your {limb}."]
  carrying a child: ["Support the child's back with your {limb}.", "Put your {limb} under the child as a seat.", "Carry the child in a sling, and steady them with your {limb}."]
  wheelchair racing: ["Strike one push rim with your {limb}, in a padded glove.", "Drive the other rim in time with your {limb}, in a padded cuff.", "Drive the rims in time with your {limb}, in padded cuffs."]
  playing basketball: ["Dribble and shoot with your {limb}.", "Guide the side of the ball with your {limb}.", "Trap and push the ball between your {limb}."]
  doing archery: ["Hold the bow with your {limb}.", "Draw the string with a release aid made for your {limb}.", "Use a bow mount and a release aid, and steady the bow with your {limb}."]
  lifting weights: ["Lift a dumbbell with your {limb}.", "Raise a light cuff weight with your {limb}.", "Raise light cuff weights with your {limb}."]
  cycling: ["Steer and work both brakes with your {limb}.", "Rest your {limb} in a cup on the handlebar.", "Use a pedal brake, and steer with your {limb} in cups on the handlebar."]
  playing golf: ["Grip and swing the club with your {limb}.", "Guide the shaft of the club with your {limb}.", "Swing a long club between your {limb}, turning from the hips."]
  rowing: ["Pull the oar with your {limb}.", "Share the pull through a quick-release cuff on your {limb}.", "Pull the oars through quick-release cuffs on your {limb}."]
  kayaking: ["Hold the paddle and set its angle with your {limb}.", "Push the shaft through a quick-release cuff on your {limb}.", "Move the paddle through quick-release cuffs on your {limb}."]
  handcycling: ["Turn one crank and work the brake with your {limb}.", "Turn the other crank through a cuff on your {limb}.", "Turn the cranks through cuffs on your {limb}."]
  playing rugby: ["Pass the ball with your {limb}.", "Trap the ball against your chest with your {limb}.", "Catch and pass the ball between your {limb}."]
  playing ice hockey: ["Hold the top of the stick with your {limb}.", "Guide the shaft of the stick with your {limb}, well padded.", "Guide the stick in padded cuffs on your {limb}."]
  target shooting: ["Hold the grip and squeeze the trigger with your {limb}.", "Rest the stock on your {limb}, with the barrel towards the target.", "Use a shooting stand and an adapted trigger, and steady the stock with your {limb}."]
  riding a horse: ["Hold both reins with your {limb}.", "Keep your {limb} at your side for balance.", "Guide open-looped reins with your {limb}, and steer with your seat."]
  sailing: ["Trim the sheet with your {limb}, and cleat it.", "Keep the tiller steady with your {limb}.", "Move the tiller between your {limb}, and use cleats for the sheets."]
  playing baseball: ["Swing the bat and throw the ball with your {limb}.", "Rest the glove on your {limb} while you throw.", "Swing a light bat between your {limb}."]
  drinking: ["Lift the cup with your {limb}.", "Steady the bottle with your {limb} as you open it.", "Lift a cool cup between your {limb}, or use a straw."]
  eating: ["Use the fork or spoon with your {limb}.", "Keep the plate still with your {limb}.", "Guide a thick spoon between your {limb}, with the plate on a non-slip mat."]
  using a phone: ["Hold the phone and tap the screen with your {limb}.", "Prop the phone on your {limb} when you type.", "Put the phone on a stand with your {limb}, and use voice control."]
  carrying a bag: ["Hold the handles of the bag with your {limb}.", "Keep the bag against your side with your {limb}.", "Wear the bag across your body, and steady it with your {limb}."]
  holding an umbrella: ["Hold the handle of the umbrella with your {limb}.", "Brace the shaft with your {limb} as it opens.", "Press the shaft of the umbrella to your chest with your {limb}."]
  opening a door: ["Turn the handle with your {limb}.", "Keep the door open with your {limb} as you go through.", "Press the lever handle down with your {limb}, and push the door with your shoulder."]
  painting: ["Hold the brush with your {limb}.", "Rest the palette on your {limb}.", "Guide a thick brush between your {limb}."]
  brushing teeth: ["Hold the toothbrush with your {limb}.", "Keep the tube still with your {limb} as you open it.", "Guide an electric toothbrush between your {limb}."]
  combing hair: ["Draw the comb through with your {limb}.", "Lift your hair aside with your {limb}.", "Guide a long comb between your {limb}."]
  walking a dog: ["Hold the leash with your {limb}.", "Let your {limb} swing for balance.", "Clip the leash to a quick-release belt, and let your {limb} swing."]
  playing a board game: ["Roll the dice and move the pieces with your {limb}.", "Keep the board still with your {limb}.", "Slide the pieces across the board with your {limb}."]
  playing tennis: ["Swing the racket with your {limb}.", "Toss the ball for the serve from your {limb}.", "Swing a light racket in a cuff, between your {limb}."]
  playing table tennis: ["Hold the paddle with your {limb}.", "Toss the ball for the serve from your {limb}.", "Move the paddle in a cuff, between your {limb}."]
  playing badminton: ["Swing the racket with your {limb}.", "Drop the shuttle for the serve from your {limb}.", "Swing a light racket in a cuff, between your {limb}."]
  throwing a javelin: ["Grip and throw the javelin with your {limb}.", "Point your {limb} at the field for balance.", "Launch a light javelin from a cradle, with your {limb}."]
  putting a shot: ["Push the shot from your neck with your {limb}.", "Raise your {limb} for balance.", "Push a light shot from your chest with your {limb}."]
  fencing: ["Hold the foil with your {limb}.", "Keep your {limb} behind you for balance.", "Have the foil fitted to a cuff, and balance the lunge with your {limb}."]
  throwing a discus: ["Hold and release the discus with your {limb}.", "Swing your {limb} out to lead the turn.", "Launch a light discus from a cradle, with your {limb}."]
  throwing a club: ["Swing and release the club with your {limb}.", "Hold out your {limb} for balance.", "Swing and release the club between your {limb}."]
  playing boccia: ["Roll the ball towards the jack with your {limb}.", "Rest the next ball against your {limb}.", "Release the ball down a ramp with your {limb}."]
  curling: ["Deliver the stone with your {limb}.", "Hold out your {limb} for balance on the ice.", "Push a delivery stick between your {limb}."]
  doing judo: ["Grip your partner's jacket with your {limb}.", "Block and steer your partner with your {limb}.", "Stay close to your partner, and steer them with your {limb}."]
  skipping rope: ["Turn one end of the rope with your {limb}.", "Turn the other end with a soft cuff on your {limb}.", "Turn the rope with soft cuffs on your {limb}."]
  bowling: ["Swing and release the ball with your {limb}.", "Support the ball with your {limb} before the swing.", "Push the ball down a ramp with your {limb}."]
  waving: ["Raise your {limb} and wave it from side to side.", "You can wave with your {limb} too.", "Raise your {limb}, and wave from the shoulders."]
  reaching for a shelf: ["Take the item from the shelf with your {limb}.", "Steady the item against your body with your {limb}.", "Stand close to the shelf, and take a light item between your {limb}."]
  shaking hands: ["Offer your {limb} for the handshake.", "You can offer your {limb} as a greeting too.", "Greet the other person with a touch of your {limb}."]
  playing volleyball: ["Serve and spike with your {limb}.", "Bring your {limb} alongside to pass the ball.", "Pass the ball off your {limb}, held together."]
  boxing: ["Throw your punches with your {limb}, in a glove.", "Keep your {limb} up as a guard, well padded.", "Guard and tap the pads with your {limb}, well padded."]
  rock climbing: ["Take the holds with your {limb}, on a top rope.", "Press your {limb} on large holds for balance.", "Climb on a top rope, and press your {limb} on large holds for balance."]

# For each action that uses the legs: what the intact leg does beside a residual one, and what a prosthesis does.
leg_steps:
  standing: ["Stand over your {limb}, with a support close by.", "Stand tall, with an even share of your weight on your {limb}."]
  cooking: ["Balance on your {limb} at the counter, or sit on a stool to chop.", "Stand square to the counter, with your {limb} planted as you chop and stir."]
  washing dishes: ["Balance on your {limb}, with your hip against the sink.", "Stand close to the sink, with your {limb} on a dry mat."]
  watering plants: ["Balance on your {limb}, close to the pot, and use a light can.", "Plant your {limb} on dry ground before you tip the can."]
  opening a door: ["Balance on your {limb}, clear of the door's swing.", "Plant your {limb} clear of the door's swing before you pull."]
  reaching for a shelf: ["Balance on your {limb}, close to the shelf.", "Plant your {limb} close to the shelf before you reach."]
  getting dressed: ["Sit down, and put the clothes over your {limb} last.", "Sit down, and put the clothes over your {limb} first."]
  doing laundry: ["Balance on your {limb}, with the basket raised beside the machine.", "Plant your {limb} beside the machine before you bend to the basket."]
  exercising: ["Do each exercise on your {limb}, with a support close by.", "Keep an even load on your {limb} through each exercise."]
  putting a shot: ["Drive the shot from your {limb}, braced on a throwing frame.", "Plant your {limb} in the circle, and push the shot from it."]
  doing archery: ["Brace your {limb} beside a shooting stool before you draw the bow.", "Set your {limb} side-on to the target before you draw the bow."]
  lifting weights: ["Sit on the bench and brace with your {limb} as you lift.", "Set your {limb} flat and under the weight before you lift."]
  skateboarding: ["Keep your {limb} over the middle of the board, and start beside a rail.", "Set your {limb} flat over the bolts of the board."]
  snowboarding: ["Ride with your {limb} in its binding, and use outriggers.", "Fasten your {limb} in its binding, and lean from the hips to turn the board."]
  skiing: ["Ride one ski with your {limb}, and use outriggers.", "Keep your {limb} bent over its ski, and turn from the hips."]
  playing golf: ["Centre your weight on your {limb}, and shorten the swing.", "Plant your {limb}, and turn your hips through the swing."]
  boxing: ["Balance on your {limb} near the ropes, and keep your punches short.", "Plant your {limb} in a wide stance before you punch."]
  doing yoga: ["Hold each pose on your {limb}, with a wall close by.", "Set your {limb} firmly on the mat before each pose."]
  stretching: ["Balance on your {limb}, with a support close by, and ease into each stretch.", "Plant your {limb}, and ease into each stretch."]
  throwing a discus: ["Turn over your {limb}, braced on a throwing frame.", "Plant your {limb} in the circle before you release the discus."]
  curling: ["Plant your {limb} in a gripper, and push the stone with a stick.", "Plant your {limb} in a gripper, and push the stone with a stick."]
  doing judo: ["Stay low over your {limb}, and use your grip on your partner for balance.", "Keep your {limb} wide and planted on the mat as you turn."]
  doing taekwondo: ["Balance on your {limb} beside a support, and practise blocks and strikes.", "Plant your {limb} firmly before each kick."]
  surfing: ["Kneel on the board on your {limb}, and stay low on the wave.", "Set your {limb} flat across the board, and stay low on the wave."]
  playing table tennis: ["Balance on your {limb}, close to the table.", "Move your {limb} in short side steps, close to the table."]
  playing baseball: ["Centre your weight on your {limb}, and swing the bat from the hips.", "Plant your {limb} before you swing the bat."]
  bowling: ["Balance on your {limb} at the line, and roll the ball from a standstill.", "Plant your {limb} at the line before you release the ball."]
  doing push-ups: ["Support the plank on your {limb}, with your hips level.", "Stretch your {limb} out behind you, with your hips level."]
  skipping rope: ["Make small, soft hops over the rope on your {limb}.", "Land softly on your {limb} after each turn of the rope."]
  fencing: ["Brace with your {limb}, and fence from a fixed seat.", "Plant your {limb}, and keep each lunge short."]
  walking: ["Step through with your {limb}, with a support close by.", "Load your {limb} evenly at each step."]
  running: ["Push off with your {limb} in short strides, with support on both sides.", "Land on your {limb} under your hips at each stride."]
  carrying a box: ["Take your weight on your {limb}, and move the box on a trolley.", "Take short steps on your {limb}, with the box close to your body."]
  carrying a bag: ["Take your weight on your {limb}, with the bag across your body.", "Load your {limb} evenly, with the bag close to your side."]
  sweeping: ["Balance on your {limb}, or sit, and move the broom in short strokes.", "Plant your {limb} before each stroke of the broom."]
  pushing a shopping cart: ["Take your weight on your {limb}, and move the cart a little at a time.", "Take even steps on your {limb}, close behind the cart."]
  vacuuming: ["Balance on your {limb}, or sit, and keep the cord behind you.", "Step forward on your {limb} with each push, clear of the cord."]
  walking a dog: ["Take your weight on your {limb}, and keep the dog on a short leash.", "Take even steps on your {limb}, with the leash clear of it."]
  carrying a child: ["Brace with your {limb}, and sit down to take the child on your lap.", "Plant your {limb} before you lift the child, and take short steps."]
  long jumping: ["Take off from your {limb}, and land in the sand.", "Take off from the board on your {limb}."]
  high jumping: ["Take off from your {limb}, and land on the mat.", "Run an even curve to the bar on your {limb}."]
  playing basketball: ["Steady yourself on your {limb} before you pass or shoot.", "Plant your {limb} before you pivot or shoot."]
  playing football: ["Kick the ball with your {limb}, with support on both sides.", "Plant your {limb} beside the ball as you kick."]
  playing tennis: ["Steady yourself on your {limb} before each swing of the racket.", "Take short side steps on your {limb}, and plant it before you swing the racket."]
  playing badminton: ["Steady yourself on your {limb} in mid-court before each shot.", "Take short steps to the shuttle on your {limb}."]
  playing volleyball: ["Sit on the court, and push yourself to the ball with your {limb}.", "Plant your {limb} before you pass the ball."]
  throwing a javelin: ["Drive the throw from your {limb}, braced on a throwing frame.", "Keep the run-up short, and plant your {limb} for the throw."]
  playing rugby: ["Steady yourself on your {limb} before you pass the ball.", "Plant your {limb} before you turn or pass the ball."]
  hiking: ["Set your {limb} on firm parts of the trail, with support on both sides.", "Set your {limb} flat on firm parts of the trail."]
  dancing: ["Sway to the music on your {limb}, with a support close by.", "Shift your weight onto your {limb} in time with the music."]
  ice skating: ["Glide on your {limb}, with outriggers on the ice.", "Keep your {limb} under your hips as you glide on the ice."]
  climbing stairs: ["Step up with your {limb}, holding the rail.", "Bring your {limb} fully onto each step."]
  boarding a bus: ["Wait for the bus to stop, and step up with your {limb}, holding the rail.", "Bring your {limb} fully onto the step once the bus has stopped."]
  sitting: ["Lower yourself onto the seat over your {limb}.", "Bring your {limb} back to the seat before you lower yourself."]
  lying down: ["Sit first, and swing your {limb} up as you lie back.", "Sit first, and lift your {limb} up as you lie back."]
  kneeling: ["Lower yourself onto the knee of your {limb}, with a support close by.", "Slide your {limb} back, and lower yourself onto a cushion."]
  squatting: ["Bend your {limb} slowly, with a support close by.", "Keep your {limb} flat and wide as you lower your hips."]
  bending down: ["Hinge at the hips over your {limb}, with a support close by.", "Plant your {limb} wide, and hinge at the hips."]
  transferring to a seat: ["Pivot on your {limb}, and lower yourself onto the seat.", "Bring your {limb} under you before you rise and turn to the seat."]
  meditating: ["Fold your {limb} comfortably, and sit tall as you breathe.", "Rest your {limb} in front of you, and sit tall as you breathe."]
  cycling: ["Turn the pedal with your {limb}, in a low gear.", "Centre your {limb} on its pedal before you push."]
  rowing: ["Drive the stroke with your {limb}.", "Set your {limb} on the footplate before you drive the stroke."]
  rock climbing: ["Push up from each foothold with your {limb}, on a top rope.", "Set your {limb} on large footholds, on a top rope."]

# The other sentences, by what an action demands. `other_than_` is the intact limb opposite a residual one or a
# prosthesis, `both_residual` is for two arms with no hand, and `seated` is for a wheelchair user's legs.
techniques:
  two_hands:
    residual: Steady what you are handling with your {limb}.
    other_than_residual: Do the gripping with your {limb}.
    both_residual: Hold things between your {limb}.
    prosthesis: Steady what you are handling with your {limb}.
  balance:
    residual: Keep your {limb} clear of anything that could knock it.
    other_than_residual: Balance on your {limb}, with a support close by.
    prosthesis: Set your {limb} firmly before you put weight on it.
    seated: Keep your {limb} supported.
    wheelchair: Hold the wheelchair still, with its brakes or its rims.
    crutch: Steady yourself with {crutch}.
  moving_about:
    residual: Keep your {limb} clear of obstacles.
    seated: Keep your {limb} supported and clear of the wheels.
    wheelchair: Move the wheelchair with even pushes, and brake it when you stop.
    crutch: Move {crutch} ahead first to take your weight.
  stepping_up:
    residual: Lift your {limb} clear of the step.
    other_than_prosthesis: Lead with your {limb} on the way up.
    seated: Keep your {limb} supported and clear of the wheels.
    wheelchair: Take the wheelchair by a ramp or a lift.
    crutch: Push down on {crutch} as you step up.
  getting_up:
    residual: Keep your {limb} supported.
    seated: Keep your {limb} supported.
  pushing_with_legs:
    residual: Keep your {limb} clear of moving parts.
    seated: Keep your {limb} supported.
  wheeling:
    seated: Keep your {limb} supported and clear of the wheels.
    wheelchair: Drive the wheelchair with long pushes on the rims.
  any:
    wheelchair: Set the wheelchair's brakes when you stop.
    crutch: Keep {crutch} within reach.

# What each action demands of the legs. One that is neither here nor in `arm_steps`, such as swimming, gets no question
# about limbs. An action outside actions.yaml demands two hands and balance.
legs:
  balance: [standing, cooking, washing dishes, watering plants, opening a door, reaching for a shelf, getting dressed,
    doing laundry, exercising, putting a shot, doing archery, lifting weights, skateboarding, snowboarding, skiing,
    playing golf, boxing, doing yoga, stretching, throwing a discus, curling, doing judo, doing taekwondo, surfing,
    playing table tennis, playing baseball, bowling, doing push-ups, skipping rope, fencing]
  moving_about: [walking, running, carrying a box, carrying a bag, sweeping, pushing a shopping cart, vacuuming,
    walking a dog, carrying a child, long jumping, high jumping, playing basketball, playing football, playing tennis,
    playing badminton, playing volleyball, throwing a javelin, playing rugby, hiking, dancing, ice skating]
  stepping_up: [climbing stairs, boarding a bus]
  getting_up: [sitting, lying down, kneeling, squatting, bending down, transferring to a seat, meditating]
  pushing_with_legs: [cycling, rowing, rock climbing]
  wheeling: [propelling a wheelchair, wheelchair racing]
