"""From the inbox to the outbox."""

import os
import signal
import tarfile
import threading
import time
from contextlib import closing
from datetime import UTC, datetime

import numpy as np
import pytest

from emberwatch_flightsw import read_frame
from emberwatch_flightsw.daemon import inbox as inbox_module
from emberwatch_flightsw.daemon.inbox import Inbox
from emberwatch_flightsw.link.packets import Fire, Piece, Report, from_microseconds
from tests.imagery import ground, write_product, write_raster
from tests.services import until

from .rig import FAULTS, FIRES, Gate, fires_of, frames_in, is_running, land, queued, reports, told


@pytest.mark.verifies("FSW-29")
def test_every_frame_yields_a_report_and_the_detectors_alerts(site, detector):
    burning = land(site.inbox, "fire.tif", ACQUIRED="2020-08-27T00:35:00Z", SIMULATED="1")
    expected = detector.detect(read_frame(burning)).alerts
    before = datetime.now(UTC)
    land(site.inbox, "clear.tif", [])
    land(site.inbox, "dated.tif", [], ACQUIRED="2020-08-27")
    land(site.inbox, "blank.tif", counts=np.zeros((7, 64, 64), np.uint16))
    after = datetime.now(UTC)
    product = write_product(site.folder / "product", ground(fires=FIRES)).parent
    with tarfile.open(site.inbox / "product.tar", "w") as archive:
        archive.add(product, ".")

    assert site.daemon("--drain").wait() == 0

    found = reports(site.flight)
    assert {name: (r.status, r.alerts, r.time_source, r.simulated) for name, r in found.items()} == {
        "fire.tif": ("fire", 2, "imager", True),
        "clear.tif": ("clear", 0, "arrival", False),
        "dated.tif": ("clear", 0, "day", False),
        "blank.tif": ("cannot_tell", 0, "arrival", False),
        "product.tar": ("fire", 2, "imager", False),
    }
    arrived = from_microseconds(found["clear.tif"].acquired).timestamp()
    assert before.timestamp() - 0.1 < arrived < after.timestamp() + 0.1
    sent = [f for f in queued(site.flight, Fire) if f.frame == found["fire.tif"].frame]
    facts = "row", "column", "latitude", "longitude", "pixels", "area_m2", "confidence", "tier"
    for packet, alert in zip(sent, expected, strict=True):
        assert [getattr(packet, fact) for fact in facts] == [getattr(alert, fact) for fact in facts]
        assert from_microseconds(packet.acquired) == alert.acquired
        assert packet.simulated
    attached = {(p.kind, p.row, p.column) for p in queued(site.flight, Piece) if p.frame == sent[0].frame}
    assert attached == {(kind, *place) for kind in ("outline", "chip") for place in FIRES}
    assert frames_in(site.inbox) == []
    assert len(frames_in(site.flight / "ring")) == 5


@pytest.mark.verifies("FSW-29")
def test_an_overrun_and_a_backlog_are_reported_and_drop_nothing(site):
    daemon = site.daemon(settings="[frames]\nbudget_s = 0.3\nbacklog = 2", **FAULTS)
    daemon.wait_for("started")
    gate, names = Gate(site.inbox, "z.tif"), ["z.tif", "c.tif", "b.tif", "a.tif"]
    for name in names:
        land(site.inbox, name)
    gate.worker_pid()
    time.sleep(0.4)
    gate.open()

    assert [frame["name"] for frame in daemon.wait_for("frame", 4)] == names
    assert daemon.stop() == 0
    assert all(r.overrun and r.took_s > 0.3 and r.alerts == 2 for r in reports(site.flight).values())
    assert told(site.flight, "backlog") == ["3 frames are waiting"]
    assert daemon.events("stopped")[0]["overruns"] == 4


@pytest.mark.verifies("FSW-37")
def test_each_way_of_arriving_is_judged_once_and_only_when_whole(site):
    daemon = site.daemon()
    daemon.wait_for("started")
    source = write_raster(site.folder / "source.tif", ground(fires=FIRES))
    whole, odd = source.read_bytes(), ["-r f\n'%s\".TIFF", "火事 é.tif", "x" * 251 + ".tif"]
    with (site.inbox / "slow.tif").open("wb", buffering=0) as slow:
        slow.write(whole[:5000])
        time.sleep(0.02)  # so that it is plainly the oldest
        (site.inbox / "hard.tif").hardlink_to(source)
        (site.inbox / "soft.tif").symlink_to(source)
        (site.inbox / "later.tif.part").write_bytes(whole)
        for name in odd:
            (site.inbox / name).write_bytes(whole)
        daemon.wait_for("frame", 5)  # a link is found only by a scan, so one has passed over the open file
        slow.write(whole[5000:])
    (site.inbox / "later.tif.part").rename(site.inbox / "later.tif")
    until(lambda: not frames_in(site.inbox))

    assert daemon.stop() == 0
    found = queued(site.flight, Report)
    names = ["slow.tif", "hard.tif", "soft.tif", "later.tif", *odd]
    assert sorted(report.name for report in found) == sorted(name[:100] for name in names)
    assert all(fires_of(site.flight, report) == FIRES for report in found)
    assert source.read_bytes() == whole


@pytest.mark.verifies("FSW-37")
def test_frames_that_follow_each_other_under_one_name_are_each_told_once(site):
    daemon = site.daemon(**FAULTS)
    for number in range(1, 4):
        tags = {"ACQUIRED": f"2020-08-27T00:35:0{number}Z"}
        draft = write_raster(site.folder / "draft.tif", ground(fires=[(10 * number, 50)]), tags=tags)
        os.utime(draft, (0, 0))  # so that name, size and time are all the same
        draft.rename(site.inbox / "frame.tif")
        until(lambda: not frames_in(site.inbox))
    gate = Gate(site.inbox, "frame.tif")
    land(site.inbox, "frame.tif", [(70, 70)])
    gate.worker_pid()
    land(site.inbox, "frame.tif", [(80, 80)])
    gate.open()
    until(lambda: not frames_in(site.inbox))

    assert daemon.stop() == 0
    fires = [fires_of(site.flight, report) for report in queued(site.flight, Report)]
    assert fires == [[(10, 50)], [(20, 50)], [(30, 50)], [(80, 80)]]


@pytest.mark.verifies("FSW-37")
def test_what_is_no_frame_is_left_alone_and_told(site):
    daemon = site.daemon()
    daemon.wait_for("started")
    (site.folder / "link.tif").symlink_to("n" * 300)  # following it is an error, and not merely absent
    (site.folder / "link.tif").rename(site.inbox / "link.tif")
    os.mkfifo(site.folder / "pipe.tif")
    (site.folder / "pipe.tif").rename(site.inbox / "pipe.tif")
    (site.inbox / "folder.tif").mkdir()
    (site.inbox / "notes.txt").touch()
    land(site.inbox, "good.tif")
    daemon.wait_for("frame")
    assert daemon.stop() == 0

    assert site.daemon("--drain").wait() == 0
    assert [*reports(site.flight)] == ["good.tif"]
    assert frames_in(site.inbox) == ["folder.tif", "link.tif", "notes.txt", "pipe.tif"]
    assert told(site.flight, "stray_file")[0].endswith("folder.tif, link.tif, notes.txt, pipe.tif")


@pytest.mark.verifies("FSW-37")
def test_a_frame_that_its_writer_never_closes_is_told_of(tmp_path, monkeypatch):
    with (tmp_path / "stuck.tif").open("wb"), closing(Inbox(tmp_path)) as inbox:
        assert inbox.strays == []
        monkeypatch.setattr(inbox_module, "_STRAY_S", 0)
        inbox.scan()
        assert (inbox.strays, len(inbox)) == (["stuck.tif"], 0)


@pytest.mark.verifies("FSW-37")
def test_where_the_kernel_will_not_say_who_writes_a_scan_waits_for_quiet(tmp_path, monkeypatch):
    monkeypatch.setattr(inbox_module, "being_written", lambda _: None)
    monkeypatch.setattr(inbox_module, "_QUIET_S", 600)
    (tmp_path / "fresh.tif").touch()
    with closing(Inbox(tmp_path)) as inbox:
        assert (inbox.scan(), len(inbox)) == (1, 0)
        monkeypatch.setattr(inbox_module, "_QUIET_S", 0)
        assert (inbox.scan(), len(inbox)) == (1, 1)


@pytest.mark.verifies("FSW-30")
def test_frames_past_the_queues_bound_wait_in_the_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(inbox_module, "MOST_QUEUED", 3)
    stop, taken = threading.Event(), []
    with closing(Inbox(tmp_path)) as inbox:
        (watcher := threading.Thread(target=inbox.watch, args=[stop])).start()
        try:
            for number in range(8):
                (tmp_path / f"{number}.tif").write_bytes(b"frame")
            until(lambda: len(inbox))
        finally:
            stop.set()
            watcher.join()
        while inbox.scan():
            assert 0 < len(inbox) <= 3
            taken.append(inbox.take(0).path)
            taken[-1].unlink()
    assert sorted(path.name for path in taken) == [f"{number}.tif" for number in range(8)]


@pytest.mark.verifies("FSW-38")
def test_an_unreadable_frame_is_set_aside_with_its_cause(site):
    whole = write_raster(site.folder / "whole.tif", ground()).read_bytes()
    (site.inbox / "text.tif").write_text("not a picture")
    (site.inbox / "cut.tif").write_bytes(whole[: len(whole) // 2])
    (site.inbox / "empty.tar").touch()
    (site.inbox / os.fsdecode(b"\xff.tif")).write_bytes(whole)
    write_raster(site.inbox / "long.tif", ground((1, 65_537)))
    for path in site.inbox.iterdir():
        os.utime(path, (0, 0))  # so that none is given time to grow
    land(site.inbox, "good.tif")

    assert site.daemon("--drain").wait() == 0

    found = reports(site.flight)
    assert found.pop("good.tif").status == "fire"
    causes = {"text.tif": "not a GeoTIFF", "cut.tif": "cut off", "empty.tar": "no tar archive"}
    causes |= {"?.tif": "not UTF-8", "long.tif": "65536 rows or columns"}
    assert {name: report.status for name, report in found.items()} == dict.fromkeys(causes, "set_aside")
    assert all(cause in found[name].detail for name, cause in causes.items())
    assert "not a GeoTIFF" in next((site.flight / "aside").glob("*-text.tif.txt")).read_text()
    assert next((site.flight / "aside").glob("*-cut.tif")).read_bytes() == whole[: len(whole) // 2]


@pytest.mark.verifies("FSW-38")
@pytest.mark.parametrize(
    ("name", "settings", "cause"),
    [
        ("segfault.tif", "crashes = 2", "2 times: signal 11"),
        ("exception.tif", "crashes = 2", "2 times: ZeroDivisionError"),
        ("hang.tif", "crashes = 1\nhung_s = 3", "no answer in 3 s"),
    ],
)
def test_a_frame_that_keeps_crashing_the_worker_is_set_aside(site, name, settings, cause):
    land(site.inbox, name)
    land(site.inbox, "then.tif")

    assert site.daemon("--drain", settings=f"[frames]\n{settings}", **FAULTS).wait() == 0

    found = reports(site.flight)
    assert (found[name].status, found["then.tif"].status) == ("set_aside", "fire")
    assert cause in found[name].detail
    assert told(site.flight, "crash")[0].startswith(name)


@pytest.mark.verifies("FSW-38")
def test_power_cuts_and_one_death_of_the_worker_condemn_no_frame(site):
    land(site.inbox, "good.tif")
    settings = "[frames]\ncrashes = 2"
    for alone in (False, True):
        gate, daemon = Gate(site.inbox, "good.tif"), site.daemon(settings=settings, **FAULTS)
        worker = gate.worker_pid()
        daemon.process.kill() if alone else daemon.cut_power()
        until(lambda worker=worker: not is_running(worker))
        gate.open()
    gate, daemon = Gate(site.inbox, "good.tif"), site.daemon("--drain", settings=settings, **FAULTS)
    os.kill(gate.worker_pid(), signal.SIGKILL)
    gate.open()

    assert daemon.wait() == 0
    assert [(r.status, r.alerts) for r in queued(site.flight, Report)] == [("fire", 2)]


@pytest.mark.verifies("FSW-38")
def test_frames_that_take_the_whole_board_down_do_not_block_a_later_one(site):
    for name in ("blackout-1.tif", "blackout-2.tif", "good.tif"):
        land(site.inbox, name)
        time.sleep(0.02)  # a file's times are coarse

    assert [site.daemon(**FAULTS).wait() for _ in range(3)] == [-signal.SIGKILL] * 3

    assert [*reports(site.flight)] == ["good.tif"]
    assert frames_in(site.inbox) == ["blackout-1.tif", "blackout-2.tif"]
