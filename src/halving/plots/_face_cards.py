"""What each face's card says, on paper and in the games."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from halving.guesswho.board import Board
from halving.plots._portraits import has_portraits, looks

# A question about a number, such as "age: at least 34", "depth: at least -2.5" or "mass: at least 1e-05".
_AT_LEAST = re.compile(r"(.+: at least) (-?\d+(?:\.\d+)?(?:e[-+]\d{1,3})?)")


class Card(NamedTuple):
    """A title above some lines. A card with `yes`, its face's answers, has a portrait."""

    title: str
    lines: list[str]
    yes: tuple[str, ...] | None = None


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


def _lines(topic: Sequence[str], notes: Sequence[str]) -> list[str]:
    """Return what a card says if it answers yes to none of a topic's questions, to the first, the first two, ..."""
    if len(topic) == 1:
        return ["", topic[0]]
    column = topic[0].rpartition(": at least")[0]
    blanks = any(f"{column!r} has blanks" in note.lower() for note in notes)  # they too answer no to all
    lowest = f"{column}: under {threshold(topic[0])}{' or blank' if blanks else ''}"
    return [lowest, *(f"{yes}, but not {threshold(no)}" for yes, no in pairwise(topic)), topic[-1]]


def cards_of(board: Board) -> list[Card]:
    """Return each face's card, in board order."""
    frame = board.to_frame()
    lines: dict[str, list[str]] = {name: [] for name in board.names}
    for topic in topics_of(board):
        wordings = _lines(topic, board.notes)
        for name, yeses in zip(board.names, frame[topic].to_numpy().sum(axis=1), strict=True):
            if wordings[yeses]:
                lines[name].append(wordings[yeses])

    features = dict(zip(board.names, looks(board), strict=True)) if has_portraits(board) else {}
    return [Card(name, lines[name] or ["(no to all)"], features.get(name)) for name in board.names]
