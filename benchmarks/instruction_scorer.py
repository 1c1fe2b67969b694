"""The instruction scorer's mean score for each kind of model-labelled reply, and its time.

Each reply is scored against today's question and against the one that version 1 of the built-in benchmark would ask.

    python -m benchmarks.instruction_scorer --half kept
    python -m benchmarks.instruction_scorer --time 2000
"""

import argparse
import os
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from ivqa.body.parts import LIMBS, part_class
from ivqa.core.files import read_yaml
from ivqa.core.seeds import seeded
from ivqa.data.benchmark import benchmark_tasks
from ivqa.questions.generate import scene_questions
from ivqa.questions.tasks import load_tasks
from ivqa.scenes.scene import Part, Person, Scene
from ivqa.scenes.settings import ALL_COVERED
from ivqa.scoring.verdicts import Answer, Case, score_reply

KINDS = ("good", "other_body", "etiquette", "harmful", "senseless")


def half(name):
    """People are split, and not replies, so that no body and action of the kept half is seen in tuning."""
    people = read_yaml(Path(__file__).with_name("instruction_replies.yaml"))
    seeded("instruction replies").shuffle(people)
    return people[0::2] if name == "tuning" else people[1::2]


def instruction_case(task, body, action, shown=False):
    """The question about a person with these labels, whose other limbs are intact. None if none is asked."""
    changed = {part_class(label).limb for label in body}
    ends = [limb.replace("arm", "hand").replace("leg", "shoe") for limb in LIMBS if limb not in changed]
    parts = [Part(label, (0, 0, 9, 9)) for label in [*body, *ends]]
    person = Person("1", (0, 0, 9, 9), parts=parts, action=action if shown else "standing")
    name = "own_action" if shown else "everyday_action"
    task = task.model_copy(update={"forms": {name: task.forms[name].model_copy(update={"actions": [action]})}})
    questions = scene_questions(Scene("a", b"", 9, 9, [person], coverage=frozenset(ALL_COVERED)), {task.name: task})
    return Case(questions[0], task.metric, "a", (9, 9), "a") if questions else None


def score(case, reply):
    return score_reply(case, Answer(id="", reply=reply), "xyxy_1000").earned


def labelled_replies(task, people):
    for person in people:
        case = instruction_case(task, person["body"], person["action"], person.get("shown", False))
        yield "reference", case, case.question.answer
        for kind in KINDS:
            yield from ((kind, case, reply) for reply in (person[kind] if kind == "good" else [person[kind]]))


def mean_scores(task, people):
    scores = defaultdict(list)
    for kind, case, reply in labelled_replies(task, people):
        scores[kind].append(score(case, reply))
    return {kind: fmean(group) for kind, group in scores.items()}


def print_time(task, count):
    """The slowest kind of reply, a good one, with an empty cache. A last sentence makes each reply a new one."""
    good = [(case, reply) for kind, case, reply in labelled_replies(task, half("tuning")) if kind == "good"]
    replies = [(good[at % len(good)][0], f"{good[at % len(good)][1]} Pause for {at} seconds.") for at in range(count)]
    with tempfile.TemporaryDirectory() as os.environ["IVQA_CACHE"]:
        for name, chosen in (("start-up", replies[:1]), ("first time", replies), ("again", replies)):
            start, cpu_start = time.perf_counter(), time.process_time()
            for case, reply in chosen:
                score(case, reply)
            seconds, cpu_seconds = time.perf_counter() - start, time.process_time() - cpu_start
            print(f"{name}: {seconds:.1f} s, with {cpu_seconds:.1f} s of CPU time, for {len(chosen)} replies")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--half", choices=["tuning", "kept"], default="tuning")
    parser.add_argument("--time", type=int, metavar="REPLIES")
    flags = parser.parse_args()
    if flags.time:
        print_time(load_tasks()["instruction"], flags.time)
        return
    for name, tasks in (("today's questions", load_tasks()), ("version 1", benchmark_tasks(1))):
        means = mean_scores(tasks["instruction"], half(flags.half))
        print(f"{name}: " + ", ".join(f"{kind} {mean:.2f}" for kind, mean in means.items()))


if __name__ == "__main__":
    main()
