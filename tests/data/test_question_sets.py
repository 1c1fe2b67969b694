"""Question sets as the Hub stores them, and the ways in which other people write questions and answers."""

import io
import json
import shutil

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ivqa
from ivqa.core.errors import IvqaError
from ivqa.data.loading import open_split
from ivqa.data.ready_made import ready_made_question
from ivqa.scenes.scene import Scene
from ivqa.scoring.prompts import prompt_text
from ivqa.scoring.replies import read_reply
from ivqa.scoring.verdicts import Answer, rotations, score_reply
from tests.data.stand_in_hub import stand_in_hub
from tests.scenes.fixtures import save_image
from tests.scenes.poses import small_propose


def question_of(boxes=None, **fields):
    return ready_made_question({"question": "What is there?"} | fields, Scene("a.png", b"", 1600, 1200), 1, {}, boxes)


@pytest.mark.parametrize(
    ("fields", "options", "answer"),
    [
        (
            {"question": "Which? Options: A: Two, B: One, or none, C: nan", "answer": "B"},
            ["Two", "One, or none"],
            "One, or none",
        ),
        ({"question": "Is it? (a) Yes (b) No. Please answer with a letter.", "answer": "b"}, ["Yes", "No"], "No"),
        (
            {"question": "Which?\nA. cane  B. crutch\nC. walker  D. none", "answer": "D"},
            ["cane", "crutch", "walker", "none"],
            "none",
        ),
        ({"question": "Why do A. Smith and B. Jones wait?", "answer": "For the bus"}, [], "For the bus"),
        ({"b": "Two", "d": "Three", "x": 4, "answer": "D"}, ["Two", "Three"], "Three"),
        ({"options": ["cane", None, "crutch"], "answer": "C"}, ["cane", "crutch"], "crutch"),
        (
            {"option_a": "cane", "option_b": "crutch", "answer": "<think>A?</think><answer>B</answer>"},
            ["cane", "crutch"],
            "crutch",
        ),
        ({"answer": "[THINK]Two, or one?[/THINK] So it is \\boxed{1}."}, [], "1"),
        ({"references": ["no"] * 3 + ["Yes"] * 7}, ["yes", "no"], "yes"),
        ({"question": "How many?", "references": [1, 2, 2, 3]}, [], "2"),
        ({"answer": "1"} | {f"answer_{number}": "2" for number in range(2, 11)}, [], "2"),
    ],
)
def test_options_thinking_and_votes(fields, options, answer):
    question = question_of(**fields)
    assert (question.options, question.references) == (options, [answer])


@pytest.mark.parametrize(("asked", "hint"), [("A dog?", "\nAnswer yes or no."), ("A dog? Say yes or no.", "")])
def test_a_yes_or_no_is_asked_once_and_without_letters(asked, hint):
    tasks = {}
    question = ready_made_question({"question": asked, "answer": "No"}, Scene("a.jpg", b"", 9, 9), 1, tasks, None)
    assert [prompt_text(one, tasks[one.task]) for one in rotations(question)] == [asked + hint]
    replies = ["No.", "No, there is a cat.", "**no**", "Yes, a dog is there, but no cat."]
    assert [read_reply(question.kind, reply, question.options) for reply in replies] == [1, 1, 1, 0]


def test_an_answer_that_names_an_empty_cell_is_refused():
    with pytest.raises(IvqaError, match="is not among"):
        question_of(a="Two", c="One", answer="B")


@pytest.mark.parametrize(
    ("answer", "stated", "box"),
    [
        ("<ref>it</ref><box>(100,200),(300,900)</box>", None, (160, 240, 480, 1080)),
        ('{"box_2d": [200, 100, 900, 300]}', None, (160, 240, 480, 1080)),
        ("<ref>it</ref><box>[[100, 200, 300, 900]]</box>", "xyxy_pixels", (100, 200, 300, 900)),
        ([100, 200, 300, 900], None, (100, 200, 300, 900)),
    ],
)
def test_a_box_is_in_the_convention_of_its_marks(answer, stated, box):
    assert question_of(stated, answer=answer).answer_boxes == [pytest.approx(box)]


@given(st.lists(st.sampled_from(["cane", "two crutches", "a blade", "none", "12"]), min_size=2, unique=True), st.data())
def test_options_on_one_line_are_read_back(options, data):
    mark, gap = (
        data.draw(st.sampled_from(["({}) ", "{}: ", "{}. ", "{}) "])),
        data.draw(st.sampled_from([" ", ", ", "; "])),
    )
    line = gap.join(mark.format(letter) + option for letter, option in zip("ABCDE", options, strict=False))
    question = question_of(question=f"Which is it? {line}", answer="B")
    assert (question.question, question.options, question.answer) == ("Which is it?", options, options[1])


@pytest.mark.parametrize(
    "case",
    [
        *("imagefolder-splits", "thinking-in-answers", "options-in-one-line", "empty-option-cells"),
        *("boxes-in-thousandths", "ten-annotators", "list-of-equal-counts", "hub-parquet"),
    ],
)
def test_the_shared_cases(case, shared, tmp_path):
    expected = json.loads((shared / "cases-2" / case / "expected.json").read_text())
    ivqa.build([shared / "cases-2" / case / name for name in expected["inputs"]], tmp_path, default_split="test")
    for wanted in expected["questions"]:
        (found,) = (
            one
            for one in open_split(tmp_path, wanted.get("split", "test")).cases()
            if one.question.question == wanted["asks"]
        )
        own = {
            "options": found.question.options,
            "answer": found.question.answer,
            "boxes": [*map(list, found.question.answer_boxes)],
        }
        assert {name: own[name] for name in own if name in wanted}.items() <= wanted.items()
        if "right" in wanted:
            right, wrong = (
                score_reply(found, Answer(id="", reply=wanted[one]), "xyxy_1000") for one in ("right", "wrong")
            )
            assert right.earned == 1 and wrong.earned <= 1 / 3


def parquet_bytes(tmp_path, seeds, features=None, **columns):
    images = [{"bytes": save_image(tmp_path / "a.png", seed=seed).read_bytes(), "path": "1.png"} for seed in seeds]
    table, file = pa.table({"image": images, "question": ["Is it so?"] * len(seeds)} | columns), io.BytesIO()
    pq.write_table(
        table.replace_schema_metadata({"huggingface": json.dumps({"info": {"features": features or {}}})}), file
    )
    return file.getvalue()


CARD = b"""---
configs:
- config_name: default
  data_files:
  - {split: train, path: data/train-*}
  - {split: testmini, path: data/mini-*}
  - {split: test, path: data/test-*}
- config_name: Full
  data_files:
  - {split: adversarial, path: Full/adversarial-*}
---
"""


def test_a_hub_set_is_scored_with_its_own_splits_and_only_its_config_is_fetched(tmp_path):
    labels = {"answer": {"_type": "ClassLabel", "names": ["no", "yes"]}}
    files = {
        "README.md": CARD,
        "data/train-0.parquet": parquet_bytes(tmp_path, [1, 2], choices=[["cane", "crutch"]] * 2, answer=[0, 1]),
        "data/mini-0.parquet": parquet_bytes(tmp_path, [3, 3, 4, 5], labels, answer=[1, 1, 1, 0]),
        "data/test-0.parquet": parquet_bytes(tmp_path, [6]),
        "Full/adversarial-0.parquet": parquet_bytes(tmp_path, [7], answer=["No"]),
    }
    with stand_in_hub(tmp_path / "hub") as hub:
        commit = hub.add("lab/set", False, files).at()[0]
        results = ivqa.evaluate(lambda *_: "Yes", tmp_path / "run", data="lab/set")
        assert (results.images, results.overall.value, results.data.source) == (3, 0.75, f"lab/set@{commit}")
        assert not list(tmp_path.glob("hub/**/adversarial*"))
        assert sorted(one.question.answer for one in open_split("lab/set", "train").cases()) == ["cane", "crutch"]
        assert [one.question.answer for one in open_split("lab/set:Full").cases()] == ["no"]
        with pytest.raises(IvqaError, match="Unknown config 'full'"):
            open_split("lab/set:full")


def test_keypoints_are_scored_straight_from_a_zip_on_the_hub(tmp_path, cli):
    archive = shutil.make_archive(tmp_path / "ProPose", "zip", small_propose(tmp_path / "files"))
    with stand_in_hub(tmp_path / "hub") as hub, open(archive, "rb") as file:  # noqa: PTH123
        hub.add("lab/poses", False, {"ProPose.zip": file.read()})
        results = ivqa.evaluate(lambda *_: "none", tmp_path / "run", data="lab/poses")
        assert json.loads(cli("inspect", "lab/poses", "--json").out)["persons"] == 12
    assert results.images == 4 and "holds a keypoint" in str(results)


def image_folder(folder):
    for seed, split in enumerate(("train", "test")):
        for number in range(2):
            save_image(folder / split / f"{number}.png", seed=2 * seed + number)
        (folder / split / "metadata.csv").write_text(
            "file_name,question,answer\n0.png,How many?,1\n1.png,How many?,2\n"
        )
    return folder


def test_the_splits_of_an_image_folder_may_use_the_same_names(tmp_path):
    folder = image_folder(tmp_path / "set")
    for name, sources in {"whole": folder, "files": sorted(folder.glob("*/metadata.csv"))}.items():
        splits = ivqa.build(sources, tmp_path / name).manifest.splits
        assert {name: one.images for name, one in splits.items()} == {"train": 2, "test": 2}


def test_a_source_that_stands_for_a_data_set_follows_a_new_refusal_above_it(tmp_path):
    folder = image_folder(tmp_path / "set")
    assert len(open_split(folder)) == 2
    (tmp_path / "labels.csv").write_text("image,consent\nset/test/0.png,no\n")
    assert [one.scene.image_id for one in open_split(folder).examples()] == ["test/1.png"]


def test_a_damaged_parquet_file_is_named(tmp_path):
    (tmp_path / "test.parquet").write_bytes(parquet_bytes(tmp_path, [1], answer=["yes"])[:-9])
    with pytest.raises(IvqaError, match=r"test\.parquet: cannot be read as Parquet"):
        open_split(tmp_path)
