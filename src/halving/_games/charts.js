// Bisection's ECDF and histogram. Across the page they are laid out in percentages, so they fit any width
// while their type keeps its size.

const CHART = { left: 13, right: 98, top: 14, bottom: 150, height: 190 };

/** Return how many words take 1, 2, ... guesses: 1, 2, 4, ... until the words run out. @param {number} size */
function bisectionCounts(size) {
  const counts = [];
  for (let left = size, level = 1; left > 0; left -= level, level *= 2) counts.push(Math.min(level, left));
  return counts;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {Child[]} children */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * Return axes for 1 to `worst` guesses and for shares up to `most` per cent, with the mean marked.
 * @param {string} title
 * @param {number} worst
 * @param {number} mean
 * @param {number} most
 */
function chartAxes(title, worst, mean, most) {
  const slot = (CHART.right - CHART.left) / worst;
  /** @param {number} guesses */
  const x = (guesses) => `${CHART.left + (guesses - 0.5) * slot}%`;
  /** @param {number} share */
  const y = (share) => CHART.bottom - ((100 * share) / most) * (CHART.bottom - CHART.top);
  const svg = shape("svg", { role: "img", "aria-label": title, style: `height: ${CHART.height}px` });

  for (let percent = 0; percent <= most; percent += most > 60 ? 25 : 10) {
    const level = y(percent / 100);
    svg.append(shape("line", { class: "hg-rule", x1: x(0.5), x2: x(worst + 0.5), y1: level, y2: level }));
    svg.append(shape("text", { x: x(0.5), dx: -4, y: level + 4, "text-anchor": "end" }, `${percent}%`));
  }
  const every = worst > 20 ? 5 * Math.ceil(worst / 50) : Math.ceil(worst / 10);
  for (let guesses = every; guesses <= worst; guesses += every) {
    svg.append(shape("text", { x: x(guesses), y: CHART.bottom + 16 }, String(guesses)));
  }
  const marks = shape("g", {});
  svg.append(
    marks,
    shape("line", { class: "hg-mean", x1: x(mean), x2: x(mean), y1: CHART.top - 2, y2: CHART.bottom }),
    shape("text", { x: x(mean), y: CHART.top - 5 }, "mean"),
    shape("text", { x: x((worst + 1) / 2), y: CHART.height - 5 }, "Guesses"),
  );
  return { figure: box("hg-chart", bold(title), svg), marks, slot, x, y };
}

/**
 * @param {number[]} counts How many words take 1, 2, ... guesses.
 * @param {number} size
 * @param {number} mean
 * @param {number} [yours] The length of the reader's own game, to mark on the curve.
 */
function ecdfChart(counts, size, mean, yours) {
  const longest = Math.max(counts.length, yours ? Math.ceil(1.1 * yours) : 0); // with room for the label
  const title = `Words ${yours ? "that bisection finds" : "found"} within so many guesses`;
  const { figure, marks, x, y } = chartAxes(title, longest, mean, 100);
  const heights = [y(0)];
  let found = 0;
  for (let guesses = 1; guesses <= longest; guesses++) {
    found += counts[guesses - 1] ?? 0;
    const height = y(found / size);
    const end = Math.min(guesses + 1, longest + 0.5);
    marks.append(
      shape("line", { class: "hg-curve", x1: x(guesses), x2: x(guesses), y1: heights[guesses - 1], y2: height }),
      shape("line", { class: "hg-curve", x1: x(guesses), x2: x(end), y1: height, y2: height }),
    );
    heights.push(height);
  }
  if (yours) {
    const isAtTop = heights[yours] === y(1); // where the label would meet the mean's
    const offset = isAtTop ? { dx: 3, dy: 19, "text-anchor": "start" } : { dx: -4, dy: -8, "text-anchor": "end" };
    marks.append(
      shape("circle", { class: "hg-you", cx: x(yours), cy: heights[yours], r: 6 }),
      shape("text", { class: "hg-your-label", x: x(yours), y: heights[yours], ...offset }, "you"),
    );
  }
  return figure;
}

/** @param {number[]} counts @param {number} size @param {number} mean */
function histogramChart(counts, size, mean) {
  const most = Math.max(...counts) / size > 0.6 ? 100 : 60;
  const { figure, marks, slot, x, y } = chartAxes("Words that take exactly so many", counts.length, mean, most);
  for (const [i, count] of counts.entries()) {
    const height = Math.max(CHART.bottom - y(count / size), 1); // so that a single word shows
    const tip = shape("title", {}, `${counted(i + 1, "guess")}: ${counted(count, "word")}`);
    marks.append(shape("rect", { x: x(i + 0.6), width: `${0.8 * slot}%`, y: CHART.bottom - height, height }, tip));
  }
  return figure;
}
