// Sorts the bytes of a WebAssembly module by what they mean: instructions, the numbers of locals,
// constants and so on. Each stream is more regular than the mix, so they compress a tenth better.
//
// It only guesses, from the bytes before. A wrong guess loses nothing, as `join` makes the same one.
// This file is JavaScript because the build runs it too.

const [OPCODE, LOCAL, CONSTANT, CONSTANT_REST, OFFSET, OFFSET_REST] = [0, 1, 2, 3, 4, 5];
const [FUNCTION, LABEL] = [6, 7];
const STREAMS = 8;
/** These go into the stream of opcodes, whose number they have modulo `STREAMS`. */
const [ALIGNMENT, VECTOR_OPCODE] = [STREAMS, 2 * STREAMS];

/** @param {number} kind @param {number} byte @returns {number} The kind of the next byte. */
function after(kind, byte) {
  if (kind === ALIGNMENT) return OFFSET;
  if (kind === OPCODE) return operandOf(byte);
  const isLast = byte < 0x80;
  if (!isLast) return kind === CONSTANT ? CONSTANT_REST : kind === OFFSET ? OFFSET_REST : kind;
  return kind === VECTOR_OPCODE && byte <= 0x0b ? ALIGNMENT : OPCODE;
}

/** @param {number} opcode @returns {number} */
function operandOf(opcode) {
  if (opcode >= 0x20 && opcode <= 0x22) return LOCAL;
  if (opcode >= 0x28 && opcode <= 0x3e) return ALIGNMENT;
  if (opcode === 0x41 || opcode === 0x42) return CONSTANT;
  if (opcode === 0x0c || opcode === 0x0d) return LABEL;
  return opcode === 0x10 ? FUNCTION : opcode === 0xfd ? VECTOR_OPCODE : OPCODE;
}

/** @param {Uint8Array} module @returns {Uint8Array[]} */
export function split(module) {
  const streams = Array.from({ length: STREAMS }, () => /** @type {number[]} */ ([]));
  let kind = OPCODE;
  for (const byte of module) {
    streams[kind % STREAMS].push(byte);
    kind = after(kind, byte);
  }
  return streams.map((stream) => Uint8Array.from(stream));
}

/** @param {Uint8Array[]} streams @returns {Uint8Array<ArrayBuffer>} */
export function join(streams) {
  const module = new Uint8Array(streams.reduce((sum, stream) => sum + stream.length, 0));
  const taken = new Int32Array(STREAMS);
  for (let at = 0, kind = OPCODE; at < module.length; at++) {
    module[at] = streams[kind % STREAMS][taken[kind % STREAMS]++];
    kind = after(kind, module[at]);
  }
  return module;
}
