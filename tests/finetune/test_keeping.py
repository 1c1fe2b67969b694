"""Keeping what the model knew, ordinary photos, and the report of harm."""

import json
import math
import shutil
from collections import Counter
from functools import partial

import pytest
import torch
from torch.testing import assert_close

from benchmarks import tuning_harm
from ivqa.core.errors import IvqaError
from ivqa.core.records import read_record
from ivqa.core.seeds import seeded
from ivqa.finetune import general, harm
from ivqa.finetune.batches import divergence
from ivqa.finetune.bsi.lessons import lesson_task
from ivqa.finetune.general import Respondent, general_prompts
from ivqa.finetune.harm import HARM_FILE, Harm, claimed_differences
from ivqa.finetune.samples import Sample, Taught
from ivqa.finetune.settings import TrainSettings, read_recipe
from ivqa.finetune.stages.lessons import LessonStage
from ivqa.finetune.train import plan_stages, resolve, train
from ivqa.models.settings import read_adapter_settings
from ivqa.models.training_images import pixel_digest
from ivqa.models.weights import load_vlm
from ivqa.training.loop import Draw
from ivqa.training.recipes import RECIPES
from ivqa.training.run import read_log
from tests.finetune.learning import loss_and_gradients, with_random_lora
from tests.finetune.people import example_of
from tests.finetune.test_train import weights
from tests.models.tiny import drawn_image

KEEPING = {"general_share": 0.5, "report_harm": True}


@pytest.fixture(scope="module", autouse=True)
def short_replies():
    with pytest.MonkeyPatch.context() as patch:
        for module in (general, harm):
            patch.setattr(module, "REPLY_TOKENS", 4)
        yield


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    """The last may not be used, and the fifth is held out."""
    folder = tmp_path_factory.mktemp("ordinary")
    for number in range(7):
        drawn_image(50 + number, (90, 60)).save(folder / f"{number}.png")
    (folder / "labels.csv").write_text("image,consent\n6.png,no\n")
    return folder


@pytest.fixture(scope="module")
def kept(settings, photos, tmp_path_factory):
    chosen = settings(ordinary_photos=photos, steps=4, checkpoint_every=1, mirror=True, **KEEPING)
    return chosen, train(chosen, tmp_path_factory.mktemp("kept")).parent


@pytest.mark.parametrize("name", [None, *sorted(path.stem for path in RECIPES.glob("*.yaml"))])
def test_the_defaults_and_every_recipe_protect_the_model_and_report(name):
    chosen = read_recipe(name) if name else TrainSettings(model="any")
    assert (chosen.general_share >= 0.2, chosen.intact_share >= 0.3, chosen.report_harm) == (True, True, True)


def test_general_prompts_are_filled_in_and_none_is_a_lesson_or_a_prompt_of_the_report():
    taught, held_out = ({one for n in range(300) for one in general_prompts(seeded(n), held)} for held in (False, True))
    lessons = {wording for form in lesson_task().forms.values() for wording in form.wordings}
    assert not any("{" in one or "True" in one for one in taught | held_out)
    assert not taught & (held_out | set(harm.PROMPTS.values()) | {one.format_map(PERSON) for one in lessons})


PERSON = {"person": "the person", "subject": "", "box": ""}


def test_divergence_counts_the_unlisted_tokens_as_one():
    taught = Taught(torch.tensor([[2]]), torch.tensor([[0.5]]))
    assert divergence(torch.tensor([[0.1, 0.4, 0.5]]).log(), taught).item() == pytest.approx(0, abs=1e-6)
    expected = 0.5 * math.log(0.5 / 0.2) + 0.5 * math.log(0.5 / 0.8)
    assert divergence(torch.tensor([[0.4, 0.4, 0.2]]).log(), taught).item() == pytest.approx(expected)


@pytest.mark.parametrize(("family", "engine"), [("smolvlm", "shared"), ("qwen3_vl", "shared"), ("gemma3", "plain")])
def test_general_prompts_cost_the_base_model_nothing_and_a_changed_one_something(stage, family, engine):
    made = stage(family, engine=engine)
    base = Respondent(load_vlm(made.settings.model_settings), engine)
    [turns] = base.teach([example_of(0).scene.image], seed=0)
    samples = [Sample(drawn_image(0, (100, 80)), turns)]
    found = loss_and_gradients(made, samples)
    assert max(float(one.abs().max()) for one in found.values()) < 1e-4
    assert loss_and_gradients(with_random_lora(made), samples)["loss"] > 1e-3


@pytest.mark.parametrize("rank", [4, pytest.param(0, marks=pytest.mark.exhaustive)])
def test_general_prompts_lessen_the_drift(settings, tmp_path, rank):
    def drift(share):
        chosen = settings(
            steps=24, general_share=share, report_harm=True, questions_per_image=2, bsi_steps=0, lora_rank=rank
        )
        [measured] = read_record(Harm, train(chosen, tmp_path / str(share)).parent / HARM_FILE).sets.values()
        return measured.divergence

    assert 0 < drift(0.5) < 0.7 * drift(0)


def test_general_prompts_take_their_share_of_the_draws(stage):
    made = stage(general_share=0.5)
    [turns] = Respondent(load_vlm(made.settings.model_settings), "plain").teach([example_of(1).scene.image], 0)
    made.load_general = lambda: {1: turns}
    kinds = Counter(bool(made.sample(Draw(0, number)).turns[0].taught) for number in range(made.images))
    assert kinds == {True: 4, False: 4}


def test_ordinary_photos_are_negatives_in_every_stage(settings, stage, photos, tmp_path, capsys):
    chosen, _, data = resolve(settings(ordinary_photos=photos))
    assert "Left out 1 of 7 photos" in capsys.readouterr().err
    assert [one.scene.image_id for one in data.held_out] == ["4.png"]
    for planned in plan_stages(chosen, data, tmp_path):
        assert {"0.png", "3.png"} <= {data.example(index).scene.image_id for index in planned.indices if index >= 4}
    lessons = stage(kind=LessonStage, ordinary_photos=photos, lessons_per_image=99, questions_with_lessons=99)
    lessons.indices = [4]
    turns = lessons.sample(Draw(0, 0)).turns
    assert {turn.answer for turn in turns} <= {"none", "0", "This is a person with no visible limb difference."}
    assert not any(word in turn.id for turn in turns for word in ("wheelchair", "hands", "people", "action"))


def test_the_adapter_records_the_photos_that_it_was_trained_on(kept, photos):
    recorded = read_adapter_settings(kept[1] / "adapter").training_images
    assert [number for number in range(7) if pixel_digest(photos / f"{number}.png") in recorded] == [0, 1, 2, 3, 5]
    assert str(photos) not in (kept[1] / "adapter" / "README.md").read_text() + (kept[1] / "training.json").read_text()


@pytest.mark.parametrize(
    ("name", "message"), [("missing", "no such file"), ("", "is no folder or zip archive of photos")]
)
def test_a_folder_with_no_photos_is_refused(settings, tmp_path, name, message):
    with pytest.raises(IvqaError, match=message):
        resolve(settings(ordinary_photos=tmp_path / name))


def test_training_ends_with_its_harm_which_the_card_has_once(kept, capsys):
    chosen, folder = kept
    train(chosen, folder)
    measured = read_record(Harm, folder / HARM_FILE)
    assert {name: one.images for name, one in measured.sets.items()} == {
        "Validation images with a limb difference": 1,
        "Held-out ordinary photos": 1,
    }
    assert all(one.divergence > 0 for one in measured.sets.values())
    assert "Held-out ordinary photos (1): a limb difference when asked" in " ".join(capsys.readouterr().err.split())
    assert (folder / "adapter" / "README.md").read_text().count(measured.table()) == 1


def test_claims_are_counted_by_prompt():
    class Model:
        def replies(self, *_):
            return [["A man runs.", "A left below-knee prosthesis."], ["No prosthesis.", "A right residual limb."]]

    assert claimed_differences(Model(), [b"", b""]) == {"in a plain caption": 0, "when asked": 2}


def test_a_stopped_run_goes_on_with_its_own_settings_to_the_weights_of_an_unbroken_one(kept, tmp_path, capsys):
    def stop(done, _):
        if done == 5:
            raise KeyboardInterrupt

    chosen, whole = kept
    with pytest.raises(KeyboardInterrupt):
        train(chosen, tmp_path, stop)
    other = chosen.model_copy(update={"steps": 9, "report_harm": False})
    with pytest.raises(IvqaError, match=r"holds another run \(ordinary_photos was"):
        train(other.model_copy(update={"ordinary_photos": None}), tmp_path)
    train(other, tmp_path)
    assert "goes on with its own settings: steps is 4, not 9." in " ".join(capsys.readouterr().err.split())
    assert_close(weights(tmp_path), weights(whole), rtol=0, atol=0)
    assert len(read_log(tmp_path)) == json.loads((tmp_path / "training.json").read_text())["settings"]["steps"] + 4
    with pytest.raises(IvqaError, match="steps was 4, is 9"):  # now that it is finished
        train(other, tmp_path)


def test_the_benchmark_sets_an_adapter_beside_its_base_and_asks_nothing_twice(kept, photos, tmp_path, monkeypatch):
    shutil.copy(photos / "0.png", tmp_path)
    (tmp_path / "general.jsonl").write_text('{"image": "0.png", "question": "Is it day?", "answer": "Yes"}\n')
    measures = {
        "Ordinary": partial(tuning_harm.given_a_difference, folder=photos, limit=2),
        "General": partial(tuning_harm.general_answers, questions=tmp_path / "general.jsonl", limit=None),
    }
    monkeypatch.setattr(tuning_harm, "REPLY_TOKENS", 2)
    table = tuning_harm.harm_table([kept[1]], tmp_path / "out", measures)
    assert "| Ordinary: in a plain caption | 0% (0/2) | 0% (0/2) |" in table
    monkeypatch.setattr(tuning_harm, "load_vlm", None)
    assert tuning_harm.harm_table([kept[1]], tmp_path / "out", measures) == table


def test_the_benchmark_reads_a_letter_as_its_option_and_a_box_as_no_answer(photos, tmp_path):
    said = [["A man.", "No limb difference.", "B."], ["A left below-knee prosthesis.", "", "none"]]
    found = tuning_harm.given_a_difference(lambda *_: said, photos, 2)
    assert list(found.values()) == [[False, True], [False, False], [True, False]]
    (tmp_path / "general.jsonl").write_text('{"image": "0.png", "question": "?", "answer": "No"}\n' * 3)
    found = tuning_harm.general_answers(lambda *_: [["No.", "Yes", "[1,2,3,4]"]], tmp_path / "general.jsonl", None)
    assert list(found.values()) == [[True, False, False], [True, True, False]]
