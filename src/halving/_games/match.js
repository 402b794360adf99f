// One game of Guess Who between the reader and the computer: the deal, the turns, and who wins.

/** @typedef {"reader" | "computer"} Player */
/** @typedef {Record<Player, Position>} Boards The faces that each player has standing. */

/**
 * @typedef {object} Move
 * @property {Player} player
 * @property {number} move A question's index, or NAME.
 * @property {number} named The seat of the face named, if one was.
 * @property {boolean} yes The answer, or whether the name was right.
 * @property {Boards} boards As they stood before the move.
 * @property {Position[]} sides The player's board after a yes and after a no. Naming a face has none.
 * @property {boolean} gamble
 */

/** @template Item @param {Item[]} items */
function anyOf(items) {
  return items[Math.floor(Math.random() * items.length)];
}

class Match {
  /** @param {Playbook} playbook @param {Reply} solver @param {Player} starter @param {Partial<Record<Player, number>>} held */
  constructor(playbook, solver, starter, held) {
    const { positions } = playbook;
    this.positions = positions;
    this.playbook = playbook;
    this.solver = solver;
    this.starter = starter;
    /** @type {Boards} */
    this.boards = { reader: positions.full, computer: positions.full };
    /** The face that each player is looking for. They come from two packs, so they may be the same. */
    this.targets = {
      computer: held.reader ?? anyOf(seatsOf(positions.full)),
      reader: held.computer ?? anyOf(seatsOf(positions.full)),
    };
    this.withCard = bestReply(playbook, this.targets.computer);
    /** @type {Move[]} */
    this.history = [];
    /** @type {Player | undefined} */
    this.winner = playbook.rules === "narrow" && positions.full.count === 1 ? starter : undefined;
    if (starter === "computer") this.reply();
  }

  /** The reader's chance now, for the card held. */
  chance() {
    return this.withCard.chance(this.boards);
  }

  /** The reader's moves so far. */
  turns() {
    return this.history.filter((made) => made.player === "reader");
  }

  /** Whether the computer's next question will win, unless the reader gets down to one face first. */
  isLastChance() {
    const { reader, computer } = this.boards;
    const unfinished = reader.splits.flat().filter((side) => side.count > 1);
    const next = unfinished.flatMap((side) => this.withCard.afterItsTurn(side, computer));
    return this.playbook.rules === "narrow" && next.length > 0 && next.every((left) => left.count === 1);
  }

  /** Play the reader's move and the computer's reply. @param {number} move @param {number} named */
  play(move, named = 0) {
    this.apply("reader", move, named);
    this.reply();
  }

  reply() {
    if (this.winner) return;
    const { reader, computer } = this.boards;
    const move = this.playbook.computerMove(reader, computer);
    const made = this.apply("computer", move, move === NAME ? anyOf(seatsOf(computer)) : 0);
    made.gamble = this.playbook.gambles(reader, computer);
  }

  /** @param {Player} player @param {number} move @param {number} named */
  apply(player, move, named) {
    const [boards, target] = [this.boards, this.targets[player]];
    const sides = move === NAME ? [] : this.positions.sidesOf(boards[player], move);
    const yes = move === NAME ? named === target : stands(sides[0], target);
    /** @type {Move} */
    const made = { player, move, named, yes, boards, sides, gamble: false };
    if (move === NAME) {
      const other = player === "reader" ? "computer" : "reader";
      this.winner = yes ? player : other;
    } else {
      this.boards = { ...boards, [player]: sides[yes ? 0 : 1] };
      if (this.playbook.rules === "narrow" && this.boards[player].count === 1) this.winner = player;
    }
    this.history.push(made);
    return made;
  }
}
