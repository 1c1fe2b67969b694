"""A linear model on the loop, with images of very unequal weight."""

from pathlib import Path

import torch

from ivqa.tuning.loop.fit import fit
from ivqa.tuning.loop.run import open_run
from ivqa.tuning.loop.settings import LoopSettings
from ivqa.tuning.loop.stage import Batch, Stage

ROWS = [1, 40, 2, 17, 3, 9]


def rows_of(image):
    return torch.randn(ROWS[image], 80, generator=torch.Generator().manual_seed(image))


def load(draws):
    rows = torch.cat([rows_of(draw.image) for draw in draws])
    return Batch(rows, len(rows), {"images": len(draws)})


def summed_loss(model, rows):
    return (model(rows) - rows[:, :64]).square().mean(dim=1).sum()


def toy_stage(name="toy", steps=6, **changes):
    return Stage(
        **{"name": name, "steps": steps, "images": len(ROWS), "rates": {"all": 0.01}, "load": load, "loss": summed_loss}
        | changes
    )


def train_toy(folder, stages=None, layers=(), record=None, **settings):
    with open_run(Path(folder), LoopSettings(**settings), record or {}, device="cpu") as run:
        model = torch.nn.Sequential(torch.nn.Linear(80, 64), *layers)
        fit(run, model, {"all": list(model.parameters())}, stages or [toy_stage()])
    return model.state_dict()
