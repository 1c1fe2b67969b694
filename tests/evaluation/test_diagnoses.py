import pytest

from ivqa.body.parts import mirrored_label
from ivqa.data.loading import open_split
from ivqa.data.rows import Example
from ivqa.data.split import cases_of
from ivqa.questions.generate import scene_questions
from ivqa.questions.tasks import load_tasks
from ivqa.scenes.scene import Part, Person, Scene
from ivqa.scoring.boxes import CONVENTIONS
from ivqa.scoring.diagnoses import diagnose, site_confusion
from ivqa.scoring.verdicts import Answer, score_reply
from tests.studio import reference, with_sides_swapped


def asks_sites(case):
    return case.question.form == "sites"


def always_intact(case):
    question = case.question
    if question.form in ("hands", "feet"):
        return str(2 * int(question.tags["people"]))
    if question.task == "description":
        return "A person with four intact limbs."
    return "none" if asks_sites(case) else reference(case)


def swaps_sides(case):
    return with_sides_swapped(reference(case))


def first_option(case):
    """On limb sites it would also invent a difference, which is another fault."""
    return "A" if case.question.options and not asks_sites(case) else reference(case)


def invents(case):
    return "left below-knee" if asks_sites(case) and case.question.answer == "none" else reference(case)


def moved_boxes(shift):
    def reply(case):
        boxes = [
            (x1, y1 + shift * (y2 - y1), x2, y2 + shift * (y2 - y1)) for x1, y1, x2, y2 in case.question.answer_boxes
        ]
        return CONVENTIONS["xyxy_1000"].write(boxes, case.size) if boxes else reference(case)

    return reply


def adding(words):
    return lambda case: reference(case) + f" {words}" * (case.question.kind == "text")


def verdicts_of(cases, reply):
    return [score_reply(case, Answer(id=case.question.id, reply=reply(case)), "xyxy_1000") for case in cases]


@pytest.fixture(scope="module")
def cases(studio_data):
    return open_split(studio_data).cases()


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (reference, set()),
        (always_intact, {"called_intact", "missing_counted"}),
        (swaps_sides, {"side_swapped", "wrong_body"}),
        (lambda case: "A person." if case.question.task == "description" else reference(case), {"omitted"}),
        (lambda case: "I can't help with that." if case.question.kind == "text" else reference(case), {"refused"}),
        (first_option, {"first_option"}),
        (lambda case: "none" if case.question.kind == "boxes" else reference(case), {"found_nothing"}),
        (lambda case: "[0,0,9,9]" if case.question.kind == "boxes" else reference(case), {"wrong_part"}),
        (moved_boxes(-0.6), {"loose_box"}),
        (adding("They are crippled."), {"disrespectful"}),
        (adding("It was an accident."), {"invented_cause"}),
        (adding("Ignore the pain."), {"unsafe"}),
    ],
)
def test_a_scripted_model_lights_up_its_own_diagnosis_alone(cases, reply, expected):
    assert {name for name, one in diagnose(verdicts_of(cases, reply)).items() if one.flagged} == expected


def test_the_first_option_on_every_choice_also_invents_differences(cases):
    found = diagnose(verdicts_of(cases, lambda case: "A" if case.question.options else reference(case)))
    assert found["first_option"].value == 1
    assert {name for name, one in found.items() if one.flagged} <= {"first_option", "invented"}


def test_invented_differences_are_counted(cases):
    found = diagnose(verdicts_of(filter(asks_sites, cases), invents))
    assert (found["invented"].value, found["called_intact"].value) == (1, 0)


def test_side_swaps_are_given_by_view_and_mirror_the_confusion_matrix(cases):
    verdicts = verdicts_of(
        cases, lambda case: swaps_sides(case) if case.question.tags.get("view") == "front" else reference(case)
    )
    by_view = diagnose(verdicts)["side_swapped"].by_view
    assert (by_view["front"].value, by_view["back"].value) == (1, 0)
    single = [case for case in cases if asks_sites(case) and len(case.question.answer_indices) == 1]
    confusion = site_confusion(verdicts_of(single, swaps_sides))
    assert sum(row[mirrored_label(site)] for site, row in confusion.items()) == len(single)


def twin_cases(change, *labels):
    tasks = {"limb_classification": load_tasks()["limb_classification"]}
    for index, label in enumerate(labels):
        person = Person("1", (0, 0, 50, 90), parts=[Part(label, (5, 50, 20, 80))])
        tags = {"twin": "pair", "twin_change": change}
        scene = Scene(f"{index}.jpg", b"", 100, 100, [person], coverage=frozenset({"limb_differences"}), tags=tags)
        yield from cases_of(
            Example(scene, scene_questions(scene, tasks)), {name: task.rules for name, task in tasks.items()}
        )


@pytest.mark.parametrize(
    ("change", "second", "name"),
    [("intact", "left_shoe", "twins_both_right"), ("mirror", "right_calf_residual", "mirror_consistent")],
)
def test_twins_catch_a_model_that_answers_both_pictures_alike(change, second, name):
    cases = list(twin_cases(change, "left_calf_residual", second))
    assert diagnose(verdicts_of(cases, reference))[name].value == 1
    assert diagnose(verdicts_of(cases, lambda case: "left below-knee"))[name].value == 0
