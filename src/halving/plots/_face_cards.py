"""What each face's card says, on paper and in the games."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from halving._checks.wording import asked
from halving.guesswho.board import Board, first_wordings
from halving.plots._likenesses import Likeness, likenesses_of

# A question about a number, such as "age: at least 34", "depth: at least -2.5" or "mass: at least 1e-05".
_AT_LEAST = re.compile(r"(.+: at least) (-?\d+(?:\.\d+)?(?:e[-+]\d{1,3})?)")


class Card(NamedTuple):
    """A title above some lines, and perhaps below a picture."""

    title: str
    lines: list[str]
    likeness: Likeness | None = None


def threshold(question: str) -> str:
    """Return the number in a question such as "age: at least 34"."""
    return question.rpartition(" ")[2]


def topics_of(board: Board) -> list[list[str]]:
    """Return the questions in groups: the thresholds of one number together, rising, and any other question alone."""
    alike: dict[tuple[str, bool], list[str]] = {}
    for question in board.questions:
        match = _AT_LEAST.fullmatch(question)
        subject = match[1] if match else question
        alike.setdefault((subject, bool(match)), []).append(question)

    frame = board.to_frame()
    topics = []
    for group in alike.values():
        rising = sorted(group, key=lambda question: Decimal(threshold(question))) if len(group) > 1 else group
        answers = frame[rising].to_numpy()
        each_yes_implies_the_lower = (answers[:, :-1] >= answers[:, 1:]).all()
        if each_yes_implies_the_lower:
            topics.append(rising)
        else:  # one line cannot speak for all, as for "exactly one" of a pair
            topics += [[question] for question in group]
    return topics


def _range(low: str, high: str, *, whole: bool) -> str:
    """Word the numbers from `low` up to, but not including, `high`.

    >>> _range("13", "14", whole=True), _range("34", "41", whole=True), _range("1.5", "2", whole=False)
    ('13', '34 to 40', '1.5 to under 2')
    """
    if not whole:
        return f"{low} to under {high}"
    last = int(high) - 1
    return low if last <= int(low) else f"{low} to {last}"


def _has_blanks(board: Board, question: str) -> bool:
    """Tell whether a threshold's column had blanks, which answer no to it just as the lowest numbers do."""
    original = first_wordings(board)[board.questions.index(question)]
    column = original.rpartition(": at least")[0]
    return any(f"{column!r} has blanks" in note.lower() for note in board.notes)


def _lines(board: Board, topic: Sequence[str]) -> list[str]:
    """Return what a card says if it answers yes to none of a topic's questions, to the first, the first two, ..."""
    if len(topic) == 1:
        return ["", topic[0]]
    column = topic[0].rpartition(": at least")[0]
    numbers = [threshold(question) for question in topic]
    whole = all(number.removeprefix("-").isdecimal() for number in numbers)

    lowest = f"under {numbers[0]} or blank" if _has_blanks(board, topic[0]) else f"under {numbers[0]}"
    between = [_range(low, high, whole=whole) for low, high in pairwise(numbers)]
    highest = f"{numbers[-1]} or more"
    return [f"{column}: {words}" for words in (lowest, *between, highest)]


def _stated(line: str) -> str:
    """Return a line without a question's mark, since a card states what is so.

    >>> _stated("glasses?"), _stated("pet?: cat")
    ('glasses', 'pet: cat')
    """
    return asked(line).rstrip("? ") or line


def cards_of(board: Board) -> list[Card]:
    """Return each face's card, in board order."""
    frame = board.to_frame()
    lines: dict[str, list[str]] = {name: [] for name in board.names}
    for topic in topics_of(board):
        wordings = _lines(board, topic)
        for name, yeses in zip(board.names, frame[topic].to_numpy().sum(axis=1), strict=True):
            if wordings[yeses]:
                lines[name].append(_stated(wordings[yeses]))

    likenesses = likenesses_of(board)
    return [Card(name, lines[name] or ["(no to all)"], likenesses.get(name)) for name in board.names]
