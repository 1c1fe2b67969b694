"""What a text claims about a person: limbs bound to their side and level, aids, and actions.

Terms about one limb are joined into mentions: first within a phrase, then a clause, then across clauses. Each mention
of a limb difference then adds to one that the text has already introduced, or introduces another.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise, takewhile

from ivqa.body.actions import ACTIONS
from ivqa.body.parts import LIMB_OF_SEGMENT, OTHER_SIDE, SIDES
from ivqa.extraction.terms import DEFINITE, NEW_RECORD, PLACES, STATES, Term, read_terms

DIFFERENCES = ("residual", "prosthesis")
LOOSE_WORDS = 4  # how many unknown words may stand between two phrases about one limb
RECENT_MENTIONS, MOST_MENTIONS = 6, 100
FAR = 8  # sentences

_PLURAL = re.compile(r"prostheses|prosthetics|blades|stumps|amputations|arms|legs|limbs|extremities|thighs|hands|feet")
_ATTACHING = {"on", "of", "at", "in", "for", "attached", "fitted", "affecting", "affects", "involving", "involves"}
_ATTACHING |= {"replacing", "replaces", "is", "are"}
_DENIED = {"prosthesis": "bare", "residual": "intact", "intact": "residual"}
_USING = re.compile(
    r"\b(?:aid|stand\w*|stood|balanc\w+|weight|hop\w*|lean\w*|h[eo]ld\w*|rais\w+|lift\w*|kick\w*|step\w*|lead\w*|push\w*|only)\b"
)
_DEVICES = ("blade", "blades", "hook", "socket", "pylon")
_AVOIDING = re.compile(r"avoid\w*|because|since|lack\w*|compensat\w+|unable")


@dataclass(frozen=True)
class Claim:
    """`kind` is prosthesis, residual, intact, extremity (a hand or foot is used), no_difference, aid or action.

    `name` is the aid or action. A residual limb `is_bare` if the text says that it has no prosthesis.
    """

    kind: str
    side: str | None = None
    limb: str | None = None
    segment: str | None = None
    name: str | None = None
    is_bare: bool = False

    @property
    def is_difference(self) -> bool:
        return self.kind in DIFFERENCES


@dataclass
class _Mention:
    """`places` has its side, limb, level and segment, and `gap` the terms since the mention before.

    A state is residual, prosthesis, intact, or bare for "no prosthesis". `weak` are those of `weak_state` words.
    """

    places: dict[str, str] = field(default_factory=dict)
    states: set[str] = field(default_factory=set)
    weak: set[str] = field(default_factory=set)
    terms: list[Term] = field(default_factory=list)
    gap: list[Term] = field(default_factory=list)
    sentences: set[int] = field(default_factory=set)
    is_before_noun: bool = False  # as the side is in "her left shoe"

    @property
    def all_states(self) -> set[str]:
        return self.states | self.weak

    @property
    def tells_difference(self) -> bool:
        return bool(self.all_states - {"intact"}) or "level" in self.places

    @property
    def is_plain(self) -> bool:
        return not self.all_states and "level" not in self.places

    @property
    def is_extremity(self) -> bool:
        return any(term.role == "extremity" for term in self.terms)

    @property
    def is_plural(self) -> bool:
        return any(_PLURAL.search(term.text) for term in self.terms)

    @property
    def lead(self) -> list[Term]:
        """The terms before it in its clause."""
        return list(takewhile(lambda term: term.role not in ("stop", "joiner"), reversed(self.gap)))[::-1]

    @property
    def is_subject(self) -> bool:
        is_object = any(term.value == "with" for term in self.gap[-len(self.lead) - 1 :])
        return not is_object and all(term.role == "link" for term in self.lead)

    @property
    def is_in_use(self) -> bool:
        """As in "holds a cup in his left hand", "stands on her right leg" or "a crutch on the left"."""
        lead = " ".join("aid" if term.role == "aid" else term.text for term in self.lead)
        is_of_thing = self.places.keys() == {"side"} and (self.is_before_noun or self.gap_has("with") > 0)
        return is_of_thing or bool(_USING.search(lead)) or self.is_extremity

    def gap_has(self, *roles_or_words: str) -> int:
        return sum(term.role in roles_or_words or term.text in roles_or_words for term in self.gap)

    def fits(self, other: "_Mention") -> bool:
        shared = (self.places.keys() & other.places.keys()) - {"segment"}
        states = self.all_states | other.all_states
        is_contrary = ("intact" in states and bool(states & set(DIFFERENCES))) or {"bare", "prosthesis"} <= states
        return not is_contrary and all(self.places[name] == other.places[name] for name in shared)

    def absorb(self, other: "_Mention") -> None:
        self.places, self.terms = other.places | self.places, self.terms + other.terms
        self.states, self.weak = self.states | other.states, self.weak | other.weak
        self.sentences = self.sentences | other.sentences


@lru_cache(maxsize=4096)
def read_claims(text: str) -> frozenset[Claim]:
    """
    >>> sorted((claim.side, claim.segment) for claim in read_claims("Left and right thigh prosthesis, no wheelchair."))
    [('left', 'thigh'), ('right', 'thigh')]
    """
    terms, mentions = read_terms(text), _mentions(text)
    claims = {*_difference_claims(mentions), *(claim for one in mentions for claim in _other_limb_claims(one))}

    if len({(claim.side, claim.limb) for claim in claims if claim.kind == "intact"}) == 4:
        claims.add(Claim("no_difference"))
    if Claim("no_difference") in claims:  # then a limb difference that is nowhere was only the topic
        claims -= {Claim("residual"), Claim("residual", is_bare=True)}
    if any(claim.is_difference for claim in claims):
        claims.discard(Claim("no_difference"))  # beside a difference, it speaks of the other limbs
    for term in terms:
        if term.role in ("aid", "action") and not term.negation:
            claims.add(Claim(term.role, name=term.value))
            if term.role == "action" and (aid := ACTIONS[term.value].aid) and "chair" in term.text:
                claims.add(Claim("aid", name=aid))
    return frozenset(claims)


def read_limbs(text: str) -> set[Claim]:
    """The side, limb and segment of each one that the text speaks of, whatever it says about them."""
    places = (mention.places for mention in _mentions(text))
    return {Claim("limb", one.get("side"), one.get("limb"), one.get("segment")) for one in places}


def _mentions(text: str) -> list[_Mention]:
    phrases = [_with_negation(one) for one in _merged(_single_terms(read_terms(text)), _in_one_phrase)]
    mentions = _merged(phrases, _in_one_clause)
    _resolve_references(mentions)
    _share_along_lists(mentions)
    return _merged(mentions, _completes)


def _single_terms(terms: Sequence[Term]) -> Iterator[_Mention]:
    gap: list[Term] = []
    sentence = 0
    for term, following in pairwise(terms):
        sentence += term.role == "stop"
        if term.role not in (*PLACES, *STATES):
            gap.append(term)
            continue
        mention = _Mention(
            terms=[term], gap=gap, sentences={sentence}, is_before_noun=following.role in ("word", "aid")
        )
        if term.role in STATES:
            state = _DENIED.get(term.value) if term.negation else term.value
            (mention.states if term.role == "state" else mention.weak).update([state] if state else [])
            limb = term.text.partition(" ")[0]  # as in "leg difference"
            mention.places = {"limb": limb} if limb in LIMB_OF_SEGMENT.values() else {}
        elif term.role in ("level", "segment"):
            mention.places = {term.role: term.value, "limb": LIMB_OF_SEGMENT[term.value]}
        elif term.value != "any":
            mention.places = {"side" if term.role == "side" else "limb": term.value}
        yield mention
        gap = []


def _with_negation(mention: _Mention) -> _Mention:
    """A denied level or side is no claim, and "has no left hand" is a residual limb."""
    denied = [term for term in mention.terms if term.negation and term.role in PLACES]
    if denied and mention.all_states:
        mention.places.pop("level", None)
    elif denied and "limb" in mention.places and _is_lacking(denied[0], mention.gap):
        mention.places.pop("segment", None)  # the absent segment is not the one where the limb ends
        mention.weak.add("residual")
    elif denied:
        mention.places, mention.terms = {}, []
    return mention


def _is_lacking(denied: Term, gap: Sequence[Term]) -> bool:
    """As in "no left hand" or "does not have a left hand", and not in "no weight on the left leg"."""
    before = [term.text for term in gap[-2:]]
    return before in (["have", "a"], ["be", "a"]) or (
        denied.negation == "lacking" and "on" not in before and "of" not in before and "your" not in before
    )


def _merged(mentions: Iterator[_Mention] | list[_Mention], belong: Callable[..., bool]) -> list[_Mention]:
    merged: list[_Mention] = []
    for mention in mentions:
        if merged and NEW_RECORD not in mention.gap and merged[-1].fits(mention) and belong(merged[-1], mention):
            merged[-1].absorb(mention)
        else:
            merged.append(mention)
    return merged


def _in_one_phrase(first: _Mention, second: _Mention) -> bool:
    return not second.gap


def _in_one_clause(first: _Mention, second: _Mention) -> bool:
    """As in "a prosthesis on her left leg", or "the left arm clearly ends below the elbow"."""
    words = second.gap_has("word")
    if second.gap_has("stop", "joiner", "action", "aid", "or", "nor") > second.gap_has("s") or words > LOOSE_WORDS:
        return False
    if first.is_plain:
        # In "the right hand steadies the prosthesis", the article shows that these are two things.
        is_other = second.gap[-1].text in DEFINITE and "side" not in second.places if second.gap else False
        is_part = second.gap_has("of") and not words
        return bool(is_part or not (is_other or (words and (first.is_extremity or not first.is_subject))))
    if second.weak and not second.states and not second.places and first.states - second.weak and words:
        return False  # "keep the residual limb clear of the blade"
    if second.is_plain:
        is_attached = any(term.text in _ATTACHING for term in second.gap[-3:]) or second.places.keys() == {
            "segment",
            "limb",
        }
        return not words or (is_attached and not second.is_extremity)
    return True


def _resolve_references(mentions: list[_Mention]) -> None:
    """As in "the other leg", "the same side" and "so does the right"."""
    for at, mention in enumerate(mentions):
        recent = mentions[max(at - RECENT_MENTIONS, 0) : at]
        if "ditto" in mention.weak:
            mention.weak.remove("ditto")
            for earlier in recent if "side" in mention.places else []:
                if earlier.tells_difference:
                    mention.absorb(earlier)
        if (relation := mention.places.get("side")) in ("opposite", "same"):
            del mention.places["side"]
            sided = [one.places for one in recent if one.places.get("side") in SIDES]
            alike = [one for one in sided if relation == "opposite" and one.get("limb") == mention.places.get("limb")]
            for places in (alike or sided)[-1:] if "intact" not in mention.all_states else []:
                mention.places["side"] = places["side"] if relation == "same" else OTHER_SIDE[places["side"]]


def _share_along_lists(mentions: list[_Mention]) -> None:
    """One state may serve a list, as in "left thigh and right calf prostheses", and so may one side."""
    listed = [
        (first, second)
        for first, second in pairwise(mentions)
        if second.gap_has("and", ",") and not second.gap_has("word", "stop", "action", "aid", "negator", "with")
    ]
    for first, second in listed:
        if second.gap_has("and") and len(second.gap) == 1 and "side" in first.places and _other_limb(first, second):
            second.places.setdefault("side", first.places["side"])
        if first.is_plural and not second.all_states and second.gap_has("and") and "side" in second.places:
            second.states |= first.states - {"intact"}
    for first, second in reversed(listed):
        if first.all_states or ("side" not in second.places and not second.is_plural):
            continue
        if second.all_states == {"intact"}:
            first.states |= {"intact"} if first.is_plain and first.is_subject else set()
        elif second.gap_has("and") and ("level" in first.places or (second.is_plural and "segment" in first.places)):
            first.states |= second.states

    for at, mention in enumerate(mentions):  # "On the right side, they have a prosthetic arm and a residual leg."
        if mention.is_plain and mention.places.keys() == {"side"} and mention.is_subject:
            for later in takewhile(
                lambda one: not one.gap_has("stop") and "side" not in one.places, mentions[at + 1 :]
            ):
                later.places |= mention.places if later.tells_difference else {}


def _other_limb(first: _Mention, second: _Mention) -> bool:
    return {first.places.get("limb"), second.places.get("limb")} == {"arm", "leg"} and not second.is_plural


def _completes(first: _Mention, second: _Mention) -> bool:
    """As in "Side: left. Level: below the knee", or "the left leg is bent, and ends below the knee"."""
    is_tight = not second.gap_has("word", "action", "aid")
    if first.is_plain and first.is_subject and not first.is_extremity:
        lead = [term.text for term in second.lead]
        is_about_it = "it" in lead or not (second.gap_has("stop") or {*lead} & {"he", "she", "they", *DEFINITE})
        is_tight |= second.gap_has(":") > second.gap_has("stop") == 0 and second.tells_difference
        return "side" not in first.places.keys() & second.places and (is_tight or (is_about_it and second.is_subject))
    is_apposition = is_tight and not second.gap_has("and", "with", "while", "but", "whereas", "then")
    if first.tells_difference and second.is_plain and not second.is_extremity:
        is_new_subject = "limb" in second.places or (second.is_subject and second.gap_has(*DEFINITE[1:]))
        is_apposition &= not second.gap_has("stop") or second.gap_has("it") > 0 or not is_new_subject
        return is_apposition and not second.places.keys() <= first.places.keys()
    return is_tight and first.tells_difference and bool(second.weak) and "side" not in second.places


def _difference_claims(mentions: Sequence[_Mention]) -> Iterator[Claim]:
    known: list[_Mention] = []  # the limb differences so far, with the last one spoken of at the end
    last: list[_Mention] = []
    for mention in mentions:
        # A weak word needs a limb beside it.
        is_placed = "limb" in mention.places or any(term.role == "limb" for term in mention.terms)
        is_sided_device = "side" in mention.places and any(term.text in _DEVICES for term in mention.terms)
        is_sided_device &= not mention.gap or mention.gap[-1].text != "the"  # "the left blade" may be a paddle's
        states = mention.all_states if is_placed or is_sided_device or mention.states else set()
        if not states - {"intact"} and "level" not in mention.places:
            continue
        is_pair = mention.places.get("side") == "both"
        if is_pair and "limb" not in mention.places and len(known) > 1:
            del mention.places["side"]  # "prostheses on both" means both of those just named
        spoken_of = []
        for side in SIDES if mention.places.get("side") == "both" else [mention.places.get("side")]:
            one = _Mention(
                mention.places | ({"side": side} if side else {}), states - {"intact"}, sentences={*mention.sentences}
            )
            fitting = [other for other in known if other.fits(one)]
            if side or not (is_pair or mention.is_plural):
                fitting = [other for other in fitting if not side and any(other is it for it in last)] or fitting[-1:]
            for other in fitting:
                other.absorb(one)
            spoken_of += fitting or [one] * bool(states & set(DIFFERENCES) or _is_level_of_limb(mention))
        known, last = [one for one in known if not any(one is it for it in spoken_of)] + spoken_of, spoken_of

    for one in known:
        _complete(one, known, mentions)
        side, limb, level, segment = map(one.places.get, ("side", "limb", "level", "segment"))
        if one.states & set(DIFFERENCES) or side:  # a level alone may be that of someone's shorts
            kind = "prosthesis" if "prosthesis" in one.states else "residual"
            yield Claim(kind, side, limb, level or segment, is_bare="bare" in one.states)


def _complete(difference: _Mention, known: Sequence[_Mention], mentions: Sequence[_Mention]) -> None:
    """Take what is still unknown from the nearest mention that can only be of this limb, unless that is in use."""

    def distance(other: _Mention) -> int:
        return min(abs(own - theirs) for own in difference.sentences for theirs in other.sentences)

    loose = [one for one in mentions[:MOST_MENTIONS] if one.is_plain and one.places and not one.is_in_use]
    loose = [one for one in loose if not one.is_plural and one.places.get("side") != "both"]
    for other in sorted(loose, key=distance):
        is_only_its = [one for one in known if one.fits(other)] == [difference]
        shared = difference.places.keys() & other.places
        reach = FAR if len(shared & {"side", "limb"}) + other.is_subject > 1 else bool(shared or other.is_subject)
        is_other_limb = "limb" in other.places.keys() - shared and (distance(other) or not (shared or other.is_subject))
        if is_only_its and distance(other) <= reach and not is_other_limb:
            difference.places = other.places | difference.places


def _is_level_of_limb(mention: _Mention) -> bool:
    """Without a state: "a left transtibial limb" is one, and "a band below the left knee" is not."""
    levels = [term.text for term in mention.terms if term.role == "level"]
    return "level" in mention.places and (mention.is_subject or not any(" the " in level for level in levels))


def _other_limb_claims(mention: _Mention) -> Iterator[Claim]:
    side, limb = mention.places.get("side"), mention.places.get("limb")
    is_owned = bool(mention.gap) and mention.gap[-1].text in DEFINITE[1:]
    if not side and limb and mention.is_plural and (is_owned or not mention.is_plain):
        side = "both"
    sides = SIDES if side == "both" else [side] if side else []
    if "intact" in mention.all_states and "level" not in mention.places:
        is_of_limbs = mention.states or any(term.value == "any" for term in mention.terms)
        is_denial = not side and any(term.negation for term in mention.terms)  # "no missing arm or leg"
        if (is_denial or (not limb and side in (None, "both") and is_of_limbs)) and not mention.gap_has(
            "other", "remaining"
        ):
            yield Claim("no_difference")
        yield from (Claim("intact", each, limb) for each in sides if limb and "segment" not in mention.places)
    elif mention.is_plain and mention.is_extremity:
        before = [*takewhile(lambda term: term.role != "stop" and term.value != ",", reversed(mention.gap))]
        if not any(term.role == "negator" or _AVOIDING.fullmatch(term.text) for term in before):
            yield from (Claim("extremity", each, limb) for each in sides)
