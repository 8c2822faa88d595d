// Continuous fields and their paths, and the way downhill from any point.

import assert from "node:assert/strict";
import test from "node:test";
import { inspect } from "node:util";
import { advance, agents, Grid, Index } from "leewave";
import { picture } from "leewave/files";

const moves = "continuous";
const ORIGIN = [0, 0];
const open = new Grid({ rows: 200, cols: 200 });
const near = (found, expected, tolerance) =>
  assert.ok(Math.abs(found - expected) <= tolerance, `${found} is not ${expected}`);

test("on even ground, costs are within 0.5% of the straight line", () => {
  const field = open.field({ from: ORIGIN, moves });
  for (let row = 0; row < 200; row += 7) {
    near(field.costAt([row, 150]) / Math.hypot(row, 150), 1, 0.005);
  }
  const path = open.path(ORIGIN, [90, 120], { moves });
  near(path.cost, field.costAt([90, 120]), 1e-9);
  assert.deepEqual(path.points, [ORIGIN, [90, 120]]);
});

test("a path refracts by Snell's law", () => {
  // The sines are 4/5 and 3/5, and the costs 3 and 4, so the legs are 100 long and meet in row 80.
  const cost = Array.from({ length: 141 }, () =>
    Array.from({ length: 141 }, (_, col) => (col <= 60 ? 3 : 4)),
  );
  const path = new Grid({ cost }).path(ORIGIN, [140, 140], { moves });
  near(path.cost, 3 * 100 + 4 * 100, 7);
  near(path.points.find(([, col]) => col >= 60)[0], 80, 3);
});

test("every form of an answer says whether it is approximate", () => {
  const grid = new Grid({ rows: 3, cols: 5 });
  const says = (...what) => Buffer.from(picture(...what)).includes("approximate");
  for (const each of [moves, 8]) {
    const path = grid.path(ORIGIN, [2, 4], { moves: each });
    const field = grid.field({ to: ORIGIN, moves: each });
    const told = [
      ...[path, field, field.flee(), field.path([2, 4])].map((it) => it.approximate),
      JSON.parse(JSON.stringify(path)).approximate,
      inspect(path).includes("approximate: true"),
      ...[path, field].map((subject) => says(subject, { format: "svg" })),
      says(grid, { format: "svg", path }),
    ];
    assert.deepEqual(told, new Array(told.length).fill(each === moves));
  }
  assert.equal(grid.path(ORIGIN, [2, 4], { moves: "any" }).approximate, false);
});

test("directions point at the target, from one position or from many", () => {
  const field = open.field({ to: ORIGIN, moves });
  const positions = [[90.3, 120.4], Float32Array.of(150.5, 30.25), [199.5, 199.5]];
  const ways = field.direction(positions);
  positions.forEach(([row, col], at) => {
    near(ways[at][0], -row / Math.hypot(row, col), 0.02);
    near(Math.hypot(...ways[at]), 1, 1e-12);
    assert.ok(ways[at][1] < 0);
    assert.deepEqual(field.direction(positions[at]), ways[at]);
  });
  assert.deepEqual(field.direction([]), []);
  assert.deepEqual(field.direction([-0.5, 0.2]), [0, 0]);
  const lane = new Grid({ walls: [[0, 0, 0, 1]] }).field({ to: ORIGIN });
  assert.deepEqual(lane.direction([0.2, 1.7]), [0, -1]);
  assert.deepEqual(lane.direction([0, 3]), [0, 0]);
});

test("a continuous field is repaired, and leads a crowd", () => {
  const grid = new Grid({ rows: 9, cols: 9 });
  const field = grid.field({ to: ORIGIN, moves });
  assert.deepEqual(advance(field, [[4, 4]]), [[3, 3]]);
  grid.setWall([2, 2]);
  assert.throws(() => field.direction([4, 4]), { code: "stale" });
  field.repair();
  near(field.costAt([8, 7]), grid.field({ to: ORIGIN, moves }).costAt([8, 7]), 1e-9);
});

test("bad positions, and what has no meaning, are refused", () => {
  const field = new Grid({ rows: 2, cols: 3 }).field({ to: ORIGIN, moves });
  const odd = [undefined, 1, [1], [0, "1"], [NaN, 0], [ORIGIN, null], new Float64Array(4)];
  for (const position of odd) {
    assert.throws(() => field.direction(position), /^TypeError: a position must be \[row, col\]/);
  }
  assert.throws(() => field.direction([1.6, 0]), /^RangeError: .*\[1\.6, 0\] is outside the 2x3/);
  assert.throws(() => field.direction([ORIGIN, [0, -0.6]]), RangeError);
  const hive = new Grid({ rows: 2, cols: 3, hex: "odd-r" });
  assert.throws(() => hive.field({ to: ORIGIN }).direction([1, 1]), /touching squares/);
  for (const ask of [
    () => hive.field({ to: ORIGIN, moves }),
    () => open.path(ORIGIN, [1, 1], { moves, turnCost: 1 }),
    () => open.allCheapest(ORIGIN, [1, 1], { moves }),
    () => new Index(open, { moves }),
    () => agents(open, [ORIGIN], [[1, 1]], { moves }),
  ]) {
    assert.throws(ask, { code: "invalid", message: /continuous/ });
  }
});
