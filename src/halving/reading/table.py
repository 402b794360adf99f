"""From a table's columns to a board."""

from collections.abc import Sequence
from dataclasses import replace
from unicodedata import normalize

from halving._checks.messages import Refusal
from halving.guesswho.board import Board, check_labels, check_size, make_board
from halving.reading.cells import Reading, cell_text, read_weights
from halving.reading.columns import Column, questions_of


def board_from_table(names: Column, table: Sequence[Column], reading: Reading) -> Board:
    """Make the board of a frame or a file: every column but the names becomes questions."""
    questions: list[tuple[str, int]] = []
    faces = [normalize("NFC", cell_text(name)) for name in names.cells]
    weights, readings = None, {names.label: "the names"}
    names.refuse_flaws()
    check_labels([name.lower() for name in faces], "name", names.where)
    rows = [row if repr(name) in row else f"{row} ({name[:40]})" for row, name in zip(names.rows, faces, strict=True)]
    for column in (column for column in table if column is not names):
        column.rows = rows
        if column.label in readings and column.kind != "skip":
            raise Refusal(f"The header {column.header!r} is repeated in {column.place}. Rename it.")
        try:
            readings[column.label], masks = questions_of(column, reading)
        except Refusal as fault:
            reading.doubts.append(str(fault))
            continue
        if column.kind == "weight":
            weights = read_weights(column.values, column.where, reading)
        questions += masks.items()
        check_size(len(faces), len(questions))
    check_labels([question for question, _ in questions], "question", lambda j: f"Question {j + 1}")
    board = make_board(faces, dict(questions), weights)
    return replace(board, _readings=tuple(readings.items()), _reading_notes=tuple(reading.notes))
