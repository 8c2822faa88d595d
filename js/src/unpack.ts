// The modules are text within the JavaScript, since only that reaches every bundler's output and
// loads without waiting. As plain base64 they would be twice as large, even gzipped.

import { decompress } from "fzstd";
import { join } from "./streams.js";

/** From a module's streams, each compressed with Zstandard and written in base64. */
export function unpack(packed: readonly string[]): Uint8Array<ArrayBuffer> {
  return join(packed.map((stream) => decompress(bytesOf(atob(stream)))));
}

function bytesOf(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}
