"""The cheapest search tree for weighted words: exact for short lists, bracketed for long ones.

A tree's cost is the sum of weight x guesses. Weights are integers in alphabetical order, and a tree is given by each
word's depth. Notebook 09 has the plain versions. In "The best tree", a range's least cost is its weight plus the least
costs of the ranges on either side of the best guess. "Knuth's shortcut" tries far fewer guesses for each range.
docs/proofs/word-bound.md proves the lower bound for long lists.
"""

from itertools import groupby, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from halving._search.play import search_lengths

Integers = NDArray[Any]  # weights are Python integers in an array, so that their sums cannot overflow

MOST_EXACT = 5_000
PIVOTS = 2_000  # a long list's first guesses come from this many heavy words and as many evenly spaced ones
FINISH_EXACTLY = 1_000  # and a range of this many words is solved on its own
HEAVY_BLOCKS, EVEN_BLOCKS = 3_000, 500

# numpy is fast only with int64, and a cost can be longer. So an array of costs has a row for each of their digits in
# base 2**DIGIT, the lowest first. Usually one row is enough: read `cost[:, i]` as the i-th cost.
DIGIT = 60


def most_bits(words: int) -> int:
    """Return how many bits a total weight may have if the table of costs is to stay under about 400 MB."""
    digits = 10**8 // min(words, 2 * HEAVY_BLOCKS + EVEN_BLOCKS) ** 2
    return DIGIT * min(digits, 200) - words.bit_length() - 1


def _as_digits(numbers: Integers, digits: int) -> Integers:
    return np.array([(numbers >> DIGIT * i) % (1 << DIGIT) for i in range(digits)], dtype=np.int64)


def _carried(costs: Integers) -> Integers:
    """Finish adding or subtracting costs, by carrying from each digit to the next."""
    for i in range(len(costs) - 1):
        costs[i + 1] += costs[i] >> DIGIT
        costs[i] &= (1 << DIGIT) - 1
    return costs


def _first_cheapest(costs: Integers, group: Integers) -> Integers:
    """Return the index of each group's first cheapest cost, comparing from the highest digit down."""
    least = np.full(group[-1] + 1, 1 << DIGIT)
    np.minimum.at(least, group, costs[-1])
    tied: Integers = (costs[-1] == least[group]).nonzero()[0]
    if len(tied) == len(least):
        return tied
    lower_digits = costs[:-1].take(tied, 1) if len(costs) > 1 else tied[None]  # the index breaks the last ties
    return tied.take(_first_cheapest(lower_digits, group[tied]))


def knuth(weights: Integers, gaps: Integers | None = None, size: int = 0) -> tuple[int, list[Integers]]:
    """Return the least cost, and best[k][i]: the best guess among the k words that start at word i.

    gaps[i] is the weight of secrets just before word i, which cannot be guessed yet. With a `size`, the weights are
    several lists of that size end to end, and the cost is their sum. All the ranges of one length take one numpy step.
    """
    n, size = len(weights), size or len(weights)
    gaps = np.zeros(n + 1, dtype=object) if gaps is None else gaps
    running = np.cumsum(np.concatenate([[0], weights + gaps[:-1]]))
    digits = int((running[-1] + gaps[-1]) * (n.bit_length() + 1)).bit_length() // DIGIT + 1
    # The k words from word i weigh through[:, i + k] - before[:, i], and their least cost is cost[:, offset[k] + i].
    before, through = _as_digits(running, digits), _as_digits(running + gaps, digits)
    offset, steps = np.cumsum([0, *range(n + 1, n - size, -1)]), np.arange(2 * n)
    cost = np.zeros((digits, offset[-1]), dtype=np.int64)
    cost[:, offset[1] : offset[2]] = _carried(through[:, 1:] - before[:, :-1])
    best: list[Integers] = [np.arange(0), latest := np.arange(n)]
    for k in range(2, size + 1):
        # A range's best guess lies between those for it less its last word and less its first (Knuth, 1971).
        # So from each candidate to the next, either the guess or the range's start goes up by 1.
        start = steps[: n - k + 1].repeat(latest[1:] - latest[:-1] + 1)
        guess = steps[latest[0] : latest[0] + len(start)] - start
        earlier = guess - start  # how many of the range's words come before the guess
        sides = cost.take(offset[earlier] + start, 1) + cost.take((offset[k - 1 :: -1] + 1)[earlier] + guess, 1)
        chosen = _first_cheapest(_carried(sides), start)
        cost[:, offset[k] : offset[k + 1]] = _carried(sides.take(chosen, 1) + through[:, k:] - before[:, :-k])
        best.append((latest := guess[chosen]).astype(np.int16))
    return sum(sum(row.tolist()) << DIGIT * i for i, row in enumerate(cost[:, offset[size] :: size])), best


def _depths(best: list[Integers]) -> Integers:
    """Return each word's depth in the tree that always makes the best guess."""
    depths = np.zeros(len(best) - 1, dtype=np.int64)
    ranges = [(0, len(depths), 1)]
    while ranges:
        start, stop, depth = ranges.pop()
        if start < stop:
            guess = int(best[stop - start][start])
            depths[guess] = depth
            ranges += (start, guess, depth + 1), (guess + 1, stop, depth + 1)
    return depths


def _all_equal(weights: Integers) -> bool:
    return bool((weights == weights[0]).all())


def _heaviest(weights: Integers, count: int) -> Integers:
    return np.argsort(-weights, kind="stable")[:count]


def good_depths(weights: Integers) -> Integers:
    """Return the depths in the best tree for up to MOST_EXACT words, and in a good tree for more."""
    n = len(weights)
    if _all_equal(weights):
        return search_lengths(n)
    if n <= MOST_EXACT:
        return _depths(knuth(weights)[1])
    # Solve the list of the pivots alone. Follow that tree until a range is short, and then solve the range.
    pivots = np.union1d(_heaviest(weights, PIVOTS), np.arange(1, PIVOTS + 1) * n // (PIVOTS + 1))
    gaps = np.array([weights[a + 1 : b].sum() for a, b in pairwise([-1, *pivots, n])], dtype=object)
    pivot_depths = _depths(knuth(weights[pivots], gaps)[1])
    depths = np.zeros(n, dtype=np.int64)
    ranges = [(0, n, 0)]
    while ranges:
        start, stop, spent = ranges.pop()
        first, last = np.searchsorted(pivots, [start, stop])
        if stop - start > FINISH_EXACTLY and first < last:
            guess = pivots[first + pivot_depths[first:last].argmin()]
            depths[guess] = spent + 1
            ranges += (start, guess, spent + 1), (guess + 1, stop, spent + 1)
        elif start < stop:
            depths[start:stop] = spent + good_depths(weights[start:stop])
    return depths


def _least_costs(weights: Integers, size: int) -> int:
    """Return the sum of the least costs of lists of one size, laid end to end. Batches of them save numpy steps."""
    batch = size * (1 + FINISH_EXACTLY // size)
    return sum(
        int(part[::size].sum()) * int(search_lengths(size).sum()) if _all_equal(part) else knuth(part, size=size)[0]
        for part in np.split(weights, range(batch, len(weights), batch))
    )


def cost_bound(weights: Integers) -> int:
    """Return a cost that no tree beats: that of reaching each block of words, plus that of searching inside it."""
    n = len(weights)
    if n <= MOST_EXACT or _all_equal(weights):
        return _least_costs(weights, n)
    heavy = _heaviest(weights, HEAVY_BLOCKS)
    cuts = np.unique(np.concatenate([heavy, heavy + 1, np.arange(EVEN_BLOCKS + 1) * n // EVEN_BLOCKS]))
    reaching = knuth(np.add.reduceat(weights, cuts[:-1]))[0]
    by_size = groupby(sorted(np.split(weights, cuts[1:-1]), key=len), key=len)
    inside = sum(_least_costs(np.concatenate(list(blocks)), size) for size, blocks in by_size)
    return reaching + inside - int(weights.sum())  # a block's first guess was counted in both
