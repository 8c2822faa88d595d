import assert from "node:assert/strict";
import test from "node:test";
import { agents, Grid, LeewaveError } from "leewave";

/** Cells from text such as "0,1 1,1". */
const cells = (text) => text.split(" ").map((cell) => cell.split(",").map(Number));

const crossing = new Grid({
  walls: ["#.#", "...", "#.#", "#.#"].map((row) => [...row].map((cell) => cell === "#")),
});
const cross = (moving) => agents(crossing, cells("1,0"), cells("1,2"), { moving });

test("an agent waits for others that move", () => {
  const plan = cross([cells("0,1 1,1 2,1 3,1"), cells("0,1")]);
  assert.deepEqual([plan.sumOfCosts, plan.optimal], [3, true]);
  assert.deepEqual(plan.paths, [cells("1,0 1,0 1,1 1,2")]);
  assert.equal(cross([cells("3,1"), cells("0,1 1,1")]).status, "impossible");
});

test("bad moving paths are refused", () => {
  assert.throws(() => cross(cells("0,1 1,1")), TypeError);
  assert.throws(() => cross([cells("9,1")]), RangeError);
  assert.throws(() => cross([[]]), /path 0 is empty/);
  assert.throws(() => cross([cells("0,1 0,0")]), /wall 0,0 at time 1/);
});

test("bodies keep apart", () => {
  const hall = new Grid({ rows: 10, cols: 10 });
  const plan = agents(hall, cells("4,1 4,8"), cells("4,8 4,1"), { radius: 1, time: 0 });
  assert.equal(plan.status, "solved");
  for (let time = 0; time <= plan.makespan; time++) {
    const [one, other] = plan.paths.map((path) => path[time] ?? path.at(-1));
    assert.ok(Math.hypot(one[0] - other[0], one[1] - other[1]) > 2);
  }
  const near = cells("4,1 4,3");
  assert.throws(() => agents(hall, near, near, { radius: 1 }), LeewaveError);
});
