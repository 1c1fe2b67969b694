"""One timed epoch of ivqa's loop or of TRL's, in a process of its own so that its peak memory is its own.

Preparing the images is timed on every side. Loading the model, the self-check and checkpoints are not.
"""

import gc
import json
import sys
import tempfile
from pathlib import Path

import torch
from PIL import ImageOps

from benchmarks.optimisations import left_out
from benchmarks.random_vlm import ARCHITECTURES, random_vlm
from benchmarks.timing import clock, peak_gigabytes, profile_table
from ivqa.data.loading import open_split
from ivqa.finetune.samples import Sample
from ivqa.finetune.settings import TrainSettings
from ivqa.finetune.stages.tasks import TaskStage
from ivqa.finetune.training_data import Survey, TrainingData
from ivqa.models.hardware import choose_dtype
from ivqa.models.weights import Vlm, load_vlm
from ivqa.scoring.boxes import DEFAULT_CONVENTION
from ivqa.scoring.prompts import prompt_text
from ivqa.training.loop import Batch, Draw, Group, draws_of_step, fit
from ivqa.training.run import Run, open_run, read_log


class TimedEpoch(TaskStage):
    """The stage of `ivqa train` on samples that were drawn before. Its score is the seconds that it took."""

    samples: list[Sample]

    def build(self, run: Run) -> tuple[torch.nn.Module, list[Group]]:
        built = super().build(run)
        if self.collator.is_packed != (self.settings.engine == "shared"):
            raise SystemExit("There is nothing to compare.")
        self.samples = [self.sample(Draw(0, image)) for image in range(self.images)]
        if torch.cuda.is_available():  # kernels are loaded on first use; a flipped image stays out of the cache
            image, turns = self.samples[0]
            with run.autocast():
                self.loss(self.model, self.collator.batch([Sample(ImageOps.flip(image), turns[:2])]).inputs).backward()
            self.model.zero_grad()
        self.can_validate, self.began = True, None
        return built

    def load(self, draws: list[Draw]) -> Batch:
        self.began = self.began or clock()
        return self.collator.batch([self.samples[draw.image] for draw in draws])

    def validate(self) -> dict[str, float]:
        return {"score": clock() - self.began}


def timed_ivqa(stage: TimedEpoch, out: Path, profile: bool) -> dict:
    """Packed training runs twice, the second time on cached features. Memory is the first run's, as it is for TRL."""
    logs, figures = [], {}
    for name in ["first", "later"] if stage.settings.engine == "shared" else ["first"]:
        with open_run(out / name, stage.settings, {}, stage.settings.dtype) as run:
            fit(run, [stage])
        logs.append(read_log(out / name))
        figures.setdefault("gigabytes", peak_gigabytes())
        if profile and name == "later":
            batch = stage.collator.batch(stage.samples[: stage.settings.images_per_step]).inputs
            with run.autocast():
                figures["profile"] = profile_table(lambda: stage.loss(stage.model, batch).backward())  # noqa: B023
        stage.vlm = stage.model = stage.collator = stage.features = stage._for_good = None
        gc.collect()
    first, later, *_ = [*(log[-1]["validation"]["score"] for log in logs), None]
    return figures | {"seconds": first, "later": later, "loss": logs[0][0]["loss"]}


def timed_trl(stage: TimedEpoch, out: Path) -> dict:
    """The same questions in the same order, so that its first loss shows whether it learns the same thing."""
    from datasets import Dataset
    from trl import SFTConfig, SFTTrainer

    settings, dtype = stage.settings, stage.settings.dtype
    stage.prepare()
    samples = stage.samples = [stage.sample(Draw(0, image)) for image in range(stage.images)]
    rows = [
        {
            "images": [samples[draw.image].image],
            "prompt": [{"role": "user", "content": turn.prompt}],
            "completion": [{"role": "assistant", "content": turn.answer}],
        }
        for step in range(1, settings.steps + 1)
        for draw in draws_of_step(stage, step, settings)
        for turn in samples[draw.image].turns
    ]
    config = SFTConfig(
        output_dir=str(out),
        num_train_epochs=1,
        per_device_train_batch_size=settings.batch_size,
        gradient_accumulation_steps=max(
            1, settings.images_per_step * settings.questions_per_image // settings.batch_size
        ),
        train_sampling_strategy="sequential",
        learning_rate=settings.learning_rate,
        gradient_checkpointing=settings.gradient_checkpointing,
        bf16=dtype == "bfloat16",
        use_cpu=not torch.cuda.is_available(),
        fp16=dtype == "float16",
        dataloader_num_workers=4 if torch.cuda.is_available() else 0,
        max_length=None,
        logging_steps=1,
        save_strategy="no",
        report_to="none",
    )
    processor = stage.vlm.chat.processor
    trainer = SFTTrainer(stage.model, config, train_dataset=Dataset.from_list(rows), processing_class=processor)
    start = clock()
    trainer.train()
    return {"seconds": clock() - start, "loss": trainer.state.log_history[0]["loss"], "gigabytes": peak_gigabytes()}


def main(side: str, profile: bool = False, **chosen: object) -> dict:
    fixed = {"engine": "shared" if side == "shared" else "plain", "bsi_steps": 0, "boxes": DEFAULT_CONVENTION}
    settings = TrainSettings(**chosen, **fixed, validate_every=10**9, checkpoint_every=10**9)
    settings = settings.model_copy(update={"dtype": choose_dtype(settings.dtype, settings.device)})
    split = open_split(settings.data, "train")

    def base_model() -> Vlm:
        if settings.model not in ARCHITECTURES:
            return load_vlm(settings.model_settings)
        questions = [case.question for case in split.cases()]
        texts = [f"{prompt_text(one, split.tasks[one.task])} {one.answer * (one.kind != 'boxes')}" for one in questions]
        return random_vlm(settings.model, texts, settings.image_size, settings.dtype)

    images = list(range(settings.steps * settings.images_per_step))
    stage = TimedEpoch(settings, TrainingData(split, Survey, None, {}), base_model, settings.steps, lambda: images)
    with tempfile.TemporaryDirectory() as out:
        run = timed_trl(stage, Path(out)) if side == "trl" else timed_ivqa(stage, Path(out), profile)
    return run | {"questions": sum(len(sample.turns) for sample in stage.samples)}


if __name__ == "__main__":
    arguments = json.loads(sys.argv[1])
    with left_out(*arguments.pop("without", [])):
        print("\n" + json.dumps(main(**arguments)))
