"""Fine-tuning a VLM: BSI's lessons, then the tasks, through the one loop."""

from functools import partial
from pathlib import Path

from accelerate import DistributedType
from peft.helpers import disable_input_dtype_casting

from ivqa.core.errors import IvqaError
from ivqa.models.hardware import ALL_GPUS, choose_device
from ivqa.models.identity import adapter_folder, describe_local_model
from ivqa.models.settings import ModelIdentity, read_adapter_settings
from ivqa.models.weights import load_vlm
from ivqa.scoring.boxes import DEFAULT_CONVENTION, convention_named
from ivqa.tuning.adapter import ADAPTER, BSI_ADAPTER, save_adapter
from ivqa.tuning.loop.checkpoints import Weights
from ivqa.tuning.loop.fit import fit
from ivqa.tuning.loop.run import Run, open_run
from ivqa.tuning.loop.settings import LoopSettings
from ivqa.tuning.loop.stage import Stage
from ivqa.tuning.lora import trainable_groups
from ivqa.tuning.samples import BSI, TASKS, Course
from ivqa.tuning.settings import TrainSettings
from ivqa.tuning.survey import TrainingData, survey_data
from ivqa.tuning.tunable import Tunable, make_tunable
from ivqa.tuning.validation import validate

# These do not change what is learned, or are recorded in a form that does not depend on a path.
NOT_RECORDED = {"data", "start_from", "device", "trust_remote_code", "max_tokens", "gradient_checkpointing"}


def train(settings: TrainSettings, out: Path | str) -> Path:
    """Train, or resume the run that `out` holds, and give the adapter's folder. `read_recipe` makes the settings."""
    out = Path(out).expanduser()
    settings, identity, data = resolve(settings)
    record = settings.model_dump(exclude=NOT_RECORDED | set(LoopSettings.model_fields)) | {
        "model": identity.model,
        "revision": identity.revision,
        "data": data.train.fingerprint,
        "train_images": len(data.train),
        "start_from": settings.start_from and _adapter_digest(settings),
    }
    with open_run(out, settings, record, settings.dtype, settings.device, unused_weights=settings.tower_lora) as run:
        sharded = run.accelerator.distributed_type == DistributedType.FSDP
        tunable = make_tunable(load_vlm(settings.model_settings), settings, sharded)
        stages = [_stage(run, tunable, data, course) for course in courses(tunable, data)]
        # PEFT would widen each LoRA input to float32, only for autocast to narrow it again.
        with disable_input_dtype_casting(tunable.model, active=run.accelerator.native_amp):
            fit(run, tunable.model, trainable_groups(tunable.vlm), stages)
    return out / ADAPTER


def resolve(settings: TrainSettings) -> tuple[TrainSettings, ModelIdentity, TrainingData]:
    """Check all that can be checked without weights, and fill in the defaults that depend on model and data."""
    if settings.device == ALL_GPUS:
        raise IvqaError("--device all is for evaluation. To train on several GPUs, use `accelerate launch`.")
    if settings.start_from:
        folder = settings.start_from.expanduser()
        folder = adapter_folder(folder / BSI_ADAPTER if (folder / BSI_ADAPTER).is_dir() else folder)
        earlier = read_adapter_settings(folder).model_dump(include={"boxes", "image_size", "system"})
        inherited = {name: value for name, value in earlier.items() if getattr(settings, name) is None}
        settings = settings.model_copy(update=inherited | {"start_from": folder})
    identity = describe_local_model(settings.model_settings)
    boxes = settings.boxes or identity.boxes or DEFAULT_CONVENTION
    convention_named(boxes)
    data = survey_data(settings)
    device = choose_device(settings.device)
    resolved = {
        "device": str(device),  # named outright, or a large model would be spread over all GPUs
        "boxes": boxes,
        "dtype": identity.dtype,
        "system": identity.system,
        "image_size": identity.image_size or data.train.image_size,
        # A CPU is busy with one image's tokens, so padding would only waste its time.
        "batch_size": settings.batch_size or (1 if device.type == "cpu" else None),
    }
    return settings.model_copy(update=resolved), identity, data


def courses(tunable: Tunable, data: TrainingData) -> list[Course]:
    settings, chat = tunable.settings, tunable.vlm.chat
    return [
        Course(name, data.train, images, settings, chat, str(settings.boxes)) for name, images in data.usable.items()
    ]


def _stage(run: Run, tunable: Tunable, data: TrainingData, course: Course) -> Stage:
    settings = tunable.settings
    folders = [ADAPTER] if course.stage == TASKS else [BSI_ADAPTER] if settings.steps else [BSI_ADAPTER, ADAPTER]

    def finish(weights: Weights) -> None:
        for name in folders:
            save_adapter(run.folder / name, tunable, weights, data.train, course.stage)

    return Stage(
        name=course.stage,
        steps=settings.bsi_steps if course.stage == BSI else settings.steps,
        images=len(course.images),
        rates={
            "language_model": settings.learning_rate,
            "tower": settings.learning_rate,
            "connector": settings.connector_rate,
        },
        load=lambda draws: tunable.batch([course.sample(draw) for draw in draws]),
        loss=tunable.loss,
        validate=partial(validate, tunable, data.validation) if course.stage == TASKS and data.validation else None,
        finish=finish,
    )


def _adapter_digest(settings: TrainSettings) -> str | None:
    return describe_local_model(settings.model_settings.model_copy(update={"adapter": settings.start_from})).adapter
