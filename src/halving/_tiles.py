"""Words and colours as people type them, turned into the tiles that Wordle compares."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache

import numpy as np

from halving._checks.arguments import expect_items
from halving._checks.messages import Refusal
from halving._checks.wording import listed, shown
from halving._text import words_in_lower_case
from halving.replies import Table

MOST_LETTERS = 20
KOREAN_SYLLABLE = re.compile("[가-힣]")  # 람, which takes three tiles
PLACE_IN_A_SYLLABLE = re.compile("CHOSEONG|JUNGSEONG|JONGSEONG")  # in a Unicode name: HANGUL JONGSEONG MIEUM
AS_LETTERS = str.maketrans("🟩🟨⬛⬜-_BX", "GY......", " \N{VARIATION SELECTOR-16}")


def tidy(words: Iterable[str], *, beside: Iterable[str] = ()) -> list[str]:
    """Put words in lower case, and join their accents. If these or those `beside` are Turkish, I stands for ı."""
    typed = expect_items(words, "Give a list of words")
    joined = [unicodedata.normalize("NFC", str(word).strip()) for word in typed]
    lowered = words_in_lower_case(joined, beside=beside)
    return [word.replace("i\N{COMBINING DOT ABOVE}", "i") for word in lowered]


@cache
def _usual_form(letter: str) -> str:
    """Return one form for all places in a word: σ for the final ς, and likewise in Hebrew and Korean."""
    name = unicodedata.name(letter, "")
    usual_name = PLACE_IN_A_SYLLABLE.sub("LETTER", name.replace("FINAL ", ""))
    try:
        return unicodedata.lookup(usual_name)
    except KeyError:
        return letter


def tiles(word: str) -> str:
    """Return a word as the game compares it, with a character for each tile. A Korean syllable takes two or three.

    >>> tiles("λογος")
    'λογοσ'
    """
    spelt_out = KOREAN_SYLLABLE.sub(lambda syllable: unicodedata.normalize("NFD", syllable[0]), word)
    return "".join(map(_usual_form, spelt_out))


def numbered(words: list[str]) -> Table:
    """Return a row of numbers for each word's tiles. The words must have one length."""
    rows = [[ord(letter) for letter in tiles(word)] for word in words]
    lengths = Counter(map(len, rows))
    size = max(lengths, key=lengths.__getitem__)
    odd = [repr(word) for word, row in zip(words, rows, strict=True) if len(row) != size]
    if odd:
        raise Refusal(f"The words must have one length. Most have {size} letters, so remove {listed(odd, most=3)}.")
    if not 1 <= size <= MOST_LETTERS:
        raise Refusal(f"The words have {size} letters, and must have 1 to {MOST_LETTERS}.")
    return np.array(rows, dtype=np.min_scalar_type(np.max(rows)))


def read_turns(played: Mapping[str, str], words: list[str]) -> list[tuple[str, str]]:
    """Check the turns of a game played with some words. Return each guess, with its colours as G, Y and dots."""
    size = len(tiles(words[0]))
    turns = {}
    for guess, typed in zip(tidy(played, beside=words), played.values(), strict=True):
        if len(tiles(guess)) != size:
            raise Refusal(f"Each guess must be a word of {size} letters, not {shown(guess)}.")
        colours = str(typed).upper().translate(AS_LETTERS)
        if len(colours) != size or not set(colours) <= set("GY."):
            raise Refusal(f"{guess!r} needs {size} colours, not {shown(typed)}: G is green, Y yellow and a dot grey.")
        turns[guess] = colours
    return list(turns.items())
