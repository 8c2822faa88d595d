// Where cells lie on the plane. The centres of neighbours are one unit apart.

import type { GridData } from "leewave";
import { allRows } from "./doc.ts";

export type Point = readonly [x: number, y: number];

const HEX_PITCH = Math.sqrt(3) / 2;
/** From a hexagon's centre to its corners. */
const HEX_RADIUS = 1 / Math.sqrt(3);

export class Geometry {
  readonly rows: number;
  readonly cols: number;
  /** The distance between columns, and between rows. */
  readonly pitch: Point;
  readonly size: Point;
  /** A cell's corners, from its centre. */
  readonly corners: Point[];
  readonly #shifted: "r" | "q" | undefined;
  readonly #parity: number;

  constructor(map: GridData) {
    this.rows = allRows(map);
    this.cols = map.cols;
    const shifted = map.hex?.at(-1) as "r" | "q" | undefined;
    this.#shifted = shifted;
    this.#parity = map.hex?.startsWith("odd") ? 1 : 0;
    this.pitch = [shifted === "q" ? HEX_PITCH : 1, shifted === "r" ? HEX_PITCH : 1];
    this.size = [
      this.cols * this.pitch[0] + (shifted === "r" ? 0.5 : 0),
      this.rows * this.pitch[1] + (shifted === "q" ? 0.5 : 0),
    ];
    const [sides, radius] = shifted ? [6, HEX_RADIUS] : [4, Math.SQRT1_2];
    this.corners = Array.from({ length: sides }, (_, at) => {
      const angle = (2 * Math.PI * (at + (shifted === "q" ? 0 : 0.5))) / sides;
      return [radius * Math.cos(angle), radius * Math.sin(angle)];
    });
  }

  /** The row and column may lie outside the map, or on squares between cells. */
  place(row: number, col: number): Point {
    const right = this.#shifted === "r" && (row & 1) === this.#parity ? 0.5 : 0;
    const down = this.#shifted === "q" && (col & 1) === this.#parity ? 0.5 : 0;
    return [(col + 0.5) * this.pitch[0] + right, (row + 0.5) * this.pitch[1] + down];
  }

  centre(index: number): Point {
    return this.place(Math.floor(index / this.cols), index % this.cols);
  }

  /** The cell at a point, and the one across its nearest side. Outside the map they are -1. */
  cellsAt(point: Point): [under: number, beside: number] {
    const [row, col] = [Math.floor(point[1] / this.pitch[1]), Math.floor(point[0] / this.pitch[0])];
    const near = [row - 1, row, row + 1]
      .flatMap((r) => [col - 1, col, col + 1].map((c) => ({ r, c })))
      .map(({ r, c }) => ({ index: this.index(r, c), far: distance(point, this.place(r, c)) }))
      .sort((a, b) => a.far - b.far);
    return [near[0].index, near[1].index];
  }

  cellAt(point: Point): number {
    return this.cellsAt(point)[0];
  }

  /** The sides whose middle part a short line runs along, each as its two cells. */
  sidesAlong(from: Point, to: Point): [number, number][] {
    const length = distance(from, to);
    const heading = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
    const side = distance(this.corners[0], this.corners[1]);
    return along(from, to, 8).flatMap((point): [number, number][] => {
      const [a, b] = this.cellsAt(point);
      const [[ax, ay], [bx, by]] = [this.centre(a), this.centre(b)];
      const [dx, dy] = [by - ay, ax - bx];
      const fromMiddle = (point[0] - (ax + bx) / 2) * dx + (point[1] - (ay + by) / 2) * dy;
      const isParallel = Math.abs(heading[0] * dx + heading[1] * dy) > 0.75;
      return isParallel && Math.abs(fromMiddle) < 0.25 * side ? [[a, b]] : [];
    });
  }

  index(row: number, col: number): number {
    return row >= 0 && row < this.rows && col >= 0 && col < this.cols ? row * this.cols + col : -1;
  }

  shareSide(a: number, b: number): boolean {
    return Math.abs(distance(this.centre(a), this.centre(b)) - 1) < 0.01;
  }
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

export function between(a: Point, b: Point, share: number): Point {
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
}

/** Points after `from` and up to `to`, so many to a cell that a quick stroke leaves no gap. */
export function along(from: Point, to: Point, perCell = 3): Point[] {
  const count = Math.ceil(distance(from, to) * perCell) + 1;
  return Array.from({ length: count }, (_, at) => between(from, to, (at + 1) / count));
}
