// The reader thinks of a face, and a tree finds it.

/** @param {HTMLElement} root @param {{cards: Card[], steps: number[], labels: string[]}} data */
function faceGame(root, { cards, steps, labels }) {
  const { nodes, seats } = readTree(steps, labels);
  const board = cardBoard(cards);
  const tally = box("hg-tally");
  const history = box("hg-history hg-note");
  const describe = wordsSwitch(cards, board.grid, hasPhotos(cards)); // a photograph shows no age, and no pet
  // Many faces scroll in a box of their own, so that the question and its buttons stay in sight.
  const faces = element("div", { class: "hg-scroll hg-gallery", tabindex: "0", role: "group", "aria-label": "Faces" });
  faces.append(board.grid);
  const scene = [box("hg-row hg-spread", tally, describe), faces, history, ...glossary(cards)];

  /** @param {TreeNode} node */
  const seatsBelow = (node) => seats.slice(node.first, node.first + node.count);

  /** Return the node of each question that was answered, and last the node that they lead to. @param {string[]} answers */
  function pathOf(answers) {
    const path = [nodes[0]];
    for (const [i, answer] of answers.entries()) path.push(path[i].branches[answer === "Yes" ? 0 : 1]);
    return path;
  }

  /** Scroll to a face's card, and return a verdict with its picture beside it. @param {number} seat @param {Child[]} words */
  function verdict(seat, ...words) {
    faces.scrollTop = board.faces[seat].offsetTop - board.faces[0].offsetTop;
    const { portrait } = cards[seat];
    const picture = portrait ? [element("img", { src: portrait, alt: "" })] : [];
    return box("hg-found", ...picture, box("", ...words));
  }

  /** Say which answer ruled out the reader's face. @param {number} seat @param {string[]} answers @param {(turn: number) => void} goBackTo */
  function explainSlip(seat, answers, goBackTo) {
    const path = pathOf(answers);
    const turn = path.findIndex((node) => !seatsBelow(node).includes(seat));
    const [given, right] = answers[turn - 1] === "Yes" ? ["yes", "no"] : ["no", "yes"];
    const { name } = cards[seat];
    const slip = `You said ${given} to question ${turn}, “${path[turn - 1].question}”`;
    prompt.replaceChildren(verdict(seat, `${slip} For `, bold(name), ` the answer is ${right}.`));
    board.show((other) => other === seat);
    board.mark("hg-chosen", (other) => other === seat);
    return button(`Undo answer ${turn}`, () => goBackTo(turn), "hg-main");
  }

  /** A button that opens a menu of the other faces. @param {number} found @param {(seat: number) => HTMLElement} explain */
  function notYours(found, explain) {
    const others = cards.flatMap(({ name }, seat) => (seat === found ? [] : [new Option(name, String(seat))]));
    const menu = element("select", {}, new Option("Face…", ""), ...others);
    menu.options[0].disabled = true;
    const remedy = box("");
    menu.addEventListener("change", () => remedy.replaceChildren(explain(Number(menu.value))));
    const offer = button("Not yours?", () => {
      offer.replaceWith(labelled("Yours was", menu), remedy);
      menu.focus({ preventScroll: true });
    });
    return offer;
  }

  const prompt = answerGame(root, ["Yes", "No"], scene, (answers, goBackTo) => {
    const path = pathOf(answers);
    const node = path[answers.length];
    const standing = new Set(seatsBelow(node));
    history.replaceChildren(...answers.flatMap((answer, i) => [`${path[i].question} `, bold(`${answer}.`), " "]));
    board.show((seat) => standing.has(seat));
    board.mark("hg-chosen", (seat) => node.count === 1 && standing.has(seat));
    tally.replaceChildren(`${withCommas(node.count)} standing`);

    if (node.question) {
      const lead = answers.length > 0 ? "" : "Think of a face below. ";
      return { prompt: [`${lead}Question ${answers.length + 1}: `, bold(node.question)], allowed: ["Yes", "No"] };
    }
    const found = seats[node.first];
    const closing = `, found in ${counted(answers.length, "question")}.`;
    const offers = cards.length > 1 ? [notYours(found, (seat) => explainSlip(seat, answers, goBackTo))] : [];
    return { prompt: [verdict(found, "Your face is ", bold(cards[found].name), closing)], allowed: [], offers };
  });
}
