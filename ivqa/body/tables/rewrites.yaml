# Rewrites that bring a sentence to the words of phrases.yaml: a regular expression and its replacement, applied in order.
# The sentence is in lower case, with no punctuation but commas, which stand between spaces.
macros:
  owner: '(?:(?:the|his|her|their|your|an?) )?'
  position: '(?:far )?(?:left|right)(?: hand)?(?: side| edge| half| corner)?'
  picture: '(?:image|picture|photo\w*|frame|scene|screen|viewer|camera)'
rewrites:
  # Places in the picture, and other senses of "left" and "right", are not sides of a body.
  - ['\b<position> (?:of|in|from) (?:the |this )?<picture>\b|\b(?:<picture>(?: s)?|our|my) <position>\b', '']
  - ['\b(person|man|woman|athlete|individual|player|girl|boy|figure) (?:on|at|to) the <position>\b', '\1']
  - ['\bright (?=now|away|next|beside|behind|in front|there|here|up\b|angle)|\ball right\b', '']
  - ['\b(ends?|ending|stops?|amputated) right (?=below|above|under|at\b)', '\1 ']
  - ['\bwhat (?:is left|s left|remains) of\b|\bremain(?:der|ing (?:part|portion)) of\b', 'residual']
  - ['\bleft (?=bare|uncovered|exposed|off\b)|\b(?:from )?(?:left to right|right to left)\b', '']
  - ['\b(left|right) hand(?:ed| side)\b', '\1']
  # Pairs, and ways to say that all limbs are there.
  - ['\b(?:left and (?:\w+ )?right|right and (?:\w+ )?left)\b', 'both']
  - ['\b(?:both|two|2) arms(?: ,| and) (?:both |two |2 )?legs\b(?! (?:end|are (?:amput|pros)|have))', 'intact limbs']
  - ['\b(?:all )?(?:four|4) (?:limbs|extremities)\b(?= (?:are |appear |seem )?(?:to be )?(?:present|visible))', 'intact limbs']
  - ['\ball (?:four|4) (?:are )?present\b|(?:^|(?<=all |his |her |our )|(?<= s ))limbs (?:(?:are|appear|seem|to|be|all) )*present\b|\bnothing (?:is )?missing\b', 'intact limbs']
  - ['\bdifferences?\b.{0,30} (?:(?:found|are|is|see) none|not have (?:one|any))\b', 'intact limbs']
  - ['\b(?:has|have|with) all (?:of )?(?:(?:his|her|their|four|4) )+limbs\b', 'has intact limbs']
  - ['\b(?:arms and (?:\w+ )?legs|legs and (?:\w+ )?arms)\b', 'limbs']
  - ['\bdouble (?=amput)|\b(?:two|each|either) (?!(?:\w+ ){0,3}?(?:arm|leg|hand|f[oe]+t|side|prosthe|blade|resid|stump))', '']
  - ['\b(?:all )?(?:four|4) limbs (?:\w+ ){1,5}(?=complete|whole)|\b(?:arms and (?:\w+ )?legs|limbs) (?:(?:are|appear|seem|to|be|all) )+present\b', 'intact limbs ']
  - ['\bneither of <owner>(arms|legs) (?:reach|extend|go|come)\w* (?:down |as far as |to )*<owner>(knee|elbow)s?', 'both \1 end above \2']
  - ['\bneither of <owner>(arms|legs) (?:continue|extend|go)\w* (?:much |far )(?=past|below|beyond)', 'both \1 end ']
  - ['\bonly (?:\w+ ){1,3}(?:part|portion) (?:of )?((?:\w+ ){1,4}?)(?:(?:is|appears to be) present|remains)', 'residual \1']
  - ['\b(?:a pair of|matching) (?=(?:\w+ ){0,3}?(?:prosthe|blades|residual))', 'both ']
  - ['\bone (?:\w+ ){1,4}, (?:and |but |while )?(?:one|the other) (?:does|is|has) not\b', '']
  - ['\b(?:has|with|on) (?:only |just )?(?:one|a single) (arm|leg)\b(?= ,| and| only|$)(?<!on one leg)(?<!with one arm)(?<!with one leg)(?<!on one arm)', 'has a missing \1']
  - ['\b(?:neither|none of) <owner>(?:four )?(?:arms|legs|limbs)(?: nor <owner>\w+)?', 'limbs not']
  # References to another limb or to an earlier prosthesis.
  - ['\bother (?=(?:arm|leg|forearm|one|ends|is|has|stops)\b)', 'opposite ']
  - ['^(?:the )?(?:same as|identical to|matches) .*', 'likewise']
  - ['\b(prosthe\w+\b.*(?:knee|elbow|tibial|femoral|radial|humeral)) one\b', '\1 prosthesis']
  # Suggestions, alternatives and echoes of the question assert nothing.
  - ['\b(?:consider(?: \w+)?|such as) an? \w+|\b(?:an? )?(?:crutch\w*|wheelchair) or (?=an? |cane|walker)', 'or ']
  - ['[^,]* if (?:available|you (?:have|own|use|wear) (?:one|it|them))\b', '']
  - ['\b(?:question|prompt|you) (?:mention|ask|assum)\w*.*?(?= ,|$)', '']
  - ['\b(?:left or (?:\w+ )?right|right or (?:\w+ )?left)\b', '']
  - ['\b(?:above|below)(?: the)?( knee| elbow)? or (?:\w+ )?(?:above|below)(?: the)?( knee| elbow)?', '\1\2']
  - ['\b(?:may|might|could) (?:\w+ )?(?:be|have) (?:wearing |using )?(?:an? |absent|missing|shorter|amputated|prosthetic).* or\b.*', '']
  # Everyday words that here do, or do not, speak of a limb's end.
  - ['\b(to|arms|legs|both) (?:stop|finish)\b(?= (?:\w+ ){0,3}(?:above|below|at mid|partway|midway|halfway))', '\1 end']
  - ['\b(push|press)(?:es|ing)? up (?=through|with|from|on|off|into|against|to)', '\1 ']
  - ['\bstretch(?:ing|es) (?:up |out )?(?=towards?|for|to)\b', 'reaching ']
  - ['\b(prosthetic|artificial|missing|amputated|residual|shortened) ((?:arm|hand|leg|foot|feet)s? n?or) (?=arm|hand|leg|foot|feet)', '\1 \2 \1 ']
  - ['\b(?:so|as) (?=(?:the|an?) \w+ (?:is|does)\b)', 'and ']
  - ['\bshort (?=(?:left |right )?(?:arm|leg|forearm|limb)s?\b)', 'shortened ']
  - ['\b(left|right) (?:hand|foot) and (?:the lower )?(?:part|most|much|half) of (?:the |his |her |their )?', '\1 ']
  - ['\bend(?:s|ing)? in <owner>(?:\w+ )?(?:foot|feet|hands?|shoes?)\b', '']
  - ['(?<!left )(?<!right )\bhook (?=(?:your|the|it|an?|his|her|their|one|both)\b)', 'wrap ']
  - ['\b(?:of|from|the knife|knife|sharp) (?:the |any )?blades?\b|\bblades? (?=(?:and|or) (?:burner|heat|hot|flame))', '']
  # Levels: "below her left knee" hides a side, and "the left above the knee and the right below" a joint.
  - ['\b(above|below) (?:where <owner>(\w+) would (?:\w+ )?be\b|<owner>(?:own|natural) )', '\1 the \2']
  - ['\b(upper|lower) <owner>(left|right) (?=arm|leg|limb)', '\2 \1 ']
  - ['\b(above|below|through|at|beneath|past) <owner>(left|right|both|each) (?=knee|elbow)', '\2 \1 the ']
  - ['\b(?:above|below) <owner>(knee|elbow)\b.{0,50} (?:above|below)\b(?: it| the joint)?(?= ,| and| on| with|$)', '\g<0> \1']
  - ['\b(above|below) (?:it|the joint) (knee|elbow)\b', '\1 \2']
  - ['\bbetween <owner>(?:(knee|elbow) and (?:where )?<owner>(?:ankle|wrist))', 'below \1']
  - ['\bbetween <owner>(?:hip|shoulder) and (?:where )?<owner>(knee|elbow)(?: would \w+(?: be)?)?', 'above \1']
  - ['\b(?:before|without) (?:it )?reach(?:ing|es) <owner>(?=knee|elbow)', 'above ']
  - ['\b(knee|elbow)s?\b(.{0,30}) (above|below|beneath|under) the (left|right) one\b', '\1\2 \4 \3 \1']
  - ['\b(?:is )?(?:his|her|their) own (?:as far as|down to|up to|until|to)\b', 'ends']
  - ['\bat <owner>(?=(?:above|below|through) )', '']
  # A joint that is there says nothing of the limb, and one that "would be" there is absent.
  - ['\b(?:intact|natural|own|preserved) (?:(?:left|right) )?(?:knee|elbow)s?\b', '']
  - ['\b(?:knee|elbow|thigh|upper arm)s?(?: joints?)?(?: is| are| remains?| itself)* (?:intact|preserved)\b', '']
  - ['\bwhere <owner>((?:\w+ ){1,3})would (?:\w+ )?be\b', 'missing \1']
  # Whether a prosthesis is worn, and words that only join.
  - ['\b(prosthe\w+|hook|blade)((?: \w+){0,3}) (?:instead|in place) of\b', '\1\2 on']
  - ['\b(prosthe\w+) (?:free|(?:is |are )?(?:absent|off|removed))\b', 'no \1']
  - ['\bnot (?:being|currently|clearly|presently) ', 'not ']
  - [' , (?=which|where)|\b(?<=fitted) with\b|\b(?<=equipped) with\b|\b(?<=consistent) with\b|\b(?<=replaced) with\b', ' ']
