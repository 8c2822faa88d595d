"""Rectangles of a raster's cells."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from numpy.typing import NDArray


class Box(NamedTuple):
    """Its bottom and its right are just beyond it."""

    top: int
    left: int
    bottom: int
    right: int

    @property
    def corner(self) -> tuple[int, int]:
        return self.top, self.left

    @property
    def shape(self) -> tuple[int, int]:
        return max(self.bottom - self.top, 0), max(self.right - self.left, 0)

    @property
    def size(self) -> int:
        return self.shape[0] * self.shape[1]

    def __and__(self, other: Box) -> Box:
        return Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def grown(self, rows: int, cols: int) -> Box:
        return Box(self.top - rows, self.left - cols, self.bottom + rows, self.right + cols)

    def around(self, inner: Box) -> list[Box]:
        """Strips that hold its cells outside an inner box, each once."""
        if not inner.size:
            return [self]
        return [
            self._replace(bottom=inner.top),
            self._replace(top=inner.bottom),
            inner._replace(left=self.left, right=inner.left),
            inner._replace(left=inner.right, right=self.right),
        ]

    def within(self, outer: Box) -> tuple[slice, slice]:
        """Its place in an array of the outer box."""
        return (
            slice(self.top - outer.top, self.bottom - outer.top),
            slice(self.left - outer.left, self.right - outer.left),
        )


Patch: TypeAlias = tuple[Box, Sequence["NDArray[Any]"]]
"""A box, and its numbers in each band."""


def cut(patch: Patch, box: Box) -> Patch:
    """The part of a patch that lies in a box. It is a copy, so that the rest can be freed."""
    whole, arrays = patch
    part = whole & box
    return part, [array[part.within(whole)].copy() for array in arrays]
