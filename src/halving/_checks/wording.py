"""Values, lists and questions, worded for a message or a label."""

import math
import re
from collections.abc import Iterable

_MARK_BEFORE_COLON = re.compile(r" ?[?\N{FULLWIDTH QUESTION MARK}]+: ")  # the "?: " in "pet?: cat"


def shown(value: object) -> str:
    """Return a value as a message should quote it: briefly."""
    if isinstance(value, int) and abs(value) >= 10**40:
        return f"about {'-' * (value < 0)}10**{round(math.log10(abs(value)))}"
    text = repr(value)
    return text if len(text) <= 200 and "\n" not in text else f"a {type(value).__name__}"


def listed(items: Iterable[str], *, most: int = 12) -> str:
    """Join items with commas, cutting a long list short."""
    every = list(items)
    return ", ".join(every[:most]) + (f" and {len(every) - most:,} more" if len(every) > most else "")


def counted(number: int, noun: str) -> str:
    """Return "1 face" or "2 faces"."""
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {noun}es" if noun.endswith("s") else f"{number:,} {noun}s"


def asked(question: str) -> str:
    """Return a question with one question mark, at its end: "pet?: cat" is asked as "pet: cat?"."""
    return _MARK_BEFORE_COLON.sub(": ", question).removesuffix("?") + "?"
