import json
from dataclasses import replace

import numpy as np
import pytest

from emberwatch_datasets.corpus import CorpusError, read_index
from emberwatch_datasets.labelled import labelled_sha256, list_labelled
from emberwatch_ground.verification.plan import Real
from emberwatch_ground.verification.trials import Trial

from ...imagery import ground, write_raster
from .campaigns import TINY, RaisesNoAlerts, campaign_of, failing, report_of

pytestmark = pytest.mark.verifies("VER-9")
SCENE = "LC08_L1TP_045029_20200901_20200906_01_RT"


def write_index(folder, frames):
    for name, (fires, entry) in frames.items():
        write_raster(folder / name, ground((128, 128), fires), tags=entry.pop("tags", None))
    entries = [{"file": name, "split": "test"} | entry for name, (_, entry) in frames.items()]
    (folder / "index.json").write_text(json.dumps(entries))
    return folder


def write_patch(folder, number, fires, masks):
    counts = ground((128, 128), fires)
    write_raster(
        folder / "images" / "patches" / f"{SCENE}_p{number:05d}.tif", counts[[*range(7), 0, 0, 0]], None
    )
    for name, places in masks.items():
        mask = np.zeros((1, 128, 128), np.uint8)
        for place in places:
            mask[0, *place] = 1
        write_raster(folder / "masks" / name.format(SCENE, f"p{number:05d}.tif"), mask, None, crs=None)


def real_evidence(folder, detector=None):
    campaign = campaign_of(replace(TINY, injected_rounds=0), corpus=folder)
    trial = Trial(detector or campaign.make_detector(), campaign.rules)
    return [trial.run(case)[0] for case in campaign.cases if isinstance(case, Real)]


@pytest.mark.verifies("VER-2")
def test_a_false_alarm_on_real_imagery_fails_whatever_the_simulator_shows(tmp_path):
    frames = {
        "roof & <i>.tif": ([(4, 4), (90, 90)], {"unsure": [[0, 8, 0, 8]], "product": "one"}),
        "fire.tif": ([(20, 30), (99, 99)], {"fires": [[15, 25, 25, 35], [50, 60, 50, 60]], "product": "one"}),
        "trained.tif": ([(9, 9)], {"split": "train"}),
        "made-up.tif": ([(9, 9)], {"tags": {"SIMULATED": 1}}),
    }
    report = report_of(campaign_of(TINY, corpus=write_index(tmp_path / "corpus", frames)), tmp_path)
    assert failing(report) == {"MLSR3", "REQ-SAFE-ER-4"}
    false_alarms, found = (report["requirements"][name] for name in ("MLSR3", "MLSR2"))
    assert false_alarms["grade"] == "real"
    assert (false_alarms["counts"]["false_alarms"], false_alarms["counts"]["pixels"]) == (1, 128 * 128 - 64)
    # The second box holds nothing that meets the Schroeder conditions.
    assert [grade["counts"]["fires"] for grade in found["grades"].values()] == [1, 6, 120]
    assert report["left_out"] == {"they are tagged SIMULATED": ["made-up.tif"]}
    assert "roof &amp; &lt;i&gt;.tif" in (tmp_path / "report.html").read_text()


def test_a_frame_that_cannot_be_judged_is_no_evidence_of_quiet(tmp_path):
    (night,) = real_evidence(
        write_index(tmp_path, {"night.tif": ([(9, 9)], {"tags": {"SUN_ELEVATION": -20}})})
    )
    assert not night.judged_clear
    assert "night" in night.left_out


@pytest.mark.verifies("VER-3")
def test_boxes_on_one_fire_are_one_fire_and_it_is_found_only_by_an_alert(tmp_path):
    write_index(tmp_path, {"a.tif": ([(20, 20)], {"fires": [[15, 25, 15, 25]] * 58 + [[19, 30, 19, 30]]})})
    tallies = (real_evidence(tmp_path, detector)[0].fires[""][""] for detector in (None, RaisesNoAlerts()))
    assert [(tally.fires, tally.missed) for tally in tallies] == [(1, 0), (1, 1)]


@pytest.mark.verifies("VER-10")
def test_a_scene_with_no_masks_is_not_taken_to_be_free_of_fire(tmp_path):
    write_patch(tmp_path, 1, [], {"{}_v1_{}": []})
    write_raster(tmp_path / "OTHER_p00001.tif", ground(fires=[(9, 9)]))
    assert list(campaign_of(corpus=tmp_path).left_out.values()) == [["OTHER_p00001.tif"]]


def test_patches_are_judged_by_the_best_masks_of_their_scene(tmp_path):
    fire = [(40, 40)]
    write_patch(tmp_path, 1, fire, {"voting/{}_{}": fire, "patches/{}_Schroeder_{}": [*fire, (90, 90)]})
    write_patch(tmp_path, 2, fire, {"patches/{}_GOLI_v2_{}": fire})
    write_patch(tmp_path, 3, fire, {})
    write_patch(tmp_path, 4, [], {"patches/{}_Murphy_{}": []})
    voted, disputed, unmasked, empty = real_evidence(tmp_path)
    tally = voted.fires[""][""]
    assert (tally.fires, tally.missed, tally.outlined, len(voted.fires[""])) == (1, 0, 0, 1)
    assert (disputed.fires, disputed.judged_clear, "disagree" in disputed.left_out) == ({}, False, True)
    assert (unmasked.false_alarms, empty.false_alarms, empty.clear_pixels) == (1, 0, 128 * 128)
    assert {voted.scene, empty.scene} == {"045029_20200901"}


def test_manual_masks_also_bound_the_overshoot(tmp_path):
    front = [(40, column) for column in range(40, 50)]
    write_patch(tmp_path, 1, front, {"manual/{}_v1_{}": front, "patches/{}_Voting_{}": []})
    write_patch(tmp_path, 2, front, {"manual/{}_v1_{}": front[:2]})
    whole, part = (evidence.fires[""][""] for evidence in real_evidence(tmp_path))
    assert (whole.outlined, whole.overshot, part.outlined, part.overshot) == (1, 0, 1, 1)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda folder: write_index(folder, {"a.tif": ([], {"Fire": []})}), '"Fire" is no field'),
        (lambda folder: None, "no index.json, and no patches"),
        (lambda folder: write_patch(folder, 1, [], {}), "no patch has a mask"),
        (
            lambda folder: write_index(folder, {"a.tif": ([], {"split": "train"})}),
            'no frame has the split "test"',
        ),
        (
            lambda folder: (write_index(folder, {"a.tif": ([], {})}) / "a.tif").unlink(),
            "a.tif: there is no such",
        ),
        (
            lambda folder: write_index(folder, {"a.tif": ([], {}), "b.tif": ([], {"file": "a.tif"})}),
            "listed 2 times",
        ),
    ],
)
def test_a_corpus_that_cannot_be_used_is_refused_before_the_sweep(emberwatch, tmp_path, spoil, cause):
    spoil(tmp_path)
    result = emberwatch("verify", "--out", tmp_path / "out", "--corpus", tmp_path)
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert cause in result.stderr


def test_a_mask_of_another_size_is_refused(tmp_path):
    write_patch(tmp_path, 1, [], {})
    write_raster(tmp_path / f"{SCENE}_v1_p00001.tif", np.ones((1, 9, 9), np.uint8), None)
    with pytest.raises(CorpusError, match=r"v1_p00001\.tif: it is not one band the size"):
        real_evidence(tmp_path)


@pytest.mark.verifies("VER-8")
def test_the_corpus_s_hash_follows_its_pixels_and_labels_and_not_its_place(tmp_path):
    frames = ([], {}), ([], {}), ([(5, 5)], {}), ([], {"unsure": [[0, 1, 0, 1]]})
    folders = (write_index(tmp_path / str(number), {"a.tif": frame}) for number, frame in enumerate(frames))
    first, moved, *changed = (labelled_sha256(list_labelled(folder)) for folder in folders)
    assert first == moved
    assert len({first, *changed}) == 3


@pytest.mark.verifies("VER-10")
def test_scenes_that_the_model_was_trained_on_give_no_evidence(corpus, tmp_path):
    entries = [
        entry.model_dump() | {"file": str(corpus / entry.file), "split": "test"}
        for entry in read_index(corpus)
    ]
    (tmp_path / "index.json").write_text(json.dumps([entry for entry in entries if entry["product"]]))
    kept = {frame.entry.product for frame in campaign_of(corpus=tmp_path).frames}
    assert kept == {entry.product for entry in read_index(corpus) if entry.split == "test"}
