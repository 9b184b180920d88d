import json

import numpy as np
import pytest

from emberwatch_datasets.simulation.imager import Imager
from emberwatch_datasets.simulation.table import Land
from emberwatch_flightsw import Reason, Watch, read_frame
from emberwatch_flightsw.outputs.rasters import frame_geotiff

from ..flightsw.test_watch import summer
from ..imagery import ground
from ..services import query


@pytest.mark.verifies("FSW-56", "FSW-55")
def test_the_station_hears_what_one_watch_would_find_although_the_daemon_restarts(site, detector):
    """Band 3 is out of register from frame 12, and the daemon stops while the anomaly is open."""
    rng, station, watch, expected = np.random.default_rng(0), site.station(), Watch(detector), []
    imager = Imager.draw(rng)
    for number in range(20):
        frame = summer(rng, Land.AGRICULTURAL, imager).record(rng)
        frame.counts[:, :11, :11] = ground((11, 11), [(5, 5)])
        frame.counts[2] = np.roll(frame.counts[2], 2 * (number >= 12), axis=1)
        (path := site.inbox / f"{number:02}.tif").write_bytes(frame_geotiff(frame))
        expected.append(watch.detect(read_frame(path)))
        if number in (5, 15, 19):
            assert site.daemon("--drain", "--link", station.link).wait() == 0

    reports = [json.loads(text) for (text,) in query(site.store, "SELECT report FROM frames ORDER BY rowid")]
    assert [report["state"] for report in reports] == [one.reliability.state.name.lower() for one in expected]
    stored = query(site.store, "SELECT tier, reasons FROM alerts ORDER BY id")
    assert stored == [(alert.tier, alert.reasons) for one in expected for alert in one.alerts]
    assert (stored[0], stored[-1], reports[-1]["suspect_band"]) == (
        ("auto", 0),
        ("review", Reason.IMAGER_ANOMALY),
        3,
    )
    ((event,),) = query(site.store, "SELECT detail FROM events WHERE kind = 'imager'")
    assert event.startswith("band 3 may be faulty")
