"""What a check finds."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Verdict:
    """A line for the reader. As a condition, it is true only if the answer was right."""

    right: bool
    words: str

    def __bool__(self) -> bool:
        return self.right

    def __str__(self) -> str:
        return self.words

    def __repr__(self) -> str:
        return repr(self.right)

    def _ipython_display_(self) -> None:
        """Show nothing at the end of a cell, because `check` has already printed the words."""


RIGHT = Verdict(True, "✓ Right.")
WAITING = Verdict(False, "Waiting for your answer.")


def wrong(words: str) -> Verdict:
    """Return the verdict on an answer that is wrong, or that makes no sense."""
    return Verdict(False, f"✗ {words}")
