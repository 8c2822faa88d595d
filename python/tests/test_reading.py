"""Strangers' files through `load`."""

import io
import json
import pickle
import pprint

import numpy as np
import pytest

import leewave

pytestmark = pytest.mark.filterwarnings("ignore::leewave.ReadingWarning")

WALLS = np.random.default_rng(3).integers(0, 2, (5, 40))


def savetxt(array):
    out = io.StringIO()
    np.savetxt(out, array, header="5 40")
    return out.getvalue()


@pytest.mark.parametrize(
    "write",
    [
        repr,
        str,
        savetxt,
        lambda array: repr(array.astype(bool)),
        lambda array: repr([list(row) for row in array]),
        lambda array: repr(list(array.astype("f4"))),
        lambda array: pprint.pformat(array.tolist()),
        lambda array: json.dumps({"grid": array.tolist()}, indent=2),
    ],
)
def test_what_python_prints(write):
    np.testing.assert_array_equal(leewave.load(io.StringIO(write(WALLS)), wall=1).walls, WALLS)


@pytest.mark.parametrize(
    ("text", "arguments", "steps"),
    [
        ("1,1,1,1\n1,2,0,1\n1,0,3,1\n1,1,1,1\n", "wall=1, start=2, goal=3", 2),
        ("%%%%\n%p %\n% q%\n%%%%\n", "wall='%', start='p', goal='q'", 2),
        ("S~E\n", "cost={'~': 1}", 2),
        ("S.\n.E\n\nSE\n..\n", "lines=(1, 2)", 2),
        ("o---o---o\n| S   G |\no---o---o\n", "thin_walls=True", 1),
    ],
)
def test_advice_is_arguments_to_paste(text, arguments, steps):
    with pytest.raises(ValueError, match="try: ") as refusal:
        leewave.load(io.StringIO(text))
    message, first, *_ = str(refusal.value).split("\ntry: ")
    assert first == arguments
    assert "--" not in message
    maze = leewave.load(io.StringIO(text), **eval(f"dict({first})"))
    assert maze.path(*maze.ends()).steps == steps


def test_layers_have_three_numbers():
    floors = leewave.load(io.StringIO("S.\n.#\n\n..\n#E\n"), stack=True)
    assert floors.goals.tolist() == [[1, 1, 1]]
    assert floors.path(*floors.ends()).steps == 3
    queries = leewave.load_queries(io.StringIO("version 1\na.3dmap\n1 2 3 4 5 6 7 1\n"))
    assert (queries.starts.tolist(), queries.goals.tolist()) == ([[3, 2, 1]], [[6, 5, 4]])


@pytest.mark.parametrize("name", ["out.asc", "out.tif"])
def test_a_raster_keeps_its_frame(name, tmp_path):
    (tmp_path / "in.asc").write_text("ncols 2 \nnrows 1\nxllcorner 5\nyllcorner 7\ndx 2\ndy 3\n8 9")
    land = pickle.loads(pickle.dumps(leewave.load(tmp_path / "in.asc", heights=True)))
    assert land.heights.tolist() == [[8, 9]]
    land.save_raster(tmp_path / name, [[2.5, np.inf]])
    again = leewave.load(tmp_path / name, costs=True)
    assert (again.cost.tolist(), again.world) == ([[2.5, np.inf]], land.world)


def test_a_raster_keeps_its_unit_and_its_edge_rule_in_a_pickle(tmp_path):
    (tmp_path / "a.asc").write_text("ncols 1\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 5\n1 1")
    (tmp_path / "a.prj").write_text('LOCAL_CS["yard",UNIT["foot",0.3048]]')
    land = pickle.loads(pickle.dumps(leewave.load(tmp_path / "a.asc", costs=True)))
    assert (land.world.unit, land.world.cell(0, 5)) == (0.3048, (1, 0))
    land.save_raster(tmp_path / "b.asc", land.cost)
    assert (tmp_path / "b.prj").read_text() == (tmp_path / "a.prj").read_text()
    assert leewave.World((2, 1), 5, (0, 0, 0), south_up=True).cell(1, 1) == (0, 0)
