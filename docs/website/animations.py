"""The site's animations. A browser cannot pause a GIF, so each is shown as frames, and offered as a GIF to download.

An animation has the name of the figure that comes before it, and shares that figure's credit line.
"""

import inspect
import io
import re
import tempfile
from base64 import b64decode
from collections.abc import Callable, Iterator
from functools import cache
from html import unescape
from pathlib import Path
from typing import Any, NamedTuple

import matplotlib
from cache import CACHE, fingerprint, keep, remove_others
from PIL import Image, ImageSequence
from repository import NOTEBOOKS, SHOWN, exported_figures, outputs_of

import halving
from halving import plots

KEPT = CACHE / "animations"
DOTS_PER_INCH = 150
# An animation in a notebook's output, such as <img alt="One game" src="data:image/gif;base64,R0lGODlh...">
STORED_GIF = re.compile(r'<img alt="(?P<alt>[^"]*)"[^>]* src="data:image/gif;base64,(?P<gif>[^"]+)"')


class Animation(NamedTuple):
    name: str
    light: bytes
    dark: bytes
    caption: str
    alt: str


def _one_in_a_million() -> Any:
    return plots.search(1_000_000, 714_286, animate=True)


def _finding_richard() -> Any:
    return plots.game(halving.classic_board(), "Richard", animate=True)


# The animations that the site adds after some figures: how to draw each, its caption, and its description.
ADDED = {
    "shrinking_range": (
        _one_in_a_million,
        "The same game, one guess at a time.",
        "An animation. Each guess adds a row, whose bar of possible numbers is at most half of the one above.",
    ),
    "faces_going_down": (
        _finding_richard,
        "The same game, one answer at a time.",
        "An animation. The faces go down, answer by answer, until only Richard stands.",
    ),
}


def _kept_gif(name: str, draw: Callable[[], Any], *, dark: bool) -> Path:
    """Return a GIF in the cache, drawing it if need be."""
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


@cache
def added_animations() -> dict[str, Animation]:
    """Return the animations that the site adds, by name."""
    animations = {}
    wanted: list[Path] = []
    for name, (draw, caption, alt) in ADDED.items():
        light = _kept_gif(name, draw, dark=False)
        dark = _kept_gif(name, draw, dark=True)
        animations[name] = Animation(name, light.read_bytes(), dark.read_bytes(), caption, alt)
        wanted += light, dark
    remove_others(KEPT, wanted)
    return animations


@cache
def stored_animations() -> dict[str, Animation]:
    """Return the animations that the notebooks show, by their outputs' HTML. These have no dark style."""
    animations = {}
    for notebook in NOTEBOOKS:
        name = ""
        for output in outputs_of(notebook):
            if shown := SHOWN.fullmatch(output.get("text/plain", "")):
                name = shown["name"]
            elif stored := STORED_GIF.match(output.get("text/html", "")):
                gif = b64decode(stored["gif"])
                alt = unescape(stored["alt"])
                animations[output["text/html"]] = Animation(name, gif, gif, alt, f"An animation. {alt}")
    return animations


def frames_of(gif: bytes) -> Iterator[Image.Image]:
    """Yield each frame of a GIF. Its `info` has its "duration" in milliseconds."""
    with Image.open(io.BytesIO(gif)) as film:
        yield from (frame.convert("RGB") for frame in ImageSequence.Iterator(film))


def _write_frames(gif: bytes, folder: Path) -> None:
    folder.mkdir(parents=True)
    for number, frame in enumerate(frames_of(gif)):
        frame.quantize().save(folder / f"{number}.png")


def write_animations(folder: Path) -> None:
    """Write each animation's GIF, and its frames in both styles."""
    for animation in *added_animations().values(), *stored_animations().values():
        (folder / f"{animation.name}.gif").write_bytes(animation.light)
        _write_frames(animation.light, folder / animation.name)
        _write_frames(animation.dark, folder / "dark" / animation.name)
