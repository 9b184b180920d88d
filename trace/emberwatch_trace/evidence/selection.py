"""Tells which test files a pytest command line leaves out. pytest itself never mentions them."""

from collections.abc import Iterable
from fnmatch import fnmatch
from pathlib import Path

import pytest


def unasked_files(config: pytest.Config, root: Path, sources: Iterable[str]) -> list[str]:
    """Those of `sources`, relative to `root`, that a plain `pytest` there would have collected."""
    here, root = config.invocation_params.dir, root.resolve()
    # pytest takes the whole project when testpaths matches nothing.
    usual = [path for pattern in config.getini("testpaths") for path in _matches(root, pattern)] or [root]
    asked = [(here / argument).resolve() for argument in config.args]
    ignored = [(here / path).resolve() for path in config.getoption("ignore") or ()]
    ignored_globs = [str(here.resolve() / pattern) for pattern in config.getoption("ignore_glob") or ()]

    def is_left_out(file: Path) -> bool:
        places = (file, *file.parents)
        return any(place in usual for place in places) and (
            not any(place in asked for place in places)
            or any(place in ignored for place in places)
            or any(fnmatch(str(place), pattern) for place in places for pattern in ignored_globs)
        )

    tests = (name for name in sources if any(map(Path(name).match, config.getini("python_files"))))
    return sorted(name for name in tests if is_left_out((root / name).resolve()))


def _matches(root: Path, pattern: str) -> Iterable[Path]:
    return map(Path.resolve, [root / pattern] if (root / pattern).exists() else root.glob(pattern))
