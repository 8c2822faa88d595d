// Nothing has to be freed, and the largest maps fit 32 bits or are refused.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import test from "node:test";
import { Grid, Index } from "leewave";

const ORIGIN = [0, 0];

test("one loop may make more fields and grids than WebAssembly could hold", () => {
  const old = new Grid({ cost: [[1, 5, 2]], walls: [[0, 1, 0]] });
  const plain = new Grid({ rows: 2, cols: 2 });
  const [field, index] = [old.field({ from: ORIGIN }), new Index(plain, { moves: 8 })];
  const fleeing = plain.field({ to: ORIGIN }).flee(-2);

  // 520 grids of 8 MB each pass 4 GB, and no finalizer can run meanwhile.
  const cost = new Float64Array(2 ** 20).fill(1.5);
  for (let round = 0; round < 520; round++) {
    const grid = new Grid({ rows: 1024, cols: 1024, cost });
    assert.equal(grid.field({ from: ORIGIN, maxCost: 3 }).reachable, 6);
  }

  assert.deepEqual([...field.values], [0, Infinity, Infinity]);
  old.setWall([0, 1], false);
  field.repair();
  assert.deepEqual([...field.values], [0, 5, 7]);
  assert.equal(index.path(ORIGIN, [1, 1]).steps, 1);
  assert.deepEqual([...fleeing.values], [-2, -3, -3, -4]);
});

test("a long, thin map gives the right answer or says that memory is short", () => {
  const length = 2 ** 25;
  for (const [rows, cols] of [
    [2, length],
    [length, 2],
  ]) {
    const grid = new Grid({ rows, cols });
    const [near, far] = [
      [rows - 2, cols - 2],
      [rows - 1, cols - 1],
    ];
    for (const [moves, cost] of [
      [4, 2],
      [8, Math.SQRT2],
    ]) {
      try {
        assert.equal(grid.path(near, far, { moves }).cost, cost);
      } catch (error) {
        if (error.code !== "memory") throw error;
      }
    }
  }
});

/** The most memory, in bytes, of a process that makes a grid, asks a path and drops it, in one loop. */
function peakOf(rounds, init, options) {
  const code = `import { Grid } from "leewave";
    const walls = new Uint8Array(512 * 512).map((_, at) => at % 4099 === 7);
    const cost = new Float64Array(walls.length).fill(2);
    for (let round = 0; round < ${rounds}; round++) {
      if (!new Grid({ rows: 512, cols: 512, ${init} }).path([9, 9], [40, 40], ${options})) throw 0;
    }
    console.log(process.resourceUsage().maxRSS);`;
  return 1024 * Number(execFileSync(process.execPath, ["--input-type=module", "--eval", code]));
}

test("what questions derive from dropped grids, and what those save, does not pile up", (context) => {
  for (const [rounds, init, options] of [
    [2500, "walls", "{ inflate: 3 }"],
    [1500, "walls, cost, heights: cost", "{}"],
  ]) {
    const peak = peakOf(rounds, init, options);
    context.diagnostic(`${Math.round(peak / 1e6)} MB with ${init}`);
    assert.ok(peak < 1.6e9, `${peak} bytes`);
  }
});
