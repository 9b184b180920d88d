"""Light, band by band. Spectra run from band 1 to band 7."""

import numpy as np
from scipy.constants import Boltzmann, Planck, speed_of_light

from emberwatch_flightsw.arrays import Floats
from emberwatch_flightsw.sensor import BANDS, PIXEL_M

_WAVELENGTH_M = np.array([band.centre_nm * 1e-9 for band in BANDS])
_IRRADIANCE_W_M2_M = np.array([band.solar_irradiance_w_m2_um * 1e6 for band in BANDS])

HAZE = np.array([0.095, 0.075, 0.045, 0.027, 0.012, 0.003, 0.002])
"""The reflectance of clear air alone, from the darkest water and shadow of real scenes."""
_OPTICAL_DEPTH = np.array([0.16, 0.13, 0.11, 0.07, 0.04, 0.03, 0.05])
_LANDSAT_SUN = 0.82  # the sine of 55°, typical of the scenes that the spectra come from


def emission_per_m2(temperature_k: float) -> Floats:
    """What a square metre of black body adds to a pixel's reflectance, at 1 AU with no air in between."""
    exponent = Planck * speed_of_light / (_WAVELENGTH_M * Boltzmann * temperature_k)
    radiance = 2 * Planck * speed_of_light**2 / _WAVELENGTH_M**5 / np.expm1(exponent)
    added: Floats = np.pi * radiance / _IRRADIANCE_W_M2_M / PIXEL_M**2
    return added


def sunlight(sun: float) -> tuple[Floats, Floats]:
    """The gain on the ground's reflectance and the haze over it, for the sine of the sun's elevation."""
    if sun <= 0:
        return np.zeros(len(BANDS)), np.zeros(len(BANDS))
    return sun * np.exp(-0.5 * _OPTICAL_DEPTH * (1 / sun - 1 / _LANDSAT_SUN)), HAZE * np.sqrt(
        sun * _LANDSAT_SUN
    )
