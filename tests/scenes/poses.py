"""Stand-ins for ProPose and LDPose: rendered scenes in their layouts, and stick figures for quick tests.

The rendered points are the skeleton's joints, and their kinds come from the figure's plan. Masks decide only whether
a point is in view.
"""

import json
from unittest.mock import patch

import numpy as np

from ivqa.body.parts import LIMBS
from ivqa.render import figure, synth
from ivqa.render.character import BARE
from ivqa.render.rays import Landmark
from ivqa.scenes import masks
from tests.scenes.fixtures import save_image

# Of the left limb: three joints, the tips, and the two ends. The right limb's follow each.
INDICES = {"arm": ((5, 7, 9), (17,), (23, 25)), "leg": ((11, 13, 15), (19, 21), (27, 29))}
BIOLOGICAL, PROSTHETIC, ABSENT = range(3)
SIZE = 200, 240


def blank_pose():
    return np.zeros((31, 3)), [BIOLOGICAL] * 23 + [ABSENT] * 8


def limb_indices(limb):
    side, kind = limb.split("_")
    return [[index + (side == "right") for index in group] for group in INDICES[kind]]


def stick_figure(shift=0, **differences):
    """Someone who faces the camera. A difference is given as `left_leg=(level, has_prosthesis)`."""
    points, kinds = blank_pose()
    points[:3] = [[50, 20, 2], [54, 16, 2], [46, 16, 2]]
    for limb in LIMBS:
        joints, tips, ends = limb_indices(limb)
        x = 50 + (30 if "arm" in limb else 12) * (1 if "left" in limb else -1)
        rows = [40, 70, 100, 112] if "arm" in limb else [110, 160, 205, 212, 216]
        points[joints + tips] = [[x, y, 2] for y in rows]
        if limb in differences:
            level, is_worn = differences[limb]
            for index in joints[level + 1 :] + tips:
                kinds[index] = PROSTHETIC if is_worn else ABSENT
            if not is_worn:
                points[ends[level]], kinds[ends[level]] = [x, rows[level + 1] - 12, 2], BIOLOGICAL
    points[:, 0] += shift * (points[:, 2] > 0)
    return {"bbox": [10 + shift, 5, 80, 215], "keypoints": points.ravel().tolist(), "keypoint_types": kinds}


def as_ldpose(person):
    points, kinds = np.reshape(person["keypoints"], (31, 3)), np.array(person["keypoint_types"])
    kept = (points * (kinds == BIOLOGICAL)[:, None])[[*range(17), *range(23, 31)]]
    return {"bbox": person["bbox"], "keypoints": kept.ravel().tolist()}


def save_poses(path, people_of, size=SIZE, category="person", names=()):
    images, annotations = [], []
    for number, (name, people) in enumerate(people_of.items()):
        images.append({"id": number, "file_name": name} | ({"width": size[0], "height": size[1]} if size else {}))
        annotations += [{"image_id": number, "category_id": 1, "iscrowd": 0} | one for one in people]
    categories = [{"id": 1, "name": category, "keypoints": list(names)}]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"images": images, "annotations": annotations, "categories": categories}))
    return path


def small_propose(folder, images=4):
    bodies = [{"left_leg": (1, True)}, {"right_arm": (1, False)}, {}, {"right_leg": (0, False), "left_arm": (0, True)}]
    for start, split in enumerate(("train", "val", "test")):
        people = {f"{number}.jpg": [stick_figure(number % 9 * 10, **bodies[number % 4])] for number in range(images)}
        for number, name in enumerate(people):
            save_image(folder / split / "images" / name, SIZE, seed=1000 * (start + 1) + number)
        save_poses(folder / f"propose_{split}.json", people)
    return folder


def rendered_poses(index, size=512, draft=True):
    """A scene with its masks, and its people as ProPose has them."""
    build_person, lay_out, layouts = figure._person, synth.lay_out, []

    def with_joints(character, skeleton, looks):
        pieces, landmarks = build_person(character, skeleton, looks)
        for limb in LIMBS:
            chain = np.array(skeleton.chain(limb))
            tip = skeleton.anchors[limb.replace("arm", "hand")] if "arm" in limb else chain[2] * 1.1 - chain[1] * 0.1
            landmarks.append(Landmark(f"{limb}_to_hand", np.vstack([chain, tip]), 0.1, limb))  # so it is not needed
        return pieces, landmarks

    def keeping(plan):
        layouts.append((lay_out(plan), plan.flipped))
        return layouts[0][0]

    figure.build_figure.cache_clear()
    with patch.object(figure, "_person", with_joints), patch.object(synth, "lay_out", keeping):
        scene = synth.render_scene("keypoints", index, size, draft=draft)
    figure.build_figure.cache_clear()
    layout, flipped = layouts[0]
    return scene, [_pose(one, layout.figures[int(one.id) - 1], layout.camera, flipped, scene) for one in scene.people]


def _pose(person, posed, camera, flipped, scene):
    def pixels(places):
        shares = 0.5 + (camera.project(places) - camera.centre) / camera.extent * [-1 if flipped else 1, -1]
        return shares * [scene.width, scene.height]

    character, (points, kinds) = posed.character.mirrored() if flipped else posed.character, blank_pose()
    for landmark in (one for one in posed.landmarks if one.fact.endswith("_to_hand")):
        limb = landmark.mirrored().limb if flipped else landmark.limb
        (joints, tips, ends), chain = limb_indices(limb), landmark.points
        own = [part for part in person.parts if part.meaning.limb == limb]
        extremity = [part for part in own if part.meaning.segment in ("hand", "foot", "shoe")]
        for number, index in enumerate(joints + tips):
            points[index] = _marked(pixels(chain[min(number, 3)]), [person] if number < 3 else extremity, scene)
        if not (difference := character.difference_of(limb)):
            continue
        is_worn = difference.fitting != BARE
        shown = [part for part in own if part.meaning.kind == ("prosthesis" if is_worn else "residual")]
        for number, index in enumerate(joints + tips):
            if number > difference.reach:
                kinds[index] = PROSTHETIC if is_worn else ABSENT
                # A blade has no ankle, and its points are put where the device is.
                points[index] = _marked(pixels(chain[min(number, 3)]), shown, scene, 0.05) if is_worn else [0, 0, 2]
        if difference.reach < 2:
            end = [np.interp(difference.reach, [0, 1, 2], axis) for axis in chain[:3].T]
            points[ends[difference.level]] = _marked(pixels(np.array(end)), shown, scene, 0.02)
            kinds[ends[difference.level]] = BIOLOGICAL
    left, top, right, bottom = person.box
    box = [left, top, right - left, bottom - top]
    return {"bbox": box, "keypoints": points.round(1).ravel().tolist(), "keypoint_types": kinds}


def _marked(place, shapes, scene, reach=0.006):
    """The nearest pixel of these shapes, if one is in reach. Otherwise the point is hidden, or out of the picture."""
    if not (0 <= place[0] < scene.width and 0 <= place[1] < scene.height):
        return [0, 0, 0]
    for shape in shapes:
        patch, left, top = masks.decode_patch(shape.mask)
        pixels = np.argwhere(patch)[:, ::-1] + [left + 0.5, top + 0.5]
        distances = np.hypot(*(pixels - place).T)
        if distances.min() <= reach * max(scene.width, scene.height):
            return [*pixels[distances.argmin()], 2]
    return [*place, 1]


def without_socket_ends(person):
    """ProPose may leave out the end of a limb that is inside a socket."""
    kinds = list(person["keypoint_types"])
    for _, tips, ends in map(limb_indices, LIMBS):
        for index in ends if kinds[tips[0]] == PROSTHETIC else ():
            kinds[index] = ABSENT
    return person | {"keypoint_types": kinds}
