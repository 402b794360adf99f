"""A board as a grid of answers."""

import math

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap

from halving._checks.arguments import expect
from halving._checks.messages import Refusal
from halving.guesswho.board import Board
from halving.plots._checks import plot
from halving.plots._colours import colours
from halving.plots._lettering import axes_for, em, height, plain, room, width, wrapped, write_below

MOST_ROOM = 150  # ems across or down the grid: enough to name a hundred faces or questions


@plot
def board(board: Board, *, ax: Axes | None = None, title: str | None = None, color: str | None = None) -> Axes:
    """Draw a filled square for each yes. Where there is no room for every label, a note says how many are written."""
    if not expect(board, Board).questions:
        raise Refusal("This board has no questions, so there is nothing to draw.")
    names, questions = ([wrapped(label, 16) for label in labels] for labels in (board.names, board.questions))
    left, top = max(map(width, names)) + 0.5, max(map(width, questions)) + 0.5
    tall, wide = (0.9 * len(labels) * max(map(height, labels)) for labels in (names, questions))  # at the tightest
    extra = left + min(wide, MOST_ROOM) - room(ax)[0]
    inches = rcParams["figure.figsize"][0] + (extra + 1) * em() / 72 if extra > 0 else None
    ax, colour = axes_for(ax, title, top + min(1.4 * tall, MOST_ROOM), indent=left, inches=inches), colours(color)
    shades = ListedColormap([(colour.ink, 0.08), colour.accent])
    ax.imshow(board.to_frame().to_numpy(), cmap=shades, vmin=0, vmax=1, aspect="auto", interpolation="none")
    ax.xaxis.tick_top()
    ax.set_title(ax.get_title(rcParams["axes.titlelocation"]), wrap=False)  # matplotlib cannot wrap above tall labels
    (across, down), cuts = room(ax), []
    for what, labels, crowding, axis, rule, turn in [
        ("faces", names, tall / max(down - top, 1), ax.yaxis, ax.axhline, 0),
        ("questions", questions, wide / max(across - left, 1), ax.xaxis, ax.axvline, 90),
    ]:
        step = 1 if crowding <= 1 else math.ceil(1.2 * crowding)  # the note takes room too
        axis.set_ticks(range(0, len(labels), step), map(plain, labels[::step]), size=em(), rotation=turn)
        axis.set_tick_params(length=2 * (step > 1))
        if step > 1:
            cuts.append(f"1 in {step} of the {len(labels):,} {what}")
        for edge in np.arange(1, len(labels)) - 0.5 if step == 1 else ():
            rule(edge, color=colour.paper)
    ax.grid(False)
    ax.spines[:].set_visible(False)
    write_below(ax, f"There is room to name only {', and '.join(cuts)}." if cuts else "", across - left)
    return ax
