// Converts between a link's query and the game's command line.

const MODES = ["play", "spectate", "debug", "edit", "replay"];

const MOD_OPTIONS = ["mod", "blue-mod", "red-mod"];

/** The options that a link may set. None of them writes a file or starts a program. */
const OPTIONS = [
  ...["seed", "tick", "unit", "blue", "red", "difficulty", "attackers", "crew", "upgrades", "weapon", "countermeasures"],
  ...["game", "size", "units", "place", "objective", "vault", "mission", "theme"],
  ...MOD_OPTIONS,
];

/** @param {URLSearchParams} query */
export function commandLine(query) {
  const map = query.get("map");
  const namesAMoment = query.has("tick") || query.has("unit");
  const mode = query.get("mode") ?? (namesAMoment ? "debug" : map === null ? null : "play");
  if (mode !== null && !MODES.includes(mode)) {
    throw new Error(`This link asks for the mode "${mode}". The modes are ${MODES.join(", ")}.`);
  }
  // Other names are left alone, because sites add their own to the links that they pass on.
  const options = [...query].filter(([name]) => OPTIONS.includes(name));
  // With a random seed, everyone who followed the link would see a different moment.
  if (namesAMoment && !query.has("seed") && !/\.(save|replay)$/.test(map ?? "")) options.push(["seed", "1"]);
  return [
    ...(mode === null ? [] : [mode]),
    ...options.map(([name, value]) => `--${name === "game" ? "mode" : name}=${value}`),
    ...(map === null ? [] : ["--", map]),
  ];
}

/** @param {[string, string][] | Record<string, string>} options */
export function linkTo(options) {
  return new URL(`?${new URLSearchParams(options)}`, location.href).href;
}

/** Returns the options by which this page was opened with mods. */
export function modsInUse() {
  return Object.fromEntries([...new URLSearchParams(location.search)].filter(([name]) => MOD_OPTIONS.includes(name)));
}
