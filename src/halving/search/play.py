"""The higher-or-lower game, played for one secret or for all (chapters 1 and 2)."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from halving._checks.arguments import expect_function
from halving._checks.messages import Refusal
from halving._checks.numbers import as_integer, expect_integer
from halving._checks.wording import shown

Rule = Callable[[int, int], int]

MOST_SECRETS = 250_000_000  # 1 GB of int32
MOST_CALLS = 10_000_000  # of a rule written in Python
MOST_SIZE = 10**10_000  # at this size bisection makes 33,220 guesses, of up to 4 kB each


def expect_size(size: object, rule: Rule | None = None) -> int:
    """Return the size of a range, having checked it and any rule that is to search it."""
    number = expect_integer(size, "size")
    if number > MOST_SIZE:
        raise Refusal("That size is too large: the limit is 10**10_000. guesses_needed(size) has no limit.")
    if rule is not None:
        expect_function(rule, 2, "rule must be a function f(low, high) that returns a guess")
    return number


def _guess(rule: Rule | None, low: int, high: int) -> int:
    """Return the rule's guess, having checked it. With no rule, return the lower middle."""
    if rule is None:
        return (low + high) // 2
    answer = rule(low, high)
    guess = as_integer(answer)
    if guess is None or not low <= guess <= high:
        span = f"the range {shown(low)} to {shown(high)}"
        raise Refusal(f"The rule guessed {shown(answer)} for {span}. It must return a whole number in that range.")
    return guess


def search_path(size: int, secret: int, *, rule: Rule | None = None) -> tuple[int, ...]:
    """Return the guesses of one game on 1..size, the winning guess included.

    >>> search_path(100, 37)
    (50, 25, 37)

    A game is refused after 10,000,000 wrong guesses, or after 100,000 if the size is over 10**100.
    """
    size = expect_size(size, rule)
    secret = expect_integer(secret, "secret")
    if secret > size:
        raise Refusal(f"The secret {shown(secret)} is outside the range 1 to {shown(size)}. Choose one inside it.")
    most_misses = MOST_CALLS if size <= 10**100 else 100_000

    low, high = 1, size
    guesses = []
    while True:
        guess = _guess(rule, low, high)
        guesses.append(guess)
        if guess == secret:
            return tuple(guesses)
        if len(guesses) > most_misses:
            raise Refusal(f"The rule is still guessing after {most_misses:,} guesses, the limit. Try a smaller size.")
        if secret < guess:
            high = guess - 1
        else:
            low = guess + 1


def search_lengths(size: int, *, rule: Rule | None = None) -> NDArray[np.int32]:
    """Return the number of guesses for each secret 1..size.

    >>> search_lengths(7).tolist()
    [3, 2, 3, 1, 3, 2, 3]

    Chapter 2 plays one game for each secret. Here all the games are played together: a range's guess finds one secret,
    and leaves a range on each side for the next turn.

    `rule(low, high)` picks the guess, both ends included; the default is the middle, rounded down.
    It is called once per range, so a random rule gives one random strategy, played for every secret.
    """
    size = expect_size(size, rule)
    most = MOST_SECRETS if rule is None else MOST_CALLS
    if size > most:
        raise Refusal(
            f"That size is too large to play every secret: the limit is {most:,}{' with a rule' if rule else ''}. "
            "search_distribution(size) gives the counts for bisection up to 10**10_000."
        )

    lengths = np.empty(size, dtype=np.int32)
    first_low: dict[tuple[int, int], int] = {}  # (width, turn) -> where the first such range starts
    ranges = [(1, size, 1)]
    while ranges:
        low, high, turn = ranges.pop()
        if low > high:
            continue
        if rule is None:
            # Under bisection, equal ranges met on the same turn play out alike: copy the first one's lengths.
            width = high - low + 1
            first = first_low.setdefault((width, turn), low)
            if first != low:
                lengths[low - 1 : high] = lengths[first - 1 : first - 1 + width]
                continue
        guess = _guess(rule, low, high)
        lengths[guess - 1] = turn
        ranges.append((guess + 1, high, turn + 1))
        ranges.append((low, guess - 1, turn + 1))
    return lengths
