"""What a model made of each photo of a folder: a table, and pages with the overlays."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from PIL.Image import Image

from ivqa.core.console import printable, tracked
from ivqa.core.files import write_file
from ivqa.core.pages import render_page
from ivqa.scenes.spreadsheet import write_rows

TABLE_NAME, PAGE_NAME = "photos.csv", "photos.html"
PHOTOS_ON_A_PAGE, PICTURE_SIDE = 200, 640


def write_gallery(
    folder: Path, title: str, rows: Sequence[Mapping[str, object]], draw: Callable[[int], Image | None]
) -> None:
    """Each row starts with its `image`, and `draw` gives the picture of the row with that index.

    The pictures are inside the pages, so that no reader of the folder takes them for photos or masks.
    """
    texts = [{name: printable(str(value)) for name, value in row.items()} for row in rows]
    write_rows(folder / TABLE_NAME, list(rows[0]), (list(row.values()) for row in texts))
    starts = range(0, len(rows), PHOTOS_ON_A_PAGE)
    names = [PAGE_NAME, *(f"photos-{number}.html" for number in range(2, len(starts) + 1))]
    for stale in set(folder.glob("photos-*.html")) - {folder / name for name in names}:
        stale.unlink()
    for name, start in tracked(zip(names, starts, strict=True), "Drawing pages", len(names)):
        cards = ((row, draw(index)) for index, row in enumerate(texts[start : start + PHOTOS_ON_A_PAGE], start))
        page = render_page(
            __package__, "gallery.html", title=title, cards=cards, pages=names, own=name, count=len(rows)
        )
        write_file(folder / name, page)
