import numpy as np
import pytest
import shapely
from scipy.sparse.csgraph import connected_components

from emberwatch_flightsw.grid import unit_vectors

from .sightings import HOUR, features, fire, incidents, messages, outline, send

pytestmark = pytest.mark.verifies("GND-3")


def sizes(store):
    return sorted(incident["alerts"] for incident in incidents(store))


def test_overlapping_frames_later_passes_and_other_satellites_make_one_incident_with_a_history(store):
    send(store, fire(), fire(20, hours=5 / 3600))
    send(store, fire(350, hours=24, area_m2=9000.0), satellite="EW-2")
    send(store, fire(700, hours=24 * 17, area_m2=4500.0))
    (incident,) = incidents(store)
    assert [look["satellite"] for look in incident["history"]] == ["EW-1", "EW-1", "EW-2", "EW-1"]
    assert (incident["first_acquired"][:10], incident["acquired"][:10]) == ("2026-08-01", "2026-08-18")
    assert (incident["area_m2"], incident["longitude"]) == (4500, fire(700).longitude)


def test_a_fire_in_two_overlapping_frames_does_not_double_in_size(store):
    send(store, fire(frame=1), fire(300, frame=1, row=7), fire(frame=2, hours=5 / 3600))
    assert incidents(store)[0]["area_m2"] == 1800


@pytest.mark.parametrize("at", [(44, -121.5), (0, 0), (-33, 179.999), (81.5, 40)])
def test_alerts_400_m_apart_always_join_and_800_m_apart_never_do(store, at):
    for number, angle in enumerate(np.linspace(0, 2 * np.pi, 24)):
        for gap_m, month in ((400, 2 * number), (800, 2 * number + 1)):
            hours, start = 720 * month, (37 * number, 23 * number)
            end = start[0] + gap_m * np.cos(angle), start[1] + gap_m * np.sin(angle)
            send(store, fire(*start, hours, at), fire(*end, hours, at))
    assert sizes(store) == [1] * 48 + [2] * 24


def test_simulated_alerts_neither_join_real_ones_nor_bridge_them(store):
    send(store, fire(), fire(simulated=True), fire(400, simulated=True), fire(800, simulated=True), fire(800))
    assert sorted((i["simulated"], i["alerts"]) for i in incidents(store)) == [(0, 1), (0, 1), (1, 3)]


def test_an_outline_joins_the_two_ends_of_a_front_whether_it_comes_before_or_after(open_store):
    west, east = fire(), fire(3000)
    for order in ([west, east, *outline(west, 2, 95)], [*outline(west, 2, 95), east, west]):
        store = open_store()
        for packet in order:
            send(store, packet)
        assert sizes(store) == [2]


def test_a_fire_deep_inside_a_large_one_joins_it(store):
    large = fire()
    send(store, large, *outline(large, 200, 200))
    rng = np.random.default_rng(0)
    for east_m, south_m in rng.uniform(-250, 6220, (40, 2)):
        send(store, fire(east_m, -south_m, hours=24))
        assert len(sizes(store)) == 1


@pytest.mark.parametrize("seed", range(6))
def test_any_order_gives_the_incidents_that_comparing_every_pair_gives(open_store, seed):
    rng = np.random.default_rng(seed)
    spots = rng.uniform(0, 3000, (25, 2))
    fires = [
        fire(*spots[rng.integers(25)], rng.uniform(0, 400), tier=rng.choice(["auto", "review"]), pixels=n)
        for n in range(1, 121)
    ]
    cells = np.floor(63_710 * unit_vectors([f.longitude for f in fires], [f.latitude for f in fires]))
    hours = np.array([f.acquired // HOUR for f in fires])
    linked = (((cells[:, None] - cells) ** 2).sum(2) <= 36) & (abs(hours[:, None] - hours) <= 36)
    labels = connected_components(linked)[1]
    expected = {frozenset((labels == label).nonzero()[0] + 1) for label in labels}
    assert 5 < len(expected) < 100

    summaries = []
    for _ in range(3):
        store, order = open_store(rejoin_days=1.5), rng.permutation(2 * [*range(120)])
        for batch in np.array_split(order, rng.integers(1, 60)):
            send(store, *(fires[i] for i in batch))
        found = incidents(store)
        assert {frozenset(look["pixels"] for look in one["history"]) for one in found} == expected
        facts = ("first_acquired", "acquired", "latitude", "longitude", "area_m2", "tier", "alerts")
        summaries.append(sorted([one[name] for name in facts] for one in found))
    assert summaries[0] == summaries[1] == summaries[2]


def test_when_two_known_incidents_merge_one_is_updated_and_then_the_other_is_cancelled(store):
    send(store, fire(), fire(10), fire(840))
    send(store, fire(420))
    first, second, update, cancel = messages(store)
    assert (update.msgType, update.references, update.incidents) == (
        "Update",
        first.reference,
        first.incidents,
    )
    assert (cancel.msgType, cancel.references) == ("Cancel", second.reference)
    assert "not out" in cancel.note
    assert first.incidents in cancel.note


def test_a_held_incident_that_merges_into_a_known_one_is_never_announced(store, later):
    send(store, fire(840, tier="review"), fire(850, tier="review"), fire())
    send(store, fire(420))
    later(3600, store)
    assert [message.msgType for message in messages(store)] == ["Alert", "Update"]
    assert len({message.incidents for message in messages(store)}) == 1


def test_a_fire_across_the_antimeridian_is_one_incident_split_there(store, later):
    alert = fire(-300, at=(-16.5, 180))
    send(store, alert, *outline(alert, 3, 20), fire(350, at=(-16.5, 180)))
    later(5, store)
    (feature,) = features(store)
    parts = shapely.get_parts(shapely.geometry.shape(feature["geometry"]))
    assert {np.sign(part.centroid.x) for part in parts} == {-1, 1}
    assert all(part.is_valid and part.bounds[2] - part.bounds[0] < 0.01 for part in parts)
    rings = [element.text for element in messages(store)[-1].root.iter() if element.tag.endswith("polygon")]
    longitudes = [np.array([float(point.split(",")[1]) for point in ring.split()]) for ring in rings]
    assert len(rings) == 2
    assert all(np.ptp(ring) < 0.01 and abs(ring).max() == 180 for ring in longitudes)
