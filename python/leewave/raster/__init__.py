"""Cost distance on xarray's rasters, also those that Dask holds and memory does not.

>>> import xarray
>>> from leewave.raster import cost_distance
>>> friction = xarray.DataArray([[1, 1, 3]], coords={"y": [15], "x": [15, 45, 75]})
>>> cost_distance(friction, [(20, 10)]).values
array([[ 0., 30., 90.]])
"""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from .. import _geojson, _inputs

try:
    from dask.base import is_dask_collection
    from xarray import DataArray

    from ._frame import Frame
    from ._search import Search
    from ._sources import Mask, Points
    from ._terrain import Terrain
    from ._window import Window, line_of
except ModuleNotFoundError as error:
    cure = "install leewave with its extra, as in pip install '.[raster]'"
    raise ModuleNotFoundError(f"leewave.raster needs {error.name}; {cure}") from error

if TYPE_CHECKING:
    from collections.abc import Iterable

    import numpy as np
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Unpack

    from .._types import RasterOptions

__all__ = ["Route", "cost_distance", "least_cost_path"]


class Route(NamedTuple):
    """What `least_cost_path` finds. shapely and geopandas take it as a GeoJSON Feature."""

    line: NDArray[np.float64]
    """The x and y of the centre of every cell from the start to the goal, as an (N, 2) array.

    With ``moves="continuous"`` it has only the ends and the bends.
    """
    cost: float

    @property
    def approximate(self) -> bool:
        """Whether it has ``moves="continuous"``. All other routes are exact."""
        return isinstance(self, ApproximateRoute)

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        # It takes the row first, so y.
        geometry = _geojson.geometry(self.line[:, ::-1], (), None)
        properties = {"cost": self.cost} | ({"approximate": True} if self.approximate else {})
        return {"type": "Feature", "geometry": geometry, "properties": properties}


class ApproximateRoute(Route):
    """A class of its own, so that a route stays a pair."""

    __slots__ = ()


def cost_distance(
    friction: DataArray,
    sources: ArrayLike | Iterable[ArrayLike],
    *,
    heights: DataArray | None = None,
    to: bool = False,
    nearest: bool = False,
    zero: Literal["error", "free"] = "error",
    progress: bool = True,
    **options: Unpack[RasterOptions],
) -> DataArray:
    """The cost from the nearest source to every cell, with NaN where nothing arrives.

    The result has the coordinates, the CRS and the chunks of `friction`. On Dask this call searches
    the chunks and keeps only their borders, and the result is lazy.

    Args:
        friction: What a unit of length costs in each cell. NaN, infinity and the raster's
            ``_FillValue`` are walls. Lengths are in the unit of the coordinates, or in metres if
            their names or the CRS say that they are degrees.
        sources: A list of ``(x, y)`` in the raster's coordinates, or a boolean DataArray.
        heights: For `slope_cost` and the other options on climbs. It must have every cell of
            `friction`, and NaN is a wall.
        to: The cost from every cell to the nearest source instead, which differs on slopes.
        nearest: The number of each cell's source instead of its cost, counted from 0 in the list's
            order, or in a mask row by row.
        zero: ``"free"`` allows a friction of 0.
        progress: Whether a search on Dask shows a bar, once it has taken two seconds.
        options: Those of `Grid.path` from `moves` to `max_cost`, but not ``moves="any"``. Here the
            defaults are ``moves=8``, ``cost_rule="mean"`` and ``corners="one"``.
            ``moves="continuous"`` gives round fronts, and the attribute ``approximate``.

    Raises:
        ValueError: For a source outside the raster or on a wall, rasters that do not line up,
            uneven coordinates, and a friction that is 0 or negative.
    """
    to, nearest = _inputs.switch(to, "to"), _inputs.switch(nearest, "nearest")
    frame, arrays, terrain = _read(friction, heights, zero, to, options)
    listed: Points | Mask
    if isinstance(sources, DataArray):
        arrays.append(frame.line_up(Frame(sources, "sources")))
        listed = Mask(arrays[-1])
    else:
        listed = Points(sources, "sources", frame)
    name = "nearest_source" if nearest else "cost_distance"
    fill = partial(Window.nearest, count=listed.count) if nearest else Window.costs
    if any(map(is_dask_collection, arrays)):
        search = Search(terrain, arrays, listed, ranked=nearest)
        search.settle(_inputs.switch(progress, "progress"))
        made = frame.around(search.filled(name, fill), name)
    else:
        made = frame.around(fill(Window(terrain, terrain.whole, [], listed.whole()), *arrays), name)
    if terrain.is_continuous:
        made.attrs["approximate"] = 1  # NetCDF has no booleans.
    return made


def least_cost_path(
    friction: DataArray,
    start: ArrayLike,
    goal: ArrayLike,
    *,
    heights: DataArray | None = None,
    zero: Literal["error", "free"] = "error",
    progress: bool = True,
    **options: Unpack[RasterOptions],
) -> Route | None:
    """The cheapest line from one ``(x, y)`` to another with its cost, or None if there is none.

    The other arguments and the errors are those of `cost_distance`. On Dask it reads only the
    chunks that are cheaper to reach than the goal, and their neighbours.

    >>> import xarray
    >>> friction = xarray.DataArray([[1, 9], [1, 1]], coords={"y": [6, 2], "x": [0, 3]})
    >>> line, cost = least_cost_path(friction, (0, 6), (3, 2))
    >>> line.tolist(), cost
    ([[0.0, 6.0], [3.0, 2.0]], 5.0)
    """
    frame, arrays, terrain = _read(friction, heights, zero, False, options)
    starts = Points(start, "start", frame)
    first, last = starts.cell(), Points(goal, "goal", frame).cell()
    ends = (first, "the start"), (last, "the goal")
    route = ApproximateRoute if terrain.is_continuous else Route
    if any(map(is_dask_collection, arrays)):
        search = Search(terrain, arrays, starts, goal=last)
        for end in ends:
            search.check_end(*end)
        search.settle(_inputs.switch(progress, "progress"))
        found = search.trace(first, last)
        return found and route(frame.points(found[0]), found[1])
    window = Window(terrain, terrain.whole, [], starts.whole())
    grid = window.grid(*arrays)
    if path := grid.path(first, last, **terrain.options):
        return route(frame.points(line_of(path)), path.cost)
    for end in ends:
        window.check_end(*end, *arrays, grid=grid)
    return None


def _read(
    friction: DataArray,
    heights: DataArray | None,
    zero: Literal["error", "free"],
    toward: bool,
    options: RasterOptions,
) -> tuple[Frame, list[Any], Terrain]:
    """The friction's frame, the bands as NumPy or Dask arrays in that, and their rules."""
    frame, its = Frame(friction, "friction"), None if heights is None else Frame(heights, "heights")
    terrain = Terrain(frame, its, zero, toward, options)
    return frame, [frame.array.data, *([frame.line_up(its)] if its else [])], terrain
