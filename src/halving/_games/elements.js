// What every game uses: starting up, making elements, and wording.

/** @typedef {Node | string} Child A string always becomes text, never markup. */

/**
 * Start each copy of a game on the page that has not started yet. Each has its own data, in the element after it,
 * since two games that differ only in their pictures have the same digest.
 * @template Data
 * @param {string} digest
 * @param {(root: HTMLElement, data: Data) => void} game
 */
function startGames(digest, game) {
  for (const root of document.querySelectorAll(`.halving-game[data-digest="${digest}"]`)) {
    // A property, not an attribute, so that a page saved in mid-game starts afresh.
    if (root instanceof HTMLElement && !("started" in root)) {
      Object.assign(root, { started: true });
      root.addEventListener("keydown", keepKey);
      game(root, JSON.parse(root.nextElementSibling?.textContent ?? ""));
    }
  }
}

/**
 * Keep plain keys from JupyterLab, where Enter edits the cell and "m" turns it into text.
 * Escape, Shift+Enter and Ctrl+S still reach it.
 * @param {KeyboardEvent} event
 */
function keepKey(event) {
  const runsCell = event.shiftKey && event.key === "Enter";
  if (!(event.ctrlKey || event.metaKey || runsCell || event.key === "Escape")) event.stopPropagation();
  if (event.repeat && event.key === "Enter") event.preventDefault(); // a held key answers one question
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {Child[]} children
 */
function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  // After Back, a browser would restore a control's old setting, but not the game that went with it.
  if (tag === "input" || tag === "select") made.setAttribute("autocomplete", "off");
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** A div. @param {string} classes @param {Child[]} children */
function box(classes, ...children) {
  return element("div", { class: classes }, ...children);
}

/** @param {string} text */
function bold(text) {
  return element("b", {}, text);
}

/** A div whose changes a screen reader reads out. @param {string} classes */
function liveBox(classes) {
  return element("div", { class: classes, role: "status", "aria-live": "polite" });
}

const DOUBLE_TAP = 400; // milliseconds

/** A button that takes a double click as one press. @param {string} label @param {() => void} press @param {string} classes */
function button(label, press, classes = "") {
  const made = element("button", { type: "button", class: classes }, label);
  let pressed = -DOUBLE_TAP;
  made.addEventListener("click", ({ detail: clicks, timeStamp }) => {
    // A mouse counts its clicks, and a key gives 0. A touch screen may call every tap the first, so taps are timed.
    const timed = clicks > 2 || (clicks === 1 && matchMedia("(pointer: coarse)").matches);
    const repeated = clicks === 2 || (timed && timeStamp - pressed < DOUBLE_TAP);
    if (repeated || made.getAttribute("aria-disabled") === "true") return;
    pressed = timeStamp;
    press();
  });
  return made;
}

/**
 * Switch a button on or off. A truly disabled one would drop the keyboard's focus.
 * @param {HTMLButtonElement} control
 * @param {boolean} enabled
 */
function enable(control, enabled) {
  control.setAttribute("aria-disabled", String(!enabled));
}

/** @param {string} label @param {HTMLElement} control */
function labelled(label, control) {
  control.setAttribute("aria-label", label);
  return element("label", {}, label, control);
}

const withCommas = new Intl.NumberFormat("en-US").format;

/** "1 guess" or "2 guesses". @param {number | bigint} number @param {string} noun */
function counted(number, noun) {
  const plural = noun.endsWith("s") ? `${noun}es` : `${noun}s`;
  return `${withCommas(number)} ${Number(number) === 1 ? noun : plural}`;
}
