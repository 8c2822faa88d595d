"""The keywords follow the engine's table, and errors carry their data."""

import io
from pathlib import Path

import numpy as np
import pytest

import leewave
from leewave import _native, _types

HINTS = {
    "Movement": _types.Movement,
    "Field": _types.FieldOptions,
    "Batch": _types.BatchOptions,
    "Path": _types.PathOptions,
}


def test_the_hints_of_each_scope_are_the_engines_options():
    taken = set()
    for scope, hints in HINTS.items():
        taken |= {name for name, its in _native.option_scopes() if its == scope}
        assert set(hints.__annotations__) == taken
    assert len(taken) == len(_native.option_scopes())


@pytest.mark.parametrize("name", [name for name, _ in _native.option_scopes()])
def test_each_option_is_documented(name):
    assert f" {name}: " in leewave.Grid.path.__doc__
    manual = (Path(__file__).parents[2] / "docs" / "command.md").read_text(encoding="utf-8")
    is_flag = name not in ("kind_costs", "other_cost")
    assert (f"`--{name.replace('_', '-')}" in manual) == is_flag


def test_an_error_has_its_kind_and_its_settings():
    grid = leewave.Grid(walls=[[0, 0]])
    with pytest.raises(ValueError, match="escape") as clash:
        grid.path((0, 0), (0, 1), turn_cost=1, escape=True)
    assert (clash.value.kind, clash.value.settings) == ("invalid", ("turn_cost", "escape"))
    field = grid.field((0, 0))
    grid.set_wall((0, 1))
    with pytest.raises(leewave.StaleError) as stale:
        field.path((0, 0))
    assert stale.value.kind == "stale"
    with pytest.raises(FileNotFoundError) as missing:
        leewave.load("absent.txt")
    assert missing.value.kind == "io"


def test_advice_is_the_keywords_to_add():
    text = "%%%%\n%p %\n% q%\n%%%%\n"
    with pytest.raises(ValueError, match="try: wall='%', start='p', goal='q'") as refusal:
        leewave.load(io.StringIO(text))
    maze = leewave.load(io.StringIO(text), **refusal.value.advice[0])
    assert maze.path(*maze.ends()).steps == 2


def test_text_of_the_file_that_looks_like_a_flag_stays_as_it_is():
    with pytest.raises(ValueError, match="'--wall 1'"):
        leewave.load(io.StringIO("S.E"), start="--wall 1")


def test_a_bad_cost_is_placed_on_its_layer():
    cost = np.ones((2, 2, 3))
    cost[1, 0, 2] = -1
    with pytest.raises(ValueError, match="cell 1,0,2 costs -1"):
        leewave.Grid(cost=cost)
