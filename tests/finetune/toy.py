"""A linear model on the loop, with images of very unequal weight."""

from pathlib import Path

import torch

from ivqa.training.loop import Batch, Group, Stage, fit
from ivqa.training.run import open_run
from ivqa.training.settings import LoopSettings

ROWS = [1, 40, 2, 17, 3, 9]


def rows_of(image):
    return torch.randn(ROWS[image], 80, generator=torch.Generator().manual_seed(image))


def summed_loss(model, rows):
    return (model(rows) - rows[:, :64]).square().mean(dim=1).sum()


class ToyStage(Stage):
    images = len(ROWS)

    def __init__(self, name="toy", steps=6, layers=list, **methods):
        self.name, self.steps, self.layers, self.can_validate = name, steps, layers, "validate" in methods
        vars(self).update(methods)

    def build(self, run):
        self.model = torch.nn.Sequential(torch.nn.Linear(80, 64), *self.layers())
        matrix, *others = self.model.parameters()
        return self.model, [Group([matrix], 0.01, suits_muon=True), Group(others, 0.01)]

    def load(self, draws):
        rows = torch.cat([rows_of(draw.image) for draw in draws])
        return Batch(rows, len(rows), {"images": len(draws)})

    def loss(self, model, rows):
        return summed_loss(model, rows)

    def finish(self):
        pass


def train_toy(folder, stages=None, record=None, progress=None, **settings):
    stages = stages or [ToyStage()]
    with open_run(Path(folder), LoopSettings(**settings), record or {}, device="cpu") as run:
        fit(run, list(stages), progress)
    return stages[-1].model.state_dict()
