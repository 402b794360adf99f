"""The positions that one player of a duel can reach, grouped into classes that play alike."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from halving._checks.messages import Refusal
from halving.guesswho.masks import smaller_sides

MOST_POSITIONS = 100_000
MOST_MOVES = 2_000_000
MOST_CLASSES = 12_000

Moves = frozenset[tuple[int, int]]  # each question, as the classes of the two positions it can lead to


@dataclass(frozen=True)
class Layer:
    """The classes with one number of faces. sides[0] and sides[1] hold, per class and move, where it leads."""

    faces: int
    classes: slice
    sides: NDArray[np.intp]


def _layer(faces: int, start: int, classes: Sequence[Moves]) -> Layer:
    """Put the moves of some classes in one array. A class with fewer moves than the rest repeats its first."""
    width = max(map(len, classes))
    padded = [moves + moves[:1] * (width - len(moves)) for moves in map(list, classes)]
    sides = np.array(padded, dtype=np.intp).reshape(len(classes), width, 2).transpose(2, 0, 1)
    return Layer(faces, slice(start, start + len(classes)), sides)


def any_subset_layers(faces: int) -> list[Layer]:
    """When any subset may be asked about, n faces are all one class, numbered n - 1."""
    layers = []
    for n in range(1, faces + 1):
        moves = frozenset((k - 1, n - k - 1) for k in range(1, n // 2 + 1))
        layers.append(_layer(n, start=n - 1, classes=[moves]))
    return layers


def _too_large(limit: str) -> Refusal:
    return Refusal(f"This board is too large for duel: it has more than {limit}. Use fewer faces or questions.")


def _reachable(roots: Iterable[int], questions: Sequence[int]) -> dict[int, list[int]]:
    """Map each position that the questions can lead to from the roots to the smaller sides of its splits."""
    seen = set(roots)
    waiting = [(root, questions) for root in seen]
    sides_of: dict[int, list[int]] = {}
    moves_seen = 0
    while waiting:
        position, useful = waiting.pop()
        sides = smaller_sides(position, useful)
        sides_of[position] = sides
        larger_sides = [position ^ side for side in sides]
        new = {*sides, *larger_sides} - seen
        seen |= new
        moves_seen += len(sides)
        if len(seen) > MOST_POSITIONS:
            raise _too_large(f"{MOST_POSITIONS:,} reachable positions")
        if moves_seen > MOST_MOVES:
            raise _too_large(f"{MOST_MOVES:,} moves between positions")
        waiting += [(child, sides) for child in new]
    return sides_of


@lru_cache(maxsize=1)  # both rule sets have the same layers
def board_layers(roots: tuple[int, ...], questions: tuple[int, ...]) -> tuple[list[Layer], dict[int, int]]:
    """Return the layers, fewest faces first, and each reachable position's class. Class 0 is a single face.

    Two positions play alike when their questions lead to the same pairs of classes.
    """
    sides_of = _reachable(roots, questions)
    layers: list[Layer] = []
    class_of: dict[int, int] = {}
    for faces, positions in groupby(sorted(sides_of, key=int.bit_count), key=int.bit_count):
        start = layers[-1].classes.stop if layers else 0
        classes: dict[Moves, int] = {}
        for position in positions:
            pairs = ((class_of[side], class_of[position ^ side]) for side in sides_of[position])
            moves = frozenset((a, b) if a < b else (b, a) for a, b in pairs)
            class_of[position] = classes.setdefault(moves, start + len(classes))
        if start + len(classes) > MOST_CLASSES:
            raise _too_large(f"{MOST_CLASSES:,} classes of positions that play differently")
        layers.append(_layer(faces, start, list(classes)))
    return layers, class_of
