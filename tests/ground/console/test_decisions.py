import sqlite3

import numpy as np
import pytest

from emberwatch_flightsw.link.packets import pieces
from emberwatch_ground.station.cap import cap_time
from emberwatch_ground.station.clock import now_us
from emberwatch_ground.station.exports import export_firms

from ..station.sightings import fire, incidents, messages, outline, said, send

pytestmark = pytest.mark.verifies("GND-6")
ONE = "EW-000001"


def mark(desk, radius_m=200, **more):
    place = {"name": "flare", "latitude": 44, "longitude": -121.5, "radius_m": radius_m} | more
    assert desk.post("/api/places", json=place).status_code == 201


def test_confirming_sends_at_once_and_rejecting_a_held_alert_sends_nothing(store, desk, later):
    send(store, fire(tier="review"), rejected := fire(5000, tier="review"))
    desk.decide(ONE, "confirm")
    desk.decide("EW-000002", "reject")
    send(store, *outline(rejected, 9, 9))
    later(9999, store)
    assert said(store) == [("Alert", "Observed")]
    with store.reading() as db:
        assert export_firms(db, "", False)[1] == "Fire pixels: 1."


def test_rejecting_what_was_sent_cancels_it_and_undoing_that_raises_it_anew(store, desk):
    send(store, fire())
    desk.undo(desk.decide(ONE, "reject", reason="a tin roof"))
    alert, cancel, again = messages(store)
    assert (cancel.msgType, cancel.references, cancel.note[-10:]) == ("Cancel", alert.reference, "a tin roof")
    assert (again.msgType, again.references, again.certainty) == ("Alert", None, "Likely")
    assert [(entry["who"], entry["action"]) for entry in desk.json("decisions")["decisions"]] == [
        ("ana", "undo"),
        ("ana", "reject"),
    ]


@pytest.mark.parametrize(("after_s", "at_once"), [(60, False), (1000, True)])
def test_an_undone_rejection_keeps_its_first_deadline(store, desk, later, after_s, at_once):
    send(store, fire(tier="review"))
    made = desk.decide(ONE, "reject")
    later(after_s, store)
    desk.undo(made)
    assert bool(said(store)) == at_once
    later(845, store)
    assert said(store) == [("Alert", "Possible")]


def test_a_second_operator_is_told_and_may_then_overrule(store, desk, desk_at):
    send(store, fire(tier="review"))
    other, first = desk_at(store, "ben"), desk.decide(ONE, "confirm")
    for verdict in ("confirm", "reject"):
        told = other.decide(ONE, verdict)
        assert (told.status_code, told.json()["detail"]) == (409, f"ana has already confirmed {ONE}.")
    assert said(store) == [("Alert", "Observed")]
    second = other.decide(ONE, "reject", overrules=told.json()["overrules"])
    assert "ben has rejected it since" in desk.undo(first).json()["detail"]
    assert [desk.undo(second).status_code, other.undo(second).status_code] == [201, 409]
    assert [kind for kind, _ in said(store)] == ["Alert", "Cancel", "Alert"]
    assert incidents(store)[0]["standing"] == "confirmed"


def test_a_rejection_covers_only_the_alerts_that_the_operator_saw(store, desk, later):
    send(store, fire(tier="review"), fire(30, tier="review"))
    assert desk.decide(ONE, "reject", alerts=1).status_code == 409
    assert desk.decide(ONE, "reject", reason=" ").status_code == 422
    desk.decide(ONE, "reject")
    send(store, fire(60, hours=24))
    assert said(store) == [("Alert", "Likely")]


def test_undoing_a_confirmation_within_the_hold_withdraws_it_until_the_hold_ends(store, desk, later):
    send(store, fire(tier="review"))
    desk.undo(desk.decide(ONE, "confirm"))
    assert desk.json("queue")["held"] == 1
    later(901, store)
    assert said(store) == [("Alert", "Observed"), ("Cancel", "Possible"), ("Alert", "Possible")]


def test_a_rejected_roof_sets_neither_the_place_nor_the_size_of_the_fire_beside_it(store, desk):
    send(store, fire(tier="review", area_m2=9000.0))
    desk.decide(ONE, "reject")
    send(store, real := fire(450, hours=0.01))
    (message,) = messages(store)
    assert message.circle.startswith(f"44.000000,{real.longitude:.6f}")
    assert (message.onset[11:19], incidents(store)[0]["area_m2"]) == ("19:00:36", 900)


def test_an_old_confirmation_does_not_vouch_for_a_new_doubtful_alert(store, desk, later):
    send(store, fire())
    made = desk.decide(ONE, "confirm")
    later(16 * 86_400)
    send(store, fire(400, hours=16 * 24, tier="review"))
    desk.undo(made)
    assert [case["id"] for case in desk.json("queue")["incidents"]] == [ONE]
    later(901, store)
    assert (said(store)[2:], incidents(store)[0]["alerts"]) == ([("Alert", "Possible")], 2)


def test_a_case_shows_no_picture_of_an_earlier_alert_and_names_who_rejected_that(store, desk, desk_at):
    glint = fire(tier="review")
    send(store, glint, *pieces(glint.frame, glint.row, glint.column, "large_chip", b"old"))
    desk.decide(ONE, "reject")
    send(store, fire(hours=2, tier="review"))
    (case,) = desk.json("queue")["incidents"]
    assert (case["chips"], case["decision"]["who"]) == ([], "ana")
    assert "ana has already rejected" in desk_at(store, "ben").decide(ONE, "confirm").json()["detail"]


def test_after_a_merger_whoever_confirmed_is_named_to_whoever_would_reject(store, desk, desk_at):
    send(store, fire(), fire(840))
    desk.decide(ONE, "confirm")
    desk_at(store, "ben").decide("EW-000002", "reject")
    send(store, fire(420))
    assert desk.json(f"incidents/{ONE}")["decision"]["who"] == "ana"
    assert "ana has already confirmed" in desk_at(store, "cai").decide(ONE, "reject").json()["detail"]


def test_the_log_only_grows(store, desk):
    send(store, fire())
    desk.decide(ONE, "confirm")
    for change in ("DELETE FROM decisions", "UPDATE decisions SET who = 'ben'"):
        with pytest.raises(sqlite3.IntegrityError), store.writing() as db:
            db.execute(change)


@pytest.mark.parametrize("seed", range(8))
def test_whatever_happens_the_services_end_up_holding_exactly_the_standing_fires(store, desk, later, seed):
    rng, made, fires = np.random.default_rng(seed), [], []
    for _ in range(70):
        act, names = rng.integers(12), [incident["id"] for incident in incidents(store)]
        if act < 4 or not names:
            fires.append(fire(450 * rng.integers(9), tier=rng.choice(["auto", "review"])))
            send(store, fires[-1])
        elif act < 6:
            send(store, *outline(fires[rng.integers(len(fires))], 1, rng.choice([1, 30])))
        elif act < 8:
            name, verdict = rng.choice(names), rng.choice(["confirm", "reject", "reject"])
            answer = desk.decide(name, verdict)
            made.append(
                desk.decide(name, verdict, overrules=answer.json()["overrules"])
                if answer.is_error
                else answer
            )
        elif act == 8 and made and (one := made[rng.integers(len(made))]).is_success:
            desk.undo(one)
        elif act == 9:
            mark(desk, longitude=fire(450 * rng.integers(9)).longitude)
        elif act == 10:
            desk.post(f"/api/places/{rng.integers(4)}/removal")
        else:
            later(rng.choice([3, 500, 90_000]), store)
    later(1000, store)
    held = {}
    for message in messages(store):
        if message.msgType == "Alert" and message.incidents in held:
            assert held.pop(message.incidents).expires <= message.sent
        if message.msgType != "Alert":
            assert held.pop(message.incidents).reference in message.references.split()
        if message.msgType != "Cancel":
            held[message.incidents] = message
    certainties = {"confirmed": "Observed", "auto": "Likely", "review": "Possible"}
    expected = {i["id"]: certainties[i["standing"]] for i in incidents(store) if i["standing"] in certainties}
    now = cap_time(now_us())
    holding = {name: one.certainty for name, one in held.items() if one.expires > now or name in expected}
    assert holding == expected
    assert [len(i["history"]) for i in incidents(store)] == [i["alerts"] for i in incidents(store)]
    assert sum(i["alerts"] for i in incidents(store)) == len(fires)


@pytest.mark.verifies("GND-11")
def test_the_queue_shows_the_most_urgent_and_the_rest_still_go_out(open_store, desk_at, later):
    store = open_store(console={"queue_size": 3})
    send(store, fire(tier="review", simulated=True), fire(5000, tier="review"))
    later(300)
    send(store, *(fire(9000 * n, tier="review", area_m2=900.0 * n) for n in (1, 3, 2)), fire(-9000))
    queue = desk_at(store).json("queue")
    assert [int(case["id"][3:]) for case in queue["incidents"]] == [2, 4, 5]
    assert [round(case["hold_left_s"], -2) for case in queue["incidents"]] == [600, 900, 900]
    assert queue["held"] == 5
    later(901, store)
    assert said(store).count(("Alert", "Possible")) == 5


@pytest.mark.verifies("GND-12")
class TestHotPlaces:
    def test_an_alert_inside_one_is_shown_and_sent_only_if_confirmed(self, store, desk, later):
        mark(desk)
        send(store, flare := fire(50), fire(-50, hours=24))
        send(store, *outline(flare, 2, 2))
        later(9999, store)
        assert [(i["standing"], i["alerts"]) for i in desk.json("incidents")["incidents"]] == [
            ("hot_place", 2)
        ]
        assert not said(store)
        desk.decide(ONE, "confirm")
        send(store, fire(hours=26, area_m2=30_000.0))
        later(86_400, store)
        send(store, fire(hours=48))
        later(9999, store)
        assert said(store) == [("Alert", "Observed"), ("Update", "Observed")]
        assert [i["standing"] for i in incidents(store)] == ["confirmed", "hot_place"]

    @pytest.mark.parametrize("rejected", [False, True])
    def test_no_alert_stays_silent_once_every_place_is_gone(self, store, desk, rejected):
        mark(desk)
        mark(desk)
        send(store, fire())
        made = rejected and desk.decide(ONE, "reject")
        desk.post("/api/places/1/removal")
        assert not said(store)
        desk.post("/api/places/2/removal")
        if rejected:
            desk.undo(made)
        assert said(store) == [("Alert", "Likely")]

    @pytest.mark.parametrize("how", ["area", "outline", "beside", "drill's place"])
    def test_one_that_outgrows_it_is_a_new_fire_even_after_a_rejection(self, store, desk, how):
        mark(desk, simulated=how == "drill's place")
        send(store, fire(simulated=how == "drill's place"))
        given = {"area": {"area_m2": 2e5}, "beside": {"east_m": 250}}.get(how, {})
        send(store, grown := fire(hours=24, **given))
        desk.decide(ONE, "reject")
        send(store, *outline(grown, 1, 12 if how == "outline" else 1))
        assert [(i["standing"], i["alerts"]) for i in incidents(store)] == [("rejected", 1), ("auto", 1)]
        assert (said(store), messages(store)[0].incidents) == ([("Alert", "Likely")], "EW-000002")

    def test_removing_a_mistaken_one_sends_what_it_silenced_today(self, store, desk, later):
        mark(desk, 2000)
        send(store, fire(-1500))
        later(2 * 86_400)
        send(store, fire(1500, hours=48))
        assert desk.post("/api/places/1/removal").status_code == 201
        (message,) = messages(store)
        assert message.circle.startswith(f"44.000000,{fire(1500).longitude:.6f}")
