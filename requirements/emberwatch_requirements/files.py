"""Checks one item's YAML file, more strictly than Doorstop does."""

from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, Field

from .errors import read_text, suggestion, syntax_remedy, validated, wrong
from .items import Kind
from .limits import HOMES, read_limit
from .table import read_table

if TYPE_CHECKING:
    from yaml import Node

_YES_OR_NO = "true or false"


class ItemFile(BaseModel):
    header: str = Field(min_length=1, description="a short title")
    text: str = Field(default="", description="text")
    kind: Kind = Field(default="requirement", description="hazard, safety, requirement or assumption")
    rationale: str = Field(default="", description="text")
    source: str = Field(default="", description="text")
    planned: bool = Field(default=False, description=_YES_OR_NO)
    judged: bool = Field(default=False, description=_YES_OR_NO)
    links: list[str | dict[str, str | None]] = Field(
        default=[], description="a list of parents, one a line, such as '- MLSR1'"
    )
    reviewed: str | None = Field(default=None, description="the stamp that trace --accept writes")
    # The rest have a meaning to Doorstop alone.
    active: bool = Field(default=True, description=_YES_OR_NO)
    normative: bool = Field(default=True, description=_YES_OR_NO)
    derived: bool = Field(default=False, description=_YES_OR_NO)
    level: str = Field(default="1", pattern=r"^\d+(\.\d+)*$", description="an outline number such as 1.2")
    ref: str = Field(default="", description="text")
    references: list[dict[str, str]] = Field(default=[], description="a list of files, with type and path")


def read_item_file(path: Path, fingerprinted: Collection[str]) -> tuple[ItemFile, dict[str, Any]]:
    """The standard fields, and the others. Those must be fingerprinted, or an edit would pass unseen."""
    values = read_yaml(path)
    others = {key: values.pop(key) for key in list(values) if key not in ItemFile.model_fields}
    for key in [*others, *(key for key in ("kind", "planned", "judged") if key in values)]:
        if key in fingerprinted:
            continue
        remedy = "list it under attributes: reviewed: in the folder's .doorstop.yml"
        known = [*ItemFile.model_fields, *HOMES, "table", *fingerprinted]
        if key in known:
            raise wrong(path, key, f"is not fingerprinted, so an edit would make no link suspect; {remedy}")
        raise wrong(path, key, f"no such field; {suggestion(key, known, f'remove it, or {remedy}')}")
    item = validated(ItemFile, {key: value for key, value in values.items() if value is not None}, path)
    if item.normative and not item.text.strip():
        raise wrong(path, "text", "is missing; state the requirement")
    return item, {name: _typed(name, written, path) for name, written in others.items()}


def _typed(name: str, written: object, path: Path) -> object:
    if name == "table":
        return [row.model_dump() for row in read_table(written, path)]
    return read_limit(name, written, path) if name in HOMES else written


def read_yaml(path: Path) -> dict[str, Any]:
    """Scalars stay text for pydantic to type, since YAML 1.1 reads 052 as 42 and 3:00 as 180."""
    import yaml

    text = read_text(path)
    try:
        node = yaml.compose(text, yaml.SafeLoader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        if mark is None:
            raise wrong(path, "YAML", f"{str(error).splitlines()[0]}; remove that character") from None
        if text[mark.index : mark.index + 1] == "\t":
            raise wrong(path, f"line {mark.line + 1}", "YAML allows no tab here; use spaces") from None
        remedy = syntax_remedy(text, "check the indentation, and put text that holds a colon in quotes")
        problem = f"not valid YAML: {getattr(error, 'problem', '')}; {remedy}"
        raise wrong(path, f"line {mark.line + 1}", problem) from None
    if not isinstance(node, yaml.MappingNode):
        raise wrong(path, "line 1", "the file holds no fields; write them as 'name: value', one a line")
    return dict(_plain(node, path, ()))


def _plain(node: "Node", path: Path, within: tuple["Node", ...]) -> Any:
    if node in within:
        raise wrong(path, f"line {node.start_mark.line + 1}", "an alias is inside its own anchor; remove it")
    if isinstance(node.value, str):
        return None if node.tag.endswith(":null") else node.value
    if node.tag.endswith(":seq"):
        return [_plain(child, path, (*within, node)) for child in node.value]
    if not all(isinstance(pair, tuple) for pair in node.value):
        raise wrong(path, f"line {node.start_mark.line + 1}", f"{node.tag} is not supported; remove the tag")
    values = {}
    for key, value in node.value:
        if str(key.value) in values:
            raise wrong(path, key.value, f"is given again on line {key.start_mark.line + 1}; keep one")
        values[str(key.value)] = _plain(value, path, (*within, node))
    return values
