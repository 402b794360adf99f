"""The cheapest search tree for weighted words: exact for short lists, bracketed for long ones.

A tree's cost is the sum of weight x guesses. Weights are integers in alphabetical order, and a tree is given by each
word's depth. Notebook 09 has the plain versions. In "The best tree", a range's least cost is its weight plus the least
costs of the ranges on either side of the best guess. "Knuth's shortcut" tries far fewer guesses for each range.
"""

from itertools import groupby, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from halving.search.play import search_lengths

Integers = NDArray[Any]  # weights are Python integers in an array, so that their sums cannot overflow

MOST_EXACT = 5_000
PIVOTS = 2_000  # a long list's first guesses come from this many heavy words and as many evenly spaced ones
FINISH_EXACTLY = 1_000  # and a range of this many words is solved on its own
HEAVY_BLOCKS, EVEN_BLOCKS = 3_000, 500


def most_bits(words: int) -> int:
    """Return how many bits a total weight may keep: 1 GB's worth where the tree is exact, and else what int64 holds."""
    return min(6 * 10**9 // words**2, 12_000) if words <= MOST_EXACT else 59


def knuth(weights: Integers, gaps: Integers | None = None, size: int = 0) -> tuple[int, list[Integers]]:
    """Return the least cost, and best[k][i]: the best guess among the k words that start at word i.

    gaps[i] is the weight of secrets just before word i, which cannot be guessed yet. With a `size`, the weights are
    several lists of that size end to end, and the cost is their sum. All the ranges of one length take one numpy step.
    """
    n, size = len(weights), size or len(weights)
    gaps = np.zeros(n + 1, dtype=object) if gaps is None else gaps
    running = np.cumsum(np.concatenate([[0], weights + gaps[:-1]]))
    kind = np.int64 if (running[-1] + gaps[-1]) * (n.bit_length() + 1) < 2**63 else object  # int64 is far quicker
    # The k words from word i weigh through[i + k] - before[i], and their least cost is cost[offset[k] + i].
    before, through = running.astype(kind), (running + gaps).astype(kind)
    offset, steps = np.cumsum([0, *range(n + 1, n - size, -1)]), np.arange(2 * n)
    cost = np.zeros(offset[-1], dtype=kind)
    cost[offset[1] : offset[2]] = through[1:] - before[:-1]
    best: list[Integers] = [np.arange(0), latest := np.arange(n)]
    for k in range(2, size + 1):
        # A range's best guess lies between those for it less its last word and less its first (Knuth, 1971).
        # List every such guess, beside its range's start. From each to the next, one of the two goes up by 1.
        start = steps[: n - k + 1].repeat(latest[1:] - latest[:-1] + 1)
        guess = steps[latest[0] : latest[0] + len(start)] - start
        earlier = guess - start  # how many of the range's words come before the guess
        sides = cost.take(offset[earlier] + start) + cost.take((offset[k - 1 :: -1] + 1)[earlier] + guess)
        least, latest = np.full(n - k + 1, sides.max(), dtype=kind), np.full(n - k + 1, n)
        np.minimum.at(least, start, sides)  # each range's least cost,
        cheapest = (sides == least[start]).nonzero()
        np.minimum.at(latest, start[cheapest], guess[cheapest])  # and the first guess that has it
        cost[offset[k] : offset[k + 1]] = least + through[k:] - before[:-k]
        best.append(latest.astype(np.int16))
    return sum(cost[offset[size] :: size].tolist()), best


def _best_depths(weights: Integers, gaps: Integers | None = None) -> Integers:
    """Return each word's depth in the cheapest tree."""
    best = knuth(weights, gaps)[1]
    return search_lengths(len(weights), rule=lambda low, high: int(best[high - low + 1][low - 1]) + 1)


def _heaviest(weights: Integers, count: int) -> Integers:
    return np.argsort(-weights, kind="stable")[:count]


def good_depths(weights: Integers) -> Integers:
    """Return the depths in the best tree for up to MOST_EXACT words, and in a good tree for more."""
    n = len(weights)
    if len(set(weights)) == 1:
        return search_lengths(n)
    if n <= MOST_EXACT:
        return _best_depths(weights)
    # Solve the list of the pivots alone. Follow that tree until a range is short, and then solve the range.
    pivots = np.union1d(_heaviest(weights, PIVOTS), np.arange(1, PIVOTS + 1) * n // (PIVOTS + 1))
    gaps = np.array([weights[a + 1 : b].sum() for a, b in pairwise([-1, *pivots, n])], dtype=object)
    pivot_depths = _best_depths(weights[pivots], gaps)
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
    if len(set(weights)) == 1:
        return int(weights[::size].sum()) * int(search_lengths(size).sum())
    batch = size * (1 + FINISH_EXACTLY // size)
    return sum(knuth(weights[start : start + batch], size=size)[0] for start in range(0, len(weights), batch))


def cost_bound(weights: Integers) -> int:
    """Return a cost that no tree beats, by cutting a long list into blocks. docs/proofs/word-bound.md has the proof."""
    n = len(weights)
    if n <= MOST_EXACT:
        return _least_costs(weights, n)
    heavy = _heaviest(weights, HEAVY_BLOCKS)
    cuts = np.unique(np.concatenate([heavy, heavy + 1, np.arange(EVEN_BLOCKS + 1) * n // EVEN_BLOCKS]))
    reaching = knuth(np.add.reduceat(weights, cuts[:-1]))[0]
    by_size = groupby(sorted(np.split(weights, cuts[1:-1]), key=len), key=len)
    inside = sum(_least_costs(np.concatenate(list(blocks)), size) for size, blocks in by_size)
    return reaching + inside - int(weights.sum())  # a block's first guess was counted in both
