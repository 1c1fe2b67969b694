"""Matching a sheet's rows to photos. A row belongs to one file: another photo of the same name never inherits it."""

import re
from collections.abc import Collection, Iterable
from pathlib import PurePosixPath

from ivqa.core.iterables import grouped
from ivqa.scenes.folder import path_key
from ivqa.scenes.images import IMAGE_SUFFIXES


class PhotoNames:
    """`names` are the paths of all a source's photos, read or not. Where a row fits several, `preferred` ones win."""

    def __init__(self, names: Iterable[str], preferred: Collection[str] = ()) -> None:
        self._paths = {name: PurePosixPath(path_key(name)) for name in names}
        self._by_stem = grouped((path.stem, name) for name, path in self._paths.items())
        self._by_folder_and_stem = grouped(((path.parent, path.stem), name) for name, path in self._paths.items())
        self._folders = {path.parent for path in self._paths.values()}
        self._prefixes = {name[: slash.end()] for name in self._paths for slash in re.finditer("/", name)}
        self._preferred = preferred

    def scope(self, folder: str) -> str:
        """The path prefix that a sheet or source.yaml in this folder covers. Without photos there, it covers all."""
        return folder if folder in self._prefixes else ""

    def namesakes(self, typed: str) -> list[str]:
        """The photos of this name, whatever their folder and suffix."""
        return self._by_stem.get(_stem(typed), [])

    def match(self, typed_names: Iterable[str], folder: str = "") -> dict[str, list[str]]:
        """The photo for each name in a sheet that lies in `folder`: one, none, or several if that is unclear.

        A name may lack its suffix, and have more or fewer folders than the photo's path. But in a sheet that gives
        whole paths, a row whose photo is gone names nothing.

        >>> PhotoNames(["images/a.jpg", "images/b.png"]).match(["a", "b.jpg"])
        {'a': ['images/a.jpg'], 'b.jpg': []}
        >>> PhotoNames(["b.jpg", "visit2/a.jpg"]).match(["a.jpg", "b.jpg"])
        {'a.jpg': [], 'b.jpg': ['b.jpg']}
        """
        scope = self.scope(folder)
        found = {typed: self._best(typed, scope) for typed in typed_names}
        places = {typed: PurePosixPath(path_key(scope + typed)).parent for typed in found}
        whole = {
            typed
            for typed, names in found.items()
            if names and self._paths[names[0]].parent in (places[typed], PurePosixPath(path_key(typed)).parent)
        }
        partial = [typed for typed, names in found.items() if names and typed not in whole]
        home = PurePosixPath(path_key(scope))
        settled = {places[typed] for typed in whole} | (self._folders - {home})
        # A folder that is spelt out where the file's name would do shows that the sheet gives whole paths.
        spelt_out = sum(places[typed] != home and len(self.namesakes(typed)) == 1 for typed in whole)
        return found | {typed: [] for typed in partial if places[typed] in settled or spelt_out >= len(partial)}

    def _best(self, typed: str, scope: str) -> list[str]:
        stated, place = PurePosixPath(path_key(typed)), PurePosixPath(path_key(scope + typed)).parent
        # A photo in the stated folder outranks all others, of which there may be thousands.
        for candidates in (self._by_folder_and_stem.get((place, _stem(typed)), []), self.namesakes(typed)):
            ranks = {}
            for name in candidates:
                own = self._paths[name]
                folders = list(zip(reversed(own.parent.parts), reversed(stated.parent.parts), strict=False))
                is_same_kind = stated.suffix == own.suffix or not {stated.suffix, own.suffix} <= {*IMAGE_SUFFIXES}
                if name.startswith(scope) and is_same_kind and all(one == other for one, other in folders):
                    ranks[name] = name == scope + typed, len(folders), name in self._preferred
            if best := max(ranks.values(), default=None):
                return [name for name, rank in ranks.items() if rank == best]
        return []


def _stem(typed: str) -> str:
    path = PurePosixPath(path_key(typed))
    return path.stem if path.suffix in (*IMAGE_SUFFIXES, ".json") else path.name
