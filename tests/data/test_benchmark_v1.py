"""Version 1 of the built-in benchmark is made again as it was released. Never change these digests."""

import pytest

from ivqa.core.seeds import digest
from ivqa.data.benchmark import benchmark_scene, benchmark_tasks
from ivqa.questions.generate import scene_questions
from tests.data.pixels import assert_pinned
from tests.sampling import first_always

# Far-off images too, since a change to the renderer's plan may spare the first few.
RELEASED = {
    ("train", 0): "f0a41842c1 7ca9f74320",
    ("train", 1): "890622130f dc1822833e",
    ("train", 777): "7abc70917d cf438cba14",
    ("train", 6999): "db6ccd9699 dc270605b4",
    ("validation", 2): "39fe660749 cfa4335174",
    ("validation", 999): "51b636b874 21a0bad373",
    ("test", 0): "d9dc43bfe4 419cdba952",
    ("test", 3): "d261a99b0d 95c2b1371d",
    ("test", 41): "1bcf78b3d6 39ba708865",
    ("test", 500): "fef28e9548 a416906045",
    ("test", 1234): "06cf844c55 d68b343fa3",
    ("test", 1999): "1cc182277b 2be482efc0",
}
PICTURES = {
    ("train", 1): "985233afaf03 8699a89d9e9dabb5b768645fa69590d1c9b7c4b7b3c8b8b3ccc2b9",
    ("train", 777): "efbfe58d57ba 6c7974667d6380946860755656724657794850674a50633b5a8046",
    ("train", 6999): "29906673d1a9 6d6e5b495642554c3f6864625f5d595b5d6b5454564d484a515152",
    ("validation", 2): "96285d83b378 776d669a888fa695a85d5a5f88616d8a7a9c805d54815d4f9b5547",
    ("validation", 999): "65e369d6e57d 9c9279bbc0cba2bbbb827e6c6b867a67bda05267565c836d53896a",
    ("test", 3): "0f17ad673c1d 85955e808a5684895e8597567a8650828c61869956849656819353",
    ("test", 6): "f5874e0ed9e7 8d774c6f6069948a9356696b615d5c798a794f89b756598b6967a0",
    ("test", 41): "7bf36dd3f57d d1bcabb4b995a6a698c6b5acaf999bc7b8b25577b9505f825477bd",
    ("test", 500): "496487ec49e3 8c895e675b6978846b6b925388956a5f8253618d536a8f58618f54",
    ("test", 1999): "a00aeeeac09b a9a19d9488acb2ad98c9b8a16a6575b1a28fe0cbb9c8a79be1cbb8",
}
FIELDS = {"id", "task", "kind", "form", "person", "question", "options", "option_labels", "answer_indices", "facts"}
FIELDS |= {"neutral_facts", "origin", "tags"}


def digests(split, index):
    """Of the labels, and of the questions. Boxes count by their number, since processors round differently."""
    scene = benchmark_scene(split, index, draft=True, version=1)
    people = [
        (one.id, one.action, one.tags, one.difficult, [(part.label, part.difficult) for part in one.parts])
        for one in scene.people
    ]
    questions = [
        (sorted(one.model_dump(include=FIELDS).items()), len(one.answer_boxes) or one.answer)
        for one in scene_questions(scene, benchmark_tasks(1))
    ]
    return f"{digest(scene.width, scene.height, scene.group, people)[:10]} {digest(questions)[:10]}"


@pytest.mark.parametrize(("split", "index"), first_always(RELEASED, 3))
def test_an_image_has_its_released_labels_and_questions(split, index):
    assert digests(split, index) == RELEASED[split, index]


@pytest.mark.parametrize(("split", "index"), first_always(PICTURES, 2))
def test_an_image_has_its_released_pixels_and_masks(split, index):
    assert_pinned(benchmark_scene(split, index, version=1), PICTURES[split, index])
