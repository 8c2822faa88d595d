// Each option reaches the engine under its own name.

import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { advance, agents, forage, Grid, generate, lee } from "leewave";

const drawn = (text, more) =>
  new Grid({ walls: text.split(" ").map((row) => [...row].map((cell) => cell === "#")), ...more });
const open = new Grid({ rows: 3, cols: 3 });
const hill = new Grid({ heights: [[0, 3, 1]] });
const post = drawn("... .#. ...");

// biome-ignore format: one case a line
const COSTS = [
  [open, [2, 2], { moves: 8, diagonalCost: 1.25 }, 2.5],
  [post, [2, 2], { moves: 8, corners: "one", diagonalCost: 1 }, 3],
  [open, [1, 2], { moves: "knight" }, 1],
  [open, [2, 2], { step: [[1, 1, 0.75]] }, 1.5],
  [open, [1, 2], { moves: "any" }, Math.sqrt(5)],
  [open, [1, 2], { smooth: true }, Math.sqrt(5)],
  [new Grid({ cost: [[2, 4]] }), [0, 1], { costRule: "mean" }, 3],
  [new Grid({ cost: [[2, 0]], zero: "free" }), [0, 1], {}, 0],
  [hill, [0, 2], { maxClimb: 2.5 }, undefined],
  [hill, [0, 2], { maxClimb: 3, maxDrop: 2 }, 2],
  [hill, [0, 2], { maxDrop: 1.5 }, undefined],
  [hill, [0, 2], { climbCost: 10, dropCost: 100 }, 232],
  [open, [2, 2], { unit: 2 }, undefined],
  [post, [0, 2], { radius: 1 }, undefined],
  [drawn("..#"), [0, 1], { inflate: 2, inflateCost: 6 }, 4],
  [open, [2, 2], { maxCost: 3 }, undefined],
  [open, [2, 2], { within: 3 }, 1],
  [open, [0, 2], { avoid: [[0, 1], [1, 1]] }, 6],
  [drawn("..#."), [0, 3], { closest: true }, 1],
  [drawn("#.."), [0, 2], { escape: true }, 2],
  [open, [2, 2], { turnCost: 10 }, 14],
  [open, [2, 2], { turnCost: 10, heading: "left" }, 24],
  [open, [2, 2], { turnCost: 10, heading: "left", turnRule: "angle" }, 24],
  [open, [0, 2], { turnCost: 10, heading: "left", turnRule: "angle" }, 22],
  [drawn("....", { wrap: "cols" }), [0, 3], {}, 1],
  [drawn("... ... ...", { hex: "odd-r" }), [2, 1], {}, 2],
  [drawn(".#.", { edges: [[[0, 0], [0, 2], 7]] }), [0, 2], {}, 7],
];

test("options and kinds of grid change the cost as they should", () => {
  for (const [grid, goal, options, cost] of COSTS) {
    assert.equal(grid.path([0, 0], goal, options)?.cost, cost, JSON.stringify(options));
  }
});

test("an option lasts for one question", () => {
  const options = { avoid: [0, 1], moves: 4 };
  assert.equal(open.path([0, 0], [0, 2], options).cost, 4);
  assert.equal(open.path([0, 0], [0, 2]).cost, 2);
  options.moves = 8;
  options.corners = "always";
  assert.equal(open.path([0, 0], [0, 2], options).steps, 2);
});

test("a path tells its status, turns and waypoints", () => {
  const path = drawn("...# ##.# ...# ####").path([0, 0], [3, 0], {
    closest: true,
    fewestTurns: true,
  });
  const { cells, ...rest } = JSON.parse(JSON.stringify(path));
  assert.equal(cells.length, 7);
  // biome-ignore format: cells
  assert.deepEqual(rest, { status: "partial", reason: "goal_blocked", cost: 6, steps: 6, turns: 2, points: null, approximate: false, waypoints: [[0, 0], [0, 2], [2, 2], [2, 0]] });
  assert.deepEqual([...path.indices], [0, 1, 2, 6, 10, 9, 8]);
});

test("a grid answers questions about many cells", () => {
  const row = drawn("...#.");
  assert.equal(row.whyNoPath([0, 0], [0, 4]), "disconnected");
  assert.equal(
    `${row
      .nearestGoals(
        [0, 1],
        [
          [0, 2],
          [0, 4],
          [0, 0],
        ],
      )
      .join(" ")}`,
    "0,0 0,2",
  );
  assert.equal(post.allCheapest([0, 0], [2, 2]).length, 8);
  assert.deepEqual([...row.components()], [0, 0, 0, -1, 1]);
  assert.deepEqual([...row.clearance()], [3, 2, 1, 0, 1]);
});

test("a field leads to its targets, and a flee field away", () => {
  const field = drawn("....#.").field({
    to: [
      [0, 0],
      [0, 3],
    ],
    values: [0, -2],
  });
  assert.deepEqual([...field.values], [0, 0, -1, -2, Infinity, Infinity]);
  assert.deepEqual([...field.nearestAll()], [0, 3, 3, 3, -1, -1]);
  assert.deepEqual([...field.flow()], [-1, 2, 3, -1, -1, -1]);
  assert.deepEqual([field.nearest([0, 1]), field.nearest([0, 5])], [[0, 3], null]);
  assert.deepEqual([field.max, field.reachable, field.path([0, 1]).steps], [0, 4, 2]);
  assert.deepEqual(
    drawn("....")
      .field({ to: [0, 0] })
      .flee()
      .nextSteps([0, 1]),
    [[0, 2]],
  );
});

test("a cost opens only what a cost closed, in a grid and in its copies", () => {
  const cells = Array.from({ length: 6 }, (_, col) => [0, col]);
  const costs = (grid) => cells.map((cell) => grid.costAt(cell));
  const copies = [(it) => it, (it) => it.clone(), (it) => new Grid(structuredClone(it.toData()))];
  for (const copy of copies) {
    const made = () => {
      const grid = new Grid({ walls: [[0, 1, 1, 0, 0, 0]], cost: [[2, 3, NaN, 4, Infinity, 6]] });
      grid.setWall([0, 3]);
      grid.setCost([0, 5], Infinity);
      return copy(grid);
    };
    const [zoned, opened] = [made(), made()];
    zoned.setCost(cells, 9);
    assert.deepEqual(costs(zoned), [9, Infinity, Infinity, Infinity, 9, 9]);
    opened.setWall(cells, false);
    assert.deepEqual(costs(opened), [2, 3, 1, 4, 1, 6]);
  }
});

test("no way leads through an avoided goal", () => {
  // biome-ignore format: cells
  const goals = [[0, 1], [0, 2]];
  assert.deepEqual([...drawn("...").costsTo([0, 0], goals, { avoid: goals })], [1, Infinity]);
});

test("edits reach the grid and its data, but not a clone", () => {
  const grid = new Grid({ cost: [[1, 5, 2]], heights: [[0, 0, 0]] });
  const clone = grid.clone();
  grid.setWall([0, 1]);
  grid.setHeight([0, 2], 4);
  grid.setEdge([0, 0], [0, 2], 3, { bothWays: true });
  const copy = new Grid(structuredClone(grid.toData()));
  assert.equal(copy.path([0, 2], [0, 0]).cost, 3);
  copy.setWall([0, 1], false);
  copy.setEdge([0, 0], [0, 2], null);
  assert.equal(copy.path([0, 0], [0, 2], { climbCost: 1 }).cost, 11);
  assert.equal(clone.path([0, 0], [0, 2], { climbCost: 1 }).cost, 7);
});

test("agents pass each other, or are proved unable to", () => {
  const [west, east] = [
    [0, 0],
    [0, 4],
  ];
  const plan = agents(drawn("..... ##.##"), [west, east], [east, west]);
  assert.deepEqual(
    [plan.status, plan.sumOfCosts, plan.lowerBound, plan.makespan],
    ["solved", 11, 8, 6],
  );
  assert.deepEqual(
    plan.paths.map((path) => path.at(-1)),
    [east, west],
  );
  assert.equal(agents(drawn("....."), [west, east], [east, west]).status, "impossible");
});

test("a crowd queues down a field", () => {
  const field = drawn(".....").field({ to: [0, 0] });
  const queue = [
    [0, 3],
    [0, 2],
  ];
  assert.deepEqual(advance(field, queue).map(String), ["0,2", "0,1"]);
  assert.deepEqual(advance(field, queue, { blocked: [0, 1] }), queue);
});

test("Lee's wave labels rings from 1", () => {
  const wave = lee(drawn(".#.. ...."), [0, 0], [0, 2]);
  assert.deepEqual([...wave.labels], [1, -1, 5, 0, 2, 3, 4, 5]);
  assert.equal(wave.path.steps, 4);
  assert.equal(lee(open, undefined, undefined, { moves: 8 }).path.steps, 2);
  assert.equal(lee(drawn(".#.")).reason, "disconnected");
});

test("the shark eats the topmost of the nearest fish", () => {
  const hunt = forage(
    [
      [0, 1, 0],
      [0, 3, 0],
      [0, 9, 0],
    ],
    { explain: true },
  );
  assert.deepEqual([hunt.time, hunt.size, hunt.meals[0].way.length], [4, 2, 5]);
  const { meals } = forage(
    [
      [0, 1, 0],
      [1, 9, 2],
    ],
    { explain: true },
  );
  assert.deepEqual(meals.map((meal) => [meal.time, meal.size]).join(" "), "1,2 3,3 5,3");
  assert.equal(meals[0].ties.join(" "), "0,1 1,0");
});

test("generators give what was asked, and the same for a seed", () => {
  const size = { rows: 9, cols: 11, seed: 5 };
  const field = generate.field({ ...size, walls: 70, solvable: true });
  assert.equal(field.freeCount, 29);
  assert.ok(lee(field).path);
  const { grid, start, goal } = generate.maze(size);
  assert.deepEqual([start[0], grid.path(start, goal).cells.at(-1)[0]], [0, 8]);
  const board = generate.board({ ...size, fish: 20 });
  assert.equal(board.numbers.filter(Boolean).length, 21);
  assert.deepEqual(generate.board({ ...size, fish: 20, seed: 5n }), board);
});

test("the types declare the engine's options, and no others", () => {
  const types = fs.readFileSync(new URL("../src/types.ts", import.meta.url), "utf8");
  const bodies = types.match(/^export interface (Move|Search|Path)Options .*?^}/gms).join("");
  const declared = Array.from(bodies.matchAll(/^ {2}(\w+)\?:/gm), ([, name]) => name);
  const table = fs.readFileSync(
    new URL("../../crates/leewave/src/options/table.rs", import.meta.url),
  );
  const rows = Array.from(String(table).matchAll(/^ {8}(\w+): \[/gm), ([, name]) =>
    name.replace(/_(.)/g, (_, letter) => letter.toUpperCase()),
  );
  assert.ok(rows.length > 20);
  assert.deepEqual(declared.sort(), rows.sort());
});

test("an error has its kind and its options, and names a cell by its layer", () => {
  assert.throws(() => open.path([0, 0], [1, 1], { turnCost: 1, escape: true }), {
    kind: "invalid",
    options: ["turnCost", "escape"],
    message: "turnCost does not combine with escape",
  });
  assert.throws(() => new Grid({ cost: [[[1, 1]], [[1, -1]]] }), /cell 1,0,1 costs -1/);
});
