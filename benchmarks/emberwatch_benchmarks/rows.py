"""A measurement beside what it is judged against, and the machine that made both."""

import platform
from dataclasses import asdict, dataclass
from typing import Any, Literal

from emberwatch_flightsw.cores import usable_cores
from emberwatch_flightsw.detection.devices import onnxruntime


@dataclass(frozen=True)
class Row:
    name: str
    value: float
    against: str
    reference: float
    unit: str
    sense: Literal["faster", "at most"]
    """The ratio is reference / value and must reach `target`, or value / reference and must not pass it."""
    target: float

    @property
    def ratio(self) -> float:
        return self.reference / self.value if self.sense == "faster" else self.value / self.reference

    @property
    def met(self) -> bool:
        return self.ratio >= self.target if self.sense == "faster" else self.ratio <= self.target

    def summary(self) -> dict[str, Any]:
        ratio, target = (f"{self.ratio:.3g}", f"{self.target:g}")
        wording = "{}× faster" if self.sense == "faster" else "{}×"
        bound = "at least" if self.sense == "faster" else "at most"
        words = {"result": wording.format(ratio), "goal": f"{bound} {target}×"}
        return asdict(self) | {"ratio": self.ratio, "met": self.met} | words


def machine() -> dict[str, object]:
    return {
        "system": f"{platform.system()} {platform.machine()}",
        "cores": usable_cores(),
        "python": platform.python_version(),
        "onnxruntime": onnxruntime.__version__,
    }
