"""Portraits of the classic faces, each drawn from its row of the board with the layers in data/portraits.toml."""

import hashlib
import re
import tomllib
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple, TypeVar

from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from halving.guesswho.board import Board, first_wordings
from halving.guesswho.classic import DATA, classic_board
from halving.plots._lettering import em

T = TypeVar("T")

INK = "#32232b"
THIN = 1.1  # the usual width of a line, on a portrait 100 wide

_POINT = re.compile(r"(-?[\d.]+) (-?[\d.]+)")  # such as "-42 0.5"
_STROKE = re.compile(r"([MLQCZ])([^MLQCZ]*)")  # a letter and its points, such as "Q50 0 50 8"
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
    classic = classic_board()
    questions = set(first_wordings(board))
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


def _pick(choices: list[T], what: str | None, name: str) -> T:
    """Choose as if at random, but always alike for one name."""
    return choices[hashlib.sha256(f"{what} of {name!a}".encode()).digest()[0] % len(choices)]


def _paints(name: str, yes: set[str]) -> dict[str, str]:
    """Return the colour of each part of a face, such as "hair", "skin" and "backdrop"."""
    art = _artwork()
    hairs = [colours for question, colours in art["hair"].items() if question in yes]
    hair, *locks = hairs or [art["dyed"]]
    palette = _pick(art["palettes"], "palette", name)
    # This key spreads the tones over the classic faces without pairing dark skin with outsize features, a caricature.
    skin = _pick(art["skins"], "skin 38203", name)
    further_hair = {f"hair {number}": lock["hair"] for number, lock in enumerate(locks, 2)}
    return {**hair, **palette, **skin, **further_hair}


def _mirrored(path: str) -> str:
    return _POINT.sub(lambda point: f"{0 - float(point[1]):g} {point[2]}", path)  # 0 - x, since -x would write "-0"


def portrait(name: str, yes_questions: Iterable[str]) -> list[Shape]:
    """Return a face's shapes, from the back to the front. Its name chooses only what no question asks about."""
    yes = set(yes_questions)
    paints = _paints(name, yes)
    shapes = []
    for layer in _artwork()["layer"]:
        has_all_that_it_needs = set(layer.get("yes", [])) <= yes | set(paints)
        is_ruled_out = not yes.isdisjoint(layer.get("no", []))
        if is_ruled_out or not has_all_that_it_needs:
            continue
        path = _pick(layer["paths"], layer.get("choice"), name)
        if layer.get("mirrored"):
            path += _mirrored(path)
        fill = layer.get("fill", "none")
        line = layer.get("line", INK)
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
    """Turn an SVG path into one of matplotlib's."""
    points = []
    codes = []
    for letter, text in _STROKE.findall(path):
        numbers = [float(number) for number in text.split()] or [0, 0]  # Z has no point, but matplotlib wants one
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
