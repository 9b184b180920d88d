"""The values of Table 1's factors."""

from enum import StrEnum


class Land(StrEnum):
    TEMPERATE_RAINFOREST = "temperate-rainforest"
    AGRICULTURAL = "agricultural"
    URBAN = "urban"
    INDUSTRIAL = "industrial"
    GRASSLAND = "grassland"
    DESERT = "desert"
    SEA = "sea"


class Size(StrEnum):
    SMALL = "small"
    SMALL_MEDIUM = "small-medium"
    MEDIUM_LARGE = "medium-large"
    LARGE = "large"


class Intensity(StrEnum):
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"


class Clouds(StrEnum):
    NONE = "none"
    LOW = "low"
    LOW_MEDIUM = "low-medium"
    MEDIUM_HIGH = "medium-high"
    HIGH = "high"


class Time(StrEnum):
    EARLY_MORNING = "early-morning"
    MIDDAY = "midday"
    LATE_AFTERNOON = "late-afternoon"
    NIGHT = "night"


class Season(StrEnum):
    WINTER = "winter"
    SPRING = "spring"
    SUMMER = "summer"
    AUTUMN = "autumn"


OUT_OF_SCOPE = (Land.DESERT, Land.SEA, Time.NIGHT)
