// Joins a WebAssembly module from streams that each hold one kind of thing: instructions, locals,
// constants and so on. Each is more regular than the mix, so they compress better.
//
// js/build/split.js writes them. This file is JavaScript because the build runs it too.

/** A row for each symbol: its operand's stream, the count of bytes before that, and those bytes. */
export const TABLE = 0;
export const ROW = 6;
/** A byte for each instruction. */
export const SYMBOLS = 1;
/** The module before and after its functions. */
export const [BEFORE, AFTER] = [2, 3];
/** The module's length, and then runs of bytes, each after its count. */
export const RAW = 4;
/** Locals, by how recently they were used, so that like code is alike whatever its locals. */
export const [GET, SET] = [5, 6];
/** Numbers. */
export const [CONSTANT, ADDEND, LONG, FUNCTION, LABEL] = [7, 8, 9, 10, 11];
/** The first bytes of offsets have a stream for each alignment, from `OFFSET` on. */
export const [OFFSET_REST, OFFSET] = [12, 13];
/** In place of a stream: a symbol has no operand, or ends a function. */
export const [NONE, END] = [TABLE, SYMBOLS];
/** Likewise, it gets the local of rank 0, or with one more that of rank 1. They are commonest. */
export const GET_LAST = BEFORE;

/** The locals that have a rank, as they stand at the start of a function. */
export const LOCALS = Uint8Array.from({ length: 256 }, (_, local) => local);

/** Moves a local to the front, and gives it. @param {Uint8Array} recent @param {number} rank */
export function promote(recent, rank) {
  const local = recent[rank];
  // The call costs more than a short loop.
  if (rank > 16) recent.copyWithin(1, 0, rank);
  else for (let at = rank; at > 0; at--) recent[at] = recent[at - 1];
  recent[0] = local;
  return local;
}

/** In LEB128. @param {number} value @returns {number[]} */
export function number(value) {
  return value < 128 ? [value] : [128 | (value & 127), ...number(value >> 7)];
}

/** @param {Uint8Array[]} streams @returns {Uint8Array<ArrayBuffer>} */
export function join(streams) {
  const taken = new Int32Array(streams.length);
  /** @returns {number} */
  const count = () => {
    const byte = streams[RAW][taken[RAW]++];
    return byte < 128 ? byte : (byte & 127) | (count() << 7);
  };
  const module = new Uint8Array(count());
  const [table, symbols, recent] = [streams[TABLE], streams[SYMBOLS], LOCALS.slice()];
  const [from, to] = [new DataView(table.slice().buffer), new DataView(module.buffer)];

  /** Writes a function, and gives its end. @param {number} start */
  const body = (start) => {
    recent.set(LOCALS);
    for (let at = start; ; ) {
      const row = ROW * symbols[taken[SYMBOLS]++];
      // What follows overwrites the row's padding.
      to.setInt32(at, from.getInt32(row + 2, true), true);
      at += table[row + 1];
      let stream = table[row];
      if (stream === NONE) continue;
      if (stream === GET || stream === SET || stream === GET_LAST || stream === GET_LAST + 1) {
        const rank = stream >= GET ? streams[stream][taken[stream]++] : stream - GET_LAST;
        const local = promote(recent, rank);
        module[at++] = local;
        if (local >= 128) module[at++] = 1;
      } else if (stream >= CONSTANT) {
        do {
          module[at] = streams[stream][taken[stream]++];
          if (stream >= OFFSET) stream = OFFSET_REST;
        } while (module[at++] >= 128);
      } else if (stream === RAW) {
        for (let left = count(); left > 0; left--) module[at++] = streams[RAW][taken[RAW]++];
      } else {
        const size = number(at - start);
        module.copyWithin(start + size.length, start, at).set(size, start);
        return at + size.length;
      }
    }
  };

  module.set(streams[BEFORE]);
  let end = streams[BEFORE].length;
  while (taken[SYMBOLS] < symbols.length) end = body(end);
  module.set(streams[AFTER], end);
  return module;
}
