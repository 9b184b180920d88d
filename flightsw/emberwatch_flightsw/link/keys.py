"""The key that a satellite and its stations share."""

import os
import re
import secrets
from pathlib import Path

from ..errors import EmberwatchError

KEY_VARIABLE = "EMBERWATCH_LINK_KEY_FILE"


def write_key(path: Path) -> None:
    """Only its owner can read it. An existing key is never replaced, since a satellite may hold its twin."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    except FileExistsError:
        raise EmberwatchError(f"{path} exists, and a key is never replaced; give another name") from None
    with os.fdopen(descriptor, "w") as stream:
        print(secrets.token_hex(32), file=stream, flush=True)
        os.fsync(descriptor)


def read_key() -> bytes:
    remedy = "make one with `emberwatch key --out FILE`, and give both ends a copy"
    if not (name := os.environ.get(KEY_VARIABLE)):
        raise EmberwatchError(f"a link needs a key, and {KEY_VARIABLE} names no file; {remedy}")
    try:
        with Path(name).open(encoding="utf-8-sig", errors="replace") as stream:
            text = stream.read(1024).strip()
    except OSError as error:
        raise EmberwatchError(f"{KEY_VARIABLE} names no readable file ({error.strerror}); {remedy}") from None
    if not re.fullmatch("[0-9a-fA-F]{64}", text):
        raise EmberwatchError(f"{name}: a key is 64 hex digits in UTF-8, and nothing else; {remedy}")
    return bytes.fromhex(text)
