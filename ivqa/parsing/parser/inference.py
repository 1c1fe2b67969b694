"""From a photo to its class map and its people."""

import numpy as np
import torch
from PIL import Image
from torch import Tensor

from ivqa.parsing.maps import Maps, resized_ids
from ivqa.parsing.parser.agreement import constrained_probabilities
from ivqa.parsing.parser.limb_chains import likeliest_states
from ivqa.parsing.parser.look import Prediction, predict_once
from ivqa.parsing.parser.networks import Parser, resized
from ivqa.parsing.parser.samples import close_up
from ivqa.scenes.masks import large_pieces

MIN_PIECE_OF_PERSON = 0.03  # of their largest piece; a stray one would widen the crop
SAME_PERSON = 0.5  # a person is a duplicate if earlier crops have claimed this share of their pixels


@torch.no_grad()
def parse(parser: Parser, photo: Image.Image, flip: bool = True, chains: bool = True) -> Maps:
    """Predict the maps of an upright RGB photo, at its size. `flip` averages in the prediction for its mirror image.

    With `chains` off, the limb states are not used, and each pixel is classified independently.
    """
    if parser.encoder and parser.record.separates_people:
        return _from_close_ups(parser, photo, flip, chains)
    whole = predict_once(parser, photo, flip)
    classes = _upsampled_argmax(whole.logits, photo.size)
    if whole.persons is None:
        return Maps(classes)
    return Maps(classes, resized_ids(whole.persons, photo.size) * (classes > 0), whole.scores)


def _from_close_ups(parser: Parser, photo: Image.Image, flip: bool, chains: bool) -> Maps:
    """Top-down parsing: find the people in the whole photo, then parse each in their own crop, largest first."""
    whole = predict_once(parser, photo, flip=False)
    classes, persons = np.zeros((2, photo.height, photo.width), np.uint8)
    scores: dict[int, float] = {}
    found = [large_pieces((whole.persons == number) & whole.is_part, MIN_PIECE_OF_PERSON) for number in whole.scores]
    for small_mask in sorted(found, key=np.count_nonzero, reverse=True):
        mask = resized_ids(small_mask, photo.size)
        if not (window := close_up(mask)):
            continue
        inside, picture = np.s_[window[1] : window[3], window[0] : window[2]], photo.crop(window)
        own, score = _one_person(parser, predict_once(parser, picture, flip), mask[inside], chains)
        is_new = (own > 0) & (persons[inside] == 0)
        if is_new.sum() > (1 - SAME_PERSON) * np.count_nonzero(own):
            scores[number := len(scores) + 1] = round(score, 6)
            classes[inside][is_new], persons[inside][is_new] = own[is_new], number
    return Maps(classes, persons, scores)


def _one_person(parser: Parser, crop: Prediction, mask: np.ndarray, chains: bool) -> tuple[np.ndarray, float]:
    """The class map and the score of the person who covers most of `mask`, at the mask's size."""
    if crop.persons is None or not crop.scores:
        return np.zeros_like(mask), 0.0
    covered = crop.persons[crop.is_part & (resized_ids(mask, crop.persons.shape[::-1]) > 0)]
    number, size = int(np.bincount(covered, minlength=2)[1:].argmax()) + 1, (mask.shape[1], mask.shape[0])
    is_theirs = crop.persons == number
    if crop.chains is None or not chains:
        return _upsampled_argmax(crop.logits, size) * resized_ids(is_theirs, size), crop.scores[number]
    states, confidence = likeliest_states(crop.chains[None, number - 1])
    probabilities = constrained_probabilities(crop.logits, is_theirs & crop.is_part, states[0], parser.classes)
    return _upsampled_argmax(probabilities, size), crop.scores[number] * confidence.item()


def _upsampled_argmax(logits: Tensor, size: tuple[int, int]) -> np.ndarray:
    """Upsample and take the argmax, one class at a time so that a large photo fits in memory."""
    best = logits.new_full(size[::-1], -torch.inf)
    classes = torch.zeros_like(best, dtype=torch.uint8)
    for number in logits.max(dim=0).indices.unique().tolist():
        enlarged = resized(logits[None, None, number], size[::-1])[0, 0]
        classes.masked_fill_(enlarged > best, number)
        best = torch.maximum(best, enlarged)
    return classes.cpu().numpy()
