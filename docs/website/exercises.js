// Judge what a reader types under an exercise. This follows typed.py and values.py, in src/halving/exercises, and
// tests/site/test_exercise_forms.py holds its verdicts to theirs.

/**
 * @typedef {number | string} Item
 * @typedef {object} AnswerKey values.py describes each field.
 * @property {Item[][]} right
 * @property {[Item[], string][]} mistakes
 * @property {boolean} is_set
 * @property {number | null} decimals
 * @property {boolean} percent
 * @property {Record<string, string>} choices
 */

(() => {
  const LARGEST = 1e15;
  const NOISE = 1e-6;
  const GROUPED = /^[+-]?[1-9]\d{0,2}([, _]\d{3})+(\.\d*)?$/; // 267,751 or 267 751
  const DECIMAL = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/; // 4.71 or 4,71 or 1e6
  const POWER = /^(\d{1,3}) ?(?:\^|\*\*) ?(\d{1,2})$/; // 2^20 or 2**20
  const PER_CENT = /(%|per ?cent)$/; // the end of 19% or 19 per cent
  const BETWEEN_ITEMS = /[,;] and |[,;]| and /; // Paul, Sam and Tom
  const AROUND_A_LIST = /^[()[\]{}]+|[()[\]{}]+$/g; // the brackets of [8, 9]
  const AROUND_A_NAME = /^[ "'“”‘’?.]+|[ "'“”‘’?.]+$/g; // the marks of "hat?"

  /** @param {string} text */
  function comparable(text) {
    return text.normalize("NFKC").toLowerCase().trim().split(/\s+/).join(" ");
  }

  /** Return NaN for text that is no number. @param {string} text */
  function decimal(text) {
    const power = text.match(POWER);
    if (power) return Number(BigInt(power[1]) ** BigInt(power[2]));
    if (GROUPED.test(text)) return Number(text.replace(/[, _]/g, ""));
    return DECIMAL.test(text) ? Number(text.replace(",", ".")) : Number.NaN;
  }

  /** Read "4.71", "113/24" or "19%". @param {string} text */
  function asNumber(text) {
    const [above, below = "1", ...more] = text.replaceAll("\u2044", "/").replace(PER_CENT, "/100").split("/");
    return more.length ? Number.NaN : decimal(above.trim()) / decimal(below.trim());
  }

  /** Return an item in the form that the key has, or null. @param {AnswerKey} key @param {string} text @param {Item} wanted */
  function read(key, text, wanted) {
    if (typeof wanted === "string") {
      const name = text.replace(AROUND_A_NAME, "");
      return Object.keys(key.choices).includes(name) ? name : null;
    }
    const number = asNumber(text.trim());
    if (!(Math.abs(number) < LARGEST)) return null;
    const nearerAsAShare = 0 < number && number <= 1 && 10 * number < wanted;
    return key.percent && (PER_CENT.test(text.trim()) || nearerAsAShare) ? 100 * number : number;
  }

  /** Say what kind of item would make sense. @param {AnswerKey} key @param {Item} wanted */
  function whatIsNeeded(key, wanted) {
    if (typeof wanted === "number") return "The check needs a number with no units, such as 12, 0.75 or 3/4.";
    const names = Object.values(key.choices);
    if (names.length <= 6) return `Choose from: ${names.join(", ")}.`;
    return "The check needs a name, spelt as the chapter spells it.";
  }

  /** @param {AnswerKey} key @param {Item} given @param {Item} wanted */
  function agrees(key, given, wanted) {
    if (typeof given === "string" || typeof wanted === "string") return given === wanted;
    if (key.decimals === null && Number.isInteger(wanted)) return Math.abs(given - wanted) < NOISE;
    const scale = 10 ** (key.decimals ?? 2);
    const rounded = Math.floor(given * scale + 0.5);
    return Math.abs(rounded - wanted * scale) <= 0.5 + NOISE;
  }

  /** @param {AnswerKey} key @param {Item[]} given @param {Item[]} wanted A set's items are stored in order. */
  function matches(key, given, wanted) {
    const mine = key.is_set ? [...given].sort((a, b) => (a < b ? -1 : 1)) : given;
    return mine.length === wanted.length && mine.every((item, place) => agrees(key, item, wanted[place]));
  }

  /** @param {AnswerKey} key @param {Item} item */
  function quoted(key, item) {
    if (typeof item === "string") return `“${key.choices[item]}”`;
    return item.toLocaleString("en-US", { maximumFractionDigits: 6 }) + (key.percent ? "%" : "");
  }

  /** Say which way to go from a wrong item. @param {AnswerKey} key @param {Item} given @param {Item[]} right */
  function direction(key, given, right) {
    const tooLow = right.every((item) => given < item);
    const tooHigh = right.every((item) => given > item);
    if (typeof given === "string" || !(tooLow || tooHigh)) return `It is not ${quoted(key, given)}.`;

    const words = `${tooLow ? "Higher" : "Lower"} than ${quoted(key, given)}.`;
    if (key.decimals === null) return Number.isInteger(given) ? words : `${words} The answer is a whole number.`;
    const isNear = right
      .map(Number)
      .some((item) => Math.abs(given - item) <= 0.1 * Math.max(Math.abs(given), Math.abs(item)));
    if (!isNear) return words;
    const precision = ["the nearest whole number", "1 decimal"][key.decimals] ?? `${key.decimals} decimals`;
    return `${words} Give ${key.percent ? "the percentage" : "it"} to ${precision}.`;
  }

  /** Say what is wrong with an answer that is no known mistake. @param {AnswerKey} key @param {Item[]} given */
  function advice(key, given) {
    const wanted = key.right[0];
    if (key.right.length > 1 && wanted.length > 1) return "That combination does not work.";
    if (key.is_set) {
      const stray = given.find((item) => !wanted.some((other) => agrees(key, item, other)));
      if (stray === undefined) return "Right so far, but there is more to find.";
      return `${quoted(key, stray)} does not belong.`;
    }
    if (given.length === 1) return direction(key, given[0], key.right.flat());
    const place = given.findIndex((item, place) => !agrees(key, item, wanted[place]));
    return `Part ${place + 1} of ${given.length}: ${direction(key, given[place], [wanted[place]])}`;
  }

  /** @param {AnswerKey} key @param {string} typed */
  function verdict(key, typed) {
    const text = comparable(typed);
    if (!text) return "Waiting for your answer.";
    const model = key.right[0];
    const hasSeveral = key.is_set || model.length > 1;
    const pieces = hasSeveral ? text.replace(AROUND_A_LIST, "").split(BETWEEN_ITEMS) : [text];
    const parts = pieces.filter((piece) => piece.trim());
    if (key.is_set && !parts.length) return "✗ There is at least one to find.";
    if (!key.is_set && parts.length !== model.length) {
      return `✗ Give ${model.length} answers, with commas between them.`;
    }

    /** @type {Item[]} */
    const given = [];
    for (const [place, part] of parts.entries()) {
      const wanted = model[key.is_set ? 0 : place];
      const item = read(key, part, wanted);
      if (item === null) {
        return `✗ ${hasSeveral ? "List each part, with commas between them. " : ""}${whatIsNeeded(key, wanted)}`;
      }
      const isRepeat = key.is_set && given.includes(item);
      if (!isRepeat) given.push(item);
    }

    if (key.right.some((wanted) => matches(key, given, wanted))) return "✓ Right.";
    const known = key.mistakes.find(([mistake]) => matches(key, given, mistake));
    return `✗ ${known ? known[1] : advice(key, given)}`;
  }

  /** Show words under a form, or none. @param {HTMLFormElement} form @param {string} words */
  function say(form, words) {
    form.classList.toggle("right", words.startsWith("✓"));
    form.querySelector("[role=status]")?.replaceChildren(words);
  }

  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement && form.matches(".exercise"))) return;
    event.preventDefault();
    say(form, verdict(JSON.parse(atob(form.dataset.key ?? "")), form.answer.value));
  });

  // A tick must not stay beside an answer that has since been changed.
  document.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement && target.form?.matches(".exercise.right")) say(target.form, "");
  });
})();
