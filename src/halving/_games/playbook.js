// The positions of a duel, and the computer's moves, looked up in the table that playbook.py makes.
// Nothing here is told either player's face.

/** @typedef {"guess" | "narrow"} Rules */
/** @typedef {Record<"moves" | "gambles", Record<number, number[]>>} Book */

/**
 * @typedef {object} Position The faces that one player has standing.
 * @property {bigint} mask Bit i is set if the i-th face stands.
 * @property {number} count
 * @property {number} number Its place among all positions, by count and then by mask.
 * @property {Position[][]} splits The two sides of each different split that a question can make.
 */

const NAME = -1; // the move that names a face. Any other move is the index of a question.

/** @param {bigint} mask */
function countFaces(mask) {
  return mask.toString(2).replaceAll("0", "").length;
}

const EXACT = 2n ** 53n; // a Number holds every whole number below this

/** A mask as a key. A Map is slow with bigints, whose hash takes only their lowest bits. @param {bigint} mask */
function keyOf(mask) {
  return mask < EXACT ? Number(mask) : mask.toString(32);
}

/** @param {Position} position @param {number} seat */
function stands(position, seat) {
  return ((position.mask >> BigInt(seat)) & 1n) === 1n;
}

/** The seats of the faces that stand. @param {Position} position */
function seatsOf(position) {
  return [...Array(position.mask.toString(2).length).keys()].filter((seat) => stands(position, seat));
}

/**
 * Find every position that the questions can reach from the full board.
 * @param {number} faces
 * @param {bigint[]} questions For each, the faces that answer yes.
 */
function findPositions(faces, questions) {
  /** @type {Map<number | string, Position>} */
  const found = new Map();

  /** @param {bigint} mask @param {bigint[]} useful @returns {Position} */
  function visit(mask, useful) {
    const key = keyOf(mask);
    let position = found.get(key);
    if (!position) {
      const lowest = mask & -mask; // of a split's two sides, keep the one without this face
      /** @type {Map<number | string, bigint>} */
      const different = new Map();
      for (const yes of useful) {
        const side = yes & lowest ? mask & ~yes : mask & yes;
        if (side) different.set(keyOf(side), side);
      }
      const sides = [...different.values()];
      const splits = sides.map((side) => [visit(side, sides), visit(mask ^ side, sides)]);
      position = { mask, count: countFaces(mask), number: 0, splits };
      found.set(key, position);
    }
    return position;
  }

  const full = visit((1n << BigInt(faces)) - 1n, questions);
  const inOrder = [...found.values()].sort((a, b) => a.count - b.count || (a.mask < b.mask ? -1 : 1));
  for (const [number, position] of inOrder.entries()) position.number = number;

  /** The positions after a yes and after a no: none, if the question splits nothing. @param {Position} position @param {number} question */
  function sidesOf(position, question) {
    const [yes, no] = [questions[question], ~questions[question]].map((side) => found.get(keyOf(position.mask & side)));
    return yes && no ? [yes, no] : [];
  }

  return { full, sidesOf, moves: [...questions.keys()] };
}

/** @typedef {ReturnType<typeof findPositions>} Positions */

/** @param {number[]} runs @param {Position} reader */
function lookUp(runs, reader) {
  let run = 0;
  while (run + 2 < runs.length && runs[run + 2] <= reader.number) run += 2;
  return runs[run + 1];
}

/** @param {Positions} positions @param {Book} book @param {Rules} rules */
function openPlaybook(positions, book, rules) {
  /** @param {Position} reader @param {Position} computer */
  function computerMove(reader, computer) {
    return lookUp(book.moves[computer.number], reader);
  }

  /** Whether the computer's move is a gamble, as naming one of several faces always is. @param {Position} reader @param {Position} computer */
  function gambles(reader, computer) {
    if (computerMove(reader, computer) === NAME) return computer.count > 1;
    return lookUp(book.gambles[computer.number] ?? [], reader) === 1;
  }

  return { positions, rules, computerMove, gambles };
}

/** @typedef {ReturnType<typeof openPlaybook>} Playbook */
