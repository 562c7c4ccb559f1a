// Plays the film that `hushfire replay --html` puts in the page. Its text is only ever set as text.

/**
 * @typedef {object} Film
 * @property {string} title
 * @property {number} firstTick
 * @property {number} ticksASecond
 * @property {string[]} styles
 * @property {[string, number, number][]} spans Each is its text, its columns and the number of its style.
 * @property {number[][]} rows Each is the numbers of its spans.
 * @property {number[][]} frames Each is the numbers of its rows.
 */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) {
    throw new Error(`the page has no #${id}`);
  }
  return found;
}

/** @type {Film} */
const film = JSON.parse(element("film", HTMLScriptElement).text);
const screen = element("screen", HTMLDivElement);
const playButton = element("play", HTMLButtonElement);
const scrub = element("scrub", HTMLInputElement);
const tickLabel = element("tick", HTMLOutputElement);
const speed = element("speed", HTMLSelectElement);
const lastFrame = film.frames.length - 1;

/** @type {number | undefined} */
let timer;

/** @param {number} number */
function drawRow(number) {
  const row = document.createElement("div");
  for (const spanNumber of film.rows[number]) {
    const [text, columns, style] = film.spans[spanNumber];
    const span = document.createElement("span");
    span.textContent = text;
    span.style.cssText = `${film.styles[style]};width:${columns}ch`;
    row.append(span);
  }
  return row;
}

/** @param {number} wanted */
function show(wanted) {
  const frame = Math.min(Math.max(wanted, 0), lastFrame);
  screen.replaceChildren(...film.frames[frame].map(drawRow));
  scrub.valueAsNumber = frame;
  tickLabel.value = `tick ${film.firstTick + frame} of ${film.firstTick + lastFrame}`;
}

function pause() {
  clearTimeout(timer);
  timer = undefined;
  playButton.textContent = "Play";
}

function playOn() {
  if (scrub.valueAsNumber === lastFrame) {
    pause();
    return;
  }
  playButton.textContent = "Pause";
  const milliseconds = 1000 / (film.ticksASecond * Number(speed.value));
  timer = setTimeout(() => {
    show(scrub.valueAsNumber + 1);
    playOn();
  }, milliseconds);
}

function playOrPause() {
  if (timer !== undefined) {
    pause();
    return;
  }
  if (scrub.valueAsNumber === lastFrame) {
    show(0);
  }
  playOn();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  // With a modifier, an arrow is the browser's Back or Forward.
  if (event.target === speed || event.altKey || event.ctrlKey || event.metaKey) {
    return;
  }
  if (event.key === " ") {
    playOrPause();
  } else if (event.key === "ArrowLeft" || event.key === "ArrowRight") {
    pause();
    show(scrub.valueAsNumber + (event.key === "ArrowLeft" ? -1 : 1));
  } else {
    return;
  }
  event.preventDefault();
}

/** Sizes the text to fit the window as it is now. The size is in pixels, so that the browser's zoom can change it. */
function fitText() {
  const pixels = Math.min(0.0135 * window.innerWidth, 0.0205 * window.innerHeight);
  document.documentElement.style.setProperty("--text-size", `${String(Math.max(pixels, 6))}px`);
}

fitText();
document.title = `${film.title} - Hushfire`;
scrub.max = String(lastFrame);
playButton.addEventListener("click", playOrPause);
scrub.addEventListener("input", () => {
  pause();
  show(scrub.valueAsNumber);
});
document.addEventListener("keydown", onKey);
show(0);
playOn();
