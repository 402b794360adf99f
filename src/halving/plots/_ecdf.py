"""The share of games that are over by each length."""

import re
from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D

from halving._distribution import Distribution, expect_distribution
from halving.plots._checks import passed_on, plot
from halving.plots._distributions import MOST_MARKS, length_ticks
from halving.plots._lettering import axes_for, em, plain, room, wrapped, write_below

DASHES = ("-", "--", "-.", ":")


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
    table, across = expect_distribution(distribution).to_frame(), room(ax)[0] - 6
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
    length_ticks(ax, across)
    return ax
