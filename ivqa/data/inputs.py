"""Reading the inputs of a build: annotation sources, and ready-made questions about their images or others."""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ivqa.core.errors import IvqaError, check_faults
from ivqa.core.files import visible_entries
from ivqa.data.question_files import is_question_file, read_question_rows
from ivqa.data.question_sets import QuestionFile, question_files_in, single_file
from ivqa.data.ready_made import has_answer, ready_made_question
from ivqa.data.rows import Example
from ivqa.data.sources import LocalSource, local_source
from ivqa.questions.question import TaskRules
from ivqa.scenes.consent import (
    Consent,
    Statement,
    is_refusal,
    may_refuse,
    read_consent,
    report_refused,
    strictest_consent,
)
from ivqa.scenes.folder import SourceFolder
from ivqa.scenes.images import suffix_of, upright_size
from ivqa.scenes.naming import PhotoNames
from ivqa.scenes.scene import Scene
from ivqa.scenes.sheet import ID_TAGS, checked_split, unify_spellings
from ivqa.scenes.source import Source, read_source
from ivqa.scenes.unread_consent import with_unread


@dataclass
class Inputs:
    """The examples have their ready-made questions, and no generated ones yet. `sources` is by path as given."""

    examples: list[Example] = field(default_factory=list)
    sources: dict[str, Source] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)
    refused: dict[str, Statement] = field(default_factory=dict)


@dataclass(frozen=True)
class ReadOptions:
    """How to read the sources. `images` is where question files' images are, if not beside them or in a source."""

    labels: Path | None = None
    label_map: Path | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    images: Path | None = None
    boxes: str | None = None
    skip_bad: bool = False


def read_inputs(
    sources: Sequence[Path | str | LocalSource], options: ReadOptions, tasks: dict[str, TaskRules]
) -> Inputs:
    """Tasks that only the question files have are added to `tasks`."""
    inputs, files, annotated = Inputs(), list[QuestionFile](), dict[str, SourceFolder]()
    given = [one if isinstance(one, LocalSource) else local_source(one) for one in sources]
    for one in given:
        if is_question_file(one.path):
            files.append(single_file(one.path, [other.path for other in given if is_question_file(other.path)]))
        elif found := question_files_in(folder := SourceFolder.unpacked(one.path), one.config):
            files += found
        elif annotated.setdefault(one.title, folder) is not folder:
            raise IvqaError(f"{one.title}: is given twice. Give each source once.")
    paths = [*(one.path for one in given), *(file.path for file in files)]
    consent = Consent()  # of all the inputs together: one's refusal holds for a copy in another
    for path, folder in annotated.items():
        source = read_source(
            folder, labels=options.labels, label_map=options.label_map, skip_bad=options.skip_bad, other_inputs=paths
        )
        if source.unknown:
            lines = "".join(f"\n  {line}" for line in source.unknown_lines())
            raise IvqaError(
                f"{path}: has labels that are not recognised:{lines}\nRename or ignore them with --map FILE."
            )
        inputs.sources[path] = source
        consent.refused.update(source.refused_photos)
        inputs.examples += [Example(scene, []) for scene in source.scenes]
        inputs.notices += [*(f"Skipped: {fault}" for fault in source.skipped), *source.notices]
    _prefix_clashing_ids(inputs.sources)
    inputs.refused = {name: one for source in inputs.sources.values() for name, one in source.refused.items()}
    for file in {file.path.absolute(): file for file in files}.values():  # one may be given beside its folder
        folders = (
            [file.folder]
            if file.folder
            else [*(one for one in annotated.values() if one.path.is_dir()), SourceFolder(file.path.parent)]
        )
        _add_questions(
            file, [SourceFolder(options.images)] if options.images else folders, paths, options, tasks, inputs, consent
        )
    if files and not (inputs.examples or inputs.refused):
        raise IvqaError(
            f"{files[0].path}: holds no questions with answers. Name their column with --columns answer=NAME."
        )
    inputs.notices += dict.fromkeys(consent.notices)
    for scene in (example.scene for example in inputs.examples):
        scene.tags = with_unread(scene.tags, consent.unread)
        if refusal := consent.refused.refusal_of(scene.image):
            inputs.refused[scene.image_id], scene.consent = refusal, refusal.answer
    inputs.examples = [one for one in inputs.examples if not is_refusal(one.scene.consent)]
    report_refused(", ".join(one.title for one in given), inputs.refused, len(inputs.examples))
    tags = [one.scene.tags for one in inputs.examples]
    tags += (person.tags for one in inputs.examples for person in one.scene.people)
    tags += (question.tags for one in inputs.examples for question in one.questions)
    unify_spellings(tags, keep=ID_TAGS)
    if twice := [name for name, times in Counter(one.scene.image_id for one in inputs.examples).items() if times > 1]:
        raise IvqaError(f"Two sources have an image called {twice[0]}. Give each source once, or rename one's folder.")
    return inputs


def _prefix_clashing_ids(sources: Mapping[str, Source]) -> None:
    """Prefix a source's image ids with its name if they clash with an earlier source's, whose ids stay unchanged."""
    taken: set[str] = set()
    for path, source in sources.items():
        # Refused photos count, so that a refusal changes no other photo's id.
        clashes = not taken.isdisjoint([*source.refused, *(scene.image_id for scene in source.scenes)])
        name = Path(path if Path(path).exists() else path.partition("@")[0]).resolve().stem
        source.refused = {f"{name}/" * clashes + image_id: one for image_id, one in source.refused.items()}
        for scene in source.scenes if clashes else []:
            scene.image_id, scene.group = f"{name}/{scene.image_id}", scene.group and f"{name}/{scene.group}"
            if "twin" in scene.tags:
                scene.tags["twin"] = f"{name}/{scene.tags['twin']}"
        taken.update(source.refused, (scene.image_id for scene in source.scenes))


def _add_questions(
    file: QuestionFile,
    folders: list[SourceFolder],
    paths: Sequence[Path],
    options: ReadOptions,
    tasks: dict[str, TaskRules],
    inputs: Inputs,
    consent: Consent,
) -> None:
    """What the file and the sheets around it and its images say of consent is added to `consent`."""
    path = file.path
    rows, other_worksheets = read_question_rows(path, options.columns)
    inline = [row.cells for row in rows if isinstance(row.cells["image"], bytes | Path)]
    embedded = {_stated_name(cells) or f"#{number}": cells["image"] for number, cells in enumerate(inline)}
    photos = PhotoNames([*embedded, *(folder.name_of(one) for folder in folders for one in folder.images)])
    for name, grid in other_worksheets.items():
        consent.note_unread(name, grid, photos)
    seen = [*paths, *(sheet for source in inputs.sources.values() for sheet in source.sheets)]
    seen += filter(None, [options.label_map, options.labels if inputs.sources else None])
    listings = {path.parent: visible_entries(path.parent)} if not file.folder else {file.folder.root: file.folder.files}
    listings |= {folder.root: folder.files for folder in folders}
    if options.labels and not inputs.sources:  # it has no annotations to fill in, but it can refuse
        listings[folders[-1].root] = [*listings[folders[-1].root], options.labels]
    refused_names = dict(inputs.refused)
    for root, files in listings.items():
        archive = file.folder.archive if file.folder else None
        nearby = read_consent(root, files, labels=[], embedded=embedded, read_elsewhere=seen, archive=archive)
        consent.update(nearby)
        refused_names |= {name: stated for name, stated in nearby.stated.items() if stated.refuses}
    for cells in inline:  # an embedded image may have been re-encoded, so it is refused by its name too
        if refusal := refused_names.get(_stated_name(cells)):
            consent.refused.add(cells["image"], refusal)

    by_image = {_image_key(one.scene): one for one in inputs.examples}
    by_name = {one.scene.image_id: one for one in inputs.examples}
    faults, added = [], 0
    for row in rows:
        try:
            scene, split_of_image = _scene_of(row.cells, folders, file, by_name)
            if is_refusal(answer := str(row.cells.get("consent", ""))):
                consent.refused.add(scene.image, Statement(answer, row.place))
            example = by_image.get(key := _image_key(scene)) or Example(scene, [])
            question = ready_made_question(row.cells, example.scene, len(example.questions) + 1, tasks, options.boxes)
            _fill_in(example.scene, row.cells, file.split or split_of_image)
        except IvqaError as error:
            faults.append(f"{row.place}: {error}")
            if may_refuse(row.cells):
                consent.note_unread(f"{path.name} [skipped rows]", None, photos)
            continue
        example.questions.append(question)
        added += 1
        if key not in by_image:
            by_image[key] = by_name[scene.image_id] = example
            inputs.examples.append(example)
    if file.folder and not any(map(has_answer, rows)):  # many sets keep the answers of their test split back
        inputs.notices.append(f"{path}: has no answers, so it is left out.")
        return
    check_faults(path, faults, bool(added), options.skip_bad)
    if not added:
        raise IvqaError(f"{path}: holds no questions. Give each a row with its image, question and answer.")
    inputs.notices += [f"Skipped: {fault}" for fault in faults]


def _stated_name(cells: Mapping[str, object]) -> str:
    """Of an embedded image."""
    return str(cells.get("image_path", "")).replace("\\", "/")


def _image_key(scene: Scene) -> Path | bytes:
    return scene.image.resolve() if isinstance(scene.image, Path) else scene.image


def _scene_of(
    cells: Mapping[str, object], folders: list[SourceFolder], file: QuestionFile, by_name: Mapping[str, Example]
) -> tuple[Scene, str | None]:
    """A bare scene of a row's image, and the split that its folder implies.

    A name is looked for among the folders' own images, so that it cannot bring another file into the data set.
    """
    stated, path = cells["image"], file.path
    if isinstance(stated, bytes | Path):
        name = _stated_name(cells)
        if not name or name in by_name:  # the temporary copy of an image is named by its hash
            name = (stated.name if isinstance(stated, Path) else hashlib.sha256(stated).hexdigest())[:16] + suffix_of(
                stated
            )
        return Scene(name, stated, *upright_size(stated)), None
    if not isinstance(stated, str | int):
        raise IvqaError("needs one image, by name or in base64. Fill it in, or use --columns image=NAME.")
    for folder in folders:
        if image := folder.find_image(path if folder is file.folder else folder.root / path.name, str(stated)):
            name = folder.name_of(image)
            if name in by_name and file.split:  # splits may use the same file names
                name = f"{folder.root.absolute().name}/{name}"
            return Scene(name, image, *upright_size(image)), folder.split_of(image)
    folders[-1].check_image_kind(str(stated))
    raise IvqaError(f"there is no image {str(stated)[:120]!r} in {folders[-1].root}. Name its folder with --images.")


def _fill_in(scene: Scene, cells: Mapping[str, object], implied_split: str | None) -> None:
    """What a row says about its image must agree with what is known of it."""
    stated = {name: str(cells[name]) for name in ("group", "licence", "credit") if name in cells}
    if split := checked_split(str(cells["split"])) if "split" in cells else implied_split:
        stated["split"] = split
    for name, value in stated.items():
        if getattr(scene, name) not in (None, value):
            raise IvqaError(
                f"gives {scene.image_id} the {name} {value!r}, but it has {getattr(scene, name)!r} "
                "from another row or source. Make them agree."
            )
    for name, value in stated.items():
        setattr(scene, name, value)
    scene.consent = strictest_consent([scene.consent, str(cells.get("consent", ""))])
