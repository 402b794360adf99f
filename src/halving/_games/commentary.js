// A duel, put into words.

/** A chance, with enough decimals to tell it from 0, from 1 and from another. @param {number} chance @param {number} other */
function percent(chance, other = chance) {
  const rivals = [0, 1, other].filter((rival) => Math.abs(rival - chance) > ROUNDING);
  if (chance === 0 || chance === 1) return `${100 * chance}%`;
  let decimals = 1;
  while (rivals.some((rival) => (100 * rival).toFixed(decimals) === (100 * chance).toFixed(decimals))) decimals += 1;
  return `${(100 * chance).toFixed(decimals)}%`;
}

/** "5 yes, 19 no". @param {Position[]} sides */
function split([yes, no]) {
  return `${yes.count} yes, ${no.count} no`;
}

/** @param {string} text */
function alarm(text) {
  return element("span", { class: "hg-gamble" }, text);
}

/** @param {string[]} names @param {string[]} questions */
function commentator(names, questions) {
  /** @param {Move} made @returns {Child[]} */
  function lead({ player, move, gamble, sides, boards }) {
    if (player === "reader") return [move === NAME ? "You name " : "You ask: "];
    if (!gamble) return [move === NAME ? "The computer names " : "The computer asks: "];
    const gambles = alarm("gambles");
    if (move !== NAME) return ["The computer thinks it is behind, so it ", gambles, ` (${split(sides)}): `];
    // It has no other reason: against two faces or more, to ask now and name next turn does at least as well.
    const reason = "The computer would lose next turn, as you have one face left. So it ";
    return [reason, gambles, ` on a name, with a chance of 1 in ${boards.computer.count}: `];
  }

  /** @param {Move} made */
  function move(made) {
    const outcome =
      made.move === NAME
        ? [bold(names[made.named]), made.yes ? ". Right." : ". Wrong."]
        : [
            bold(questions[made.move]),
            ` ${made.yes ? "Yes" : "No"}, which leaves ${made.sides[made.yes ? 0 : 1].count}.`,
          ];
    return element("div", { "data-player": made.player }, ...lead(made), ...outcome);
  }

  /** @param {Match} match */
  function result({ winner, targets, playbook }) {
    const won = winner === "reader";
    const how = playbook.rules === "narrow" ? `${won ? "You" : "It"} got down to one face first. ` : "";
    const same = targets.reader === targets.computer ? ", the same as yours" : "";
    const face = ["The computer's face was ", bold(names[targets.reader]), `${same}.`];
    return box("hg-result", bold(won ? "You win! " : "The computer wins. "), how, ...face);
  }

  /** What the reader is to do now. @param {Match} match @returns {Child[]} */
  function task(match) {
    const naming = match.playbook.rules === "guess";
    const { reader, computer } = match.boards;
    const chance = `Your chance to win is ${percent(match.chance())}.`;
    if (match.chance() === 0) return ["No question can win now: the computer will know your face first."];
    if (match.isLastChance()) {
      return [alarm("Last chance!"), ` It will know your face next turn, so get down to one face now. ${chance}`];
    }
    if (computer.count === 1 && reader.count > 1) return [alarm("Name a face now!"), ` It knows yours. ${chance}`];
    if (match.turns().length > 0) return [`Your turn. ${chance}`];
    const goal = naming
      ? "Ask questions, then name it. Naming takes a turn, and a wrong name loses."
      : "Ask questions. The first to get down to one face wins.";
    const held = bold(names[match.targets.computer]);
    const key = "A question's number counts its yeses.";
    return ["You hold ", held, `. The computer's face may be the same. ${goal} ${key}`];
  }

  /** What has happened since the reader last had to choose, and then what comes next. @param {Match} match */
  function news(match) {
    const since = match.history.map((made) => made.player).lastIndexOf("reader");
    const lines = match.history.slice(Math.max(since, 0)).map(move);
    return [...lines, match.winner ? result(match) : box("", ...task(match))];
  }

  return { move, news };
}
