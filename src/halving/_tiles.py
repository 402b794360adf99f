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

Turn = tuple[str, str]  # a guess and its colours
Played = Iterable[Turn] | Mapping[str, str]

MOST_LETTERS = 20
KOREAN_SYLLABLE = re.compile("[가-힣]")  # 람, which takes three tiles
PLACE_IN_A_SYLLABLE = re.compile("CHOSEONG|JUNGSEONG|JONGSEONG")  # in a Unicode name: HANGUL JONGSEONG MIEUM
ACCENTED = re.compile("(.)[\u0300-\u036f]+")  # é, once it is taken apart into e and its accent
NEVER_ACCENTED = "ñй"  # Spanish and Russian games that ignore accents still give these a key of their own

USUAL_SQUARES = "🟩🟨"  # the right place, and elsewhere
HIGH_CONTRAST_SQUARES = "🟧🟦"
GREYS = "⬛⬜-_X"
AS_LETTERS = str.maketrans(
    USUAL_SQUARES + HIGH_CONTRAST_SQUARES + GREYS,
    "GY" + "GY" + "." * len(GREYS),
    "\N{VARIATION SELECTOR-16}",  # this is dropped: phones put it after a square
)
KEY = "Write G for the right place (green, or orange), Y for elsewhere (yellow, or blue) and a dot for grey."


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


@cache
def _plain_letter(letter: str) -> str:
    """Return a letter without its accents."""
    parts = ACCENTED.fullmatch(unicodedata.normalize("NFD", letter))
    return parts[1] if parts and letter.lower() not in NEVER_ACCENTED else letter


def without_accents(word: str) -> str:
    """Return a word as a game that ignores accents sees it.

    >>> without_accents("limão"), without_accents("añejó")
    ('limao', 'añejo')
    """
    return "".join(map(_plain_letter, unicodedata.normalize("NFC", word)))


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


def read_turns(played: Played, words: list[str]) -> list[Turn]:
    """Check the turns of a game played with some words. Return each guess, with its colours as G, Y and dots."""
    pairs = _as_pairs(played)
    guesses = tidy([guess for guess, _ in pairs], beside=words)
    typed_colours = [str(colours) for _, colours in pairs]
    _check_squares("".join(typed_colours))

    turns = []
    first_colours: dict[str, str] = {}
    for guess, typed in zip(guesses, typed_colours, strict=True):
        _check_guess(guess, words)
        colours = _read_colours(guess, typed)
        first = first_colours.setdefault(guess, colours)
        if colours != first:
            raise Refusal(f"{guess!r} has two different replies, {first} and {colours}. One of them must be a slip.")
        turns.append((guess, colours))
    return turns


def _as_pairs(played: Played) -> list[Turn]:
    """Return the turns as a list, whether they came as pairs or as a dictionary."""
    demand = 'Give the turns played like [("raise", "..Y.G"), ("night", ".Y...")], or [] for none'
    pairs = list(expect_items(played.items() if isinstance(played, Mapping) else played, demand))
    for pair in pairs:
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise Refusal(f"{demand}. {shown(pair)} is not a pair of a guess and its colours.")
    return pairs


def _check_squares(typed: str) -> None:
    """Refuse a mixture of squares, in which orange or blue may mean anything: other games use them in other ways."""
    has_usual = any(square in typed for square in USUAL_SQUARES)
    has_high_contrast = any(square in typed for square in HIGH_CONTRAST_SQUARES)
    if has_usual and has_high_contrast:
        raise Refusal(
            "Beside green or yellow squares, an orange or blue one could mean two things. "
            "Write G for the right place, Y for elsewhere and a dot for a letter that is absent."
        )


def _kind(character: str) -> str:
    """Return a letter's alphabet, such as "LATIN". For any other character, return Unicode's class: "N" for a digit."""
    if character.isalpha():
        return unicodedata.name(character, "").partition(" ")[0]
    return unicodedata.category(character)[0]


def _check_guess(guess: str, words: list[str]) -> None:
    """Refuse a guess that is not like the words. It need not be one of them, since the game's list may be longer."""
    size = len(tiles(words[0]))
    if len(tiles(guess)) != size:
        raise Refusal(f"Each guess must be a word of {size} letters, not {shown(guess)}.")
    kinds = set(map(_kind, set("".join(words))))  # a game of sums has digits and signs
    for character in guess:
        if _kind(character) not in kinds:
            name = unicodedata.name(character, "no name").lower()
            raise Refusal(f"{guess!r} holds {character!r} ({name}), which is not in the alphabet of the list.")


def _read_colours(guess: str, typed: str) -> str:
    """Return a guess's colours as G, Y and dots."""
    size = len(tiles(guess))
    three_dots = typed.replace("\N{HORIZONTAL ELLIPSIS}", "...")  # which a phone or a Mac joins as they are typed
    colours = "".join(three_dots.split()).upper().translate(AS_LETTERS)
    if "B" in colours and set(colours) <= set("GYOB."):
        raise Refusal(f"In {shown(typed)}, B could be black or blue, which mean different things. {KEY}")
    if len(colours) != size or not set(colours) <= set("GY."):
        raise Refusal(f"{guess!r} needs {size} colours, not {shown(typed)}. {KEY}")
    return colours
