"""From a file's rows to a board: find the header, see which way round the table lies, and find the names."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from statistics import mean

from halving._checks.messages import Refusal, announce
from halving._checks.names import comparable, match_name
from halving._checks.wording import counted, listed
from halving._text import is_number
from halving.guesswho.board import MOST_FACES, Board, check_size
from halving.reading.answers import ANSWERS, MARKS
from halving.reading.cells import Row, ask_about_rows
from halving.reading.columns import DIGIT, FEW, TIMESTAMP, Column
from halving.reading.doubts import Reading, read_or_refuse
from halving.reading.form import MOST_CHOICES, quoted
from halving.reading.kinds import declare_kinds
from halving.reading.odd_rows import holds_answers, odd_faces
from halving.reading.rows import read_rows
from halving.reading.table import board_from_table, could_be_names, headed_as_names
from halving.reading.text import PathLike, file_name, read_bytes
from halving.reading.totals import is_total_row

TOP = 20  # the header is looked for in this many rows
SAMPLE = 100  # which way round the table lies is judged by this many rows and columns

# A table of nothing but yeses and noes looks the same either way round, so only its words can raise a doubt.
QUESTIONS_HEADER = re.compile(r"(question|attribute|feature|trait)s?")
QUESTION = re.compile(r".*\?|hat|glasses|beard|hair|eyes|gender|sex")  # "Can you swim?", or a trait of Guess Who


def _places(row: Row) -> set[int]:
    return {place for place, cell in enumerate(row.cells) if cell}


def _count_titles(rows: Sequence[Row]) -> int:
    """Count the rows above the header, which is the row that says "name", or else the first that spans the table."""
    if rows[0].is_json_keys:
        return 0
    for count, row in enumerate(rows[:TOP]):
        if "name" in map(comparable, row.cells) and len(row.filled) > 1:
            return count

    fullest = max(map(_places, rows[:TOP]), key=len)
    to_be_headed = fullest - {min(fullest)}  # the names need no header
    for count, row in enumerate(rows[:TOP]):
        is_wide = _places(row) >= to_be_headed or len(row.filled) > max(2, len(fullest) / 2)
        has_a_mark = any(comparable(cell) in MARKS - {"1"} for cell in row.cells)  # so it is a face, with no header
        if is_wide or has_a_mark:
            return count
    return 0


def _columns(rows: Sequence[Row], *, header: bool, transpose: bool) -> list[Column]:
    """Return the table's columns, or its rows if the faces run across it."""
    every = zip_longest(*(row.cells for row in rows), fillvalue="")
    down = {f"column {place}": cells for place, cells in enumerate(every, 1) if any(cells)}
    across = {f"row {row.number}": cells for row, cells in zip(rows, zip(*down.values(), strict=True), strict=True)}
    attributes, faces = (across, down) if transpose else (down, across)

    first = 1 if header else 0
    places = [place.capitalize() for place in faces][first:]
    check_size(len(places), 0)
    return [Column(cells[0] if header else name, cells[first:], name, places) for name, cells in attributes.items()]


def _sort_of(value: str) -> str:
    """Return what alike cells share: any two numbers are alike, and any two answers, but labels only if equal."""
    if DIGIT.match(value):
        return "a number"
    return "an answer" if value in ANSWERS else value


def _sameness(lines: Iterable[Sequence[str]]) -> float:
    """Return the chance that two filled cells of one line are of one sort."""
    chances = []
    for values in lines:
        sorts = Counter(_sort_of(value) for value in values if value)
        if (filled := sorts.total()) > 1:
            chances.append(sum(alike * (alike - 1) for alike in sorts.values()) / (filled * (filled - 1)))
    return mean(chances or [0])


def _may_run_across(table: Sequence[Column]) -> bool:
    """Tell whether cells are more alike along the rows than down the columns, or the first column is questions."""
    first, *others = table
    rows = len(first.values)
    if is_total_row(table, rows - 1):  # whose numbers are alike along the row, but tell us nothing
        rows -= 1
    down = [column.values[: min(rows, SAMPLE)] for column in others[:SAMPLE]]
    is_large_enough = len(down) > 2 and rows > 1
    if is_large_enough and _sameness(zip(*down, strict=True)) > _sameness(down):
        return True

    questions = sum(bool(QUESTION.fullmatch(value)) for value in first.values)
    has_no_capitals = all(cell.islower() for cell in [first.header, *first.cells])
    headers_are_names = is_large_enough and has_no_capitals and all(column.header.istitle() for column in others)
    return headers_are_names or questions > 1 or first.is_headed(QUESTIONS_HEADER)


def _is_like_its_cells(column: Column) -> bool:
    """Tell whether a header could be one more of its column's cells."""
    header = comparable(column.header)
    is_answer = header in ANSWERS and column.tally.keys() <= ANSWERS and (header in column.pair or not column.tally)
    is_amount = is_number(header) and column.is_numeric and not column.yes_and_no
    return is_answer or is_amount or header in column.tally


def _is_surely_headed(table: Sequence[Column]) -> bool:
    """Tell whether the first row says "name", or has no cell like those beneath it and some that are plainly not."""
    if headed_as_names(table) or table[0].is_headed(QUESTIONS_HEADER):
        return True
    if any(map(_is_like_its_cells, table)):
        return False
    headed = [column for column in table if column.header]
    over_answers = any(map(holds_answers, headed))
    over_digits = any(column.mostly(DIGIT) and not DIGIT.search(column.header) for column in headed)
    over_labels = [column for column in headed if column.tally.total() >= max(FEW + 1, 2 * len(column.tally))]
    has_a_question = any(column.header.endswith("?") for column in table)
    is_corner_empty = not table[0].header
    return has_a_question or is_corner_empty or over_answers or over_digits or len(over_labels) > 1


def _ask_about_odd_rows(strays: list[Row], rows: list[Row], table: list[Column], reading: Reading) -> None:
    """Ask about the rows that are unlike the faces, and about any strays above the header that are like them."""
    odd = odd_faces(table)
    wanted = [column for column in table if column.kind != "skip"]
    if odd and len(wanted) < len(table):  # skipping a column may clear a row, but never raises a new doubt
        odd = sorted(set(odd) & set(odd_faces(wanted)))

    if odd and reading.options.get("transpose"):  # then those are columns of the file, which cannot be skipped
        faces = listed(f"{table[0].rows[face].lower()} ({quoted(table[0].cells[face])})" for face in odd)
        reading.stop_to_ask("skip_rows", [([], f"{faces} is a face")], "If not, delete it in the file")
    body = rows[-len(table[0].cells) :]
    if odd or strays:
        ask_about_rows(strays + [body[face] for face in odd], "face", reading)


def _like_faces(titles: Sequence[Row], body: Sequence[Row]) -> list[Row]:
    """Return the rows above the header that mostly repeat cells beneath it, as after a sort that took in the header."""
    if not titles:
        return []
    beneath = {(place, comparable(cell)) for row in body for place, cell in enumerate(row.cells) if cell}

    def is_like_a_face(row: Row) -> bool:
        shared = sum((place, comparable(cell)) in beneath for place, cell in enumerate(row.cells))
        return 2 * shared >= len(row.filled) > 1

    return list(filter(is_like_a_face, titles))


def _check_the_layout(first: Row, table: Sequence[Column], reading: Reading) -> None:
    """Ask if the faces may run across the top, or if the header may be a face."""
    if "transpose" not in reading.options and _may_run_across(table):
        down = listed(map(quoted, table[0].cells[:3]))
        across = listed(quoted(column.header) for column in table[1:4])
        reading.stop_to_ask("transpose", [(False, f"the faces start {down}"), (True, f"they start {across}")])
    if "header" not in reading.options and not _is_surely_headed(table):
        line = f"the first column ({quoted(table[0].header)})" if reading.options.get("transpose") else first.quoted
        reading.stop_to_ask("header", [(True, f"{line} is a header"), (False, "it is a face")])


def _find_table(rows: list[Row], reading: Reading) -> tuple[list[Row], list[Column]]:
    """Return the table's rows and its columns, once it is sure how the table lies, and which rows are faces."""
    header = reading.options.get("header", True)
    transpose = reading.options.get("transpose", False)
    start = _count_titles(rows) if header else 0
    first, *body = rows[start:]
    strays = [] if transpose else _like_faces(rows[:start], body)
    if titles := [str(row) for row in rows[:start] if row not in strays]:
        reading.notes.append(f"Skipped above the table: {listed(titles)}.")

    rows_are_settled = "skip_rows" in reading.options
    rows = [first, *strays, *body] if rows_are_settled else [first, *body]
    table = _columns(rows, header=header, transpose=transpose)
    if not first.is_json_keys:
        _check_the_layout(first, table, reading)
    declare_kinds(table, reading)
    if not rows_are_settled:
        _ask_about_odd_rows(strays, rows, table, reading)
    return rows, table


def _holds_ids(column: Column) -> bool:
    return column.is_bookkeeping and column.nearly_all_differ


def _plainly_the_names(table: Sequence[Column]) -> Column | None:
    """Return the column headed "name", or else the first that could be names if it is text, or else the ids."""
    if headed := headed_as_names(table):
        return headed
    candidates = list(filter(could_be_names, table))
    if texts := [column for column in candidates if not column.is_numeric]:
        wordiest = min(texts, key=lambda column: column.mostly(DIGIT))  # names come before dates
        return wordiest if wordiest is candidates[0] else None
    return next((column for column in table if _holds_ids(column) and not column.mostly(TIMESTAMP)), None)


def _find_names(table: Sequence[Column], reading: Reading) -> Column:
    """Return the column of names, and ask if that is not plain."""
    if "name_column" in reading.options:
        labels = {column.label: column for column in table}
        return labels[match_name(reading.options["name_column"], labels, "column")]
    if names := _plainly_the_names(table):
        return names

    candidates = [column for column in table if could_be_names(column) or _holds_ids(column)][:MOST_CHOICES]
    if not candidates:
        raise Refusal('A board needs a column headed "name", with a different name for each face. Add one.')
    choices = [(column.label, f"the faces start {listed(map(quoted, column.cells[:3]))}") for column in candidates]
    reading.stop_to_ask("name_column", choices)


def _check_widths(rows: Sequence[Row], reading: Reading) -> None:
    """Report lines of text with too few or too many separators, whose cells may be in the wrong columns."""
    first = rows[0]
    needed = max(_places(first)) + 1
    for row in rows:
        is_a_remark = reading.options.get("transpose") and len(row.filled) == 1  # it is left out, as being empty
        is_short = len(row.cells) < needed and not is_a_remark
        is_long = any(row.cells[len(first.cells) :])
        if is_short or is_long:
            cells = counted(len(row.cells), "cell")
            reading.mend(f"{row} has {cells}, but row {first.number} has {len(first.cells)}. Mend it.")


def _read_board(path: PathLike, reading: Reading) -> Board:
    """Take a file along the whole path, from its bytes to its board."""
    rows, separator = read_rows(reading.once(read_bytes, path), "face", MOST_FACES, reading)
    if all(len(row.filled) == 1 for row in rows):
        raise Refusal("A board needs a column of names, and others beside it, with commas, semicolons or tabs between.")
    rows, table = _find_table(rows, reading)
    if separator:
        _check_widths(rows, reading)
    return board_from_table(_find_names(table, reading), table, reading)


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

    A file that could mean two things is refused, with a form of the options that settle it. `columns` maps a header
    to "yes/no", "category", "list", "number", "weight" or "skip". docs/formats.md explains the others.
    """
    options = {name: value for name, value in locals().items() if name != "path"}
    board = read_or_refuse(lambda reading: _read_board(path, reading), file_name(path), options)
    announce(board.notes)
    return board
