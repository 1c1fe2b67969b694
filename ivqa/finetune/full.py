"""Full fine-tuning (`lora_rank: 0`): the model's own weights train, and the result is an ordinary checkpoint."""

from pathlib import Path

from torch import nn

from ivqa.core.distributed import is_main_process
from ivqa.core.files import staged
from ivqa.finetune.lora import check_tunable, checkpoint_activations
from ivqa.finetune.settings import TrainSettings
from ivqa.finetune.standalone import save_standalone
from ivqa.models.settings import AdapterSettings
from ivqa.models.weights import Vlm
from ivqa.training.checkpoints import gathered
from ivqa.training.loop import Group

MODEL, BSI_MODEL = "model", "bsi_model"


def train_whole(vlm: Vlm, settings: TrainSettings) -> dict[str, Group]:
    """Freeze all but the language model with its head, the projector and maybe the vision encoder, and give those."""
    check_tunable(vlm, settings)
    rates = {"language_model": settings.learning_rate, "projector": settings.connector_rate}
    rates |= {"vision_encoder": settings.learning_rate} if settings.tower_lora else {}
    groups: dict[str, list[nn.Parameter]] = {name: [] for name in rates}
    head = set(vlm.network.get_output_embeddings().parameters())
    for name, weight in vlm.network.named_parameters():
        part = "language_model" if weight in head else vlm.structure.part_of(name)
        weight.requires_grad_(part in rates)
        if part in rates:
            groups[part].append(weight)
    if settings.gradient_checkpointing:
        checkpoint_activations(vlm)
    return {name: Group(weights, rates[name]) for name, weights in groups.items() if weights}


def save_model(folders: list[Path], vlm: Vlm, tuned: AdapterSettings) -> None:
    """Write it to each folder that an earlier attempt has not. Every process must call it."""
    network = vlm.network
    tied = dict(network.named_parameters(remove_duplicate=False)).keys() - dict(network.named_parameters()).keys()
    weights = gathered({name: weight for name, weight in network.state_dict().items() if name not in tied})
    for folder in folders:
        if is_main_process() and not folder.exists():
            with staged(folder) as draft:
                save_standalone(draft, vlm, dict(weights), tuned)
