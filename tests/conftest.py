import os
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from emberwatch_flightsw import Detector
from emberwatch_flightsw.cli.main import main
from tests.services import Site, Webhook

SHARED = Path(os.environ.get("EMBERWATCH_REFERENCE_DATA", Path(__file__).parents[2] / "shared"))

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def reference_data(name):
    if not (SHARED / name).exists():
        pytest.skip(f"absent: {name} in the reference data")
    return SHARED / name


@pytest.fixture(scope="session")
def corpus():
    return reference_data("corpus")


@pytest.fixture(scope="session")
def detector():
    return Detector("cpu")


@pytest.fixture(scope="session")
def emberwatch():
    """Runs the command. A traceback fails the test."""
    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def site(tmp_path):
    with closing(Site(tmp_path)) as site:
        yield site


@pytest.fixture
def webhook():
    with closing(Webhook()) as webhook:
        yield webhook
