"""Each requirement's verdict, grade by grade. Grades are never pooled."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from emberwatch_requirements import Requirements

from .cells import Breakdown, overshoot_finding
from .evidence import GRADES, Evidence, Grade, Tally
from .findings import FalseAlarmLimit, Finding, counted, deciding_grade, found_enough, none_allowed
from .plan import Table, out_of_scope


@dataclass(frozen=True)
class Body:
    """The in-scope evidence of one grade."""

    evidence: list[Evidence]
    tallies: list[list[Tally]]
    """For each of `evidence`."""

    @classmethod
    def of(cls, evidence: Sequence[Evidence], grade: Grade, table: Table) -> "Body":
        outside = out_of_scope(table)
        kept = [e for e in evidence if e.grade == grade and outside.isdisjoint(e.factors.items())]
        return cls(kept, [e.tallies(table) for e in kept])

    def on_fires(self, judge: Callable[[Tally], Finding], outlined: bool = False) -> Finding:
        used = [
            e
            for e, tallies in zip(self.evidence, self.tallies, strict=True)
            if any(tally.outlined if outlined else tally.fires for tally in tallies)
        ]
        return _with_scenes(judge(Tally.of(t for tallies in self.tallies for t in tallies)), used)

    def on_clear_ground(self, limit: FalseAlarmLimit, whole_frames: bool) -> Finding:
        used = [e for e in self.evidence if e.judged_clear]
        false_frames = sum(e.false_frames for e in used)
        if whole_frames:
            return _with_scenes(limit.on_frames(false_frames, len(used)), used)
        area = sum(e.false_alarms for e in used), sum(e.clear_pixels for e in used)
        return _with_scenes(limit.on_area(false_frames, *area), used)

    def with_strays(self, finding: Finding) -> Finding:
        strays = sum(e.strays for e in self.evidence)
        if not any(tally.outlined for tallies in self.tallies for tally in tallies):
            return finding
        note = f" Not judged: {counted(strays, 'false alarm')} in frames that also have fires."
        return replace(finding, summary=finding.summary + note, counts={**finding.counts, "strays": strays})


def _with_scenes(finding: Finding, used: list[Evidence]) -> Finding:
    scenes = len({e.scene for e in used})
    source = f" From {f'{len(used):,} images of ' * (len(used) > scenes)}{counted(scenes, 'scene')}."
    counts = {**finding.counts, "images": len(used), "scenes": scenes}
    return replace(finding, summary=finding.summary + source * bool(used), counts=counts)


def judge_requirements(
    evidence: Sequence[Evidence], breakdown: Breakdown, budget: Finding, requirements: Requirements
) -> dict[str, dict[str, Any]]:
    limits, present = requirements.limits, {e.grade for e in evidence if not e.left_out}
    bodies = {grade: Body.of(evidence, grade, requirements.table) for grade in GRADES if grade in present}

    def on_fires(judge: Callable[[Tally], Finding], outlined: bool = False) -> dict[Grade, Finding]:
        return {grade: body.on_fires(judge, outlined) for grade, body in bodies.items()}

    def found(share: float) -> dict[Grade, Finding]:
        return on_fires(lambda tally: found_enough(tally.missed, tally.fires, share, limits.confidence))

    def placed(tally: Tally) -> Finding:
        what = f"have an alert or a mask pixel over {limits.position_m:g} m away"
        worst = f"{tally.worst_m:.0f} m"
        return none_allowed(tally.misplaced, tally.outlined, limits.overshoot_least_fires, what, worst)

    overshoot = {
        grade: bodies[grade].with_strays(finding)
        for grade, finding in on_fires(lambda tally: overshoot_finding(tally, limits), outlined=True).items()
    }
    false_alarms: dict[Grade, Finding] = {
        grade: body.with_strays(body.on_clear_ground(breakdown.false_alarms, grade == "simulated"))
        for grade, body in bodies.items()
        if grade != "injected"
    }
    findings: dict[str, Mapping[Grade, Finding]] = {
        "MLSR1": overshoot,
        "MLSR2": found(limits.found_share),
        "MLSR3": false_alarms,
        "MLSR4": {"simulated": breakdown.finding()},
        "REQ-SAFE-ER-1": on_fires(placed, outlined=True),
        "REQ-SAFE-ER-2": {},
        "REQ-SAFE-ER-3": found(limits.identified_share),
        "REQ-SAFE-ER-4": false_alarms,
        "FRAME-1": {"simulated": budget},
    }
    unjudged = Finding(
        "insufficient",
        f"Telling the services within {limits.notification_h:g} hours falls to the whole system.",
        "an analysis of the constellation, the link and the ground segment",
    )
    verdicts = {}
    for name, by_grade in findings.items():
        grade = deciding_grade(by_grade) if by_grade else None
        item = requirements.items[name]
        verdicts[name] = {
            "grade": grade,
            **asdict(by_grade[grade] if grade else unjudged),
            "title": item.title,
            "text": item.text,
            "grades": {grade: asdict(finding) for grade, finding in by_grade.items()},
        }
    return verdicts
