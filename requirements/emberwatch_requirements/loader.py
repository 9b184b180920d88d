"""Emberwatch's own requirements, with the limits and the table that the verifier judges against."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from .errors import RequirementError, wrong
from .items import Requirement, items_sha256
from .limits import HOMES, Limits
from .table import TABLE_HOME, FactorValue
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
    for field, home in homes.items():
        if field not in items[home].fields:
            raise wrong(items[home].path, field, "is missing; the verifier needs it back")
    limits = Limits(**{field: items[home].fields[field] for field, home in HOMES.items()})
    table = tuple(FactorValue(**record) for record in items[TABLE_HOME].fields["table"])
    return Requirements(items, limits, table, items_sha256(items))
