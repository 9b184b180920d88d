import shutil

import pytest

from emberwatch_requirements import SHIPPED, load_requirements


@pytest.fixture(scope="session")
def shipped():
    return load_requirements()


@pytest.fixture
def documents(tmp_path):
    """A copy of the items that hold limits, and those above them."""
    derived = shutil.ignore_patterns("data", "flight", "ground", "tracing", "verifier")
    return shutil.copytree(SHIPPED, tmp_path / "my documents [1]", ignore=derived)
