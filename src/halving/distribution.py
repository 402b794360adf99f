"""How many guesses or questions, how often: the result type of both games."""

import math
import re
import sys
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from typing import Self

import numpy as np
import pandas as pd

from halving._checks.arguments import expect, expect_items
from halving._checks.messages import Refusal
from halving._checks.names import match_name
from halving._checks.numbers import Weight, exact_weight, expect_integer
from halving._frozen import FrozenDict

TALLY_NAMES = ("count", "proportion", "counts", "frequency", "freq")  # value_counts gives the first two
# A label that speaks of the lengths of games, such as "guesses" or "n_turns", but not "countries".
LENGTH_NAMES = re.compile("(?<![a-z])(length|depth|guesses|questions|turns|steps|tries|attempts)", re.IGNORECASE)


def with_decimal(number: Fraction) -> str:
    """Return "113/24 = 4.7083", or only the decimal where the fraction is too long to read."""
    if number.denominator == 1:
        return str(number)
    return f"{number} = {float(number):.4f}" if number.denominator < 10**12 else f"{float(number):.4f}"


def rounded_down(bound: Fraction) -> str:
    """Return a lower bound to four decimals, rounded down so that it still holds."""
    return f"{math.floor(bound * 10**4) / 10**4:.4f}"


def in_table(weight: Weight) -> int | float:
    """Return an exact weight as a table holds it."""
    return round(weight) if isinstance(weight, int) or weight > sys.float_info.max else float(weight)


def _is_tally(value: object) -> bool:
    """Tell whether a value maps lengths to counts. A Series does if it, or its index, is named as in a tally."""
    if isinstance(value, pd.Series):
        is_named_so = value.name in TALLY_NAMES or bool(LENGTH_NAMES.search(str(value.index.names)))
        return is_named_so and not value.index.identical(pd.RangeIndex(len(value)))  # plain row numbers are no lengths
    return isinstance(value, Mapping)


def _is_column(value: pd.Series) -> bool:
    """Tell whether a Series is labelled like a frame's column of lengths, perhaps sorted or with rows left out."""
    if value.index.names == [None]:
        return value.name is not None or 0 in value.index
    return bool(LENGTH_NAMES.search(str(value.name)))


@dataclass(frozen=True, repr=False)
class Distribution:
    """An exact tally of game lengths: `counts` maps each length to how many secrets, or how much weight, it has.

    >>> Distribution({1: 1, 2: 2, 3: 4})
    <Distribution: lengths 1 to 3, mean 17/7 = 2.4286>
    """

    counts: Mapping[int, Weight]
    _HOW_TO_GET = "Use .distribution or Distribution.from_lengths."

    def __post_init__(self) -> None:
        is_unlabelled_series = isinstance(self.counts, pd.Series) and not _is_column(self.counts)
        if not (_is_tally(self.counts) or is_unlabelled_series):
            raise Refusal(
                "counts must map each length to a count, as series.value_counts() or dict(series) does. For one "
                "length per game, use Distribution.from_lengths(lengths). From a frame, first take one column."
            )

        tally: dict[int, Weight] = {}
        for key, count in self.counts.items():
            if isinstance(key, tuple) and len(key) == 1:  # as a frame's value_counts gives each label
                (key,) = key
            length = expect_integer(key, "A length", least=0)
            tally[length] = tally.get(length, 0) + exact_weight(count, "A count")

        counts = FrozenDict((length, count) for length, count in sorted(tally.items()) if count)
        if not counts:
            raise Refusal("A distribution needs at least one count above zero.")
        object.__setattr__(self, "counts", counts)  # the only way to set a field of a frozen dataclass

    @classmethod
    def from_lengths(cls, lengths: Iterable[int]) -> Self:
        """Tally one length per game.

        >>> Distribution.from_lengths([2, 1, 2]).counts
        {1: 1, 2: 2}
        """
        if _is_tally(lengths):
            raise Refusal(
                "lengths looks like a tally. If it maps each length to a count, use Distribution(tally). "
                "If its values are the lengths, pass just those: list(series) or mapping.values()."
            )
        if isinstance(lengths, np.ndarray) and lengths.dtype != object:
            values, counts = np.unique(lengths, return_counts=True)
            return cls(dict(zip(values.tolist(), counts.tolist(), strict=True)))
        games = expect_items(lengths, "lengths must be a list, or one column, of whole numbers")
        return cls(Counter(expect_integer(length, "A length", least=0) for length in games))

    @property
    def total(self) -> Weight:
        """The number of secrets, or their whole weight."""
        return sum(self.counts.values())

    @property
    def mean(self) -> Fraction:
        """The expected length of a game."""
        return Fraction(sum(length * count for length, count in self.counts.items()), self.total)

    @property
    def mode(self) -> int:
        """The commonest length. If several lengths are equally common, the shortest of them."""
        return max(self.counts, key=self.counts.__getitem__)

    @property
    def worst(self) -> int:
        """The longest game."""
        return max(self.counts)

    def summary(self) -> pd.DataFrame:
        """Return the six-number summary. A quartile is the first length at which the ECDF reaches its share."""
        lengths = list(self.counts)
        running_totals = list(accumulate(self.counts.values()))

        def quartile(quarters: int) -> int:
            return lengths[bisect_left(running_totals, Fraction(quarters * self.total, 4))]

        row = {
            "min": lengths[0],
            "lower quartile": quartile(1),
            "median": quartile(2),
            "mean": float(self.mean),
            "upper quartile": quartile(3),
            "max": self.worst,
        }
        return pd.DataFrame([row], index=["length"])

    def to_frame(self) -> pd.DataFrame:
        """Return one row per length: its count, its share and the share up to it."""
        counts = list(self.counts.values())
        total = self.total
        columns = {
            "count": list(map(in_table, counts)),
            "probability": [float(count / total) for count in counts],
            "cumulative": [float(count / total) for count in accumulate(counts)],
        }
        return pd.DataFrame(columns, index=pd.Index(list(self.counts), name="length"))

    def __repr__(self) -> str:
        return f"<Distribution: lengths {min(self.counts)} to {self.worst}, mean {with_decimal(self.mean)}>"


def side_by_side(distributions: Mapping[str, object], *, values: str = "probability") -> pd.DataFrame:
    """Tabulate labelled distributions, or results that have one: a row per length, and a column per label.

    `values` is "count", "probability" or "cumulative".
    """
    values = match_name(values, ["count", "probability", "cumulative"], "kind of values")
    if not isinstance(distributions, Mapping) or not distributions:
        raise Refusal('side_by_side needs one or more labelled distributions, such as {"best": tree.distribution}.')
    columns = {
        label: expect(getattr(result, "distribution", result), Distribution).to_frame()[values]
        for label, result in distributions.items()
    }
    lengths = pd.Index(sorted({length for column in columns.values() for length in column.index}), name="length")
    gaps = "ffill" if values == "cumulative" else None  # at a length that never occurs, a running total stays as it was
    return pd.DataFrame({label: each.reindex(lengths, method=gaps, fill_value=0) for label, each in columns.items()})
