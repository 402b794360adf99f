// Advice in a duel: a hint with its reason, and a review of the reader's moves, luck aside.

const BLUNDER = 0.1; // a mistake that costs this much of the chance, or all that was left. A smaller one is a slip.

const RULES_OF_THUMB = {
  guess: "split your faces about evenly, and name one only when you know it or the computer knows yours.",
  narrow: "when ahead, split your faces evenly. When behind, gamble on a split that could let you finish just in time.",
};

/**
 * Why the best move beats another, in words for a hint and for a review. A hint compares it only with halving.
 * @param {Outlook} turn
 * @param {Choice} other
 * @returns {{hint?: string, review: string}}
 */
function reasons(turn, other) {
  const { best } = turn;
  if (best.move === NAME) {
    return {
      hint: "The computer knows your face, so a question is too late.",
      review: "The computer knew your face, so a question was too late.",
    };
  }
  if (other.move === NAME) return { review: "The computer did not know your face yet, so you had time to ask." };
  if (turn.isThreatened()) {
    if (best.smaller > 1)
      return { review: "If you get down to one face, the computer guesses first, and may be right." };
    return {
      hint: "It will know your face next turn, so you must gamble now.",
      review: "The computer was one turn from knowing your face, so you had to gamble.",
    };
  }
  if (best.smaller > other.smaller) return { review: "A more even split rules out more faces, on average." };
  const turns = turn.deadline(other);
  if (best.smaller < other.smaller && turns > 0 && turn.reader.count > 2 ** turns) {
    const soon = turns === 1 ? "on its next turn" : `in ${turns} turns`;
    const hope = best.sides[0].count === best.smaller ? "a yes" : "a no";
    return {
      hint: `The computer could know your face ${soon}, so halving may be too slow. Gamble on ${hope}.`,
      review: `The computer could have known your face ${soon}, so it was better to gamble on ${hope}.`,
    };
  }
  if (turn.slowsItDown(best, other)) {
    return {
      hint: "The computer watches your board, and this steers it to questions that are slow to find your face.",
      review: "The computer watches your board, and the best move steers it to slower ways of finding your face.",
    };
  }
  return {
    hint: "The faces that this leaves are easier to sort out in the time that you have.",
    review: "The faces that the best move leaves are easier to sort out in the time that you had.",
  };
}

/** @param {string[]} questions */
function coach(questions) {
  /** @param {Choice} choice @param {Outlook} turn */
  function described({ move, sides }, turn) {
    return move === NAME ? `naming a face (1 in ${turn.reader.count})` : `“${questions[move]}” (${split(sides)})`;
  }

  /** @param {Match} match */
  function hint(match) {
    const turn = match.outlook();
    const { best, halving, reader } = turn;
    if (reader.count === 1) return "one face is left, so name it.";
    if (best.chance === 0) return "this game is lost. The computer will know your face first, whatever you ask.";
    if (best.move === NAME) return `name a face: 1 in ${reader.count} is right. ${reasons(turn, halving).hint}`;
    const ask = `ask ${described(best, turn)}.`;
    if (match.isLastChance()) return `${ask} ${reasons(turn, halving).hint}`;
    if (turn.isThreatened()) return `${ask} It is your last question: the computer is about to know your face.`;
    if (beats(best, halving)) {
      const [high, low] = [percent(best.chance, halving.chance), percent(halving.chance, best.chance)];
      const instead = `This wins ${high}, and the most even split (${split(halving.sides)}) wins ${low}.`;
      return `${ask} ${reasons(turn, halving).hint} ${instead}`;
    }
    if (best.chance === 1) return `${ask} You will finish first, so there is no need to gamble.`;
    return `${ask} No split is more even, and a gamble would not help here.`;
  }

  /** Whether every better move looks no better to a player who ignores their card. @param {Choice} chosen @param {Outlook} turn @param {Reply} cardUnseen */
  function isFairTry(chosen, turn, cardUnseen) {
    const unseen = cardUnseen.choices(turn.reader, turn.computer);
    const [asChosen] = unseen.filter(({ move }) => move === chosen.move);
    const betterAnyway = unseen.filter((choice) => beats(choice, asChosen)).map(({ move }) => move);
    return !turn.choices.some((choice) => beats(choice, chosen) && betterAnyway.includes(choice.move));
  }

  /** @param {Choice} chosen @param {Outlook} turn @param {boolean} fair */
  function verdict(chosen, { best, halving }, fair) {
    if (fair) return chosen.smaller === halving.smaller ? "halving was a fair try" : "a fair try";
    return chosen.chance === 0 || best.chance - chosen.chance > BLUNDER - ROUNDING ? "a blunder" : "a slip";
  }

  /** @param {Match} match @param {Reply} cardUnseen The best reply of a reader who ignores their card. */
  function review(match, cardUnseen) {
    const lines = match.turns().flatMap(({ move, boards }, number) => {
      const turn = match.outlook(boards);
      const [{ best }, [chosen]] = [turn, turn.choices.filter((choice) => choice.move === move)];
      if (!beats(best, chosen)) return [];
      const fair = isFairTry(chosen, turn, cardUnseen);
      const [before, after] = [percent(best.chance, chosen.chance), percent(chosen.chance, best.chance)];
      const story = [
        `You had ${counted(turn.reader.count, "face")} and the computer had ${turn.computer.count}.`,
        `Your choice, ${described(chosen, turn)}, cut your chance from ${before} to ${after}.`,
        `Best was ${described(best, turn)}${fair ? ", but you could tell that only from your own card" : ""}.`,
        reasons(turn, chosen).review,
      ];
      return [box("", bold(`Turn ${number + 1}: ${verdict(chosen, turn, fair)}. `), story.join(" "))];
    });
    const blameless = `You made no mistake${match.winner === "reader" ? "" : ", so this loss was bad luck"}.`;
    const rule = box("", bold("Rule of thumb: "), RULES_OF_THUMB[match.playbook.rules]);
    return [...(lines.length > 0 ? lines : [box("", blameless)]), rule];
  }

  return { hint, review };
}
