"""`emberwatch bench`"""

import sys
from pathlib import Path

import click

from emberwatch_flightsw.cli.options import CORPUS, OUT_FOLDER, print_table, progress_bar


@click.command()
@click.option("--out", type=OUT_FOLDER, default="bench", help="Folder for report.html and report.json.")
@click.option("--quick", is_flag=True, help="Fewer frames and repeats, and less tuning of the peer.")
@click.option("--corpus", type=CORPUS, help="Take real backgrounds from its test split, not synthetic ones.")
def bench(out: Path, quick: bool, corpus: Path | None) -> None:
    """Time the detector against its peers on this machine.

    Exit status is 1 if a target is not met.
    """
    from emberwatch_flightsw.outputs.whole import write_whole
    from emberwatch_report import VERDICTS, report_files

    from .suite import ROWS, machine, measure

    out.mkdir(parents=True, exist_ok=True)
    with progress_bar() as progress:
        rows = [row.summary() for row in progress.track(measure(corpus, quick), ROWS, description="Timing")]
    backgrounds = "real" if corpus else "synthetic"
    report = {"backgrounds": backgrounds, "quick": quick, "machine": machine(), "rows": rows}
    write_whole(report_files(out, __package__, "bench.html", report))
    cells = [
        [r["name"], f"{r['value']:.1f} {r['unit']}", r["result"], r["goal"], VERDICTS[r["met"]], r["against"]]
        for r in rows
    ]
    print_table(["Case", "Measured", "Ratio", "Target", "Result", "Against"], cells)
    click.echo(f"\nOn {backgrounds} backgrounds. Open {(out / 'report.html').absolute().as_uri()}")
    if not all(row["met"] for row in rows):
        sys.exit(1)
