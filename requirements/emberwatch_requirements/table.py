"""Table 1: the factors across which the detector must hold its performance."""

from collections.abc import Iterable
from itertools import combinations
from math import inf
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from .errors import suggestion, validated, wrong
from .limits import Share

Factor = Literal["land", "size", "intensity", "clouds", "time", "season"]

TABLE_HOME = "MLSR4"
VALUES: dict[Factor, tuple[str, ...]] = {
    "land": ("temperate-rainforest", "agricultural", "urban", "industrial", "grassland", "desert", "sea"),
    "size": ("small", "small-medium", "medium-large", "large"),
    "intensity": ("low", "medium", "high"),
    "clouds": ("none", "low", "low-medium", "medium-high", "high"),
    "time": ("early-morning", "midday", "late-afternoon", "night"),
    "season": ("winter", "spring", "summer", "autumn"),
}
"""What the simulator can make. The requirement file says which of them are in scope."""

_RANGES = {
    "size": (inf, "a footprint in m²"),
    "clouds": (1.0, "a share from 0 to 1"),
    "time": (24.0, "a solar hour from 0 to 24"),
}
_OPEN_ENDED = {("size", "large", "high"), ("time", "night", "low"), ("time", "night", "high")}
_BOUND = "a number, at least 0: m² for size, a share for clouds, a solar hour such as 7.5 for time"


class FactorValue(BaseModel):
    """One row. `low` and `high` bound a footprint in m², a share of cloud, or a solar hour."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    factor: Factor = Field(description=f"one of {', '.join(VALUES)}")
    value: str = Field(description="the name of one of the factor's values")
    label: str = Field(min_length=1, description="the words that reports show")
    in_scope: bool = Field(description="true or false")
    low: Share | None = Field(default=None, ge=0, description=_BOUND)
    high: Share | None = Field(default=None, ge=0, description=_BOUND)


def read_table(records: object, path: Path) -> tuple[FactorValue, ...]:
    if not isinstance(records, list) or not all(isinstance(record, dict) for record in records):
        raise wrong(path, "table", "must be a list of rows, each with factor, value, label and in_scope")
    rows: dict[tuple[str, str], FactorValue] = {}
    for number, record in enumerate(records, 1):
        place = f"table, row {number}, "
        row = validated(FactorValue, record, path, place)
        known = VALUES[row.factor]
        if row.value not in known:
            remedy = suggestion(row.value, known, f"use one of {', '.join(known)}")
            raise wrong(path, place + "value", f"{row.factor} has no value {row.value!r}; {remedy}")
        if (row.factor, row.value) in rows:
            raise wrong(path, place + "value", f"{row.factor} {row.value} is listed twice; remove one")
        _check_range(row, path, place)
        rows[row.factor, row.value] = row
    for factor, known in VALUES.items():
        for value in known:
            if (factor, value) not in rows:
                remedy = "add its row, with in_scope: false if it is not to be judged"
                raise wrong(path, "table", f"{factor} {value} is missing; {remedy}")
        if not any(rows[factor, value].in_scope for value in known):
            raise wrong(path, "table", f"no {factor} is in scope, which leaves no cell; put one in scope")
    _check_overlaps(rows.values(), path)
    return tuple(rows.values())


def _check_range(row: FactorValue, path: Path, place: str) -> None:
    for name, bound in (("low", row.low), ("high", row.high)):
        if row.factor not in _RANGES:
            if bound is not None:
                raise wrong(path, place + name, f"{row.factor} has no range; remove it")
            continue
        most, meaning = _RANGES[row.factor]
        if bound is None and (row.factor, row.value, name) not in _OPEN_ENDED:
            raise wrong(path, place + name, f"is missing; it must be {meaning}")
        if bound is not None and bound > most:
            raise wrong(path, place + name, f"is {bound:g}; it must be {meaning}")
    if row.low is not None and row.high is not None and row.low > row.high:
        raise wrong(path, place + "low", f"{row.low:g} is above high, {row.high:g}; correct one of them")


def _check_overlaps(rows: Iterable[FactorValue], path: Path) -> None:
    spans = [(row, row.low, inf if row.high is None else row.high) for row in rows if row.low is not None]
    for (one, low, high), (other, other_low, other_high) in combinations(spans, 2):
        if one.factor == other.factor and low < other_high and other_low < high:
            problem = f"{one.factor} {one.value} and {other.value} overlap; end one where the other starts"
            raise wrong(path, "table", problem)
