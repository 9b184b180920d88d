"""Connected groups of a sparse set of pixels, at a cost that depends on the pixels and not the frame."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Integers, Pixels, ranges


@dataclass(frozen=True)
class Runs:
    """Unbroken stretches of pixels along rows, in raster order. `stops` are excluded."""

    rows: Integers
    starts: Integers
    stops: Integers

    @classmethod
    def of(cls, pixels: Pixels, width: int) -> "Runs":
        """`pixels` must not be empty."""
        rows, columns = np.divmod(pixels, width)
        opens = columns == 0
        opens[0] = True
        opens[1:] |= pixels[1:] != pixels[:-1] + 1
        first = opens.nonzero()[0]
        return cls(rows[first], columns[first], np.append(columns[first[1:] - 1], columns[-1]) + 1)

    @property
    def lengths(self) -> Integers:
        return self.stops - self.starts

    def groups(self, reach: int) -> Integers:
        """A label for each run, from 0 in raster order.

        Pixels are joined if they are at most `reach` rows and columns apart or, for 0, share a side.
        """
        stride = int(self.stops.max()) + 2 * reach + 1
        starts, stops = self.rows * stride + self.starts, self.rows * stride + self.stops
        below = np.arange(max(reach, 1) + 1)[:, None] * stride
        first = np.searchsorted(stops, starts + below - reach, "right").ravel()
        met = np.searchsorted(starts, stops + below + reach, "left").ravel() - first
        parent = np.arange(len(starts))
        one, other = np.repeat(np.tile(parent, len(below)), met), ranges(first, met)
        while (apart := one != other).any():
            one, other = one[apart], other[apart]
            np.minimum.at(parent, np.maximum(one, other), np.minimum(one, other))
            while ((grandparent := parent[parent]) != parent).any():
                parent = grandparent
            one, other = parent[one], parent[other]
        labels: Integers = (np.cumsum(parent == np.arange(len(parent))) - 1)[parent]
        return labels
