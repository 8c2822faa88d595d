"""How DataArrays are read: their frames, their no-data cells, and what is refused."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import dask.array as da
import numpy as np
import pandas as pd
import pyproj
import pytest
import rasterio
import rioxarray
import shapely
import xarray as xr
from numpy.testing import assert_allclose, assert_array_equal
from skimage.graph import MCP_Geometric

import leewave
from leewave.raster import cost_distance, least_cost_path

MAPS = Path(__file__).parents[2] / "maps"
COST = np.random.default_rng(1).uniform(1, 9, (6, 8))
FRICTION = xr.DataArray(
    COST, coords={"y": 5100 - 20.0 * np.arange(6), "x": 415 + 30.0 * np.arange(8)}
)
DEM = FRICTION.copy(data=np.random.default_rng(2).normal(100, 4, (6, 8)))
SOURCE = (475, 5080)


@pytest.fixture(params=["numpy", "dask"])
def held(request):
    return lambda array: array.chunk(3) if request.param == "dask" else array


def walk(friction=FRICTION, heights=DEM):
    return cost_distance(friction, SOURCE, heights=heights, slope_cost="tobler")


def test_with_cut_corners_it_is_scikit_images_field(held):
    right, _ = MCP_Geometric(COST, sampling=(20, 30)).find_costs([(1, 2)])
    assert_allclose(cost_distance(held(FRICTION), [SOURCE], corners="always"), right)


def test_a_diagonal_river_holds(held):
    found = cost_distance(held(FRICTION.where(~np.eye(6, 8, dtype=bool))), SOURCE)
    assert_array_equal(found.isnull(), np.tri(6, 8, dtype=bool))


@pytest.mark.parametrize("masked", [True, False])
@pytest.mark.parametrize("chunks", [None, 20])
def test_from_geotiff_to_geotiff_it_is_what_load_gives(masked, chunks, tmp_path):
    cover, dem = (
        rioxarray.open_rasterio(MAPS / name, masked=masked, chunks=chunks)
        for name in ("cover.tif", "hills.tif")
    )
    clinics = [(500_225, 5_200_975), (501_725, 5_200_885)]
    cost_distance(cover, clinics, heights=dem, slope_cost="tobler").rio.to_raster(
        tmp_path / "a.tif"
    )

    land = leewave.load(MAPS / "cover.tif", costs=True, heights=MAPS / "hills.tif", world=True)
    rules = {"moves": 8, "cost_rule": "mean", "corners": "one", "slope_cost": "tobler"}
    field = land.field([land.world.cell(*clinic) for clinic in clinics], **rules)
    written = rioxarray.open_rasterio(tmp_path / "a.tif")
    assert not field.reachable.all()
    assert_allclose(written[0], np.where(field.reachable, field, np.nan), rtol=1e-11)
    assert (written.rio.crs, written.rio.transform()) == (cover.rio.crs, cover.rio.transform())
    assert np.isnan(written.rio.nodata)


def test_the_manuals_job_runs(tmp_path, monkeypatch):
    manual = (MAPS.parent / "docs" / "xarray.md").read_text(encoding="utf-8")
    shutil.copytree(MAPS, tmp_path / "maps")
    monkeypatch.chdir(tmp_path)
    exec(re.search("```python\n(.*?)```", manual, re.S)[1], names := {})
    minutes = rioxarray.open_rasterio("minutes.tif")
    assert_array_equal(minutes[0], names["minutes"])
    assert 0 < minutes.max() < 120
    assert names["line"][[0, -1]].tolist() == list(map(list, names["clinics"]))


GLOBE = xr.DataArray(
    np.ones((5, 7)), coords={"y": 60 - np.arange(5) / 100, "x": np.arange(7) / 100}
)
DEGREES = {
    "crs": GLOBE.rio.write_crs(4326),
    "attribute": GLOBE.assign_attrs(crs="EPSG:4326"),
    "names": GLOBE.rename(y="Latitude", x="Longitude"),
    "units": GLOBE.assign_coords(y=GLOBE.y.assign_attrs(units="degrees_north")),
    "south up": GLOBE[::-1].rename(y="lat", x="lon"),
    "x first": GLOBE.rename(y="lat", x="lon").T,
    "float32": GLOBE.assign_coords(y=GLOBE.y.astype("f4")).rio.write_crs(4326),
}


@pytest.mark.parametrize("friction", DEGREES.values(), ids=DEGREES)
@pytest.mark.parametrize("goal", [(0.06, 60), (0, 59.96), (0.04, 59.96)])
def test_degrees_are_measured_in_metres(friction, goal, held):
    metres = pyproj.Geod(ellps="WGS84").inv(0, 60, *goal)[2]
    assert least_cost_path(held(friction), (0, 60), goal).cost == pytest.approx(metres, rel=1e-4)


def test_other_coordinates_keep_their_unit():
    projected = GLOBE.rio.write_crs(32612).rename(y="lat", x="lon")
    for friction in (GLOBE, projected):
        assert least_cost_path(friction, (0, 60), (0.06, 60)).cost == pytest.approx(0.06)
    assert cost_distance(xr.DataArray(np.ones((1, 3))), (2, 0)).values.tolist() == [[2, 1, 0]]


def test_unnamed_dimensions_are_rows_and_then_columns():
    for shape in ((3, 1), (1, 3, 1)):
        assert cost_distance(xr.DataArray(np.ones(shape)), (0, 2)).values.tolist() == [
            [2],
            [1],
            [0],
        ]


def test_a_file_that_could_be_in_degrees_must_say_so(tmp_path):
    GLOBE.rio.to_raster(tmp_path / "bare.tif")
    friction, ends = rioxarray.open_rasterio(tmp_path / "bare.tif"), [(0, 60), (0.06, 60)]
    with pytest.raises(ValueError, match="could be in degrees"):
        least_cost_path(friction, *ends)
    assert least_cost_path(friction.rio.write_crs(4326), *ends).cost == pytest.approx(3348, 1e-3)
    friction.x.attrs["units"] = "m"
    assert least_cost_path(friction, *ends).cost == pytest.approx(0.06)


def test_a_rotated_file_is_refused(tmp_path):
    profile = {"height": 6, "width": 8, "count": 1, "dtype": "float64", "crs": 32612}
    turned = rasterio.Affine(30, 5, 400, 5, -30, 5100)
    with rasterio.open(tmp_path / "turned.tif", "w", transform=turned, **profile) as file:
        file.write(COST, 1)
    with pytest.raises(ValueError, match="rotated"):
        cost_distance(rioxarray.open_rasterio(tmp_path / "turned.tif"), SOURCE)


def test_the_result_has_the_inputs_frame_but_not_what_described_its_values(held):
    friction = FRICTION.rio.write_crs(32612).expand_dims(band=[1]).transpose("x", "band", "y")
    friction.attrs |= {"units": "min/m", "scale_factor": 1.0}
    friction.encoding["dtype"] = "uint8"
    found = cost_distance(held(friction), SOURCE)
    assert (found.dims, found.rio.crs, found.dtype) == (("x", "y"), friction.rio.crs, float)
    assert found.coords.identical(friction[:, 0].coords)
    assert (list(found.attrs), list(found.encoding)) == (["_FillValue"], ["grid_mapping"])
    assert_allclose(found.T, cost_distance(FRICTION, SOURCE))


def test_heights_are_lined_up_by_their_coordinates(held):
    wider = DEM.reindex(x=385 + 30.0 * np.arange(11), fill_value=0)
    for heights in (
        wider,
        DEM[::-1],
        DEM[:, ::-1].T,
        DEM.assign_coords(x=DEM.x + 1e-3),
        DEM.chunk(2),
    ):
        assert_allclose(walk(held(FRICTION), heights), walk())


def test_heights_take_their_scale_and_their_unit(held):
    packed = ((DEM - 50) * 10).assign_attrs(scale_factor=0.1, add_offset=50)
    feet = (DEM / 0.3048).assign_attrs(units="ft")
    compound = (DEM / 0.3048).rio.write_crs("EPSG:26912+8228")
    for heights in (packed, feet, compound):
        assert_allclose(walk(held(FRICTION.rio.write_crs(26912)), heights), walk())
    assert_allclose(
        walk(FRICTION.rio.write_crs(2222), (DEM * 0.3048).assign_attrs(units="m")), walk()
    )


def test_every_form_of_no_data_is_a_wall(held):
    is_land = xr.DataArray(COST < 8, FRICTION.coords)
    right = walk(FRICTION.where(is_land))
    assert right.isnull().any()
    for friction, heights in [
        (FRICTION.where(is_land, np.inf), DEM),
        (FRICTION.where(is_land, 255).assign_attrs(_FillValue=np.uint8(255)), DEM),
        (FRICTION.where(is_land, -1).assign_attrs(missing_value=[-2, -1]), DEM),
        (FRICTION.copy(data=da.ma.masked_greater(da.from_array(COST, 4), 8)), DEM),
        (FRICTION, DEM.where(is_land)),
        (FRICTION, DEM.where(is_land, -9999).assign_attrs(nodata=-9999)),
    ]:
        assert_allclose(walk(held(friction), heights), right)


def test_points_come_in_any_form_and_an_edge_belongs_to_the_later_cell():
    points = [(430, 5090), (400, 5110)]
    table = pd.DataFrame(points, columns=["x", "y"])
    for sources in (points, np.array(points), iter(points), tuple(np.transpose(points)), table):
        found = cost_distance(FRICTION, sources, nearest=True)
        assert (found[1, 1], found[0, 0]) == (0, 1)


def test_a_route_is_a_line_and_a_cost(held):
    line, cost = route = least_cost_path(held(FRICTION), SOURCE, (620, 5005))
    assert line[[0, -1]].tolist() == [[475, 5080], [625, 5000]]
    assert cost == pytest.approx(cost_distance(FRICTION, SOURCE)[-1, -1].item())
    assert shapely.geometry.shape(route).equals(shapely.LineString(line))
    assert shapely.geometry.shape(least_cost_path(held(FRICTION), SOURCE, SOURCE)).length == 0
    assert least_cost_path(held(FRICTION.where(FRICTION.x != 535)), SOURCE, (620, 5005)) is None


LAKE = FRICTION.where(FRICTION.x != 475)
UNEVEN = FRICTION.assign_coords(x=[415, 445, 475, 505, 545, 565, 595, 625])
UTM = FRICTION.rio.write_crs(32612)
REFUSED = {
    r"point \(399, 5080\) of sources is outside the raster, whose x runs from 400 to 640": {
        "sources": [SOURCE, (399, 5080)]
    },
    r"outside the raster.*may be \(y, x\)": {"sources": SOURCE[::-1]},
    r"point \(nan, 5080\) of sources is outside": {"sources": (np.nan, 5080)},
    r"a source in the cell at \(475, 5080\) lies on a wall: friction is NaN": {"friction": LAKE},
    "friction or heights is NaN": {"heights": LAKE},
    "lies on a wall.*out of the mask": {"friction": LAKE, "sources": FRICTION > 0},
    "too near a wall or the edge": {"radius": 45},
    "sources is empty$": {"sources": []},
    "the mask is False everywhere": {"sources": FRICTION < 0},
    r"must hold \(x, y\)": {"sources": [(1, 2, 3)]},
    "heights does not line up with friction: its x coordinates run from 415 to 655": {
        "heights": DEM.assign_coords(x=DEM.x + 15)
    },
    "heights does not line up with friction: its y": {"heights": DEM[1:]},
    "its x coordinates run .* in cells of 10,": {
        "heights": DEM.reindex(x=np.arange(405, 640, 10), method="nearest")
    },
    "sources does not line up": {"sources": FRICTION[:, ::2] > 5},
    "its coordinate system is 'WGS 84 / UTM zone 13N'": {
        "friction": UTM,
        "heights": DEM.rio.write_crs(32613),
    },
    "of friction along 'x' are uneven: number 4 is 545": {"friction": UNEVEN},
    "of heights along 'x' are uneven": {"heights": UNEVEN},
    "along 'y' are uneven": {"friction": FRICTION.assign_coords(y=np.zeros(6))},
    "no coordinates along 'x'": {"friction": UTM.drop_vars("x")},
    "must be finite numbers": {"friction": FRICTION.assign_coords(y=list("abcdef"))},
    "is not in degrees": {"friction": FRICTION.rio.write_crs(4326)},
    r"one band.*isel\(band=0\)": {"friction": FRICTION.expand_dims(band=2)},
    r"one band.*\{'x': 8\}$": {"friction": FRICTION[0]},
    r"friction is 0 at \(625, 5100\); if that means free": {
        "friction": FRICTION.where(FRICTION.x < 600, 0)
    },
    "friction is -9999 at .* give NaN": {"friction": FRICTION.where(COST < 8, -9999)},
    "within does not apply": {"within": 30},
    "avoid does not apply.*NaN": {"avoid": [(0, 0)]},
    "moves any does not apply": {"moves": "any"},
    "slope_cost needs a grid with heights": {"slope_cost": "tobler"},
    "radius must be": {"radius": -1},
}


@pytest.mark.parametrize(("message", "arguments"), REFUSED.items(), ids=range(len(REFUSED)))
def test_a_bad_value_is_refused_with_its_cause(message, arguments, held):
    arguments = {"friction": FRICTION, "sources": SOURCE} | arguments
    with pytest.raises(ValueError, match=message):
        cost_distance(held(arguments.pop("friction")), **arguments)


def test_the_ends_of_a_path_are_checked(held):
    with pytest.raises(ValueError, match=r"the start in the cell at .* lies on a wall"):
        least_cost_path(held(LAKE), SOURCE, (415, 5100))
    with pytest.raises(ValueError, match=r"the goal in the cell at .* lies on a wall"):
        least_cost_path(held(LAKE), (415, 5100), SOURCE)
    with pytest.raises(ValueError, match="of goal is outside"):
        least_cost_path(held(FRICTION), SOURCE, (0, 0))


WRONG_TYPES = {
    "must be an xarray.DataArray, not ndarray": lambda: cost_distance(COST, SOURCE),
    "pick one of its variables": lambda: cost_distance(FRICTION.to_dataset(name="a"), SOURCE),
    "must hold booleans, not float64": lambda: cost_distance(FRICTION, FRICTION),
    "must be a DataArray": lambda: cost_distance(FRICTION, COST > 5),
    "to must be True or False": lambda: cost_distance(FRICTION, SOURCE, to=[SOURCE]),
    "unknown option 'move'": lambda: cost_distance(FRICTION, SOURCE, move=4),
    r"start must be one \(x, y\)": lambda: least_cost_path(FRICTION, [SOURCE] * 2, SOURCE),
}


@pytest.mark.parametrize(("message", "call"), WRONG_TYPES.items(), ids=range(len(WRONG_TYPES)))
def test_a_wrong_type_is_refused(message, call):
    with pytest.raises(TypeError, match=message):
        call()


def test_only_the_raster_module_needs_the_extra():
    program = "import sys; sys.modules['xarray'] = None; import leewave; import leewave.raster"
    errors = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stderr
    assert "leewave.raster needs xarray; install leewave with its extra" in errors
