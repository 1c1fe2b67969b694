"""Actions, stances and poses, as `actions.yaml` and `stances.yaml` give them for a right-handed person."""

from functools import cache
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict

from ivqa.core.files import read_yaml
from ivqa.core.records import parse_record
from ivqa.render.assets import LATEST, VERSIONS, asset_path, read_assets

Triple = tuple[float, float, float]  # right, forward, up
Side = Literal["left", "right"]
Anchor = Literal["ground", "hips", "mouth", "crown", "left_hand", "right_hand", "left_foot", "right_foot"]
SpecType = TypeVar("SpecType", bound="Spec")


class Spec(BaseModel):
    """An entry of one of the data files."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class Hand(Spec):
    """Where the middle of a hand goes. An arm that cannot reach so far points there."""

    at: Triple
    of: Anchor = "hips"
    elbow: Triple | None = None  # the way that the elbow points; by default back and a little out
    thumb: Triple | None = None  # the way from the little finger's knuckle to the index finger's
    curl: float = 14  # degrees at each finger joint
    grips: bool = False  # then it takes a hand or a working prosthesis


class Foot(Spec):
    """Where a sole goes, from the ground beneath the hips."""

    at: Triple
    knee: Triple | None = None  # the way that the knee points; by default that of the toes
    pitch: float = 0  # degrees, toes down
    turn: float = 7  # degrees, toes out


class Pose(Spec):
    """Angles are degrees: forwards for `lean` and `nod`, to the right for `tilt`, and to the left for the others."""

    hips: float = 1.0  # height, which is lowered until both feet can be reached
    turn: float = 0
    lean: float = 0
    tilt: float = 0
    twist: float = 0
    look: float = 0
    nod: float = 0
    lie: float = 0  # tips the finished pose forwards about the hips, which end `lie_height` above the ground
    lie_height: float = 0
    left_hand: Hand | None = None  # a hand that is given no place is at ease
    right_hand: Hand | None = None
    left_foot: Foot = Foot(at=(-0.12, 0, 0))
    right_foot: Foot = Foot(at=(0.12, 0, 0))

    def hand(self, side: str) -> Hand | None:
        return self.left_hand if side == "left" else self.right_hand

    def foot(self, side: str) -> Foot:
        return self.left_foot if side == "left" else self.right_foot

    def overlaid(self, other: "Pose") -> "Pose":
        return self.model_copy(update={name: getattr(other, name) for name in other.model_fields_set})


class Placement(Spec):
    """A prop of `props.yaml`, put somewhere. Its own up axis follows `aim`, or points at `towards`."""

    prop: str
    of: Anchor = "ground"
    at: Triple = (0, 0, 0)
    aim: Triple = (0, 0, 1)
    towards: Anchor | None = None
    spin: float = 0  # degrees about its own up axis
    worn: bool = False  # only on the person's own hand or foot
    clue: bool = True  # the action cannot be told without seeing it


class Stance(Spec):
    """How a body is held up."""

    pose: Pose = Pose()
    props: list[Placement] = []
    stands_on: list[Side | Literal["either"]] = ["left", "right"]
    bends_knees: bool = False  # so far that a leg with no knee joint cannot follow
    aid: Literal["wheelchair", "crutch"] | None = None
    crutch_tips: dict[Side, Triple] = {}
    resting_hands: list[Hand] = []  # places for a right hand that has nothing to do
    posture: Literal["upright", "seated", "other"] | None = None  # by default seated if it takes no leg, else upright


class ActionSpec(Spec):
    stances: list[str]
    pose: Pose = Pose()  # laid over the stance's
    props: list[Placement] = []
    shows: list[Anchor] = []  # what must be seen besides the props
    seen_from: list[tuple[float, float]] = [(0, 180)]  # ranges of degrees away from the front
    # Only version 2 uses the rest.
    from_above: bool = False  # the camera has to look down on it
    partner: float = 0  # it takes two, who face each other from so far on either side of their middle
    outfit: Literal["gi", "swimwear"] | None = None
    needs_bare: str | None = None  # a limb that must end with no prosthesis on it
    wheelchairs: list[str] = ["wheelchair", "active wheelchair", "powered wheelchair"]


def read_specs(kind: type[SpecType], file: str, entries: dict[str, Any] | None = None) -> dict[str, SpecType]:
    return {
        name: parse_record(kind, entry, f"{file}: {name}") for name, entry in (entries or read_assets(file)).items()
    }


@cache
def stances() -> dict[str, Stance]:
    return read_specs(Stance, "stances.yaml")


@cache
def actions(version: int = LATEST) -> dict[str, ActionSpec]:
    entries: dict[str, Any] = {}
    for earlier in VERSIONS[:version]:
        for name, entry in read_yaml(asset_path(earlier, "actions.yaml")).items():
            entries[name] = entries.get(name, {}) | entry
    return read_specs(ActionSpec, "actions.yaml", entries)


@cache
def pose_of(action: str, stance: str, version: int) -> Pose:
    return stances()[stance].pose.overlaid(actions(version)[action].pose)
