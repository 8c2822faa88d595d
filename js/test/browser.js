// Real browsers for tests: those that CHROMIUM and FIREFOX name, or else those on the PATH.

import fs from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

function onPath(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name)));
}

/** Playwright's own is the last resort. */
export function findChromium() {
  const places = onPath("chromium", "chromium-browser", "google-chrome");
  return process.env.CHROMIUM ?? [...places, chromium.executablePath()].find(fs.existsSync);
}

export function findFirefox() {
  return process.env.FIREFOX ?? onPath("firefox-esr", "firefox").find(fs.existsSync);
}

export function launch() {
  return chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu"] });
}
