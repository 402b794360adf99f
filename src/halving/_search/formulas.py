"""What bisection costs, without playing."""

from halving._checks.messages import Refusal
from halving._checks.numbers import expect_integer
from halving._distribution import Distribution
from halving._search.play import expect_size


def capacity(guesses: int) -> int:
    """Return the size of the largest range in which this many guesses always find the secret."""
    guesses = expect_integer(guesses, "guesses", least=0)
    if guesses > 10**7:
        raise Refusal("guesses must be at most 10,000,000: the answer has one binary digit per guess.")
    return (1 << guesses) - 1


def guesses_needed(size: int) -> int:
    """Return the fewest guesses that always find one secret among `size`."""
    return expect_integer(size, "size").bit_length()


def search_distribution(size: int) -> Distribution:
    """Return how many secrets take each number of guesses under bisection."""
    size = expect_size(size)
    last = guesses_needed(size)
    full_levels = {g: 2 ** (g - 1) for g in range(1, last)}
    return Distribution(full_levels | {last: size - capacity(last - 1)})
