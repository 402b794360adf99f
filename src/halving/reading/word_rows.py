"""Which rows of a word list are its words: those below any title or header, less those that the reader leaves out."""

from collections.abc import Sequence
from itertools import pairwise

from halving._checks.names import comparable
from halving._checks.wording import listed
from halving.reading.cells import Row, ask_about_rows
from halving.reading.doubts import Reading
from halving.reading.headings import cell_at, number_columns, odd_rows
from halving.reading.lines import is_numeric
from halving.reading.word_columns import ALL, COUNT_HEADERS, WORD_HEADERS

TOP = 20  # the header is looked for in this many rows


def _says_word(row: Row) -> bool:
    return not WORD_HEADERS.isdisjoint(map(comparable, row.cells))


def _heads_counts(row: Row, below: Row) -> bool:
    """Tell whether a row says "count", or the like, above a number."""
    pairs = zip(row.cells, below.cells, strict=False)
    return any(comparable(header) in COUNT_HEADERS and is_numeric(cell) for header, cell in pairs)


def _has_numbers(row: Row) -> bool:
    return any(map(is_numeric, row.cells))


def _known_header(rows: Sequence[Row]) -> int | None:
    """Return the place of a header of several cells that we know by its words, if all above it is plainly titles."""
    if len(rows) == 1:  # "word,count" is a header with no words, but "word, oak, elm" is a list
        return 0 if len(rows[0].filled) == 2 and _says_word(rows[0]) and not _has_numbers(rows[0]) else None

    for place, (row, below) in enumerate(pairwise(rows[:TOP])):
        heads_counts = _heads_counts(row, below)
        if len(row.cells) == 1 or _has_numbers(row) or not (heads_counts or _says_word(row)):
            continue
        above = rows[:place]
        if all(len(title.filled) < len(row.filled) for title in above):
            return place
        is_set_apart = len(row.filled) > 1 and row.number > above[-1].number + 1
        if is_set_apart or (heads_counts and not any(map(_has_numbers, above))):
            return place
    return None


def _may_be_a_header(rows: Sequence[Row]) -> bool:
    """Tell whether the first row is the word "word", or has several cells and no number where the others have one."""
    first = rows[0]
    if len(rows) == 1:
        return False
    if len(first.filled) == 1:
        return comparable(first.filled[0]) in WORD_HEADERS
    numbers = number_columns(rows[1:])
    return not any(is_numeric(cell_at(first, place)) for place in numbers)


def _ask_about_odd_rows(rows: list[Row], suspects: set[int], exempt: Row | None, reading: Reading) -> None:
    """Ask about the rows that are unlike the rest, but for one that the reader has already spoken for."""
    if "skip_rows" in reading.options:
        return
    numbers_are_words = reading.options.get("count_column") is False
    odd = suspects | {row.number for row in odd_rows(rows, numbers_are_words=numbers_are_words)}
    if asked := [row for row in rows if row.number in odd and row is not exempt]:
        ask_about_rows(asked, "word", reading)


def _only_the_words(header: Row, body: list[Row]) -> list[Row]:
    """Return the rows cut down to their words, if the other columns are only text, which a word may well lack."""
    places = [place for place, cell in enumerate(header.cells) if comparable(cell) in WORD_HEADERS]
    if not places or number_columns(body):
        return body
    return [Row(row.number, [word]) for row in body if (word := cell_at(row, places[0]))]


def _has_other_header(rows: list[Row], unbulleted: set[int], reading: Reading) -> bool:
    """Tell whether the first row is a header, though not one that we know. Ask first about the rows that are odd."""
    options = reading.options
    suspects = set(unbulleted)
    header_is_a_title = options.get("header") and len(rows[0].filled) == 1
    if header_is_a_title and len(rows) > 1 and _may_be_a_header(rows[1:]):
        suspects.add(rows[1].number)  # the real header, perhaps
    exempt = rows[0] if "header" in options else None
    _ask_about_odd_rows(rows, suspects, exempt, reading)

    chosen = [options.get("word_column"), options.get("count_column")]
    names_a_header = any(isinstance(column, str) and column != ALL for column in chosen)
    if "header" in options or names_a_header or not _may_be_a_header(rows):
        return bool(options.get("header", names_a_header))
    reading.stop_to_ask("header", [(True, f"{rows[0].quoted} is a header"), (False, "the words start there")])


def find_body(rows: list[Row], unbulleted: set[int], reading: Reading) -> tuple[list[str], list[Row]]:
    """Return the header's cells, if there is one, and the rows that are words."""
    if rows[0].is_json_keys:
        return rows[0].cells, rows[1:]
    place = _known_header(rows) if reading.options.get("header", True) else None
    if place is None:
        return (rows[0].cells, rows[1:]) if _has_other_header(rows, unbulleted, reading) else ([], rows)

    if titles := rows[:place]:
        reading.notes.append(f"Skipped above the words: {listed(map(str, titles))}.")
    header, *body = rows[place:]
    _ask_about_odd_rows(_only_the_words(header, body), unbulleted, None, reading)
    return header.cells, body
