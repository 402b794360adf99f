"""Which rows of a board are unlike the rest, as a total, a note or a second header is."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto

from halving._checks.names import comparable
from halving.reading.columns import DIGIT, Column
from halving.reading.kinds import is_misspelt_answer
from halving.reading.totals import is_total_row

LAST_ROWS = 3  # a total is looked for in these, since a mean or a note may follow it
NOT_IN_A_NAME = re.compile(r"[^\w\s.'’-]|\d")  # the 4 of "Class 4B", or the colon of "Key:"


class Fit(Enum):
    """How a cell compares with the others in its column."""

    LIKE = auto()
    UNLIKE = auto()
    MISSING = auto()  # a blank, in a column that has hardly any
    NO_SIGN = auto()


def holds_answers(column: Column) -> bool:
    """Tell whether a column is yeses and noes, but for a total or a note or two."""
    yes, no = column.pair
    answers = column.tally[yes] + column.tally[no]
    strays = column.tally.total() - answers
    if not strays:
        return answers > 0

    has_both = column.tally[yes] and (column.tally[no] or column.has_blanks)
    strays_are_last = all(value in ("", yes, no) for value in column.values[:-2])  # as a total and a mean are
    is_one_character = len(yes) == 1 and yes.isalnum() and yes != "x"  # such as the N and S of N, S, E and W, or a 1
    if is_one_character and not (has_both and (strays == 1 or strays_are_last)):
        return False
    return answers >= strays


def _fits(column: Column) -> dict[str, Fit]:
    """Return how each of a column's values compares with the others."""
    is_answers = holds_answers(column)
    header = comparable(column.header)
    numbers_are_rare = len(column.numbers) <= 2 and all(column.tally[value] == 1 for value in column.numbers)

    def fit(value: str) -> Fit:
        if is_answers and value in column.pair:
            return Fit.LIKE
        if is_answers:
            is_slip = value not in column.numbers and is_misspelt_answer(value, column)
            return Fit.NO_SIGN if is_slip else Fit.UNLIKE
        if column.is_mostly_numbers:  # a total is a number too, and "1w" is only a slip
            return Fit.NO_SIGN if DIGIT.search(value) else Fit.UNLIKE
        if value == header or (value in column.numbers and numbers_are_rare):
            return Fit.UNLIKE
        return Fit.LIKE if column.tally[value] > 1 else Fit.NO_SIGN

    is_marks = is_answers and not column.tally[column.pair[1]]  # where a blank is the way to say no
    blanks = column.values.count("")
    blanks_are_rare = blanks < column.tally.total() and blanks <= max(2, len(column.values) / 10)
    blank = Fit.MISSING if blanks_are_rare and not is_marks and not column.has_lists else Fit.NO_SIGN
    return {value: fit(value) for value in column.tally} | {"": blank}


def _written_differently(column: Column, suspects: Sequence[int], faces: Sequence[int]) -> list[int]:
    """Return the suspects whose cell is wordier than any sure face's, or has digits or signs where those have none."""
    names = [cell for face in faces if (cell := column.cells[face])]
    if not names:
        return []
    most_spaces = max(name.count(" ") for name in names)
    are_plain = not any(map(NOT_IN_A_NAME.search, names))

    def is_unlike(cell: str) -> bool:
        return cell.count(" ") > most_spaces or (are_plain and bool(NOT_IN_A_NAME.search(cell)))

    return [face for face in suspects if is_unlike(column.cells[face])]


def _is_unlike_the_rest(signs: Counter[Fit], filled: int, width: int) -> bool:
    """Tell whether a row's cells are mostly unlike their columns. One such cell in a full row is only a slip."""
    if signs[Fit.LIKE]:
        return signs[Fit.UNLIKE] > signs[Fit.LIKE]
    against = signs[Fit.UNLIKE] + signs[Fit.MISSING]
    has_nothing_else = filled - signs[Fit.UNLIKE] <= 1  # but its name
    return against > 1 or (against == 1 and has_nothing_else and width > 2)


def _is_bare(table: Sequence[Column], fits: Sequence[dict[str, Fit]], face: int) -> bool:
    """Tell whether a row is one cell, or is a name and numbers with something missing, as "Average,,34" is."""
    filled = [column for column in table if column.values[face]]
    texts = [column for column in filled if column.values[face] not in column.numbers]
    lacks_something = any(fit[column.values[face]] is Fit.MISSING for fit, column in zip(fits, table, strict=True))
    return len(filled) == 1 or (len(texts) == 1 and lacks_something)


def _may_be_headings(table: Sequence[Column], unsure: set[int]) -> list[int]:
    """Return the rows of just a name if there are several, as "Girls" and "Boys" are. As faces, they would be twins."""
    lone = [face for face in unsure if sum(bool(column.values[face]) for column in table) == 1]
    return lone if len(lone) > 1 else []


def odd_faces(table: Sequence[Column]) -> list[int]:
    """Return the places of the rows that may not be faces."""
    fits = [_fits(column) for column in table]
    rows = list(zip(*(column.values for column in table), strict=True))
    odd = []
    unsure = []  # rows with blanks, and nothing like the rest: a note, perhaps, or a face with no marks
    faces = []
    for face, values in enumerate(rows):
        signs = Counter(fit[value] for fit, value in zip(fits, values, strict=True))
        filled = len(values) - values.count("")
        is_near_the_end = face >= len(rows) - LAST_ROWS
        if _is_unlike_the_rest(signs, filled, len(table)) or (is_near_the_end and is_total_row(table, face)):
            odd.append(face)
        elif "" in values and not signs[Fit.LIKE]:
            unsure.append(face)
        else:
            faces.append(face)
    if not unsure:
        return odd

    for column in table:
        odd += _written_differently(column, unsure, faces)
    if len(table) > 2:  # with only one question, a row of just a name is a plain no
        bare = {face for face in unsure if _is_bare(table, fits, face)}
        last_face = max({*faces, *unsure} - bare, default=-1)
        odd += [face for face in bare if face > last_face]
        odd += _may_be_headings(table, set(unsure) - set(odd))
    return sorted(set(odd))
