"""Animations that play in a notebook."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

import matplotlib.pyplot as plt
from matplotlib.animation import FuncAnimation
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from halving.plots._fonts import check_fonts


class Film(FuncAnimation):
    """An animation that wipes an Axes and calls `draw` for each frame. A notebook shows it as a GIF."""

    def __init__(self, ax: Axes, draw: Callable[[Any], None], frames: Sequence[Any], seconds_each: float) -> None:
        def redraw(frame: Any) -> tuple[()]:
            for artist in *ax.texts, *ax.lines, *ax.collections:
                artist.remove()
            draw(frame)
            check_fonts(ax)
            return ()

        figure = cast(Figure, ax.get_figure(root=True))
        plt.close(figure)  # or a notebook would show a still of it too
        super().__init__(figure, redraw, frames, interval=1000 * seconds_each)

    def _repr_html_(self) -> str:
        with TemporaryDirectory() as folder:
            self.save(file := Path(folder, "film.gif"), writer="pillow", dpi=100)
            return f'<img alt="One game, in turns" src="data:image/gif;base64,{b64encode(file.read_bytes()).decode()}">'
