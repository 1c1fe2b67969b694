"""One interface over our networks and the segmentation models of transformers; making, saving and loading them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoConfig, AutoModel, AutoModelForSemanticSegmentation, AutoModelForUniversalSegmentation

from ivqa.body.parts import IGNORE_ID
from ivqa.core.errors import IvqaError
from ivqa.core.files import write_json
from ivqa.models.hardware import choose_device
from ivqa.models.pretrained import loading, quietly
from ivqa.parsing.classes import ClassList
from ivqa.parsing.parser.architectures import chains, segnext
from ivqa.parsing.parser.architectures.common import Outputs
from ivqa.parsing.parser.architectures.fcn import Fcn
from ivqa.parsing.parser.augment import Targets
from ivqa.parsing.parser.folder import WEIGHTS_FILE, is_parser, open_parser
from ivqa.parsing.parser.limb_chains import links
from ivqa.parsing.parser.settings import (
    AIPARSING,
    ARCHITECTURES,
    CHAINS,
    CONVOLUTIONAL_BACKBONE,
    FCN,
    HUB_MODELS,
    PARSER_FILE,
    SEGNEXT,
    TRANSFORMER_BACKBONE,
    UNIPARSER,
    ParserRecord,
    ParserSettings,
)
from ivqa.parsing.parser.tokens import FrozenEncoder, Tokens

MASK_MODELS = ("mask2former", "maskformer")
ENCODERS = ("dinov2", "dinov2_with_registers")
DESIGN_FIELDS = {"architecture", "backbone", "backbone_config", "width"}  # of a ParserRecord


class Parser(nn.Module):
    def __init__(self, network: Any, record: ParserRecord) -> None:
        super().__init__()
        self.network, self.record, self.classes = network, record, record.class_list()
        self.predicts_masks = not record.architecture and network.config.model_type in MASK_MODELS

    @property
    def encoder(self) -> FrozenEncoder | None:
        """The frozen backbone of the `chains` network. None for the others."""
        return self.network.backbone if self.record.architecture == CHAINS else None

    @property
    def title(self) -> str:
        name = self.record.architecture or self.network.config.model_type
        return f"the {name} parser" + (f" on {self.record.backbone}" if self.record.backbone else "")

    def forward(self, pixels: Tensor, targets: Targets | None = None, tokens: Tokens | None = None) -> Outputs:
        if self.record.architecture:
            outputs = self.network(pixels, targets, *([tokens] if self.encoder else []))
            return outputs if self.record.separates_people else outputs._replace(offsets=None, people=None)
        if not self.predicts_masks:
            return Outputs(self.network(pixel_values=pixels.contiguous()).logits)
        found = self.network(pixel_values=pixels.contiguous(), **(_as_masks(targets.classes) if targets else {}))
        of_queries = found.class_queries_logits.float().softmax(dim=-1)[..., :-1]  # the last is "no object"
        votes = torch.einsum("bqc,bqhw->bchw", of_queries, found.masks_queries_logits.float().sigmoid())
        return Outputs(votes.float().clamp(min=1e-8).log(), own_loss=found.loss)

    def weight_groups(self) -> dict[str, list[nn.Parameter]]:
        if self.record.architecture:
            in_backbone: tuple[str, ...] = ("backbone.",)
        elif self.predicts_masks:
            in_backbone = ("model.pixel_level_module.encoder.",)
        else:
            in_backbone = ("backbone.", f"{self.network.base_model_prefix}.")
        groups: dict[str, list[nn.Parameter]] = {"head": [], "backbone": []}
        for name, weight in self.network.named_parameters():
            if weight.requires_grad:
                groups["backbone" if name.startswith(in_backbone) else "head"].append(weight)
        return groups

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        if self.record.architecture:
            save_file(
                {name: one.contiguous() for name, one in self.network.state_dict().items()}, folder / WEIGHTS_FILE
            )
        else:
            self.network.save_pretrained(folder)
        write_json(folder / PARSER_FILE, self.record.without_path().model_dump())


def _as_masks(classes: Tensor) -> dict[str, list[Tensor]]:
    """The targets of Mask2Former and MaskFormer. They have no ignore index, so ignored pixels are in no mask."""
    labels = [ids[ids != IGNORE_ID].unique() for ids in classes]
    masks = [(ids == present[:, None, None]).float() for ids, present in zip(classes, labels, strict=True)]
    return {"class_labels": labels, "mask_labels": masks}


def resized(values: Tensor, size: Sequence[int]) -> Tensor:
    return (
        values.float()
        if values.shape[2:] == tuple(size)
        else functional.interpolate(values.float(), tuple(size), mode="bilinear")
    )


def load_parser(path: Path | str, device: str | None = "cpu", cache_tokens: bool = False) -> Parser:
    """`path` is a trained parser's folder, its training folder, or its Hub id. A `device` of None is the best one.

    `cache_tokens` keeps a frozen backbone's output in the feature cache, for images that will be parsed again.
    """
    folder, record = open_parser(path)
    if record.architecture:
        network = _network(record)
        with loading(folder / WEIGHTS_FILE):
            network.load_state_dict(load_file(folder / WEIGHTS_FILE))
        network.to(memory_format=torch.channels_last)
    else:
        network = _transformers_model(str(folder), record.class_list())
    parser = Parser(network, record).to(choose_device(device)).eval()
    if parser.encoder:
        parser.encoder.is_cached = cache_tokens
    return parser


def _earlier_parser(settings: ParserSettings) -> tuple[Path, ParserRecord] | tuple[None, None]:
    """The trained parser that training starts from, if `settings.model` names one."""
    is_named = settings.model in (*ARCHITECTURES, *HUB_MODELS)
    return (None, None) if is_named or not is_parser(settings.model) else open_parser(settings.model)


def takes_close_ups(settings: ParserSettings) -> bool:
    _, earlier = _earlier_parser(settings)
    return (earlier.architecture if earlier else settings.model) == CHAINS


def new_parser(settings: ParserSettings, classes: ClassList, has_people: bool) -> Parser:
    """A trained parser whose classes differ from `classes` gets a new last layer."""
    folder, earlier = _earlier_parser(settings)
    design = earlier.model_dump(include=DESIGN_FIELDS) if earlier else _design(settings)
    architecture = design["architecture"]
    if architecture in (UNIPARSER, AIPARSING) and not has_people:
        raise IvqaError(f"{architecture} learns from people's masks, and the data has none. Choose fcn or segnext.")
    people = architecture in (UNIPARSER, AIPARSING) or bool(
        architecture in (FCN, CHAINS) and has_people and settings.people_loss
    )
    has_chains = bool(architecture == CHAINS and people and settings.chain_loss and links(classes).any())
    record = ParserRecord.of(
        classes, **design, image_size=settings.image_size, separates_people=people, has_chains=has_chains
    )
    if not architecture:
        return Parser(
            _transformers_model(str(folder or HUB_MODELS.get(settings.model, settings.model)), classes), record
        )
    network = _network(record, settings.pretrained and not earlier, settings.backbone_weights)
    if folder and earlier:
        of_classes = () if earlier.classes == record.classes else ("traits", "class", "parts", "quality")
        weights = load_parser(folder).network.state_dict()
        network.load_state_dict(
            {name: one for name, one in weights.items() if not name.startswith(of_classes)}, strict=False
        )
    return Parser(network, record)


def _design(settings: ParserSettings) -> dict[str, Any]:
    if settings.model not in ARCHITECTURES:
        return {"architecture": None, "backbone": None}
    design: dict[str, Any] = {
        "architecture": settings.model,
        "backbone": None if settings.model == SEGNEXT else settings.backbone,
    }
    if settings.model == CHAINS:
        name = TRANSFORMER_BACKBONE if settings.backbone == CONVOLUTIONAL_BACKBONE else settings.backbone
        with loading(f"The backbone {name}", f"Give chains a DINOv2 model, such as {TRANSFORMER_BACKBONE}."):
            config = AutoConfig.from_pretrained(name)
            if config.model_type not in ENCODERS:
                raise ValueError(f"it is a {config.model_type}")
        design |= {"backbone": name, "backbone_config": config.to_diff_dict()}
    return design | {"width": None if settings.model == FCN else settings.width}


def _network(record: ParserRecord, pretrained: bool = False, weights: Path | None = None) -> nn.Module:
    classes, backbone = record.class_list(), str(record.backbone)
    if record.architecture == CHAINS:
        return chains.Chains(_encoder(record, pretrained), classes, record.width or chains.WIDTH, record.has_chains)
    if record.architecture == SEGNEXT:
        return segnext.SegNext(classes, record.width or segnext.WIDTH)
    pyramid, channels, strides = _pyramid(backbone, pretrained, weights)
    if record.architecture == FCN:
        return Fcn(pyramid, channels, strides, classes)

    from ivqa.parsing.parser.architectures import aiparsing, uniparser  # torchvision takes a second to import

    if record.architecture == UNIPARSER:
        return uniparser.UniParser(pyramid, channels, classes, record.width or uniparser.WIDTH)
    if strides[-aiparsing.LEVELS :] != [8, 16, 32]:
        raise IvqaError(f"{backbone} does not end in strides 8, 16 and 32. Choose a --backbone such as resnet50.")
    return aiparsing.AiParsing(pyramid, channels, classes, record.width or aiparsing.WIDTH)


def _encoder(record: ParserRecord, pretrained: bool) -> FrozenEncoder:
    """The frozen DINOv2. A saved parser includes its weights, so only a new one downloads them."""
    with loading(f"The backbone {record.backbone}"), quietly():
        if pretrained:
            return FrozenEncoder(AutoModel.from_pretrained(record.backbone, dtype=torch.float32, use_safetensors=True))
        if not record.backbone_config or record.backbone_config.get("model_type") not in ENCODERS:
            raise ValueError(f"{PARSER_FILE} does not describe a DINOv2")
        return FrozenEncoder(AutoModel.from_config(AutoConfig.for_model(**record.backbone_config), dtype=torch.float32))


def _pyramid(name: str, pretrained: bool, weights: Path | None) -> tuple[nn.Module, list[int], list[int]]:
    """A timm model, and the channels and strides of its feature maps from stride 4 on."""
    import timm

    with loading(f"The backbone {name}" + (f" in {weights}" if weights and pretrained else "")):
        source = {"pretrained_cfg_overlay": {"file": _backbone_file(name, weights)}} if pretrained else {}
        backbone = timm.create_model(name, features_only=True, pretrained=pretrained, **source)
    strides = [stride for stride in backbone.feature_info.reduction() if stride >= 4]
    if len(set(strides)) < 3 or getattr(backbone, "output_fmt", "NCHW") != "NCHW":
        raise IvqaError(
            f"{name} gives no pyramid of feature maps. Choose a convolutional --backbone, such as resnet50."
        )
    return backbone, backbone.feature_info.channels()[-len(strides) :], strides


def _backbone_file(name: str, weights: Path | None) -> str:
    """The backbone's safetensors file. It is chosen here because timm would also load a pickle."""
    import timm

    if weights and weights.suffix == ".safetensors":
        return str(weights)
    if weights or not (repo := getattr(timm.get_pretrained_cfg(name), "hf_hub_id", None)):
        raise ValueError("it needs weights in a .safetensors file")
    return hf_hub_download(repo, "model.safetensors")


def _transformers_model(name: str, classes: ClassList) -> Any:
    with loading(name, f"Give {', '.join([*ARCHITECTURES, *HUB_MODELS])}, or a segmentation model's Hub id or folder."):
        config = AutoConfig.from_pretrained(name)
        config.id2label = dict(enumerate(classes.names))
        config.label2id = {label: number for number, label in enumerate(classes.names)}
        kind = (
            AutoModelForUniversalSegmentation if config.model_type in MASK_MODELS else AutoModelForSemanticSegmentation
        )
        return kind.from_pretrained(
            name, config=config, ignore_mismatched_sizes=True, dtype=torch.float32, use_safetensors=True
        )
