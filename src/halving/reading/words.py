"""From a file's rows to a word list."""

import re
from collections import Counter
from collections.abc import Sequence

from halving._checks.messages import Refusal, announce
from halving._checks.numbers import Weight
from halving._checks.wording import listed
from halving._text import words_in_lower_case
from halving.reading import lines
from halving.reading.cells import ERROR, NESTED, Row
from halving.reading.doubts import Reading, read_or_refuse
from halving.reading.form import quoted
from halving.reading.numbers import read_weights
from halving.reading.rows import read_rows
from halving.reading.text import PathLike, file_name, read_bytes
from halving.reading.word_columns import columns_of, find_counts, find_words
from halving.reading.word_rows import find_body
from halving.search.words import MOST_WORDS, WordList

LABEL = re.compile(r"\w: ")  # "Week 1: oak"


def _one_to_a_row(rows: Sequence[Row], reading: Reading) -> list[Row]:
    """Give each word a row. The words are the cells, or if no row has two cells, what lies between the spaces."""
    has_cells = any(len(row.filled) > 1 for row in rows)
    words = []
    for row in rows:
        items = row.filled if has_cells else row.filled[0].split()
        if LABEL.search(" ".join(items)):
            reading.mend(f"{row} has a heading among its words. Give the heading a line of its own.")
        words += [Row(row.number, [word]) for item in items if (word := lines.BULLET.sub("", item))]
    return words


def _is_no_word(cell: str) -> bool:
    """Tell whether a cell is empty, or holds a record, a list or a spreadsheet's error."""
    if cell.isalpha():
        return False
    return cell in ("", NESTED) or "\n" in cell or bool(ERROR.fullmatch(cell.upper()))


def _word_list(
    rows: Sequence[Row], cells: Sequence[str], counts: Sequence[Weight] | None, reading: Reading
) -> WordList:
    """Return the words of some cells in lower case. Repeats are merged, and their counts added."""
    if not rows:
        raise Refusal("There are no words. Add some.")
    words = words_in_lower_case(lines.without_quotes(cells))
    for row, word in zip(rows, words, strict=True):
        if _is_no_word(word):
            reading.mend(f"{row} has no word. Mend it, or delete the row.")

    uses = Counter(words)
    if len(uses) > MOST_WORDS:
        raise Refusal(f"There are {len(uses):,} words, and the limit is {MOST_WORDS:,}. Use fewer.")
    if merged := [word for word, times in uses.items() if times > 1]:
        reading.notes.append(f"Merged repeats: {listed(merged)}.")

    tally: dict[str, Weight] = dict.fromkeys(uses, 0 if counts else 1)
    for word, count in zip(words, counts or (), strict=False):
        tally[word] += count
    return WordList(tally, reading.notes)


def _read_table(header: list[str], rows: list[Row], reading: Reading) -> WordList:
    """Make the word list of the rows that are words."""
    table = columns_of(header, rows, reading)
    words = find_words(table, reading, has_header=bool(header))
    if words is None:
        if reading.options.get("count_column", False) is not False:
            raise Refusal('With word_column="all" there are no counts. Leave count_column out.')
        rows = _one_to_a_row(rows, reading)
        return _word_list(rows, [row.cells[0] for row in rows], None, reading)

    counts = find_counts(table, words, reading)
    for column in table:
        if column is not words and column is not counts and any(column.cells):
            name = f"the column {quoted(column.header)}" if column.header else "a column"
            reading.notes.append(f"Left out {name}, which starts {column.examples or 'with empty cells'}.")
    weights = read_weights(counts.cells, lambda place: str(rows[place]), reading) if counts else None
    return _word_list(rows, words.cells, weights, reading)


def _read_words(path: PathLike, reading: Reading) -> WordList:
    """Take a file along the whole path, from its bytes to its words."""
    rows, separator = read_rows(reading.once(read_bytes, path), "word", MOST_WORDS, reading)
    if separator and "word_column" not in reading.options and lines.is_hunspell(rows, separator):
        reading.notes.append("Read as a Hunspell dictionary, without the flags. To keep them, pass word_column=0.")
        rows = lines.hunspell_words(rows)
        return _word_list(rows, [row.cells[0] for row in rows], None, reading)

    rows, unbulleted = lines.without_bullets(rows)
    if not rows:
        raise Refusal("There are bullets or numbers but no words. Add some.")
    if separator:
        rows = lines.split_lines(rows, separator)
    header, rows = find_body(rows, unbulleted, reading)
    if not rows:
        raise Refusal("There is a header but no words. Add some.")
    return _read_table(header, rows, reading)


def read_words(
    path: PathLike,
    *,
    word_column: str | int | None = None,
    count_column: str | int | None = None,
    header: bool | None = None,
    skip_rows: Sequence[int] | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
) -> WordList:
    """Read one word per row, with or without a count, as a mapping from the word in lower case to its count.

    A file that could mean two things is refused, with a form of the options that settle it. `word_column` and
    `count_column` each take a header or a number from 0. word_column="all" means several words to a row, and
    count_column=False means no counts. docs/formats.md explains the others.
    """
    options = {name: value for name, value in locals().items() if name != "path"}
    words = read_or_refuse(lambda reading: _read_words(path, reading), file_name(path), options)
    announce(words.notes)
    return words
