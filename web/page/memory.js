// Helpers for the game's in-memory file system. Paths are relative to its root.

/** The folders that Emscripten fills with devices. */
const DEVICES = ["dev", "proc"];

/**
 * Lists every file under a folder.
 * @param {MemoryFiles} files
 * @returns {string[]}
 */
export function listFiles(files, folder = "") {
  const names = files.readdir(folder || ".").filter((name) => name !== "." && name !== ".." && !DEVICES.includes(folder + name));
  return names.flatMap((name) => {
    const path = folder + name;
    return files.isDir(files.lstat(path).mode) ? listFiles(files, `${path}/`) : [path];
  });
}

/**
 * @param {MemoryFiles} files
 * @param {string} path
 */
export function exists(files, path) {
  return files.analyzePath(path).exists;
}

/**
 * Writes a file, and makes its folder if need be.
 * @param {MemoryFiles} files
 * @param {string} path
 * @param {Uint8Array} bytes
 */
export function writeFile(files, path, bytes) {
  files.mkdirTree(path.slice(0, path.lastIndexOf("/") + 1));
  if (exists(files, path) && files.isDir(files.lstat(path).mode)) removeEmptyFolder(files, path);
  removeFile(files, path);
  files.writeFile(path, bytes);
}

/**
 * Removes a folder that holds nothing but empty folders.
 * @param {MemoryFiles} files
 * @param {string} path
 */
function removeEmptyFolder(files, path) {
  const names = files.readdir(path).filter((name) => name !== "." && name !== "..");
  names.forEach((name) => removeEmptyFolder(files, `${path}/${name}`));
  files.rmdir(path);
}

/**
 * @param {MemoryFiles} files
 * @param {string} path
 */
export function removeFile(files, path) {
  if (exists(files, path)) files.unlink(path);
}

/** @param {string} path */
export function isLockFile(path) {
  return /(^|\/)\.[^/]*\.lock$/.test(path);
}

/**
 * Returns the path of the file that locks a save, as src/storage/slot.rs names it.
 * @param {string} path
 */
export function lockFileOf(path) {
  return path.replace(/([^/]+)\.[^./]*$/, ".$1.lock");
}
