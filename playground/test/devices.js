import assert from "node:assert/strict";
import { test } from "node:test";
import { maps, ROOM, textMap } from "./fixtures.js";

const UPRIGHT = { width: 360, height: 720, hasTouch: true };

function boxOf(user, selector) {
  return user.page.$eval(selector, (it) => it.getBoundingClientRect().toJSON());
}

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

  test("on a phone, the cells round an end can be tapped, and notices cover none", async (t) => {
    const user = await site.visit(t, { viewport: UPRIGHT });
    const letterAt = (row, col) => ({ "20,20": "S", "30,30": "E" })[[row, col]] ?? ".";
    await user.drop({ "yard.txt": textMap(45, 45, letterAt) });
    await user.answerIs("Cost 20");
    for (const place of await user.places([19, 20], [21, 20], [20, 19], [20, 21])) {
      await user.page.touchscreen.tap(...place);
    }
    await user.answerIs("No path");

    await user.drop(maps("office.pgm", "office.yaml"));
    await user.sees("#notices", /marks no start/);
    const [board, notice] = [await boxOf(user, "#board"), await boxOf(user, ".notice")];
    assert.ok(board.bottom <= notice.top && notice.bottom <= UPRIGHT.height);
    await user.press("Lee’s wave");
    await user.answerIs("How many steps?");
    await user.sees("#notices", "");
    await user.press("New field");
    await user.page.waitForFunction(() => scrollY === 0);
  });

  test("on a phone held sideways, a new field of 10 by 15 is in sight with labels", async (t) => {
    const user = await site.visit(t, { viewport: { width: 568, height: 320, hasTouch: true } });
    await user.press("Lee’s wave");
    await user.fill({ Rows: 10, Columns: 15, Walls: 40, Seed: 1 });
    await user.press("New field");
    await user.page.waitForFunction(() => location.hash && scrollY === 0);
    assert.deepEqual(await user.cellsWith("-2"), [[0, 14]]);
    for (const part of ["#board", "#headline", "#play"]) {
      const { top, bottom, right } = await boxOf(user, part);
      assert.ok(top >= 0 && bottom <= 320 && right <= 568, part);
    }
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
