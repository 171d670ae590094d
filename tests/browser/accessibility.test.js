// Each kind of page against axe-core's rules, in light and dark.

import assert from "node:assert/strict";
import { test } from "node:test";

import axe from "axe-core";

import { SMALL, thigmo, visit } from "./workspace.js";

const FEW = "--set verification.episodes=10";
thigmo(`evolve --seed 1 ${SMALL} ${FEW} --set evolution.population=8 --out run`);
thigmo(`study wyns-4 wyns-5 --seeds 2 ${SMALL} ${FEW} --set evolution.max_nodes=30 --out study`);
thigmo(
  "run - --robot car --drive smooth --html episode.html",
  "(Blend Left 100 300 (Drive 50 -9) (Drive 50 9))",
);

for (const name of ["run/report.html", "study/report.html", "episode.html"]) {
  test(`${name} breaks no rule of accessibility`, () =>
    visit(name, async (page) => {
      await page.fill("#slider", "2");
      await page.evaluate(axe.source);
      for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
        await page.emulateMedia({ colorScheme });
        /** @type {axe.AxeResults} */
        const { violations, passes } = await page.evaluate("axe.run({ preload: false })");
        assert.ok(passes.some(({ id }) => id === "color-contrast"));
        const faults = violations.flatMap(({ id, nodes }) =>
          nodes.map((it) => `${id}: ${it.target} ${it.failureSummary}`),
        );
        assert.deepEqual(faults, [], colorScheme);
      }
    }));
}
