// Plays the game that web/build has put in web/dist, in headless Chromium.

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launchChromium, PROJECT, runNatively } from "./programs.js";
import { DIST, serve, Tab } from "./tab.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const MAP = `name = '${MARKUP}'\ngrid = '''\n############\n#>@...#.g.$#\n#..........#\n############\n'''\n`;
const TITLE = /New run/;

const folder = mkdtempSync(join(tmpdir(), "hushfire-"));
let browser, context, server, site, faults;

before(async () => {
  ({ server, site } = await serve());
  browser = await launchChromium();
});

after(async () => {
  await browser?.close();
  server?.close();
  rmSync(folder, { recursive: true });
});

beforeEach(async () => {
  faults = [];
  context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
  context.on("weberror", (fault) => faults.push(fault.error()));
  context.on("request", (request) => {
    if (/^https?:/.test(request.url()) && !request.url().startsWith(site)) faults.push(request.url());
  });
});

afterEach(async () => {
  await context.close();
  assert.deepEqual(faults, []);
});

async function open(query, pattern) {
  const tab = new Tab(await context.newPage());
  await tab.page.goto(new URL(query, site).href);
  if (pattern) await tab.shows(pattern);
  return tab;
}

async function reasonForStopping(tab) {
  await tab.page.locator("#stopped").waitFor();
  return tab.page.textContent("#stopped pre");
}

/** Starts a run, and waits for seven ticks of its first mission, which is not a tick at which the game saves itself. */
async function playARun() {
  const tab = await open("?seed=5", TITLE);
  await tab.press("2 enter enter enter");
  await tab.shows(/ t0\b/);
  await tab.press(". . . . . . .");
  await tab.shows(/ t7\b/);
  return tab;
}

test("a lesson can be finished, and is remembered after a reload", async () => {
  const tab = await open("", TITLE);
  await tab.press("enter enter");
  await tab.press(readFileSync(join(PROJECT, "maps/lessons/cones.keys"), "utf8"));
  await tab.shows(/Done\./);
  await tab.page.reload();
  await tab.shows(TITLE);
  await tab.press("3");
  await tab.shows(/1 of 9 done/);
});

test("a run goes on from the same tick after a reload", async () => {
  const tab = await playARun();
  await tab.page.reload();
  await tab.shows(TITLE);
  await tab.press("1");
  await tab.shows(/ t7\b/);
});

test("two tabs cannot share a run, and the second gets the latest save once the first has left it", async () => {
  const first = await playARun();
  const second = await open("", TITLE);
  await second.press("1");
  await second.shows(/open elsewhere/);
  await first.press(". . q");
  await first.shows(TITLE);
  await second.press("1");
  await second.shows(/ t9\b/);
  await first.press("1");
  await first.shows(/open elsewhere/);
});

test("it says when storage is full, and saves as soon as there is room", async () => {
  const tab = await open("", TITLE);
  const devTools = await context.newCDPSession(tab.page);
  const origin = new URL(site).origin;
  await devTools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await tab.drop({ "mine.toml": MAP });
  await tab.page.getByText("storage is full").waitFor();
  await devTools.send("Storage.overrideQuotaForOrigin", { origin });
  await tab.page.keyboard.press("Escape");
  await tab.page.click("#open-files");
  await tab.page.locator("#storage-problem").waitFor({ state: "hidden" });
  await open("?map=maps/mine.toml", / t0\b/);
});

test("a save that could not be stored keeps its lock, and the page asks before it is left", async () => {
  const first = await playARun();
  await first.page.evaluate(() => {
    const put = IDBObjectStore.prototype.put;
    globalThis.makeRoom = () => (IDBObjectStore.prototype.put = put);
    IDBObjectStore.prototype.put = function () {
      this.transaction.abort();
      throw new DOMException("There is no room.", "QuotaExceededError");
    };
  });
  await first.press(". . q");
  await first.page.getByText("storage is full").waitFor();
  const asksFirst = () => !dispatchEvent(new Event("beforeunload", { cancelable: true }));
  assert.equal(await first.page.evaluate(asksFirst), true);
  const second = await open("", TITLE);
  await second.press("1");
  await second.shows(/open elsewhere/);

  await first.page.evaluate(() => globalThis.makeRoom());
  await first.press("ArrowDown");
  await first.page.locator("#storage-problem").waitFor({ state: "hidden" });
  assert.equal(await first.page.evaluate(asksFirst), false);
  await second.press("1");
  await second.shows(/ t9\b/);
});

test("a mod is kept whole when its replacement cannot be stored", async () => {
  const tab = await open("", TITLE);
  await tab.page.setInputFiles("#add-folder", join(PROJECT, "examples/bodyguard"));
  await tab.row("mods/bodyguard/").first().waitFor();
  await tab.page.evaluate(() => {
    IDBObjectStore.prototype.put = function () {
      this.transaction.abort();
      throw new DOMException("There is no room.", "QuotaExceededError");
    };
  });
  tab.page.once("dialog", (dialog) => dialog.accept());
  mkdirSync(join(folder, "bodyguard"));
  writeFileSync(join(folder, "bodyguard/other.lua"), "");
  await tab.page.setInputFiles("#add-folder", join(folder, "bodyguard"));
  await tab.row("other.lua").getByText("Not stored").waitFor();
  await open("?mode=debug&map=crossroads&tick=20&mod=mods/bodyguard", /tick 20, seed 1\b[^]*bodyguard/);
});

test("it says when storage is refused, and can still be played", async () => {
  await context.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException("The user denied permission to access the database.", "SecurityError");
    };
  });
  const tab = await open("?map=depot", / t0\b/);
  await tab.page.getByText("refuses to store").waitFor();
  await tab.press(".");
  await tab.shows(/ t1\b/);
});

test("the debugger opens at a link's tick, steps, and gives a link that shows the same screen", async () => {
  const tab = await open("?mode=debug&map=yard&seed=3&tick=12&red=loner", /tick 12, seed 3/);
  await tab.press(". . , tab");
  await tab.shows(/tick 13,/);
  await tab.page.click("#share");
  await tab.page.locator("#message").waitFor();
  const [link] = (await tab.page.textContent("#message pre")).match(/http\S+/);
  const other = await open(link, /tick 13, seed 3/);
  const panel = async (it) => (await it.text()).split("\n").slice(0, 20).map((row) => row.split("│").at(-1));
  assert.deepEqual(await panel(other), await panel(tab));
});

test("the spectator plays by itself, and the mouse chooses from a menu", async () => {
  await open("?mode=spectate&map=yard", /tick 1\d,/);
  const tab = await open("", TITLE);
  await tab.click("Settings");
  await tab.shows(/Theme/);
});

test("a link with a mistake names it, and a link cannot run a command that has no screen", async () => {
  assert.match(await reasonForStopping(await open("?mode=debug&map=yard&tick=soon")), /invalid value 'soon'/);
  assert.match(await reasonForStopping(await open("?mode=debug&map=yard&unit=Nobody")), /Nobody/);
  assert.match(await reasonForStopping(await open("?mode=train")), /The modes are play/);
});

test("a mod's folder is loaded", async () => {
  const tab = await open("", TITLE);
  await tab.page.setInputFiles("#add-folder", join(PROJECT, "examples/bodyguard"));
  await tab.row("mods/bodyguard/").first().getByText("Use this mod").click();
  await tab.shows(TITLE);
  await open("?mode=debug&map=crossroads&seed=1&tick=20&mod=mods/bodyguard", /bodyguard/);
  await tab.page.getByText("Ask a squad why").click();
  await tab.shows(/tick 18, seed 3/);
  await tab.page.getByText("Using mod: mods/bodyguard").waitFor();
});

test("a faulty mod is refused with its file, line and cause", async () => {
  const faulty = {
    typo: ["\nrole 'x' {", /typo\.lua:2/],
    shout: [`error('${MARKUP}')`, /shout\.lua:1.*<img src=x/],
    endless: ["while true do end", /endless\.lua:1/],
    deep: ["local function f() return 1 + f() end f()", /deep\.lua/],
  };
  const tab = await open("", TITLE);
  await tab.drop(Object.fromEntries(Object.entries(faulty).map(([name, [text]]) => [`${name}.lua`, text])));
  for (const [name, [, message]] of Object.entries(faulty)) {
    const other = await open(`?mod=mods/${name}`);
    assert.match(await reasonForStopping(other), message);
    assert.equal(await other.page.locator("img").count(), 0);
  }
});

test("a dropped map can be played, edited, tried and downloaded, and its text stays text", async () => {
  const tab = await open("", TITLE);
  await tab.drop({ [`${MARKUP}.toml`]: MAP });
  assert.equal((await tab.download("onerror")).toString(), MAP);
  await tab.row("onerror").getByText("Edit").click();
  await tab.shows(/F2 save/);
  await tab.press("t");
  await tab.shows(/of 60/);
  await tab.press("esc esc");
  await tab.page.click("#open-files");
  await tab.row("onerror").getByText("Play").click();
  await tab.shows(/<img src=x/);
  assert.equal(await tab.page.locator("img").count(), 0);
});

test("saves and replays are the same files as on the desktop", async () => {
  const tab = await open("?map=depot&seed=2", / t0\b/);
  await tab.press(". . .");
  await tab.page.click("#open-files");
  writeFileSync(join(folder, "browser.save"), await tab.download(".save"));
  assert.equal(JSON.parse(runNatively(["sim", "--load", "browser.save", "--ticks", "0", "--json"], folder)).ticks, 3);

  await tab.drop({ "old.replay": readFileSync(join(PROJECT, "saves/examples/v2-fight.replay")) });
  await tab.row("old.replay").getByText("Watch").click();
  await tab.shows(/tick [3-9],/);
});

test("games have the same checksums as in the native build", async () => {
  const games = [
    "--seed 1",
    "--seed 2 --mission 5 --difficulty hard",
    "--seed 3 --blue assault --red adaptive",
    "--seed 4 --mode skirmish --blue neural",
    "--seed 5 embassy",
    "--seed 6 battle --ticks 60",
    "--seed 18446744073709551615 --mode skirmish --units 220 --size 120x120 --ticks 50",
  ];
  const tab = await open("", TITLE);
  for (const game of games) {
    const args = ["sim", "--json", ...game.split(" ")];
    const printed = await tab.page.evaluate(async (args) => {
      const parts = hushfireParts.map((text) => Uint8Array.from(atob(text), (it) => it.charCodeAt(0)));
      const unpacked = new Blob(parts).stream().pipeThrough(new DecompressionStream("gzip"));
      const lines = [];
      const wasmBinary = await new Response(unpacked).arrayBuffer();
      (await createHushfire({ wasmBinary, print: (line) => lines.push(line) })).callMain(args);
      return lines.join("\n");
    }, args);
    assert.deepEqual(JSON.parse(printed), JSON.parse(runNatively(args, folder)), game);
  }
});

test("the screen fits a small window, and the browser keeps its own keys", async () => {
  const tab = await open("", TITLE);
  await tab.page.setViewportSize({ width: 640, height: 400 });
  await tab.press("3");
  await tab.shows(/0 of 9 done/);
  const overflows = () => document.querySelector(".xterm-screen").getBoundingClientRect().right > innerWidth;
  assert.equal(await tab.page.evaluate(overflows), false);

  const isTaken = (key) =>
    tab.page.evaluate(
      (key) => !document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { cancelable: true, ...key })),
      key,
    );
  assert.equal(await isTaken({ key: "ArrowDown", keyCode: 40 }), true);
  assert.equal(await isTaken({ key: "F5", keyCode: 116 }), false);
  assert.equal(await isTaken({ key: "l", keyCode: 76, ctrlKey: true }), false);
  assert.equal(await isTaken({ key: "ArrowLeft", keyCode: 37, altKey: true }), false);
});

test("it runs from a file, with no server", async () => {
  const tab = await open(pathToFileURL(join(DIST, "index.html")).href, TITLE);
  assert.equal(await tab.page.locator("#storage-problem").isHidden(), true);
});
