"""Gathers a project's latest evidence, and tells whether it is still for the build in hand."""

import subprocess
import sys
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from ..errors import TraceError
from .results import RESULTS, Build, Run, read_run
from .verdicts import Report, read_report


@dataclass(frozen=True)
class Evidence:
    build: Build
    requirements_sha256: str
    run: Run
    report: Report | None = None

    @property
    def stale_tests(self) -> str | None:
        change = self.build.change_since(self.run.build)
        return change and f"{change} changed since they ran"

    @property
    def stale_report(self) -> str | None:
        build = self.build
        other = self.report and self.report.differs_in(build.model, self.requirements_sha256, build.code)
        return f"it is for {other}" if other else None


def gather(root: Path, requirements_sha256: str, report_path: Path | None, run_tests: bool) -> Evidence:
    report = read_report(report_path) if report_path else None  # first, since the tests take a while
    run = None if run_tests else read_run(root)
    return Evidence(Build.of(root), requirements_sha256, run or _run_tests(root), report)


def _run_tests(root: Path) -> Run:
    if find_spec("pytest") is None:
        raise TraceError(
            'trace needs to run the tests; in the Emberwatch folder, run: pip install -e ".[test]"'
        )
    (root / RESULTS).unlink(missing_ok=True)
    print("Running the tests.", file=sys.stderr, flush=True)
    status = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=root, check=False).returncode
    if run := read_run(root):
        return run
    raise TraceError(f"{root}: pytest ended with status {status} and recorded nothing; see what it printed")
