"""Runs one case. The result depends only on the case and the rules, wherever it runs."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Callable
from dataclasses import asdict, dataclass
from io import BytesIO
from itertools import product
from typing import Literal, Protocol

import numpy as np
from numpy.random import Generator
from scipy import ndimage

from emberwatch_datasets.published import schroeder
from emberwatch_datasets.simulation.canvas import Canvas, cut_frame
from emberwatch_datasets.simulation.conditions import Conditions
from emberwatch_datasets.simulation.imager import Imager
from emberwatch_datasets.simulation.scenes import synthetic_canvas
from emberwatch_datasets.simulation.specimens import CHIP_PX
from emberwatch_datasets.truth import Footprint, Match, match
from emberwatch_flightsw import Detection, Frame
from emberwatch_flightsw.arrays import Mask
from emberwatch_flightsw.detection.detector import UNJUDGED
from emberwatch_flightsw.outputs.picture import close_up
from emberwatch_requirements import Limits

from .burning import burning_frames, light_fires
from .evidence import Evidence, Exhibit, Tally
from .factors import CLOUDY, measure_scene
from .plan import Case, Real, Simulated, Sizes, Table

_SIMULATED_STREAM, _INJECTED_STREAM = 3, 4  # apart from training's and evaluation's, whatever the seeds
_EXHIBITS_OF_A_KIND = 2
_INJECTED_PX = 1024  # the largest piece of a real frame that one round fills
_UNSURE_REACH_PX = 20


class Detects(Protocol):
    @property
    def device(self) -> str: ...

    def detect(self, frame: Frame) -> Detection: ...


@dataclass(frozen=True)
class Rules:
    limits: Limits
    table: Table
    sizes: Sizes
    seed: int


@dataclass(frozen=True)
class Trial:
    detector: Detects
    rules: Rules
    keep: Callable[[str, Detection], None] | None = None
    """Is given each frame's name and result."""

    def run(self, case: Case) -> list[Evidence]:
        return [self._simulated(case)] if isinstance(case, Simulated) else self._real(case)

    def _simulated(self, case: Simulated) -> Evidence:
        rules = self.rules
        rng = np.random.default_rng([_SIMULATED_STREAM, rules.seed, case.number])
        canvas = synthetic_canvas(rng, case.conditions, Imager.draw(rng), rules.sizes.shape)
        evidence = Evidence(
            case=case.name,
            grade="simulated",
            scene=case.name,
            device=self.detector.device,
            factors={factor: value.value for factor, value in asdict(case.conditions).items()},
            measured=measure_scene(canvas, case.conditions, rules.table, rules.limits.lowest_sun_deg),
        )
        clear = self._detect("fire-free", canvas.record(rng))
        evidence.clear_pixels = clear.mask.size
        self._count_false_alarms(evidence, clear, clear.mask)
        self._burn(evidence, rng, canvas, canvas.clearness >= CLOUDY, clear, "fires")
        return evidence

    def _real(self, case: Real) -> list[Evidence]:
        crop, fires, fire_free = case.frame.open()
        if crop.frame.simulated:
            return []  # it is no real evidence, and nothing says whether even its ground is real
        entry, device = crop.entry, self.detector.device
        real = Evidence(case=case.name, grade="real", scene=entry.scene, source=entry.file, device=device)
        injected = real.model_copy(update={"grade": "injected"}, deep=True)
        detection, unsure = self._detect("as-it-is", crop.frame), crop.unsure
        if fire_free:
            real.clear_pixels = int(np.count_nonzero((detection.classes() != UNJUDGED) & ~unsure))
            self._count_false_alarms(real, detection, detection.mask & ~unsure)
        else:
            self._count_real_fires(real, detection, fires, case.frame.exact)
        # A frame that the detector cannot judge is outside the operating assumptions, so it is no background.
        for turn in range(1, case.rounds + 1) if fire_free and not detection.doubts else ():
            rng = np.random.default_rng([_INJECTED_STREAM, self.rules.seed, case.number, turn])
            top, left = rng.integers(np.maximum(np.subtract(unsure.shape, _INJECTED_PX), 0) + 1).tolist()
            piece = slice(top, top + _INJECTED_PX), slice(left, left + _INJECTED_PX)
            canvas = Canvas.over(cut_frame(crop.frame, *piece), Imager.draw(rng))
            if turn % 2 == 0:
                canvas.relight(Conditions.draw(rng).draw_moment(rng)[1])
            visible = ~canvas.missing.any(axis=0) & ~ndimage.maximum_filter(
                unsure[piece], 2 * _UNSURE_REACH_PX + 1
            )
            before = self._detect(f"round-{turn}-fire-free", canvas.record(rng))
            self._burn(injected, rng, canvas, visible, before, f"round-{turn}-fires", unsure[piece])
        return [real, injected]

    def _detect(self, name: str, frame: Frame) -> Detection:
        detection = self.detector.detect(frame)
        if self.keep:
            self.keep(name, detection)
        return detection

    def _count_false_alarms(self, evidence: Evidence, detection: Detection, mask: Mask) -> None:
        strays = match(mask, [], detection.frame.grid, [], 0).strays
        evidence.false_alarms = len(strays)
        name = "as-it-is" if evidence.grade == "real" else "fire-free"
        for row, column in strays[:_EXHIBITS_OF_A_KIND]:
            _exhibit(evidence, "false alarm", name, detection, (row, column), "")

    def _count_real_fires(
        self, evidence: Evidence, detection: Detection, fires: list[Footprint], exact: bool
    ) -> None:
        frame, limits = detection.frame, self.rules.limits
        matched = match(detection.mask, detection.alerts, frame.grid, fires * exact, limits.overshoot_px)
        evidence.strays = len(matched.strays) * exact
        tallies = defaultdict(list)
        for number, (rows, columns) in enumerate(fires):
            tally = _tally(matched, number, limits) if exact else Tally(fires=1)
            tally.missed = int(not detection.mask[rows, columns].any())
            required = _meets_schroeder(frame, (rows, columns))
            tallies["" if required else "low"].append(tally)
            if required:
                middle = int(rows[len(rows) // 2]), int(columns[len(rows) // 2])
                _exhibit_faults(evidence, tally, "as-it-is", detection, middle, "a labelled fire")
        evidence.fires = {"": {intensity: Tally.of(parts) for intensity, parts in tallies.items()}}

    def _burn(
        self,
        evidence: Evidence,
        rng: Generator,
        canvas: Canvas,
        visible: Mask,
        before: Detection,
        name: str,
        unsure: Mask | None = None,
    ) -> None:
        limits, table, sizes = self.rules.limits, self.rules.table, self.rules.sizes
        quotas, judged = {}, set()
        for size, intensity in product(
            *([row for row in table if row.factor == f] for f in ("size", "intensity"))
        ):
            outside = 2 - size.in_scope - intensity.in_scope
            quotas[size.value, intensity.value] = (sizes.fires, sizes.out_of_scope_fires, 0)[outside]
            if not outside:
                judged.add((size.value, intensity.value))
        lit = light_fires(rng, canvas, visible, quotas, table, limits.high_intensity_factor)
        strays = set()
        for layer, (frame, fires) in enumerate(burning_frames(before.frame, lit), 1):
            detection = self._detect(f"{name}-{layer}", frame)
            footprints = [fire.specimen.footprint for fire in fires]
            matched = match(
                detection.mask, detection.alerts, frame.grid, footprints, limits.overshoot_px, before.mask
            )
            strays |= {place for place in matched.strays if unsure is None or not unsure[place]}
            for number, fire in enumerate(fires):
                tally, by_intensity = (
                    _tally(matched, number, limits),
                    evidence.fires.setdefault(fire.size, {}),
                )
                by_intensity[fire.intensity] = Tally.of([tally, by_intensity.get(fire.intensity, Tally())])
                if (fire.size, fire.intensity) in judged:
                    blaze = fire.specimen.fire.blaze
                    flame = f"{blaze.flame_m2:.0f} m² of flame at {blaze.flame_k:.0f} K"
                    detail = f"{fire.size}, {fire.intensity} intensity, {flame}"
                    _exhibit_faults(evidence, tally, f"{name}-{layer}", detection, fire.specimen.site, detail)
        evidence.strays += len(strays)


def _tally(matched: Match, fire: int, limits: Limits) -> Tally:
    overshoot_px = float(matched.overshoot_px[fire])
    error_m = float(max(matched.overshoot_m[fire], matched.position_m[fire]))
    return Tally(
        fires=1,
        missed=int(not matched.found[fire]),
        outlined=int(overshoot_px >= 0),
        overshot=int(overshoot_px >= limits.overshoot_px),
        misplaced=int(not error_m <= limits.position_m),
        worst_px=round(max(overshoot_px, 0), 2),
        worst_m=round(max(error_m, 0), 1),
    )


def _meets_schroeder(frame: Frame, footprint: Footprint) -> bool:
    rows, columns = footprint
    top, left = (max(int(along.min()) - CHIP_PX // 2, 0) for along in footprint)
    bottom, right = (int(along.max()) + CHIP_PX // 2 + 1 for along in footprint)
    around = cut_frame(frame, slice(top, bottom), slice(left, right))
    return bool(schroeder(around)[rows - top, columns - left].any())


def _exhibit_faults(
    evidence: Evidence, tally: Tally, name: str, detection: Detection, place: tuple[int, int], detail: str
) -> None:
    if tally.missed:
        _exhibit(evidence, "miss", name, detection, place, detail)
    if tally.overshot or tally.misplaced:
        reach = f"{tally.worst_px:g} pixels, {tally.worst_m:.0f} m out; {detail}"
        _exhibit(evidence, "overshoot", name, detection, place, reach)


def _exhibit(
    evidence: Evidence,
    kind: Literal["miss", "overshoot", "false alarm"],
    name: str,
    detection: Detection,
    place: tuple[int, int],
    detail: str,
) -> None:
    if sum(exhibit.kind == kind for exhibit in evidence.exhibits) < _EXHIBITS_OF_A_KIND:
        stream = BytesIO()
        close_up(detection, *place, zoom=5).save(stream, "PNG")
        png = b64encode(stream.getvalue()).decode()
        evidence.exhibits.append(
            Exhibit(kind=kind, frame=name, row=place[0], column=place[1], detail=detail, png=png)
        )
