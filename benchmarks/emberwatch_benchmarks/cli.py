"""`emberwatch bench` and `soak`"""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from emberwatch_flightsw.cli.options import CORPUS, FILE, OUT_FOLDER, print_table, progress_bar

if TYPE_CHECKING:
    from .rows import Row

corpus_option = click.option(
    "--corpus", type=CORPUS, help="Take real backgrounds from its test split, not synthetic ones."
)


@click.command()
@click.option("--out", type=OUT_FOLDER, default="bench", help="Folder for report.html and report.json.")
@click.option("--quick", is_flag=True, help="Fewer frames and repeats, and less tuning of the peer.")
@corpus_option
def bench(out: Path, quick: bool, corpus: Path | None) -> None:
    """Time the detector against its peers on this machine.

    Exit status is 1 if a target is not met.
    """
    from .suite import ROWS, measure

    method = "Medians over 2100 × 1575 frames of {} backgrounds, taken in turn so that none stays in cache."
    with progress_bar() as progress:
        out.mkdir(parents=True, exist_ok=True)
        rows = list(progress.track(measure(corpus, quick), ROWS, description="Timing"))
    _report(rows, out, method, corpus, quick)


@click.command()
@click.option("--out", type=OUT_FOLDER, default="soak", help="Folder for the reports, and for the work.")
@click.option("--frames", type=click.IntRange(0), default=10_000, help="Frames for the daemon, in a row.")
@click.option("--firms", type=FILE, help="A week of FIRMS Landsat CSV, to send to the station as alerts.")
@corpus_option
def soak(out: Path, frames: int, firms: Path | None, corpus: Path | None) -> None:
    """Load a real daemon and station for a long time.

    It needs the ground extra. Exit status is 1 if a target is not met.
    """
    from tempfile import TemporaryDirectory

    from .endurance import fly_frames
    from .week import send_weeks

    if frames < 40 and (frames or not firms):
        raise click.UsageError("give --frames 40 or more, or --frames 0 with --firms")
    out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=out) as scratch, progress_bar() as progress:
        rows = [*send_weeks(firms, Path(scratch))] if firms else []
        if frames:
            rows += fly_frames(progress.track(range(frames), description="Flying"), corpus, Path(scratch))
    method = f"A real daemon and station on loopback, with {frames:,} frames of {{}} backgrounds."
    _report(rows, out, method, corpus, quick=False)


def _report(measured: "Iterable[Row]", out: Path, method: str, corpus: Path | None, quick: bool) -> None:
    from emberwatch_flightsw.outputs.whole import write_whole
    from emberwatch_report import VERDICTS, report_files

    from .rows import machine

    rows, backgrounds = [row.summary() for row in measured], "real" if corpus else "synthetic"
    report = {"backgrounds": backgrounds, "quick": quick, "machine": machine(), "rows": rows}
    write_whole(report_files(out, __package__, "bench.html", report, method=method.format(backgrounds)))
    cells = [
        [r["name"], f"{r['value']:.1f} {r['unit']}", r["result"], r["goal"], VERDICTS[r["met"]], r["against"]]
        for r in rows
    ]
    print_table(["Case", "Measured", "Ratio", "Target", "Result", "Against"], cells)
    click.echo(f"\nOn {backgrounds} backgrounds. Open {(out / 'report.html').absolute().as_uri()}")
    if not all(row["met"] for row in rows):
        sys.exit(1)
