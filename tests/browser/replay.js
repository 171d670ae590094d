// Working a page's replay as a reader does, and checking it against what the command line says.

import assert from "node:assert/strict";

import { readCsv, thigmo } from "./workspace.js";

/** @typedef {import("playwright-core").Page} Page */

/** @type {(page: Page, selector: string) => Promise<string>} */
export const text = async (page, selector) =>
  (await page.locator(selector).first().textContent()) ?? "";
/** @type {(page: Page) => Promise<number>} */
export const frame = async (page) => Number(await page.inputValue("#slider"));
/** @type {(page: Page) => Promise<number>} */
export const lastFrame = async (page) => Number(await page.getAttribute("#slider", "max"));

/**
 * Checks the figures beside the map, and the robot on it, against `state`.
 * @param {Page} page
 * @param {Record<string, any>} state
 * @param {boolean} inRoom
 */
async function showsPose(page, state, inRoom) {
  const transform = (await page.getAttribute("#robot", "transform")) ?? "";
  const [x, y, degrees] = (transform.match(/-?[\d.]+/g) ?? []).map(Number);
  const drawn = { x, y, heading: inRoom ? (degrees + 90) / 30 : degrees };
  for (const name of /** @type {const} */ (["x", "y", "heading"])) {
    for (const shown of [drawn[name], parseFloat(await text(page, `#${name}`))]) {
      const off = Math.abs(shown - state[name]);
      assert.ok(
        Math.min(off, name === "heading" ? 360 - off : off) <= 0.501,
        `${name} is ${shown}, not ${state[name]}`,
      );
    }
  }
  assert.equal(
    Number(await text(page, "#moves")),
    Number(state.moves ?? state.steps ?? state.move),
  );
  const count = inRoom ? "tiles" : "collisions";
  assert.equal(parseInt(await text(page, `#${count}`)), Number(state[count]));
}

/**
 * Runs the program that the page shows, in the episode that it shows, and compares some frames.
 * @param {Page} page
 * @param {string} experiment
 */
export async function agreesWithRun(page, experiment, inRoom = false) {
  const seed = await page.getAttribute("#maps label:has(:checked)", "data-seed");
  // The page of a single episode has no command.
  const [episode] = (await text(page, "#command")).match(/(--on \S+ )?--seed \d+$/) ?? [
    `--seed ${seed}`,
  ];
  const call = `run - --experiment ${experiment} ${episode} --trace steps.csv --force`;
  const end = thigmo(call, await text(page, "#source"));
  const [header, ...rows] = readCsv("steps.csv");
  const [last, caveat] = [await lastFrame(page), await text(page, "#caveat")];
  const every = Number(caveat.match(/One frame in (\d+)/)?.[1] ?? 1);
  for (const at of [1, Math.floor(last / 2)].filter((at) => at > 0 && at < last)) {
    await page.fill("#slider", String(at));
    const row = rows[at * every];
    await showsPose(
      page,
      Object.fromEntries(header.map((name, column) => [name, row[column]])),
      inRoom,
    );
    assert.deepEqual(
      (await page.locator("#readings dd span").allTextContents()).map(Number),
      row.slice(8).map(Number),
    );
    if (row[1]) {
      assert.equal(await text(page, "#listing .last .action"), row[1]);
      assert.equal(await text(page, "#program-tree .last text"), row[1]);
    }
    assert.equal(await page.locator("#listing .dim.lit, #program-tree .dim.lit").count(), 0);
  }
  assert.match(
    await text(page, "#verdict"),
    new RegExp(` in ${(end.moves ?? end.steps).toLocaleString("en")} `),
  );
  if (!caveat.includes("recording stops")) {
    await page.fill("#slider", String(last));
    await showsPose(page, end, inRoom);
  }
}

/** @type {(page: Page, wanted: number) => Promise<unknown>} */
const playsPast = (page, wanted) =>
  page.waitForFunction(
    (wanted) => Number(document.getElementsByTagName("input").namedItem("slider")?.value) > wanted,
    wanted,
  );

/** Plays, pauses, steps and scrubs, by mouse and by keyboard. @param {Page} page */
export async function drive(page) {
  const last = await lastFrame(page);
  await page.locator("#stage").click();
  await page.keyboard.press(" ");
  await playsPast(page, 2);
  await page.keyboard.press("Home");
  assert.deepEqual(
    [await frame(page), await page.getAttribute("#play", "aria-label")],
    [0, "Play"],
  );
  for (const button of ["#next", "#next", "#next", "#back"]) await page.click(button);
  assert.equal(await frame(page), 2);
  await page.locator("#stage").click();
  for (const key of ["Shift+ArrowRight", "ArrowRight", "ArrowLeft", "ArrowLeft"])
    await page.keyboard.press(key);
  assert.equal(await frame(page), 11);

  await page.selectOption("#speed", "4");
  await page.click("#play");
  await playsPast(page, 12);
  await page.click("#play");
  const paused = await frame(page);
  await page.waitForTimeout(400);
  assert.equal(await frame(page), paused);

  const box = (await page.locator("#slider").boundingBox()) ?? assert.fail("there is no slider");
  await page.mouse.move(box.x + 10, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2, { steps: 4 });
  await page.mouse.up();
  assert.ok(Math.abs((await frame(page)) - last / 2) <= 1 + last / 50);

  for (let press = 0; press < 4; press++) await page.keyboard.press("+");
  assert.equal(await page.inputValue("#speed"), "500");
  await page.keyboard.press(" ");
  await page.waitForSelector('#play[aria-label="Play"]');
  assert.equal(await frame(page), last);
}
