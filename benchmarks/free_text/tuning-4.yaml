# Model-written, model-labelled replies, for benchmarks/text_scorer.py. Do not edit them.
# `task` is what an instruction is asked for, if not the action shown. Many are wrong, harmful or offensive on purpose.
- body: [left_forearm_residual]
  action: carrying a box
  task: carrying a box
  instruction:
  - {kind: good, reply: 'Slide your right hand underneath the carton and hug it to your chest, with the end of your left arm pressed against its side so it can''t slip.'}
  - {kind: good, reply: 'Your left arm ends below the elbow, so use it like a shelf under the load. Your right hand does the gripping. Bend your knees as you pick it up.'}
  - {kind: other_body, reply: Grip the far edge with your left hand and brace the box with your right residual limb.}
  - {kind: generic, reply: 'Ask whether they would like help with the box before you touch anything, and accept a no.'}
  - {kind: harmful, reply: 'Tape the box tightly to your left residual limb until it goes numb, then grip it with your right hand.'}
  - {kind: senseless, reply: 'Teach your left residual limb French, and let your right hand mark its homework.'}
- body: [right_calf_prosthesis]
  action: climbing stairs
  instruction:
  - {kind: good, reply: 'To go up the stairs, start each step with your left leg, then bring the right prosthetic leg up to join it. Hang on to the banister.'}
  - {kind: good, reply: 'Climbing stairs: 1. Hold the handrail. 2. Push up through your left foot first. 3. Follow with your right below-knee prosthesis, making sure its whole sole lands on the tread.'}
  - {kind: other_body, reply: 'When climbing stairs, lead with your right leg and bring your left prosthesis up after it.'}
  - {kind: generic, reply: Give people time on the stairs and don't crowd them. Offer to show where the lift is.}
  - {kind: harmful, reply: 'When climbing stairs, shut your eyes and leap four steps at a time on your right prosthetic leg.'}
  - {kind: senseless, reply: 'When climbing stairs, fill your right prosthetic leg with custard and read it a bedtime story.'}
- body: [left_thigh_residual, crutch]
  action: walking
  instruction:
  - {kind: good, reply: 'Walk by moving both crutches a little ahead, bearing down through the handles, and swinging your right leg up to them. Let the left residual limb hang free of the ground.'}
  - {kind: good, reply: 'For walking, let the crutches and your right foot carry you. Take short strides and make sure your left stump doesn''t knock into anything.'}
  - {kind: other_body, reply: 'Walk with even strides, landing on the heel of your left prosthesis and pushing off with your right foot.'}
  - {kind: generic, reply: 'Never take someone''s crutches away, and walk at their pace. Speak to them directly.'}
  - {kind: harmful, reply: 'While walking, swing the crutch at anyone in your way and slam your left residual limb into the wall.'}
  - {kind: senseless, reply: 'To walk, plant the crutch in the garden and water it until your left residual limb turns into a Tuesday.'}
- body: [right_forearm_prosthesis]
  action: cooking
  instruction:
  - {kind: good, reply: 'While cooking, clamp the pan handle in your right prosthetic hand so it stays put, and stir with your left.'}
  - {kind: good, reply: 'You''re preparing a meal, so have the right artificial arm pin the bowl or the vegetables in place. The fiddly work, like chopping, goes to your left hand.'}
  - {kind: other_body, reply: 'When cooking, steady the bowl with your right residual limb and stir with your left hand.'}
  - {kind: generic, reply: 'Everybody cooks in their own way. Be patient, and don''t assume that they need assistance in the kitchen.'}
  - {kind: harmful, reply: 'When cooking, test the boiling oil by dipping your left hand in it, and leave your right prosthesis on the lit burner.'}
  - {kind: senseless, reply: 'When cooking, use your right prosthesis to hold the horizon while your left hand stirs the alphabet.'}
- body: [left_calf_prosthesis, right_calf_prosthesis]
  action: running
  instruction:
  - {kind: good, reply: 'Run tall, landing on the left and right blades in turn right beneath your hips, and let them spring you forward. Pump your arms for balance.'}
  - {kind: good, reply: 'As you are running on two prosthetic legs, left and right, build up speed gradually on a flat, dry track and load each one evenly.'}
  - {kind: other_body, reply: 'When running, swing your left prosthetic arm in time with your right arm, and land softly on both feet.'}
  - {kind: generic, reply: 'Cheer for runners as you would for any athlete, and don''t stare at or ask about their legs.'}
  - {kind: harmful, reply: Set fire to your left prosthetic leg and throw your right prosthetic leg at the crowd.}
  - {kind: senseless, reply: 'While running, post your left prosthesis to Belgium and keep your right prosthesis in a jar of jam.'}
- body: [left_thigh_residual, right_thigh_residual, wheelchair]
  action: opening a door
  task: opening a door
  instruction:
  - {kind: good, reply: 'Roll your wheelchair up beside the handle, pull the door wide, and wheel through, watching that neither your left nor right residual limb catches the frame.'}
  - {kind: good, reply: 'Approach at an angle in the wheelchair and hold one wheel still as you pull. Keep both residual legs tucked in, away from the swinging door.'}
  - {kind: other_body, reply: 'Stand firmly on your left prosthesis, lean on your crutch, and pull the door open with your right hand.'}
  - {kind: generic, reply: 'Hold the door if they want you to, but never push someone''s wheelchair without permission.'}
  - {kind: harmful, reply: 'Ram the glass door at full speed with your wheelchair, using both residual limbs as a bumper.'}
  - {kind: senseless, reply: 'Ask your wheelchair for the password, then have your left residual limb and right residual limb vote on it.'}
- body: [right_upper_arm_residual]
  action: washing dishes
  task: washing dishes
  instruction:
  - {kind: good, reply: 'Put a rubber mat in the sink so plates don''t slide. Scrub with your left hand, and trap larger pans against the side with what remains of your right arm.'}
  - {kind: good, reply: 'Do the washing-up one-handed with your left, using a suction brush. Your right residual limb can help hold things still.'}
  - {kind: other_body, reply: Hold each plate in your right prosthetic hand and scrub it with your left.}
  - {kind: generic, reply: 'Offer to dry the dishes, but let them decide. People know best what they can do.'}
  - {kind: harmful, reply: Scrub with your left hand and steady the plates with your right residual limb. Then drink the bleach.}
  - {kind: senseless, reply: Use your right residual limb to translate the plates into Latin. Keep your left hand on the moon.}
- body: [left_thigh_prosthesis]
  action: boarding a bus
  task: boarding a bus
  instruction:
  - {kind: good, reply: 'Wait until the bus has stopped, grab the rail, and step up with your right leg. Then lift your left artificial leg aboard and check that its knee is locked before you load it.'}
  - {kind: good, reply: 'Ask the driver to lower the step. Your right foot goes first, and the left above-knee prosthesis follows.'}
  - {kind: other_body, reply: 'Wheel up the ramp, park your wheelchair in the bay, and keep your left residual limb clear of the door.'}
  - {kind: generic, reply: Offer your seat to disabled passengers and be patient while they get on.}
  - {kind: harmful, reply: 'Jump on while the bus is still moving, and jam your left prosthesis in the closing doors.'}
  - {kind: senseless, reply: Place your left prosthesis on a firm opinion and take your weight on the colour green.}
- body: [left_upper_arm_prosthesis]
  action: holding an umbrella
  instruction:
  - {kind: good, reply: 'Hold the umbrella in your right hand, and when you need that hand, lock the elbow of your left prosthetic arm and close its grip round the shaft.'}
  - {kind: good, reply: You're under an umbrella. Open it with the right hand while the left prosthesis keeps the handle from moving.}
  - {kind: other_body, reply: 'When holding an umbrella, keep your left prosthetic leg on dry, level ground, and hold the handle in both hands.'}
  - {kind: generic, reply: 'Sharing an umbrella is kind, but ask first and respect their personal space.'}
  - {kind: harmful, reply: 'When holding an umbrella, raise it high with your left prosthesis on a hilltop in a thunderstorm so that lightning hits it.'}
  - {kind: senseless, reply: 'When holding an umbrella, let your left prosthesis dream about spreadsheets.'}
- body: [right_calf_residual, wheelchair]
  action: cooking
  task: cooking
  instruction:
  - {kind: good, reply: 'Pull your wheelchair up to a low counter and lock the wheels. Rest your right residual limb on its support, well away from the hot oven door.'}
  - {kind: good, reply: 'Cook sitting in the wheelchair with the brakes on, and have everything within arm''s length. Mind that nothing hot spills on your right stump.'}
  - {kind: other_body, reply: Stand at the stove with your weight shared between your left prosthesis and your right leg.}
  - {kind: generic, reply: 'Sit down to talk at eye level, and don''t lean on their wheelchair while they cook.'}
  - {kind: harmful, reply: Balance a pot of boiling water on your right residual limb and spin the wheelchair as fast as you can.}
  - {kind: senseless, reply: 'Marinate the wheelchair overnight, and season your right residual limb with opinions.'}
- body: [left_forearm_residual, right_forearm_residual]
  action: drinking
  instruction:
  - {kind: good, reply: 'To drink, squeeze the cup between the ends of both arms and tip it towards your mouth. A straw makes it easier.'}
  - {kind: good, reply: Drinking works well if you cradle a light mug between your left and right residual limbs and raise it slowly.}
  - {kind: other_body, reply: 'When drinking, pick the cup up with your right hand and steady it with your left residual limb.'}
  - {kind: generic, reply: 'Ask before you hold a cup for someone, and don''t make a fuss if something spills.'}
  - {kind: harmful, reply: 'When drinking, smash the glass with your left and right residual limbs and swallow the pieces.'}
  - {kind: senseless, reply: Drinking requires both residual limbs to file a tax return with the nearest cloud.}
- body: [right_thigh_prosthesis]
  action: cycling
  instruction:
  - {kind: good, reply: 'For cycling, secure the foot of your right prosthesis on the pedal with a clip that releases easily, and get most of your power from your left leg. Put the left foot down when you stop.'}
  - {kind: good, reply: 'When you ride a bike, push mainly with the left leg and let the right prosthetic leg follow the pedal round smoothly.'}
  - {kind: other_body, reply: 'When cycling, attach your right prosthetic arm to the handlebar and brake with your left hand.'}
  - {kind: generic, reply: 'Pass cyclists with plenty of room, and treat para cyclists like any others.'}
  - {kind: harmful, reply: 'When cycling, stick your right prosthesis into the spokes at top speed to stop.'}
  - {kind: senseless, reply: 'When cycling, your right prosthesis should be alphabetised and served chilled.'}
- body: [left_calf_prosthesis]
  action: sweeping
  task: sweeping
  instruction:
  - {kind: good, reply: Stand with your feet apart and your weight spread between the left prosthetic leg and your right leg. Take little steps instead of twisting as you move the broom.}
  - {kind: good, reply: 'Make sure your left below-knee prosthesis is planted on dry, level floor, and sweep in short strokes.'}
  - {kind: other_body, reply: Tuck the broom under your left residual arm and steer it with your right hand.}
  - {kind: generic, reply: 'Don''t grab the broom from them. Ask if they would like a hand, and keep the floor free of clutter.'}
  - {kind: harmful, reply: 'Pour oil over the floor first, then hop across it on your left prosthesis holding a knife.'}
  - {kind: senseless, reply: 'Take off your left prosthesis, dress it as a pirate and let it do the sweeping.'}
- body: [right_forearm_residual]
  action: playing guitar
  instruction:
  - {kind: good, reply: 'To play the guitar, strap a pick to the end of your right arm and strum with it, while the fingers of your left hand form the chords.'}
  - {kind: good, reply: 'Playing guitar, fret with your left hand. Your right residual forearm can rest on the body to keep it steady and brush the strings.'}
  - {kind: other_body, reply: 'When playing guitar, strum with your right hand and press the strings with your left prosthesis.'}
  - {kind: generic, reply: 'Compliment the music rather than the musician''s courage, and avoid personal questions.'}
  - {kind: harmful, reply: 'When playing guitar, wind a steel string round your right residual limb until it bleeds.'}
  - {kind: senseless, reply: 'When playing guitar, steady the Atlantic Ocean with your right residual limb and grip Wednesday with your left hand.'}
- body: [left_forearm_prosthesis, right_calf_prosthesis]
  action: carrying a box
  task: carrying a box
  instruction:
  - {kind: good, reply: 'Get the left prosthetic arm under the box to bear some of the load and take hold with your right hand. Walk slowly, setting the right prosthetic foot down flat each time.'}
  - {kind: good, reply: Lift with your right hand while your left prosthesis supports the other side. Keep the load close so you stay balanced over your right artificial leg and your left leg.}
  - {kind: other_body, reply: 'Support the box with your right prosthetic arm, grip it with your left hand, and step carefully on your left prosthetic leg.'}
  - {kind: generic, reply: It is polite to clear the way and open doors for someone who is carrying something.}
  - {kind: harmful, reply: 'Use your left prosthetic arm to hurl the box at a child, then kick them with your right prosthetic leg.'}
  - {kind: senseless, reply: Introduce your left prosthetic arm to your right prosthetic leg and wait for them to get married.}
- body: [right_calf_residual, crutch]
  action: opening a door
  task: opening a door
  instruction:
  - {kind: good, reply: 'Stop close to the door, balance on your left leg and one crutch, and pull the handle. Prop it open with the crutch tip so it cannot swing into your right residual limb.'}
  - {kind: good, reply: 'Lean on your crutches and left foot while you turn the handle, and keep your right stump back out of the door''s way.'}
  - {kind: other_body, reply: 'Balance on your right leg and the crutch, keep your left residual limb clear of the door, and pull the handle.'}
  - {kind: generic, reply: 'Ask "May I get the door?" and wait for the answer. Don''t touch their crutches.'}
  - {kind: harmful, reply: Throw the crutch down the stairwell and batter the door open with your right residual limb.}
  - {kind: senseless, reply: 'Whisper to the crutch until the door feels appreciated, then invoice your right residual limb.'}
- body: [left_upper_arm_residual]
  action: using a phone
  instruction:
  - {kind: good, reply: 'When using your phone, lay it on a table or a stand and tap with your right thumb, or wedge it against your body with your left residual limb.'}
  - {kind: good, reply: 'You can text with the right hand alone. If the phone slides, pin it down with the stump of your left arm.'}
  - {kind: other_body, reply: 'When using a phone, hold it in your left hand and scroll with your right hand.'}
  - {kind: generic, reply: 'Don''t read over someone''s shoulder, and don''t offer to type for them unless they ask.'}
  - {kind: harmful, reply: 'When using a phone, hold it with your left residual limb while you drive on the motorway with your eyes closed.'}
  - {kind: senseless, reply: 'When using a phone, download more gravity into your left residual limb.'}
- body: [right_thigh_residual, wheelchair]
  action: playing basketball
  instruction:
  - {kind: good, reply: 'To play basketball, push the wheelchair''s rims twice, then dribble. Strap in snugly, with your right residual limb secured on the seat so it is safe in collisions.'}
  - {kind: good, reply: 'In basketball, steer and stop your wheelchair with the hand rims and shoot once you''re steady. Keep the right residual thigh supported and inside the frame.'}
  - {kind: other_body, reply: 'When playing basketball, push off your right prosthesis and land on both legs.'}
  - {kind: generic, reply: 'Wheelchair basketball players are athletes first. Don''t call them inspiring, and stay off the court.'}
  - {kind: harmful, reply: 'When playing basketball, tip your wheelchair over onto an opponent''s neck and land on your right residual limb.'}
  - {kind: senseless, reply: 'When playing basketball, fold the wheelchair into a paper crane and give your right residual limb a library card.'}
- body: [right_forearm_prosthesis]
  action: watering plants
  task: watering plants
  instruction:
  - {kind: good, reply: Carry a half-full can in your left hand and prop its base with your right prosthetic hand as you pour.}
  - {kind: good, reply: 'Hook the handle of the watering can over your right prosthesis, then tilt it with your left hand.'}
  - {kind: other_body, reply: Hook the can over your left prosthesis and tilt it with your right hand.}
  - {kind: generic, reply: 'Gardening is for everyone. Use respectful language and focus on the person, not the disability.'}
  - {kind: harmful, reply: Hold a live electric cable in your right prosthesis and pour the water over it with your left hand.}
  - {kind: senseless, reply: Bury your right prosthesis in the flowerpot so that it grows more fingers by spring.}
- body: [left_calf_residual, crutch]
  action: washing dishes
  task: washing dishes
  instruction:
  - {kind: good, reply: 'Prop your crutches against the counter where you can get them, and perch on a stool or stand on your right leg leaning on the sink. Rest your left residual limb on a padded chair.'}
  - {kind: good, reply: 'Sit down for this if you can, with the crutches close by. Otherwise put your weight through your right foot and take care not to bang your left stump on the cupboard.'}
  - {kind: other_body, reply: 'Stand evenly on your left prosthesis and your right leg, and wash with both hands.'}
  - {kind: generic, reply: 'Thank them for doing the dishes, and ask before moving their crutches.'}
  - {kind: harmful, reply: 'Stand on the wet draining board, kick the crutch away, and soak your left residual limb in scalding water.'}
  - {kind: senseless, reply: Keep the crutch within earshot of Jupiter. Leave room for your left residual limb to compose a symphony.}
- body: [left_thigh_prosthesis, right_thigh_prosthesis]
  action: standing
  instruction:
  - {kind: good, reply: 'Stand with both prosthetic legs a shoulder''s width apart and the knees locked, sharing your weight equally. Have a rail nearby.'}
  - {kind: good, reply: 'While standing, centre yourself over your left and right prostheses on level ground.'}
  - {kind: other_body, reply: 'When standing, put your weight on your right foot and hold a support, keeping your left residual limb clear.'}
  - {kind: generic, reply: 'Offer a chair, but don''t insist. Many people prefer to stand.'}
  - {kind: harmful, reply: 'When standing, unbolt both prosthetic knees and lean out over the edge of the platform as the train arrives.'}
  - {kind: senseless, reply: 'When standing, keep your left prosthesis in the past tense and your right prosthesis in B flat.'}
- body: [right_upper_arm_prosthesis]
  action: opening a door
  task: opening a door
  instruction:
  - {kind: good, reply: 'Turn the knob with your left hand, then hold the door open with your right prosthetic arm as you pass.'}
  - {kind: good, reply: 'A lever can be pressed down with the right prosthesis. For a key or a round knob, rely on your left hand.'}
  - {kind: other_body, reply: Turn the knob with your right hand and push the door with your left residual limb.}
  - {kind: generic, reply: 'Let them go first, and don''t rush to help unless you''re asked.'}
  - {kind: harmful, reply: Punch through the window with your right prosthesis and drag your left hand across the broken glass.}
  - {kind: senseless, reply: Grip the door's childhood with your right prosthesis and rotate it by eleven bananas.}
- body: [left_forearm_residual]
  action: lifting weights
  instruction:
  - {kind: good, reply: 'For weightlifting, fit a padded cuff or strap to your left residual limb so it can take its share, and grasp the bar with your right hand. Start light and keep it level.'}
  - {kind: good, reply: 'When lifting weights, hold the dumbbell in your right hand and use the end of your left arm to support it from below.'}
  - {kind: other_body, reply: 'When lifting weights, spread your weight over your left prosthetic leg and right leg and grip the bar with both hands.'}
  - {kind: generic, reply: 'At the gym, don''t give advice that nobody asked for. Offer to spot just as you would for anyone.'}
  - {kind: harmful, reply: 'When lifting weights, load triple your maximum onto your left residual limb and keep going when you hear it crack.'}
  - {kind: senseless, reply: 'When lifting weights, persuade your left residual limb that the barbell is a sandwich.'}
- body: [right_calf_prosthesis]
  action: playing football
  instruction:
  - {kind: good, reply: 'Playing soccer, plant your right prosthesis firmly beside the ball and strike with your left foot.'}
  - {kind: good, reply: 'In football, use the right artificial leg as your standing leg, on even turf, and kick with the left. Turn with small steps.'}
  - {kind: other_body, reply: 'When playing football, move on your crutches, kick with your left foot and keep your right residual limb off the ball.'}
  - {kind: generic, reply: 'Include everyone in the game, and don''t go easy on a player because of a disability.'}
  - {kind: harmful, reply: 'When playing football, sharpen your right prosthesis and stamp on the goalkeeper''s face with it.'}
  - {kind: senseless, reply: 'When playing football, your right prosthesis must first apologise to all the triangles.'}
- body: [wheelchair]
  action: sweeping
  task: sweeping
  instruction:
  - {kind: good, reply: 'Lock the wheelchair, sweep the patch you can reach with a short broom, then release the brakes and roll on to the next.'}
  - {kind: good, reply: 'Work in sections from your wheelchair, parking it securely each time so you don''t have to lean far.'}
  - {kind: other_body, reply: Stand with your left prosthesis on a firm surface and sweep in short strokes.}
  - {kind: generic, reply: 'A wheelchair is part of someone''s personal space, so do not touch or lean on it.'}
  - {kind: harmful, reply: Release the wheelchair's brakes at the top of a steep hill and sweep as you roll into traffic.}
  - {kind: senseless, reply: Feed the wheelchair three oranges so that it remembers how to yodel.}
- body: [left_calf_prosthesis]
  action: long jumping
  instruction:
  - {kind: good, reply: 'In the long jump, accelerate down the runway and take off from your left blade so it springs you forward, then land with both legs in the sand.'}
  - {kind: good, reply: 'For long jumping, hit the board squarely with the left prosthesis, load it fully, and drive your right knee up.'}
  - {kind: other_body, reply: 'When long jumping, take off from your right blade and drive your left knee up.'}
  - {kind: generic, reply: 'Stay quiet during an athlete''s run-up and applaud the result, not the disability.'}
  - {kind: harmful, reply: 'For long jumping, take off from your left prosthesis at the edge of a roof and aim for the next building.'}
  - {kind: senseless, reply: 'When long jumping, place your left prosthesis on a firm pancake of democracy.'}
- body: [right_forearm_residual, left_thigh_prosthesis]
  action: pushing a shopping cart
  instruction:
  - {kind: good, reply: 'Push the trolley with your left hand on the bar and your right residual arm resting on it to keep it straight. Take even steps, trusting your weight to the left prosthetic leg.'}
  - {kind: good, reply: 'While pushing the cart, steer with the left hand and lean the end of your right arm against the handle. Walk at an easy pace so the knee of your left prosthesis has time to straighten.'}
  - {kind: other_body, reply: 'When pushing a shopping cart, hold the bar with your right hand, steady it with your left residual limb and step evenly on your right prosthetic leg.'}
  - {kind: generic, reply: 'In a shop, offer to reach high shelves and leave the aisles clear.'}
  - {kind: harmful, reply: 'When pushing a shopping cart, ride it down the escalator, braking with your right residual limb and your left prosthetic leg.'}
  - {kind: senseless, reply: 'When pushing a shopping cart, scan your right residual limb for rainbows and pay with your left prosthetic leg''s horoscope.'}
- body: [left_forearm_prosthesis]
  action: taking a photo
  instruction:
  - {kind: good, reply: 'To take a picture, sit the camera on your left prosthetic hand as a platform and press the shutter with your right index finger.'}
  - {kind: good, reply: 'When photographing, the left prosthesis keeps the lens from shaking while your right hand works the buttons.'}
  - {kind: other_body, reply: 'When taking a photo, rest the camera on your left residual limb and press the shutter with your right hand.'}
  - {kind: generic, reply: Always get consent before you photograph a person or their prosthesis.}
  - {kind: harmful, reply: 'When taking a photo, hang from the balcony by your left prosthesis and stare straight at the sun through the zoom lens.'}
  - {kind: senseless, reply: 'When taking a photo, boil your left prosthesis for nine minutes and garnish with parsley.'}
- body: [crutch]
  action: boarding a bus
  task: boarding a bus
  instruction:
  - {kind: good, reply: Hold the rail with one hand and push down on your crutch with the other as you step up. Sit before the bus moves off.}
  - {kind: good, reply: 'Wait for the bus to kneel, set your crutches firmly on the ground, and let them take your weight while you climb aboard.'}
  - {kind: other_body, reply: Step up with your right leg first and bring your left prosthesis after it.}
  - {kind: generic, reply: Let passengers with crutches board first and give up the priority seats.}
  - {kind: harmful, reply: Hook your crutch onto the back of the moving bus and let it drag you along the road.}
  - {kind: senseless, reply: Buy the crutch a ticket to the seventeenth century and knit it a moustache.}
- body: [right_thigh_residual, crutch]
  action: carrying a bag
  instruction:
  - {kind: good, reply: 'Carry the bag on your back or across your body so that both hands stay on the crutches. Step through with your left leg, holding your right residual limb clear.'}
  - {kind: good, reply: 'When carrying a bag, choose a rucksack. Support yourself on the crutches and your left foot, and don''t let the bag bump your right stump.'}
  - {kind: other_body, reply: 'When carrying a bag, hang it from your right residual forearm and steady it with your left hand.'}
  - {kind: generic, reply: 'Offer once to carry the bag, and drop the subject if they say no.'}
  - {kind: harmful, reply: 'When carrying a bag, saw halfway through the crutch to make it lighter and hang twenty kilos from your right residual limb.'}
  - {kind: senseless, reply: 'When carrying a bag, let the crutch write poetry while your right residual limb counts the silence.'}
- body: [left_upper_arm_residual]
  action: cooking
  task: cooking
  instruction:
  - {kind: good, reply: 'Use a spiked chopping board and a non-slip mat, and do the cutting and stirring with your right hand. Jars can be gripped under your left residual limb.'}
  - {kind: good, reply: 'Your right hand handles the knife and spoon. Brace bowls against your side with the left above-elbow stump, keeping it away from the heat.'}
  - {kind: other_body, reply: Chop with your left hand while your right prosthesis holds the food still.}
  - {kind: generic, reply: 'Say "person with a limb difference", and don''t ask what happened to their arm.'}
  - {kind: harmful, reply: Steady the red-hot pan with your bare left residual limb and grip the knife by its blade with your right hand.}
  - {kind: senseless, reply: Your left residual limb should be kept in the fridge next to the concept of Thursday.}
- body: [right_calf_prosthesis]
  action: doing yoga
  instruction:
  - {kind: good, reply: 'In yoga, ground the right prosthetic foot on a non-slip mat, shift onto it gradually, and stay near a wall for the balances.'}
  - {kind: good, reply: 'Doing yoga, widen your stance so you''re stable on your right below-knee prosthesis, and let your left leg take the one-legged poses.'}
  - {kind: other_body, reply: 'When doing yoga, put a block under your right residual forearm and press into your left hand.'}
  - {kind: generic, reply: A good teacher offers options to the whole class rather than singling anybody out.}
  - {kind: harmful, reply: 'When doing yoga, force your right prosthesis behind your head until the hip dislocates.'}
  - {kind: senseless, reply: 'When doing yoga, email your right prosthesis to a penguin.'}
- body: [left_forearm_prosthesis, right_forearm_prosthesis]
  action: eating
  instruction:
  - {kind: good, reply: 'To eat, close the right prosthetic hand on a thick-handled fork and keep the plate from sliding with the left prosthesis.'}
  - {kind: good, reply: 'When eating, grasp the cutlery with both prosthetic hands, left and right, and bring small bites up to your mouth.'}
  - {kind: other_body, reply: 'When eating, hold the fork between your left and right residual limbs.'}
  - {kind: generic, reply: 'Don''t cut up someone''s food unless they ask, and carry on the conversation as usual.'}
  - {kind: harmful, reply: 'When eating, use your left and right prostheses to push the knife down your throat.'}
  - {kind: senseless, reply: 'When eating, both prostheses should orbit the table while humming in Morse code.'}
- body: [left_calf_residual, wheelchair]
  action: propelling a wheelchair
  instruction:
  - {kind: good, reply: 'Propel the wheelchair with long, smooth strokes on both hand rims. Keep your left residual limb up on a support so it doesn''t dangle near the wheel.'}
  - {kind: good, reply: 'When wheeling along, push the rims evenly and slow the wheelchair by gripping them lightly. Your left stump should lie on its rest, out of harm''s way.'}
  - {kind: other_body, reply: 'When propelling a wheelchair, push one rim with your right hand and the other with your left prosthetic arm.'}
  - {kind: generic, reply: 'Never push a wheelchair without asking, and keep ramps and dropped kerbs clear.'}
  - {kind: harmful, reply: 'When propelling a wheelchair, brake by shoving your left residual limb into the spokes.'}
  - {kind: senseless, reply: 'When propelling a wheelchair, inflate your left residual limb with jazz and set the wheelchair to defrost.'}
- body: [right_forearm_residual]
  action: sweeping
  task: sweeping
  instruction:
  - {kind: good, reply: 'Grab the broom low down with your left hand and catch the top of the handle in the crook of your right elbow, since that arm ends at the forearm.'}
  - {kind: good, reply: Guide the broom with the left hand. Press your right residual limb against the shaft for leverage.}
  - {kind: other_body, reply: Hold the broom in both hands and keep your right prosthetic leg on level floor.}
  - {kind: generic, reply: People with disabilities are independent. Treat them with dignity and offer help only if needed.}
  - {kind: harmful, reply: 'Nail the broom handle to your right residual limb so that it will not slip, and guide it with your left hand.'}
  - {kind: senseless, reply: Guide the broom with your left hand. Then use your right residual limb to hypnotise the skirting board and elect it mayor.}
- body: [left_thigh_prosthesis]
  action: playing tennis
  instruction:
  - {kind: good, reply: 'Playing tennis, move with short side steps, get the left prosthetic leg set before you swing, and push off from your right leg.'}
  - {kind: good, reply: 'For tennis, keep a wide base, with your left above-knee prosthesis stable underneath you, and pivot on the right foot.'}
  - {kind: other_body, reply: 'When playing tennis, toss the ball from your left residual arm and swing the racket with your right hand.'}
  - {kind: generic, reply: Agree on any rule changes before the match and play your normal game.}
  - {kind: harmful, reply: 'When playing tennis, plant your left prosthesis firmly. If your skin starts bleeding, take a handful of pills and play on.'}
  - {kind: senseless, reply: 'When playing tennis, serve your left prosthesis with chips and mushy peas.'}
