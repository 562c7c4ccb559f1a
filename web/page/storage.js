// Keeps the game's files in IndexedDB, and its locks in Web Locks, so that they are shared with other tabs and later
// visits. The page pulls before it hands the game any input, and pushes after the game has run.
//
// Emscripten's own IDBFS is not used, because it makes the database a copy of one tab's files, which would delete what
// another tab has saved.

import { exists, isLockFile, listFiles, removeFile, writeFile } from "./memory.js";

const STORE = "files";
const LOCK_PREFIX = "hushfire:";

const FULL = "Not saved: the browser's storage is full. Open Files to download your game, or to delete old replays.";
const REFUSED =
  "Not saved: the browser refuses to store files for this page. Open Files to download your game before you leave.";
const UNREADABLE = "The browser could not read this page's files, so some may be missing or out of date. Reload the page.";
const LOCK_LOST = "This tab has stopped storing files, because another tab has opened the same game. Reload the page.";

/**
 * A file's key in the database: its path, when it was written, and a token that differs for each version of it. The keys
 * alone therefore show what has changed.
 * @typedef {[string, number, string]} Key
 */

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {string} path */
function versionsOf(path) {
  return IDBKeyRange.bound([path], [path, []]);
}

export class Storage {
  /**
   * The files that are in the database or on their way there. A signature identifies the copy in memory that was stored.
   * @type {Map<string, { token: string, signature: string }>}
   */
  #stored = new Map();
  /**
   * The lock files of this tab, each with the function that releases its Web Lock.
   * @type {Map<string, () => void>}
   */
  #ownLocks = new Map();
  /** @type {Set<string>} */
  #foreignLocks = new Set();
  /** @type {IDBDatabase | undefined} */
  #database;
  /**
   * The requests for locks that have not been answered yet.
   * @type {Set<Promise<void>>}
   */
  #lockRequests = new Set();
  #writesInFlight = 0;

  /**
   * @param {MemoryFiles} files
   * @param {{ onProblem(text: string): void, onLockLost(): void }} listener An empty text ends a problem.
   */
  constructor(files, listener) {
    this.files = files;
    this.listener = listener;
  }

  async open() {
    try {
      await navigator.locks.query();
      const request = indexedDB.open("hushfire", 1);
      request.onupgradeneeded = () => request.result.createObjectStore(STORE);
      this.#database = await resultOf(request);
    } catch {
      this.listener.onProblem(REFUSED);
    }
    await this.pull();
  }

  /** Copies in what other tabs have changed. */
  async pull() {
    if (!this.#database) return;
    try {
      // A tab stores its files before it releases a lock, so the locks are read first.
      await this.#pullLocks();
      await this.#pullFiles(this.#database.transaction(STORE).objectStore(STORE));
    } catch {
      this.listener.onProblem(UNREADABLE);
    }
  }

  /**
   * Stores what this tab has changed. Unless a game has only just been opened, the write begins before this returns, so
   * it can be called as the page closes.
   */
  async push() {
    if (!this.#database) return;
    const locks = listFiles(this.files).filter((path) => isLockFile(path) && !this.#foreignLocks.has(path));
    locks.filter((path) => !this.#ownLocks.has(path)).forEach((path) => this.#lock(path));
    if (this.#lockRequests.size > 0) await Promise.all(this.#lockRequests);
    const removed = [...this.#stored.keys()].filter((path) => !exists(this.files, path));
    await this.#write(this.unstored(), removed);
    // While a save is not stored, another tab would go on from an older one.
    if (this.#writesInFlight > 0 || this.unstored().length > 0) return;
    for (const [path, release] of this.#ownLocks) {
      if (!exists(this.files, path)) release();
    }
  }

  /**
   * Deletes files without waiting for other changes to be stored, since this may be what makes room for them.
   * @param {string[]} paths
   */
  async delete(paths) {
    paths.forEach((path) => removeFile(this.files, path));
    await this.#write([], paths);
  }

  /** Lists the files whose latest versions would be lost if the page closed. */
  unstored() {
    return listFiles(this.files).filter((path) => !isLockFile(path) && this.#hasChanged(path));
  }

  /** @param {string} path */
  #signature(path) {
    const { ino, size, mtime } = this.files.lstat(path);
    return `${ino} ${size} ${mtime.getTime()}`;
  }

  /** @param {string} path */
  #hasChanged(path) {
    return this.#stored.get(path)?.signature !== (exists(this.files, path) ? this.#signature(path) : undefined);
  }

  /** @param {string} path */
  #lock(path) {
    /** @type {Promise<void>} */
    const released = new Promise((resolve) => this.#ownLocks.set(path, resolve));
    /** @type {Promise<void>} */
    const answered = new Promise((resolve) => {
      const hold = navigator.locks.request(LOCK_PREFIX + path, { ifAvailable: true }, (lock) => {
        this.#lockRequests.delete(answered);
        resolve();
        // Another tab can have taken the lock only in the moment since the last pull.
        if (lock) return released;
        this.#database = undefined;
        this.listener.onProblem(LOCK_LOST);
        this.listener.onLockLost();
      });
      hold.finally(() => this.#ownLocks.delete(path));
    });
    this.#lockRequests.add(answered);
  }

  async #pullLocks() {
    const { held = [] } = await navigator.locks.query();
    const names = held.map((lock) => lock.name ?? "").filter((name) => name.startsWith(LOCK_PREFIX));
    const paths = names.map((name) => name.slice(LOCK_PREFIX.length));
    this.#foreignLocks.forEach((path) => removeFile(this.files, path));
    this.#foreignLocks = new Set(paths.filter((path) => !this.#ownLocks.has(path)));
    this.#foreignLocks.forEach((path) => writeFile(this.files, path, new Uint8Array()));
  }

  /** @param {IDBObjectStore} store */
  async #pullFiles(store) {
    const before = new Map(this.#stored);
    // A file that this tab has changed, or has pushed since the pull began, is newer than what was read.
    const mayReplace = (/** @type {string} */ path) =>
      !this.#hasChanged(path) && this.#stored.get(path) === before.get(path);
    const keys = /** @type {Key[]} */ (await resultOf(store.getAllKeys()));
    for (const [path, modified, token] of keys.filter(([path, , token]) => before.get(path)?.token !== token)) {
      const bytes = await resultOf(store.get([path, modified, token]));
      if (!mayReplace(path)) continue;
      writeFile(this.files, path, bytes);
      this.files.utime(path, modified, modified);
      this.#stored.set(path, { token, signature: this.#signature(path) });
    }
    const present = new Set(keys.map(([path]) => path));
    for (const path of [...before.keys()].filter((path) => !present.has(path) && mayReplace(path))) {
      removeFile(this.files, path);
      this.#stored.delete(path);
    }
  }

  /**
   * Makes all of the changes, or none, so that a file is never removed unless what replaces it is stored.
   * @param {string[]} changed
   * @param {string[]} removed
   */
  async #write(changed, removed) {
    if (!this.#database || changed.length + removed.length === 0) return;
    this.#writesInFlight += 1;
    try {
      const transaction = this.#database.transaction(STORE, "readwrite");
      const store = transaction.objectStore(STORE);
      for (const path of [...removed, ...changed]) {
        store.delete(versionsOf(path));
        this.#stored.delete(path);
      }
      for (const path of changed) {
        const token = crypto.randomUUID();
        store.put(this.files.readFile(path), [path, this.files.lstat(path).mtime.getTime(), token]);
        this.#stored.set(path, { token, signature: this.#signature(path) });
      }
      transaction.commit();
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      if (this.unstored().length === 0) this.listener.onProblem("");
    } catch (error) {
      // No file has this signature, so the next push tries these again.
      for (const path of [...removed, ...changed]) this.#stored.set(path, { token: "", signature: "not stored" });
      this.listener.onProblem(error instanceof DOMException && error.name === "QuotaExceededError" ? FULL : REFUSED);
    } finally {
      this.#writesInFlight -= 1;
    }
  }
}
