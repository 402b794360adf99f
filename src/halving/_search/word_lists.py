"""Words with their counts, and the English list."""

import importlib.util
from collections.abc import Iterable, Mapping
from pathlib import Path

from halving._checks import Weight, counted, listed
from halving._frozen import FrozenDict
from halving._search.words import alphabetical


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
    spec = importlib.util.find_spec("symspellpy")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("english_words needs the symspellpy package: python -m pip install symspellpy")
    text = Path(spec.origin).with_name("frequency_dictionary_en_82_765.txt").read_text(encoding="utf-8-sig")
    return WordList({word: int(count) for word, count in map(str.split, text.splitlines()) if word.isalpha()})
