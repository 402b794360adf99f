"""A board as text and as HTML: its table, its notes, and how each column of its file was understood."""

from decimal import Decimal
from html import escape
from typing import TYPE_CHECKING

import pandas as pd

from halving._checks.wording import counted

if TYPE_CHECKING:
    from halving.guesswho.board import Board

SHOWN = 60  # a display shows this many faces and questions


def _title(board: "Board") -> str:
    size = f"{counted(len(board.names), 'face')} and {counted(len(board.questions), 'question')}"
    if max(len(board.names), len(board.questions)) > SHOWN:
        return f"A board of {size} (showing up to {SHOWN} of each; to_frame() has all)"
    return f"A board of {size}"


def _marks(board: "Board") -> pd.DataFrame:
    """Return the table to display: "yes" or "-" for each answer, after any weights."""
    answers = board.to_frame().iloc[:SHOWN, :SHOWN]
    marks = answers.map(lambda yes: "yes" if yes else "-").rename_axis(None)
    if board._weights:
        weights = [f"{Decimal(weight.numerator) / weight.denominator:.12g}" for weight in board._weights[:SHOWN]]
        marks.insert(0, "weight", weights, allow_duplicates=True)
    return marks


def as_text(board: "Board") -> str:
    """Return a board as a terminal shows it."""
    readings = [f"{column} -> {meaning}" for column, meaning in board._readings]
    return "\n".join([_title(board), *readings, *board.notes, _marks(board).to_string()])


def as_html(board: "Board") -> str:
    """Return a board as a notebook shows it. MathJax is told to keep out, so that a $ in a name is just a $."""
    parts = [f"<p><b>{_title(board)}</b></p>"]
    if board._readings:
        rows = "".join(f"<li><b>{escape(column)}</b>: {escape(meaning)}</li>" for column, meaning in board._readings)
        parts.append(f"<p>How each column was understood:</p><ul>{rows}</ul>")
    parts += [f"<p><i>{escape(note)}</i></p>" for note in board.notes]
    parts.append(_marks(board).to_html())
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'
