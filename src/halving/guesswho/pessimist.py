"""The pessimist's search: the fewest questions in the worst case, whatever the faces weigh.

In plain form, a position's worst case is 1 plus the greater of its two sides' worst cases, for the best question.
Here we ask whether 1 question is enough, then 2, and so on, since most such tries fail at once on size alone.
"""

from collections.abc import Sequence

from halving.guesswho.budget import Budget
from halving.guesswho.masks import Masks, smaller_sides, splits

MOST_REMEMBERED = 1_000_000


class Pessimist:
    """Finds the first question in board order that keeps a position's worst case as small as it can be."""

    def __init__(self, masks: Masks, budget: Budget) -> None:
        self.questions, self.budget = masks.questions, budget
        self._most_names_asked = max(map(int.bit_count, masks.twins), default=1) - 1
        self._known: dict[tuple[int, int], bool] = {}

    def question(self, position: int) -> int | None:
        """Return the index of the question to ask, or None if none splits the position."""
        useful = splits(position, self.questions)
        sides, n = list(useful.values()), position.bit_count()
        if all(yes.bit_count() in (1, n - 1) for yes in sides) and not self._most_names_asked:
            return next(iter(useful), None)  # one face at a time, in any order
        for turns in range(n if useful else 0):
            if self._is_enough(turns + 1, position, sides):
                for i, yes in useful.items():
                    if self._is_enough(turns, yes, sides) and self._is_enough(turns, position ^ yes, sides):
                        return i
        return None

    def _is_enough(self, turns: int, position: int, questions: Sequence[int]) -> bool:
        """Tell whether this many questions can always find the face."""
        n = position.bit_count()
        if n - 1 <= turns or (n - 1).bit_length() > turns:
            return n - 1 <= turns
        if (position, turns) not in self._known:
            self.budget.spend()
            sides = smaller_sides(position, questions)
            peels = [*map(int.bit_count, sides), *[1] * min(turns, self._most_names_asked)][:turns]
            enough = False
            # Along the larger side, the i-th question can peel off only what the questions after it can search.
            if 1 + sum(min(k, 1 << (turns - i)) for i, k in enumerate(peels, 1)) >= n:
                for side in sides:
                    if self._is_enough(turns - 1, position ^ side, sides) and self._is_enough(turns - 1, side, sides):
                        enough = True
                        break
            if len(self._known) > MOST_REMEMBERED:
                self._known.clear()
            self._known[position, turns] = enough
        return self._known[position, turns]
