import numpy as np
import pyproj
import pytest
import rasterio
import shapely
from affine import Affine
from rasterio.control import GroundControlPoint

from emberwatch_flightsw import read_frame
from emberwatch_flightsw.outputs.rasters import mask_geotiff

from ..imagery import NORTH_UP, UTM, frame_of, ground, write_raster

ROW, COLUMN = 40, 70
COUNTS = ground(fires=[(ROW, COLUMN)])


def lonlat(crs, transform, row, column):
    return pyproj.Transformer.from_crs(crs, 4326, always_xy=True).transform(*transform @ (column, row))


def error_m(alert, expected):
    return pyproj.Geod(ellps="WGS84").inv(alert.longitude, alert.latitude, *expected)[2]


@pytest.mark.verifies("FSW-12")
@pytest.mark.parametrize(
    ("crs", "transform"),
    [
        pytest.param("EPSG:32610", NORTH_UP, id="UTM"),
        pytest.param("EPSG:32654", Affine(30, 0, 608565, 0, -30, -1414845), id="south in a northern zone"),
        pytest.param("EPSG:3031", Affine(30, 0, 733785, 0, -30, 494415), id="polar stereographic"),
        pytest.param("EPSG:32610", NORTH_UP @ Affine.rotation(12), id="rotated"),
        pytest.param("EPSG:32610", Affine(30, 0, 6e5, 0, 30, 4.9e6), id="south up"),
        pytest.param("EPSG:4326", Affine(0.00037, 0, -121, 0, -0.00027, 44), id="degrees"),
        pytest.param("EPSG:4326", Affine(0.00037, 0, 239, 0, -0.00027, 44), id="degrees to 360"),
        pytest.param("EPSG:2992", Affine(98.4, 0, 1e6, 0, -98.4, 9e5), id="feet"),
    ],
)
@pytest.mark.parametrize("anchor", ["Area", "Point"])
def test_an_alert_is_at_its_pixel_s_centre_to_a_metre(tmp_path, detector, crs, transform, anchor):
    path = write_raster(
        tmp_path / "f.tif", COUNTS, crs=crs, transform=transform, tags={"AREA_OR_POINT": anchor}
    )
    detection = detector.detect(read_frame(path))
    (alert,) = detection.alerts
    assert error_m(alert, lonlat(crs, transform, ROW + 0.5, COLUMN + 0.5)) < 1
    assert -180 <= alert.longitude <= 180
    assert alert.outline.contains(shapely.Point(alert.longitude, alert.latitude))
    assert alert.area_m2 == pytest.approx(
        pyproj.Geod(ellps="WGS84").geometry_area_perimeter(alert.outline)[0], 0.01
    )
    assert detection.status == "fire"
    with rasterio.MemoryFile(mask_geotiff(detection)) as memory, memory.open() as mask:
        assert mask.transform.almost_equals(transform)


@pytest.mark.verifies("FSW-12")
def test_a_pixel_is_point_file_s_tie_point_is_the_first_pixel_s_centre(tmp_path, detector):
    with rasterio.Env(GTIFF_POINT_GEO_IGNORE=True):  # writes the tie point as given, with no shift
        path = write_raster(tmp_path / "f.tif", COUNTS, tags={"AREA_OR_POINT": "Point"})
    (alert,) = detector.detect(read_frame(path)).alerts
    assert error_m(alert, lonlat(UTM, NORTH_UP, ROW, COLUMN)) < 1


@pytest.mark.verifies("FSW-12")
@pytest.mark.parametrize("across", [2, 3, 6])
@pytest.mark.parametrize(
    ("crs", "transform", "in_degrees"),
    [
        ("EPSG:32610", NORTH_UP @ Affine.rotation(12), False),
        ("EPSG:32610", NORTH_UP @ Affine.rotation(12), True),
        ("EPSG:32660", Affine(30, 0, 630_000, 0, -30, 6_650_000), True),
        ("EPSG:4326", Affine(0.00037, 0, -121, 0, -0.00027, 44), True),
    ],
    ids=["metres", "degrees", "antimeridian", "a grid of degrees"],
)
def test_control_points_a_whole_frame_apart_place_a_fire_to_a_metre(
    tmp_path, detector, across, crs, transform, in_degrees
):
    nodes = [(row, col) for row in np.linspace(-700, 875, across) for col in np.linspace(-1000, 1100, across)]
    place = (
        (lambda row, col: lonlat(crs, transform, row, col))
        if in_degrees
        else lambda row, col: transform @ (col, row)
    )
    points = [GroundControlPoint(row, col, *place(row, col)) for row, col in nodes]
    path = write_raster(tmp_path / "f.tif", COUNTS, gcps=points, crs="EPSG:4326" if in_degrees else crs)
    detection = detector.detect(read_frame(path))
    assert error_m(detection.alerts[0], lonlat(crs, transform, ROW + 0.5, COLUMN + 0.5)) < 1
    with rasterio.MemoryFile(mask_geotiff(detection)) as memory, memory.open() as mask:
        assert len(mask.gcps[0]) == len(points)


@pytest.mark.verifies("FSW-12")
def test_control_points_that_disagree_send_the_fire_to_review(tmp_path, detector):
    points = [GroundControlPoint(row, col, *NORTH_UP @ (col, row)) for row in (0, 96) for col in (0, 128)]
    points[0].x += 600
    detection = detector.detect(read_frame(write_raster(tmp_path / "f.tif", COUNTS, gcps=points)))
    assert [doubt.cause for doubt in detection.doubts] == ["position"]
    assert [alert.tier for alert in detection.alerts] == ["review"]


@pytest.mark.verifies("FSW-13")
@pytest.mark.parametrize("crs", ["EPSG:32660", "EPSG:32601", "EPSG:3031"])
def test_a_fire_on_the_antimeridian_is_split_there(detector, crs):
    x, y = pyproj.Transformer.from_crs(4326, crs, always_xy=True).transform(
        180, -75 if crs == "EPSG:3031" else 65
    )
    transform = Affine(30, 0, x - 30 * (COLUMN + 0.4), 0, -30, y + 30 * ROW)
    (alert,) = detector.detect(frame_of(COUNTS, rasterio.CRS.from_string(crs), transform)).alerts
    parts = shapely.get_parts(alert.outline)
    assert alert.outline.is_valid
    assert alert.outline.bounds[::2] == (-180, 180)
    assert all(part.bounds[2] - part.bounds[0] < 0.01 and part.exterior.is_ccw for part in parts)
    area_m2 = sum(pyproj.Geod(ellps="WGS84").geometry_area_perimeter(part)[0] for part in parts)
    assert area_m2 == pytest.approx(alert.area_m2, 0.01)


@pytest.mark.verifies("FSW-12")
def test_a_ring_s_position_is_on_the_ring(detector):
    ring = [(round(48 + 15 * np.sin(a)), round(60 + 15 * np.cos(a))) for a in np.linspace(0, 2 * np.pi, 200)]
    (alert,) = detector.detect(frame_of(ground(fires=ring, strength=1))).alerts
    assert (alert.row, alert.column) in ring
    assert len(alert.outline.interiors) == 1
