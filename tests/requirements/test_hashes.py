import shutil
import tomllib
from pathlib import Path

import pytest

from emberwatch_requirements import code_sha256, hashes, shipped_model_sha256

pytestmark = pytest.mark.verifies("TRC-8")


def test_the_code_hash_covers_every_package_that_ships(pytestconfig):
    wheel = tomllib.loads(pytestconfig.inipath.read_text("utf-8"))["tool"]["hatch"]["build"]["targets"][
        "wheel"
    ]
    assert sorted(Path(folder).name for folder in wheel["packages"]) == list(hashes.PACKAGES)


def test_the_code_hash_follows_source_and_templates_and_nothing_else(tmp_path, monkeypatch):
    installed = code_sha256()
    for package in hashes.PACKAGES:
        shutil.copytree(hashes._folder(package), tmp_path / package, ignore=shutil.ignore_patterns("*.pyc"))
    monkeypatch.setattr(hashes, "_folder", tmp_path.joinpath)
    for path in tmp_path.rglob("*.py"):
        path.write_bytes(path.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    for name in (
        "flightsw/models/segmenter.onnx",
        "requirements/documents/model/MLSR1.yml",
        "trace/.#cli.py",
    ):
        (tmp_path / f"emberwatch_{name}").write_text("other")
    assert code_sha256() == installed
    seen = {installed}
    for name in ("flightsw/detection/screen.py", "report/templates/base.html", "ground/new.py"):
        (tmp_path / f"emberwatch_{name}").write_text("other")
        seen.add(code_sha256())
    assert len(seen) == 4


def test_the_model_hash_is_that_of_the_model_that_flies(detector):
    assert shipped_model_sha256() == detector.network.sha256
