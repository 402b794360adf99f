"""A short fingerprint of what a figure shows, for nbval to compare.

Pixels will not do: two matplotlib versions differ more than a wrong bar does. The digest covers data to six
figures, labels, colours, limits and scales, and nothing that depends on font metrics.
"""

import hashlib
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import Collection, QuadMesh
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch, Patch
from matplotlib.ticker import FixedLocator

from halving.plots._colours import opaque
from halving.plots._lettering import titles
from halving.plots._likenesses import PICTURE_LABEL

# An artist is described by whichever of these it has a `get_` method for.
_WORDS = ("visible", "text", "drawstyle", "marker", "hatch")
_NUMBERS = ("alpha", "xydata", "markersize", "position", "fontsize", "rotation", "offsets", "extent", "coordinates")
_COLOURS = ("color", "markerfacecolor", "facecolor", "edgecolor")


def _numbers(values: Any) -> str:
    try:
        flat: Any = np.ma.filled(np.ma.asarray(values, dtype=float), np.nan).ravel()
    except (TypeError, ValueError):  # categories or dates
        return repr([str(value) for value in values])
    without_noise = np.where(abs(flat) < 1e-12, 0, flat)
    template = "%.6g " * len(flat)  # much faster than writing each number by itself
    return template % tuple(without_noise.tolist())


def _describe(artist: Any) -> Iterator[object]:
    def values(*names: str) -> list[Any]:
        return [getattr(artist, f"get_{name}")() for name in names if hasattr(artist, f"get_{name}")]

    yield from map(str, values(*_WORDS))
    yield from map(_numbers, [*values(*_NUMBERS, "linewidth"), getattr(artist, "xy", ())])
    if artist.get_label() == PICTURE_LABEL:  # only its rough colour, as JPEG's rounding differs between libraries
        yield _numbers(artist.get_array().mean(axis=(0, 1)) // 32)
    elif hasattr(artist, "get_array") and artist.get_array() is not None:  # its colours come from a scale
        yield from map(_numbers, [artist.get_array(), artist.get_clim(), artist.get_cmap()(np.linspace(0, 1, 5))])
    else:
        yield [_numbers(to_rgba_array(colour)) for colour in values(*_COLOURS)]
    if isinstance(artist, Patch) and not isinstance(artist, FancyArrowPatch):  # whose path is in pixels
        yield _numbers(artist.get_patch_transform().transform(artist.get_path().vertices))
    elif isinstance(artist, Collection) and not isinstance(artist, QuadMesh):
        yield [_numbers(path.vertices) for path in artist.get_paths()]


def _describe_axes(ax: Axes) -> Iterator[object]:
    yield ax.axison, titles(ax), [line.get_linestyle() for line in ax.lines]
    for axis, limits in (ax.xaxis, ax.get_xlim()), (ax.yaxis, ax.get_ylim()):
        yield axis.get_label_text(), axis.get_scale(), _numbers(limits)
        if isinstance(axis.get_major_locator(), FixedLocator):  # automatic ticks follow the fonts
            ticks = axis.get_majorticklocs()
            yield _numbers(ticks), axis.get_major_formatter().format_ticks(list(ticks))
    for artist in *ax.lines, *ax.patches, *ax.collections, *ax.images, *ax.texts:
        yield from _describe(artist)


def digest(figure: Figure, *extras: str) -> str:
    """Return twelve hex digits that change when the figure or any extra text does."""
    legends = filter(None, [*figure.legends, *(ax.get_legend() for ax in figure.axes)])
    texts = [*figure.texts, *(text for legend in legends for text in legend.get_texts())]
    parts: list[object] = [*extras, _numbers(figure.get_size_inches()), opaque(figure.get_facecolor())]
    parts += [text.get_text() for text in texts]
    for ax in figure.axes:
        parts += _describe_axes(ax)
    return hashlib.sha256(repr(parts).encode("utf-8")).hexdigest()[:12]
