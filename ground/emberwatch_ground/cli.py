"""The ground side's commands."""

from pathlib import Path

import click

from emberwatch_flightsw.cli.options import OUT_FOLDER, progress_bar


@click.command()
@click.option("--out", type=OUT_FOLDER, default="demo", help="Folder for the page, frames and alerts.")
def demo(out: Path) -> None:
    """Simulate a pass, find its fires, and show them on a page."""
    from .demo import PASS, fly_pass, write_page

    with progress_bar() as progress:
        looks = list(progress.track(fly_pass(out), len(PASS), description="Simulating and detecting"))
    page = write_page(looks, out)
    found, lit = sum(look.found for look in looks), sum(look.lit for look in looks)
    false_alarms = sum(look.false_alarms for look in looks)
    click.echo(
        f"Found {found} of {lit} simulated fires, with {false_alarms} false alarms, on the {looks[0].device}."
    )
    click.echo(f"Open {page.absolute().as_uri()}")
