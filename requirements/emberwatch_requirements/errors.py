"""Says what is wrong with a requirement file or a profile, in one line."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic.fields import FieldInfo

_Model = TypeVar("_Model", bound=BaseModel)


class RequirementError(Exception):
    """Names the file, the field, the cause and the remedy."""


def wrong(path: Path, field: str, problem: str) -> RequirementError:
    return RequirementError(" ".join(f"{path}: {field}: {problem}".splitlines()))


def suggestion(name: str, known: Iterable[str], otherwise: str) -> str:
    by_case = {choice.lower(): choice for choice in known}
    close = get_close_matches(name.lower(), by_case, n=1, cutoff=0.75)
    return f"did you mean {by_case[close[0]]}?" if close else otherwise


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise wrong(path, "encoding", "the file is not UTF-8; save it as UTF-8") from None
    except OSError as error:
        raise RequirementError(f"{path}: {error.strerror}; check the path and its permissions") from None


def syntax_remedy(text: str, usual: str) -> str:
    """Text pasted from a document can hold a space that looks like any other."""
    if "\xa0" not in text:
        return usual
    line = text[: text.index("\xa0")].count("\n") + 1
    return f"replace the no-break space on line {line} with a plain one"


def validated(model: type[_Model], values: Mapping[str, Any], path: Path, place: str = "") -> _Model:
    fields = model.model_fields
    for key in sorted(values.keys() - fields.keys()):
        remedy = suggestion(key, fields, f"remove it; the fields are {', '.join(fields)}")
        raise wrong(path, place + key, f"no such field; {remedy}")
    try:
        return model.model_validate(values)
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        raise wrong_value(path, place + name, values.get(name), fields[name]) from None


def wrong_value(path: Path, name: str, value: object, field: FieldInfo) -> RequirementError:
    """The field's description is the remedy, and completes the words "it must be"."""
    found = "is missing" if value in (None, "") else f"is {value!r:.60}"
    return wrong(path, name, f"{found}; it must be {field.description}")
