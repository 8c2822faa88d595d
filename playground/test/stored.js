// Links, saved files and storage that releases wrote. Every later one must open them, so the samples
// are never written again.

import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { runnerImport } from "vite";
import { ROOT } from "./fixtures.js";

const [LINKS, QUESTIONS, STORAGE] = ["links1", "questions1", "storage1"].map((name) =>
  JSON.parse(fs.readFileSync(new URL(`stored/${name}.json`, import.meta.url), "utf8")),
);

const walls = Uint8Array.of(0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0);
const cost = Float64Array.of(1, 2, 7, 4, 2.5, 1, Infinity, 3, 5, 1, 2, 1);
const edge = (row, col, toRow, toCol, cost) => [[row, col], [toRow, toCol], cost];
const thinWall = edge(0, 0, 0, 1, Infinity);
const portal = (cost) => edge(1, 1, 1, 3, cost);
const room = { rows: 6, cols: 6, walls: new Uint8Array(36) };

function doc(scene, map, rest) {
  const usual = { starts: [0], goals: [3], rules: {}, fish: new Uint32Array(), startSize: 2 };
  const whole = { rows: 3, cols: 4, walls, edges: [], ...map };
  return { scene, map: whole, ...usual, aim: "exits", agents: 400, ...rest };
}

/** What each link holds, and what the page then says. */
const OPENED = {
  costs: [
    doc("path", { cost }, { rules: { moves: 8, corners: "one", diagonalCost: 1.5 } }),
    { headline: "Cost 12.5" },
  ],
  edges: [doc("path", { edges: [thinWall, portal(0.5)] }), { headline: "Cost 3.5" }],
  zero: [
    doc(
      "path",
      { cost: cost.map((it) => it - 1), zero: "free" },
      { starts: [0, 8], rules: { turnCost: 2 } },
    ),
    { headline: "Cost 8" },
  ],
  hexagons: [
    doc("path", { hex: "odd-q", wrap: "cols" }, { goals: [7, 11] }),
    { headline: "Cost 2" },
  ],
  layers: [
    doc("path", { rows: 2, cols: 3, layers: 2 }, { goals: [11], rules: { moves: 26 } }),
    { headline: "Cost 2.83" },
  ],
  partway: [
    doc("path", {}, { rules: { maxCost: 2, closest: true, fewestTurns: true } }),
    { headline: "Partway, cost 1" },
  ],
  anyAngle: [doc("path", {}, { rules: { moves: "any" } }), { headline: "Cost 4.7" }],
  wide: [
    doc("path", room, {
      starts: [7],
      goals: [21],
      rules: { unit: 2, radius: 1, inflate: 1.5, smooth: true },
    }),
    { headline: "Cost 2.83" },
  ],
  lee: [doc("lee", {}, { rules: { moves: 8, corners: "always" } }), { headline: "4 steps" }],
  // The wave never used the costs that this link holds.
  leeWithCosts: [doc("lee", { edges: [thinWall, portal(1)] }), { headline: "4 steps" }],
  shark: [
    doc(
      "shark",
      { walls: new Uint8Array(12) },
      {
        starts: [],
        goals: [],
        fish: Uint32Array.of(2, 0, 1, 0, 0, 9, 0, 5, 2, 0, 0, 0),
        startSize: 3,
      },
    ),
    { headline: "Time 8" },
  ],
  exits: [doc("crowd", {}, { starts: [], agents: 9 }), { headline: "9 agents" }],
  ownGoals: [
    doc("crowd", {}, { starts: [], aim: "own", agents: 3, rules: { moves: 8 } }),
    { headline: "3 agents", facts: /sum of costs/ },
  ],
  givenGoals: [
    doc("crowd", {}, { starts: [0, 11], goals: [1, 3], aim: "given" }),
    { headline: "2 agents", facts: /2 steps3 sum of costs/ },
  ],
  // Their release let the walker's body through walls in these three.
  radiusAndThinWall: [
    doc("path", { edges: [thinWall] }, { rules: { radius: 0.5 } }),
    { headline: "No answer", notices: /thin walls.*Reset the rules/ },
  ],
  radiusAndAnyAngle: [
    doc("path", {}, { rules: { radius: 0.5, moves: "any" } }),
    { headline: "No answer", notices: /use “8-way” with “Smooth”.*Reset the rules/ },
  ],
  radiusAndCutCorners: [
    doc("path", {}, { rules: { radius: 0.5, moves: 8, corners: "one", smooth: true } }),
    { headline: "No answer", notices: /use “Never cut a corner”.*Reset the rules/ },
  ],
};

/** The link whose document each scene of the stored sample has, and what was then changed. */
const KEPT = {
  Paths: ["costs", { lastHex: "odd-r" }],
  "Lee’s wave": ["leeWithCosts", { lastHex: "odd-r" }],
  Shark: ["shark", {}],
  Crowd: ["givenGoals", { lastHex: "odd-r" }],
};

async function model(file) {
  return (await runnerImport(join(ROOT, "playground/src/model", file))).module;
}

function assertHolds(opened, name, change = {}) {
  const given = Object.entries(opened.map).filter(([, value]) => value !== undefined);
  const expected = { name, ...OPENED[name][0], ...change };
  assert.deepEqual({ name, ...opened, map: Object.fromEntries(given) }, expected);
}

/** In the page: builds the database of a sample, in which typed arrays and infinity are tagged. */
async function installStorage(sample) {
  const { name, version, tables } = JSON.parse(sample, (_, value) => {
    if (value === "Infinity") return Infinity;
    return value?.typed ? window[value.typed].from(value.values) : value;
  });
  const done = (request) => new Promise((resolve) => request.addEventListener("success", resolve));
  await done(indexedDB.deleteDatabase(name));
  const request = indexedDB.open(name, version);
  request.onupgradeneeded = () => {
    for (const [table, records] of Object.entries(tables)) {
      const store = request.result.createObjectStore(table, { keyPath: "id" });
      for (const record of records) store.put(record);
    }
  };
  await done(request);
  request.result.close();
}

export function stored(site) {
  test("links and saved files of version 1 hold their whole documents", async () => {
    const [{ fromLink }, { fromSaved }] = [await model("link.ts"), await model("saved.ts")];
    for (const samples of [LINKS, QUESTIONS]) {
      assert.deepEqual(Object.keys(samples), Object.keys(OPENED));
    }
    for (const name of Object.keys(OPENED)) {
      assertHolds(await fromLink(LINKS[name]), name);
      assertHolds(fromSaved(JSON.stringify(QUESTIONS[name]), name), name);
    }
  });

  test("storage and a saved file of version 1 open whole in the page", async (t) => {
    const { fromSaved } = await model("saved.ts");
    const user = await site.visit(t);
    await user.page.evaluate(installStorage, JSON.stringify(STORAGE));
    await user.reload();
    for (const [scene, [name, change]] of Object.entries(KEPT)) {
      await user.press(scene);
      await user.endsWith(OPENED[name][1].headline);
      assertHolds(fromSaved(String(await user.save("The whole question")), name), name, change);
    }
    await user.drop({ "edges.json": JSON.stringify(QUESTIONS.edges, null, 2) });
    await user.answerIs(OPENED.edges[1].headline);
  });

  test("each link of version 1 gets its answer", async (t) => {
    const user = await site.visit(t, { hash: `#${LINKS.edges}` });
    await user.answerIs("Cost 3.5");
    for (const [name, [, { headline, ...texts }]] of Object.entries(OPENED)) {
      await user.press("Paths", "Blank");
      await user.answerIs("Cost 26");
      await user.follow(`#${LINKS[name]}`);
      await user.page.waitForFunction(() => headline.textContent !== "Cost 26");
      await user.endsWith(headline);
      for (const [id, text] of Object.entries(texts)) await user.sees(`#${id}`, text);
    }
  });
}
