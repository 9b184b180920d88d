"""The model and the published algorithms on one frame."""

from dataclasses import dataclass

from PIL import Image

from emberwatch_flightsw import Detection, Detector, Frame
from emberwatch_flightsw.arrays import Mask
from emberwatch_flightsw.outputs.picture import close_up

from ..published import ALGORITHMS

MODEL, REFERENCE = "Emberwatch", "Schroeder"
NAMES = (MODEL, *ALGORITHMS)


@dataclass(frozen=True)
class Disagreement:
    frame: str
    row: int
    column: int
    truth: str
    flagged_by: list[str]
    picture: Image.Image


@dataclass(frozen=True)
class Contest:
    name: str
    detection: Detection
    masks: dict[str, Mask]
    """In the order of `NAMES`."""

    @classmethod
    def on(cls, detector: Detector, name: str, frame: Frame) -> "Contest":
        detection = detector.detect(frame)
        peers = {peer: find(frame) for peer, find in ALGORITHMS.items()}
        return cls(name, detection, {MODEL: detection.mask} | peers)

    def disagreement(self, row: int, column: int, truth: str, flagged_by: list[str]) -> Disagreement:
        picture = close_up(self.detection, row, column, side=21, zoom=7)
        return Disagreement(self.name, row, column, truth, flagged_by, picture)
