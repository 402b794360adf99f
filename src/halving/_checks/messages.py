"""The two ways in which the package speaks up: it refuses bad input, and gives notice of what is worth knowing."""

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
        frame = frame.f_back
        level += 1
    for note in notes:
        warnings.warn(note, Notice, stacklevel=level)
