import js from "@eslint/js";
import globals from "globals";

const page = { ...globals.browser, PART_COUNT: "readonly", hushfireParts: "readonly", createHushfire: "readonly" };

export default [
  { ignores: ["dist"] },
  js.configs.recommended,
  { files: ["player.js", "page/*.js"], languageOptions: { globals: page } },
  { files: ["bundle.js"], languageOptions: { globals: globals.node } },
  // A test also holds functions that it runs in the page.
  { files: ["tests/*.js"], languageOptions: { globals: { ...globals.node, ...page } } },
];
