"""Making one person's masks consistent with their predicted limb states."""

import numpy as np
import torch
from torch import Tensor

from ivqa.parsing.classes import ClassList, meaning_of
from ivqa.parsing.parser.limb_chains import links, transfers
from ivqa.scenes.masks import large_pieces

MIN_PIECE = 0.15  # of the largest piece of its class
MIN_AID = {"wheelchair": 0.08, "crutch": 0.015}  # of the person's pixels


def constrained_probabilities(logits: Tensor, mask: np.ndarray, states: Tensor, classes: ClassList) -> Tensor:
    """Class probabilities, [classes, height, width], for the person in `mask` whose limbs are in these `states`.

    Each class's probability moves to the class that the limb's state allows. Then small pieces of a residual limb or
    prosthesis are removed, and so is an aid with too few pixels.
    """
    own = logits.permute(1, 2, 0)[torch.from_numpy(mask)].softmax(dim=1).cpu()  # [pixels, classes]
    with torch.autocast("cpu", enabled=False):
        own = own @ transfers(links(classes), states)
    predicted = np.zeros(mask.shape, np.uint8)
    predicted[mask] = own.max(dim=1).indices
    for number, meaning in enumerate(map(meaning_of, classes.names)):
        if meaning.kind == "aid":
            least = MIN_AID["crutch" if "crutch" in classes.names[number].lower() else "wheelchair"]
            own[:, number] *= bool(np.count_nonzero(predicted == number) >= least * len(own))
        elif meaning.is_difference:
            is_there = predicted == number
            own[:, number] *= torch.from_numpy(large_pieces(is_there, MIN_PIECE)[mask]) if is_there.any() else 0
    probabilities = torch.zeros(*mask.shape, len(classes))
    probabilities[..., 0] = 1
    probabilities[torch.from_numpy(mask)] = own / own.sum(dim=1, keepdim=True).clamp(min=1e-12)
    return probabilities.permute(2, 0, 1)
