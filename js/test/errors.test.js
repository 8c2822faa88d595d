import assert from "node:assert/strict";
import test from "node:test";
import { inspect } from "node:util";
import { advance, agents, forage, Grid, generate, Index, LeewaveError, lee } from "leewave";
import { picture, readBoard, readMap, readQueries } from "leewave/files";

const grid = new Grid({ rows: 2, cols: 3 });
const [a, b] = [
  [0, 0],
  [1, 2],
];

// biome-ignore format: one case a line
const REFUSALS = [
  [() => new Grid([[0, 1]]), TypeError, /\{ walls \} or \{ cost \}/],
  [() => new Grid({ walls: [0, 1] }), TypeError, /rows and cols/],
  [() => new Grid({ walls: [[0, 1], [0]] }), LeewaveError, /walls\[1\] has 1 values, but the 2x2 grid needs 2/],
  [() => new Grid({ walls: [[0, "#"]] }), TypeError, /walls at 0,1 must be a number or a boolean, not "#"/],
  [() => new Grid({ walls: [new Float32Array([0, NaN])] }), TypeError, /walls at 0,1 .* not NaN/],
  [() => new Grid({ cost: [[1, NaN]] }), LeewaveError, /cell 0,1 costs NaN/],
  [() => lee(new Grid({ cost: [[1, 9, 1]] })), LeewaveError, /cannot weigh the costs/],
  [() => lee(new Grid({ rows: 2, cols: 3, edges: [[a, b, 5]] })), LeewaveError, /cannot weigh the costs/],
  [() => readMap("S~E", { cost: new Map([["~", 5]]) }), TypeError, /cost must be an object, not a Map/],
  ...["format", "encoding", "separator", "level", "wallProperty", "costProperty"].map((name) =>
    [() => readMap("S.E", { [name]: ["a", "b"] }), TypeError, new RegExp(`^${name} must be a string`)]),
  [() => new Grid({ cost: [[1, 0]] }), LeewaveError, /cell 0,1 costs 0/],
  [() => new Grid({ rows: 1e5, cols: 1e5 }), LeewaveError, /too large; the most is 134217728 cells/],
  [() => new Grid({ rows: 2, cols: 2, hex: "odd" }), LeewaveError, /odd-r/],
  [() => grid.path([0, 3], a), RangeError, /the start \[0, 3\] is outside the 2x3 grid/],
  [() => grid.path(a, [-1, 0]), RangeError, /the goal \[-1, 0\] is outside/],
  [() => grid.path(a, [0.5, 0]), TypeError, /whole numbers, not \[0.5, 0\]/],
  [() => grid.path({ x: 0, y: 0 }, b), TypeError, /must be \[row, col\]/],
  [() => grid.path([], b), LeewaveError, /no start/],
  [() => grid.path(a, b, { diagonal: true }), TypeError, /no option "diagonal" here; use moves/],
  [() => grid.path(a, b, { maxCost: "3" }), TypeError, /maxCost must be a number/],
  [() => grid.path(a, b, { diagonalCost: 3 }), LeewaveError, /^diagonalCost must be from 1 to 2/],
  [() => grid.field({ to: a, turnCost: 1 }), LeewaveError, /^turnCost applies to paths only/],
  [() => grid.field({ from: a, to: b }), TypeError, /either from, or to/],
  [() => grid.distances([a], []), LeewaveError, /1 starts but 0 goals/],
  [() => Index.fromBytes(new Uint8Array(99), grid), LeewaveError, /not a leewave index/],
  [() => agents(grid, [a, a], [a, b]), LeewaveError, /0,0/],
  [() => forage([[0, 1]]), LeewaveError, /no shark/],
  [() => forage([[9, -1]]), RangeError, /the board at 0,1/],
  [() => generate.field({ rows: 2, cols: 2, walls: 3 }), LeewaveError, /the most is 2/],
];

test("a refusal names its cause", () => {
  for (const [call, kind, message] of REFUSALS) {
    assert.throws(call, (error) => {
      assert.match(error.message, message);
      return error instanceof kind;
    });
  }
});

test("errors have codes", () => {
  const edited = grid.clone();
  const [field, index] = [edited.field({ to: a }), new Index(edited)];
  edited.setWall(b);
  assert.throws(() => field.values, { code: "stale" });
  assert.throws(() => index.cost(a, b), { code: "stale" });
  assert.throws(() => grid.path(a, b, { maxCost: -1 }), { code: "invalid", option: "maxCost" });
  const dear = new Grid({ cost: [[1, 2 ** 52, 2 ** 52]] });
  assert.throws(() => dear.path(a, [0, 2]), { code: "overflow" });
});

// biome-ignore format: a list of oddities
const ODD = [
  undefined, null, true, 0, 1, -1, 2, 0.5, NaN, Infinity, -Infinity, 5e-324, 1e308, 65536, 2 ** 30, 2 ** 31 - 1, 2 ** 32, -(2 ** 31),
  3n, "", "8", "any", "\ud800", Symbol("odd"), () => 1, {}, [], [[]], [0], [0, 0], [[1, 1]], [0, 0, 0], [[0, null]],
  [[2 ** 30, -(2 ** 30), 1e308]], new Array(2), new Uint8Array(6), new Float64Array(2), new DataView(new ArrayBuffer(2)),
];

/** Each copy of a value in which one part, at any depth, is odd. */
function* spoiled(value) {
  yield* ODD;
  if (!Array.isArray(value) && value?.constructor !== Object) return;
  for (const key of Object.keys(value)) {
    for (const part of spoiled(value[key])) {
      yield Object.assign(Array.isArray(value) ? [] : {}, value, { [key]: part });
    }
  }
}

test("no odd argument traps, or spoils later answers", () => {
  const hills = new Grid({
    heights: [
      [0, 1, 2],
      [0, 5, 1],
    ],
  });
  const field = grid.field({ to: a });
  const walkers = [
    {},
    { moves: 8 },
    { moves: "any" },
    { moves: "continuous" },
    { closest: true },
    { fewestTurns: true },
  ];
  const names =
    "moves step corners diagonalCost costRule maxClimb maxDrop climbCost dropCost slopeCost unit radius inflate inflateCost maxCost within avoid closest escape fewestTurns turnCost heading smooth";
  const calls = [
    [
      (init) => new Grid(init).field({ from: a }),
      {
        walls: [[0, 0]],
        cost: [[1, 2]],
        heights: [[1, 2]],
        zero: "free",
        hex: "odd-r",
        wrap: "cols",
        edges: [[a, [0, 1], 2]],
        edgeCost: { up: [1, 1] },
        spacing: [2, [2]],
      },
    ],
    [(init) => new Grid(init), { rows: 1, cols: 1, layers: 1 }],
    ...["path", "allCheapest", "costsTo", "nearestGoals", "distances"].map((name) => [
      (...all) => grid[name](...all),
      [a],
      [b],
      {},
    ]),
    ...["setWall", "setCost", "setHeight"].map((name) => [
      (...all) => hills.clone()[name](...all),
      a,
      1,
    ]),
    [(...all) => grid.clone().setEdge(...all), a, b, 1, { bothWays: true }],
    [(options) => grid.field(options).flee().flow(), { to: [a], values: [1] }],
    [(positions) => field.direction(positions), [[0.25, 0.5]]],
    [(factor) => field.flee(factor).values, -1],
    [(...all) => new Index(...all).path(a, b), grid, { maxBytes: 1e4, effort: 1 }],
    [agents, grid, [a], [b], { time: 0, timeout: 1, seed: 1 }],
    [advance, field, [b], { blocked: [a] }],
    [lee, grid, a, b, { moves: 8, corners: "one" }],
    [forage, [[9, 1]], { startSize: 2, explain: true }],
    [
      generate.field,
      { rows: 2, cols: 3, walls: 1, seed: 1, from: a, solvable: true, hex: "odd-r" },
    ],
    [generate.board, { rows: 2, cols: 3, fish: 1 }],
    [generate.maze, { rows: 3, cols: 3 }],
    [
      readMap,
      "S.\n.E\n",
      {
        name: "m",
        wall: "#",
        cost: { x: 2 },
        files: { x: "" },
        lines: "1..2",
        skipCols: 0,
        from: a,
        maxCells: 9,
        format: "text",
      },
    ],
    [readBoard, "9 1\n0 0\n", { encoding: "utf-8" }],
    [readQueries, "0,0,1,1\n", {}],
    [picture, field, { format: "svg", scale: 2, crop: true, shade: [a], path: field.path(b) }],
  ];
  const attempts = calls.flatMap(([call, ...good]) =>
    [...spoiled(good)].slice(ODD.length).map((args) => [call, args]),
  );
  for (const name of names.split(" ")) {
    for (const options of ODD.flatMap((odd) => walkers.map((rest) => ({ ...rest, [name]: odd })))) {
      for (const map of [grid, hills]) {
        attempts.push(
          [(it) => map.path(a, b, it), [options]],
          [(it) => map.field({ to: a, ...it }), [options]],
        );
      }
    }
  }
  for (const [call, args] of attempts) {
    try {
      call(...args);
    } catch (error) {
      const isOurs = [LeewaveError, RangeError, TypeError].some((kind) => error instanceof kind);
      if (!isOurs) assert.fail(`${error} from ${call} with ${inspect(args, { depth: 4 })}`);
    }
  }
  assert.equal(grid.path(a, b).cost, 3);
});
