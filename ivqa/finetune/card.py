"""An adapter's model card, which tells how to use it with plain transformers and PEFT."""

import json
from collections.abc import Iterator
from pathlib import Path

import yaml

from ivqa.core.hub_ids import without_folders
from ivqa.core.pages import render_page
from ivqa.finetune.settings import TrainSettings
from ivqa.finetune.training_data import TrainingData
from ivqa.models.weights import Vlm
from ivqa.questions.tasks import load_tasks
from ivqa.scoring.boxes import LOG_SIZES, Convention, convention_named
from ivqa.training.run import read_log

TITLES = {"align": "Aligned adapter", "bsi": "BSI adapter"}
NO_LICENCE = "other"  # the Hub's word for terms that the card itself states
EXAMPLE_BOX, EXAMPLE_SIZE = (200, 150, 300, 450), (800, 600)


def adapter_card(run: Path, vlm: Vlm, settings: TrainSettings, data: TrainingData, stage: str) -> str:
    """It may be published, so it names folders without their paths."""
    identity, split, convention = vlm.identity, data.train, convention_named(str(settings.boxes))
    is_local = Path(identity.model).is_dir()
    header = {"library_name": "peft", "pipeline_tag": "image-text-to-text", "tags": ["ivqa", "lora", "limb-difference"]}
    header |= {"license": NO_LICENCE} | ({} if is_local else {"base_model": identity.model})
    validated = [line for line in reversed(read_log(run)) if line["stage"] == stage and "validation" in line]
    question = load_tasks()["device_grounding"].forms["all_prostheses"].wordings[0]
    text = render_page(
        "ivqa.finetune",
        "card.md",
        title=TITLES.get(stage, "Adapter"),
        base=Path(identity.model).name if is_local else identity.model,
        is_local=is_local,
        revision=identity.revision,
        settings=settings,
        stage=stage,
        source=Path(split.source).resolve().name if Path(split.source).exists() else without_folders(split.source),
        images=len(split),
        kind=split.kind,
        fingerprint=split.fingerprint,
        licences=data.survey().licences.most_common(),
        best=max(validated, key=lambda line: line["validation"]["score"], default=None),
        chat=vlm.chat,
        changes=list(_processor_changes(vlm)),
        system=repr(identity.system.strip()) if identity.system else None,
        prompt=json.dumps(f"{question}\n{convention.hint}".strip()),
        has_template=bool(getattr(vlm.processor, "chat_template", None)),
        box_rules=" ".join(_box_rules(convention)),
        example=(list(EXAMPLE_BOX), EXAMPLE_SIZE, convention.write([EXAMPLE_BOX], EXAMPLE_SIZE)),
    )
    return f"---\n{yaml.safe_dump(header)}---\n\n{text}\n"


def _processor_changes(vlm: Vlm) -> Iterator[tuple[str, object]]:
    """The keywords with which the base's processor tiles an image as it did in training."""
    makers, tuned = (
        json.loads(one.image_processor.to_json_string()) | {"image_seq_len": getattr(one, "image_seq_len", None)}
        for one in (vlm.processor, vlm.chat.processor)
    )
    return ((name, value) for name, value in tuned.items() if value != makers.get(name))


def _box_rules(convention: Convention) -> Iterator[str]:
    numbers = "y1, x1, y2, x2" if convention.y_first else "x1, y1, x2, y2"
    if convention.centre_and_size:
        yield "A box is its centre's x and y, then its width and height."
    else:
        yield f"A box is {numbers}: its top left corner, then its bottom right one."
    if convention.scale is None:
        yield "They are pixels of the image as the processor resizes it, from its top left."
    elif convention.padded_square:
        yield f"They run from 0 to {convention.scale} across the image once it is padded to a square, with it centred."
    else:
        yield f"x runs from 0 at the image's left to {convention.scale} at its right, and y likewise from its top."
    if convention.bin_centre:
        yield f"Add 0.5 to each {'of the centre' if convention.log_sizes else 'number'} first."
    if convention.log_sizes:
        yield f"A size is one digit d, which stands for 2^(d/2) / {1 / LOG_SIZES[0]:.0f} of the image's side."
