// Builds and serves the page, and opens it in a browser.

import assert from "node:assert/strict";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build, preview } from "vite";
import { BROWSERS } from "./browsers.js";
import { ROOT } from "./fixtures.js";
import { PATIENCE_MS, recordDrawing, User } from "./user.js";

export async function serve() {
  const outDir = fs.mkdtempSync(join(tmpdir(), "leewave-playground-"));
  const config = { root: join(ROOT, "playground"), logLevel: "error", build: { outDir } };
  await build(config);
  const server = await preview({ ...config, preview: { host: "127.0.0.1", port: 0 } });
  return {
    url: server.resolvedUrls.local[0],
    async close() {
      await server.close();
      fs.rmSync(outDir, { recursive: true });
    },
  };
}

/** The served page in one browser, which starts with the first visit. */
export class Site {
  #browser;
  #downloads;

  constructor(url, browserName) {
    this.url = url;
    this.browserName = browserName;
  }

  /**
   * Opens a tab with empty storage, or one `beside` another user's. `prepare` runs before the
   * page's own scripts. The test fails if the page throws, or asks another host for anything.
   */
  async visit(t, { hash = "", viewport = { width: 900, height: 600 }, beside, prepare } = {}) {
    const context = beside?.page.browserContext() ?? (await this.#newProfile());
    const page = await context.newPage();
    const faults = [];
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
    page.on("request", (sent) => {
      if (/^(http|ws)/.test(sent.url()) && !sent.url().startsWith(this.url))
        faults.push(sent.url());
    });
    t.after(async () => {
      if (!beside) await context.close();
      assert.deepEqual(faults, []);
    });
    const user = new User(page, this.#downloads);
    await page.setViewport(viewport);
    await page.evaluateOnNewDocument(recordDrawing);
    if (prepare) await page.evaluateOnNewDocument(prepare);
    await page.goto(this.url + hash);
    await user.settle();
    return user;
  }

  async #newProfile() {
    const { launch, newProfile } = BROWSERS[this.browserName];
    this.#downloads ??= fs.mkdtempSync(join(tmpdir(), "leewave-downloads-"));
    this.#browser ??= launch(this.#downloads);
    return newProfile(await this.#browser, new URL(this.url).origin, this.#downloads);
  }

  async close() {
    await (await this.#browser)?.close();
    if (this.#downloads) fs.rmSync(this.#downloads, { recursive: true });
  }
}
