"""Small labelled scenes and data sets, whose right answers can be worked out by hand."""

from ivqa.data.rows import Example
from ivqa.data.store import Manifest, write_data_set
from ivqa.questions.generate import scene_questions
from ivqa.questions.tasks import load_tasks
from ivqa.scenes.images import png_bytes
from ivqa.scenes.scene import Part, Person, Scene
from ivqa.scenes.settings import ALL_COVERED
from tests.models.tiny import drawn_image

TASKS = load_tasks()
# Someone who faces the camera in a picture of 100 by 80 pixels, so their left is on its right.
BOXES = {"left_arm": (70, 8, 90, 32), "right_arm": (10, 8, 30, 32), "left_leg": (55, 48, 75, 72)}
BOXES["right_leg"] = (25, 48, 45, 72)
INTACT = {"left_arm": "left_hand", "right_arm": "right_hand", "left_leg": "left_foot", "right_leg": "right_shoe"}
BODIES = [
    {"left_leg": "left_calf_prosthesis_functional"},
    {"right_arm": "right_forearm_residual"},
    {"left_arm": "left_upper_arm_residual", "right_leg": "right_thigh_prosthesis_articulated"},
]


def scene_of(seed=0, split="train", **limbs):
    """A limb that is not named is intact, and one that is None is out of sight."""
    parts = [Part(label, BOXES[limb]) for limb, label in (INTACT | limbs).items() if label]
    person = Person("1", (10, 0, 90, 80), parts=parts, action=["running", "cooking"][seed % 2])
    image = png_bytes(drawn_image(seed, (100, 80)))
    return Scene(f"{seed}.png", image, 100, 80, [person], coverage=frozenset(ALL_COVERED), split=split)


def example_of(seed, split="train"):
    scene = scene_of(seed, split, **BODIES[seed % len(BODIES)])
    return Example(scene, scene_questions(scene, TASKS))


def data_set(folder, **splits):
    """Each split is given as its examples, or as the seeds of its images."""
    examples = {
        name: [one if isinstance(one, Example) else example_of(one, name) for one in given]
        for name, given in splits.items()
    }
    rules = {name: task.rules.model_copy(update={"max_new_tokens": 6}) for name, task in TASKS.items()}
    folder.mkdir(exist_ok=True)
    write_data_set(folder, Manifest(tasks=rules), examples, lambda *_: None)
    return str(folder)
