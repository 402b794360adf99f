"""Bar charts of how long games last."""

import math
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from itertools import pairwise
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.colors import to_hex
from matplotlib.patches import Patch
from matplotlib.ticker import FixedLocator, MaxNLocator, NullLocator

from halving._checks.messages import Refusal
from halving._distribution import Distribution, expect_distribution
from halving._guesswho.strategies import compare
from halving._guesswho.tree import Tree
from halving.plots._labels import as_text, fit, line_count, with_fonts, write_below
from halving.plots._lettering import LARGER, LINE, ask_for_height, em, expect_axes, new_axes, room, width, wrap, write
from halving.plots._style import colours, subplots

MOST_MARKS = 60  # more lengths than this are drawn as one outline, without dots or gaps
TINY = 0.01  # a bar under this share of the tallest could be taken for none
STRATEGY_COLOURS = {"optimal": "C0", "greedy": "C1", "pessimistic": "C2", "optimistic": "C3", "asking names": "C4"}


def length_axis(ax: Axes, unit: object, across: float) -> None:
    """Give the horizontal axis its label, and as many whole-number ticks as fit."""
    longest = int(max(ax.get_xlim()))
    most = max(2, int(across / (0.7 + LARGER * width(f"{longest:,}"))))
    if ax.get_xscale() == "linear":
        ax.xaxis.set_major_locator(MaxNLocator(most, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    else:
        powers = [10**power for power in range(len(str(longest)))]
        roomy = most >= 2.8 * math.log10(max(longest, 1))
        ticks = [step * power for power in powers for step in (1, 2, 5)] if roomy else powers
        ax.xaxis.set_major_locator(FixedLocator([0] * roomy + ticks, nbins=None if roomy else most))
        ax.xaxis.set_minor_locator(NullLocator())
        unit = f"{unit or ''} (log scale)"
    ax.xaxis.set_major_formatter("{x:,.0f}")
    write_below(ax, unit, across)


def _short(number: float, _: object = None) -> str:
    return f"{number:,.0f}" if 1 <= number < 1e7 else f"{number:.2g}"


def histogram(
    distribution: Distribution, *, ax: Axes | None = None, log: bool = False, unit: str = "guesses", **options: Any
) -> Axes:
    """Draw a centred bar per length, and the mean. Heights are shares of games, or counts on a log scale.

    A bar too low to see gets a dot, and if it is the last, its odds. Further options go to matplotlib's `bar`.
    """
    table = expect_distribution(distribution).to_frame()
    if log and distribution.total > 1e200:
        raise Refusal("Counts above 10**200 do not fit on a log scale. Leave out log=True.")
    ax = subplots()[1] if ax is None else expect_axes(ax)
    heights = table["count" if log else "probability"].astype(float)
    across, colour, worst = room(ax)[0] - 6, colours(), distribution.worst
    look, games = normalize_kwargs(options, Patch), "games" if unit == "guesses" else "cases"
    look["label"] = as_text(look.get("label"))
    look.setdefault("facecolor", look.pop("color", colour.accent))
    if len(table) <= MOST_MARKS:
        ax.bar(table.index, heights, **{"width": 0.85, **look})
    else:
        edges = np.union1d(table.index - 0.5, table.index + 0.5)
        look = {key: value for key, value in look.items() if key not in ("width", "align")}
        ax.stairs(heights.reindex(edges[:-1] + 0.5, fill_value=0), edges, **{"fill": True, **look})
    mean, low, high = float(distribution.mean), min(distribution.counts) - 0.7, worst + 0.7
    if log:
        # Whole weights look like a tally, and a game of weight 5 is as good as 5 games.
        counted = games if all(isinstance(count, int) for count in distribution.counts.values()) else "weight"
        ax.set(yscale="log", ylabel=f"{counted} (log scale)", ylim=(heights.min() / 2, heights.max() * 5))
        ax.yaxis.set_major_formatter(_short)
        ax.yaxis.set_minor_locator(NullLocator())
        across -= width(_short(heights.max()))
    else:
        ax.set(ylabel=f"share of {games}", ylim=(0, heights.max() * 1.15))
        tiny = heights[heights < TINY * heights.max()]
        dots = tiny if len(table) <= MOST_MARKS else tiny.loc[worst:]
        if len(dots):
            size = min(mpl.rcParams["lines.markersize"], 0.7 * em() * across / (high - low))
            ax.plot(dots, "o", color=ax.patches[-1].get_facecolor(), markersize=max(size, 2), clip_on=False, zorder=3)
        if worst in tiny and tiny[worst] > 1e-300:
            odds = f"1 in\n{_short(1 / tiny[worst])}"
            half = (width(odds) / 2) * (high - low) / max(across - width(odds), 1)
            middle = max(worst, worst - 0.5 + half)
            write(ax, middle, 0.03 * heights.max(), odds, ha="center", va="bottom")
            high = max(high, middle + half)
    on_left = mean > (low + high) / 2
    ax.axvline(mean, color=colour.ink, linestyle="--", linewidth=mpl.rcParams["axes.linewidth"])
    label = f"mean {mean:,.2f} " if on_left else f" mean {mean:,.2f}"
    ax.text(mean, 0.99, label, ha="right" if on_left else "left", va="top", transform=ax.get_xaxis_transform())
    ax.set_xlim(low, high)
    length_axis(ax, unit, across)
    return with_fonts(ax)


def _bars(trees: Mapping[str, Tree]) -> tuple[list[dict[int, float]], str]:
    """Return each tree's bars by length, and what they measure."""
    tallies = [tree.distribution for tree in trees.values()]
    if all(tree.distribution.counts == Counter(tree.depths.values()) for tree in trees.values()):
        return [{length: float(count) for length, count in t.counts.items()} for t in tallies], "how many faces"
    shares = [{length: float(100 * Fraction(count, t.total)) for length, count in t.counts.items()} for t in tallies]
    return shares, "% of games"


def _numbers(bars: dict[int, float], step: float) -> dict[int, str]:
    """Return the number above each bar or, if they would touch, above the tallest."""
    texts = {length: "<1" if size < 1 else f"{size:.0f}" for length, size in bars.items()}
    if all((width(texts[a]) + width(texts[b])) / 2 + 0.15 <= (b - a) * step for a, b in pairwise(texts)):
        return texts
    tallest = max(bars, key=bars.__getitem__)
    return {tallest: texts[tallest]}


def comparison(trees: Mapping[str, Tree], *, ax: Axes | None = None) -> Axes:
    """Draw one small histogram per strategy, all to one scale, so that ties do not hide each other."""
    means, (rows, measure), colour = compare(trees)["mean"].tolist(), _bars(trees), colours()
    across = room(ax)[0]
    beside = across > 45  # a narrow plot has its names above the bars, which need all of the width
    wrapped = fit(map(str, trees), 12 if beside else across - 8)
    joint = "\n" if beside else ", "
    names = [f"{wrapped[str(label)]}{joint}mean {mean:.2f}" for label, mean in zip(trees, means, strict=True)]
    across -= max(map(width, names)) + 1 if beside else 0
    low, high = min(map(min, rows)) - 0.7, max(map(max, rows)) + 0.7
    numbers = [_numbers(bars, across / (high - low)) for bars in rows]
    crowded = ", numbered where there is room" * (sum(map(len, numbers)) < sum(map(len, rows)))
    key = f"questions (bars: {measure}{crowded}; ▲: the mean)"
    # From here on, heights are in ems. Each row has a heading, numbers, bars and a mark for the mean.
    text = max(map(line_count, names)) * LINE
    heading, below = 0 if beside else text + 0.5, 2.2 + 1.5 * len(wrap(key, across / LARGER))
    least = max(heading + 3.3, text + 0.2)
    ax = ax or new_axes(len(rows) * max(heading + 5.8, least) + below, tallest=math.inf)
    ask_for_height(ax, len(rows) * least + below, f"all {len(rows)} strategies")
    pitch = max(least, (room(ax)[1] - below) / len(rows))
    scale = (pitch - heading - 2.5) / max(max(bars.values()) for bars in rows)
    other = "C5" if STRATEGY_COLOURS.keys() & trees.keys() else "C0"
    for number, (label, name, mean, bars) in enumerate(zip(trees, names, means, rows, strict=True), 1):
        base, paint = 1.1 - number * pitch, to_hex(STRATEGY_COLOURS.get(label, other))
        ax.bar(list(bars), [max(scale * size, 0.08) for size in bars.values()], bottom=base, width=0.85, color=paint)
        ax.axhline(base, color=colour.rule, linewidth=mpl.rcParams["axes.linewidth"], zorder=0.5)
        ax.plot(mean, base - 0.45, "^", color=colour.ink)
        for length, count in numbers[number - 1].items():
            write(ax, length, base + scale * bars[length] + 0.1, count, ha="center", va="bottom", color=colour.grey)
        if not beside:
            write(ax, low, (1 - number) * pitch - 0.6, name, va="top")
    middles = [(-0.5 - number) * pitch for number in range(len(rows))]
    ax.set_yticks(middles if beside else [], names if beside else [], parse_math=False, size=em())
    ax.set(xlim=(low, high), ylim=(-len(rows) * pitch, 0))
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)
    length_axis(ax, key, across)
    return with_fonts(ax)
