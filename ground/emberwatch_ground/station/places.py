"""Known hot places: circles around flares, furnaces and roofs."""

from sqlite3 import Connection
from typing import Any

import numpy as np

from emberwatch_flightsw.arrays import Floats
from emberwatch_flightsw.grid import unit_vectors

from .areas import EARTH_RADIUS_M

RADIUS_M = (50, 2000)
"""The upper limit keeps a slip of the finger from silencing a county."""


class Places:
    def __init__(self, db: Connection) -> None:
        query = "SELECT id, simulated, longitude, latitude, radius_m FROM places WHERE NOT removed"
        table = np.array([tuple(row) for row in db.execute(query)], float).reshape(-1, 5)
        self._ids, self._simulated, longitudes, latitudes, self._radii_m = table.T
        self._centres = unit_vectors(longitudes, latitudes)

    def holding(self, lonlat: Floats, margin_m: float, simulated: int) -> list[int]:
        """The places with all these points, and `margin_m` to spare. A drill has its own."""
        if not len(self._ids):
            return []
        points = unit_vectors(*lonlat.T)

        def distances_m(ones: Floats, other: Floats) -> Floats:
            return np.asarray(EARTH_RADIUS_M * np.linalg.norm(ones - other, axis=1) + margin_m)

        near = (distances_m(self._centres, points[0]) <= self._radii_m) & (self._simulated == simulated)
        return [
            int(self._ids[one])
            for one in near.nonzero()[0]
            if distances_m(points, self._centres[one]).max() <= self._radii_m[one]
        ]


def known_places(db: Connection) -> list[dict[str, Any]]:
    columns = "id, name, latitude, longitude, radius_m, simulated"
    return [dict(row) for row in db.execute(f"SELECT {columns} FROM places WHERE NOT removed ORDER BY name")]
