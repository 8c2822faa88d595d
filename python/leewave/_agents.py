"""Many agents that never collide."""

from __future__ import annotations

from collections.abc import Set
from typing import TYPE_CHECKING, Any, Literal, overload

import numpy as np

from . import _inputs, _limits, _native
from ._field import Field
from ._grid import Grid, counting_grid
from ._path import counted
from ._pickling import Versioned

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from numpy.typing import NDArray

    from ._types import Cell, Cells, Shape


class Plan(Versioned):
    """What came of `agents`. It is true if there are paths. They need not be the cheapest."""

    status: Literal["solved", "impossible", "timeout"]
    """It is "impossible" only if that is proved."""
    paths: list[NDArray[np.int64]]
    """Each agent's cell at each time, up to its last arrival. It is empty unless solved."""
    sum_of_costs: int | None
    """The sum of the times of the agents' last arrivals."""
    makespan: int | None
    """The time of the last arrival of all."""
    lower_bound: int | None
    """The sum of each agent's own distance. No plan has a lower sum of costs."""
    optimal: bool
    """True only if it is proved that no plan has a lower sum of costs."""
    effort: int | None
    """The work done. The same question with this `effort` gives this plan on every machine."""
    cut_off: int | None
    """An agent that could not reach its goal even alone with the `moving` others, if any."""
    interrupted: bool
    """Whether Ctrl-C ended the improvement."""

    def __init__(self, planned: dict[str, Any], shape: Shape) -> None:
        vars(self).update(planned)
        self.paths = [_inputs.unstacked(path, shape) for path in self.paths]
        costs = [len(path) - 1 for path in self.paths]
        self.sum_of_costs = sum(costs) if self else None
        self.makespan = max(costs, default=0) if self else None
        self._axes = len(shape)

    def positions(self, time: int) -> NDArray[np.int64]:
        """Where each agent is at a time, which may be past the end of the plan."""
        time = _inputs.whole(time, "time", 0, _limits.LARGEST)
        cells = [path[min(time, len(path) - 1)] for path in self.paths]
        return np.array(cells, np.int64).reshape(-1, self._axes)

    def __bool__(self) -> bool:
        return self.status == "solved"

    def __repr__(self) -> str:
        if not self:
            return f"<Plan: {self.status}>"
        return (
            f"<Plan: {counted(len(self.paths), 'agent')}, sum of costs {self.sum_of_costs}"
            f"{' (optimal)' * self.optimal}, lower bound {self.lower_bound}, "
            f"makespan {self.makespan}>"
        )

    def _state(self) -> dict[str, Any]:
        return dict(vars(self))


def agents(
    grid: Grid,
    starts: Cells,
    goals: Cells,
    time: float | None = None,
    *,
    moving: Iterable[Cells] = (),
    timeout: float = 60.0,
    effort: int | None = None,
    seed: int = 0,
    max_memory: float | None = None,
    **options: Any,
) -> Plan:
    """Paths that take each agent from its start to its goal with no collision.

    In each step every agent makes one move or waits. No two share a cell, swap cells or cross on
    diagonals. With a `radius`, their centres also stay more than twice that apart. Ctrl-C returns
    the best plan so far, once there is one.

    Args:
        grid: A map without cell costs or a spacing, since every move takes one step.
        starts: A different cell for each agent.
        goals: Likewise.
        time: The plan is improved until this many seconds have passed in all, 1 by default. With 0
            the first plan is returned.
        moving: The fixed paths of others, such as an earlier plan's `paths`: each one's cell at
            each time from 0. They stay on their last cells, and have the agents' radius. For a
            single agent among them, the plan is the cheapest.
        timeout: The seconds for which the first plan is looked for.
        effort: In place of `time`, the work to do in all; 10,000 takes roughly a second. With one
            `seed` it gives one plan on every machine.
        seed: Another seed gives another plan.
        max_memory: The most megabytes to take, 4,000 by default.
        **options: How agents move, as in `Grid.path`: ``moves=8``, say, but not ``moves="any"``
            or ``"continuous"``.

    Raises:
        ValueError: If two agents collide on their starts or goals, or a given cell is a wall.
        MemoryError: If the tables, two bytes for each agent and free cell, would not fit.

    >>> grid = Grid(walls=[[0, 0, 0],
    ...                    [1, 0, 1]])
    >>> plan = agents(grid, [(0, 1), (0, 0)], [(0, 1), (0, 2)])
    >>> plan
    <Plan: 2 agents, sum of costs 4 (optimal), lower bound 2, makespan 2>
    >>> plan.paths[0].tolist()
    [[0, 1], [1, 1], [0, 1]]
    """
    shape = counting_grid(grid, "agents").shape
    if max_memory is not None:
        max_memory = int(min(_limits.amount(max_memory, "max_memory") * 1e6, _limits.LARGEST))
    limits = {**_limits.of_work(time, timeout, effort, seed), "max_memory": max_memory}
    ends = grid._ends(starts, "starts"), grid._ends(goals, "goals")
    others = _paths(grid, moving)
    planned = _native.plan_agents(grid._native, *ends, others, limits, grid._options(options))
    return Plan(planned, shape)


def _paths(grid: Grid, moving: Iterable[Cells]) -> list[Cell | NDArray[np.int64]]:
    if not np.iterable(moving):
        raise TypeError(f"moving must be a list of paths, not {type(moving).__name__}")
    paths = []
    for at, path in enumerate(moving):
        name = f"moving[{at}]"
        # A set or a mask has no order, and a lone cell shows that `moving` is itself one path.
        if not isinstance(path, Set) and getattr(path, "dtype", None) != np.bool_:
            paths.append(grid._cells(path, name))
        if len(paths) == at or isinstance(paths[at], tuple):
            raise TypeError(f"{name} must list a cell for each time; for one path, give [path]")
    return paths


@overload
def advance(field: Field, positions: Cells, *, blocked: Cells = ()) -> NDArray[np.int64]: ...
@overload
def advance(
    field: Sequence[Field], positions: Sequence[Cells], *, blocked: Cells = ()
) -> list[NDArray[np.int64]]: ...
def advance(
    field: Field | Sequence[Field], positions: Any, *, blocked: Cells = ()
) -> NDArray[np.int64] | list[NDArray[np.int64]]:
    """Where a crowd that follows a field is after one step, with no collision, as a new array.

    Agents queue where the way is narrow and pack round the target. One that is pushed, or makes
    way for another, may step sideways or uphill.

    Nobody enters a `blocked` cell, such as that of the hero whom all chase. For several groups give
    a list of fields and a list of their positions; an earlier group has the right of way.

    Agents that share a cell or stand in a wall step to empty cells beside it, or stay if there are
    none.

    Raises:
        StaleError: If the grid has changed since a field was computed or repaired.

    >>> field = Grid(walls=[[0, 0, 0, 0]]).field(to=(0, 3))
    >>> advance(field, [(0, 0), (0, 1)]).tolist()
    [[0, 1], [0, 2]]
    >>> advance(field, [(0, 1), (0, 2)], blocked=(0, 3)).tolist()
    [[0, 1], [0, 2]]
    """
    if isinstance(field, Field):
        return advance([field], [positions], blocked=blocked)[0]
    if not isinstance(field, list | tuple) or not all(isinstance(one, Field) for one in field):
        raise TypeError(f"field must be a Field or a list of them, not {type(field).__name__}")
    if len(field) != len(positions):
        raise ValueError(
            f"there are {len(field)} fields but {len(positions)} groups of positions; "
            "give one list of cells for each field"
        )
    if not field:
        return []
    grid = field[0]._grid
    groups = [
        (one._native, grid._cells(cells, "positions"))
        for one, cells in zip(field, positions, strict=True)
    ]
    moved = _native.advance(grid._native, groups, grid._cells(blocked, "blocked"))
    return [_inputs.unstacked(cells, grid.shape) for cells in moved]
