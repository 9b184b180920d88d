"""Options and output that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from rich.progress import Progress

OUT_FOLDER = click.Path(file_okay=False, path_type=Path)
OUT_FILE = click.Path(dir_okay=False, path_type=Path)
CORPUS = click.Path(exists=True, file_okay=False, path_type=Path)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
SEED = click.IntRange(0, 2**32 - 1)

device_option = click.option(
    "--device",
    type=click.Choice(["auto", "cpu", "cuda", "tensorrt", "webgpu"]),
    default="auto",
    help="Where the network runs. auto takes CUDA, then WebGPU on a real GPU, then the CPU.",
)
settings_option = click.option("--settings", type=FILE, help="A TOML file of settings.")
model_option = click.option(
    "--model",
    type=FILE,
    help="An ONNX model from `emberwatch train`, in place of the one that ships.",
)


def progress_bar(transient: bool = True) -> "Progress":
    """On standard error. A transient bar shows only on a terminal; another leaves its last state in a log."""
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    return progress.Progress(
        *progress.Progress.get_default_columns(),
        progress.TimeElapsedColumn(),
        console=console,
        transient=transient,
        disable=transient and not console.is_terminal,
    )


def print_table(headings: list[str], rows: list[list[str]]) -> None:
    """Plain text with one line a row, however long, so that it can be searched and piped."""
    widths = [max(map(len, column)) for column in zip(headings, *rows, strict=True)]
    for row in (headings, *rows):
        line = "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
        click.secho(click.format_filename(line), bold=row is headings or None)
