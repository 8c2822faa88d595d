import assert from "node:assert/strict";
import { test } from "node:test";
import { ROOM, textMap } from "./fixtures.js";

/** The cells of the agents on the board, without the exits' marks. */
async function standing(user) {
  const exits = (await user.cellsWith("E")).length;
  const { circles } = await user.drawn();
  return circles.slice(0, circles.length - exits).map(({ cell }) => cell);
}

/** The Hall's wall in column 40 has three doors. */
const shutDoors = (user) => user.drag([5, 40], [31, 40]);

export function crowd(site) {
  test("a crowd goes on from where it stands, and those shut in stay", async (t) => {
    const user = await site.visit(t);
    await user.press("Crowd");
    await user.answerIs("400 agents");
    await user.fill({ Time: 30 });
    const before = await standing(user);
    await shutDoors(user);
    assert.deepEqual(await standing(user), before);
    const [, shutIn] = await user.sees("#caption", /^Step 30: .* (\d+) are shut in, and stay\./);
    await user.keys("End");
    await user.sees("#caption", new RegExp(`: ${400 - shutIn} of 400 have left. ${shutIn} are`));
    const behind = (cells) => cells.filter(([, col]) => col < 40);
    assert.ok(behind(before).length > 100);
    assert.deepEqual(behind(await standing(user)), behind(before));

    // Once the doors open again, they set out from there.
    await user.press("Undo");
    await user.sees("#caption", new RegExp(`: ${400 - shutIn} of 400 have left.$`));
    assert.deepEqual(behind(await standing(user)), behind(before));
    await user.keys("End");
    await user.sees("#caption", /400 of 400 have left/);

    await user.press("Reefs");
    await user.sees("#caption", /^Step 0/);
    await user.drag([8, 41], [8, 45], [12, 45], [12, 41], [8, 41]);
    await user.keys("End");
    await user.sees("#caption", /of 400 have left\. 39\d are shut in/);
    await user.keys("Home");
    assert.equal((await standing(user)).length, 400);
  });

  test("a walking crowd never crosses a new wall, nor do its discs overlap", async (t) => {
    const user = await site.visit(t);
    await user.press("Crowd");
    await user.answerIs("400 agents");
    await user.press("Play");
    await user.sees("#caption", /^Step [2-9]/);
    await shutDoors(user);
    const behind = async () => (await standing(user)).filter(([, col]) => col < 39).length;
    await user.sees("#caption", /shut in/);
    const count = await behind();
    await user.fill({ Time: 9999 });
    assert.ok(count > 20 && Math.abs((await behind()) - count) <= 12);

    await user.press("Hall");
    await user.sees("#caption", "Step 0: 0 of 400 have left.");
    await user.press("Play");
    for (let look = 0; look < 5; look++) {
      const discs = (await user.drawn()).circles.slice(0, -4);
      const overlap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) < a.radius + b.radius;
      assert.ok(discs.length > 100);
      assert.equal(
        discs.filter((a, at) => discs.slice(0, at).some((b) => overlap(a, b))).length,
        0,
      );
    }
  });

  test("a plan has no collision, and is made again from where its agents stand", async (t) => {
    const user = await site.visit(t);
    const checkPlan = async () => {
      const { paths } = JSON.parse(await user.save("Answer as JSON"));
      const places = paths.flatMap((path) => path.map((cell, time) => `${cell} at ${time}`));
      assert.equal(new Set(places).size, 400 * paths[0].length);
      return paths;
    };
    await user.press("Crowd", "Each its own");
    await user.sees("#facts", /sum of costs/);
    await user.keys("End");
    await user.sees("#caption", /400 of 400 are on their goals/);
    await checkPlan();

    await user.fill({ Time: 10 });
    const before = await standing(user);
    await shutDoors(user);
    assert.deepEqual(await standing(user), before);
    await user.keys("End");
    const [, done, shutIn] = await user.sees("#caption", /(\d+) of 400 .* (\d+) are shut in/);
    assert.equal(Number(done) + Number(shutIn), 400);
    const crosses = (path) => path.some(([, col]) => col < 40) && path.some(([, col]) => col > 40);
    assert.deepEqual((await checkPlan()).filter(crosses), []);

    // An exit is hidden there.
    await user.drag([2, 54], [4, 54]);
    assert.ok((await user.colourAt([3, 54]))[1] < 80);
  });

  test("after a failed plan the player starts over, and a long walk ends", async (t) => {
    const user = await site.visit(t);
    const swap = "from_row,from_col,to_row,to_col\n0,0,0,3\n0,3,0,0\n";
    await user.drop({ "lane.txt": "....\n####\n", "swap.csv": swap });
    await user.sees("#caption", /^No plan can/);
    await user.press("Play");
    await user.page.waitForSelector("#play[aria-label=Play]");
    await user.drag([1, 1], [1, 2]);
    await user.sees("#caption", "Step 0: 0 of 2 are on their goals.");
    await user.drop(ROOM);
    await user.sees("#caption", /^Step 0: 0 of 34 have left/);
    await user.keys("End");
    await user.press("Undo");
    await user.sees("#caption", "Step 0: 0 of 2 are on their goals.");

    const snake = (side) => {
      const isGap = (row, col) => col === (row % 4 === 1 ? side - 1 : 0);
      const letterAt = (row, col) => (row % 2 === 0 || isGap(row, col) ? "." : "#");
      return { "snake.txt": `E${textMap(side, side, letterAt).slice(1)}` };
    };
    await user.press("Redo");
    await user.fill({ Agents: 5 });
    await user.drop(snake(121));
    await user.sees("#facts", /^[4-7],\d{3} steps/);
    await user.keys("End");
    await user.sees("#caption", /5 of 5 have left\.$/);
    await user.drop(snake(501));
    await user.sees("#facts", /^over 50,000 steps/);
    await user.keys("End");
    await user.sees("#caption", /^Step 50,000: [0-4] of 5 have left\. The page cuts so long/);
  });
}
