// The page of a robot that drives smoothly.

import assert from "node:assert/strict";
import { test } from "node:test";

import { readCsv, thigmo, visit } from "./workspace.js";

const FOLLOWER =
  "(Blend Front 181 181 (Drive 0 -100) (Blend Left 97 203 (Drive 100 -31) (Drive 100 38)))";
thigmo("run - --robot eyebot --drive smooth --html smooth.html --trace smooth.csv", FOLLOWER);
const [header, ...rows] = readCsv("smooth.csv");
/** @type {(row: string[], sensor: string) => number} */
const reading = (row, sensor) => Number(row[header.indexOf(`sensor_${sensor}`)]);

test("each blend shows its input and its mix", () =>
  visit("smooth.html", async (page) => {
    const mixes = (/** @type {string[]} */ row) =>
      reading(row, "Front") > 181 && Math.abs(reading(row, "Left") - 150) < 40;
    const tick = rows.findIndex(mixes);
    await page.fill("#slider", String(tick + 1));
    const [front, left] = ["Front", "Left"].map((sensor) => reading(rows[tick], sensor));
    const share = Math.round((100 * (left - 97)) / (203 - 97));
    const lines = await page.$$eval("#listing .line", (all) =>
      all.map((line) => [...line.children].map((part) => part.textContent)),
    );
    assert.deepEqual(lines, [
      ["choose by Front:", `saw ${front}`],
      ["up to 181:", "0%"],
      ["speed 0%, turn 100% right", ""],
      ["over 181:", "100%"],
      ["blend by Left:", `saw ${left}`],
      ["up to 97:", `${100 - share}%`],
      ["speed 100%, turn 31% right", ""],
      ["from 203:", `${share}%`],
      ["speed 100%, turn 38% left", ""],
    ]);
    assert.equal(await page.locator("#listing .last").count(), 1);
    assert.match((await page.textContent("#verdict")) ?? "", / ticks/);
    assert.equal(await page.locator("#program-tree .node.number.dim").count(), 0);
  }));

test("the steering plot has the program's turn under the robot's dot", () =>
  visit("smooth.html", async (page) => {
    /** @type {[string, (row: string[]) => boolean][]} */
    const places = [
      ["100% right", (row) => reading(row, "Front") < 175],
      ["38% left", (row) => reading(row, "Front") > 200 && reading(row, "Left") > 215],
    ];
    for (const [turn, isThere] of places) {
      await page.fill("#slider", String(rows.findIndex(isThere)));
      const under = await page.$eval("#steering circle", (dot) => {
        // A little inside, since a reading beyond the plot is drawn on its edge.
        const [x, y] = [
          Number(dot.getAttribute("cx")) - 0.01,
          Number(dot.getAttribute("cy")) + 0.01,
        ];
        const patches = [...(dot.parentNode?.querySelectorAll("path") ?? [])];
        return patches.find((patch) => patch.isPointInFill({ x, y }))?.textContent;
      });
      assert.equal(under, turn);
    }
  }));
