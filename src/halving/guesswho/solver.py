"""The fewest questions on average, by branch and bound.

Notebook 04 has the plain version. In "The best tree", a position's least total is its number of faces plus the least
totals of its two sides, for the best question. "Skip what cannot win" drops a question as soon as lower bounds show
that it cannot beat the best so far. `Solver.search` is that recursion, with weight in place of the number of faces.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import takewhile

from halving.guesswho.bounds import bounds_for
from halving.guesswho.budget import Budget, OutOfBudget
from halving.guesswho.greedy import balance_rule
from halving.guesswho.masks import Masks, smaller_sides

MEMORY_BYTES = 1_200_000_000
ROOM_FOR_EXTRAS = 20_000  # positions to remember, for each search that cannot lower the total


class Solver:
    """A search that can stop at any moment and leave a whole strategy in `question`."""

    def __init__(self, masks: Masks, budget: Budget) -> None:
        self.masks, self.budget = masks, budget
        self.bounds = bounds_for(masks)
        self.greedy = balance_rule(masks)
        self.lower_bounds: dict[int, int] = {}  # position -> a total that no tree for it can beat
        self.best_side: dict[int, int] = {}  # position -> one side of its best split. Its lower bound is then exact
        self.room = MEMORY_BYTES // (300 + masks.size // 4 + sum(masks.odds).bit_length() // 7)  # for lower bounds

    def question(self, position: int) -> int | None:
        """Return the index of the best question found for a position: the greedy one, until a better is known."""
        if side := self.best_side.get(position):
            return next(i for i, yes in enumerate(self.masks.questions) if yes & position in (side, position ^ side))
        return self.greedy(position)

    # The recursion

    def lower_bound(self, position: int, questions: Sequence[int]) -> int:
        """Return the best lower bound known for a position's total."""
        bound = self.lower_bounds.get(position)
        if bound is None:
            bound = self.lower_bounds[position] = self.bounds.of(position, questions)
        return bound

    def search(self, position: int, questions: Sequence[int], to_beat: int) -> int:
        """Return a position's least total if that is under `to_beat`. If not, return a lower bound that shows it.

        The caller already has a plan that makes `to_beat` good enough, so it need not know by how much we lose.
        """
        bound = self.lower_bound(position, questions)
        if bound >= to_beat or not bound or position in self.best_side or self._is_tiny(position):
            return bound
        self.budget.spend()
        if len(self.lower_bounds) > self.room:
            raise OutOfBudget("its memory limit")
        sides = smaller_sides(position, questions)
        asking = self.bounds.weight(position)  # every face that is standing pays for this question
        totals = []  # for each split, its total or a lower bound on it
        for at_best, side in self._ranked_splits(position, sides, to_beat):
            if at_best >= to_beat:  # this split cannot win, and the later ones promise even less
                totals.append(at_best)
                break
            total = asking + self._search_sides(side, position ^ side, sides, to_beat - asking)
            totals.append(total)
            if total < to_beat:  # the best so far, which the later splits must now beat
                self.best_side[position] = side
                to_beat = total
            if total == bound:  # nothing can do better
                break
        self.lower_bounds[position] = max(bound, min(totals, default=0))  # exact if a split won, and else no worse
        return self.lower_bounds[position]

    def _ranked_splits(self, position: int, sides: Sequence[int], to_beat: int) -> Iterable[tuple[int, int]]:
        """Return a lower bound for each split, with its smaller side. The most promising come first."""
        rough = self.bounds.rough_splits(position, sides)
        if self.masks.equally_likely:
            return rough
        # By weight the most even split is often not the best, so take a closer look at those that might win.
        weight, bound = self.bounds.weight(position), self.lower_bound
        return sorted(
            (total if total >= to_beat else weight + bound(side, sides) + bound(position ^ side, sides), side)
            for total, side in rough
        )

    def _search_sides(self, small: int, large: int, questions: Sequence[int], to_beat: int) -> int:
        """Like `search`, for the sum of a split's two sides.

        Each side starts as a lower bound, and is made exact only while the two together can still win.
        """
        for_small, for_large = self.bounds.rough(small), self.lower_bound(large, questions)
        if for_small + for_large < to_beat:
            for_small = self.lower_bound(small, questions)
        slack = to_beat - for_small - for_large
        if 2 * slack > self.bounds.weight(small):  # the large side is unlikely to use all that up, so it can wait
            for_small = self.search(small, questions, to_beat - for_large)
        if for_small + for_large < to_beat:
            for_large = self.search(large, questions, to_beat - for_small)
        if for_small + for_large < to_beat:  # free if the small side was settled above
            for_small = self.search(small, questions, to_beat - for_large)
        return for_small + for_large

    def least_total(self, position: int) -> int:
        """Return a position's least total, however long that takes."""
        worse_than_any = self.bounds.weight(position) * position.bit_count() + 1
        return self.search(position, self.masks.questions, worse_than_any)

    def _is_tiny(self, position: int) -> bool:
        return position.bit_count() <= self.bounds.greedy_is_best_up_to

    # The order of work

    def solve(self, opening: int | None) -> None:
        """Find the best strategy, after the question with this index if one is given, or raise OutOfBudget."""
        everyone, questions = self.masks.everyone, self.masks.questions
        starts = [everyone] if opening is None else [questions[opening], everyone ^ questions[opening]]
        self._improve_on_greedy(starts)
        weightless = self._break_ties(starts)
        if opening is not None:  # see whether another opening would have been better
            self.room = len(self.lower_bounds) + ROOM_FOR_EXTRAS
            with suppress(OutOfBudget):
                self.search(everyone, questions, self.bounds.weight(everyone) + sum(map(self.least_total, starts)))
        if weightless:  # these branches add nothing to the total, so play them as if their faces were equally likely
            unweighted = Solver(self.masks.unweighted(), self.budget)
            unweighted.room = ROOM_FOR_EXTRAS
            with suppress(OutOfBudget):
                unweighted._improve_on_greedy(weightless)
                unweighted._break_ties(weightless)
            self.best_side |= unweighted.best_side
            self.lower_bounds |= unweighted.lower_bounds

    def _improve_on_greedy(self, starts: Sequence[int]) -> None:
        """Solve the greedy tree's positions from the smallest up, so that stopping early is never worse than greedy."""
        greedy_side, waiting = {}, list(starts)
        while waiting:
            position = waiting.pop()
            if not self._is_tiny(position) and (i := self.greedy(position)) is not None:
                greedy_side[position] = yes = position & self.masks.questions[i]
                waiting += yes, position ^ yes
        for position in sorted(greedy_side, key=int.bit_count):
            yes = greedy_side[position]
            to_beat = self.bounds.weight(position) + self.least_total(yes) + self.least_total(position ^ yes)
            if self.search(position, self.masks.questions, to_beat) >= to_beat:
                self.lower_bounds[position], self.best_side[position] = to_beat, yes

    def _break_ties(self, starts: Sequence[int]) -> list[int]:
        """Choose the board's first best question throughout the tree, and return the branches that weigh nothing."""
        waiting, weightless = list(starts), []
        while waiting:
            position = waiting.pop()
            if position.bit_count() <= self.masks.all_alike_up_to:
                continue
            if not self.bounds.weight(position):
                weightless.append(position)
            elif side := self._first_best_side(position):
                self.best_side[position] = side
                waiting += side, position ^ side
        return weightless

    def _first_best_side(self, position: int) -> int:
        """Return the smaller side of the board's first question that attains a position's least total."""
        least, sides = self.least_total(position), smaller_sides(position, self.masks.questions)
        rough = takewhile(lambda split: split[0] <= least, self.bounds.rough_splits(position, sides))
        hopeful, for_sides = {side for _, side in rough}, least - self.bounds.weight(position)
        for yes in self.masks.questions:
            if (side := position & yes) in hopeful or (side := position & ~yes) in hopeful:
                if self._search_sides(side, position ^ side, sides, for_sides + 1) == for_sides:
                    return side
                self.budget.spend()
        return 0  # the faces are twins
