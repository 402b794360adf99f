"""Two fixed strategies, each hunting its own independently drawn card (chapters 5 and 6)."""

from dataclasses import dataclass
from fractions import Fraction

from halving._checks.arguments import expect
from halving.distribution import Distribution, with_decimal
from halving.guesswho.tree import Tree


@dataclass(frozen=True, repr=False)
class Race:
    """The chances that `a` needs fewer questions than `b`, as many, and more."""

    a_fewer: Fraction
    same: Fraction
    b_fewer: Fraction

    def __repr__(self) -> str:
        chances = ", ".join(f"{name} {with_decimal(chance)}" for name, chance in vars(self).items())
        return f"<Race: {chances}>"


def _lengths(strategy: Tree | Distribution) -> Distribution:
    if isinstance(strategy, Distribution):
        return strategy
    return expect(strategy, Tree, "Each strategy must be a Tree or a Distribution").distribution


def race(a: Tree | Distribution, b: Tree | Distribution) -> Race:
    """Compare the numbers of questions that two strategies need, over every deal.

    >>> race(Distribution({1: 1, 2: 1}), Distribution({2: 2}))
    <Race: a_fewer 1/2 = 0.5000, same 1/2 = 0.5000, b_fewer 0>
    """
    of_a = _lengths(a)
    of_b = _lengths(b)

    fewer = same = Fraction(0)
    longer = of_b.total  # how many of b's games outlast this length
    for length in sorted({*of_a.counts, *of_b.counts}):
        a_games = of_a.counts.get(length, 0)
        b_games = of_b.counts.get(length, 0)
        longer -= b_games
        fewer += a_games * longer
        same += a_games * b_games

    deals = of_a.total * of_b.total
    return Race(fewer / deals, same / deals, 1 - (fewer + same) / deals)
