// Starts the page: it loads the game and its files, and opens what the link asks for.

import { find, make } from "./elements.js";
import { FilesDialog } from "./files.js";
import { Game } from "./game.js";
import { commandLine, linkTo, modsInUse } from "./links.js";
import { Session } from "./session.js";
import { Storage } from "./storage.js";
import { openTerminal } from "./terminal.js";

/** @param {string} text */
function showMessage(text) {
  find("#message pre", HTMLElement).textContent = text;
  find("#message", HTMLDialogElement).showModal();
}

/**
 * Covers the screen once the game has ended or has failed to start.
 * @param {string} text
 */
function showStopped(text) {
  find("#loading", HTMLElement).hidden = true;
  find("#share", HTMLButtonElement).disabled = true;
  find("#stopped pre", HTMLElement).textContent = text || "You have left the game.";
  find("#stopped", HTMLElement).hidden = false;
  find("#stopped a", HTMLElement).focus();
}

/** @param {string} text */
function showStorageProblem(text) {
  const banner = find("#storage-problem", HTMLElement);
  if (banner.textContent !== text) banner.textContent = text;
  banner.hidden = text === "";
}

/**
 * Says what the page is about to be busy with, and gives the browser time to draw that.
 * @param {string} text
 */
async function showWait(text) {
  find("#loading", HTMLElement).replaceChildren(text, make("progress", {}));
  await new Promise((resolve) => setTimeout(resolve, 30));
}

/** @param {Game} game */
async function share(game) {
  const reply = game.link();
  if ("reason" in reply) return showMessage(`Open a game in the spectator or the debugger first. ${reply.reason}`);
  const link = linkTo(reply.options);
  const copied = await navigator.clipboard?.writeText(link).then(
    () => true,
    () => false,
  );
  showMessage(`${copied ? "This link has been copied" : "Copy this link"}. It opens the same moment.\n\n${link}`);
}

/** Names the mods in use, and keeps them in use when one of the page's own links is followed. */
function showMods() {
  const mods = modsInUse();
  if (Object.keys(mods).length === 0) return;
  for (const link of document.querySelectorAll("nav > a")) {
    const options = Object.fromEntries(new URLSearchParams(link.getAttribute("href") ?? ""));
    link.setAttribute("href", linkTo({ ...options, ...mods }));
  }
  const names = Object.entries(mods).map(([option, folder]) => `${option}: ${folder}`);
  find("#share", HTMLElement).before(make("span", {}, `Using ${names.join(", ")} `, make("a", { href: "?" }, "(turn off)")));
}

async function start() {
  showMods();
  const terminal = openTerminal(find("#terminal", HTMLElement));
  const game = await Game.load(find("progress", HTMLProgressElement));
  /** @type {Session | undefined} */
  let session;
  const storage = new Storage(game.runtime.FS, {
    onProblem: showStorageProblem,
    onLockLost: () => session?.end("Another tab has just opened the same game."),
  });
  await storage.open();
  new FilesDialog(storage, async () => session?.save());
  addEventListener("beforeunload", (event) => {
    if (storage.unstored().length > 0) event.preventDefault();
    // A write that begins only at `pagehide` has less time to finish.
    session?.save();
  });

  const query = new URLSearchParams(location.search);
  if (query.has("tick")) await showWait(`Playing the game up to tick ${query.get("tick")}`);
  const { isOpen, printed } = game.start(commandLine(query));
  if (!isOpen) return showStopped(printed);
  session = new Session(game, storage, terminal, showStopped);
  find("#loading", HTMLElement).hidden = true;
  Object.assign(find("#share", HTMLButtonElement), { disabled: false, onclick: () => share(game) });
  document.querySelectorAll("dialog").forEach((dialog) => (dialog.onclose = () => terminal.focus()));
  terminal.focus();
  if (printed) showMessage(printed);
}

// A page that the browser brings back from its cache may hold a game that has since been played elsewhere.
addEventListener("pageshow", (event) => event.persisted && location.reload());
start().catch((error) => showStopped(error.message));
