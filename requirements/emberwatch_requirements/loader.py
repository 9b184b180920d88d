"""Emberwatch's own requirements, with the limits and the table that the verifier judges against."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from .errors import RequirementError, field_problem, wrong
from .items import Requirement, items_sha256
from .limits import HOMES, Limits
from .table import TABLE_HOME, FactorValue, read_table
from .tree import read_items

SHIPPED = Path(__file__).with_name("documents")


@dataclass(frozen=True)
class Requirements:
    items: Mapping[str, Requirement]
    limits: Limits
    table: tuple[FactorValue, ...]
    sha256: str


def load_requirements(folder: Path | None = None) -> Requirements:
    """Those in `folder`, or the ones that ship. Raises RequirementError, and never writes."""
    folder = folder or SHIPPED
    items = read_items(folder)
    homes = HOMES | {"table": TABLE_HOME}
    for name in (*homes.values(), "REQ-SAFE-ER-4"):
        if name not in items:
            raise RequirementError(f"{folder}: {name}.yml is missing or inactive; the verifier needs it back")
    for item in items.values():
        for field in item.fields:
            if homes.get(field, item.id) != item.id:
                raise wrong(item.path, field, f"has no effect here; set it in {homes[field]} alone")
    return Requirements(items, _limits(items), _table(items[TABLE_HOME]), items_sha256(items))


def _limits(items: Mapping[str, Requirement]) -> Limits:
    values = {name: items[home].fields.get(name) for name, home in HOMES.items()}
    try:
        return Limits.model_validate(values)
    except ValidationError as error:
        name, problem = field_problem(Limits, values, error)
        raise wrong(items[HOMES[name]].path, name, problem) from None


def _table(item: Requirement) -> tuple[FactorValue, ...]:
    records = item.fields.get("table")
    if not isinstance(records, list) or not all(isinstance(record, dict) for record in records):
        raise wrong(item.path, "table", "must be a list of rows, each with factor, value, label and in_scope")
    return read_table(records, item.path)
