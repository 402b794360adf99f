"""How large a figure is: on a page, in a column or on a slide."""

import os
from typing import Any
from weakref import WeakSet

import matplotlib as mpl
import matplotlib.pyplot as plt
from matplotlib.figure import Figure

from halving._checks.numbers import expect_integer, expect_number
from halving.plots._style import STYLE_VARIABLE

# In inches.
TEXT_WIDTH = 6.25
COLUMN_WIDTH = 3.3
PAGE_HEIGHT = 8.8
SLIDE = (40 / 3, 7.5)

FIXED_WIDTH: WeakSet[Figure] = WeakSet()  # the figures from `subplots` that were given a width


def is_slide() -> bool:
    """Tell whether the slide style is in use."""
    return tuple(mpl.rcParams["figure.figsize"]) == SLIDE


def usual_width() -> float:
    """Return the width of a figure in the style that is in use."""
    return float(mpl.rcParams["figure.figsize"][0])


def subplots(
    rows: int = 1, columns: int = 1, *, width: float | None = None, height: float | None = None, **options: Any
) -> tuple[Figure, Any]:
    """Like plt.subplots, at the style's size unless given a `width` or `height` in inches. A slide ignores both."""
    across, down = mpl.rcParams["figure.figsize"]
    across = across if width is None else expect_number(width, "width, in inches,", 0.1, 200)
    down = down if height is None else expect_number(height, "height, in inches,", 0.1, 200)
    settings = {"figsize": SLIDE if is_slide() else (across, down), "layout": "constrained", **options}
    figure, axes = plt.subplots(expect_integer(rows, "rows"), expect_integer(columns, "columns"), **settings)
    if width is not None:
        FIXED_WIDTH.add(figure)
    return figure, axes


def bring_to_style(figure: Figure) -> None:
    """Give a figure that has a size of its own the size that `halving figures --style` asked for."""
    style = os.environ.get(STYLE_VARIABLE)
    if style == "slide":
        figure.set_size_inches(SLIDE)
    elif style and figure not in FIXED_WIDTH:
        figure.set_figwidth(min(figure.get_figwidth(), COLUMN_WIDTH if style == "column" else TEXT_WIDTH))
