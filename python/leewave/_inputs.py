"""From what users pass to what the compiled half takes. Nothing here changes its argument."""

from __future__ import annotations

import itertools
import numbers
import operator
from collections import deque
from collections.abc import Iterator, Set
from typing import TYPE_CHECKING, Any

import numpy as np

from ._errors import MaskError
from ._native import MAX_CELLS

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from ._types import Cell, Cells, Shape


def _array(value: object, name: str) -> NDArray[Any]:
    value = _revealed(value)
    if _has_masked_items(value):
        raise MaskError(f"{name} has masked items; say what they mean with its filled() method")
    try:
        return np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{name} must have rows of equal length") from error


def _revealed(value: Any) -> Any:
    """A lazy array as the one that it stands for, with any mask that `np.asarray` would drop."""
    if not hasattr(value, "__array__") or isinstance(value, np.ndarray | np.generic):
        return value
    if callable(getattr(value, "compute", None)):
        value = value.compute()
    return value if _is_masked(value) else np.asanyarray(value)


def _has_masked_items(value: object) -> bool:
    """Whether `np.asarray` would drop a mask, even another package's or a listed row's."""
    level: list[Any] = [value]
    # The whole, its layers, their rows and their items.
    for _ in range(4):
        kinds = set(map(type, level))
        if kinds <= {bool, int, float}:
            break
        if not kinds <= {list, tuple}:
            if any(_is_masked(_revealed(item)) for item in level):
                return True
            level = [item for item in level if isinstance(item, list | tuple | deque)]
        level = list(itertools.chain.from_iterable(level))
    return False


def _is_masked(array: Any) -> bool:
    if not hasattr(array, "mask"):
        return False
    if isinstance(array.mask, np.ndarray | np.bool_ | bool):
        return bool(np.count_nonzero(array.mask))
    return bool(np.ma.is_masked(array))


def numeric(value: object, name: str) -> NDArray[Any]:
    """An array of booleans, integers or floats, in any layout."""
    array = _array(value, name)
    if array.dtype == object and all(isinstance(x, numbers.Real | np.bool_) for x in array.flat):
        try:
            return array.astype(np.float64)
        except OverflowError as error:
            raise ValueError(f"{name} holds a number too large for float64") from error
    if array.dtype.kind not in "biuf":
        found = type(value).__name__ if array.ndim == 0 else f"items of type {array.dtype}"
        raise TypeError(f"{name} must hold booleans or real numbers, not {found}")
    return array


def table(value: ArrayLike, name: str, layered: bool = False) -> NDArray[Any]:
    """A numeric array that has the shape of a grid."""
    array = numeric(value, name)
    if array.ndim != 2 and not (layered and array.ndim == 3):
        wanted = "2 dimensions, or 3 for layers" if layered else "2 dimensions"
        raise ValueError(f"{name} must have {wanted}, but has the shape {array.shape}")
    if not 0 < array.size <= MAX_CELLS:
        problem = f"too large; the most is {MAX_CELLS} cells" if array.size else "empty"
        raise ValueError(f"{name} of {size(array.shape)} is {problem}")
    return array


def size(shape: Shape) -> str:
    """A shape, for a message."""
    return "x".join(map(str, shape))


def floats(array: NDArray[Any], name: str) -> NDArray[np.float64]:
    """The array as row-major float64. A longer float must not become infinity, which is a wall."""
    try:
        with np.errstate(over="raise"):
            return np.require(array, np.float64, ["C", "A"])
    except FloatingPointError as error:
        raise ValueError(f"{name} holds a number too large for float64") from error


def one_each(value: ArrayLike, count: int, name: str) -> NDArray[np.float64]:
    """`count` floats, from as many numbers or from a single one."""
    array = floats(numeric(value, name), name)
    if array.shape not in ((), (count,)):
        raise ValueError(f"{name} must be one number or {count}, but has the shape {array.shape}")
    return np.full(count, array)


def kinds(array: NDArray[Any], name: str) -> NDArray[np.uint8]:
    """The array as row-major kinds of ground, none of which may wrap round or be cut."""
    if array.dtype != np.uint8:
        is_kind = (array >= 0) & (array <= 255) & (np.floor(array) == array)
        if not is_kind.all():
            raise ValueError(f"{name} must be whole, from 0 to 255, not {array[~is_kind].flat[0]}")
    return np.require(array, np.uint8, ["C", "A"])


def first_cell(mask: NDArray[np.bool_]) -> str:
    """The first cell where `mask` is set, for a message."""
    return ",".join(map(str, np.unravel_index(mask.argmax(), mask.shape)))


def whole(value: Any, name: str, least: int, most: int) -> int:
    """An integer within bounds."""
    if not isinstance(value, numbers.Integral):
        raise TypeError(f"{name} must be a whole number, not {value!r}")
    if not least <= int(value) <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {value}")
    return operator.index(value)


def switch(value: object, name: str) -> bool:
    """True or False. A list would be true whatever it held."""
    if not isinstance(value, numbers.Integral | np.bool_):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def word(value: object, name: str, *choices: str) -> str:
    """One name, which is among the `choices` if there are any."""
    problem = f"{name} must be {' or '.join(map(repr, choices)) or 'one name'}, not {value!r}"
    if not isinstance(value, str):
        raise TypeError(problem)
    if choices and value not in choices:
        raise ValueError(problem)
    return value


def cells(value: Cells, name: str, shape: Shape | None = None) -> Cell | NDArray[np.int64]:
    """One cell as a tuple, or any number as a new (N, 2) array.

    The engine stacks layers as the rows of one grid, and the cells come back in those rows.
    """
    flat = shape is None or len(shape) == 2
    # The usual case is spared NumPy's microseconds.
    if flat and type(value) is tuple and len(value) == 2:
        row, col = value
        if type(row) is type(col) is int and 0 <= row <= MAX_CELLS and 0 <= col <= MAX_CELLS:
            return row, col
    given = coordinates(value, name, shape)
    listed = given.reshape(-1, given.shape[-1])
    # The engine checks a flat grid's cells itself, but cannot see a row run into the next layer.
    limits = (MAX_CELLS + 1,) * 2 if flat or shape is None else shape
    if len(listed) and (listed.min() < 0 or listed.max() >= min(limits)):
        inside = on_grid(listed, limits)
        if not inside.all():
            grid = f"{size(shape)} grid" if shape else "grid"
            raise IndexError(
                f"cell {','.join(map(str, listed[inside.argmin()]))} is outside the {grid}; "
                f"cells are {_form(shape)}, counted from 0, and negative numbers do not wrap"
            )
    array = np.array(listed, np.int64, order="C")
    if not flat:
        array[:, 1] += array[:, 0] * limits[1]
        array = array[:, 1:].copy()
    return tuple(array[0].tolist()) if given.ndim == 1 else array


def coordinates(value: Cells, name: str, shape: Shape | None) -> NDArray[Any]:
    """One cell or a list of them in the user's own numbers, which may lie off the grid."""
    width = len(shape) if shape else 2
    if isinstance(value, Set | Iterator):
        value = list(value)
    by_axis = stacked_axes(value, name, width)
    array = _array(value, name) if by_axis is None else by_axis
    if array.dtype == bool and array.ndim > 1 and by_axis is None:
        if array.shape != (shape or array.shape[:2]):
            wanted = f"the grid's shape {shape}" if shape else "2 dimensions"
            raise ValueError(f"a mask for {name} must have {wanted}, not {array.shape}")
        return np.argwhere(array)
    if array.shape in ((0,), (0, width)):
        return np.empty((0, width), np.int64)
    array = _integers(value if by_axis is None else array, array, name, shape)
    if array.ndim > 2 or array.shape[-1] != width:
        cure = "; for a mask, give booleans" * (array.shape == shape)
        raise ValueError(
            f"{name} must have the shape ({width},) or (N, {width}), not {array.shape}{cure}"
        )
    return array


def stacked_axes(value: object, name: str, width: int) -> NDArray[Any] | None:
    """A tuple of arrays, one for each axis as from `np.where`, as an (N, width) array."""
    if not isinstance(value, tuple) or not any(getattr(part, "ndim", 0) for part in value):
        return None
    parts = [_array(part, name) for part in value]
    # These could as well be cells, or lists of cells such as the starts and the goals.
    is_mixed = any(isinstance(part, list | tuple) for part in value)
    are_lists = all(part.ndim > 1 and part.shape[-1] == width for part in parts)
    if len(parts) != width or is_mixed or are_lists:
        raise TypeError(
            f"{name} is a tuple with arrays in it, so it must be {width} flat arrays, one for "
            "each axis, as from np.where; if they are cells, give them in a list"
        )
    try:
        return np.stack(np.broadcast_arrays(*parts), axis=-1).reshape(-1, width)
    except ValueError as error:
        raise ValueError(f"the arrays in {name} must be equally long") from error


def on_grid(listed: NDArray[Any], shape: Shape) -> NDArray[np.bool_]:
    """Which of the `coordinates` name a cell."""
    return np.asarray(((listed >= 0) & (listed < shape)).all(axis=-1), bool)


def _integers(value: object, array: NDArray[Any], name: str, shape: Shape | None) -> NDArray[Any]:
    if array.ndim and (array.dtype.kind in "iu" or array.size == 0):
        return array
    # Integers that share no integer type, such as huge ones, have become floats or objects.
    if array.ndim and (array.dtype == object or not isinstance(value, np.ndarray)):
        items = np.asarray(value, dtype=object)
        kinds = {type(item) for item in items.flat}
        if bool not in kinds and all(issubclass(kind, numbers.Integral) for kind in kinds):
            return items
    found = array.dtype if array.ndim else repr(value)
    raise TypeError(
        f"{name} must be {_form(shape)} in whole numbers, a list of such or a mask, not {found}"
    )


def _form(shape: Shape | None) -> str:
    return "(layer, row, col)" if shape and len(shape) == 3 else "(row, col)"


def cell(value: ArrayLike, name: str, shape: Shape | None = None) -> Cell:
    """Exactly one cell."""
    found = cells(value, name, shape)
    if not isinstance(found, tuple):
        raise TypeError(f"{name} must be one {_form(shape)}, not a list of {len(found)}")
    return found


def cell_array(value: Cells, name: str, shape: Shape | None = None) -> NDArray[np.int64]:
    """One cell or many as an (N, 2) array."""
    return np.asarray(cells(value, name, shape), np.int64).reshape(-1, 2)


def pairs(
    starts: Cells, goals: Cells, shape: Shape | None = None
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Equally many starts and goals. A single cell on one side pairs with all on the other."""
    sides = cells(starts, "starts", shape), cells(goals, "goals", shape)
    counts = {len(side) for side in sides if not isinstance(side, tuple)} or {1}
    if len(counts) > 1:
        raise ValueError(f"there are {len(sides[0])} starts but {len(sides[1])} goals")
    both = counts.pop(), 2
    first, second = (np.ascontiguousarray(np.broadcast_to(side, both), np.int64) for side in sides)
    return first, second


def unstacked(array: NDArray[np.int64], shape: Shape) -> NDArray[np.int64]:
    """The engine's cells as the user's: the reverse of `cells`. -1, for no cell, stays -1."""
    if len(shape) == 2:
        return array
    layers, rows = np.divmod(array[..., 0], shape[1])
    return np.stack([layers, np.where(layers < 0, -1, rows), array[..., 1]], axis=-1)


def steps(value: Any) -> list[tuple[tuple[int, int], float]]:
    """Leaps as offsets with their lengths."""
    wanted = "step must be a list of (down, right) or (down, right, length)"
    try:
        leaps = [tuple(leap) for leap in value]
    except TypeError as error:
        raise TypeError(f"{wanted}, not {value!r}") from error
    if not leaps or any(len(leap) not in (2, 3) for leap in leaps):
        raise ValueError(f"{wanted}, not {value!r}")

    def offset(number: object) -> int:
        return whole(number, "the offset of a step", -MAX_CELLS, MAX_CELLS)

    return [
        ((offset(down), offset(right)), one_each(length or 1, 1, "the length of a step").item())
        for down, right, *length in leaps
    ]


def slopes(value: object) -> str | list[tuple[float, ...]]:
    """A slope cost: its name, or its rows."""
    if isinstance(value, str):
        return value
    wanted = "slope_cost must be 'tobler' or a list of (slope, factor)"
    if isinstance(value, Set | Iterator):
        value = list(value)
    if not (isinstance(value, list | tuple) or hasattr(value, "__array__")):
        raise TypeError(f"{wanted}, not {value!r}")
    rows = floats(numeric(value, "slope_cost"), "slope_cost")
    if rows.shape[1:] != (2,):
        raise ValueError(f"{wanted}, but has the shape {rows.shape}")
    return list(map(tuple, rows.tolist()))


def threads(value: int | None) -> int:
    """A number of threads, where 0 is one for each core."""
    return 0 if value is None else whole(value, "threads", 1, MAX_CELLS)
