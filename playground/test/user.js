// Drives the page as a user would. A cell is [row, col], and fractions lie between cells.

import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** Only a failure waits this long, so it can allow for a busy machine. */
export const PATIENCE_MS = Number(process.env.LEEWAVE_PATIENCE_MS ?? 60_000);

/** Gives the first result of `look` that `holds`, or the last one if none does in time. */
async function poll(look, holds = Boolean) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const seen = await look();
    if (holds(seen) || Date.now() > deadline) return seen;
    await sleep(15);
  }
}

/** In the page: keeps the texts, circles and lines of the board's latest frame in `drawn`. */
export function recordDrawing() {
  const record = (method, note) => {
    const original = CanvasRenderingContext2D.prototype[method];
    CanvasRenderingContext2D.prototype[method] = function (...args) {
      note(...args);
      return original.apply(this, args);
    };
  };
  record("setTransform", () =>
    Object.assign(window, { drawn: { texts: [], circles: [], lines: [] } }),
  );
  record("fillText", (text, x, y) => window.drawn.texts.push({ text, x, y }));
  record("arc", (x, y, radius) => window.drawn.circles.push({ x, y, radius }));
  record("moveTo", (x, y) => window.drawn.lines.push([[x, y]]));
  record("lineTo", (x, y) => window.drawn.lines.at(-1)?.push([x, y]));
}

/** In the page: the middle of an enabled button or a fold, once nothing covers it. */
function findButton(name) {
  for (const button of document.querySelectorAll("button:enabled, summary")) {
    if ((button.ariaLabel ?? button.textContent) !== name || !button.checkVisibility()) continue;
    button.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = button.getBoundingClientRect();
    const middle = [x + width / 2, y + height / 2];
    if (button.contains(document.elementFromPoint(...middle))) return middle;
  }
}

/** In the page: the visible field with this label. */
function findField(name) {
  return [...document.querySelectorAll("input, textarea, select")].find(
    (it) => (it.ariaLabel ?? it.labels[0]?.textContent) === name && it.checkVisibility(),
  );
}

export class User {
  #downloads;

  constructor(page, downloads) {
    this.page = page;
    this.#downloads = downloads;
    // The page may ask before it is left, and a browser may have answered that itself.
    page.on("dialog", (dialog) => dialog.accept().catch(() => {}));
  }

  /** Waits until the answer is in and drawn, and gives the camera and the map's place on the page. */
  async settle() {
    // Browsers hardly draw a tab that is behind another.
    await this.page.bringToFront();
    return this.page.evaluate(async () => {
      const frame = () => new Promise(requestAnimationFrame);
      do await frame();
      while (!document.querySelector("#readout[aria-busy=false]"));
      await frame();
      const board = document.querySelector("#board");
      const [x, y, scale] = board.dataset.camera?.split(" ").map(Number) ?? [];
      const { left, top } = board.getBoundingClientRect();
      return { x, y, scale, left, top };
    });
  }

  async reload() {
    await this.page.reload();
    await this.settle();
  }

  /** Pastes a link into the address bar of this tab. */
  async follow(hash) {
    await this.page.evaluate((to) => location.assign(to), hash);
  }

  text(selector) {
    return this.page.evaluate((it) => document.querySelector(it)?.textContent, selector);
  }

  /** Waits for a text that is a string exactly, or matches a pattern, and gives the match. */
  async sees(selector, expected) {
    const match = (text) => (expected.exec ? expected.exec(text) : text === expected);
    const text = await poll(() => this.text(selector), match);
    assert.ok(match(text), `${selector} reads "${text}", not ${expected}`);
    return match(text);
  }

  async answerIs(expected) {
    await this.sees("#headline", expected);
    await this.settle();
  }

  /** Plays to the end first, since a lesson keeps its answer until then. */
  async endsWith(expected) {
    await this.settle();
    await this.keys("End");
    await this.answerIs(expected);
  }

  async press(...names) {
    for (const name of names) {
      const middle = await poll(() => this.page.evaluate(findButton, name));
      assert.ok(middle, `there is no button "${name}"; notices: ${await this.text("#notices")}`);
      await this.page.mouse.click(...middle);
    }
  }

  /** Presses the first button of a notice that matches. */
  async takeAdvice(pattern) {
    const offers = () =>
      this.page.$$eval(".notice button", (all) => all.map((it) => it.textContent));
    await this.press(await poll(async () => (await offers()).find((it) => pattern.test(it))));
  }

  async isPressed(name) {
    const pressed = await this.page.$$eval("[aria-pressed=true]", (buttons) =>
      buttons.filter((it) => it.checkVisibility()).map((it) => it.textContent),
    );
    return pressed.includes(name);
  }

  /** A key may have modifiers, as in `Control+z`. */
  async keys(...keys) {
    const { keyboard } = this.page;
    await this.page.$eval("#board", (board) => board.focus({ preventScroll: true }));
    for (const chord of keys) {
      const [key, ...held] = chord.split("+").reverse();
      for (const modifier of held) await keyboard.down(modifier);
      await keyboard.press(key);
      for (const modifier of held) await keyboard.up(modifier);
    }
  }

  async #field(name) {
    const field = await poll(async () => {
      return (await this.page.evaluateHandle(findField, name)).asElement();
    });
    assert.ok(field, `there is no field "${name}"`);
    return field;
  }

  async valueOf(name) {
    return (await this.#field(name)).evaluate((field) => field.value);
  }

  /** Sets fields, menus or the slider, and leaves them. */
  async fill(values) {
    for (const [name, value] of Object.entries(values)) {
      await (await this.#field(name)).evaluate((field, text) => {
        field.value = text;
        for (const type of ["input", "change"]) field.dispatchEvent(new Event(type));
      }, `${value}`);
    }
  }

  /** Types over a field's text, and stays in it. */
  async type(name, text) {
    await (await this.#field(name)).evaluate((field) => [field.focus(), field.select()]);
    await this.page.keyboard.type(text);
  }

  /** The places of square cells on the page. */
  async places(...cells) {
    const { x, y, scale, left, top } = await this.settle();
    return cells.map(([row, col]) => [
      left + x + (col + 0.5) * scale,
      top + y + (row + 0.5) * scale,
    ]);
  }

  /** Clicks one cell, or drags through several. A function among them runs on the way. */
  async drag(...stops) {
    const { mouse } = this.page;
    const places = await this.places(...stops.filter(Array.isArray));
    await mouse.move(...places.shift());
    await mouse.down();
    for (const stop of stops.slice(1)) {
      await (Array.isArray(stop) ? mouse.move(...places.shift(), { steps: 2 }) : stop());
    }
    await mouse.up();
  }

  /** Drops files, each given by its name and content. */
  async drop(files) {
    const listed = Object.entries(files).map(([name, content]) => [
      name,
      Buffer.from(content).toString("base64"),
    ]);
    await this.page.evaluate((entries) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of entries) {
        const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
        dataTransfer.items.add(new File([bytes], name));
      }
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, listed);
  }

  async copy(what) {
    await this.page.evaluate(() => navigator.clipboard.writeText("nothing"));
    await this.press("Share", what);
    // Firefox refuses a read that the page's own write overtakes.
    const read = () =>
      this.page.evaluate(() => navigator.clipboard.readText().catch(() => "nothing"));
    return poll(read, (text) => text !== "nothing");
  }

  /** Presses the buttons, and gives the file that is then saved as its name and content. */
  async download(...buttons) {
    await this.press(...buttons);
    const folder = this.#downloads;
    const isWhole = ([name, ...others]) =>
      /^leewave.*\.(png|svg|gif|json|txt)$/.test(name) &&
      others.length === 0 &&
      fs.statSync(join(folder, name)).size > 0;
    const [name] = await poll(() => fs.readdirSync(folder), isWhole);
    const content = fs.readFileSync(join(folder, name));
    fs.rmSync(join(folder, name));
    return { [name]: content };
  }

  async save(what) {
    return Object.values(await this.download("Share", what))[0];
  }

  /** The board's colour at a place. The default is near a cell's corner, clear of its label. */
  async colourAt([row, col], offset = -0.35) {
    const { x, y, scale } = await this.settle();
    const at = [x + (col + 0.5 + offset) * scale, y + (row + 0.5 + offset) * scale];
    return this.page.$eval(
      "#board",
      (board, at) => {
        const [left, top] = at.map((css) => css * devicePixelRatio);
        return [...board.getContext("2d").getImageData(left, top, 1, 1).data];
      },
      at,
    );
  }

  /** The texts and circles on the board, each with the square `cell` that it is on. */
  async drawn() {
    const camera = await this.settle();
    const { texts, circles } = await this.page.evaluate(() => window.drawn);
    const placed = (mark) => {
      const cell = ["y", "x"].map((axis) => Math.floor((mark[axis] - camera[axis]) / camera.scale));
      return { ...mark, cell };
    };
    return { texts: texts.map(placed), circles: circles.map(placed) };
  }

  /** The slope of the arrow in a square cell, as rows down for each column right. */
  async slopeAt([row, col]) {
    const { x, y, scale } = await this.settle();
    const centre = [x + (col + 0.5) * scale, y + (row + 0.5) * scale];
    const [from, to] = await this.page.evaluate((at) => {
      const isCentred = ([a, b]) =>
        b && at.every((it, axis) => Math.abs((a[axis] + b[axis]) / 2 - it) < 0.5);
      return window.drawn.lines.find(isCentred);
    }, centre);
    return (to[1] - from[1]) / (to[0] - from[0]);
  }

  /** The cells on which this text is drawn. */
  async cellsWith(text) {
    return (await this.drawn()).texts.filter((it) => it.text === text).map((it) => it.cell);
  }
}
