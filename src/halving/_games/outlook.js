// One turn of the reader's, as it is or was: what each move is worth, and which faces it wins against.
// It uses what the reader sees: both boards, and the reader's own card.

/**
 * @typedef {object} Choice A move that the reader could make. Its chances are for best play afterwards.
 * @property {number} move A question's index, or NAME.
 * @property {Position[]} sides The reader's board after a yes and after a no. Naming a face has none.
 * @property {number} smaller The faces on the smaller side, or 0 for naming a face.
 * @property {number} withCard The chance for the card held.
 * @property {number} withoutCard The solver's chance, which ignores the card.
 */

const ROUNDING = 1e-9; // chances that are this close are equal

/** The choice with the most of the first measure. Later ones break ties. @param {Choice[]} choices @param {("smaller" | "withCard" | "withoutCard")[]} measures */
function bestBy(choices, ...measures) {
  let tied = choices;
  for (const measure of measures) {
    const most = Math.max(...tied.map((choice) => choice[measure]));
    tied = tied.filter((choice) => choice[measure] > most - ROUNDING);
  }
  return tied[0];
}

class Outlook {
  /** @param {Match} match @param {Boards} boards */
  constructor(match, boards) {
    const { positions, rules } = match.playbook;
    this.match = match;
    this.boards = boards;
    this.choices = [NAME, ...positions.moves].flatMap((move) => {
      const sides = move === NAME ? [] : positions.sidesOf(boards.reader, move);
      const allowed = move === NAME ? rules === "guess" : sides.length > 0;
      if (!allowed) return [];
      const smaller = move === NAME ? 0 : Math.min(sides[0].count, sides[1].count);
      const withCard = match.withCard.chance(boards, sides);
      return [{ move, sides, smaller, withCard, withoutCard: match.solver.chance(boards, sides) }];
    });
    this.best = bestBy(this.choices, "withCard", "withoutCard", "smaller");
    this.solvers = bestBy(this.choices, "withoutCard", "withCard", "smaller");
    this.halving = bestBy(this.choices, "smaller", "withCard");
  }

  /**
   * The chance that a move wins if the computer holds one face, and the reader follows the hints from then on.
   * It is 1 or 0, unless the game ends with a name picked at random.
   * @param {Choice} choice @param {number} seat @returns {number}
   */
  winsAgainst({ sides }, seat) {
    const { playbook, withCard } = this.match;
    const reader = sides.find((side) => stands(side, seat));
    if (!reader) return 1 / this.boards.reader.count;
    if (playbook.rules === "narrow" && reader.count === 1) return 1;
    const [computer] = withCard.afterItsTurn(reader, this.boards.computer);
    if (!computer) return 1 - 1 / this.boards.computer.count;
    if (playbook.rules === "narrow" && computer.count === 1) return 0;
    const next = new Outlook(this.match, { reader, computer });
    return next.winsAgainst(next.best, seat);
  }
}
