"""BSI's lessons: short questions, many to an image, that teach the language model to use what alignment gave it.

On lessons alone a model forgets how to answer anything else, so a question of the tasks goes with them.
"""

import random

from ivqa.data.rows import Example
from ivqa.finetune.samples import draw_questions
from ivqa.finetune.stages.base import AnswerStage
from ivqa.questions.question import Question
from ivqa.scoring.boxes import Size


class LessonStage(AnswerStage):
    name = "bsi"

    def questions(self, example: Example, frame: Size | None, draws: random.Random) -> list[Question]:
        settings = self.settings
        lessons = self.lessons(example.scene, frame, settings.lessons_per_image, draws)
        return lessons + draw_questions(example, settings.task_mix, settings.questions_with_lessons, draws)
