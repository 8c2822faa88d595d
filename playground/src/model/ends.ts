// Starts and goals. Cells that touch are one end, such as a wide opening in a pictured maze.

import type { Doc } from "./doc.ts";

export const KINDS = ["starts", "goals"] as const;
export type Kind = (typeof KINDS)[number];

export interface End {
  cells: Set<number>;
  /** The cell that bears its mark. */
  middle: number;
}

interface Grouped {
  all: Set<number>;
  ends: End[];
}

const NONE: number[] = [];
const grouped = new WeakMap<number[], Grouped>();

/** A crowd shows only its exits, and only while it makes for them. */
export function shownCells(doc: Doc, kind: Kind): number[] {
  return doc.scene !== "crowd" || (kind === "goals" && doc.aim === "exits") ? doc[kind] : NONE;
}

function around(cell: number, cols: number): number[] {
  const sideways = [-1, 0, 1].filter((by) => (cell % cols) + by >= 0 && (cell % cols) + by < cols);
  return sideways.flatMap((by) => [cell + by - cols, cell + by, cell + by + cols]);
}

function middleOf(cells: number[], cols: number): number {
  const row = cells.reduce((sum, cell) => sum + Math.floor(cell / cols), 0) / cells.length;
  const col = cells.reduce((sum, cell) => sum + (cell % cols), 0) / cells.length;
  const far = (cell: number): number =>
    Math.hypot(Math.floor(cell / cols) - row, (cell % cols) - col);
  return cells.reduce((best, cell) => (far(cell) < far(best) ? cell : best));
}

function group(doc: Doc, kind: Kind): Grouped {
  const [listed, { cols }] = [shownCells(doc, kind), doc.map];
  let found = grouped.get(listed);
  if (found) return found;
  found = { all: new Set(listed), ends: [] };
  const left = new Set(listed);
  for (const first of left) {
    const cells = new Set([first]);
    for (const cell of cells) {
      for (const next of around(cell, cols)) if (left.delete(next)) cells.add(next);
    }
    found.ends.push({ cells, middle: middleOf([...cells], cols) });
  }
  grouped.set(listed, found);
  return found;
}

export function shownEnds(doc: Doc, kind: Kind): End[] {
  return group(doc, kind).ends;
}

export function isShownEnd(doc: Doc, cell: number, kinds: readonly Kind[] = KINDS): boolean {
  return kinds.some((kind) => group(doc, kind).all.has(cell));
}

/**
 * Gives the edit that moves this end, which becomes one cell. It does not go onto a wall, nor
 * beside another of its kind, with which it would merge.
 */
export function mover(doc: Doc, kind: Kind, end: End): (now: Doc, cell: number) => Doc {
  return (now, cell) => {
    const place = doc[kind].findIndex((each) => end.cells.has(each));
    const others = doc[kind].filter((each) => !end.cells.has(each));
    const isThere = now[kind].length === others.length + 1 && now[kind][place] === cell;
    const merges = around(cell, now.map.cols).some((next) => others.includes(next));
    if (isThere || merges || now.map.walls[cell]) return now;
    return { ...now, [kind]: others.toSpliced(place, 0, cell) };
  };
}
