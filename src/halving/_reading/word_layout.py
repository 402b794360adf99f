"""From a word list's cells to its columns: where the words start, which column they are, and which the counts."""

import re
from itertools import pairwise

from halving._checks.messages import Refusal, listed, shown
from halving._checks.names import comparable, match_name
from halving._checks.numbers import as_integer, is_number
from halving._reading.cells import Grid, Row, used_columns
from halving._reading.columns import NUMBERING_HEADERS

_WORD_HEADERS = {"word", "words", "term", "token", "lemma", "mot", "mots", "wort", "palabra", "woord"}
COUNT_HEADERS = {"count", "counts", "frequency", "freq", "weight", "probability", "occurrences", "n"}
_RANK_HEADERS = NUMBERING_HEADERS | {"rank", "rang", "id"}

Choice = str | int | None  # a column's header, or its number from 0
Choices = tuple[Choice, Choice]  # word_column and count_column


def split_at_spaces(grid: Grid, choices: Choices) -> list[Row]:
    """Return the rows, split at spaces where those are what stands between words and numbers."""
    rows, separator = grid.rows, grid.separator
    if separator is None or (separator != "," and any(row.filled > 1 for row in rows)):
        return rows
    lines = [separator.join(row.cells).strip(separator) for row in rows]  # a comma may be part of a number
    fields = lines[-1].split(" ")
    even = len(fields) > 2 and len(lines) > 1 and all(line.count(" ") == len(fields) - 1 for line in lines)
    asked_for = any(isinstance(choice, str) or (as_integer(choice) or 0) > 1 for choice in choices)
    if even and rows[-1].filled == 1 and (asked_for or sum(map(is_number, fields)) > 1):  # such as "7 elm 40"
        return [Row(row.number, line.split(" ")) for row, line in zip(rows, lines, strict=True)]
    after, before = [line.rsplit(" ", 1) for line in lines], [line.split(" ", 1) for line in lines]
    with_counts, halves = max(
        (sum(len(pair) == 2 and is_number(pair[j]) and separator not in pair[1 - j] for pair in pairs), pairs)
        for j, pairs in ((1, after), (0, before))
    )
    if 2 * with_counts < len(rows):
        return rows
    return [Row(row.number, pair) for row, pair in zip(rows, halves, strict=True)]


def count_top_rows(rows: list[Row], header: bool | None, choices: Choices) -> int:
    """Return how many rows of titles and header stand above the words."""
    if named := {comparable(choice) for choice in choices if isinstance(choice, str)}:
        if header is False:
            raise Refusal("With header=False, give word_column= and count_column= as numbers from 0.")
        headers = (i for i, row in enumerate(rows[:20], 1) if named & set(map(comparable, row.cells)))
        return next(headers, None) or count_top_rows(rows, True, (None, None))
    for i, row in enumerate(rows[:20] if header is not False else ()):
        cells = set(map(comparable, row.cells))
        after_gap = i > 0 and row.number > rows[i - 1].number + 1
        after_titles = after_gap or not any(is_number(cell) for above in rows[:i] for cell in above.cells)
        if cells & _WORD_HEADERS and not any(map(is_number, cells)):
            beside_others = row.filled > 1 or (not row.cells[0] and rows[-1].cells[0])
            if (beside_others and after_titles) or (header and after_gap):
                return i + 1
            if row.filled == 1 and not header and (i == 0 or (after_gap and " " in rows[0].text)):
                raise Refusal(f"Row {row.number}: is {row.text!r} a header or a word? Pass header=True or False.")
    return 1 if header else 0


def find_headers(top: Row, rows: list[Row]) -> dict[int, str]:
    """Return each column's header. A lone "word" that stands over codes heads the text beside them."""
    j = used_columns([top])[0]
    codes = all(re.search(r"\d", row.cell(j)) for row in rows) and re.fullmatch(r"\D+", rows[0].cell(j + 1))
    shift = bool(codes) and comparable(top.text) in _WORD_HEADERS
    return {j: cell for j, cell in enumerate(top.cells, shift) if cell}


def _chosen(choice: Choice, option: str, headers: dict[int, str], used: list[int]) -> int:
    if isinstance(choice, str):
        header = match_name(choice, list(headers.values()), "column")
        return next(j for j in headers if headers[j] == header)
    if (number := as_integer(choice)) is None or number not in used:
        raise Refusal(f"{option} must be a header or one of {listed(map(str, used))}, not {shown(choice)}.")
    return number


def _numbers_the_rows(rows: list[Row], column: int, header: str, *, first: bool) -> bool:
    """Tell whether a column is row numbers. Counts may also run 1, 2, 3, so it needs two more signs."""
    signs = [first, rows[0].cell(column).rstrip(".") in ("0", "1"), header not in ("", "n")]
    if sum(signs) < 2 or len(rows) < 3 or header in COUNT_HEADERS - {"n"}:
        return False
    numbers = [re.fullmatch(r"(\d{1,9})\.?", row.cell(column)) for row in rows]
    return all(a and b and int(b[1]) == int(a[1]) + 1 for a, b in pairwise(numbers))


def find_columns(rows: list[Row], headers: dict[int, str], choices: Choices, if_header: str) -> tuple[int, int | None]:
    """Return which column holds the words and which the counts, guessing what the reader did not say."""
    (word_column, count_column), keys = choices, {j: comparable(header) for j, header in headers.items()}
    used, widest = used_columns(rows), max(rows, key=lambda row: row.filled)
    if keys and widest.filled > max(2, sum(j <= max(keys) for j in {*used, *keys})):
        raise Refusal(f"{widest.extent}. Look for an extra separator, or give every column a header.")
    given = count_column is not None and count_column is not False
    count = _chosen(count_column, "count_column", headers, used) if given else None
    headed = next((j for j in keys if keys[j] in _WORD_HEADERS and j != count), None)
    word = headed if word_column is None else _chosen(word_column, "word_column", headers, used)
    numbers = {j: sum(is_number(row.cell(j)) for row in rows[:1000]) for j in used if j != count}
    candidates = [j for j in numbers if keys.get(j) not in _RANK_HEADERS]
    if any(found < len(rows[:1000]) for found in numbers.values()):  # or else the numbers are the words
        candidates = [j for j in candidates if not _numbers_the_rows(rows, j, keys.get(j, ""), first=j == used[0])]
    known = word is not None
    if word is None:
        if not 0 < len(candidates) <= (2 if count is None else 1):
            remedy = "Say which is which with word_column= and count_column=, counting from 0"
            raise Refusal(f"{widest.extent}. {remedy}.{if_header}")
        word = min(candidates, key=numbers.__getitem__)
    if word == count:
        raise Refusal("word_column= and count_column= are the same column. Change one.")
    if count_column is not None:
        return word, count
    counts = [j for j in candidates if j != word]
    if known:  # the other columns may then hold anything
        named = [j for j in keys if keys[j] in COUNT_HEADERS and j != word and (j in counts or j not in used)]
        index = 0 if keys and 0 not in keys else None  # pandas saves its row labels first, with no header
        counts = named or [j for j in counts if numbers[j] and j != index]
    if len(counts) > 1:
        options = [repr(headers.get(j, j)) for j in counts]
        remedy = f"Choose one, as in count_column={options[0 if headers else -1]}, or pass count_column=False for none"
        raise Refusal(f"Several columns could be the counts: {listed(options)}. {remedy}.{if_header}")
    return word, counts[0] if counts else None
