"""Small frames and files, made without the simulator or the writers that are under test."""

import warnings

import numpy as np
import rasterio
from affine import Affine
from rasterio.crs import CRS
from scipy import ndimage

from emberwatch_flightsw import Frame, Grid

UTM = CRS.from_epsg(32610)
NORTH_UP = Affine(30, 0, 600_000, 0, -30, 4_900_000)
NAMES = [f"B{number}" for number in range(1, 8)]
GRASS = np.array([0.11, 0.09, 0.08, 0.07, 0.24, 0.19, 0.11])


def counts_of(reflectance):
    return np.clip(np.rint((np.asarray(reflectance) + 0.1) / 2e-5), 1, 65535).astype(np.uint16)


def ground(shape=(96, 128), fires=(), spectrum=GRASS, strength=3.0):
    """Counts of textured ground, with a blurred 950 K fire at each (row, column)."""
    texture = 1 + 0.15 * ndimage.gaussian_filter(np.random.default_rng(0).normal(size=shape), 1)
    heat = np.zeros(shape)
    for place in fires:
        heat[place] = strength
    heat = ndimage.gaussian_filter(heat, 0.55, mode="constant")
    return counts_of(
        np.multiply.outer(spectrum, texture) + np.multiply.outer([0, 0, 0, 0, 0, 0.128, 1], heat)
    )


def frame_of(counts, crs=UTM, transform=NORTH_UP, **facts):
    return Frame(counts, Grid(crs, transform), **facts)


def write_raster(path, bands, names=NAMES, tags=None, scale=None, **profile):
    profile = {"crs": UTM, "transform": None if "gcps" in profile else NORTH_UP} | profile
    count, height, width = bands.shape
    path.parent.mkdir(parents=True, exist_ok=True)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", rasterio.errors.NotGeoreferencedWarning)
        with rasterio.open(path, "w", "GTiff", width, height, count, dtype=bands.dtype, **profile) as raster:
            raster.update_tags(**tags or {})
            if names:
                raster.descriptions = names[-count:]
            if scale:
                raster.scales, raster.offsets = [scale[0]] * count, [scale[1]] * count
            raster.write(bands)
    return path


def write_product(folder, counts, level="L1TP", sun=30.0, band_name="B{}.TIF"):
    """A Collection 2 product. As in real ones, a Level 2 MTL repeats its keys with Level 1's values."""
    product = f"LC08_{level}_045029_20200901_20200906_02_T1"

    def group(name, **values):
        return [
            f"GROUP = {name}",
            *(f"  {key} = {value}" for key, value in values.items()),
            f"END_GROUP = {name}",
        ]

    def scale(name, gain, offset):
        terms = (("MULT", gain), ("ADD", offset))
        return group(
            name, **{f"REFLECTANCE_{term}_BAND_{n}": value for term, value in terms for n in range(1, 8)}
        )

    lines = [
        *group("PRODUCT_CONTENTS", LANDSAT_PRODUCT_ID=f'"{product}"', PROCESSING_LEVEL=f'"{level}"'),
        *group(
            "IMAGE_ATTRIBUTES",
            SPACECRAFT_ID='"LANDSAT_8"',
            SENSOR_ID='"OLI_TIRS"',
            DATE_ACQUIRED="2020-09-01",
            SCENE_CENTER_TIME='"18:49:30.1234560Z"',
            SUN_ELEVATION=sun,
        ),
        *(scale("LEVEL2_SURFACE_REFLECTANCE_PARAMETERS", 2.75e-5, -0.2) if level.startswith("L2") else []),
        *group("LEVEL1_PROCESSING_RECORD", LANDSAT_PRODUCT_ID='"LC08_L1TP_OTHER"', PROCESSING_LEVEL='"L1TP"'),
        *scale("LEVEL1_RADIOMETRIC_RESCALING", "2.0000E-05", "-0.100000"),
    ]
    for number, band in enumerate(counts, 8 - len(counts)):
        write_raster(folder / f"{product}_{band_name.format(number)}", band[None], None)
    mtl = folder / f"{product}_MTL.txt"
    mtl.write_text(
        "\n".join(["GROUP = LANDSAT_METADATA_FILE", *lines, "END_GROUP = LANDSAT_METADATA_FILE", "END"])
    )
    return mtl
