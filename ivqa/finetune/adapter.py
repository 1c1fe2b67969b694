"""Writing an adapter: plain PEFT files, how it must be asked, and its model card."""

import math
from pathlib import Path

from peft import PeftModel

from ivqa.core.files import staged, write_file, write_json
from ivqa.finetune.card import adapter_card
from ivqa.finetune.settings import TrainSettings
from ivqa.finetune.training_data import TrainingData
from ivqa.models.settings import ADAPTER_SETTINGS_FILE, AdapterSettings, read_adapter_settings
from ivqa.models.weights import Vlm
from ivqa.scenes.images import shrunk_size
from ivqa.training.checkpoints import Weights

ADAPTER, BSI_ADAPTER, ALIGN_ADAPTER = "adapter", "bsi_adapter", "align_adapter"


def save_adapter(
    folder: Path, vlm: Vlm, model: PeftModel, weights: Weights, settings: TrainSettings, data: TrainingData, stage: str
) -> None:
    """Write the adapter that a stage ended with into its training folder, unless an earlier attempt got that far."""
    if folder.exists():
        return
    identity = vlm.identity
    base = {"base_model": identity.model, "base_revision": identity.revision}
    asked = tuning_record(vlm, settings, data).model_copy(update=base)
    with staged(folder) as draft:
        model.save_pretrained(draft, state_dict=model.state_dict() | weights, save_embedding_layers=False)
        write_json(draft / ADAPTER_SETTINGS_FILE, asked.model_dump())
        write_file(draft / "README.md", adapter_card(folder.parent, vlm, settings, data, stage))


def tuning_record(vlm: Vlm, settings: TrainSettings, data: TrainingData) -> AdapterSettings:
    """The training images include those of the model and the adapter that it started from."""
    earlier = [vlm.tuned, *([read_adapter_settings(settings.start_from)] if settings.start_from else [])]
    return AdapterSettings(
        boxes=settings.boxes,
        image_size=settings.image_size,
        system=settings.system,
        image_shape=max(sorted(shrunk_size(size, settings.image_size) for size in data.survey().sizes), key=math.prod),
        training_images=sorted(data.survey().digests.union(*(one.training_images or () for one in earlier))),
    )
