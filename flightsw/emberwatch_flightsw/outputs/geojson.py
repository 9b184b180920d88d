"""Alerts as RFC 7946 GeoJSON."""

import json
from collections.abc import Mapping

import shapely

from ..detection.alerts import Alert
from ..detection.detector import Detection
from ..frame import iso_8601
from ..monitor.reasons import in_words
from ..monitor.reliability import Reliability


def feature_collection(detection: Detection, alerts: list[Alert], source: Mapping[str, str]) -> bytes:
    """The frame's status stands beside the features, so that an empty list is not taken for an all-clear."""
    acquired, simulated = iso_8601(detection.frame.acquired), detection.frame.simulated
    header = {
        "type": "FeatureCollection",
        **source,
        "status": detection.status,
        "doubts": [{"cause": doubt.cause, "detail": doubt.detail} for doubt in detection.doubts],
        "reliability": _described(detection.reliability),
        "acquired": acquired,
        "simulated": simulated,
        "device": detection.device,
        "model_sha256": detection.network.sha256,
    }
    features = []
    # GEOS writes coordinates several times faster than they go through Python's tuples and json.
    for alert, geometry in zip(alerts, shapely.to_geojson([alert.outline for alert in alerts]), strict=True):
        properties = {
            "id": alert.id,
            "latitude": alert.latitude,
            "longitude": alert.longitude,
            "acquired": acquired,
            "pixels": alert.pixels,
            "area_m2": alert.area_m2,
            "confidence": alert.confidence,
            "tier": alert.tier,
            "reason": in_words(alert.reasons) if alert.reasons else None,
            "simulated": simulated,
        }
        features.append(
            f'\n{{"type": "Feature", "properties": {json.dumps(properties)}, "geometry": {geometry}}}'
        )
    return f'{json.dumps(header)[:-1]}, "features": [{",".join(features)}\n]}}\n'.encode()


def _described(reliability: Reliability) -> dict[str, object]:
    shares = {
        "uncertainty": reliability.uncertainty,
        "coverage": reliability.coverage,
        "expected_detection_rate": reliability.expected_detection_rate,
    }
    return {
        "state": reliability.state.words,
        "reason": in_words(reliability.reasons) or None,
        **{name: share and round(share, 4) for name, share in shares.items()},
        "fires_judged_without_sampling": reliability.unsampled,
    }
