"""What a flight engineer can set."""

from pydantic import Field

from ..link.packets import SATELLITE_NAME
from ..service.settings import Section
from ..timing import FRAME_BUDGET_S

MB = 10**6


class Frames(Section):
    budget_s: float = Field(default=FRAME_BUDGET_S, gt=0, le=3600)
    backlog: int = Field(default=3, ge=1)
    """This many frames waiting are reported."""
    hung_s: float = Field(default=120, gt=0, le=3600)
    """A frame that takes this long has crashed the worker."""
    crashes: int = Field(default=3, ge=1, le=100)
    chips: int = Field(default=50, ge=0, le=10_000)
    markers: int = Field(default=50, ge=0, le=10_000)


class Disk(Section):
    ring_mb: float = Field(default=2000, ge=0)
    aside_mb: float = Field(default=500, ge=0)
    outbox_mb: float = Field(default=256, ge=0.1)
    leave_free_mb: float = Field(default=200, ge=0)
    """Kept frames make way for this much, so that the imager has room for the next."""


class Link(Section):
    bits_per_s: int = Field(default=1_000_000, ge=300, le=10**10)
    timeout_s: float = Field(default=3, ge=0.1, le=60)
    """To connect and be answered. Five times this with no acknowledgement ends a contact."""
    health_s: float = Field(default=10, ge=0.1, le=30)


class Settings(Section):
    satellite: str | None = Field(default=None, pattern=f"^{SATELLITE_NAME}$")
    frames: Frames = Frames()
    disk: Disk = Disk()
    link: Link = Link()
