"""An incident as a message in the Common Alerting Protocol 1.2."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from math import pi, sqrt
from sqlite3 import Row
from typing import Literal
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import numpy as np
import shapely

from emberwatch_flightsw.link.packets import from_microseconds

from .areas import circle, degrees_for, on_globe
from .clock import MICROSECONDS, written

NAMESPACE = "urn:oasis:names:tc:emergency:cap:1.2"
MEDIA_TYPE = "application/cap+xml"
LIFE_US = 24 * 3600 * MICROSECONDS
ACCURACY_M = 200.0
"""What REQ-SAFE-ER-1 allows an alert's position."""
_POLYGON_FROM_M = 100.0
"""A smaller fire is told by its circle alone, so that its outline causes no Update."""
_HALF_PIXEL_M = 22.0  # along its diagonal
_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
Kind = Literal["Alert", "Update", "Cancel"]
Certainty = Literal["Observed", "Likely", "Possible", "Unlikely"]


def incident_name(incident: int) -> str:
    return f"EW-{incident:06}"


@dataclass(frozen=True)
class Notice:
    """What a message says of an incident. While this stays the same, there is no need for another."""

    incident: str
    simulated: bool
    certainty: Certainty
    headline: str
    description: str
    onset_us: int
    parameters: dict[str, str]
    polygons: list[str]
    circle: str
    area: shapely.Geometry

    @classmethod
    def of(cls, incident: Row, certainty: Certainty) -> "Notice":
        latitude, longitude, area_m2 = incident["latitude"], incident["longitude"], incident["area_m2"]
        radius_m = max(ACCURACY_M, sqrt(area_m2 / pi))
        polygons = _polygons(shapely.from_wkb(incident["hull"]), latitude)
        seen = str(written(incident["last_acquired"], incident["time_source"]))
        place = f"{abs(latitude):.4f} {'NS'[latitude < 0]}, {abs(longitude):.4f} {'EW'[longitude < 0]}"
        what = "Possible wildfire" if certainty == "Possible" else "Wildfire"
        description = (
            "This is an exercise: the fire is simulated. " * incident["simulated"]
            + f"A satellite saw fire at {place}, over about {area_m2 / 1e4:.2f} ha, at {seen}"
            + " (when the image was received, as it had no time of its own)"
            * (incident["time_source"] == "arrival")
            + "."
            + " The detection is doubtful, and nobody has confirmed it." * (certainty == "Possible")
            + " An operator has confirmed it." * (certainty == "Observed")
        )
        return cls(
            incident_name(incident["id"]),
            bool(incident["simulated"]),
            certainty,
            f"{'EXERCISE: ' * incident['simulated']}{what} at {place}",
            description,
            incident["first_acquired"],
            {
                "last_acquired": seen,
                "time_source": incident["time_source"],
                "area_m2": f"{area_m2:.0f}",
                "confidence": f"{incident['confidence']:.4f}",
                "alerts": str(incident["alerts"]),
            },
            [" ".join(f"{y:.6f},{x:.6f}" for x, y in polygon.exterior.coords) for polygon in polygons],
            f"{latitude:.6f},{longitude:.6f} {radius_m / 1000:.3f}",
            shapely.union_all([circle(longitude, latitude, radius_m), *polygons]),
        )

    @property
    def digest(self) -> bytes:
        said = self.certainty, self.description, self.onset_us, self.parameters, self.polygons, self.circle
        return hashlib.blake2b(repr(said).encode(), digest_size=16).digest()


def cap_time(microseconds: int) -> str:
    """CAP allows neither fractions nor Z."""
    return from_microseconds(microseconds).isoformat(timespec="seconds").replace("+00:00", "-00:00")


def cap_message(
    notice: Notice,
    kind: Kind,
    sender: str,
    identifier: str,
    sent_us: int,
    references: Sequence[str],
    note: str,
) -> str:
    """`references` are the messages that it supersedes, each as sender,identifier,sent."""
    alert = Element("alert", xmlns=NAMESPACE)
    _fill(
        alert,
        identifier=identifier,
        sender=sender,
        sent=cap_time(sent_us),
        status="Exercise" if notice.simulated else "Actual",
        msgType=kind,
        source="Emberwatch",
        scope="Public",
        note=note or "The fire is simulated." * notice.simulated,
        references=" ".join(references),
        incidents=notice.incident,
    )
    info, ended = SubElement(alert, "info"), kind == "Cancel"
    _fill(
        info,
        language="en",
        category="Fire",
        event="Wildfire",
        responseType="None" if ended else "Assess",
        urgency="Past" if ended else "Immediate",
        severity="Unknown",
        certainty=notice.certainty,
        onset=cap_time(notice.onset_us),
        expires=cap_time(sent_us + LIFE_US),
        headline=headline(notice, kind),
        description=note if ended else notice.description,
    )
    for name, value in notice.parameters.items():
        _fill(SubElement(info, "parameter"), valueName=name, value=value)
    area = SubElement(info, "area")
    _fill(area, areaDesc=f"Incident {notice.incident}")
    for polygon in notice.polygons:
        _fill(area, polygon=polygon)
    _fill(area, circle=notice.circle)
    ElementTree.indent(alert)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(alert, "unicode")}\n'


def headline(notice: Notice, kind: Kind) -> str:
    return "Cancelled: " * (kind == "Cancel") + notice.headline


def _fill(parent: Element, /, **texts: str) -> None:
    for name, text in texts.items():
        if text:
            SubElement(parent, name).text = text


def _polygons(hull: shapely.Geometry, latitude: float) -> list[shapely.Polygon]:
    """Around all the pixels that have burned. CAP has no holes, and receivers take few points."""
    centres = shapely.get_coordinates(hull)
    if (np.ptp(centres, axis=0) < degrees_for(_POLYGON_FROM_M, latitude)).all():
        return []
    corners = centres[:, None] + _CORNERS * degrees_for(_HALF_PIXEL_M, latitude)
    polygon = shapely.convex_hull(shapely.linestrings(corners.reshape(-1, 2).round(6)))
    return list(shapely.get_parts(shapely.orient_polygons(on_globe(polygon))))
