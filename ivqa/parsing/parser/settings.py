"""The settings of `ivqa parsing train`, and the record saved with a trained parser. No torch is imported."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field, model_validator

from ivqa.core.files import user_path
from ivqa.core.records import parse_record, read_settings
from ivqa.models.settings import Dtype
from ivqa.parsing.classes import ClassList
from ivqa.training.recipes import RECIPES
from ivqa.training.settings import LoopSettings

FCN, CHAINS, UNIPARSER, AIPARSING, SEGNEXT = ARCHITECTURES = ("fcn", "chains", "uniparser", "aiparsing", "segnext")
CONVOLUTIONAL_BACKBONE, TRANSFORMER_BACKBONE = "resnet50.a1_in1k", "facebook/dinov2-small"
HUB_MODELS = {"segformer": "nvidia/mit-b2", "mask2former": "facebook/mask2former-swin-tiny-ade-semantic"}
PARSER_FOLDER, PARSER_FILE = "parser", "ivqa_parser.json"


class ParserSettings(LoopSettings):
    """`model` is chains, fcn, uniparser, aiparsing, segnext, segformer, mask2former, the id or folder of a
    transformers segmentation model, or a trained parser.

    fcn, uniparser and aiparsing stand on the timm model `backbone`, with its Hub weights, those in the file
    `backbone_weights`, or random ones if not `pretrained`. chains stands on a frozen DINOv2, by default the small one.
    `width` is the channels of a decoder other than the FCN's. The weights of the losses are beside a cross-entropy of
    weight 1; 0 turns one off, and a parser without `chain_loss` has no limb chains. `train_images` is as --limit.
    Up to `memory_gb` of resized images are kept in memory; the rest are read again at each use.
    """

    model: str = FCN
    backbone: str = CONVOLUTIONAL_BACKBONE
    backbone_weights: Path | None = None
    pretrained: bool = True
    width: int | None = Field(default=None, ge=32, le=1024, multiple_of=32)
    train_images: int | None = Field(default=None, ge=1)
    image_size: int = Field(default=512, ge=64, multiple_of=32)
    steps: int = Field(default=10_000, ge=1)
    images_per_step: int = Field(default=16, ge=1)
    learning_rate: float | None = Field(default=None, gt=0)
    backbone_rate_share: float = Field(default=0.5, ge=0)
    weight_decay: float = Field(default=0.05, ge=0)
    final_rate: float = Field(default=0.01, ge=0, le=1)
    dice_loss: float = Field(default=1.0, ge=0)
    boundary_loss: float = Field(default=0.2, ge=0)
    people_loss: float = Field(default=3.0, ge=0)
    chain_loss: float = Field(default=0.5, ge=0)
    rare_sampling: bool = True
    checkpoint_every: int = Field(default=250, ge=1)
    validate_every: int = Field(default=1000, ge=0)
    validation_images: int = Field(default=200, ge=1)
    memory_gb: float = Field(default=4, ge=0)
    dtype: Dtype = "auto"
    device: str | None = None


def read_parser_settings(config: Path | None, flags: Mapping[str, Any]) -> ParserSettings:
    """The settings of a YAML file or a shipped recipe, overridden by those among `flags` that are not None."""
    if config and not user_path(config).is_file() and (shipped := RECIPES / "parsing" / f"{config}.yaml").is_file():
        config = shipped
    given = {name: flags[name] for name in ParserSettings.model_fields if flags.get(name) is not None}
    return parse_record(
        ParserSettings, read_settings(ParserSettings, config) | given, config or "The training settings"
    )


class ParserRecord(BaseModel):
    """Saved beside the weights. A parser with no `architecture` is a plain transformers folder.

    Format version 1 has no `architecture`: there, a `backbone` marks an FCN.
    """

    format_version: int = 2
    architecture: Literal["fcn", "chains", "uniparser", "aiparsing", "segnext"] | None = None
    backbone: str | None
    backbone_config: dict[str, Any] | None = None
    width: int | None = Field(default=None, ge=32, le=1024, multiple_of=32)
    has_chains: bool = False
    image_size: int
    separates_people: bool
    classes: list[str]
    groups: dict[str, list[str]]

    @model_validator(mode="after")
    def _from_version_1(self) -> "ParserRecord":
        if self.backbone and not self.architecture:
            self.architecture = "fcn"
        return self

    @classmethod
    def of(cls, classes: ClassList, **fields: Any) -> "ParserRecord":
        listed = classes.as_record()  # which has a format version of its own
        return cls(classes=listed["classes"], groups=listed["groups"], **fields)

    def without_path(self) -> "ParserRecord":
        """Hide the local path of a frozen backbone. It is saved with the weights, so the path is not needed."""
        path = Path(self.backbone or "")
        is_local = self.backbone_config and (path.is_absolute() or len(path.parts) > 2 or path.is_dir())
        return self.model_copy(update={"backbone": path.name}) if is_local else self

    def class_list(self) -> ClassList:
        return ClassList.of(self.classes, self.groups)
