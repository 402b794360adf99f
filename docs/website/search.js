// The search page. MiniSearch finds words, and their beginnings, in the passages that passages.py wrote.

/// <reference path="libraries.d.ts" />

const WORD = /(\d+(?:[,_]\d{3})*(?:\.\d+)?(?![\p{L}\p{N}_])|[\p{L}\p{N}_]+)/gu; // 17.04 and 267,751 are single words
const WORTH = { heading: 2, prose: 1, detail: 0.4 };
const EXCERPT = 240; // characters

/** @param {string} text @returns {string[]} */
function wordsOf(text) {
  return text.match(WORD) ?? [];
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

/**
 * Return the best passage of each section, among those that have the most of the words.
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
  const most = Math.max(1, ...hits.map((hit) => hit.matched));
  /** @type {Map<string, (typeof hits)[number]>} */
  const sections = new Map();
  for (const hit of hits.filter((hit) => hit.matched === most).sort((a, b) => b.score - a.score)) {
    if (!sections.has(hit.passage[1])) sections.set(hit.passage[1], hit);
  }
  return [...sections.values()];
}

/** @param {string} tag @param {object} properties */
function made(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

/** Return the part of a text around its first match, with the matches marked. @param {string} text @param {Set<string>} terms */
function excerpt(text, terms) {
  const parts = text.split(WORD); // the words have the odd places
  const matches = parts.map((part, i) => i % 2 === 1 && terms.has(asIndexed(part)));
  const first = text.length <= EXCERPT ? 0 : Math.max(0, matches.indexOf(true) - 24);
  const shown = made("p", { className: "context", textContent: first ? "… " : "" });
  for (let i = first, length = 0; i < parts.length; length += parts[i++].length) {
    if (length > EXCERPT) {
      shown.append(" …");
      break;
    }
    shown.append(matches[i] ? made("mark", { textContent: parts[i] }) : parts[i]);
  }
  return shown;
}

/** Return a link to a passage, above its text or, for a heading, the prose that follows. @param {Passage} passage @param {Set<string>} terms */
function searchResult(passage, terms) {
  const [href, section, kind] = passage;
  const quoted = kind === "heading" ? PASSAGES.slice(PASSAGES.indexOf(passage)).find((p) => p[2] === "prose") : passage;
  const item = made("li", {});
  item.append(made("a", { href, textContent: section }), excerpt(quoted?.[3] ?? "", terms));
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

document.addEventListener("DOMContentLoaded", () => {
  const query = new URLSearchParams(location.search).get("q")?.trim() ?? "";
  for (const box of document.getElementsByName("q")) box.setAttribute("value", query);
  if (query) showSearch(query);
});
