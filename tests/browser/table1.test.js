// The page of `cargo xtask reproduce-table1`, checked against the table that is written beside it.

import assert from "node:assert/strict";
import { test } from "node:test";

import { readCsv, run, visit } from "./workspace.js";
import { text } from "./replay.js";

run("XTASK", "reproduce-table1 --quick --out paper");
const PAGE = "paper/table1.html";
const table = readCsv("paper/table1-presets.csv");
const [ours, published] = ["ours", "paper"].map((source) =>
  table.filter((row) => row[1] === source),
);
/** @type {(row: string[], column: string) => string} */
const cell = (row, column) => row[table[0].indexOf(column)];
const presets = ["1", "2", "3", "4", "5", "6", "15deg"].map((nr) => `wyns-${nr}`);

test("Table 1's page has the table, and charts with the paper's values among ours", () =>
  visit(PAGE, async (page) => {
    const rows = await page.locator("table").first().locator("tr:visible").all();
    const shown = await Promise.all(rows.map((row) => row.locator("th, td").allTextContents()));
    assert.deepEqual(shown, table);

    assert.equal(await page.locator(".curves .series:visible").count(), 2 * presets.length);
    const columns = table[0].slice(2);
    assert.equal(columns.length, 7);
    assert.equal(await page.locator(".strips > svg:visible").count(), columns.length);
    for (const [place, column] of columns.entries()) {
      const chart = page.locator(".strips").nth(place);
      const labels = await chart.locator("tspan").allTextContents();
      const figures = labels.flatMap((label) => label.replaceAll(",", "").match(/[\d.]+/g) ?? []);
      const wanted = ours.flatMap((row, nr) =>
        cell(row, column) ? [cell(row, column), cell(published[nr], column)].filter(Boolean) : [],
      );
      assert.equal(figures.length, wanted.length, column);
      // A chart has four digits, and the table five.
      figures.forEach((figure, at) =>
        assert.ok(Math.abs(Number(figure) - Number(wanted[at])) < 1e-4, `${column}: ${labels}`),
      );
      const marked = published.filter((row) => cell(row, column));
      assert.equal(await chart.locator(".published:visible").count(), marked.length, column);
    }
  }));

test("Table 1's page draws the 20 corridors", () =>
  visit(PAGE, async (page) => {
    const numbers = [1, 2, 3, 4, 5];
    assert.deepEqual(await page.locator(".gallery figcaption").allTextContents(), [
      ...numbers.flatMap((category) => [..."abc"].map((letter) => category + letter)),
      ...numbers.map((number) => `v${number}`),
    ]);
    for (const part of [".walls", ".goal", ".arrow"])
      assert.equal(await page.locator(`.gallery ${part}:visible`).count(), 20, part);
  }));

test("Table 1's page replays the episodes that the table counts", () =>
  visit(PAGE, async (page) => {
    for (const [index, preset] of presets.entries()) {
      await page.selectOption("#driver", { index });
      assert.ok((await text(page, "#driver :checked")).startsWith(`${preset} `));
      const total = {
        "Test maps solved (of 5)": await page.locator("#maps .solved").count(),
        "Test moves": 0,
        "Test collisions": 0,
      };
      for (const map of await page.locator("#maps label").all()) {
        await map.dispatchEvent("click");
        await page.fill("#slider", (await page.getAttribute("#slider", "max")) ?? "");
        total["Test moves"] += Number(await text(page, "#moves"));
        total["Test collisions"] += Number(await text(page, "#collisions"));
      }
      for (const [column, sum] of Object.entries(total))
        assert.equal(String(sum), cell(ours[index], column), `${column} of ${preset}`);
    }
  }));
