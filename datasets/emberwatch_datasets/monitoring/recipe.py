"""Fits the monitor's models for a network, and puts them in its file, so that one file is a whole update."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import onnx

from emberwatch_flightsw import Detector
from emberwatch_flightsw.monitor.coverage import COVERAGE_KEY
from emberwatch_flightsw.monitor.health import HEALTH_KEY, pack

from ..corpus import Crop, fire_free
from ..effort import Stage, counted
from .calibration import calibrate
from .health_fit import choose, choosing_runs, fit_health, gather_folds
from .scoring import MODELS

# These keep the random numbers apart from the network's, evaluation's and verification's, whatever the seeds.
_CALIBRATION_STREAM, _HEALTH_STREAM = 30, 31


def add_monitor(network: bytes, crops: list[Crop], seed: int, effort: float, stage: Stage) -> bytes:
    """The same network, with the monitor's models in place of any that it had. Full `effort` is 1."""
    with TemporaryDirectory(prefix="emberwatch-") as folder:
        path = Path(folder) / "network.onnx"
        path.write_bytes(with_facts(network, {COVERAGE_KEY: ""}))
        detector = Detector("cpu", path)
    facts = calibrate(detector, fire_free(crops), [_CALIBRATION_STREAM, seed], effort, stage)

    folds = gather_folds(crops, [_HEALTH_STREAM, seed], effort, stage)
    turns = counted(stage, "Fitting the health models", len(MODELS))
    models = {MODELS[turn]: fit_health(MODELS[turn], folds, seed, effort) for turn in turns}
    facts[HEALTH_KEY] = choose(models, choosing_runs([_HEALTH_STREAM, seed], effort))
    facts |= {f"{HEALTH_KEY}_{name}": pack(model) for name, model in models.items()}
    scenes = detector.network.training_scenes | {crop.entry.scene for crop in crops}
    origin = {"monitor_seed": seed, "monitor_effort": effort, "training_scenes": "\n".join(sorted(scenes))}
    return with_facts(network, facts | origin)


def with_facts(network: bytes, facts: Mapping[str, object]) -> bytes:
    model = onnx.load_from_string(network)
    stated = {fact.key: fact.value for fact in model.metadata_props}
    onnx.helper.set_model_props(model, stated | {key: str(value) for key, value in facts.items()})
    return bytes(model.SerializeToString())
