"""Cutting an instruction into steps, and finding the limbs and aids that each one names."""

import re
from dataclasses import dataclass
from functools import lru_cache

from ivqa.body.parts import LIMB_OF_SEGMENT
from ivqa.extraction.claims import read_terms

MOST_STEPS = 40
FEWEST_WORDS = 3  # a shorter piece of a sentence stays with its neighbour

_OWNER = r"(?:your|their|his|her|the|an?)"
_SIDE = r"(?:left|right)"
_QUALITY = (
    rf"(?:{_SIDE}(?: (?:and|or|nor) (?:your |the )?{_SIDE})?|both(?: of)?(?: {_OWNER})?|each|two|other|own|upper|lower"
    r"|(?:above|below|through)(?: the)? (?:knee|elbow)|trans ?(?:tibial|femoral|radial|humeral)|residual|amputated"
    r"|short(?:er|ened)|partial|prosthetic|artificial|bionic|myoelectric|robotic|mechanical|fake|running(?= blade)"
    r"|carbon|intact|sound|(?:un)?affected|remaining|good|strong(?:er)?|whole|natural|biological|free|index)"
)
_EXTREMITY = r"(?:hands?|thumbs?|fingers?|fingertips|palms?|fists?|foot|feet|toes|heels?)"
_PART = rf"(?:{_EXTREMITY}|(?:limb|arm|leg|forearm|thigh|shin|elbow|knee|prosthetic|stump)s?|calf|prosthes[ie]s)"
_END_OF = r"(?:(?:the )?(?:ends?|stumps?|tips?|remainder|remaining part)|what(?: remains| is left|'s left)) of"
_LIMB_PHRASE = re.compile(
    rf"\b(?:{_END_OF} |the {_EXTREMITY} of )?"
    rf"(?:(?:{_OWNER} )?(?:{_QUALITY} ){{1,5}}(?:{_PART}|blades?|hooks?)"
    rf"|(?:your|their|his|her) (?:{_PART}|blades?)|(?:{_OWNER} )?(?:prosthes[ie]s|stumps?|residuum)"
    rf"|the {_PART}(?= on {_OWNER} {_SIDE})"
    rf"|{_OWNER} {_SIDE}(?: one)?(?=$|,| (?:and|to|for|while|as)\b))"  # "and stir with your left"
    rf"(?: (?:residual |prosthetic )?(?:{_PART}|blades?)\b){{0,2}}"
    rf"(?: on {_OWNER} {_SIDE}(?: {_PART}| side)?(?= |,|$))?"
    r"(?!\w| (?:rims?|rails?|side|brakes?)\b)"
)
_NOT_A_VERB = rf"(?:{_OWNER}|{_QUALITY}|{_PART}|one|crutch\w*|wheelchair|\w+ly,|\w+,)"
_BREAK = re.compile(
    rf",? (?:and )?then |, (?:and |but |or |so )?| (?:while|whilst|but|so(?: that)?|whereas) "
    rf"| and (?!{_NOT_A_VERB}(?: |$))"
)
_AID_WORDS = {"wheelchair": r"chair\b|\b(?:wheels?|brakes|rims)\b", "crutch": "crutch"}
_DENIAL = re.compile(
    r"(?:\b(?:not|never|avoid\w*|instead of|rather than|no need|nothing|neither)|n't)\b(?! forget| hesitate| be afraid)"
)
_REWRITES = [
    (r'[*_#"“”()]|(?<=\w)[-‑](?=\w)', " "),
    (rf"\b({_PART}|crutch(?:es)?|wheelchair) *(?::| [-–—] )", r"\1 to "),  # "Left hand: stir the pot"
    # Advice about a person is read as advice to them.
    (r"\bthe (?:person|individual)'s\b", "your"),
    (r"\b(?:you|they|he|she|th(?:e|is) (?:person|individual|man|woman|athlete)) (?:should|can|could|may|must) ", ""),
    # To say that a prosthesis, a hand or a foot is not there is not to use one.
    (r"\b(?:without|no|if you (?:have|wear|use)) (?:an? |any )?prosthe\w+", "as it is"),
    (rf"\b(?:no|without|missing|lack\w*) (?:{_OWNER} )?({_SIDE}) (hand|foot)\b", r"a \1 residual \2"),
    (rf"\b({_SIDE}) (hand|foot)(?= is (?:missing|absent))", r"\1 residual \2"),
    ("residual hand", "residual arm"),
    ("residual foot", "residual leg"),
]


@dataclass(frozen=True)
class NamedLimb:
    """What one phrase, such as "the end of your left arm", says. `side` may be "both", and `limb` is arm or leg."""

    side: str | None
    limb: str | None
    level: str | None
    state: str | None
    is_extremity: bool


@dataclass(frozen=True)
class Step:
    """A clause and its sentence. Both have "your limb" for each limb, so that only the technique is judged."""

    text: str
    sentence: str
    limbs: tuple[NamedLimb, ...]
    aids: frozenset[str]
    is_denied: bool


@lru_cache(maxsize=4096)
def read_steps(text: str) -> tuple[Step, ...]:
    """
    >>> [step.text for step in read_steps("When cooking, brace it with your left stump and stir with your right hand.")]
    ['brace it with your limb', 'stir with your limb']
    """
    steps: list[Step] = []
    plain = text.lower().replace("’", "'")
    for pattern, replacement in _REWRITES:
        plain = re.sub(pattern, replacement, plain)
    for sentence in re.split(r"[.;:!?\n—–]+| - ", plain):
        sentence = _without_opening(" ".join(sentence.split()).strip("-•, "))
        for clause in _clauses(sentence):
            limbs = tuple(_named_limb(found[0]) for found in _LIMB_PHRASE.finditer(clause))
            aids = frozenset(aid for aid, words in _AID_WORDS.items() if re.search(words, clause))
            if steps and not limbs and not aids and re.search(r"\b(?:its?|them)\b", clause):
                limbs, aids = steps[-1].limbs, steps[-1].aids
            is_denied = bool(_DENIAL.search(re.split(r"(?<!not) (?:to|as) ", clause)[0]))
            steps.append(Step(_masked(clause), _masked(sentence), limbs, aids, is_denied))
    return tuple(dict.fromkeys(steps))[:MOST_STEPS]


def _masked(text: str) -> str:
    return re.sub(r"\b(?:their|his|her)\b", "your", _LIMB_PHRASE.sub("your limb", text))


def _without_opening(sentence: str) -> str:
    """An opening such as "when cooking," only names the action."""
    opening = re.match(r"(?:when|while|to|for|in) ([^,]{1,40}), ", sentence)
    roles = [term.role for term in read_terms(opening[1])] if opening else []
    if opening and "action" in roles and roles.count("word") < FEWEST_WORDS and "state" not in roles:
        return sentence[opening.end() :]
    return sentence


def _clauses(sentence: str) -> list[str]:
    clauses, start = [], 0
    for found in _BREAK.finditer(sentence):
        before, after = sentence[start : found.start()], _BREAK.split(sentence[found.end() :], maxsplit=1)[0]
        if min(len(before.split()), len(after.split())) >= FEWEST_WORDS:
            clauses.append(before)
            start = found.end()
    return [clause for clause in (*clauses, sentence[start:]) if re.search(r"[^\W\d]{2}", clause)]


def _named_limb(phrase: str) -> NamedLimb:
    phrase = re.sub(
        r"\b(?:thumb|finger|fingertip|palm|fist)s?\b", "hand", re.sub(r"\b(?:toes|heels?)\b", "foot", phrase)
    )
    phrase = re.sub(rf"{_END_OF}|\b(?:short(?:er|ened)|partial)\b", "residual", phrase)
    terms = [term for term in read_terms(phrase) if term.role != "word"]
    said = {term.role: term.value for term in terms}
    sides, states = ({term.value for term in terms if term.role == role} for role in ("side", "state"))
    is_pair = len(sides) > 1 or (not sides and re.search(r"\b(?:two|prostheses|blades|stumps|residual \w+s)\b", phrase))
    segment = said.get("level") or said.get("segment")
    return NamedLimb(
        side="both" if is_pair else said.get("side"),
        limb=said.get("limb") or said.get("extremity") or LIMB_OF_SEGMENT.get(segment or ""),
        level=said.get("level"),
        state=next((state for state in ("prosthesis", "residual") if state in states), None),
        is_extremity="extremity" in said,
    )
