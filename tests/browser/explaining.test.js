// That a page explains itself: its program, its tests' values, its failures and its progress.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, SMALL, pasted, read, readCsv, run, thigmo, visit, write } from "./workspace.js";
import { frame, lastFrame, text } from "./replay.js";

/** @typedef {import("playwright-core").Page} Page */

const five = thigmo("evolve wyns-5 --seed 4 --out five");
const first = thigmo("evolve --seed 1 --out first");

/** @type {(page: Page, selector: string) => Promise<string[]>} */
const texts = (page, selector) => page.locator(selector).allTextContents();

test("the program is plain text with its opening marked, and its S-expression a click away", () =>
  visit("first/report.html", async (page) => {
    const exported = run("THIGMO", "export first --to text").split("\n");
    const lines = exported.filter((line) => line && !line.startsWith("#"));
    assert.deepEqual(
      await texts(page, "#listing .words"),
      lines.map((line) => line.replace(/#.*/, "").trim()),
    );
    assert.equal(await text(page, "#listing .words"), "if Left > 378:");
    assert.equal(
      await page.locator("#listing .remarked").count(),
      lines.filter((line) => line.includes("# written")).length,
    );
    assert.match(await text(page, ".key.remarked"), /^written, but \d+ evolved$/);
    assert.ok(!(await page.isVisible("#source")));
    await page.getByLabel("S-expression", { exact: true }).check();
    assert.equal((await page.innerText("#source")).replace(/\s+/g, " "), first.program);
  }));

test("every failure is listed with its cause, and has a command that repeats it", () =>
  visit("five/report.html", async (page) => {
    const { failures } = five.verification;
    assert.ok(failures.length > 3);
    const causes = await texts(page, "#failures td:nth-child(2)");
    assert.deepEqual(
      causes.map((cause) => cause.toLowerCase().replace(/ near.*/, "")),
      failures.map((/** @type {any} */ { cause }) => cause),
    );
    const { seed, cause } = pasted((await texts(page, "#failures code")).at(-1) ?? "", "five");
    assert.deepEqual([seed, cause], [failures.at(-1).seed, failures.at(-1).cause]);

    await page.locator("#failures").getByText("Replay").first().click();
    assert.match(await text(page, "#verdict"), /^Not solved/);
    for (const index of [0, 1]) {
      await page.selectOption("#driver", { index });
      const { moves, seed } = pasted(await text(page, "#command"), "five");
      assert.equal(seed, failures[0].seed);
      assert.ok((await text(page, "#verdict")).includes(` in ${moves} moves`));
    }
    await page.click("#repeat .copy");
    assert.equal(await page.evaluate(() => String(getSelection())), await text(page, "#command"));
  }));

test("after Back, the picker names the program that is shown", () =>
  visit("five/report.html", async (page) => {
    await page.selectOption("#driver", { index: 2 });
    await page.getByLabel("Close up").check();
    const state = async () => [
      await text(page, "#driver :checked"),
      await page.locator("#program-tree .view .node").count(),
    ];
    const before = await state();
    await page.goto("about:blank");
    await page.goBack();
    assert.deepEqual(await state(), before);
  }));

/**
 * Checks that each lit test's values give the branch that was taken, and are the readings of their move.
 * @param {Page} page
 * @param {string} trace
 * @param {number[]} frames
 */
async function testsAgree(page, trace, frames) {
  const [header, ...rows] = readCsv(trace);
  let earlier = 0;
  for (const at of frames) {
    await page.fill("#slider", String(at));
    const move = Number(await text(page, "#moves"));
    const lines = await page
      .locator("#listing .lit", { hasText: /if |while / })
      .evaluateAll((all) =>
        all.map((line) =>
          [".words", ".seen"].map((part) => line.querySelector(part)?.textContent ?? ""),
        ),
      );
    assert.ok(lines.length > 0);
    for (const [words, seen] of lines) {
      const [, sensor, relation] = words.match(/(\w+) ([<>]=?) /) ?? assert.fail(words);
      const [, value, shown, age] =
        seen.match(/^(\d+) (\S+) \d+\? \w+(?:, (\d+))?/) ?? assert.fail(seen);
      const row = rows[move - 1 - Number(age ?? 0)];
      assert.deepEqual(
        [Number(value), shown],
        [Number(row[header.indexOf(`sensor_${sensor}`)]), relation],
        words,
      );
      earlier += Number(Boolean(age));
    }
  }
  assert.ok(earlier > 0, "no test ran before its frame");
}

test("each lit test shows the values that it saw, and when", async () => {
  await visit("first/report.html", async (page) => {
    pasted(`${await text(page, "#command")} --trace ../first.csv`, "first");
    await testsAgree(page, "first.csv", [10, 38, 39, 40, 41, 42, 60, 80]);
  });
  write("long.toml", 'extends = "wyns-15deg"\n[fitness]\nlimit = 160000\n');
  // The first test's values are an action's and a threshold's.
  const program =
    "(IfLess TurnL High (Progn2 TurnL (Progn2 TurnL TurnL)) (Progn2 TurnR (Progn2 TurnL TurnL)))";
  thigmo("run - --experiment long.toml --html long.html --trace long.csv", program);
  await visit("long.html", async (page) => {
    assert.match(await text(page, "#caveat"), /One frame in/);
    assert.match((await texts(page, "#listing .words"))[1], /^if Front < High \(\d+\):$/);
    await page.fill("#slider", "1001");
    await testsAgree(page, "long.csv", [1001, 1002, 1003]);
  });
});

test("a solved replay of a smaller program reaches the goal", () =>
  visit("five/report.html", async (page) => {
    const caveats = await page.evaluate(() => {
      const picker = /** @type {HTMLSelectElement} */ (document.querySelector("#driver"));
      return [...picker.options].flatMap((option) => {
        option.selected = true;
        picker.dispatchEvent(new Event("change"));
        return [...document.querySelectorAll("#maps .solved")].map((mark) => {
          mark.closest("label")?.click();
          return `${option.text} ${document.querySelector("#caveat")?.textContent}`;
        });
      });
    });
    assert.ok(caveats.some((caveat) => caveat.startsWith("Smaller")));
    assert.deepEqual(
      caveats.filter((caveat) => /record/.test(caveat)),
      [],
    );
  }));

test("the smaller programs stand under the winner, with episodes, collisions and time", () =>
  visit("first/report.html", async (page) => {
    const header = await texts(page, "#smaller th");
    /** @type {(row: number, column: string) => Promise<string>} */
    const cell = async (row, column) =>
      (await texts(page, `#smaller tbody tr:nth-child(${row}) td`))[header.indexOf(column)];
    assert.match(await cell(1, "Program"), /Winner/);
    for (const [row, { episodes, mean_collisions, mean_seconds }] of [
      first.verification,
      first.smaller.at(-1),
    ].entries()) {
      assert.ok(
        (await cell(row + 1, "Episodes solved")).endsWith(` of ${episodes.toLocaleString("en")}`),
      );
      assert.ok(Math.abs(Number(await cell(row + 1, "Collisions")) - mean_collisions) < 0.006);
      assert.ok(Math.abs(Number(await cell(row + 1, "Seconds")) - mean_seconds) <= 0.5);
    }
  }));

test("the fitness chart rises, on one measure", () =>
  visit("first/report.html", async (page) => {
    const line = (await page.getAttribute("#fitness .series .curve", "d")) ?? "";
    const depths = [...line.matchAll(/ ([\d.]+)/g)].map(([, y]) => Number(y));
    const [top, bottom, end] = [
      Math.min(...depths),
      Math.max(...depths),
      depths[depths.length - 1],
    ];
    assert.ok(end - top < 0.1 * (bottom - top), line);
  }));

test("the ancestry names its true origin, and what changed", async () => {
  thigmo(
    `evolve --seed 2 --from first --set evolution.population=10 --set evolution.generations=1 --out given`,
  );
  for (const [name, origin] of Object.entries({
    first: /written opening/,
    five: /random program/,
    given: /was given/,
  })) {
    await visit(`${name}/report.html`, async (page) => {
      assert.match(await text(page, "#ancestry p"), origin);
      if (name !== "first") return;
      const stories = await page.$$eval("#ancestors input", (all) =>
        all.map((row) => {
          row.dispatchEvent(new Event("change"));
          return document.querySelector("#change")?.textContent ?? "";
        }),
      );
      assert.ok(
        stories.some((story) => /, \d+ became \d+ in (IfLess|While) /.test(story)),
        stories.join("\n"),
      );
      assert.ok(!stories.some((story) => /nodes became a subtree/.test(story)));
    });
  }
});

test("long names of sensors can be told apart", () => {
  const sensors = ["Front", "Left", "Right"].map(
    (side) => `{ name = "Ultrasonic${side}", range = 900 }`,
  );
  write(
    "named.toml",
    `name = "n"\ndiameter = 100\nclearance = 10\nactions = [{ name = "Go", distance = 50 }]\nsensors = [${sensors}]`,
  );
  thigmo("run - --robot named.toml --html named.html", "Go");
  const use = async (/** @type {Page} */ page) => {
    const fits = await page.$$eval("#readings dt", (all) =>
      all.map((name) => name.scrollWidth <= name.clientWidth),
    );
    assert.deepEqual(fits, [true, true, true]);
  };
  return visit("named.html", use, PHONE);
});

test("a poor run says so, and a run's title says what it was", async () => {
  write("own.maz", " _ _ _\n|S _ _|\n");
  thigmo(
    `evolve --robot khepera --map own.maz --seed 3 --set evolution.population=4 --set evolution.generations=1 --out poor`,
  );
  await visit("poor/report.html", async (page) => {
    assert.match(await text(page, "#lead.warning"), /is poor: it solves only/);
    assert.match(await page.title(), /^khepera in own.*seed 3/);
  });
  await visit("first/report.html", async (page) =>
    assert.equal(await page.locator("#lead").count(), 0),
  );
});

test("keys work while the replay is in sight, also after a click on a chip or the program", () =>
  visit("five/report.html", async (page) => {
    await page.evaluate(() =>
      scrollBy(0, (document.querySelector("#replay")?.getBoundingClientRect().bottom ?? 0) - 30),
    );
    await page.keyboard.press("End");
    assert.equal(await frame(page), 0);
    await page.reload();
    for (const place of ["#maps label", "#listing"]) {
      await page.locator(place).first().click();
      await page.keyboard.press("End");
      await page.keyboard.press("ArrowLeft");
      assert.equal(await frame(page), (await lastFrame(page)) - 1, place);
    }
  }));

test("a tap near a dot of the chart chooses it", () =>
  visit(
    "first/report.html",
    async (page) => {
      const dot = page.locator("#fitness .dot").last();
      await dot.scrollIntoViewIfNeeded();
      const { x, y } = (await dot.boundingBox()) ?? assert.fail("there is no dot");
      await page.touchscreen.tap(x - 16, y + 4);
      assert.match(await text(page, "#driver :checked"), /^Generation /);
    },
    PHONE,
  ));

test("a count of one takes no plural", async () => {
  const printed = run("THIGMO", `study ron --seeds 1 ${SMALL} --out one`);
  assert.doesNotMatch(printed, /\b1 runs/);
  await visit("one/report.html", async (page) =>
    assert.doesNotMatch(await page.innerText("body"), /\b1\s+\w+(ns|es)\b|1 to 1/),
  );
  assert.match(read("one/report.html"), /<b>1<\/b> <span>run</);
});
