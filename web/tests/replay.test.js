// Opens a replay's page in headless Chromium.

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launchChromium, runNatively } from "./programs.js";

const NAME = "</script><img src=x onerror=alert(1)> $& 名";
const SPEECH = "<b>hi</b>&lt;";
const MAP = `name = '${NAME}'
grid = '''
##########################
#........................#
#........................#
#..@..................g..#
#........................#
#........................#
##########################
'''`;

const folder = mkdtempSync(join(tmpdir(), "hushfire-"));
const requests = [];
const faults = [];
let browser, page, lastTick;

const hushfire = (...args) => runNatively(args, folder);
const tick = async () => Number(await page.inputValue("#scrub"));
const screen = () => page.textContent("#screen");

before(async () => {
  mkdirSync(join(folder, "mod"));
  writeFileSync(join(folder, "mod/callouts.toml"), `[greeting]\nany = ['${SPEECH}']`);
  writeFileSync(join(folder, "mod/greet.lua"), "routine 'survive' { cooldown(99, say('greeting', watch())) }");
  writeFileSync(join(folder, "map.toml"), MAP);
  lastTick = JSON.parse(hushfire("sim", "map.toml", "--mod", "mod", "--record", "r.replay", "--json")).ticks;
  hushfire("replay", "r.replay", "--html", "page.html");

  browser = await launchChromium();
  page = await browser.newPage({ offline: true });
  page.on("request", (request) => requests.push(request.url()));
  page.on("pageerror", (error) => faults.push(error));
  page.on("dialog", (dialog) => faults.push(dialog.message()));
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.goto(pathToFileURL(join(folder, "page.html")).href);
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

test("it plays by itself, pauses and plays on", async () => {
  await page.clock.runFor(1000);
  assert.equal(await tick(), 4);
  await page.click("#play");
  await page.clock.runFor(1000);
  assert.equal(await tick(), 4);
  await page.keyboard.press("Space");
  await page.clock.runFor(500);
  assert.equal(await tick(), 6);
});

test("it scrubs to any tick, steps, and stops at the end", async () => {
  await page.fill("#scrub", "3");
  assert.match(await screen(), /tick 3,/);
  await page.keyboard.press("ArrowLeft");
  assert.match(await screen(), /tick 2,/);
  await page.click("#play");
  await page.clock.runFor(1000 * lastTick);
  assert.equal(await page.textContent("#tick"), `tick ${lastTick} of ${lastTick}`);
  assert.equal(await page.textContent("#play"), "Play");
});

test("it leaves the browser's Back key alone, and its text follows the browser's zoom", async () => {
  await page.fill("#scrub", "3");
  const isCancelled = await page.evaluate(
    () => !document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft", altKey: true, cancelable: true })),
  );
  assert.equal(isCancelled, false);
  assert.equal(await tick(), 3);
  // Zooming in leaves fewer CSS pixels in the window. Text that is sized by the window would shrink to match.
  const size = () => page.locator("#screen").evaluate((it) => getComputedStyle(it).fontSize);
  const before = await size();
  await page.setViewportSize({ width: 640, height: 360 });
  assert.equal(await size(), before);
});

test("names and speech stay text", async () => {
  await page.fill("#scrub", "1");
  assert.ok((await screen()).includes(NAME));
  assert.ok((await screen()).includes(SPEECH));
  assert.equal(await page.title(), `${NAME} - Hushfire`);
  assert.equal(await page.locator("img, b").count(), 0);
});

test("it asks for nothing but itself, and nothing goes wrong", () => {
  assert.equal(requests.length, 1);
  assert.deepEqual(faults, []);
});
