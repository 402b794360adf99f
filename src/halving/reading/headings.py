"""Which rows of a word list are unlike the rest, as a title, a heading, a note or a total is."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

from halving.reading.cells import ERROR, Row
from halving.reading.lines import ENDS_IN_A_NUMBER, SAMPLE, is_numeric, most
from halving.reading.numbers import find_total

MOST_TITLES = 3
MANY = 100  # in a list with more phrases than this, a phrase is nothing unusual

MARKED = re.compile(
    r"[:：]$"  # "Birds:"
    r"|^(#|//|[\[(<©]|[-=*_]{2}|https?://|www\.)"  # "# a comment", "[Birds]" or "© 2026"
    r"|^[\d\s.,*#=_~•–—-]*$"  # no letter at all, as in "* * *" or "250"
)


def cell_at(row: Row, place: int) -> str:
    return row.cells[place] if place < len(row.cells) else ""


def number_columns(rows: Sequence[Row]) -> list[int]:
    """Return the places of the columns that are numbers in at least half of the rows."""
    sample = rows[:SAMPLE]
    numbers = Counter(place for row in sample for place, cell in enumerate(row.cells) if is_numeric(cell))
    return sorted(place for place, count in numbers.items() if 2 * count >= len(sample))


def _odd_in_a_table(rows: Sequence[Row]) -> list[Row]:
    """Return the rows of one cell where most have more, and any row that adds up the others."""
    odd = {row.number for row in rows if len(row.filled) == 1}
    full = [row for row in rows if row.number not in odd]
    for place in number_columns(full):
        total = find_total([cell_at(row, place) for row in full])
        if total is not None:
            odd.add(full[total].number)
    return [row for row in rows if row.number in odd]


def _after_gaps(rows: Sequence[Row]) -> set[int]:
    """Return the places of the rows that follow an empty row. If nearly all do, the list is just double-spaced."""
    places = {place for place, (above, row) in enumerate(pairwise(rows), 1) if row.number > above.number + 1}
    return places if len(places) < max(2, 0.8 * (len(rows) - 1)) else set()


def _if_rare(lines: Sequence[str], test: Callable[[str], object], *, up_to: float = math.inf) -> set[int]:
    """Return the places of the lines that pass a test, unless so many do that it is the list's way."""
    places = {place for place, line in enumerate(lines) if test(line)}
    return places if len(places) <= min(up_to, len(lines) / 2) else set()


def _written_as_headings(lines: Sequence[str], *, numbers_are_words: bool) -> set[int]:
    """Return the places of lines such as "Birds:" or "Week 3", and of headings such as "BIRDS" and "TREES"."""
    found = _if_rare(lines, lambda line: not line.isalpha() and MARKED.search(line) and not ERROR.fullmatch(line))
    if not numbers_are_words:
        found |= _if_rare(lines, lambda line: not line.isalpha() and ENDS_IN_A_NUMBER.search(line[-200:]))
    in_capitals = _if_rare(lines, lambda line: len(line) > 1 and line.isupper(), up_to=MANY)
    if 0 in in_capitals and len(in_capitals) > 1:  # headings come in a set, from the top, which "USA" does not
        found |= in_capitals
    return found


def _standing_apart(lines: Sequence[str], after_gap: set[int], capitals: set[int]) -> set[int]:
    """Return the places of the lines that are alone between gaps, or head a group, or are titles at the top."""
    starts = {0, *after_gap}
    ends = {len(lines) - 1, *(place - 1 for place in after_gap)}
    found = (starts & ends) | (after_gap & capitals)
    if any(lines[place].isalpha() for place in after_gap & capitals):  # then "Birds" on top is a heading like "Trees"
        found |= {0} & capitals

    top = range(min(after_gap, default=0))
    if len(top) <= MOST_TITLES and all(" " in lines[place] for place in top):
        found |= set(top)
    return found


def _odd_among_words(rows: Sequence[Row], *, numbers_are_words: bool) -> list[Row]:
    """Return the lines that are written as a heading is, or stand apart, or are phrases among single words."""
    lines = [", ".join(row.filled) for row in rows]
    after_gap = _after_gaps(rows)
    capitals = _if_rare(lines, lambda line: line[0].isupper())
    odd = _written_as_headings(lines, numbers_are_words=numbers_are_words)
    odd |= _standing_apart(lines, after_gap, capitals)

    for place in sorted(_if_rare(lines, lambda line: " " in line, up_to=MANY)):
        follows_a_word = place > 0 and place not in after_gap and place - 1 not in odd
        is_like_ice_cream = follows_a_word and lines[place].count(" ") == 1 and place not in capitals
        if not is_like_ice_cream:
            odd.add(place)
    return [rows[place] for place in sorted(odd)]


def odd_rows(rows: Sequence[Row], *, numbers_are_words: bool) -> list[Row]:
    """Return the rows that may not be words. If that would be all of them, the last is the list."""
    if not rows:
        return []
    if most(rows, lambda row: len(row.filled) == 1):
        odd = _odd_among_words(rows, numbers_are_words=numbers_are_words)
    else:
        odd = _odd_in_a_table(rows)
    return odd[: len(rows) - 1]
