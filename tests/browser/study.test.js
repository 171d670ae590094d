// A study's page.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, pasted, thigmo, visit } from "./workspace.js";
import { text } from "./replay.js";

/** @typedef {import("playwright-core").Page} Page */

const study = thigmo(
  "study corridor --seeds 3 --vary evolution.generations=2,14 --set evolution.population=30 --set verification.episodes=100 --out s",
);

test("the answer comes first, and the comparison before the charts", () =>
  visit("s/report.html", async (page) => {
    assert.equal(await text(page, "main > :not(noscript)"), study.answer);
    assert.match(
      study.answer,
      /generations=14 is ahead of .* by [\d.]+ points.*No difference is shown/,
    );
    assert.deepEqual((await page.locator("h2").allTextContents()).slice(0, 2), [
      "Results",
      "Comparisons",
    ]);
  }));

test("sizes say whether they are simplified, and a curve has no value after its end", () =>
  visit("s/report.html", async (page) => {
    for (const title of await page.locator("h2", { hasText: "Nodes" }).allTextContents())
      assert.match(title, /(before|after) simplifying/);
    const chart = page.locator(".curves").first();
    await chart.locator("> svg").hover();
    const [short, long] = await chart.locator(".legend b").allTextContents();
    assert.match(short, /^ended at \d$/);
    assert.match(long, /^[\d.]+$/);
  }));

test("a setting opens on a success, with its score and a command beside it", () =>
  visit("s/report.html", async (page) => {
    await page.locator("#maps label").first().click();
    await page.selectOption("#driver", { index: 1 });
    const score = Math.round(100 * study.variants[1].score.median);
    assert.ok((await text(page, "#driver :checked")).endsWith(`score ${score}%`));
    assert.match(await text(page, "#verdict"), /^Solved/);
    assert.equal(pasted(await text(page, "#command"), "s").solved, true);
  }));

test("a table keeps its names and its numbers on a phone and in print", async () => {
  /** @param {Page} page */
  const fits = async (page) => {
    const boxes = await page.$$eval("td", (all) =>
      all.map((cell) => cell.getBoundingClientRect().right <= innerWidth),
    );
    assert.ok(boxes.length > 0 && boxes.every(Boolean));
  };
  await visit(
    "s/report.html",
    async (page) => {
      await fits(page);
      const name = await page.$eval(
        "td:nth-child(3)",
        (cell) => getComputedStyle(cell, "::before").content,
      );
      assert.equal(name, '"Score"');
      await page.setViewportSize({ width: 700, height: 1000 });
      await page.emulateMedia({ media: "print" });
      await fits(page);
    },
    PHONE,
  );
});
