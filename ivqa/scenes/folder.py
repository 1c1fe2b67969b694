"""A source's files. Images are only ever looked up in this listing, so no stated path can reach outside it."""

import os
import posixpath
import re
import shutil
import unicodedata
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path, PurePosixPath

from ivqa.core.errors import IvqaError
from ivqa.core.files import check_size
from ivqa.core.scratch import scratch_folder
from ivqa.scenes.images import EXIF_BACKUP, IMAGE_SUFFIXES
from ivqa.scenes.scene import Covered

MAX_UNZIPPED_BYTES = 200 * 1024**3
MAX_ZIP_ENTRIES = 2_000_000
MAX_ZIP_RATIO = 200  # photos hardly shrink, and annotations about tenfold

_SPLIT_NAME = re.compile(
    r"(?:(?P<train>train(?:ing)?)|(?P<validation>val(?:id|idation)?|dev)|(?P<test>test(?:ing)?))"
    r"(?:\d{4}|[ _-]?(?:set|data|images|segmentations))?"
)
_UTF8_NAME_FLAG = 0x800

ImagesByFolder = dict[str, list[Path]]  # by the folder's `path_key`


def split_named(*names: str) -> str | None:
    """The split that the first fitting name stands for.

    >>> split_named("images", "val2017"), split_named("test_session_3")
    ('validation', None)
    """
    matches = (_SPLIT_NAME.fullmatch(path_key(name)) for name in names)
    return next((match.lastgroup for match in matches if match), None)


def path_key(path: str) -> str:
    """One spelling for a path as Windows, macOS and Linux write it."""
    return posixpath.normpath(unicodedata.normalize("NFKC", path.strip()).replace("\\", "/")).casefold()


def name_of(file: Path, root: Path) -> str:
    return unicodedata.normalize("NFC", "/".join(file.parts[len(root.parts) :]))


def folder_of(file: Path, root: Path) -> str:
    """How the names of the files beside it begin. A file outside `root` counts as lying at its top."""
    is_inside = file.is_relative_to(root) and ".." not in file.relative_to(root).parts
    return "".join(name_of(file, root).rpartition("/")[:2]) if is_inside else ""


class SourceFolder:
    """The visible files of a folder or zip archive, or those around one annotation file.

    With `needs_images` off, as for a model's predictions, a scene whose image is missing gets empty bytes for it.
    """

    def __init__(self, path: Path, needs_images: bool = True) -> None:
        if not path.exists():
            raise IvqaError(f"{path}: there is no such file or folder. Check the path.")
        self.path, self.needs_images = path, needs_images
        self.only: Path | None = None
        self.notices: list[str] = []  # a reader's remarks on the source as a whole
        self.keypoint_coverage: frozenset[Covered] | None = (
            None  # what its keypoints label, which their parts do not show
        )
        self.unfinished: set[Path] = set()  # annotation files that `ivqa label` has not marked done
        self.archive = path if path.is_file() and path.suffix.lower() == ".zip" else None
        if path.is_dir():
            self.root = path
        elif self.archive:
            self.root = _unzipped(path)
        elif path.suffix.lower() in (".yaml", ".yml"):  # YOLO's data.yaml stands for its folder
            self.root = path.parent
        else:
            self.only = Path(os.path.abspath(path))  # noqa: PTH100 (resolve() would follow links)
            self.root = _root_of(self.only)
        self.files = sorted(_walk(self.root))
        self._list_images([file for file in self.files if file.suffix.lower() in IMAGE_SUFFIXES])

    @classmethod
    def unpacked(cls, path: Path) -> "SourceFolder":
        """As a download may come: a folder whose images are all in zip archives is read with those unpacked."""
        folder = cls(path)
        archives = [file for file in folder.files if file.suffix.lower() == ".zip"]
        if folder.images or not (archives and path.is_dir()):
            return folder
        root = _unzipped(archives[0]) if len(archives) == 1 else scratch_folder()
        for file in folder.files:
            target = root / file.relative_to(path)
            target.parent.mkdir(parents=True, exist_ok=True)
            if file in archives and len(archives) > 1:
                shutil.copytree(_unzipped(file), target.with_suffix(""), copy_function=os.replace, dirs_exist_ok=True)
            elif file not in archives and not target.exists():
                shutil.copyfile(file, target)
        folder = cls(root)
        folder.path, folder.archive = path, archives[0]
        return folder

    def set_aside(self, mask_folders: set[Path]) -> None:
        """Stop taking the PNG files in these folders for photos."""
        self._list_images([image for image in self.images if mask_folders.isdisjoint(image.parents)])

    def _list_images(self, images: list[Path]) -> None:
        self.images = images
        self._by_name: dict[str, ImagesByFolder] = {}
        self._by_stem: dict[str, ImagesByFolder] = {}
        for image in images:
            folder, name = posixpath.split(path_key(self.name_of(image)))
            self._by_name.setdefault(name, {}).setdefault(folder, []).append(image)
            self._by_stem.setdefault(path_key(image.stem), {}).setdefault(folder, []).append(image)
        self._image_folders = {folder for by_folder in self._by_stem.values() for folder in by_folder}
        stems = {(file.parent, file.stem) for file in self.files if file.suffix.lower() == ".json"}
        self._annotated_in_place = {one.parent for one in images if (one.parent, one.stem) in stems}

    def name_of(self, file: Path) -> str:
        """Its path inside the source."""
        return name_of(file, self.root)

    def folder_of(self, file: Path) -> str:
        return folder_of(file, self.root)

    def files_but(self, others: Collection[Path]) -> list[Path]:
        """All files except these and the masks that were set aside."""
        photos, others = set(self.images), set(others)
        kept = (file for file in self.files if file not in others)
        return [file for file in kept if file in photos or file.suffix.lower() not in IMAGE_SUFFIXES]

    def split_of(self, file: Path) -> str | None:
        return split_named(*self.name_of(file).split("/")[:-1])

    def named(self, *names: str) -> list[Path]:
        return [file for file in self.files if file.name.lower() in names]

    def annotation_files(self, *suffixes: str) -> list[Path]:
        files = [file for file in ([self.only] if self.only else self.files) if file.suffix.lower() in suffixes]
        for file in files:
            check_size(file)
        return files

    def images_named(self, stated: str) -> ImagesByFolder:
        """The images whose file name is the last part of a path, or else those with its stem."""
        name = PurePosixPath(path_key(stated))
        if name.suffix in IMAGE_SUFFIXES and (found := self._by_name.get(name.name) or self._by_stem.get(name.stem)):
            return found
        return self._by_stem.get(name.name, {})

    def images_with_stem(self, stem: str) -> list[tuple[str, Path]]:
        """Each with its folder's key."""
        by_folder = self._by_stem.get(PurePosixPath(path_key(stem)).name, {})
        return [(folder, image) for folder, images in by_folder.items() for image in images]

    def find_image(self, annotation: Path, *stated: str, split: str | None = None) -> Path | None:
        """The image that an annotation file means by the first of these paths that leads to one.

        Each is tried as written, then by its last part beside the annotation, and only then in other folders.
        Where its own folder is there and the image is not, a namesake in another one is another photo.
        """
        folder = posixpath.dirname(path_key(self.name_of(annotation)))
        for path in map(path_key, stated):
            places = [posixpath.normpath(posixpath.join(folder, path)), path, posixpath.join(folder, "")]
            for place in map(posixpath.dirname, places):
                if found := self.images_named(path).get(place):
                    return self._the_one(found, annotation, path, stated)
        spelt_out = [
            posixpath.normpath(posixpath.join(folder, path_key(path))) for path in stated if "/" in path_key(path)
        ]
        is_home = annotation.parent in self._annotated_in_place and annotation.suffix.lower() == ".json"
        if is_home or not self._image_folders.isdisjoint(map(posixpath.dirname, spelt_out)):
            return None
        split = split or self.split_of(annotation)
        for path in map(path_key, stated):
            hints = {*folder.split("/"), *path.split("/")[:-1]}
            ranked: dict[tuple[int, bool], list[Path]] = defaultdict(list)
            for place, images in self.images_named(path).items():
                own_split = self.split_of(images[0])
                if not (split and own_split and own_split != split):
                    ranked[len(hints.intersection(filter(None, place.split("/")))), own_split == split] += images
            if ranked:
                return self._the_one(ranked[max(ranked)], annotation, path, stated)
        return None

    def check_image_kind(self, stated: str) -> None:
        """For an image that was not found: a camera's raw file, say, must not be called missing."""
        name = PurePosixPath(path_key(stated))
        if name.suffix not in ("", *IMAGE_SUFFIXES) and (files := self.named(name.name)):
            raise IvqaError(f"{files[0]}: is not a kind of image that ivqa reads. Save it as JPEG or PNG.")

    def _the_one(self, found: list[Path], annotation: Path, path: str, stated: tuple[str, ...]) -> Path:
        spelled_alike = [image for image in found if any(text.endswith(image.name) for text in stated)]
        if len(found) > 1 and len(spelled_alike) != 1:
            names = " or ".join(map(self.name_of, found[:3]))
            raise IvqaError(f"{annotation}: {path!r} could be {names}. Give the image's path there, or rename one.")
        image = (spelled_alike or found)[0]
        if self.needs_images:
            check_same_kind(annotation, stated[0], image)
        return image

    def with_archive_name(self, message: object) -> str:
        """A message with the archive's name in place of the temporary folder that it was unpacked to."""
        return str(message).replace(str(self.root), str(self.path)) if self.archive else str(message)


def _root_of(file: Path) -> Path:
    """COCO keeps annotations/ beside its image folders."""
    return file.parent.parent if file.parent.name.lower() == "annotations" else file.parent


def files_around(path: Path) -> list[Path]:
    """The files that reading this source may depend on. Nothing is unpacked."""
    if path.is_file() and path.suffix.lower() == ".zip":
        return [path]
    return sorted(_walk(path if path.is_dir() else _root_of(path.absolute())))


def check_same_kind(annotation: Path, stated: str, image: Path) -> None:
    """`IMG_2.png` may be another photo than `IMG_2.jpg`, and must not take over its labels."""
    suffix = PurePosixPath(path_key(stated)).suffix
    if suffix in IMAGE_SUFFIXES and suffix != image.suffix.lower():
        raise IvqaError(
            f"{annotation}: is for {stated!r}, and {image.name} may be another photo. "
            "If the photo was renamed, rename its labels with it. If it was converted, correct its name there."
        )


def is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name in ("__MACOSX", EXIF_BACKUP)


def _walk(folder: Path, above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """Links are followed, since large image folders are often linked in, but not round a loop."""
    real = folder.resolve()
    if any(place.is_relative_to(real) for place in above):
        return
    try:
        entries = [entry for entry in os.scandir(folder) if not is_hidden(entry.name)]
    except OSError as error:
        raise IvqaError(f"{folder}: cannot be listed ({error.strerror}). Check its permissions.") from None
    for entry in entries:
        if entry.is_dir():
            yield from _walk(folder / entry.name, above | {real})
        elif entry.is_file():
            yield folder / entry.name


def _unzipped(path: Path) -> Path:
    root = scratch_folder()
    try:
        with zipfile.ZipFile(path) as archive:
            entries = [entry for entry in archive.infolist() if not entry.filename.endswith(("/", "\\"))]
            size = sum(entry.file_size for entry in entries)
            allowed = min(MAX_UNZIPPED_BYTES, max(MAX_ZIP_RATIO * path.stat().st_size, 1024**3 // 4))
            if len(entries) > MAX_ZIP_ENTRIES or size > min(allowed, shutil.disk_usage(root).free):
                raise IvqaError(
                    f"{path}: would unpack to {size:,} bytes in {len(entries):,} files, which is too much. "
                    "If that is right, unpack it yourself and give the folder."
                )
            for entry in entries:
                target = root / _entry_name(entry, path)
                target.parent.mkdir(parents=True, exist_ok=True)
                with archive.open(entry) as packed, target.open("wb") as file:
                    shutil.copyfileobj(packed, file)
    except (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError) as error:
        raise IvqaError(f"{path}: cannot be unpacked ({error}). Unpack it yourself and give the folder.") from None
    # Zipping a folder wraps everything in its name, which is no part of the images' ids.
    top = [entry for entry in root.iterdir() if not is_hidden(entry.name)]
    return top[0] if len(top) == 1 and top[0].is_dir() and not split_named(top[0].name) else root


def _entry_name(entry: zipfile.ZipInfo, archive: Path) -> PurePosixPath:
    text = entry.filename
    if not entry.flag_bits & _UTF8_NAME_FLAG:  # macOS and Info-ZIP write UTF-8 without saying so
        as_utf8 = text.encode("cp437", errors="replace").decode(errors="replace")
        text = text if "\ufffd" in as_utf8 or "?" in as_utf8 else as_utf8
    name = PurePosixPath(text.replace("\\", "/"))
    if name.is_absolute() or ".." in name.parts or re.match(r"[A-Za-z]:", text):
        raise IvqaError(f"{archive}: the entry {text!r} points outside the archive. Zip the folder again.")
    return name
