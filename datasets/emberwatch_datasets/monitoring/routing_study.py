"""Measures where the monitor sends true fires and false alarms, and the detection rate that it expects."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from emberwatch_flightsw import Detector
from emberwatch_flightsw.detection.alerts import Fires
from emberwatch_flightsw.monitor.reliability import State

from ..corpus import Crop, fire_free
from ..effort import Stage, counted, scaled
from ..published import schroeder
from . import withheld
from .trials import SOURCES, Burn, Judged, burn, draw_real_scene, draw_scene, false_alarms

DEVIATIONS = (0, 0.5, 1, 1.5, 2, 3, 4, 6, 10)
"""The points of the curve."""
_SIMULATED, _INJECTED, _WITHHELD = 800, 300, 40
_QUARTERS = ("Lowest", "Second", "Third", "Highest")


@dataclass
class Routed:
    count: int = 0
    auto: int = 0
    auto_by_deviations: list[int] = field(default_factory=lambda: [0] * len(DEVIATIONS))

    def add(self, detector: Detector, cases: Iterable[Judged]) -> None:
        limits = detector.network.fire_threshold, detector.monitor.sure_score
        for case in cases:
            self.count += 1
            self.auto += case.auto
            for point, deviations in enumerate(DEVIATIONS):
                self.auto_by_deviations[point] += case.auto_if(
                    case.detection.uncertainty.certain(*limits, deviations)
                )


@dataclass
class Forecast:
    """Fires count only in frames for which a detection rate was given."""

    frames: int = 0
    no_confidence: int = 0
    fires: int = 0
    found: int = 0
    expected: float = 0.0

    @classmethod
    def of(cls, trial: Burn) -> "Forecast":
        reliability = trial.detection.reliability
        rate, lost = reliability.expected_detection_rate, int(reliability.state is State.NO_CONFIDENCE)
        return (
            cls(1, lost) if rate is None else cls(1, lost, trial.fires, len(trial.found), rate * trial.fires)
        )

    def __add__(self, other: "Forecast") -> "Forecast":
        return Forecast(*(a + b for a, b in zip(vars(self).values(), vars(other).values(), strict=True)))


@dataclass
class RoutingStudy:
    fires: dict[str, Routed]
    """In scope and found, by grade of evidence."""
    false_alarms: dict[str, Routed]
    """Simulated, by source."""
    real_false_alarms: Routed
    forecasts: dict[str, Forecast]
    withheld_forecasts: dict[str, Forecast]


def study_routing(
    detector: Detector, crops: Sequence[Crop], entropy: list[int], effort: float, stage: Stage
) -> RoutingStudy:
    fires = {grade: Routed() for grade in ("simulated", "injected", "real")}
    groups: dict[str, list[Forecast]] = defaultdict(list)
    simulated = []
    for number in counted(stage, "Routing simulated fires", scaled(_SIMULATED, effort)):
        rng = np.random.default_rng([*entropy, 0, number])
        conditions, canvas = draw_scene(rng)
        trial = burn(rng, detector, canvas)
        fires["simulated"].add(detector, trial.found)
        simulated.append(Forecast.of(trial))
        for group in (f"Land: {conditions.land}", f"Clouds: {conditions.clouds}", f"Time: {conditions.time}"):
            groups[f"{group} (simulated)"].append(simulated[-1])
    groups = defaultdict(list, sorted(groups.items()))
    ranked = sorted((one for one in simulated if one.fires), key=lambda one: one.expected / one.fires)
    for place, forecast in enumerate(ranked):
        groups[f"{_QUARTERS[4 * place // len(ranked)]} quarter of expected rates (simulated)"].append(
            forecast
        )
    for number in counted(stage, "Routing injected fires", scaled(_INJECTED, effort)):
        rng = np.random.default_rng([*entropy, 1, number])
        trial = burn(rng, detector, draw_real_scene(rng, fire_free(list(crops))))
        fires["injected"].add(detector, trial.found)
        groups["Real backgrounds (injected)"].append(Forecast.of(trial))

    real_alarms, alarms = Routed(), {source.name: Routed() for source in SOURCES}
    for crop in crops:
        (fires["real"] if crop.entry.fires else real_alarms).add(detector, _as_it_is(detector, crop))
    for number in counted(stage, "Routing false alarms", len(SOURCES)):
        source = SOURCES[number]
        wanted = round(source.quota * effort)
        alarms[source.name].add(detector, false_alarms([*entropy, 2, number], detector, source, wanted))
    forecasts = {name: sum(group, Forecast()) for name, group in groups.items()}
    return RoutingStudy(
        fires, alarms, real_alarms, forecasts, _withheld_forecasts(detector, [*entropy, 3], effort)
    )


def _withheld_forecasts(detector: Detector, entropy: list[int], effort: float) -> dict[str, Forecast]:
    forecasts: dict[str, Forecast] = defaultdict(Forecast)
    for kind, change in enumerate(withheld.GROUNDS + withheld.SKIES):
        for number in range(scaled(_WITHHELD, effort)):
            rng = np.random.default_rng([*entropy, kind, number])
            change(rng, canvas := draw_scene(rng)[1])
            forecasts[change.__name__.replace("_", " ").capitalize()] += Forecast.of(
                burn(rng, detector, canvas)
            )
    return dict(forecasts)


def _as_it_is(detector: Detector, crop: Crop) -> list[Judged]:
    """The boxed fires that meet the Schroeder conditions or, in a fire-free frame, the false alarms."""
    detection = detector.detect(crop.frame)
    alerts = np.full(crop.frame.shape, -1)
    alerts.put(detection.fire_pixels, Fires.of(detection.fire_pixels, crop.frame.shape[1]).labels)
    if not crop.entry.fires:
        counted_alerts = np.unique(alerts[detection.mask & ~crop.unsure])
        return [Judged(detection, np.array([number])) for number in counted_alerts]
    meets, boxes = schroeder(crop.frame), [np.s_[a:b, c:d] for a, b, c, d in crop.entry.fires]
    found = (np.unique(alerts[box][detection.mask[box]]) for box in boxes if meets[box].any())
    return [Judged(detection, on_it) for on_it in found if len(on_it)]
