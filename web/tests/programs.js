// The programs that the tests run. HUSHFIRE names the native game, and CHROMIUM the browser if it is not on PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { chromium } from "playwright-core";

export const PROJECT = resolve(import.meta.dirname, "../..");

export function runNatively(args, folder) {
  const program = resolve(process.env.HUSHFIRE ?? join(PROJECT, "target/debug/hushfire"));
  return execFileSync(program, args, { cwd: folder, encoding: "utf8" });
}

export function launchChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const places = process.env.PATH.split(delimiter).flatMap((place) => names.map((name) => join(place, name)));
  const executablePath = process.env.CHROMIUM ?? places.find(existsSync) ?? assert.fail("Chromium is not on PATH");
  return chromium.launch({ executablePath });
}
