// Faces as cards, which go down as they are ruled out.

/**
 * @typedef {object} Card
 * @property {string} name
 * @property {string[]} words What the face answers yes to.
 * @property {string} portrait A data URI, of a drawn portrait or the reader's own picture, or "" if it has neither.
 */

/** Whether any face has a portrait. If none has, the board is of word cards. @param {Card[]} cards */
function hasPictures(cards) {
  return cards.some((card) => card.portrait);
}

/** @param {Card} card */
function isDrawn(card) {
  return card.portrait.startsWith("data:image/svg");
}

/** Whether any picture is the reader's own, and so may not show what the questions ask. @param {Card[]} cards */
function hasPhotos(cards) {
  return cards.some((card) => card.portrait && !isDrawn(card));
}

/** A face's picture or, if it has none, its initial. @param {Card} card */
function portraitElement({ name, words, portrait }) {
  const [initial] = name;
  if (!portrait) return box("hg-portrait", element("div", { class: "hg-initial", "aria-hidden": "true" }, initial));
  return box("hg-portrait", element("img", { src: portrait, alt: words.join(", "), draggable: "false" }));
}

/** @param {Card} card */
function cardElement(card) {
  const { words } = card;
  const made = box("hg-card", box("hg-name", card.name), box("hg-words", ...words.map((line) => box("", line))));
  made.title = `${card.name}: ${words.join(", ")}`;
  if (card.portrait) made.prepend(portraitElement(card));
  return made;
}

/** A board of cards. @param {Card[]} cards @param {string} classes */
function cardBoard(cards, classes = "") {
  const faces = cards.map(cardElement);
  const isPictured = hasPictures(cards);
  const grid = box(`hg-board ${isPictured ? "hg-pictures" : "hg-text"} ${classes}`, ...faces);
  grid.classList.toggle("hg-photos", hasPhotos(cards));
  for (const [seat, card] of cards.entries()) {
    if (isPictured && !card.portrait) faces[seat].prepend(portraitElement(card));
  }

  /** Give a class to the chosen faces alone. @param {string} name @param {(seat: number) => boolean} chosen */
  function mark(name, chosen) {
    for (const [seat, face] of faces.entries()) face.classList.toggle(name, chosen(seat));
  }

  /** @param {(seat: number) => boolean} standing */
  function show(standing) {
    mark("hg-down", (seat) => !standing(seat));
    for (const [seat, face] of faces.entries()) face.setAttribute("aria-hidden", String(!standing(seat)));
  }

  return { grid, faces, mark, show };
}

/** Explain the two classic questions that puzzle people, if the portraits show them. @param {Card[]} cards */
function glossary(cards) {
  const meanings = {
    "hair partition": "“Hair partition” means a parting. ",
    "hair stuff": "“Hair stuff” means a bow or a flower, on the hair or on a hat.",
  };
  const pictured = cards.flatMap((card) => (isDrawn(card) ? card.words : []));
  const notes = Object.entries(meanings).flatMap(([term, meaning]) => (pictured.includes(term) ? [meaning] : []));
  return notes.length > 0 ? [box("hg-note", ...notes)] : [];
}

/**
 * A tick box that writes the attributes under each portrait, to settle any doubt. Word cards need none.
 * @param {Card[]} cards
 * @param {HTMLElement} grid
 */
function wordsSwitch(cards, grid, isOn = false) {
  if (!hasPictures(cards)) return box("hg-note", "Each card lists what it answers yes to.");
  const tick = element("input", { type: "checkbox" });
  const follow = () => grid.classList.toggle("hg-with-words", tick.checked);
  tick.addEventListener("change", follow);
  tick.checked = isOn;
  follow();
  return element("label", {}, tick, "Describe in words");
}
