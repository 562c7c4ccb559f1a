// Serves web/dist on this machine, and drives the game in a tab as a player would.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { PROJECT } from "./programs.js";

export const DIST = join(PROJECT, "web/dist");
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const KEYS = { enter: "Enter", esc: "Escape", tab: "Tab", space: "Space" };
/** The game takes a key that comes sooner than this for one that is held down. */
const KEY_GAP = 150;

export async function serve() {
  const server = createServer(async (request, response) => {
    const name = basename(new URL(request.url, "http://localhost").pathname) || "index.html";
    const bytes = await readFile(join(DIST, name)).catch(() => undefined);
    response.writeHead(bytes ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "text/plain" }).end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { server, site: `http://127.0.0.1:${server.address().port}/` };
}

export class Tab {
  constructor(page) {
    this.page = page;
  }

  async text() {
    const rows = await this.page.locator(".xterm-rows > div").allTextContents();
    return rows.join("\n").replaceAll("\u00a0", " ");
  }

  /** Waits until the screen matches, and returns the match. */
  async shows(pattern) {
    for (let tries = 0; tries < 600; tries++) {
      const match = (await this.text()).match(pattern);
      if (match) return match;
      await this.page.waitForTimeout(100);
    }
    assert.fail(`no ${pattern} in:\n${await this.text()}\n${await this.page.textContent("#stopped pre")}`);
  }

  /** Presses keys by name. After each, it waits for the screen to stop changing, since a key would stop a journey. */
  async press(keys) {
    for (const key of keys.trim().split(/\s+/)) {
      await this.page.keyboard.press(KEYS[key] ?? key);
      for (let before, now = await this.text(); now !== before; now = await this.text()) {
        before = now;
        await this.page.waitForTimeout(KEY_GAP);
      }
    }
  }

  /** Clicks on the first place where some text is shown. */
  async click(text) {
    const rows = (await this.text()).split("\n");
    const row = rows.findIndex((it) => it.includes(text));
    const box = await this.page.locator(".xterm-rows > div").nth(row).locator("span", { hasText: text }).boundingBox();
    await this.page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
  }

  /** Drops files on the page. The argument maps names to contents. */
  async drop(files) {
    const contents = Object.entries(files).map(([name, bytes]) => [name, [...Buffer.from(bytes)]]);
    await this.page.evaluate((contents) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of contents) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }, contents);
    await this.page.locator("#files").waitFor();
  }

  /** The row of the Files dialog for a file. */
  row(name) {
    return this.page.locator("#files tr", { hasText: name });
  }

  async download(name) {
    const started = this.page.waitForEvent("download");
    await this.row(name).getByRole("button", { name: "Download" }).click();
    return readFile(await (await started).path());
  }
}
