"""Two fixed strategies, each hunting its own independently drawn card."""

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
        return f"<Race: {', '.join(f'{name} {with_decimal(chance)}' for name, chance in vars(self).items())}>"


def race(a: Tree | Distribution, b: Tree | Distribution) -> Race:
    """Compare the numbers of questions that two strategies need, over every deal."""
    demand = "Each strategy must be a Tree or a Distribution"
    x, y = (s if isinstance(s, Distribution) else expect(s, Tree, demand).distribution for s in (a, b))
    fewer = same = Fraction(0)
    longer = y.total  # how many of b's games outlast this length
    for length in sorted({*x.counts, *y.counts}):
        longer -= y.counts.get(length, 0)
        fewer += x.counts.get(length, 0) * longer
        same += x.counts.get(length, 0) * y.counts.get(length, 0)
    deals = x.total * y.total
    return Race(fewer / deals, same / deals, 1 - (fewer + same) / deals)
