// The reader thinks of a number, and bisection finds it. Numbers are BigInts, so any size is exact.

/** @typedef {{low: bigint, guess: bigint, high: bigint, answer: string}} Round One question, and its answer if given. */

/** Return a round for each answer, and one more if a number is still to be found. @param {bigint} size @param {string[]} answers */
function playRounds(size, answers) {
  /** @type {Round[]} */
  const rounds = [];
  let low = 1n;
  let high = size;
  for (const answer of [...answers, ""]) {
    const guess = (low + high) / 2n;
    rounds.push({ low, guess, high, answer });
    if (answer === "Lower") high = guess - 1n;
    if (answer === "Higher") low = guess + 1n;
    if (answer === "Correct" || low > high) break;
  }
  return rounds;
}

/** The turns, from 1, whose answers leave no number: the last Higher and the last Lower. @param {string[]} answers */
function conflictingTurns(answers) {
  const turns = ["Higher", "Lower"].map((answer) => answers.lastIndexOf(answer) + 1);
  return turns.filter((turn) => turn > 0).sort((a, b) => a - b);
}

/** @param {HTMLElement} root @param {{size: string}} data */
function numberGame(root, data) {
  const size = BigInt(data.size);
  const choices = ["Lower", "Correct", "Higher"];
  const history = box("hg-ranges");
  /** @param {bigint} count */
  const share = (count) => `${Number((count * 100000n) / size) / 1000}%`;

  /** A bar that shows the numbers left, with the words to match. @param {Round} round */
  function row({ low, guess, high, answer }) {
    const left = high - low + 1n;
    const bar = element("div", { style: `left: min(${share(low - 1n)}, 100% - 3px); width: ${share(left)}` });
    const range = `${withCommas(low)} to ${withCommas(high)} (${withCommas(left)} left)`;
    return box("", box("hg-bar", bar), `${range}: is it ${withCommas(guess)}? `, bold(answer));
  }

  /** @param {Round[]} rounds @param {(turn: number) => void} goBackTo @returns {Turn} */
  function conflict(rounds, goBackTo) {
    const turns = conflictingTurns(rounds.map(({ answer }) => answer));
    const claims = turns.map((turn) => {
      const { answer, guess } = rounds[turn - 1];
      return `${answer.toLowerCase()} than ${withCommas(guess)} (answer ${turn})`;
    });
    for (const turn of turns) history.children[turn - 1].classList.add("hg-suspect");
    const impossible =
      turns.length > 1
        ? `Two answers conflict: no whole number is ${claims.join(" and ")}.`
        : `No number from 1 to ${withCommas(size)} is ${claims[0]}.`;
    const offers = turns.map((turn) => button(`Undo answer ${turn}`, () => goBackTo(turn), "hg-main"));
    return { prompt: [impossible], allowed: [], offers };
  }

  answerGame(root, choices, [history], (answers, goBackTo) => {
    const rounds = playRounds(size, answers);
    const { guess, answer } = rounds[rounds.length - 1];
    history.replaceChildren(...rounds.map(row));
    if (answer === "") {
      const question = [`Think of a number from 1 to ${withCommas(size)}. Is it `, bold(withCommas(guess)), "?"];
      return { prompt: question, allowed: choices };
    }
    if (answer !== "Correct") return conflict(rounds, goBackTo);
    const closing = `, found in ${counted(answers.length, "guess")}.`;
    return { prompt: ["Your number is ", bold(withCommas(guess)), closing], allowed: [] };
  });
}
