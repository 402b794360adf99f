// Guess my number, against a host who is honest or one who cheats. The number n has the place n - 1.

const LONGEST_CHAIN = 10;

/** @param {bigint} place @returns {Guess} */
function numberAt(place) {
  return { label: withCommas(place + 1n), order: place + 1n, span: spanAt(place) };
}

/** The least that the cheat can leave after each miss: "50, 25, 12, 6, 3, 1" from 100. @param {bigint} size */
function halvings(size) {
  const chain = [];
  for (let left = size / 2n; left > 0n; left /= 2n) chain.push(withCommas(left));
  return (chain.length > LONGEST_CHAIN ? [...chain.slice(0, 3), "…", ...chain.slice(-3)] : chain).join(", ");
}

/** @param {bigint} size @param {number} yours @returns {Child[]} */
function confession(size, yours) {
  const least = guessesNeeded(size);
  if (least === 1) return [box("", bold("I meant to cheat,"), " but with only one number I had nowhere to dodge.")];
  const trick =
    "I never picked a number. After each guess I kept whichever side had more numbers, until you cornered me.";
  const proof =
    "However well you guess, one side holds at least half of the other numbers. So the fewest that you can leave me, " +
    `miss by miss, is ${halvings(size)}. That is ${counted(least - 1, "miss")}, so `;
  const limit = `nobody can win in fewer than ${least} guesses.`;
  const score = yours === least ? "You did as well as anyone can. " : "";
  const rival = `Bisection, which always guesses the middle, takes exactly ${least}. It may corner me at another number.`;
  return [box("", bold("I cheated. "), trick), box("", proof, bold(limit)), box("", score, rival)];
}

/** @param {bigint} size @param {number} yours @param {number} bisections @returns {Child[]} */
function comparison(size, yours, bisections) {
  const result = `Bisection always guesses the middle of what is left. It finds this number in ${counted(bisections, "guess")}.`;
  const limit = `It never needs more than ${guessesNeeded(size)}.`;
  const luck = `Beating it takes luck: over all ${withCommas(size)} numbers, nobody can beat its mean of ${bisectionMean(size)} guesses.`;
  return [box("", `${result} ${yours < bisections ? luck : limit}`)];
}

/** @param {HTMLElement} root @param {{size: string, cheat: boolean}} data */
function guessingGame(root, data) {
  const size = BigInt(data.size);
  const range = `from 1 to ${withCommas(size)}`;
  const dare = size > 1n ? `Can you find it in fewer than ${guessesNeeded(size)} guesses?` : "Can you find it?";

  /** @type {Subject} */
  const subject = {
    noun: "number",
    size,
    replies: { lower: "lower", higher: "higher" },
    keyboard: { inputmode: "numeric", enterkeyhint: "go" },
    opening: [[`Guess my number, ${range}.`], [`I will say “higher” or “lower”. ${dare}`]],
    newHost: () => (data.cheat ? cheatingHost : honestHost(randomPlace(size))),
    endsOf: (view) => [briefly(view.start + 1n), briefly(view.stop)],
    tell: (reply, guess) => [bold(reply), ` than ${guess.label}`],

    read(typed) {
      const number = readWhole(typed);
      const isInRange = number !== undefined && number >= 1n && number <= size;
      return isInRange ? numberAt(number - 1n) : `Type a whole number ${range}.`;
    },

    fence: (_bounds, left) => ({
      low: ["at least", bold(withCommas(left.start + 1n))],
      secret: ["?"],
      high: ["at most", bold(withCommas(left.stop))],
    }),

    ending(steps, host) {
      const rival = bisect(host, steps[0].before, numberAt);
      const name = data.cheat ? "Bisection, against the same trick" : "Bisection";
      const beside = stepsPicture(name, rival, subject);
      if (data.cheat) return { remark: "Now I must own up.", verdict: confession(size, steps.length), beside };
      return {
        remark: againstBisection(steps.length, rival.length),
        verdict: comparison(size, steps.length, rival.length),
        beside,
      };
    },
  };
  guessGame(root, subject);
}
