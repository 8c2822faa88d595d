import assert from "node:assert/strict";
import { test } from "node:test";
import { ROOM } from "./fixtures.js";

const UPRIGHT = { width: 360, height: 720, hasTouch: true };

export function devices(site) {
  test("the keyboard alone edits the map, even after a bad link", async (t) => {
    const user = await site.visit(t, { hash: "#nonsense" });
    await user.sees("#notices", /link is damaged/);
    await user.drop(ROOM);
    await user.answerIs("Cost 6");
    await user.keys("ArrowRight", "Enter");
    await user.answerIs("Cost 8");
    await user.sees("#cursor", "2,1: wall");
    await user.keys("ArrowRight", "s");
    await user.answerIs("Cost 4");
    await user.keys("3", "Enter", "ArrowRight", "Enter");
    await user.answerIs("Cost 6");
    await user.keys("Control+z");
    await user.answerIs("Cost 4");
  });

  test("on a phone, one finger draws and two zoom", async (t) => {
    const user = await site.visit(t, { viewport: UPRIGHT });
    assert.ok((await user.page.evaluate(() => document.documentElement.scrollWidth)) <= 360);
    await user.drop(ROOM);
    await user.answerIs("Cost 6");
    const { touchscreen } = user.page;
    const [top, middle, low, bottom] = await user.places([0, 3], [2, 3], [3, 3], [4, 3]);
    const finger = await touchscreen.touchStart(...top);
    await finger.move(...low);
    await finger.end();
    await user.answerIs("Cost 10");

    const { scale } = await user.settle();
    const thumb = await touchscreen.touchStart(...bottom);
    const index = await touchscreen.touchStart(...middle);
    await index.move(...top);
    await index.end();
    await thumb.end();
    assert.ok((await user.settle()).scale > 1.5 * scale);
    await user.answerIs("Cost 10");
  });

  const skip = site.browserName === "Firefox" && "its driver cannot switch the colour scheme";
  test("the board follows the system into the dark", { skip }, async (t) => {
    const user = await site.visit(t);
    assert.ok((await user.colourAt([1, 49]))[1] > 200);
    await user.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
    await user.settle();
    assert.ok((await user.colourAt([1, 49]))[1] < 80);
  });
}
