"""Opens a station's store, and brings an older one up to this release's version."""

from pathlib import Path

from emberwatch_flightsw import EmberwatchError
from emberwatch_flightsw.service.database import Database

from .schema import SCHEMA


def open_database(state: Path, create: bool) -> Database:
    """A new one is closed to other users, since it will hold the hashes of passwords."""
    if not (path := state / SCHEMA.file_name).exists():
        if not create:
            raise EmberwatchError(f"{state} holds no {SCHEMA.file_name}; give the --state of a station")
        path.touch(0o660)
    return Database(state, SCHEMA)
