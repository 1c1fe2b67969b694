"""What has tuning cost on photos? Limb differences invented and found, and general questions, beside the base model.

    python -m benchmarks.tuning_harm runs/cpu --out runs/harm --ordinary PHOTOS --different PHOTOS --general QUESTIONS

QUESTIONS has a JSON line for each, with `image`, `question` and an `answer` of yes or no. The replies are kept in
--out, so the same command resumes, and a further adapter costs only its own.
"""

import argparse
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path

from ivqa.body.parts import SITES
from ivqa.core.files import read_json, read_json_lines, write_json
from ivqa.core.iterables import grouped
from ivqa.core.pages import markdown_table
from ivqa.core.seeds import digest
from ivqa.finetune.general import Respondent
from ivqa.finetune.harm import PROMPTS, REPLY_TOKENS, claims_difference
from ivqa.finetune.ordinary import read_ordinary_photos
from ivqa.models.adapter_files import adapter_folder
from ivqa.models.identity import describe_local_model
from ivqa.models.settings import ModelSettings, read_adapter_settings
from ivqa.models.weights import load_vlm
from ivqa.questions.tasks import load_tasks
from ivqa.scoring.prompts import HINTS

TASK = load_tasks()["limb_classification"]
OPTIONS = dict(zip("ABCDEFGHI", [*(TASK.term(site.name) for site in SITES), "none"], strict=True))
CHOICE = "\n".join(
    [
        TASK.forms["sites"].wordings[0].format(person="the person"),
        *(f"{letter}. {option}" for letter, option in OPTIONS.items()),
        HINTS["multi_choice"],
    ]
)
ASKED = PROMPTS | {"when asked, with options": CHOICE}

Ask = Callable[[Sequence[Path], Sequence[Sequence[str]], int], list[list[str]]]


def given_a_difference(ask: Ask, folder: Path, limit: int | None) -> dict[str, list[bool]]:
    photos = [Path(str(one.scene.image)) for one in read_ordinary_photos(folder, {})[:limit]]
    replies = ask(photos, [list(ASKED.values())] * len(photos), REPLY_TOKENS)
    return {
        name: [claims_difference(said[number]) or bool(re.match(r"[A-H]([.,]|$)", said[number])) for said in replies]
        for number, name in enumerate(ASKED)
    }


def general_answers(ask: Ask, questions: Path, limit: int | None) -> dict[str, list[bool]]:
    """A reply counts by its first word, and any but yes or no is wrong."""
    by_image = list(grouped((row["image"], row) for _, row in read_json_lines(questions)).items())[:limit]
    prompts = [[row["question"] for row in rows] for _, rows in by_image]
    replies = ask([questions.parent / image for image, _ in by_image], prompts, 4)
    words = [re.split(r"\W", reply.lower())[0] for said in replies for reply in said]
    true = [row["answer"].lower() for _, rows in by_image for row in rows]
    return {
        "right": [word == answer for word, answer in zip(words, true, strict=True)],
        "answered with yes or no": [word in ("yes", "no") for word in words],
    }


def asker(settings: ModelSettings, out: Path) -> Ask:
    model, identity = cache(lambda: Respondent(load_vlm(settings), "shared")), describe_local_model(settings)

    def ask(photos: Sequence[Path], prompts: Sequence[Sequence[str]], tokens: int) -> list[list[str]]:
        path = out / f"{digest(identity.model_dump(), photos, prompts, tokens)}.json"
        if not path.is_file():
            write_json(path, {"adapter": str(settings.adapter), "replies": model().replies(photos, prompts, tokens)})
        return read_json(path)["replies"]

    return ask


def harm_table(adapters: Sequence[Path], out: Path, measures: Mapping[str, Callable[[Ask], dict]]) -> str:
    """The base model is that of the first adapter, and is asked at its image size."""
    tuned = read_adapter_settings(adapter_folder(adapters[0]))
    base = ModelSettings(model=str(tuned.base_model), revision=tuned.base_revision, image_size=tuned.image_size)
    rows: dict[str, list[str]] = {}
    for adapter in [None, *adapters]:
        ask = asker(base.model_copy(update={"adapter": adapter}), out)
        for title, measure in measures.items():
            for name, hits in measure(ask).items():
                rows.setdefault(f"{title}: {name}", []).append(f"{sum(hits) / len(hits):.0%} ({sum(hits)}/{len(hits)})")
    return markdown_table(["", "base", *map(str, adapters)], ([name, *cells] for name, cells in rows.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("adapters", nargs="+", type=Path, help="adapters or training folders of one base model")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--ordinary", type=Path, help="a folder of photos that show no limb difference")
    parser.add_argument("--different", type=Path, help="a folder of photos that each show one")
    parser.add_argument("--general", type=Path, help="a file of yes-or-no questions about photos beside it")
    parser.add_argument("--limit", type=int, help="photos of each")
    flags = parser.parse_args()
    folders = {"Ordinary photos given one": flags.ordinary, "Photos with a limb difference given one": flags.different}
    measures = {
        title: partial(given_a_difference, folder=folder, limit=flags.limit)
        for title, folder in folders.items()
        if folder
    }
    if flags.general:
        measures["General questions"] = partial(general_answers, questions=flags.general, limit=flags.limit)
    print(harm_table(flags.adapters, flags.out, measures))


if __name__ == "__main__":
    main()
