// Every cell's colour, as one pixel. Panning and zooming only stretch it, whatever the map's size.

import type { GridData } from "leewave";
import type { Frame } from "../films/film.ts";
import { allRows, type Doc } from "../model/doc.ts";
import { KINDS, shownEnds } from "../model/ends.ts";
import { blend, type Palette, pack } from "./palette.ts";

const SHADES = 512;
/** Ripples in the colour scale show the shape of the wave. */
const RIPPLES = 8;

function colourScale(colours: Palette, isRippled: boolean): Uint32Array {
  const stops = colours.wave.map(pack);
  return Uint32Array.from({ length: SHADES + 1 }, (_, at) => {
    const along = (at / (SHADES + 1)) * (stops.length - 1);
    const shade = blend(stops[Math.floor(along)], stops[Math.floor(along) + 1], along % 1);
    const ripple = Math.sin((at / SHADES) * RIPPLES * Math.PI) ** 2;
    return isRippled ? blend(shade, pack(colours.crest), 0.13 * ripple) : shade;
  });
}

export class Bitmap {
  readonly canvas = document.createElement("canvas");
  pixels = new Uint32Array();
  #image = new ImageData(1, 1);
  #painted: unknown[] = [];

  update(doc: Doc, { wave, shade }: Frame, colours: Palette): void {
    const { map, scene } = doc;
    const wide = KINDS.map((kind) => shownEnds(doc, kind).filter((end) => end.cells.size > 1));
    const waveInputs = [wave?.costs, wave?.upTo, wave?.span, wave?.crest];
    const inputs = [map, colours, shade, ...waveInputs, ...wide.flat()];
    const isSame = (input: unknown, at: number): boolean => input === this.#painted[at];
    if (inputs.length === this.#painted.length && inputs.every(isSame)) return;
    this.#painted = inputs;
    this.#resize(map);
    const { pixels } = this;
    pixels.fill(pack(scene === "shark" ? colours.water : colours.floor));
    if (wave) {
      const { costs, upTo, span, crest } = wave;
      const scale = colourScale(colours, span > 30 && !map.cost);
      const [toShade, front] = [SHADES / Math.max(span, 1e-9), pack(colours.crest)];
      for (let cell = 0; cell < pixels.length; cell++) {
        const behind = upTo - costs[cell];
        if (behind < 0) continue;
        const colour = scale[Math.min(SHADES, (costs[cell] * toShade) | 0)];
        pixels[cell] = behind < crest ? blend(colour, front, 0.5 * (1 - behind / crest)) : colour;
      }
    }
    if (map.cost) this.#addTerrain(map.cost, pack(colours.terrain));
    const [tint, wall] = [pack(colours.shade), pack(colours.wall)];
    for (const cell of shade ?? []) pixels[cell] = blend(pixels[cell], tint, 0.88);
    [colours.start, colours.goal].map(pack).forEach((colour, kind) => {
      for (const { cells } of wide[kind]) {
        for (const cell of cells) pixels[cell] = blend(pixels[cell], colour, 0.55);
      }
    });
    for (let cell = 0; cell < pixels.length; cell++) if (map.walls[cell]) pixels[cell] = wall;
    this.canvas.getContext("2d")?.putImageData(this.#image, 0, 0);
  }

  #addTerrain(costs: Float64Array, brown: number): void {
    // The scale is at least that of the brush, so that a stroke does not recolour the others.
    let [least, most] = [1, 9];
    for (const cost of costs) {
      if (cost < least) least = cost;
      else if (cost > most && cost < Infinity) most = cost;
    }
    for (let cell = 0; cell < costs.length; cell++) {
      const share = (costs[cell] - least) / (most - least);
      if (share > 0 && share <= 1)
        this.pixels[cell] = blend(this.pixels[cell], brown, 0.12 + 0.68 * share);
    }
  }

  #resize(map: GridData): void {
    const [width, height] = [map.cols, allRows(map)];
    if (this.pixels.length > 0 && this.#image.width === width && this.#image.height === height)
      return;
    Object.assign(this.canvas, { width, height });
    this.#image = new ImageData(width, height);
    this.pixels = new Uint32Array(this.#image.data.buffer);
  }
}
