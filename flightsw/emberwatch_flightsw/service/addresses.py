"""HOST:PORT on a command line."""

import re
from typing import Any, NamedTuple

import click


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


class AddressType(click.ParamType):  # type: ignore[type-arg]
    """With no host it is loopback, so that nothing listens to the network unless told to."""

    name = "HOST:PORT"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Address:
        found = re.fullmatch(
            r"(?:(?:\[([0-9a-fA-F:.]+)]|((?:[\w-]{1,63}\.)*[\w-]{0,63})):)?(\d{1,5})", str(value), re.A
        )
        if not found or int(found[3]) > 65535:
            self.fail(f"{value!r} is not HOST:PORT, as 127.0.0.1:7411 or [::1]:7411", param, ctx)
        return Address(found[1] or found[2] or "127.0.0.1", int(found[3]))
