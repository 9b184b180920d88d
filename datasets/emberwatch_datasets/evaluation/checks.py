"""The targets that an evaluation is held to."""

from dataclasses import dataclass
from math import inf

from . import OVERSHOOT_PX, POSITION_M
from .contest import MODEL, NAMES, REFERENCE
from .series import TARGET_K
from .summary import FalseAlarms, Found, Injected, Summary

_ADVANTAGE = 3  # over Schroeder's algorithm, in flame area and in false alarms
_LEAST_FOUND, _LEAST_FOUND_AT_ANY_HEAT = 0.995, 0.99


@dataclass(frozen=True)
class Check:
    target: str
    measured: str
    met: bool | None
    """None where the corpus has nothing to check by."""


def check(summary: Summary) -> list[Check]:
    """Each is on the measured figure, and not on an end of its interval."""
    injected, unfamiliar = summary.fire_models.values()
    in_range = f"{_LEAST_FOUND:.1%} of {{}} fires of 600–1,200 K that meet the Schroeder conditions are found"
    outlined = injected.at_any_heat.meeting[MODEL].count > 0
    return [
        _check_area("injected", injected),
        *_check_false_alarms(summary.false_alarms["all"], summary.false_alarms["test"]),
        _check_found(in_range.format("injected"), injected.up_to_1200_k, _LEAST_FOUND),
        _check_found("Every real fire that meets them is found", summary.real_fires, 1),
        _check_area("unfamiliar", unfamiliar),
        _check_found(in_range.format("unfamiliar"), unfamiliar.up_to_1200_k, _LEAST_FOUND),
        _check_found(
            f"{_LEAST_FOUND_AT_ANY_HEAT:.0%} of injected fires of 600–1,350 K that meet them are found",
            injected.at_any_heat,
            _LEAST_FOUND_AT_ANY_HEAT,
        ),
        Check(
            f"No mask pixel is {OVERSHOOT_PX:g} pixels or more from its fire",
            f"{summary.worst_overshoot_px:.1f} pixels",
            summary.worst_overshoot_px < OVERSHOOT_PX if outlined else None,
        ),
        Check(
            f"Every alert is within {POSITION_M:g} m of its fire",
            f"{summary.worst_position_m:.0f} m",
            summary.worst_position_m <= POSITION_M if outlined else None,
        ),
    ]


def _check_area(fire_model: str, injected: Injected) -> Check:
    (ladder,) = (ladder for ladder in injected.ladders if ladder.flame_k == TARGET_K)
    target = f"Flame area found half the time, {fire_model} at {TARGET_K:g} K: at most a third of Schroeder's"
    ratio = ladder.ratio
    if ratio.value is None:
        return Check(target, "never found half the time", False if ladder.half_m2[REFERENCE].value else None)
    measured = f"{ratio.value:.3f} ({ratio.low or inf:.3f}–{ratio.high or inf:.3f})"
    return Check(target, measured, ratio.value * _ADVANTAGE <= 1)


def _check_false_alarms(everywhere: FalseAlarms, test: FalseAlarms) -> list[Check]:
    where = "on test and left-out scenes" if "train" in everywhere.splits else "on test scenes alone"
    others = [name for name in NAMES if name not in (MODEL, REFERENCE)]
    return [
        Check(
            target,
            f"{alarms.count(MODEL)} against {' and '.join(str(alarms.count(peer)) for peer in peers)}",
            factor * alarms.count(MODEL) <= min(map(alarms.count, peers)) if alarms.megapixels else None,
        )
        for target, alarms, peers, factor in (
            (f"False alarms {where}: at most a third of Schroeder's", everywhere, [REFERENCE], _ADVANTAGE),
            (f"False alarms {where}: no more than Murphy's or Kumar–Roy's", everywhere, others, 1),
            ("False alarms on test scenes: no more than Schroeder's", test, [REFERENCE], 1),
        )
    ]


def _check_found(target: str, found: Found, least: float) -> Check:
    share = found.meeting[MODEL]
    if share.value is None:
        return Check(target, "no such fire", None)
    measured = f"{share.count:,} of {share.total:,}: {share.value:.2%} ({share.low:.2%}–{share.high:.2%})"
    return Check(target, measured, share.value >= least)
