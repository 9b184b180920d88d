import re
import shutil

import pytest

from emberwatch_requirements import SHIPPED, item_files, load_requirements
from emberwatch_requirements.limits import HOMES


@pytest.fixture(scope="session")
def shipped():
    return load_requirements()


@pytest.fixture
def documents(tmp_path):
    """A copy of the items down to the limits, with those that tests edit set to known values."""
    derived = shutil.ignore_patterns("data", "flight", "ground", "tracing", "verifier")
    folder = shutil.copytree(SHIPPED, tmp_path / "my documents [1]", ignore=derived)
    files = item_files(folder)
    for name, value in {"position_m": "200", "notification_h": "3", "found_share": "95%"}.items():
        path = files[HOMES[name]]
        text = re.sub(f"(?m)^{name}:.*", f"{name}: {value}", path.read_text("utf-8"))
        path.write_bytes(text.encode())
    return folder
