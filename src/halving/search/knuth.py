"""The cheapest search tree for weighted words: exact for short lists, bracketed for long ones.

A tree's cost is the sum of weight x guesses. Weights are integers in alphabetical order, and a tree is given by each
word's depth. Chapter 9 has the plain versions. In "The best tree", a range's least cost is its weight plus the least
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
HEAVY_BLOCKS = 3_000  # for a long list's bound, this many heavy words are each a block
EVEN_BLOCKS = 500  # and the list is also cut at this many even steps


def most_bits(words: int) -> int:
    """Return how many bits a total weight may keep: 1 GB's worth where the tree is exact, and else what int64 holds."""
    return min(6 * 10**9 // words**2, 12_000) if words <= MOST_EXACT else 59


def knuth(weights: Integers, gaps: Integers | None = None, size: int = 0) -> tuple[int, list[Integers]]:
    """Return the least cost, and best[k][i]: the best guess among the k words that start at word i.

    >>> cost, best = knuth(np.array([5, 1, 1], dtype=object))
    >>> cost, int(best[3][0])  # guess the heavy word first: 5 x 1 + 1 x 2 + 1 x 3
    (10, 0)

    gaps[i] is the weight of secrets just before word i, which cannot be guessed yet. With a `size`, the weights are
    several lists of that size end to end, and the cost is their sum. All the ranges of one length take one numpy step.
    """
    n = len(weights)
    size = size or n
    if gaps is None:
        gaps = np.zeros(n + 1, dtype=object)

    # The k words from word i weigh through[i + k] - before[i].
    running = np.cumsum(np.concatenate([[0], weights + gaps[:-1]]))
    largest_cost = (running[-1] + gaps[-1]) * (n.bit_length() + 1)
    kind = np.int64 if largest_cost < 2**63 else object  # int64 is far quicker
    before = running.astype(kind)
    through = (running + gaps).astype(kind)

    # Their least cost is cost[offset[k] + i]: the table's rows, one for each k, lie end to end.
    offset = np.cumsum([0, *range(n + 1, n - size, -1)])
    cost = np.zeros(offset[-1], dtype=kind)
    cost[offset[1] : offset[2]] = through[1:] - before[:-1]

    guesses = np.arange(n)  # in a range of one word, the best guess is that word
    best: list[Integers] = [np.arange(0), guesses]
    counting = np.arange(2 * n)
    for k in range(2, size + 1):
        start, guess = _guesses_to_try(guesses, counting)
        words_before = guess - start
        left_cost = cost.take(offset[words_before] + start)
        right_cost = cost.take((offset[k - 1 :: -1] + 1)[words_before] + guess)  # of the k - 1 - words_before others
        least, guesses = _cheapest(start, guess, left_cost + right_cost)
        cost[offset[k] : offset[k + 1]] = least + through[k:] - before[:-k]
        best.append(guesses.astype(np.int16))
    return sum(cost[offset[size] :: size].tolist()), best


def _guesses_to_try(shorter: Integers, counting: Integers) -> tuple[Integers, Integers]:
    """Return each guess that is worth trying, and its range's start, given the best for ranges one word shorter.

    A range's best guess lies between those for it less its last word and less its first (Knuth, 1971).
    `counting` is 0, 1, 2 and so on.
    """
    tries = shorter[1:] - shorter[:-1] + 1
    start = counting[: len(tries)].repeat(tries)
    guess = counting[shorter[0] : shorter[0] + len(start)] - start  # from each try to the next, one of the two goes up
    return start, guess


def _cheapest(start: Integers, guess: Integers, costs: Integers) -> tuple[Integers, Integers]:
    """Return each range's least cost among the guesses tried, and the first guess that has it."""
    ranges = start[-1] + 1
    least = np.full(ranges, costs.max(), dtype=costs.dtype)
    np.minimum.at(least, start, costs)

    cheapest = (costs == least[start]).nonzero()
    first = np.full(ranges, guess[-1])
    np.minimum.at(first, start[cheapest], guess[cheapest])
    return least, first


def _best_depths(weights: Integers, gaps: Integers | None = None) -> Integers:
    """Return each word's depth in the cheapest tree."""
    _, best = knuth(weights, gaps)

    def best_guess(low: int, high: int) -> int:
        return int(best[high - low + 1][low - 1]) + 1  # a rule counts words from 1, and the table from 0

    return search_lengths(len(weights), rule=best_guess)


def _heaviest(weights: Integers, count: int) -> Integers:
    return np.argsort(-weights, kind="stable")[:count]


def good_depths(weights: Integers) -> Integers:
    """Return the depths in the best tree for up to MOST_EXACT words, and in a good tree for more."""
    n = len(weights)
    if len(set(weights)) == 1:
        return search_lengths(n)
    if n <= MOST_EXACT:
        return _best_depths(weights)
    return _depths_by_pivots(weights)


def _depths_by_pivots(weights: Integers) -> Integers:
    """Solve a list of some of the words, the pivots. Follow that tree until a range is short, and solve the range."""
    n = len(weights)
    evenly_spaced = np.arange(1, PIVOTS + 1) * n // (PIVOTS + 1)
    pivots = np.union1d(_heaviest(weights, PIVOTS), evenly_spaced)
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
    evenly_spaced = np.arange(EVEN_BLOCKS + 1) * n // EVEN_BLOCKS
    cuts = np.unique(np.concatenate([heavy, heavy + 1, evenly_spaced]))

    block_weights = np.add.reduceat(weights, cuts[:-1])
    reaching, _ = knuth(block_weights)  # the cost of getting a first guess into the secret's block

    blocks = sorted(np.split(weights, cuts[1:-1]), key=len)
    inside = sum(_least_costs(np.concatenate(list(alike)), size) for size, alike in groupby(blocks, key=len))
    return reaching + inside - int(weights.sum())  # a block's first guess was counted in both
