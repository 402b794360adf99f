"""The colours to draw with, which follow from the style in use."""

from collections.abc import Mapping, Set
from typing import Any, NamedTuple

import matplotlib as mpl
import numpy as np
from matplotlib.colors import is_color_like, to_hex, to_rgb, to_rgba

from halving._checks.arguments import expect_items
from halving._checks.messages import Refusal
from halving._checks.wording import shown

CYCLE_LENGTH = 6  # the five strategies, and one to spare
# Each strategy keeps one place in the style's cycle of colours.
STRATEGY_COLOURS = {"optimal": "C0", "greedy": "C1", "pessimistic": "C2", "optimistic": "C3", "asking names": "C4"}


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
    paper = opaque(mpl.rcParams["figure.facecolor"])
    ink = to_hex(mpl.rcParams["text.color"])
    accent = to_hex("C0" if color is None else color)
    return Colours(paper, ink, grey=mix(ink, paper, 0.72), accent=accent, rule=f"{ink}3c", tint=f"{accent}24")


def expect_colours(colors: Any) -> list[str]:
    """Return one colour or a list of them as a list of codes, such as ["#008080"]."""
    demand = "colors must be a list of colours, such as ['teal', '#ff7f50']"
    if isinstance(colors, Mapping | Set):  # these have no first colour
        raise Refusal(f"{demand}, not {shown(colors)}.")
    given = [colors] if isinstance(colors, str) or is_color_like(colors) else list(expect_items(colors, demand))
    if not given:
        raise Refusal(f"{demand}, not an empty one.")
    for colour in given:
        if not is_color_like(colour) or to_rgba(colour)[3] == 0:
            raise Refusal(f"{demand}, and matplotlib knows no colour {shown(colour)}.")
    return [to_hex(colour) for colour in given]


def with_shades(palette: list[str]) -> list[str]:
    """Add darker and paler shades to a short palette, so that no two strategies have the same colour."""
    page = colours()
    blends = [(page.ink, 0.55), (page.paper, 0.6), (page.ink, 0.25), (page.paper, 0.35), (page.paper, 0.8)]
    shades = [mix(colour, other, share) for other, share in blends for colour in palette]
    return palette + shades[: max(0, CYCLE_LENGTH - len(palette))]
