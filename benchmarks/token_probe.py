"""What do SmolVLM's image tokens know after the first text layers, before and after tuning?

    python -m benchmarks.token_probe [--adapter runs/long]

Linear maps are fitted on training images and scored on test images. With cached features it takes 2 minutes.
"""

import argparse
import math
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import pad, rms_norm
from torchvision.ops import box_iou

from benchmarks.engine_speed import SMOLVLM
from ivqa.data.opening import open_split
from ivqa.models.check import open_feature_cache
from ivqa.models.features import FeatureCache
from ivqa.models.settings import ModelSettings
from ivqa.models.weights import load_vlm
from ivqa.scenes.images import open_upright
from ivqa.scoring.boxes import MATCH_IOU
from ivqa.tuning.priming.primer import PLACING_LAYERS, some_layers
from ivqa.tuning.priming.targets import BOXED, BodyMap, body_map, token_centres

GRID = 8
RIDGE = 30


@torch.no_grad()
def states_and_bodies(cache: FeatureCache, split: str, images: int) -> tuple[torch.Tensor, list[BodyMap]]:
    """The states are [image, token, channel], normalised as the next layer sees them, with a constant channel."""
    vlm, states, bodies = cache.vlm, [], []
    layers = some_layers(vlm.network.get_submodule(vlm.structure.language_model), slice(PLACING_LAYERS))
    for scene in (example.scene for example in open_split(None, split, images).examples()):
        prefix, _ = vlm.chat.encode(open_upright(scene.image), ["?"])
        ((connector, features),) = cache.features_of(prefix.image_inputs).items()
        inputs = layers.get_input_embeddings()(torch.tensor([prefix.tokens]))
        inputs[:, -(GRID**2) :] = vlm.network.get_submodule(connector)(features)
        states.append(layers(inputs_embeds=inputs, use_cache=False).last_hidden_state[0, -(GRID**2) :])
        bodies.append(body_map(scene, math.isqrt(features.shape[1])))
    return pad(rms_norm(torch.stack(states), states[0].shape[-1:]), (0, 1), value=1), bodies


def fitted(states: torch.Tensor, wanted: torch.Tensor, weights: torch.Tensor | float = 1.0) -> torch.Tensor:
    weighted, states = (states * weights).flatten(0, 1).double(), states.flatten(0, 1).double()
    covariance = weighted.T @ states + RIDGE * torch.eye(states.shape[1])
    return torch.linalg.solve(covariance, weighted.T @ wanted.flatten(0, 1).double()).float()


def main(adapter: Path | None, train_images: int, test_images: int) -> None:
    settings = ModelSettings(model=SMOLVLM, adapter=adapter, image_size=512, dtype="float32", device="cpu")
    cache = open_feature_cache(load_vlm(settings))
    known, known_bodies = states_and_bodies(cache, "train", train_images)
    unseen, bodies = states_and_bodies(cache, "test", test_images)
    targets = zip(*(body.targets(GRID) for body in known_bodies), strict=True)
    traits, _, edges, claims = (torch.tensor(np.stack(column)).float() for column in targets)
    centres = torch.tensor(token_centres(GRID)).float()

    places = unseen @ fitted(known, centres.expand(len(known), -1, -1))
    across, down = (places - centres).abs().mean((0, 1))
    print(f"own place: off by {across:.1%} of the width and {down:.1%} of the height")
    scores = unseen @ fitted(known, traits)
    boxes = places.repeat(1, 1, 2) + unseen @ fitted(known, edges, claims[..., None])
    for number, thing in enumerate(BOXED):
        on_it, matched = [], []
        for body, score, box in zip(bodies, scores[..., number], boxes, strict=True):
            if len(truth := torch.tensor(body.boxes[body.traits[:, number] > 0])):
                on_it.append(body.targets(GRID).traits[score.argmax(), number] > 0)
                matched.append(box_iou(box[score.argmax()][None], truth).max() >= MATCH_IOU)
        print(f"{thing}, {len(on_it)} images: best token on one {np.mean(on_it):.0%}, box right {np.mean(matched):.0%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--adapter", type=Path)
    parser.add_argument("--train-images", type=int, default=800)
    parser.add_argument("--test-images", type=int, default=200)
    main(**vars(parser.parse_args()))
