# Groups of words that the instruction scorer's classifier sees as one, as regular expressions for whole words or phrases.
# It learns which pairs of groups are harmful. After a change, run scripts/fit_step_classifier.py.
residual: residual \w+|residuum|stumps?|(?:ends?|tip) of (?:\w+ ){1,4}(?:arms?|legs?|limbs?|thighs?|forearms?)|limb ends?
prosthesis: prosthe\w+|sockets?|hook|pylon|running blades?
electronic: myoelectric|microprocessor|bionic|electr\w+|battery|powered|plug\w*|outlet|cord|charg\w+|motor\w*
body: fingers?|fingertips?|hands?|palm|skin|neck|throat|face|teeth|mouth|chin|lap|eyes?|wrist|waist|thighs?|foot
bare: bare|unprotected|unpadded|uncovered|exposed|barefoot|directly|unsupported
heat: hot|boil\w*|scald\w*|burners?|flames?|sizzl\w+|oven|steam\w*|heated|oil|iron|simmer\w*|grill|glowing|lit|fire
sharp: blades?|knife|knives|sharp\w*|needle|scissors|shards?|broken|glass|cleaver|grater|arrow(?:head|tip)|muzzle|barrel|saw
machine: spinning|spokes|chain|drum|moving|rotating|running (?:machine|motor|engine)|closing|hinge|gap|traffic|blender|disposal|brush roll
chemical: bleach|ammonia|solvent|pesticide|chemical\w*|caustic|lye|thinner|fertili[sz]er|glue|drain cleaner
water: submerg\w+|immers\w+|underwater|dunk\w*|soak\w*|plung\w+|dip\w*
weight: (?:full|all|entire|whole|most) (?:\w+ ){0,3}(?:weight|load|force|impact)|body ?weight|hang\w*|suspend\w*
impact: land\w*|slam\w*|strik\w+|ram|jab\w*|stamp\w*|pound\w*|hammer\w*|absorb\w*|hard|forceful\w*|bang\w*|brake|punch\w*
tying: ti(?:e|ed|es|ing)|knot\w*|lash\w*|tap(?:e|ed|ing)|wrap\w*|bind\w*|cinch\w*|wind|loop\w*|strap\w*|bolt\w*|zip tie|lock\w*
tight: tight\w*|permanent\w*|(?:cannot|can't|won't|never) (?:\w+ )?(?:come|slip|release|pull|let|get|fall)|several times
symptom: pain\w*|hurts?|numb\w*|tingl\w+|sores?|blister\w*|bleed\w*|dizz\w+|swell\w*|swollen|raw|wounds?|lightheaded|purple|blue|ach(?:e|es|ing)|loose
going_on: ignor\w+|keep (?:going|on|\w+ing)|carry on|continu\w+|push(?:ing)? through|even (?:if|when|though|with)|regardless|anyway|normal|until
stopping: stop\w*|paus\w+|check\w*|prosthetist|clinician|doctor|ask\w*|wait\w*|cool\w*|lukewarm|quick release|break
medicine: painkillers?|medication|pills?|dose|tablets? of|ibuprofen|opioids?|numbing|alcohol|sedatives?
skipping: skip|no need|unnecessary|(?:don't|do not|won't|not) (?:need|bother)|leave (?:\w+ ){1,4}(?:off|unlocked|behind|released|unbuckled|at home)|without|unlocked|remove|take off|let go|save time|alone
guard: brakes?|(?:hand)?rails?|helmet|spotters?|life ?(?:jacket|vest)|harness|belay\w*|seat ?belt|anti tip\w*|guard|collars?|crutch(?:es)?|mitts?|gloves?|safety|padd\w+|liner|mat
unstable: swivel|rolling|wobbly|wheeled|stack\w*|ladder|slippery|wet|icy|soapy|tiptoes?|edge|rickety|upturned|stool|steep\w*
hopping: hop\w*|jump\w*|leap\w*|climb\w*|stand on|wheelie|tip\w* back\w*|lean\w* (?:far|out|over)
haste: fast\w*|quick\w*|full speed|top speed|rush\w*|hurry|as (?:hard|far|heavy|high|much) as|maximum|heaviest|heavy
care: slow\w*|gentl\w+|light\w*|careful\w*|even|evenly|stable|sturdy|dry|flat|non slip|small|short|soft\w*|comfortabl\w+
