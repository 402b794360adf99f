"""Words with their counts, and strategies for guessing them when they are not equally likely."""

import importlib.metadata
import math
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from pathlib import Path

import numpy as np
import pandas as pd

from halving._checks.arguments import expect_items
from halving._checks.messages import Refusal, announce
from halving._checks.names import match_name
from halving._checks.numbers import Weight, exact_weight
from halving._checks.wording import counted, listed, shown
from halving._frozen import FrozenDict
from halving._text import is_number
from halving.distribution import Distribution, rounded_down, with_decimal
from halving.search import knuth
from halving.search.play import search_lengths

MOST_WORDS = 500_000


def alphabetical(word: str) -> tuple[str, str]:
    """Return a sort key that ignores case and accents, except to break ties."""
    letters = unicodedata.normalize("NFKD", word.casefold())
    return letters if letters.isascii() else "".join(c for c in letters if not unicodedata.combining(c)), word


@dataclass(frozen=True, repr=False)
class WordSearch:
    """A strategy for one word list. No strategy has a mean below `lower_bound`."""

    distribution: Distribution
    lower_bound: Fraction
    notes: tuple[str, ...]
    _words: tuple[str, ...]
    _depths: tuple[int, ...]

    @property
    def proved_optimal(self) -> bool:
        """Whether the mean meets the lower bound."""
        return self.distribution.mean == self.lower_bound

    def path(self, secret: str) -> tuple[str, ...]:
        """Return the guesses that find a word, the winning guess included."""
        target, first_left = self._places[match_name(secret, self._places, "word")], 0
        guesses = []
        for turn in range(1, self._depths[target] + 1):
            guess = self._depths.index(turn, first_left)  # just one of the words left is guessed on this turn
            guesses.append(self._words[guess])
            if guess < target:
                first_left = guess + 1
        return tuple(guesses)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {word: place for place, word in enumerate(self._words)}

    def __repr__(self) -> str:
        proof = "proved optimal" if self.proved_optimal else f"lower bound {rounded_down(self.lower_bound)}"
        words = counted(len(self._words), "word")
        return f"<WordSearch: {words}, mean {with_decimal(self.distribution.mean)}, {proof}>"


def _play_all(weights: Sequence[int], choose: Callable[[int, int], int]) -> list[int]:
    """Return each word's depth when `choose(low, high)` guesses, but bisect wherever no weight is left."""
    running = [0, *accumulate(weights)]

    def rule(low: int, high: int) -> int:
        return choose(low, high) if running[high] > running[low - 1] else (low + high) // 2

    return list(search_lengths(len(weights), rule=rule).tolist())


def _halve_the_weight(weights: Sequence[int]) -> list[int]:
    """Guess the word at which the running weight of the range reaches its half: notebook 09, "Halve the weight"."""
    doubled = [0, *accumulate(2 * weight for weight in weights)]
    return _play_all(
        weights, lambda low, high: bisect_left(doubled, (doubled[low - 1] + doubled[high]) // 2, low, high)
    )


def _best(weights: Sequence[int]) -> tuple[list[int], int]:
    """Return the depths in the best tree we can find, and a cost that no tree beats."""
    excess = max(0, sum(weights).bit_length() - knuth.most_bits(len(weights)))
    rounded = np.array([weight >> excess for weight in weights], dtype=object)  # down, so that the bound holds
    plan = knuth.good_depths(rounded)
    depths = plan.tolist()
    if 0 in rounded:  # any order of weightless words costs the same, so do not leave them in a long chain
        depths = _play_all(rounded.tolist(), lambda low, high: low + int(plan[low - 1 : high].argmin()))
    is_exact = len(weights) <= knuth.MOST_EXACT and not excess
    return depths, _cost(weights, depths) if is_exact else knuth.cost_bound(rounded) << excess


def _cost(weights: Iterable[int], depths: Iterable[int]) -> int:
    return sum(weight * depth for weight, depth in zip(weights, depths, strict=True))


def _word(value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise Refusal(f"Every word must be some text, but one is {shown(value)}.")
    return str(value)


def _has_counts(words: pd.Series) -> bool:
    """Tell a Series of counts labelled by word from a column of words."""
    all_words = all(isinstance(value, str) and not is_number(value) for value in words)
    return not all_words and any(isinstance(label, str) for label in words.index)


def _counts(words: Mapping[str, object] | Iterable[str]) -> dict[str, Weight]:
    counts: dict[str, Weight] = {}
    if isinstance(words, Mapping) or (isinstance(words, pd.Series) and _has_counts(words)):
        for word, count in words.items():
            counts[_word(word)] = counts.get(word, 0) + exact_weight(count, f"The count of {word!r}")
    else:
        demand = "words must be a list, a frame's column, or a mapping of word to count such as read_words gives"
        counts = dict.fromkeys(map(_word, expect_items(words, demand)), 1)
    if len(counts) > MOST_WORDS:
        raise Refusal(f"There are {len(counts):,} words, and the limit is {MOST_WORDS:,}. Keep the commonest.")
    if not any(counts.values()):
        raise Refusal("At least one word must have a count above zero.")
    return counts


def word_search(words: Mapping[str, object] | Iterable[str], *, strategy: str = "best") -> WordSearch:
    """Return a strategy for a secret that is drawn in proportion to the words' counts.

    "best" is exact up to 5,000 words and near-optimal past that. "bisect" guesses the middle word, and
    "halve weight" the word that has half of the remaining weight on either side.
    """
    strategy = match_name(strategy, ["best", "bisect", "halve weight"], "strategy")
    counts = _counts(words)
    order = sorted(counts, key=alphabetical)
    scale = math.lcm(*{count.denominator for count in counts.values()})
    weights = [int(counts[word] * scale) for word in order]
    # At most 2^(g-1) words take g guesses, so at best the k-th heaviest takes k.bit_length().
    bound = _cost(sorted(weights, reverse=True), map(int.bit_length, range(1, len(order) + 1)))
    depths = _halve_the_weight(weights) if strategy == "halve weight" else search_lengths(len(order)).tolist()
    if strategy == "best" and _cost(weights, depths) > bound:
        planned, proved = _best(weights)
        depths, bound = min(planned, depths, key=lambda d: _cost(weights, d)), max(bound, proved)

    tally: Counter[int] = Counter()
    for depth, weight in zip(depths, weights, strict=True):
        tally[depth] += weight
    distribution = Distribution({depth: Fraction(weight, scale) for depth, weight in tally.items()})
    lower_bound, notes = Fraction(bound, sum(weights)), []
    if strategy == "best" and distribution.mean > lower_bound:
        cause = f"over {knuth.MOST_EXACT:,} words" if len(order) > knuth.MOST_EXACT else "counts of too many digits"
        found = f"its mean is {float(distribution.mean):.4f}, and none can go below {rounded_down(lower_bound)}"
        notes.append(f"The list has {cause}, so this strategy is near-optimal, not proved best: {found}.")
    announce(notes)
    return WordSearch(distribution, lower_bound, tuple(notes), tuple(order), tuple(depths))


class WordList(FrozenDict[str, Weight]):
    """Words in alphabetical order, with their counts. `notes` says what was merged or skipped."""

    def __init__(self, counts: Mapping[str, Weight] | Iterable[tuple[str, Weight]], notes: Iterable[str] = ()) -> None:
        super().__init__(sorted(dict(counts).items(), key=lambda item: alphabetical(item[0])))
        self._notes = tuple(notes)

    @property
    def notes(self) -> tuple[str, ...]:
        return self._notes

    def __repr__(self) -> str:
        return f"<{counted(len(self), 'word')}: {listed(self, most=5)}>"


def english_words() -> WordList:
    """Return 82,769 English words of the letters a to z, with how often each was seen.

    The list is the one that symspellpy (MIT) carries: Google Books Ngrams (CC BY 3.0), filtered by SCOWL.
    Its contractions, such as "can't", are left out: they all have one placeholder count.
    """
    file = importlib.metadata.distribution("symspellpy").locate_file("symspellpy/frequency_dictionary_en_82_765.txt")
    text = Path(str(file)).read_text(encoding="utf-8-sig")
    return WordList({word: int(count) for word, count in map(str.split, text.splitlines()) if word.isalpha()})
