import shutil
from collections import Counter
from dataclasses import replace

import pytest

from ivqa.body.actions import ACTIONS, are_alike
from ivqa.body.functional import FUNCTIONAL_CLASSES
from ivqa.core.errors import IvqaError
from ivqa.data.benchmark import benchmark_tasks
from ivqa.extraction.wording import wording_flags
from ivqa.questions import tasks as task_files
from ivqa.questions.generate import check_task, scene_questions
from ivqa.questions.tasks import TASK_NAMES, load_tasks
from ivqa.scenes.scene import Part, Person, Scene
from ivqa.scenes.settings import ALL_COVERED
from ivqa.scoring.prompts import prompt_text, target_text
from tests.scoring.cases import case_of

TASKS = load_tasks()
# Every form, unthinned.
EVERYTHING = {
    name: task.model_copy(
        update={
            "per_image": 99,
            "forms": {key: form.model_copy(update={"keep_none": 1}) for key, form in task.forms.items()},
        }
    )
    for name, task in TASKS.items()
}
WHOLE = ["left_hand", "right_hand", "left_shoe", "right_shoe"]


def person(*labels, left=0, action="cooking", difficult=(), **details):
    parts = [
        Part(label, (left, 10 * at, left + 8, 10 * at + 8), difficult=label in difficult)
        for at, label in enumerate(labels)
    ]
    return Person(str(left), (left, 0, left + 30, 90), parts=parts, action=action, **details)


def scene(*people, coverage=ALL_COVERED, **details):
    return Scene("a.jpg", b"", 100, 100, list(people), coverage=frozenset(coverage), **details)


def answers(of, skipped=None):
    """Answers by form, or by form and subject."""
    found = {}
    for one in scene_questions(of, EVERYTHING, skipped=skipped):
        key = one.form + (f":{one.tags['subject']}" if "subject" in one.tags else "")
        found[key] = len(one.answer_boxes) if one.kind == "boxes" else one.facts or one.answer
    return found


def test_the_vocabulary_has_its_stated_size():
    assert (len(ACTIONS), len(FUNCTIONAL_CLASSES)) == (96, 68)
    assert all(action in ACTIONS for row in FUNCTIONAL_CLASSES.values() for action in (*row.actions, *row.also))
    assert all(other in ACTIONS for action in ACTIONS.values() for other in action.like)


def test_one_person_gets_the_answers_that_their_labels_give():
    labels = (
        "left_forearm_residual",
        "right_hand",
        "left_shoe",
        "right_calf_residual",
        "right_calf_prosthesis_functional",
    )
    found = answers(scene(person(*labels, "right_shoe")))
    expected = {
        "all_residual_limbs": 1,  # the skin above a socket is not a bare residual limb
        "residual_limb_by_site:left_forearm": 1,
        "residual_limb_by_site:right_forearm": 0,
        "prosthesis_by_tier:functional": 1,
        "prosthesis_by_tier:cosmetic": 0,
        "limb_differences": "2",
        "prostheses": "1",
        "hands": "1",
        "feet": "1",  # the other shoe is on the prosthesis
        "wheelchairs": "0",
        "sites": "left below-elbow; right below-knee",
        "tier:right_leg": "functional (rigid blade, pylon or hook)",
        "action": "cooking",
        "structure": "Structure of forearm (s7301); Structure of lower leg (s7501)",
        "activity": "Preparing meals (d630)",
        "description": ["left_forearm_residual", "right_calf_prosthesis", "action:cooking"],
    }
    assert {form: found[form] for form in expected} == expected


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (["left_calf_prosthesis_functional", "right_shoe", *WHOLE[:2]], "T64"),
        (["left_thigh_prosthesis_articulated", "right_shoe", *WHOLE[:2]], "T63"),
        (["left_calf_prosthesis_functional", "right_calf_prosthesis_functional", *WHOLE[:2]], "T62"),
        (["left_calf_prosthesis_functional", "right_shoe"], None),  # the arms are out of sight
    ],
)
def test_an_athletics_class_is_asked_only_where_it_is_decidable(labels, expected):
    assert answers(scene(person(*labels, action="running"))).get("athletics") == expected


def test_a_source_is_asked_only_within_its_coverage():
    skipped = Counter()
    found = answers(scene(coverage=["wheelchairs"], loose_parts=[Part("wheelchair", (0, 0, 9, 9))]), skipped)
    assert set(found) == {"wheelchairs"}
    assert skipped["limb_grounding", "the source does not label limb differences throughout"] == 1


def test_nothing_depends_on_a_difficult_part():
    found = answers(scene(person("left_calf_residual", *WHOLE[:2], difficult=["left_calf_residual"])))
    assert not {"all_residual_limbs", "limb_differences", "sites", "structure", "feet", "description"} & set(found)
    assert found["hands"] == "2"


def test_a_prosthesis_of_unknown_tier_counts_and_gets_no_tier_question():
    found = answers(scene(person("left_thigh_prosthesis")))
    assert (found["prostheses"], found["sites"]) == ("1", "left above-knee")
    assert not any("tier" in form for form in found)


@pytest.mark.parametrize(("second", "asked"), [(50, 2), (3, 0)])
def test_people_are_named_by_position_only_with_a_margin(second, asked):
    questions = scene_questions(scene(person(*WHOLE), person(*WHOLE, left=second)), EVERYTHING)
    actions = {one.person: one.question for one in questions if one.task == "action"}
    assert len(actions) == asked
    assert not asked or ("left of the image" in actions["0"] and "right of the image" in actions["50"])


def test_the_label_sheet_overrides_rules_and_templates():
    stated = person(
        "left_calf_residual", functional_classes=["d4552"], description="She has a left below-knee residual limb."
    )
    questions = {one.form: one for one in scene_questions(scene(stated), EVERYTHING)}
    assert (questions["activity"].answer, questions["activity"].origin) == ("Running (d4552)", "annotated")
    assert (questions["description"].facts, questions["description"].origin) == (["left_calf_residual"], "annotated")
    assert (questions["structure"].origin, questions["own_action"].origin) == ("derived", "template")


@pytest.mark.parametrize("action", [*ACTIONS, "juggling"])
def test_every_action_has_fair_options_respectful_text_and_a_reference_that_scores_one(action):
    from ivqa.scoring.verdicts import Answer, Case, score_reply

    doing = scene(person("left_forearm_residual", "right_hand", "left_thigh_prosthesis", "crutch", action=action))
    questions = scene_questions(doing, EVERYTHING)
    assert {one.task for one in questions} == set(TASK_NAMES)
    for one in questions:
        reply = target_text(one, "xyxy_1000", (100, 100))
        verdict = score_reply(
            Case(one, TASKS[one.task].metric, "a", (100, 100), "a"), Answer(id="", reply=reply), "xyxy_1000"
        )
        assert verdict.outcome == "correct", one
        text = f"{prompt_text(one, TASKS[one.task].rules)} {one.answer}"
        assert not wording_flags(text) and "amput" not in text
        if one.task == "action":
            assert [option for option in one.options if are_alike(option, action)] == [action]


def test_an_instruction_names_only_the_limbs_that_its_action_uses():
    labels = ("left_forearm_residual", "right_hand", "left_calf_prosthesis", "right_shoe")
    facts = {action: answers(scene(person(*labels, action=action))).get("own_action") for action in ACTIONS}
    assert facts["holding an umbrella"] == ["left_forearm_residual", "action:holding an umbrella"]
    assert facts["climbing stairs"] == ["left_calf_prosthesis", "action:climbing stairs"]
    assert facts["sweeping"] == ["left_forearm_residual", "left_calf_prosthesis", "action:sweeping"]
    assert [action for action in facts if facts[action] is None] == ["swimming"]


@pytest.mark.parametrize(
    ("aids", "ending"), [(["crutch"], "a crutch"), (["crutch"] * 2, "two crutches"), (["wheelchair"], "a wheelchair")]
)
def test_a_description_counts_its_aids(aids, ending):
    texts = {one.task: one.answer for one in scene_questions(scene(person(*WHOLE, *aids)), EVERYTHING)}
    assert texts["description"].endswith(f"They have {ending}.")


def varied(split, count):
    base = scene(person("left_calf_prosthesis_cosmetic"), split=split)
    return [one for index in range(count) for one in scene_questions(replace(base, image_id=f"{index}.jpg"), TASKS)]


def test_right_options_are_spread_over_positions_and_some_wordings_are_kept_from_train():
    test = varied("test", 400)
    positions = Counter(one.answer_indices[0] for one in test if one.task == "action")
    assert sorted(positions) == [0, 1, 2, 3] and all(70 < times < 130 for times in positions.values())
    assert {one.tags["wording"] for one in test} == {"seen", "held_out"}
    held_out = {one.question for one in test if one.tags["wording"] == "held_out"}
    assert held_out.isdisjoint(one.question for one in varied("train", 100))


def test_questions_follow_from_the_labels_the_path_and_the_seed():
    base = scene(person("left_calf_prosthesis_cosmetic"))
    assert scene_questions(base, TASKS) == scene_questions(replace(base, image=b"other"), TASKS)
    assert scene_questions(base, TASKS) != scene_questions(base, TASKS, seed=1)


def own_tasks(tmp_path, text):
    (tmp_path / "mine.yaml").write_text(text)
    tasks = load_tasks([tmp_path / "mine.yaml"])
    for task in tasks.values():
        check_task(task)
    return tasks


def test_one_new_file_adds_a_task_but_not_to_the_built_in_benchmark(tmp_path, monkeypatch):
    folder = shutil.copytree(task_files._TASK_FOLDER, tmp_path / "tasks")
    form = "{builder: count, thing: person, wordings: [How many people]}"
    (folder / "crowd.yaml").write_text(f"{{name: crowd, metric: accuracy, max_new_tokens: 8, forms: {{size: {form}}}}}")
    monkeypatch.setattr(task_files, "_TASK_FOLDER", folder)
    assert scene_questions(scene(person(*WHOLE)), load_tasks())[-1].task == "crowd"
    assert tuple(benchmark_tasks()) == TASK_NAMES


def test_a_user_can_translate_a_task_and_add_one(tmp_path):
    tasks = own_tasks(
        tmp_path,
        """
- name: action
  hints: {choice: Antworte mit dem Buchstaben.}
  terms: {only_person: die Person, cooking: kochen}
  forms: {action: {wordings: ["Was macht {person}?"]}}
- name: crowd
  metric: accuracy
  max_new_tokens: 8
  forms: {size: {builder: count, thing: person, wordings: ["How many {x.__class__}?"]}}
""",
    )
    questions = {one.task: one for one in scene_questions(scene(person(*WHOLE)), tasks)}
    prompt = prompt_text(questions["action"], tasks["action"].rules)
    assert prompt.startswith("Was macht die Person?") and prompt.endswith("Buchstaben.")
    assert questions["action"].answer == "kochen"
    assert (questions["crowd"].question, questions["crowd"].answer_count) == ("How many {x.__class__}?", 1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name: 2024-13-45", "Put it in quotes"),
        ("name: !!bool perhaps", "Put it in quotes"),
        ("metric: accuracy", "needs a `name`"),
        ("{name: action, forms: {action: {builder: acton}}}", "Did you mean 'action'"),
        ("{name: action, forms: {action: {wordings: [What]}}}", "must have {person}"),
        ("{name: action, metric: box_f1}", "cannot score choice"),
        ("{name: action, wordings: [x]}", "wordings: Extra inputs"),
        ("!!python/object/apply:os.getcwd []", "broken YAML"),
    ],
)
def test_a_bad_task_file_is_refused_by_name(tmp_path, text, message):
    with pytest.raises(IvqaError, match=r"mine\.yaml") as error:
        own_tasks(tmp_path, text)
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("tags", "expected"), [({"thing": "crutch"}, "crutch"), ({"thing": ""}, "a cane"), ({}, "a cane")]
)
def test_a_detector_is_always_told_what_to_detect(tags, expected):
    question = case_of("boxes", question="a cane", tags=tags).question
    assert prompt_text(question, TASKS["device_grounding"].rules, "paligemma") == f"detect {expected}"
