"""The word game's secrets."""

from collections.abc import Iterable, Mapping
from importlib.resources import files

from halving.search.words import word_counts

CREDIT = "The words are from SCOWL, © Kevin Atkinson and others."


def familiar_words() -> list[str]:
    """Return 1,000 everyday words of five letters that suit a classroom. data/README.md says how they were chosen."""
    return (files("halving") / "data/familiar_words.txt").read_text(encoding="utf-8").split()


def word_data(words: Mapping[str, object] | Iterable[str] | None) -> dict[str, object]:
    """Return all that word.js needs to know. The words are sorted, so that a set always gives the same game."""
    if words is None:
        return {"words": familiar_words(), "credit": CREDIT}
    return {"words": sorted(word_counts(words)), "credit": ""}
