// Cells with a size, and what slopes cost.

import assert from "node:assert/strict";
import test from "node:test";
import { Grid, Index, lee } from "leewave";

const near = (found, expected, tolerance = 1e-12) =>
  assert.ok(Math.abs(found / expected - 1) < tolerance, `${found} is not ${expected}`);
/** The time on a slope over that on the level, from Tobler's speed. */
const tobler = (slope) => Math.exp(-3.5 * 0.05) / Math.exp(-3.5 * Math.abs(slope + 0.05));
const ORIGIN = [0, 0];

// biome-ignore format: one case a line
const SPACED = [
  [{ spacing: [3, 0.5] }, 2 * 3 + 3 * 0.5],
  [{ spacing: [2, [3, 2, 1.5]] }, 2 * 2 + 3 * 1.5],
  [{ spacing: [5, [1, 3, 5], 2], layers: 2 }, 5 + (2 + 4) + 3 * 2],
].map(([init, cost]) => ({ grid: new Grid({ rows: 3, cols: 4, ...init }), cost, ...init }));

// biome-ignore format: a table
const cart = [[-0.2, 1], [0, 1], [0.4, 5]];
const ramp = new Grid({ heights: [[0, 2, 4, 3]], spacing: [30, 10] });
const early = [ramp.field({ from: ORIGIN, slopeCost: cart }), new Index(ramp, { slopeCost: cart })];
// All of the above moves to the larger module here.
const { readMap } = await import("leewave/files");

test("every copy of a grid keeps its spacing", () => {
  for (const { grid, spacing, layers, cost } of SPACED) {
    for (const copy of [grid, grid.clone(), new Grid(structuredClone(grid.toData()))]) {
      assert.deepEqual(copy.spacing, spacing);
      assert.equal(copy.path(copy.cellAt(0), copy.cellAt(12 * (layers ?? 1) - 1)).cost, cost);
    }
  }
  const counted = new Grid({ rows: 2, cols: 2, spacing: [1, Float32Array.of(1, 1)] });
  assert.deepEqual([counted.spacing, "spacing" in counted.toData()], [null, false]);
});

test("limits are in the unit of the spacing", () => {
  const grid = new Grid({ walls: [[0, 0, 0, 0, 1]], spacing: [0.5, 0.5] });
  assert.deepEqual([...grid.clearance()], [2, 1.5, 1, 0.5, 0]);
  assert.equal(grid.path(ORIGIN, [0, 4], { within: 1.25 }).cost, 1);
  assert.equal(grid.whyNoPath(ORIGIN, [0, 3], { maxCost: 1.4 }), "over_limit");
});

test("a slope multiplies a move's cost", () => {
  near(
    ramp.path(ORIGIN, [0, 3], { slopeCost: "tobler" }).cost,
    20 * tobler(0.2) + 10 * tobler(-0.1),
  );
  const [field, index] = early;
  near(field.costAt([0, 3]), 30 + 30 + 10);
  near(Index.fromBytes(index.toBytes(), ramp).cost(ORIGIN, [0, 3]), 30 + 30 + 10);
  assert.equal(ramp.path([0, 3], ORIGIN, { slopeCost: cart.slice(1) }), null);
});

test("a bad spacing or slope cost is refused by its name", () => {
  for (const spacing of [30, "3,4", [3], ["3", 4], [1, [1, "2"]], [[1], 2, 3], [1, 2, 3, 4]]) {
    assert.throws(() => new Grid({ rows: 2, cols: 2, spacing }), /^TypeError: .*spacing/);
  }
  // biome-ignore format: one case after another
  for (const spacing of [[1, 2, 3], [0, 1], [1, NaN], [1, []], [1, [1, 2, 3]]]) {
    assert.throws(() => new Grid({ rows: 2, cols: 2, spacing }), { option: "spacing" });
  }
  for (const slopeCost of [true, 3, tobler, [0, 1], [[0, 1, 2]], [[0, "1"]]]) {
    assert.throws(() => ramp.path(ORIGIN, ORIGIN, { slopeCost }), /^TypeError: .*slopeCost/);
  }
  for (const slopeCost of ["naismith", [], [[0, 1]], [...cart, [1, 0]], [...cart, [0, 2]]]) {
    assert.throws(() => ramp.path(ORIGIN, ORIGIN, { slopeCost }), { option: "slopeCost" });
  }
  assert.throws(() => lee(ramp), { option: "spacing" });
});

const esri = (frame) => `ncols 2\nnrows 2\n${frame}\n1 1\n1 1\n`;

function measured(content, options) {
  const { grid, unit } = readMap(content, { costs: true, ...options });
  return [unit, grid.path(ORIGIN, [1, 0]).cost, grid.path(ORIGIN, [0, 1]).cost];
}

test("a map says what its lengths are in", () => {
  const [square, tall] = ["cellsize 10", "dx 10\ndy 30"].map((size) =>
    esri(`xllcorner 500000\nyllcorner 0\n${size}`),
  );
  assert.deepEqual(measured(square), ["cells", 1, 1]);
  assert.deepEqual(measured(square, { world: true }), ["metres", 10, 10]);
  assert.deepEqual(measured(tall), ["metres", 30, 10]);
  assert.deepEqual(measured(tall, { spacing: [1, 1] }), ["cells", 1, 1]);
  assert.deepEqual(measured(tall, { spacing: [2, [5, 6]] }), ["units", 2, 5]);
});

test("a frame that could be in degrees must be settled", () => {
  const content = esri("xllcorner 10\nyllcorner 60.02\ncellsize 0.01");
  assert.throws(
    () => measured(content, { world: true }),
    ({ advice }) => advice.map((it) => it.options.frameUnit).join() === "degrees,metres",
  );
  const [unit, , across] = measured(content, { world: true, frameUnit: "degrees" });
  assert.equal(unit, "metres");
  // The geodesic on WGS 84, by PROJ.
  near(across, 557.4105, 1e-6);
  assert.deepEqual(measured(content, { world: true, frameUnit: "metres" }), ["metres", 0.01, 0.01]);
});
