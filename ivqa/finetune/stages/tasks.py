"""The data set's own questions, as `ivqa eval` asks them, with a few lessons so that those are not forgotten."""

import random
from statistics import fmean

from accelerate.utils import gather_object

from ivqa.core.distributed import rank, world_size
from ivqa.data.rows import Example
from ivqa.evaluation.evaluate import PromptOptions, generate_answers, task_scores
from ivqa.finetune.samples import draw_questions
from ivqa.finetune.stages.base import AnswerStage
from ivqa.models.local import LocalModel, SharedEngine
from ivqa.questions.question import Question
from ivqa.scoring.boxes import Size
from ivqa.training.sharding import uneven_passes


class TaskStage(AnswerStage):
    name = "tasks"

    def __post_init__(self) -> None:
        super().__post_init__()
        self.can_validate = self.data.validation is not None

    def questions(self, example: Example, frame: Size | None, draws: random.Random) -> list[Question]:
        settings = self.settings
        asked = draw_questions(example, settings.task_mix, settings.questions_per_image, draws)
        if asked and settings.uses_bsi:
            asked += self.lessons(example.scene, frame, settings.lessons_with_tasks, draws)
        return asked

    def validate(self) -> dict[str, float]:
        """Each task's headline score, and as `score` the mean over the tasks that are trained."""
        split, boxes = self.data.validation, str(self.settings.boxes)
        assert split
        # FSDP plans its next backward pass by the last passes, so no process may be left without an image.
        share = map(split.example, range(rank() % len(split), len(split), world_size()))
        generation_config = self.vlm.network.generation_config  # the plain engine replaces it, and it may be saved
        with uneven_passes(self.run, self.model):
            model = LocalModel(self.vlm, self.settings.engine)
            if isinstance(model.runner, SharedEngine):
                model.runner.features = self.features  # which is off while the vision encoder trains
            answers = list(generate_answers(model, share, PromptOptions(split.tasks, boxes)))
        self.vlm.network.generation_config = generation_config
        estimates = task_scores(gather_object(answers), split, boxes)
        scores = {task: estimate.value for task, estimate in estimates.items()}
        trained = [value for task, value in scores.items() if self.settings.task_mix.get(task, 1)]
        return {"score": fmean(trained or scores.values()), **scores}
