"""One hazard, requirement or assumption, as the rest of the project sees it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal

Kind = Literal["hazard", "safety", "requirement", "assumption"]


@dataclass(frozen=True)
class Requirement:
    id: str
    kind: Kind
    title: str
    text: str
    """With the item's limits filled in."""
    rationale: str
    source: str
    planned: bool
    judged: bool
    """Whether it needs a verdict from a report, beside its tests."""
    fields: Mapping[str, Any]
    """Its limits as numbers, its table as records, and any other attribute that its document declares."""
    path: Path
    links: Mapping[str, str | None]
    """Each parent, with the stamp that it had when the link was last reviewed."""
    stamp: str
    """Doorstop's fingerprint of the content, which links to this item must carry."""
    review_stamp: str
    """Doorstop's fingerprint of the content and the parents' IDs."""
    reviewed: bool
    """Whether the file's `reviewed` is `review_stamp`."""

    @property
    def parents(self) -> tuple[str, ...]:
        return tuple(self.links)


def items_sha256(items: Mapping[str, Requirement]) -> str:
    """Of what the items say. Line endings, comments and review stamps do not change it."""
    content = {
        item.id: [
            *(item.kind, item.title, item.text, item.rationale, item.source),
            *(item.planned, item.judged, item.fields, sorted(item.parents)),
        ]
        for item in items.values()
    }
    return sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
