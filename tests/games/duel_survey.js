// Play every deal with four kinds of reader, and note all that the coach says. test_duel_coach.py judges the notes.
// This runs after the duel's own scripts, in their scope.

function survey({ books, questions, cards }, rules) {
  const texts = questions.map(({ text }) => text);
  const names = cards.map(({ name }) => name);
  const positions = findPositions(
    cards.length,
    questions.map(({ yes }) => BigInt(yes)),
  );
  const playbook = openPlaybook(positions, books[rules], rules);
  const solver = bestReply(playbook);
  const advise = coach(
    names.map((name) => ({ name, words: [], portrait: "" })),
    texts,
  );
  const workOut = bestReply;
  const notes = { hints: new Map(), reviews: new Map(), won: { reader: 0, computer: 0 } };
  const keyOfTurn = (match, boards) => [match.targets.computer, boards.reader.number, boards.computer.number].join();

  /** The move that the hint's words tell the reader to make. */
  const hinted = new Map();
  function followHint(match) {
    const key = keyOfTurn(match, match.boards);
    if (!hinted.has(key)) {
      const { words, moves } = advise.hint(new Outlook(match, match.boards));
      hinted.set(key, words.includes("is lost") ? moves[0].move : texts.indexOf(/^try “(.*?)”/.exec(words)?.[1]));
    }
    return hinted.get(key);
  }

  /** A finished game's worth. One that ended with a name is worth the chance of that name. */
  function worth({ history, winner }) {
    const { player, move, boards } = history.at(-1);
    if (move !== NAME) return Number(winner === "reader");
    return player === "reader" ? 1 / boards.reader.count : 1 - 1 / boards.computer.count;
  }

  /** Really play a move against one face, and then follow the hints to the end. */
  function playOut(match, boards, move, seat) {
    const targets = { ...match.targets, reader: seat };
    const copy = Object.assign(Object.create(Match.prototype), match, { boards, targets, history: [], winner: null });
    for (copy.play(move); !copy.winner; ) copy.play(followHint(copy));
    return worth(copy);
  }

  /** Read evidence as it is shown, and put beside each face's tag what really happens. */
  function read(evidence, match, boards) {
    const title = evidence.firstChild.textContent;
    const move = texts.indexOf(title.slice(1, -1));
    const groups = [...evidence.querySelectorAll(".hg-outcomes")].map((group) => {
      const faces = [...group.children].map(({ textContent: name, dataset }) => [
        name,
        [dataset.outcome, playOut(match, boards, move, names.indexOf(name))],
      ]);
      return { words: move === NAME ? "" : group.previousSibling.textContent, faces: Object.fromEntries(faces) };
    });
    return { title, groups };
  }

  function place(match, { reader, computer }) {
    const [mine, theirs] = [reader, computer].map((board) => seatsOf(board).map((seat) => names[seat]));
    return { card: names[match.targets.computer], mine, theirs };
  }

  function noteHint(match) {
    const key = keyOfTurn(match, match.boards);
    if (notes.hints.has(key)) return;
    const turn = new Outlook(match, match.boards);
    const { words, moves } = advise.hint(turn);
    const shown = moves.map((choice) => read(advise.evidence(turn, choice), match, match.boards));
    notes.hints.set(key, { ...place(match, match.boards), words, shown });
  }

  /** Note the review of each move, as if it had been the game's only one. */
  function noteReview(match) {
    for (const { move, boards } of match.turns()) {
      const key = `${keyOfTurn(match, boards)},${move}`;
      if (notes.reviews.has(key)) continue;
      const page = box("", ...advise.review({ ...match, turns: () => [{ move, boards }] }));
      notes.reviews.set(key, {
        ...place(match, boards),
        move: texts[move] ?? "",
        praised: page.textContent.startsWith("Every move was best"),
        lines: [...(page.querySelector(".hg-verdict")?.childNodes ?? [])].map((line) => line.textContent),
        shown: [...page.querySelectorAll(".hg-evidence")].map((evidence) => read(evidence, match, boards)),
      });
    }
  }

  /** A reader who picks at random among the moves with the most of one measure. */
  function preferring(measure) {
    return (match) => {
      const { choices } = new Outlook(match, match.boards);
      const most = bestBy(choices, measure)[measure];
      return anyOf(choices.filter((choice) => choice[measure] > most - ROUNDING)).move;
    };
  }

  const anyMove = (match) => anyOf(new Outlook(match, match.boards).choices).move;

  for (const held of names.keys()) {
    const reply = workOut(playbook, held);
    bestReply = () => reply; // kept from one deal to the next, to save time
    for (const rival of names.keys()) {
      for (const starter of ["reader", "computer"]) {
        for (const reader of [followHint, preferring("withoutCard"), preferring("smaller"), anyMove]) {
          const match = new Match(playbook, solver, starter, { reader: held, computer: rival });
          while (!match.winner) {
            noteHint(match);
            match.play(reader(match), anyOf(seatsOf(match.boards.reader)));
          }
          noteReview(match);
          if (reader === followHint) notes.won[starter] += worth(match);
        }
      }
    }
  }
  return JSON.stringify({ hints: [...notes.hints.values()], reviews: [...notes.reviews.values()], won: notes.won });
}
