import re

import pytest

from emberwatch_requirements import read_items, read_profile


@pytest.mark.verifies("TRC-1", "TRC-3")
def test_the_manual_s_examples_work(pytestconfig, documents, shipped, tmp_path, capsys):
    page = (pytestconfig.rootpath / "docs" / "requirements.md").read_text("utf-8")
    examples = dict(re.findall(r"```(python|toml|yaml)\n(.*?)```", page, re.DOTALL))
    exec(examples["python"], {})
    assert capsys.readouterr().out.startswith(shipped.items["MLSR3"].text)
    (tmp_path / "profile.toml").write_text(examples["toml"])
    assert read_profile(tmp_path / "profile.toml") == read_profile()
    (documents / "model" / "MLSR5.yml").write_text(examples["yaml"])
    assert read_items(documents)["MLSR5"].parents == ("MLSR3",)
