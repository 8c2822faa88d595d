// A whole document as a file: JSON, with the walls drawn as lines of text.

import { checkedDoc } from "./checked.ts";
import { allRows, type Doc } from "./doc.ts";

export const QUESTION_FILE = "leewave-question.json";
const VERSION = 1;
const [FLOOR, WALL] = [".", "#"].map((letter) => letter.charCodeAt(0));

/** Whether a file that begins so is one of these. */
export function isSaved(beginning: string): boolean {
  return /^\s*\{\s*"leewave"\s*:\s*"question"/.test(beginning);
}

export function toSaved(doc: Doc): string {
  const { walls, cost, cols } = doc.map;
  const text = new TextDecoder().decode(walls.map((wall) => (wall ? WALL : FLOOR)));
  const lines = Array.from({ length: allRows(doc.map) }, (_, row) =>
    text.slice(row * cols, (row + 1) * cols),
  );
  const map = { ...doc.map, walls: lines, cost: cost && Array.from(cost) };
  const plain = { ...doc, map, fish: Array.from(doc.fish) };
  return `${JSON.stringify({ leewave: "question", version: VERSION, ...plain })}\n`;
}

function wallsOf(lines: unknown, cols: number): Uint8Array | undefined {
  const isRow = (line: string): boolean => line?.length === cols && !/[^.#]/.test(line);
  if (!Array.isArray(lines) || !lines.every(isRow)) return undefined;
  return new TextEncoder().encode(lines.join("")).map((letter) => Number(letter === WALL));
}

export function fromSaved(text: string, name: string): Doc {
  let cure = "open another copy, or save it again";
  try {
    const { version, map, ...rest } = JSON.parse(text);
    if (version === VERSION) {
      return checkedDoc({ ...rest, map: map && { ...map, walls: wallsOf(map.walls, map.cols) } });
    }
    cure = "open it in a newer playground";
    throw new RangeError(`it has version ${version}, and this page reads ${VERSION}`);
  } catch (cause) {
    const fault =
      cause instanceof SyntaxError ? "it is cut short, or no JSON" : (cause as Error).message;
    throw new Error(`${name}: ${fault}; ${cure}`, { cause });
  }
}
