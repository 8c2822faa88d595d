// The engine's WebAssembly build, with its own vector code and 32-bit sizes, against the oracle.

import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { Grid, Index } from "leewave";
import {
  assertCheapest,
  assertClose,
  dice,
  distances,
  randomCosts,
  squareMoves,
  table,
} from "./oracle.js";

const anyCell = (grid, roll) => grid.cellAt(roll(grid.rows * grid.cols * (grid.layers ?? 1)));
const anyRules = (roll) =>
  roll(2) ? { moves: 4 } : { moves: 8, corners: ["never", "one", "always"][roll(3)] };

function compare(grid, options, movesFrom, roll, what) {
  const start = anyCell(grid, roll);
  const expected = distances(grid, start, movesFrom);
  const { values } = grid.field({ from: start, ...options });
  for (const [at, cost] of expected.entries()) assertClose(values[at], cost, what);
  for (let query = 0; query < 5; query++) {
    const goal = anyCell(grid, roll);
    const path = grid.path(start, goal, options);
    assertCheapest(path, [start, goal], expected[grid.indexOf(goal)], movesFrom, what);
  }
}

test("paths and fields on squares are exact", () => {
  for (let seed = 0; seed < 100; seed++) {
    const roll = dice(seed);
    const [cost, options] = [randomCosts(roll), anyRules(roll)];
    compare(new Grid({ cost }), options, squareMoves(cost, options), roll, `seed ${seed}`);
  }
});

test("paths and fields on every kind of grid follow its moves", () => {
  const kinds = [
    () => [{ hex: "odd-r" }, {}],
    () => [{ hex: "even-q" }, { costRule: "mean" }],
    (roll) => [{ wrap: "both" }, anyRules(roll)],
    () => [{}, { moves: "knight" }],
    () => [
      {},
      {
        step: [
          [0, 1],
          [2, -1, 2.5],
          [-1, 0],
        ],
      },
    ],
    () => [{}, { inflate: 3, moves: 8 }],
    (roll, rows, cols) => [
      { heights: table(rows, cols, () => roll(5)) },
      { maxClimb: 2, climbCost: 1.5, dropCost: 0.5, ...anyRules(roll) },
    ],
    (roll, rows, cols) => [{ edgeCost: { down: table(rows, cols, () => 1 + roll(5)) } }, {}],
  ];
  for (let seed = 0; seed < 48; seed++) {
    const roll = dice(seed);
    const cost = randomCosts(roll);
    const [kind, options] = kinds[seed % kinds.length](roll, cost.length, cost[0].length);
    const grid = new Grid({ cost, ...kind });
    for (let edge = roll(2) * 4; edge > 0; edge--) {
      const [from, to] = [anyCell(grid, roll), anyCell(grid, roll)];
      if (`${from}` !== `${to}`) grid.setEdge(from, to, 1 + roll(4));
    }
    compare(grid, options, (cell) => grid.movesFrom(cell, options), roll, `seed ${seed}`);
  }
});

test("paths and fields through voxels follow their moves", () => {
  for (const [seed, moves] of [6, 18, 26, 6, 18, 26].entries()) {
    const roll = dice(seed);
    const grid = new Grid({
      walls: Array.from({ length: 6 }, () => table(9, 20, () => roll(5) === 0)),
    });
    compare(grid, { moves }, (cell) => grid.movesFrom(cell, { moves }), roll, `seed ${seed}`);
  }
});

test("a repaired field is exact", () => {
  for (let seed = 0; seed < 20; seed++) {
    const roll = dice(seed);
    const [cost, options] = [randomCosts(roll), anyRules(roll)];
    const grid = new Grid({ cost });
    const from = anyCell(grid, roll);
    const field = grid.field({ from, ...options });
    for (let edit = 0; edit < 10; edit++) {
      const [row, col] = anyCell(grid, roll);
      cost[row][col] = roll(2) ? Infinity : 1 + roll(5);
      grid.setCost([row, col], cost[row][col]);
    }
    field.repair();
    const expected = distances(grid, from, squareMoves(cost, options));
    for (const [at, total] of expected.entries())
      assertClose(field.values[at], total, `seed ${seed}`);
  }
});

test("an index, a stored index and a batch are exact", () => {
  for (let seed = 0; seed < 20; seed++) {
    const roll = dice(seed);
    const cost = table(40, 60, () => (roll(100) < seed * 2 ? Infinity : 1));
    const [grid, options] = [new Grid({ cost }), anyRules(roll)];
    const built = new Index(grid, options);
    const stored = Index.fromBytes(built.toBytes(), grid);
    const [start, movesFrom] = [anyCell(grid, roll), squareMoves(cost, options)];
    const expected = distances(grid, start, movesFrom);
    const goals = Array.from({ length: 10 }, () => anyCell(grid, roll));
    const batch = grid.distances(
      goals.map(() => start),
      goals,
      options,
    );
    const shared = grid.costsTo(start, goals, options);
    for (const [at, goal] of goals.entries()) {
      const [least, what] = [expected[grid.indexOf(goal)], `seed ${seed}`];
      assertCheapest(stored.path(start, goal), [start, goal], least, movesFrom, what);
      for (const cost of [built.cost(start, goal), batch[at], shared[at]])
        assertClose(cost, least, what);
    }
  }
});

test("an index that the native engine stored opens, and its checksum counts", () => {
  const folder = new URL("../../crates/leewave/tests/engine/index/v1/", import.meta.url);
  const lines = fs.readFileSync(new URL("yard.txt", folder), "utf8").trim().split("\n");
  const grid = new Grid({ walls: lines.map((line) => Array.from(line, (cell) => cell === "#")) });
  const bytes = fs.readFileSync(new URL("labels.lwi", folder));
  const from = grid.cellAt(grid.toData().walls.indexOf(0));
  const { values, max } = grid.field({ from, moves: 8 });
  assert.ok(max > 5);
  assertClose(Index.fromBytes(bytes, grid).cost(from, grid.cellAt(values.indexOf(max))), max);
  bytes[bytes.length - 1] ^= 1;
  assert.throws(() => Index.fromBytes(bytes, grid), /damaged/);
});

test("a path at any angle is as long as its points, and no longer than 8 moves", () => {
  for (let seed = 0; seed < 40; seed++) {
    const roll = dice(seed);
    const grid = new Grid({ walls: table(30, 90, () => roll(100) < seed / 2) });
    const ends = [anyCell(grid, roll), anyCell(grid, roll)];
    const [any, eight] = ["any", 8].map((moves) => grid.path(...ends, { moves }));
    assert.equal(any === null, eight === null);
    if (!any) continue;
    const legs = any.points
      .slice(1)
      .map(([r, c], at) => Math.hypot(r - any.points[at][0], c - any.points[at][1]));
    assertClose(
      legs.reduce((sum, leg) => sum + leg, 0),
      any.cost,
      `seed ${seed}`,
    );
    assert.ok(any.cost <= eight.cost + 1e-9);
    assert.equal(grid.sees(...ends), any.points.length <= 2);
  }
});
