"""What the names and attributes of a DataArray say, by the CF conventions and rioxarray's."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from pyproj import CRS

from .. import _native

if TYPE_CHECKING:
    from collections.abc import Hashable

    import xarray as xr

_ANGLES = {
    "y": {"lat", "latitude", "degrees_north"},
    "x": {"lon", "long", "longitude", "degrees_east"},
}
_LENGTHS = {
    "y": {"y", "northing", "projection_y_coordinate"},
    "x": {"x", "easting", "projection_x_coordinate"},
}


def metres_of(array: xr.DataArray) -> float | None:
    """The metres in the unit that its attributes state, if that is a length."""
    return _native.metres_in(str(array.attrs.get("units")))


def dims_of(array: xr.DataArray, name: str) -> list[Hashable]:
    """Those along y and x: by their names, or else the last two that are not a lone band."""
    named = {axis: dim for dim in array.dims if (axis := _axis_of(array[dim]))}
    others = [dim for dim in array.dims if dim not in named.values()]
    extra = sorted(others, key=lambda dim: array.sizes[dim] > 1)[: max(array.ndim - 2, 0)]
    if array.ndim < 2 or array.size == 0 or any(array.sizes[dim] > 1 for dim in extra):
        cure = f"; pick one, as with isel({extra[-1]}=0)" if extra and array.size else ""
        raise ValueError(
            f"{name} must be one band of rows and columns, but has the sizes "
            f"{dict(array.sizes)}{cure}"
        )
    unnamed = (dim for dim in others if dim not in extra)
    return [named[axis] if axis in named else next(unnamed) for axis in "yx"]


def _axis_of(coordinate: xr.DataArray) -> str | None:
    words = _words(coordinate, "standard_name", "axis", "units")
    return next((axis for axis in "yx" if words & (_ANGLES[axis] | _LENGTHS[axis])), None)


def names_degrees(coordinate: xr.DataArray) -> bool:
    words = _words(coordinate, "standard_name", "units")
    return bool(words & (_ANGLES["y"] | _ANGLES["x"])) or any("degree" in word for word in words)


def _words(coordinate: xr.DataArray, *attributes: str) -> set[str]:
    return {str(word).lower() for word in (coordinate.name, *map(coordinate.attrs.get, attributes))}


def crs_of(array: xr.DataArray) -> CRS | None:
    """From a grid mapping of the CF conventions, as rioxarray keeps it, or else an attribute."""
    mappings: list[dict[str, Any]] = [
        it.attrs
        for it in array.coords.values()
        if it.attrs.keys() & {"crs_wkt", "spatial_ref", "grid_mapping_name"}
    ]
    if mappings:
        return CRS.from_cf(mappings[0])
    return CRS.from_user_input(array.attrs["crs"]) if array.attrs.get("crs") else None


def is_same_crs(one: CRS, other: CRS) -> bool:
    return one.equals(other, ignore_axis_order=True) or (one.to_epsg() or -1) == other.to_epsg()
