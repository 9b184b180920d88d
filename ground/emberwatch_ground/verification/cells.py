"""Simulated evidence by cell of Table 1, and by each factor value and pair of values."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product

from emberwatch_requirements import Factor, Limits

from .bounds import Rate, Verdict
from .evidence import Evidence, Tally
from .findings import FalseAlarmLimit, Finding, counted, found_enough, none_allowed, worst_of
from .plan import FACTORS, Table, values_of

Where = tuple[tuple[Factor, str], ...]
"""Factors with their values, in the order of `FACTORS`."""
_NAMED_FAULTS = 5


@dataclass(frozen=True)
class Slice:
    where: Where
    tally: Tally
    scenes: int
    """The frames whose conditions it covers, each of which was also judged with no fire."""
    false_frames: int
    findings: Mapping[str, Finding]
    """By requirement. Empty out of scope."""

    @property
    def name(self) -> str:
        return " × ".join(f"{factor} {value}" for factor, value in self.where)

    @property
    def verdict(self) -> Verdict | None:
        return worst_of(finding.verdict for finding in self.findings.values()) if self.findings else None


@dataclass(frozen=True)
class Cell:
    where: Where
    tally: Tally
    cases: list[str]
    upper: float
    """Of the share found, corrected for the number of cells."""
    fails: bool


@dataclass(frozen=True)
class Breakdown:
    evidence: Sequence[Evidence]
    table: Table
    limits: Limits
    false_alarms: FalseAlarmLimit

    @cached_property
    def values(self) -> list[Slice]:
        """One for each row of Table 1. Every other factor is in scope."""
        return [self._slice(((row.factor, row.value),), row.in_scope) for row in self.table]

    @cached_property
    def pairs(self) -> list[Slice]:
        return [
            self._slice(tuple(zip(factors, values, strict=True)), judged=True)
            for factors in combinations(FACTORS, 2)
            for values in product(*(self._in_scope[factor] for factor in factors))
        ]

    @cached_property
    def cells(self) -> list[Cell]:
        """Every in-scope cell, whether it was run or not, the worst first."""
        places = list(product(*(self._in_scope[factor] for factor in FACTORS)))
        confidence, cells = 1 - (1 - self.limits.confidence) / len(places), []
        for values in places:
            parts = self._by_cell.get(values, {})
            tally = Tally.of(parts.values())
            upper = 1 - Rate(tally.missed, tally.fires, confidence).lower
            cases = sorted(parts, key=lambda case: -parts[case].missed - parts[case].overshot)
            fails = upper < self.limits.found_share or tally.overshot > 0
            cells.append(Cell(tuple(zip(FACTORS, values, strict=True)), tally, cases, upper, fails))
        return sorted(cells, key=lambda cell: (not cell.fails, cell.upper, -cell.tally.missed))

    @cached_property
    def least_fires(self) -> int:
        """For a cell: as many as could show the share found."""
        return Rate(0, 0, self.limits.confidence).more_trials(1 - self.limits.found_share)

    def finding(self) -> Finding:
        """MLSR4."""
        judged = [part for part in (*self.values, *self.pairs) if part.findings]
        short = [cell for cell in self.cells if cell.tally.fires < self.least_fires]
        failing = sum(cell.fails for cell in self.cells)
        verdicts = [part.verdict for part in judged]
        counts = {
            "scenes": sum(self._covers(scene.factors, ()) for scene in self.evidence),
            "fires": sum(cell.tally.fires for cell in self.cells),
            "cells": len(self.cells),
            "cells_complete": len(self.cells) - len(short),
            "cells_failing": failing,
            "slices": len(judged),
            "slices_passing": verdicts.count("pass"),
            "slices_failing": verdicts.count("fail"),
        }
        summary = (
            f"{counts['cells_complete']:,} of {len(self.cells):,} cells have {self.least_fires} fires or "
            f"more, and {failing:,} fail. Of {len(judged)} factor values and pairs, "
            f"{verdicts.count('pass')} pass and {verdicts.count('fail')} fail. "
            f"From {counted(counts['scenes'], 'scene')}."
        )
        if failing or "fail" in verdicts:
            return Finding("fail", f"{summary} {self._name_faults(judged)}", counts=counts)
        if not short and set(verdicts) == {"pass"}:
            return Finding("pass", summary, counts=counts)
        lacking = sum(self.least_fires - cell.tally.fires for cell in short)
        open_ = [
            (p, name, f) for p in judged for name, f in p.findings.items() if f.verdict == "insufficient"
        ]
        needs = [f"{lacking:,} more fires in {counted(len(short), 'cell')}"] if short else []
        needs += [f"for {name} at {part.name}, {finding.needs}" for part, name, finding in open_[:2]]
        needs += [f"and more for {len(open_) - 2} other checks"] * (len(open_) > 2)
        return Finding("insufficient", summary, "; ".join(needs), counts)

    def _name_faults(self, judged: list[Slice]) -> str:
        failed = [(p, name) for p in judged for name, f in p.findings.items() if f.verdict == "fail"]
        failed.sort(key=lambda fault: -_share_wrong(*fault))
        named = [f"{name} at {part.name}" for part, name in failed[:_NAMED_FAULTS]]
        cell = ", ".join(f"{factor} {value}" for factor, value in self.cells[0].where)
        return f"The worst: {'; '.join(named) or cell}."

    def _slice(self, where: Where, judged: bool) -> Slice:
        wanted = dict(where)
        places = product(*([wanted[f]] if f in wanted else self._in_scope[f] for f in FACTORS))
        tally = Tally.of(part for place in places for part in self._by_cell.get(place, {}).values())
        scenes = [scene for scene in self.evidence if self._covers(scene.factors, where)]
        false_frames = sum(scene.false_frames for scene in scenes)
        findings = {}
        if judged:
            findings["MLSR1"] = overshoot_finding(tally, self.limits)
            findings["MLSR2"] = found_enough(
                tally.missed, tally.fires, self.limits.found_share, self.limits.confidence
            )
            if len(where) == 1 and where[0][0] not in ("size", "intensity"):
                findings["MLSR3"] = self.false_alarms.on_frames(
                    false_frames, sum(s.judged_clear for s in scenes)
                )
        return Slice(where, tally, len(scenes), false_frames, findings)

    def _covers(self, factors: Mapping[str, str], where: Iterable[tuple[str, str]]) -> bool:
        wanted = dict(where)
        return all(
            value == wanted[factor] if factor in wanted else value in self._in_scope[factor]
            for factor, value in factors.items()
        )

    @cached_property
    def _in_scope(self) -> dict[str, list[str]]:
        return {factor: values_of(self.table, factor) for factor in FACTORS}

    @cached_property
    def _by_cell(self) -> dict[tuple[str, ...], dict[str, Tally]]:
        cells: dict[tuple[str, ...], dict[str, Tally]] = defaultdict(dict)
        for scene in self.evidence:
            for size, by_intensity in scene.fires.items():
                for intensity, tally in by_intensity.items():
                    values = scene.factors | {"size": size, "intensity": intensity}
                    cells[tuple(values[factor] for factor in FACTORS)][scene.case] = tally
        return cells


def overshoot_finding(tally: Tally, limits: Limits) -> Finding:
    what = f"have a mask pixel {limits.overshoot_px:g} pixels or more away"
    worst = f"{tally.worst_px:.1f} pixels"
    return none_allowed(tally.overshot, tally.outlined, limits.overshoot_least_fires, what, worst)


def _share_wrong(part: Slice, requirement: str) -> float:
    if requirement == "MLSR3":
        return part.false_frames / part.scenes
    return (part.tally.missed if requirement == "MLSR2" else part.tally.overshot) / part.tally.fires
