"""Writes files so that each is whole or absent."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path
from uuid import uuid4


def write_whole(contents: Mapping[Path, bytes]) -> None:
    """All are on disk under hidden names before any takes its real one. A file replaced keeps its mode."""
    drafts = {path.with_name(f".{uuid4().hex}.partial"): path for path in contents}
    try:
        for draft, path in drafts.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("xb") as stream:
                stream.write(contents[path])
                stream.flush()
                os.fsync(stream.fileno())
            if path.is_file():
                shutil.copymode(path, draft)
        for draft, path in drafts.items():
            draft.replace(path)
    finally:
        for draft in filter(Path.exists, drafts):
            draft.unlink()
