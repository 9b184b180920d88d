"""The assurance engineer's command for the matrix."""

import sys
from importlib.util import find_spec
from pathlib import Path

import click

from .errors import TraceError


class _BadInput(click.ClickException):
    exit_code = 2


@click.command()
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="Folder for matrix.html, matrix.json, matrix.csv and matrix.reqif.",
)
@click.option(
    "--report",
    type=click.Path(exists=True, path_type=Path),
    help="verify's report.json, or its folder. Without it: the one in --out, else one in a folder"
    " beside --out or at the top of the project: current first, then failing, then newest.",
)
@click.option("--run-tests", is_flag=True, help="Run the tests, even if an earlier run is on record.")
@click.option(
    "--accept",
    multiple=True,
    metavar="ID",
    help="Clear an item's suspect links, once you have reviewed them. May be repeated.",
)
def trace(out: Path | None, report: Path | None, run_tests: bool, accept: tuple[str, ...]) -> None:
    """Trace every test to the hazards, and write the matrix.

    It takes the results of the last pytest run, and the verdicts of emberwatch verify.
    Exit status is 1 if there is a failure or a gap.
    """
    if not out and (not accept or report or run_tests):
        raise click.UsageError("Missing option '--out'.")
    if find_spec("doorstop") is None:
        raise _BadInput(
            'trace needs the ground extra; in the Emberwatch folder, run: pip install ".[ground]"'
        )
    from emberwatch_requirements import RequirementError

    from . import commands
    from .project import find_project

    try:
        project = find_project(Path.cwd())
        if accept:
            commands.record_review(project, accept)
        if out and commands.write_matrix(project, out, report, run_tests).problems:
            sys.exit(1)
    except (RequirementError, TraceError) as error:
        raise _BadInput(str(error)) from error
