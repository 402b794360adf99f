"""From a word list's file to its words and their counts."""

import re
from collections import Counter
from itertools import pairwise, product

from halving._checks.messages import Refusal, announce, counted, listed
from halving._checks.names import comparable, lower_case
from halving._checks.numbers import Weight, is_number
from halving._reading import word_layout
from halving._reading.cells import Grid, Nested, Row, flaw, used_columns
from halving._reading.files import PathLike, check_flags, naming_the_file, read_grid
from halving._reading.numbers import read_weights
from halving._reading.word_layout import COUNT_HEADERS, Choice
from halving._search.word_lists import WordList
from halving._search.words import MOST_WORDS

_TOTAL = re.compile("(grand )?totals?:?|sum")
_ODD = re.compile(r"""[:;,=|#"<>*]|^[-'] |^'.*'$|^[\d. ]+$|^\d+[.)]| .* """)


def _without_affix_flags(grid: Grid) -> Grid:
    """Strip a Hunspell dictionary, which has its size on the first line and then entries such as acorn/SM."""
    sized = grid.rows[0].text.isdecimal()
    entry = r"[^/]+/\S" if sized else r"[^/\d]*[^/A-Z]/[A-Z]+($| \w\w:)"  # but not a tagged word with its count
    flagged = sum(bool(re.match(entry, row.text)) for row in grid.rows)
    if grid.records or flagged < (1 if sized else max(2, len(grid.rows) / 3)):
        return grid
    stems = (Row(row.number, [re.split(r"(?<!\\)/| \w\w:", row.cells[0])[0]]) for row in grid.rows[sized:])
    example = max(grid.rows, key=lambda row: (row.filled, "/" in row.text)).text
    note = f"Read as a Hunspell dictionary, without the affix flags or other text after a word, as in {example!r}."
    return Grid([row for row in stems if row.filled], notes=(*grid.notes, f"{note} To keep them, pass word_column=0."))


def _without_damaged(rows: list[Row], columns: list[int]) -> tuple[list[Row], list[str]]:
    """Skip the rows whose word or count cannot be read, unless there are many of them."""
    damaged = {}
    for row, j in product(rows, columns):
        cell = row.cell(j)
        if problem := "is nested. Give each word its own record" if isinstance(cell, Nested) else flaw(cell):
            damaged[row.number] = f"{row.where(j, row.cell(columns[0]))}: {cell[:80]!r} {problem}."
    if not (first := next(iter(damaged.values()), "")):
        return rows, []
    if 2 * len(damaged) >= len(rows) or len(damaged) > max(5, len(rows) / 10):
        raise Refusal(f"{first} In all, {len(damaged):,} of {len(rows):,} rows cannot be read.")
    note = f"Skipped {counted(len(damaged), 'row')} that cannot be read ({listed(map(str, damaged))}). {first}"
    return [row for row in rows if row.number not in damaged], [note]


def _counts(rows: list[Row], word: int, column: int, if_header: str, *, continental: bool) -> list[Weight]:
    cells = [row.cell(column) for row in rows]
    faulty = [i for i, cell in enumerate(cells) if not cell.isdecimal() and not is_number(comparable(cell).lstrip("−"))]
    if faulty:
        i, most = next((i for i in faulty if cells[i]), faulty[0]), 2 * len(faulty) > len(cells)
        problem = f"{cells[i][:80]!r} is not a count" if cells[i] else f"{rows[i].text!r} has no count"
        remedy = "Give every word a count" + ", or pass count_column=False to do without" * most
        raise Refusal(f"{rows[i].where(column, rows[i].cell(word))}: {problem}. {remedy}.{'' if i else if_header}")
    return read_weights(cells, lambda i: rows[i].where(column, rows[i].cell(word)), "count", continental=continental)


def _doubt_counts(words: list[str], counts: list[Weight], header: str | None, column: int, first: bool) -> list[str]:
    """Return a notice if the guessed counts have some other header, or none and look like codes, ranks or lengths."""
    rising = counts == sorted(counts) and len(set(counts)) > 2
    suspect = len(words) > 2 and (rising or (first and max(counts) <= len(words)) or counts == list(map(len, words)))
    if (comparable(header) in COUNT_HEADERS) if header else not suspect:
        return []
    remedy = f"If that is right, count_column={header or column!r} says so. If not, pass count_column=False"
    return [f"Took {repr(header) if header else f'column {column + 1}'} as the counts. {remedy}."]


def _stands_out(rows: list[Row], words: list[str], *, second: bool) -> bool:
    """Tell whether the first line of a plain list looks like a title, by its wording or by a gap below it."""
    gaps = [below.number > above.number + 1 for above, below in pairwise(rows)]
    phrases = [bool(re.search(r" |:$|^(spellings|vocabulary|wordlist)$", word)) for word in words]
    return (all if second else any)(2 * sum(signs[1:]) < len(signs) - 1 and signs[0] for signs in (gaps, phrases))


def _left_out(rows: list[Row], column: int, header: str | None) -> str:
    """Name a column, and show some of what it holds: text first, which may be part of a word."""
    cells = sorted(dict.fromkeys(row.cell(column)[:40] for row in rows if row.cell(column)), key=str.isdecimal)
    return f"{header or f'column {column + 1}'} ({listed(map(repr, cells), most=5)})"


def _words(rows: list[Row], column: int, if_header: str, *, expect_bare: bool) -> list[str]:
    words = [lower_case(row.cell(column)) for row in rows]
    for row, word in zip(rows, words, strict=True):
        if not word:
            raise Refusal(f"{row.where(column, row.text)}: the word is missing. Add it, or delete the row.")
        if expect_bare and re.fullmatch(r"\S+ -?[\d.,]*\d", word):
            remedy = f"If the number is part of the word, pass count_column=False.{if_header * (row is rows[0])}"
            raise Refusal(f"Row {row.number}: {word!r} seems to have a count. Give all words one, or none. {remedy}")
    return words


def _tally(words: list[str], counts: list[Weight] | None) -> tuple[dict[str, Weight], list[str]]:
    tally: dict[str, Weight] = dict.fromkeys(words, 0 if counts else 1)
    for word, count in zip(words, counts or (), strict=False):
        tally[word] += count
    merged = [word for word, times in Counter(words).items() if times > 1]
    findings = {
        f"Merged repeats, ignoring case and {'adding their counts' if counts else 'keeping each once'}": merged,
        "Kept, though a count of 0 is never the secret": [word for word, count in tally.items() if not count],
        "Kept, though they do not look like words": [repr(word) for word in tally if _ODD.search(word)],
    }
    return tally, [f"{finding}: {listed(items)}." for finding, items in findings.items() if items]


def _read_list(grid: Grid, header: bool | None, word_column: Choice, count_column: Choice) -> WordList:
    grid = _without_affix_flags(grid) if word_column is None else grid
    choices, notes = (word_column, count_column), list(grid.notes)
    rows = word_layout.split_at_spaces(grid, choices)
    top = 1 if grid.records else word_layout.count_top_rows(rows, header, choices)
    if top == len(rows):
        raise Refusal("There is a header but no words. Add some.")
    if top > 1:
        notes.append(f"Skipped above the header: {listed(repr(row.text) for row in rows[: top - 1])}.")
    headers = word_layout.find_headers(rows[top - 1], rows[top:]) if top else {}
    rows = rows[top:]
    worded = rows[0].filled == 1 or not any(re.match(r"\W*\d", cell) for cell in rows[0].cells)  # as a header is
    if_header = f" If row {rows[0].number} is a header, pass header=True." * (worded and header is None and not top)
    word, count = word_layout.find_columns(rows, headers, choices, if_header)
    if len(rows) > MOST_WORDS and (size := len({lower_case(row.cell(word)) for row in rows})) > MOST_WORDS:
        raise Refusal(f"There are {size:,} words, and the limit is {MOST_WORDS:,}. Use fewer.")
    rows, skipped = _without_damaged(rows, [word] if count is None else [word, count])
    counts = None if count is None else _counts(rows, word, count, if_header, continental=grid.separator == ";")
    words = _words(rows, word, if_header, expect_bare=count is None and count_column is None)
    if counts and len(words) > 2 and _TOTAL.fullmatch(words[-1]) and 2 * counts[-1] == sum(counts):
        raise Refusal(f"Row {rows[-1].number}: {words[-1]!r} is a totals row. Delete it.")
    wide, doubtful = rows[0].filled > max(headers, default=0) + 1, header or (header is None and not top)
    if count is None and doubtful and ((wide and worded) or _stands_out(rows, words, second=top > 0)):
        remedy = "delete its line" if top else "pass header=True; if not, header=False"
        notes.append(f"Kept {rows[0].cell(word)!r} as a word. If it is a title or a header, {remedy}.")
    if counts and count is not None and count_column is None:
        notes += _doubt_counts(words, counts, headers.get(count), count, first=count < word)
    if unused := [_left_out(rows, j, headers.get(j)) for j in used_columns(rows) if j not in (word, count)]:
        option = " To use one, pass word_column= or count_column=." * (count is None)
        notes.append(f"Left out the other columns: {listed(unused)}.{option}")
    tally, findings = _tally(words, counts)
    return WordList(tally, notes + skipped + findings)


def read_words(
    path: PathLike,
    *,
    header: bool | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    word_column: str | int | None = None,
    count_column: str | int | None = None,
) -> WordList:
    """Read one word per row, with or without a count, as a mapping from word to count.

    Words are put in lower case and keep their accents. A header of "word" and "count" is recognised; for any other,
    pass header=True or name the columns. `word_column` and `count_column` each take a header or a number from 0, and
    count_column=False makes every word equally likely.
    """
    check_flags(header=header)
    with naming_the_file(path) as file:
        grid = read_grid(file, sheet, encoding, most_rows=MOST_WORDS, words=True)
        words = _read_list(grid, header, word_column, count_column)
    announce(words.notes)
    return words
