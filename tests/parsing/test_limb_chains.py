import numpy as np
import pytest
import torch

from ivqa.body.parts import CLASS_IDS, IGNORE_ID, LIMBS, part_class
from ivqa.evaluation.evaluate import PromptOptions
from ivqa.parsing.classes import OUR_CLASSES
from ivqa.parsing.load import load_labelled
from ivqa.parsing.parser import limb_chains
from ivqa.parsing.parser.agreement import constrained_probabilities
from ivqa.parsing.parser.answerer import is_decided_by_masks, reply_from, seen_scene
from ivqa.parsing.parser.limb_chains import ENDINGS, LOWER, STATES, UPPER
from ivqa.questions.generate import scene_questions
from ivqa.questions.tasks import load_tasks
from ivqa.render.synth import render_scene
from ivqa.scoring.verdicts import Answer, Case, score_reply

LINKS = limb_chains.links(OUR_CLASSES)
EVERY_PROSTHESIS = [ending for ending in ENDINGS if ending[1]]


def state(ending):
    return 1 + ENDINGS.index(ending) if ending else 0


@pytest.mark.parametrize(
    ("labels", "possible"),
    [
        (["left_thigh", "left_shoe"], [None]),
        (["left_thigh"], [None]),
        (["left_thigh", "left_calf_residual"], [(LOWER, None)]),
        (["left_thigh_residual", "left_thigh_prosthesis_articulated", "left_shoe"], [(UPPER, "articulated")]),
        (["left_calf_residual", "ignored"], [ending for ending in ENDINGS if ending[0] == LOWER]),
        (["left_thigh", "ignored"], [None, *EVERY_PROSTHESIS]),
        (["left_shoe", "ignored", "right_calf_residual"], [None]),
    ],
)
def test_labels_leave_open_only_the_states_that_they_do_not_rule_out(labels, possible):
    ids = torch.tensor([[CLASS_IDS.get(label, IGNORE_ID) for label in labels]])
    states = limb_chains.possible_states(*limb_chains.seen_links(ids, ids[None] > 0, LINKS))
    assert states[0, LIMBS.index("left_leg")].nonzero().flatten().tolist() == list(map(state, possible))


@pytest.mark.parametrize("seed", range(12))
def test_whatever_the_pixels_say_the_masks_agree_with_the_chains(seed):
    torch.manual_seed(seed)
    states = (torch.randint(STATES, (4,)) + seed) % STATES
    said = constrained_probabilities(
        4 * torch.randn(len(OUR_CLASSES), 40, 40), np.ones((40, 40), bool), states, OUR_CLASSES
    ).argmax(dim=0)
    meanings = [part_class(OUR_CLASSES.names[number]) for number in said.unique()]
    for limb, chosen in zip(LIMBS, states.tolist(), strict=True):
        own = {
            (one.kind, limb_chains.LEVEL_OF_SEGMENT.get(one.segment, 2), one.tier)
            for one in meanings
            if one.limb == limb
        }
        level, tier = ENDINGS[chosen - 1] if chosen else (3, None)
        allowed = {("common", above, None) for above in range(level)}
        assert own and own <= allowed | {("residual", level, None), ("prosthesis", level, tier or "none")}


def test_a_leg_below_a_socket_becomes_the_prosthesis_and_strays_go():
    ids = torch.full((60, 60), CLASS_IDS["pants"])
    ids[20:30, :10], ids[30:50, :10] = CLASS_IDS["left_calf"], CLASS_IDS["left_thigh_prosthesis_functional"]
    ids[50:, :10] = CLASS_IDS["left_shoe"]
    ids[0, 20], ids[0, 30], ids[:9, 40:] = (
        CLASS_IDS[one] for one in ("crutch", "left_shoe", "right_calf_prosthesis_cosmetic")
    )
    logits = 9 * torch.nn.functional.one_hot(ids, len(OUR_CLASSES)).permute(2, 0, 1).float()
    logits[CLASS_IDS["pants"]] += 4
    states = torch.tensor([0, 0, state((LOWER, "cosmetic")), 0])
    said = constrained_probabilities(logits, np.ones((60, 60), bool), states, OUR_CLASSES).argmax(dim=0)
    areas = {OUR_CLASSES.names[number]: int((said == number).sum()) for number in said.unique()}
    assert areas == {"pants": 3200, "left_calf_residual": 100, "left_calf_prosthesis_cosmetic": 300}


def test_a_prosthesis_whose_side_is_in_doubt_goes_to_one_side():
    pairs = torch.zeros(1, 2, STATES, STATES)
    pairs[0, 0, 0, 0], pairs[0, 1, 6, 0], pairs[0, 1, 0, 6] = 1, 0.4, 0.35
    pairs[0, 1, 0, 0] = 0.25
    states, confidence = limb_chains.likeliest_states(pairs.log())
    assert states.tolist() == [[0, 0, 6, 0]] and confidence.item() == pytest.approx(0.4)


@pytest.mark.slow
def test_true_masks_give_right_replies_in_every_convention():
    tasks, forms = load_tasks(), set()
    scenes = [render_scene("answers", index, size=384, draft=True) for index in range(10)]
    for number, (scene, image) in enumerate(zip(scenes, load_labelled(scenes).images, strict=True)):
        if (image.maps().classes == IGNORE_ID).any():
            continue
        seen, convention = seen_scene(image.maps(), OUR_CLASSES, scene.coverage), ("xyxy_1000", "yxyx_1000")[number % 2]
        options = PromptOptions({name: task.rules for name, task in tasks.items()}, convention)
        for question in scene_questions(scene, tasks):
            if (
                is_decided_by_masks(spec := options.prompt(question).spec, tasks)
                and question.tags.get("thing") != "crutch"
            ):
                case = Case(question, tasks[spec.task].metric, "", (scene.width, scene.height), "")
                reply = reply_from(seen, spec, tasks[spec.task])
                assert score_reply(case, Answer(id="", reply=reply), convention).outcome == "correct", (question, reply)
                forms.add(question.form)
    assert forms >= {"sites", "tier", "structure", "all_residual_limbs", "all_prostheses", "hands"}
