// Sets up xterm.js so that it fills its element, and leaves the browser's own keys to the browser.

import { FitAddon } from "@xterm/addon-fit";
import { Terminal } from "@xterm/xterm";

/** The font is as large as it can be while this many columns and rows fit, which is enough for the debugger's panels. */
const ROOMY = { cols: 120, rows: 36 };
/** A font is made smaller than is comfortable only to fit the least that the game needs. */
const LEAST = { cols: 80, rows: 24 };
const FONT_SIZES = { largest: 22, comfortable: 14, smallest: 6 };

/** Hides the cursor, stops lines from wrapping, and marks pasted text. */
const SET_UP = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h";
const MOUSE_ON = "\x1b[?1002h\x1b[?1006h";
const MOUSE_OFF = "\x1b[?1006l\x1b[?1002l";

/**
 * F2 is the only function key that the game uses. A character that is typed with AltGr or Option still arrives, because
 * xterm.js takes it from a later event.
 * @param {KeyboardEvent} event
 */
function isTheBrowsers(event) {
  const isAFunctionKey = /^F\d+$/.test(event.key) && event.key !== "F2";
  return event.type === "keydown" && (event.ctrlKey || event.metaKey || event.altKey || isAFunctionKey);
}

/**
 * @param {Terminal} terminal
 * @param {FitAddon} addon
 */
function fit(terminal, addon) {
  for (let size = FONT_SIZES.largest; size >= FONT_SIZES.smallest; size--) {
    terminal.options.fontSize = size;
    const wanted = size > FONT_SIZES.comfortable ? ROOMY : LEAST;
    const room = addon.proposeDimensions();
    if (room && room.cols >= wanted.cols && room.rows >= wanted.rows) break;
  }
  addon.fit();
}

/** @param {HTMLElement} element */
export function openTerminal(element) {
  const terminal = new Terminal({
    fontFamily: '"DejaVu Sans Mono", Menlo, "Cascadia Mono", Consolas, monospace',
    scrollback: 0,
    theme: { background: "#000000", foreground: "#d0d0d0" },
  });
  const addon = new FitAddon();
  terminal.loadAddon(addon);
  terminal.open(element);
  terminal.write(SET_UP);
  fit(terminal, addon);
  new ResizeObserver(() => fit(terminal, addon)).observe(element);

  terminal.attachCustomKeyEventHandler((event) => !isTheBrowsers(event));
  // Ctrl with the wheel zooms the page.
  element.addEventListener("wheel", (event) => event.ctrlKey && event.stopPropagation(), { capture: true });
  element.addEventListener("contextmenu", (event) => {
    if (hasTheMouse(terminal) && !event.shiftKey) event.preventDefault();
  });
  return terminal;
}

/** @param {Terminal} terminal */
function hasTheMouse(terminal) {
  return terminal.modes.mouseTrackingMode !== "none";
}

/**
 * @param {Terminal} terminal
 * @param {import("./game.js").Frame} frame
 * @returns {Promise<void>} Resolves once the terminal has taken the frame in.
 */
export function showFrame(terminal, { text, mouse }) {
  const change = mouse === hasTheMouse(terminal) ? "" : mouse ? MOUSE_ON : MOUSE_OFF;
  return new Promise((resolve) => (change + text ? terminal.write(change + text, resolve) : resolve()));
}
