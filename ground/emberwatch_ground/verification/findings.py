"""One requirement's verdict on one body of evidence, and how verdicts combine."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from math import ceil, expm1, floor, log1p, prod

from emberwatch_flightsw.sensor import FRAME_SHAPE

from .bounds import Rate, Verdict
from .evidence import GRADES, Grade

FRAME_PIXELS = prod(FRAME_SHAPE)


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    summary: str
    needs: str = ""
    """For `insufficient`, how much more evidence it would take."""
    counts: Mapping[str, float] = field(default_factory=dict)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def none_allowed(violations: int, fires: int, least_fires: int, what: str, worst: str) -> Finding:
    """For a limit with no rate. One violation fails it."""
    counts = {"fires": fires, "violations": violations}
    summary = f"{violations:,} of {counted(fires, 'fire')} {what}; the worst is {worst}."
    if violations or fires >= least_fires:
        return Finding("fail" if violations else "pass", summary, counts=counts)
    needs = f"{least_fires - fires:,} more fires with known outlines, and no violation"
    return Finding("insufficient", summary if fires else "No fire has a known outline.", needs, counts)


def found_enough(missed: int, fires: int, least_share: float, confidence: float) -> Finding:
    rate = Rate(missed, fires, confidence)
    verdict = rate.verdict(1 - least_share)
    counts = {"fires": fires, "missed": missed, "lower": 1 - rate.upper, "upper": 1 - rate.lower}
    summary = f"{fires - missed:,} of {counted(fires, 'fire')} found"
    summary += f": the true share is {1 - rate.upper:.2%} to {1 - rate.lower:.2%}." if fires else "."
    if verdict != "insufficient":
        return Finding(verdict, summary, counts=counts)
    return Finding(verdict, summary, f"{rate.more_trials(1 - least_share):,} more fires, all found", counts)


@dataclass(frozen=True)
class FalseAlarmLimit:
    frames_per_month: int
    false_per_month: float
    confidence: float

    @property
    def share(self) -> float:
        return min(self.false_per_month / self.frames_per_month, 1.0)

    def on_frames(self, false_frames: int, frames: int) -> Finding:
        rate = Rate(false_frames, frames, self.confidence)
        seen = f"{false_frames:,} of {counted(frames, 'fire-free frame')} raised an alert"
        counts = {"frames": frames, "false_frames": false_frames}
        return self._finding(rate, self.share, 1, seen, counts)

    def on_area(self, false_frames: int, false_alarms: int, pixels: int) -> Finding:
        """Each pixel is a trial. False alarms in one frame spoil only that frame, so they count once."""
        rate = Rate(false_frames, pixels, self.confidence)
        per_pixel = -expm1(log1p(-self.share) / FRAME_PIXELS) if self.share < 1 else 1.0
        area = f"{pixels / 1e6:.2f} fire-free megapixels, the area of {pixels / FRAME_PIXELS:.2f} frames"
        counts = {"pixels": pixels, "false_alarms": false_alarms, "false_frames": false_frames}
        return self._finding(
            rate, per_pixel, FRAME_PIXELS, f"{counted(false_alarms, 'false alarm')} in {area}", counts
        )

    def _finding(
        self, rate: Rate, limit: float, per_frame: int, seen: str, counts: dict[str, int]
    ) -> Finding:
        lower, upper = (1 - (1 - bound) ** per_frame for bound in (rate.lower, rate.upper))
        supported = floor(self.false_per_month / upper)
        month = f"{floor(lower * self.frames_per_month):,} to {ceil(upper * self.frames_per_month):,}"
        summary = f"{seen}: {month} false frames in a month of {self.frames_per_month:,}."
        if supported > self.false_per_month:
            summary += f" That supports up to {supported:,} frames a month."
        verdict, needs = rate.verdict(limit), ""
        if verdict == "insufficient":
            more = -(-rate.more_trials(limit) // per_frame)
            needs = f"{more:,} more fire-free frames{' of area' * (per_frame > 1)}, with no alert"
        bounds = {"lower": lower, "upper": upper, "frames_per_month_supported": supported}
        return Finding(verdict, summary, needs, {**counts, **bounds})


def worst_of(verdicts: Iterable[Verdict]) -> Verdict:
    """For parts that must all hold."""
    return max(verdicts, key=("pass", "insufficient", "fail").index, default="insufficient")


def deciding_grade(findings: Mapping[Grade, Finding]) -> Grade:
    """The strongest that fails, or else that passes. With neither, the one that has the most evidence."""
    for verdict in ("fail", "pass"):
        for grade in GRADES:
            if grade in findings and findings[grade].verdict == verdict:
                return grade
    return max(findings, key=lambda grade: findings[grade].counts.get("scenes", 0))
