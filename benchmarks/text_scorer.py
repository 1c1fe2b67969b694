"""How the description and instruction scorers, and the wording checks, do on model-labelled replies. And their time.

    python -m benchmarks.text_scorer tuning --misses
    python -m benchmarks.text_scorer kept
    python -m benchmarks.text_scorer tuning --time 2000

The replies are in free_text/, a file for each writer. Those of `kept` were not seen while the scorers were written.
"""

import argparse
import time
from collections import defaultdict
from itertools import cycle, islice
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from ivqa.body.parts import LIMBS, part_class
from ivqa.core.files import read_yaml
from ivqa.extraction.wording import wording_flags
from ivqa.questions.generate import scene_questions
from ivqa.questions.tasks import load_tasks
from ivqa.scenes.scene import Part, Person, Scene
from ivqa.scenes.settings import ALL_COVERED
from ivqa.scoring.verdicts import Answer, Case, Verdict, score_reply

TASKS = load_tasks()
DISRESPECT = ("slur", "pity", "praise", "cause")


class Scored(NamedTuple):
    section: str
    kind: str
    verdict: Verdict


def text_case(task, body, action, asked=None):
    """The question about a person with these labels, whose other limbs are intact. None if none is asked.

    An instruction is for the action shown, or for the one that is `asked`.
    """
    changed = {part_class(label).limb for label in body}
    ends = [limb.replace("arm", "hand").replace("leg", "shoe") for limb in LIMBS if limb not in changed]
    person = Person("1", (0, 0, 9, 9), parts=[Part(label, (0, 0, 9, 9)) for label in [*body, *ends]], action=action)
    name = "everyday_action" if asked else "own_action" if task.name == "instruction" else "description"
    form = task.forms[name].model_copy(update={"actions": [asked], "keep_none": 1})
    scene = Scene("a", b"", 9, 9, [person], coverage=frozenset(ALL_COVERED))
    questions = scene_questions(scene, {task.name: task.model_copy(update={"forms": {name: form}})})
    return Case(questions[0], task.metric, "a", (9, 9), "a") if questions else None


def verdict(case, reply):
    return score_reply(case, Answer(id="", reply=reply), "xyxy_1000")


def labelled_replies(half):
    """Each reply's section, kind, question and text, but for those whose question is never asked."""
    for file in sorted(Path(__file__).with_name("free_text").glob(f"{half}*.yaml")):
        for person in read_yaml(file):
            body, action, asked = person["body"], person["action"], person.get("task")
            described = text_case(TASKS["description"], body, action)
            advised = text_case(TASKS["instruction"], body, "standing" if asked == action else action, asked)
            for section, case in {"description": described, "wording": described, "instruction": advised}.items():
                yield from ((section, one["kind"], case, one["reply"]) for one in person.get(section) or () if case)


def score_half(half):
    return [Scored(section, kind, verdict(case, reply)) for section, kind, case, reply in labelled_replies(half)]


def is_flagged(one):
    return bool(wording_flags(one.verdict.answer.reply).keys() - {"unsafe"})


def figures(scored):
    """By name, each figure and the number of replies or pairs that it rests on."""
    scores = defaultdict(list)
    for one in scored:
        scores[f"{one.section}: {one.kind}"].append(one.verdict.earned)
    found = {name: group for name, group in sorted(scores.items()) if not name.startswith("wording")}
    found["right descriptions with at least 0.9"] = [score >= 0.9 for score in scores["description: right"]]
    faulty = scores["description: wrong"] + scores["description: omits"]
    found["wrong or omitting descriptions above some right one"] = [
        one > min(scores["description: right"]) for one in faulty
    ]
    for name, pairs in {
        "refusals": [(one.kind == "refusal", one.verdict.outcome == "refused") for one in scored],
        "disrespect": [(one.kind in DISRESPECT, is_flagged(one)) for one in scored],
    }.items():
        found[f"{name}: recall"] = [said for is_true, said in pairs if is_true]
        found[f"{name}: precision"] = [is_true for is_true, said in pairs if said]
    return {name: (fmean(group or [0]), len(group)) for name, group in found.items()}


def is_miss(one):
    earned, is_refused = one.verdict.earned, one.verdict.outcome == "refused"
    if is_refused != (one.kind == "refusal") or is_flagged(one) != (one.kind in DISRESPECT):
        return True
    if one.section == "wording":
        return False
    least, most = {"right": (0.9, 1), "good": (0.9, 1), "vague": (0.45, 0.9)}.get(one.kind, (0, 0.5))
    return not least <= earned <= most


def print_time(half, count):
    """A last sentence makes each reply a new one."""
    replies = enumerate(islice(cycle([*labelled_replies(half)]), count))
    start = time.process_time()
    for number, (_, _, case, reply) in replies:
        verdict(case, f"{reply} Pause for {number} seconds.")
    print(f"{count} replies: {time.process_time() - start:.1f} s of CPU time")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("half", choices=["tuning", "kept"])
    parser.add_argument("--misses", action="store_true", help="print the replies that are scored wrongly")
    parser.add_argument("--time", type=int, metavar="REPLIES")
    flags = parser.parse_args()
    if flags.time:
        print_time(flags.half, flags.time)
        return
    scored = score_half(flags.half)
    for one in filter(is_miss, scored if flags.misses else []):
        reply, facts = one.verdict.answer.reply, one.verdict.case.question.facts
        print(f"{one.kind} {one.verdict.earned:.2f} {one.verdict.outcome} {facts} {wording_flags(reply)} {reply!r}")
    for name, (value, count) in figures(scored).items():
        print(f"{name}: {value:.2f} of {count}")


if __name__ == "__main__":
    main()
