"""EMBERWATCH_KILLS gives the length of the campaign, and `pytest -s` shows its figures."""

import os
import random
import signal
import time
from collections import Counter
from contextlib import closing

import pytest

from emberwatch_flightsw import read_frame
from tests.flightsw.daemon.rig import FAULTS, FIRES, frames_in, land, stored_alerts
from tests.imagery import ground, write_raster
from tests.services import query, until

from .proxy import Proxy, port_of

pytestmark = pytest.mark.verifies("GND-2")
KILLS = int(os.environ.get("EMBERWATCH_KILLS", "9"))
SETTINGS = "[link]\nbits_per_s = 600_000\ntimeout_s = 0.3\n[frames]\ncrashes = 1\n[disk]\nring_mb = 2"


class Campaign:
    def __init__(self, site, proxy, detector, chance):
        self.site, self.proxy, self.detector, self.chance = site, proxy, detector, chance
        self.frames, self.alerts, self.figures = [], [], Counter()
        self.start_station()
        self.start_daemon()

    def start_station(self):
        self.station = self.site.station()
        self.proxy.port = port_of(self.station)

    def start_daemon(self, *arguments):
        self.daemon = self.site.daemon("--link", self.proxy.link, *arguments, settings=SETTINGS)

    def feed(self):
        """Frames are made first and renamed in together, so that the daemon has a queue."""
        drafts = []
        for _ in range(8):
            self.frames.append(name := f"{len(self.frames):05}.tif")
            fires = [
                (self.chance.randrange(96), self.chance.randrange(128))
                for _ in range(self.chance.randrange(5))
            ]
            drafts.append(write_raster(self.site.folder / name, ground(fires=fires)))
            found = self.detector.detect(read_frame(drafts[-1])).alerts
            self.alerts += [(name, alert.row, alert.column) for alert in found]
        for draft in drafts:
            draft.rename(self.site.inbox / draft.name)

    def kill(self, victim):
        self.daemon.wait_for("started")
        if victim == "station":
            self.station.wait_for("contact")
        self.feed()
        time.sleep(self.chance.uniform(0, 0.06))
        if victim == "station":
            self.station.cut_power()
        elif victim == "daemon":
            self.daemon.cut_power()
        else:
            self.daemon.process.kill()
        # Had it ended of itself, this would not be its status.
        assert (self.station if victim == "station" else self.daemon).wait() == -signal.SIGKILL
        judging = bool(frames_in(self.site.inbox))
        sending = bool(query(self.site.flight / "outbox.sqlite", "SELECT 1 FROM packets LIMIT 1"))
        self.figures.update({victim: 1, "frames waiting": judging, "packets waiting": sending})
        self.figures["during work"] += sending or (judging and victim != "station")
        self.start_station() if victim == "station" else self.start_daemon()

    def kill_at_start(self):
        """While it opens its outbox, sends what is there, or warms up."""
        self.daemon.cut_power()
        self.start_daemon()
        time.sleep(self.chance.uniform(0.1, 0.8))
        self.daemon.cut_power()
        self.start_daemon()


def test_every_alert_is_stored_once_through_kills_and_a_bad_link(site, detector):
    chance = random.Random(1)
    victims = (["daemon", "station", "supervisor"] * KILLS)[:KILLS]
    chance.shuffle(victims)
    with closing(Proxy(0, seed=1)) as proxy:
        campaign = Campaign(site, proxy, detector, chance)
        for number, victim in enumerate(victims):
            campaign.kill(victim)
            if number % 10 == 4:
                campaign.kill_at_start()
        campaign.daemon.wait_for("started")
        assert campaign.daemon.stop() == 0
        campaign.start_daemon("--drain")
        assert campaign.daemon.wait() == 0
    print(f"\n{len(campaign.frames)} frames, {len(campaign.alerts)} alerts, {len(proxy.recorded)} contacts")
    print(dict(campaign.figures), dict(proxy.faults), query(site.store, "SELECT * FROM counts"), sep="\n")

    assert stored_alerts(site) == sorted(campaign.alerts)
    reported = query(site.store, "SELECT json_extract(report, '$.name'), status FROM frames ORDER BY 1")
    burning = {name for name, _, _ in campaign.alerts}
    assert reported == [(name, "fire" if name in burning else "clear") for name in campaign.frames]
    attached = query(site.store, "SELECT kind, count(*) FROM attachments GROUP BY 1 ORDER BY 1")
    assert attached == [("chip", len(campaign.alerts)), ("outline", len(campaign.alerts))]
    assert query(site.store, "SELECT * FROM unread") == []
    assert frames_in(site.inbox) == frames_in(site.flight / "aside") == []
    for store in (site.store, site.flight / "outbox.sqlite"):
        assert query(store, "PRAGMA integrity_check") == [("ok",)]
    assert campaign.figures["during work"] > KILLS / 2
    assert len(campaign.alerts) > 8 * KILLS
    assert {way for way, _ in proxy.faults} == {"down", "up"}


def test_a_frame_judged_again_after_a_cut_between_its_commit_and_its_move_is_stored_once(site):
    station = site.station()
    land(site.inbox, name := "cut-before-move.tif")
    assert site.daemon(**FAULTS).wait() == -signal.SIGKILL
    assert frames_in(site.inbox) == [name]

    daemon = site.daemon("--link", station.link, "--drain")
    assert daemon.wait() == 0

    assert daemon.events("frame")
    assert until(lambda: stored_alerts(site)) == [(name, *place) for place in FIRES]
