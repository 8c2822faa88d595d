"""From what users pass to what the compiled half takes. Nothing here changes its argument."""

from __future__ import annotations

import numbers
import operator
from collections.abc import Iterator, Set
from typing import TYPE_CHECKING, Any

import numpy as np

from ._native import MAX_CELLS

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from ._types import Cell, Cells


def _array(value: object, name: str) -> NDArray[Any]:
    if hasattr(value, "mask") and np.ma.is_masked(value):
        raise ValueError(f"{name} has masked items; say what they mean with its filled() method")
    try:
        return np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{name} must have rows of equal length") from error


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


def table(value: ArrayLike, name: str) -> NDArray[Any]:
    """A numeric array that has the shape of a grid."""
    array = numeric(value, name)
    if array.ndim != 2:
        raise ValueError(f"{name} must have 2 dimensions, but has the shape {array.shape}")
    if not 0 < array.size <= MAX_CELLS:
        rows, cols = array.shape
        problem = f"too large; the most is {MAX_CELLS} cells" if array.size else "empty"
        raise ValueError(f"{name} of {rows}x{cols} is {problem}")
    return array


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


def first_cell(mask: NDArray[np.bool_]) -> str:
    """The first cell where `mask` is set, for a message."""
    return "{},{}".format(*np.unravel_index(mask.argmax(), mask.shape))


def whole(value: Any, name: str, least: int, most: int) -> int:
    """An integer within bounds."""
    if not isinstance(value, numbers.Integral):
        raise TypeError(f"{name} must be a whole number, not {value!r}")
    if not least <= int(value) <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {value}")
    return operator.index(value)


def cells(value: Cells, name: str) -> Cell | NDArray[np.int64]:
    """One cell as a tuple, or any number as a new (N, 2) array."""
    # The usual case is spared NumPy's microseconds.
    if type(value) is tuple and len(value) == 2:
        row, col = value
        if type(row) is type(col) is int and 0 <= row <= MAX_CELLS and 0 <= col <= MAX_CELLS:
            return row, col
    array = _integers(list(value) if isinstance(value, Set | Iterator) else value, name)
    if array.shape in ((0,), (0, 2)):
        return np.empty((0, 2), np.int64)
    if array.ndim > 2 or array.shape[-1] != 2:
        raise ValueError(f"{name} must have the shape (2,) or (N, 2), not {array.shape}")
    pairs = array.reshape(-1, 2)
    if pairs.min() < 0 or int(pairs.max()) > MAX_CELLS:
        row, col = next(pair for pair in pairs.tolist() if min(pair) < 0 or max(pair) > MAX_CELLS)
        raise IndexError(
            f"cell {row},{col} is outside the grid; cells are (row, col), counted from 0, "
            "and negative numbers do not wrap"
        )
    if array.ndim == 1:
        return int(array[0]), int(array[1])
    return np.array(pairs, np.int64, order="C")


def _integers(value: object, name: str) -> NDArray[Any]:
    array = _array(value, name)
    if array.ndim and (array.dtype.kind in "iu" or array.size == 0):
        return array
    # Integers that share no integer type, such as huge ones, have become floats or objects.
    if array.ndim and (array.dtype == object or not isinstance(value, np.ndarray)):
        items = np.asarray(value, dtype=object)
        kinds = {type(item) for item in items.flat}
        if bool not in kinds and all(issubclass(kind, numbers.Integral) for kind in kinds):
            return items
    found = array.dtype if array.ndim else repr(value)
    raise TypeError(f"{name} must be (row, col) in whole numbers, or a list of such, not {found}")


def cell(value: ArrayLike, name: str) -> Cell:
    """Exactly one cell."""
    found = cells(value, name)
    if not isinstance(found, tuple):
        raise ValueError(f"{name} must be one (row, col), but has the shape {found.shape}")
    return found


def cell_array(value: Cells, name: str) -> NDArray[np.int64]:
    """One cell or many as an (N, 2) array."""
    return np.asarray(cells(value, name), np.int64).reshape(-1, 2)


def pairs(starts: Cells, goals: Cells) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Equally many starts and goals. A single cell on one side pairs with all on the other."""
    sides = cells(starts, "starts"), cells(goals, "goals")
    counts = {len(side) for side in sides if not isinstance(side, tuple)} or {1}
    if len(counts) > 1:
        raise ValueError(f"there are {len(sides[0])} starts but {len(sides[1])} goals")
    shape = counts.pop(), 2
    first, second = (np.ascontiguousarray(np.broadcast_to(side, shape), np.int64) for side in sides)
    return first, second


def threads(value: int | None) -> int:
    """A number of threads, where 0 is one for each core."""
    return 0 if value is None else whole(value, "threads", 1, MAX_CELLS)
