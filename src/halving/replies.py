"""Any guessing game as a table of replies, and the search for its best strategy. Chapter 12 builds the plain search.

A table has a row for each guess and a column for each secret. The secrets come first among the guesses, in the same
order, so guess i wins against secret i. A total adds up the guesses that every secret takes, the winning one included.
"""

import math
from collections.abc import Callable, Hashable, Iterable
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from halving._checks.arguments import expect_function, expect_items
from halving._checks.messages import Refusal
from halving._checks.numbers import expect_integer

Table = NDArray[np.integer[Any]]
Position = tuple[int, ...]  # the secrets that still fit, in rising order

MOST_CALLS = 64_000_000
MOST_STEPS = 100_000_000_000  # a step is one reply looked at


def table(guesses: Iterable[Any], secrets: Iterable[Any], reply: Callable[[Any, Any], Hashable]) -> Table:
    """Return every `reply(guess, secret)`, numbered in the order in which each is first seen."""
    rows, columns = (list(expect_items(items, "Give the guesses and secrets as lists")) for items in (guesses, secrets))
    expect_function(reply, 2, "reply must be a function of a guess and a secret")
    if len(rows) * len(columns) > MOST_CALLS:
        raise Refusal(f"{len(rows):,} guesses by {len(columns):,} secrets is past the limit, {MOST_CALLS:,} replies.")
    numbers: dict[Hashable, int] = {}
    result = np.zeros((len(rows), len(columns)), dtype=np.int32)
    for row, guess in enumerate(rows):
        result[row] = [numbers.setdefault(reply(guess, secret), len(numbers)) for secret in columns]
    return result


def _by_secret(table: ArrayLike) -> Table:
    """Check a table, and return it with a row for each secret. A win becomes 0, and other replies small numbers."""
    rows = np.asarray(table, dtype=None if isinstance(table, np.ndarray) else object)
    if rows.ndim != 2 or not 1 <= rows.shape[1] <= rows.shape[0]:
        raise Refusal(f"A table needs a column per secret, and a row per guess, secrets first. This is {rows.shape}.")
    if rows.dtype != np.uint8 or rows.max() == 255:  # otherwise they are small already
        kind = np.min_scalar_type(rows.shape[1])
        rows = np.array([pd.factorize(row, use_na_sentinel=False)[0].astype(kind) for row in rows])
    columns: Table = rows.T.astype(np.min_scalar_type(rows.max() + 1), order="C") + 1
    seen: dict[bytes, int] = {}
    for secret, column in enumerate(columns):
        if (twin := seen.setdefault(column.tobytes(), secret)) != secret:
            raise Refusal(f"No guess separates secrets {twin} and {secret}. Remove one, or give a win its own reply.")
    np.fill_diagonal(columns, 0)
    return columns


def _groups_and_pairs(replies: Table) -> tuple[Table, Table]:
    """For each column of replies, count the groups of equal ones, and the pairs that share a group."""
    groups, pairs = np.ones(replies.shape[1], dtype=np.int32), np.zeros(replies.shape[1], dtype=np.int32)
    if len(replies) > 255:
        for guess, column in enumerate(replies.T.copy()):
            sizes = np.bincount(column)
            groups[guess], pairs[guess] = np.count_nonzero(sizes), sizes @ (sizes - 1) // 2
    else:  # comparing each secret with all the earlier ones is more work, but numpy does it many bytes at a time
        for secret in range(1, len(replies)):
            alike = (replies[:secret] == replies[secret]).view(np.uint8).sum(axis=0, dtype=np.uint8)
            groups += alike == 0
            pairs += alike
    return groups, pairs


@cache
def _floor(secrets: int, ways: int) -> int:
    """Return a floor under the total, if at most 1 secret falls to the first guess, `ways` to the second, and so on."""
    total, room = 0, 1
    while secrets > 0:
        total, secrets, room = total + secrets, secrets - room, room * ways
    return total


def _shortlist(guesses: Table, scores: Table) -> list[int]:
    """Rank some guesses, the lowest score first. Repeats of a score go last: they are often the same idea again."""
    ranked = guesses[scores[guesses].argsort(kind="stable")]
    is_repeat = np.append(False, scores[ranked[1:]] == scores[ranked[:-1]])[: len(ranked)]
    return [*ranked[~is_repeat].tolist(), *ranked[is_repeat].tolist()]


class Search:
    """A search that tries `width` guesses in each position. With no width it tries all, and so proves its totals."""

    def __init__(self, table: ArrayLike, width: int | None = None) -> None:
        self._width = None if width is None else expect_integer(width, "The width")
        self._columns = _by_secret(table)
        self._known: dict[Position, tuple[int, int]] = {}
        self._steps = 0
        secrets, self._kinds = len(self._columns), int(self._columns.max()) + 1
        if self._kinds > 4 and secrets > max(700, 8 * self._kinds) and (self._width or math.inf) > 100:
            raise Refusal(f"A width of {width} could take hours on {secrets:,} secrets. The limit is 100: try 10.")

    def best(self, left: Iterable[int] | None = None) -> tuple[int, int]:
        """Return the least total found for some secrets (by default all), and the row of the guess that gives it."""
        position = tuple(range(len(self._columns)) if left is None else left)
        if not position or len(set(position).intersection(range(len(self._columns)))) < len(position):
            raise Refusal(f"left must list one or more different columns, from 0 to {len(self._columns) - 1}.")
        return self._best(position)

    def _best(self, position: Position) -> tuple[int, int]:
        if len(position) <= 2:
            return _floor(len(position), 1), position[0]
        if position not in self._known:
            self._known[position] = self._solve(position)
        return self._known[position]

    def _solve(self, left: Position) -> tuple[int, int]:
        n, replies = len(left), self._columns.take(left, axis=0)
        # A guess that cannot win costs 2n or more. It never beats one that can, and that leaves one pair at worst.
        made = [len(set(answers.tolist())) for answers in replies[:, left].T] if n <= self._kinds + 1 else [0]
        if max(made) >= n - 1:
            return 3 * n - 1 - max(made), left[made.index(max(made))]
        self._count(replies.size + 50_000)
        groups, pairs = _groups_and_pairs(replies)
        wins = np.zeros_like(groups)
        wins[list(left)] = 1
        ways = int((groups - wins).max())  # fewer secrets never make more groups, so this holds for the whole game
        if ways == 1:  # a miss rules out only itself
            return _floor(n, ways), left[0]
        # A group of k costs at least 2k - 1 more guesses, and a win none. A guess that makes one group is no use.
        floors = np.where(groups > 1, 3 * n - groups - wins, n * n)
        scores = floors.astype(np.int64) * n * n + pairs  # by floor, and then by pairs
        choice = int(scores.argmin())
        least = self._total(left, replies[:, choice], ways, n * n)
        for guess in _shortlist(np.flatnonzero(floors < least), scores)[1 : self._width]:
            is_hopeful = max(floors[guess], _floor(n, ways)) < least
            if is_hopeful and (total := self._total(left, replies[:, guess], ways, least)) < least:
                least, choice = total, guess
        return least, choice

    def _total(self, left: Position, answers: Table, ways: int, least: int) -> int:
        """Return the total after a guess that gets these answers, or stop early once it cannot be under `least`."""
        self._count(100 * len(left))
        groups: dict[int, list[int]] = {}
        for secret, answer in zip(left, answers.tolist(), strict=True):
            groups.setdefault(answer, []).append(secret)
        groups.pop(0, None)  # the win
        total = len(left) + sum(_floor(len(group), ways) for group in groups.values())
        for group in sorted(groups.values(), key=len):
            if total >= least:
                break
            total += self._best(tuple(group))[0] - _floor(len(group), ways)
        return total

    def _count(self, steps: int) -> None:
        """Report on a long search, and stop one that would run for hours."""
        before, self._steps = self._steps, self._steps + steps
        if self._steps > MOST_STEPS:
            raise Refusal(f"The search passed its limit of {MOST_STEPS:,} steps. Lower the width.")
        if 100 * self._steps // MOST_STEPS > 100 * before // MOST_STEPS:
            print(f"Still searching, after {len(self._known):,} positions.", flush=True)


def least_total(table: ArrayLike, width: int | None = None) -> int:
    """Return the least total, proved for equally likely secrets. With a width it is only the best found."""
    return Search(table, width).best()[0]
