"""The record of a pytest run, which the plugin writes and trace reads."""

import os
from collections.abc import Collection, Sequence
from datetime import datetime
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from emberwatch_requirements import code_sha256, shipped_model_sha256, source_sha256, suggestion

from ..errors import TraceError
from ..whole import write_whole

RESULTS = Path(".emberwatch", "tests.json")
Outcome = Literal["failed", "expected failure", "not run", "skipped", "passed", "left out"]
"""In order of precedence among a test's phases. A test is "not run" when what it needs is absent."""

_NOT_SOURCE = {"__pycache__", "build", "dist", "node_modules"}


class Result(BaseModel):
    model_config = ConfigDict(frozen=True)

    id: str
    links: tuple[str, ...]
    outcome: Outcome
    detail: str = ""


class Build(BaseModel):
    """What the tests ran on."""

    code: str
    model: str
    sources: dict[str, str]
    """The hash of each Python file in the project, which includes the tests and their links."""

    @classmethod
    def of(cls, root: Path) -> "Build":
        sources = {}
        for folder, folders, files in os.walk(root):
            folders[:] = [name for name in folders if _holds_source(Path(folder, name))]
            for path in (Path(folder, name) for name in files if name.endswith(".py") and name[0] != "."):
                if path.is_file():
                    sources[printable(path.relative_to(root).as_posix())] = source_sha256(path)
        return cls(code=code_sha256(), model=shipped_model_sha256(), sources=sources)

    def change_since(self, earlier: "Build") -> str | None:
        if changed := sorted({name for name, _ in self.sources.items() ^ earlier.sources.items()}):
            return f"{changed[0]} and {len(changed) - 1} more have" if changed[1:] else f"{changed[0]} has"
        if self.model != earlier.model:
            return "the model has"
        return "Emberwatch's code has" if self.code != earlier.code else None


class Run(BaseModel):
    started: datetime
    build: Build
    partial: str | None
    """Why the run does not cover every test, if it does not."""
    results: tuple[Result, ...]


def write_run(root: Path, run: Run) -> None:
    path = root / RESULTS
    write_whole({path.with_name(".gitignore"): b"*\n", path: run.model_dump_json(indent=1).encode()})


def read_run(root: Path) -> Run | None:
    try:
        return Run.model_validate_json((root / RESULTS).read_bytes())
    except FileNotFoundError:
        return None
    except ValidationError:
        raise TraceError(f"{root / RESULTS}: not a record of a test run; run pytest again") from None


def link_problem(links: Sequence[str], known: Collection[str]) -> str | None:
    if not links:
        return 'has no link; add @pytest.mark.verifies("ID") for the requirement that it checks'
    for link in links:
        if link not in known:
            return f"links to the unknown ID {link}; {suggestion(link, known, 'name an active requirement')}"
    return None


def printable(text: str) -> str:
    """Escapes what XML, UTF-8 or a terminal cannot carry."""
    return "".join(
        letter if letter.isprintable() or letter in "\n\t\xa0" else ascii(letter)[1:-1] for letter in text
    )


def _holds_source(folder: Path) -> bool:
    if folder.name.startswith(".") or folder.name in _NOT_SOURCE or not os.access(folder, os.X_OK):
        return False
    return not any((folder / sign).exists() for sign in ("pyvenv.cfg", "conda-meta"))
