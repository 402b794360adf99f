"""Flat shapes, and how to write them as SVG.

A shape lies on a square with x from -50 to 50, and y from 0 at the top to 100. Its path is written as in SVG:
M moves to a point, L draws a line, Q and C draw curves by one and two control points, and Z closes the outline.
"""

import math
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

Point = tuple[float, float]
INK, THIN = "#32232b", 1.1


class Shape(NamedTuple):
    """A path, with the colours of its inside and of its line."""

    path: str
    fill: str = "none"
    line: str = INK
    width: float = THIN


def commands_in(path: str) -> list[tuple[str, list[Point]]]:
    """Return each letter of a path, with its points."""
    commands = []
    for letter, text in re.findall(r"([MLQCZ])([^MLQCZ]*)", path):
        numbers = [float(number) for number in text.split()]
        commands.append((letter, list(zip(numbers[::2], numbers[1::2], strict=True))))
    return commands


def _command(letter: str, *points: Point) -> str:
    return letter + " ".join(f"{round(number, 1) + 0:g}" for point in points for number in point)


def both(path: str) -> str:
    """Return a path with its mirror image, for the other side of the face."""
    return path + "".join(_command(letter, *((-x, y) for x, y in points)) for letter, points in commands_in(path))


def oval(x: float, y: float, across: float, down: float | None = None) -> str:
    """Return the path of an oval with these radii, or of a circle."""
    left, right, pull = x - across, x + across, (down or across) * 4 / 3
    top = _command("C", (left, y - pull), (right, y - pull), (right, y))
    bottom = _command("C", (right, y + pull), (left, y + pull), (left, y))
    return _command("M", (left, y)) + top + bottom


def scallops(points: Sequence[Point]) -> str:
    """Return a path that bulges from each point to the next: outwards, if they run clockwise."""
    path = _command("M", points[0])
    for (x0, y0), (x1, y1) in pairwise(points):
        bulge = round((x0 + x1) / 2 + 0.7 * (y1 - y0)), round((y0 + y1) / 2 - 0.7 * (x1 - x0))
        path += _command("Q", bulge, (x1, y1))
    return path


def ring(x: float, y: float, across: float, down: float, count: int) -> list[Point]:
    """Return points spaced clockwise round an oval, from its lowest point and back to it."""
    angles = (math.tau * i / count for i in range(count + 1))
    return [(round(x - across * math.sin(angle)), round(y + down * math.cos(angle))) for angle in angles]


def to_svg(shapes: Iterable[Shape]) -> str:
    """Return shapes as an <svg> element, which leaves out whatever they can inherit from it."""
    usual = {"fill": "none", "stroke": INK, "stroke-width": THIN}
    elements = []
    for path, *look in shapes:
        own = "".join(f' {key}="{value}"' for key, value in zip(usual, look, strict=True) if value != usual[key])
        elements.append(f'<path d="{path.replace(" -", "-")}"{own}/>')
    shared = " ".join(f'{key}="{value}"' for key, value in usual.items())
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-50 0 100 100" {shared} '
        f'stroke-linecap="round" stroke-linejoin="round">{"".join(elements)}</svg>'
    )
