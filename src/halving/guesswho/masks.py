"""Sets of faces as integers: bit i stands for the board's i-th face.

A *position* is the set of faces still standing, and a question is the set that answers yes. So `position & question`
is what stands after a yes, `position ^ yes` is what stands after a no, and `position.bit_count()` counts the faces.
Here the first three of four faces stand, and a question is true of the first and the fourth:

>>> position, question = 0b0111, 0b1001
>>> yes = position & question
>>> list(members(yes)), list(members(position ^ yes))
([0], [1, 2])
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from halving._checks.numbers import Weight

Rule = Callable[[int], int | None]  # position -> the index of a question, or None to ask for its faces by name


@dataclass(frozen=True)
class Masks:
    """A board without its names, as the searches see it: a mask for each question and a weight for each face."""

    questions: tuple[int, ...]
    weights: tuple[Weight, ...]

    @property
    def size(self) -> int:
        """The number of faces."""
        return len(self.weights)

    @property
    def everyone(self) -> int:
        """The position at the start of a game."""
        return (1 << self.size) - 1

    @cached_property
    def odds(self) -> tuple[int, ...]:
        """The smallest whole numbers in the same proportion as the weights."""
        scale = math.lcm(*(weight.denominator for weight in self.weights))
        whole = [int(weight * scale) for weight in self.weights]
        common = math.gcd(*whole)
        return tuple(weight // common for weight in whole)

    @cached_property
    def equally_likely(self) -> bool:
        """Whether all the faces weigh the same."""
        return len(set(self.weights)) == 1

    @property
    def all_alike_up_to(self) -> int:
        """Up to this many faces, every split is as good as another: three can only split as one and two."""
        return 3 if self.equally_likely else 2

    @cached_property
    def twins(self) -> list[int]:
        """The groups of two or more faces that no question separates, in board order."""
        groups: dict[bytes, int] = {}
        for seat, answers in enumerate(self.answers()):
            row = answers.tobytes()
            groups[row] = groups.get(row, 0) | (1 << seat)
        return [group for group in groups.values() if group.bit_count() > 1]

    def answers(self) -> NDArray[np.bool_]:
        """Return the table of answers: faces x questions."""
        width = (self.size + 7) // 8  # bytes in a mask
        packed = np.frombuffer(b"".join(yes.to_bytes(width, "little") for yes in self.questions), dtype=np.uint8)
        answers = np.unpackbits(packed.reshape(len(self.questions), width), axis=1, count=self.size, bitorder="little")
        return answers.T.astype(bool, order="C")

    def odds_in(self, position: int) -> list[int]:
        """Return the odds of a position's faces."""
        bits = f"{position:b}"[::-1]  # the first face first
        is_standing = bits.encode().replace(b"0", b"\0")  # a byte for each face, which is zero if it is down
        return list(compress(self.odds, is_standing))

    def unweighted(self) -> "Masks":
        """Return the same board with every face equally likely."""
        return Masks(self.questions, (1,) * self.size)


def mask_of(answers: Sequence[bool] | NDArray[np.bool_]) -> int:
    """Return the set of faces that answer yes, given each face's answer."""
    return int.from_bytes(np.packbits(np.asarray(answers, dtype=bool), bitorder="little").tobytes(), "little")


def members(position: int) -> Iterator[int]:
    """Yield the faces of a position, in board order."""
    while position:
        lowest = position & -position  # the lowest bit that is 1
        yield lowest.bit_length() - 1
        position ^= lowest


def splits(position: int, questions: Iterable[int]) -> dict[int, int]:
    """Map the index of each question that splits a position to the faces that answer yes."""
    useful = {}
    for index, question in enumerate(questions):
        yes = position & question
        if yes not in (0, position):
            useful[index] = yes
    return useful


def smaller_sides(position: int, questions: Iterable[int]) -> list[int]:
    """Return the smaller side of each distinct split, the most even split first.

    Within this position the sides are as good as the questions, and there are fewer, so searches pass them down.
    """
    half = position.bit_count() // 2
    sides = set()
    for question in questions:
        yes = position & question
        if yes:
            sides.add(yes if yes.bit_count() <= half else position ^ yes)
    sides.discard(0)  # from a question to which every face says yes
    return sorted(sides, key=int.bit_count, reverse=True)
