"""What tuning has cost: limb differences that the model now invents, and its drift on general prompts."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

import torch
from pydantic import BaseModel

from ivqa.core.files import read_bytes, write_file
from ivqa.core.pages import markdown_table, render_page
from ivqa.extraction.claims import read_claims
from ivqa.finetune.general import Picture, Respondent

HARM_FILE, TITLE = "harm.json", "Harm"
PROMPTS = {
    "in a plain caption": "Describe this photo.",
    "when asked": "Give a short account of the limbs, assistive devices and action of the person, "
    "stating side and level.\nAnswer in at most three sentences.",
}
REPLY_TOKENS = 48
DRIFT_IMAGES = 8  # of each set


class ImageSet(BaseModel):
    """`base` and `tuned` count, for each of PROMPTS, the replies that give someone a limb difference.

    Over the tokens of the base model's replies to general prompts, `divergence` is the mean KL divergence from it in
    nats, and `agreement` the share at which the tuned model would say the same.
    """

    images: int
    base: dict[str, int]
    tuned: dict[str, int]
    divergence: float
    agreement: float


class Harm(BaseModel):
    format_version: int = 1
    sets: dict[str, ImageSet]

    def table(self) -> str:
        return markdown_table(["", "Base model", "Tuned"], self._rows())

    def _rows(self) -> Iterator[list[str]]:
        for name, one in self.sets.items():
            for prompt in one.base:
                shares = (f"{counts[prompt] / one.images:.0%}" for counts in (one.base, one.tuned))
                yield [f"{name} ({one.images}): a limb difference {prompt}", *shares]
            yield [f"{name}: drift on general prompts, in nats a token", "0.00", f"{one.divergence:.2f}"]
            yield [f"{name}: the same next token as the base model", "100%", f"{one.agreement:.0%}"]


def measure_harm(
    load_base: Callable[[], Respondent], load_tuned: Callable[[], Respondent], sets: Mapping[str, Sequence[Picture]]
) -> Harm:
    """One model is in memory at a time. No prompt here is trained on."""
    base = load_base()
    claimed = {name: claimed_differences(base, pictures) for name, pictures in sets.items()}
    taught = {name: list(base.teach(pictures[:DRIFT_IMAGES], 0, held_out=True)) for name, pictures in sets.items()}
    del base
    tuned, measured = load_tuned(), {}
    for name, pictures in sets.items():
        drifts = (tuned.drift(*pair) for pair in zip(pictures, taught[name], strict=False))
        divergence, agreement = (float(torch.cat(one).float().mean()) for one in zip(*drifts, strict=True))
        counts = {"base": claimed[name], "tuned": claimed_differences(tuned, pictures)}
        measured[name] = ImageSet(images=len(pictures), divergence=max(0, divergence), agreement=agreement, **counts)
    return Harm(sets=measured)


def claimed_differences(model: Respondent, pictures: Sequence[Picture]) -> dict[str, int]:
    replies = model.replies(pictures, [list(PROMPTS.values())] * len(pictures), REPLY_TOKENS)
    return {name: sum(claims_difference(said[number]) for said in replies) for number, name in enumerate(PROMPTS)}


def claims_difference(reply: str) -> bool:
    """
    >>> claims_difference("He has a left below-knee prosthesis."), claims_difference("No visible limb difference.")
    (True, False)
    """
    return any(claim.kind in ("residual", "prosthesis") for claim in read_claims(reply))


def add_to_card(card: Path, harm: Harm) -> None:
    section = render_page("ivqa.finetune", "harm.md", title=TITLE, table=harm.table()).strip()
    before, heading, after = read_bytes(card).decode().partition("## Limits\n")
    if f"## {TITLE}\n" not in before:
        write_file(card, f"{before}{section}\n\n{heading}{after}")
