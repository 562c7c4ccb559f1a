// The Files dialog, which adds, opens, downloads and deletes the game's files.

import { find, make } from "./elements.js";
import { linkTo, modsInUse } from "./links.js";
import { exists, isLockFile, listFiles, lockFileOf, removeFile, writeFile } from "./memory.js";
import { chosen, dropped, read } from "./uploads.js";

/** A file's last good version is kept beside it, with this added to its name. */
const BACKUP = ".previous";

/**
 * Returns the folder of the mod that a file belongs to. The decision editor saves a mod wherever it is told to.
 * @param {string} path
 */
function modOf(path) {
  return path.match(/^mods\/[^/]+(?=\/)|^.+(?=\/[^/]+\.lua$)/)?.[0];
}

/**
 * Returns the label and the link's options for each way to open a file.
 * @param {string} path
 * @returns {[string, Record<string, string>][]}
 */
function waysToOpen(path) {
  const mod = modOf(path);
  /** @type {(label: string, mode: string) => [string, Record<string, string>]} */
  const way = (label, mode) => [label, { mode, map: path }];
  if (mod) return [["Use this mod", { mod }], ["For blue", { "blue-mod": mod }], ["For red", { "red-mod": mod }]];
  if (path.endsWith(".replay")) return [way("Watch", "replay"), way("Debug", "debug")];
  if (/^saves\/[^/]+\.save$/.test(path)) return [["Continue from the title", {}]];
  if (path.endsWith(".save")) return [way("Debug", "debug")];
  if (path.startsWith("saves/")) return [];
  return [way("Play", "play"), way("Watch", "spectate"), way("Debug", "debug"), way("Edit", "edit")];
}

export class FilesDialog {
  #dialog = find("#files", HTMLDialogElement);

  /**
   * @param {import("./storage.js").Storage} storage
   * @param {() => Promise<void>} saveTheGame
   */
  constructor(storage, saveTheGame) {
    this.storage = storage;
    this.files = storage.files;
    this.saveTheGame = saveTheGame;
    const button = find("#open-files", HTMLButtonElement);
    button.disabled = false;
    button.onclick = () => this.#show(async () => "");
    for (const input of [find("#add-files", HTMLInputElement), find("#add-folder", HTMLInputElement)]) {
      input.onchange = () => {
        const uploads = chosen(input);
        input.value = "";
        this.#show(() => this.#add(uploads));
      };
    }
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      if (!event.dataTransfer?.types.includes("Files")) return;
      const uploads = dropped(event.dataTransfer);
      this.#show(async () => this.#add(await uploads));
    });
  }

  /**
   * Makes a change to the files, and lists them with what the change reports.
   * @param {() => Promise<string>} change
   */
  async #show(change) {
    await this.saveTheGame();
    await this.storage.pull();
    const report = await change().catch((error) => error.message ?? "That could not be read.");
    await this.storage.push();
    find("#files [role=status]", HTMLElement).textContent = report;
    const paths = listFiles(this.files).filter((path) => !isLockFile(path) && !path.endsWith(BACKUP));
    const unstored = this.storage.unstored();
    const rows = paths.sort().map((path) => this.#row(path, !unstored.includes(path)));
    find("#files table", HTMLElement).replaceChildren(...rows);
    if (!this.#dialog.open) this.#dialog.showModal();
  }

  /**
   * @param {string} path
   * @param {boolean} isStored A link loads the page again, so it cannot open a file that is only in memory.
   */
  #row(path, isStored) {
    const mods = modOf(path) ? {} : modsInUse();
    const links = waysToOpen(path).map(([label, options]) =>
      make("a", { href: linkTo({ ...mods, ...options }) }, label),
    );
    const download = make("button", { onclick: () => this.#download(path) }, "Download");
    const remove = make("button", { onclick: () => this.#show(() => this.#delete(path)) }, "Delete");
    return make("tr", {}, make("td", {}, path), make("td", {}, ...(isStored ? links : ["Not stored"]), download, remove));
  }

  /** @param {string[]} paths */
  #refuseIfInUse(paths) {
    const inUse = paths.find((path) => exists(this.files, lockFileOf(path)));
    if (inUse) throw new Error(`Nothing was changed, because ${inUse} is being played. Leave that game first.`);
  }

  /** @param {import("./uploads.js").Upload[]} uploads */
  async #add(uploads) {
    const added = await read(uploads);
    const paths = added.map(({ path }) => path);
    // A mod is replaced whole, so that a file which has been taken out of it does not linger.
    const mods = paths.map(modOf).filter((mod) => mod !== undefined);
    const replaced = listFiles(this.files).filter((it) => paths.includes(it) || mods.includes(modOf(it) ?? ""));
    if (replaced.length > 0 && !confirm(`Replace ${replaced.join(", ")}?`)) return "Nothing was added.";
    await this.storage.pull();
    this.#refuseIfInUse(replaced);
    replaced.forEach((path) => removeFile(this.files, path));
    added.forEach(({ path, bytes }) => writeFile(this.files, path, bytes));
    return added.length > 0 ? `Added ${paths.join(", ")}.` : "There was nothing to add.";
  }

  /** @param {string} path */
  async #delete(path) {
    if (!confirm(`Delete ${path} for good?`)) return "";
    await this.storage.pull();
    this.#refuseIfInUse([path]);
    await this.storage.delete([path, path + BACKUP]);
    return `Deleted ${path}.`;
  }

  /** @param {string} path */
  #download(path) {
    const href = URL.createObjectURL(new Blob([this.files.readFile(path)], { type: "application/octet-stream" }));
    make("a", { href, download: path.slice(path.lastIndexOf("/") + 1) }).click();
    URL.revokeObjectURL(href);
  }
}
