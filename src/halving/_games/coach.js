// Advice in a duel: a hint, and a review of the reader's moves. It gives evidence, and never guesses at a cause.

/** Label a face with what a move wins against it. @param {HTMLElement} face @param {number} chance */
function tagFace(face, chance) {
  face.dataset.outcome = { 0: "lose", 1: "win" }[chance] ?? percent(chance);
  return face;
}

/** @param {Choice} choice @param {Choice} other */
function beats(choice, other) {
  return choice.withCard > other.withCard + ROUNDING;
}

/** @param {Card[]} cards @param {string[]} questions */
function coach(cards, questions) {
  /** @param {Choice} choice */
  function named({ move }) {
    return move === NAME ? "naming a face at random" : `“${questions[move]}”`;
  }

  /** "Ignoring your card, A wins 60.0% and B wins 50.0%." @param {"withCard" | "withoutCard"} measure @param {Choice} better @param {Choice} worse */
  function compared(measure, better, worse, subject = named(better)) {
    const start = `${measure === "withCard" ? "With" : "Ignoring"} your card, ${subject} wins`;
    const [high, low] = [better[measure], worse[measure]];
    if (high < low + ROUNDING) return `${start} ${percent(high)}, and no move wins more.`;
    return `${start} ${percent(high, low)} and ${named(worse)} wins ${percent(low, high)}.`;
  }

  /** What follows once the reader's question has left this board. @param {Outlook} turn @param {Position} reader */
  function whatFollows({ match, boards: { computer } }, reader) {
    if (match.playbook.rules === "narrow" && reader.count === 1) return "you have won.";
    const move = match.playbook.computerMove(reader, computer);
    if (move === NAME)
      return `the computer names ${computer.count > 1 ? `1 of its ${computer.count} faces` : "your face"}.`;
    const [left] = match.withCard.afterItsTurn(reader, computer);
    const answer = left === match.positions.sidesOf(computer, move)[0] ? "yes" : "no";
    return `the computer asks “${questions[move]}”. Your card says ${answer}, which leaves it with ${left.count}.`;
  }

  /** For each answer to a move: what follows, and the faces that the computer may then hold. @param {Outlook} turn @param {Choice} choice */
  function evidence(turn, choice) {
    /** @param {Position} position */
    function faces(position) {
      const tagged = seatsOf(position).map((seat) => tagFace(cardElement(cards[seat]), turn.winsAgainst(choice, seat)));
      return box("hg-outcomes", ...tagged);
    }
    const answers = choice.sides.map((side, no) =>
      box("hg-answer", `After a ${no ? "no" : "yes"}, ${whatFollows(turn, side)}`, faces(side)),
    );
    const shown = choice.move === NAME ? [faces(turn.boards.reader)] : answers;
    return box("hg-evidence", bold(named(choice)), ...shown);
  }

  /** The best move in words, and the moves to show evidence for: it, and any that a reader might expect. @param {Outlook} turn */
  function hint(turn) {
    const { best, solvers, halving, boards } = turn;
    if (boards.reader.count === 1) return { words: "one face is left, so name it.", moves: [] };
    if (best.move === NAME) return { words: "the computer knows your face, so name any face now.", moves: [best] };
    if (best.withCard === 0) return { words: "this game is lost, whatever you ask.", moves: [best] };
    const cardHelps = beats(best, solvers);
    const rival = cardHelps ? solvers : halving;
    const advice = `try ${named(best)}. ${compared("withCard", best, rival, "it")}`;
    if (!beats(best, rival)) return { words: `${advice} Ignoring your card, it is still best.`, moves: [best] };
    const appeal = cardHelps ? "would be best if you ignored your card" : "is more even";
    return { words: `${advice} (${named(rival)} ${appeal}.)`, moves: [best, rival] };
  }

  /** Judge one move as the solver would, and then for the card held. @param {Outlook} turn @param {Choice} chosen @param {number} number */
  function judge(turn, chosen, number) {
    const { best, solvers, halving, boards } = turn;
    const missed = beats(best, chosen);
    const [better, worse] = missed ? [best, chosen] : [chosen, solvers];
    if (!beats(better, worse)) return [];

    const solverAgrees = chosen.withoutCard > solvers.withoutCard - ROUNDING;
    const even = chosen.smaller === halving.smaller && best.move !== NAME;
    let verdict = even ? "the most even split, but another wins more" : "not the best move";
    if (solverAgrees) verdict = "well played, but your card offered more";
    if (!missed) verdict = "you used your card well";
    const words = box(
      "hg-verdict",
      bold(`Turn ${number}: ${verdict}. `),
      `With ${boards.reader.count} faces against ${boards.computer.count}, you chose ${named(chosen)}.`,
      box("", compared("withoutCard", solverAgrees ? chosen : solvers, chosen)),
      box("", compared("withCard", better, worse)),
    );
    return [box("hg-turn", words, evidence(turn, better), evidence(turn, worse))];
  }

  /** @param {Match} match */
  function review(match) {
    let perfect = true;
    const judged = match.turns().flatMap(({ move, boards }, index) => {
      const turn = new Outlook(match, boards);
      const [chosen] = turn.choices.filter((choice) => choice.move === move);
      if (beats(turn.best, chosen)) perfect = false;
      return judge(turn, chosen, index + 1);
    });
    const praise = `Every move was best for your card${match.winner === "reader" ? "" : ", so this loss was bad luck"}.`;
    return perfect ? [box("", praise), ...judged] : judged;
  }

  return { hint, evidence, review };
}
