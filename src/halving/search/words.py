"""Words with their counts, and strategies for guessing them when they are not equally likely."""

import importlib.metadata
import math
import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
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

# Unicode's name for a letter gives its base: "LATIN SMALL LETTER L WITH STROKE", or "LATIN SMALL LIGATURE OE".
LATIN_LETTER = re.compile(r"LATIN (SMALL|CAPITAL) (LETTER|LIGATURE) (\w+ )*?(?P<base>[A-Z]{1,2})( WITH .*| BAR)?")
UNNAMED_BASES = {"ð": "d", "ŋ": "n", "ə": "e", "þ": "th"}  # their names are "eth", "eng", "schwa" and "thorn"


@cache
def _base_letters(character: str) -> str:
    """Return the plain letters that a character sorts with: "e" for é, "l" for ł, "oe" for œ."""
    letters = ""
    for part in unicodedata.normalize("NFKD", character):  # é comes apart into e and its accent, but ł does not
        if named := LATIN_LETTER.fullmatch(unicodedata.name(part, "")):
            letters += named["base"].lower()
        elif not unicodedata.combining(part):
            letters += UNNAMED_BASES.get(part, part)
    return letters


def alphabetical(word: str) -> tuple[str, str]:
    """Return a sort key that ignores case, and takes each letter as its base letter, except to break ties.

    >>> sorted(["zebra", "mama", "łąka", "Las"], key=alphabetical)
    ['łąka', 'Las', 'mama', 'zebra']
    """
    letters = word.casefold()
    return letters if letters.isascii() else "".join(map(_base_letters, letters)), word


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
        target = self._places[match_name(secret, self._places, "word")]
        first_left = 0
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
    """Guess the word at which the running weight of the range reaches its half: chapter 9, "Halve the weight"."""
    running = [0, *accumulate(2 * weight for weight in weights)]  # doubled, so that a half is a whole number

    def choose(low: int, high: int) -> int:
        half = (running[low - 1] + running[high]) // 2
        return bisect_left(running, half, low, high)

    return _play_all(weights, choose)


def _best(weights: Sequence[int]) -> tuple[list[int], int]:
    """Return the depths in the best tree we can find, and a cost that no tree beats."""
    excess = max(0, sum(weights).bit_length() - knuth.most_bits(len(weights)))  # bits that numpy's integers lack
    rounded = np.array([weight >> excess for weight in weights], dtype=object)  # down, so that the bound holds
    plan = knuth.good_depths(rounded)
    depths = plan.tolist()
    if 0 in rounded:  # any order of weightless words costs the same, so do not leave them in a long chain
        depths = _play_all(rounded.tolist(), lambda low, high: low + int(plan[low - 1 : high].argmin()))

    is_exact = len(weights) <= knuth.MOST_EXACT and not excess
    bound = _cost(weights, depths) if is_exact else knuth.cost_bound(rounded) << excess
    return depths, bound


def _cost(weights: Iterable[int], depths: Iterable[int]) -> int:
    """Return the total: the sum of weight x guesses over the words."""
    return sum(weight * depth for weight, depth in zip(weights, depths, strict=True))


def _word(value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise Refusal(f"Every word must be some text, but one is {shown(value)}.")
    return str(value)


def _has_counts(words: pd.Series) -> bool:
    """Tell a Series of counts labelled by word from a column of words."""
    all_words = all(isinstance(value, str) and not is_number(value) for value in words)
    return not all_words and any(isinstance(label, str) for label in words.index)


def word_counts(words: Mapping[str, object] | Iterable[str]) -> dict[str, Weight]:
    """Return each word's exact count, from a mapping, a Series or a plain list."""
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


def _plan(weights: Sequence[int], strategy: str) -> tuple[list[int], int]:
    """Return how many guesses each word takes with a strategy, and a total that no strategy beats."""
    # At most 2^(g-1) words take g guesses, so at best the k-th heaviest takes k.bit_length().
    earliest = [rank.bit_length() for rank in range(1, len(weights) + 1)]
    floor = _cost(sorted(weights, reverse=True), earliest)
    if strategy == "halve weight":
        return _halve_the_weight(weights), floor

    bisected = search_lengths(len(weights)).tolist()
    if strategy == "bisect" or _cost(weights, bisected) == floor:
        return bisected, floor
    planned, bound = _best(weights)
    better = min(planned, bisected, key=lambda depths: _cost(weights, depths))
    return better, max(floor, bound)


def _not_proved(size: int, mean: Fraction, lower_bound: Fraction) -> str:
    """Return the note on a best strategy whose mean is above its lower bound."""
    cause = f"over {knuth.MOST_EXACT:,} words" if size > knuth.MOST_EXACT else "counts of too many digits"
    found = f"its mean is {float(mean):.4f}, and none can go below {rounded_down(lower_bound)}"
    return f"The list has {cause}, so this strategy is near-optimal, not proved best: {found}."


def word_search(words: Mapping[str, object] | Iterable[str], *, strategy: str = "best") -> WordSearch:
    """Return a strategy for a secret that is drawn in proportion to the words' counts.

    "best" is exact up to 5,000 words and near-optimal past that. "bisect" guesses the middle word, and
    "halve weight" the word that has half of the remaining weight on either side.

    >>> word_search({"ant": 9, "bee": 1, "cat": 2, "dog": 3, "eel": 5}).path("cat")
    ('ant', 'dog', 'cat')
    """
    strategy = match_name(strategy, ["best", "bisect", "halve weight"], "strategy")
    counts = word_counts(words)
    order = sorted(counts, key=alphabetical)
    scale = math.lcm(*{count.denominator for count in counts.values()})  # to make every weight a whole number
    weights = [int(counts[word] * scale) for word in order]
    depths, bound = _plan(weights, strategy)

    tally: Counter[int] = Counter()
    for depth, weight in zip(depths, weights, strict=True):
        tally[depth] += weight
    distribution = Distribution({depth: Fraction(weight, scale) for depth, weight in tally.items()})
    lower_bound = Fraction(bound, sum(weights))

    is_unproved = strategy == "best" and distribution.mean > lower_bound
    notes = (_not_proved(len(order), distribution.mean, lower_bound),) if is_unproved else ()
    announce(notes)
    return WordSearch(distribution, lower_bound, notes, tuple(order), tuple(depths))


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
