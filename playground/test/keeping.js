// Nothing that is drawn is lost: by saving, by reloading, by another tab, or by a link.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ROOM, yard } from "./fixtures.js";

/** Opens the room, and draws a wall in it that makes the cost 8, or 10 if it `isLong`. */
async function drawInRoom(user, isLong = false) {
  await user.drop(ROOM);
  await user.answerIs("Cost 6");
  await user.drag([isLong ? 3 : 2, 3], [0, 3]);
  await user.answerIs(isLong ? "Cost 10" : "Cost 8");
}

async function openEarlier(user, count) {
  await user.page.waitForFunction((it) => window.earlier.children.length === it, {}, count);
  if (!(await user.page.$("details[open] #earlier"))) await user.press("Earlier work");
  await user.press(await user.text("#earlier button"));
}

/** In the page: every write fails while `isFull`, as it does when the disk is. */
function fillStorage() {
  window.isFull = true;
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (record) {
    if (!window.isFull) return put.call(this, record);
    throw new DOMException("There is no room", "QuotaExceededError");
  };
}

function refuseStorage() {
  for (const name of ["indexedDB", "sessionStorage"]) {
    Object.defineProperty(window, name, {
      get() {
        throw new DOMException("The operation is insecure", "SecurityError");
      },
    });
  }
}

export function keeping(site) {
  test("a saved file opens as the same question, and a damaged one changes nothing", async (t) => {
    const user = await site.visit(t);
    const roundTrip = async (away) => {
      await user.settle();
      const headline = await user.text("#headline");
      const file = await user.download("Share", "The whole question");
      await user.press(...away);
      await user.answerIs(new RegExp(`^(?!${headline}$|…)`));
      await user.drop(file);
      await user.answerIs(headline);
      const [before, after] = [Object.values(file)[0], await user.save("The whole question")];
      assert.deepEqual(JSON.parse(after), JSON.parse(before));
      return before.toString();
    };
    await user.press("Portals");
    await user.answerIs("Cost 41");
    await user.press("8-way", "Terrain", "More rules");
    await user.drag([2, 3]);
    await user.fill({ "The map wraps round": "Top and bottom", "Cost limit": 99 });
    await user.press("Hexagons");
    const text = await roundTrip(["Shark"]);
    const { map, rules } = JSON.parse(text);
    assert.deepEqual([map.hex, map.wrap, map.cost[39]], ["odd-r", "rows", 5]);
    assert.deepEqual([map.edges.length, rules], [90, { moves: 8, maxCost: 99 }]);

    const headline = await user.text("#headline");
    for (const [damaged, refusal] of [
      [text.slice(0, 300), /^mine\.json: it is cut short/],
      [text.replace('"version":1', '"version":2'), /version 2.*newer playground/],
      [text.replace('"rows":12', '"rows":13'), /^mine\.json: "walls" is missing or wrong/],
      [text.replace("[[[", "[[[99"), /^mine\.json: .*outside/],
    ]) {
      await user.drop({ "mine.json": damaged });
      await user.sees("#notices", refusal);
    }
    await user.answerIs(headline);
    await user.save("Cells as text");
    await user.sees("#notices", /holds only the cells.*Save the whole question/);

    await user.press("A million cells");
    await user.answerIs(/^Cost 1,/);
    await roundTrip(["Blank"]);
  });

  test("a reload keeps every scene's work, at any size and just after a stroke", async (t) => {
    const user = await site.visit(t);
    await user.press("Shark");
    await user.answerIs("How long?");
    await user.drag([0, 0]);
    await user.press("Crowd");
    await user.fill({ Agents: 12 });
    await user.press("Lee’s wave");
    await user.answerIs("How many steps?");
    await user.press("8-way", "Paths");
    await user.drop(yard(150));
    await user.answerIs("Cost 298");
    await user.drag([75, 0], [75, 149]);
    await user.reload();
    await user.answerIs("No path");

    // This address is a stroke behind when the page is left.
    await drawInRoom(user);
    await user.page.waitForFunction(() => location.hash);
    await user.drag([3, 3]);
    await user.reload();
    await user.answerIs("Cost 10");
    await user.press("Crowd");
    await user.answerIs("12 agents");
    await user.press("Lee’s wave");
    assert.ok(await user.isPressed("8-way"));
    await user.press("Shark", "Type a board");
    assert.match(await user.valueOf("The board as text"), /^7 10\n0 0 0 2 /);
    await user.press("Paths");
    await openEarlier(user, 1);
    await user.answerIs("No path");
  });

  test("neither a second tab nor a link replaces stored work", async (t) => {
    const first = await site.visit(t);
    const { hash } = new URL(await first.copy("Link"));
    await drawInRoom(first);
    const second = await site.visit(t, { beside: first });
    await second.answerIs("Cost 8");
    await second.drag([3, 3]);
    await second.answerIs("Cost 10");
    await first.reload();
    await first.answerIs("Cost 8");

    const third = await site.visit(t, { beside: first, hash });
    await third.answerIs("Cost 56.04");
    await third.press("Undo");
    await third.answerIs("Cost 10");
    await third.press("Redo");
    await third.drag([0, 0]);
    await third.reload();
    await third.answerIs("Cost 56.04");
    await openEarlier(third, 2);
    await third.answerIs("Cost 10");
  });

  test("if storage is full or refused, the page says so and offers a file", async (t) => {
    const user = await site.visit(t, { prepare: fillStorage });
    await drawInRoom(user);
    await user.sees("#notices", /storage is full, so your drawing is not kept/);
    const [file] = Object.values(await user.download("Save it"));
    assert.equal(JSON.parse(file).map.walls[0], "...#...");
    await user.page.evaluate(() => Object.assign(window, { isFull: false }) && null);
    await user.drag([3, 3]);
    await user.reload();
    await user.answerIs("Cost 10");

    const other = await site.visit(t, { prepare: refuseStorage });
    await drawInRoom(other, true);
    await other.sees("#notices", /storage is closed to this page/);
    const warns = () => !dispatchEvent(new Event("beforeunload", { cancelable: true }));
    assert.ok(await other.page.evaluate(warns));
    const link = await other.copy("Link");
    await other.page.waitForFunction((it) => location.href === it, {}, link);
    await other.reload();
    await other.answerIs("Cost 10");
  });
}
