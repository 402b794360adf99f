// The frame of a game in which the reader guesses, and two bounds close in on the secret.

/**
 * @typedef {object} Subject What is being guessed: numbers or words.
 * @property {string} noun "number" or "word".
 * @property {bigint} size
 * @property {{lower: string, higher: string}} replies
 * @property {Record<string, string>} keyboard Attributes that choose a phone's keyboard.
 * @property {Child[][]} opening The host's first words: a headline, and a line below it.
 * @property {() => Host} newHost
 * @property {(typed: string) => Guess | string} read Returns a guess, or the reason why this text is none.
 * @property {(view: Span) => string[]} endsOf What to write at the two ends of a bar.
 * @property {(reply: HostReply, guess: Guess) => Child[]} tell A reply in full, such as "higher than 500".
 * @property {(bounds: Bounds, left: Span) => Fence} fence
 * @property {(left: Span) => Child[]} [hint]
 * @property {(steps: Step[], host: Host) => Ending} ending
 */

/**
 * @typedef {{higher?: Guess, lower?: Guess}} Bounds The closest guess to have had each reply.
 * @typedef {{low: Child[], secret: string[], high: Child[]}} Fence The bounds in words, and the secret's tiles.
 * @typedef {{remark: string, verdict: Child[], beside: HTMLElement}} Ending `beside` goes next to the reader's game.
 */

/** Two bounds, the secret between them, and a bar of all that is left. @param {Span} whole @param {string} noun */
function fenceBoard(whole, noun) {
  const low = box("hg-low");
  const secret = box("hg-secret");
  const high = box("hg-high");
  const bar = box("hg-left");
  const tally = box("hg-note hg-tally");

  /** @param {Fence} fence @param {Span} left */
  function show(fence, left) {
    low.replaceChildren(...fence.low);
    secret.replaceChildren(...fence.secret.map((tile) => box(tile === "?" ? "" : "hg-known", tile)));
    high.replaceChildren(...fence.high);
    bar.style.cssText = lyingOver(left, whole);
    tally.replaceChildren(`${counted(sizeOf(left), noun)} left`);
  }

  return { board: box("hg-fence", low, secret, high, box("hg-lane hg-out", bar), tally), show };
}

/** Return the earlier guess that makes this one a waste, if any. @param {Guess} guess @param {Bounds} bounds */
function alreadyKnown(guess, { higher, lower }) {
  if (higher && guess.order <= higher.order) return higher;
  if (lower && guess.order >= lower.order) return lower;
  return undefined;
}

/** @param {HTMLElement} root @param {Subject} subject @param {Child[]} footnotes */
function guessGame(root, subject, ...footnotes) {
  const whole = { start: 0n, stop: subject.size };
  let host = subject.newHost();
  let left = whole;
  /** @type {Step[]} */
  let steps = [];
  /** @type {Bounds} */
  let bounds = {};

  const speech = liveBox("hg-speech");
  speech.tabIndex = -1;
  const fence = fenceBoard(whole, subject.noun);
  const entry = element("input", {
    type: "text",
    "aria-label": "Your guess",
    placeholder: `A ${subject.noun}`,
    ...subject.keyboard,
  });
  const guessButton = button("Guess", submit, "hg-main");
  const { hint } = subject;
  const hintButtons = hint ? [button("Hint", () => say(["Here is a hint."], hint(left)))] : [];
  const againButton = button("New game", playAgain);
  const verdict = box("hg-ending");
  const pictures = box("hg-pictures-of-games");

  /** @param {Child[]} headline @param {Child[]} detail */
  function say(headline, detail) {
    speech.replaceChildren(box("hg-headline", ...headline), " ", box("", ...detail));
  }

  function start() {
    host = subject.newHost();
    left = whole;
    steps = [];
    bounds = {};
    entry.value = "";
    say(subject.opening[0], subject.opening[1]);
    show(undefined);
  }

  function playAgain() {
    start();
    entry.focus({ preventScroll: true });
  }

  function submit() {
    const guess = subject.read(entry.value);
    entry.focus({ preventScroll: true });
    if (typeof guess === "string") {
      say(["That costs you no turn."], [guess]);
      entry.select();
    } else {
      entry.value = "";
      play(guess);
    }
  }

  /** @param {Guess} guess */
  function play(guess) {
    const step = takeStep(host, left, guess);
    steps.push(step);
    left = step.after;
    if (step.reply === "found") return finish(guess);

    const known = alreadyKnown(guess, bounds);
    if (!known) bounds[step.reply] = guess;
    const ruledOut = sizeOf(step.before) - sizeOf(step.after);
    const share = `${ruledOut ? withCommas(ruledOut) : "none"} of the ${counted(sizeOf(step.before), subject.noun)}`;
    const remark = known
      ? ["An easy slip: you already knew that it is ", ...subject.tell(step.reply, known), ". Aim between the bounds."]
      : [`Guess ${steps.length} ruled out ${share} left.`];
    say([`My ${subject.noun} is `, ...subject.tell(step.reply, guess), "."], remark);
    show(undefined);
  }

  /** @param {Guess} guess */
  function finish(guess) {
    const ending = subject.ending(steps, host);
    say(["Yes, it is ", bold(guess.label), "!"], [`You took ${counted(steps.length, "guess")}. ${ending.remark}`]);
    speech.focus({ preventScroll: true }); // a phone puts its keyboard away, and Tab leads to New game
    show(ending);
  }

  /** @param {Ending | undefined} ending */
  function show(ending) {
    const isOver = ending !== undefined;
    root.toggleAttribute("data-over", isOver);
    for (const control of [entry, guessButton, ...hintButtons]) control.disabled = isOver;
    againButton.classList.toggle("hg-main", isOver);

    const posts = subject.fence(bounds, left);
    if (isOver) posts.secret = [steps[steps.length - 1].guess.label];
    fence.show(posts, left);

    verdict.hidden = !isOver;
    verdict.replaceChildren(...(ending?.verdict ?? []));
    pictures.hidden = steps.length === 0;
    pictures.replaceChildren();
    if (steps.length > 0) pictures.append(box("", stepsPicture("You", steps, subject), stepsKey()));
    if (ending) pictures.append(ending.beside);
  }

  entry.addEventListener("keydown", (event) => {
    const isPlainEnter = event.key === "Enter" && !(event.shiftKey || event.ctrlKey || event.metaKey);
    if (isPlainEnter && !event.isComposing && !event.repeat) submit();
  });
  const controls = box("hg-entry", entry, guessButton, ...hintButtons, againButton);
  root.replaceChildren(speech, fence.board, controls, verdict, pictures, ...footnotes);
  start();
}

/** How the reader's number of guesses compares with bisection's. @param {number} yours @param {number} bisections */
function againstBisection(yours, bisections) {
  if (yours === bisections) return "So did bisection.";
  return yours < bisections ? `That beats bisection's ${bisections}!` : `Bisection takes ${bisections}.`;
}
