"""Pickles that earlier releases wrote. Every release must open them, so none is written again."""

import pickle
from functools import partial
from pathlib import Path

import numpy as np
import pytest
import tifffile
from numpy.testing import assert_allclose, assert_equal

import leewave

STORED = Path(__file__).parent / "stored"
INF = np.inf
WALLS = [[0, 0, 1, 0], [0, 0, 1, 0], [0, 0, 0, 0]]
COST = [[1, 2, 7, 4], [2.5, 1, INF, 3], [5, 1, 2, 1]]
HEIGHTS = [[0, 1, 0, 3], [2, 1.5, np.nan, 2], [0, 1, 1, 2]]
ROOM = np.arange(42).reshape(6, 7) == 17


def stored(folder, name):
    return pickle.loads((STORED / folder / f"{name}.pickle").read_bytes())


form_1, form_2, form_3 = (partial(stored, f"pickle{form}") for form in (1, 2, 3))


def check_attributes(value, **expected):
    assert_equal({name: getattr(value, name) for name in expected}, expected)


def test_form_1_grids():
    assert form_1("grid").walls.tolist() == [[0, 0, 1, 0], [0, 0, 1, 0], [0, 0, 0, 0]]
    terrain = form_1("grid_with_costs")
    assert terrain.cost.tolist() == [[1, INF, INF], [2.5, 1, 3]]
    terrain.set_wall([(0, 1), (0, 2)], False)
    assert terrain.cost[0].tolist() == [1, 7, 1]


def test_form_1_maps():
    text = form_1("map")
    assert (text.format, text.world, text.notes) == ("text", None, ())
    assert list(text.path(*text.ends())) == [(0, 0), (1, 0), (1, 1), (1, 2)]
    ros = form_1("map_with_world")
    assert (ros.format, ros.walls.tolist()) == ("ros", [[0, 1, 0], [0, 0, 0]])
    assert ros.world == form_1("world") == leewave.World((2, 3), 0.5, (-1.0, 2.0, 0.25))
    with pytest.raises(ValueError, match="start"):
        ros.ends()


def test_form_1_paths():
    path, partial = form_1("path"), form_1("path_partial")
    assert list(path) == [(0, 0), (1, 0), (1, 1), (1, 2)]
    assert (path.cost, path.steps, path.turns, path.status) == (6.5, 3, 1, "found")
    assert path.waypoints.tolist() == [[0, 0], [1, 0], [1, 2]]
    assert (list(partial), partial.reason) == ([(0, 0), (0, 1)], "goal_blocked")
    assert path._repr_png_() is None


def test_form_1_fields():
    assert form_1("field").values.tolist() == [
        [0, 1, 2**32 - 1, 7],
        [1, 2, 2**32 - 1, 6],
        [2, 3, 4, 5],
    ]
    assert np.asarray(form_1("field_to")).tolist() == [[0, INF, INF], [1, 1.5, -1.5]]
    assert np.asarray(form_1("field_fleeing")).tolist() == [[-3, -4, -5, -6]]
    grid, field = form_1("grid_and_field")
    grid.set_wall((0, 2), False)
    field.repair()
    assert field[0, 3] == 3


def test_form_1_index():
    index = form_1("index")
    assert index.path((0, 0), (0, 3)).cost == 6.5
    assert index.distances([(2, 0)], [(2, 3)]).tolist() == [3]


def test_form_1_puzzles_and_queries():
    lee, hunt, queries = form_1("lee"), form_1("forage"), form_1("queries")
    assert lee.labels.tolist() == [[3, 4, -1, 6], [2, 3, -1, 5], [1, 2, 3, 4]]
    assert (lee.path.steps, lee.reason) == (5, None)
    assert (hunt.time, hunt.size, hunt.meals[-1]) == (2, 3, form_1("meal"))
    assert form_1("meal") == leewave.Meal((0, 2), 1, 3, 2)
    assert [part.tolist() for part in queries] == [[[0, 1]], [[2, 3]], [2.5]]


@pytest.mark.parametrize(
    ("name", "facts", "cost"),
    [
        ("costs", {"walls": WALLS, "cost": COST}, 14),
        ("zero", {"cost": [[1, 0, 0, 2]], "zero": "free"}, 2),
        ("hex_wrap", {"walls": WALLS, "hex": "odd-q", "wrap": "cols"}, 1),
        ("layers", {"walls": [WALLS, np.zeros((3, 4))]}, 5),
        ("heights", {"walls": WALLS, "heights": HEIGHTS}, 7),
    ],
)
def test_form_2_grids(name, facts, cost):
    grid, fresh = form_2(f"grid_{name}"), leewave.Grid(**facts)
    assert grid == fresh
    names = "shape", "walls", "cost", "heights", "hex", "wrap", "edges"
    check_attributes(grid, **{name: getattr(fresh, name) for name in names})
    start = (0,) * len(grid.shape)
    assert grid.path(start, (*start[1:], 3)).cost == cost


def test_form_2_walls_keep_their_costs():
    grid = form_2("grid_costs")
    grid.set_wall([(0, 2), (1, 2)], False)
    assert grid.cost[:, 2].tolist() == [7, 1, 2]


def test_form_2_edges():
    grid = form_2("grid_edges")
    assert grid.edges == {((0, 0), (0, 1)): INF, ((1, 1), (1, 3)): 0.5}
    assert grid.path((0, 0), (0, 3)).cost == 1 + 2.5 + 0.5 + 3
    grid.set_edge([(0, 0), (1, 1)], [(0, 1), (1, 3)], None)
    assert grid == leewave.Grid(
        walls=WALLS, edge_cost={(0, 1): np.full((3, 4), 2.5), (-1, 0): COST}
    )


def test_form_2_text_map():
    text = form_2("map_text")
    check_attributes(text, format="text", world=None, walls=WALLS, starts=[[0, 0]], goals=[[0, 3]])
    assert [note.split(" as ")[0] for note in text.notes] == ["skipped the line 'My maze'"]
    assert text.path(*text.ends()).cost == 7


def test_form_2_raster_keeps_its_frame_and_projection(tmp_path):
    raster = form_2("map_geotiff")
    check_attributes(raster, format="geotiff", notes=(), cost=[[1, 2, 3], [4, INF, 6]])
    assert raster.world == leewave.World((2, 3), 30, (500_000, 4_099_960, 0), 20)
    check_attributes(raster, unit="cells", spacing=None)
    with pytest.raises(ValueError, match="no start or goal"):
        raster.ends()
    raster.save_raster(tmp_path / "field.tif", raster.field((0, 0)))
    with tifffile.TiffFile(tmp_path / "field.tif") as file:
        keys = file.geotiff_metadata
    names = "ProjectedCSType", "GTCitation", "GeogSemiMajorAxis"
    assert [keys[f"{name}GeoKey"] for name in names] == [32612, "UTM 12N", 6_378_137]


def test_form_2_world():
    world = form_2("world")
    assert world == leewave.World((2, 3), 0.5, (-1, 2, 0.25), 0.75)
    assert world.cell(-1, 3) == (0, 0)


def test_form_2_paths():
    cells = [[0, 0], [0, 1], [1, 1], [2, 1], [2, 2], [2, 3], [1, 3], [0, 3]]
    path, line, layered = form_2("path"), form_2("path_any_angle"), form_2("path_layers")
    check_attributes(path, cells=cells, cost=14.75, turns=3, reason=None, points=None)
    assert path.waypoints.tolist() == [[0, 0], [0, 1], [2, 1], [2, 3], [0, 3]]
    check_attributes(line, cells=cells, cost=4.702459173643832, turns=2, reason=None)
    assert line.points.tolist() == [[0, 0], [1.5, 1.5], [1.5, 2.5], [0, 3]]
    assert line.waypoints.tolist() == [[0, 0], [1, 1], [2, 2], [0, 3]]
    assert list(layered) == [(0, 0, 1), (1, 0, 1), (1, 0, 2), (1, 0, 3), (0, 0, 3)]
    check_attributes(layered, cost=4, turns=2, waypoints=layered.cells[[0, 1, 3, 4]])
    short = form_2("path_partial")
    check_attributes(short, cells=cells[:2], waypoints=cells[:2], cost=1, turns=0, points=None)
    assert (short.status, short.reason) == ("partial", "goal_blocked")


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("from", [[0, 1.5, INF, 0], [1.75, 1.5, INF, INF], [INF, 2.5, INF, INF]]),
        ("to", [[0, 1, INF, -1.5], [INF, 3, INF, 2.5], [5, 4, 5, 5.5]]),
        ("fleeing", [[3.5, 4, INF, 7], [4, 4.5, INF, 6.5], [4.5, 5, 5.5, 6]]),
        ("leaps", [[0, 3.5, INF, 2.5], [1, 4.5, INF, 3.5], [2, 5.5, INF, 4.5]]),
        ("climbing", [[0, 3, INF, 16], [7, 5, INF, 13], [INF, 8, 9, 12]]),
        ("within", [[6, 5, INF, 0], [5, 4, INF, 0], [4, 3, 2, 1]]),
    ],
)
def test_form_2_fields(name, values):
    assert np.asarray(form_2(f"field_{name}")).tolist() == values


def test_form_2_fields_keep_their_seeds_and_direction():
    assert list(form_2("field_from").path((2, 1))) == [(0, 0), (1, 1), (2, 1)]
    toward = form_2("field_to")
    assert list(toward.path((1, 1))) == [(1, 1), (0, 1), (0, 0)]
    assert toward.nearest((2, 3)) == (0, 3)


@pytest.mark.parametrize(
    ("name", "walls", "question", "count"),
    [
        ("layers", [WALLS, np.zeros((3, 4))], {"sources": (0, 0, 0), "moves": 26}, 22),
        ("unit", ROOM, {"to": (0, 0), "unit": 2}, 26),
        # Its release let the walker hang over the map's edge, and reached 37 cells.
        ("radius", ROOM, {"sources": (1, 1), "radius": 1, "inflate": 2, "inflate_cost": 3}, 15),
    ],
)
def test_form_2_fields_keep_their_walkers(name, walls, question, count):
    field = form_2(f"field_{name}")
    assert_allclose(field, leewave.Grid(walls=walls).field(**question))
    assert len(field.cells) == count


def test_form_2_field_and_index_follow_their_grid():
    grid, field, index = form_2("grid_field_index")
    assert (field[0, 0], index.nbytes) == (14, 384)
    rules = {"moves": 8, "diagonal_cost": 1.5, "cost_rule": "mean"}
    free = np.argwhere(~grid.walls)
    assert_equal(index.distances((0, 0), free), grid.distances((0, 0), free, **rules))
    assert index.path((0, 0), (0, 3)).cost == 11
    grid.set_wall((0, 2), False)
    field.repair()
    assert field[0, 0] == 2 + 7 + 4
    with pytest.raises(leewave.StaleError):
        index.path((0, 0), (0, 3))


@pytest.mark.parametrize("name", ["lee", "lee_costs"])
def test_form_2_waves(name):
    lee = form_2(name)
    check_attributes(lee, labels=[[3, 4, -1, 6], [2, 3, -1, 5], [1, 2, 3, 4]], reason=None)
    check_attributes(lee.path, waypoints=[[2, 0], [2, 3], [0, 3]], cost=5, steps=5)


def test_form_2_wave_without_a_path():
    labels = [[1, 2, -1, 8], [2, 3, -1, 7], [3, 4, 5, 6]]
    check_attributes(form_2("lee_blocked"), labels=labels, path=None, reason="goal_blocked")


def test_form_2_hunt_keeps_its_board():
    hunt = form_2("forage")
    assert (hunt.time, hunt.size) == (8, 3)
    assert hunt.meals == (((0, 0), 2, 2, 2), ((0, 2), 2, 3, 4), ((2, 0), 4, 3, 8))
    assert hunt.ties == (((0, 0), (0, 2)), ((0, 2),), ((2, 0),))


def test_form_2_plans():
    plan, none = form_2("plan"), form_2("plan_impossible")
    paths = [[[0, 1], [1, 1], [0, 1]], [[0, 0], [0, 1], [0, 2]]]
    check_attributes(plan, status="solved", paths=paths, sum_of_costs=4, makespan=2, lower_bound=2)
    check_attributes(plan, optimal=False, effort=10, cut_off=None, interrupted=False)
    assert plan.positions(1).tolist() == [[1, 1], [0, 1]]
    check_attributes(none, status="impossible", paths=[], sum_of_costs=None, makespan=None)
    check_attributes(none, lower_bound=None, optimal=False, effort=None, cut_off=1)


def test_form_2_queries():
    check_attributes(form_2("queries"), starts=[[0, 0, 1]], goals=[[1, 2, 3]], lengths=[2.5])


def test_form_2_field_whose_options_are_now_refused_opens_and_says_so():
    field = form_2("field_radius_thin_walls")
    assert len(field.shape) == 2
    with pytest.raises(ValueError, match="radius"):
        field[1, 1]


def test_form_3_grid_keeps_its_spacing():
    assert form_3("grid_layers") == leewave.Grid(
        walls=np.zeros((2, 3, 4)), spacing=(5, [1, 3, 5], 2)
    )


def test_form_3_maps_keep_their_units_and_slope_costs():
    (land, field, index), counted = form_3("map_field_index"), form_3("map_counted")
    check_attributes(land, unit="metres", spacing=(10, 10), heights=[[0, 2, 4, 3]])
    assert_allclose(field, [[0, 30, 60, 70]])
    assert_allclose(index.path((0, 0), (0, 3)).cost, 20 * np.exp(3.5 * 0.2) + 10)
    check_attributes(counted, unit="cells", spacing=None)
    assert_allclose(counted.path((0, 0), (0, 1), slope_cost="tobler").cost, np.exp(3.5 * 2))


def test_form_3_path_keeps_its_frame():
    assert form_3("path").__geo_interface__["geometry"]["coordinates"] == [
        [500_005, 5],
        [500_015, 5],
    ]


@pytest.mark.parametrize(("folder", "count"), [("pickle1", 16), ("pickle2", 31), ("pickle3", 4)])
def test_what_was_stored_can_be_stored_again(folder, count):
    names = {file.stem for file in (STORED / folder).iterdir()}
    assert len(names) == count
    for name in names - {"field_radius_thin_walls"}:
        value = stored(folder, name)
        assert repr(pickle.loads(pickle.dumps(value))) == repr(value), name
