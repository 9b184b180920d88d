"""The mission profile: what the requirements leave to the mission."""

import re
import tomllib
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field

from .errors import read_text, syntax_remedy, validated, wrong

_DEFAULT = Path(__file__).with_name("profiles") / "default.toml"
_MOST_FRAMES = 31 * 24 * 3600 // 5
"""A camera that takes a frame every 5 s and never stops, in the longest month."""


class Profile(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, str_strip_whitespace=True)

    name: str = Field(min_length=1, description="text in quotes")
    frames_per_month: int = Field(
        ge=1,
        le=_MOST_FRAMES,
        description=f"a whole number from 1 to {_MOST_FRAMES}, with no quotes, point or comma",
    )


def read_profile(path: Path | None = None) -> Profile:
    """The profile in a TOML file, or the one that ships. With no `name` it takes the file's."""
    path = path or _DEFAULT
    text = read_text(path)
    try:
        values = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        usual = "write key = value once each, with text in straight quotes and numbers as plain digits"
        remedy = syntax_remedy(text, usual)
        raise wrong(path, _key_at(error, text), f"not valid TOML: {error}; {remedy}") from None
    return validated(Profile, {"name": path.stem} | values, path)


def _key_at(error: tomllib.TOMLDecodeError, text: str) -> str:
    number = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(number[1]) - 1 if number else -1]
    key = re.match(r"\s*([\w-]+)", line)
    return key[1] if key else "syntax"
