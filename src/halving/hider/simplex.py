"""The linear program of chapter 11, solved in whole numbers. No float solver is exact.

Divide the seeker's chances by the game's value, and call the results *amounts*. No choice of the hider's may take more
than the value, so each choice has room for a sum of amount x length of at most 1. The amounts add up to 1 / value, so
the seeker wants as much of them as fits. The simplex method adds one strategy at a time, until no other would help.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

Lengths = tuple[int, ...]  # a strategy: what it costs for each choice of the hider's
BestReply = Callable[[Sequence[int]], Lengths]  # the hider's weights -> the cheapest strategy against them
Column = NDArray[Any]  # for each row of the table, how much it falls when one more of something is used


class Simplex:
    """A table of whole numbers, all to be divided by `scale`. Its last row is about the sum of the amounts.

    Each other row is about one amount: that of its strategy in `basis` or, where that is None, some unused room.
    Column 0 holds the amounts, and column 1 + j what each would gain if choice j had 1 more room. What the sum would
    gain is how hard that choice holds the seeker back, so the rest of the last row is the hider's weights.
    """

    def __init__(self, choices: int) -> None:
        self.table: NDArray[Any] = np.eye(choices + 1, k=1, dtype=int).astype(object)
        self.table[:-1, 0] = 1  # no strategy yet, so all the room is unused
        self.scale = 1
        self.basis: list[Lengths | None] = [None] * choices

    def start_from(self, strategies: Sequence[Lengths], tightest_first: Sequence[int]) -> bool:
        """As a short cut, let these strategies fill the room of these choices. Tell whether no amount went negative."""
        for strategy in strategies:
            column = self._column(strategy)
            free_rows = [row for row in tightest_first if self.basis[row] is None and column[row]]
            if free_rows:
                self._swap(free_rows[0], column, strategy)
        first_entries = [next(entry for entry in row if entry != 0) for row in self.table[:-1]]
        return all(entry > 0 for entry in first_entries)  # _bring_in says why an amount of 0 defers to later columns

    def finish(self, known: list[Lengths], best_reply: BestReply) -> tuple[list[Fraction], dict[Lengths, Fraction]]:
        """Bring in whatever helps the seeker, until not even the best reply does. Return both sides' chances."""
        while True:
            hider = self.table[-1, 1:]
            if hider.min() < 0:  # leaving some of this choice's room unused would help
                self._bring_in(self.table[:, 1 + hider.argmin()], None)
                continue
            best = min(known, key=hider.dot)  # a strategy helps if the room that it takes is worth less than 1
            if hider.dot(best) >= self.scale:
                best = best_reply(hider.tolist())
                known.append(best)
            if hider.dot(best) >= self.scale:
                break
            self._bring_in(self._column(best), best)

        *amounts, total = self.table[:, 0].tolist()
        seeker = {}
        for strategy, amount in zip(self.basis, amounts, strict=True):
            if strategy is not None and amount > 0:
                seeker[strategy] = Fraction(amount, total)
        return [Fraction(weight, total) for weight in hider.tolist()], seeker

    def _column(self, strategy: Lengths) -> Column:
        """Return what a strategy does to each row: it takes room by its lengths, and itself adds 1 to the sum."""
        column: Column = self.table[:, 1:] @ np.array(strategy, dtype=object)
        column[-1] -= self.scale
        return column

    def _bring_in(self, column: Column, strategy: Lengths | None) -> None:
        """Use more of something until another amount runs out, and give it that one's row.

        Later columns break ties, so that a row's first entry other than 0 stays positive. That rules out going round in
        circles, and makes the hider independent of the start: of several best, it gives the earliest choices least.
        """
        rows = [row for row in range(len(self.basis)) if column[row] > 0]
        for entries in self.table.T:
            runs_out_at = {row: Fraction(entries[row], column[row]) for row in rows}
            soonest = min(runs_out_at.values())
            rows = [row for row in rows if runs_out_at[row] == soonest]
        self._swap(rows[0], column, strategy)

    def _swap(self, row: int, column: Column, strategy: Lengths | None) -> None:
        """Solve one row's equation for the newcomer, and substitute that into the other rows."""
        sign = 1 if column[row] > 0 else -1
        solved = sign * self.table[row]
        new_scale = sign * column[row]
        self.table = (self.table * new_scale - np.outer(column, solved)) // self.scale  # exact, as Bareiss showed
        self.table[row] = solved
        self.basis[row] = strategy
        self.scale = new_scale
