"""Find the name that a reader meant, whatever its letter case."""

import difflib
import unicodedata
from collections.abc import Collection
from functools import lru_cache

from halving._checks.messages import Refusal
from halving._checks.wording import asked, listed, shown


def comparable(text: str) -> str:
    """Return text without its letter case, stray spaces or typographic variants, for comparing."""
    return " ".join(unicodedata.normalize("NFKC", text).lower().replace("i\N{COMBINING DOT ABOVE}", "i").split())


@lru_cache(maxsize=2)  # one list is often asked for many names
def _spellings(known: tuple[str, ...]) -> dict[str, list[str]]:
    spellings: dict[str, list[str]] = {}
    for name in known:
        spellings.setdefault(comparable(name), []).append(name)
    return spellings


def match_name(wanted: object, known: Collection[str], what: str) -> str:
    """Return the known name that is meant, in any letter case or as `asked` prints it, or suggest the nearest."""
    if isinstance(wanted, str) and wanted in known:
        return wanted
    key = comparable(str(wanted))
    spellings = _spellings(tuple(known))
    meant = spellings.get(key) or [name for name in known if comparable(asked(name)) == key]
    if len(meant) == 1:
        return meant[0]

    nearest = difflib.get_close_matches(key, spellings, n=1, cutoff=0.5)
    hint = f"Did you mean {spellings[nearest[0]][-1]!r}?" if nearest else f"Choose from: {listed(known) or 'nothing'}."
    raise Refusal(f"There is no {what} {shown(wanted)}. {hint}")
