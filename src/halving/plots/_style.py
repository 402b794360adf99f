"""The styles in styles/*.mplstyle, their colours, and figures sized for them."""

import os
from numbers import Real
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakSet

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.colors import to_hex, to_rgb, to_rgba
from matplotlib.figure import Figure

from halving._checks import Refusal, expect_flag, expect_integer, match_name, shown

STYLE_VARIABLE, DARK_VARIABLE = "HALVING_STYLE", "HALVING_DARK"  # set by `halving figures --style` and `--dark`
STYLES = ("paper", "column", "slide")
TEXT_WIDTH, COLUMN_WIDTH, PAGE_HEIGHT = 6.25, 3.3, 8.8  # inches
SLIDE = (40 / 3, 7.5)

FIXED_WIDTH: WeakSet[Figure] = WeakSet()  # the figures from `subplots` that were given a width


class Colours(NamedTuple):
    """What to draw with. The last two are translucent, so that they are faint on any page."""

    paper: str
    ink: str
    grey: str  # for lesser text and lines
    accent: str
    rule: str  # for lines that only guide the eye
    tint: str  # for a patch behind text


def mix(colour: Any, other: Any, share: float) -> str:
    """Return a blend that has this share of the first colour."""
    return to_hex(tuple(share * np.array(to_rgb(colour)) + (1 - share) * np.array(to_rgb(other))))


def opaque(colour: Any) -> str:
    """Return how a colour looks on a white page."""
    return mix(colour, "white", to_rgba(colour)[3])


def colours(color: Any = None) -> Colours:
    """Return the colours that follow from matplotlib's present settings, and from a reader's `color=`."""
    paper, ink = opaque(mpl.rcParams["figure.facecolor"]), to_hex(mpl.rcParams["text.color"])
    accent = to_hex("C0" if color is None else color)
    return Colours(paper, ink, mix(ink, paper, 0.72), accent, rule=f"{ink}3c", tint=f"{accent}24")


def expect_number(value: object, what: str, least: float, most: float) -> float:
    """Return a value that is a number in a range."""
    if isinstance(value, bool) or not isinstance(value, Real) or not least <= float(value) <= most:
        raise Refusal(f"{what} must be a number from {least} to {most}, not {shown(value)}.")
    return float(value)


def use_style(name: str | None = None, *, dark: bool = False) -> None:
    """Give all later figures the "paper", "column" or "slide" style, for a white page or a dark one.

    The default is "paper". Under `halving figures`, its `--style` and `--dark` win.
    """
    chosen = match_name("paper" if name is None else name, STYLES, "style")
    layers = ["paper", match_name(os.environ.get(STYLE_VARIABLE) or chosen, STYLES, "style")]
    if expect_flag(dark, "dark") or os.environ.get(DARK_VARIABLE) == "1":
        layers.append("dark")
    plt.style.use([Path(__file__).parent / "styles" / f"{layer}.mplstyle" for layer in layers])


def is_slide() -> bool:
    """Tell whether the slide style is in use."""
    return tuple(mpl.rcParams["figure.figsize"]) == SLIDE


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
