"""A board as a grid of answers."""

import math
from typing import NamedTuple

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap

from halving._checks.messages import Refusal
from halving._guesswho.board import Board, expect_board
from halving.plots._labels import fit, line_count, with_fonts, write_below
from halving.plots._lettering import LINE, TALL, ask_for_height, em, new_axes, room, width
from halving.plots._style import colours

NOTE = 3.5  # the height of the note that says which labels are left out


class _Grid(NamedTuple):
    frame: pd.DataFrame  # under its wrapped labels
    row_step: int  # 1 when every row is labelled
    column_step: int
    staggered: bool  # whether the columns' labels take turns above and below
    margins: float  # the height of those labels
    row_height: float


def _grid(frame: pd.DataFrame, across: float, down: float, reach: float, staggered: bool) -> _Grid:
    """Lay a table out with labels up to `reach` long."""
    rows, columns = fit(frame.index, min(reach, across / 2)), fit(frame.columns, min(reach, down / 2))
    margins = (max(map(width, columns.values())) + 1) * (1 + staggered)
    row_height = max(map(line_count, rows.values())) * LINE
    column_width = max(map(line_count, columns.values())) * LINE / (1 + staggered)
    row_step = math.ceil(0.96 * len(rows) * row_height / max(LINE, down - margins))
    column_step = math.ceil(0.96 * len(columns) * column_width / (across - max(map(width, rows.values())) - 0.5))
    return _Grid(frame.rename(index=rows, columns=columns), row_step, column_step, staggered, margins, row_height)


def _best_grid(frame: pd.DataFrame, across: float, down: float) -> _Grid:
    """Return the plainest layout that has every label or, failing that, the one with the most."""
    ways = [(way, reach, turns) for turns in (False, True) for way in (frame, frame.T) for reach in (16, 28, 10)]
    for way, reach, staggered in ways:
        if (grid := _grid(way, across, down, reach, staggered)).row_step == grid.column_step == 1:
            return grid
    grids = [_grid(way, across, down - NOTE, reach, False) for way, reach, staggered in ways if not staggered]
    return min(grids, key=lambda grid: grid.row_step * grid.column_step)


def board(board: Board, *, ax: Axes | None = None) -> Axes:
    """Draw a filled square for each yes. Where there is no room for every label, a note says how many are written."""
    frame = expect_board(board).to_frame().rename_axis(index="faces", columns="questions")
    if not board.questions:
        raise Refusal("This board has no questions, so there is nothing to draw.")
    across, down = room(ax)
    grid, colour = _best_grid(frame, across, down), colours()
    sides = [(grid.frame.index, grid.row_step), (grid.frame.columns, grid.column_step)]
    cuts = [f"1 in {step} of the {len(labels):,} {labels.name}" for labels, step in sides if step > 1]
    if ax is None:
        ax = new_axes(len(grid.frame) * (grid.row_height + 0.35) + grid.margins + NOTE * bool(cuts))
    elif cuts and (tall := _best_grid(frame, across, TALL)).column_step == 1:
        ask_for_height(ax, len(tall.frame) * tall.row_height + tall.margins, "every label")
    shades = ListedColormap([(colour.ink, 0.08), colour.accent])
    ax.imshow(grid.frame.to_numpy(), cmap=shades, vmin=0, vmax=1, aspect="auto", interpolation="none")
    ax.xaxis.tick_top()
    gap = {"color": colour.paper, "linewidth": mpl.rcParams["lines.linewidth"] / (1 + grid.staggered)}
    for (labels, step), axis, rule, turn in (sides[0], ax.yaxis, ax.axhline, 0), (sides[1], ax.xaxis, ax.axvline, 90):
        axis.set_ticks(range(0, len(labels), step), labels[::step], size=em(), rotation=turn, parse_math=False)
        axis.set_tick_params(length=2 * (step > 1 or (grid.staggered and axis is ax.xaxis)))
        for edge in np.arange(1, len(labels)) - 0.5 if step == 1 else ():
            rule(edge, **gap)
    for tick in ax.xaxis.get_major_ticks()[1::2] if grid.staggered else ():
        for part, shown in (tick.label1, True), (tick.tick1line, True), (tick.label2, False), (tick.tick2line, False):
            part.set_visible(shown)
    ax.grid(False)
    ax.spines[:].set_visible(False)
    write_below(ax, f"There is room to name only {', and '.join(cuts)}." if cuts else "", 0.8 * across)
    return with_fonts(ax)
