"""Finding the face, question, word or option that a reader means by a name."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import cached_property

from halving._checks.messages import Refusal, listed, shown


def lower_case(text: str) -> str:
    """Return text in lower case. Python alone leaves a second dot, which no keyboard types, on the i of "İzmir"."""
    return text.replace("İ", "i").lower()


def is_turkish(words: Iterable[str]) -> bool:
    """Tell whether words have as many İ and ı as Turkish does, in which a capital I stands for ı."""
    letters = "".join(words)
    return 4 * (letters.count("İ") + letters.count("ı")) > letters.count("I") + letters.count("i")


def comparable(text: str) -> str:
    """Return text without its letter case, stray spaces or typographic variants, for comparing."""
    return " ".join(unicodedata.normalize("NFKC", text).lower().replace("i\N{COMBINING DOT ABOVE}", "i").split())


def asked(question: str) -> str:
    """Return a question with one question mark, at its end: "pet?: cat" is asked as "pet: cat?"."""
    return re.sub(r" ?[?\N{FULLWIDTH QUESTION MARK}]+: ", ": ", question).removesuffix("?") + "?"


class NameIndex:
    """Finds names in a list, in any letter case and as `asked` prints them, or suggests the nearest."""

    def __init__(self, known: Iterable[str], what: str) -> None:
        self._places = {name: place for place, name in enumerate(known)}
        self._what = what

    @cached_property
    def _spellings(self) -> dict[str, list[str]]:
        spellings: dict[str, list[str]] = {}
        for name in self._places:
            spellings.setdefault(comparable(name), []).append(name)
        return spellings

    def place(self, wanted: object) -> int:
        """Return where in the list the name that is meant stands."""
        if isinstance(wanted, str) and wanted in self._places:
            return self._places[wanted]
        key = comparable(str(wanted))
        meant = self._spellings.get(key) or [name for name in self._places if comparable(asked(name)) == key]
        if len(meant) == 1:
            return self._places[meant[0]]
        if nearest := difflib.get_close_matches(key, self._spellings, n=1, cutoff=0.5):
            hint = f"Did you mean {self._spellings[nearest[0]][-1]!r}?"
        else:
            hint = f"Choose from: {listed(self._places) or 'nothing'}."
        raise Refusal(f"There is no {self._what} {shown(wanted)}. {hint}")


def match_name(wanted: object, known: Collection[str], what: str) -> str:
    """Return the known name that is meant, in any letter case, or suggest the nearest."""
    return list(known)[NameIndex(known, what).place(wanted)]
