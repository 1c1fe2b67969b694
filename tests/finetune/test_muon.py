import pytest
import torch
from torch.testing import assert_close

from ivqa.training.loop import fit
from ivqa.training.muon import UPDATE_SIZE, Muon, orthogonalised
from ivqa.training.run import open_run, read_log
from ivqa.training.settings import LoopSettings
from tests.finetune.toy import ToyStage, summed_loss


@pytest.mark.parametrize("shape", [(1, 9), (4, 30), (30, 4), (16, 576)])
def test_orthogonalised_matrices_are_those_of_the_singular_value_decomposition(shape):
    matrices = torch.randn(3, *shape, generator=torch.Generator().manual_seed(0))
    left, _, right = torch.linalg.svd(matrices, full_matrices=False)
    assert_close(
        orthogonalised(matrices * torch.tensor([1e-6, 1, 1e4])[:, None, None]), left @ right, rtol=0, atol=1e-3
    )


def test_directions_that_a_gradient_lacks_are_not_made_up():
    """LoRA's input matrices have no gradient in the first step."""
    one_direction = torch.outer(torch.arange(1.0, 5), torch.arange(1.0, 31))
    empty, single = orthogonalised(torch.stack([0 * one_direction, one_direction]))
    assert not empty.any()
    assert_close(torch.linalg.svdvals(single), torch.tensor([1.0, 0, 0, 0]), rtol=0, atol=1e-3)


def test_a_matrix_moves_by_a_set_size_and_other_weights_as_with_adamw():
    matrix, other, expected = (torch.nn.Parameter(torch.zeros(4, 30)) for _ in range(3))
    gradient = torch.randn(4, 30, generator=torch.Generator().manual_seed(0))
    matrix.grad, other.grad, expected.grad = (gradient.clone() for _ in range(3))
    Muon([{"params": [matrix], "suits_muon": True}, {"params": [other], "suits_muon": False}], lr=0.1).step()
    torch.optim.AdamW([expected], lr=0.1).step()
    assert_close(other, expected)
    assert matrix.square().mean().sqrt().item() == pytest.approx(0.1 * UPDATE_SIZE, rel=1e-3)
    assert (matrix * gradient).sum() < 0


def test_a_step_that_overflows_in_float16_is_skipped(tmp_path):
    stage = ToyStage(steps=2, loss=lambda model, rows: 1e4 * summed_loss(model, rows))
    with open_run(tmp_path, LoopSettings(optimizer="muon"), {}, "float16", "cpu") as run:
        fit(run, [stage])
    assert [line["grad_norm"] for line in read_log(tmp_path)] == [None, None]
    assert stage.model[0].weight.isfinite().all()
