"""What do an aligned model's image tokens say, on renders and on photos, before any language model reads them?

    ivqa train --config cpu --bsi-steps 1 --steps 0 --out runs/aligned
    python -m benchmarks.alignment_probe runs/aligned --photos DATA

The body code is read out of each token by a fixed rule. With several folders, their mean is given.
"""

import argparse
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file

from ivqa.body.parts import SITES
from ivqa.core.pages import markdown_table
from ivqa.data.loading import open_split
from ivqa.data.split import Split
from ivqa.finetune.adapter import ALIGN_ADAPTER
from ivqa.finetune.bsi.body_code import CHANNELS, GAINS, GRID, SIZE, SIZES, body_objects, cell_centres, cells_of
from ivqa.finetune.bsi.fold import HEAD_BLOCK
from ivqa.models.engine.check import open_feature_cache
from ivqa.models.engine.features import FeatureCache
from ivqa.models.settings import ModelSettings, read_adapter_settings
from ivqa.models.weights import Vlm, load_vlm, vision_encoder_blocks
from ivqa.scenes.images import open_upright
from ivqa.scenes.scene import Scene
from ivqa.scoring.boxes import MATCH_IOU, overlaps

CENTRES = cell_centres(cells_of(np.array([[0.0, 0, 1, 1]]), GRID)[0])
KINDS = {"prosthesis": "difference_centre", "residual": "difference_centre", "wheelchair": "aid_centre"}

Hits = dict[str, list[bool]]  # by measure, one for each image that it applies to


def first_reader(vlm: Vlm, adapter: Path) -> torch.Tensor:
    """[code, width]: the code reader of the language model's first layer."""
    name = f"base_model.model.{vlm.structure.language_model}.layers.0.self_attn.k_proj.lora_A.weight"
    return load_file(adapter / "adapter_model.safetensors")[name]


def code_of(cache: FeatureCache, reader: torch.Tensor, scene: Scene) -> np.ndarray:
    prefix, model = cache.vlm.chat.encode(open_upright(scene.image), ["?"])[0], cache.vlm.network.base_model
    with torch.no_grad(), cache.replaying([prefix]):
        tokens = model.get_image_features(**prefix.image_inputs).pooler_output[0]
        return (model.text_model.layers[0].input_layernorm(tokens) @ reader.T).numpy()


def best_box(code: np.ndarray, kind: str) -> np.ndarray:
    """In shares of the image: the eighth that the peak is in, the phase that is voted for, and the size."""
    channels = code[:, : CHANNELS.index(SIZE[-1]) + 1].clip(0) / GAINS[: CHANNELS.index(SIZE[-1]) + 1]
    shown = channels[:, CHANNELS.index(kind)]
    score = shown**0.5 * channels[:, CHANNELS.index(KINDS[kind])] + 1e-9
    near = np.abs(CENTRES - CENTRES[score.argmax()]).max(axis=1) < 1.5 / GRID
    weights = near * (score / score.max() + 0.3 * shown / (shown.max() + 1e-9))
    cosines, sines = (weights @ code[:, -4:]).reshape(2, 2)
    phase = np.arctan2(sines, cosines) / (2 * np.pi) % 1
    centre = (np.round(GRID * np.average(CENTRES, axis=0, weights=near * score) - phase) + phase) / GRID
    steps = (weights @ channels[:, -len(SIZE) :]).reshape(2, -1) ** 1.5 + 1e-9
    sides = 2 ** (steps @ SIZES / steps.sum(axis=1))
    return np.concatenate([centre - sides / 2, centre + sides / 2])


def probe(cache: FeatureCache, reader: torch.Tensor, split: Split) -> Hits:
    hits = defaultdict(list)
    for scene in (example.scene for example in split.examples()):
        code, objects = code_of(cache, reader, scene), body_objects(scene)
        for kind in KINDS:
            if true := [np.divide(one.box, (scene.width, scene.height) * 2) for one in objects if one.kind == kind]:
                box = best_box(code, kind)
                centre = cell_centres(box)
                hits[f"{kind}: centre inside"].append(
                    any(all((one[:2] <= centre) & (centre <= one[2:])) for one in true)
                )
                hits[f"{kind}: box"].append(overlaps([box], true).max() >= MATCH_IOU)
        sites = {one.pieces[0].meaning.site for one in objects if one.is_difference}
        if len(sites) == 1 and (site := sites.pop()):
            said = code[:, [CHANNELS.index(one.name) for one in SITES]].clip(0)
            guess = SITES[(said.sum(axis=1) @ said).argmax()]
            hits["site, of 8"].append(guess == site)
            hits["side, of 2"].append(guess.side == site.side)
    return hits


def probe_training(training: Path, splits: dict[str, Split]) -> dict[str, Hits]:
    adapter = training / ALIGN_ADAPTER
    base = read_adapter_settings(adapter).base_model
    vlm = load_vlm(ModelSettings(model=base, adapter=adapter, dtype="float32", device="cpu"))
    # The seeds of one recipe differ from the head's block on, so they share what lies below it.
    cache = open_feature_cache(vlm).cut_at(len(vision_encoder_blocks(vlm.network, vlm.structure)) + HEAD_BLOCK)
    reader = first_reader(vlm, adapter)
    return {name: probe(cache, reader, split) for name, split in splits.items()}


def summary(runs: list[list[bool]]) -> str:
    """The share of hits, and each run's hits among the images."""
    return f"{np.mean(runs):.2f} ({', '.join(str(sum(hits)) for hits in runs)} of {len(runs[0])})"


def main(trainings: list[Path], data: str, limit: int, photos: str | None) -> None:
    splits = {"renders": open_split(data, "validation", limit)} if limit else {}
    splits |= {"photos": open_split(photos)} if photos else {}
    runs = [probe_training(training, splits) for training in trainings]
    rows = [
        [row, *(summary([run[name][row] for run in runs]) if row in runs[0][name] else "" for name in splits)]
        for row in sorted({row for hits in runs[0].values() for row in hits})
    ]
    print(markdown_table(["", *splits], rows))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("trainings", nargs="+", type=Path, help="training folders of SmolVLM at 512 pixels, by seed")
    parser.add_argument("--data", default="built-in@2", help="whose validation split is probed")
    parser.add_argument("--limit", type=int, default=100, help="rendered validation images; 0 for none")
    parser.add_argument("--photos", metavar="DATA", help="a data set, whose test split is probed too")
    main(**vars(parser.parse_args()))
