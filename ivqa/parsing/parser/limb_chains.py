"""Limb chains: a limb as a sequence of links (segments), its possible states, and the classes that each allows.

State 0 is a limb with no visible difference. The others say in which segment it ends and what is attached there.
"""

from functools import cache

import torch
from torch import Tensor
from torch.nn import functional

from ivqa.body.parts import IGNORE_ID, LIMBS, TIERS, PartClass
from ivqa.parsing.classes import ClassList, meaning_of

UPPER, LOWER, END = range(3)
LEVEL_OF_SEGMENT = {"upper_arm": UPPER, "thigh": UPPER, "forearm": LOWER, "calf": LOWER}  # the rest are the end
ENDINGS = [(level, tier) for level in (UPPER, LOWER) for tier in (None, *TIERS)]  # of states 1 to 8; None is bare
STATES = 1 + len(ENDINGS)
# A limb's links are its three intact levels, and then the residual limb or prosthesis of each ending.
INTACT_LINKS = 3
LINKS = INTACT_LINKS + len(ENDINGS)
RESIDUAL_LINKS = [INTACT_LINKS + index for index, (_, tier) in enumerate(ENDINGS) if not tier]
PROSTHESIS_LINKS = [INTACT_LINKS + index for index, (_, tier) in enumerate(ENDINGS) if tier]


def _link_of(meaning: PartClass) -> int | None:
    level = LEVEL_OF_SEGMENT.get(meaning.segment or "", END)
    if not meaning.is_difference:
        return level
    is_whole = level != END and (meaning.kind == "residual" or meaning.tier)
    return INTACT_LINKS + ENDINGS.index((level, meaning.tier)) if is_whole else None


@cache
def links(classes: ClassList) -> Tensor:
    """[classes, limbs, links]: 1 where the class is that link of that limb."""
    table = torch.zeros(len(classes), len(LIMBS), LINKS)
    for number, meaning in enumerate(map(meaning_of, classes.names)):
        if meaning.limb and (link := _link_of(meaning)) is not None:
            table[number, LIMBS.index(meaning.limb), link] = 1
    return table


def possible_states(seen: Tensor, is_partly_ignored: Tensor) -> Tensor:
    """A mask of [people, limbs, states]: the states that are consistent with the links `seen` on each limb.

    A prosthesis of unknown tier is labelled as ignored pixels. So if a person has such pixels, any limb with no visible
    hand, foot or prosthesis may wear one. As in a limb profile, a difference overrides a shoe on the same limb.
    """
    endings = seen[..., INTACT_LINKS:].unflatten(-1, (2, -1))  # [people, limbs, levels, bare and tiers]
    residual, worn = endings[..., :1], endings[..., 1:]
    wears, differs = worn.flatten(-2).any(dim=-1), endings.flatten(-2).any(dim=-1)
    may_wear = is_partly_ignored[:, None] & ~wears & (differs | ~seen[..., END])
    open_levels = (residual | ~differs[..., None, None]) & may_wear[..., None, None]
    states = torch.cat([residual & ~wears[..., None, None], worn | open_levels], dim=-1)
    return torch.cat([~differs[..., None], states.flatten(-2)], dim=-1)


def seen_links(classes: Tensor, masks: Tensor, table: Tensor) -> tuple[Tensor, Tensor]:
    """The arguments of `possible_states`, from one image's class map and its people's masks."""
    present = torch.stack([torch.bincount(classes[mask], minlength=IGNORE_ID + 1) for mask in masks]) > 0
    return torch.einsum("pc,clk->plk", present[:, : len(table)].float(), table) > 0, present[:, IGNORE_ID]


def _link_under(state: int, link: int) -> int | None:
    """The link that a pixel predicted as `link` becomes on a limb in this state, or None if it is impossible."""
    level, tier = (link, None) if link < INTACT_LINKS else ENDINGS[link - INTACT_LINKS]
    if not state:
        return None if tier else level
    ends_in, wears = ENDINGS[state - 1]
    if link < ends_in:
        return link
    if tier or (link < INTACT_LINKS and level > ends_in):  # a cosmetic prosthesis is made to look like these
        return INTACT_LINKS + state - 1 if wears else None
    return RESIDUAL_LINKS[ends_in]


def transfers(table: Tensor, states: Tensor) -> Tensor:
    """A matrix of [classes, classes] that moves each class's probability to the class that these `states` allow.

    A column of zeros is a class that this person cannot have.
    """
    moves = torch.diag(1 - table.sum(dim=(1, 2)))
    for limb, state in enumerate(states.tolist()):
        for source, link in table[:, limb].nonzero().tolist():
            if (becomes := _link_under(state, link)) == link:
                moves[source, source] = 1
            elif becomes is not None:
                moves[source] = table[:, limb, becomes]
    return moves


def likeliest_states(pairs: Tensor) -> tuple[Tensor, Tensor]:
    """The most likely states, [people, limbs], and their joint probability for each person.

    `pairs` has logits of [people, arms and legs, the left one's state, the right one's state].
    """
    best, place = functional.log_softmax(pairs.flatten(2), dim=2).max(dim=2)
    return torch.stack([place // STATES, place % STATES], dim=2).flatten(1), best.sum(dim=1).exp()
