import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from emberwatch_flightsw.link.packets import Report, encode, pieces
from emberwatch_ground.station.schema import SCHEMA

from ...services import query
from .sightings import NOON, features, fire, incidents, messages, outline, send

pytestmark = pytest.mark.verifies("GND-10")


def test_the_station_listens_on_loopback_and_a_second_one_is_refused(site):
    assert site.station().link.startswith("127.0.0.1:")
    second = site.start("station", "--state", site.ground, "--link", 0)
    assert second.wait() == 2
    assert "another station" in second.log.read_text()


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("CREATE TABLE theirs (a)", "another program's"),
        (f"PRAGMA application_id = {SCHEMA.application_id}; PRAGMA user_version = 99", "later Emberwatch"),
        (None, "damaged"),
    ],
)
def test_a_foreign_newer_or_damaged_store_is_refused_and_left_alone(emberwatch, tmp_path, script, cause):
    path = tmp_path / SCHEMA.file_name
    if script:
        with closing(sqlite3.connect(path)) as db:
            db.executescript(script)
    else:
        path.write_bytes(b"not a database" * 100)
    before = path.read_bytes()
    result = emberwatch("export", "--state", tmp_path, "--format", "geojson", "--out", tmp_path / "out")
    assert (result.exit_code, path.read_bytes()) == (2, before)
    assert cause in result.output


def test_export_from_a_wrong_folder_is_an_error_and_not_an_empty_map(emberwatch, tmp_path):
    result = emberwatch(
        "export", "--state", tmp_path / "typo", "--format", "firms", "--out", tmp_path / "out"
    )
    assert result.exit_code == 2
    assert not list(tmp_path.iterdir())


def test_every_commit_waits_for_the_disk(store):
    with store.held() as db:
        assert db.execute("PRAGMA synchronous").fetchone()[0] == 2


@pytest.mark.verifies("GND-2")
def test_an_authentic_packet_that_cannot_be_read_is_kept_and_blocks_nothing(store):
    good = fire()
    damaged = pieces(good.frame, good.row, good.column, "outline", b"x" * 600)
    store.receive("EW-1", [(999, b"new"), (16, b"\x7f" * 42), *map(encode, [*damaged, good, *outline(good)])])
    assert [look["outlined"] for look in incidents(store)[0]["history"]] == [True]
    assert len(query(store.folder / SCHEMA.file_name, "SELECT * FROM unread")) == 3


@pytest.mark.verifies("GND-2")
def test_a_frame_that_was_set_aside_takes_its_later_verdict_and_keeps_it(store):
    aside = Report(5, NOON, "arrival", False, "set_aside")
    send(store, aside, replace(aside, status="clear"), aside)
    assert query(store.folder / SCHEMA.file_name, "SELECT status FROM frames") == [("clear",)]


def test_a_version_1_store_opens_whole_and_goes_on(open_store, tmp_path, later):
    """The store and its export were written by the release that had version 1."""
    frozen = Path(__file__).with_name("version_1.sqlite")
    path = shutil.copy(frozen, tmp_path / SCHEMA.file_name)
    assert query(path, "PRAGMA user_version") == [(1,)]
    tables = [name for (name,) in query(path, "SELECT name FROM sqlite_schema WHERE type = 'table'")]
    deadlines = {"due", "release", "quiet_until"}
    kept = {
        table: ", ".join(
            {c for (c,) in query(path, "SELECT name FROM pragma_table_info(?)", table)} - deadlines
        )
        for table in tables
    }

    def contents():
        return {table: set(query(path, f"SELECT {columns} FROM {table}")) for table, columns in kept.items()}

    before, store = contents(), open_store(tmp_path)
    assert query(path, "PRAGMA user_version") == [(len(SCHEMA.migrations),)]
    assert contents() == before
    exported = json.loads(frozen.with_suffix(".geojson").read_text())["features"]
    for old, new in zip(exported, features(store), strict=True):
        assert new["geometry"] == old["geometry"]
        assert new["properties"] == old["properties"] | {"standing": old["properties"]["tier"]}

    earlier = len(messages(store))
    send(store, fire(100, hours=24, frame=-1))
    later(901, store)
    assert {(message.msgType, message.certainty) for message in messages(store)[earlier:]} == {
        ("Update", "Likely"),
        ("Alert", "Possible"),
    }
