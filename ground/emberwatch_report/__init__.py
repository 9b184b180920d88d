"""The one look of every page. Pages are self-contained: styles and pictures are inline."""

import json
from base64 import b64encode
from collections.abc import Mapping
from functools import cache
from io import BytesIO
from pathlib import Path

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from PIL import Image

VERDICTS = {True: "met", False: "not met", None: "no evidence"}


def render(package: str, template: str, /, **values: object) -> bytes:
    """Renders a template from `package`'s templates folder. It may extend "base.html"."""
    return _environment(package).get_template(template).render(**values).encode(errors="replace")


@cache
def _environment(package: str) -> Environment:
    loader = ChoiceLoader([PackageLoader(package), PackageLoader(__name__)])
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.filters["inline"] = _inline
    environment.globals["VERDICTS"] = VERDICTS
    return environment


def report_files(
    out: Path, package: str, template: str, report: Mapping[str, object], **page_only: object
) -> dict[Path, bytes]:
    """The contents of report.json and report.html, both from the same values. Pictures go in `page_only`."""
    return {
        out / "report.json": json.dumps(report, indent=1).encode(),
        out / "report.html": render(package, template, **report, **page_only),
    }


def _inline(picture: Image.Image, kind: str = "png") -> str:
    stream = BytesIO()
    picture.save(stream, kind, quality=85)
    return f"data:image/{kind};base64,{b64encode(stream.getvalue()).decode()}"
