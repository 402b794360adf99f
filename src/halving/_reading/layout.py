"""From a board's cells to its columns: skip the titles, find the header, and check which way round it lies."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from halving._checks.messages import Refusal, listed
from halving._checks.names import comparable
from halving._checks.numbers import is_number
from halving._guesswho.board import MOST_FACES, MOST_QUESTIONS
from halving._reading.cells import SPARE, Grid, Row, used_columns, with_name
from halving._reading.columns import FOREIGN_NO, FOREIGN_YES, YES_OR_NO, Column
from halving._reading.names import TYPES, name_rank, refuse_totals_row

_ANSWERS = YES_OR_NO | FOREIGN_YES | FOREIGN_NO
_LABEL_HEADERS = {"question", "questions", "attribute", "attributes", "feature", "features", "trait", "traits"}
_LABEL_HEADERS |= {"merkmal", "frage", "attribut", "caractéristique", "pregunta"}
_ATTRIBUTES = {"hat", "glasses", "beard", "moustache", "mustache", "bald", "hair", "eyes", "eye", "gender", "sex"}
_ATTRIBUTES |= {"female", "male", "earrings", "nose", "mouth", "cheeks", "age"}
_LOOKS = {"black", "brown", "blond", "blonde", "red", "ginger", "white", "grey", "gray", "blue", "green"}
_LOOKS |= {"male", "female"}


def _has_name_header(row: Row) -> bool:
    return row.filled > 1 and any(name_rank(cell) is not None for cell in row.cells)


def _are_titles(above: list[Row], below: Row) -> bool:
    answers = any(comparable(cell) in YES_OR_NO for row in (*above, below) for cell in row.cells)
    return not answers and all(row.filled <= 2 and not _has_name_header(row) for row in above) and below.filled > 1


def count_titles(rows: list[Row], *, header: bool, transpose: bool) -> int:
    """Count the rows above the table. A title has fewer cells than the rows below it."""
    width = Counter(len(row.cells) for row in reversed(rows)).most_common(1)[0][0]
    fullest = min(max(row.filled for row in rows), width)
    # A well-filled row that says "name" is the header, however wide the rows above it.
    for i, row in enumerate(rows[:10] if header and not transpose else ()):
        if row.filled > max(1, fullest / 2) and len(row.cells) >= width and "name" in map(comparable, row.cells):
            if not any(comparable(cell) in _ANSWERS for above in rows[:i] for cell in above.cells[1:]):
                return i
            break
    first_full = next(i for i, row in enumerate(rows) if row.filled >= fullest)
    # The last empty line above the first full row ends the titles, provided that all above it are much sparser.
    gaps = [i for i in range(1, first_full + 1) if rows[i].number > rows[i - 1].number + 1]
    start = next((i for i in reversed(gaps) if _are_titles(rows[:i], rows[i])), 0)
    for i, row in enumerate(rows[start:first_full], start):
        short = len(row.cells) < width and row.filled <= 2
        lone = row.filled == 1 and (fullest > 2 or bool(row.cells[0]))
        sparse = lone or 2 * row.filled <= fullest > 2 or row.cells[0].endswith(":")
        title = short or (sparse and not _has_name_header(row))
        if not (title if header or transpose else short and row.filled == 1):
            return i
    return first_full


def _refuse_ragged(rows: list[Row]) -> None:
    top = rows[0]
    needed = max(j for j, cell in enumerate(top.cells, 1) if cell)
    for row in rows:
        if len(row.cells) < needed or any(row.cells[len(top.cells) :]):
            remedy = "Look for a missing or extra separator, or delete a note"
            raise Refusal(f"{row.extent}, but row {top.number} has {len(top.cells)}. {remedy}.")
    if needed > MOST_FACES + SPARE:
        raise Refusal(f"There are too many columns. The limits: {MOST_FACES:,} faces, {MOST_QUESTIONS:,} questions.")


def to_columns(grid: Grid, titles: int, *, header: bool, transpose: bool) -> list[Column]:
    """Return the columns of the table below the titles, or its rows if the faces run across it."""
    rows = grid.rows[titles:]
    _refuse_ragged(rows)
    used = used_columns(rows)
    across = {f"{'record' if grid.records else 'row'} {row.number}": [row.cell(j) for j in used] for row in rows}
    down = {f"column {j + 1}": list(cells) for j, cells in zip(used, zip(*across.values(), strict=True), strict=True)}
    lines, crossing = (across, down) if transpose else (down, across)
    faces = [place.capitalize() for place in crossing][header:]
    return [
        Column(cells[0] if header else place, cells[header:], place, faces, continental=grid.separator == ";")
        for place, cells in lines.items()
    ]


def refuse_missing_header(columns: Sequence[Column]) -> None:
    """Refuse headers that look like the values below them."""
    if any(name_rank(column.header) is not None for column in columns):
        return
    headed = [(c, comparable(c.header)) for c in columns if c.header]
    recurring = [c.header for c, key in headed if key in c.tally or (key in _LOOKS and _LOOKS & set(c.tally))]
    answers = [c.header for c, key in headed if key in YES_OR_NO and set(c.tally) <= YES_OR_NO]
    numbers = [c.header for c, _ in headed if is_number(c.header) and len(c.tally) > 2 and c.is_numeric]
    signs = max(recurring, answers, numbers, key=len)
    if (signs and 2 * len(signs) >= len(headed) - 1) or (recurring and len({*recurring, *answers, *numbers}) > 1):
        problem = f"looks like a face, not a header, by {listed(map(repr, signs), most=4)}"
        remedy = "Add a header or pass header=False. If it is a header, pass header=True"
        raise Refusal(f"The first {columns[0].face_line} {problem}. {remedy}.")


def _is_yes_no(values: Sequence[str]) -> bool:
    return any(values) and set(values) <= _ANSWERS | {""}


def _count_attributes(texts: Iterable[str]) -> int:
    return sum(bool(_ATTRIBUTES.intersection(re.findall(r"[a-z]+", text.lower()))) for text in texts)


def refuse_two_label_columns(columns: Sequence[Column]) -> None:
    """Refuse a table with the faces across it and two columns of labels, such as Hair | Dark and Hair | Fair."""
    if len(columns) < 4 or not columns[1].tally or _ANSWERS & set(columns[1].tally):
        return
    first, second, *faces = columns
    grouped = not first.all_differ and all(set(face.tally) <= _ANSWERS for face in faces)
    if grouped or comparable(second.header) in _LABEL_HEADERS:
        raise Refusal(
            f"The characters seem to be the columns, after two columns of labels: {first.header or first.place!r} and "
            f"{second.header or second.place!r}. Join those into one, as in '{first.cells[0]}: {second.cells[0]}', "
            "and pass transpose=True. If the rows are the characters, pass transpose=False."
        )


def refuse_transposed(columns: Sequence[Column]) -> None:
    """Refuse a table whose rows look like attributes, by their labels or because only some hold yeses and noes."""
    first, *rest = columns
    rows = list(zip(*(column.values for column in rest), strict=True))
    mixed = len(rest) > 2 and any(map(_is_yes_no, rows)) and not any(_is_yes_no(column.values) for column in rest)
    unlike = [i for i, row in enumerate(rows) if mixed and any(row) and not _ANSWERS.intersection(row)]
    usual = _count_attributes(column.header for column in columns)
    typed = usual or all(len(set(rows[i])) == 1 or TYPES & {first.values[i], *rows[i]} for i in unlike)
    worded = _count_attributes(first.cells) >= max(2, len(first.cells) / 4) and not usual
    if (labelled := worded or comparable(first.header) in _LABEL_HEADERS) or unlike:
        refuse_totals_row(first, rest)  # which also makes a table look mixed
        refuse_two_label_columns(columns)
        odd = listed((with_name(first.face_places[i], first.cells[i]) for i in unlike), most=4)
        turn = f"The characters seem to be the columns ({listed(c.header for c in rest[:4])}). Pass transpose=True"
        remedy = "Delete any rows of types or units, or use transpose= if they are attributes" if typed else turn
        advice = turn if labelled else f"{odd}: no cell fits its column. {remedy}"
        raise Refusal(f"{advice}. If the rows are the characters, pass transpose=False.")
