"""The lines of a word list: take off bullets and a dictionary's flags, and split them into fields."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from halving.reading.cells import Row

T = TypeVar("T")

SAMPLE = 1000  # a list's layout is judged by this many rows

_NUMBER = r"-?\.?\d[\d.,'e/+-]*%?|#[A-Z/0]+[!?]?"  # 1,200 or 2.5%, or a spreadsheet's error in its place
_COUNT = rf"{_NUMBER}|(?i:count|frequency)"  # a number, or the header above it
_GAP = r" [-–=:|>]+ | ?[=:] ?| \(?|(?<=\D)[^\w\s,.+'-]"  # between the two halves of "elm - 40" or "elm (40)"

NUMBER = re.compile(f"{_NUMBER}|n/a")
ENDS_IN_A_NUMBER = re.compile(rf"({_GAP})({_NUMBER})\)?$")  # "Week 3"
LINES_OF_FIELDS = [
    re.compile(rf"(\d+|(?i:rank)) ([^,]+) ({_COUNT})"),  # "7 elm 40"
    re.compile(rf"([^,]+?)(?:{_GAP})({_COUNT})\)?"),  # "elm 40" or "elm=40"
    re.compile(rf"({_COUNT})(?: ?[=:] ?| )([^,]+)"),  # "40 elm"
    re.compile(r"([^,]+?) [-–—=] (.+)"),  # "elm - a tree"
]
BULLET = re.compile(r"^(\d+[.)](?!\d) ?|([a-z][.)]|[-–•·*])( |$)|[•◦▪●] ?)")  # "1. ", "a) " or "• "
FLAGGED = re.compile(r"\D*[^A-Z]/[A-Z]+")  # "oak/SM", in a Hunspell dictionary
FLAGS = re.compile(r"/.*| \w\w:.*")  # "/SM" or " po:noun"
IN_QUOTES = re.compile(r"['‘“„«\"](.+)['’”“»\"]")  # 'oak'


def most(items: Sequence[T], test: Callable[[T], object]) -> bool:
    """Tell whether over half of the first items pass a test."""
    sample = items[:SAMPLE]
    return 2 * sum(bool(test(item)) for item in sample) > len(sample)


def is_numeric(cell: str) -> bool:
    """Tell whether a cell is a number, or stands in for one."""
    return cell.isdecimal() or bool(NUMBER.fullmatch(cell.replace(" ", "")))


def without_bullets(rows: list[Row]) -> tuple[list[Row], set[int]]:
    """Take the bullets or the numbering off a list such as "1. oak". Return too which rows had none to take."""
    if not most(rows, lambda row: BULLET.match(row.cells[0])):
        return rows, set()
    unbulleted = {row.number for row in rows if not BULLET.match(row.cells[0])}
    bare = [Row(row.number, [BULLET.sub("", row.cells[0]), *row.cells[1:]]) for row in rows]
    return [row for row in bare if row.filled], unbulleted


def without_quotes(words: Sequence[str]) -> Sequence[str]:
    """Take the quotes off words such as 'oak', if most have them."""
    if not most(words, IN_QUOTES.fullmatch):
        return words
    return [found[1] if (found := IN_QUOTES.fullmatch(word)) else word for word in words]


def is_hunspell(rows: Sequence[Row], separator: str) -> bool:
    """Tell whether lines are a spelling dictionary's: its size and then words with flags, or just many flags."""
    lines = [separator.join(row.filled) for row in rows[:SAMPLE]]
    starts_with_size = lines[0].isdecimal() and any("/" in line for line in lines)
    return starts_with_size or 3 * sum(bool(FLAGGED.fullmatch(line)) for line in lines) > len(lines)


def hunspell_words(rows: Sequence[Row]) -> list[Row]:
    """Return a dictionary's bare words, without its size and its comments, which start with a # or a tab."""
    entries = rows[1:] if rows[0].cells[0].isdecimal() else rows
    bare = (Row(row.number, [FLAGS.sub("", row.cells[0])]) for row in entries)
    return [row for row in bare if row.filled and not row.cells[0].startswith("#")]


def _are_spaced_columns(lines: Sequence[str]) -> bool:
    """Tell whether each line is the same three or more fields, with two numbers or a header, unlike "ice cream 3"."""
    first = lines[0].split(" ")
    last = lines[-1].split(" ")
    is_even = len(first) > 2 and all(line.count(" ") == len(first) - 1 for line in lines)
    numbers = sum(map(is_numeric, last))
    has_header = numbers > 0 and not any(map(is_numeric, first))
    return is_even and (numbers > 1 or has_header)


def _split(row: Row, pattern: re.Pattern[str], separator: str) -> Row:
    found = pattern.fullmatch(separator.join(row.filled))
    return Row(row.number, list(found.groups())) if found else row


def split_lines(rows: list[Row], separator: str) -> list[Row]:
    """Split lines such as "oak 50" into their fields, if most lines are like that."""
    lines = [separator.join(row.filled) for row in rows[:SAMPLE]]
    is_one_column = most(rows, lambda row: len(row.filled) == 1)
    if is_one_column and _are_spaced_columns(lines):
        return [Row(row.number, separator.join(row.filled).split()) for row in rows]
    if not is_one_column and separator != ",":  # a comma may be inside a number, as in "oak 1,200"
        return rows

    for pattern in LINES_OF_FIELDS:
        if most([line[:200] for line in lines], pattern.fullmatch):
            return [_split(row, pattern, separator) for row in rows]
    return rows
