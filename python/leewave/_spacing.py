"""The size of a grid's cells, between the user's form and the engine's."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from . import _inputs

if TYPE_CHECKING:
    from ._native import _Spacing
    from ._types import Sizes, Spacing


def checked(spacing: Spacing | None) -> _Spacing | None:
    """As the compiled half takes it. That checks the sizes, and how many there are."""
    if spacing is None:
        return None
    wanted = "spacing must be (dy, dx), or (dz, dy, dx) on layers"
    if not (isinstance(spacing, tuple | list) or getattr(spacing, "ndim", 0) > 0):
        raise TypeError(f"{wanted}, not {spacing!r}")
    if len(spacing) not in (2, 3):
        raise ValueError(f"{wanted}, but has the length {len(spacing)}")
    *dz, dy, dx = (_inputs.floats(_inputs.numeric(size, "spacing"), "spacing") for size in spacing)
    if dz and dz[0].ndim:
        raise ValueError("dz in spacing must be one number")
    for name, sizes in (("dy", dy), ("dx", dx)):
        if sizes.ndim > 1:
            raise ValueError(
                f"{name} in spacing must be one number or one for every row, "
                f"but has the shape {sizes.shape}"
            )
    return dz[0].item() if dz else None, dy.ravel().tolist(), dx.ravel().tolist()


def given(spacing: _Spacing | None) -> Sizes | None:
    """The reverse of `checked`."""
    if spacing is None:
        return None
    dz, *by_row = spacing
    dy, dx = (sizes[0] if len(sizes) == 1 else np.array(sizes) for sizes in by_row)
    return (dy, dx) if dz is None else (dz, dy, dx)


def described(spacing: Sizes) -> str:
    """For a repr, with the range of any size that differs by row."""
    ends = (dict.fromkeys(f"{pick(size):.6g}" for pick in (np.min, np.max)) for size in spacing)
    return f"spacing=({', '.join(map(' to '.join, ends))})"
