"""Names for type checkers, and which options each kind of question takes."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import IO, Any, Literal, TypeAlias, TypedDict

from numpy.typing import ArrayLike, NDArray

# Two or three ints. As in NumPy's shapes, Any lets a result pass for whichever the user expects.
Cell: TypeAlias = tuple[Any, ...]
Shape: TypeAlias = tuple[Any, ...]
OneCell: TypeAlias = tuple[int, int] | tuple[int, int, int]
Cells: TypeAlias = ArrayLike | Iterable[ArrayLike]
Reason: TypeAlias = Literal[
    "start_blocked", "goal_blocked", "too_narrow", "disconnected", "over_limit"
]
Hex: TypeAlias = Literal["odd-r", "even-r", "odd-q", "even-q"]
Wrap: TypeAlias = Literal["rows", "cols", "both"]
EdgeCosts: TypeAlias = Mapping[tuple[int, int], ArrayLike]
Spacing: TypeAlias = Sequence[ArrayLike] | NDArray[Any]
# Two or three sizes, each a float or an array with one for every row.
Sizes: TypeAlias = tuple[Any, ...]
Source: TypeAlias = str | PathLike[str] | IO[str] | IO[bytes]


class Facts(TypedDict, total=False):
    walls: ArrayLike | None
    cost: ArrayLike | None
    heights: ArrayLike | None
    kinds: ArrayLike | None
    edge_cost: EdgeCosts | None
    hex: Hex | None
    wrap: Wrap | None
    spacing: Spacing | None
    zero: Literal["error", "free"]


class Movement(TypedDict, total=False):
    moves: int | Literal["knight", "any", "continuous"]
    corners: Literal["never", "one", "always"]
    diagonal_cost: float
    unit: int
    radius: float
    step: Iterable[tuple[int, int] | tuple[int, int, float]]
    cost_rule: Literal["enter", "mean"]
    max_climb: float | None
    max_drop: float | None
    climb_cost: float
    drop_cost: float
    slope_cost: Literal["tobler"] | Iterable[Sequence[float]] | NDArray[Any] | None
    inflate: float
    inflate_cost: float
    kind_costs: Mapping[Any, float] | None
    other_cost: float | None


class BottleneckOptions(Movement, total=False):
    avoid: Cells | None


class RasterOptions(Movement, total=False):
    max_cost: float | None


class FieldOptions(RasterOptions, total=False):
    within: float
    avoid: Cells | None


class BatchOptions(FieldOptions, total=False):
    fewest_turns: bool
    turn_cost: float
    turn_rule: Literal["each", "angle"]
    heading: Literal["up", "down", "left", "right"] | None
    escape: bool
    smooth: bool


class PathOptions(BatchOptions, total=False):
    via: Cells | None
    best_order: bool
    closest: bool
