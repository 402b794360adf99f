// The reader's best reply to the computer as it plays. Nothing here is told the computer's card.
// The computer never looks at that card, so each of the reader's standing faces stays equally likely to be it.

/**
 * @typedef {object} Choice A move that the reader could make.
 * @property {number} move A question's index, or NAME.
 * @property {Position[]} sides The reader's board after a yes and after a no. Naming a face has none.
 * @property {number} smaller The faces on the smaller side, or 0 for naming a face.
 * @property {number} chance With best play afterwards.
 */

/** @typedef {(reader: Position, computer: Position) => number} Wins How many of the reader's faces win, on average. */

const ROUNDING = 1e-9; // chances that are this close are equal

/** @param {Choice} choice @param {Choice} other */
function beats(choice, other) {
  return choice.chance > other.chance + ROUNDING;
}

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
 * @param {number} [held] The seat of the reader's card. Leave it out for a reader who ignores the card.
 */
function bestReply({ positions, rules, computerMove }, held) {
  const { full, sidesOf, moves } = positions;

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

  /** The reader's moves: best first and, of equals, the most even. @param {Position} reader @param {Position} computer */
  function choices(reader, computer) {
    /** @type {Choice[]} */
    const all = rules === "guess" ? [{ move: NAME, sides: [], smaller: 0, chance: 1 / reader.count }] : [];
    for (const move of moves) {
      const sides = sidesOf(reader, move);
      if (sides.length === 0) continue;
      const wins = sides.map((side) => winsOnComputersTurn(side, computer));
      const smaller = Math.min(sides[0].count, sides[1].count);
      all.push({ move, sides, smaller, chance: (wins[0] + wins[1]) / reader.count });
    }
    return all.sort((a, b) => Number(beats(b, a)) - Number(beats(a, b)) || b.smaller - a.smaller);
  }

  return { choices, afterItsTurn };
}

/** @typedef {ReturnType<typeof bestReply>} Reply */
