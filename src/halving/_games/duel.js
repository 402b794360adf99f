// Guess Who against the computer: the two boards and the controls.

const RULES = {
  guess: "These are the “guess” rules. Naming a face takes a turn. The right name wins, and a wrong one loses.",
  narrow: "These are the “narrow” rules. Nobody names a face. The first to have one face left wins.",
};
const MODEL =
  "The computer follows the solver, which plays best among players who ignore their own card. Your chance, the " +
  "hints and the review use your card, which says how its questions will be answered. Nobody peeks.";
const TAGS = "A face's tag is how you do if the computer holds it.";
const KEY = "Tags assume that you follow the hints. A percentage is your chance, when a name at random ends the game.";

/**
 * @typedef {object} DuelData
 * @property {Rules} rules
 * @property {Record<Rules, Book>} books
 * @property {{text: string, yes: string}[]} questions
 * @property {Card[]} cards
 */

/** @param {HTMLElement} root @param {DuelData} data */
function duelGame(root, { rules, books, questions, cards }) {
  const positions = findPositions(
    cards.length,
    questions.map(({ yes }) => BigInt(yes)),
  );
  const playbooks = {
    guess: openPlaybook(positions, books.guess, "guess"),
    narrow: openPlaybook(positions, books.narrow, "narrow"),
  };
  const solvers = { guess: bestReply(playbooks.guess), narrow: bestReply(playbooks.narrow) };
  const names = cards.map(({ name }) => name);
  const texts = questions.map(({ text }) => text);
  const say = commentator(names, texts);
  const advise = coach(cards, texts);
  const score = { reader: 0, computer: 0 };
  /** @type {Match} */
  let match;

  const rulesMenu = element("select", {}, new Option("1 of 2: Name the face to win", "guess"));
  rulesMenu.add(new Option("2 of 2: Get down to one face to win", "narrow"));
  const starterMenu = element("select", {}, new Option("you", "reader"), new Option("the computer", "computer"));
  const faceMenu = element("select", { "aria-label": "Face to name" });
  const nameButton = button("Name it", () => play(NAME), "hg-main");
  const naming = box("hg-row", faceMenu, nameButton);
  const hintButton = button("Hint", showHint);
  const againButton = button("New game", offerDeal);
  const actions = box("hg-row hg-actions", naming, hintButton, againButton);
  const keepButton = button("Keep playing", () => settle(show), "hg-main");
  const dropButton = button("Drop it", () => settle(deal));
  const doubt = box("hg-row hg-actions", box("hg-doubt", "Drop this game?"), dropButton, keepButton);
  const askButtons = questions.map((_, question) => button("", () => play(question), "hg-ask"));

  const boards = { reader: cardBoard(cards, "hg-readers"), computer: cardBoard(cards, "hg-computers") };
  const tallies = { reader: box("hg-tally"), computer: box("hg-tally") };
  const [ruleNote, held, chance, why] = [box("hg-note"), box("hg-held"), box("hg-chance"), box("hg-why")];
  const [news, history] = [liveBox("hg-news"), box("hg-history")];
  const asking = element("div", { class: "hg-row hg-questions", role: "group", "aria-label": "Questions to ask" });
  const review = element("div", { class: "hg-review", role: "group", "aria-label": "Review" });

  /** Deal again, but ask first if that would drop a game in progress. */
  function offerDeal() {
    if (match.winner || match.turns().length === 0) return deal();
    [actions.hidden, doubt.hidden] = [true, false];
    keepButton.focus();
  }

  /** @param {() => void} outcome */
  function settle(outcome) {
    outcome();
    againButton.focus({ preventScroll: true });
  }

  /** @param {Partial<Record<Player, number>>} seats The cards to deal. Any left out are drawn at random. */
  function deal(seats = {}) {
    const chosen = rulesMenu.value === "guess" ? "guess" : "narrow";
    const starter = starterMenu.value === "computer" ? "computer" : "reader";
    match = new Match(playbooks[chosen], solvers[chosen], starter, seats);
    ruleNote.replaceChildren(RULES[chosen]);
    held.replaceChildren(cardElement(cards[match.targets.computer]));
    show();
  }

  /** @param {number} move */
  function play(move) {
    match.play(move, Number(faceMenu.value));
    if (match.winner) score[match.winner] += 1;
    show();
    if (match.winner) news.focus({ preventScroll: true }); // from there, Tab leads to New game
  }

  function show() {
    root.toggleAttribute("data-over", Boolean(match.winner));
    [rulesMenu.value, starterMenu.value] = [match.playbook.rules, match.starter];
    [actions.hidden, doubt.hidden] = [false, true];
    review.hidden = !match.winner;
    naming.hidden = match.playbook.rules === "narrow";
    news.replaceChildren(...say.news(match));
    review.replaceChildren(...(match.winner ? advise.review(match) : []));
    why.replaceChildren();
    for (const face of boards.reader.faces) delete face.dataset.outcome;
    history.replaceChildren(...match.history.map(say.move));
    showBoards();
    showMoves();
    showChance();
  }

  function showHint() {
    const turn = new Outlook(match, match.boards);
    const { words, moves } = advise.hint(turn);
    news.replaceChildren(box("hg-hint", bold("Hint: "), words), box("", TAGS));
    why.replaceChildren(...moves.map((choice) => advise.evidence(turn, choice)));
    for (const seat of seatsOf(match.boards.reader)) {
      tagFace(boards.reader.faces[seat], turn.winsAgainst(turn.best, seat));
    }
  }

  function showBoards() {
    const { reader, computer } = match.boards;
    boards.reader.show((seat) => stands(reader, seat));
    boards.computer.show((seat) => stands(computer, seat));
    boards.computer.mark("hg-chosen", (seat) => seat === match.targets.computer);
    tallies.reader.replaceChildren(bold("Your board"), `: ${reader.count} left`);
    tallies.computer.replaceChildren(bold("Computer's board"), `: ${computer.count} left`);
    preview(undefined);
  }

  function showMoves() {
    for (const [question, control] of askButtons.entries()) {
      const [yes] = match.winner ? [] : positions.sidesOf(match.boards.reader, question);
      const count = element("small", {}, yes ? String(yes.count) : "");
      control.replaceChildren(texts[question], " ", count);
      enable(control, Boolean(yes));
    }
    const options = seatsOf(match.boards.reader).map((seat) => new Option(names[seat], String(seat)));
    faceMenu.replaceChildren(...(options.length > 1 ? [new Option("Face…", "")] : []), ...options);
    againButton.classList.toggle("hg-main", Boolean(match.winner));
    showPick();
  }

  /** Ring the face that is about to be named or, at the end, the one that the computer held. */
  function showPick() {
    const picked = match.winner ? String(match.targets.reader) : faceMenu.value;
    boards.reader.mark("hg-chosen", (seat) => String(seat) === picked);
    enable(nameButton, picked !== "");
  }

  function showChance() {
    if (match.winner) {
      chance.replaceChildren(bold("Games won"), box("", `You ${score.reader}, the computer ${score.computer}`));
      return;
    }
    const share = match.chance();
    chance.replaceChildren(
      box("", "Your chance: ", bold(percent(share))),
      box("hg-bar", element("div", { style: `width: ${100 * share}%` })),
      box("hg-note", `That is for best play from here, holding ${names[match.targets.computer]}.`),
    );
  }

  /** Light up the faces that would answer yes to a question. @param {number | undefined} question */
  function preview(question) {
    const [yes] = question === undefined || match.winner ? [] : positions.sidesOf(match.boards.reader, question);
    boards.reader.mark("hg-lit", (seat) => Boolean(yes) && stands(yes, seat));
  }

  for (const [question, control] of askButtons.entries()) {
    for (const event of ["pointerenter", "focus"]) control.addEventListener(event, () => preview(question));
    for (const event of ["pointerleave", "blur"]) control.addEventListener(event, () => preview(undefined));
  }
  for (const [seat, face] of boards.reader.faces.entries()) {
    face.addEventListener("click", () => {
      if (naming.hidden || match.winner || !stands(match.boards.reader, seat)) return;
      faceMenu.value = String(seat);
      showPick();
      nameButton.focus({ preventScroll: true });
    });
  }
  faceMenu.addEventListener("change", showPick);
  for (const menu of [rulesMenu, starterMenu]) menu.addEventListener("change", offerDeal);

  const readersHeading = box("hg-row hg-spread", tallies.reader, wordsSwitch(cards, boards.reader.grid));
  asking.append(...askButtons);
  root.replaceChildren(
    box("hg-row hg-rules", labelled("Rules", rulesMenu)),
    box(
      "hg-table",
      box("hg-side hg-own", box("hg-tally", bold("Your face")), held),
      box("hg-side hg-rival", tallies.computer, boards.computer.grid),
      box("hg-side hg-faces", readersHeading, boards.reader.grid),
      news,
      box("hg-side hg-moves", actions, doubt, box("hg-stack", asking, review), why),
      chance,
    ),
    box("hg-note", KEY),
    box("hg-row", labelled("Who starts", starterMenu)),
    ruleNote,
    box("hg-note", MODEL),
    box("hg-note", "Each number counts your faces that would say yes. A question fades once you know its answer."),
    ...glossary(cards),
    element("details", { class: "hg-note" }, element("summary", {}, "Moves so far"), history),
  );
  news.tabIndex = -1;

  // A link can set the first deal, as in play.html?you=Sam&computer=Susan&rules=narrow&first=computer
  const link = new URLSearchParams(location.search);
  const seats = new Map(names.map((name, seat) => [name, seat]));
  rulesMenu.value = Object.keys(RULES).find((name) => name === link.get("rules")) ?? rules;
  if (link.get("first") === "computer") starterMenu.value = "computer";
  deal({ reader: seats.get(link.get("you") ?? ""), computer: seats.get(link.get("computer") ?? "") });
}
