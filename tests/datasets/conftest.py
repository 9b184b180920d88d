import json

import pytest

from emberwatch_datasets.corpus import read_corpus

from ..imagery import ground, write_raster


@pytest.fixture(scope="session")
def train_crops(corpus):
    return read_corpus(corpus, "train")


@pytest.fixture
def small_corpus(tmp_path):
    entries = [
        {"file": "train.tif", "split": "train"},
        {"file": "test.tif", "split": "test", "unsure": [[0, 8, 0, 8]]},
        {"file": "fire.tif", "split": "test", "fires": [[15, 25, 25, 35]]},
    ]
    for name, fires in (("train", []), ("test", [(4, 4)]), ("fire", [(20, 30)])):
        write_raster(tmp_path / "corpus" / f"{name}.tif", ground((192, 192), fires))
    (tmp_path / "corpus" / "index.json").write_text(json.dumps(entries))
    return tmp_path / "corpus"
