"""Turns a packet's declaration, a dataclass of annotated fields, into its bytes and back."""

import struct
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import cache
from math import isfinite
from typing import Any, ClassVar, Literal, get_args, get_origin, get_type_hints

TEXT, BYTES = "text", "bytes"
"""Codes of the fields that vary in length. They come last, and their lengths stand before them."""


@dataclass(frozen=True)
class Field:
    code: str
    """A code of the `struct` module, or `TEXT` or `BYTES`."""
    about: str
    unit: str = ""
    per_unit: int = 1
    """The value is the integer sent, divided by this."""
    limits: tuple[float, float] | None = None
    """Of the value, or of its length in bytes."""
    labels: tuple[Any, ...] = ()
    """Filled in for a `bool` or a `Literal`. A label is sent as its place, so only add to the end."""

    @property
    def varies(self) -> bool:
        return self.code in (TEXT, BYTES)


class Packet:
    apid: ClassVar[int]
    uplink: ClassVar[bool] = False


class Layout:
    """Big-endian. Text past its limit is cut, and a number past its limits is sent as the nearest one."""

    def __init__(self, kind: Any) -> None:
        self.kind = kind
        hints = get_type_hints(kind, include_extras=True)
        self.fields = {field.name: _declared(*get_args(hints[field.name])) for field in fields(kind)}
        self._fixed = struct.Struct(">" + "".join("H" if f.varies else f.code for f in self.fields.values()))
        self._limits = [_raw_limits(field) for field in self.fields.values()]
        most = sum(int(f.limits[1]) for f in self.fields.values() if f.varies and f.limits)
        self.sizes = range(self._fixed.size, self._fixed.size + most + 1)

    def pack(self, packet: Packet) -> bytes:
        raws, tail = [], b""
        for (name, field), limits in zip(self.fields.items(), self._limits, strict=True):
            raw = getattr(packet, name)
            if field.labels:
                raw = field.labels.index(raw)
            elif field.varies and limits:
                if field.code == TEXT:
                    raw = raw.encode(errors="replace")[: int(limits[1])].decode(errors="ignore").encode()
                tail += raw
                raw = len(raw)
            elif limits:
                raw = min(
                    max(raw if field.code == "f" else round(raw * field.per_unit), limits[0]), limits[1]
                )
            raws.append(raw)
        return self._fixed.pack(*raws) + tail

    def unpack(self, body: bytes) -> Any:
        """Raises `ValueError` unless `body` is exactly one packet, with every value within its limits."""
        if len(body) not in self.sizes:
            raise ValueError(f"{self.kind.__name__} cannot be {len(body)} bytes long")
        values, end = [], self._fixed.size
        raws = self._fixed.unpack_from(body)
        for (name, field), limits, raw in zip(self.fields.items(), self._limits, raws, strict=True):
            if limits and not (isfinite(raw) and limits[0] <= raw <= limits[1]):
                raise ValueError(f"{self.kind.__name__}.{name} cannot be {raw}")
            if field.labels:
                raw = field.labels[raw]
            elif field.varies:
                end += raw
                raw = body[end - raw : end].decode() if field.code == TEXT else body[end - raw : end]
            elif field.per_unit != 1:
                raw /= field.per_unit
            values.append(raw)
        if end != len(body):
            raise ValueError(f"{self.kind.__name__} declares {end} bytes and has {len(body)}")
        return self.kind(*values)


layout_of: Callable[[type], Layout] = cache(Layout)


def _declared(annotation: Any, field: Field) -> Field:
    if annotation is bool:
        return replace(field, labels=(False, True))
    return replace(field, labels=get_args(annotation)) if get_origin(annotation) is Literal else field


def _raw_limits(field: Field) -> tuple[float, float] | None:
    if field.labels:
        return 0, len(field.labels) - 1
    if field.limits:
        return field.limits[0] * field.per_unit, field.limits[1] * field.per_unit
    if field.code.endswith("s"):
        return None
    values = 1 << 8 * struct.calcsize(">" + field.code)
    return (0, values - 1) if field.code.isupper() else (-values // 2, values // 2 - 1)
