"""The colours to draw with, which follow from the style in use."""

from typing import Any, NamedTuple

import matplotlib as mpl
import numpy as np
from matplotlib.colors import to_hex, to_rgb, to_rgba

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
