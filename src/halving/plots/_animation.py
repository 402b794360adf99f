"""Animations that play in a notebook, and their GIFs."""

import io
from base64 import b64encode
from collections.abc import Callable, Sequence
from html import escape
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

import matplotlib as mpl
import matplotlib.pyplot as plt
from matplotlib.animation import Animation, FuncAnimation
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL import Image

from halving.plots._colours import opaque
from halving.plots._fonts import check_fonts

GIF_DPI = 100


class Film(FuncAnimation):
    """An animation that wipes an Axes and calls `draw` for each frame. A notebook shows it as a GIF."""

    def __init__(
        self, ax: Axes, draw: Callable[[Any], None], frames: Sequence[Any], *, seconds_each: float, alt: str
    ) -> None:
        self._alt = alt
        self._ax = ax
        self._draw_scene = draw
        # A scene is a frame that may be held for a while, with how many milliseconds it lasts.
        self.scenes = [(frame, round(1000 * seconds_each * len(list(run)))) for frame, run in groupby(frames)]
        # Frames are drawn only when the film is saved, and by then the reader may have chosen another style.
        self._style: Any = {setting: mpl.rcParams[setting] for setting in mpl.rcParams if setting != "backend"}

        figure = cast(Figure, ax.get_figure(root=True))
        plt.close(figure)  # or a notebook would show a still of it too
        super().__init__(figure, self._redraw, frames, interval=1000 * seconds_each)

    def __del__(self) -> None:
        """Leave out matplotlib's warning that the animation never ran, since `gif` draws it without running it."""

    def _redraw(self, frame: Any) -> tuple[()]:
        for artist in *self._ax.texts, *self._ax.lines, *self._ax.collections, *self._ax.images:
            artist.remove()
        with mpl.rc_context(self._style):
            self._draw_scene(frame)
            check_fonts(self._ax)
        return ()

    def _still(self, frame: Any, dpi: float) -> Image.Image:
        self._redraw(frame)
        figure = figure_of(self)
        file = io.BytesIO()
        with mpl.rc_context({"savefig.bbox": "standard"}):
            figure.savefig(file, format="png", dpi=dpi, pil_kwargs={"compress_level": 0}, **_opaque_page(figure))
        return Image.open(file).convert("RGB")

    def gif(self, dpi: float) -> bytes:
        """Return the film's file. Drawing each scene once is several times as fast as drawing each frame."""
        stills = (self._still(frame, dpi) for frame, _ in self.scenes)
        durations = [milliseconds for _, milliseconds in self.scenes]
        file = io.BytesIO()
        next(stills).save(file, "GIF", save_all=True, append_images=stills, duration=durations, loop=0)
        return file.getvalue()

    def __repr__(self) -> str:
        return f"<Animation. {self._alt}>"

    def _repr_html_(self) -> str:
        gif = b64encode(self.gif(GIF_DPI)).decode("ascii")
        return f'<img alt="{escape(self._alt)}" style="max-width: 100%" src="data:image/gif;base64,{gif}">'


def figure_of(animation: Animation) -> Figure:
    """Return the figure that an animation draws on. matplotlib has no public name for it, or for the next."""
    return cast(Figure, vars(animation)["_fig"])


def frames_in(animation: Animation) -> int:
    """Return how many frames an animation's file will have, or 1 if only running it would tell."""
    if isinstance(animation, Film):
        return len(animation.scenes)
    parts = vars(animation)
    return parts.get("_save_count") or len(parts.get("_framedata") or [None])


def _opaque_page(figure: Figure) -> dict[str, Any]:
    """Return keywords for `savefig`. Without a background, a GIF's frames would show through each other."""
    return {"transparent": False, "facecolor": opaque(figure.get_facecolor())}


def render_gif(animation: Animation, dpi: float) -> bytes:
    """Return the file of any animation, ours or a reader's own."""
    if isinstance(animation, Film):
        return animation.gif(dpi)
    with TemporaryDirectory() as folder:  # matplotlib writes animations only to files
        file = Path(folder, "film.gif")
        animation.save(file, writer="pillow", dpi=dpi, savefig_kwargs=_opaque_page(figure_of(animation)))
        return file.read_bytes()
