"""Finds the project that is being traced, by the pytest setting that turns the plugin on."""

import configparser
import tomllib
from dataclasses import dataclass
from pathlib import Path

from . import SETTING
from .errors import TraceError

_CONFIGS = ("pytest.toml", "pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg")


@dataclass(frozen=True)
class Project:
    root: Path
    requirements: Path


def find_project(start: Path) -> Project:
    for root in (start, *start.parents):
        for config in filter(Path.is_file, (root / name for name in _CONFIGS)):
            if folder := _setting(config):
                return Project(root, root / str(folder))
    raise TraceError(
        f"{start}: no project here or above turns tracing on; run this in a clone of Emberwatch, or set"
        f" {SETTING} to your requirements folder in pytest's configuration"
    )


def _setting(config: Path) -> object:
    try:
        text = config.read_text(encoding="utf-8-sig")
        if config.suffix == ".toml":
            tables = tomllib.loads(text)
            settings = tables.get("tool", tables).get("pytest", {})
            return settings.get("ini_options", settings).get(SETTING)
        parser = configparser.ConfigParser(interpolation=None)
        parser.read_string(text)
    except (ValueError, configparser.Error) as error:
        raise TraceError(f"{config}: {str(error).splitlines()[0]}; correct the file") from None
    return parser.get("tool:pytest" if config.suffix == ".cfg" else "pytest", SETTING, fallback=None)
