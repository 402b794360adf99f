"""The share of games that are over by each length."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D

from halving._distribution import Distribution, expect_distribution
from halving.plots._checks import expect_look, plot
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
    paint, dashes = to_rgba(f"C{earlier}" if color is None else color), linestyle or DASHES[earlier % len(DASHES)]
    if label is None and len(lengths) <= MOST_MARKS:
        options = {"marker": "o", "markevery": slice(1, -1), **options}
    look = expect_look(Line2D([], []), {"color": paint, "linestyle": dashes, **options})
    ax = axes_for(ax, title, indent=6)
    (curve,) = ax.step([lengths[0] - 0.7, *lengths, lengths[-1] + 0.7], [0, *shares, 1], where="post", **look)
    if label is not None:
        curve.set_label(plain(wrapped(label, across - 6)))
        ax.legend(loc="lower right", fontsize=em(), handlelength=3)
    if not earlier or unit != "guesses":
        ax.set_ylabel("share of games finished" if unit == "guesses" else "share of cases finished")
        write_below(ax, unit, across)
    ax.set(ylim=(-0.03, 1.03), yticks=[0, 0.25, 0.5, 0.75, 1], xmargin=0)
    ax.grid(True, axis="y")
    length_ticks(ax, across)
    return ax
