"""`emberwatch run`, `key` and `xtce`"""

import sys
from pathlib import Path

import click

from ..errors import EmberwatchError
from ..service.addresses import Address, AddressType
from .options import OUT_FILE, OUT_FOLDER, device_option, model_option, settings_option


@click.command()
@click.option(
    "--inbox", required=True, type=OUT_FOLDER, help="Folder in which frames arrive. They are moved out."
)
@click.option(
    "--state", required=True, type=OUT_FOLDER, help="Folder for the outbox, kept frames and models."
)
@click.option("--link", type=AddressType(), help="The station. Without it, packets wait in the outbox.")
@click.option("--drain", is_flag=True, help="Stop once the inbox is empty and, with a link, the outbox too.")
@settings_option
@device_option
@model_option
def run(
    inbox: Path,
    state: Path,
    link: Address | None,
    drain: bool,
    settings: Path | None,
    device: str,
    model: Path | None,
) -> None:
    """Judge frames as they arrive, and send their alerts down.

    A link takes its key from the file that EMBERWATCH_LINK_KEY_FILE names.
    """
    if sys.platform != "linux":
        raise EmberwatchError("the daemon needs Linux; elsewhere, use `emberwatch detect`")
    from ..daemon.settings import Settings
    from ..daemon.supervisor import Orders, fly
    from ..link.keys import read_key
    from ..models import SHIPPED_MODEL
    from ..service.settings import read_settings

    if inbox.resolve() in (state.resolve() / name for name in ("ring", "aside", "scratch")):
        raise click.UsageError("--inbox is one of the daemon's own folders; move the frames to another")
    checked = read_settings(Settings, settings)
    fly(Orders(inbox, state, checked, device, model or SHIPPED_MODEL, link and (link, read_key()), drain))


@click.command()
@click.option("--out", required=True, type=OUT_FILE, help="File for the key. It must not exist.")
def key(out: Path) -> None:
    """Make the key that a satellite and its stations share."""
    from ..link.keys import KEY_VARIABLE, write_key

    write_key(out)
    click.echo(f"Give both ends a copy, and set {KEY_VARIABLE}={click.format_filename(out.absolute())}")


@click.command()
@click.option("--out", required=True, type=OUT_FILE, help="File for the dictionary.")
def xtce(out: Path) -> None:
    """Write the link's packets as an XTCE dictionary."""
    from ..link.xtce import dictionary
    from ..outputs.whole import write_whole

    write_whole({out: dictionary()})
