"""How much to simulate, and how to show the progress."""

from collections.abc import Callable, Iterator

Stage = Callable[[str, int], Callable[[], None]]
"""Starts a named stage of so many steps, and returns what to call after each."""


def scaled(full: int, effort: float, least: int = 1) -> int:
    return max(round(full * effort), least)


def counted(stage: Stage, name: str, steps: int) -> Iterator[int]:
    advance = stage(name, steps)
    for step in range(steps):
        yield step
        advance()
