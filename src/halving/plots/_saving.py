"""Write a figure or an animation to a file."""

import io
import math
import os
import re
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.animation import Animation
from matplotlib.axes import Axes
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from halving._checks.arguments import expect, expect_flag
from halving._checks.messages import Refusal
from halving._checks.numbers import expect_integer, expect_number
from halving._checks.wording import shown
from halving._writing import write_whole
from halving.plots._animation import GIF_DPI, figure_of, frames_in, render_gif
from halving.plots._colours import opaque
from halving.plots._fonts import is_all_truetype
from halving.plots._named import FIGURES

# `halving figures` sets these for the notebooks that it runs.
FOLDER_VARIABLE = "HALVING_FIGURES"
FORMATS_VARIABLE = "HALVING_FORMATS"

# Dates and version numbers are left out, so that two runs give the same bytes.
FORMATS: dict[str, dict[str, Any]] = {
    "svg": {"Date": None, "Creator": None},
    "pdf": {"CreationDate": None, "Creator": None, "Producer": None},
    "png": {"Software": None},
}
PRINT_DPI = 300
LEAST_DPI, MOST_DPI = 10, 1200
MOST_PIXELS = 250_000_000  # in a PNG, or in all the frames of a GIF. Each takes about 5 bytes of memory
LONGEST_SIDE = 65_535  # pixels: the most that a GIF can have

_CONTROL_CHARACTER = re.compile(r"[\x00-\x1f]")  # such as a tab or a bell, most of which XML forbids


def as_figure(figure: object) -> Figure:
    """Return a Figure as it is, or the Figure of an Axes."""
    whole = figure.get_figure(root=True) if isinstance(figure, Axes) else figure
    return expect(whole, Figure, "Expected a matplotlib Figure or Axes")


def _metadata(figure: Figure, suffix: str) -> dict[str, Any]:
    """Return what a file says about itself. The figure's label becomes its title."""
    title = " ".join(_CONTROL_CHARACTER.sub(" ", str(figure.get_label())).split())
    return FORMATS[suffix] | ({"Title": title} if title else {})


def _settings(figures: list[Figure], suffix: str) -> Any:
    font_type = 3 if suffix == "pdf" and not all(map(is_all_truetype, figures)) else 42  # 42 is TrueType
    return {"svg.hashsalt": "halving", "pdf.fonttype": font_type, "savefig.bbox": "standard"}


def _background(figure: Figure, transparent: bool) -> dict[str, Any]:
    return {"facecolor": "none" if transparent else opaque(figure.get_facecolor()), "transparent": transparent}


def render(figure: Figure, suffix: str, *, dpi: float = PRINT_DPI, transparent: bool = False) -> bytes:
    """Return a figure's file, at exactly its own size."""
    file = io.BytesIO()
    metadata = _metadata(figure, suffix)
    with mpl.rc_context(_settings([figure], suffix)):
        figure.savefig(file, format=suffix, dpi=dpi, metadata=metadata, **_background(figure, transparent))
    return file.getvalue()


def _render_pages(figures: list[Figure], dpi: float, transparent: bool) -> bytes:
    """Return one PDF with a page for each figure."""
    file = io.BytesIO()
    with mpl.rc_context(_settings(figures, "pdf")), PdfPages(file, metadata=_metadata(figures[0], "pdf")) as pdf:
        for figure in figures:
            pdf.savefig(figure, dpi=dpi, **_background(figure, transparent))
    return file.getvalue()


def _still(figure: object) -> Figure:
    """Return the Figure that a name, a Figure or an Axes stands for, unless it is stale."""
    return FIGURES.named(figure) if isinstance(figure, str) else FIGURES.vouch_for(as_figure(figure))


def _resolution(figure: Figure, suffix: str, dpi: float | None, pixels: int | None) -> float:
    """Return the dots per inch that a reader asks for, by `dpi`, by `pixels` or by neither."""
    if pixels is None:
        usual = GIF_DPI if suffix == "gif" else PRINT_DPI
        return usual if dpi is None else expect_number(dpi, "dpi", LEAST_DPI, MOST_DPI)
    if dpi is not None:
        raise Refusal("Give dpi= or pixels=, not both.")
    if suffix not in ("png", "gif"):
        raise Refusal(f"A .{suffix} file has no width in pixels. End the name in .png, or leave out pixels=.")
    inches = figure.get_figwidth()
    wide = expect_integer(pixels, "pixels", least=math.ceil(LEAST_DPI * inches), most=int(MOST_DPI * inches))
    return (wide + 1e-4) / inches  # matplotlib rounds down, so 1199.9999 would lose a pixel


def _check_size(figure: Figure, dpi: float, frames: int) -> None:
    """Refuse a picture that would use up the memory, and offer a width that will do."""
    wide, high = figure.get_size_inches() * dpi
    scale = min(math.sqrt(MOST_PIXELS / (frames * wide * high)), LONGEST_SIDE / max(wide, high))
    if scale < 1:
        size = f"{wide:,.0f} by {high:,.0f} pixels" + (f" in each of {frames:,} frames" if frames > 1 else "")
        raise Refusal(
            f"This picture is too large to save: {size}. Use pixels={int(wide * scale) - 1} or less, and no dpi=."
        )


def save_figure(
    figure: str | Figure | Axes | Animation | list[Any],
    path: str | os.PathLike[str],
    *,
    dpi: float | None = None,
    pixels: int | None = None,
    transparent: bool = False,
) -> None:
    """Write a figure as .svg, .pdf or .png (300 dpi), or an animation as .gif (100 dpi). Missing folders are made.

    `figure` may be the name that `show` gave it, or a list of figures, which become the pages of one PDF.
    `pixels` is the width of a PNG or GIF, in place of `dpi`.
    The background is kept, and made opaque, unless `transparent`. If saving fails, an earlier file stays whole.
    """
    if not isinstance(path, str | os.PathLike):
        raise Refusal(f"path must be a file's name, such as 'figure.pdf', not {shown(path)}.")
    file = Path(path).expanduser()
    suffix = file.suffix.lower().removeprefix(".")
    moving = isinstance(figure, Animation)
    if suffix not in (["gif"] if moving else FORMATS):
        raise Refusal(f"End the name {file.name!r} in .svg, .pdf or .png for a figure, or in .gif for an animation.")
    if expect_flag(transparent, "transparent") and moving:
        raise Refusal("A GIF keeps its background. Leave out transparent=True.")

    if isinstance(figure, Animation):
        dpi = _resolution(figure_of(figure), suffix, dpi, pixels)
        _check_size(figure_of(figure), dpi, frames_in(figure))
        content = render_gif(figure, dpi)
    elif isinstance(figure, list):
        if suffix != "pdf" or not figure:
            raise Refusal("A list of figures becomes the pages of one PDF. Give at least one, and a name in .pdf.")
        pages = [_still(page) for page in figure]
        content = _render_pages(pages, _resolution(pages[0], suffix, dpi, pixels), transparent)
    else:
        still = _still(figure)
        dpi = _resolution(still, suffix, dpi, pixels)
        if suffix == "png":
            _check_size(still, dpi, frames=1)
        content = render(still, suffix, dpi=dpi, transparent=transparent)
    write_whole(file, content)
