// What a game's turn takes: kinds of ground, sight, bottlenecks, stops and a path's first part.

import assert from "node:assert/strict";
import test from "node:test";
import { Grid, generate, Index, lee } from "leewave";
import { picture, readMap } from "leewave/files";

const cells = (text) => text.split(" ").map((cell) => cell.split(",").map(Number));
const [corner, far] = cells("0,0 2,3");
const every = (grid) => Array.from({ length: grid.rows * grid.cols }, (_, at) => grid.cellAt(at));

test("walkers share a map of kinds and its edits", () => {
  const { grid, starts, goals } = readMap("S~~E\n.#3.\n", { kinds: true });
  const cost = (kindCosts, on = grid) => on.path(starts, goals, { kindCosts, otherCost: 1 })?.cost;
  assert.deepEqual([cost({ "~": 4 }), cost({ 126: Infinity })], [9, undefined]);
  grid.setKind([0, 1], 3);
  const copy = new Grid(JSON.parse(JSON.stringify(grid)));
  assert.deepEqual([cost({ "~": 4, 3: 2 }), cost({ "~": 4, 3: 2 }, copy)], [7, 7]);
  assert.equal(new Index(grid, { kindCosts: { 3: 5 }, otherCost: 1 }).cost(...starts, ...goals), 7);
  assert.equal(copy.kindAt([0, 2]), 126);
  assert.throws(() => grid.path(starts, goals, { kindCosts: {} }), /lacks kind 83.*otherCost/);
  assert.throws(() => cost({ water: 2 }), TypeError);
  assert.throws(() => cost(new Map()), TypeError);
  assert.throws(() => grid.setKind(corner, 256), RangeError);
  assert.throws(() => new Grid({ kinds: [[0, 256]] }), RangeError);
});

test("the view agrees with sees, and bottlenecks with walling up", () => {
  const { grid } = readMap("..#.\n....\n.##.\n");
  const [view, needed] = [grid.visible(corner, { radius: 3 }), grid.bottlenecks(corner, far)];
  every(grid).forEach((cell, at) => {
    const isSeen = grid.sees(corner, cell) && Math.hypot(...cell) <= 3;
    assert.equal(view[at] === 1 && grid.isFree(cell), isSeen, `${cell}`);
    const built = grid.clone();
    built.setWall(cell);
    assert.equal(needed[at] === 1, built.path(corner, far) === null, `${cell}`);
  });
  assert.throws(() => grid.visible(corner, { radius: -1 }), /0 or more/);
});

test("stops come in the given order or the best", () => {
  const [grid, via] = [new Grid({ rows: 1, cols: 7 }), cells("0,5 0,0")];
  const [given, best] = [false, true].map((bestOrder) =>
    grid.path([0, 2], [0, 6], { via, bestOrder }),
  );
  assert.deepEqual([given.cost, given.order, best.cost], [14, null, 8]);
  assert.deepEqual([best.toJSON().order, best.optimal], [[1, 0], true]);
  const rows = (matrix) => matrix.map((row) => [...row].join());
  assert.deepEqual(rows(grid.matrix(via)), ["0,5", "5,0"]);
  assert.deepEqual(rows(grid.matrix(via, cells("0,1 0,2 0,6"), { maxCost: 4 })), [
    "4,3,1",
    "1,2,Infinity",
  ]);
});

test("the first part of a path is what a limit would reach", () => {
  const line = (more) => new Grid({ rows: 1, cols: 200, ...more });
  const cost = Array.from({ length: 200 }, (_, at) => 1 + (at % 3));
  for (const grid of [line(), line({ cost })]) {
    const path = grid.path(corner, [0, 199]);
    for (const maxCost of [0, 3.5, 150, 1e9]) {
      const reached = grid.path(corner, [0, 199], { maxCost, closest: true });
      const part = path.until(200).until(maxCost);
      const right = maxCost > 200 ? path.until(200) : reached;
      assert.deepEqual(
        [part.cost, part.cells, part.waypoints],
        [right.cost, right.cells, right.waypoints],
      );
    }
  }
  assert.throws(() => line().path(corner, [0, 5], { smooth: true }).until(1), /made of lines/);
});

test("a worksheet carries its instructions and its seed", () => {
  const grid = generate.field({ rows: 4, cols: 5, walls: 3, seed: 77 });
  const sheet = picture(lee(grid), { format: "svg", worksheet: true, seed: 77 });
  assert.match(new TextDecoder().decode(sheet), /Write 1 at S.*Seed 77/s);
});
