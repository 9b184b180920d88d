"""The second stage: an ONNX segmentation model on one device."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from ..arrays import Reflectance, Scores
from ..errors import DeviceError, ModelError
from ..sensor import REQUIRED_BANDS
from .devices import open_session

MODEL_FORMAT = "1"
INPUT, OUTPUT = "reflectance", "score"

_CPU_BATCH_PIXELS = 1 << 15  # the layers' outputs stay in cache
_GPU_BATCH_PIXELS = 1 << 19


@contextmanager
def refusing(path: Path) -> Iterator[None]:
    """Whatever goes wrong while a part of the model file is loaded becomes a `ModelError`."""
    try:
        yield
    except DeviceError:
        raise
    except Exception as error:  # ONNX Runtime's errors have no narrower base class
        remedy = "use a file written by `emberwatch train`"
        raise ModelError(f"{path}: not a usable model ({' '.join(str(error).split())}); {remedy}") from error


class Network:
    def __init__(self, path: Path, device: str) -> None:
        self.path = path
        with refusing(path):
            model = path.read_bytes()
            self._session, self.device = open_session(model, device)
            facts: Mapping[str, str] = self._session.get_modelmeta().custom_metadata_map
            self.facts = facts
            if facts.get("emberwatch_format") != MODEL_FORMAT:
                raise ValueError(f"it has no emberwatch_format of {MODEL_FORMAT}")
            self.halo = int(facts["halo"])
            self.fire_threshold = float(facts["fire_threshold"])
            self.marker_threshold = float(facts["marker_threshold"])
            self.training_scenes = frozenset(facts.get("training_scenes", "").splitlines())
            self.left_out_scenes = frozenset(facts.get("left_out_scenes", "").splitlines())
            if not (0 < self.marker_threshold <= self.fire_threshold < 1 and 0 <= self.halo <= 32):
                raise ValueError("its thresholds or halo are out of range")
            self.dropout_widths: dict[str, int] = {
                keep.name: int(keep.shape[1])
                for keep in sorted(self._session.get_overridable_initializers(), key=lambda keep: keep.name)
                if keep.name.startswith("keep_")
            }
            side = 2 * self.halo + 1
            trial = self.run(np.zeros((1, len(REQUIRED_BANDS), side, side), np.float32))
            if trial.shape != (1, 1, 1) or not 0 <= trial.item() <= 1:
                raise ValueError("it does not turn a chip into one score")
        self.sha256 = hashlib.sha256(model).hexdigest()

    def batch_size(self, chip_side: int) -> int:
        """How many chips to run at once: a power of two."""
        budget = _CPU_BATCH_PIXELS if self.device == "cpu" else _GPU_BATCH_PIXELS
        return 1 << (budget // chip_side**2).bit_length()

    def run(self, chips: Reflectance, keeps: Mapping[str, Scores] | None = None) -> Scores:
        """Scores as (chip, row, column), for each chip less its halo.

        `keeps` holds a dropout mask for each chip, under the names of `dropout_widths`.
        """
        count, inputs = len(chips), {INPUT: chips, **(keeps or {})}
        if self.device != "cpu":
            # A GPU plans anew for each shape, so it is shown only a few.
            full = self.batch_size(chips.shape[-1])
            size = next(size for size in (full // 64, full // 8, full, count) if size >= count)
            padding = (0, size - count), (0, 0), (0, 0), (0, 0)
            inputs = {name: np.pad(values, padding) for name, values in inputs.items()}
        scores: Scores = self._session.run([OUTPUT], inputs)[0][:count, 0]
        return scores
