"""The greedy and the optimistic rule, which choose a question by how evenly it splits the weight.

Notebook 04, "Build a tree from a rule", has each in one line. Here numpy weighs all the questions at once.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from halving._guesswho.masks import Masks, members

Tally = NDArray[Any]  # for each question, how much of a position answers yes; and last, the whole of the position


class BalanceRule:
    """Chooses the board's first question among the most even splits, or among the most lopsided."""

    def __init__(self, masks: Masks, *, lopsided: bool = False) -> None:
        self._questions = masks.questions
        self._choose = np.ndarray.argmax if lopsided else np.ndarray.argmin
        answers = np.column_stack([masks.answers(), np.ones(masks.size, dtype=bool)])
        odds = np.array(masks.odds, dtype=np.int64 if sum(masks.odds) < 2**62 else object)
        self._faces, self._weights = answers, np.where(answers, odds[:, None], 0)  # a row for each face
        self.all_alike_up_to = 3 if masks.equally_likely else 2  # faces: every split is then as even as another
        self._tallies: dict[int, tuple[Tally, Tally]] = {}  # of positions that are soon to be asked about

    def question(self, position: int) -> int | None:
        """Return the index of the question to ask, or None if none splits the position."""
        if position.bit_count() <= self.all_alike_up_to:
            return next((i for i, yes in enumerate(self._questions) if 0 < yes & position < position), None)
        faces, weight = self._tallies.pop(position) if position in self._tallies else self._tally(position)
        (useful,) = (faces % faces[-1]).nonzero()  # neither nobody nor everybody says yes
        if not len(useful):
            return None
        tally = weight if weight[-1] else faces  # faces that all weigh nothing count as equally likely
        best = int(useful[self._choose(abs(2 * tally[useful] - tally[-1]))])
        # The two sides come next. Only the smaller needs counting, since the larger is what it leaves.
        small, large = sorted([position & self._questions[best], position & ~self._questions[best]], key=int.bit_count)
        if large.bit_count() > self.all_alike_up_to:
            small_faces, small_weight = self._tally(small)
            self._tallies[large] = faces - small_faces, weight - small_weight
        return best

    def _tally(self, position: int) -> tuple[Tally, Tally]:
        """Return a position's tally of faces, and its tally of weight."""
        seats = list(members(position))
        return self._faces.take(seats, axis=0).sum(axis=0), self._weights.take(seats, axis=0).sum(axis=0)
