"""The two linear maps that alignment trains beside its LoRA. Both read whitened states, on which they learn fast."""

from typing import Any

import torch
from torch import Tensor, nn

from ivqa.finetune.bsi.dense_targets import SIGN_WEIGHTS, TARGETS
from ivqa.finetune.lora import adapter_copy
from ivqa.models.weights import Vlm

FIRST_LOGIT = -4  # most patches show nothing
RIDGE = 0.3  # of a direction's mean energy


def whitening(states: Tensor) -> Tensor:
    """[width, width], from [samples, width]. It is not centred, since a projector may have no bias."""
    energies, directions = torch.linalg.eigh(states.T.double() @ states.double() / len(states))
    return (directions * (energies + RIDGE * energies.mean()).rsqrt() @ directions.T).float()


class Head(nn.Module):
    """From a patch's state to the logits of TARGETS. It only teaches the vision encoder, and is then thrown away."""

    whitening: Tensor
    mix: Tensor

    def __init__(self, whitening: Tensor) -> None:
        super().__init__()
        mix = torch.eye(len(TARGETS))  # the side, learned on all limbs, adds to the logits of the sites
        for row, name in enumerate(SIGN_WEIGHTS):
            mix[row, TARGETS.index("is_left")] = (name.startswith("left") - name.startswith("right")) / 2
        self.register_buffer("mix", mix)
        self.register_buffer("whitening", whitening)
        self.weight = nn.Parameter(torch.zeros(len(TARGETS), len(whitening)))
        self.bias = nn.Parameter(torch.tensor([float(FIRST_LOGIT * (name in SIGN_WEIGHTS)) for name in TARGETS]))

    def forward(self, states: Tensor) -> Tensor:
        with torch.autocast(states.device.type, enabled=False):
            return (states.float() @ (self.weight @ self.whitening).T + self.bias) @ self.mix.T


class CodeWriter(nn.Module):
    """An addition to the projector's last matrix that writes along the code's directions, and nowhere else.

    Where that matrix reads several patches side by side, all of them share one map.
    """

    whitening: Tensor
    code: Tensor

    def __init__(self, whitening: Tensor, code: Tensor) -> None:
        super().__init__()
        self.register_buffer("whitening", whitening)
        self.register_buffer("code", code)
        self.weight = nn.Parameter(torch.zeros(code.shape[1], len(whitening)))

    def add(self, _: nn.Module, args: tuple[Tensor, ...], output: Tensor) -> Tensor:
        """A forward hook for that layer."""
        with torch.autocast(output.device.type, enabled=False):
            states = args[0].float().unflatten(-1, (-1, len(self.whitening))).mean(dim=-2)
            return (output + states @ (self.weight @ self.whitening).T @ self.code.T).to(output.dtype)

    def added_to(self, matrix: Tensor, weight: Tensor) -> Tensor:
        """The matrix that gives by itself what it gave with the hook. `weight` is this module's, unsharded."""
        patches = matrix.shape[1] // len(self.whitening)
        return matrix + (self.code.cpu() @ weight @ self.whitening.cpu()).repeat(1, patches) / patches


def last_layer(vlm: Vlm) -> tuple[nn.Linear, int] | None:
    """In the adapter's copy of the projector, the layer that gives the image tokens and the width of what it reads."""
    projector: Any = vlm.network.get_submodule([one for one in vlm.structure.projectors if "deepstack" not in one][-1])
    layers = [module for module in adapter_copy(projector).modules() if isinstance(module, nn.Linear)]
    if not layers or layers[-1].out_features != vlm.network.get_input_embeddings().embedding_dim:
        return None
    width, patch = layers[-1].in_features, vlm.network.config.vision_config.hidden_size
    return layers[-1], patch if len(layers) == 1 and not width % patch else width
