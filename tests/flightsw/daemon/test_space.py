"""Bounds on the disk, and what is given up when it is short."""

import resource
import shutil
import tarfile
from contextlib import closing
from itertools import count, groupby
from types import SimpleNamespace

import pytest

from emberwatch_flightsw.daemon.outbox import Lane, Outbox
from emberwatch_flightsw.link.packets import Event, Fire, Report, encode, pieces
from tests.imagery import ground, write_product
from tests.services import query, until

from .rig import (
    FIRES,
    bytes_in,
    fill_disk,
    fill_outbox,
    fire,
    fires_of,
    frames_in,
    land,
    queued,
    reports,
    small_disk,
    told,
)

pytestmark = pytest.mark.verifies("FSW-30")


def attachments(kind, size):
    return [*map(encode, pieces(1, 2, 3, kind, bytes(size)))]


@pytest.fixture(params=["tmpfs", "reckoned"])
def disk(request, tmp_path, monkeypatch):
    """10 MB. The one that needs no root is never really full, but says what would be free."""
    if request.param == "tmpfs":
        with small_disk(tmp_path / "disk", 10) as folder:
            yield folder
    else:
        monkeypatch.setattr(
            shutil, "disk_usage", lambda _: SimpleNamespace(free=(10 << 20) - bytes_in(tmp_path))
        )
        yield tmp_path


def test_frames_go_first_then_chips_then_outlines_and_never_an_alert(disk):
    frames, lost = [disk / f"{number}.tif" for number in range(3)], []

    def give_up_frame():
        if had := bool(frames):
            frames.pop().unlink()
        return had

    def holdings():
        lanes = {"chips": Lane.CHIPS, "outlines": Lane.OUTLINES}
        return {"frames": len(frames)} | {name: outbox.waiting(lane) for name, lane in lanes.items()}

    with closing(Outbox(disk, 10**9, give_up_frame)) as outbox:
        for frame in frames:
            frame.write_bytes(bytes(400_000))
        assert outbox.add({Lane.CHIPS: attachments("chip", 300_000)})
        assert outbox.add({Lane.OUTLINES: attachments("outline", 300_000)})
        alerts = [encode(fire(0))] * 400
        for added in count():
            before = holdings()
            if not outbox.add({Lane.ALERTS: alerts}):
                break
            lost += [name for name, left in holdings().items() if left < before[name]]
            assert added < 1000

        assert [name for name, _ in groupby(lost)] == ["frames", "chips", "outlines"]
        assert holdings() == {"frames": 0, "chips": 0, "outlines": 0}
        assert outbox.waiting(Lane.ALERTS) == 400 * added > 100_000

        # Once the link has emptied it, the file's own pages take everything again.
        outbox.forget({Lane.ALERTS: 10**9})
        assert query(disk / "outbox.sqlite", "SELECT count(*) FROM packets") == [(0,)]
        assert outbox.add({Lane.OUTLINES: attachments("outline", 100_000)})


def test_at_its_own_limit_the_outbox_gives_up_the_least_first(tmp_path):
    order = [Lane.MARKERS, Lane.CHIPS, Lane.LARGE_CHIPS, Lane.OUTLINES]
    with closing(Outbox(tmp_path, 300_000, lambda: pytest.fail("a frame frees nothing here"))) as outbox:
        for lane in order:
            assert outbox.add({lane: attachments("chip", 40_000)})
        emptied, added = [], 0
        while outbox.add({Lane.ALERTS: [encode(fire(0))] * 100}):
            added += 100
            emptied += [lane for lane in order[::-1] if lane not in emptied and not outbox.waiting(lane)]
            assert outbox.sizes()[0] < 320_000
        assert emptied == order
        assert outbox.waiting(Lane.ALERTS) == added
        assert not outbox.add({Lane.CHIPS: attachments("chip", 100)})
        assert outbox.given_up == 4 * len(attachments("chip", 40_000)) + 1


def test_the_ring_and_the_frames_set_aside_keep_the_newest_within_their_sizes(site):
    daemon = site.daemon(settings="[disk]\nring_mb = 0.4\naside_mb = 0.1")
    for number in range(4):
        land(site.inbox, f"{number}.tif")
        (site.inbox / f"bad-{number}.tif").write_text("not a picture")
        until(lambda: not frames_in(site.inbox))
    assert daemon.stop() == 0
    assert [name[28:] for name in frames_in(site.flight / "ring")] == ["2.tif", "3.tif"]
    aside = [name[28:] for name in frames_in(site.flight / "aside")]
    assert aside == ["bad-2.tif", "bad-2.tif.txt", "bad-3.tif", "bad-3.tif.txt"]


def test_with_a_full_outbox_frames_wait_and_the_ground_is_told(site, mock):
    fill_outbox(site.flight, {Lane.ALERTS: map(fire, range(3000))})
    land(site.inbox, "waits.tif")
    settings = "[disk]\noutbox_mb = 0.1"
    alone = site.daemon("--drain", settings=settings)
    assert alone.wait() == 2
    assert "no room in the outbox" in alone.log.read_text()

    mock.answer = lambda *_: b""
    daemon = site.daemon("--drain", "--link", mock.link, settings=f"{settings}\n[link]\ntimeout_s = 0.2")
    daemon.wait_for("space_short")
    assert frames_in(site.inbox) == ["waits.tif"]
    mock.answer = mock.acknowledge

    assert daemon.wait() == 0
    assert len(set(mock.heard(Fire))) == 3002
    assert {event.kind for event in mock.heard(Event)} >= {"started", "space_short"}


def test_a_frame_stays_in_the_inbox_for_as_long_as_the_disk_refuses_its_alerts(site):
    daemon = site.daemon()
    daemon.wait_for("health")
    usual = resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, (8000, usual[1]))
    land(site.inbox, "waits.tif")
    daemon.wait_for("space_short")
    assert (frames_in(site.inbox), queued(site.flight, Fire)) == (["waits.tif"], [])

    resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, usual)
    until(lambda: not frames_in(site.inbox))
    assert fires_of(site.flight, reports(site.flight)["waits.tif"]) == FIRES
    assert len(daemon.events("outbox_not_written")) == 1


def test_a_disk_that_another_program_keeps_full_loses_no_alert(site, mock):
    with small_disk(site.flight, 16):
        arguments, settings = ("--link", mock.link), "[disk]\nleave_free_mb = 0"
        daemon = site.daemon(*arguments, settings=settings)
        for number in range(12):
            land(site.inbox, f"{number}.tif")
            until(lambda: not frames_in(site.inbox))
            if number == 5:
                daemon.cut_power()
            fill_disk(site.flight)
            if number == 5:
                daemon = site.daemon(*arguments, settings=settings)
        until(lambda: len({report.name for report in mock.heard(Report)}) == 12)
        assert daemon.stop() == 0
    assert len({(alert.frame, alert.row) for alert in mock.heard(Fire)}) == 24
    assert {report.status for report in mock.heard(Report)} == {"fire"}


def land_archive(site, shape):
    product = write_product(site.folder / "product", ground(shape, FIRES)).parent
    with tarfile.open(site.inbox / "product.tar", "w") as archive:
        archive.add(product, ".")


@pytest.mark.verifies("FSW-38")
def test_an_archive_with_no_room_to_unpack_waits_and_is_not_set_aside(site):
    land_archive(site, (600, 600))
    land(site.inbox, "then.tif")
    with small_disk(site.flight, 3):
        daemon = site.daemon("--drain")
        assert daemon.wait() == 2
        assert "no room to unpack product.tar" in told(site.flight, "space_short")[0]
        assert [*reports(site.flight)] == ["then.tif"]
    assert frames_in(site.inbox) == ["product.tar"]


def test_what_a_killed_worker_had_unpacked_is_cleared(site):
    left = site.flight / "scratch" / "emberwatch-left"
    left.mkdir(parents=True)
    (left / "B7.TIF").write_bytes(bytes(100))
    assert site.daemon("--drain").wait() == 0
    assert not left.exists()
