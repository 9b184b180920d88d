"""Packets, their tags and their place in a contact."""

import hmac
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emberwatch_flightsw.link.contact import MOST_BYTES, Contact, LinkError
from emberwatch_flightsw.link.layout import layout_of
from emberwatch_flightsw.link.packets import (
    PACKETS,
    Event,
    Fire,
    Hello,
    Report,
    Stored,
    decode,
    encode,
)

KEY = bytes(range(32))
FIRE = Fire(-1, 65535, 0, -89.9999999, 180, -(10**15), "day", 2**32 - 1, 2.0**40, 1, "review", 255, True)
MESSAGES = {"down": encode(FIRE), "up": encode(Stored(1))}
either_way = pytest.mark.parametrize("way", MESSAGES)


def opened(way):
    """A contact's sender and hearer in this direction, and the greeting that the hearer took."""
    satellite, station = Contact(KEY, ground=False), Contact(KEY, ground=True)
    hello = satellite.hello("EW-1")
    name, welcome = station.welcome(*station.hear(hello))
    satellite.welcomed(*satellite.hear(welcome))
    assert name == "EW-1"
    return (satellite, station, hello) if way == "down" else (station, satellite, welcome)


def taken(hearer, data):
    """What is heard before the first fault."""
    packets = []
    with suppress(LinkError):
        for packet in hearer.hear(data):
            packets.append(packet)
    return packets


@pytest.mark.verifies("FSW-33")
@either_way
def test_no_packet_passes_with_any_one_bit_changed(way):
    sender, hearer, _ = opened(way)
    sealed = sender.seal(MESSAGES[way])
    assert taken(hearer, sealed) == [MESSAGES[way]]
    for bit in range(8 * len(sealed)):
        sender, hearer, _ = opened(way)
        damaged = bytearray(sender.seal(MESSAGES[way]))
        damaged[bit // 8] ^= 1 << bit % 8
        assert taken(hearer, damaged + bytes(MOST_BYTES)) == []


@pytest.mark.verifies("FSW-33")
@either_way
@pytest.mark.parametrize(("order", "heard"), [((0, 1), 2), ((0, 0), 1), ((1, 0), 0), ((0, 2), 1)])
def test_a_packet_that_is_repeated_moved_or_follows_a_gap_is_refused(way, order, heard):
    sender, hearer, _ = opened(way)
    sealed = [sender.seal(MESSAGES[way]) for _ in range(3)]
    assert len(taken(hearer, b"".join(sealed[place] for place in order))) == heard


@pytest.mark.verifies("FSW-33")
def test_a_whole_contact_cannot_be_replayed_to_either_end():
    satellite, _, hello = opened("down")
    station = Contact(KEY, ground=True)
    station.welcome(*station.hear(hello))
    with pytest.raises(LinkError, match="forged"):
        next(station.hear(satellite.seal(MESSAGES["down"])))

    welcome, satellite = opened("up")[2], Contact(KEY, ground=False)
    satellite.hello("EW-1")
    with pytest.raises(LinkError, match="forged"):
        next(satellite.hear(welcome))


@pytest.mark.verifies("FSW-33")
@either_way
def test_a_packet_sent_back_to_its_sender_is_refused(way):
    sender, _, _ = opened(way)
    assert taken(sender, sender.seal(MESSAGES[way])) == []


@pytest.mark.verifies("FSW-33")
def test_another_key_opens_no_contact():
    with pytest.raises(LinkError, match="forged"):
        next(Contact(KEY, ground=True).hear(Contact(bytes(32), ground=False).hello("EW-1")))


@pytest.mark.verifies("FSW-33")
def test_tags_are_made_as_the_manual_says():
    satellite, station = Contact(KEY, ground=False), Contact(KEY, ground=True)
    hello = satellite.hello("EW-1")
    welcome = station.welcome(*station.hear(hello))[1]
    satellite.welcomed(*satellite.hear(welcome))
    key = KEY
    for place, packet in ((1, hello), (1, welcome), (2, satellite.seal(MESSAGES["down"]))):
        assert packet[-16:] == hmac.digest(key, place.to_bytes(8) + packet[:-16], "sha256")[:16]
        key = hmac.digest(key, b"contact" + packet[6:-16], "sha256")


@pytest.mark.verifies("FSW-33")
def test_a_packet_does_not_pass_again_when_its_sequence_count_comes_round():
    satellite, station, _ = opened("down")
    sealed = [satellite.seal(MESSAGES["down"]) for _ in range(2**14 + 1)]
    assert sealed[0][:-16] == sealed[-1][:-16]
    assert len(taken(station, b"".join(sealed[:-1]) + sealed[0])) == 2**14


@pytest.mark.verifies("FSW-43")
@pytest.mark.parametrize(
    ("first", "fault"),
    [
        (Hello(2, bytes(16), "EW-1"), "other protocol"),
        (Hello(1, bytes(16), "a name\n"), "garbage"),
        (FIRE, "garbage"),
    ],
)
def test_a_contact_opens_only_with_a_proper_hello(first, fault):
    station = Contact(KEY, ground=True)
    with pytest.raises(LinkError, match=fault):
        station.welcome(*station.hear(Contact(KEY, ground=False).seal(encode(first))))


@pytest.mark.verifies("FSW-43")
@settings(max_examples=400)
@given(st.data(), st.sampled_from([*MESSAGES]))
def test_a_mangled_stream_yields_the_packets_before_the_damage_and_no_other(data, way):
    sender, hearer, _ = opened(way)
    sealed = [sender.seal(MESSAGES[way]) for _ in range(4)]
    stream = b"".join(sealed)
    start = data.draw(st.integers(0, len(stream)))
    stop = data.draw(st.integers(start, len(stream)))
    mangled = stream[:start] + data.draw(st.binary(max_size=80)) + stream[stop:]
    step, heard = data.draw(st.integers(1, 100)), []

    with suppress(LinkError):
        for place in range(0, len(mangled), step):
            for packet in hearer.hear(mangled[place : place + step]):
                heard.append(packet)

    intact = sum(mangled.startswith(b"".join(sealed[:count])) for count in range(1, 5))
    assert heard == [MESSAGES[way]] * intact


@pytest.mark.verifies("FSW-43")
@settings(max_examples=400)
@given(
    st.binary(min_size=6, max_size=6)
    | st.binary(min_size=3, max_size=3).map(lambda b: b"\0%c\xc0\0%b" % (b[0], b[1:]))
)
def test_no_header_makes_a_hearer_wait_for_more_than_the_largest_packet(header):
    with pytest.raises(LinkError):
        next(Contact(KEY, ground=True).hear(header.ljust(MOST_BYTES, b"\1")))


@pytest.mark.verifies("FSW-43")
@pytest.mark.parametrize("apid", PACKETS)
@settings(max_examples=100)
@given(data=st.data())
def test_a_body_is_refused_or_else_is_exactly_one_packet(apid, data):
    """Bodies are mostly zeros, since most fields refuse most values."""
    sizes = layout_of(PACKETS[apid]).sizes
    body = bytearray(sizes[0] + data.draw(st.sampled_from([0, 0, 0, 1, 2, -1, len(sizes)])))
    changes = st.tuples(st.integers(0, len(body) - 1), st.sampled_from([1, 2, 255]) | st.integers(0, 255))
    for place, byte in data.draw(st.lists(changes, max_size=12)):
        body[place] = byte
    try:
        packet = decode(apid, bytes(body))
    except ValueError:
        return
    assert encode(packet) == (apid, body)


@pytest.mark.verifies("FSW-41")
def test_extremes_survive_and_what_is_past_them_is_cut_to_fit():
    assert decode(*encode(FIRE)) == FIRE
    assert decode(*encode(replace(FIRE, pixels=2**40, confidence=1.5))) == FIRE
    assert decode(*encode(Event(1, 0, "crash", "火" * 200))).detail == "火" * 133
    assert decode(*encode(Report(1, 0, "day", False, "clear", took_s=1e12))).took_s == (2**32 - 1) / 1000
    assert all(layout_of(kind).sizes[-1] + 22 <= MOST_BYTES for kind in PACKETS.values())
