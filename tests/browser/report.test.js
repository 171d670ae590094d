// The pages as a reader uses them, checked against what the command line says.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, SMALL, read, readCsv, thigmo, visit, write } from "./workspace.js";
import { agreesWithRun, drive, text } from "./replay.js";

/** @typedef {import("playwright-core").Page} Page */

thigmo("evolve ron --seed 1 --out room");
thigmo("evolve wyns-5 --seed 1 --out corridors");
thigmo(`study wyns-4 wyns-5 --seeds 5 ${SMALL} --out study`);

/** @type {(program: string) => string} */
const oneLine = (program) => program.trim().replace(/\s+/g, " ");

for (const name of ["room", "corridors"]) {
  test(`the report in ${name}/ replays its winner and its champions`, () =>
    visit(`${name}/report.html`, async (page) => {
      assert.equal(oneLine(await text(page, "#source")), oneLine(read(`${name}/best.sexpr`)));
      if (name === "room") await drive(page);
      const drivers = await page.locator("#driver option").count();
      assert.ok(drivers > 3);
      for (const index of [0, 1, drivers - 1]) {
        await page.selectOption("#driver", { index });
        await page
          .locator("#maps label")
          .nth(index % (await page.locator("#maps label").count()))
          .click();
        await agreesWithRun(page, `./${name}`, name === "room");
      }
    }));

  test(`the ancestry in ${name}/ marks exactly what each step changed`, () =>
    visit(`${name}/report.html`, async (page) => {
      await page.check("#ancestor-tree .fold");
      await page.uncheck("#ancestor-tree .fold");
      /** @type {string[]} */
      let parent = [];
      const rows = await page.locator("#ancestors label").all();
      assert.ok(rows.length > 3);
      for (const row of rows) {
        await row.dispatchEvent("click");
        const nodes = await page.$$eval("#ancestor-tree .view .node", (all) =>
          all.map((node) => (node.classList.contains("changed") ? "" : (node.textContent ?? ""))),
        );
        assert.equal(nodes.includes(""), parent.length > 0);
        if (parent.length) {
          const [before, after] = [
            nodes.slice(0, nodes.indexOf("")),
            nodes.slice(nodes.lastIndexOf("") + 1),
          ];
          assert.deepEqual(
            [before, after],
            [parent.slice(0, before.length), parent.slice(parent.length - after.length)],
          );
        }
        parent = await page.locator("#ancestor-tree .view .node").allTextContents();
      }
    }));
}

test("a run's failures come first, its stages are marked, and its tiles are shown as won", async () => {
  const { failures } = JSON.parse(read("corridors/summary.json")).verification;
  await visit("corridors/report.html", async (page) => {
    assert.equal(await page.getAttribute("#maps label", "data-seed"), String(failures[0].seed));
    assert.equal(await page.locator("#fitness .stage").count(), 5);
  });
  await visit("room/report.html", async (page) => {
    await page.keyboard.press("End");
    const squares = ((await page.getAttribute("#stage .won", "d")) ?? "").split("M").slice(1);
    assert.equal(new Set(squares).size, thigmo("run room").tiles);
  });
});

test("a smaller program's button replays that program", () => {
  thigmo(`evolve --seed 1 ${SMALL} --out sizes`);
  return visit("sizes/report.html", async (page) => {
    const row = page.locator("#smaller tbody tr").last();
    await row.getByRole("button").click();
    const [smallest] = JSON.parse(read("sizes/summary.json")).smaller;
    assert.equal(oneLine(await text(page, "#source")), smallest.program);
    await agreesWithRun(page, "sizes");
  });
});

test("a study's report has its curves and spreads, and replays each median run", () =>
  visit("study/report.html", async (page) => {
    const { variants } = JSON.parse(read("study/summary.json"));
    assert.equal(await page.locator(".curves").first().locator(".series .spread").count(), 2);
    const medians = await page.locator(".strips").first().locator("tspan").allTextContents();
    assert.deepEqual(
      medians,
      variants.map((/** @type {any} */ { score }) => `median ${score.median}`),
    );
    for (const [index, preset] of ["wyns-4", "wyns-5"].entries()) {
      await page.selectOption("#driver", { index });
      await agreesWithRun(page, preset);
    }
  }));

test("no two of a study's curves look alike", () => {
  const sizes = Array.from({ length: 14 }, (_, more) => 2 + more);
  thigmo(
    `study ron --seeds 1 --set evolution.generations=2 --vary evolution.population=${sizes} --out many`,
  );
  return visit("many/report.html", async (page) => {
    /** @type {(curves: Element[]) => string[][]} */
    const looksOf = (curves) =>
      curves.map((curve) => getComputedStyle(curve)).map((is) => [is.stroke, is.strokeDasharray]);
    const chart = page.locator(".curves").first();
    const looks = await chart.locator(".series .curve").evaluateAll(looksOf);
    assert.deepEqual(await chart.locator(".legend .curve").evaluateAll(looksOf), looks);
    assert.equal(new Set(looks.map(String)).size, sizes.length);
    assert.equal(new Set(looks.slice(0, 7).map(([, dash]) => dash)).size, 7);
  });
});

test("a very long episode is thinned, and still ends where it did", async () => {
  write("long.toml", 'extends = "wyns-15deg"\n[fitness]\nlimit = 160000\n');
  thigmo("run - --experiment long.toml --html long.html", "(Progn2 (Progn2 Fwd Back) TurnL)");
  assert.ok(read("long.html").length < 4e6);
  await visit("long.html", async (page) => {
    assert.match(await text(page, "#caveat"), /One frame in/);
    await agreesWithRun(page, "long.toml");
  });
});

test("a replay plays by itself, unless the reader wants less motion", () =>
  visit("corridors/report.html", async (page) => {
    assert.equal(await page.getAttribute("#play", "aria-label"), "Play");
    await page.emulateMedia({ reducedMotion: "no-preference" });
    await page.reload();
    assert.equal(await page.getAttribute("#play", "aria-label"), "Pause");
  }));

test("each page fits a phone", async () => {
  for (const name of ["room", "corridors", "study"]) {
    const use = async (/** @type {Page} */ page) => {
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      const policy = await page.getAttribute('[http-equiv="Content-Security-Policy"]', "content");
      assert.match(policy ?? "", /^default-src 'none';/);
    };
    await visit(`${name}/report.html`, use, PHONE);
  }
});

test("names that look like markup are shown as text", async () => {
  const name = "</script><b>=1+1";
  const robot = `name = "${name}"\ndiameter = 100\nclearance = 10\nactions = [{ name = "Go", distance = 50 }, { name = "L", angle = 15 }, { name = "R", angle = -15 }]`;
  const map = `{ name = "${name}", text = " _ _ _\\n|S _ _|\\n" }`;
  write(
    "odd.toml",
    `name = "${name}"\nextends = "wyns-1"\nmaps = [${map}]\n[language]\nleave_out = []\n[robot]\n${robot}\nsensors = [{ name = "${name}", range = 900 }]\n`,
  );
  thigmo(`evolve odd.toml ${SMALL} --out odd`);
  thigmo(`study odd.toml --seeds 2 ${SMALL} --out odds`);
  thigmo(
    "run - --experiment odd --html odd.html --svg odd.svg --animate",
    `(IfLess ${name} 5 Go Go)`,
  );
  for (const file of ["odd/report.html", "odds/report.html", "odd.html"]) {
    await visit(file, async (page) => {
      for (const place of ["h1", "#maps label", "#readings dt"])
        assert.ok((await text(page, place)).includes(name), place);
      assert.equal(await page.locator("b", { hasText: "=1+1" }).count(), 0);
      if (file === "odd.html") {
        for (const place of [".kicker", "#listing .sensor", "#program-tree .sensor"])
          assert.ok((await text(page, place)).includes(name), place);
      }
    });
  }
  await visit("odd.svg", async (page) => {
    const texts = await page.locator("text").allTextContents();
    assert.ok(
      texts.some((line) => line.startsWith(`${name}, ${name}: `)) &&
        texts.some((line) => line.includes(`if ${name} < 5:`)),
    );
    assert.equal(await page.locator("b, script, parsererror").count(), 0);
  });
});

test("the animated figure drives from the start to where the run ended", async () => {
  const end = thigmo("run corridors --svg drive.svg --animate --trace drive.csv");
  const [x, y] = readCsv("drive.csv")[1].slice(2).map(Number);
  await visit("drive.svg", async (page) => {
    /** @type {(share: number) => Promise<number[]>} */
    const robotAt = (share) =>
      page.$eval(
        "circle.robot",
        async (circle, share) => {
          const [body, figure] = /** @type {[SVGGElement, SVGSVGElement]} */ ([
            circle.parentNode,
            circle.closest("svg"),
          ]);
          figure.pauseAnimations();
          figure.setCurrentTime(
            share * parseFloat(body.firstElementChild?.getAttribute("dur") ?? ""),
          );
          await new Promise(requestAnimationFrame);
          const { e, f } = body.transform.animVal.getItem(0).matrix;
          return [e, f];
        },
        share,
      );
    const [first, last] = [await robotAt(0), await robotAt(0.99)];
    assert.ok(Math.hypot(first[0] - x, first[1] - y) < 1, `it starts at ${first}`);
    assert.ok(Math.hypot(last[0] - end.x, last[1] - end.y) < 1, `it ends at ${last}`);
  });
});
