// Loads the compiled game, and wraps the functions that src/ui/frontend/browser.rs exports.

/**
 * What to send to the terminal, whether the game wants the mouse, and the milliseconds until its next tick.
 * @typedef {{ text: string, mouse: boolean, pace: number | null }} Frame
 */

const ENVIRONMENT = {
  // The game runs in the root folder, so every path that a player can type is among the files that are kept.
  HOME: "/",
  HUSHFIRE_SAVE_DIR: "saves",
  LANG: "C.UTF-8",
  TERM: "xterm-256color",
  COLORTERM: "truecolor",
  // Errors are shown as plain text.
  CLICOLOR: "0",
};

/**
 * @param {HTMLProgressElement} progress
 * @returns {Promise<ArrayBuffer>}
 */
async function download(progress) {
  globalThis.hushfireParts = [];
  progress.max = PART_COUNT;
  /** @type {(unused: unknown, index: number) => Promise<Uint8Array<ArrayBuffer>>} */
  const loadPart = async (_, index) => {
    const script = document.head.appendChild(document.createElement("script"));
    await new Promise((resolve, reject) => {
      script.onload = resolve;
      script.onerror = () => reject(new Error("Part of the game did not arrive. Reload the page to try again."));
      script.src = `part-${index}.js`;
    });
    progress.value += 1;
    const text = atob(hushfireParts[index]);
    return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  };
  const parts = await Promise.all(Array.from({ length: PART_COUNT }, loadPart));
  return new Response(new Blob(parts).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

export class Game {
  /**
   * @param {Runtime} runtime
   * @param {string[]} printed The lines that the game has printed.
   */
  constructor(runtime, printed) {
    this.runtime = runtime;
    this.printed = printed;
  }

  /** @param {HTMLProgressElement} progress */
  static async load(progress) {
    /** @type {string[]} */
    const printed = [];
    const runtime = await createHushfire({
      wasmBinary: await download(progress),
      print: (line) => printed.push(line),
      printErr: (line) => printed.push(line),
      preRun: [(runtime) => Object.assign(runtime.ENV, ENVIRONMENT)],
    });
    runtime.FS.mkdirTree("/saves");
    return new Game(runtime, printed);
  }

  /**
   * Runs the program as the command line would, up to its first screen.
   * @param {string[]} args
   */
  start(args) {
    const status = this.runtime.callMain(args);
    return { isOpen: status === 0, printed: this.printed.splice(0).join("\n") };
  }

  /**
   * @param {string} text
   * @param {number} arrivedAt By `performance.now()`.
   */
  input(text, arrivedAt) {
    this.runtime.ccall("hushfire_input", null, ["string", "number"], [text, performance.now() - arrivedAt]);
  }

  tick() {
    this.runtime.ccall("hushfire_tick", null, [], []);
  }

  save() {
    this.runtime.ccall("hushfire_save", null, [], []);
  }

  /** @param {{ cols: number, rows: number }} size */
  resize({ cols, rows }) {
    this.runtime.ccall("hushfire_resize", null, ["number", "number"], [cols, rows]);
  }

  /**
   * @param {{ cols: number, rows: number }} size
   * @returns {Frame | { farewell: string }} Once the last screen has closed, there is only a message, which may be empty.
   */
  frame({ cols, rows }) {
    return JSON.parse(this.runtime.ccall("hushfire_frame", "string", ["number", "number"], [cols, rows]));
  }

  /** @returns {{ options: [string, string][] } | { reason: string }} */
  link() {
    return JSON.parse(this.runtime.ccall("hushfire_link", "string", [], []));
  }
}
