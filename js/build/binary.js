// Reads WebAssembly's binary format.

const CODE_SECTION = 10;

export class Reader {
  at = 0;

  /** @param {Buffer} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  /** In LEB128. @returns {number} */
  number() {
    const byte = this.bytes[this.at++];
    return byte >= 128 ? (byte & 127) + 128 * this.number() : byte;
  }

  /** @param {number} count */
  take(count) {
    this.at += count;
    return this.bytes.subarray(this.at - count, this.at);
  }
}

/** The code of each function, and the bytes around them all. @param {Buffer} module */
export function parts(module) {
  const reader = new Reader(module);
  reader.take(8);
  while (reader.number() !== CODE_SECTION) reader.take(reader.number());
  reader.number();
  const length = reader.number();
  const before = module.subarray(0, reader.at);
  const bodies = Array.from({ length }, () => reader.take(reader.number()));
  return { before, bodies, after: module.subarray(reader.at) };
}
