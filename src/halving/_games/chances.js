// The reader's best reply to the computer as it plays. Nothing here is told the computer's card.
// The computer never looks at that card, so each of the reader's standing faces stays equally likely to be it.

/** @typedef {(reader: Position, computer: Position) => number} Wins How many of the reader's faces win, on average. */

/** @param {number} positions @param {Wins} wins @returns {Wins} */
function remembered(positions, wins) {
  /** @type {Float64Array[]} */
  const known = new Array(positions); // each value is kept plus one, so that 0 means not yet known
  return (reader, computer) => {
    known[computer.number] ??= new Float64Array(positions);
    const row = known[computer.number];
    row[reader.number] ||= wins(reader, computer) + 1;
    return row[reader.number] - 1;
  };
}

/**
 * @param {Playbook} playbook
 * @param {number} [held] The seat of the reader's card. Without it, the counts are those of the solver, halving.duel.
 */
function bestReply({ positions, rules, computerMove }, held) {
  const { full, sidesOf } = positions;

  /** @type {Position[][][]} */
  const leadsTo = []; // by the computer's position and question: a few hundred, each met thousands of times

  /** The boards that the computer's next question may leave it: none if it names a face, and one for a known card. @param {Position} reader @param {Position} computer */
  function afterItsTurn(reader, computer) {
    const move = computerMove(reader, computer);
    if (move === NAME) return [];
    leadsTo[computer.number] ??= [];
    leadsTo[computer.number][move] ??= sidesOf(computer, move).filter(
      (side) => held === undefined || stands(side, held),
    );
    return leadsTo[computer.number][move];
  }

  /** @type {Wins} */
  const winsOnReadersTurn = remembered(full.number + 1, (reader, computer) => {
    let best = rules === "guess" ? 1 : 0; // a name is right for one of the reader's faces
    if (computer.count === 1) return best;
    for (const sides of reader.splits) {
      const first = winsOnComputersTurn(sides[0], computer);
      if (first + sides[1].count > best) best = Math.max(best, first + winsOnComputersTurn(sides[1], computer));
      if (best === reader.count) break; // nothing beats a sure win
    }
    return best;
  });

  /** @type {Wins} */
  const winsOnComputersTurn = remembered(full.number + 1, (reader, computer) => {
    if (rules === "narrow" && reader.count === 1) return 1;
    const left = afterItsTurn(reader, computer);
    if (left.length === 0) return reader.count * (1 - 1 / computer.count); // it names one of its faces at random
    if (left.length === 1) return winsOnReadersTurn(reader, left[0]);
    return left.reduce((sum, side) => sum + side.count * winsOnReadersTurn(reader, side), 0) / computer.count;
  });

  /** The reader's chance with best play, or after a question with these sides. @param {Boards} boards @param {Position[]} [sides] */
  function chance({ reader, computer }, sides) {
    if (!sides) return winsOnReadersTurn(reader, computer) / reader.count;
    if (sides.length === 0) return 1 / reader.count; // naming a face has no sides
    return (winsOnComputersTurn(sides[0], computer) + winsOnComputersTurn(sides[1], computer)) / reader.count;
  }

  return { chance, afterItsTurn };
}

/** @typedef {ReturnType<typeof bestReply>} Reply */
