// Guess my word. Any word may be guessed, whether or not it is on the list of secrets.

const ACCENTS = /[\u0300-\u036f]/g; // once é has been taken apart into e and its accent
const LETTER = /[\p{L}\p{M}]/u; // of any alphabet
const MOST_TILES_IN_A_WORD = 8;

/** A word in lower case, with plain spaces and apostrophes. @param {string} text */
function tidied(text) {
  return text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").replaceAll("’", "'").trim();
}

/** What a dictionary sorts by: "Éclair" is "eclair". @param {string} text */
function plainLetters(text) {
  return tidied(text).normalize("NFKD").replace(ACCENTS, "").replaceAll("ß", "ss").replaceAll("ς", "σ");
}

/** The secrets in alphabetical order. Accents only break ties, and case makes no difference. @param {string[]} words */
function dictionaryOf(words) {
  /** @param {string} word */
  const orderOf = (word) => `${plainLetters(word)}\0${tidied(word)}`;
  const spellings = new Map(words.map((word) => [orderOf(word), word.trim()]));
  const orders = [...spellings.keys()].sort();
  const characters = new Set(plainLetters(words.join("")));

  /** @param {bigint} place @returns {Guess} */
  function wordAt(place) {
    const order = orders[Number(place)];
    return { label: spellings.get(order) ?? "", order, span: spanAt(place) };
  }

  /** Letters make a word, and so does anything that the list's own words use. @param {string} typed */
  function isWord(typed) {
    /** @param {string} character */
    const canSpell = (character) => LETTER.test(character) || characters.has(character);
    const letters = [...plainLetters(typed)];
    return letters.some(canSpell) && letters.every((character) => canSpell(character) || "'-".includes(character));
  }

  /** Find a word's place. If the list has "café" and no "cafe", either will do. @param {string} typed @returns {Guess} */
  function lookUp(typed) {
    const order = orderOf(typed);
    const letters = `${plainLetters(typed)}\0`;
    const place = spellings.has(order) ? orders.indexOf(order) : orders.findIndex((other) => other.startsWith(letters));
    if (place >= 0) return wordAt(BigInt(place));
    const earlier = BigInt(orders.filter((other) => other < order).length);
    return { label: tidied(typed), order, span: { start: earlier, stop: earlier } };
  }

  const lengths = new Set(words.map((word) => [...tidied(word)].length));
  const wordLength = lengths.size === 1 ? [...lengths][0] : undefined;
  return { size: orders.length, wordLength, wordAt, isWord, lookUp };
}

/** The letters that both bounds start with. So must any word between them. @param {Bounds} bounds */
function sharedStart({ higher, lower }) {
  if (!higher || !lower) return [];
  const low = [...plainLetters(higher.label)];
  const high = [...plainLetters(lower.label)];
  const differ = low.findIndex((letter, i) => letter !== high[i]);
  return differ < 0 ? low : low.slice(0, differ);
}

/** A tile for each letter, if all the words are equally long. @param {string[]} known @param {number | undefined} length */
function letterTiles(known, length) {
  if (length === undefined || length > MOST_TILES_IN_A_WORD) return [known.length > 0 ? `${known.join("")}…` : "?"];
  return Array.from({ length }, (_, i) => known[i] ?? "?");
}

/** Say in words what the reader's point on the ECDF shows. @param {number} size @param {number} yours */
function ecdfVerdict(size, yours) {
  const found = Math.min(size, 2 ** yours - 1);
  const share = found === size ? "every word on my list" : `${withCommas(found)} of my ${counted(size, "word")}`;
  const mean = `Its mean number of guesses is ${bisectionMean(BigInt(size))}, and no way of guessing has a lower one.`;
  const point = `Your game is the dot on its curve: within ${counted(yours, "guess")}, bisection finds ${share}.`;
  return [box("", `Bisection always guesses the middle word left. ${mean} ${point}`)];
}

/** @param {HTMLElement} root @param {{words: string[], credit: string}} data */
function wordGame(root, { words, credit }) {
  const { size, wordLength, wordAt, isWord, lookUp } = dictionaryOf(words);
  const replies = { lower: "before", higher: "after" };
  const clue = wordLength === undefined ? "" : ` It has ${counted(wordLength, "letter")}.`;

  guessGame(
    root,
    {
      noun: "word",
      size: BigInt(size),
      replies,
      keyboard: { autocapitalize: "none", autocorrect: "off", spellcheck: "false", enterkeyhint: "go" },
      opening: [
        [`Guess my word.${clue}`],
        ["Type any word, and I will say if mine comes before or after it in the dictionary."],
      ],
      newHost: () => honestHost(randomPlace(BigInt(size))),
      read: (typed) => (isWord(typed) ? lookUp(typed) : "Type one word, in letters. Any word will do."),
      endsOf: () => [], // or the picture might give the secret away
      tell: (reply, guess) => [bold(reply === "lower" ? replies.lower : replies.higher), ` “${guess.label}”`],

      fence: (bounds) => ({
        low: bounds.higher ? ["after", bold(bounds.higher.label)] : ["from", bold("the start")],
        secret: letterTiles(sharedStart(bounds), wordLength),
        high: bounds.lower ? ["before", bold(bounds.lower.label)] : ["to", bold("the end")],
      }),

      hint(left) {
        const which =
          sizeOf(left) === 1n ? "The only word left" : `The middle one of the ${withCommas(sizeOf(left))} words left`;
        return [`${which} is `, bold(wordAt(middleOf(left)).label), "."];
      },

      ending(steps, host) {
        const rival = bisect(host, steps[0].before, wordAt);
        const chart = ecdfChart(bisectionCounts(size), size, bisectionMean(BigInt(size)), steps.length);
        return {
          remark: againstBisection(steps.length, rival.length),
          verdict: ecdfVerdict(size, steps.length),
          beside: chart,
        };
      },
    },
    ...(credit ? [box("hg-note hg-credit", credit)] : []),
  );
}
