// The map itself, and what is written in its cells.

import type { GridData } from "leewave";
import type { Frame } from "../films/film.ts";
import type { Flow } from "../model/answer.ts";
import { between, distance, type Point } from "../model/geometry.ts";
import type { Bitmap } from "./bitmap.ts";
import { unpack } from "./palette.ts";
import type { Pen } from "./pen.ts";

/** The pixels to a cell from which each detail is drawn. */
export const DETAIL = { thinWalls: 3, lines: 7, hexagons: 9, flow: 11, lesson: 15, labels: 24 };

export function drawCells(pen: Pen, map: GridData, bitmap: Bitmap): void {
  const { context, camera, geometry, colours } = pen;
  if (map.hex && camera.scale >= DETAIL.hexagons) {
    pen.eachVisible((cell, centre) => {
      pen.outline(centre, 0.95);
      pen.fill(unpack(bitmap.pixels[cell]));
    });
    return;
  }
  const [width, height] = geometry.size;
  const box = [camera.x, camera.y, pen.pixels(width), pen.pixels(height)] as const;
  context.save();
  context.beginPath();
  context.roundRect(...box, Math.min(8, pen.pixels(0.3)));
  pen.stroke(colours.lines, 3);
  context.clip();
  context.imageSmoothingEnabled = camera.scale * devicePixelRatio < 1.5;
  context.drawImage(bitmap.canvas, ...box);
  context.restore();
  const { top, bottom, left, right } = pen.visible();
  if (!map.hex && camera.scale >= DETAIL.lines) {
    const thickness = 1 / Math.ceil(devicePixelRatio);
    const snap = (at: number): number => Math.round(at * devicePixelRatio) / devicePixelRatio;
    context.fillStyle = colours.lines;
    for (let row = top + 1; row < bottom; row++) {
      context.fillRect(box[0], snap(box[1] + pen.pixels(row)), box[2], thickness);
    }
    for (let col = left + 1; col < right; col++) {
      context.fillRect(snap(box[0] + pen.pixels(col)), box[1], thickness, box[3]);
    }
  }
  context.beginPath();
  for (let row = map.rows; row < geometry.rows; row += map.rows) pen.trace([0, row], [width, row]);
  pen.stroke(colours.portal, 2, [2, 6]);
}

/** Lee's ring of walls, in a lighter tone than the field's own. */
export function drawBorder(pen: Pen): void {
  if (pen.camera.scale < DETAIL.lesson) return;
  pen.font(pen.pixels(0.3, 9));
  pen.eachVisible((cell, centre) => {
    if (cell >= 0) return;
    pen.outline(centre, 0.94);
    pen.fill(pen.colours.lines);
    pen.text("-1", centre, pen.colours.faint);
  }, 1);
}

/** The numbers of rows and columns, `margin` cells outside the map. */
export function drawAxes(pen: Pen, map: GridData, margin: number): void {
  if (pen.camera.scale < DETAIL.lesson) return;
  const { geometry, colours } = pen;
  const { top, bottom, left, right } = pen.visible();
  const out = -margin - 10 / pen.camera.scale;
  pen.font(11);
  for (let row = top; row < bottom; row++) {
    pen.text(String(row % map.rows), [out, (row + 0.5) * geometry.pitch[1]], colours.faint);
  }
  for (let col = left; col < right; col++) {
    pen.text(String(col), [geometry.place(-1, col)[0], out], colours.faint);
  }
}

export function chevron(pen: Pen, from: Point, to: Point, at: Point, size: number): void {
  const far = distance(from, to) / size;
  const [dx, dy] = [(to[0] - from[0]) / far, (to[1] - from[1]) / far];
  const [x, y] = [at[0] - dx / 2, at[1] - dy / 2];
  pen.trace([x - dy * 0.8, y + dx * 0.8], [x + dx, y + dy], [x + dy * 0.8, y - dx * 0.8]);
}

/** A point that the arrow of a cell, whose centre is given, aims at. */
function aimOf({ geometry }: Pen, flow: Flow, cell: number, [x, y]: Point): Point | undefined {
  if ("next" in flow) return flow.next[cell] < 0 ? undefined : geometry.centre(flow.next[cell]);
  const angle = flow.angles[cell];
  return Number.isNaN(angle) ? undefined : [x + Math.cos(angle), y + Math.sin(angle)];
}

/** When cells are small, only every few have an arrow. */
export function drawFlow(pen: Pen, flow: Flow): void {
  const every = Math.ceil(DETAIL.flow / pen.camera.scale) * (pen.camera.scale < 4 ? 2 : 1);
  const { top, bottom, left, right } = pen.visible();
  const { geometry } = pen;
  pen.context.beginPath();
  for (let row = Math.ceil(top / every) * every; row < bottom; row += every) {
    for (let col = Math.ceil(left / every) * every; col < right; col += every) {
      const here = geometry.place(row, col);
      const there = aimOf(pen, flow, geometry.index(row, col), here);
      if (!there) continue;
      const along = (by: number): Point =>
        between(here, there, (by * every) / distance(here, there));
      pen.trace(along(-0.24), along(0.24));
      chevron(pen, here, there, along(0.14), 0.11 * every);
    }
  }
  pen.stroke(`${pen.colours.ink}88`, Math.min(2, pen.pixels(0.05, 1)));
}

/** A label on a mark, such as an end, takes the colour that shows on it. */
export function drawLabels(
  pen: Pen,
  map: GridData,
  label: NonNullable<Frame["label"]>,
  isMarked: (cell: number) => boolean,
): void {
  const { colours } = pen;
  pen.font(Math.min(20, pen.pixels(0.33, 10)));
  pen.eachVisible((cell, centre) => {
    const text = label(cell);
    const plain = map.walls[cell] ? colours.wallInk : text === "0" ? colours.faint : colours.ink;
    if (text) pen.text(text, centre, isMarked(cell) ? colours.halo : plain);
  });
}
