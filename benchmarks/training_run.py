"""One timed epoch of ivqa's loop or of TRL's, in a process of its own so that its peak memory is its own.

Preparing the images is timed on every side. Loading the model, the self-check and checkpoints are not.
"""

import json
import sys
import tempfile
from pathlib import Path

import torch
from PIL import ImageOps

from benchmarks.random_vlm import ARCHITECTURES, random_vlm
from benchmarks.timing import clock, peak_gigabytes
from ivqa.data.opening import open_split
from ivqa.models.weights import load_vlm
from ivqa.scoring.boxes import DEFAULT_CONVENTION
from ivqa.scoring.prompts import prompt_text
from ivqa.tuning.loop.fit import fit
from ivqa.tuning.loop.log import read_log
from ivqa.tuning.loop.run import open_run
from ivqa.tuning.loop.stage import Draw, Stage, draws_of_step
from ivqa.tuning.lora import trainable_groups
from ivqa.tuning.samples import TASKS, Course, Sample
from ivqa.tuning.settings import TrainSettings
from ivqa.tuning.tunable import Tunable, make_tunable


def timed_ivqa(tunable: Tunable, samples: list[Sample], out: Path) -> dict:
    settings, marks = tunable.settings, {}

    def epoch(name: str) -> Stage:
        def load(draws: list[Draw]):
            if name not in marks:
                marks[name] = clock()
            return tunable.batch([samples[draw.image] for draw in draws])

        def stop() -> dict[str, float]:
            return {"score": clock() - marks[name]}

        rates = dict.fromkeys(trainable_groups(tunable.vlm), settings.learning_rate)
        return Stage(name, settings.steps, len(samples), rates, load, tunable.loss, validate=stop)

    with open_run(out, settings, {}, str(tunable.vlm.identity.dtype)) as run:
        epochs = [epoch("first"), *([epoch("later")] if tunable.is_packed else [])]
        fit(run, tunable.model, trainable_groups(tunable.vlm), epochs)
    log = read_log(out)
    seconds = {line["stage"]: line["validation"]["score"] for line in log if "validation" in line}
    return {"seconds": seconds["first"], "later": seconds.get("later"), "loss": log[0]["loss"]}


def timed_trl(tunable: Tunable, samples: list[Sample], out: Path) -> dict:
    """The same questions in the same order, so that its first loss shows whether it learns the same thing."""
    from datasets import Dataset
    from trl import SFTConfig, SFTTrainer

    settings, dtype = tunable.settings, tunable.vlm.identity.dtype
    order = Stage("first", settings.steps, len(samples), {}, None, None)
    rows = [
        {
            "images": [samples[draw.image].image],
            "prompt": [{"role": "user", "content": exchange.prompt}],
            "completion": [{"role": "assistant", "content": exchange.answer}],
        }
        for step in range(1, settings.steps + 1)
        for draw in draws_of_step(order, step, settings)
        for exchange in samples[draw.image].exchanges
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
        fp16=dtype == "float16",
        dataloader_num_workers=4 if torch.cuda.is_available() else 0,
        max_length=None,
        logging_steps=1,
        save_strategy="no",
        report_to="none",
    )
    processor = tunable.vlm.chat.processor
    trainer = SFTTrainer(tunable.model, config, train_dataset=Dataset.from_list(rows), processing_class=processor)
    start = clock()
    trainer.train()
    return {"seconds": clock() - start, "loss": trainer.state.log_history[0]["loss"]}


def main(side: str, **chosen: object) -> dict:
    engine = "shared" if side == "shared" else "plain"
    settings = TrainSettings(**chosen, engine=engine, bsi_steps=0, validate_every=10**9, checkpoint_every=10**9)
    split = open_split(settings.data, "train")
    if settings.model in ARCHITECTURES:
        questions = [case.question for case in split.cases()]
        texts = [f"{prompt_text(one, split.tasks[one.task])} {one.answer * (one.kind != 'boxes')}" for one in questions]
        vlm = random_vlm(settings.model, texts, settings.image_size, settings.dtype)
    else:
        vlm = load_vlm(settings.model_settings)
    tunable = make_tunable(vlm, settings)
    if tunable.is_packed != (side == "shared"):
        raise SystemExit("There is nothing to compare.")
    course = Course(
        TASKS, split, range(settings.steps * settings.images_per_step), settings, vlm.chat, DEFAULT_CONVENTION
    )
    samples = [course.sample(Draw(0, image)) for image in course.images]
    if torch.cuda.is_available():  # kernels are loaded on first use; a flipped image stays out of the epoch's cache
        warm_up = tunable.batch([Sample(ImageOps.flip(samples[0].image), samples[0].exchanges[:2])])
        tunable.loss(tunable.model, warm_up.inputs).backward()
        tunable.model.zero_grad()
    with tempfile.TemporaryDirectory() as out:
        run = (timed_trl if side == "trl" else timed_ivqa)(tunable, samples, Path(out))
    return run | {"questions": sum(len(sample.exchanges) for sample in samples), "gigabytes": peak_gigabytes()}


if __name__ == "__main__":
    print("\n" + json.dumps(main(**json.loads(sys.argv[1]))))
