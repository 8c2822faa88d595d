// Which part of the plane the canvas shows.

import type { Point } from "../model/geometry.ts";

const MOST_SCALE = 160;

export class Camera {
  /** CSS pixels to a cell. */
  scale = 1;
  /** Where the plane's origin lies on the canvas. */
  x = 0;
  y = 0;
  width = 0;
  height = 0;
  /** Whether the user has left it as `fit` set it. */
  isFitted = true;
  #leastScale = 0;
  #size: Point = [1, 1];

  /** Shows a whole map, with `margin` cells round it. */
  fit(size: Point, margin: number): void {
    const padding = this.width < 600 || this.height < 400 ? 12 : 32;
    const [across, down] = [this.width, this.height].map(
      (room, axis) => Math.max(1, room - padding) / (size[axis] + 2 * margin),
    );
    const scale = Math.min(across, down, MOST_SCALE / 2);
    // Whole pixels keep all cells of a small map equally wide.
    this.scale = scale > 8 ? Math.floor(scale * devicePixelRatio) / devicePixelRatio : scale;
    this.x = Math.round((this.width - size[0] * this.scale) / 2);
    this.y = Math.round((this.height - size[1] * this.scale) / 2);
    this.#leastScale = this.scale / 2;
    this.#size = size;
    this.isFitted = true;
  }

  /** Some of the map always stays in view. */
  pan(right: number, down: number): void {
    const keep = (at: number, extent: number, room: number): number =>
      Math.min(room - 40, Math.max(40 - extent * this.scale, at));
    this.x = keep(this.x + right, this.#size[0], this.width);
    this.y = keep(this.y + down, this.#size[1], this.height);
    this.isFitted = false;
  }

  zoom(factor: number, about: Point = [this.width / 2, this.height / 2]): void {
    const fixed = this.toPlane(about);
    this.scale = Math.min(MOST_SCALE, Math.max(this.#leastScale, this.scale * factor));
    const [x, y] = this.toCanvas(fixed);
    this.pan(about[0] - x, about[1] - y);
  }

  /** Pans as little as brings a point into view. */
  reveal(point: Point): void {
    const [x, y] = this.toCanvas(point);
    const short = (at: number, room: number): number =>
      at < 0 ? this.scale - at : at > room ? room - this.scale - at : 0;
    const [right, down] = [short(x, this.width), short(y, this.height)];
    if (right || down) this.pan(right, down);
  }

  /** Whether any of the cell round a point may be in view. */
  shows(point: Point): boolean {
    const [x, y] = this.toCanvas(point);
    return Math.min(x, y, this.width - x, this.height - y) > -this.scale;
  }

  toPlane([x, y]: Point): Point {
    return [(x - this.x) / this.scale, (y - this.y) / this.scale];
  }

  toCanvas([x, y]: Point): Point {
    return [x * this.scale + this.x, y * this.scale + this.y];
  }
}
