import pytest

from emberwatch_requirements import load_requirements


@pytest.fixture(scope="session")
def shipped():
    return load_requirements()
