// Higher or lower, for numbers and words alike. Each candidate has a place: 0, 1, 2, ...
// Places are BigInts, so any size is exact.

/**
 * @typedef {{start: bigint, stop: bigint}} Span The places from `start` up to, but not including, `stop`.
 * @typedef {"lower" | "higher" | "found"} HostReply
 * @typedef {(left: Span, guess: Span) => HostReply} Host
 */

/**
 * @typedef {object} Guess
 * @property {string} label
 * @property {bigint | string} order Guesses are compared by this.
 * @property {Span} span Its own place. A word that is not on the list lies between two places, so its span is empty.
 */

/** @typedef {{guess: Guess, reply: HostReply, before: Span, after: Span}} Step A guess, and the places that it left. */

/** @param {Span} span */
function sizeOf({ start, stop }) {
  return stop - start;
}

/** @param {bigint} place */
function spanAt(place) {
  return { start: place, stop: place + 1n };
}

/** The place that bisection guesses: the middle, rounded down. @param {Span} span */
function middleOf({ start, stop }) {
  return (start + stop - 1n) / 2n;
}

/** The most guesses that bisection needs, which is the number of binary digits in the size. @param {bigint} size */
function guessesNeeded(size) {
  return size.toString(2).length;
}

/** Bisection's mean number of guesses, to two decimals: see chapter 3. @param {bigint} size */
function bisectionMean(size) {
  const most = BigInt(guessesNeeded(size));
  const total = most * (size + 1n) - (2n ** most - 1n);
  const hundredths = (200n * total + size) / (2n * size);
  return Number(hundredths) / 100;
}

/** Draw a place. The number drawn is far larger than the size, so the remainder favours none. @param {bigint} size */
function randomPlace(size) {
  let drawn = 0n;
  for (let bits = 0; bits < guessesNeeded(size) + 64; bits += 16) {
    drawn = (drawn << 16n) + BigInt(Math.floor(Math.random() * 2 ** 16));
  }
  return drawn % size;
}

/** @param {bigint} secret @returns {Host} */
function honestHost(secret) {
  return (_left, guess) => {
    if (secret < guess.start) return "lower";
    return secret < guess.stop ? "found" : "higher";
  };
}

/**
 * A host with no secret, who always leaves the larger side. Of n places that leaves at least n/2, rounded down,
 * so every game takes at least guessesNeeded(n) guesses.
 * @type {Host}
 */
function cheatingHost(left, guess) {
  const below = guess.start - left.start;
  const above = left.stop - guess.stop;
  if (below === 0n && above === 0n) return "found";
  if (below === above) return Math.random() < 0.5 ? "lower" : "higher";
  return below > above ? "lower" : "higher";
}

/** Put one guess to a host. @param {Host} host @param {Span} before @param {Guess} guess @returns {Step} */
function takeStep(host, before, guess) {
  const reply = host(before, guess.span);
  const after = reply === "found" ? guess.span : { ...before };
  if (reply === "lower" && guess.span.start < before.stop) after.stop = guess.span.start;
  if (reply === "higher" && guess.span.stop > before.start) after.start = guess.span.stop;
  return { guess, reply, before, after };
}

/** Return bisection's game against a host. @param {Host} host @param {Span} whole @param {(place: bigint) => Guess} guessAt */
function bisect(host, whole, guessAt) {
  const steps = [];
  for (let left = whole; ; ) {
    const step = takeStep(host, left, guessAt(middleOf(left)));
    steps.push(step);
    if (step.reply === "found") return steps;
    left = step.after;
  }
}
