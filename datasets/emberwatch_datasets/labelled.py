"""Real frames to verify on, with what is known of their fires: a corpus, or the layout of Pereira et al."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from emberwatch_flightsw import FrameError
from emberwatch_flightsw.arrays import Mask
from emberwatch_flightsw.readers.geotiff import open_geotiff

from .corpus import INDEX, CorpusError, Crop, Entry, read_crop, read_index
from .truth import Footprint, groups_of

_MANUAL = "v1"
# Pereira et al. drew v1 by hand. The rest are algorithms' masks, the best first.
_MASK_KINDS = (
    _MANUAL,
    "voting",
    "schroeder",
    "intersection",
    "kumar-roy",
    "goli_v2",
    "murphy",
    "v2",
    "masks",
)
_MASK_FOLDERS = ("voting", "intersection", "masks")
_PATCH = re.compile(rf"(.+?)(?:_({'|'.join(_MASK_KINDS)}))?_(p\d+)\.tiff?", re.IGNORECASE)


@dataclass(frozen=True)
class Labelled:
    """One frame, not yet opened."""

    folder: Path
    entry: Entry
    mask: str | None = None
    """Its fires, pixel by pixel."""
    exact: bool = False
    """Whether the mask has every burning pixel, as an algorithm's does not."""
    other_masks: tuple[str, ...] = ()
    """A pixel in one of these is no proof of fire, but the frame is then not taken to be free of it."""
    labelled: bool = True
    """False for a patch of a scene with no masks, which may only be missing."""

    def open(self) -> tuple[Crop, list[Footprint], bool]:
        """The frame, its fires, and whether it is free of fire. Labels that nearly touch are one fire."""
        crop = read_crop(self.folder, self.entry)
        burning = self._read_mask(self.mask, crop) if self.mask else np.zeros(crop.frame.shape, np.bool_)
        for top, bottom, left, right in self.entry.fires:
            burning[top:bottom, left:right] = True
        rows, columns, groups = groups_of(burning & ~crop.unsure)
        fires = [(rows[groups == group], columns[groups == group]) for group in np.unique(groups)]
        hinted = burning.any() or any(self._read_mask(mask, crop).any() for mask in self.other_masks)
        return crop, fires, not hinted

    def _read_mask(self, file: str, crop: Crop) -> Mask:
        path = self.folder / file
        try:
            with open_geotiff(path) as raster:
                if raster.shape != crop.frame.shape or raster.count != 1:
                    raise FrameError(
                        f"it is not one band the size of {self.entry.file}; use that patch's mask"
                    )
                mask: Mask = raster.read(1) > 0
        except FrameError as error:
            raise CorpusError(f"{path}: {error}") from error
        return mask


def list_labelled(folder: Path) -> list[Labelled]:
    """The test split of a folder with an index, or else the patches under it."""
    if not (folder / INDEX).exists():
        return _list_patches(folder)
    frames = [Labelled(folder, entry) for entry in read_index(folder) if entry.split == "test"]
    if not frames:
        raise CorpusError(f'{folder / INDEX}: no frame has the split "test"; give it to those to verify on')
    return frames


def labelled_sha256(frames: Iterable[Labelled]) -> str:
    """Of the labels and the imagery, wherever the folder lies."""
    digest = hashlib.sha256()
    for frame in frames:
        digest.update(repr((frame.entry.model_dump(), frame.mask, frame.exact, frame.other_masks)).encode())
        for name in filter(None, (frame.entry.file, frame.mask, *frame.other_masks)):
            path = frame.folder / name
            if not path.exists():
                raise CorpusError(f"{path}: there is no such frame; correct its name in {INDEX}")
            # An MTL file stands for the bands beside it.
            beside = path.parent.glob(f"{path.stem[:-3]}*") if path.stem.upper().endswith("_MTL") else [path]
            for file in sorted(filter(Path.is_file, path.rglob("*") if path.is_dir() else beside)):
                with file.open("rb") as stream:
                    digest.update(hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()


def _list_patches(folder: Path) -> list[Labelled]:
    """That data set leaves out a mask that would be empty. Each scene is judged by its best kind of mask."""
    images: dict[tuple[str, str], str] = {}
    masks: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    kinds: dict[str, set[str]] = defaultdict(set)
    for path in sorted(folder.rglob("*")):
        file = path.relative_to(folder)
        if (named := _PATCH.fullmatch(file.name)) and not any(part.startswith(".") for part in file.parts):
            scene, tag, number = named.groups()
            folders = (part.lower() for part in reversed(file.parent.parts))
            if kind := (tag or next((part for part in folders if part in _MASK_FOLDERS), "")).lower():
                masks[scene, number][kind] = file.as_posix()
                kinds[scene].add(kind)
            else:
                images[scene, number] = file.as_posix()
    if not images:
        raise CorpusError(
            f"{folder}: it has no {INDEX}, and no patches named as SCENE_p00123.tif; pass a corpus's folder"
        )
    if not images.keys() & masks.keys():
        raise CorpusError(
            f"{folder}: no patch has a mask named as SCENE_Schroeder_p00123.tif; "
            "pass the folder that holds both the patches and their masks"
        )
    patches = []
    for (scene, number), image in images.items():
        own, best = masks[scene, number], min(kinds[scene], key=_MASK_KINDS.index, default="")
        others = () if best == _MANUAL else tuple(file for kind, file in own.items() if kind != best)
        entry = Entry(file=image, split="test", product=scene)
        patches.append(Labelled(folder, entry, own.get(best), best == _MANUAL, others, bool(best)))
    return patches
