"""Reads a TOML file of settings, and names whatever is wrong with it."""

import tomllib
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from ..errors import EmberwatchError


class Section(BaseModel):
    """A misspelt key is refused, since it would otherwise leave a default in force unnoticed."""

    model_config = ConfigDict(frozen=True, strict=True, extra="forbid", allow_inf_nan=False)


_PLAINER = {
    "extra_forbidden": "there is no such setting here",
    "string_pattern_mismatch": "use a short name of ASCII letters and digits, with no spaces ({})",
}
_S = TypeVar("_S", bound=Section)


def read_settings(kind: type[_S], path: Path | None) -> _S:
    """The defaults if there is no file. Validators find the file's folder in their context."""
    if path is None:
        return kind()
    try:
        return kind.model_validate(tomllib.loads(path.read_text("utf-8-sig")), context=path.parent)
    except UnicodeDecodeError:
        raise EmberwatchError(f"{path}: it is not UTF-8 text; save it as UTF-8") from None
    except tomllib.TOMLDecodeError as error:
        remedy = "write key = value, with text in straight quotes, and a Windows path in single ones"
        raise EmberwatchError(f"{path}: not valid TOML: {error}; {remedy}") from None
    except ValidationError as error:
        problems = [
            f"{'.'.join(str(p + 1 if isinstance(p, int) else p) for p in problem['loc']) or 'settings'}: "
            + _PLAINER.get(problem["type"], "{}").format(problem["msg"])
            for problem in error.errors()
        ]
        raise EmberwatchError(f"{path}: {'; '.join(problems).replace('Value error, ', '')}") from None
