// One turn of the reader's, as it is or was: what each move is worth for the card held, and how soon the computer
// will finish. It sees what the reader sees: both boards, and the reader's own card.

class Outlook {
  /** @param {Reply} reply @param {Boards} boards */
  constructor(reply, { reader, computer }) {
    this.reply = reply;
    this.reader = reader;
    this.computer = computer;
    this.choices = reply.choices(reader, computer);
    this.best = this.choices[0];
    /** The best of the most even splits. */
    this.halving = [...this.choices].sort((a, b) => b.smaller - a.smaller)[0];
  }

  /** The boards that a move may leave, if the game goes on, with the computer's after its next question. @param {Choice} choice */
  nextBoards(choice) {
    return choice.sides
      .filter((side) => side.count > 1)
      .flatMap((reader) => this.reply.afterItsTurn(reader, this.computer).map((computer) => ({ reader, computer })));
  }

  /** Whether the computer will know the reader's face after its next question, whatever the reader asks. */
  isThreatened() {
    const next = this.choices.flatMap((choice) => this.nextBoards(choice));
    return next.length > 0 && next.every(({ computer }) => computer.count === 1);
  }

  /** For each of the computer's turns to come, the boards that it may leave if best play follows a move. @param {Choice} choice */
  future(choice) {
    const turns = [];
    let boards = this.nextBoards(choice);
    while (boards.length > 0) {
      turns.push(boards);
      const searching = boards.filter(({ computer }) => computer.count > 1);
      boards = searching.map((pair) => new Outlook(this.reply, pair)).flatMap((next) => next.nextBoards(next.best));
    }
    return turns;
  }

  /** After a move, the fewest turns in which the computer may know the reader's face, or 0 if it never does. @param {Choice} choice */
  deadline(choice) {
    return 1 + this.future(choice).findIndex((boards) => boards.some(({ computer }) => computer.count === 1));
  }

  /** Whether one move leaves the computer more faces than another, at the first turn where they differ. @param {Choice} choice @param {Choice} other */
  slowsItDown(choice, other) {
    const [faces, rival] = [choice, other].map((move) => this.future(move).map(meanComputerFaces));
    const gaps = faces.slice(0, rival.length).map((mean, turn) => mean - rival[turn]);
    return (gaps.find((gap) => Math.abs(gap) > ROUNDING) ?? 0) > 0;
  }
}

/** Each pair of boards is as likely as the reader's is large. @param {Boards[]} boards */
function meanComputerFaces(boards) {
  const total = boards.reduce((sum, { reader, computer }) => sum + reader.count * computer.count, 0);
  return total / boards.reduce((sum, { reader }) => sum + reader.count, 0);
}
