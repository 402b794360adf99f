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
        self.questions = masks.questions
        self.budget = budget
        self._most_names_asked = max(map(int.bit_count, masks.twins), default=1) - 1
        self._known: dict[tuple[int, int], bool] = {}

    def question(self, position: int) -> int | None:
        """Return the index of the question to ask, or None if none splits the position."""
        useful = splits(position, self.questions)
        if not useful:
            return None
        n = position.bit_count()
        sides = list(useful.values())
        one_face_at_a_time = all(yes.bit_count() in (1, n - 1) for yes in sides)
        if one_face_at_a_time and not self._most_names_asked:
            return min(useful)  # the order cannot matter

        turns = 1
        while not self._is_enough(turns, position, sides):
            turns += 1
        for index, yes in useful.items():
            if self._is_enough(turns - 1, yes, sides) and self._is_enough(turns - 1, position ^ yes, sides):
                return index
        return None

    def _is_enough(self, turns: int, position: int, questions: Sequence[int]) -> bool:
        """Tell whether this many questions can always find the face."""
        n = position.bit_count()
        if turns >= n - 1:
            return True  # even one face at a time
        if turns < (n - 1).bit_length():
            return False  # not even by halves

        if (position, turns) not in self._known:
            self.budget.spend()
            enough = self._has_a_good_split(turns, position, smaller_sides(position, questions))
            if len(self._known) > MOST_REMEMBERED:
                self._known.clear()
            self._known[position, turns] = enough
        return self._known[position, turns]

    def _has_a_good_split(self, turns: int, position: int, sides: Sequence[int]) -> bool:
        """Tell whether some question leaves two sides for which one turn fewer is enough."""
        if self._most_faces(turns, sides) < position.bit_count():
            return False
        for side in sides:
            if self._is_enough(turns - 1, position ^ side, sides) and self._is_enough(turns - 1, side, sides):
                return True
        return False

    def _most_faces(self, turns: int, sides: Sequence[int]) -> int:
        """Return the most faces that these splits could tell apart.

        Along the larger side, the i-th question can peel off only what the questions after it can search.
        """
        names = [1] * min(turns, self._most_names_asked)
        peels = [*map(int.bit_count, sides), *names][:turns]
        return 1 + sum(min(peel, 1 << (turns - i)) for i, peel in enumerate(peels, 1))
