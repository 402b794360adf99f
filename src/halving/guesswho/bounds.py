"""Totals that no strategy can beat. A total is the sum, over the faces, of weight x questions.

For equally likely faces, chapter 4 uses `balanced_total` in "Skip what cannot win". That ignores the questions, and
`PeelBounds` also sees when they are all lopsided. With weights, chapter 10 builds the floor in "Huffman's method".
"""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from heapq import heappop, heapreplace
from itertools import accumulate
from operator import getitem

from halving.guesswho.masks import Masks, members

FEW_FACES = 12  # up to here, a weighted search is quicker than a second bound


@cache
def balanced_total(faces: int) -> int:
    """Return the total of a perfectly balanced tree: the floor when any question at all may be asked.

    >>> balanced_total(24)  # 8 faces take four questions, and 16 take five
    112
    """
    depth = (faces - 1).bit_length()
    return faces * (depth + 1) - (1 << depth)


def peel_sizes(position: int, questions: Iterable[int]) -> list[int]:
    """Return how many faces are on the smaller side of each question, in descending order."""
    n = position.bit_count()
    peels = sorted([(position & question).bit_count() for question in questions], reverse=True)
    if peels and 2 * peels[0] > n:  # for some questions, the smaller side is the one that says no
        peels = sorted([k if 2 * k <= n else n - k for k in peels], reverse=True)
    return peels


class PeelBounds:
    """Lower bounds from the fact that a question peels off no more than its smaller side.

    Follow the larger side from the root. If the i-th question on that spine peels off k faces, they cost at
    least i * k + balanced_total(k), and the spine's last face pays 1 more. That comes to a price of
    i + 1 + ceil(log2 j) for the j-th face of the i-th peel. A tree of n faces buys n - 1 of these places,
    so it costs at least the n - 1 cheapest, with the largest peels coming first.

    For example, take 6 faces and questions that peel off 2, 1, 1 and 1. The places cost 2 and 3, then 3, 4
    and 5, so no total is below 17, though a balanced tree's is 16.

    Twins are costed as if they could be halved. What naming them costs on top is the same in every tree,
    so the search leaves it out, and `naming_cost` gives it.
    """

    weight = staticmethod(int.bit_count)

    def __init__(self, masks: Masks) -> None:
        self._twins = masks.twins
        self.greedy_is_best_up_to = 3 if self._twins else 5  # faces; and there it meets the bound
        self._most_twins = max(map(int.bit_count, self._twins), default=1)
        self._widest_peel = max([self._most_twins // 2, *peel_sizes(masks.everyone, masks.questions)])
        self._price_by_faces = [0] * (masks.size + 1)  # the dearest place bought the last time
        self._last_price = 2
        self._savings_by_margin: list[list[int]] = []
        self._savings = cache(self._savings_at)

    def rough(self, position: int) -> int:
        """Return a weak bound that takes no time."""
        return balanced_total(position.bit_count())

    def of(self, position: int, questions: Iterable[int]) -> int:
        """Return the bound for a position."""
        n = position.bit_count()
        if n <= 3:
            return balanced_total(n)
        peels = peel_sizes(position, questions)
        if not self._twins:
            return self.cheapest_places(n, peels)
        twins = max(1, *((group & position).bit_count() for group in self._twins))
        if 2 * twins <= n:
            return self.cheapest_places(n, peels, twins)
        # A majority of twins is always on the larger side, so they all wait until the others are peeled off.
        wait = bisect_left([0, *accumulate(peels)], n - twins)
        return self.cheapest_places(n - twins + 1, peels) + (twins - 1) * wait + balanced_total(twins)

    def rough_splits(self, position: int, sides: Sequence[int]) -> Iterator[tuple[int, int]]:
        """Yield each of the smaller sides, most even first, after a bound that holds for it and all that follow."""
        n = position.bit_count()
        peels = list(map(int.bit_count, sides))
        for i, (k, side) in enumerate(zip(peels, sides, strict=True)):
            if i == 0 or k != peels[i - 1]:  # sides of one size share a bound
                other_peels = peels[:i] + peels[i + 1 :]
                for_large = self.cheapest_places(n - k, other_peels, self._most_twins)
            yield n + balanced_total(k) + for_large, side

    def naming_cost(self, position: int) -> int:
        """Return what asking for a position's twins one at a time costs, beyond halving them."""
        sizes = [(group & position).bit_count() for group in self._twins]
        # By name, k twins take 1 + 2 + ... + k questions, less 1 because the last need not be asked for.
        return sum(k * (k + 1) // 2 - 1 - balanced_total(k) for k in sizes if k)

    def cheapest_places(self, faces: int, peels: list[int], twins: int = 1) -> int:
        """Return what the faces - 1 cheapest places cost, given the peels in descending order.

        The spine may end in as many `twins`, which are then peeled off by halves. The plain way is to list every
        place and sort. It is quicker to pay one price for them all, and take back what the cheaper ones save.
        That never comes to more than the true cost, and equals it at the price of the dearest place bought.
        """
        while twins > 1:
            peels = sorted([*peels, twins // 2], reverse=True)
            twins -= twins // 2

        # The result rises to one peak as the price changes, so climb from where the peak was last time.
        price = self._price_by_faces[faces] or self._last_price
        cost = self._cost_at(price, faces, peels)
        for step in (1, -1):
            while (higher := self._cost_at(price + step, faces, peels)) > cost:
                price += step
                cost = higher
        self._price_by_faces[faces] = self._last_price = price
        return cost

    def _cost_at(self, price: int, faces: int, peels: list[int]) -> int:
        """Return one price for every place, less what the cheaper places save."""
        saved = sum(map(getitem, self._savings(price), peels))  # each peel looks up its size in its own row
        return price * (faces - 1) - saved

    def _savings_at(self, price: int) -> list[list[int]]:
        """Return table[i - 1][k]: by how much the first k places of the i-th peel undercut a price, in all."""
        rows = self._savings_by_margin  # a peel's margin is by how much its first place undercuts the price
        for margin in range(len(rows) + 1, price - 1):
            by_place = [max(0, margin - j.bit_length()) for j in range(self._widest_peel)]
            rows.append([0, *accumulate(by_place)])
        return rows[: max(0, price - 2)][::-1]


def huffman_total(weights: Iterable[int]) -> int:
    """Return the floor when any question at all may be asked: join the two lightest until one is left.

    >>> huffman_total([5, 1, 1])  # join 1 and 1, which costs 2, and then 2 and 5, which costs 7
    9
    """
    heap = sorted(weights)  # a sorted list is a heap, whose lightest is always first
    total = 0
    while len(heap) > 1:
        joined = heappop(heap) + heap[0]
        heapreplace(heap, joined)
        total += joined
    return total


def _slow_peeling_total(weights: list[int], peels: list[int]) -> int:
    """Return a bound from how many faces must be left on the larger side. At best the lightest pay for each turn."""
    lightest = [0, *accumulate(sorted(weights))]  # lightest[k] is what the k lightest faces weigh
    largest_first = iter(peels)
    left = len(weights)
    total = 0
    while left > 1:
        total += lightest[left]
        left -= next(largest_first)
    return total


class HuffmanBounds:
    """Lower bounds for a weighted board, in the units of its `odds`.

    Twins stay together until no question is left, so each group is costed as one face of their whole weight.
    """

    greedy_is_best_up_to = 2  # faces

    def __init__(self, masks: Masks) -> None:
        self._masks = masks
        self._first_twin = {seat: next(members(group)) for group in masks.twins for seat in members(group)}
        self.weight = lru_cache(maxsize=10_000)(lambda position: sum(masks.odds_in(position)))

    def rough(self, position: int) -> int:
        """Return a weak bound that takes no time."""
        return 0

    def of(self, position: int, questions: Iterable[int]) -> int:
        """Return the bound for a position."""
        position, weights = self._merge_twins(position)
        bound = huffman_total(weights)
        if len(weights) > FEW_FACES:
            peels = peel_sizes(position, questions)
            if 4 * peels[0] < len(weights):  # every question is lopsided, which Huffman's floor does not see
                return max(bound, _slow_peeling_total(weights, peels))
        return bound

    def rough_splits(self, position: int, sides: Sequence[int]) -> list[tuple[int, int]]:
        """Return each side, most even in weight first, after a quick bound for a position that is split there.

        The mean is at least the entropy, plus the part of a bit that the first question wastes. If its sides' shares
        of the weight differ by d, that is at least d * d / (2 ln 2), by Pinsker's inequality, so over 0.72 * d * d.
        """
        _, weights = self._merge_twins(position)
        whole = sum(weights)
        shares = [weight / whole for weight in weights]
        entropy = -sum(share * math.log2(share) for share in shares if share)
        floor = whole * (int(entropy * 2**30) - 1) // 2**30  # rounded down by more than a float can be out

        ranked = []
        for side in sides:
            imbalance = 2 * self.weight(side) - whole
            wasted = 72 * imbalance**2 // (100 * whole)
            ranked.append((floor + wasted, side))
        return sorted(ranked)

    def naming_cost(self, position: int) -> int:
        """Return what asking for a position's twins costs: one at a time, the heaviest first."""
        cost = 0
        for group in self._masks.twins:
            heaviest_first = sorted(self._masks.odds_in(group & position), reverse=True)
            last_turn = len(heaviest_first) - 1  # the last twin need not be asked for
            cost += sum(weight * min(turn, last_turn) for turn, weight in enumerate(heaviest_first, 1))
        return cost

    def _merge_twins(self, position: int) -> tuple[int, list[int]]:
        """Return a position and its weights, with the first of each group of twins standing for them all."""
        if not self._first_twin:
            return position, self._masks.odds_in(position)
        merged: Counter[int] = Counter()
        for seat in members(position):
            merged[self._first_twin.get(seat, seat)] += self._masks.odds[seat]
        return sum(1 << seat for seat in merged), list(merged.values())


def bounds_for(masks: Masks) -> PeelBounds | HuffmanBounds:
    """Return the kind of lower bounds that suits a board."""
    return PeelBounds(masks) if masks.equally_likely else HuffmanBounds(masks)
