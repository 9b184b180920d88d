from contextlib import closing

import pytest

from .rig import MockStation


@pytest.fixture
def mock(site):
    with closing(MockStation(site)) as station:
        yield station
