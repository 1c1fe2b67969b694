"""Scoring the model in training on the validation split, as `ivqa eval` would."""

from statistics import fmean

from torch.distributed.fsdp import FSDPModule

from ivqa.data.split import Split
from ivqa.evaluation.loop import score_model
from ivqa.models.local import LocalModel
from ivqa.models.shared import SharedEngine
from ivqa.tuning.tunable import Tunable


def validate(tunable: Tunable, split: Split) -> dict[str, float]:
    """Each task's headline score, and as `score` the mean over the tasks that are trained."""
    settings = tunable.settings
    if isinstance(tunable.model, FSDPModule):
        tunable.model.unshard()  # its own few weights: generation goes round the wrapper that would gather them
    model = LocalModel(tunable.vlm, "shared" if tunable.is_packed else "plain")
    if isinstance(model.runner, SharedEngine):
        model.runner.features = tunable.features  # which is off while the tower trains
    scores = {task: estimate.value for task, estimate in score_model(model, split, str(settings.boxes)).items()}
    for module in tunable.model.modules():
        if isinstance(module, FSDPModule):
            module.reshard()
    trained = [value for task, value in scores.items() if settings.task_mix.get(task, 1)]
    return {"score": fmean(trained or scores.values()), **scores}
