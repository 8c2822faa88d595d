"""Where a DataArray's cells lie, and how large they are on the ground."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import xarray as xr

from .. import _spacing
from .._world import World
from ._conventions import crs_of, dims_of, is_same_crs, metres_of, names_degrees

if TYPE_CHECKING:
    from collections.abc import Hashable

    from numpy.typing import ArrayLike, NDArray

    from .._types import Sizes

# Files round coordinates. These are the shares of a cell by which two rasters may differ, and by
# which one's own may be uneven.
_SLACK = 0.05
_UNEVEN = 0.02

# The attributes that say where a raster lies.
_PLACING = ("grid_mapping", "crs", "transform", "res", "AREA_OR_POINT")


class Axis(NamedTuple):
    """Evenly spaced centres of cells."""

    first: float
    step: float
    size: int

    def centres(self, indexes: ArrayLike) -> NDArray[np.float64]:
        return self.first + self.step * np.asarray(indexes, np.float64)

    def indexes(self, values: NDArray[np.float64]) -> NDArray[np.float64]:
        """A value on the edge between two cells is in the later one, as in GDAL."""
        return np.floor(np.round((values - self.first) / self.step + 0.5, 9))

    def is_within(self, limit: float) -> bool:
        return bool(abs(self.centres([0, self.size - 1])).max() <= limit + _SLACK * abs(self.step))

    def __str__(self) -> str:
        low, high = sorted(self.centres([-0.5, self.size - 0.5]))
        return f"from {low:.10g} to {high:.10g} in cells of {abs(self.step):.10g}"


class Frame:
    """A DataArray as rows along y and columns along x."""

    def __init__(self, array: object, name: str) -> None:
        if not isinstance(array, xr.DataArray):
            cure = "; pick one of its variables" * isinstance(array, xr.Dataset)
            raise TypeError(f"{name} must be an xarray.DataArray, not {type(array).__name__}{cure}")
        if array.dtype.kind not in "biuf":
            raise TypeError(f"{name} must hold real numbers, not items of type {array.dtype}")
        self.name, self.crs = name, crs_of(array)
        dims = dims_of(array, name)
        self.array = array.squeeze([dim for dim in array.dims if dim not in dims]).transpose(*dims)
        self._order = [dim for dim in array.dims if dim in dims]
        steps = [self._step(dim) for dim in dims]
        # A single row or column tells no size, so its cells are taken to be square.
        side = abs(steps[0] or steps[1]) or 1
        self.y, self.x = (
            Axis(float(array[dim][0]), step or side, array.sizes[dim])
            for dim, step in zip(dims, steps, strict=True)
        )

    @property
    def is_in_degrees(self) -> bool:
        if self.crs is not None:
            return self.crs.is_geographic
        return any(names_degrees(self.array[dim]) for dim in self.array.dims)

    @property
    def metres(self) -> float | None:
        """The metres in the unit of lengths, if that is known."""
        if self.is_in_degrees:
            return 1
        stated = metres_of(self.array[self.array.dims[1]])
        return stated or (self.crs.axis_info[0].unit_conversion_factor if self.crs else None)

    def spacing(self) -> Sizes:
        """The size of the cells: in degrees, metres for each row, and else in their own unit."""
        self._check_unit()
        y, x, unit = self.y, self.x, "degrees" if self.is_in_degrees else "metres"
        south = y.centres([0, y.size - 1]).min() - abs(y.step) / 2
        world = World((y.size, x.size), abs(x.step), (0, south, 0), abs(y.step), unit, y.step > 0)
        return _spacing.given(world._placed().spacing()) or (1, 1)

    def line_up(self, other: Frame) -> Any:
        """What another raster holds for this one's cells, as a NumPy or Dask array."""
        cure = f"; resample it, as with {other.name}.rio.reproject_match({self.name})"
        if self.crs and other.crs and not is_same_crs(self.crs.to_2d(), other.crs.to_2d()):
            raise ValueError(
                f"{other.name} does not line up with {self.name}: its coordinate system is "
                f"{other.crs.name!r}, not {self.crs.name!r}{cure}"
            )
        parts = []
        for name, own, its in (("y", self.y, other.y), ("x", self.x, other.x)):
            ends = own.centres([0, own.size - 1])
            first, last = places = its.indexes(ends)
            is_off = abs(its.centres(places) - ends).max() > _SLACK * abs(own.step)
            is_inside = ((places >= 0) & (places < its.size)).all()
            if is_off or not is_inside or abs(last - first) != own.size - 1:
                raise ValueError(
                    f"{other.name} does not line up with {self.name}: its {name} coordinates run "
                    f"{its}, not {own}{cure}"
                )
            step = 1 if first <= last else -1
            parts.append(slice(int(first), None if last + step < 0 else int(last) + step, step))
        return other.array[tuple(parts)].data

    def points(self, cells: NDArray[np.int64]) -> NDArray[np.float64]:
        """The x and y of the centres of cells."""
        y, x = (
            self.array[dim].values[at] for dim, at in zip(self.array.dims, cells.T, strict=True)
        )
        return np.column_stack([x, y]).astype(np.float64)

    def around(self, values: Any, name: str) -> xr.DataArray:
        """New values in this frame. What else the raster says is about its old ones."""
        like = self.array
        attrs = {key: like.attrs[key] for key in _PLACING if key in like.attrs}
        made = xr.DataArray(values, like.coords, like.dims, name, attrs | {"_FillValue": np.nan})
        made = made.transpose(*self._order)
        made.encoding = {key: like.encoding[key] for key in _PLACING if key in like.encoding}
        return made

    def _check_unit(self) -> None:
        y, x, name = self.y, self.x, self.name
        is_on_globe = y.is_within(90) and x.is_within(360)
        angle = self.crs.axis_info[0].unit_conversion_factor if self.crs else math.radians(1)
        if self.is_in_degrees and not (y.is_within(90) and math.isclose(angle, math.radians(1))):
            raise ValueError(
                f"{name} says that it is in longitude and latitude, but its y, which runs {y}, is "
                "not in degrees; give it its true system with rio.write_crs"
            )
        is_from_file = any("GeoTransform" in it.attrs for it in self.array.coords.values())
        is_fine = max(abs(y.step), abs(x.step)) < 1
        if is_from_file and is_on_globe and is_fine and self.metres is None:
            raise ValueError(
                f"the file of {name} names no coordinate system, and it could be in degrees; say "
                f"so with {name}.rio.write_crs(4326), or else set {name}.x.attrs['units'] = 'm'"
            )

    def _step(self, dim: Hashable) -> float:
        """The distance from one centre to the next, or 0 if there is only one."""
        array, name = self.array, self.name
        is_placed = self.crs or any(it.ndim > 1 for it in array.coords.values())
        if is_placed and dim not in array.coords:
            raise ValueError(
                f"{name} has no coordinates along {dim!r}, so its cells have no one size; if it is "
                "rotated or curved, make a plain one with rio.reproject"
            )
        values = array[dim].values
        if values.dtype.kind not in "iuf" or not np.isfinite(values).all():
            raise ValueError(f"the coordinates of {name} along {dim!r} must be finite numbers")
        if len(values) == 1:
            return 0
        even, step = np.linspace(float(values[0]), float(values[-1]), len(values), retstep=True)
        errors = abs(values - even)
        # float32 holds a large coordinate to a fraction of a small cell.
        rounding = min(float(np.spacing(abs(values).max())), abs(step) / 4)
        if errors.max() >= _UNEVEN * abs(step) + rounding:
            at = errors.argmax()
            raise ValueError(
                f"the coordinates of {name} along {dim!r} are uneven: number {at} is "
                f"{values[at]:.10g}, where evenly spaced ones have {even[at]:.10g}; sort them, or "
                "resample the raster with interp"
            )
        return float(step)
