"""Pictures, for Jupyter and for files."""

from __future__ import annotations

import warnings
from typing import TYPE_CHECKING

from . import _inputs

if TYPE_CHECKING:
    from os import PathLike

    from . import _native

_LARGEST_SCALE = 2**32 - 1


class Drawn:
    """Something that shows as a picture in Jupyter, and that saves one."""

    __slots__ = ()

    def _picture(self) -> _native.Picture:
        """Raises ValueError, with the reason, if there is nothing to draw from."""
        raise NotImplementedError

    def _worksheet(self) -> _native.Picture:
        """The picture with anything that only its worksheet shows."""
        return self._picture()

    def _repr_png_(self) -> bytes | None:
        try:
            picture = self._picture()
        except ValueError:
            return None
        return picture.png()

    def save(
        self,
        file: str | PathLike[str],
        *,
        scale: int | None = None,
        crop: bool = False,
        bare: bool = False,
        overwrite: bool = False,
    ) -> None:
        """Write a picture (.png, .svg) or a film (.gif), whole or not at all.

        It warns if the cells are too small for labels or thin walls.

        Args:
            file: Its ending picks the format.
            scale: The pixels to a cell. By default a small map is enlarged to suit a slide.
            crop: Show only the part of the map that was reached.
            bare: Leave out the coordinates, the colour scale and the caption.
            overwrite: Allow `file` to be one that the map was read from.
        """
        self._save(file, scale, crop=crop, bare=bare, worksheet=False, overwrite=overwrite)

    def _save(self, file: str | PathLike[str], scale: int | None, **flags: bool) -> None:
        pixels = None if scale is None else _inputs.whole(scale, "scale", 1, _LARGEST_SCALE)
        switches = [_inputs.switch(flag, name) for name, flag in flags.items()]
        picture = self._worksheet() if flags["worksheet"] else self._picture()
        if note := picture.save(file, pixels, switches):
            warnings.warn(f"{note}; scale= sets that", stacklevel=3)


class Lesson(Drawn):
    """A puzzle that can also be drawn without its answer."""

    __slots__ = ()

    def save_worksheet(
        self, file: str | PathLike[str], *, scale: int | None = None, overwrite: bool = False
    ) -> None:
        """Write the puzzle without its answer, as a .png or .svg to be solved by hand.

        That of Lee's wave has instructions, and the seed of a map from `leewave.generate`.
        """
        self._save(file, scale, crop=False, bare=False, worksheet=True, overwrite=overwrite)
