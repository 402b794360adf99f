// The frame of a game in which the reader only answers. The list of answers so far is its only state.

/**
 * @typedef {object} Turn
 * @property {Child[]} prompt
 * @property {string[]} allowed The answers that can come next: none, once the game is over.
 * @property {Child[]} [offers] Further controls, for putting a wrong answer right.
 */

/**
 * Lay out a prompt, the answer buttons, Undo and Restart, and a scene below them.
 * @param {HTMLElement} root
 * @param {string[]} choices
 * @param {Child[]} scene
 * @param {(answers: string[], goBackTo: (turn: number) => void) => Turn} play Redraws the scene for these answers.
 * @returns {HTMLElement} The prompt.
 */
function answerGame(root, choices, scene, play) {
  /** @type {string[]} */
  let answers = [];
  const prompt = liveBox("hg-prompt");
  const buttons = choices.map((choice) => button(choice, () => show([...answers, choice]), "hg-main"));
  const undo = button("Undo", () => show(answers.slice(0, -1)));
  const restart = button("Restart", () => show([]));
  const offers = box("hg-row hg-offers");

  /** Put a question again, counting from 1. The offer that was pressed goes, so the focus moves. @param {number} turn */
  function goBackTo(turn) {
    show(answers.slice(0, turn - 1));
    buttons[0].focus({ preventScroll: true });
  }

  /** @param {string[]} given */
  function show(given) {
    answers = given;
    const turn = play(answers, goBackTo);
    prompt.replaceChildren(...turn.prompt);
    offers.replaceChildren(...(turn.offers ?? []));
    offers.hidden = !offers.hasChildNodes();
    for (const [i, choice] of choices.entries()) enable(buttons[i], turn.allowed.includes(choice));
    for (const control of [undo, restart]) enable(control, answers.length > 0);
    root.toggleAttribute("data-over", turn.allowed.length === 0);
  }

  const controls = box("hg-row", box("hg-row", ...buttons), box("hg-row", undo, restart));
  root.replaceChildren(prompt, controls, offers, ...scene);
  show([]);
  return prompt;
}
