"""One timed run of `ivqa eval`'s loop, in a process of its own so that its peak memory is its own."""

import json
import sys
from collections.abc import Sequence

from benchmarks.floor import floor_seconds, reply_lengths
from benchmarks.optimisations import left_out
from benchmarks.timing import clock, peak_gigabytes
from ivqa.data.loading import open_split
from ivqa.evaluation.evaluate import PromptOptions, generate_answers
from ivqa.models.loading import load_model
from ivqa.models.protocol import Request
from ivqa.models.settings import ModelSettings
from ivqa.scenes.images import open_upright


def main(data: str, images: int, also: Sequence[str], **settings: object) -> dict:
    """`also` may name `cached`, a second run on the features of the first, and `floor`."""
    split, model = open_split(data, limit=images), load_model(ModelSettings(**settings))
    if model.fallback_reason:
        raise SystemExit("There is nothing to compare.")
    asking = PromptOptions(split.tasks)

    def timed() -> tuple[float, dict[str, str]]:
        start = clock()
        replies = {answer.id: answer.reply for answer in generate_answers(model, split.examples(), asking)}
        return clock() - start, replies

    with reply_lengths(model.vlm) as lengths:
        seconds, replies = timed()
    run = {"seconds": seconds, "replies": replies, "tokens": sum(lengths), "gigabytes": peak_gigabytes()}
    if "cached" in also:
        run["cached"], _ = timed()
    if "floor" in also:
        asked = [
            Request(open_upright(example.scene.image), list(map(asking.prompt, example.questions)))
            for example in split.examples()
        ]
        run["floor"] = floor_seconds(model.vlm, asked, lengths)
    return run


if __name__ == "__main__":
    arguments = json.loads(sys.argv[1])
    with left_out(*arguments.pop("without", [])):
        print("\n" + json.dumps(main(**arguments)))
