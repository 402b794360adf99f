// The search page. MiniSearch finds words, and their beginnings, in the passages that passages.py wrote.

/// <reference path="libraries.d.ts" />

const WORD = /\d+(?:[,_]\d{3})*(?:\.\d+)?(?![\p{L}\p{N}_])|[\p{L}\p{N}_]+/gu; // 17.04 and 267,751 are single words
const FORMULA = /⟦.*?⟧/gu; // such as ⟦2 \cdot 10^6⟧
const PIECE = new RegExp(`(${FORMULA.source}|${WORD.source})`, "gu"); // an excerpt never cuts one of these
const TEX_COMMAND = /\\(?!log|min|max)[a-z]+/gi; // \cdot is no word, though \log is
const WORTH = { heading: 2, prose: 1, detail: 0.4 };
const EXCERPT = 240; // characters

/** @param {string} text @returns {string[]} */
function wordsOf(text) {
  const plain = text.replace(FORMULA, (tex) =>
    tex.replace(TEX_COMMAND, " ").replaceAll("{,}", ",").replaceAll("_", " "),
  );
  return plain.match(WORD) ?? [];
}

/** Return a word as the index has it: in small letters, and 267,751 as 267751. @param {string} word */
function asIndexed(word) {
  return word.toLowerCase().replace(/(\d)[,_](?=\d)/g, "$1");
}

/** Tell a word that may be cut short or misspelt from a number or a letter or two. @param {string} word */
function isSpelt(word) {
  return /^\p{L}.{2}/u.test(word);
}

/** Tell whether a text has a query of several words just as it was typed. @param {string} text @param {string} query */
function hasPhrase(text, query) {
  return query.includes(" ") && text.toLowerCase().includes(query.toLowerCase());
}

/** Find a word, its singular, and the words that begin with it. @param {MiniSearch} index @param {string} word */
function lookUp(index, word) {
  if (!isSpelt(word)) return index.search(word);
  return index.search({ queries: [{ queries: [word], prefix: true }, word.replace(/(?<=...)s$/, "")] });
}

/**
 * Return the word most likely meant, or else the word itself: first one with two letters swapped, then the closest.
 * @param {MiniSearch} index
 * @param {string} word
 */
function nearestWord(index, word) {
  /** The words within some edits, the commonest first. @param {number} edits */
  const within = (edits) => {
    const uses = new Map();
    for (const term of index.search(word, { fuzzy: edits }).flatMap((hit) => hit.terms)) {
      uses.set(term, (uses.get(term) ?? 0) + 1);
    }
    return [...uses.keys()].sort((a, b) => uses.get(b) - uses.get(a));
  };
  const letters = (/** @type {string} */ text) => [...text].sort().join("");
  const swapped = within(2).find((other) => letters(other) === letters(word));
  return String(swapped ?? within(1)[0] ?? (word.length > 6 ? within(2)[0] : null) ?? word);
}

/** Return the first passage of the book that defines some words, if any does. @param {string[]} words */
function definitionOf(words) {
  const singular = (/** @type {string[]} */ term) => term.join(" ").replace(/s$/, "");
  return PASSAGES.find(([, , , , defines]) => defines.some((term) => singular(wordsOf(term)) === singular(words)));
}

/**
 * Return the best passage of each section, among those that have the most of the words. A definition comes first.
 * @param {MiniSearch} index
 * @param {string[]} words
 * @param {string} query
 */
function bestPassages(index, words, query) {
  const hits = PASSAGES.map((passage) => ({ passage, matched: 0, score: 0, terms: new Set() }));
  for (const { id, score, terms } of words.flatMap((word) => lookUp(index, word))) {
    const [, , kind, text] = PASSAGES[id];
    hits[id].matched += 1;
    hits[id].score += score * WORTH[kind] * (hasPhrase(text, query) ? 2 : 1);
    for (const term of terms) hits[id].terms.add(term);
  }
  const definition = definitionOf(words);
  for (const hit of hits) if (hit.passage === definition) hit.score = Number.POSITIVE_INFINITY;

  const most = Math.max(1, ...hits.map((hit) => hit.matched));
  /** @type {Map<string, (typeof hits)[number]>} */
  const sections = new Map();
  for (const hit of hits.filter((hit) => hit.matched === most).sort((a, b) => b.score - a.score)) {
    if (!sections.has(hit.passage[1])) sections.set(hit.passage[1], hit);
  }
  return [...sections.values()];
}

/** Return a piece of a passage as it is shown. MathJax sets a formula once the page has loaded. @param {string} piece */
function asShown(piece) {
  const isFormula = piece.startsWith("⟦");
  return isFormula ? made("span", { className: "math", textContent: `\\(${piece.slice(1, -1)}\\)` }) : piece;
}

/** Return the part of a text around its first match, with the matches marked. @param {string} text @param {Set<string>} terms */
function excerpt(text, terms) {
  const pieces = text.split(PIECE);
  const matches = pieces.map((piece) => wordsOf(piece).some((word) => terms.has(asIndexed(word))));
  const first = text.length <= EXCERPT ? 0 : Math.max(0, matches.indexOf(true) - 24);
  const shown = made("p", { className: "context", textContent: first ? "… " : "" });
  for (let i = first, length = 0; i < pieces.length; length += pieces[i++].length) {
    if (length > EXCERPT) {
      shown.append(" …");
      break;
    }
    const place = matches[i] ? shown.appendChild(made("mark", {})) : shown;
    place.append(asShown(pieces[i]));
  }
  return shown;
}

/** Return a link to a passage, above its text or, for a heading, the prose that follows. @param {Passage} passage @param {Set<string>} terms */
function searchResult(passage, terms) {
  const [href, section, kind] = passage;
  const quoted = kind === "heading" ? PASSAGES.slice(PASSAGES.indexOf(passage)).find((p) => p[2] === "prose") : passage;
  const link = made("a", { href });
  link.append(...section.split(PIECE).map(asShown));
  const item = made("li", {});
  item.append(link, excerpt(quoted?.[3] ?? "", terms));
  return item;
}

/** @param {string} query */
function showSearch(query) {
  const index = new MiniSearch({ fields: ["text"], tokenize: wordsOf, processTerm: asIndexed });
  index.addAll(PASSAGES.map(([, , , text], id) => ({ id, text })));
  const every = [...new Set(wordsOf(query.replace(/['’]s\b/g, "")).map(asIndexed))];
  const telling = every.filter((word) => !STOP_WORDS.includes(word));
  const isPhrase = PASSAGES.some(([, , , text]) => hasPhrase(text, query)); // "who" matters in "Guess Who"
  const typed = isPhrase || telling.length === 0 ? every : telling;
  const words = typed.map((word) => (isSpelt(word) && !lookUp(index, word).length ? nearestWord(index, word) : word));
  const found = bestPassages(index, words, query);

  const said = typed.flatMap((word, i) =>
    word === words[i] ? [] : `No “${word}”: the nearest word is “${words[i]}”.`,
  );
  const count = `${found.length} ${found.length === 1 ? "section" : "sections"}`;
  if (found.length === 0) said.push("Nothing was found. Try another word.");
  else if (found[0].matched === words.length) said.push(`Found in ${count}.`);
  else said.push(`No passage has all of these words. Some are in ${count}.`);
  const list = made("ul", { className: "search" });
  list.append(...found.map((hit) => searchResult(hit.passage, hit.terms)));
  const summary = made("p", { className: "search-summary", textContent: said.join(" ") });
  document.getElementById("search-results")?.append(summary, list);
}

document.addEventListener("DOMContentLoaded", async () => {
  const query = new URLSearchParams(location.search).get("q")?.trim() ?? "";
  for (const box of document.getElementsByName("q")) box.setAttribute("value", query);
  if (query) showSearch(query);
  await MathJax?.startup?.promise;
  MathJax?.typeset(["#search-results .math"]);
});
