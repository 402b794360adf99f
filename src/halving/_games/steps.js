// One game drawn as plots.search draws it: a row for each guess, magnified whenever little is left.

const ZOOM = 24n; // the view closes in once it is this many times wider than what is left
const MOST_TILES = 48n; // in a view of so few places, each has a tile of its own

/** How far across a view a place starts, as a percentage. @param {bigint} place @param {Span} view */
function across(place, view) {
  return `${Number(((place - view.start) * 100_000n) / sizeOf(view)) / 1000}%`;
}

/** The style that lays an element over a span, and keeps even the thinnest in sight. @param {Span} span @param {Span} view */
function lyingOver(span, view) {
  return `left: min(${across(span.start, view)}, 100% - 3px); width: ${across(view.start + sizeOf(span), view)}`;
}

/** A number for a narrow column: "1,000", or "1.2e15" if it is long. @param {bigint} number */
function briefly(number) {
  return number < 10n ** 10n ? withCommas(number) : Number(number).toExponential(1).replace("+", "");
}

/** What a guess ruled out, what it left, and the guess itself. @param {Step} step @param {Span} view */
function stepBar({ guess, before, after }, view) {
  /** @param {Span} span @param {string} paint */
  function painted(span, paint) {
    const isTiled = sizeOf(view) <= MOST_TILES && sizeOf(span) > 0n;
    const parts = isTiled
      ? Array.from({ length: Number(sizeOf(span)) }, (_, i) => spanAt(span.start + BigInt(i)))
      : [span];
    const classes = isTiled ? `${paint} hg-tile` : paint;
    return parts.map((part) => element("div", { class: classes, style: lyingOver(part, view) }));
  }

  if (guess.span.start < before.start || guess.span.stop > before.stop) return box("hg-aside", "nothing new");
  return box("hg-lane", ...painted(before, "hg-out"), ...painted(after, "hg-left"), ...painted(guess.span, "hg-guess"));
}

/**
 * @param {string} player
 * @param {Step[]} steps
 * @param {Subject} subject
 */
function stepsPicture(player, steps, subject) {
  /** @param {Span} view */
  function ends(view) {
    return box("hg-ends", ...subject.endsOf(view).map((end) => box("", end)));
  }

  let view = steps[0].before;
  const grid = box("hg-steps", box(""), box("hg-faded hg-flush", "guess"), box(""), ends(view));
  grid.append(box("hg-faded hg-flush", "left"));

  for (const [i, step] of steps.entries()) {
    const { guess, reply, before, after } = step;
    if (sizeOf(view) > ZOOM * sizeOf(before) && sizeOf(view) > 2n * ZOOM) {
      const funnel = ends(before);
      funnel.classList.add("hg-funnel");
      funnel.style.cssText = `--from: ${across(before.start, view)}; --to: ${across(before.stop, view)}`;
      grid.append(box(""), box(""), box("hg-aside", "zoom"), funnel, box(""));
      view = before;
    }
    const isFound = reply === "found";
    grid.append(
      box("hg-faded hg-flush", String(i + 1)),
      box("hg-flush hg-label", typeof guess.order === "bigint" ? briefly(guess.order) : guess.label),
      box("hg-reply", isFound ? bold("found") : subject.replies[reply]),
      stepBar(step, view),
      box("hg-flush hg-count", isFound ? "" : briefly(sizeOf(after))),
    );
  }
  return box("hg-picture", bold(`${player}: ${counted(steps.length, "guess")}`), grid);
}

function stepsKey() {
  const meanings = { "hg-guess": "guess", "hg-left": "still possible", "hg-out": "ruled out" };
  return box("hg-key", ...Object.entries(meanings).map(([paint, meaning]) => box("", box(paint), meaning)));
}
