"""The fewest questions on average, by branch and bound.

Chapter 4 has the plain version. In "The best tree", a position's least total is its number of faces plus the least
totals of its two sides, for the best question. "Skip what cannot win" drops a question as soon as lower bounds show
that it cannot beat the best so far. `Solver.search` is the chapter's `quick_total`, with sharper floors, and with
weight in place of the number of faces.

A position is a set of faces held as the bits of an integer, which masks.py explains. After that, read `search`.
The methods under "The order of work" only decide which positions it is given, and when.

>>> from halving import classic_board
>>> from halving.guesswho.board import masks_of
>>> masks = masks_of(classic_board())
>>> with Budget(time_limit=None) as budget:
...     Solver(masks, budget).least_total(masks.everyone)
113
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from halving.guesswho.bounds import bounds_for
from halving.guesswho.budget import Budget, OutOfBudget
from halving.guesswho.greedy import balance_rule
from halving.guesswho.masks import Masks, smaller_sides

MEMORY_BYTES = 1_200_000_000
ROOM_FOR_EXTRAS = 20_000  # positions to remember, in each optional search once the best total is known


class Solver:
    """A search that can be stopped at any moment: `question` still says what to ask in every position."""

    def __init__(self, masks: Masks, budget: Budget) -> None:
        self.masks = masks
        self.budget = budget
        self.bounds = bounds_for(masks)
        self.greedy = balance_rule(masks)
        self.lower_bounds: dict[int, int] = {}  # position -> a total that no tree for it can beat
        self.best_side: dict[int, int] = {}  # position -> one side of its best split. Its lower bound is then exact
        bytes_for_each = 300 + masks.size // 4 + sum(masks.odds).bit_length() // 7  # an entry, its masks, its total
        self.room = MEMORY_BYTES // bytes_for_each  # how many positions may be remembered

    def question(self, position: int) -> int | None:
        """Return the index of the best question found for a position: the greedy one, until a better is known."""
        side = self.best_side.get(position)
        if side is None:
            return self.greedy(position)
        both_sides = side, position ^ side
        return next(i for i, question in enumerate(self.masks.questions) if position & question in both_sides)

    # The recursion

    def lower_bound(self, position: int, questions: Sequence[int]) -> int:
        """Return the best lower bound known for a position's total."""
        bound = self.lower_bounds.get(position)
        if bound is None:
            bound = self.lower_bounds[position] = self.bounds.of(position, questions)
        return bound

    def search(self, position: int, questions: Sequence[int], to_beat: int) -> int:
        """Return a position's least total if that is under `to_beat`. If not, return a lower bound that shows it.

        A total of `to_beat` or more is no use to the caller, so we stop once we know that we cannot get under it.
        """
        bound = self.lower_bound(position, questions)
        if bound >= to_beat:
            return bound
        is_exact = bound == 0 or position in self.best_side or self._is_tiny(position)
        if is_exact:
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
        self.lower_bounds[position] = max(bound, min(totals, default=0))  # exact if a split won, or else a bound
        return self.lower_bounds[position]

    def _ranked_splits(self, position: int, sides: Sequence[int], to_beat: int) -> Iterable[tuple[int, int]]:
        """Return a lower bound for each split, with its smaller side. The most promising come first."""
        rough = self.bounds.rough_splits(position, sides)
        if self.masks.equally_likely:
            return rough
        # By weight the most even split is often not the best, so take a closer look at those that might win.
        asking = self.bounds.weight(position)
        closer = []
        for total, side in rough:
            if total < to_beat:
                total = asking + self.lower_bound(side, sides) + self.lower_bound(position ^ side, sides)
            closer.append((total, side))
        return sorted(closer)

    def _search_sides(self, small: int, large: int, questions: Sequence[int], to_beat: int) -> int:
        """Like `search`, for the sum of a split's two sides.

        Each side starts as a lower bound, and is made exact only while the two together can still win.
        """
        for_small = self.bounds.rough(small)
        for_large = self.lower_bound(large, questions)
        if for_small + for_large < to_beat:
            for_small = self.lower_bound(small, questions)

        # The slack is how far the bounds may rise before this split loses. With little, the large side will probably
        # rule the split out. With plenty, solve the small side first, which is cheaper.
        slack = to_beat - for_small - for_large
        if 2 * slack > self.bounds.weight(small):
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
        """Tell whether a position has so few faces that greedy play is best, and meets the lower bound."""
        return position.bit_count() <= self.bounds.greedy_is_best_up_to

    # The order of work

    def solve(self, opening: int | None) -> None:
        """Find the best strategy, after the question with this index if one is given, or raise OutOfBudget."""
        if opening is None:
            starts = [self.masks.everyone]
        else:
            yes = self.masks.questions[opening]
            starts = [yes, self.masks.everyone ^ yes]

        self._improve_on_greedy(starts)
        weightless = self._break_ties(starts)
        if opening is not None:
            self._try_other_openings(starts)
        if weightless:
            self._solve_weightless(weightless)

    def _try_other_openings(self, starts: Sequence[int]) -> None:
        """Look briefly for a better opening than the one that was forced, so as to report a good lower bound."""
        everyone = self.masks.everyone
        self.room = len(self.lower_bounds) + ROOM_FOR_EXTRAS
        with suppress(OutOfBudget):
            to_beat = self.bounds.weight(everyone) + sum(map(self.least_total, starts))
            self.search(everyone, self.masks.questions, to_beat)

    def _solve_weightless(self, positions: Sequence[int]) -> None:
        """Play branches that add nothing to the total as if their faces were equally likely."""
        unweighted = Solver(self.masks.unweighted(), self.budget)
        unweighted.room = ROOM_FOR_EXTRAS
        with suppress(OutOfBudget):
            unweighted._improve_on_greedy(positions)
            unweighted._break_ties(positions)
        self.best_side |= unweighted.best_side
        self.lower_bounds |= unweighted.lower_bounds

    def _improve_on_greedy(self, starts: Sequence[int]) -> None:
        """Solve the greedy tree's positions from the smallest up, so that stopping early is never worse than greedy."""
        greedy_side = {}
        waiting = list(starts)
        while waiting:
            position = waiting.pop()
            index = None if self._is_tiny(position) else self.greedy(position)
            if index is not None:
                yes = position & self.masks.questions[index]
                greedy_side[position] = yes
                waiting += [yes, position ^ yes]

        for position in sorted(greedy_side, key=int.bit_count):
            yes = greedy_side[position]
            to_beat = self.bounds.weight(position) + self.least_total(yes) + self.least_total(position ^ yes)
            if self.search(position, self.masks.questions, to_beat) >= to_beat:  # so the greedy question is the best
                self.lower_bounds[position] = to_beat
                self.best_side[position] = yes

    def _break_ties(self, starts: Sequence[int]) -> list[int]:
        """Choose the board's first best question throughout the tree, and return the branches that weigh nothing."""
        weightless = []
        waiting = list(starts)
        while waiting:
            position = waiting.pop()
            if position.bit_count() <= self.masks.all_alike_up_to:
                continue
            if not self.bounds.weight(position):
                weightless.append(position)
            elif side := self._first_best_side(position):
                self.best_side[position] = side
                waiting += [side, position ^ side]
        return weightless

    def _first_best_side(self, position: int) -> int:
        """Return the smaller side of the board's first question that attains a position's least total."""
        least = self.least_total(position)
        sides = smaller_sides(position, self.masks.questions)
        hopeful = set()
        for at_best, side in self.bounds.rough_splits(position, sides):
            if at_best > least:
                break
            hopeful.add(side)

        for_sides = least - self.bounds.weight(position)  # what a best question's two sides add up to
        for question in self.masks.questions:
            yes = position & question
            side = yes if yes in hopeful else position ^ yes
            if side in hopeful:
                if self._search_sides(side, position ^ side, sides, for_sides + 1) == for_sides:
                    return side
                self.budget.spend()
        return 0  # the faces are twins
