import assert from "node:assert/strict";
import { test } from "node:test";
import { ROOM } from "./fixtures.js";

export function drawing(site) {
  test("the answer follows walls, terrain and ends, and undo takes back a stroke", async (t) => {
    const user = await site.visit(t);
    await user.sees("#readout", /Cost 56\.04.*\d µs/s);
    await user.drop(ROOM);
    await user.answerIs("Cost 6");
    await user.drag([0, 3], [3, 3], () => user.answerIs("Cost 10"));
    await user.press("Terrain");
    await user.drag([4, 3]);
    await user.answerIs("Cost 14");
    await user.drag([2, 6], [4, 5], () => user.answerIs("Cost 11"));
    await user.press("Undo", "Undo", "Undo");
    await user.answerIs("Cost 6");
    await user.press("Redo", "Wall");
    await user.drag([4, 3]);
    await user.answerIs("No path");
    await user.sees("#caption", "Nothing joins the start to the goal.");

    await user.press("Portal");
    await user.drag([2, 1], [2, 5]);
    await user.answerIs("Cost 3");
    await user.press("Thin wall");
    await user.drag([2, 0.45]);
    await user.answerIs("Cost 5");
    await user.press("Any angle");
    await user.answerIs("No answer");
    await user.press("Keep only the walls", "Erase");
    await user.drag([0, 3], [1, 3]);
    await user.answerIs(`Cost ${(1 + 2 * Math.hypot(2.5, 0.5)).toFixed(1)}`);
    await user.press("Hexagons");
    await user.answerIs("Cost 7");
  });

  test("tools do what is in sight: typed costs, thin walls and portals", async (t) => {
    const user = await site.visit(t);
    const edges = async () => {
      const { map } = JSON.parse(await user.save("The whole question"));
      return map.edges.filter(([a, b]) => `${a}` < `${b}`).map(([a, b]) => `${a} ${b}`);
    };
    await user.drop({ "lane.txt": "S...E\n" });
    await user.answerIs("Cost 4");
    await user.press("Terrain");
    await user.type("Cost of entering a cell", "8");
    await user.drag([0, 2]);
    await user.answerIs("Cost 11");
    await user.type("Cost of entering a cell", "0");
    await user.drag([0, 1]);
    await user.sees("#remark", /^Cost of entering a cell: .*0\.01/);
    await user.answerIs("Cost 11");

    // The hand begins just past a corner, wobbles, and turns at another.
    await user.drop(ROOM);
    await user.answerIs("Cost 6");
    await user.press("Thin wall");
    await user.drag([0.52, 1.6], [1.45, 1.3], [2.6, 1.68], [3.5, 1.5], [3.45, 3.5]);
    const fence = ["1,1 1,2", "2,1 2,2", "3,1 3,2", "3,2 4,2", "3,3 4,3"];
    assert.deepEqual(await edges(), fence);
    await user.drag([0.52, 1.6], [2.5, 1.5]);
    assert.deepEqual(await edges(), fence.slice(2));

    await user.press("Portal");
    await user.drag([0, 0]);
    await user.drop({ "other.txt": ".......\n.......\n.S....E\n.......\n.......\n" });
    await user.answerIs("Cost 5");
    await user.drag([2, 2]);
    await user.drag([2, 6]);
    await user.answerIs("Cost 2");
    assert.deepEqual(await edges(), ["2,2 2,6"]);
  });

  test("a thin wall of hexagons stays in sight on squares", async (t) => {
    const user = await site.visit(t);
    await user.drop({ "square.txt": ".S.\nE..\n" });
    await user.answerIs("Cost 2");
    await user.press("8-way");
    await user.answerIs("Cost 1.41");
    const corner = () => user.colourAt([0.6, 0.6], 0);
    await user.press("Hexagons", "Thin wall");
    await user.answerIs("Cost 1");
    await user.drag([0.37, 0.75]);
    await user.answerIs("Cost 2");
    await user.press("Squares");
    await user.answerIs("Cost 2");
    assert.ok((await corner())[1] < 80, "a dark bar closes the diagonal");
    await user.press("Erase");
    await user.drag([1, 0]);
    await user.answerIs("Cost 1.41");
    assert.ok((await corner())[0] > 100);
  });

  test("time and layers change the picture, and every example has a path", async (t) => {
    const user = await site.visit(t);
    await user.drop({ "hall.txt": "S......\n.......\n..E....\n" });
    await user.answerIs("Cost 4");
    const [floor, reached] = [await user.colourAt([2, 6]), await user.colourAt([1, 1])];
    assert.notDeepEqual(reached, floor);
    await user.fill({ Time: 1 });
    await user.sees("#caption", /up to cost 1\./);
    assert.deepEqual(await user.colourAt([1, 1]), floor);
    await user.press("Play");
    await user.sees("#caption", /^Drag either end/);
    await user.press("All cheapest paths");
    assert.notDeepEqual(await user.colourAt([1, 1]), reached);
    await user.press("Heat map");
    assert.notDeepEqual(await user.colourAt([2, 6]), floor);
    const picture = () => user.page.evaluate(() => document.querySelector("#board").toDataURL());
    const before = await picture();
    await user.press("Flow");
    await user.settle();
    assert.notEqual(await picture(), before);

    await user.press("All cheapest paths", "Heat map", "Flow");
    for (const name of ["Hills", "Maze", "Hive", "Portals", "City", "Blank", "A million cells"]) {
      const last = await user.text("#headline");
      await user.press(name);
      await user.answerIs(new RegExp(`^(?!${last}$)Cost`));
    }
    const { scale } = await user.settle();
    await user.page.hover("#board");
    await user.page.mouse.wheel({ deltaY: -200 });
    await user.page.waitForFunction(
      (old) => document.querySelector("#board").dataset.camera.split(" ")[2] > old,
      {},
      scale,
    );
  });
}
