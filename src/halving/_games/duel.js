// Guess Who against the computer: the two boards and the controls.

const RULES = {
  guess: "These are the “guess” rules. Naming a face takes a turn. The right name wins, and a wrong one loses.",
  narrow: "These are the “narrow” rules. Nobody names a face. The first to have one face left wins.",
};
const MODEL =
  "The computer plays best among players who ignore their own card, and it never peeks. Your chance, the hints and " +
  "the review use your card, which shows how its questions will be answered. They never look at the computer's card.";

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
  const cardUnseen = { guess: bestReply(playbooks.guess), narrow: bestReply(playbooks.narrow) };
  const [names, texts] = [cards.map(({ name }) => name), questions.map(({ text }) => text)];
  const [say, advise] = [commentator(names, texts), coach(texts)];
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
  const [ruleNote, held, chance] = [box("hg-note"), box("hg-held"), box("hg-chance")];
  const [news, history] = [liveBox("hg-news"), box("hg-history")];
  const asking = element("div", { class: "hg-row hg-questions", role: "group", "aria-label": "Questions to ask" });
  const review = element("div", { class: "hg-review", role: "group", "aria-label": "Review", tabindex: "-1" });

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

  function deal() {
    const playbook = playbooks[rulesMenu.value === "guess" ? "guess" : "narrow"];
    match = new Match(playbook, starterMenu.value === "reader" ? "reader" : "computer");
    ruleNote.replaceChildren(RULES[playbook.rules]);
    naming.hidden = playbook.rules === "narrow";
    held.replaceChildren(cardElement(cards[match.targets.computer]));
    show();
  }

  /** @param {number} move */
  function play(move) {
    match.play(move, Number(faceMenu.value));
    if (match.winner) score[match.winner] += 1;
    show();
    if (match.winner) review.focus({ preventScroll: true }); // it has taken the questions' place
  }

  function show() {
    root.toggleAttribute("data-over", Boolean(match.winner));
    [rulesMenu.value, starterMenu.value] = [match.playbook.rules, match.starter];
    [actions.hidden, doubt.hidden] = [false, true];
    review.hidden = !match.winner;
    news.replaceChildren(...say.news(match));
    review.replaceChildren(...(match.winner ? advise.review(match, cardUnseen[match.playbook.rules]) : []));
    history.replaceChildren(...match.history.map(say.move));
    showBoards();
    showMoves();
    showChance();
  }

  /** The hint follows the computer's last move, in a box that keeps its size. */
  function showHint() {
    const last = match.history.slice(-1).map(say.move);
    news.replaceChildren(...last, box("hg-hint", bold("Hint: "), advise.hint(match)));
    news.scrollTop = news.scrollHeight;
  }

  function showBoards() {
    const { reader, computer } = match.boards;
    boards.reader.show((seat) => stands(reader, seat));
    boards.computer.show((seat) => stands(computer, seat));
    boards.computer.mark("hg-chosen", (seat) => seat === match.targets.computer);
    tallies.reader.replaceChildren(bold("Your board"), `: ${reader.count} standing`);
    tallies.computer.replaceChildren(bold("Computer's board"), `: ${computer.count} standing`);
    preview(undefined);
  }

  function showMoves() {
    for (const [question, control] of askButtons.entries()) {
      const [yes] = match.winner ? [] : positions.sidesOf(match.boards.reader, question);
      const count = element("small", {}, yes ? String(yes.count) : "");
      control.replaceChildren(texts[question], " ", count);
      enable(control, Boolean(yes));
    }
    const options = match.standing("reader").map((seat) => new Option(names[seat], String(seat)));
    faceMenu.replaceChildren(...(options.length > 1 ? [new Option("Face…", "")] : []), ...options);
    enable(hintButton, !match.winner);
    againButton.classList.toggle("hg-main", Boolean(match.winner));
    showPick();
  }

  /** Ring the face that is about to be named or, at the end, the one that the computer held. */
  function showPick() {
    const picked = match.winner ? String(match.targets.reader) : faceMenu.value;
    boards.reader.mark("hg-chosen", (seat) => String(seat) === picked);
    enable(nameButton, !match.winner && picked !== "");
  }

  function showChance() {
    if (match.winner) {
      chance.replaceChildren(bold("Games won"), box("", `You ${score.reader}, the computer ${score.computer}`));
      return;
    }
    const { chance: share } = match.outlook().best;
    chance.replaceChildren(
      box("", "Your chance: ", bold(percent(share))),
      box("hg-bar", element("div", { style: `width: ${100 * share}%` })),
      box(
        "hg-note",
        `That is for a player who holds ${names[match.targets.computer]}, and makes no mistake from here.`,
      ),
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
      box("hg-side hg-moves", actions, doubt, box("hg-stack", asking, review)),
      chance,
    ),
    box("hg-row", labelled("Who starts", starterMenu)),
    ruleNote,
    box("hg-note", MODEL),
    box("hg-note", "Each number counts your faces that would say yes. A question fades once you know its answer."),
    ...glossary(cards),
    element("details", { class: "hg-note" }, element("summary", {}, "Moves so far"), history),
  );
  rulesMenu.value = rules;
  deal();
}
