"""Portraits of the classic faces, each drawn from its row of the board with the layers in data/portraits.toml."""

import hashlib
import re
import tomllib
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from halving.guesswho.board import Board, first_wordings
from halving.guesswho.classic import DATA, classic_board
from halving.plots._lettering import em

INK, THIN = "#32232b", 1.1
_CODES = {"M": Path.MOVETO, "L": Path.LINETO, "Q": Path.CURVE3, "C": Path.CURVE4, "Z": Path.CLOSEPOLY}


class Shape(NamedTuple):
    """A path as SVG writes it, with the colours of its inside and of its line."""

    path: str
    fill: str
    line: str
    width: float


def has_portraits(board: Board) -> bool:
    """Tell whether a board has just the classic questions, or some of them and only classic faces.

    A reader's board that happens to ask only "hat" and "glasses" says too little about its people to draw them.
    """
    classic, questions = classic_board(), set(first_wordings(board))
    if not questions or not questions <= set(classic.questions):
        return False
    return questions == set(classic.questions) or set(board.names) <= set(classic.names)


def looks(board: Board) -> list[tuple[str, ...]]:
    """Return what to draw on each face of a board that has portraits. Removing a question changes nobody's looks."""
    frame = board.to_frame().set_axis(first_wordings(board), axis="columns")
    frame = frame.join(classic_board().to_frame().drop(columns=frame.columns))
    return [tuple(frame.columns[answers]) for answers in frame.to_numpy(dtype=bool)]


@cache
def _artwork() -> dict[str, Any]:
    return tomllib.loads((DATA / "portraits.toml").read_text(encoding="utf-8"))


def portrait(name: str, yes_questions: Iterable[str]) -> list[Shape]:
    """Return a face's shapes, from the back to the front. Its name chooses only what no question asks about."""

    def pick(what: str, choices: list[Any]) -> Any:
        return choices[hashlib.sha256(f"{what} of {name!a}".encode()).digest()[0] % len(choices)]

    art, yes = _artwork(), set(yes_questions)
    hair, *locks = [colours for question, colours in art["hair"].items() if question in yes] or [art["dyed"]]
    # This key spreads the tones over the classic faces without pairing dark skin with outsize features, a caricature.
    paints = hair | pick("palette", art["palettes"]) | pick("skin 38203", art["skins"])
    paints |= {f"hair {number}": lock["hair"] for number, lock in enumerate(locks, 2)}
    shapes = []
    for layer in art["layer"]:
        if set(layer.get("yes", [])) <= yes | set(paints) and yes.isdisjoint(layer.get("no", [])):
            path = pick(layer.get("choice"), layer["paths"])
            if layer.get("mirrored"):
                path += re.sub(r"(-?[\d.]+) (-?[\d.]+)", lambda point: f"{0 - float(point[1]):g} {point[2]}", path)
            fill, line = layer.get("fill", "none"), layer.get("line", INK)
            shapes.append(Shape(path, paints.get(fill, fill), paints.get(line, line), layer.get("width", THIN)))
    return shapes


def portrait_svg(name: str, yes_questions: Iterable[str]) -> str:
    """Return a portrait as a square <svg> with no ids or text. Each path leaves out what it can inherit."""
    usual = {"fill": "none", "stroke": INK, "stroke-width": THIN}
    elements = []
    for path, *look in portrait(name, yes_questions):
        own = "".join(f' {key}="{value}"' for key, value in zip(usual, look, strict=True) if value != usual[key])
        elements.append(f'<path d="{path.replace(" -", "-")}"{own}/>')
    shared = " ".join(f'{key}="{value}"' for key, value in usual.items())
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-50 0 100 100" {shared} '
        f'stroke-linecap="round" stroke-linejoin="round">{"".join(elements)}</svg>'
    )


@cache
def _outline(path: str) -> Path:
    points, codes = [], []
    for letter, text in re.findall(r"([MLQCZ])([^MLQCZ]*)", path):
        numbers = [float(number) for number in text.split()] or [0, 0]
        points += list(zip(numbers[::2], numbers[1::2], strict=True))
        codes += [_CODES[letter]] * (len(numbers) // 2)
    return Path(points, codes)


def draw_portrait(ax: Axes, name: str, yes: tuple[str, ...], left: float, top: float, size: float) -> PathCollection:
    """Draw a face in a square on a `blank_page`, as one artist."""
    paths, fills, lines, widths = zip(*portrait(name, yes), strict=True)
    place = Affine2D().scale(size / 100).translate(left + size / 2, top)
    face = PathCollection([_outline(path).transformed(place) for path in paths], facecolors=fills, edgecolors=lines)
    face.set(linewidth=[width * size / 100 * em() for width in widths], capstyle="round", joinstyle="round")
    face.set(snap=False, clip_on=False, in_layout=False, zorder=1.5, label="_portrait")
    ax.add_collection(face, autolim=False)
    return face
