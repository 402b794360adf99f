"""Strategies compared: a small histogram for each, all to one scale."""

from collections import Counter
from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib import rcParams
from matplotlib.axes import Axes

from halving.guesswho.strategies import compare
from halving.guesswho.tree import Tree
from halving.plots._checks import plot
from halving.plots._colours import STRATEGY_COLOURS, Colours, colours
from halving.plots._lettering import LARGER, axes_for, em, height, plain, room, width, wrapped, write, write_below


def _is_weighted(tree: Tree) -> bool:
    return tree.distribution.counts != Counter(tree.depths.values())


def _bars(tree: Tree, last: int, as_shares: bool) -> pd.Series:
    """Return how many faces take each length, or what percentage of games do. Lengths past `last` count as `last`."""
    table = tree.distribution.to_frame()
    sizes = 100 * table["probability"] if as_shares else table["count"]
    return sizes.groupby(np.minimum(table.index, last)).sum()


def _draw_row(ax: Axes, row: int, tree: Tree, heights: pd.Series, last: int, colour: Colours) -> None:
    """Draw one strategy's bars on a line at -row, with its mean marked below them."""
    bars = ax.bar(heights.index, heights, 0.85, bottom=-row, color=colour.accent, edgecolor=colour.accent)
    bars[-1].set_fill(tree.distribution.worst <= last)
    ax.axhline(-row, color=colour.rule, linewidth=rcParams["axes.linewidth"], zorder=0.5)
    mean = float(tree.distribution.mean)
    ax.plot(min(mean, last), -row - 0.09, "^" if mean <= last else ">", color=colour.ink)


def _write_sizes(ax: Axes, row: int, sizes: pd.Series, heights: pd.Series, colour: Colours) -> None:
    for length, size, top in zip(sizes.index, sizes, heights, strict=True):
        text = "<1" if size < 1 else f"{size:.0f}"
        write(ax, length, top - row + 0.02, text, ha="center", va="bottom", color=colour.grey)


def _length_ticks(ax: Axes, first: int, last: int, across: float, *, is_cut: bool) -> None:
    """Count back from the last length, in steps that leave each label its room."""
    step = 1 + int((last - first) * LARGER * width(f"{last}+") / across)
    ticks = range(last, first - 1, -step)
    ax.set_xticks(ticks, [f"{tick}+" if is_cut and tick == last else str(tick) for tick in ticks])


def _key(unit: str, *, weighted: bool, off_the_scale: bool) -> str:
    if unit == "questions":
        heights = "% of games" if weighted else "how many faces"
    else:
        heights = "% of cases" if weighted else "how many cases"
    beyond = "; ►: a mean off the scale" if off_the_scale else ""
    return f"{unit} (bars: {heights}; ▲: the mean{beyond})"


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
    means = compare(trees)["mean"].tolist()
    weighted = any(map(_is_weighted, trees.values()))
    worsts = [tree.distribution.worst for tree in trees.values()]
    far_longer = max(10, 3 * min(worsts) // 2 + 1)
    last = min(max(worsts), far_longer)
    rows = [_bars(tree, last, weighted) for tree in trees.values()]
    first = min(sizes.index[0] for sizes in rows)
    tallest = max(sizes.max() for sizes in rows)

    page_width, _ = room(ax)
    names = [f"{wrapped(name, page_width / 4)}\nmean {mean:.2f}" for name, mean in zip(trees, means, strict=True)]
    indent = max(map(width, names)) + 1
    across = page_width - indent
    row_height = max(6.5, *map(height, names))
    ax = axes_for(ax, title, len(rows) * row_height + 5, indent=indent)

    spare_colour = "C5" if STRATEGY_COLOURS.keys() & trees.keys() else "C0"  # for a label of the reader's own
    has_room_for_sizes = width(f"{tallest:.0f}") < across / (last - first + 1.4)
    for row, (name, sizes) in enumerate(zip(trees, rows, strict=True)):
        colour = colours(STRATEGY_COLOURS.get(name, spare_colour) if color is None else color)
        heights = 0.5 * sizes / tallest
        _draw_row(ax, row, trees[name], heights, last, colour)
        if has_room_for_sizes:
            _write_sizes(ax, row, sizes, heights, colour)

    ax.set_yticks(0.25 - np.arange(len(rows)), map(plain, names), size=em())
    ax.set(xlim=(first - 0.7, last + 0.7), ylim=(0.8 - len(rows), 0.8))
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)
    _length_ticks(ax, first, last, across, is_cut=last < max(worsts))
    write_below(ax, _key(unit, weighted=weighted, off_the_scale=max(means) > last), across)
    return ax
