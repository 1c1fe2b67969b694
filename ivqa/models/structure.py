"""Finding the vision tower, the connector and the language model inside any VLM, from its structure."""

from dataclasses import dataclass

from torch import nn
from transformers import PreTrainedModel


@dataclass(frozen=True)
class Structure:
    """Module names, as `get_submodule` takes them.

    The connectors turn the tower's output into tokens for the language model. Some families keep them inside the
    tower (Qwen's mergers). `tower` is None, and there are no connectors, for a model that has no separate tower.
    """

    language_model: str
    tower: str | None
    connectors: tuple[str, ...]

    def part_of(self, name: str) -> str:
        """Which part a module or a parameter belongs to: `connector`, `tower`, `language_model` or `other`.

        >>> Structure("model.text", "model.visual", ("model.visual.merger",)).part_of("model.visual.merger.weight")
        'connector'
        """
        parts = [("connector", root) for root in self.connectors]
        parts += [("tower", self.tower or ""), ("language_model", self.language_model)]
        return next((part for part, root in parts if f"{name}.".startswith(f"{root}.")), "other")


def find_structure(network: PreTrainedModel) -> Structure:
    names = {module: name for name, module in network.named_modules()}
    language_model = network.get_decoder()
    vision_config = getattr(network.config, "vision_config", None)
    towers = (module for module in names if type(getattr(module, "config", None)) is type(vision_config))
    tower = next(towers, None) if vision_config else None
    if tower is None:
        return Structure(names[language_model], None, ())

    siblings = network.get_submodule(names[tower].rpartition(".")[0]).children()
    taken = {tower, language_model, network.get_output_embeddings()}
    found = [module for module in siblings if taken.isdisjoint(module.modules()) and "audio" not in names[module]]
    found += [module for name, module in tower.named_children() if "merger" in name]
    connectors = [one for module in found for one in (module if isinstance(module, nn.ModuleList) else [module])]
    return Structure(names[language_model], names[tower], tuple(names[one] for one in connectors if _size(one)))


def tower_blocks(network: PreTrainedModel, structure: Structure) -> list[nn.Module]:
    """The tower's transformer blocks, where nearly all of its work is done."""
    stacks: list[nn.ModuleList] = [
        module
        for name, module in network.named_modules()
        if isinstance(module, nn.ModuleList) and structure.part_of(f"{name}.0") == "tower"
    ]
    largest = max(stacks, key=_size, default=nn.ModuleList())
    return list(largest)


def _size(module: nn.Module) -> int:
    return sum(parameter.numel() for parameter in module.parameters())
