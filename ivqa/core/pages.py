"""Self-contained HTML pages. Values are escaped, so users' and models' text stays text."""

import base64
import io
from functools import cache
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from PIL.Image import Image


def data_url(picture: Image) -> str:
    """A picture as the `src` of an `<img>`, so that a page is one file that can be sent on."""
    buffer = io.BytesIO()
    picture.convert("RGB").save(buffer, "JPEG", quality=85)
    return f"data:image/jpeg;base64,{base64.b64encode(buffer.getvalue()).decode()}"


@cache
def _environment(package: str) -> Environment:
    loader = ChoiceLoader([PackageLoader(package), PackageLoader("ivqa.core")])
    environment = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["data_url"] = data_url
    return environment


def render_page(package: str, template: str, *, title: str, **values: Any) -> str:
    """Fill in a template from the `templates` folder of `package`.

    It extends `base.html`, whose blocks are `content`, `style` and `script`.

    >>> "<h1>a &lt; b</h1>" in render_page("ivqa.core", "base.html", title="a < b")
    True
    """
    return _environment(package).get_template(template).render(title=title, **values)
