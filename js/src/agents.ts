// Many agents on one grid, with no collisions.

import * as check from "./check.js";
import { engine } from "./engine.js";
import { Field } from "./field.js";
import { Grid } from "./grid.js";
import { using } from "./native.js";
import { Settings } from "./options.js";
import type { Cell, Cells, MoveOptions } from "./types.js";

export interface AgentOptions extends MoveOptions {
  /** The plan is improved until this many seconds have passed: 1 by default, 0 for the first. */
  time?: number;
  /** The seconds allowed for a first plan: 60 by default. */
  timeout?: number;
  seed?: number | bigint;
  /** The fixed paths of others: each one's cell at each time from 0. They stay on their last. */
  moving?: readonly (readonly Cell[])[];
}

export interface Plan {
  status: "solved" | "impossible" | "timeout";
  /** Each agent's cell at each time, up to its last arrival. There are none unless it is solved. */
  paths: Cell[][];
  sumOfCosts: number | null;
  makespan: number | null;
  /** The sum of each agent's own distance. */
  lowerBound: number | null;
  /** Whether it is proved that no plan has a lower sum of costs. */
  optimal: boolean;
}

/**
 * Takes each agent to its own goal. With a `radius`, their centres stay more than twice that apart.
 * It blocks while it works, so call it in a worker.
 */
export function agents(
  grid: Grid,
  starts: readonly Cell[],
  goals: readonly Cell[],
  options: AgentOptions = {},
): Plan {
  const state = Grid.stateOf(grid);
  const settings = new Settings(options, undefined, ["time", "timeout", "seed", "moving"]);
  const { time = 1, timeout = 60, seed = 0, moving = [] } = options;
  const others = Array.from(check.list("moving", moving)).flatMap((path) => {
    const cells = Array.from(check.list("a moving path", path));
    return [cells.length, ...cells.map((cell) => state.shape.index("a moving path's cell", cell))];
  });
  const from = state.ends("a start", starts);
  const planned = new engine.Plan(
    state.native,
    from,
    state.ends("a goal", goals),
    Uint32Array.from(others),
    settings.compiled(),
    check.seed(seed),
    check.atLeastZero("time", time),
    check.atLeastZero("timeout", timeout),
  );
  return using(planned, (plan) => {
    const status = plan.status() as Plan["status"];
    const length = status === "solved" ? from.length : 0;
    return {
      status,
      paths: Array.from({ length }, (_, agent) => state.shape.cells(plan.path(agent))),
      sumOfCosts: plan.sum_of_costs() ?? null,
      makespan: plan.makespan() ?? null,
      lowerBound: plan.lower_bound() ?? null,
      optimal: plan.is_optimal(),
    };
  });
}

/**
 * One collision-free step for a crowd that follows a field. An agent that is pushed may step
 * sideways or uphill. Nobody enters a `blocked` cell.
 */
export function advance(
  field: Field,
  positions: readonly Cell[],
  options: { blocked?: Cells } = {},
): Cell[] {
  if (!(field instanceof Field)) throw check.wrongType("the field", "a Field", field);
  const { shape } = field.state;
  const { blocked = [] } = check.options(options, ["blocked"]);
  const [now, closed] = [shape.indices("a position", positions), shape.indices("blocked", blocked)];
  return shape.cells(engine.advance(field.state.native, field.native, now, closed));
}
