"""Charts of how long games last."""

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
from halving.plots._checks import passed_on, plot
from halving.plots._colours import colours
from halving.plots._lettering import LARGER, axes_for, em, plain, room, width, wrapped, write_below

MOST_MARKS = 60  # more lengths than this are drawn as one outline, without dots or gaps
DASHES = ("-", "--", "-.", ":")


def _length_ticks(ax: Axes, across: float) -> None:
    """Give the horizontal axis as many whole-number ticks as fit."""
    if ax.get_xscale() == "linear":
        tick_width = 0.7 + LARGER * width(f"{max(ax.get_xlim()):,.0f}")
        most = max(2, int(across / tick_width))
        ax.xaxis.set_major_locator(MaxNLocator(most, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    ax.xaxis.set_major_formatter("{x:,.0f}")


def _draw_bars(ax: Axes, heights: pd.Series, look: dict[str, Any]) -> None:
    """Draw a bar for each length or, if there are many, one outline of them all."""
    if len(heights) <= MOST_MARKS:
        ax.bar(heights.index, heights, **{"width": 0.85, **look})
        return
    edges = np.union1d(heights.index - 0.5, heights.index + 0.5)
    with_gaps = heights.reindex(edges[:-1] + 0.5, fill_value=0)
    outline = {key: value for key, value in look.items() if key not in ("width", "align")}
    ax.stairs(with_gaps, edges, **{"fill": True, **outline})


def _scale_of_counts(ax: Axes, heights: pd.Series, counted: str) -> None:
    ax.set(yscale="log", ylabel=f"{counted} (log scale)", ylim=(heights.min() / 2, heights.max() * 5))
    ax.yaxis.set_major_formatter(lambda count, _: f"{count:,.0f}" if 1 <= count < 1e7 else f"{count:.2g}")
    ax.yaxis.set_minor_locator(NullLocator())


def _scale_of_shares(ax: Axes, heights: pd.Series, counted: str) -> None:
    ax.set(ylabel=f"share of {counted}", ylim=(0, heights.max() * 1.15))
    too_low_to_see = heights[heights < heights.max() / 100]
    if len(heights) <= MOST_MARKS and len(too_low_to_see):
        ax.plot(too_low_to_see, "o", color=ax.patches[-1].get_facecolor(), clip_on=False, zorder=3)


def _mark_mean(ax: Axes, mean: float, middle: float) -> None:
    """Draw a line at the mean, and label it on the side that has more room."""
    ax.axvline(mean, color=colours().ink, linestyle="--", linewidth=rcParams["axes.linewidth"])
    align = "right" if mean > middle else "left"
    ax.text(mean, 0.99, f" mean {mean:,.2f} ", ha=align, va="top", transform=ax.get_xaxis_transform())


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
    heights = heights.astype(float)

    ax = axes_for(ax, title, indent=9)
    with passed_on(options, Rectangle, facecolor=colours().accent if color is None else color) as look:
        _draw_bars(ax, heights, look)
    games = "games" if unit == "guesses" else "cases"
    if log:
        all_whole = all(isinstance(count, int) for count in distribution.counts.values())
        _scale_of_counts(ax, heights, games if all_whole else "weight")
    else:
        _scale_of_shares(ax, heights, games)

    low = min(distribution.counts) - 0.7
    high = distribution.worst + 0.7
    _mark_mean(ax, float(distribution.mean), middle=(low + high) / 2)
    ax.set_xlim(low, high)
    across = room(ax)[0] - 9
    _length_ticks(ax, across)
    write_below(ax, unit, across)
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
    table = expect(distribution, Distribution).to_frame()
    lengths = table.index.tolist()
    xs = [lengths[0] - 0.7, *lengths, lengths[-1] + 0.7]
    ys = [0, *table["cumulative"].tolist(), 1]

    earlier = sum(line.get_drawstyle() == "steps-post" for line in ax.lines) if ax else 0
    paint = to_rgba(f"C{earlier}") if color is None else color
    dashes = linestyle or DASHES[earlier % len(DASHES)]
    has_dots = label is None and len(lengths) <= MOST_MARKS
    dots = {"marker": "o", "markevery": slice(1, -1)} if has_dots else {}

    across = room(ax)[0] - 6
    ax = axes_for(ax, title, indent=6)
    with passed_on(options, Line2D, color=paint, linestyle=dashes, **dots) as look:
        (curve,) = ax.step(xs, ys, where="post", **look)
    if label is not None:
        entry = plain(wrapped(label, across - 6))
        curve.set_label(f" {entry}" if entry.startswith("_") else entry)  # a legend skips what starts with _
        ax.legend(loc="lower right", fontsize=em(), handlelength=3)
    if not earlier or unit != "guesses":
        ax.set_ylabel("share of games finished" if unit == "guesses" else "share of cases finished")
        write_below(ax, unit, across)
    ax.set(ylim=(-0.03, 1.03), yticks=[0, 0.25, 0.5, 0.75, 1], xmargin=0)
    ax.grid(True, axis="y")
    _length_ticks(ax, across)
    return ax
