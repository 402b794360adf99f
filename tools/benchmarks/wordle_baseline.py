"""The baseline for wordle.py: the same search in straightforward numpy, which counts and sorts every guess's groups."""

import math
from collections.abc import Callable, Iterable
from functools import cache
from itertools import count, islice
from typing import Any

import numpy as np
import pandas as pd


def wordle_table(guesses: list[str], secrets: list[str]) -> np.ndarray:
    """The colours of each guess against each secret, read in base 3."""
    letters = np.array([[ord(letter) for letter in word] for word in secrets], order="F").T
    places = {letter: letters == ord(letter) for letter in set("".join(guesses))}
    table = np.zeros((len(guesses), len(secrets)), dtype=np.min_scalar_type(3 ** len(letters)))
    for row, guess in enumerate(guesses):
        green = np.array([places[letter][i] for i, letter in enumerate(guess)])
        for i, letter in enumerate(guess):
            spare = (places[letter] & ~green).sum(axis=0, dtype=np.int8)
            earlier = sum(~green[j] for j in range(i) if guess[j] == letter)
            table[row] = 3 * table[row] + green[i] + (green[i] | (spare > earlier))
    return table


def renumbered(table: np.ndarray) -> np.ndarray:
    """The table with 0 for a win, and each row's other replies numbered from 1."""
    numbers = np.zeros(table.shape, dtype=np.int16)
    for guess, replies in enumerate(table):
        numbers[guess] = 1 + pd.factorize(replies, use_na_sentinel=False)[0]
    numbers = np.asfortranarray(numbers)
    np.fill_diagonal(numbers, 0)
    return numbers


def compact(replies: np.ndarray) -> np.ndarray:
    """The same groups with smaller numbers, if the secrets are few enough for that to save time."""
    columns = replies.T
    if len(columns) > 40 or 2 * len(columns) > replies.max():
        return replies
    numbers = np.arange(1, len(columns) + 1, dtype=np.int8)[:, None, None]
    last_alike = ((columns[:, None] == columns) * numbers).max(axis=0)
    return (last_alike * (columns > 0)).T


def group_sizes(replies: np.ndarray) -> np.ndarray:
    """For each row, how many times each reply comes. Column 0 counts the wins."""
    kinds = int(replies.max()) + 1
    places = replies + kinds * np.arange(len(replies))[:, None]
    return np.bincount(places.ravel("K"), minlength=kinds * len(replies)).reshape(-1, kinds)


def smallest_expected_group(sizes: np.ndarray) -> np.ndarray:
    return np.vecdot(sizes, sizes)


def most_groups(sizes: np.ndarray) -> np.ndarray:
    return -(sizes > 0).sum(axis=1)


def split(guess: Any, secrets: Iterable[Any], reply: Callable[[Any, Any], Any]) -> dict[Any, list[Any]]:
    groups = {}
    for secret in secrets:
        groups.setdefault(reply(guess, secret), []).append(secret)
    return groups


def misses(table: np.ndarray, guess: int, left: tuple[int, ...]) -> list[tuple[int, ...]]:
    """The positions that a guess can leave, the smallest first."""
    groups = split(guess, left, table.item)
    return sorted((tuple(group) for reply, group in groups.items() if reply != 0), key=len)


def floors(n: int, ways: int) -> np.ndarray:
    """The floor under the total for 0, 1, 2, ... n secrets."""
    turns = (turn for turn in count(1) for _ in range(ways ** (turn - 1)))
    return np.cumsum([0, *islice(turns, n)])


def shortlist(sizes: np.ndarray, width: int | None) -> Iterable[int]:
    """The guesses to try, those that make the most groups first. Repeats of a score go last."""
    scores = np.array([smallest_expected_group(sizes), most_groups(sizes) - sizes[:, 0]])
    order = np.lexsort(scores)
    order = order[scores[1, order] < -1]  # a guess that makes one group tells nothing
    tied = (np.diff(scores[:, order], prepend=0) == 0).all(axis=0)
    return np.concatenate([order[~tied], order[tied]])[:width]


def solver(table: np.ndarray, width: int | None) -> Callable[[tuple[int, ...]], tuple[int, int]]:
    """A function that solves any position of this table, and remembers its answers."""

    @cache
    def best(left: tuple[int, ...]) -> tuple[int, int]:
        """The least total found for a position, and the guess that achieves it."""
        n = len(left)
        if n <= 2:
            return 2 * n - 1, left[0]
        replies = table[:, left]
        groups = -most_groups(group_sizes(replies[left, :]))
        if groups.max() >= n - 1:  # a guess that could win leaves one pair at worst
            return 2 * n - 1 + int(groups.max() < n), left[groups.argmax()]
        sizes = group_sizes(compact(replies))
        ways = -int(most_groups(sizes[:, 1:]).min())
        floor = floors(n, ways)
        tries = shortlist(sizes, width)
        if ways == 1:  # a miss rules out only itself
            return int(floor[n]), left[0]
        least = math.inf
        choice = None
        for guess, total in zip(tries, n + floor[sizes[tries, 1:]].sum(axis=1), strict=True):
            if total < least:  # it could still be the best
                for group in misses(table, guess, left):
                    total += best(group)[0] - floor[len(group)]
                    if total >= least:
                        break
            if total < least:
                least = int(total)
                choice = int(guess)
        return least, choice

    return best


def least_total(table: np.ndarray, width: int | None = None) -> int:
    table = renumbered(table)
    return solver(table, width)(tuple(range(table.shape[1])))[0]
