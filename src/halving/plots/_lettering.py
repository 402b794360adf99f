"""Laying out labels without measuring fonts, so that a figure's coordinates are the same on every machine.

Lengths are in ems of the small font.
"""

import unicodedata
from typing import Any, cast

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes

from halving.plots._sizes import PAGE_HEIGHT, SLIDE, is_slide, subplots, usual_width

LINE = 1.25
LARGER = 1.2  # the ordinary font, beside the small one
BOLDER = 1.15  # the width of bold letters, beside plain ones
_TITLE = BOLDER * LARGER  # the width of a title's font
_MARGIN = 1.2  # kept free around an Axes
_WIDTHS = {
    **dict.fromkeys("ijl'.,:;|I J/\\", 0.33),
    **dict.fromkeys("ftr()[]-!", 0.42),
    **dict.fromkeys("cszx?vyk", 0.57),
    **dict.fromkeys("mwMW@%", 1.0),
}


def em() -> float:
    """Return the small font's size, in points: five sixths of the ordinary size, but not shrunk to under 7."""
    size = float(mpl.rcParams["font.size"])
    return max(round(size * 5 / 6, 1), min(size, 7))


def _character_width(character: str) -> float:
    if character in _WIDTHS:
        return _WIDTHS[character]
    if character.isascii():
        return 0.64 if character.islower() or character.isdigit() else 0.8
    if unicodedata.east_asian_width(character) in ("W", "F"):  # wide or full-width, as Chinese is
        return 1.1
    return 0.75 if character.islower() else 1.0


def width(text: str) -> float:
    """Return a slight overestimate of the width of a text's longest line."""
    return max(sum(map(_character_width, line)) for line in text.split("\n"))


def wrap(text: str, room: float) -> list[str]:
    """Return all of a text, in lines that fit the room. A word too wide for it is broken."""
    lines = [""]
    for word in text.split():
        longer = f"{lines[-1]} {word}".lstrip()
        if width(longer) <= room:
            lines[-1] = longer
            continue
        lines.append("")
        for character in word:
            if width(lines[-1] + character) > room:
                lines.append("")
            lines[-1] += character
    return [line for line in lines if line] or [""]


def wrapped(text: object, room: float) -> str:
    """Return all of a text, with line breaks where it would outgrow the room."""
    return "\n".join(part for line in str(text).splitlines() for part in wrap(line, room))


def height(text: str) -> float:
    """Return the height of a text's lines."""
    return LINE * (text.count("\n") + 1)


def plain(text: object) -> str:
    """Return a reader's text in a form that matplotlib will not take for mathematics."""
    return str(text).replace("$", r"\$")


def titles(ax: Axes) -> list[str]:
    """Return an Axes' three titles."""
    return [ax.get_title("left"), ax.get_title("center"), ax.get_title("right")]


def _title_height(title: str | None) -> float:
    return 0.6 + LARGER * height(title) if title else 0


def _inches_of(ax: Axes) -> Any:
    """Return the width and height that an Axes and its labels will take, once the figure is laid out."""
    cell = ax.get_subplotspec()
    if cell is None or not ax.figure.get_constrained_layout():  # nothing will stretch it
        return np.array(ax.bbox.size) / ax.figure.dpi
    widths = np.array(cell.get_gridspec().get_width_ratios())
    heights = np.array(cell.get_gridspec().get_height_ratios())
    shares = np.array([widths[cell.colspan].sum() / widths.sum(), heights[cell.rowspan].sum() / heights.sum()])
    return np.array(ax.figure.bbox.size) / ax.figure.dpi * shares


def room(ax: Axes | None, title: str | None = None, inches: float | None = None) -> tuple[float, float]:
    """Return the width and height that an Axes will have, or that a full page would, under its title or this one."""
    if ax is not None:
        size = _inches_of(ax)
    elif is_slide():
        size = np.array(SLIDE)
    else:
        size = np.array([inches or usual_width(), PAGE_HEIGHT])
    across, down = (size * 72 / em() - _MARGIN).round(4).tolist()

    if title:
        down -= _title_height(wrapped(title, across / _TITLE))
    elif ax is not None:
        down -= _title_height(max(titles(ax), key=len))
    return across, down


def axes_for(
    ax: Axes | None, title: str | None, down: float | None = None, *, indent: float = 0, inches: float | None = None
) -> Axes:
    """Return a reader's Axes or else a new one, with its title wrapped to fit.

    A new figure has `down` ems under its title, and is `inches` wide. Labels to the left of the Axes take `indent`.
    """
    heading = wrapped(title, (room(ax, inches=inches)[0] - indent) / _TITLE) if title else None
    if ax is None:
        tall = None if down is None else (down + _title_height(heading) + _MARGIN) * em() / 72
        ax = cast(Axes, subplots(width=inches, height=tall)[1])
        ax.set_title("", wrap=True)  # so that a title set later stays inside the figure too
    if heading:
        ax.set_title(plain(heading), wrap=False)
    return ax


def blank_page(ax: Axes) -> tuple[float, float]:
    """Make an Axes a page measured in ems from its top left corner, and return its size."""
    across, down = room(ax)
    ax.set(xlim=(0, across), ylim=(down, 0))
    ax.set_axis_off()
    return across, down


def write(ax: Axes, x: float, y: float, text: str, **style: Any) -> None:
    """Write a small label as plain text: dollar signs in a reader's names are not mathematics."""
    ax.text(x, y, text, **{"size": em(), "va": "center", "parse_math": False, "in_layout": False, **style})


def write_below(ax: Axes, text: object, room: float) -> None:
    """Label the horizontal axis with plain text, wrapped to the room."""
    ax.set_xlabel(plain(wrapped(text or "", room / LARGER)))
