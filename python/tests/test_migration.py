"""The guide for people who come from another package, run against those packages.

Both sides of each row of its tables are evaluated on random maps. Costs are so varied that no two
paths tie.
"""

import re
from pathlib import Path

import numpy as np
import pyastar2d
import pytest
import skimage.graph
import tcod.path

from leewave import Grid

GUIDE = (Path(__file__).parents[2] / "docs" / "migration.md").read_text(encoding="utf-8")
PACKAGES = {"tcod": tcod.path, "scikit-image": skimage.graph, "pyastar2d": pyastar2d}


def rows():
    for package in PACKAGES:
        section = GUIDE.split(f"## {package}\n")[1].split("\n## ")[0]
        setup = re.search(r"```python\n(.*?)```", section, re.DOTALL)[1]
        lines = [line for line in section.splitlines() if line.startswith("|")][2:]
        assert lines
        for line in lines:
            case, there, here = (cell.strip(" `") for cell in line.split("|")[1:-1])
            yield pytest.param(package, setup, case, there, here, id=f"{package}: {case}")


def costs(package, case, rng):
    """Random costs, with every value that the package takes for a wall."""
    shape = (5, 6, 7) if "volume" in case else (14, 17)
    values, walls = {
        "tcod": (rng.integers(1, 10**6, shape, np.int32), [0, -3]),
        "scikit-image": (rng.uniform(0.1, 9, shape), [-1, np.inf]),
        "pyastar2d": (rng.uniform(1, 9, shape).astype(np.float32), [np.inf]),
    }[package]
    closed = rng.random(shape) < 0.15
    values[closed] = rng.choice(walls, np.count_nonzero(closed))
    if package == "scikit-image" and "path" not in case:
        values[rng.random(shape) < 0.1] = 0
    return values


def evaluate(code, names):
    *statements, result = code.split("; ")
    exec("\n".join(statements), names)
    return eval(result, names)


@pytest.mark.parametrize(("package", "setup", "case", "there", "here"), list(rows()))
@pytest.mark.parametrize("seed", range(5))
def test_both_sides_of_a_row_agree(seed, package, setup, case, there, here):
    rng = np.random.default_rng(seed)
    c = costs(package, case, rng)
    free = np.isfinite(c) & (c >= (1 if package == "tcod" else 0))
    parts = Grid(walls=~free).components()
    connected = parts == np.bincount(parts[free]).argmax()
    a, b, *starts = map(tuple, rng.choice(np.argwhere(connected), 5, replace=False).tolist())
    if "on a wall" in case:
        c[a] = np.inf if package == "pyastar2d" else -1
    module = PACKAGES[package]
    names = {name: getattr(module, name) for name in dir(module) if name in setup + there}
    names |= {"np": np, "Grid": Grid, "c": c, "a": a, "b": b, "starts": starts}
    exec(setup, names)
    np.testing.assert_allclose(evaluate(here, names), evaluate(there, names), rtol=1e-9)


def test_what_each_gives_without_a_path():
    cost, a, b = np.array([[1, 0, 1], [1, 0, 1]]), (0, 0), (0, 2)
    weights = np.where(cost, cost, np.inf).astype(np.float32)
    finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=cost, cardinal=2, diagonal=3))
    finder.add_root(a)
    assert finder.path_to(b).tolist() == [list(b)]
    with pytest.raises(ValueError, match="no minimum-cost path"):
        skimage.graph.route_through_array(weights, a, b)
    assert pyastar2d.astar_path(weights, a, b) is Grid(cost=weights).path(a, b) is None
    assert Grid(cost=weights).path((0, 1), b) is None


def test_what_each_makes_of_nan():
    cost, a, b = np.array([[1, np.nan, 1], [1, 1, 1]], np.float32), (0, 0), (0, 2)
    way = Grid(cost=cost, walls=np.isnan(cost)).path(a, b).cells
    np.testing.assert_array_equal(pyastar2d.astar_path(cost, a, b), way)
    theirs, _ = skimage.graph.route_through_array(cost, a, b, fully_connected=False)
    np.testing.assert_array_equal(theirs, way)
    with pytest.raises(TypeError, match="dtype"):
        tcod.path.dijkstra2d(tcod.path.maxarray(cost.shape), cost, 1, None, out=None)
    with pytest.raises(ValueError, match="NaN"):
        Grid(cost=cost)


def test_escape_steps_off_a_wall_but_not_through_another():
    assert Grid(walls=[[1, 0, 0]]).path((0, 0), (0, 2), escape=True).steps == 2
    assert Grid(walls=[[1, 1, 0]]).path((0, 0), (0, 2), escape=True) is None
