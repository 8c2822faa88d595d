// Orders the functions of a WebAssembly module so that gzip finds each one's bytes in those before.

import { number } from "../src/streams.js";
import { parts } from "./binary.js";

/** The length of the runs of bytes that functions are compared by. */
const RUN = 6;
/** How far back runs count. gzip sees 32 kB. */
const WINDOW = 30_000;

/**
 * Gives a module without names some that sort in that order, for `--reorder-functions-by-name`.
 * @param {Buffer} module
 */
export function nameInOrder(module) {
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(module));
  const first = imports.filter(({ kind }) => kind === "function").length;
  const bodies = parts(module).bodies.map((body) => body.toString("latin1"));
  const names = ranks(bodies).map((rank, at) => [
    ...number(first + at),
    ...sized([...Buffer.from(`${rank}`.padStart(6, "0"))]),
  ]);
  const functions = [1, ...sized([...number(names.length), ...names.flat()])];
  const section = [0, ...sized([...sized([...Buffer.from("name")]), ...functions])];
  return Buffer.concat([module, Buffer.from(section)]);
}

/**
 * The place of each function. Next comes the one that shares most with the window; a run counts for
 * less the more functions have it, as it will be at hand anywhere.
 * @param {string[]} bodies
 */
function ranks(bodies) {
  /** @type {Map<string, {owners: number[], inWindow: number}>} */
  const runs = new Map();
  const runsOf = bodies.map((body, owner) => {
    const own = [];
    for (let at = 0; at + RUN <= body.length; at++) {
      const bytes = body.slice(at, at + RUN);
      const run = runs.get(bytes) ?? { owners: [], inWindow: 0 };
      if (run.owners.at(-1) === owner) continue;
      run.owners.push(owner);
      runs.set(bytes, run);
      own.push(run);
    }
    return own;
  });
  const shared = bodies.map(() => 0);
  /** @param {number} moved @param {1 | -1} sign It enters the window, or leaves. */
  const move = (moved, sign) => {
    for (const run of runsOf[moved]) {
      run.inWindow += sign;
      if (run.inWindow !== (sign > 0 ? 1 : 0)) continue;
      for (const owner of run.owners) shared[owner] += sign / run.owners.length;
    }
    return sign * bodies[moved].length;
  };
  const merit = (/** @type {number} */ at) => shared[at] / Math.sqrt(bodies[at].length);
  const [ranks, left, window] = [bodies.map(() => 0), new Set(bodies.keys()), []];
  for (let rank = 0, size = 0; left.size > 0; rank++) {
    const next = [...left].reduce((best, at) => (merit(at) > merit(best) ? at : best));
    left.delete(next);
    ranks[next] = rank;
    window.push(next);
    size += move(next, 1);
    while (size > WINDOW && window.length > 1) size += move(window.shift(), -1);
  }
  return ranks;
}

/** @param {number[]} bytes */
function sized(bytes) {
  return [...number(bytes.length), ...bytes];
}
