"""Measure how models see people with limb differences, and train the failures away.

Each command is one of these functions. They are imported on first use, so that `import ivqa` does not load torch.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ivqa.core.errors import IvqaError
    from ivqa.data.build import build
    from ivqa.data.export import export
    from ivqa.data.opening import load
    from ivqa.data.push import push
    from ivqa.data.withdraw import withdraw
    from ivqa.evaluation.ask import ask
    from ivqa.evaluation.compare import compare
    from ivqa.evaluation.evaluate import evaluate
    from ivqa.evaluation.rescore import score_answers, score_run
    from ivqa.models.function import FunctionModel
    from ivqa.models.settings import ModelSettings
    from ivqa.parsing.classes import ClassList
    from ivqa.parsing.opening import Selection
    from ivqa.parsing.parser.predict import predict_parsing
    from ivqa.parsing.parser.settings import ParserSettings
    from ivqa.parsing.parser.train import train_parser
    from ivqa.parsing.prompted.prompt import prompt_parsing
    from ivqa.parsing.prompted.settings import PromptSettings
    from ivqa.parsing.prompted.trace import trace_boxes
    from ivqa.parsing.score import score_parsing
    from ivqa.parsing.scorer import ParsingScorer
    from ivqa.render.folder import synthesize
    from ivqa.scenes.convert import convert
    from ivqa.scenes.review.decisions import apply_decisions
    from ivqa.scenes.review.report import review
    from ivqa.scenes.source import read_source
    from ivqa.scoring.replies import read_reply
    from ivqa.tuning.merge import merge
    from ivqa.tuning.push import push_adapter
    from ivqa.tuning.settings import TrainSettings, read_recipe
    from ivqa.tuning.train import train

__all__ = [
    "ClassList",
    "FunctionModel",
    "IvqaError",
    "ModelSettings",
    "ParserSettings",
    "ParsingScorer",
    "PromptSettings",
    "Selection",
    "TrainSettings",
    "apply_decisions",
    "ask",
    "build",
    "compare",
    "convert",
    "evaluate",
    "export",
    "load",
    "merge",
    "predict_parsing",
    "prompt_parsing",
    "push",
    "push_adapter",
    "read_recipe",
    "read_reply",
    "read_source",
    "review",
    "score_answers",
    "score_parsing",
    "score_run",
    "synthesize",
    "trace_boxes",
    "train",
    "train_parser",
    "withdraw",
]

_MODULES = {
    "ClassList": "parsing.classes",
    "FunctionModel": "models.function",
    "IvqaError": "core.errors",
    "ModelSettings": "models.settings",
    "ParserSettings": "parsing.parser.settings",
    "ParsingScorer": "parsing.scorer",
    "PromptSettings": "parsing.prompted.settings",
    "Selection": "parsing.opening",
    "TrainSettings": "tuning.settings",
    "apply_decisions": "scenes.review.decisions",
    "ask": "evaluation.ask",
    "build": "data.build",
    "compare": "evaluation.compare",
    "convert": "scenes.convert",
    "evaluate": "evaluation.evaluate",
    "export": "data.export",
    "load": "data.opening",
    "merge": "tuning.merge",
    "predict_parsing": "parsing.parser.predict",
    "prompt_parsing": "parsing.prompted.prompt",
    "push": "data.push",
    "push_adapter": "tuning.push",
    "read_reply": "scoring.replies",
    "read_recipe": "tuning.settings",
    "read_source": "scenes.source",
    "review": "scenes.review.report",
    "score_answers": "evaluation.rescore",
    "score_parsing": "parsing.score",
    "score_run": "evaluation.rescore",
    "synthesize": "render.folder",
    "trace_boxes": "parsing.prompted.trace",
    "train": "tuning.train",
    "train_parser": "parsing.parser.train",
    "withdraw": "data.withdraw",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'ivqa' has no attribute {name!r}")
    return getattr(import_module(f"ivqa.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
