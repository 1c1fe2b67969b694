"""Posing a body by inverse kinematics, from the target positions of its hands and feet."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from ivqa.body.parts import SIDES
from ivqa.render.actions import Foot, Hand, Pose
from ivqa.render.bodies import Body, limb_joints, rig
from ivqa.render.geometry import (
    FORWARD,
    RIGHT,
    SIGN_OF_SIDE,
    UP,
    Array,
    frame,
    length,
    ramp,
    rotation,
    square_to,
    swing,
    unit,
)
from ivqa.render.mesh import Mesh

WRIST_TO_GRIP = 0.085
PALM_TO_GRIP = 0.027
ANKLE_TO_BALL = 0.14
ANKLE_TO_HEEL = 0.05
EYES_TO_MOUTH = np.array([0, 0.03, -0.07])
EYES_TO_CROWN = np.array([0, -0.065, 0.045])  # the middle of the skull's dome


def bend(root: Array, target: Array, upper: float, lower: float, pole: Array) -> tuple[Array, Array, Array]:
    """Two-bone inverse kinematics: both bones' directions and the joint's axis. The joint bends towards `pole`."""
    line = unit(target - root)
    distance = np.clip(length(target - root), abs(upper - lower) + 0.02, 0.9995 * (upper + lower))
    along = (upper**2 - lower**2 + distance**2) / (2 * distance)
    outwards = square_to(pole, line)
    joint = line * along + outwards * np.sqrt(upper**2 - along**2)
    return unit(joint), unit(line * distance - joint), np.cross(outwards, line)


class Skeleton:
    """A body in a pose. The legs on `straight_sides` have no knee to bend."""

    def __init__(self, body: Body, pose: Pose, straight_sides: Collection[str] = ()) -> None:
        self.body = body
        self._turns: dict[str, Array] = {}  # from the rest pose, in world axes; other bones follow their parents
        self._shift = np.zeros(3)
        self.anchors: dict[str, Array] = {"ground": np.zeros(3)}
        self._pose_trunk(pose)
        self._lower_hips(pose)
        for side in SIDES:
            self._pose_leg(side, pose.foot(side), side in straight_sides)
        # The right hand comes first because the left one may be placed by it.
        for side in ("right", "left"):
            hand = pose.hand(side)
            assert hand is not None
            self._pose_arm(side, hand)
        if pose.lie:
            self._tip_over(pose)

    def turn_of(self, bone: str) -> Array:
        return self._rotations[rig().bones[bone]]

    def follow(self, bone: str, rest_points: Array) -> Array:
        """Where points of the rest pose are now, if they move with `bone`."""
        return rest_points @ self.turn_of(bone).T + self._offsets[rig().bones[bone]]

    def joint(self, bone: str) -> Array:
        return self.follow(bone, self.body.joints[bone])

    def chain(self, limb: str) -> list[Array]:
        return [self.joint(bone) for bone in limb_joints(limb)]

    def carry(self, bone: str, mesh: Mesh) -> Mesh:
        return replace(mesh, vertices=self.follow(bone, mesh.vertices), weights=None)

    def skin(self, mesh: Mesh) -> Mesh:
        """Linear blend skinning of a rest-pose mesh."""
        assert mesh.weights is not None
        per_bone = np.concatenate([self._rotations, self._offsets[..., None]], axis=2).astype(np.float32)
        per_vertex = (mesh.weights @ per_bone.reshape(-1, 12)).reshape(-1, 3, 4)
        vertices = np.einsum("vij,vj->vi", per_vertex[..., :3], mesh.vertices) + per_vertex[..., 3]
        return replace(mesh, vertices=vertices, weights=None)

    def _update_transforms(self) -> None:
        """Forward kinematics: update every bone's transform from the rotations chosen so far."""
        self._rotations = np.empty((len(rig().bones), 3, 3))
        self._offsets = np.empty((len(rig().bones), 3))
        for (name, bone), parent in zip(rig().bones.items(), rig().parents, strict=True):
            rest = self.body.joints[name]
            head = rest + self._shift if parent < 0 else self._rotations[parent] @ rest + self._offsets[parent]
            self._rotations[bone] = self._turns.get(name, self._rotations[parent])
            self._offsets[bone] = head - self._rotations[bone] @ rest

    def _tip_over(self, pose: Pose) -> None:
        turn = rotation(RIGHT, -pose.lie)
        shift = UP * pose.lie_height - turn @ self.anchors["hips"]
        self._rotations, self._offsets = turn @ self._rotations, self._offsets @ turn.T + shift
        self.anchors |= {name: turn @ place + shift for name, place in self.anchors.items() if name != "ground"}

    def _pose_trunk(self, pose: Pose) -> None:
        for bone, share in (("root", 0.0), ("spine04", 0.5), ("spine02", 1.0)):
            self._turns[bone] = (
                rotation(UP, pose.turn)
                @ rotation(RIGHT, -pose.lean * (0.6 + 0.4 * share))
                @ rotation(FORWARD, pose.tilt * share)
                @ rotation(UP, pose.twist * share)
            )
        facing = pose.turn + pose.twist
        self._turns["neck02"] = rotation(UP, (facing + pose.look) / 2) @ rotation(RIGHT, -(pose.lean + pose.nod) / 2)
        self._turns["head"] = rotation(UP, pose.look) @ rotation(FORWARD, pose.tilt / 2) @ rotation(RIGHT, -pose.nod)
        self._update_transforms()

    def _ankle_target(self, side: str, foot: Foot) -> Array:
        tip = np.sin(np.radians(foot.pitch))
        height = self.body.joints[f"{side}_foot"][2] * np.cos(np.radians(foot.pitch))
        return foot.at + UP * (height + max(ANKLE_TO_BALL * tip, -ANKLE_TO_HEEL * tip))

    def _lower_hips(self, pose: Pose) -> None:
        hips = (self.joint("left_upperleg01") + self.joint("right_upperleg01")) / 2
        height = pose.hips
        for side in SIDES:
            hip, knee, ankle = self.chain(f"{side}_leg")
            target = self._ankle_target(side, pose.foot(side))
            leg = 0.998 * (length(knee - hip) + length(ankle - knee))
            spread = length((target - (hip - hips))[:2])
            height = min(height, target[2] + np.sqrt(max(leg**2 - spread**2, 0)))
        self._shift = UP * height - hips
        self._update_transforms()
        eyes = (self.body.joints["left_eye"] + self.body.joints["right_eye"]) / 2
        self.anchors |= {"hips": UP * height, "mouth": self.follow("head", eyes + EYES_TO_MOUTH)}
        self.anchors["crown"] = self.follow("head", eyes + EYES_TO_CROWN)

    def _pose_leg(self, side: str, foot: Foot, straight: bool) -> None:
        rest_hip, rest_knee, rest_ankle = self.body.chain(f"{side}_leg")
        thigh, calf = rest_knee - rest_hip, rest_ankle - rest_knee
        hip, target = self.joint(f"{side}_upperleg01"), self._ankle_target(side, foot)
        if straight:
            target = hip + 2 * unit(target - hip)
        toes_out = rotation(UP, -SIGN_OF_SIDE[side] * foot.turn)
        pole = toes_out @ FORWARD + 0.3 * UP if foot.knee is None else np.array(foot.knee)
        upper, lower, hinge = bend(hip, target, float(length(thigh)), float(length(calf)), pole)
        self._turns |= {
            f"{side}_upperleg01": frame(upper, hinge) @ frame(unit(thigh), -RIGHT).T,
            f"{side}_lowerleg01": frame(lower, hinge) @ frame(unit(calf), -RIGHT).T,
            f"{side}_foot": toes_out @ rotation(RIGHT, -foot.pitch),
        }
        self._update_transforms()
        self.anchors[f"{side}_foot"] = self.joint(f"{side}_foot")

    def _pose_arm(self, side: str, hand: Hand) -> None:
        sign, chest = SIGN_OF_SIDE[side], self._turns["spine02"]
        rest_shoulder, rest_elbow, rest_wrist = self.body.chain(f"{side}_arm")
        upper_arm, forearm = rest_elbow - rest_shoulder, rest_wrist - rest_elbow
        target = self.anchors[hand.of] + hand.at
        raised = ramp(unit(target - self.joint(f"{side}_upperarm01"))[2], -0.2, 0.9)
        self._turns[f"{side}_clavicle"] = chest @ rotation(FORWARD, sign * (3 - 18 * float(raised)))
        self._update_transforms()

        pole = chest @ [0.45 * sign, -0.8, -0.6] if hand.elbow is None else np.array(hand.elbow)
        lengths = float(length(upper_arm)), float(length(forearm)) + WRIST_TO_GRIP
        upper, lower, hinge = bend(self.joint(f"{side}_upperarm01"), target, *lengths, pole)
        rest_hinge = np.cross(upper_arm, forearm)
        self._turns |= {
            # The shoulder takes the swing without the twist, which would wring it.
            f"{side}_shoulder01": swing(chest @ unit(upper_arm), upper, 0.25) @ chest,
            f"{side}_upperarm01": swing(chest @ unit(upper_arm), upper) @ chest,
            f"{side}_upperarm02": frame(upper, hinge) @ frame(unit(upper_arm), rest_hinge).T,
            f"{side}_lowerarm01": frame(lower, hinge) @ frame(unit(forearm), rest_hinge).T,
        }
        self._pose_hand(side, hand, lower)

    def _pose_hand(self, side: str, hand: Hand, forearm: Array) -> None:
        rest, untwisted = self.body.joints, self._turns[f"{side}_lowerarm01"]
        fingers = unit(rest[f"{side}_finger3-1"] - rest[f"{side}_wrist"])
        knuckles = square_to(rest[f"{side}_finger2-1"] - rest[f"{side}_finger5-1"], fingers)
        wrist = untwisted
        if hand.thumb is not None:
            thumb = unit(hand.thumb)
            pointing = unit(forearm - 0.6 * thumb * (forearm @ thumb))
            wrist = frame(pointing, thumb) @ frame(fingers, knuckles).T
            twist = swing(square_to(untwisted @ knuckles, forearm), square_to(thumb, forearm), 0.5)
            self._turns[f"{side}_lowerarm02"] = twist @ untwisted
        self._turns[f"{side}_wrist"] = wrist
        curl_axis = SIGN_OF_SIDE[side] * knuckles
        for joint in (1, 2, 3):
            self._turns[f"{side}_finger1-{joint}"] = wrist @ rotation(
                fingers, -SIGN_OF_SIDE[side] * hand.curl * joint / 4
            )
            for finger in (2, 3, 4, 5):
                self._turns[f"{side}_finger{finger}-{joint}"] = wrist @ rotation(curl_axis, joint * hand.curl)
        self._update_transforms()
        grip = rest[f"{side}_wrist"] + WRIST_TO_GRIP * fingers + PALM_TO_GRIP * np.cross(curl_axis, fingers)
        self.anchors[f"{side}_hand"] = self.follow(f"{side}_wrist", grip)
