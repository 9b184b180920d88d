"""What `emberwatch verify` prints."""

import json
from contextlib import suppress
from functools import partial
from pathlib import Path

import click

from emberwatch_flightsw.cli.options import print_table, progress_bar
from emberwatch_flightsw.cores import usable_cores

from .campaign import Campaign
from .evidence import Tally
from .replay import replay
from .report import verify
from .sweep import open_executor

_MOST_WORKERS = 8  # by default, since each holds a frame of half a gigabyte


def show_sweep(campaign: Campaign, out: Path, workers: int | None, scheduler: str | None) -> bool:
    """False if a requirement fails."""
    if (out / campaign.journal_name).exists():
        click.echo("Resuming the run that was cut off.", err=True)
    with (
        open_executor(workers or min(usable_cores(), _MOST_WORKERS), scheduler) as executor,
        progress_bar(transient=False) as bar,
    ):
        advance = partial(bar.advance, bar.add_task("Verifying", total=len(campaign.cases)))
        report = verify(campaign, executor, out, advance)
    verdicts = report["requirements"]
    rows = [
        [name, v["verdict"], v["grade"] or "-", v["summary"] + f" It needs {v['needs']}." * bool(v["needs"])]
        for name, v in verdicts.items()
    ]
    print_table(["Requirement", "Verdict", "Grade", "Evidence"], rows)
    click.echo()
    for cause, files in report["left_out"].items():
        click.echo(f"Frames left out because {cause}: {len(files)}.")
    if all(case["grade"] == "simulated" for case in report["cases"]):
        click.echo(
            "All this evidence is simulated: no real pixel was judged. Give real imagery with --corpus."
        )
    click.echo(f"Open {(out / 'report.html').absolute().as_uri()}")
    return all(verdict["verdict"] != "fail" for verdict in verdicts.values())


def show_replay(campaign: Campaign, case: str, out: Path) -> None:
    folder = out / "replay" / case
    with suppress(OSError, ValueError, LookupError, TypeError):  # there need be no report
        reported = json.loads((out / "report.json").read_bytes())["hashes"]
        if changed := [name for name, digest in campaign.hashes.items() if reported[name] != digest]:
            click.echo(
                f"The report was made with other {' and '.join(changed)}, so this may differ.", err=True
            )
    for part in replay(campaign, case, folder):
        click.echo(f"{case}, {part.grade}: {part.about}. False alarms: {part.false_alarms}.")
        rows = [
            [size or "-", intensity or "-", *map(str, _columns(tally))]
            for size, by_intensity in sorted(part.fires.items())
            for intensity, tally in sorted(by_intensity.items())
        ]
        if rows:
            print_table(["Size", "Intensity", "Fires", "Missed", "Worst, pixels", "Worst, m"], rows)
        for x in part.exhibits:
            click.echo(f"  {x.kind} in {x.frame}.tif at row {x.row}, column {x.column}  {x.detail}".rstrip())
    click.echo(f"\nThe frames, masks, alerts and pictures are in {click.format_filename(folder)}")


def _columns(tally: Tally) -> tuple[float, ...]:
    return tally.fires, tally.missed, tally.worst_px, tally.worst_m
