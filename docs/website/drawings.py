"""The pictures that only the site has: two of the book's games as animations, and a sheet of faces for half a page."""

import inspect
import shutil
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import matplotlib
from cache import CACHE, fingerprint, keep, remove_others
from PIL import Image, ImageSequence
from repository import exported_figures

import halving
from halving import plots

KEPT = CACHE / "animations"
DOTS_PER_INCH = 150


def _one_in_a_million() -> Any:
    return plots.search(1_000_000, 714_286, animate=True)


def _finding_richard() -> Any:
    return plots.game(halving.classic_board(), "Richard", animate=True)


class Animation(NamedTuple):
    draw: Callable[[], Any]
    caption: str
    alt: str


# Each animation, under the name of the figure that shows the same game.
ANIMATIONS = {
    "shrinking_range": Animation(
        _one_in_a_million,
        "The same game, one guess at a time.",
        "An animation. Each guess adds a row, whose bar of possible numbers is at most half of the one above.",
    ),
    "faces_going_down": Animation(
        _finding_richard,
        "The same game, one answer at a time.",
        "An animation. The faces go down, answer by answer, until only Richard stands.",
    ),
}


@cache
def gif(name: str, *, dark: bool) -> Path:
    """Return an animation's GIF in the cache, drawing it if need be."""
    draw = ANIMATIONS[name].draw
    still = exported_figures()[name]["files"][f"{name}.svg"]
    made_from = fingerprint(still, inspect.getsource(draw), f"{dark} {DOTS_PER_INCH}")
    place = KEPT / f"{name}-{made_from}.gif"
    if not place.exists():
        with tempfile.TemporaryDirectory() as scratch, matplotlib.rc_context():
            plots.use_style(dark=dark)
            file = Path(scratch, place.name)
            halving.save_figure(draw(), file, dpi=DOTS_PER_INCH)
            keep(file, place)
    return place


def durations(name: str) -> list[int]:
    """Return how many milliseconds each frame of an animation lasts."""
    with Image.open(gif(name, dark=False)) as film:
        return [frame.info["duration"] for frame in ImageSequence.Iterator(film)]


def size(name: str) -> tuple[int, int]:
    """Return an animation's width and height in pixels."""
    with Image.open(gif(name, dark=False)) as film:
        return film.size


def _write_frames(file: Path, folder: Path) -> None:
    folder.mkdir(parents=True)
    with Image.open(file) as film:
        for number, frame in enumerate(ImageSequence.Iterator(film)):
            frame.convert("RGB").quantize().save(folder / f"{number}.png")


def write_animations(folder: Path) -> None:
    """Write each animation as a GIF to download, and as frames to show, since a browser cannot pause a GIF."""
    for name in ANIMATIONS:
        shutil.copyfile(gif(name, dark=False), folder / f"{name}.gif")
        _write_frames(gif(name, dark=False), folder / name)
        _write_frames(gif(name, dark=True), folder / "dark" / name)
    remove_others(KEPT, [gif(name, dark=dark) for name in ANIMATIONS for dark in (False, True)])


def write_half_sheet(folder: Path) -> None:
    """Write the sheet of faces that docs/classroom/sheets.md prints twice on a page, at its own size."""
    with matplotlib.rc_context():
        plots.use_style()
        matplotlib.rcParams["font.size"] = 10.5
        figure, ax = plots.subplots(width=7, height=4.75)  # half of what the margins leave, on both A4 and Letter
        plots.play_sheet(halving.classic_board(), ax=ax)
        halving.save_figure(figure, folder / "half_sheet.svg")
