"""`emberwatch account`"""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from sqlite3 import Connection
from typing import TYPE_CHECKING

import click

from emberwatch_flightsw.cli.options import print_table

from ..extra import need_ground_extra
from ..station.cli import state_option

if TYPE_CHECKING:
    from .accounts import Role


@click.group()
def account() -> None:
    """Say who may use a station's console, API and feeds. The station may be running."""
    need_ground_extra("account")


@account.command()
@click.argument("name")
@state_option
@click.option("--role", type=click.Choice(["viewer", "operator"]), default="viewer", help="Operators decide.")
def add(name: str, state: Path, role: "Role") -> None:
    """Add a person. The password is asked for, or read from a pipe."""
    from .accounts import add_person

    secret = _password()
    with _store(state, create=True) as db:
        add_person(db, name, role, secret)
    click.echo(f"Added {name} as {role} in {click.format_filename(state)}.")


@account.command()
@click.argument("name")
@state_option
@click.option("--role", type=click.Choice(["viewer", "operator"]), help="For the API.  [default: viewer]")
@click.option("--feed", help="For this feed, and nothing else.")
def token(name: str, state: Path, role: "Role | None", feed: str | None) -> None:
    """Add a program, and print its token. It cannot be shown again."""
    from .accounts import add_token

    if role and feed is not None:
        raise click.UsageError("give --role or --feed, not both")
    with _store(state, create=True) as db:
        secret = add_token(db, name, "feed" if feed is not None else role or "viewer", feed)
    click.echo(secret)


@account.command()
@click.argument("name")
@state_option
def password(name: str, state: Path) -> None:
    """Change a person's password, and sign them out."""
    from .accounts import set_password

    secret = _password()
    with _store(state) as db:
        set_password(db, name, secret)


@account.command()
@click.argument("name")
@state_option
def remove(name: str, state: Path) -> None:
    """Remove a person or a token, at once. Their decisions stay in the log."""
    from .accounts import remove_account

    with _store(state) as db:
        remove_account(db, name)


@account.command("list")
@state_option
def list_accounts(state: Path) -> None:
    """List the people and tokens."""
    with _store(state) as db:
        rows = db.execute(
            "SELECT name, role, iif(token IS NULL, 'person', 'token'), ifnull(feed, '') FROM accounts"
        )
        print_table(["Name", "Role", "Kind", "Feed"], sorted(map(list, rows)))


def _password() -> str:
    if sys.stdin.isatty():
        return str(click.prompt("Password", hide_input=True, confirmation_prompt=True, err=True))
    return sys.stdin.readline().rstrip("\r\n")


@contextmanager
def _store(state: Path, create: bool = False) -> Iterator[Connection]:
    from ..station.opening import open_database

    if create:
        state.mkdir(parents=True, exist_ok=True)
    with closing(open_database(state, create)) as database, database.writing() as db:
        yield db
