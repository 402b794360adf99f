"""Which column of a word list holds the words, and which the counts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from halving._checks.messages import Refusal
from halving._checks.names import comparable, match_name
from halving._checks.wording import listed, shown
from halving.reading import lines
from halving.reading.cells import Row
from halving.reading.doubts import Reading
from halving.reading.form import MOST_CHOICES, Choice, quoted
from halving.reading.lines import is_numeric, most

ALL = "all"  # as word_column, it means several words to a row
WORD_HEADERS = {"word", "words", "term", "token", "lemma", "mot", "mots", "wort", "palabra", "woord"}
COUNT_HEADERS = {"count", "counts", "frequency", "freq", "weight", "probability", "occurrences"}
RANK_HEADER = re.compile(r"#|no\.?|nr\.?|id|index|ran[kg]")
DICE_OR_DATE = re.compile(r"\d+-.*")  # 1-4-2, or 2026-03-02


@dataclass
class Column:
    """A column of a word list. Its place counts from 0, and its header is in lower case, or "" if it has none."""

    place: int
    header: str
    cells: Sequence[str]

    @property
    def numbers(self) -> int:
        """How many of the first cells are numbers."""
        return sum(map(is_numeric, self.cells[: lines.SAMPLE]))

    @property
    def examples(self) -> str:
        return listed([quoted(cell) for cell in self.cells[:100] if cell][:3])


def columns_of(header: list[str], rows: list[Row], reading: Reading) -> list[Column]:
    """Return the columns that have a header or a cell."""
    every = zip_longest(*(row.cells for row in rows), fillvalue="")
    headers = dict(enumerate(map(comparable, header))) if len(header) > 1 else {}
    table = [Column(place, headers.get(place, ""), cells) for place, cells in enumerate(every)]
    table = [column for column in table if column.header or any(column.cells)]
    if headers and table[-1].place not in headers and not reading.typed:
        widest = next(row for row in rows if any(row.cells[len(header) :]))
        raise Refusal(f"{widest} has more cells than the header. Mend it.")
    return table


def _given(option: str, table: Sequence[Column], reading: Reading) -> Column:
    """Return the column that an option names, by its header or by its number from 0."""
    choice = reading.options[option]
    if isinstance(choice, str):
        headed = {column.header: column for column in reversed(table) if column.header}
        return headed[match_name(choice, headed, "column")]
    places = {column.place: column for column in table}
    if type(choice) is not int or choice not in places:
        raise Refusal(f"{option} must be a header or one of {listed(map(str, places))}, not {shown(choice)}.")
    return places[choice]


def _columns_of_text(table: Sequence[Column], texts: Sequence[Column]) -> list[Choice]:
    """Offer each column of text that is mostly filled, and all of them together unless there may be counts."""
    full = [column for column in texts if most(column.cells, bool)]
    choices: list[Choice] = [(column.place, f"the words are {column.examples}") for column in full[:MOST_CHOICES]]
    has_counts = any(column.numbers and not most(column.cells, lines.BULLET.match) for column in table)
    return choices if has_counts and choices else [*choices, (ALL, "every cell is a word")]


def find_words(table: Sequence[Column], reading: Reading, *, has_header: bool) -> Column | None:
    """Return the column of words, or None if there are several words to a row."""
    if "word_column" in reading.options:
        is_all = reading.options["word_column"] == ALL and not any(column.header == ALL for column in table)
        return None if is_all else _given("word_column", table, reading)

    for column in table:
        if column.header in WORD_HEADERS and column.numbers < len(column.cells):
            return column
    texts = [column for column in table if not column.numbers and any(column.cells)]
    is_one_row = len(table[0].cells) == 1 and len(texts) == len(table) and not has_header
    if is_one_row:
        return None

    if len(texts) > 1:
        reading.stop_to_ask("word_column", _columns_of_text(table, texts))
    is_lines_of_text = len(table) == 1 and not reading.typed
    if is_lines_of_text and most(table[0].cells, lambda cell: " " in cell):
        phrase = quoted(next(cell for cell in table[0].cells if " " in cell))
        choices = [(ALL, f"{phrase} is several words"), (table[0].place, "each line is one entry")]
        reading.stop_to_ask("word_column", choices)
    return min(texts or table, key=lambda column: (column.header in COUNT_HEADERS, column.numbers))


def _are_like_counts(cells: Sequence[str], words: Sequence[str]) -> bool:
    """Tell whether numbers are unlike ranks, unlike codes, and unlike the words' lengths."""
    if len(cells) < 3 or not all(cell.isdecimal() and len(cell) < 100 for cell in cells):
        return not DICE_OR_DATE.fullmatch(cells[0])
    numbers = list(map(int, cells))
    different = len(set(numbers))
    are_ranks = max(numbers) <= len(numbers) < 2 * different
    are_rising = different > 2 and numbers == sorted(numbers)
    are_codes = different == len(cells) and len(set(map(len, cells))) == 1 and len(cells[0]) > 2
    are_lengths = numbers == list(map(len, words))
    return not (are_ranks or are_rising or are_codes or are_lengths)


def find_counts(table: Sequence[Column], words: Column, reading: Reading) -> Column | None:
    """Return the column of counts, if there is one."""
    if reading.options.get("count_column") is False:
        return None
    if "count_column" in reading.options:
        counts = _given("count_column", table, reading)
        if counts is words:
            raise Refusal("The words and the counts cannot be the same column. For no counts, count_column=False.")
        return counts

    others = [column for column in table if column is not words]
    headed = [column for column in others if column.header in COUNT_HEADERS]
    if len(headed) == 1:
        return headed[0]

    def numbers_the_rows(column: Column) -> bool:
        is_pandas_index = column.place == 0 and not column.header and bool(words.header)
        return is_pandas_index or bool(RANK_HEADER.fullmatch(column.header))

    candidates = headed or [column for column in others if column.numbers and not numbers_the_rows(column)]
    if not candidates:
        return None
    has_header = any(column.header for column in table)
    if len(candidates) == 1 and not has_header and _are_like_counts(candidates[0].cells, words.cells):
        return candidates[0]  # a plain list, such as "oak,50"
    choices = [(column.place, f"the counts are {column.examples}") for column in candidates[:MOST_CHOICES]]
    reading.stop_to_ask("count_column", [*choices, (False, "the words are equally likely")])
