"""The contents of the four files, all from one matrix."""

import json
import os
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, get_args
from urllib.parse import quote

from emberwatch_report import render

from ..evidence.gathering import Evidence
from ..matrix import CaseRow, Matrix, graded
from ..standing import Status
from .exchange import matrix_reqif
from .sheet import matrix_csv


def matrix_files(
    out: Path, matrix: Matrix, evidence: Evidence, report_path: Path | None
) -> dict[Path, bytes]:
    written = datetime.now(UTC).replace(microsecond=0)
    sources = _sources(out, evidence, report_path)
    record = {"kind": "trace", "written": written.isoformat(), "ok": not matrix.problems}
    statuses = Counter(item.status for item in matrix.requirements.values())
    page = render(
        "emberwatch_trace",
        "matrix.html",
        matrix=matrix,
        statuses={status: statuses[status] for status in get_args(Status) if statuses[status]},
        report_page=_report_page(out, report_path),
        by_function=_by_function,
        tally=lambda tests: Counter(test.outcome for test in tests),
        tests_of=lambda item: [matrix.tests[test] for test in item.tests],
        graded=graded,
        **sources,
    )
    return {
        out / "matrix.json": json.dumps(record | sources | asdict(matrix), indent=1).encode(),
        out / "matrix.csv": matrix_csv(matrix),
        out / "matrix.reqif": matrix_reqif(matrix, written),
        out / "matrix.html": page,
    }


def _sources(out: Path, evidence: Evidence, report_path: Path | None) -> dict[str, Any]:
    build, run, verification = evidence.build, evidence.run, None
    if evidence.report and report_path:
        verification = {
            "path": _relative(report_path, out),
            "quick": evidence.report.quick,
            "hashes": evidence.report.hashes.model_dump(),
            "profile": evidence.report.profile.model_dump(),
            "stale": evidence.stale_report,
        }
    return {
        "hashes": {"model": build.model, "requirements": evidence.requirements_sha256, "code": build.code},
        "test_run": {
            "started": run.started.isoformat(),
            "partial": run.partial,
            "stale": evidence.stale_tests,
        },
        "verification": verification,
    }


def _relative(path: Path, out: Path) -> str:
    path, out = path.resolve(), out.resolve()
    return Path(os.path.relpath(path, out)).as_posix() if path.drive == out.drive else path.as_posix()


def _report_page(out: Path, report_path: Path | None) -> str | None:
    page = report_path and report_path.with_suffix(".html")
    return quote(os.fsencode(_relative(page, out))) if page and page.is_file() else None


def _by_function(tests: Iterable[CaseRow]) -> dict[str, list[CaseRow]]:
    """The parameters of a test share a row."""
    groups = defaultdict(list)
    for test in tests:
        file, separator, name = test.id.partition("::")
        groups[file + separator + name.partition("[")[0]].append(test)
    return groups
