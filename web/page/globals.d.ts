/** The number of scripts that hold the WebAssembly. `bundle.js` fills it in. */
declare const PART_COUNT: number;
/** Each of those scripts puts its text here. */
declare var hushfireParts: string[];

/** The parts of Emscripten's in-memory file system that the page uses. */
interface MemoryFiles {
  readdir(path: string): string[];
  lstat(path: string): { ino: number; mode: number; size: number; mtime: Date };
  isDir(mode: number): boolean;
  analyzePath(path: string): { exists: boolean };
  readFile(path: string): Uint8Array<ArrayBuffer>;
  writeFile(path: string, bytes: Uint8Array): void;
  utime(path: string, accessed: number, modified: number): void;
  rmdir(path: string): void;
  unlink(path: string): void;
  mkdirTree(path: string): void;
}

interface Runtime {
  FS: MemoryFiles;
  ENV: Record<string, string>;
  callMain(args: string[]): number;
  ccall(name: string, returns: "string" | null, types: ("string" | "number")[], args: (string | number)[]): string;
}

/** Defined by `runtime.js`, which Emscripten writes. */
declare function createHushfire(options: {
  wasmBinary: ArrayBuffer;
  print(line: string): void;
  printErr(line: string): void;
  preRun: ((runtime: Runtime) => void)[];
}): Promise<Runtime>;
