"""Publishing a data set on the Hugging Face Hub."""

import shutil
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from ivqa.core.console import notice, printable, tracked
from ivqa.core.errors import IvqaError
from ivqa.core.files import read_text, user_path, write_file
from ivqa.core.scratch import scratch
from ivqa.data.card import ABOUT_NAME
from ivqa.data.publishing_key import KEY_NAME, read_key, write_key
from ivqa.data.refused_rows import refused_in
from ivqa.data.store import Manifest, read_manifest, splits_in
from ivqa.hub.published import (
    Published,
    PublishedRecord,
    image_ids,
    read_published,
    write_metadata,
    write_splits,
)
from ivqa.hub.screening import Screening
from ivqa.hub.upload import RepoState, check_request, check_visibility, upload
from ivqa.scenes.spreadsheet import column_name
from ivqa.scenes.writing import check_new_folder, new_folder


@dataclass(frozen=True)
class Pushed:
    """`files` has sizes in bytes, and `texts` every free text by where it stands. A dry run has no `state`.

    `only_in_history` has the published ids of images that are no longer in the data set, but are in earlier commits.
    """

    manifest: Manifest
    files: dict[str, int]
    left_out: dict[str, int]
    texts: dict[str, Counter[str]]
    only_in_history: list[str]
    key: Path
    state: RepoState | None


def push(
    data: Path | str,
    repo: str,
    *,
    public: bool = False,
    gated: str | None = None,
    licence: str | None = None,
    consent: str | None = None,
    credit: str | None = None,
    drop_tags: Collection[str] = (),
    not_consent: Collection[str] = (),
    per_task: bool = False,
    key: Path | None = None,
    dry_run: bool = False,
    out: Path | None = None,
) -> Pushed:
    """Upload the data set in the folder `data` to `owner/name`, privately unless `public`.

    Ids are replaced by opaque ones that follow from the `key` file, which is made in `data` at the first push.
    `licence`, `consent` and `credit` hold for images that state none. `gated` is "manual" or "auto". A `dry_run` does
    not contact the Hub. `out` keeps a copy of what goes up. A sheet or column that was not read as consent and may hold
    it stops the push, until it is named in `not_consent`.
    """
    data, out = user_path(data), user_path(out) if out else None
    key_path = user_path(key or data / KEY_NAME)
    check_request(repo, gated)
    manifest = read_manifest(data)
    if out:
        check_new_folder(out)
    if consent and manifest.format_version == 1 and not manifest.is_rendered:
        notice(
            f"Warning: {data} was built by an ivqa that did not report the sheets that it left unread. "
            "If its source has one, build it again before you rely on --consent."
        )
    drop_tags, not_consent = [*map(column_name, drop_tags)], [*map(column_name, not_consent)]
    screening = Screening(read_key(key_path), licence, consent, credit, drop_tags, not_consent)
    with scratch() as work:
        published = Published(repo) if dry_run else read_published(repo, work)
        check_visibility(repo, published.state, public)
        if published.record.key not in ("", screening.key.fingerprint):
            raise IvqaError(
                f"{repo}: was pushed with another key than {key_path}, so every id would change. "
                f"Name the first push's {KEY_NAME} with --key, or choose another repository."
            )
        screening.key.withdrawn |= published.record.withdrawn
        folder = work / "upload"
        manifest = _write_screened(data, manifest, screening, folder)

        current, state = image_ids(folder, manifest), published.state
        dropped = sorted(set(published.record.in_history) - current)
        if dropped and public and state and not state.is_public:
            raise IvqaError(
                f"{repo}: its history holds {len(dropped)} images that are now left out, which --public would show. "
                f"First run: ivqa withdraw {repo} {' '.join(dropped)}"
            )
        record = PublishedRecord(
            key=screening.key.fingerprint,
            per_task=per_task or published.record.per_task,
            withdrawn=screening.key.withdrawn,
            in_history=sorted({*current, *dropped}),
        )
        write_metadata(folder, manifest, published, record, bool(gated or (state and state.is_gated)))
        files = {file.relative_to(folder).as_posix(): file.stat().st_size for file in sorted(folder.rglob("*.*"))}
        if out:
            with new_folder(out) as copy:
                shutil.copytree(folder, copy, dirs_exist_ok=True)
        if not dry_run:
            write_key(key_path, screening.key)
            message, parent = f"Publish {len(current)} images", state.revision if state else None
            state = upload(
                folder,
                repo,
                "dataset",
                public=public,
                gated=gated,
                message=message,
                replaces=published.own_files,
                parent=parent,
            )
    return Pushed(manifest, files, dict(screening.left_out), dict(screening.texts), dropped, key_path, state)


def _write_screened(data: Path, manifest: Manifest, screening: Screening, folder: Path) -> Manifest:
    refused = refused_in(data, manifest)
    screening.left_out.update(refused.values())
    splits = {
        name: screening.passed(tracked(split.examples(), f"Preparing {name}", len(split)))
        for name, split in splits_in(data, manifest, refused).items()
    }
    manifest = write_splits(folder, manifest, splits)
    for task, rules in manifest.tasks.items():
        for hint in rules.hints.values():
            screening.note("hint", hint, task)
    if (data / ABOUT_NAME).is_file():
        screening.note(ABOUT_NAME, about := printable(read_text(data / ABOUT_NAME)), str(data))
        write_file(folder / ABOUT_NAME, about)
    if not manifest.splits:
        reasons = ", ".join(f"{reason} ({images})" for reason, images in screening.left_out.items())
        raise IvqaError(f"{data}: no image may be published: {reasons}. Check the label sheet.")
    screening.check()
    return manifest
