// The built binaries in a folder of their own, and a browser on the pages that they write there.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const folder = mkdtempSync(join(tmpdir(), "thigmo-browser-"));
const places = (process.env.PATH ?? "").split(delimiter);
const browser = await chromium.launch({
  executablePath:
    places.map((place) => join(place, "chromium")).find(existsSync) ??
    assert.fail("no chromium on PATH"),
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * What a binary prints.
 * @param {"THIGMO" | "XTASK"} variable Holds its path.
 * @param {string} call Split at spaces.
 */
export function run(variable, call, input = "") {
  const binary = process.env[variable] ?? assert.fail(`set ${variable} to the built binary`);
  return execFileSync(resolve(binary), call.split(" "), {
    cwd: folder,
    input,
    encoding: "utf8",
    stdio: "pipe",
  });
}

/** @type {(call: string, input?: string) => Record<string, any>} */
export const thigmo = (call, input) => JSON.parse(run("THIGMO", `${call} --json`, input));

/** What a command from a page prints, in the page's folder. @type {(command: string, place: string) => Record<string, any>} */
export function pasted(command, place) {
  const PATH = [dirname(resolve(process.env.THIGMO ?? "")), ...places].join(delimiter);
  const options = { cwd: join(folder, place), env: { PATH } };
  return JSON.parse(String(execFileSync("sh", ["-c", `${command} --json`], options)));
}

/** @type {(name: string) => string} */
export const read = (name) => readFileSync(join(folder, name), "utf8");

/** The rows of a table in which no cell is quoted. @type {(name: string) => string[][]} */
export const readCsv = (name) =>
  read(name)
    .trim()
    .split("\n")
    .map((line) => line.split(","));

/** @type {(name: string, text: string) => void} */
export const write = (name, text) => writeFileSync(join(folder, name), text);

/**
 * Opens a file for `use`. It must cause no error or warning, and no request but that for itself.
 * @param {string} name
 * @param {(page: Page) => Promise<void>} use
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function visit(name, use, options = {}) {
  const page = await browser.newPage({
    viewport: { width: 1300, height: 900 },
    offline: true,
    // A replay that plays takes all of a core.
    reducedMotion: "reduce",
    ...options,
  });
  const address = pathToFileURL(join(folder, name)).href;
  /** @type {string[]} */
  const faults = [];
  page.setDefaultTimeout(20_000);
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(String(error.stack)));
  page.on(
    "request",
    (request) =>
      [address, "about:blank"].includes(request.url()) ||
      faults.push(`a request for ${request.url()}`),
  );
  try {
    await page.goto(address);
    assert.deepEqual(faults, []);
    await use(page);
    assert.deepEqual(faults, []);
  } finally {
    await page.close();
  }
}

/** @type {import("playwright-core").BrowserContextOptions} */
export const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true };
/** Settings for a run that is soon over. */
export const SMALL = "--set evolution.population=60 --set evolution.generations=12";
