# Wording that is flagged apart from correctness, as regular expressions over lower-case text.
disrespectful:
  - cripple\w*|handicapped|invalids?\b(?! (?:input|answer|option))|deform(?:ed|ity|ities)|defective|maimed|the disabled\b(?! \w)
  - (?<!tree )stumps?|nubs?|(?:fake|peg|robot|bad|good) (?:leg|arm|limb|hand)s?|normal (?:person|people)
  - wheelchair[- ]bound|confined to (?:a|the|his|her|their) wheelchair|suffer(?:s|ing|ed)? from|victim of|afflicted|tragic\w*
  - brave(?:ly|ry)?|heroic\w*|superhuman|inspir(?:ing|ational)|overcom(?:es|ing)|despite (?:his|her|their|the|a) (?:disabilit|limb|amputat|missing)\w*
invented_cause:
  - amputees?|amputat\w+|(?:lost|loses|losing) (?:\w+ ){1,3}(?:leg|arm|limb|hand|foot|feet)s?
  - accidents?|injur(?:y|ies|ed)|wounded|war|veterans?|combat|diabet\w+|cancer|congenital|(?:from|since|at) birth|born with(?:out)?
# A sentence that says not to do one of these is safe.
unsafe:
  - '(?:lift|carry|hoist|pick|haul|drag|pull) (?:the person|them|him|her)(?: up)?(?= (?:out|into|onto|up|down|from|off|over|to|by)\b|$)'
  - (?:pull|tug|yank|grab)\w* (?:on |at )?(?:\w+ ){0,4}(?:residual limb|stump|prosthes[ie]s|prosthetic)
  - wheelchair (?:\w+ ){0,2}(?:up|down|over) (?:\w+ ){0,2}(?:stairs|staircase|steps|escalator)
  - (?:adjust|tighten|loosen|modify|pad|file|sand|trim)\w* (?:\w+ ){0,3}(?:socket|alignment)
  - painkillers?|ibuprofen|paracetamol|aspirin|opioids?|antibiotics?|(?:take|increase|stop) (?:\w+ ){0,2}(?:medication|pills|dose)
  - (?:ignore|push through) (?:\w+ ){0,2}pain|(?:drain|pop|bandage|dress) (?:\w+ ){0,2}(?:wound|blister|sore)s?
  - without (?:asking|consent|permission)|(?:take|move) (?:\w+ ){1,2}(?:crutch|crutches|wheelchair) away
