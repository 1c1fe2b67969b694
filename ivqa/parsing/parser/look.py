"""One forward pass over one image, decoded into classes, people and limb states at the network's resolution."""

from typing import NamedTuple

import numpy as np
import torch
from PIL import Image
from scipy import ndimage
from torch import Tensor
from torch.nn import functional

from ivqa.body.parts import IGNORE_ID
from ivqa.parsing.parser.architectures.common import Outputs, People, ids_like
from ivqa.parsing.parser.augment import normalised, view_matrix
from ivqa.parsing.parser.losses import pixel_places
from ivqa.parsing.parser.networks import Parser, resized
from ivqa.parsing.parser.samples import MAX_PEOPLE, View, fitted_size
from ivqa.parsing.parser.tokens import Tokens

# As shares of the image's longer side.
VOTE_BLUR, MIN_CENTRE_DISTANCE = 0.02, 0.06
VOTE_CELLS = 128
MIN_PEAK = 0.06  # of the strongest one


class Prediction(NamedTuple):
    """`logits` is [classes, height, width]. `persons` assigns every pixel to a person, even in the background.

    `is_part` marks the foreground. `chains` is the input of `likeliest_states`, with a row for each person in `scores`.
    """

    logits: Tensor
    is_part: np.ndarray
    persons: np.ndarray | None = None
    scores: dict[int, float] = {}  # noqa: RUF012
    chains: Tensor | None = None


@torch.no_grad()
def predict_once(parser: Parser, picture: Image.Image, flip: bool) -> Prediction:
    """`flip` averages in the prediction for the mirror image, with left and right classes swapped."""
    side, swap = parser.record.image_size, parser.classes.mirrored_ids()
    width, height = fitted_size(picture.size, side)
    flip = flip and IGNORE_ID not in swap
    outputs = _outputs(parser, picture.resize((width, height), Image.Resampling.BILINEAR), flip)
    coarse = outputs.logits.float().log_softmax(dim=1)
    if flip:
        coarse = (coarse[:1] + coarse[1:, swap].flip(-1)) / 2
    logits = resized(coarse, (side, side))[0, :, :height, :width]
    by_pixel = logits.permute(1, 2, 0).softmax(dim=2)
    confidence = by_pixel.amax(dim=2)
    is_part = (by_pixel[..., 0] < confidence).cpu().numpy()
    if outputs.people is not None:
        persons, scores = _people_from_masks(outputs.people[0], side)
        return Prediction(logits, is_part, persons[:height, :width], scores)
    if outputs.offsets is None:
        return Prediction(logits, is_part)

    offsets = outputs.offsets.float()
    if flip:
        offsets = (offsets[:1] + offsets[1:].flip(-1) * offsets.new_tensor([-1, 1])[:, None, None]) / 2
    votes = (pixel_places(side, side, logits.device) + resized(offsets, (side, side))[0])[:, :height, :width]
    persons, scores = people_from_votes(votes.cpu().numpy(), is_part, confidence.cpu().numpy())
    if outputs.features is None or not scores:
        return Prediction(logits, is_part, persons, scores)
    return Prediction(
        logits, is_part, persons, scores, _chain_logits(parser, outputs.features, coarse, persons, len(scores))
    )


def _outputs(parser: Parser, picture: Image.Image, flip: bool) -> Outputs:
    """Run the network on the image padded to a square and, with `flip`, on that square's mirror image too."""
    side, device = parser.record.image_size, next(parser.parameters()).device
    square = Image.new("RGB", (side, side))
    square.paste(picture)
    planes = torch.from_numpy(np.array(square)).permute(2, 0, 1)
    pixels, flips, tokens = planes.to(device)[None] / 255, (False, True)[: 1 + flip], None
    if parser.encoder:
        extent = picture.width / side, picture.height / side
        values = torch.stack([parser.encoder.of_sample(planes, extent, one) for one in flips])
        tokens = Tokens(values, pixels.new_tensor([view_matrix(View(0.5, 0.5, 1, 0, one)) for one in flips]))
    return parser(normalised(torch.cat([pixels, pixels.flip(-1)]) if flip else pixels), tokens=tokens)


def _chain_logits(parser: Parser, features: Tensor, logits: Tensor, persons: np.ndarray, count: int) -> Tensor:
    """The input of `likeliest_states`. A second image in `features` is mirrored, so its sides are swapped back."""
    side = parser.record.image_size
    square = np.pad(persons, [(0, side - length) for length in persons.shape], mode="edge")
    ids = ids_like(torch.from_numpy(square)[None].to(features.device), features)[0]
    masks = ids == torch.arange(1, count + 1, device=ids.device)[:, None, None]
    probabilities = functional.adaptive_avg_pool2d(logits[0], (ids.shape[0], ids.shape[1])).softmax(dim=0)
    pairs = parser.network.chains(features[0], probabilities, masks)
    if len(features) > 1:
        mirrored = probabilities[parser.classes.mirrored_ids()].flip(-1)
        pairs = (pairs + parser.network.chains(features[1], mirrored, masks.flip(-1)).mT) / 2
    return pairs


def _people_from_masks(people: People, side: int) -> tuple[np.ndarray, dict[int, float]]:
    if not len(people.scores):
        return np.zeros((side, side), np.uint8), {}
    persons = resized(people.masks[None], (side, side))[0].max(dim=0).indices + 1
    scores = {number: round(score, 6) for number, score in enumerate(people.scores.tolist(), 1)}
    return persons.to(torch.uint8).cpu().numpy(), scores


def people_from_votes(
    votes: np.ndarray, is_part: np.ndarray, confidence: np.ndarray
) -> tuple[np.ndarray, dict[int, float]]:
    """Group pixels into people by their `votes`, [2, height, width], for their person's centre.

    Each peak of the votes' heatmap is a person, and each pixel goes to the peak nearest its vote. A person's score is
    the mean class confidence, lowered where the votes are far from the peak.
    """
    x, y = votes[:, is_part].clip(0, 1)
    heatmap = np.histogram2d(x, y, VOTE_CELLS, [(0, 1), (0, 1)])[0]
    heatmap = ndimage.gaussian_filter(heatmap, VOTE_BLUR * VOTE_CELLS, mode="constant")
    highest_near = ndimage.maximum_filter(heatmap, 2 * round(MIN_CENTRE_DISTANCE * VOTE_CELLS) + 1)
    peaks, count = ndimage.label((heatmap == highest_near) & (heatmap > MIN_PEAK * heatmap.max()), np.ones((3, 3)))
    centres = (
        np.array(ndimage.center_of_mass(heatmap, peaks, range(1, min(count, MAX_PEOPLE) + 1))) + 0.5
    ) / VOTE_CELLS

    persons, misses = np.zeros(is_part.shape, np.uint8), np.full(is_part.shape, np.inf)
    for number, centre in enumerate(centres, 1):
        distances = np.hypot(*(votes - centre[:, None, None]))
        persons[distances < misses] = number
        misses = np.minimum(misses, distances)
    merit = confidence * np.exp(-((misses / MIN_CENTRE_DISTANCE) ** 2))
    owned = {number: merit[is_part & (persons == number)] for number in range(1, len(centres) + 1)}
    return persons, {number: round(float(own.mean()), 6) if own.size else 0.0 for number, own in owned.items()}
