"""Wordle's colours, and advice for a real puzzle. G is green, Y is yellow and a dot is grey. See chapter 12."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from halving._checks.arguments import expect_items
from halving._checks.messages import Refusal
from halving._checks.numbers import exact_weight
from halving._checks.wording import counted, listed, shown
from halving._text import words_in_lower_case
from halving.replies import Table

Floats = NDArray[np.float64]
Words = Mapping[str, float] | Iterable[str]

TURNS, MOST_WORDS, MOST_LETTERS, MOST_REPLIES = 6, 50_000, 20, 250_000_000
GUESSES_PER_BIT = 0.42  # roughly what each bit that is still unknown will cost
LOSS = 100  # a lost game is as bad as this many guesses
_COLOURS = str.maketrans("🟩🟨⬛⬜-_BX", "GY......", " \N{VARIATION SELECTOR-16}")


def _tidy(words: Iterable[str], *, beside: Iterable[str] = ()) -> list[str]:
    """Put words in lower case, and join their accents. If these or those `beside` are Turkish, I stands for ı."""
    texts = [unicodedata.normalize("NFC", str(word).strip()) for word in expect_items(words, "Give a list of words")]
    return [text.replace("i\N{COMBINING DOT ABOVE}", "i") for text in words_in_lower_case(texts, beside=beside)]


@cache
def _usual_form(letter: str) -> str:
    """Return one form for all places in a word: σ for the final ς, and likewise in Hebrew and Korean."""
    name = re.sub("CHOSEONG|JUNGSEONG|JONGSEONG", "LETTER", unicodedata.name(letter, "").replace("FINAL ", ""))
    try:
        return unicodedata.lookup(name)
    except KeyError:
        return letter


def tiles(word: str) -> str:
    """Return a word as the game compares it, with a character for each tile. A Korean syllable takes two or three."""
    return "".join(map(_usual_form, re.sub("[가-힣]", lambda block: unicodedata.normalize("NFD", block[0]), word)))


def _letters(words: list[str]) -> Table:
    """Return a row of numbers for each word's tiles. The words must have one length."""
    rows = [[ord(letter) for letter in tiles(word)] for word in words]
    size = Counter(map(len, rows)).most_common(1)[0][0]
    if odd := [repr(word) for word, row in zip(words, rows, strict=True) if len(row) != size]:
        raise Refusal(f"The words must have one length. Most have {size} letters, so remove {listed(odd, most=3)}.")
    if not 1 <= size <= MOST_LETTERS:
        raise Refusal(f"The words have {size} letters, and must have 1 to {MOST_LETTERS}.")
    return np.array(rows, dtype=np.min_scalar_type(np.max(rows)))


def _table(guesses: Table, secrets: Table) -> Table:
    """Colour every guess against every secret, one place at a time."""
    result = np.zeros((len(secrets), len(guesses)), dtype=np.min_scalar_type(3 ** guesses.shape[1]))
    step = 1 + 100_000 // len(guesses)  # a few secrets at a time, since small arrays are quicker
    mine = guesses.T.copy()[:, None]  # the axes are place, secret and guess
    for start in range(0, len(secrets), step):
        theirs, colours = secrets[start : start + step].T[:, :, None], result[start : start + step]
        missed = mine != theirs
        for place, letter in enumerate(mine):  # yellow needs a spare copy that no earlier tile has claimed
            spare = ((theirs == letter) & missed).view(np.uint8).sum(axis=0, dtype=np.uint8)
            claimed = ((mine[:place] == letter) & missed[:place]).view(np.uint8).sum(axis=0, dtype=np.uint8)
            colours[:] = 3 * colours + np.where(missed[place], spare > claimed, np.uint8(2))
    return result.T


def table(guesses: Iterable[str], secrets: Iterable[str]) -> Table:
    """Return Wordle's table of replies. Each is its colours read in base 3: grey is 0, yellow 1 and green 2."""
    rows, columns = (list(expect_items(words, "Give a list of words")) for words in (guesses, secrets))
    if not 1 <= len(rows) * len(columns) <= MOST_REPLIES:
        raise Refusal(f"A table holds 1 to {MOST_REPLIES:,} replies, not {len(rows):,} by {len(columns):,}.")
    return _table(*np.split(_letters(_tidy(rows + columns)), [len(rows)]))


@lru_cache(maxsize=2)
def _prepared(counts: tuple[tuple[str, float], ...] | None) -> tuple[NDArray[Any], Table, Floats, NDArray[np.bool]]:
    """Return the words, likeliest first; their letters and weights; and which to advise even if they cannot win."""
    if counts is None:
        frame = pd.read_csv(Path(__file__).parent / "data/five_letter_words.csv", keep_default_na=False)
    else:
        weights = [float(exact_weight(count, f"The count of {shown(word)}")) for word, count in counts]
        if not any(weights) or len(weights) > MOST_WORDS:
            raise Refusal(f"Give 1 to {MOST_WORDS:,} words, not all with a count of 0. There are {len(weights):,}.")
        frame = pd.DataFrame({"word": _tidy(word for word, _ in counts), "weight": weights})
        alike = frame.groupby(frame["word"].map(tiles), sort=False)
        frame = alike.agg({"word": "first", "weight": "sum"}).assign(probe=1)
    frame = frame.sort_values("weight", ascending=False, kind="stable")
    words = frame["word"].to_numpy()
    return words, _letters(list(words)), frame["weight"].to_numpy(float), frame["probe"].to_numpy(bool)


def _costs(guesses: Table, secrets: Table, chances: Floats, turn: int) -> Floats:
    """Estimate how many more guesses will follow each guess. The secrets come with the likeliest first."""
    replies = _table(guesses, secrets)
    order = replies.argsort(axis=1, kind="stable")  # so each group's secrets stand together, the likeliest first
    ranked = np.take_along_axis(replies, order, axis=1)
    rows, starts = np.nonzero(np.diff(ranked, prepend=ranked[:, :1] + 1))
    groups = np.add.reduceat(chances[order].ravel(), rows * len(secrets) + starts)
    bits_left = np.bincount(rows, groups * np.log2(groups)) - chances @ np.log2(chances)
    win_now = (replies == 3 ** guesses.shape[1] - 1) @ chances
    win_in_time = {TURNS: win_now, TURNS - 1: np.bincount(rows, chances[order[rows, starts]])}.get(turn, 1)
    costs: Floats = 1 - win_now + GUESSES_PER_BIT * bits_left + LOSS * (1 - win_in_time)
    return costs.round(9)  # so that ties are ties


def _ranked(guesses: Table, secrets: Table, chances: Floats, turn: int) -> Table:
    """Return the rows of the four best guesses. Where secrets are many, a sample of them first picks 100 to compare."""
    rows = np.arange(len(guesses))
    if len(secrets) > 400:
        sample = secrets[chances.cumsum().searchsorted(np.arange(0.5, 400) / 400)]
        rows = np.sort(_costs(guesses, sample, np.full(400, 1 / 400), turn).argsort(kind="stable")[:100])
    return rows[_costs(guesses[rows], secrets, chances, turn).argsort(kind="stable")[:4]]


def _percent(chance: float) -> str:
    return "under 1%" if chance < 0.01 else "over 99%" if 0.99 < chance < 1 else f"{chance:.0%}"


@dataclass(frozen=True, eq=False, repr=False)
class Advice:
    """The guess for a turn (None once solved), its runners-up, and the chance of each listed word that fits."""

    turn: int
    guess: str | None
    others: tuple[str, ...]
    chances: pd.Series

    def __repr__(self) -> str:
        if self.guess is None:
            return f'Solved: "{self.chances.index[0]}".'
        when = f"Turn {self.turn} of {TURNS}" if self.turn <= TURNS else f"The {TURNS} turns are over. To play on"
        others = f" Runners-up: {listed(self.others)}." if self.others else ""
        rare = int((self.chances < self.chances.max() / 10).sum())
        fit = counted(len(self.chances) - rare, "likely word") + (f" and {counted(rare, 'rarer one')}" if rare else "")
        words = listed(f"{word} ({_percent(chance)})" for word, chance in self.chances.items())
        return f'{when}: guess "{self.guess}".{others}\nStill possible in the list: {fit}.\n{words}'


def _read_colours(guess: str, typed: object, size: int) -> str:
    """Check a turn, and return its colours as digits."""
    if len(tiles(guess)) != size:
        raise Refusal(f"Each guess must be a word of {size} letters, not {shown(guess)}.")
    if not re.fullmatch(f"[GY.]{{{size}}}", colours := str(typed).upper().translate(_COLOURS)):
        raise Refusal(f"{guess!r} needs {size} colours, not {shown(typed)}: G is green, Y yellow and a dot grey.")
    return colours.translate(str.maketrans(".YG", "012"))


def advise(played: Mapping[str, str], *, hard: bool = False, words: Words | None = None) -> Advice:
    """Say what to guess after some turns, such as {"raise": "..Y.G"}. `words` replaces our list; counts weigh it."""
    if not isinstance(played, Mapping) or hard not in (True, False):
        raise Refusal('Give the turns played like {"raise": "..Y.G"}, or {} for none, and hard as True or False.')
    counts = words if words is None or hasattr(words, "items") else dict.fromkeys(_tidy(words), 1)
    names, letters, weights, probes = _prepared(None if counts is None else tuple(counts.items()))
    turn, size, fits = len(played) + 1, letters.shape[1], np.arange(len(names))
    typed = zip(_tidy(played, beside=names.tolist()), played.values(), strict=True)
    turns = {guess: _read_colours(guess, colours, size) for guess, colours in typed}
    if solved := [guess for guess, digits in turns.items() if digits == "2" * size]:  # even if the list lacks it
        return Advice(turn, None, (), pd.Series(1.0, solved[:1], name="chance"))
    for guess, digits in turns.items():
        row = _letters([guess])[0]
        fits = fits[_table(row[None], letters[fits])[0] == int(digits, 3)]
        if not len(fits):
            raise Refusal(f"No word fits after {guess!r}. Check the colours, or the word may be missing from the list.")
        found = [place for place, digit in enumerate(digits) if digit != "0"]
        for place in found if hard else []:  # each letter found must be used again, and a green one in its place
            probes = probes & ((letters == row[place]).sum(axis=1) >= (row[found] == row[place]).sum())
            probes &= (letters[:, place] == row[place]) | (digits[place] == "1")
    chances = weights[fits] / weights[fits].sum() if weights[fits].any() else np.full(len(fits), 1 / len(fits))
    secrets, possible = letters[fits[chances > 0]], chances[chances > 0]
    # A word that cannot win costs at least one more guess, so the others matter only if the likeliest costs more.
    is_easy = turn == TURNS or _costs(secrets[:1], secrets, possible, turn)[0] <= 1
    guesses = fits[:100] if is_easy else np.union1d(fits[:100], np.flatnonzero(probes))
    best, *others = names[guesses[_ranked(letters[guesses], secrets, possible, turn)]]
    return Advice(turn, best, tuple(others), pd.Series(chances, names[fits], name="chance"))
