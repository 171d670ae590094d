// What the map of a replay or a figure shows: the ground, the body, the sensors and the contacts.

import assert from "node:assert/strict";
import { test } from "node:test";

import { readCsv, thigmo, visit, write } from "./workspace.js";
import { lastFrame, text } from "./replay.js";

/** @typedef {import("playwright-core").Page} Page */

write("lane.maz", " _ _ _ _\n|S _ _  |\n|G _ _ _|\n");

test("the solid ground of a ROS map is shaded, and its floor is not", () => {
  // A room of 3.6 m with a block of 1.2 m in its middle.
  const isFree = (/** @type {number[]} */ ...at) =>
    at.every((n) => n >= 2 && n < 38) && at.some((n) => n < 14 || n >= 26);
  const squares = Array.from({ length: 1600 }, (_, n) =>
    isFree(n % 40, Math.floor(n / 40)) ? 254 : 0,
  );
  write("floor.pgm", `P2 40 40 255\n${squares.join(" ")}\n`);
  write(
    "floor.yaml",
    "image: floor.pgm\nresolution: 0.1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n",
  );
  thigmo(
    "run - --robot eyebot --map floor.yaml --start 0.6m,0.6m,0 --goal 3.4m,3.4m --html floor.html",
    "Fwd",
  );
  return visit("floor.html", async (page) => {
    const shaded = await page.$eval("#stage .ground", (ground) =>
      [800, 2000, 3810].map((at) =>
        /** @type {SVGPathElement} */ (ground).isPointInFill({ x: at, y: at }),
      ),
    );
    assert.deepEqual(shaded, [false, true, true]);
  });
});

test("a reading's label stays inside the picture", () => {
  thigmo("run - --robot eyebot --map lane.maz --html spin.html", "TurnL");
  return visit("spin.html", async (page) => {
    await page.getByLabel("Close up").uncheck();
    for (const frame of [0, 3, 6, 9, 12]) {
      await page.fill("#slider", String(frame));
      const outside = await page.$$eval("#stage .labels text:not(:empty)", (labels) => {
        const view = labels[0].closest("svg")?.getBoundingClientRect() ?? new DOMRect();
        const boxes = labels.map((label) => label.getBoundingClientRect());
        return boxes.filter(
          (box) =>
            box.left < view.left ||
            box.right > view.right ||
            box.top < view.top ||
            box.bottom > view.bottom,
        ).length;
      });
      assert.equal(outside, 0, `frame ${frame}`);
    }
  });
});

test("a replay has the true body, the sonars' cones, their lost echoes and the bumps", () => {
  const end = thigmo(
    "run - --robot car --drive steps --map lane.maz --html car.html --trace car.csv",
    "(Progn2 Fwd (Progn2 TurnL (Progn2 Back TurnL)))",
  );
  const rows = readCsv("car.csv").slice(1);
  return visit("car.html", async (page) => {
    const size = await page.$eval("#robot rect", (body) =>
      ["width", "height"].map((side) => Number(body.getAttribute(side))),
    );
    assert.ok(Math.abs(size[0] / size[1] - 220 / 150) < 1e-3);
    assert.equal(await page.locator("#stage .cone").count(), 3);
    // The left sonar is never 1.6 m from a wall near the start, so its range is a lost echo.
    for (const isLost of [true, false]) {
      await page.fill(
        "#slider",
        String(rows.findIndex((row) => (Number(row[9]) === 2000) === isLost)),
      );
      assert.equal(
        await page
          .locator("#stage .cone")
          .nth(1)
          .evaluate((cone) => cone.matches(".lost")),
        isLost,
      );
      assert.equal((await text(page, "#readings div:nth-child(2)")).endsWith("lost"), isLost);
    }
    await page.fill("#slider", String(await lastFrame(page)));
    assert.ok(end.bumps > 0 && (await page.getAttribute("#stage .bump", "d")));
  });
});

test("a bumper's arc shows when it is pressed", () => {
  thigmo("run - --robot create --drive steps --map lane.maz --html create.html", "Fwd");
  return visit("create.html", async (page) => {
    const pressed = page.locator("#stage .bumper:not(.blank)");
    assert.equal(await pressed.count(), 0);
    await page.fill("#slider", String(await lastFrame(page)));
    assert.equal(await pressed.count(), 2);
  });
});

test("a still figure shows a collision under the robot", () => {
  thigmo("run - --robot eyebot --map lane.maz --svg stuck.svg", "Fwd");
  return visit("stuck.svg", async (page) => {
    const order = await page.$$eval(".robot, .cross", (all) =>
      all.map((it) => it.getAttribute("class")),
    );
    assert.deepEqual(order, ["robot", "cross", "cross"]);
  });
});

test("a long animation keeps to the true trail", () => {
  write("long.toml", 'extends = "wyns-15deg"\n[fitness]\nlimit = 5000\n');
  thigmo("run - --experiment long.toml --svg still.svg", "(Progn2 (Progn2 Fwd TurnL) Back)");
  thigmo(
    "run - --experiment long.toml --svg long.svg --animate",
    "(Progn2 (Progn2 Fwd TurnL) Back)",
  );
  return visit("still.svg", async (still) => {
    const trail = await still.getAttribute(".trail", "d");
    await visit("long.svg", async (page) => {
      assert.ok((await page.getAttribute(".trail", "d")) === trail);
      assert.equal(
        await page.getAttribute("animateTransform[type=translate]", "calcMode"),
        "discrete",
      );
    });
  });
});
