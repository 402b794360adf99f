"""From a file's rows to a board: skip the titles, see which way round it lies, and check that each row is a face."""

import re
from collections.abc import Mapping, Sequence
from itertools import zip_longest

from halving._checks.messages import Refusal, announce, listed
from halving._checks.names import comparable, match_name
from halving._checks.numbers import is_number
from halving._guesswho.board import MOST_FACES, Board, board_from_table, check_size
from halving._guesswho.columns import ANSWERS, NAME, TOTAL, Column, is_bookkeeping
from halving._guesswho.doubts import Reading
from halving._guesswho.questions import declare_kinds, find_names
from halving._reading.rows import Row, read_rows
from halving._reading.text import PathLike, file_name

_CORNER = r"(question|attribute|feature|trait)s?|merkmal|frage|attribut|caractéristique|pregunta"
_LOOKS = r"\b(hat|glasses|beard|mo?ustache|bald|hair|eyes?|gender|sex|female|male|earrings|nose|age)\b"
_COLOUR = r"black|brown|blonde?|red|ginger|white|gr[ae]y|blue|green|(fe)?male"
_ANSWER = f"^({'|'.join(map(re.escape, ANSWERS))})$"
_NOT_A_NAME = rf"({TOTAL}|{NAME}|totals? .*|all|count|notes?|source|key|-+|string|str|text|meta|types?|units?)\W?"


def _count_titles(rows: list[Row], header: bool) -> int:
    """Count the rows above the table: up to the one that says "name", or while they are short or set apart."""
    width = max(len(row.filled) for row in rows)
    for i, row in enumerate(rows[:10]):
        cells = set(map(comparable, row.filled))
        if header and "name" in cells and 2 * len(cells) > width:
            return i
        if cells & ANSWERS or (i and len(row.filled) == len(rows[i - 1].filled) == width):
            break
    for i, row in enumerate(rows[:-1]):
        apart = rows[i + 1].number > row.number + 1 and len(row.filled) < len(rows[i + 1].filled) - 1
        short = len(row.filled) <= 2 and len(row.cells) < len(rows[-1].cells)
        lone = header and len(row.filled) == 1 and (width > 2 or row.cells[0])
        if not (short or lone or (header and apart)):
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


def _may_be_transposed(first: Column, rest: list[Column]) -> bool:
    """Tell whether the rows look like attributes: by their labels, or since they, and no column, hold yes and no."""
    lines = zip(first.values, *(column.values for column in rest), strict=True)
    rows = [set(values) - {""} for label, *values in lines if any(values) and not re.fullmatch(_NOT_A_NAME, label)]
    mixed = any(row <= ANSWERS for row in rows) and any(not row & ANSWERS and max(row).isalpha() for row in rows)
    mixed = mixed and len(rest) > 2 and not any(column.tally.keys() <= ANSWERS for column in rest)
    looks = sum(bool(re.search(_LOOKS, label)) for label in first.values) >= max(2, len(rows) / 4)
    return first.is_headed(_CORNER) or ((mixed or looks) and not any(re.search(_LOOKS, c.label) for c in rest))


def _is_like_its_cells(column: Column) -> bool:
    """Tell whether a header looks like one more of the values below it."""
    alike = (is_number(column.label) and column.is_numeric) or (column.is_headed(_COLOUR) and column.mostly(_COLOUR))
    return alike or column.label in column.tally or (column.label in ANSWERS and column.tally.keys() <= ANSWERS)


def _find_table(rows: list[Row], reading: Reading) -> list[Column]:
    """Return the columns, and record a doubt if the faces may run across the top, or the header may be a face."""
    options, may_vary = reading.options, rows[0].number > 0  # JSON's keys, in row 0, leave no doubt
    first, *rest = table = _columns(rows, options.get("header", True), options.get("transpose", False))
    signs = [column.header for column in table if _is_like_its_cells(column)]
    if may_vary and "transpose" not in options and _may_be_transposed(first, rest):
        problem = f"The faces may run across the top: {listed((column.header for column in rest), most=4)}."
        reading.ask(problem, "transpose", {"faces across the top": True, "faces down the side": False})
    elif may_vary and "header" not in options and signs and not any(column.is_headed(NAME) for column in table):
        most = 2 * len(signs) >= sum(bool(column.header) for column in rest)
        choices = {"a face": False, "a header": True} if most else {"a header": True, "a face": False}
        reading.ask(f"The first line may be a face, by {listed(signs, most=4)}.", "header", choices)
    else:
        return table
    return _find_table(rows, reading)


def _is_face(face: int, names: Column, others: list[Column]) -> bool:
    """Tell whether a row looks like a face, and not like a note, a total or a second header."""
    if re.fullmatch(_NOT_A_NAME, names.values[face]) or names.values[face] == names.label:
        return False
    values, misfits = [column.values[face] for column in others], 0
    for column, value in zip(others, values, strict=True):
        if value in ANSWERS or column.tally[value] > 1 or (is_number(value) and not column.mostly(_ANSWER)):
            return True
        misfits += column.mostly(rf"{_ANSWER}|^[\d.,]+$") if value else len(column.tally) > 1
    sentence = re.search(r"[:=*]| \d{4}|\w \w+ [a-z\d]|\w [a-z]+ \w", names.cells[face])
    if any(values):
        return misfits + bool(sentence) < 2
    return not sentence and misfits + (face == len(names.cells) - 1 and len(others) > 1) < 2


def _read_board(rows: list[Row], reading: Reading) -> Board:
    options = reading.options
    if rows[0].number and (titles := _count_titles(rows, options.get("header", True))):
        reading.notes.append(f"Skipped above the table: {listed(map(str, rows[:titles]))}.")
        rows = rows[titles:]
    table = _find_table(rows, reading)
    if len(table) == 1 and len(rows) > 2:
        raise Refusal("There is only one column. Put commas, semicolons or tabs between the names and attributes.")
    declare_kinds(table, options.get("columns"))
    labels = {column.label: column for column in table}
    names = labels[match_name(options["name_column"], labels, "column")] if "name_column" in options else None
    if not (names := names or find_names(table) or next(filter(is_bookkeeping, table), None)):
        raise Refusal('No column holds the names. Add one headed "name", or choose one with name_column=.')
    others = [column for column in table if column is not names and column.kind in (None, "category")]
    odd = [face for face in range(len(names.cells)) if "skip_rows" not in options and not _is_face(face, names, others)]
    if odd:
        problem = f"{listed(f'{names.rows[face]} ({names.cells[face][:60]})' for face in odd)} may not be a face."
        if options.get("transpose") or len(odd) == len(names.cells):
            raise Refusal(f"{problem} To keep every face, skip_rows=[]. Otherwise delete it.")
        numbers = [int(names.rows[face].split()[1]) for face in odd]
        reading.ask(problem, "skip_rows", {"a note, a total or the like": numbers, "a face": []})
        return _read_board([row for row in rows if row.number not in numbers], reading)
    needed = max(j for j, cell in enumerate(rows[0].cells, 1) if cell)
    for row in rows if not reading.typed else ():
        if len(row.cells) < needed or any(row.cells[len(rows[0].cells) :]):
            raise Refusal(f"{row} has {len(row.cells)} cells, not {len(rows[0].cells)}. Check its separators.")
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
