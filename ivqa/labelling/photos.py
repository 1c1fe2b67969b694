"""The lists of photos, their pictures, and the terms on which each may be used."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, get_args

from ivqa.core.errors import IvqaError
from ivqa.core.iterables import grouped
from ivqa.labelling.folder import Conflict, PhotoFolder, Summary
from ivqa.labelling.sheet import Cells, Stamp, stamp_of
from ivqa.scenes.consent import is_refusal
from ivqa.scenes.images import jpeg_bytes, open_upright, shrunk

PAGE = 48
THUMBNAIL_PX, PICTURE_PX = 320, 2048

Term = Literal["consent", "licence", "credit", "group"]
Filter = Callable[[Summary, str], bool]  # of a photo, and the annotator

# Any other filter is a state.
FILTERS: dict[str, Filter] = {
    "all": lambda one, _: True,
    "unfinished": lambda one, _: one.state in ("new", "drafted", "started"),
    "blind": lambda one, me: one.state == "done" and me not in one.annotators and one.second not in ("done", "settled"),
    "unsettled": lambda one, _: one.state == "done" and one.second == "done",
    "settled": lambda one, _: one.second == "settled",
}
_COUNTED = ("blind", "unsettled", "settled")


def filter_named(name: str) -> Filter:
    return FILTERS.get(name, lambda one, _: one.state == name)


def matching(folder: PhotoFolder, annotator: str, show: str, search: str) -> list[str]:
    """The names that pass the filter and the search. Filters skip photos that have not been read yet."""
    keeps = filter_named(show)
    names = folder.names if show == "all" else [name for name, one in folder.known().items() if keeps(one, annotator)]
    return [name for name in names if search.casefold() in name.casefold()] if search else names


def list_photos(folder: PhotoFolder, annotator: str, show: str, search: str, page: int) -> dict[str, Any]:
    names = matching(folder, annotator, show, search)
    pages = max(-(-len(names) // PAGE), 1)
    page = min(max(page, 1), pages)
    shown = {name: folder.summary(name) for name in names[(page - 1) * PAGE : page * PAGE]}
    known = folder.known().values()
    counts = Counter(one.state for one in known) | Counter(all=len(folder.names), read=len(known))
    counts.update(
        name for one in known if one.state == "done" or one.second for name in _COUNTED if FILTERS[name](one, annotator)
    )
    terms = terms_of(folder, shown)
    photos = [{"name": name, "state": one.state, "note": one.note, "terms": terms[name]} for name, one in shown.items()]
    defaults = folder.settings().model_dump(include={"consent", "licence", "credit"})
    return {
        "photos": photos,
        "page": page,
        "pages": pages,
        "matching": len(names),
        "counts": counts,
        "defaults": defaults,
    }


def following(folder: PhotoFolder, annotator: str, name: str, show: str, step: int = 1) -> str | None:
    """The next photo that passes the filter, wrapping around at the end. With no name, the first."""
    keeps, known = filter_named(show), folder.known()
    for other in names_after(folder.names[::step], name):
        if (other not in known or keeps(known[other], annotator)) and keeps(folder.summary(other), annotator):
            return other
    return None


def names_after(names: list[str], name: str) -> list[str]:
    at = names.index(name) if name in names else -1
    return names[at + 1 :] + names[: max(at, 0)]


def terms_of(folder: PhotoFolder, names: Iterable[str]) -> dict[str, Cells]:
    """Each photo's terms in the label sheet. A refusal of consent in any file overrides the sheet's value."""
    consent, terms = folder.consent(), {}
    for name in names:
        rows = [row.cells for row in folder.sheet(name).rows(name)]
        terms[name] = {term: next((row[term] for row in rows if term in row), "") for term in get_args(Term)}
        if refusal := consent.refusal_of(name, folder.root / name):
            terms[name]["consent"] = refusal.answer
    return terms


def set_terms(folder: PhotoFolder, seen: Mapping[str, Cells], terms: Mapping[Term, str]) -> list[str]:
    """`seen` has each photo's terms as the page showed them. Returns the photos whose refusal of consent was kept.

    A refusal is lifted only by editing that photo alone, so that a bulk edit cannot clear one by accident.
    """
    with folder.lock:
        folder.list_again()  # a file with a refusal may have been added since
        for name, now in terms_of(folder, seen).items():
            folder.photo(name)
            if any(now[term] != seen[name].get(term, "") for term in terms):
                raise Conflict(f"The terms of {name} were changed in another tab or program. Nothing was set.")
        lifts = "consent" in terms and not is_refusal(terms["consent"])
        for sheet, names in grouped((sheet, name) for name in seen for sheet in folder.sheets(name)).items():
            with sheet.editing():
                for name in names:
                    is_kept = lifts and len(seen) > 1 and is_refusal(seen[name].get("consent"))
                    sheet.set_photo(name, {term: terms[term] for term in terms if not (is_kept and term == "consent")})
        return [name for name, now in terms_of(folder, seen).items() if lifts and is_refusal(now["consent"])]


def picture(folder: PhotoFolder, name: str, is_small: bool) -> bytes:
    """The photo as a JPEG, upright and without metadata."""
    path = folder.photo(name)
    try:
        return _thumbnail(path, stamp_of(path)) if is_small else as_jpeg(path, PICTURE_PX)
    except IvqaError as error:
        folder.note_damage(name, error)
        raise


def as_jpeg(image: Path | bytes, longest_side: int) -> bytes:
    return jpeg_bytes(shrunk(open_upright(image, at_least=longest_side // 2), longest_side), quality=90)


@lru_cache(maxsize=2000)
def _thumbnail(path: Path, _: Stamp) -> bytes:
    return as_jpeg(path, THUMBNAIL_PX)
