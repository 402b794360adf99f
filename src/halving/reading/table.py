"""From a table's columns to a board. A file and a frame both end here."""

import re
from collections.abc import Sequence
from dataclasses import replace
from unicodedata import normalize

from halving._checks.messages import Refusal
from halving.guesswho.board import Board, check_labels, check_size, make_board
from halving.reading.answers import ANSWERS
from halving.reading.cells import NESTED, cell_text
from halving.reading.columns import NAME_HEADER, Column
from halving.reading.doubts import Reading
from halving.reading.kinds import has_flaws, kind_of
from halving.reading.numbers import read_weights
from halving.reading.questions import Questions, questions_of
from halving.reading.totals import total_columns

NAME_HEADERS = [re.compile("name"), re.compile("full name"), NAME_HEADER]  # the surest first


def headed_as_names(table: Sequence[Column]) -> Column | None:
    """Return the column that is headed "name" or the like, if there is one."""
    free = [column for column in table if column.kind is None and column.tally]
    return next((column for pattern in NAME_HEADERS for column in free if column.is_headed(pattern)), None)


def could_be_names(column: Column) -> bool:
    """Tell whether a column has hardly a repeat, or no header, and is neither answers nor bookkeeping."""
    is_free = column.kind is None and not column.has_lists and not column.is_bookkeeping
    return is_free and not column.tally.keys() <= ANSWERS and (column.nearly_all_differ or not column.header)


def _face_names(names: Column, reading: Reading) -> list[str]:
    """Return the faces' names, and report any that is damaged, empty or repeated."""
    has_flaws(names, reading)
    faces = [normalize("NFC", cell_text(name)) for name in names.cells]
    seen = set()
    for face, name in enumerate(faces):
        if name == NESTED:
            reading.mend(f"{names.where(face)}: the name is a record. Make it plain text.")
        elif not name:
            reading.mend(f"{names.where(face)}: the name is empty. Fill it in.")
        elif name.lower() in seen:
            reading.mend(f"{names.where(face)}: the name {name!r} is repeated. Make each name differ.")
        seen.add(name.lower())
    return faces


def _with_name(row: str, name: str) -> str:
    """Name a row for a message, as "Row 3 (Ben)". A frame's row may have its name already."""
    return f"{row} ({name[:40]})" if name and repr(name) not in row else row


def _share_answers(table: Sequence[Column]) -> None:
    """Give a column's only mark the meaning that it has in other columns: beside a column of ✓ and x, an x is no."""
    pairs = dict.fromkeys(column.pair for column in table if column.yes_and_no and len(column.tally) == 2)
    for column in table:
        for yes, no in pairs:
            has_one_of_them = column.tally.keys() in ({yes}, {no})
            if has_one_of_them and column.pair[0] != yes:
                column.pair = (yes, no)
                column.yes_and_no = None if column.has_blanks else (yes, no)


def _understand(column: Column, is_total: bool, reading: Reading) -> Questions:
    """Return how a column is understood, and its questions, which are none if it is left out or in doubt."""
    kind = kind_of(column, is_total, reading)
    if kind is None:
        return "in doubt", {}
    if kind == "weight":
        return "the weights", {}
    if column.kind == "skip":
        return "left out, as asked", {}
    if kind == "skip":
        reason = "would give the answer away" if column.tally else "is empty"
        reading.notes.append(f"Left out {column.label!r}: it {reason}.")
        return "left out", {}
    return questions_of(column, kind, reading)


def board_from_table(names: Column, table: Sequence[Column], reading: Reading) -> Board:
    """Make the board of a frame or a file: every column but the names becomes questions."""
    faces = _face_names(names, reading)
    rows = list(map(_with_name, names.rows, faces))
    others = [column for column in table if column is not names]
    _share_answers(others)
    totals = total_columns(others)

    understood = {names.label: "the names"}
    questions: list[tuple[str, int]] = []
    weights = None
    for column in others:
        column.rows = rows
        try:
            if column.label in understood and column.kind != "skip":
                raise Refusal(f"The header {column.header!r} is repeated in {column.place}. Rename it.")
            understood[column.label], masks = _understand(column, column in totals, reading)
            questions += masks.items()
            if column.kind == "weight":
                weights = read_weights(column.values, column.where, reading)
        except Refusal as slip:  # go on, to find the other columns' doubts too
            reading.mend(str(slip))
        check_size(len(faces), len(questions))

    check_labels([question for question, _ in questions], "question", lambda place: f"Question {place + 1}")
    board = make_board(faces, dict(questions), weights)
    return replace(board, _readings=tuple(understood.items()), _reading_notes=tuple(reading.notes))
