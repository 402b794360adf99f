// What bisection costs for any size of dictionary. Up to 10^12 words, every count and total is exact in a double.

const LONGEST_DENOMINATOR = 100; // past this, a fraction says less than its decimal

/** "17/7 = 2.4286" in lowest terms, or only the decimal. @param {number} total @param {number} size */
function withDecimal(total, size) {
  const divisor = commonDivisor(total, size);
  if (divisor === size) return String(total / size);
  const decimal = (total / size).toFixed(4);
  return size / divisor > LONGEST_DENOMINATOR ? decimal : `${total / divisor}/${size / divisor} = ${decimal}`;
}

/** The greatest, by Euclid's method. @param {number} a @param {number} b @returns {number} */
function commonDivisor(a, b) {
  return b === 0 ? a : commonDivisor(b, a % b);
}

/** @param {HTMLElement} root @param {{size: number, largest: number}} data */
function sizeGame(root, data) {
  const entry = element("input", { type: "text", size: "16", spellcheck: "false" });
  const powers = { min: "0", max: String(Math.log10(data.largest)), step: "0.05" };
  const slider = element("input", { type: "range", "aria-label": "Words, on a log scale", ...powers });
  const verdict = liveBox("hg-verdict");
  const charts = box("hg-charts");

  /** @param {number} size */
  function show(size) {
    const counts = bisectionCounts(size);
    const total = counts.reduce((sum, count, i) => sum + count * (i + 1), 0);
    const mean = `${withDecimal(total, size)} ${total === size ? "guess" : "guesses"}`;
    const last = `${counted(counts[counts.length - 1], "word")} in the last bar`;
    verdict.replaceChildren(bold(counted(size, "word")), `: mean ${mean}, at most ${counts.length}, with ${last}.`);
    charts.replaceChildren(ecdfChart(counts, size, total / size), histogramChart(counts, size, total / size));
    entry.value = withCommas(size);
    entry.setAttribute("aria-invalid", "false");
    slider.setAttribute("aria-valuetext", counted(size, "word"));
  }

  /** @param {number} size */
  function choose(size) {
    if (Number.isInteger(size) && size >= 1 && size <= data.largest) {
      slider.value = String(Math.log10(size));
      show(size);
    } else {
      entry.setAttribute("aria-invalid", "true");
      const wanted = `a whole number from 1 to 10^${powers.max}, such as 1,000,000 or 1e6 or 2^20`;
      verdict.replaceChildren(`“${entry.value}” is not a size that fits. Type ${wanted}.`);
      charts.replaceChildren();
    }
  }

  entry.addEventListener("change", () => choose(Number(readWhole(entry.value))));
  slider.addEventListener("input", () => show(Math.round(10 ** slider.valueAsNumber)));
  root.replaceChildren(box("hg-row", labelled("Words", entry), slider), verdict, charts);
  choose(data.size);
}
