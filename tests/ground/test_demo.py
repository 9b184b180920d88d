import json
import re

import pytest

pytestmark = pytest.mark.verifies("GND-1")


def test_the_demo_s_page_is_self_contained_and_shows_every_alert(emberwatch, tmp_path):
    assert emberwatch("demo", "--out", tmp_path).exit_code == 0
    page = (tmp_path / "index.html").read_text("utf-8")
    assert all(target.startswith(("data:", "#")) for target in re.findall(r'(?:src|href)="([^"]*)', page))
    collections = [json.loads(file.read_text()) for file in tmp_path.glob("alerts/*.alerts.geojson")]
    fires = [feature["properties"] for collection in collections for feature in collection["features"]]
    assert len(fires) >= 10
    assert all(
        f"{fire['latitude']:.4f}, {fire['longitude']:.4f}" in page and fire["simulated"] for fire in fires
    )
    incidents = json.loads((tmp_path / "services" / "incidents.geojson").read_text())["features"]
    stored = [look["id"] for incident in incidents for look in incident["properties"]["history"]]
    assert sorted(stored) == sorted(fire["id"] for fire in fires)
    messages = [file.read_text() for file in tmp_path.glob("services/*.xml")]
    assert sum("<msgType>Alert<" in message for message in messages) >= len(incidents)
    assert all("<status>Exercise<" in message for message in messages)
