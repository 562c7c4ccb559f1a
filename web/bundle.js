// Puts the page and the compiled game in web/dist. The argument is the folder that holds the compiler's output.
//
// A page that is opened from a file cannot fetch anything, but it can run scripts. So the WebAssembly is compressed and
// written as several scripts, which also lets the page show how many have arrived.

import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const PART_BYTES = 256 * 1024;

const compiled = process.argv[2];
const web = import.meta.dirname;
const dist = join(web, "dist");
rmSync(dist, { recursive: true, force: true });
mkdirSync(dist);

const program = gzipSync(readFileSync(join(compiled, "hushfire.wasm")), { level: 9 });
const parts = Math.ceil(program.length / PART_BYTES);
for (let index = 0; index < parts; index++) {
  const text = program.subarray(index * PART_BYTES, (index + 1) * PART_BYTES).toString("base64");
  writeFileSync(join(dist, `part-${index}.js`), `hushfireParts[${index}] = "${text}";\n`);
}

copyFileSync(join(compiled, "hushfire.js"), join(dist, "runtime.js"));
copyFileSync(join(web, "page/index.html"), join(dist, "index.html"));
const licences = ["../LICENSE", "node_modules/@xterm/xterm/LICENSE"].map((file) => readFileSync(join(web, file), "utf8"));
writeFileSync(join(dist, "LICENSE.txt"), `Hushfire\n\n${licences[0]}\nxterm.js\n\n${licences[1]}`);
await build({
  entryPoints: ["main.js", "style.css"].map((file) => join(web, "page", file)),
  outdir: dist,
  bundle: true,
  minify: true,
  define: { PART_COUNT: String(parts) },
});
console.log(`Wrote ${dist}. The game is ${(program.length / 1e6).toFixed(2)} MB compressed.`);
