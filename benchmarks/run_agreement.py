"""How much does a shortcut, such as bfloat16, change? Two runs of one model, on the questions that the first one has.

python -m benchmarks.run_agreement runs/float32 runs/bfloat16
"""

import argparse
from collections import defaultdict
from statistics import fmean

from ivqa.core.pages import markdown_table
from ivqa.evaluation.run_folder import RunFolder
from ivqa.scoring.verdicts import Verdict


def same_shares(pairs: list[tuple[Verdict, Verdict]]) -> list[float]:
    return [
        fmean(one.answer.reply == other.answer.reply for one, other in pairs),
        fmean(one.outcome == other.outcome for one, other in pairs),
    ]


def scores(pairs: list[tuple[Verdict, Verdict]]) -> list[float]:
    return [sum(one.earned for one in side) / sum(one.possible for one in side) for side in zip(*pairs, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("runs", nargs=2)
    first, second = ({one.answer.id: one for one in RunFolder(run).verdicts()} for run in parser.parse_args().runs)
    if any(name not in second or second[name].case != one.case for name, one in first.items()):
        raise SystemExit("The second run does not have all of the first one's questions.")
    by_task = defaultdict(list)
    for name, one in first.items():
        by_task[one.case.question.task].append((one, second[name]))
    figures = {task: [*same_shares(pairs), *scores(pairs)] for task, pairs in by_task.items()}
    overall = map(fmean, zip(*map(scores, by_task.values()), strict=True))
    figures["overall"] = [*same_shares([pair for pairs in by_task.values() for pair in pairs]), *overall]
    rows = [[task, *(f"{value:.3f}" for value in values)] for task, values in figures.items()]
    print(f"{len(first)} questions")
    print(markdown_table(["Task", "Same reply", "Same verdict", "First's score", "Second's score"], rows))


if __name__ == "__main__":
    main()
