"""Random maps. A seed gives the same map on every platform, and the same as the command's."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from . import _inputs, _native
from ._files import Map

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ._types import Hex

__all__ = ["board", "field", "maze"]


def field(
    shape: tuple[int, int],
    walls: int,
    *,
    seed: int,
    solvable: bool = False,
    hex: Hex | None = None,
) -> Map:
    """A map with exactly `walls` walls. Its ends, bottom left and top right, stay free.

    With `solvable` there is a path between them; too many walls for that are a ValueError that
    says the most. `hex` makes the cells hexagons.

    >>> field((4, 5), 6, seed=1)
    <Map 4x5: 14 free cells>
    """
    shape, walls, seed = _shape(shape), _count(walls, "walls"), _seed(seed)
    solvable = _inputs.switch(solvable, "solvable")
    grid, (start, goal) = _native.random_field(shape, walls, seed, solvable, hex)
    given = {"shape": shape, "walls": walls, "seed": seed, "solvable": solvable, "hex": hex}
    return Map._with_ends(grid, start, goal, ("field", given))


def maze(shape: tuple[int, int], *, seed: int) -> Map:
    """A maze of one-cell corridors. Its ends are the two openings in its outer wall.

    >>> made = maze((9, 9), seed=1)
    >>> made.path(*made.ends()).status
    'found'
    """
    shape, seed = _shape(shape), _seed(seed)
    grid, (start, goal) = _native.random_maze(shape, seed)
    return Map._with_ends(grid, start, goal, ("maze", {"shape": shape, "seed": seed}))


def board(shape: tuple[int, int], fish: int, *, seed: int) -> NDArray[np.uint32]:
    """A board for `leewave.forage` with one shark and exactly `fish` fish, of sizes 1 to 6."""
    return _native.random_board(_shape(shape), _count(fish, "fish"), _seed(seed))


def _shape(shape: tuple[int, int]) -> tuple[int, int]:
    rows, cols = (_inputs.whole(side, "each side of shape", 1, _native.MAX_CELLS) for side in shape)
    return rows, cols


def _count(count: int, name: str) -> int:
    return _inputs.whole(count, name, 0, sys.maxsize)


def _seed(seed: int) -> int:
    return _inputs.whole(seed, "seed", 0, 2**64 - 1)
