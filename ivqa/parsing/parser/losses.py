"""The losses of a parser. `log_probs` is [batch, classes, height, width], at the size of the targets."""

import torch
from torch import Tensor
from torch.nn import functional

from ivqa.body.parts import IGNORE_ID
from ivqa.parsing.classes import ClassList, meaning_of

EDGE_REACH = 2  # in pixels of the targets
SOCKET_WEIGHT = 3
ELSEWHERE, BODY, RESIDUAL, PROSTHESIS = range(1, 5)  # and 0 for an ignored pixel


def pixel_losses(log_probs: Tensor, classes: Tensor) -> Tensor:
    """The cross-entropy at each pixel, and 0 where it is ignored."""
    return functional.nll_loss(log_probs, classes, ignore_index=IGNORE_ID, reduction="none")


def weighted_mean(values: Tensor, weights: Tensor) -> Tensor:
    return (values * weights).sum() / weights.sum().clamp(min=1)


def dice_loss(log_probs: Tensor, classes: Tensor, losses: Tensor) -> Tensor:
    """Dice over the whole batch, averaged over the classes present, so that small classes count as much as large."""
    valid = (classes != IGNORE_ID).to(losses.dtype)
    count = log_probs.shape[1]
    shared, true = (_sums_by_id(values, classes)[:, :count].sum(dim=0) for values in ((-losses).exp() * valid, valid))
    predicted = (log_probs.exp() * valid[:, None]).sum(dim=(0, 2, 3))
    return weighted_mean(1 - 2 * shared / (true + predicted + 1), true > 0)


def _sums_by_id(values: Tensor, ids: Tensor) -> Tensor:
    """Each id's sum, as [batch, 256]. Rows are summed separately first, since a GPU serialises adds to one cell."""
    return values.new_zeros(*ids.shape[:2], IGNORE_ID + 1).scatter_add(2, ids, values).sum(dim=1)


def roles(classes: ClassList) -> Tensor:
    """A table from each class id to its role in the boundary loss."""
    of_kind = {"residual": RESIDUAL, "prosthesis": PROSTHESIS, "aid": ELSEWHERE}
    listed = [ELSEWHERE, *(of_kind.get(meaning_of(name).kind, BODY) for name in classes.names[1:])]
    return torch.tensor(listed + [0] * (IGNORE_ID + 1 - len(listed)))


def edge_weights(role: Tensor) -> Tensor:
    """1 along the outline of a residual limb or prosthesis; more where a prosthesis meets the body or clothes."""
    is_role = torch.stack([role == one for one in (ELSEWHERE, BODY, RESIDUAL, PROSTHESIS)], dim=1).float()
    near = functional.max_pool2d(is_role, 2 * EDGE_REACH + 1, stride=1, padding=EDGE_REACH) > 0
    elsewhere, body, residual, prosthesis = near.unbind(dim=1)
    outline = (residual | prosthesis) & (elsewhere | body)
    return torch.where(prosthesis & (residual | body), SOCKET_WEIGHT, outline) * (role > 0)


def pixel_places(height: int, width: int, device: torch.device) -> Tensor:
    """[2, height, width]: each pixel's x and y as shares of the longer side."""
    x, y = ((torch.arange(length, device=device) + 0.5) / max(height, width) for length in (width, height))
    return torch.stack(torch.meshgrid(x, y, indexing="xy"))


def centre_loss(offsets: Tensor, persons: Tensor) -> Tensor:
    """L1 loss of the `offsets`, [batch, 2, height, width], from each pixel to the centre of its person."""
    places = pixel_places(persons.shape[1], persons.shape[2], persons.device)[:, None].expand(2, *persons.shape)
    areas = _sums_by_id(torch.ones_like(places[0]), persons).clamp(min=1)
    wanted = [(_sums_by_id(at, persons) / areas).gather(1, persons.flatten(1)).view_as(at) - at for at in places]
    return weighted_mean((offsets - torch.stack(wanted, dim=1)).abs().sum(dim=1), persons > 0)
