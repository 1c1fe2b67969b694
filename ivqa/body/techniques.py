"""The adaptive techniques that an action calls for, given a person's limbs and aids."""

from collections.abc import Collection

from ivqa.body.actions import ACTIONS
from ivqa.body.tables import read_table

_TABLE = read_table("techniques.yaml")
TECHNIQUES: dict[str, dict[str, str]] = _TABLE["techniques"]
_DEMANDS = {
    kind: {action: demand for demand, actions in _TABLE.get(f"{kind}s", {}).items() for action in actions}
    for kind in ("arm", "leg")
}
# The columns of `arm_steps` and `leg_steps`, by the keys of `techniques` that each fills.
_COLUMNS: dict[str, list[tuple[str, ...]]] = {
    "arm": [("other_than_residual", "other_than_prosthesis"), ("residual", "prosthesis"), ("both_residual",)],
    "leg": [("other_than_residual",), ("prosthesis",)],
}
_USUAL_DEMAND = {"arm": "two_hands", "leg": "balance"}


def techniques_for(action: str, kind: str) -> dict[str, str]:
    """The sentences for what the action demands of an arm or a leg. There are none where it demands nothing."""
    demand = _DEMANDS[kind].get(action, "") if action in ACTIONS else _USUAL_DEMAND[kind]
    own = zip(_COLUMNS[kind], _TABLE.get(f"{kind}_steps", {}).get(action, ()), strict=False)
    return TECHNIQUES.get(demand, {}) | {key: sentence for keys, sentence in own for key in keys}


def limb_technique(action: str, kind: str, state: str, aids: Collection[str]) -> str | None:
    """What to do with a residual limb or a prosthesis, if the action uses it.

    >>> limb_technique("walking", "leg", "prosthesis", []), limb_technique("waving", "leg", "prosthesis", [])
    ('Load your {limb} evenly at each step.', None)
    """
    return techniques_for(action, kind).get("seated" if kind == "leg" and "wheelchair" in aids else state)


def aid_technique(action: str, aid: str) -> str:
    return (TECHNIQUES["any"] | techniques_for(action, "leg"))[aid]
