"""Give our readers damaged files, and the reply reader odd replies. Anything but a reading or an IvqaError is a fault.

    python -m tests.trials.fuzz files --seconds 600
    python -m tests.trials.fuzz replies --seconds 600

Seconds are CPU time. A case follows from its number, so `--first N --cases 1` runs one again.
"""

import argparse
import io
import itertools
import json
import os
import random
import re
import resource
import shutil
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import redirect_stderr
from pathlib import Path

import openpyxl
import yaml

import ivqa
from ivqa.core.errors import IvqaError
from ivqa.data.build import build
from ivqa.data.inputs import ReadOptions, read_inputs
from ivqa.data.loading import open_split
from ivqa.evaluation.rescore import score_answers, score_run
from ivqa.extraction.wording import wording_flags
from ivqa.finetune.settings import read_recipe
from ivqa.parsing.classes import read_classes
from ivqa.parsing.score import score_parsing
from ivqa.questions.generate import check_task, scene_questions
from ivqa.questions.tasks import load_tasks
from ivqa.scenes.convert import convert, write_source
from ivqa.scenes.images import open_upright
from ivqa.scenes.label_map import read_label_map
from ivqa.scenes.review.checks import scene_findings
from ivqa.scenes.source import read_source
from ivqa.scoring.boxes import CONVENTIONS
from ivqa.scoring.verdicts import Answer, score_reply
from tests.scenes.fixtures import two_people
from tests.scenes.test_cvat import save_cvat
from tests.studio import make_studio, reference, save_replies

SECONDS_FOR_A_CASE = 5
MEMORY_BYTES = 4 * 1024**3
ODD_VALUES = [None, True, 0, -1, 0.5, 2**31, 10**30, 1e308, float("nan"), float("inf"), "", " ", "x", "7", "../x", "\0"]
ODD_VALUES += ["\ud800", "x" * 300, [], {}, [[]], [None], [1], ["x"], [[1, 2]], {"x": None}, [1e9, -1e9] * 4]
ODD_WORDS = [
    "",
    "-1",
    "0",
    "1e999",
    "nan",
    "9" * 30,
    "²",
    "٣",
    "x",
    "null",
    "~",
    "{x}",
    "{",
    "[",
    '"',
    "\n",
    ",",
    ";",
    "\0",
]
REPLY_WORDS = [
    *ODD_WORDS,
    *"ABCDZ.()[]{}:*-`",
    "9" * 5000,
    "and",
    "or",
    "not",
    "no",
    "none",
    "left",
    "right",
    "answer is",
]
REPLY_WORDS += [
    "two",
    "twenty",
    "hundred",
    "<think>",
    "</think>",
    "<|box_start|>",
    "<loc0999>",
    "<loc_5>",
    "bbox_2d",
    "İ",
]
REPLY_WORDS += ["```json", "[1,2,3,4]", "(1,2),(3,4)", "1.5", "prosthesis", "below-knee", "both", "legs", "\ud800", " "]


def with_odd_value(value, draws):
    """One value of a tree is replaced, dropped or doubled."""
    if not (isinstance(value, dict | list) and value) or draws.random() < 0.08:
        return draws.choice(ODD_VALUES)
    key, roll = draws.choice(list(value) if isinstance(value, dict) else range(len(value))), draws.random()
    if roll < 0.08:
        del value[key]
    elif roll < 0.12 and isinstance(value, list):
        value.append(value[key])
    else:
        value[key] = with_odd_value(value[key], draws)
    return value


def damaged(path, draws):
    data = path.read_bytes()
    if path.suffix in (".json", ".jsonl", ".yaml") and draws.random() < 0.75:
        if path.suffix == ".yaml":
            return yaml.safe_dump(with_odd_value(yaml.safe_load(data), draws)).encode()
        values = [json.loads(line) for line in (data.splitlines() if path.suffix == ".jsonl" else [data])]
        place = draws.randrange(len(values))
        values[place] = with_odd_value(values[place], draws)
        return "".join(json.dumps(value) + "\n" for value in values).encode()
    for _ in range(draws.randint(1, 3)):
        if path.suffix in (".png", ".jpg", ".zip", ".xlsx", ".parquet") or draws.random() < 0.2:
            start = int(len(data) * draws.random() ** draws.choice([0.2, 1, 5]))  # headers and footers matter most
            end, word = start + draws.choice([1, 1, 1, 4, len(data)]), draws.randbytes(draws.choice([0, 1, 1, 4]))
        else:
            start, end = draws.choice([found.span() for found in re.finditer(rb"[\w.]+|\W|$", data)])
            word = draws.choice(ODD_WORDS).encode()
        data = data[:start] + word + data[end:]
    return data


def file_targets(folder):
    """Each file to damage, with what reads it."""
    tasks, data, run = load_tasks(), folder / "data", folder / "run"

    def source(path):
        def read():
            for scene in read_source(path).scenes:
                open_upright(scene.image), scene_questions(scene, tasks), scene_findings(scene)

        return read

    def written(name, text):
        (folder / name).write_text(text)
        return folder / name

    labelme = folder / "labelme"
    write_source([two_people(folder)], labelme, "xanylabeling", frozenset({"people"}))
    for name in ("coco", "yolo", "masks"):
        convert(labelme, folder / name, name)
    shutil.copytree(folder / "masks", folder / "predicted")
    shapes = '<box label="person" xtl="1" ytl="2" xbr="50" ybr="80" rotation="5" group_id="3" z_order="1"/>'
    shapes += '<polygon label="left hand" points="60,20;64,20;64,60" group_id="3"/><ellipse label="hat" cx="9" cy="9" '
    save_cvat(
        folder / "cvat",
        shapes + 'rx="4" ry="3"/><mask label="face" rle="1,3,2" left="5" top="7" width="3" height="2"/>',
    )
    archive = Path(shutil.make_archive(folder / "coco", "zip", folder / "coco"))
    workbook = openpyxl.Workbook()
    for row in (["image", "person", "action"], ["a.png", 7, "walking"]):
        workbook.active.append(row)
    workbook.save(folder / "sheet.xlsx")
    build(make_studio(folder / "studio", images=2), data, split="test")
    replies = save_replies(folder / "replies.jsonl", data, reference)
    score_answers(replies, run, data=data)

    def score_replies():
        with tempfile.TemporaryDirectory() as out:
            score_answers(replies, out, data=data)

    targets = {archive: source(archive), replies: score_replies}
    targets[folder / "sheet.xlsx"] = lambda: read_source(labelme, labels=folder / "sheet.xlsx")
    for name, read in {
        **{name: source(folder / name) for name in ("labelme", "coco", "yolo", "masks", "cvat")},
        "predicted": lambda: score_parsing(folder / "masks", folder / "predicted", default_score=1, workers=1),
        "data": lambda: list(open_split(data).examples()),
        "run": lambda: score_run(run),
    }.items():
        unread = ("README.md", "report.html", "thumbnails", "plots")
        targets |= {
            one: read for one in (folder / name).rglob("[!.]*.*") if not any(part in unread for part in one.parts)
        }

    asked = {"image": "a.png", "question": "Which?", "options": ["x", "y"], "answer": "x", "task": "action", "id": "1"}
    located = {"image": "a.png", "question": "Where?", "answer": [[1, 2, 30, 40]], "kind": "boxes"}
    turns = [{"from": "human", "value": "<image>\nHow many?"}, {"from": "gpt", "value": "2"}]
    for path in (
        written("questions.jsonl", f"{json.dumps(asked)}\n{json.dumps(located)}\n"),
        written("questions.csv", "image,question,answer,A,B\na.png,Which?,B,x,y\n"),
        written("llava.json", json.dumps([{"image": "a.png", "conversations": turns}])),
    ):
        targets[path] = lambda path=path: read_inputs([path], ReadOptions(), {})

    def ask_by(path):
        own = load_tasks([path])
        return [check_task(task) for task in own.values()], scene_questions(two_people(folder / "scene"), own)

    root = Path(__file__).parents[2]
    for path, read in {
        written("map.yaml", "blade: prosthesis\nstick: ignore\n"): read_label_map,
        written("map.csv", "from,to\nblade,prosthesis\n"): read_label_map,
        written("classes.yaml", "classes: [background, hair, crutch]\ngroups: {head: [hair]}\n"): read_classes,
        written("recipe.yaml", (root / "train/recipes/qlora.yaml").read_text()): read_recipe,
        written("counting.yaml", (root / "tasks/counting.yaml").read_text()): ask_by,
        written("instruction.yaml", (root / "tasks/instruction.yaml").read_text()): ask_by,
    }.items():
        targets[path] = lambda path=path, read=read: read(path)
    return dict(sorted(targets.items()))


def file_cases(folder):
    targets = file_targets(folder)
    whole = {path: path.read_bytes() for path in targets}
    for read in targets.values():
        read()

    def run(draws):
        path = draws.choice(list(targets))
        path.write_bytes(damaged(path, draws))
        try:
            targets[path]()
        except Exception as error:
            error.add_note(f"{path.relative_to(folder)}")
            raise
        finally:
            for one in (path, folder / "run/results.json"):
                one.write_bytes(whole[one])

    return run


def reply_cases(folder):
    build(make_studio(folder / "studio", images=12), folder / "data", split="test")
    cases = list(open_split(folder / "data").cases())
    os.environ["IVQA_CACHE"] = str(folder / "cache")  # so that no case is answered from an earlier trial

    def run(draws):
        case = draws.choice(cases)
        words = re.findall(r"\w+|\W", " ".join([reference(case), *draws.sample(case.question.options or [""], 1)]))
        for _ in range(draws.randint(0, 8)):
            place = draws.randint(0, len(words))
            words[place : place + draws.randint(0, 3)] = [draws.choice(REPLY_WORDS), draws.choice(["", " "])]
        if draws.random() < 0.03:  # a model that loops
            place = draws.randint(0, len(words))
            words[place:place] = [("".join(words[place : place + draws.randint(1, 6)])[:50] * 20_000)[:20_000]]
        answer = Answer.model_construct(id="", reply="".join(words), frame=draws.choice([(64, 48), case.size]))
        try:
            verdict = score_reply(case, answer, draws.choice(list(CONVENTIONS)))
            wording_flags(answer.reply)
            assert 0 <= verdict.earned <= verdict.possible
        except Exception as error:
            error.add_note(f"{case.question.kind}: {answer.reply[:200]!a}")
            raise

    return run


def too_slow(*_):
    raise RuntimeError(f"took over {SECONDS_FOR_A_CASE} s")


def fuzz(cases, numbers, seconds):
    """How many cases were read, refused and faulty. Each place that fails is printed once."""
    counts, places = Counter(), set()
    signal.signal(signal.SIGVTALRM, too_slow)
    with tempfile.TemporaryDirectory() as folder, redirect_stderr(io.StringIO()):
        run, end = cases(Path(folder)), time.process_time() + seconds
        for number in itertools.takewhile(lambda _: time.process_time() < end, numbers):
            signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS_FOR_A_CASE)
            try:
                run(random.Random(number))
                counts["read"] += 1
            except IvqaError:
                counts["refused"] += 1
            except Exception as error:
                counts["faults"] += 1
                frames = traceback.extract_tb(error.__traceback__)
                frame = ([one for one in frames if one.filename.startswith(ivqa.__path__[0])] or frames)[-1]
                if (place := f"{frame.filename}:{frame.lineno} {type(error).__name__}") not in places:
                    print(f"Case {number}: {place}: {str(error)[:150]!a}", *getattr(error, "__notes__", []), flush=True)
                places.add(place)
            finally:
                signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return counts


CASES = {"files": file_cases, "replies": reply_cases}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=CASES)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--cases", type=int, default=10**9)
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    found = fuzz(CASES[options.what], range(options.first, options.first + options.cases), options.seconds)
    print(", ".join(f"{count} {outcome}" for outcome, count in found.items()))
    sys.exit(bool(found["faults"]))
