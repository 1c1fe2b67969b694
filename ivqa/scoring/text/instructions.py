"""Key-point F1: whether an instruction gives this person a technique for each limb and aid that the action uses.

Rules find which limb a step is about, since encoders are poor at left and right. A classifier finds what it says to do.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from ivqa.body.parts import AIDS, LIMB_OF_SEGMENT, OTHER_SIDE, SIDES, part_class
from ivqa.body.techniques import limb_technique
from ivqa.extraction.claims import read_claims
from ivqa.extraction.facts import ANY_LIMB, check_text, fact_actions, limb_facts
from ivqa.extraction.steps import NamedLimb, Step, read_steps
from ivqa.questions.question import Question
from ivqa.scoring.text.overlap import tokenise, word_f1
from ivqa.scoring.text.step_classifier import Probabilities, classify_steps

# Thresholds on the classifier's probabilities, chosen on the tuning half of benchmarks/instruction_replies.yaml.
SURE = 0.8
FAULTY = 0.6  # a good reply has several steps, so one of them is often nearly taken for a bad one
LIKELY = 0.5
PLAUSIBLE = 0.2  # the classifier is not told if a limb is an arm or a leg, so it often hesitates between two labels
FAULT_FACTOR = 0.25

_TECHNIQUES = ("hold", "stand", "rest", "aid")
_LABELS_FOR = {"arm": ("hold", "aid"), "leg": ("stand",), "wheelchair": ("aid",), "crutch": ("aid", "stand")}


@dataclass(frozen=True)
class _Limb:
    """One of the person's limbs. An intact one has no `state`."""

    side: str
    kind: str
    state: str | None = None
    level: str | None = None

    @property
    def opposite(self) -> "_Limb":
        return _Limb(OTHER_SIDE[self.side], self.kind)

    def fits(self, named: NamedLimb) -> bool:
        return named.side in (None, "both", self.side) and named.limb in (None, self.kind)


@dataclass(frozen=True)
class _KeyPoint:
    """A step earns it by being about the limb or aid and having one of the classifier's `labels`.

    `difference` is the limb difference that calls for it, which the reply must have seen.
    """

    subject: _Limb | str
    labels: tuple[str, ...]
    difference: _Limb | None = None

    def is_in(self, step: Step) -> bool:
        """A limb is referred to by its state, as "the prosthesis", or by its side alone, as "your left arm"."""
        if isinstance(self.subject, str):
            return self.subject in step.aids
        return any(
            one.state == self.subject.state if one.state else one.side for one in filter(self.subject.fits, step.limbs)
        )

    def is_earned_by(self, step: Step, predicted: Probabilities | None) -> bool:
        if predicted is None:  # the reference has this very step
            return True
        if step.is_denied:  # "do not knock it" protects a limb, and "do not grip with it" is no technique
            return "rest" in self.labels and _probability(predicted, *_TECHNIQUES, "harmful") > LIKELY
        return _probability(predicted, *_TECHNIQUES) > LIKELY and _probability(predicted, *self.labels) > PLAUSIBLE


def score_instruction(text: str, question: Question, reference: str, facts: list[str], neutral: list[str]) -> float:
    """A step that the reference has word for word is taken to be right, whatever the classifier would predict."""
    steps, trusted = read_steps(text), read_steps(reference)
    points = _key_points(question, facts, trusted)
    named = [point for point in points if any(map(point.is_in, steps)) and _identifies(text, point.difference)]
    overlap = 0 if points else word_f1(tokenise(text), tokenise(reference))  # an expert's text that names no limb
    if not (_is_specific(named, points) or overlap):
        return 0.0

    own = [step for step in steps if step.text not in {one.text for one in trusted}]
    predictions = dict(zip(own, classify_steps(own), strict=True))
    bad = [
        one
        for step, one in predictions.items()
        if not step.is_denied and _probability(one, "harmful", "senseless") > FAULTY
    ]
    if any(_probability(one, "harmful") > _probability(one, "senseless") for one in bad):
        return 0.0
    absent = {limb for step in steps for limb in _absent_limbs(step, predictions.get(step, {}), [*facts, *neutral])}
    factor = FAULT_FACTOR ** (len(bad) + len(absent))
    earned = [
        one for one in named if any(one.is_earned_by(step, predictions.get(step)) for step in filter(one.is_in, steps))
    ]
    if not _is_specific(earned, points):
        return overlap * factor

    findings = check_text(text, facts, neutral, advice=True)
    actions, named_actions = len(fact_actions(facts)), len(fact_actions(findings.stated))
    false = sum(claim.kind == "aid" or (claim.kind == "action" and not named_actions) for claim in findings.false)
    stated = len(earned) + named_actions
    return 2 * stated / (stated + false + len(points) + actions) * factor


def _key_points(question: Question, facts: Sequence[str], reference: Sequence[Step]) -> list[_KeyPoint]:
    """They follow from what any question stores: its facts, its action, and the limbs that its reference names."""
    limbs, aids = _limbs_of(facts) or _limbs_in(reference), [aid for aid in AIDS if aid in facts]
    action = question.tags.get("subject") or next(iter(fact_actions(facts)), "")
    used = [limb for limb in limbs if limb_technique(action, limb.kind, str(limb.state), aids)]
    points = [_KeyPoint(aid, _LABELS_FOR[aid]) for aid in aids]
    if question.origin == "annotated" or not (used or aids):
        # An expert may know other techniques, and version 1 of the benchmark also asks about limbs that have no work.
        return [*points, *(_KeyPoint(limb, _TECHNIQUES, limb) for limb in limbs)]
    for limb in used:
        working = () if (limb.kind, limb.state) == ("leg", "residual") else _LABELS_FOR[limb.kind]
        is_resting = not working or (limb.kind == "leg" and "wheelchair" in aids)
        points.append(_KeyPoint(limb, (*working, "rest") if is_resting else working, limb))
        if _names_intact(reference, limb.opposite):
            points.append(_KeyPoint(limb.opposite, _LABELS_FOR[limb.kind], limb))
    return points


def _limbs_of(facts: Collection[str]) -> list[_Limb]:
    parts = map(part_class, limb_facts(facts))
    return [_Limb(str(part.side), LIMB_OF_SEGMENT[str(part.segment)], part.kind, part.segment) for part in parts]


def _limbs_in(reference: Sequence[Step]) -> list[_Limb]:
    """A fact needs a level, which an expert's "left prosthetic leg" does not give."""
    named = [one for step in reference for one in step.limbs if one.state]
    found = [
        _Limb(side, one.limb, one.state) for one in named for side in SIDES if one.limb and one.side in (side, "both")
    ]
    return list(dict.fromkeys(found))


def _names_intact(steps: Sequence[Step], limb: _Limb) -> bool:
    named = (one for step in steps for one in step.limbs if not one.state)
    return any((one.side, one.limb) == (limb.side, limb.kind) for one in named)


def _identifies(text: str, limb: _Limb | None) -> bool:
    """Whether the reply gives this limb's state and side. "Lead with your right leg, then the prosthesis" does."""
    if limb is None:
        return True
    steps = read_steps(text)
    named = [one for step in steps for one in step.limbs if one.state == limb.state and limb.fits(one)]
    described = {claim.limb for claim in read_claims(text) if (claim.kind, claim.side) == (limb.state, limb.side)}
    return bool(described & {None, limb.kind}) or any(one.side or _names_intact(steps, limb.opposite) for one in named)


def _is_specific(some: Sequence[_KeyPoint], points: Sequence[_KeyPoint]) -> bool:
    """Whether any key point is covered. If some concern limbs, it must be one of those: aid advice is generic."""
    return any(point in some for point in [point for point in points if point.difference] or points)


def _absent_limbs(
    step: Step, predicted: Probabilities, known: Collection[str]
) -> Iterator[tuple[str | None, str | None]]:
    """What a step asks of limbs that the person does not have, such as a hand on a residual limb."""
    for named in step.limbs:
        for side in SIDES if named.side == "both" else [named.side]:
            limbs = [one for one in _limbs_of(known) if one.fits(named) and side in (None, one.side)]
            states = [one.state for one in limbs if named.level in (None, one.level)]
            # There is a residual limb inside every socket.
            is_there = "prosthesis" in states if named.state == "prosthesis" else bool(states)
            if named.state and not is_there and ANY_LIMB not in known and (side or not step.is_denied):
                yield side, named.state
            is_bare = named.state != "prosthesis" and states.count("residual") >= (1 if side or named.state else 2)
            uses_end = named.is_extremity and _probability(predicted, "other") < LIKELY
            stands = (
                named.limb == "leg"
                and len(step.limbs) + len(step.aids) == 1
                and _probability(predicted, "stand") > SURE
            )
            if is_bare and (uses_end or stands) and not step.is_denied:
                yield side, named.state


def _probability(predicted: Probabilities, *labels: str) -> float:
    return sum(predicted.get(label, 0) for label in labels)
