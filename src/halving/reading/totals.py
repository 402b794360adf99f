"""Rows and columns that only add up the others. They are known by their arithmetic, in any language."""

from collections.abc import Sequence
from fractions import Fraction

from halving.reading.columns import WHOLE_NUMBER, Column
from halving.reading.numbers import number


def _sums_up(column: Column, face: int) -> bool:
    """Tell whether a cell is the sum of the numbers above it, or their mean, exactly or to the decimals it shows."""
    mark = "," if any("," in value for value in column.numbers) else "."
    above = [value for cell in column.cells[:face] if (value := number(cell, mark)) is not None]
    if column.pair[0] != "1":  # a total counts the yeses
        above += [1] * column.tally[column.pair[0]]
    value = number(column.cells[face], mark)
    if value is None or len(above) < 2:
        return False
    mean = Fraction(sum(above), len(above))
    decimals = min(len(column.cells[face].partition(mark)[2]), 9)
    is_rounded_mean = decimals > 0 and abs(mean - value) * 10**decimals <= 0.5
    return value in (sum(above), mean) or is_rounded_mean


def is_total_row(table: Sequence[Column], face: int) -> bool:
    """Tell whether a row holds a name, and otherwise only sums or means."""
    filled = [column for column in table if column.values[face]]
    numbers = [column for column in filled if column.values[face] in column.numbers]
    has_a_new_number = any(column.tally[column.values[face]] == 1 for column in numbers)
    may_be_chance = len(numbers) < 3 and not has_a_new_number  # as with the face 1,1 below 1,0 and 0,1
    only_numbers = len(filled) <= len(numbers) + 1
    return only_numbers and not may_be_chance and all(_sums_up(column, face) for column in numbers)


def _sum_for_each_face(columns: Sequence[Sequence[int]]) -> list[int]:
    return [sum(face) for face in zip(*columns, strict=True)]


def total_columns(table: Sequence[Column]) -> list[Column]:
    """Return any column that only counts each face's yeses, or only adds up each face's other numbers."""
    yeses = []
    numbers = {}
    for column in table:
        if column.yes_and_no:
            yeses.append([value == column.yes_and_no[0] for value in column.values])
        elif len(column.tally) > 1 and all(map(WHOLE_NUMBER.fullmatch, column.tally)) and not column.is_bookkeeping:
            numbers[column] = [int(value or 0) for value in column.values]
    yes_counts = _sum_for_each_face(yeses) if len(yeses) > 1 else []
    sums = _sum_for_each_face(list(numbers.values())) if len(numbers) > 2 else []

    def is_a_total(column: Column) -> bool:
        doubled = [2 * value for value in numbers[column]]  # because the sums take in the total itself
        return numbers[column] == yes_counts or doubled == sums

    return list(filter(is_a_total, numbers))
