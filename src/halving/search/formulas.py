"""What bisection costs, without playing: the 2^(g-1) law of chapters 1 and 3."""

from halving._checks.numbers import expect_integer
from halving.distribution import Distribution
from halving.search.play import expect_size


def capacity(guesses: int) -> int:
    """Return the size of the largest range in which this many guesses always find the secret."""
    return (1 << expect_integer(guesses, "guesses", least=0, most=10**7)) - 1


def guesses_needed(size: int) -> int:
    """Return the fewest guesses that always find one secret among `size`."""
    return expect_integer(size, "size").bit_length()


def search_distribution(size: int) -> Distribution:
    """Return how many secrets take each number of guesses under bisection."""
    size = expect_size(size)
    last = guesses_needed(size)
    full_levels = {g: 2 ** (g - 1) for g in range(1, last)}
    return Distribution(full_levels | {last: size - capacity(last - 1)})
