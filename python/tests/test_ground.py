"""Maps that are measured on the ground, and what a GIS gets back from them."""

import copy
import io
import json
import pickle
import re
from pathlib import Path

import numpy as np
import pytest
import shapely
import tifffile
from numpy.testing import assert_allclose
from test_examples import geotiff
from test_spacing import tobler, walks

import leewave

ROOT = Path(__file__).parents[2]
RAMP = np.tile(np.float32([1, 3, 5, 4]), (4, 1))
# GeoTIFF keys, each with its value.
UTM = {1024: 1, 3072: 32632}
FEET = {1024: 1, 3072: 2263, 3076: 9003}
DEGREES = {1024: 2, 2048: 4326}
# From latitude 60.035, the metres in 0.03 degrees southward and 0.01 eastward, by PROJ.
SOUTHWARD, EASTWARD = 3342.3788, 557.4105


@pytest.fixture
def raster(tmp_path):
    def write(dy, dx, system=UTM, corner=(500_000, 5_000_000)):
        keys = [1, 1, 0, len(system), *(x for key in system for x in (key, 0, 1, system[key]))]
        tags = [(33550, "d", 3, (dx, dy, 0)), (33922, "d", 6, (0, 0, 0, *corner, 0))]
        tags.append((34735, "H", len(keys), keys))
        tifffile.imwrite(tmp_path / "ramp.tif", RAMP, photometric="minisblack", extratags=tags)
        return tmp_path / "ramp.tif"

    return write


@pytest.mark.parametrize(
    ("frame", "arguments", "unit", "costs"),
    [
        ((10, 10), {}, "cells", [3, 3]),
        ((10, 10), {"world": True}, "metres", [30, 30]),
        ((1, 1), {"world": True}, "metres", [3, 3]),
        ((30, 10), {}, "metres", [90, 30]),
        ((30, 10), {"spacing": (1, 1)}, "cells", [3, 3]),
        ((30, 10), {"spacing": (2, [5, 6, 7, 8])}, "units", [6, 15]),
        ((0.01, 0.01, DEGREES, (10, 60.04)), {}, "metres", [SOUTHWARD, 3 * EASTWARD]),
    ],
)
def test_a_map_says_what_its_lengths_are_in(raster, frame, arguments, unit, costs):
    land = leewave.load(raster(*frame), heights=True, **arguments)
    twins = land.replace(cost=np.ones((4, 4))), copy.copy(land), pickle.loads(pickle.dumps(land))
    for twin in (land, *twins):
        assert twin.unit == unit
        assert_allclose(twin.costs_to((0, 0), [(3, 0), (0, 3)]), costs, rtol=1e-6)


def test_a_frame_that_could_be_in_degrees_must_be_settled():
    text = "ncols 2\nnrows 1\nxllcorner 10\nyllcorner 60.03\ncellsize 0.01\n1 1\n"
    with pytest.raises(ValueError, match="frame_unit='degrees'"):
        leewave.load(io.StringIO(text), costs=True, world=True)
    for unit, cost in [("degrees", EASTWARD), ("metres", 0.01)]:
        land = leewave.load(io.StringIO(text), costs=True, world=True, frame_unit=unit)
        assert land.path((0, 0), (0, 1)).cost == pytest.approx(cost)
    with pytest.raises(ValueError, match=r"frame_unit.*degrees or metres"):
        leewave.load(io.StringIO(text), costs=True, frame_unit="miles")


def test_a_map_without_a_frame_takes_a_spacing_but_has_no_world():
    assert leewave.load(io.StringIO("S.E\n")).unit == "cells"
    assert leewave.load(io.StringIO("S.E\n"), spacing=(1, 4)).path((0, 0), (0, 2)).cost == 8
    with pytest.raises(ValueError, match="world=True"):
        leewave.load(io.StringIO("S.E\n"), world=True)


def test_slopes_are_taken_over_counted_cells_only_if_that_was_asked(raster):
    file, walker = raster(10, 10), {"slope_cost": "tobler"}
    counted, measured = (leewave.load(file, heights=True, world=on) for on in (False, True))
    unmeasured = counted, counted.replace(cost=RAMP), measured.replace(spacing=None)
    for land in (*unmeasured, pickle.loads(pickle.dumps(counted))):
        for ask in (
            lambda land: land.path((0, 0), (0, 1), **walker),
            lambda land: land.field((0, 0), **walker),
            lambda land: land.distances((0, 0), (0, 1), **walker),
            lambda land: leewave.Index(land, **walker),
        ):
            with pytest.raises(ValueError, match="world=True"):
                ask(land)
    for land, side in [
        (measured, 10),
        (counted.replace(spacing=(10, 10)), 10),
        (counted.replace(spacing=(1, 1)), 1),
        (pickle.loads(pickle.dumps(leewave.load(file, heights=True, spacing=(1, 1)))), 1),
    ]:
        assert land.path((0, 0), (0, 1), **walker).cost == pytest.approx(side * tobler(2 / side))


def test_slopes_need_a_spacing_where_only_the_heights_have_a_frame(raster):
    def load(**arguments):
        return leewave.load(io.StringIO("....\n" * 4), heights=raster(10, 10), **arguments)

    with pytest.raises(ValueError, match=r"load it with spacing=\(dy, dx\)"):
        load().replace().field((0, 0), slope_cost="tobler")
    field = load(spacing=(10, 10)).field((0, 0), slope_cost="tobler")
    assert field[0, 1] == pytest.approx(10 * tobler(0.2))


def test_heights_on_a_map_in_feet_are_in_feet(raster, tmp_path):
    file = raster(10, 10, FEET)
    with pytest.warns(leewave.ReadingWarning, match="name no unit, so they are in feet"):
        assert_allclose(leewave.load(file, heights=True, world=True).heights, RAMP)
    band = '<PAMRasterBand band="1"><UnitType>m</UnitType></PAMRasterBand>'
    (tmp_path / "ramp.tif.aux.xml").write_text(f"<PAMDataset>{band}</PAMDataset>")
    land = leewave.load(file, heights=True, world=True)
    assert (land.unit, land.spacing) == ("feet", (10, 10))
    assert_allclose(land.heights, RAMP * 3937 / 1200, rtol=1e-6)


def test_a_sheared_frame_takes_no_slopes_and_is_written_back(tmp_path):
    matrix = (10, 4, 0, 500_000, 0, -10, 0, 5_000_000, *(0,) * 7, 1)
    file, tags = tmp_path / "sheared.tif", [(34264, "d", 16, matrix)]
    tifffile.imwrite(file, RAMP, photometric="minisblack", extratags=tags)
    with pytest.warns(leewave.ReadingWarning, match="shear"):
        land = leewave.load(file, heights=True)
    with pytest.raises(ValueError, match="counts its cells"):
        land.path((0, 0), (0, 1), slope_cost="tobler")
    pickle.loads(pickle.dumps(land)).save_raster(tmp_path / "out.tif", RAMP)
    with tifffile.TiffFile(tmp_path / "out.tif") as written:
        assert written.pages[0].tags[34264].value == matrix


def test_what_counts_steps_names_the_cure_on_tall_cells(raster):
    land = leewave.load(raster(30, 10), heights=True)
    for count in (lambda it: leewave.lee(it).path, lambda it: leewave.agents(it, (0, 0), (3, 3))):
        with pytest.raises(ValueError, match=r"grid\.replace\(spacing=None\)"):
            count(land)
        assert re.search("6 steps|makespan 6", repr(count(land.replace(spacing=None))))


def test_a_path_is_a_feature_in_the_maps_coordinates(raster):
    land = leewave.load(raster(30, 10), heights=True)
    ends = (0, 0), (1, 1)
    paths = [
        land.path(*ends, moves=8),
        land.field(ends[0], moves=8).path(ends[1]),
        leewave.Index(land, moves=8).paths(*ends)[0],
    ]
    for path in (*paths, pickle.loads(pickle.dumps(paths[0]))):
        line = shapely.geometry.shape(path)
        assert list(line.coords) == [(500_005, 4_999_985), (500_015, 4_999_955)]
        assert path.__geo_interface__["properties"]["cost"] == pytest.approx(line.length)
    still = shapely.from_geojson(json.dumps(land.path((0, 0), (0, 0)).__geo_interface__))
    assert list(still.coords) == [(500_005, 4_999_985)] * 2


def test_a_feature_without_a_frame_has_the_column_first():
    line = leewave.Grid(walls=[[0, 1, 0], [0, 0, 0]]).path((0, 0), (0, 2), moves="any")
    assert list(shapely.geometry.shape(line).coords) == [(0, 0), (0.5, 0.5), (1.5, 0.5), (2, 0)]
    stairs = leewave.Grid(walls=np.zeros((2, 3, 4))).path((0, 2, 3), (1, 2, 3))
    assert list(shapely.geometry.shape(stairs).coords) == [(3, 2, 0), (3, 2, 1)]


def test_a_feature_is_cut_at_a_wrapped_edge():
    torus = leewave.Grid(walls=np.zeros((5, 6)), wrap="both")
    path = torus.path((0, 0), (4, 5), step=[(0, -1), (-1, 0, 2)], avoid=(4, 0))
    for its in (path, pickle.loads(pickle.dumps(path))):
        assert [list(part.coords) for part in shapely.geometry.shape(its).geoms] == [
            [(0, 0), (-0.5, 0)],
            [(5.5, 0), (5, 0), (5, -0.5)],
            [(5, 4.5), (5, 4)],
        ]
    diagonal = shapely.geometry.shape(torus.path((1, 5), (2, 0), moves=8))
    assert diagonal.length == pytest.approx(2**0.5)


def test_the_guide_writes_the_hours_on_foot(monkeypatch, tmp_path):
    guide = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    (job,) = (code for code in re.findall("```python\n(.*?)```", guide, re.S) if "hours" in code)
    monkeypatch.chdir(tmp_path)
    exec(job.replace('"maps/', f'"{ROOT.as_posix()}/maps/'), {"leewave": leewave, "np": np})

    (cover, frame), (heights, _) = (geotiff(ROOT / "maps" / f"{n}.tif") for n in ("cover", "hills"))
    hours, its_frame = geotiff("hours.tif")
    metres = walks(cover, heights, (30, 30), tobler, [(15, 7), (18, 57)], mean=True)
    assert_allclose(np.nan_to_num(hours, nan=np.inf), metres / 5037, rtol=1e-6)
    assert its_frame == frame
