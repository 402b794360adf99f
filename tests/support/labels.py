"""Find labels that overlap, are cut off or are too small, and anything too faint to see."""

from contextlib import ExitStack
from itertools import combinations
from unittest.mock import patch

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.collections import Collection
from matplotlib.colors import to_hex, to_rgba, to_rgba_array
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.text import Text


def _draw(figure, dpi):
    """Draw all but the letters. Return the box of each text that would be drawn, and the pixels."""
    drawn = {}
    draw = Text.draw

    def recording(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text().strip():
            drawn[text] = Text.get_window_extent(text, renderer).padded(-0.5)

    figure.set_dpi(dpi)
    canvas = FigureCanvasAgg(figure)
    with patch.object(Text, "draw", recording), patch.object(RendererAgg, "draw_text", lambda *_, **__: None):
        canvas.draw()
    return drawn, np.asarray(canvas.buffer_rgba())


def label_faults(figure, smallest=7):
    with ExitStack() as patches:
        for kind in Line2D, Patch, Collection:  # only the labels' boxes matter here
            patches.enter_context(patch.object(kind, "draw", lambda *_: None))
        drawn, _ = _draw(figure, 200)
    page = figure.bbox
    faults = [f"{text.get_text()!r} is {text.get_fontsize()} pt" for text in drawn if text.get_fontsize() < smallest]
    for text, box in drawn.items():
        if box.x0 < 0 or box.y0 < 0 or box.x1 > page.x1 or box.y1 > page.y1:
            faults.append(f"{text.get_text()!r} is cut off")
    boxes = [(text.get_text(), *box.extents.tolist()) for text, box in drawn.items()]
    for (a, ax0, ay0, ax1, ay1), (b, bx0, by0, bx1, by1) in combinations(boxes, 2):
        if ax0 < bx1 and bx0 < ax1 and ay0 < by1 and by0 < ay1:
            faults.append(f"{a!r} overlaps {b!r}")
    return faults


def contrast(one, other):
    """Return WCAG's contrast ratio, from 1 to 21, of two colours or arrays of colours."""

    def light(colour):
        rgb = np.asarray(colour)[..., :3]
        return np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4) @ [0.2126, 0.7152, 0.0722] + 0.05

    return np.maximum(light(one), light(other)) / np.minimum(light(one), light(other))


def _pixels_in(pixels, x0, y0, x1, y1):
    top, bottom = len(pixels) - int(y1) - 1, len(pixels) - int(y0)
    return pixels[max(top, 0) : max(bottom, 0), max(int(x0), 0) : max(int(x1) + 1, 0), :3].reshape(-1, 3) / 255


def _paints(mark):
    """Return, for each part of a mark, the colours of which one should show."""
    if isinstance(mark, Line2D):
        parts = [[mark.get_color()]] if mark.get_linestyle() != "None" else []
        if mark.get_marker() not in ("None", "none", ""):
            parts.append([mark.get_markerfacecolor(), mark.get_markeredgecolor()])
        return parts
    if isinstance(mark, Collection) and mark.get_array() is not None:
        return []  # a colour scale may start from the page's own colour
    faces = to_rgba_array(mark.get_facecolor())
    edges = list(to_rgba_array(mark.get_edgecolor())) if np.any(mark.get_linewidth()) else []
    return [[face, *edges[:1]] for face in np.unique(faces, axis=0)] or [[edge] for edge in edges]


def contrast_faults(figure, *, text=4.5, marks=3):
    """Return the texts that are faint against the pixels behind them, and the marks that are faint against the page.

    A mark is judged at full strength, since one made faint with alpha is meant to be. A mark that lies on another,
    as an eye does on a face, is not judged, and nor is a patch of the page's own colour.
    """
    ours = {mark: ax for ax in figure.axes for mark in (*ax.lines, *ax.patches, *ax.collections)}
    ours = {mark: ax for mark, ax in ours.items() if mark.get_label() != "_portrait"}  # it brings its own backdrop
    faults = []

    def judging(draw):
        def judge(mark, renderer):
            if mark in ours and mark.get_visible():
                ax = ours[mark]
                page = to_rgba(ax.get_facecolor() if ax.axison and ax.get_frame_on() else figure.get_facecolor())
                for part in _paints(mark):
                    paints = [paint for paint in map(to_rgba, part) if paint[3]]
                    masks = isinstance(mark, Patch) and all(to_hex(paint) == to_hex(page) for paint in paints)
                    if paints and not masks and contrast(paints, page).max() < marks and on_page(mark, renderer, page):
                        faults.append(f"a {type(mark).__name__} is {to_hex(paints[0])} on {to_hex(page)}")
            draw(mark, renderer)

        return judge

    def on_page(mark, renderer, page):
        box = mark.get_window_extent(renderer)
        if not np.isfinite(box.extents).all():  # a collection may not know its own extent
            box = mark.axes.bbox
        behind = _pixels_in(np.asarray(renderer.buffer_rgba()), *box.extents)
        return len(behind) and (np.abs(behind - page[:3]).max(axis=1) < 0.01).mean() > 0.25

    with ExitStack() as patches:
        for kind in Line2D, Patch, Collection:
            patches.enter_context(patch.object(kind, "draw", judging(kind.draw)))
        drawn, pixels = _draw(figure, 100)
    for label, box in drawn.items():
        if len(behind := _pixels_in(pixels, *box.extents)):
            *ink, alpha = to_rgba(label.get_color(), label.get_alpha())
            # A line may cross a label, but two thirds of its ground must set it off.
            ratio = np.quantile(contrast(alpha * np.array(ink) + (1 - alpha) * behind, behind), 1 / 3)
            if ratio < text:
                faults.append(f"{label.get_text()!r} has a contrast of {ratio:.1f}")
    return list(dict.fromkeys(faults))
