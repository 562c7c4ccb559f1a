// Reads the files that are dropped or chosen, and decides where each belongs.

const MAX_FILES = 500;
const MAX_MEGABYTES = 64;

/**
 * A file, and its path from the top of what was dropped.
 * @typedef {{ path: string, file: File }} Upload
 */

/** @param {string} path */
function isHidden(path) {
  return path.split("/").some((name) => name.startsWith("."));
}

/**
 * @param {FileSystemEntry} entry
 * @param {Upload[]} uploads
 */
async function collect(entry, uploads) {
  if (isHidden(entry.name) || uploads.length > MAX_FILES) return;
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
    uploads.push({ path: entry.fullPath.slice(1), file });
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const children = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (children.length === 0) return;
    for (const child of children) await collect(child, uploads);
  }
}

/** @param {DataTransfer} transfer */
export async function dropped(transfer) {
  /** @type {Upload[]} */
  const uploads = [];
  // The items can be read only until the event's handler first waits.
  const items = [...transfer.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  for (const { entry, file } of items) {
    if (entry?.isDirectory) await collect(entry, uploads);
    else if (file) uploads.push({ path: file.name, file });
  }
  return uploads;
}

/** @param {HTMLInputElement} input */
export function chosen(input) {
  return [...(input.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
}

/**
 * A folder is a mod, and so is a Lua file by itself. Any other file that the game does not write is taken for a map.
 * @param {string} path
 */
function destination(path) {
  if (path.includes("/")) return `mods/${path}`;
  if (/^(settings|progress)\.toml$|\.save$/.test(path)) return `saves/${path}`;
  if (path.endsWith(".replay")) return `saves/replays/${path}`;
  if (path.endsWith(".json")) return `saves/runs/${path}`;
  if (/\.lua$/i.test(path)) return `mods/${path.slice(0, -".lua".length)}/${path}`;
  return `maps/${path}`;
}

/**
 * Returns each file's place among the game's files, and its contents.
 * @param {Upload[]} uploads
 */
export async function read(uploads) {
  const visible = uploads.filter(({ path }) => !isHidden(path));
  const megabytes = visible.reduce((sum, { file }) => sum + file.size, 0) / 2 ** 20;
  if (visible.length > MAX_FILES || megabytes > MAX_MEGABYTES) {
    throw new Error(`Nothing was added. The limit is ${MAX_FILES} files and ${MAX_MEGABYTES} MB at a time.`);
  }
  const readOne = async (/** @type {Upload} */ { path, file }) => ({
    path: destination(path),
    bytes: new Uint8Array(await file.arrayBuffer()),
  });
  return Promise.all(visible.map(readOne));
}
