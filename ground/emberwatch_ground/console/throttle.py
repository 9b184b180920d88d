"""Slows the guessing of passwords."""

from collections import OrderedDict

from ..station.clock import steady_s

WINDOW_S = 900.0
_MOST = {"name and client": 5, "client": 30, "name": 100}
"""Failures in a window. A name's own limit is high, so that one stranger cannot lock an operator out."""


class Throttle:
    """For one event loop. A try counts as failed from its start, so tries made at once gain nothing."""

    def __init__(self) -> None:
        self._failures: OrderedDict[tuple[str, str], tuple[float, int]] = OrderedDict()

    def wait_s(self, name: str, client: str) -> float:
        """0 if the try may go ahead."""
        now = steady_s()
        while self._failures and next(iter(self._failures.values()))[0] <= now:
            self._failures.popitem(last=False)
        counts = {key: self._failures.get(key, (now + WINDOW_S, 0)) for key in _keys(name, client)}
        if spent := [until for key, (until, count) in counts.items() if count >= _MOST[key[0]]]:
            return max(spent) - now
        self._failures.update({key: (until, count + 1) for key, (until, count) in counts.items()})
        return 0

    def succeeded(self, name: str, client: str) -> None:
        own, *shared = _keys(name, client)
        self._failures.pop(own, None)
        for key in filter(self._failures.__contains__, shared):
            until, count = self._failures[key]
            self._failures[key] = until, count - 1


def _keys(name: str, client: str) -> list[tuple[str, str]]:
    name = name.casefold()[:64]
    return list(zip(_MOST, (f"{client} {name}", client, name), strict=True))
