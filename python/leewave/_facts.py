"""Builds the engine's grid from arrays, and takes it apart again for a pickle."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _inputs, _native, _spacing

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from ._types import EdgeCosts, Hex, Shape, Spacing, Wrap


def build(
    walls: ArrayLike | None,
    cost: ArrayLike | None,
    heights: ArrayLike | None,
    kinds: ArrayLike | None,
    edge_cost: EdgeCosts | None,
    hex: Hex | None,
    wrap: Wrap | None,
    spacing: Spacing | None,
    zero: str,
    like: _native.Grid | None = None,
    infinite: NDArray[np.uint8] | None = None,
) -> _native.Grid:
    """The grid that the arguments of `Grid` describe.

    It counts as read from the same files as `like`. `infinite` is as that function gives it.
    """
    _inputs.word(zero, "zero", "error", "free")
    for name, value in (("hex", hex), ("wrap", wrap)):
        if not isinstance(value, str | None):
            raise TypeError(f"{name} must be a name or None, not {value!r}")
    if not isinstance(edge_cost, Mapping | None):
        raise TypeError("edge_cost must be a dict from (down, right) to an array")
    edge_names = {offset: f"edge_cost[{offset!r}]" for offset in edge_cost or {}}
    given = {"walls": walls, "cost": cost, "heights": heights, "kinds": kinds}
    given |= {edge_names[offset]: costs for offset, costs in (edge_cost or {}).items()}
    shape, tables = _tables({name: value for name, value in given.items() if value is not None})

    mask = _wall_mask(tables.pop("walls")) if "walls" in tables else np.zeros(shape, bool)
    ground = None if kinds is None else _inputs.kinds(_stacked(tables.pop("kinds")), "kinds")
    if zero == "free" and cost is None:
        tables["cost"] = np.ones(shape)
    if walls is not None and "cost" in tables:
        costs = tables["cost"]
        is_cost = (costs >= 0 if zero == "free" else costs > 0) & (costs <= np.finfo(float).max)
        tables["cost"] = np.where(mask & ~is_cost, 1, costs)
    floats = {name: _inputs.floats(_stacked(table), name) for name, table in tables.items()}
    return _native.Grid.build(
        {
            "cols": shape[-1],
            "layers": shape[0] if len(shape) == 3 else None,
            "walls": _packed(mask),
            "infinite": infinite,
            "sources": like.sources() if like else [],
            "cost": floats.get("cost"),
            "heights": floats.get("heights"),
            "kinds": ground,
            "edge_cost": [(offset, floats[name]) for offset, name in edge_names.items()],
            "hex": hex,
            "wrap": wrap,
            "spacing": _spacing.checked(spacing),
            "zero_is_free": zero == "free",
        }
    )


def arguments(grid: _native.Grid) -> dict[str, Any]:
    """What `build` takes to make this grid, but for its single edges."""
    shape, kind, cost = grid.shape(), grid.kind(), grid.open_costs()
    return {
        "walls": grid.walls().reshape(shape),
        "cost": None if cost is None else cost.reshape(shape),
        "heights": grid.heights() if grid.has_heights() else None,
        "kinds": grid.kinds().reshape(shape) if grid.has_kinds() else None,
        "edge_cost": {offset: costs.reshape(shape) for offset, costs in grid.edge_costs()},
        "hex": kind["hex"],
        "wrap": kind["wrap"],
        "spacing": _spacing.given(grid.spacing()),
        "zero": "free" if kind["zero_is_free"] else "error",
    }


def infinite(grid: _native.Grid) -> NDArray[np.uint8] | None:
    """Those of the walls that an infinite cost alone has closed, packed, if there are any."""
    mask = grid.infinite()
    return _packed(mask) if mask.any() else None


def state(grid: _native.Grid) -> dict[str, Any]:
    """All that a grid holds, as plain values and arrays."""
    walls, kind = grid.walls(), grid.kind()
    # A wall remembers the cost that it will have once it is opened.
    cost = grid.open_costs()
    return {
        **kind,
        "cols": walls.shape[1],
        "walls": _packed(walls),
        "infinite": infinite(grid),
        "sources": grid.sources(),
        "cost": np.ones(walls.shape) if cost is None and kind["zero_is_free"] else cost,
        "heights": grid.heights() if grid.has_heights() else None,
        "kinds": grid.kinds() if grid.has_kinds() else None,
        "edge_cost": grid.edge_costs(),
        "edges": grid.edges(),
        "spacing": grid.spacing(),
    }


def restore(stored: dict[str, Any]) -> _native.Grid:
    """The reverse of `state`. Form 1 had only the columns, the walls and perhaps the costs."""
    facts: dict[str, Any] = dict.fromkeys(("layers", "cost", "heights", "hex", "wrap", "infinite"))
    facts |= {"edge_cost": [], "zero_is_free": False, "sources": [], "spacing": None}
    facts |= {"kinds": None, **stored}
    # A pickle from another machine may have the other byte order.
    for name in ("cost", "heights"):
        if facts[name] is not None:
            facts[name] = _inputs.floats(facts[name], name)
    facts["edge_cost"] = [
        (way, _inputs.floats(table, "edge_cost")) for way, table in facts["edge_cost"]
    ]
    grid = _native.Grid.build(facts)
    if "edges" in facts:
        starts, ends, costs = facts["edges"]
        grid.set_edges(_inputs.pairs(starts, ends), _inputs.floats(costs, "edges"), False)
    return grid


def _tables(given: Mapping[str, ArrayLike]) -> tuple[Shape, dict[str, NDArray[Any]]]:
    if not given:
        raise TypeError("give walls=, cost=, heights=, kinds= or edge_cost=")
    tables = {name: _inputs.table(value, name, layered=True) for name, value in given.items()}
    first, shape = next((name, table.shape) for name, table in tables.items())
    for name, table in tables.items():
        if table.shape != shape:
            raise ValueError(f"{name} has the shape {table.shape}, but {first} {shape}")
    return shape, tables


def _wall_mask(array: NDArray[Any]) -> NDArray[np.bool_]:
    if array.dtype.kind == "f" and (missing := np.isnan(array)).any():
        raise ValueError(f"walls is NaN at cell {_inputs.first_cell(missing)}; give True or False")
    return array.astype(bool, copy=False)


def _stacked(table: NDArray[Any]) -> NDArray[Any]:
    return table.reshape(-1, table.shape[-1])


def _packed(mask: NDArray[np.bool_]) -> NDArray[np.uint8]:
    return np.ascontiguousarray(_stacked(np.packbits(mask, axis=-1)))
