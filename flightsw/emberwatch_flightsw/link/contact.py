"""One contact's stream of CCSDS space packets, each with an authentication tag. It does no input or output.

A tag covers the packet and its place in the stream, under a key made from both ends' nonces. So a packet
that is forged, damaged, replayed, reordered or reflected fails, with no need of a clock or a stored counter.
"""

import hmac
import re
import secrets
from collections import Counter
from collections.abc import Iterator
from typing import Literal

from spacepackets.ccsds.spacepacket import PacketType, SequenceFlags, SpacePacketHeader

from .layout import layout_of
from .packets import PACKETS, PROTOCOL, SATELLITE_NAME, Encoded, Hello, Welcome, decode, encode

HEADER_BYTES, TAG_BYTES = 6, 16
MOST_BYTES = 1024
_SEQUENCE_COUNTS = 1 << 14
Fault = Literal["garbage", "oversized", "forged", "cut_off", "stalled", "other_protocol"]


class LinkError(Exception):
    """The stream cannot be trusted from here on, so the contact must be opened again."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.replace("_", " "))
        self.fault: Fault = fault


class Contact:
    """It opens with the satellite's `hello`, the station's `welcome` and the satellite's `welcomed`."""

    def __init__(self, key: bytes, *, ground: bool) -> None:
        self._key = key
        self._sends, self._hears = (
            (PacketType.TC, PacketType.TM) if ground else (PacketType.TM, PacketType.TC)
        )
        self._sent = self._heard = 0
        self._sequence: Counter[int] = Counter()
        self._buffer = bytearray()

    def hello(self, satellite: str) -> bytes:
        return self._greet(encode(Hello(PROTOCOL, secrets.token_bytes(16), satellite)))

    def welcome(self, first: Encoded) -> tuple[str, bytes]:
        """The satellite's name, and the answer. The name is proven only when the next packet passes."""
        hello = self._greeted(first)
        if not isinstance(hello, Hello) or not re.fullmatch(SATELLITE_NAME, hello.satellite):
            raise LinkError("garbage")
        if hello.protocol != PROTOCOL:
            raise LinkError("other_protocol")
        return hello.satellite, self._greet(encode(Welcome(secrets.token_bytes(16))))

    def welcomed(self, first: Encoded) -> None:
        if not isinstance(self._greeted(first), Welcome):
            raise LinkError("garbage")

    def seal(self, packet: Encoded) -> bytes:
        apid, body = packet
        count = self._sequence[apid] % _SEQUENCE_COUNTS
        unsealed = bytes(SpacePacketHeader(self._sends, apid, count, len(body) + TAG_BYTES - 1).pack()) + body
        self._sequence[apid] += 1
        self._sent += 1
        return unsealed + self._tag(self._sent, unsealed)

    def hear(self, data: bytes) -> Iterator[Encoded]:
        """The whole, authentic packets so far. Raises `LinkError` at the first that is not."""
        buffer = self._buffer
        buffer += data
        while len(buffer) >= HEADER_BYTES:
            header = SpacePacketHeader.unpack(buffer[:HEADER_BYTES])
            end = HEADER_BYTES + header.data_len + 1
            self._check(header, end)
            if len(buffer) < end:
                return
            unsealed = bytes(buffer[: end - TAG_BYTES])
            if not hmac.compare_digest(self._tag(self._heard + 1, unsealed), buffer[end - TAG_BYTES : end]):
                raise LinkError("forged")
            del buffer[:end]
            self._heard += 1
            yield header.apid, unsealed[HEADER_BYTES:]

    @property
    def in_mid_packet(self) -> bool:
        return bool(self._buffer)

    def _check(self, header: SpacePacketHeader, size: int) -> None:
        """Refuses what it can from the header, so that a damaged length is not waited for."""
        if (
            header.ccsds_version
            or header.sec_header_flag
            or header.packet_type != self._hears
            or header.seq_flags != SequenceFlags.UNSEGMENTED
        ):
            raise LinkError("garbage")
        if size > MOST_BYTES:
            raise LinkError("oversized")
        body, kind = size - HEADER_BYTES - TAG_BYTES, PACKETS.get(header.apid)
        if body < 0 or (kind and body not in layout_of(kind).sizes):
            raise LinkError("garbage")

    def _greet(self, greeting: Encoded) -> bytes:
        sealed = self.seal(greeting)
        self._key = hmac.digest(self._key, b"contact" + greeting[1], "sha256")
        return sealed

    def _greeted(self, greeting: Encoded) -> object:
        self._key = hmac.digest(self._key, b"contact" + greeting[1], "sha256")
        try:
            return decode(*greeting)
        except ValueError:
            raise LinkError("garbage") from None

    def _tag(self, place: int, unsealed: bytes) -> bytes:
        return hmac.digest(self._key, place.to_bytes(8) + unsealed, "sha256")[:TAG_BYTES]
