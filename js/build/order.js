// Orders the functions of a WebAssembly module so that gzip finds each one's bytes in those before.

/** The length of the runs of bytes that functions are compared by. */
const RUN = 6;
/** How far back runs count. gzip sees 32 kB. */
const WINDOW = 30_000;
const CODE_SECTION = 10;

/**
 * Gives a module without names some that sort in that order, for `--reorder-functions-by-name`.
 * @param {Buffer} module
 */
export function nameInOrder(module) {
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(module));
  const first = imports.filter(({ kind }) => kind === "function").length;
  const names = ranks(bodies(module)).map((rank, at) => [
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

/** The code of each function, with a character for each byte. @param {Buffer} module */
function bodies(module) {
  let at = 8;
  const read = () => {
    for (let value = 0, scale = 1; ; scale *= 128) {
      value += (module[at] & 127) * scale;
      if (module[at++] < 128) return value;
    }
  };
  while (module[at++] !== CODE_SECTION) {
    const size = read();
    at += size;
  }
  read();
  return Array.from({ length: read() }, () => {
    const size = read();
    at += size;
    return module.toString("latin1", at - size, at);
  });
}

/** In LEB128. @param {number} value @returns {number[]} */
function number(value) {
  return value < 128 ? [value] : [128 | (value & 127), ...number(value >> 7)];
}

/** @param {number[]} bytes */
function sized(bytes) {
  return [...number(bytes.length), ...bytes];
}
