// Splits a WebAssembly module into the streams that js/src/streams.js describes and joins.

import * as format from "../src/streams.js";
import { parts, Reader } from "./binary.js";

const { TABLE, SYMBOLS, BEFORE, AFTER, RAW, GET, SET, NONE, END, OFFSET, OFFSET_REST } = format;
const { GET_LAST, CONSTANT, ADDEND, LONG, FUNCTION, LABEL, LOCALS, ROW, number, promote } = format;

const ALIGNMENTS = 5;
const I32_ADD = 0x6a;

/** A row of the table, as text. @param {number} stream @param {Uint8Array} head */
function row(stream, head = new Uint8Array()) {
  return String.fromCharCode(stream, head.length, ...head).padEnd(ROW, "\0");
}

/** @param {Buffer} module @returns {Uint8Array[]} */
export function split(module) {
  const { before, bodies, after } = parts(module);
  const functions = bodies.map(instructions).map(withRanks);
  const rows = commonRows(functions.flat());
  const symbols = new Map(rows.map((row, symbol) => [row, symbol]));
  /** @type {number[][]} */
  const streams = Array.from({ length: OFFSET + ALIGNMENTS }, () => []);
  streams[TABLE] = [...Buffer.from(rows.join(""), "latin1")];
  streams[RAW] = number(module.length);
  [streams[BEFORE], streams[AFTER]] = [[...before], [...after]];
  for (const code of functions) {
    for (const it of code) {
      const { stream, operand, row } = symbols.has(it.row) ? it : raw(it.bytes);
      streams[SYMBOLS].push(symbols.get(row));
      if (stream === RAW) {
        streams[RAW].push(...number(operand.length), ...operand);
      } else if (stream >= OFFSET) {
        streams[stream].push(operand[0]);
        streams[OFFSET_REST].push(...operand.subarray(1));
      } else {
        streams[stream].push(...operand);
      }
    }
    streams[SYMBOLS].push(symbols.get(row(END)));
  }
  const result = streams.map((stream) => Uint8Array.from(stream));
  if (module.equals(format.join(result))) return result;
  throw new Error("The module has an instruction that js/build/split.js misreads.");
}

/** @typedef {{bytes: Buffer, row: string, stream: number, operand: Buffer}} Instruction */

/** @param {Buffer} bytes @returns {Instruction} */
function raw(bytes) {
  return { bytes, row: row(RAW), stream: RAW, operand: bytes };
}

/** With each local as its rank. @param {Instruction[]} code @returns {Instruction[]} */
function withRanks(code) {
  const recent = LOCALS.slice();
  return code.map((it) => {
    if (it.stream !== GET && it.stream !== SET) return it;
    const rank = recent.indexOf(new Reader(it.operand).number());
    promote(recent, rank);
    if (it.stream === SET || rank > 1) return { ...it, operand: Buffer.of(rank) };
    return { ...it, row: row(GET_LAST + rank, it.bytes.subarray(0, 1)), operand: Buffer.of() };
  });
}

/** As many as a byte can number. The other instructions go raw. @param {Instruction[]} all */
function commonRows(all) {
  const counts = new Map([RAW, END].map((stream) => [row(stream), all.length]));
  for (const { row } of all) counts.set(row, (counts.get(row) ?? 0) + 1);
  const rows = [...counts.keys()].filter((row) => row.length === ROW);
  return rows.sort((a, b) => counts.get(b) - counts.get(a)).slice(0, 256);
}

/** A function's declaration of locals, and then its instructions. @param {Buffer} body */
function instructions(body) {
  const reader = new Reader(body);
  for (let left = 2 * reader.number(); left > 0; left--) reader.number();
  const all = [raw(body.subarray(0, reader.at))];
  while (reader.at < body.length) {
    const start = reader.at;
    const [stream, operand] = readInstruction(reader);
    const bytes = body.subarray(start, reader.at);
    const head = bytes.subarray(0, bytes.length - operand.length);
    all.push({ bytes, row: row(stream, head), stream, operand });
  }
  return all;
}

/** Gives its operand, and the stream for that. @param {Reader} reader @returns {[number, Buffer]} */
function readInstruction(reader) {
  const numbers = (count = 1) => {
    const start = reader.at;
    for (let left = count; left > 0; left--) reader.number();
    return reader.bytes.subarray(start, reader.at);
  };
  const [first] = reader.take(1);
  const opcode = first === 0xfc || first === 0xfd ? first * 0x1000 + reader.number() : first;
  const within = (/** @type {number} */ low, /** @type {number} */ high) =>
    opcode >= low && opcode <= high;

  if (within(0x20, 0x22)) {
    const local = numbers();
    if (new Reader(local).number() >= LOCALS.length) return [RAW, local];
    return [opcode === 0x20 ? GET : SET, local];
  }
  if (within(0x28, 0x3e) || within(0xfd000, 0xfd00b) || within(0xfd05c, 0xfd05d)) {
    return [OFFSET + reader.number(), numbers()]; // Loads and stores
  }
  if (within(0xfd054, 0xfd05b)) return [RAW, numbers(3)]; // Those of one lane
  if (opcode === 0x41) {
    const value = numbers();
    return [reader.bytes[reader.at] === I32_ADD ? ADDEND : CONSTANT, value];
  }
  if (opcode === 0x42) return [LONG, numbers()];
  if (opcode === 0x43) return [RAW, reader.take(4)];
  if (opcode === 0x44) return [RAW, reader.take(8)];
  if (within(0xfd00c, 0xfd00d)) return [RAW, reader.take(16)];
  if (opcode === 0x10) return [FUNCTION, numbers()];
  if (within(0x0c, 0x0d)) return [LABEL, numbers()];
  if (opcode === 0x0e)
    return [RAW, numbers(new Reader(reader.bytes.subarray(reader.at)).number() + 2)];
  // A type, a global, a table, a memory or a lane varies so little that it is part of the symbol.
  if (within(0x02, 0x04) || within(0x23, 0x26) || within(0x3f, 0x40) || opcode === 0xd0) numbers();
  if (opcode === 0xfc00b || within(0xfc00f, 0xfc011) || within(0xfd015, 0xfd022)) numbers();
  if (opcode === 0x11 || opcode === 0x1c || opcode === 0xfc00a) numbers(2);
  return [NONE, reader.take(0)];
}
