"""Portraits in matplotlib."""

from functools import lru_cache

from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from halving.plots._lettering import em
from halving.plots._portraits.features import portrait
from halving.plots._portraits.shapes import commands_in

_CODES = {"M": Path.MOVETO, "L": Path.LINETO, "Q": Path.CURVE3, "C": Path.CURVE4, "Z": Path.CLOSEPOLY}


@lru_cache(1000)
def _outline(path: str) -> Path:
    steps = [(point, _CODES[letter]) for letter, points in commands_in(path) for point in points or [(0, 0)]]
    return Path([point for point, _ in steps], [code for _, code in steps])


def draw_portrait(ax: Axes, name: str, yes: tuple[str, ...], left: float, top: float, size: float) -> PathCollection:
    """Draw a face in a square on a `blank_page`, as one artist."""
    paths, fills, lines, widths = zip(*portrait(name, yes), strict=True)
    place = Affine2D().scale(size / 100).translate(left + size / 2, top)
    face = PathCollection([_outline(path).transformed(place) for path in paths], facecolors=fills, edgecolors=lines)
    face.set(linewidth=[width * size / 100 * em() for width in widths], capstyle="round", joinstyle="round")
    face.set(snap=False, clip_on=False, in_layout=False, zorder=1.5, label="_portrait")
    ax.add_collection(face, autolim=False)
    return face
