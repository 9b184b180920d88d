import errno
import json
import os
import subprocess
import sys

import jsonschema
import numpy as np
import pytest
import rasterio
from PIL import Image

from ..conftest import reference_data
from ..imagery import NORTH_UP, UTM, ground, write_product, write_raster

pytestmark = pytest.mark.usefixtures("no_waiting")
BURNING = ground(fires=[(20, 30), (70, 100)])


def alerts_in(folder, name):
    return json.loads((folder / f"{name}.alerts.geojson").read_text())


@pytest.mark.verifies("FSW-21")
def test_the_outputs_are_those_of_the_contract(emberwatch, tmp_path):
    counts = BURNING.copy()
    counts[:, :5] = 0
    path = write_raster(
        tmp_path / "pass 1.2.tif", counts, tags={"ACQUIRED": "2026-07-01T19:00:00Z", "SIMULATED": 1}
    )
    result = emberwatch("detect", path, "--out", out := tmp_path / "a" / "b", "--picture", "--device", "cpu")
    assert result.exit_code == 0
    assert "Device: cpu" in result.stdout
    suffixes = ["alerts.geojson", "markers.geojson", "mask.tif", "png"]
    assert sorted(file.name for file in out.iterdir()) == [f"pass 1.2.{suffix}" for suffix in suffixes]
    with rasterio.open(out / "pass 1.2.mask.tif") as raster:
        mask = raster.read(1)
        assert (raster.crs, raster.transform, raster.dtypes, raster.nodata) == (
            UTM,
            NORTH_UP,
            ("uint8",),
            255,
        )
    assert (mask[0, 0], mask[20, 30], mask[50, 50]) == (255, 1, 0)
    collection = alerts_in(out, "pass 1.2")
    assert (collection["status"], collection["device"], collection["simulated"]) == ("fire", "cpu", True)
    assert str(tmp_path) not in json.dumps(collection)
    fires = [feature["properties"] for feature in collection["features"]]
    assert [(fire["tier"], fire["acquired"]) for fire in fires] == [("auto", "2026-07-01T19:00:00Z")] * 2
    assert (
        sum(fire["pixels"] for fire in fires)
        == (mask == 1).sum()
        == sum(fire["area_m2"] for fire in fires) / 900
    )
    for feature, fire in zip(collection["features"], fires, strict=True):
        assert feature["geometry"]["coordinates"][0][0] == pytest.approx([-121.73, 44.23], abs=0.03)
        assert [fire["longitude"], fire["latitude"]] == pytest.approx([-121.73, 44.23], abs=0.03)
    assert (np.array(Image.open(out / "pass 1.2.png")) == (255, 228, 92)).all(axis=2).any()


@pytest.mark.verifies("FSW-22")
def test_the_alerts_meet_geojson_s_schema(emberwatch, tmp_path):
    schema = json.loads(reference_data("formats/geojson-FeatureCollection.schema.json").read_text())
    emberwatch("detect", write_raster(tmp_path / "f.tif", BURNING), "--out", tmp_path)
    jsonschema.validate(alerts_in(tmp_path, "f"), schema)
    assert alerts_in(tmp_path, "f")["features"][0]["properties"]["acquired"] is None


@pytest.mark.verifies("FSW-23")
def test_a_bad_file_gets_one_line_and_the_others_are_still_done(emberwatch, tmp_path):
    (tmp_path / "notes.tif").write_text("not a raster")
    paths = [tmp_path / "notes.tif", tmp_path / "absent.tif", write_raster(tmp_path / "good.tif", BURNING)]
    result = emberwatch("detect", *paths, "--out", tmp_path / "out")
    assert result.exit_code == 2
    assert [line.split(": ")[1] for line in result.stderr.splitlines()] == list(map(str, paths[:2]))
    assert {file.name.split(".")[0] for file in (tmp_path / "out").iterdir()} == {"good"}


@pytest.mark.verifies("FSW-6")
def test_a_frame_that_cannot_be_judged_says_why_everywhere(emberwatch, tmp_path):
    result = emberwatch(
        "detect",
        write_raster(tmp_path / "f.tif", ground(), tags={"SUN_ELEVATION": -30}),
        "--out",
        tmp_path,
        "--picture",
    )
    assert result.exit_code == 2
    assert "cannot tell" in result.stdout
    assert "night" in result.stdout
    assert (alerts_in(tmp_path, "f")["status"], alerts_in(tmp_path, "f")["doubts"][0]["cause"]) == (
        "cannot_tell",
        "night",
    )
    with rasterio.open(tmp_path / "f.mask.tif") as raster:
        assert (raster.read() == 255).all()


@pytest.mark.verifies("FSW-23")
@pytest.mark.parametrize("one_call", [True, False])
def test_two_inputs_of_one_name_never_overwrite_each_other(emberwatch, tmp_path, one_call):
    paths = [
        write_raster(tmp_path / "a" / "f.tif", BURNING),
        write_raster(tmp_path / "b" / "f.tif", ground()),
    ]
    for order in (paths, paths[::-1]):
        for call in [order] if one_call else zip(order):
            assert emberwatch("detect", *call, "--out", tmp_path / "out").exit_code == 0
        assert [alerts_in(tmp_path / "out", name)["status"] for name in ("f", "f-2")] == ["fire", "clear"]
    assert len(list((tmp_path / "out").iterdir())) == 6


@pytest.mark.verifies("FSW-21")
def test_a_product_s_results_are_named_after_its_folder(emberwatch, tmp_path, monkeypatch):
    monkeypatch.chdir(write_product(tmp_path / "v1.0", BURNING).parent)
    assert emberwatch("detect", ".", "--out", tmp_path).exit_code == 0
    assert len(alerts_in(tmp_path, "v1.0")["features"]) == 2


@pytest.mark.verifies("FSW-23")
def test_a_full_disk_leaves_earlier_results_whole_and_no_scraps(emberwatch, tmp_path, monkeypatch):
    out, syncs = tmp_path / "out", []
    emberwatch("detect", write_raster(tmp_path / "f.tif", BURNING), "--out", out)
    before = {file: file.read_bytes() for file in out.iterdir()}

    def fill_up(descriptor):
        syncs.append(descriptor)
        if len(syncs) > 1:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", fill_up)
    result = emberwatch("detect", write_raster(tmp_path / "f.tif", ground()), "--out", out)
    assert result.exit_code == 2
    assert "No space left" in result.stderr
    assert {file: file.read_bytes() for file in out.iterdir()} == before


@pytest.mark.verifies("FSW-20")
def test_a_bad_model_is_one_line_and_exit_status_2(emberwatch, tmp_path):
    path = write_raster(tmp_path / "f.tif", BURNING)
    result = emberwatch("detect", path, "--out", tmp_path, "--model", path)
    assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1)


@pytest.mark.verifies("FSW-24")
def test_help_lists_every_command_without_loading_the_heavy_libraries():
    script = "import sys; from emberwatch_flightsw.cli.main import main; "
    script += "main(['--help'], standalone_mode=False); print(*sys.modules)"
    words = set(subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.split())
    assert words >= {"bench", "demo", "detect", "evaluate", "simulate", "train"}
    assert words.isdisjoint({"numpy", "rasterio", "onnxruntime", "torch"})
