"""Going on with a training folder that was begun with other settings, or by an earlier release."""

from pathlib import Path

from ivqa.core.console import notice
from ivqa.core.distributed import is_main_process
from ivqa.core.records import parse_record
from ivqa.data.loading import data_of_record, is_built_in
from ivqa.finetune.adapter import ADAPTER
from ivqa.finetune.full import MODEL
from ivqa.finetune.settings import TrainSettings
from ivqa.training.run import TrainingRecord

# These do not change what is learned.
NOT_RECORDED = {"device", "trust_remote_code", "max_tokens", "gradient_checkpointing", "report_harm"}
# These are recorded by their content, and must be given again.
INPUTS = {"model", "revision", "data", "start_from", "ordinary_photos"}


def as_begun(settings: TrainSettings, out: Path, begun: TrainingRecord) -> TrainSettings:
    """The folder's own settings, and `settings` for all that it does not record. What differs is said.

    A run that has no weights yet, or that this release finished, keeps `settings`, and is refused if they differ.
    """
    is_older = "general_share" not in begun.settings
    is_finished = any((out / name).exists() for name in (ADAPTER, MODEL))
    if (is_finished and not is_older) or not any(out.glob("checkpoints/*.pt")):
        return settings

    known, given = TrainSettings.model_fields.keys(), settings.model_dump()
    recorded = {name: value for name, value in begun.settings.items() if name in known - INPUTS}
    if begun.format_version == 1:
        recorded["align_steps"] = 0
    if is_built_in(settings.data) and (data := data_of_record(begun.settings["data"])):
        recorded["data"] = data
    differing = [name for name, value in recorded.items() if given[name] not in (value, None, "auto")]
    changes = [f"{name} is {recorded[name]}, not {given[name]}" for name in differing]
    changes += [f"{name} is no setting any more" for name in sorted(begun.settings.keys() - known)]
    if is_older and not is_finished:
        changes.append("it gets today's lessons and general prompts")
    if changes and is_main_process():
        notice(f"{out} goes on with its own settings: {'; '.join(changes)}. For others, choose a new --out.")
    return parse_record(TrainSettings, given | recorded, out)
