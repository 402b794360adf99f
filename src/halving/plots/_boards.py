"""A board as a grid of answers."""

import math

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import ListedColormap

from halving._checks.arguments import expect
from halving._checks.messages import Refusal
from halving.guesswho.board import Board
from halving.plots._checks import plot
from halving.plots._colours import colours
from halving.plots._lettering import axes_for, em, height, plain, room, width, wrapped, write_below
from halving.plots._sizes import usual_width

MOST_ROOM = 150  # ems across or down the grid: enough to name a hundred faces or questions


def _tightest(labels: list[str]) -> float:
    """Return the least length of axis that holds all of these labels."""
    return 0.9 * len(labels) * max(map(height, labels))


def _set_labels(axis: Axis, labels: list[str], length: float, rotation: float) -> int:
    """Label an axis of some length. Return 1 if all the labels fit, 2 if every second one is written, and so on."""
    crowding = _tightest(labels) / max(length, 1)
    step = 1 if crowding <= 1 else math.ceil(1.2 * crowding)  # the note takes room too
    axis.set_ticks(range(0, len(labels), step), map(plain, labels[::step]), size=em(), rotation=rotation)
    axis.set_tick_params(length=0 if step == 1 else 2)
    return step


@plot
def board(board: Board, *, ax: Axes | None = None, title: str | None = None, color: str | None = None) -> Axes:
    """Draw a filled square for each yes. Where there is no room for every label, a note says how many are written."""
    if not expect(board, Board).questions:
        raise Refusal("This board has no questions, so there is nothing to draw.")
    names = [wrapped(name, 16) for name in board.names]
    questions = [wrapped(question, 16) for question in board.questions]
    left = max(map(width, names)) + 0.5
    top = max(map(width, questions)) + 0.5

    overflow = left + min(_tightest(questions), MOST_ROOM) - room(ax)[0]
    inches = usual_width() + (overflow + 1) * em() / 72 if overflow > 0 else None
    ax = axes_for(ax, title, top + min(1.4 * _tightest(names), MOST_ROOM), indent=left, inches=inches)

    colour = colours(color)
    shades = ListedColormap([(colour.ink, 0.08), colour.accent])
    ax.imshow(board.to_frame().to_numpy(), cmap=shades, vmin=0, vmax=1, aspect="auto", interpolation="none")
    ax.xaxis.tick_top()
    ax.set_title(ax.get_title(rcParams["axes.titlelocation"]), wrap=False)  # matplotlib cannot wrap above tall labels
    ax.grid(False)
    ax.spines[:].set_visible(False)

    across, down = room(ax)
    face_step = _set_labels(ax.yaxis, names, down - top, rotation=0)
    question_step = _set_labels(ax.xaxis, questions, across - left, rotation=90)
    cuts = []
    for what, count, step, draw_line in [
        ("faces", len(names), face_step, ax.axhline),
        ("questions", len(questions), question_step, ax.axvline),
    ]:
        if step > 1:
            cuts.append(f"1 in {step} of the {count:,} {what}")
        else:
            for edge in np.arange(1, count) - 0.5:
                draw_line(edge, color=colour.paper)
    write_below(ax, f"There is room to name only {', and '.join(cuts)}." if cuts else "", across - left)
    return ax
