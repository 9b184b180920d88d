"""Where an alert stands with the operators. An incident stands where the highest of its alerts does."""

from enum import IntEnum


class Standing(IntEnum):
    """These numbers are stored. From `REVIEW` up, the services are told."""

    REJECTED = 0
    HOT_PLACE = 1
    REVIEW = 2
    AUTO = 3
    CONFIRMED = 4


UNDECIDED = (
    f"CASE WHEN place IS NOT NULL THEN {Standing.HOT_PLACE} WHEN tier = 'auto' THEN {Standing.AUTO} "
    f"ELSE {Standing.REVIEW} END"
)
"""SQL for an alert's standing before any decision."""
