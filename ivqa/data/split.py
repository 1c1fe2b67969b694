"""Split: the images of one split in a fixed order, wherever they are kept."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from ivqa.data.rows import Example
from ivqa.questions.question import TaskRules
from ivqa.scoring.verdicts import Case

SPLIT_NAMES = ("train", "validation", "test")


class Split(ABC):
    """`source` is a readable name of its origin. `fingerprint` identifies the whole split, whatever the limit.

    `image_size` is the longest side at which its images are meant to be shown, if it has one. `skipped` counts the
    stored images that are left out for their consent.
    """

    name: str
    split_names: tuple[str, ...]  # of all the splits that its data set has
    source: str
    fingerprint: str
    tasks: dict[str, TaskRules]
    is_rendered: bool = False
    image_size: int | None = None
    skipped: int = 0
    _length: int

    def __len__(self) -> int:
        return self._length

    @abstractmethod
    def example(self, index: int) -> Example: ...

    def examples(self, images: bool = True) -> Iterator[Example]:
        """In order. Without `images`, a scene's pixels and people may be left out, which is much quicker."""
        return map(self.example, range(len(self)))

    def expect(self, indices: Sequence[int]) -> None:  # noqa: B027
        """A hint that these images will be read next, in this order."""

    def tags(self) -> Iterator[tuple[str, str]]:
        """The name and value of every tag that came from a user's sheet."""
        return iter(())

    def has_rendered(self) -> bool:
        """Whether any of its images is rendered."""
        return self.is_rendered

    @property
    def kind(self) -> str:
        return image_kind(self.is_rendered, self.has_rendered())

    def cases(self) -> list[Case]:
        return [case for example in self.examples(images=False) for case in cases_of(example, self.tasks)]


def image_kind(is_rendered: bool, has_rendered: bool) -> str:
    """What must be said before "images", wherever a score on them is given."""
    return "rendered " if is_rendered else "partly rendered " if has_rendered else ""


def cases_of(example: Example, tasks: dict[str, TaskRules]) -> list[Case]:
    """An example's questions in these tasks, ready to be scored."""
    scene = example.scene
    place = scene.image_id, (scene.width, scene.height), scene.group or scene.image_id
    return [Case(one, tasks[one.task].metric, *place) for one in example.questions if one.task in tasks]
