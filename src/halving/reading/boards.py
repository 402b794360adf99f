"""From a file's rows to a board: skip the titles, see which way round it lies, and check that each row is a face."""

import re
from collections.abc import Mapping, Sequence
from itertools import compress, zip_longest

from halving._checks.messages import Refusal, announce
from halving._checks.names import comparable, match_name
from halving._checks.wording import listed
from halving.guesswho.board import MOST_FACES, Board, check_size
from halving.reading.cells import Reading
from halving.reading.columns import ANSWERS, NAME, TOTAL, Column, declare_kinds, find_names, is_bookkeeping
from halving.reading.rows import Row, read_rows
from halving.reading.table import board_from_table
from halving.reading.text import PathLike, file_name

_CORNER = r"(question|attribute|feature|trait)s?"
_ATTRIBUTE = r"hat|glasses|beard|hair|eyes|gender|sex"
_VALUE = r"^(black|brown|blonde?|red|white|gr[ae]y|blue|green|[\d.,]{2,})$"  # more like a cell than a header
_NOT_A_NAME = (
    rf"({TOTAL}|{NAME}|totals? .*|all|count|how many|notes?|key|source|string|text|meta|units?|-+)\W?|.*[:=*].*\D"
)


def _count_titles(rows: list[Row]) -> int:
    """Count the rows above the table: those above one that says "name", or else those of a cell or two."""
    for i, row in enumerate(rows[:10]):
        if "name" in map(comparable, row.cells) and len(row.filled) > 1:
            return i
    wide = any(len(row.filled) > 3 for row in rows)
    for i, (row, below) in enumerate(zip(rows, rows[1:] + rows[-1:], strict=True)):
        apart = row.cells[0] and below.number > row.number + 1 and len(below.filled) > 2
        short = len(row.filled) == 2 and (wide or apart or len(row.cells) < len(rows[-1].cells))  # as in "Class:, 4B"
        if (len(row.filled) > 1 and not short) or (len(row.cells) == 2 and not row.cells[0]):
            return i
    return 0


def _columns(rows: list[Row], header: bool, transpose: bool) -> list[Column]:
    """Return the table's columns, or its rows if the faces run across it."""
    every = enumerate(zip_longest(*(row.cells for row in rows), fillvalue=""), 1)
    down = {f"column {j}": cells for j, cells in every if any(cells)}
    across = {f"row {row.number}": cells for row, cells in zip(rows, zip(*down.values(), strict=True), strict=True)}
    lines, crossing = (across, down) if transpose else (down, across)
    faces = [place.capitalize() for place in crossing][header:]
    check_size(len(faces), 0)
    return [Column(cells[0] if header else place, cells[header:], place, faces) for place, cells in lines.items()]


def _find_table(rows: list[Row], reading: Reading) -> list[Column]:
    """Return the columns, and record a doubt if the faces may run across the top, or the header may be a face."""
    options = reading.options
    first, *rest = table = _columns(rows, options.get("header", True), options.get("transpose", False))
    lines = zip(first.values, *(column.values for column in rest), strict=True)
    faces = [cells for label, *cells in lines if not re.fullmatch(_NOT_A_NAME, label)]
    traits = zip(*faces, strict=True)
    answers_across = len(rest) > 2 and any(map(_are_answers, faces)) and not any(map(_are_answers, traits))
    attributes_down = first.is_headed(_CORNER) or sum(bool(re.fullmatch(_ATTRIBUTE, v)) for v in first.values) > 1
    signs = [c.header for c in table if c.label in c.tally or _are_answers([c.label, *c.values])]
    signs += [c.header for c in table if c.is_headed(_VALUE) and c.mostly(_VALUE) and len(c.tally) > 1]
    if "transpose" not in options and (answers_across or attributes_down):
        reading.ask("Which way round is the table?", "transpose", {"a column per face": True, "a row per face": False})
    elif "header" not in options and signs and not any(column.is_headed(NAME) for column in table):
        reading.ask(f"The first line has {listed(signs, most=4)}.", "header", {"a face": False, "a header": True})
    else:
        return table
    return _find_table(rows, reading)


def _are_answers(cells: Sequence[str]) -> bool:
    """Tell whether some cells are all yeses, noes and blanks."""
    return any(cells) and set(cells) <= {"", *ANSWERS}


def _odd_rows(names: Column, others: list[Column]) -> list[int]:
    """Return the rows that look like a note, a total or a second header. Among marks, a blank row is a plain face."""
    named = [not re.fullmatch(_NOT_A_NAME, name) for name in names.values]
    spelt_out = len(others) > 1 and any(len(set(compress(column.values, named)) - {""}) > 1 for column in others)

    def is_odd(face: int) -> bool:
        if any(column.cells[face] for column in others):
            return not named[face]
        return spelt_out or bool(re.search(r"[:=*]| \d{4}| \w+ ", names.cells[face]))

    return list(filter(is_odd, range(len(named))))


def _read_board(rows: list[Row], reading: Reading) -> Board:
    """Make the board of a file's rows."""
    options = reading.options
    if titles := _count_titles(rows) if options.get("header", True) and rows[0].number else 0:  # JSON's keys are row 0
        reading.notes.append(f"Skipped above the table: {listed(map(str, rows[:titles]))}.")
    rows = rows[titles:]
    table = _find_table(rows, reading)
    declare_kinds(table, options.get("columns"))
    labels = {column.label: column for column in table}
    names = labels[match_name(options["name_column"], labels, "column")] if "name_column" in options else None
    if not (names := names or find_names(table) or next(filter(is_bookkeeping, table), None)) or len(table) == 1:
        raise Refusal('A board needs a column headed "name", or given as name_column=, and others beside it.')
    odd = _odd_rows(names, [column for column in table if column is not names])
    if odd and "skip_rows" not in options:
        if options.get("transpose"):
            raise Refusal(f"{names.cite(names.values[odd[0]])} may not be a face. Delete it, or pass skip_rows=[].")
        notes = [rows[face - len(names.cells)] for face in odd]
        choices = {"a note or a total": [row.number for row in notes], "a face": []}
        reading.ask(f"{listed(map(str, notes))} may not be a face.", "skip_rows", choices)
        return _read_board([row for row in rows if row not in notes], reading)
    needed = max(j for j, cell in enumerate(rows[0].cells, 1) if cell)
    for row in rows if not reading.typed else ():
        if len(row.cells) < needed or any(row.cells[len(rows[0].cells) :]):
            raise Refusal(f"{row} has {len(row.cells)} cells, but row {rows[0].number} has {len(rows[0].cells)}.")
    return board_from_table(names, table, reading)


def read_board(
    path: PathLike,
    *,
    columns: Mapping[str, str] | None = None,
    name_column: str | None = None,
    transpose: bool | None = None,
    header: bool | None = None,
    skip_rows: Sequence[int] | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
) -> Board:
    """Read a board from CSV, TSV, xlsx or a JSON list of records: a row per face and a column per attribute.

    A file that could mean two things is refused, with the options that settle it. `columns` maps a header to
    "category", "number", "list", "weight" or "skip". docs/formats.md explains the others.
    """
    options = {name: value for name, value in locals().items() if name != "path"}
    with Reading(file_name(path), **options) as reading:
        board = _read_board(read_rows(path, reading, most=MOST_FACES, least_width=2)[0], reading)
    announce(board.notes)
    return board
