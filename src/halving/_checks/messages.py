"""Refusals, notices, and the wording that they share."""

import math
import sys
import warnings
from collections.abc import Iterable
from types import FrameType


class Refusal(ValueError):
    """Bad input, or input past a limit. Jupyter shows the message alone, since the package's code is not at fault."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


class Notice(UserWarning):
    """Something worth knowing about a result. The same text is kept in the result's `notes`."""


def announce(notes: Iterable[str]) -> None:
    """Warn with each note, pointing at the reader's own line of code."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_globals.get("__name__", "").startswith("halving."):
        frame, level = frame.f_back, level + 1
    for note in notes:
        warnings.warn(note, Notice, stacklevel=level)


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
    return f"{number:,} {noun}" + ("" if number == 1 else "es" if noun.endswith("s") else "s")
