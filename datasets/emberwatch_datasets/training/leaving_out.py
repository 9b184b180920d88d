"""Keeps whole train scenes out of training, so that `evaluate` can count false alarms on them."""

from collections import Counter
from collections.abc import Collection

from ..corpus import CorpusError, Crop, fire_free
from ..published import ALGORITHMS
from ..truth import count_groups


def split_backgrounds(crops: list[Crop], leave_out: Collection[str]) -> tuple[list[Crop], set[str]]:
    """The fire-free crops to train on, and the scenes that are left out.

    `leave_out` names scenes or their frames, or is "none". If it is empty, the hardest scene is left out.
    """
    backgrounds = fire_free(crops)
    scenes = {name: crop.entry.scene for crop in backgrounds for name in (crop.entry.scene, crop.name)}
    named = set(leave_out) - {"none"}
    if unknown := sorted(named - scenes.keys()):
        raise CorpusError(
            f"--leave-out {unknown[0]}: no fire-free train frame or scene has that name; "
            f"choose from {', '.join(crop.name for crop in backgrounds)}"
        )
    left_out = {scenes[name] for name in named} if leave_out else _hardest_scene(backgrounds)
    kept = [crop for crop in backgrounds if crop.entry.scene not in left_out]
    if not kept:
        raise CorpusError("--leave-out leaves no fire-free frame to train on; name fewer scenes")
    return kept, left_out


def _hardest_scene(backgrounds: list[Crop]) -> set[str]:
    """The one that fools the published algorithms most, unless it is the only one."""
    alarms: Counter[str] = Counter()
    for crop in backgrounds:
        for find in ALGORITHMS.values():
            alarms[crop.entry.scene] += count_groups(find(crop.frame) & ~crop.unsure)
    return {alarms.most_common(1)[0][0]} if len(alarms) > 1 else set()
