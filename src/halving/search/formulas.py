"""What bisection costs, without playing: the 2^(g-1) law of chapters 1 and 3."""

from halving._checks.numbers import expect_integer
from halving.distribution import Distribution
from halving.search.play import expect_size


def capacity(guesses: int) -> int:
    """Return the size of the largest range in which this many guesses always find the secret.

    >>> capacity(20)
    1048575
    """
    guesses = expect_integer(guesses, "guesses", least=0, most=10**7)
    return (1 << guesses) - 1  # 1 << g is 2**g, and far quicker when g is huge


def guesses_needed(size: int) -> int:
    """Return the fewest guesses that always find one secret among `size`.

    That is the number of its binary digits, because the largest number with g of them is the capacity, 2**g - 1.

    >>> guesses_needed(1_000_000)
    20
    """
    return expect_integer(size, "size").bit_length()


def search_distribution(size: int) -> Distribution:
    """Return how many secrets take each number of guesses under bisection.

    Exactly 2**(g - 1) secrets take g guesses, and the last guess finds whatever is left over.

    >>> search_distribution(10).counts
    {1: 1, 2: 2, 3: 4, 4: 3}
    """
    size = expect_size(size)
    last = guesses_needed(size)
    counts = {g: 2 ** (g - 1) for g in range(1, last)}
    counts[last] = size - capacity(last - 1)
    return Distribution(counts)
