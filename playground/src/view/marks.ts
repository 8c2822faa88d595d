// What stands on the map: the path, its ends, fish and agents.

import type { Frame } from "../films/film.ts";
import { between, distance, type Point } from "../model/geometry.ts";
import { DETAIL } from "./cells.ts";
import type { Pen } from "./pen.ts";

type Part<Name extends keyof Frame> = NonNullable<Frame[Name]>;

export function drawLine(pen: Pen, { points, from, isStraight }: Part<"line">): void {
  const { context, camera, colours } = pen;
  const first = Math.floor(from);
  if (first >= points.length - 1) return;
  const jumps: [Point, Point][] = [];
  let last = between(points[first], points[first + 1], from - first);
  context.beginPath();
  pen.trace(last);
  for (let at = first + 1; at < points.length; at++) {
    const point = points[at];
    if (!isStraight && distance(points[at - 1], point) > 1.5) {
      context.lineTo(...camera.toCanvas(at > first + 1 ? points[at - 1] : last));
      jumps.push([last, point]);
      pen.trace(point);
    } else if (at === points.length - 1 || distance(last, point) * camera.scale >= 2) {
      context.lineTo(...camera.toCanvas(point));
    } else continue;
    last = point;
  }
  const width = Math.min(8, pen.pixels(0.22, 2.5));
  pen.stroke(`${colours.halo}b0`, width + 3);
  pen.stroke(colours.path, width);
  context.beginPath();
  for (const jump of jumps) pen.trace(...jump);
  pen.stroke(colours.path, width / 2, [0, width]);
  for (const end of jumps.flat()) {
    pen.circle(end, width * 0.8);
    pen.fill(colours.path);
  }
}

/** Discs on the cells of the path, for their labels to stand on. */
export function drawBeads(pen: Pen, points: Point[]): void {
  for (const point of points) {
    pen.circle(point, pen.pixels(0.33));
    pen.fill(pen.colours.path);
  }
}

export function drawEnd(pen: Pen, cell: number, colour: string, letter: string): void {
  const centre = pen.geometry.centre(cell);
  // It is easy to see on any map, but leaves cells that are large enough to tap in sight.
  const least = pen.camera.scale < 4 ? 10 : Math.min(10, pen.pixels(0.7, 6));
  const radius = pen.pixels(0.39, least);
  pen.circle(centre, radius);
  pen.stroke(pen.colours.halo, 0.4 * least);
  pen.fill(colour);
  pen.font(radius * 1.1, 700);
  pen.text(letter, centre, pen.colours.halo);
}

const FISH = new Path2D(
  "M.42 0C.3-.3-.08-.33-.24-.07L-.44-.22Q-.38 0-.44 .22L-.24 .07C-.08 .33 .3 .3 .42 0Z",
);
const SHARK = new Path2D(
  "M.5 .03C.42-.12 .28-.19 .15-.21Q.06-.38-.1-.43L-.08-.2Q-.2-.15-.3-.06L-.5-.28Q-.41 0-.48 .22L-.3 .08Q-.18 .17-.04 .2L-.09 .35Q.06 .31 .13 .22Q.38 .2 .5 .03Z",
);

function drawSwimmer(pen: Pen, shape: Path2D, at: Point, size: number, colour: string): void {
  const { context, camera } = pen;
  const scale = shape === SHARK ? pen.pixels(0.96, 16) : pen.pixels(0.7 + 0.05 * Math.min(6, size));
  context.save();
  context.translate(...camera.toCanvas(at));
  context.scale(scale, scale);
  context.fillStyle = colour;
  context.fill(shape);
  context.restore();
  if (camera.scale < DETAIL.lesson) return;
  pen.text(String(size), [at[0] + 0.07, at[1]], pen.colours.halo, pen.pixels(0.4));
}

export function drawSea(pen: Pen, { fishAt, shark, size, ties }: Part<"sea">): void {
  const { colours, geometry } = pen;
  pen.font(pen.pixels(0.25, 8), 700);
  if (pen.camera.scale >= DETAIL.thinWalls) {
    pen.eachVisible((cell, centre) => {
      const fish = fishAt(cell);
      const kind = fish < size ? "edible" : fish === size ? "equal" : "bigger";
      if (fish > 0)
        drawSwimmer(pen, FISH, centre, fish, colours[ties.includes(cell) ? "goal" : kind]);
    });
  }
  if (ties.length > 0) {
    pen.circle(geometry.centre(ties[0]), pen.pixels(0.45, 5));
    pen.stroke(colours.path, pen.pixels(0.045, 2));
  }
  drawSwimmer(pen, SHARK, shark, size, colours.path);
}

export function drawAgents(pen: Pen, agents: Part<"agents">): void {
  const { colours } = pen;
  for (const { at, radius, hue, isStranded } of agents) {
    const own = hue === undefined ? colours.path : `oklch(0.68 0.15 ${30 + 260 * hue})`;
    pen.circle(at, radius * pen.pixels(1, 4));
    pen.fill(isStranded ? colours.faint : own);
  }
}
