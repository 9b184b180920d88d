"""A real daemon and a real station, with something wrong."""

import resource
import socket
import time
from contextlib import ExitStack, closing, suppress

import pytest

from emberwatch_flightsw.daemon.outbox import Lane
from emberwatch_flightsw.link.contact import Contact
from emberwatch_flightsw.link.packets import Fire, encode
from tests.flightsw.daemon.rig import (
    FAULTS,
    FIRES,
    fill_disk,
    fill_outbox,
    fire,
    frames_in,
    land,
    queued,
    small_disk,
    stored_alerts,
)
from tests.services import query, until

from .proxy import Proxy, port_of

YEAR_S = 365 * 86400


def alerts_of(*names):
    return [(name, *place) for name in sorted(names) for place in FIRES]


def counts(site):
    return dict(query(site.store, "SELECT * FROM counts"))


def connect(station):
    return socket.create_connection(("127.0.0.1", port_of(station)), 60)


def send(station, data):
    """Returns once the station has closed the connection."""
    with connect(station) as client, suppress(ConnectionError):
        client.sendall(data)
        with suppress(OSError):
            client.shutdown(socket.SHUT_WR)
        while client.recv(4096):
            pass


@pytest.mark.verifies("FSW-43")
def test_bad_clients_are_counted_and_dropped_while_good_traffic_goes_on(site):
    station = site.station()
    key = bytes.fromhex(site.key_file.read_text())
    hello = Contact(key, ground=False).hello("EW-2")
    bad = {
        "garbage": b"GET / HTTP/1.1\r\n\r\n",
        "cut_off": hello[:-5],
        "oversized": hello[:4] + b"\xff\xff" + bytes(70_000),
        "forged": Contact(bytes(32), ground=False).hello("EW-2"),
    }
    with ExitStack() as stack:
        stalled = [stack.enter_context(connect(station)) for _ in range(3)]
        stalled[1].sendall(hello[:10])
        stalled[2].sendall(hello)
        site.daemon("--link", station.link)
        for fault, data in bad.items():
            land(site.inbox, f"{fault}.tif")
            for _ in range(5):
                send(station, data)
        until(lambda: stored_alerts(site) == alerts_of(*(f"{fault}.tif" for fault in bad)))
        for client in stalled:
            while client.recv(4096):
                pass

    until(lambda: counts(site).get("stalled") == 3)
    assert {fault: counts(site).get(fault) for fault in bad} == dict.fromkeys(bad, 5)
    assert len(query(site.store, "SELECT * FROM satellites")) == len(station.events("contact")) == 1


@pytest.mark.verifies("FSW-33")
def test_a_recorded_contact_played_to_a_station_that_never_heard_it_stores_nothing(site):
    station = site.station()
    land(site.inbox, "a.tif")
    with closing(Proxy(port_of(station))) as proxy:
        assert site.daemon("--link", proxy.link, "--drain").wait() == 0
    assert stored_alerts(site) == alerts_of("a.tif")
    assert station.stop() == 0
    site.ground.rename(site.folder / "first")
    station = site.station()

    send(station, proxy.recorded[-1]["down"])
    # A made-up alert, after a true Hello that was overheard.
    send(station, proxy.recorded[-1]["down"][: 7 + proxy.recorded[-1]["down"][5]] + forged_alert())

    until(lambda: counts(site) == {"forged": 2})
    assert query(site.store, "SELECT * FROM satellites") == stored_alerts(site) == []


def forged_alert():
    return Contact(bytes(32), ground=False).seal(encode(fire(1)))


@pytest.mark.verifies("GND-2")
def test_a_sequence_count_that_wraps_loses_nothing(site):
    many = 2**14 + 100
    fill_outbox(site.flight, {Lane.ALERTS: map(fire, range(many))})
    with closing(Proxy(port_of(site.station()))) as proxy:
        daemon = site.daemon(
            "--link", proxy.link, "--drain", settings="[link]\nbits_per_s = 1_000_000_000\ntimeout_s = 60"
        )
        assert daemon.wait() == 0

    (contact,) = proxy.recorded
    assert contact["down"].count(bytes.fromhex("0010 c000 0039")) == 2  # a Fire whose count is 0
    assert query(site.store, "SELECT frame FROM alerts ORDER BY 1") == [(number,) for number in range(many)]


@pytest.mark.verifies("GND-2")
@pytest.mark.parametrize("disk", ["tmpfs", "size limit"])
def test_alerts_stay_on_board_while_the_stations_disk_is_full(site, disk):
    with ExitStack() as stack:
        if disk == "tmpfs":
            stack.enter_context(small_disk(site.ground, 4))
        station = site.station()
        usual = resource.prlimit(station.process.pid, resource.RLIMIT_FSIZE)
        if disk == "tmpfs":
            filler = fill_disk(site.ground)
        else:
            resource.prlimit(station.process.pid, resource.RLIMIT_FSIZE, (8000, usual[1]))
        land(site.inbox, "a.tif")
        daemon = site.daemon("--link", station.link, "--drain")
        daemon.wait_for("frame")
        station.wait_for("not_stored", len(station.events("not_stored")) + 1)
        assert (len(queued(site.flight, Fire)), stored_alerts(site)) == (2, [])

        filler.unlink() if disk == "tmpfs" else resource.prlimit(
            station.process.pid, resource.RLIMIT_FSIZE, usual
        )

        assert daemon.wait() == 0
        assert stored_alerts(site) == alerts_of("a.tif")
        assert station.stop() == 0


@pytest.mark.verifies("FSW-45")
def test_clocks_that_jump_during_a_run_and_across_a_restart_lose_nothing(site, webhook):
    clocks = {end: site.folder / f"{end}.clock" for end in ("flight", "ground")}
    wrong = {end: FAULTS | {"CLOCK_OFFSET_FILE": str(path)} for end, path in clocks.items()}
    settings, names = f'[[webhook]]\nname = "services"\nurl = "{webhook.url}"', []

    def set_clocks(*offsets_s):
        for path, offset_s in zip(clocks.values(), offsets_s, strict=True):
            (draft := path.with_suffix(".new")).write_text(str(offset_s))
            draft.replace(path)

    def land_a_new_fire():
        names.append(f"{len(names)}.tif")
        land(
            site.inbox,
            names[-1],
            [(20, 10 + 25 * len(names))] if len(names) < 5 else [(80, 25 * len(names) - 100)],
        )

    set_clocks(0, 0)
    to_1970 = -time.time()
    for run in (
        [(0, 0), (30 * YEAR_S, to_1970), (to_1970, 30 * YEAR_S)],
        [(YEAR_S, to_1970)],
        [(-YEAR_S, YEAR_S)],
    ):
        set_clocks(*run[0])
        land_a_new_fire()
        station = site.station(settings=settings, **wrong["ground"])
        daemon = site.daemon("--link", station.link, **wrong["flight"])
        for step, offsets_s in enumerate(run):
            if step:
                set_clocks(*offsets_s)
                land_a_new_fire()
            until(lambda: len(query(site.store, "SELECT * FROM frames")) == len(names) <= len(webhook.bodies))
            until(lambda: not frames_in(site.inbox))
            year = time.gmtime(time.time() + offsets_s[0]).tm_year
            assert daemon.events("frame")[-1]["time"].startswith(str(year))
        assert (daemon.stop(), station.stop()) == (0, 0)

    assert [name for name, _, _ in stored_alerts(site)] == names
    assert [name[28:] for name in frames_in(site.flight / "ring")] == names
