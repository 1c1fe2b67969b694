"""HTML pages and Markdown cards. Values are escaped, so users' and models' text stays text."""

import base64
import io
import os
import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined, select_autoescape
from PIL.Image import Image

from ivqa.core.console import printable


def data_url(picture: Image) -> str:
    """A picture as the `src` of an `<img>`, so that a page is one file that can be sent on."""
    buffer = io.BytesIO()
    picture.convert("RGB").save(buffer, "JPEG", quality=85)
    return f"data:image/jpeg;base64,{base64.b64encode(buffer.getvalue()).decode()}"


def relative_url(file: Path, folder: Path) -> str:
    """A link to a file from a page in `folder`, which still works when both are moved together."""
    return quote(Path(os.path.relpath(file.resolve(), folder.resolve())).as_posix())


def markdown_text(value: object) -> str:
    r"""One line that shows as typed.

    >>> print(markdown_text("left_hand | <b>[x](y)"))
    left_hand \| \<b\>[x]\(y)
    """
    line = " ".join(printable(str(value)).split())
    return re.sub(r"[\\`*<>|~]|(?<![^\W_])_|_(?![^\W_])|(?<=\])\(", r"\\\g<0>", line)


def markdown_table(header: Sequence[object], rows: Iterable[Sequence[object]], text_columns: int = 1) -> str:
    """The first `text_columns` columns are set left, and the figures after them right."""
    rule = ["---" if index < text_columns else "--:" for index in range(len(header))]
    first, *others = ([markdown_text(cell) for cell in row] for row in (header, *rows))
    return "\n".join(f"| {' | '.join(row)} |" for row in (first, rule, *others))


@cache
def _environment(package: str) -> Environment:
    loader = ChoiceLoader([PackageLoader(package), PackageLoader("ivqa.core")])
    escapes = select_autoescape(disabled_extensions=["md"], default=True)
    environment = Environment(
        loader=loader, autoescape=escapes, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"data_url": data_url, "text": markdown_text}
    environment.globals["table"] = markdown_table
    return environment


def render_page(package: str, template: str, *, title: str, **values: Any) -> str:
    """Fill in a template from the `templates` folder of `package`.

    An HTML one extends `base.html`, whose blocks are `content`, `style` and `script`. In a Markdown one, values are
    escaped by the filter `text` or the function `table`.

    >>> "<h1>a &lt; b</h1>" in render_page("ivqa.core", "base.html", title="a < b")
    True
    """
    page = _environment(package).get_template(template).render(title=title, **values)
    return printable(page) if template.endswith(".md") else page
