// A small document as text for the address: JSON, deflated, in base64url.

import type { Edge } from "leewave";
import { AIMS, allRows, type Doc, MOST_AGENTS, newDoc, RULES, SCENES } from "./doc.ts";

const PREFIX = "v1.";
const MOST_LINKED_CELLS = 128 * 128;
/** Longer addresses are cut by some mail and chat programs. */
const MOST_LENGTH = 8000;

/** Gives `null` if the document is too large for a link. */
export async function toLink(doc: Doc): Promise<string | null> {
  if (doc.map.walls.length > MOST_LINKED_CELLS) return null;
  // JSON has no infinity and writes it as null, which `fromLink` reads back.
  const json = JSON.stringify(doc, (_, value) =>
    ArrayBuffer.isView(value) ? Array.from(value as Uint8Array) : value,
  );
  const packed = await through(json, new CompressionStream("deflate")).arrayBuffer();
  const text = btoa(Array.from(new Uint8Array(packed), (it) => String.fromCharCode(it)).join(""));
  const link = PREFIX + text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return link.length <= MOST_LENGTH ? link : null;
}

/** Checks the document's form. Whether its map is sound is for the engine to say. */
export async function fromLink(link: string): Promise<Doc> {
  try {
    ensure(link.startsWith(PREFIX) && link.length <= MOST_LENGTH);
    const text = atob(link.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/"));
    const packed = Uint8Array.from(text, (letter) => letter.charCodeAt(0));
    const json = await through(packed, new DecompressionStream("deflate")).text();
    return revive(JSON.parse(json, (_, value) => value ?? Infinity));
  } catch (cause) {
    throw new Error("This link is damaged or cut short. Copy the whole address again.", { cause });
  }
}

function through(data: BlobPart, codec: CompressionStream | DecompressionStream): Response {
  return new Response(new Blob([data]).stream().pipeThrough(codec));
}

function ensure(holds: boolean): void {
  if (!holds) throw new TypeError("not a playground document");
}

function revive({ scene, map, starts, goals, rules, fish, startSize, aim, agents }: Doc): Doc {
  const count = allRows(map) * map.cols;
  const isIn = (value: number, least: number, most: number): boolean =>
    Number.isInteger(value) && value >= least && value <= most;
  const isTable = (table: unknown, length = count): boolean =>
    Array.isArray(table) && table.length === length && table.every((it) => typeof it === "number");
  ensure(SCENES.includes(scene) && AIMS.includes(aim) && isIn(agents, 1, MOST_AGENTS));
  ensure(isIn(count, 1, MOST_LINKED_CELLS) && isIn(startSize, 1, 2 ** 32 - 1));
  ensure(isTable(map.walls) && (!map.cost || isTable(map.cost)) && Array.isArray(map.edges));
  ensure(isTable(fish, scene === "shark" ? count : 0));
  for (const ends of [starts, goals]) ensure(ends.every((cell) => isIn(cell, 0, count - 1)));
  for (const [name, value] of Object.entries(rules)) {
    // These end up in commands to copy, so no free text may pass.
    const type = RULES[name as keyof typeof RULES];
    ensure(type === "word" ? /^[a-z\d]+$/.test(String(value)) : typeof value === type);
  }
  const { rows, cols, layers, hex, wrap, zero, edges } = map;
  const [walls, cost] = [Uint8Array.from(map.walls), map.cost && Float64Array.from(map.cost)];
  const rest = { starts, goals, rules, fish: Uint32Array.from(fish), startSize, aim, agents };
  const plain = { rows, cols, layers, hex, wrap, zero, walls };
  if (scene !== "lee") return newDoc(scene, { ...plain, edges, cost }, rest);
  // A link to Lee's wave may hold costs, which that scene never showed or used.
  const steps = edges.map(([from, to, cost]): Edge => [from, to, cost < Infinity ? 1 : cost]);
  return newDoc(scene, { ...plain, edges: steps }, rest);
}
