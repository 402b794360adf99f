"""Wordle's colours, and advice for a real puzzle. G is green, Y is yellow and a dot is grey. See chapter 12."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from halving._checks.arguments import expect_flag, expect_items
from halving._checks.messages import Refusal
from halving._checks.numbers import exact_weight
from halving._checks.wording import counted, listed, shown
from halving._tiles import Played, Turn, numbered, read_turns, tidy, tiles, without_accents
from halving.replies import Table

__all__ = ["Advice", "advise", "table", "tiles", "without_accents"]

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Words = Mapping[str, float] | Iterable[str]

TURNS = 6
MOST_WORDS = 50_000
MOST_REPLIES = 250_000_000
GUESSES_PER_BIT = 0.42  # roughly what each bit that is still unknown will cost
LOSS = 100  # a lost game is as bad as this many guesses
SAMPLE = 400  # of more secrets than this, a sample picks the shortlist
SHORTLIST = 100  # guesses
MOST_SHOWN = 12  # words
MOST_SLIPS = 3  # that are suggested when no word fits
AS_DIGITS = str.maketrans(".YG", "012")


# The table of replies


def table(guesses: Iterable[str], secrets: Iterable[str]) -> Table:
    """Return Wordle's table of replies. Each is its colours read in base 3: grey is 0, yellow 1 and green 2.

    "Speed" gets ..Y.Y against "abide", which is 00101 in base 3, and GGGGG against itself.

    >>> table(["speed"], ["abide", "speed"]).tolist()
    [[10, 242]]
    """
    rows = list(expect_items(guesses, "Give a list of words"))
    columns = list(expect_items(secrets, "Give a list of words"))
    if not 1 <= len(rows) * len(columns) <= MOST_REPLIES:
        raise Refusal(f"A table holds 1 to {MOST_REPLIES:,} replies, not {len(rows):,} by {len(columns):,}.")
    letters = numbered(tidy(rows + columns))
    return _table(letters[: len(rows)], letters[len(rows) :])


def _count(flags: Flags) -> NDArray[np.uint8]:
    """Count the flags that are set, along the first axis. Adding single bytes is several times quicker."""
    return np.asarray(flags.view(np.uint8).sum(axis=0, dtype=np.uint8))


def _table(guesses: Table, secrets: Table) -> Table:
    """Colour every guess against every secret, one place at a time."""
    size = guesses.shape[1]
    result = np.zeros((len(secrets), len(guesses)), dtype=np.min_scalar_type(3**size))
    mine = guesses.T.copy()[:, None]  # the axes are place, secret and guess
    step = 1 + 100_000 // len(guesses)  # a few secrets at a time, since small arrays are quicker

    for start in range(0, len(secrets), step):
        theirs = secrets[start : start + step].T[:, :, None]
        replies = result[start : start + step]
        missed = mine != theirs
        for place, letter in enumerate(mine):
            spare = _count((theirs == letter) & missed)  # the secret's copies of this letter that are not green
            claimed = _count((mine[:place] == letter) & missed[:place])  # by earlier tiles of the guess
            is_yellow = spare > claimed
            digit = np.where(missed[place], is_yellow, np.uint8(2))
            replies[:] = 3 * replies + digit
    return result.T


# The words, and those that fit


@dataclass(frozen=True)
class _Vocabulary:
    """The words of a game, with the likeliest first."""

    words: NDArray[Any]
    letters: Table
    weights: Floats
    is_probe: Flags  # whether a word may be advised even when it cannot win


def _vocabulary(words: Words | None, *, ignore_accents: bool) -> _Vocabulary:
    """Return the reader's words, or ours for None."""
    if words is None:
        return _prepared(None, ignore_accents=False)  # ours have none
    counts = words if hasattr(words, "items") else dict.fromkeys(tidy(words), 1)
    return _prepared(tuple(counts.items()), ignore_accents=ignore_accents)


@lru_cache(maxsize=2)
def _prepared(counts: tuple[tuple[str, float], ...] | None, *, ignore_accents: bool) -> _Vocabulary:
    """Weigh, sort and number some words. The result is kept, as each turn of a game needs the same."""
    as_played = without_accents if ignore_accents else str
    if counts is None:
        frame = pd.read_csv(Path(__file__).parent / "data/five_letter_words.csv", keep_default_na=False)
    else:
        weights = [float(exact_weight(count, f"The count of {shown(word)}")) for word, count in counts]
        if not any(weights) or len(weights) > MOST_WORDS:
            raise Refusal(f"Give 1 to {MOST_WORDS:,} words, not all with a count of 0. There are {len(weights):,}.")
        frame = pd.DataFrame({"word": tidy(word for word, _ in counts), "weight": weights})
        same_tiles = frame.groupby(frame["word"].map(as_played).map(tiles), sort=False)
        frame = same_tiles.agg({"word": "first", "weight": "sum"}).assign(probe=True)

    frame = frame.sort_values("weight", ascending=False, kind="stable")
    return _Vocabulary(
        words=frame["word"].to_numpy(),
        letters=numbered([as_played(word) for word in frame["word"]]),
        weights=frame["weight"].to_numpy(float),
        is_probe=frame["probe"].to_numpy(bool),
    )


def _fitting(letters: Table, turns: list[Turn]) -> Table:
    """Return the rows of the words that would have given every turn its colours."""
    fits = np.arange(len(letters))
    for guess, colours in turns:
        replies = _table(numbered([guess]), letters[fits])[0]
        fits = fits[replies == int(colours.translate(AS_DIGITS), 3)]
    return fits


def _likely_slips(known: _Vocabulary, turns: list[Turn]) -> list[Turn]:
    """Return the turns with one colour changed that would let some words fit. The likeliest words come first."""
    colours_of = dict(turns)  # a guess that was played twice is mended in both places
    weights = {}
    for guess, colours in colours_of.items():
        other_turns = [turn for turn in colours_of.items() if turn[0] != guess]
        rows = _fitting(known.letters, other_turns)
        for place, colour in product(range(len(colours)), ".YG"):
            mended = (guess, colours[:place] + colour + colours[place + 1 :])
            fits = rows[_fitting(known.letters[rows], [mended])]
            if len(fits):
                weights[mended] = known.weights[fits].sum()
    return sorted(weights, key=lambda mended: -weights[mended])


def _no_word_fits(known: _Vocabulary, turns: list[Turn]) -> Refusal:
    """Return the refusal for turns that leave no word. A slip often shows only a turn or two after it was made."""
    guesses = listed(repr(guess) for guess, _ in turns)
    slips = [f"{guess!r} was {colours!r}" for guess, colours in _likely_slips(known, turns)[:MOST_SLIPS]]
    suggestion = f"A word would fit if {', or if '.join(slips)}. " if slips else ""
    return Refusal(
        f"No word fits. Any turn so far may hold a slip, so check the letters and colours of {guesses}. {suggestion}"
        "If your turns are right, the word is missing from the list."
    )


def _ask_about_accents(known: _Vocabulary, turns: list[Turn]) -> None:
    """Refuse to go on, if the words that fit depend on whether the game ignores accents."""
    guesses = "".join(guess for guess, _ in turns)
    alphabet = set(guesses).union(*known.words)
    if not turns or all(letter == without_accents(letter) for letter in alphabet):
        return

    plain_letters = numbered([without_accents(word) for word in known.words])
    plain_turns = [(without_accents(guess), colours) for guess, colours in turns]
    in_doubt = np.setxor1d(_fitting(known.letters, turns), _fitting(plain_letters, plain_turns))
    if len(in_doubt):
        word = known.words[in_doubt[0]]
        letter = next(letter for letter in word + guesses if letter != without_accents(letter))
        raise Refusal(
            f"Whether {word!r} fits depends on how your game treats accents. Give accents=False if it takes "
            f"{letter} for {without_accents(letter)}, or accents=True if {letter} is a letter of its own."
        )


def _allowed_in_hard_mode(letters: Table, turns: list[Turn]) -> Flags:
    """Tell which words use every letter that has been found, with each green one in its place."""
    is_allowed = np.ones(len(letters), dtype=bool)
    for guess, colours in turns:
        row = numbered([guess])[0]
        found = Counter(letter for letter, colour in zip(row, colours, strict=True) if colour != ".")
        for letter, copies in found.items():
            is_allowed &= (letters == letter).sum(axis=1) >= copies
        greens = [place for place, colour in enumerate(colours) if colour == "G"]
        is_allowed &= (letters[:, greens] == row[greens]).all(axis=1)
    return is_allowed


# The best guess


def _groups(replies: Table, chances: Floats) -> tuple[Table, Floats, Floats]:
    """List the groups that all the guesses make. The secrets come with the likeliest first.

    For each group, return the row of the guess that makes it, its chance, and the chance of its likeliest secret.
    """
    order = replies.argsort(axis=1, kind="stable")  # now each group's secrets stand together, the likeliest first
    sorted_replies = np.take_along_axis(replies, order, axis=1)
    sorted_chances = chances[order].ravel()

    starts_a_group = np.ones(replies.shape, dtype=bool)
    starts_a_group[:, 1:] = sorted_replies[:, 1:] != sorted_replies[:, :-1]
    starts = np.flatnonzero(starts_a_group)  # with all the rows laid end to end

    guess_rows = starts // len(chances)
    group_chances = np.add.reduceat(sorted_chances, starts)  # the sums from each start to the next
    return guess_rows, group_chances, sorted_chances[starts]


def _costs(guesses: Table, secrets: Table, chances: Floats, turn: int) -> Floats:
    """Estimate how many more guesses will follow each guess. The secrets come with the likeliest first."""
    replies = _table(guesses, secrets)
    guess_rows, group_chances, likeliest_chances = _groups(replies, chances)

    bits_now = -chances @ np.log2(chances)
    bits_told = np.bincount(guess_rows, -group_chances * np.log2(group_chances))
    bits_left = bits_now - bits_told

    all_green = 3 ** guesses.shape[1] - 1
    win_now = (replies == all_green) @ chances
    if turn == TURNS:
        win_in_time = win_now
    elif turn == TURNS - 1:  # the last guess will be the likeliest secret of its group
        win_in_time = np.bincount(guess_rows, likeliest_chances)
    else:
        win_in_time = 1

    costs: Floats = (1 - win_now) + GUESSES_PER_BIT * bits_left + LOSS * (1 - win_in_time)
    return costs.round(9)  # so that ties are ties


def _cheapest(guesses: Table, secrets: Table, chances: Floats, turn: int) -> Table:
    """Return the rows of the four best guesses. Where secrets are many, a sample of them first picks a shortlist."""
    rows = np.arange(len(guesses))
    if len(secrets) > SAMPLE:
        even_steps = np.arange(0.5, SAMPLE) / SAMPLE
        sample = secrets[chances.cumsum().searchsorted(even_steps)]  # each secret as often as its chance deserves
        rough_costs = _costs(guesses, sample, np.full(SAMPLE, 1 / SAMPLE), turn)
        rows = np.sort(rough_costs.argsort(kind="stable")[:SHORTLIST])
    costs = _costs(guesses[rows], secrets, chances, turn)
    return rows[costs.argsort(kind="stable")[:4]]


def _best_guesses(letters: Table, fits: Table, chances: Floats, is_probe: Flags, turn: int) -> Table:
    """Return the rows of the four best guesses, among the likeliest words that fit and the probes."""
    is_expected = chances > 0
    secrets = letters[fits[is_expected]]
    chances = chances[is_expected]

    # A word that cannot win costs at least one more guess, so the probes matter only if the likeliest costs more.
    cost_of_likeliest = _costs(secrets[:1], secrets, chances, turn)[0]
    rows = fits[:SHORTLIST]
    if turn != TURNS and cost_of_likeliest > 1:
        rows = np.union1d(rows, np.flatnonzero(is_probe))
    return rows[_cheapest(letters[rows], secrets, chances, turn)]


# The advice


def _percent(chance: float) -> str:
    """Word a chance, without rounding it to 0% or up to 100%."""
    if chance < 0.01:
        return "under 1%"
    if 0.99 < chance < 1:
        return "over 99%"
    return f"{chance:.0%}"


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
        lines = [f'{when}: guess "{self.guess}".{others}']

        rare = int((self.chances < self.chances.max() / 10).sum())
        likely = counted(len(self.chances) - rare, "likely word")
        rarer = f" and {counted(rare, 'rarer one')}" if rare else ""
        lines.append(f"Still possible in the list: {likely}{rarer}.")

        is_worth_listing = self.chances.iloc[:MOST_SHOWN].sum() >= 0.5  # the secret is likely to be among those shown
        if is_worth_listing:
            words = [f"{word} ({_percent(chance)})" for word, chance in self.chances.items()]
            lines.append(listed(words, most=MOST_SHOWN))
        return "\n".join(lines)


def advise(played: Played, *, hard: bool = False, words: Words | None = None, accents: bool | None = None) -> Advice:
    """Say what to guess after some turns, each a guess and its colours.

    >>> advise([("hatch", ".GGGG")], words={"match": 3, "latch": 1, "blimp": 1})
    Turn 2 of 6: guess "match". Runners-up: latch.
    Still possible in the list: 2 likely words.
    match (75%), latch (25%)

    `words` replaces our list, and counts weigh it. `accents` is True if é is a letter of its own in the game, and False
    if the game takes it for e. It is asked for only when it changes which words fit.
    """
    hard = expect_flag(hard, "hard")
    ignore_accents = accents is not None and not expect_flag(accents, "accents")
    known = _vocabulary(words, ignore_accents=ignore_accents)
    turns = read_turns(played, known.words.tolist())
    turn = len(turns) + 1
    for guess, colours in turns:
        if set(colours) == {"G"}:  # solved, even if the list lacks the word
            return Advice(turn, None, (), pd.Series(1.0, [guess], name="chance"))

    if accents is None:
        _ask_about_accents(known, turns)
    if ignore_accents:
        turns = [(without_accents(guess), colours) for guess, colours in turns]
    fits = _fitting(known.letters, turns)
    if not len(fits):
        raise _no_word_fits(known, turns)

    weights = known.weights[fits]
    if not weights.any():  # only words with a count of 0 are left
        weights = np.ones(len(fits))
    chances = weights / weights.sum()

    is_probe = known.is_probe
    if hard:
        is_probe = is_probe & _allowed_in_hard_mode(known.letters, turns)
    best, *others = known.words[_best_guesses(known.letters, fits, chances, is_probe, turn)]
    return Advice(turn, best, tuple(others), pd.Series(chances, known.words[fits], name="chance"))
