// The event loop: it hands input and ticks to the game one at a time, draws its frames and stores its files.

import { showFrame } from "./terminal.js";

/** The game ignores the rest of a long paste, and the text has to fit on its stack. */
const MAX_INPUT_LENGTH = 20_000;
const PASTE_END = "\x1b[201~";

export class Session {
  #queue = Promise.resolve();
  #isOpen = true;
  /** @type {number | undefined} */
  #timer;
  /**
   * When the game last ticked, or began to want ticks.
   * @type {number | undefined}
   */
  #tickedAt;

  /**
   * @param {import("./game.js").Game} game
   * @param {import("./storage.js").Storage} storage
   * @param {import("@xterm/xterm").Terminal} terminal
   * @param {(message: string) => void} onEnd
   */
  constructor(game, storage, terminal, onEnd) {
    this.game = game;
    this.storage = storage;
    this.terminal = terminal;
    this.onEnd = onEnd;
    terminal.onData((text) => this.#input(text, performance.now()));
    terminal.onResize((size) => this.#run(() => game.resize(size)));
    // A tab that is hidden may be closed without another event.
    document.addEventListener("visibilitychange", () => document.hidden && this.save());
    addEventListener("pagehide", () => this.save());
    this.#run(() => {});
  }

  async save() {
    if (this.#isOpen) this.game.save();
    await this.storage.push();
  }

  /** @param {string} message */
  end(message) {
    this.#isOpen = false;
    clearTimeout(this.#timer);
    this.onEnd(message);
  }

  /**
   * @param {string} text
   * @param {number} arrivedAt
   */
  #input(text, arrivedAt) {
    const shortened = text.length > MAX_INPUT_LENGTH ? text.slice(0, MAX_INPUT_LENGTH) + PASTE_END : text;
    this.#run(async () => {
      await this.storage.pull();
      this.game.input(shortened, arrivedAt);
    });
  }

  /**
   * Runs an action after those that are waiting, and then draws.
   * @param {() => void | Promise<void>} action
   */
  #run(action) {
    clearTimeout(this.#timer);
    const turn = async () => {
      if (!this.#isOpen) return;
      await action();
      await this.#draw();
    };
    const stop = (/** @type {unknown} */ error) =>
      this.end(`Hushfire has stopped because of a fault.\n\n${this.game.printed.join("\n") || error}`);
    this.#queue = this.#queue.then(turn).catch(stop);
  }

  async #draw() {
    const frame = this.game.frame(this.terminal);
    const pushed = this.storage.push();
    if ("farewell" in frame) {
      await pushed;
      return this.end(frame.farewell);
    }
    await showFrame(this.terminal, frame);
    clearTimeout(this.#timer);
    if (frame.pace === null) {
      this.#tickedAt = undefined;
      return;
    }
    this.#tickedAt ??= performance.now();
    this.#timer = setTimeout(() => this.#run(() => this.#tick()), this.#tickedAt + frame.pace - performance.now());
  }

  #tick() {
    this.#tickedAt = performance.now();
    this.game.tick();
  }
}
