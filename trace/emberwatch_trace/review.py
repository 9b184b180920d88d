"""Records a review by renewing stamps. Every other byte of a file, comments included, is kept."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import cast

import yaml

from emberwatch_requirements import Requirement, suggestion

from .errors import TraceError


def accept(items: Mapping[str, Requirement], names: Collection[str]) -> dict[Path, bytes]:
    """The files that change when the items named, and their links both ways, are marked as reviewed."""
    for name in names:
        if name not in items:
            raise TraceError(f"--accept: there is no item {name}; {suggestion(name, items, 'give its ID')}")
    contents = {}
    for item in items.values():
        stamps = {
            parent: items[parent].stamp
            for parent, stamp in item.links.items()
            if stamp != items[parent].stamp and (item.id in names or parent in names)
        }
        review = item.review_stamp if item.id in names and not item.reviewed else None
        if stamps or review:
            contents[item.path] = _restamped(item.path.read_bytes().decode(), stamps, review).encode()
    return contents


def _restamped(text: str, stamps: Mapping[str, str], review: str | None) -> str:
    document = cast(yaml.MappingNode, yaml.compose(text, yaml.SafeLoader))
    pairs = {key.value: (key, value) for key, value in document.value}
    edits = []
    for link in pairs["links"][1].value if stamps else ():
        parent, stamp = link.value[0] if isinstance(link, yaml.MappingNode) else (link, link)
        if parent.value in stamps:
            edits.append((parent.end_mark.index, stamp.end_mark.index, f": {stamps[parent.value]}"))
    if review and "reviewed" in pairs:
        key, stamp = pairs["reviewed"]
        edits.append((key.end_mark.index, stamp.end_mark.index, f": {review}"))
    elif review:
        first = document.value[0][0].start_mark
        gap = ", " if document.flow_style else ("\r\n" if "\r\n" in text else "\n") + " " * first.column
        edits.append((first.index, first.index, f"reviewed: {review}{gap}"))
    for start, end, new in sorted(edits, reverse=True):
        text = text[:start] + new + text[end:]
    return text
