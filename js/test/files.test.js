import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { forage, Grid, lee } from "leewave";

// These are made before the other module is loaded.
const early = new Grid({
  walls: [
    [0, 1, 0],
    [0, 0, 0],
  ],
});
const earlyPath = early.path([0, 0], [0, 2]);
const earlyField = early.field({ from: [0, 0] });
const { picture, ReadError, readBoard, readMap, readQueries } = await import("leewave/files");

const file = (name) => fs.readFileSync(new URL(`../../${name}`, import.meta.url));
const text = (bytes) => new TextDecoder().decode(bytes);

test("what was made before the import still works", () => {
  assert.equal(earlyField.costAt([0, 2]), 4);
  assert.notDeepEqual(picture(earlyPath), picture(early));
  assert.deepEqual(picture(earlyPath), picture(early, { path: earlyPath }));
});

test("maps are read from text, bytes and pictures", () => {
  for (const content of ["S#E\n...\n", Buffer.from("\ufeffS#E\r\n...\r\n", "utf16le")]) {
    const { grid, starts, goals, format } = readMap(content);
    assert.deepEqual([format, grid.path(starts, goals).steps], ["text", 4]);
  }
  const maze = readMap(file("maps/maze.png"), { inside: true });
  assert.equal(maze.grid.path(maze.starts, maze.goals).status, "found");
  const { grid, goals } = readMap("S~.\n.#.\n", { cost: { "~": 7 }, to: [1, 2] });
  assert.equal(grid.path([0, 0], goals).cost, 9);
});

test("a ROS map takes its image from files", () => {
  const yaml = file("maps/office.yaml");
  assert.throws(
    () => readMap(yaml, { name: "office.yaml" }),
    /office\.yaml: .*office\.pgm.*give that file too/,
  );
  const { grid, world } = readMap(yaml, { files: { "office.pgm": file("maps/office.pgm") } });
  const path = grid.path(world.cell(1, 1), world.cell(8, 5), { radius: world.toCells(0.3) });
  const [x, y] = world.centre(path.cells.at(-1));
  assert.ok(Math.hypot(x - 8, y - 5) < world.resolution);
});

test("advice gives options that read the file", () => {
  const [maze, options] = ["%%%%\n%p %\n% q%\n%%%%\n", { wantsEnds: true }];
  assert.throws(
    () => readMap(maze, options),
    (error) => {
      assert.equal(error.advice[0].flags, "--wall '%' --from p --to q");
      const { grid, starts, goals } = readMap(maze, { ...options, ...error.advice[0].options });
      assert.equal(grid.path(starts, goals).steps, 2);
      return error instanceof ReadError;
    },
  );
});

test("each of a list of marks counts", () => {
  assert.equal(readMap("A.B.E\n", { from: ["A", "B"] }).starts.join(" "), "0,0 0,2");
});

test("boards and queries are read", () => {
  assert.equal(forage(readBoard("3\n0 0 1\n0 0 0\n0 9 0\n")).time, 3);
  const queries = readQueries("from_row,from_col,to_row,to_col,length\n0,1,2,3,4.5\n");
  assert.deepEqual(queries, { starts: [[0, 1]], goals: [[2, 3]], lengths: [4.5] });
});

test("every answer can be drawn in every format", () => {
  const heads = { png: /^.PNG/, svg: /<svg/, gif: /^GIF89a/ };
  for (const subject of [early, earlyPath, earlyField, lee(early), forage([[9, 1]])]) {
    for (const [format, head] of Object.entries(heads)) {
      assert.match(text(picture(subject, { format }).subarray(0, 80)), head);
    }
  }
  const png = Buffer.from(picture(early, { scale: 5, bare: true }));
  assert.deepEqual([png.readUInt32BE(16), png.readUInt32BE(20)], [15, 10]);
});

test("the examples in the manual give what they say", async () => {
  const blocks = [...text(file("docs/javascript.md")).matchAll(/```js\n(.*?)```/gs)];
  const code = blocks
    .map(([, block]) => block.replace(/^(.*); \/\/ => (.*)$/gm, "assert.deepEqual($1, $2);"))
    .join("")
    .replace(/"(leewave.*)"/g, (_, name) => JSON.stringify(import.meta.resolve(name)));
  assert.ok(code.split("assert").length > 10);
  const module = `import assert from "node:assert/strict";\n${code}`;
  await import(`data:text/javascript,${encodeURIComponent(module)}`);
});

test("an end in the closed margin round a maze is refused", () => {
  const { rows, cols, walls } = readMap(file("maps/maze.png")).grid.toData();
  const line = (row) => `0 ${walls.subarray(row * cols, (row + 1) * cols).join(" ")} 0`;
  const blank = "0 ".repeat(cols + 2);
  const lines = Array.from({ length: rows }, (_, row) => line(row));
  const content = [`P1 ${cols + 2} ${rows + 2}`, blank, ...lines, blank].join("\n");
  const { grid, starts, goals } = readMap(content);
  assert.equal(grid.path(starts, goals).steps, 454);
  assert.throws(() => grid.path([0, 0], goals), /outside: true/);
  assert.throws(() => grid.field({ to: [0, 0] }), /outside: true/);
  assert.equal(grid.path([1, 1], goals), null);
  assert.equal(readMap(content, { outside: true }).grid.path([0, 0], [0, 9]).steps, 9);
});

test("messages name options as JavaScript has them, or as flags", () => {
  const read = (more) => () => readMap("S.E", { wallProperty: "solid", ...more });
  assert.throws(read({}), { options: ["wallProperty"], message: /^wallProperty does not apply/ });
  assert.throws(read({ asFlags: true }), /--wall-property does not apply/);
  assert.throws(() => readMap("S.E", { maxCells: 2 }), { kind: "size", code: "invalid" });
});

test("a picture marks the ends that it is given", () => {
  const svg = (...args) => text(picture(args[0], { format: "svg", ...args[1] }));
  assert.notEqual(svg(early, { from: [0, 0], to: [0, 2] }), svg(early));
  assert.equal(svg(earlyPath, { from: [0, 0], to: [0, 2] }), svg(earlyPath));
  assert.throws(() => svg(early, { to: [5, 5] }), RangeError);
});

test("queries are held to a grid", () => {
  const scenario = (cols, rows) => `version 1\n0\ta.map\t${cols}\t${rows}\t0\t0\t2\t1\t3\n`;
  assert.deepEqual(readQueries(scenario(3, 2), { grid: early }).goals, [[1, 2]]);
  assert.throws(
    () => readQueries(scenario(32, 32), { grid: early }),
    /32x32, but this one is 2x3.* grid$/,
  );
});
