"""What `emberwatch trace` does, and what it prints."""

from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path

import click

from emberwatch_requirements import items_sha256, read_items

from .evidence.gathering import Evidence, gather
from .evidence.results import printable
from .evidence.verdicts import find_report
from .matrix import Matrix, build_matrix, graded
from .outputs.files import matrix_files
from .project import Project
from .review import accept
from .whole import write_whole

_MOST_PRINTED = 10
"""Of each kind of problem, so that many of one do not bury another."""


def record_review(project: Project, names: Collection[str]) -> None:
    contents = accept(read_items(project.requirements), names)
    write_whole(contents)
    if contents:
        click.echo(f"Accepted {', '.join(names)}. Commit the new stamps in:")
        click.echo("\n".join(f"  {click.format_filename(path)}" for path in contents))
    else:
        click.echo(f"No link of {', '.join(names)} was suspect.")


def write_matrix(project: Project, out: Path, report: Path | None, run_tests: bool) -> Matrix:
    items = read_items(project.requirements)
    requirements_sha256 = items_sha256(items)
    report_path = find_report(report, out, project.root, requirements_sha256)
    evidence = gather(project.root, requirements_sha256, report_path, run_tests)
    matrix = build_matrix(items, evidence)
    write_whole(matrix_files(out, matrix, evidence, report_path))
    for line in (*_sources(matrix, evidence, report_path), "", *_overview(matrix), "", *_problems(matrix)):
        click.echo(printable(line))
    click.echo(f"Open {(out / 'matrix.html').absolute().as_uri()}")
    return matrix


def _sources(matrix: Matrix, evidence: Evidence, report_path: Path | None) -> Iterator[str]:
    outcomes = Counter(test.outcome for test in matrix.tests.values())
    counts = ", ".join(f"{count} {outcome}" for outcome, count in outcomes.most_common()) or "none"
    yield f"Tests: {counts}, from the run of {evidence.run.started:%Y-%m-%d %H:%M} UTC"
    if evidence.report is None:
        yield "Verdicts: no report found; run emberwatch verify with the same --out, or give --report"
    else:
        notes = ", a quick run" if evidence.report.quick else ""
        notes += f", for {evidence.report.profile.frames_per_month:,} frames a month"
        stale = f"; stale, since {evidence.stale_report}" if evidence.stale_report else ""
        yield f"Verdicts: {report_path}{notes}{stale}"


def _overview(matrix: Matrix) -> Iterator[str]:
    rows = [("ID", "Verdict", "With all below it", "Title")]
    for item in matrix.requirements.values():
        if item.is_headline:
            verdict = graded(item.verdict or "-", item.grade)
            rows.append((item.id, verdict, graded(item.status, *item.grades), item.title))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(map(str.ljust, row, widths)).rstrip()


def _problems(matrix: Matrix) -> Iterator[str]:
    seen: Counter[str] = Counter()
    for problem in matrix.problems:
        seen[problem.kind] += 1
        if seen[problem.kind] <= _MOST_PRINTED:
            yield f"{problem.kind}: {problem.subject}: {problem.message}"
    for kind, count in seen.items():
        if count > _MOST_PRINTED:
            yield f"{kind}: {count - _MOST_PRINTED} more, on the page"
    statuses = Counter(item.status for item in matrix.requirements.values())
    verdict = "The build fails." if matrix.problems else "Nothing fails the build."
    yield f"{verdict} Items: {', '.join(f'{count} {status}' for status, count in statuses.most_common())}."
