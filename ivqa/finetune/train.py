"""Fine-tuning a VLM: BSI's alignment and lessons, then the tasks, through the one loop."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from ivqa.core.console import notice
from ivqa.core.distributed import is_main_process
from ivqa.core.errors import IvqaError
from ivqa.core.files import user_path
from ivqa.core.seeds import digest
from ivqa.finetune.adapter import ADAPTER, ALIGN_ADAPTER, BSI_ADAPTER
from ivqa.finetune.base_model import general_turns, report_harm
from ivqa.finetune.bsi.fold import why_not_foldable
from ivqa.finetune.full import BSI_MODEL, MODEL
from ivqa.finetune.resuming import NOT_RECORDED, as_begun
from ivqa.finetune.samples import Turn
from ivqa.finetune.settings import TrainSettings
from ivqa.finetune.stages.align import AlignStage
from ivqa.finetune.stages.align_fitted import FittedAlignStage
from ivqa.finetune.stages.base import AnswerStage, TuningStage
from ivqa.finetune.stages.lessons import LessonStage
from ivqa.finetune.stages.tasks import TaskStage
from ivqa.finetune.training_data import TrainingData, read_training_data
from ivqa.models.adapter_files import ADAPTER_FILES, adapter_files, adapter_folder
from ivqa.models.hardware import ALL_GPUS, choose_device
from ivqa.models.identity import adapter_digest, describe_local_model
from ivqa.models.image_tokens import token_boxes
from ivqa.models.settings import DEFAULT_IMAGE_SIZE, ModelIdentity, read_adapter_settings
from ivqa.models.training_images import pixel_digest
from ivqa.models.weights import Vlm, load_vlm
from ivqa.scoring.boxes import resolve_convention
from ivqa.training.loop import Progress, Stage, fit
from ivqa.training.run import Run, open_run, resumed_dtype, saved_record
from ivqa.training.settings import LoopSettings
from ivqa.training.sharding import leave_blank


def train(settings: TrainSettings, out: Path | str, progress: Progress | None = None) -> Path:
    """Train, or resume the run that `out` holds, and give the adapter's folder. `read_recipe` makes the settings.

    With `lora_rank` 0 it is the folder of a whole model.
    `progress` is called after each step with the steps that are done, and all steps.
    """
    out = user_path(out)
    if begun := saved_record(out):
        settings = as_begun(settings, out, begun)
    settings = settings.model_copy(update={"dtype": resumed_dtype(out, settings.dtype)})
    settings, identity, data = resolve(settings, begun.settings.get("image_size") if begun else DEFAULT_IMAGE_SIZE)
    photos = sorted(pixel_digest(one.scene.image) for one in data.photos)
    record = settings.model_dump(exclude=NOT_RECORDED | set(LoopSettings.model_fields)) | {
        "model": identity.model,
        "revision": identity.revision,
        "data": data.train.fingerprint,
        "train_images": len(data.train),
        "ordinary_photos": settings.ordinary_photos and digest(photos),
        "start_from": settings.start_from and adapter_digest(settings.start_from),
    }
    result = out / (ADAPTER if settings.lora_rank else MODEL)
    unused_weights = settings.tower_lora or bool(settings.align_steps) or not settings.lora_rank
    with open_run(out, settings, record, settings.dtype, settings.device, unused_weights) as run:
        if run.loads_once and settings.quantize:
            raise IvqaError("Quantised weights cannot be sharded. Leave --quantize out, or launch with ddp.yaml.")
        stages = plan_stages(settings, data, out, run)
        if isinstance(stages[0], AlignStage):
            stages[0].drop_if_foreign(run)
        fit(run, stages, progress)
        if settings.report_harm:
            report_harm(run, settings, data, result)
    return result


def resolve(
    settings: TrainSettings, default_size: int | None = DEFAULT_IMAGE_SIZE
) -> tuple[TrainSettings, ModelIdentity, TrainingData]:
    """Check all that can be checked without weights, and fill in the defaults that depend on model and data."""
    if settings.device == ALL_GPUS:
        raise IvqaError("--device all is for evaluation. To train on several GPUs, use `accelerate launch`.")
    if settings.start_from:
        folder = user_path(settings.start_from)
        folder = adapter_folder(folder / BSI_ADAPTER if (folder / BSI_ADAPTER).is_dir() else folder)
        if extra := [file for file in adapter_files(folder) if file.name not in ADAPTER_FILES]:
            raise IvqaError(f"{extra[0]}: would be lost in training. Merge the adapter, and give that as --model.")
        earlier = read_adapter_settings(folder).model_dump(include={"boxes", "image_size", "system"})
        inherited = {name: value for name, value in earlier.items() if getattr(settings, name) is None}
        settings = settings.model_copy(update=inherited | {"start_from": folder})
        if settings.bsi_steps:
            notice(f"The lessons go on from {folder}, which is not aligned again.")
    identity = describe_local_model(settings.model_settings)
    boxes = resolve_convention(settings.boxes, identity.boxes)
    data = read_training_data(settings)
    device = choose_device(settings.device)
    align_steps = settings.bsi_steps if settings.align_steps is None else settings.align_steps
    if settings.bsi_steps and align_steps and not settings.lora_rank:
        notice("Full fine-tuning leaves out BSI's alignment, which needs an adapter. Its lessons and losses stay.")
        align_steps = 0
    resolved = {
        "device": str(device),  # named outright, or a large model would be spread over all GPUs
        "boxes": boxes,
        "dtype": identity.dtype,
        "system": identity.system,
        "image_size": identity.image_size or data.train.image_size or default_size,
        "align_steps": align_steps if settings.bsi_steps and not settings.start_from else 0,
        # A CPU is busy with one image's tokens, so padding would only waste its time.
        "batch_size": settings.batch_size or (1 if device.type == "cpu" else None),
    }
    return settings.model_copy(update=resolved), identity, data


def plan_stages(settings: TrainSettings, data: TrainingData, out: Path, run: Run | None = None) -> list[Stage]:
    """The stages that have steps, each starting from the adapter of the one before. A new stage is one more line."""
    after_lessons, result = (BSI_ADAPTER, ADAPTER) if settings.lora_rank else (BSI_MODEL, MODEL)
    loaded = [_load(settings, run)] if settings.bsi_steps else []
    alignment = _alignment(loaded[0], settings, bool(run and run.is_sharded)) if loaded else None

    @cache
    def general() -> dict[int, list[Turn]]:
        if not (run and settings.general_share) or (out / result).exists():
            return {}
        loaded.clear()  # one model in memory at a time
        return general_turns(run, settings, data)

    def balanced(images: list[int]) -> list[int]:
        return data.with_source_shares(data.with_intact_share(images, settings.intact_share))

    plan: list[tuple[type[TuningStage] | None, int, Callable[[], list[int]], str]] = [
        (alignment, settings.align_steps or 0, data.for_alignment, ALIGN_ADAPTER),
        (LessonStage, settings.bsi_steps, lambda: balanced(data.survey().with_lessons), after_lessons),
        (TaskStage, settings.steps, lambda: balanced(data.survey().with_questions), result),
    ]

    def base_model(earlier: list[Path]) -> Vlm:
        if tuned := [folder for folder in earlier if not settings.lora_rank and (folder / "config.json").is_file()]:
            loaded.clear()
            return _load(settings.model_copy(update={"model": str(tuned[0]), "revision": None}), run)
        return loaded.pop() if loaded else _load(settings, run)

    stages, earlier = [], [settings.start_from] if settings.start_from else []
    for kind, steps, images, folder in plan:
        if kind and steps:
            make = partial(kind, load_general=general) if issubclass(kind, AnswerStage) else kind
            stages.append(make(settings, data, partial(base_model, earlier), steps, images, earlier, [out / folder]))
            earlier = [out / folder, *earlier]
    stages[-1].results = [*stages[-1].results, out / result]
    return list(stages)


def _load(settings: TrainSettings, run: Run | None) -> Vlm:
    """Weights that train are kept in float32, while the model computes in the run's dtype."""
    dtype = settings.dtype if settings.lora_rank else "float32"
    device = ("cpu" if is_main_process() else "meta") if run and run.loads_once else settings.device
    vlm = load_vlm(settings.model_settings.model_copy(update={"dtype": dtype, "device": device}))
    if device == "meta":
        leave_blank(vlm.network)
    return replace(vlm, identity=vlm.identity.model_copy(update={"dtype": settings.dtype}))


def _alignment(vlm: Vlm, settings: TrainSettings, sharded: bool) -> type[TuningStage] | None:
    """The kind of alignment that suits the model. Anything short of the best is said, with the reason."""
    name = vlm.identity.model
    if not vlm.structure.projectors:
        return None
    if token_boxes(vlm.chat, (256, 192)) is None:
        notice(f"Which pixels the image tokens of {name} cover is unknown, so BSI has its lessons alone.")
        return None
    if settings.alignment == "gradient" or not settings.align_steps:
        return AlignStage
    if reason := "its weights are sharded" if sharded else why_not_foldable(vlm):
        notice(f"{name} is aligned by gradient steps: a fitted head does not fit its vision encoder ({reason}).")
        return AlignStage
    return FittedAlignStage
