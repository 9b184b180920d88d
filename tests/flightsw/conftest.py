import pytest

from emberwatch_flightsw.readers import arrival


@pytest.fixture(scope="module")
def no_waiting():
    """A file that a test has only just written would otherwise be given time to grow."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(arrival, "QUIET_S", 0.0)
        yield
