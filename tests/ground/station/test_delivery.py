import json
import threading
import time
from contextlib import closing
from xml.etree import ElementTree

import httpx
import pytest
import shapely

from emberwatch_ground.console.accounts import add_token
from emberwatch_ground.station import clock
from emberwatch_ground.station.review import decide
from emberwatch_ground.station.webhooks import Courier

from ...services import Webhook, free_port, query, until
from .sightings import Message, fire, incidents, messages, outline, said, send

pytestmark = pytest.mark.verifies("GND-5")
ATOM = {"": "http://www.w3.org/2005/Atom"}


def hook(url, name="county", more=""):
    return f'[[webhook]]\nname = "{name}"\nurl = "{url}"\n{more}\n'


def test_auto_goes_at_once_and_review_after_fifteen_minutes_as_possible(store, later):
    held = fire(5000, tier="review")
    send(store, fire(), held)
    send(store, *outline(held, 9, 9))
    later(890, store)
    assert said(store) == [("Alert", "Likely")]
    later(11, store)
    assert said(store) == [("Alert", "Likely"), ("Alert", "Possible")]


def test_more_doubtful_alerts_do_not_prolong_a_hold_and_a_sure_one_ends_it(open_store, later):
    doubtful, upgraded = open_store(), open_store()
    for store in (doubtful, upgraded):
        send(store, fire(tier="review"))
    later(600)
    send(doubtful, fire(50, tier="review"))
    send(upgraded, fire(50))
    assert (said(doubtful), said(upgraded)) == ([], [("Alert", "Likely")])
    later(301, doubtful)
    assert said(doubtful) == [("Alert", "Possible")]


def test_a_pass_s_alerts_are_gathered_into_one_update_and_a_repeat_causes_none(store, later):
    alerts = [fire(30 * n) for n in range(5)]
    store.tick()
    for alert in alerts:
        send(store, alert)
        later(-0.2)  # so that a slow machine still sends them all within the gathering time
    later(5, store)
    send(store, *alerts)
    later(5, store)
    assert [kind for kind, _ in said(store)] == ["Alert", "Update"]


def test_a_hold_runs_on_through_a_restart(open_store, later):
    send(first := open_store(), fire(tier="review"))
    later(600)
    second = open_store(first.folder)
    later(290, second)
    assert not said(second)
    later(11, second)
    assert said(second) == [("Alert", "Possible")]


@pytest.mark.parametrize("years", [-30, 30])
def test_a_wall_clock_that_jumps_neither_ends_a_hold_nor_prolongs_it(store, later, monkeypatch, years):
    send(store, fire(tier="review"))
    monkeypatch.setattr(time, "time_ns", lambda real=time.time_ns: real() + years * 31_557_600 * 10**9)
    later(10, store)
    assert not said(store)
    later(900, store)
    assert said(store) == [("Alert", "Possible")]


def test_a_clock_set_back_while_the_station_was_off_delays_an_alert_by_one_hold_at_most(open_store, later):
    send(first := open_store(), fire(tier="review"), fire(9000))
    later(-1e8)
    send(second := open_store(first.folder), fire(9100))
    assert said(second) == [("Alert", "Likely"), ("Update", "Likely")]
    later(901, second)
    assert said(second)[-1] == ("Alert", "Possible")


def test_retries_survive_a_kill_and_each_incident_s_messages_stay_in_order(site, open_store, later):
    store = open_store(site.ground)
    send(store, fire(), fire(9000))
    later(3)
    send(store, fire(100))
    port = free_port()
    settings = hook(f"http://127.0.0.1:{port}/cap")
    station = site.station(settings=settings)
    station.wait_for("not_delivered")
    station.cut_power()

    with closing(Webhook(port)) as webhook:
        webhook.answer = lambda body: 500 if Message(body).incidents == "EW-000001" else 200
        site.station(settings=settings)
        until(lambda: webhook.bodies)
        webhook.answer = lambda body: 200
        until(lambda: not query(site.store, "SELECT 1 FROM deliveries WHERE delivered IS NULL"))
    alert, other, update = (message.xml.encode() for message in messages(store))
    assert webhook.bodies == [other, alert, update]
    assert webhook.headers[-1]["Content-Type"].startswith("application/cap+xml")


def test_a_redirect_is_no_delivery_and_a_dead_webhook_holds_up_no_other(site, open_store, webhook):
    send(store := open_store(site.ground), fire(acquired=clock.now_us() - 60 * 10**6))
    (site.folder / "token").write_text("s3cret\r\n")
    with closing(Webhook()) as moved:
        moved.answer = lambda body: 302
        station = site.station(
            settings=hook(moved.url, "moved") + hook(webhook.url, more='token_file = "token"')
        )
        assert station.wait_for("not_delivered")[0]["cause"] == "HTTP 302"
        assert [event["webhook"] for event in station.wait_for("delivered")] == ["county"]
    assert webhook.headers[0]["Authorization"] == "Bearer s3cret"
    assert "s3cret" not in station.log.read_text()
    (incident,) = incidents(store)
    assert 60 <= incident["capture_to_issue_s"] < incident["capture_to_delivery_s"] < 300


@pytest.mark.verifies("GND-9")
def test_webhooks_and_feeds_get_the_fires_that_touch_their_areas(site, open_store, webhook, later):
    border = fire(1000).longitude
    (site.folder / "east.geojson").write_text(json.dumps(shapely.box(border, 43, -120, 45).__geo_interface__))
    store, growing = open_store(site.ground), fire()
    send(store, growing, fire(-9000), fire(9000))
    later(3)
    send(store, *outline(growing, 2, 40))
    area = 'area = "east.geojson"'
    station = site.station(
        "--http", 0, settings=f'{hook(webhook.url, more=area)}[[feed]]\nname = "east"\n{area}'
    )
    station.wait_for("delivered", 3)
    with store.writing() as db:
        client = httpx.Client(
            base_url=station.http, params={"token": add_token(db, "crew", "feed", "east")}, trust_env=False
        )
    feed = ElementTree.fromstring(client.get("/feeds/east.atom").content)
    links = [entry.find("link", ATOM).get("href") for entry in feed.findall("entry", ATOM)]
    grew, _, inside, update = (message.xml.encode() for message in messages(store))
    assert [client.get(link).content for link in links] == [update, inside]
    assert client.get("/feeds/all.atom").status_code == 403
    assert client.get(f"/feeds/east/{messages(store)[1].identifier}.xml").status_code == 404
    assert station.stop() == 0
    assert sorted(webhook.bodies) == sorted([grew, inside, update])
    assert all(feed.find(name, ATOM) is not None for name in ("id", "title", "updated", "author"))


@pytest.fixture
def couriered(open_store, webhook, later, tmp_path):
    """A store whose webhook is served by `deliver`, which retries until nothing more can go."""
    (tmp_path / "west.json").write_text(
        json.dumps(shapely.box(-122, 43, fire(-120).longitude, 45).__geo_interface__)
    )

    def couriered(**more):
        store = open_store(webhook=[{"name": "county", "url": webhook.url} | more])
        courier, stopped = Courier(store, store.settings.webhook[0]), threading.Event()
        stopped.set()

        def deliver():
            for _ in range(4):
                later(31, store)
                courier.run(stopped)
            return [(m.incidents[-1], m.msgType) for m in map(Message, webhook.bodies)]

        return store, deliver

    return couriered


@pytest.mark.verifies("GND-9")
def test_whoever_is_told_of_a_merger_has_first_been_told_of_the_fire_that_goes_on(
    couriered, webhook, tmp_path
):
    store, deliver = couriered(area=str(tmp_path / "west.json"))
    send(store, fire(840, area_m2=2000.0), fire(850), fire())
    assert deliver() == [("2", "Alert")]
    send(store, fire(420))
    webhook.answer = lambda body: 503 if Message(body).incidents == "EW-000001" else 200
    assert deliver() == [("2", "Alert")]
    webhook.answer = lambda body: 200
    assert deliver()[1:] == [("1", "Alert"), ("1", "Update"), ("2", "Cancel")]


def test_real_fires_go_before_exercises_and_a_refused_message_gives_way_to_its_successor(couriered, webhook):
    store, deliver = couriered()
    send(store, fire(simulated=True), fire(5000), fire(9000))
    webhook.answer = lambda body: 409 if b"EW-000003.3." in body and b"<references>" not in body else 200
    assert deliver() == [("2", "Alert"), ("1", "Alert")]
    send(store, fire(9100))
    assert deliver()[2:] == [("3", "Update")]


def test_after_an_outage_a_fire_that_was_rejected_meanwhile_is_only_cancelled(couriered, webhook):
    store, deliver = couriered()
    webhook.answer = lambda body: 503
    send(store, fire())
    with store.changing() as db:
        decide(db, "ana", db.execute("SELECT * FROM incidents").fetchone(), "reject", "a roof", 1, None)
    deliver()
    webhook.answer = lambda body: 200
    assert deliver() == [("1", "Cancel")]
