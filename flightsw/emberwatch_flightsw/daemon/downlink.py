"""Sends the outbox to the station, within the link's rate, whenever it can be reached."""

import os
import select
import socket
import threading
from collections import deque
from collections.abc import Callable, Iterator
from time import monotonic

from ..link.contact import MOST_BYTES, Contact, LinkError
from ..link.packets import Encoded, Health, ImageRequest, Stored, decode, encode
from ..service.addresses import Address
from ..service.logs import log
from .outbox import Lane, Outbox
from .settings import Link

_RETRY_S = 0.5
_BURST_S = 0.02
_HEALTH_SHARE = 0.1
"""Of the link, at most. On a slow one, health would otherwise keep all but alerts from going down."""
_WINDOW_S = 2.0
"""The most that is unacknowledged, so that a new alert is not stuck behind chips in a buffer."""
_MOST_UNACKNOWLEDGED = 1 << 17
_MOST_REQUESTS = 64
"""Past it the oldest is dropped. The station asks again at the next contact."""


class Downlink:
    def __init__(
        self,
        address: Address,
        key: bytes,
        name: str,
        link: Link,
        outbox: Outbox,
        health: Callable[[], Health],
    ) -> None:
        self._address, self._key, self._name, self._link = address, key, name, link
        self._outbox, self._health = outbox, health
        self.requests: deque[ImageRequest] = deque(maxlen=_MOST_REQUESTS)
        self._bytes_per_s = link.bits_per_s / 8
        self._window = min(max(_WINDOW_S * self._bytes_per_s, MOST_BYTES), _MOST_UNACKNOWLEDGED)
        self._free_at = 0.0
        self._progressed = False
        self._wake = os.eventfd(0, os.EFD_NONBLOCK)
        outbox.on_added = lambda: os.eventfd_write(self._wake, 1)

    def close(self) -> None:
        self._outbox.on_added = bool
        os.close(self._wake)

    def run(self, stop: threading.Event) -> None:
        """Any fault ends the contact, and the next one starts again from what the station has stored."""
        told, pause_s = "", _BURST_S
        while not stop.is_set():
            self._progressed = False
            try:
                with socket.create_connection(self._address, self._link.timeout_s) as connection:
                    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    self._talk(connection, self._greet(connection), stop)
            except (OSError, LinkError) as error:
                if self._progressed or str(error) != told:
                    log("link_down", "warning", cause=(told := str(error)))
                # On a noisy link the next contact starts at once. One that is down is not hammered.
                pause_s = _BURST_S if self._progressed else min(2 * pause_s, _RETRY_S)
                stop.wait(max(pause_s, self._free_at - monotonic()))

    def _greet(self, connection: socket.socket) -> Contact:
        contact = Contact(self._key, ground=False)
        self._send(connection, contact.hello(self._name))
        deadline = self._free_at + self._link.timeout_s + 64 / self._bytes_per_s
        while (left_s := deadline - monotonic()) > 0 and select.select([connection], [], [], left_s)[0]:
            if not (data := connection.recv(MOST_BYTES)):
                raise ConnectionError(
                    "the station closed the link unanswered; check that its key is the same"
                )
            for packet in contact.hear(data):
                contact.welcomed(packet)
                return contact
        raise TimeoutError("the station did not answer")

    def _talk(self, connection: socket.socket, contact: Contact, stop: threading.Event) -> None:
        sent = dict(self._outbox.stored)
        flying: deque[tuple[Lane | None, int, int]] = deque()
        acknowledged = flying_bytes = 0
        patience_s = 5 * self._link.timeout_s + MOST_BYTES / self._bytes_per_s
        connection.settimeout(patience_s)
        heard_at = health_at = monotonic()
        while not stop.is_set():
            now, wait_s = monotonic(), 0.2
            if not flying:
                heard_at = now
            elif now - heard_at > patience_s:
                raise TimeoutError("the station stopped acknowledging")
            if now < self._free_at:
                wait_s = min(wait_s, self._free_at - now)
            elif flying_bytes < self._window:
                burst = bytearray()
                for lane, serial, packet in self._next(sent, now >= health_at):
                    burst += (sealed := contact.seal(packet))
                    flying.append((lane, serial, len(sealed)))
                    if lane is None:
                        health_at = now + max(
                            self._link.health_s, len(sealed) / self._bytes_per_s / _HEALTH_SHARE
                        )
                    else:
                        sent[lane] = serial
                    if len(burst) >= _BURST_S * self._bytes_per_s:
                        break
                if burst:
                    self._send(connection, bytes(burst))
                    flying_bytes, wait_s = flying_bytes + len(burst), 0
            ready = select.select([connection.fileno(), self._wake], [], [], wait_s)[0]
            if self._wake in ready:
                os.eventfd_read(self._wake)
            if connection.fileno() in ready:
                for count in self._hear(connection, contact):
                    if not acknowledged <= count <= acknowledged + len(flying):
                        raise LinkError("garbage")
                    landed = [flying.popleft() for _ in range(count - acknowledged)]
                    self._outbox.forget({lane: serial for lane, serial, _ in landed if lane is not None})
                    flying_bytes -= sum(size for _, _, size in landed)
                    if not self._progressed:
                        log("link_up", station=str(self._address))
                    acknowledged, heard_at, self._progressed = count, monotonic(), True

    def _next(self, sent: dict[Lane, int], health_due: bool) -> list[tuple[Lane | None, int, Encoded]]:
        most = min(int(_BURST_S * self._bytes_per_s) // 64 + 1, 512)
        found = self._outbox.after(sent, [Lane.ALERTS] if health_due else list(Lane), most)
        return [(None, 0, encode(self._health()))] if health_due and not found else [*found]

    def _hear(self, connection: socket.socket, contact: Contact) -> Iterator[int]:
        """Each count of packets that the station has stored."""
        if not (data := connection.recv(1 << 14)):
            raise ConnectionError("the station closed the link")
        for apid, body in contact.hear(data):
            try:
                packet = decode(apid, body)
            except ValueError as error:
                log("uplink_unread", "warning", cause=str(error))
                continue
            if isinstance(packet, Stored):
                yield packet.packets
            elif isinstance(packet, ImageRequest) and packet not in self.requests.copy():
                self.requests.append(packet)

    def _send(self, connection: socket.socket, data: bytes) -> None:
        self._free_at = max(self._free_at, monotonic() - _BURST_S) + len(data) / self._bytes_per_s
        connection.sendall(data)
