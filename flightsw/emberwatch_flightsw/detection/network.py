"""The second stage: an ONNX segmentation model on one device."""

import hashlib
from pathlib import Path

import numpy as np

from ..arrays import Reflectance, Scores
from ..errors import DeviceError, ModelError
from ..sensor import REQUIRED_BANDS
from .devices import open_session

SHIPPED_MODEL = Path(__file__).parent.parent / "models" / "segmenter.onnx"
MODEL_FORMAT = "1"
INPUT, OUTPUT = "reflectance", "score"

_CPU_BATCH_PIXELS = 1 << 15  # the layers' outputs stay in cache
_GPU_BATCH_PIXELS = 1 << 19


class Network:
    def __init__(self, path: Path, device: str) -> None:
        remedy = "use a file written by `emberwatch train`"
        try:
            model = path.read_bytes()
            self._session, self.device = open_session(model, device)
            facts = self._session.get_modelmeta().custom_metadata_map
            if facts.get("emberwatch_format") != MODEL_FORMAT:
                raise ValueError(f"it has no emberwatch_format of {MODEL_FORMAT}")
            self.halo = int(facts["halo"])
            self.fire_threshold = float(facts["fire_threshold"])
            self.marker_threshold = float(facts["marker_threshold"])
            self.training_scenes = frozenset(facts.get("training_scenes", "").splitlines())
            self.left_out_scenes = frozenset(facts.get("left_out_scenes", "").splitlines())
            if not (0 < self.marker_threshold <= self.fire_threshold < 1 and 0 <= self.halo <= 32):
                raise ValueError("its thresholds or halo are out of range")
            side = 2 * self.halo + 1
            trial = self.run(np.zeros((1, len(REQUIRED_BANDS), side, side), np.float32))
            if trial.shape != (1, 1, 1) or not 0 <= trial.item() <= 1:
                raise ValueError("it does not turn a chip into one score")
        except DeviceError:
            raise
        except Exception as error:  # ONNX Runtime's errors have no narrower base class
            raise ModelError(
                f"{path}: not a usable model ({' '.join(str(error).split())}); {remedy}"
            ) from error
        self.sha256 = hashlib.sha256(model).hexdigest()

    def batch_size(self, chip_side: int) -> int:
        """How many chips to run at once: a power of two."""
        budget = _CPU_BATCH_PIXELS if self.device == "cpu" else _GPU_BATCH_PIXELS
        return 1 << (budget // chip_side**2).bit_length()

    def run(self, chips: Reflectance) -> Scores:
        """Scores as (chip, row, column), for each chip less its halo."""
        count = len(chips)
        if self.device != "cpu":
            # A GPU plans anew for each shape, so it is shown only a few.
            full = self.batch_size(chips.shape[-1])
            size = next(size for size in (max(full // 64, 1), max(full // 8, 1), full) if size >= count)
            chips = np.pad(chips, ((0, size - count), (0, 0), (0, 0), (0, 0)))
        scores: Scores = self._session.run([OUTPUT], {INPUT: chips})[0][:count, 0]
        return scores
