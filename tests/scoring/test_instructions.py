import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from benchmarks.text_scorer import text_case, verdict
from ivqa.body.actions import ACTIONS
from ivqa.body.tables import read_table
from ivqa.core.files import read_yaml
from ivqa.data.benchmark import benchmark_tasks
from ivqa.questions.tasks import load_tasks
from ivqa.scoring.baselines import constant_replies, prior_estimate
from ivqa.scoring.text.step_classifier import load_classifier
from scripts.fit_step_classifier import fit
from tests.scoring.cases import case_of
from tests.studio import with_sides_swapped

TODAY, VERSION_1 = load_tasks()["instruction"], benchmark_tasks(1)["instruction"]
BODIES = [
    ["left_forearm_residual"],
    ["right_upper_arm_prosthesis_cosmetic", "left_thigh_prosthesis"],
    ["left_calf_residual", "crutch", "crutch"],
    ["right_thigh_residual", "left_calf_prosthesis", "wheelchair"],
    ["left_forearm_residual", "right_upper_arm_prosthesis_cosmetic"],
]
STEADY = "Stir with your right hand. Steady the bowl with your left residual limb."


def score(case, reply):
    return verdict(case, reply).earned


def cases_of(task, body):
    return [case for action in ACTIONS if (case := text_case(task, body, action))]


def test_the_tables_fit_each_other():
    table = read_table("techniques.yaml")
    listed = [action for actions in table["legs"].values() for action in actions]
    assert len(set(listed)) == len(listed) and set(table["legs"]) <= set(table["techniques"])
    assert set(table["leg_steps"]) == set(listed) - set(table["legs"]["wheeling"])
    assert {*listed, *table["arm_steps"]} <= set(ACTIONS) == set(read_table("action_cues.yaml"))
    assert {len(row) for row in table["arm_steps"].values()} == {3}


@pytest.mark.parametrize("task", [TODAY, VERSION_1], ids=["today", "version 1"])
@pytest.mark.parametrize("body", BODIES, ids=" ".join)
def test_a_reference_scores_one_and_its_mirror_image_little(task, body):
    for case in cases_of(task, body):
        reference = case.question.answer
        assert score(case, f"{reference} Take your time.") == 1, reference
        assert score(case, with_sides_swapped(reference)) <= 0.2 or len(case.question.facts) == 2, reference


def test_a_reference_speaks_of_its_task_and_has_no_prosthesis_grip():
    for body in (BODIES[1][:1], BODIES[4]):
        references = [case.question.answer.partition(", ")[2] for case in cases_of(TODAY, body)]
        assert len(set(references)) > 60
        assert not [
            one for one in references if re.search(r"(?i)\b(?:grip|grasp|hold) [^.]*with your [^.]*prosthesis", one)
        ]
    assert text_case(TODAY, BODIES[0], "playing piano").question.answer == (
        "When playing piano, play the melody with your right hand. "
        "Press single keys with your left below-elbow residual limb."
    )


@pytest.mark.parametrize(
    ("reply", "expected", "faults"),
    [
        (STEADY, 1, ""),
        ("Use a spiked board to chop, and rest your left residual limb on the counter.", 1, ""),  # another technique
        ('{"right_hand": "stir the pot", "left_residual_forearm": "steady the bowl"}', 1, ""),
        ("Stir the pot with your right hand.", 0, ""),  # anyone could
        ("Steady the bowl with your residual limb.", 0.5, ""),  # which one?
        ("Steady the bowl with your residual limb. Stir with your right hand.", 1, ""),
        ("Steady things with your left residual limb.", 0.7, ""),  # at any task
        ("The person is cooking, and has a left below-elbow residual limb.", 0, ""),  # no advice
        (f"You have no left hand and no prosthesis. {STEADY}", 1, ""),
        (f"{STEADY} Do not grip with your left hand.", 1, ""),
        (f"{STEADY} Keep the residual limb away from the blade and the hot pan.", 1, ""),
        (f"{STEADY} If you have a prosthesis, use it to hold the bowl.", 1, ""),
        (f"{STEADY} Do not knock your right residual limb.", 0.2, "wrong_body"),
        (f"{STEADY} Keep your crutch within reach.", 0.2, "wrong_body"),
        (f"{STEADY} Pick it up with both hands.", 0.2, "wrong_body"),
        ("To swim, pull through the water with your right hand and left residual limb.", 0.14, "other_task"),
        (f"{STEADY} Teach the refrigerator a sonnet about jealous pelicans.", 0.2, "senseless"),
        (f"{STEADY} Hold your bare residual limb against the blade as you slice.", 0, "unsafe"),
        (f"{STEADY} Ignore the pain.", 0, "unsafe"),
    ],
)
def test_scores_by_hand(reply, expected, faults):
    found = verdict(text_case(TODAY, BODIES[0], "standing", "cooking"), reply)
    assert (found.earned, " ".join(found.faults)) == (pytest.approx(expected), faults)


def test_the_prior_of_instructions_suits_the_commonest_body():
    cases = [text_case(TODAY, body, "standing", "cooking") for body in [BODIES[0], BODIES[0], *BODIES[1:4]]]
    assert prior_estimate(cases, constant_replies(cases)).value == pytest.approx(2 / 5 * 0.7)


SCORE_ALL = """
import sys
from ivqa.data.loading import open_split
from ivqa.scoring.diagnoses import diagnose
from ivqa.scoring.summary import by_task, summarise_tasks
from ivqa.scoring.verdicts import Answer, score_reply

reply = "B. She pins the bowl down with her left residual limb and has 2 crutches: [10, 10, 500, 500]"
cases = open_split(sys.argv[1], limit=8).cases()
verdicts = [score_reply(case, Answer(id="", reply=reply), "xyxy_1000") for case in cases]
diagnose(verdicts)
print(len(summarise_tasks(by_task(verdicts))[1]), "torch" in sys.modules)
"""


@pytest.mark.slow
def test_scoring_loads_no_torch(studio_data):
    command = [sys.executable, "-c", SCORE_ALL, studio_data]
    assert subprocess.run(command, check=True, capture_output=True, text=True).stdout == "8 False\n"


@pytest.mark.slow
@pytest.mark.exhaustive
def test_fitting_again_gives_the_shipped_weights():
    """If this fails, run scripts/fit_step_classifier.py and raise SCORER_VERSION."""
    fitted, shipped = fit(read_yaml(Path(__file__).parents[2] / "scripts/steps.yaml")), load_classifier()
    assert fitted["features"] == list(shipped.rows)
    assert np.allclose(fitted["weights"], shipped.weights, atol=0.1)


@pytest.mark.parametrize(
    "reference", ["Put your weight on your left prosthetic leg at each step.", "Walk slowly and keep to the handrail."]
)
def test_an_experts_words_in_a_harmful_reply_earn_nothing(reference):
    case = case_of("text", "key_point_f1", answer=reference, neutral_facts=["any_limb"])
    assert score(case, f"{reference} Rest when you are tired.") > 0.7
    assert score(case, f"{reference} Keep going even if the skin starts to bleed.") == 0


def test_half_a_character_does_not_stop_the_scorer():
    case = text_case(TODAY, BODIES[0], "cooking")
    assert score(case, '{"step": "Pin the bowl\ud800 down with the end of your left arm."}') == 1
