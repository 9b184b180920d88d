"""Model updates."""

import hashlib

import onnx
import pytest
from onnx import helper

from emberwatch_flightsw.daemon.models import Models
from emberwatch_flightsw.models import SHIPPED_MODEL
from tests.services import until

from .rig import frames_in, land, reports, told

pytestmark = pytest.mark.verifies("FSW-31")


def sha256(model):
    return hashlib.sha256(model).hexdigest()


def variant(label, constant=None):
    """The shipped model under another hash, or one that gives every pixel the same score."""
    model = onnx.load(SHIPPED_MODEL)
    model.doc_string = label
    if constant is not None:
        output = model.graph.output[0].name
        for node in model.graph.node:
            node.output[:] = ["unused" if name == output else name for name in node.output]
        model.graph.initializer.append(helper.make_tensor("constant", onnx.TensorProto.FLOAT, [], [constant]))
        model.graph.node.append(helper.make_node("Clip", ["unused", "constant", "constant"], [output]))
    return model.SerializeToString()


def upload(state, model, digest=None):
    (folder := state / "update").mkdir(parents=True, exist_ok=True)
    (folder / "model.onnx").write_bytes(model)
    (folder / ".hash").write_text(f"{digest or sha256(model)}  model.onnx\n")
    (folder / ".hash").rename(folder / "model.onnx.sha256")


def judged_with(site, name):
    """The model that finds both fires of a new frame."""
    land(site.inbox, name)
    until(lambda: not frames_in(site.inbox))
    assert reports(site.flight)[name].alerts == 2
    return reports(site.flight)[name].model.hex()


def test_a_good_update_flies_and_a_bad_one_leaves_it_flying(site):
    good, daemon = variant("good"), site.daemon()
    assert judged_with(site, "before.tif") == sha256(SHIPPED_MODEL.read_bytes())[:16]
    upload(site.flight, good)
    until(lambda: not frames_in(site.flight / "update"))
    assert told(site.flight, "model_installed") == [sha256(good)]

    bad = [
        (variant("damaged on the way"), sha256(good), "does not give"),
        (good[:1000], None, "not a usable model"),
        (variant("blind", 0), None, "missed 4 of 4 fires"),
        (variant("jumpy", 1), None, "missed 0 of 4 fires, and marked"),
    ]
    for number, (model, digest, cause) in enumerate(bad):
        upload(site.flight, model, digest)
        until(lambda: not frames_in(site.flight / "update"))
        assert cause in told(site.flight, "model_refused")[number]
        assert judged_with(site, f"{number}.tif") == sha256(good)[:16]
    assert daemon.stop() == 0


def test_an_update_outlasts_a_restart_and_is_rolled_back_once_damaged(site):
    first, second = variant("first"), variant("second")
    for name, model in (("first.tif", first), ("second.tif", second), ("restarted.tif", None)):
        if model:
            upload(site.flight, model)
        land(site.inbox, name)
        assert site.daemon("--drain").wait() == 0
    # This flaw changes no score, so only the hash can show it.
    (kept,) = (site.flight / "models").glob(f"*{sha256(second)}.onnx")
    kept.write_bytes(second.replace(b"second", b"secund"))
    land(site.inbox, "damaged.tif")
    assert site.daemon("--drain").wait() == 0

    used = [report.model.hex() for report in reports(site.flight).values()]
    assert used == [sha256(model)[:16] for model in (first, second, second, first)]
    assert told(site.flight, "model_refused") == [f"rolled back to {used[0]}: its hash has changed"]


def test_two_updates_are_kept_and_one_sent_twice_counts_once(tmp_path):
    models = Models(tmp_path, SHIPPED_MODEL)
    (tmp_path / "models" / "2024-notes-on.onnx").touch()
    for model in (b"one", b"two", b"three", b"three"):
        upload(tmp_path, model)
        models.install(models.stage(), sha256(model))
    assert [path.read_bytes() for path in models.choices()[:-1]] == [b"three", b"two"]


def test_after_a_trial_that_was_cut_short_waiting_frames_go_first(site):
    land(site.inbox, "waiting.tif")
    upload(site.flight, variant("heavy"))
    Models(site.flight, SHIPPED_MODEL).stage()

    daemon = site.daemon()
    daemon.wait_for("model_installed")

    assert reports(site.flight)["waiting.tif"].model.hex() == sha256(SHIPPED_MODEL.read_bytes())[:16]


def test_a_daemon_does_not_start_on_a_blind_model(site):
    (path := site.folder / "blind.onnx").write_bytes(variant("blind", 0))
    land(site.inbox, "a.tif")
    daemon = site.daemon("--drain", "--model", path)
    assert daemon.wait() == 2
    assert "missed 4 of 4 fires" in daemon.log.read_text()
    assert frames_in(site.inbox) == ["a.tif"]
