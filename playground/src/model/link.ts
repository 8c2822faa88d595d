// A small document as text for the address: JSON, deflated, in base64url.

import type { Edge } from "leewave";
import { checkedDoc } from "./checked.ts";
import type { Doc } from "./doc.ts";
import { withMap } from "./edits.ts";

const PREFIX = "v1.";
const MOST_LINKED_CELLS = 128 * 128;
/** Longer addresses are cut by some mail and chat programs. */
const MOST_LENGTH = 8000;

/** Gives `null` if the document is too large for a link. */
export async function toLink(doc: Doc): Promise<string | null> {
  if (doc.map.walls.length > MOST_LINKED_CELLS) return null;
  const json = JSON.stringify(doc, (_, value) =>
    ArrayBuffer.isView(value) ? Array.from(value as Uint8Array) : value,
  );
  const packed = await through(json, new CompressionStream("deflate")).arrayBuffer();
  const text = btoa(Array.from(new Uint8Array(packed), (it) => String.fromCharCode(it)).join(""));
  const link = PREFIX + text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return link.length <= MOST_LENGTH ? link : null;
}

export async function fromLink(link: string): Promise<Doc> {
  try {
    if (!link.startsWith(PREFIX) || link.length > MOST_LENGTH) throw new TypeError("no link");
    const text = atob(link.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/"));
    const packed = Uint8Array.from(text, (letter) => letter.charCodeAt(0));
    const json = await through(packed, new DecompressionStream("deflate")).text();
    const doc = checkedDoc(JSON.parse(json));
    return doc.scene === "lee" ? withoutCosts(doc) : doc;
  } catch (cause) {
    throw new Error("This link is damaged or cut short. Copy the whole address again.", { cause });
  }
}

function through(data: BlobPart, codec: CompressionStream | DecompressionStream): Response {
  return new Response(new Blob([data]).stream().pipeThrough(codec));
}

/** A link to Lee's wave may hold costs, which that scene never showed or used. */
function withoutCosts(doc: Doc): Doc {
  const step = ([from, to, cost]: Edge): Edge => [from, to, cost < Infinity ? 1 : cost];
  return withMap(doc, { cost: undefined, edges: doc.map.edges.map(step) });
}
