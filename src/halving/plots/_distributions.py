"""Charts of how long games last."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator, NullLocator

from halving._checks.arguments import expect
from halving._checks.messages import Refusal
from halving.distribution import Distribution
from halving.guesswho.strategies import compare
from halving.guesswho.tree import Tree
from halving.plots._checks import passed_on, plot
from halving.plots._colours import colours
from halving.plots._lettering import LARGER, axes_for, em, height, plain, room, width, wrapped, write, write_below

MOST_MARKS = 60  # more lengths than this are drawn as one outline, without dots or gaps
DASHES = ("-", "--", "-.", ":")
STRATEGY_COLOURS = {"optimal": "C0", "greedy": "C1", "pessimistic": "C2", "optimistic": "C3", "asking names": "C4"}


def _length_ticks(ax: Axes, across: float) -> None:
    """Give the horizontal axis as many whole-number ticks as fit."""
    if ax.get_xscale() == "linear":
        most = max(2, int(across / (0.7 + LARGER * width(f"{max(ax.get_xlim()):,.0f}"))))
        ax.xaxis.set_major_locator(MaxNLocator(most, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    ax.xaxis.set_major_formatter("{x:,.0f}")


@plot
def histogram(
    distribution: Distribution,
    *,
    ax: Axes | None = None,
    title: str | None = None,
    color: Any = None,
    log: bool = False,
    unit: str = "guesses",
    **options: Any,
) -> Axes:
    """Draw a centred bar per length, and the mean. Heights are shares of games, or counts on a log scale.

    A bar too low to see gets a dot. Further options go to matplotlib's `bar`.
    """
    heights = expect(distribution, Distribution).to_frame()["count" if log else "probability"]
    if log and distribution.total > 1e200:
        raise Refusal("Counts above 10**200 do not fit on a log scale. Leave out log=True.")
    heights, colour, games = heights.astype(float), colours(), "games" if unit == "guesses" else "cases"
    ax = axes_for(ax, title, indent=9)
    with passed_on(options, Rectangle, facecolor=colour.accent if color is None else color) as look:
        if len(heights) <= MOST_MARKS:
            ax.bar(heights.index, heights, **{"width": 0.85, **look})
        else:
            edges = np.union1d(heights.index - 0.5, heights.index + 0.5)
            outline = {key: value for key, value in look.items() if key not in ("width", "align")}
            ax.stairs(heights.reindex(edges[:-1] + 0.5, fill_value=0), edges, **{"fill": True, **outline})
    if log:
        counted = games if all(isinstance(count, int) for count in distribution.counts.values()) else "weight"
        ax.set(yscale="log", ylabel=f"{counted} (log scale)", ylim=(heights.min() / 2, heights.max() * 5))
        ax.yaxis.set_major_formatter(lambda count, _: f"{count:,.0f}" if 1 <= count < 1e7 else f"{count:.2g}")
        ax.yaxis.set_minor_locator(NullLocator())
    else:
        ax.set(ylabel=f"share of {games}", ylim=(0, heights.max() * 1.15))
        if len(heights) <= MOST_MARKS and len(tiny := heights[heights < heights.max() / 100]):
            ax.plot(tiny, "o", color=ax.patches[-1].get_facecolor(), clip_on=False, zorder=3)
    mean, low, high = float(distribution.mean), min(distribution.counts) - 0.7, distribution.worst + 0.7
    ax.axvline(mean, color=colour.ink, linestyle="--", linewidth=rcParams["axes.linewidth"])
    side = "right" if mean > (low + high) / 2 else "left"
    ax.text(mean, 0.99, f" mean {mean:,.2f} ", ha=side, va="top", transform=ax.get_xaxis_transform())
    ax.set_xlim(low, high)
    _length_ticks(ax, room(ax)[0] - 9)
    write_below(ax, unit, room(ax)[0] - 9)
    return ax


def _bars(tree: Tree, last: int, as_shares: bool) -> pd.Series:
    """Return how many faces take each length, or what percentage of games do. Lengths past `last` count as `last`."""
    table = tree.distribution.to_frame()
    sizes = 100 * table["probability"] if as_shares else table["count"]
    return sizes.groupby(np.minimum(table.index, last)).sum()


@plot
def comparison(
    trees: Mapping[str, Tree],
    *,
    ax: Axes | None = None,
    title: str | None = None,
    color: str | None = None,
    unit: str = "questions",
) -> Axes:
    """Draw one small histogram per strategy, all to one scale, so that ties do not hide each other.

    Games far longer than the best strategy's share one hollow bar, such as "10+", which leaves the rest their room.
    """
    means, colour = compare(trees)["mean"].tolist(), colours()
    weighted = any(tree.distribution.counts != Counter(tree.depths.values()) for tree in trees.values())
    worsts = [tree.distribution.worst for tree in trees.values()]
    last = min(max(worsts), max(10, 3 * min(worsts) // 2 + 1))
    rows = [_bars(tree, last, weighted) for tree in trees.values()]
    first, tallest = min(bars.index[0] for bars in rows), max(bars.max() for bars in rows)
    names = [f"{wrapped(name, room(ax)[0] / 4)}\nmean {mean:.2f}" for name, mean in zip(trees, means, strict=True)]
    indent = max(map(width, names)) + 1
    across = room(ax)[0] - indent
    ax = axes_for(ax, title, len(rows) * max(6.5, *map(height, names)) + 5, indent=indent)
    other = "C5" if STRATEGY_COLOURS.keys() & trees.keys() else "C0"
    for row, (name, mean, worst, bars) in enumerate(zip(trees, means, worsts, rows, strict=True)):
        paint = colours(STRATEGY_COLOURS.get(name, other) if color is None else color).accent
        drawn = ax.bar(bars.index, 0.5 * bars / tallest, 0.85, bottom=-row, color=paint, edgecolor=paint)
        drawn[-1].set_fill(worst <= last)
        ax.axhline(-row, color=colour.rule, linewidth=rcParams["axes.linewidth"], zorder=0.5)
        ax.plot(min(mean, last), -row - 0.09, "^" if mean <= last else ">", color=colour.ink)
        for length, size in bars.items() if width(f"{tallest:.0f}") < across / (last - first + 1.4) else ():
            count = "<1" if size < 1 else f"{size:.0f}"
            write(ax, length, 0.5 * size / tallest - row + 0.02, count, ha="center", va="bottom", color=colour.grey)
    ax.set_yticks(0.25 - np.arange(len(rows)), map(plain, names), size=em())
    ax.set(xlim=(first - 0.7, last + 0.7), ylim=(0.8 - len(rows), 0.8))
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)
    ticks = range(last, first - 1, -1 - int((last - first) * LARGER * width(f"{last}+") / across))
    ax.set_xticks(ticks, [f"{tick}+" if tick == last < max(worsts) else str(tick) for tick in ticks])
    each, all_of = ("faces", "games") if unit == "questions" else ("cases", "cases")
    beyond = "; ►: a mean off the scale" if max(means) > last else ""
    heights = f"% of {all_of}" if weighted else f"how many {each}"
    write_below(ax, f"{unit} (bars: {heights}; ▲: the mean{beyond})", across)
    return ax


@plot
def ecdf(
    distribution: Distribution,
    *,
    ax: Axes | None = None,
    title: str | None = None,
    label: str | None = None,
    color: str | None = None,
    linestyle: str | None = None,
    unit: str = "guesses",
    **options: Any,
) -> Axes:
    """Draw the share of games that are over by each length. Further options go to matplotlib's `step`.

    Each further curve on an Axes takes the next colour and dashes, and labels go in a legend.
    """
    table, across = expect(distribution, Distribution).to_frame(), room(ax)[0] - 6
    lengths, shares = table.index.tolist(), table["cumulative"].tolist()
    earlier = sum(line.get_drawstyle() == "steps-post" for line in ax.lines) if ax else 0
    paint, dashes = to_rgba(f"C{earlier}") if color is None else color, linestyle or DASHES[earlier % len(DASHES)]
    dots = {"marker": "o", "markevery": slice(1, -1)} if label is None and len(lengths) <= MOST_MARKS else {}
    ax = axes_for(ax, title, indent=6)
    with passed_on(options, Line2D, color=paint, linestyle=dashes, **dots) as look:
        (curve,) = ax.step([lengths[0] - 0.7, *lengths, lengths[-1] + 0.7], [0, *shares, 1], where="post", **look)
    if label is not None:
        curve.set_label(re.sub("^_", " _", plain(wrapped(label, across - 6))))  # a legend skips what starts with _
        ax.legend(loc="lower right", fontsize=em(), handlelength=3)
    if not earlier or unit != "guesses":
        ax.set_ylabel("share of games finished" if unit == "guesses" else "share of cases finished")
        write_below(ax, unit, across)
    ax.set(ylim=(-0.03, 1.03), yticks=[0, 0.25, 0.5, 0.75, 1], xmargin=0)
    ax.grid(True, axis="y")
    _length_ticks(ax, across)
    return ax
