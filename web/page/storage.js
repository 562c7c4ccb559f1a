// Keeps the game's files in IndexedDB, and its locks in Web Locks, so that they are shared with other tabs and later
// visits. The page pulls before it hands the game any input, and pushes after the game has run.
//
// Emscripten's own IDBFS is not used, because it makes the database a copy of one tab's files, which would delete what
// another tab has saved.

import { exists, isLockFile, listFiles, removeFile, writeFile } from "./memory.js";

const STORE = "files";
const LOCK_PREFIX = "hushfire:";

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
    } catch (error) {
      this.#report(error);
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
    } catch (error) {
      this.#report(error);
    }
  }

  /** Stores what this tab has changed. The write begins before this returns, so it can be called as the page closes. */
  async push() {
    if (!this.#database) return;
    const paths = listFiles(this.files);
    const locks = paths.filter((path) => isLockFile(path) && !this.#foreignLocks.has(path));
    locks.filter((path) => !this.#ownLocks.has(path)).forEach((path) => this.#lock(path));
    const changed = paths.filter((path) => !isLockFile(path) && this.#hasChanged(path));
    const removed = [...this.#stored.keys()].filter((path) => !exists(this.files, path));
    if (changed.length + removed.length > 0) {
      try {
        await this.#write(this.#database, changed, removed);
        this.listener.onProblem("");
      } catch (error) {
        this.#report(error);
        // The removals may be what makes room for the next attempt.
        await this.#write(this.#database, [], removed).catch(() => {});
      }
    }
    for (const [path, release] of this.#ownLocks) {
      if (!exists(this.files, path)) release();
    }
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
    const hold = navigator.locks.request(LOCK_PREFIX + path, { ifAvailable: true }, (lock) => {
      // Another tab can have taken the lock only in the moment since the last pull.
      if (lock) return released;
      this.#database = undefined;
      this.listener.onLockLost();
    });
    hold.finally(() => this.#ownLocks.delete(path));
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
   * Makes all of the changes, or none.
   * @param {IDBDatabase} database
   * @param {string[]} changed
   * @param {string[]} removed
   */
  async #write(database, changed, removed) {
    try {
      const transaction = database.transaction(STORE, "readwrite");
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
    } catch (error) {
      // No file has this signature, so the next push tries these again.
      for (const path of [...removed, ...changed]) this.#stored.set(path, { token: "", signature: "not stored" });
      throw error;
    }
  }

  /** @param {unknown} error */
  #report(error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    this.listener.onProblem(
      isFull
        ? "Not saved: the browser's storage is full. Open Files to download your game, or to delete old replays."
        : "Not saved: the browser refuses to store files for this page. Open Files to download your game before you leave.",
    );
  }
}
