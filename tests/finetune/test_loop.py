import itertools

import pytest
import torch
from torch.testing import assert_close

from ivqa.core.errors import IvqaError
from ivqa.training.loop import Batch, draws_of_step
from ivqa.training.run import read_log
from ivqa.training.settings import LoopSettings
from tests.finetune.toy import ROWS, ToyStage, summed_loss, train_toy


def column(folder, name):
    return [line[name] for line in read_log(folder)]


def failing_at(call, failure):
    calls = itertools.count(1)
    return lambda model, rows: failure(model, rows) if next(calls) == call else summed_loss(model, rows)


def interrupt(*_):
    raise KeyboardInterrupt


def random_layers():
    return [torch.nn.BatchNorm1d(64), torch.nn.Dropout(0.3)]


def test_each_epoch_shows_every_image_once_in_a_new_order():
    draws = [draw for step in range(1, 4) for draw in draws_of_step(ToyStage(), step, LoopSettings())]
    first, second = ([draw.image for draw in draws if draw.epoch == epoch] for epoch in (0, 1))
    assert sorted(first) == sorted(second) == list(range(len(ROWS)))
    assert first != second


@pytest.mark.parametrize("batch_size", [1, 3])
def test_accumulated_batches_give_the_gradients_of_one_batch(tmp_path, batch_size):
    assert_close(train_toy(tmp_path / "parts", batch_size=batch_size), train_toy(tmp_path / "whole"))
    for name in ["loss", "grad_norm"]:
        assert column(tmp_path / "parts", name) == pytest.approx(column(tmp_path / "whole", name), rel=1e-5)


@pytest.mark.parametrize("optimizer", ["adamw", "muon", "adamw_8bit"])
@pytest.mark.parametrize("stop", [1, 3, 5, 7])
def test_resumed_run_equals_an_unbroken_one(tmp_path, stop, optimizer):
    def train(folder, loss=summed_loss):
        stages = [ToyStage("first", 4, random_layers, loss=loss), ToyStage("second", 5, random_layers, loss=loss)]
        return train_toy(folder, stages, checkpoint_every=2, optimizer=optimizer)

    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "broken", failing_at(stop + 1, interrupt))
    assert_close(train(tmp_path / "broken"), train(tmp_path / "whole"), rtol=0, atol=0)
    for name in ["stage", "step", "loss", "learning_rate"]:
        assert column(tmp_path / "broken", name) == column(tmp_path / "whole", name)


def test_damaged_and_partial_checkpoints_are_passed_over(tmp_path):
    expected = train_toy(tmp_path, checkpoint_every=2)
    newest = tmp_path / "checkpoints" / "toy-0000006.pt"
    newest.write_bytes(newest.read_bytes()[:500])
    newest.with_name(".toy-0000008.pt.0.partial").write_bytes(b"half")
    assert_close(train_toy(tmp_path), expected, rtol=0, atol=0)
    assert sorted(path.name for path in newest.parent.iterdir()) == ["toy-0000004.pt", "toy-0000006.pt"]


def test_non_finite_loss_stops_the_run_and_keeps_the_last_good_checkpoint(tmp_path):
    stage = ToyStage(loss=failing_at(4, lambda model, rows: summed_loss(model, rows) * torch.nan))
    with pytest.raises(IvqaError, match="Step 4 of toy has loss nan"):
        train_toy(tmp_path / "broken", [stage], checkpoint_every=1)
    assert column(tmp_path / "broken", "step") == [1, 2, 3]
    assert_close(train_toy(tmp_path / "broken"), train_toy(tmp_path / "whole"), rtol=0, atol=0)


def test_progress_counts_steps_over_all_stages(tmp_path):
    calls = []
    train_toy(tmp_path, [ToyStage("first", 1), ToyStage("second", 2)], progress=lambda *pair: calls.append(pair))
    assert calls == [(1, 3), (2, 3), (3, 3)]
    assert sorted(path.stem for path in tmp_path.glob("checkpoints/*")) == ["first-0000001", "second-0000002"]


def test_no_step_runs_with_nothing_to_learn_from(tmp_path):
    with pytest.raises(IvqaError, match="nothing to learn"):
        train_toy(tmp_path, [ToyStage(load=lambda draws: Batch(None, 0))])


def test_stage_ends_with_the_weights_that_validated_best_also_after_resuming(tmp_path):
    scores, seen, finished = iter([0.1, 0.9, 0.5]), [], []

    def watched(model, rows):
        seen.append(model[0].weight.detach().clone())
        return interrupt() if len(seen) == 5 else summed_loss(model, rows)

    stage = ToyStage(
        loss=watched,
        validate=lambda: {"score": next(scores)},
        finish=lambda: finished.append(stage.model[0].weight.clone()),
    )
    with pytest.raises(KeyboardInterrupt):
        train_toy(tmp_path, [stage], validate_every=2)
    weights = train_toy(tmp_path, [stage], validate_every=2)
    assert torch.equal(weights["0.weight"], seen[4])
    assert_close(finished, [seen[4]])
    assert (tmp_path / "loss.png").is_file()


def test_resuming_with_other_settings_names_them(tmp_path):
    train_toy(tmp_path, record={"data": "a"})
    with pytest.raises(IvqaError, match="seed was 0, is 1; data was a, is b"):
        train_toy(tmp_path, record={"data": "b"}, seed=1)


def test_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "log.jsonl").write_text("mine")
    with pytest.raises(IvqaError, match="other files"):
        train_toy(tmp_path)
    assert (tmp_path / "log.jsonl").read_text() == "mine"


def test_ctrl_c_while_a_checkpoint_is_written_is_no_disk_fault(tmp_path, monkeypatch):
    def save(*_):
        try:
            interrupt()
        finally:
            raise RuntimeError("unexpected pos")  # as torch does on closing its archive

    monkeypatch.setattr(torch, "save", save)
    with pytest.raises(KeyboardInterrupt):
        train_toy(tmp_path)
