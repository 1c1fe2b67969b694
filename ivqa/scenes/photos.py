"""The photos of a folder that may be used, whether or not they are annotated."""

from pathlib import Path

from ivqa.core.errors import IvqaError
from ivqa.scenes.consent import Consent, read_consent, report_refused
from ivqa.scenes.folder import SourceFolder


def usable_photos(folder: SourceFolder, report: bool = True) -> tuple[dict[str, Path], Consent]:
    """The files by their names in the folder, without those whose consent is refused, and what it says of consent."""
    if report and (folder.only or not folder.images):
        raise IvqaError(f"{folder.path}: is no folder or zip archive of photos. Check the path.")
    consent = read_consent(folder.root, folder.files, archive=folder.archive)
    photos = {folder.name_of(file): file for file in folder.images}
    refused = {name: refusal for name, file in photos.items() if (refusal := consent.refusal_of(name, file))}
    if report:
        report_refused(folder.path, refused, len(photos) - len(refused))
    return {name: file for name, file in photos.items() if name not in refused}, consent
