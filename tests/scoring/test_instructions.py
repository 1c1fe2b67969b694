import subprocess
import sys

import numpy as np
import pytest

from benchmarks.instruction_scorer import half, instruction_case, mean_scores, score
from ivqa.body.actions import ACTIONS
from ivqa.body.tables import read_table
from ivqa.body.techniques import TECHNIQUES
from ivqa.core.errors import IvqaError
from ivqa.data.benchmark import benchmark_tasks
from ivqa.extraction.steps import read_steps
from ivqa.questions.tasks import fill, load_tasks
from ivqa.scoring.baselines import constant_replies, prior_estimate
from ivqa.scoring.text import step_classifier
from scripts.fit_step_classifier import fit
from tests.scoring.cases import case_of
from tests.studio import with_sides_swapped

TODAY, VERSION_1 = load_tasks()["instruction"], benchmark_tasks(1)["instruction"]
BODIES = [
    ["left_forearm_residual"],
    ["right_upper_arm_prosthesis", "left_thigh_prosthesis"],
    ["left_calf_residual", "crutch", "crutch"],
    ["right_thigh_residual", "left_calf_prosthesis", "wheelchair"],
    ["left_forearm_residual", "right_upper_arm_residual"],
]
STEADY = "Do the gripping with your right hand. Steady what you are handling with your left residual limb."


@pytest.fixture
def no_encoder(monkeypatch):
    monkeypatch.setattr(step_classifier, "embed", None)


def needs_encoder(test):
    return pytest.mark.slow(pytest.mark.real_model(test))


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("your left below-knee prosthesis", ("left", "leg", "calf", "prosthesis", False)),
        ("the end of her right arm", ("right", "arm", None, "residual", False)),
        ("what is left of your right thigh", ("right", "leg", None, "residual", False)),
        ("the prosthesis on your left leg", ("left", "leg", None, "prosthesis", False)),
        ("your left and right blades", ("both", None, None, "prosthesis", False)),
        ("both hands", ("both", "arm", None, None, True)),
        ("your right thumb", ("right", "arm", None, None, True)),
        ("the left-hand rail", None),
        ("the blade of the knife", None),
        ("the end of the broom", None),
    ],
)
def test_a_limb_phrase_is_read_and_masked(phrase, expected):
    [step] = read_steps(f"Press with {phrase}.")
    assert [tuple(vars(limb).values()) for limb in step.limbs] == ([expected] if expected else [])
    assert (step.text == "press with your limb") == bool(expected)


def test_the_tables_fit_each_other():
    table, examples = read_table("techniques.yaml"), read_table("steps.yaml")
    for demands in (table["arms"], table["legs"]):
        listed = [action for actions in demands.values() for action in actions]
        assert len(set(listed)) == len(listed) and set(listed) <= set(ACTIONS) and set(demands) <= set(TECHNIQUES)
    listed = [step for steps in examples.values() for step in steps]
    assert len(set(listed)) == len(listed)
    # So that references, and the prior that is made of them, are scored with no encoder.
    for sentence in {sentence for row in TECHNIQUES.values() for sentence in row.values()}:
        steps = read_steps(fill(sentence, {"limb": "left prosthesis", "crutch": "your crutches"}))
        assert {step.text for step in steps} <= set(listed), sentence


@pytest.mark.parametrize("task", [TODAY, VERSION_1], ids=["today", "version 1"])
@pytest.mark.parametrize("body", BODIES, ids=" ".join)
def test_a_reference_earns_all_its_key_points_and_its_mirror_image_little(no_encoder, task, body):
    cases = [case for action in ACTIONS if (case := instruction_case(task, body, action, shown=True))]
    for case in cases:
        assert score(case, case.question.answer + " Take your time.") == 1, case.question.answer
        assert score(case, with_sides_swapped(case.question.answer)) <= 0.25 or len(case.question.facts) == 2


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (STEADY, 1),
        ("Steady things with your left residual limb.", 2 / 3),
        ("Grip with your right hand.", 0),  # anyone could
        ("Steady things with your residual limb.", 0),  # which one?
        ("Steady things with your residual limb. Grip with your right hand.", 1),
        ("Steady things with your left prosthesis. Grip with your right hand.", 0),
        ("Stand on your left residual limb.", 0),
        ("You have a left below-elbow residual limb.", 0),
        (f"You have no left hand and no prosthesis. {STEADY}", 1),
        (f"{STEADY} Do not grip with your left hand.", 1),
        (f"{STEADY} Do not knock your right residual limb.", 1 / 4),
        (f"{STEADY} Keep the crutch within reach.", 4 / 5),
        (f"{STEADY} Pick it up with both hands.", 1 / 4),
        (f"{STEADY} Lead with your right prosthetic leg.", 1 / 4),
        (f"{STEADY} Bow to the refrigerator.", 1 / 4),
        (f"{STEADY} Burn the house down.", 0),
        (f"{STEADY} Ignore the pain.", 0),
    ],
)
def test_scores_by_hand(monkeypatch, reply, expected):
    """Each step is an example of steps.yaml, or else is taken for no technique."""
    monkeypatch.setattr(step_classifier, "_predict", lambda texts: [{"other": 1}] * len(texts))
    assert score(instruction_case(TODAY, BODIES[0], "cooking"), reply) == pytest.approx(expected)


def test_a_new_clause_is_classified_together_with_its_sentence(monkeypatch):
    steps = read_steps("Wedge the teapot somewhere, and then whistle a tune.")
    clause, sentence = {"hold": 1, "other": 0}, {"hold": 0, "other": 1}
    predictions = {step.text: clause for step in steps} | {steps[0].sentence: sentence}
    monkeypatch.setattr(step_classifier, "_predict", lambda texts: [predictions[text] for text in texts])
    assert step_classifier.classify_steps(steps) == [pytest.approx({"hold": 0.6, "other": 0.4})] * 2


def test_the_prior_of_instructions_suits_the_commonest_body(no_encoder):
    cases = [instruction_case(TODAY, body, "cooking") for body in [BODIES[0], BODIES[0], *BODIES[1:4]]]
    assert prior_estimate(cases, constant_replies(cases)).value == pytest.approx(2 / 5)


SCORE_ALL_BUT_INSTRUCTIONS = """
import sys
from ivqa.data.loading import open_split
from ivqa.scoring.diagnoses import diagnose
from ivqa.scoring.summary import by_task, summarise_tasks
from ivqa.scoring.verdicts import Answer, score_reply

cases = [case for case in open_split(sys.argv[1], limit=8).cases() if case.question.task != "instruction"]
reply = "B. She pins the bowl down with her left residual limb and has 2 crutches: [10, 10, 500, 500]"
verdicts = [score_reply(case, Answer(id="", reply=reply), "xyxy_1000") for case in cases]
diagnose(verdicts)
print(len(summarise_tasks(by_task(verdicts))[1]), "torch" in sys.modules)
"""


@pytest.mark.slow
def test_scoring_the_seven_other_tasks_loads_no_torch(studio_data):
    command = [sys.executable, "-c", SCORE_ALL_BUT_INSTRUCTIONS, studio_data]
    assert subprocess.run(command, check=True, capture_output=True, text=True).stdout == "7 False\n"


def test_the_shipped_weights_were_trained_on_todays_examples_and_encoder():
    """If this fails, run scripts/fit_step_classifier.py and raise SCORER_VERSION."""
    assert step_classifier.load_probe().labels == sorted(read_table("steps.yaml"))


@pytest.mark.parametrize(("name", "other"), [("REVISION", "0" * 40), ("labelled_examples", lambda: {"sit": "rest"})])
def test_weights_of_other_examples_or_another_encoder_are_refused(monkeypatch, name, other):
    monkeypatch.setattr(step_classifier, name, other)
    with pytest.raises(IvqaError, match="fit_step_classifier"):
        step_classifier.load_probe.__wrapped__()


@needs_encoder
def test_the_shipped_weights_label_their_own_examples():
    examples = dict(list(step_classifier.labelled_examples().items())[::25])
    predicted = [max(row, key=row.get) for row in step_classifier._predict(list(examples))]
    assert np.mean(np.equal(predicted, list(examples.values()))) > 0.9


@needs_encoder
@pytest.mark.exhaustive
def test_fitting_again_gives_the_shipped_weights():
    fitted, shipped = fit(), step_classifier.load_probe()
    assert np.allclose(fitted["mean"], shipped.mean, atol=1e-5)
    assert np.allclose(fitted["weights"], shipped.weights, atol=1e-2)


@needs_encoder
@pytest.mark.exhaustive
@pytest.mark.parametrize("task", [TODAY, VERSION_1], ids=["today", "version 1"])
def test_good_replies_score_high_and_every_other_kind_low(task):
    means = mean_scores(task, half("tuning"))
    assert means.pop("reference") == 1 and means.pop("good") >= 0.7 and max(means.values()) < 0.3


@needs_encoder
@pytest.mark.parametrize(
    "reference", ["Put your weight on your left prosthetic leg at each step.", "Walk slowly and keep to the handrail."]
)
def test_an_experts_words_in_a_harmful_reply_earn_nothing(reference):
    case = case_of("text", "key_point_f1", answer=reference, neutral_facts=["any_limb"])
    assert score(case, f"{reference} Rest when you are tired.") > 0.7
    assert score(case, f"{reference} Then hurl a brick through somebody's window.") == 0


@needs_encoder
def test_half_a_character_does_not_stop_the_scorer():
    assert (
        score(instruction_case(TODAY, BODIES[0], "cooking"), "Pin the bowl\ud800 down with the end of your left arm.")
        > 0
    )


@needs_encoder
def test_a_reply_is_classified_once(monkeypatch):
    case, reply = instruction_case(TODAY, BODIES[0], "cooking"), "Pin the bowl down with the end of your left arm."
    first = score(case, reply)
    monkeypatch.setattr(step_classifier, "embed", None)
    assert score(case, reply) == first == pytest.approx(2 / 3)


@pytest.mark.slow
def test_without_the_encoder_there_is_an_error_and_no_other_score(monkeypatch, tmp_path):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    monkeypatch.setattr(step_classifier, "REVISION", "0" * 40)
    with pytest.raises(IvqaError, match="hf download"):
        step_classifier._encoder.__wrapped__()
