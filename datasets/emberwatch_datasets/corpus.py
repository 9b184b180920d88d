"""A corpus: a folder of real frames with an `index.json` that splits and labels them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from pydantic import AfterValidator, BaseModel, NonNegativeInt, TypeAdapter, ValidationError

from emberwatch_flightsw import EmberwatchError, Frame, read_frame
from emberwatch_flightsw.arrays import Mask

Split = Literal["train", "test"]


class CorpusError(EmberwatchError):
    """A corpus that cannot be used."""


def _ordered(box: tuple[int, int, int, int]) -> tuple[int, int, int, int]:
    if box[0] >= box[1] or box[2] >= box[3]:
        raise ValueError("a box is [row0, row1, col0, col1], each start before its end")
    return box


Box = Annotated[
    tuple[NonNegativeInt, NonNegativeInt, NonNegativeInt, NonNegativeInt], AfterValidator(_ordered)
]


class Entry(BaseModel, frozen=True):
    file: str
    split: Split
    product: str | None = None
    fires: tuple[Box, ...] = ()
    """A frame that has any may also smoulder outside them, so it gives no negatives."""
    unsure: tuple[Box, ...] = ()
    """Left out of every count."""


@dataclass(frozen=True, eq=False)
class Crop:
    entry: Entry
    frame: Frame

    @property
    def name(self) -> str:
        return Path(self.entry.file).stem

    @property
    def unsure(self) -> Mask:
        mask = np.zeros(self.frame.shape, np.bool_)
        for top, bottom, left, right in self.entry.unsure:
            mask[top:bottom, left:right] = True
        return mask


def read_corpus(folder: Path, split: Split) -> list[Crop]:
    """Only the frames of `split` are opened."""
    index = folder / "index.json"
    try:
        entries = TypeAdapter(list[Entry]).validate_json(index.read_text("utf-8-sig", errors="replace"))
    except OSError as error:
        raise CorpusError(f"{index}: {error.strerror}; a corpus is a folder with an index.json") from error
    except ValidationError as error:
        first = error.errors()[0]
        place = "".join(
            f"entry {part + 1}: " if i == 0 and isinstance(part, int) else f"{part}: "
            for i, part in enumerate(first["loc"])
        )
        raise CorpusError(f"{index}: {place}{first['msg']}; correct it") from error
    splits: dict[str, Split] = {}
    for entry in entries:
        for scene in filter(None, (entry.product, entry.file)):
            if splits.setdefault(scene, entry.split) != entry.split:
                raise CorpusError(f"{index}: {scene} is in both splits; keep each scene in one")
    crops = [Crop(e, read_frame(folder / e.file.replace("\\", "/"))) for e in entries if e.split == split]
    for crop in crops:
        height, width = crop.frame.shape
        if any(box[0] >= height or box[2] >= width for box in crop.entry.fires + crop.entry.unsure):
            raise CorpusError(f"{index}: a box of {crop.entry.file} lies outside the frame; correct it")
    if not fire_free(crops):
        raise CorpusError(f"{index}: no {split} frame is free of fire; add one to serve as a background")
    return crops


def fire_free(crops: list[Crop]) -> list[Crop]:
    return [crop for crop in crops if not crop.entry.fires]
