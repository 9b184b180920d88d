import struct
import tracemalloc
from datetime import UTC, date, datetime

import numpy as np
import pytest
import rasterio
from affine import Affine
from hypothesis import given
from hypothesis import strategies as st

from emberwatch_flightsw import FrameError, read_frame
from emberwatch_flightsw.outputs.rasters import frame_geotiff

from ..imagery import NAMES, counts_of, frame_of, ground, write_raster

pytestmark = pytest.mark.usefixtures("no_waiting")
COUNTS = ground(fires=[(40, 50)])
REFLECTANCE = COUNTS * 2e-5 - 0.1
STAC = ["coastal", "blue", "green", "red", "nir08", "swir16", "swir22"]


@pytest.mark.verifies("FSW-2")
@given(
    order=st.permutations(range(7)), names=st.sampled_from([NAMES, STAC, [f" b0{n}" for n in range(1, 8)]])
)
def test_bands_are_found_by_name_in_any_order(tmp_path_factory, order, names):
    path = write_raster(tmp_path_factory.mktemp("f") / "f.tif", COUNTS[order], [names[i] for i in order])
    assert (read_frame(path).counts == COUNTS).all()


@pytest.mark.verifies("FSW-2")
@pytest.mark.parametrize(
    "saved",
    [
        {"compress": "lzw", "interleave": "pixel"},
        {"compress": "zstd", "tiled": True},
        {"bigtiff": "yes", "endianness": "big"},
        {"interleave": "band"},
        {"interleave": "band", "blockysize": 200, "endianness": "big"},
        {"interleave": "band", "tiled": True, "blockxsize": 128},
        {"nodata": 0},
        {"scale": (2e-5, -0.1)},
    ],
    ids=str,
)
@pytest.mark.parametrize("dtype", ["uint16", "int32", "float32", "float64"])
def test_counts_are_the_same_however_the_file_was_saved(tmp_path, saved, dtype):
    path = write_raster(tmp_path / "ma scène [1]!.TIF", COUNTS.astype(dtype), **saved)
    assert (read_frame(str(path)).counts == COUNTS).all()


@pytest.mark.verifies("FSW-2")
@pytest.mark.parametrize("saved", [{}, {"endianness": "big"}, {"sparse_ok": True}, {"nbits": 15}], ids=str)
def test_tall_uncompressed_strips_are_read_right(tmp_path, saved):
    counts = ground((330, 300))
    counts[:, 100:200] = 0
    path = write_raster(
        tmp_path / "f.tif", counts[::-1], NAMES[::-1], interleave="band", blockysize=100, **saved
    )
    assert (read_frame(path).counts == counts).all()
    assert (read_frame(path, band_1=False).counts == counts[1:]).all()


@pytest.mark.verifies("FSW-2")
def test_band_1_is_optional(tmp_path):
    assert (read_frame(write_raster(tmp_path / "f.tif", COUNTS[1:])).counts == COUNTS[1:]).all()


@pytest.mark.verifies("FSW-2")
def test_ten_unnamed_bands_are_a_patch_of_pereira_et_al(tmp_path):
    path = write_raster(tmp_path / "p.tif", np.concatenate([COUNTS, COUNTS[:3] // 2]), None)
    assert (read_frame(path).counts == COUNTS).all()


@pytest.mark.verifies("FSW-2")
@pytest.mark.parametrize(("dtype", "nodata"), [("uint16", 65535), ("float32", np.nan), ("int32", -9999)])
def test_any_nodata_value_becomes_fill(tmp_path, dtype, nodata):
    values = ground().astype(dtype)
    values[:, :10] = nodata
    counts = read_frame(write_raster(tmp_path / "f.tif", values, nodata=nodata)).counts
    assert not counts[:, :10].any()
    assert (counts[:, 10:] == ground()[:, 10:]).all()


@pytest.mark.verifies("FSW-2")
def test_a_mask_band_becomes_fill(tmp_path):
    path = write_raster(tmp_path / "f.tif", COUNTS)
    valid = np.indices(COUNTS.shape[1:])[1] > 9
    with rasterio.open(path, "r+") as raster:
        raster.write_mask(valid)
    assert (read_frame(path).counts == COUNTS * valid).all()


@pytest.mark.verifies("FSW-2")
@pytest.mark.parametrize(
    ("tag", "expected"),
    [
        ("2020-08-27T00:35:00Z", datetime(2020, 8, 27, 0, 35, tzinfo=UTC)),
        ("2020-08-27 10:35:00+10:00", datetime(2020, 8, 27, 0, 35, tzinfo=UTC)),
        ("2020-08-27T00:35:00", datetime(2020, 8, 27, 0, 35, tzinfo=UTC)),
        ("2020-08-27", date(2020, 8, 27)),
        ("", None),
    ],
)
def test_the_time_is_utc_and_a_day_is_not_given_an_hour(tmp_path, tag, expected):
    assert read_frame(write_raster(tmp_path / "f.tif", COUNTS, tags={"ACQUIRED": tag})).acquired == expected


@pytest.mark.verifies("FSW-2")
def test_a_written_frame_reads_back_unchanged(tmp_path):
    facts = {"acquired": datetime(2026, 7, 1, 19, tzinfo=UTC), "sun_elevation_deg": 61.5, "simulated": True}
    written = frame_of(COUNTS, sensor="LANDSAT_7 ETM", **facts)
    (tmp_path / "f.tif").write_bytes(frame_geotiff(written))
    frame = read_frame(tmp_path / "f.tif")
    assert (frame.counts == COUNTS).all()
    assert {name: getattr(frame, name) for name in facts} == facts
    assert (frame.sensor, frame.grid.transform) == (written.sensor, written.grid.transform)


@pytest.mark.verifies("FSW-1")
@pytest.mark.parametrize("marked", [{"scale": (2.75e-5, -0.2)}, {"names": [f"SR_{name}" for name in NAMES]}])
def test_level_2_is_put_back_on_the_level_1_scale(tmp_path, marked):
    surface = np.rint((ground() * 2e-5 - 0.1) / 0.5 / 2.75e-5 + 0.2 / 2.75e-5).astype(np.uint16)
    frame = read_frame(write_raster(tmp_path / "f.tif", surface, tags={"SUN_ELEVATION": 30}, **marked))
    assert abs(frame.counts.astype(int) - ground()).max() <= 1


@pytest.mark.verifies("FSW-3")
@pytest.mark.parametrize(
    ("bands", "saved", "cause"),
    [
        (COUNTS[:6], {"names": NAMES[:6]}, "band B7 is missing"),
        (COUNTS, {"names": None}, "not named"),
        (COUNTS, {"names": ["B7", *NAMES[1:]]}, "two of its bands"),
        (COUNTS[:1], {}, "one band"),
        (COUNTS, {"names": ["B8A", *NAMES[1:]]}, "another sensor"),
        ((COUNTS >> 8).astype("uint8"), {}, "8-bit"),
        (COUNTS, {"crs": None, "transform": None}, "no georeferencing"),
        (COUNTS, {"crs": None}, "no georeferencing"),
        (COUNTS, {"crs": "EPSG:4326"}, "not on the Earth"),
        (COUNTS, {"transform": Affine(30, 30, 6e5, 30, 30, 4.9e6)}, "not on the Earth"),
        (COUNTS, {"crs": 'LOCAL_CS["bench",UNIT["metre",1]]'}, "not tied to the Earth"),
        (REFLECTANCE.astype("float32"), {}, "float reflectance"),
        ((REFLECTANCE * 1e4).astype("uint16"), {}, "offset or scale is already applied"),
        ((REFLECTANCE * 1e4).astype("int16"), {}, "not on the Level-1 scale"),
        (COUNTS - 5000, {}, "offset or scale is already applied"),
        (COUNTS, {"scale": (2.75e-5, -0.2)}, "Level 2"),
        (COUNTS, {"scale": (1e-4, 0)}, "declares a scale"),
        (COUNTS, {"tags": {"ACQUIRED": "01/02/2024"}}, "ISO 8601"),
        (COUNTS, {"tags": {"SUN_ELEVATION": "nan"}}, "SUN_ELEVATION"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_is_one_line_with_the_file_the_cause_and_a_remedy(tmp_path, bands, saved, cause):
    path = write_raster(tmp_path / "f.tif", bands, **saved)
    with pytest.raises(FrameError, match=cause) as refusal:
        read_frame(path)
    message = str(refusal.value)
    assert message.startswith(str(path))
    assert "; " in message
    assert "\n" not in message


@pytest.mark.verifies("FSW-2")
def test_dark_water_is_not_taken_for_a_wrong_scale(tmp_path):
    water = ground(spectrum=[-0.02, -0.015, 0.01, 0.002, -0.01, -0.002, 0.001])
    assert (read_frame(write_raster(tmp_path / "f.tif", water)).counts == water).all()


@pytest.mark.verifies("FSW-3")
@pytest.mark.parametrize(
    "saved",
    [
        {"interleave": i, "compress": c} | blocks
        for i in ("band", "pixel")
        for c in ("none", "deflate")
        for blocks in ({}, {"blockysize": 100}, {"tiled": True, "blockxsize": 128})
    ],
    ids=str,
)
@pytest.mark.parametrize("share", [0, 0.001, 0.3, 0.9, 0.98])
def test_a_cut_off_file_is_never_read_as_a_frame(tmp_path, saved, share):
    path = write_raster(tmp_path / "f.tif", ground((256, 256)), **saved)
    path.write_bytes(path.read_bytes()[: int(share * path.stat().st_size)])
    with pytest.raises(FrameError, match="cut off"):
        read_frame(path)


@pytest.mark.verifies("FSW-3")
@pytest.mark.parametrize(
    "content", [b"<html>Sign in</html>", b'<VRTDataset rasterXSize="9" rasterYSize="9"/>']
)
def test_a_file_that_is_no_geotiff_is_refused(tmp_path, content):
    (tmp_path / "f.tif").write_bytes(content)
    with pytest.raises(FrameError, match="not a GeoTIFF"):
        read_frame(tmp_path / "f.tif")


@pytest.mark.verifies("FSW-3")
@pytest.mark.parametrize(("side", "bands"), [(2_000_000, 7), (40_000, 7), (100, 60_000)])
def test_an_absurd_header_is_refused_before_any_allocation(tmp_path, side, bands):
    tags = {256: side, 257: side, 258: 16, 259: 8, 262: 1, 273: 8, 277: bands, 278: side, 279: 8}
    entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items())
    (tmp_path / "f.tif").write_bytes(b"II*\0" + struct.pack("<IH", 8, len(tags)) + entries + bytes(4))
    tracemalloc.start()
    with pytest.raises(FrameError, match="size limit"):
        read_frame(tmp_path / "f.tif")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6


@pytest.mark.verifies("FSW-3")
def test_a_frame_built_from_the_wrong_array_is_refused():
    with pytest.raises(FrameError, match="uint16"):
        frame_of(counts_of(REFLECTANCE).transpose(1, 2, 0))
