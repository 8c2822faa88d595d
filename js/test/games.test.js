// What games do with a grid: save it, hand it arrays from elsewhere, spawn creeps and shut doors.

import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { runInNewContext } from "node:vm";
import { advance, forage, Grid, Index } from "leewave";
import { readMap } from "leewave/files";

/** Grids with every kind of fact that JSON would lose. */
function samples() {
  const land = new Grid({
    cost: [
      [1, Infinity, 0, 2.5],
      [3, 1, 1, 1],
    ],
    walls: [
      [0, 0, 0, 0],
      [1, 0, 0, 0],
    ],
    heights: [
      [0, 1, 2, Number.NaN],
      [0, 0, -4, 0],
    ],
    zero: "free",
    spacing: [2, [1, 3]],
    edgeCost: { left: Float64Array.of(1, 1, 1, 1, 1, 1, Infinity, 7) },
  });
  land.setEdge([0, 0], [1, 3], 4);
  land.setEdge([1, 2], [0, 2], Infinity);
  const tower = new Grid({ layers: 2, rows: 1, cols: 2 });
  tower.setEdge([0, 0, 0], [1, 0, 0], Infinity, { bothWays: true });
  return [land, tower, new Grid({ rows: 4, cols: 4, hex: "odd-r", wrap: "both" })];
}

function assertSame(copy, grid) {
  assert.deepEqual(copy.toData(), grid.toData());
  const from = grid.cellAt(0);
  assert.deepEqual(copy.field({ from }).values, grid.field({ from }).values);
}

test("a grid and its data survive JSON", () => {
  for (const grid of samples()) {
    const { map, data } = JSON.parse(JSON.stringify({ map: grid, data: grid.toData() }));
    for (const saved of [map, data, structuredClone(grid.toData())])
      assertSame(new Grid(saved), grid);
  }
});

test("the JSON that a release wrote opens", () => {
  const stored = JSON.parse(
    fs.readFileSync(new URL("stored/grids1.json", import.meta.url), "utf8"),
  );
  for (const [at, grid] of samples().entries()) assertSame(new Grid(stored[at]), grid);
});

test("JSON that has lost its numbers is refused, with the cure", () => {
  for (const grid of samples().slice(0, 2)) {
    const lossy = JSON.parse(JSON.stringify({ ...grid.toData() }));
    assert.throws(() => new Grid(lossy), { name: "TypeError", message: /JSON\.stringify\(grid\)/ });
  }
});

test("arrays of another realm work", () => {
  const foreign = (type, values) => runInNewContext(`new ${type}([${values}])`);
  const [walls, cost] = [
    foreign("Uint8Array", [0, 1, 0, 0]),
    foreign("Float64Array", [1, 1, 2, 3]),
  ];
  const grid = new Grid({ rows: 2, cols: 2, walls, cost });
  assert.equal(grid.path(foreign("Int32Array", [0, 0]), runInNewContext("[[1, 1]]")).cost, 5);
  assert.equal(forage({ rows: 1, cols: 2, numbers: foreign("Uint32Array", [9, 1]) }).time, 1);
  const [stored, text] = [new Index(grid).toBytes(), Buffer.from("S.E")];
  for (const form of [(bytes) => bytes, (bytes) => bytes.buffer]) {
    const index = Index.fromBytes(form(foreign("Uint8Array", [...stored])), grid);
    assert.equal(index.cost([0, 0], [1, 1]), 5);
    assert.deepEqual(readMap(form(foreign("Uint8Array", [...text]))).goals, [[0, 2]]);
  }
  assert.throws(() => grid.path([0, 0], [1, 1], runInNewContext("new Map()")), /not a Map/);
});

test("creeps leave one spawn in a file, and one steps out of a door that shuts", () => {
  const grid = new Grid({ rows: 1, cols: 7 });
  const field = grid.field({ to: [0, 6] });
  let creeps = Array(3).fill([0, 0]);
  const step = () => {
    creeps = advance(field, creeps);
    return creeps.map(([, col]) => col).sort();
  };
  assert.deepEqual(step(), [0, 0, 1]);
  for (let turn = 0; turn < 3; turn++) step();
  const [last, door, first] = creeps.map(([, col]) => col).sort();
  assert.ok(last < door && door < first);

  grid.setWall([0, door]);
  field.repair();
  const [stays, ...ahead] = step();
  assert.equal(stays, last);
  assert.deepEqual(ahead, [door + 1, first + 1]);
});
