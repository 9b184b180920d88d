"""Finds and reads the report that `emberwatch verify` wrote."""

import json
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from emberwatch_requirements import Profile, code_sha256, shipped_model_sha256

from ..errors import TraceError

Grade = Literal["real", "injected", "simulated"]
_NAME = "report.json"


class Verdict(BaseModel):
    verdict: Literal["pass", "fail", "insufficient"]
    grade: Grade | None
    summary: str


class Hashes(BaseModel):
    model: str
    requirements: str
    code: str
    corpus: str | None


class Report(BaseModel):
    kind: Literal["verification"]
    quick: bool
    hashes: Hashes
    profile: Profile
    requirements: dict[str, Verdict]

    def differs_in(self, model: str, requirements: str, code: str) -> str | None:
        """What the report was made for, if that is not the build in hand."""
        others = [
            name
            for name, same in (
                ("another model", self.hashes.model == model),
                ("other code", self.hashes.code == code),
                ("other requirements", self.hashes.requirements == requirements),
            )
            if not same
        ]
        return " and ".join(others) or None


def find_report(named: Path | None, out: Path, root: Path, requirements_sha256: str) -> Path | None:
    """The one named, else the one in `out`, else one in a folder beside `out` or under `root`.

    Of those, a current one comes before a stale one, then one with a fail, and then the newest.
    """
    if named:
        return named / _NAME if named.is_dir() else named
    # One that is damaged is still taken from there, and refused: it might have held a fail.
    if (out / _NAME).is_file() and _kind(out / _NAME) in ("verification", "damaged"):
        return out / _NAME
    nearby = {path for folder in (out.resolve().parent, root) for path in folder.glob(f"*/{_NAME}")}
    reports = [path for path in nearby if _kind(path) == "verification"]
    build = shipped_model_sha256(), requirements_sha256, code_sha256()

    def rank(path: Path) -> tuple[bool, bool, int, Path]:
        report = read_report(path)
        fails = any(judged.verdict == "fail" for judged in report.requirements.values())
        return not report.differs_in(*build), fails, path.stat().st_mtime_ns, path

    return max(reports, key=rank, default=None)


def read_report(path: Path) -> Report:
    remedy = f"name the {_NAME} that emberwatch verify wrote, or run that again"
    try:
        return Report.model_validate(json.loads(path.read_bytes()))
    except ValidationError as error:
        first = error.errors()[0]
        raise TraceError(f"{path}: {'.'.join(map(str, first['loc']))}: {first['msg']}; {remedy}") from None
    except ValueError as error:
        raise TraceError(f"{path}: not JSON, or cut off ({error}); {remedy}") from None


def _kind(path: Path) -> object:
    try:
        content = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return "damaged"
    return content.get("kind") if isinstance(content, dict) else None
