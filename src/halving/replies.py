"""Any guessing game as a table of replies, and the search for its best strategy. Chapter 12 builds the plain search.

A table has a row for each guess and a column for each secret. The secrets come first among the guesses, in the same
order, so guess i wins against secret i. A total adds up the guesses that every secret takes, the winning one included.
"""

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
WIN = 0  # the reply to the secret itself, once a search has numbered the replies
BYTE = 255  # the most that one byte holds


def table(guesses: Iterable[Any], secrets: Iterable[Any], reply: Callable[[Any, Any], Hashable]) -> Table:
    """Return every `reply(guess, secret)`, numbered in the order in which each is first seen.

    >>> def higher_or_lower(guess, secret):
    ...     return "yes" if secret == guess else "higher" if secret > guess else "lower"
    >>> table([1, 2, 3], [1, 2, 3], higher_or_lower).tolist()
    [[0, 1, 1], [2, 0, 1], [2, 2, 0]]
    """
    rows = list(expect_items(guesses, "Give the guesses and secrets as lists"))
    columns = list(expect_items(secrets, "Give the guesses and secrets as lists"))
    expect_function(reply, 2, "reply must be a function of a guess and a secret")
    if len(rows) * len(columns) > MOST_CALLS:
        raise Refusal(f"{len(rows):,} guesses by {len(columns):,} secrets is past the limit, {MOST_CALLS:,} replies.")

    numbers: dict[Hashable, int] = {}  # a reply that is new takes the next number
    result = np.zeros((len(rows), len(columns)), dtype=np.int32)
    for row, guess in enumerate(rows):
        result[row] = [numbers.setdefault(reply(guess, secret), len(numbers)) for secret in columns]
    return result


def least_total(table: ArrayLike, width: int | None = None) -> int:
    """Return the least total, proved for equally likely secrets. With a width it is only the best found.

    Higher or lower among three numbers takes one guess for the middle one, and two for each of the others.

    >>> least_total([[0, 1, 1], [2, 0, 1], [2, 2, 0]])
    5
    """
    total, _ = Search(table, width).best()
    return total


class Search:
    """A search that tries `width` guesses in each position. With no width it tries all, and so proves its totals.

    >>> search = Search([[0, 1, 1], [2, 0, 1], [2, 2, 0]])
    >>> search.best()  # a total of 5, by opening with row 1
    (5, 1)
    >>> search.best([2])
    (1, 2)
    """

    def __init__(self, table: ArrayLike, width: int | None = None) -> None:
        self._width = None if width is None else expect_integer(width, "The width")
        self._by_secret = _by_secret(table)
        self._kinds = int(self._by_secret.max()) + 1  # of reply
        self._known: dict[Position, tuple[int, int]] = {}
        self._steps = 0

        secrets = len(self._by_secret)
        is_large = self._kinds > 4 and secrets > max(700, 8 * self._kinds)
        is_wide = self._width is None or self._width > 100
        if is_large and is_wide:
            raise Refusal(f"A width of {width} could take hours on {secrets:,} secrets. The limit is 100: try 10.")

    def best(self, left: Iterable[int] | None = None) -> tuple[int, int]:
        """Return the least total found for some secrets (by default all), and the row of the guess that gives it."""
        secrets = range(len(self._by_secret))
        position = tuple(secrets if left is None else left)
        different_secrets = set(position).intersection(secrets)
        if not position or len(different_secrets) < len(position):
            raise Refusal(f"left must list one or more different columns, from 0 to {secrets[-1]}.")
        return self._best(position)

    def _best(self, left: Position) -> tuple[int, int]:
        """Return a position's total and guess, from memory if it has been solved before."""
        if len(left) <= 2:
            return _floor(len(left), 1), left[0]
        if left not in self._known:
            replies = self._by_secret.take(left, axis=0)
            self._known[left] = self._shortcut(left, replies) or self._look_ahead(left, replies)
        return self._known[left]

    def _shortcut(self, left: Position, replies: Table) -> tuple[int, int] | None:
        """Return the total and the guess, if one of the secrets tells the rest apart, or all but one pair of them.

        Its total is then at most twice the number of secrets, which a guess that cannot win never beats.
        """
        size = len(left)
        if size - 1 > self._kinds:  # the replies are too few for that
            return None
        groups = [len(set(answers.tolist())) for answers in replies[:, left].T]
        most = max(groups)
        if most < size - 1:
            return None
        shared_pairs = size - most
        return 2 * size - 1 + shared_pairs, left[groups.index(most)]

    def _look_ahead(self, left: Position, replies: Table) -> tuple[int, int]:
        """Return the total and the guess, by trying the guesses with the lowest floors first."""
        self._spend(replies.size + 50_000)
        size = len(left)
        groups, pairs = _groups_and_pairs(replies)
        can_win = np.zeros_like(groups)
        can_win[list(left)] = 1
        misses = groups - can_win  # for each guess, the groups that it can leave
        ways = int(misses.max())  # fewer secrets never make more groups, so this holds for the rest of the game
        if ways == 1:  # a miss rules out only itself
            return _floor(size, ways), left[0]

        # A guess costs 1 for each secret. Then a group of k that it missed costs at least 2k - 1.
        floors = size + 2 * (size - can_win) - misses
        too_many = size * size  # more than any total, or any number of pairs
        floors[groups == 1] = too_many  # such a guess tells nothing
        scores = floors.astype(np.int64) * too_many + pairs  # by floor, and then by pairs

        choice = int(scores.argmin())
        least = self._total(left, replies[:, choice], ways, too_many)
        rivals = _ranked(np.flatnonzero(floors < least), scores)[1 : self._width]
        for guess in rivals:
            could_be_better = max(floors[guess], _floor(size, ways)) < least
            if not could_be_better:
                continue
            total = self._total(left, replies[:, guess], ways, least)
            if total < least:
                least = total
                choice = guess
        return least, choice

    def _total(self, left: Position, answers: Table, ways: int, to_beat: int) -> int:
        """Return the total after a guess that gets these answers, or stop early once it cannot be under `to_beat`."""
        self._spend(100 * len(left))
        groups: dict[int, list[int]] = {}
        for secret, answer in zip(left, answers.tolist(), strict=True):
            groups.setdefault(answer, []).append(secret)
        groups.pop(WIN, None)

        # Start from each group's floor, and put the true totals in their place, the quickest to find first.
        total = len(left) + sum(_floor(len(group), ways) for group in groups.values())
        for group in sorted(groups.values(), key=len):
            if total >= to_beat:
                break
            group_total, _ = self._best(tuple(group))
            total += group_total - _floor(len(group), ways)
        return total

    def _spend(self, steps: int) -> None:
        """Report on a long search, and stop one that would run for hours."""
        percent_before = 100 * self._steps // MOST_STEPS
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise Refusal(f"The search passed its limit of {MOST_STEPS:,} steps. Lower the width.")
        percent_now = 100 * self._steps // MOST_STEPS
        if percent_now > percent_before:
            print(f"Still searching, after {len(self._known):,} positions.", flush=True)


def _by_secret(table: ArrayLike) -> Table:
    """Check a table, and return it with a row for each secret. A win becomes 0, and other replies small numbers."""
    rows = np.asarray(table, dtype=None if isinstance(table, np.ndarray) else object)
    if rows.ndim != 2 or not 1 <= rows.shape[1] <= rows.shape[0]:
        raise Refusal(f"A table needs a column per secret, and a row per guess, secrets first. This is {rows.shape}.")

    is_small_already = rows.dtype == np.uint8 and rows.max() < BYTE
    if not is_small_already:  # number each row's replies afresh, from 0
        small_type = np.min_scalar_type(rows.shape[1])
        rows = np.array([pd.factorize(row, use_na_sentinel=False)[0].astype(small_type) for row in rows])
    columns: Table = rows.T.astype(np.min_scalar_type(rows.max() + 1), order="C")
    columns += 1  # which frees 0 for the wins

    first_with_replies: dict[bytes, int] = {}
    for secret, column in enumerate(columns):
        first = first_with_replies.setdefault(column.tobytes(), secret)
        if first != secret:
            raise Refusal(f"No guess separates secrets {first} and {secret}. Remove one, or give a win its own reply.")
    np.fill_diagonal(columns, WIN)
    return columns


def _groups_and_pairs(replies: Table) -> tuple[Table, Table]:
    """For each guess, count the groups that it makes, and the pairs that share a group. Each row is a secret's."""
    secrets, guesses = replies.shape
    groups = np.ones(guesses, dtype=np.int32)
    pairs = np.zeros(guesses, dtype=np.int32)
    if secrets > BYTE:
        for guess, answers in enumerate(replies.T.copy()):
            sizes = np.bincount(answers)
            groups[guess] = np.count_nonzero(sizes)
            pairs[guess] = sizes @ (sizes - 1) // 2
    else:  # comparing each secret with all the earlier ones is more work, but numpy does it many bytes at a time
        for secret in range(1, secrets):
            is_alike = replies[:secret] == replies[secret]
            earlier_in_group = is_alike.view(np.uint8).sum(axis=0, dtype=np.uint8)
            groups += earlier_in_group == 0
            pairs += earlier_in_group
    return groups, pairs


@cache
def _floor(secrets: int, ways: int) -> int:
    """Return a floor under the total, if at most 1 secret falls to the first guess, `ways` to the second, and so on."""
    total = 0
    found_this_turn = 1
    while secrets > 0:
        total += secrets  # each secret that is still hidden costs a guess
        secrets -= found_this_turn
        found_this_turn *= ways
    return total


def _ranked(guesses: Table, scores: Table) -> list[int]:
    """Rank some guesses, the lowest score first. Repeats of a score go last: they are often the same idea again."""
    ranked = guesses[scores[guesses].argsort(kind="stable")]
    is_repeat = np.zeros(len(ranked), dtype=bool)
    is_repeat[1:] = scores[ranked[1:]] == scores[ranked[:-1]]
    return [*ranked[~is_repeat].tolist(), *ranked[is_repeat].tolist()]
