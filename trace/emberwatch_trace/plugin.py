"""The entry point for pytest. It is loaded in every project, and does nothing until the setting is there."""

import pytest

from . import SETTING


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini(SETTING, "Folder of Doorstop requirements. Every test must then say which it verifies.")


def pytest_configure(config: pytest.Config) -> None:
    if not (folder := config.getini(SETTING)):
        return
    from emberwatch_requirements import RequirementError, item_files

    from .evidence.recorder import Recorder

    config.addinivalue_line("markers", "verifies(*ids): the requirements that a test gives evidence for")
    root = config.inipath.parent if config.inipath else config.rootpath
    try:
        known = item_files(root / folder)
    except RequirementError as error:
        raise pytest.UsageError(f"{SETTING}: {error}") from None
    config.pluginmanager.register(Recorder(config, root, known.keys()), "emberwatch-recorder")
