"""From a file's rows to a word list: find where the words start, which column they are, and which the counts."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, zip_longest

from halving._checks.messages import Refusal, announce
from halving._checks.names import comparable, match_name
from halving._checks.numbers import Weight
from halving._checks.wording import listed, shown
from halving._text import words_in_lower_case
from halving.reading.cells import ERROR, Reading, read_weights
from halving.reading.rows import Row, read_rows
from halving.reading.text import PathLike, file_name
from halving.search.words import MOST_WORDS, WordList

_WORD = {"word", "words", "term", "token", "lemma", "mot", "mots", "wort", "palabra", "woord"}
_COUNT = {"count", "counts", "frequency", "freq", "weight", "probability", "occurrences"}
_RANK = r"#|no\.?|nr\.?|id|index|ran[kg]"
_NUMBER = r"-?\.?\d[\d.,'e/+-]*%?|#[A-Z/0]+[!?]?"  # or a spreadsheet's error in its place
_GAP = r" [-–=:|>]+ | ?[=:] ?| \(?|(?<=\D)[^\w\s,.+'-]"
_BULLET = re.compile(r"^(\d+[.)](?!\d) ?|[-–•·*]( |$))")
_LINES = [  # such as "7 elm 40", then "elm 40" or "elm=40", then "40 elm"
    re.compile(rf"(\d+|(?i:rank)) ([^,]+) ({_NUMBER}|(?i:count|frequency))"),
    re.compile(rf"([^,]+?)(?:{_GAP})({_NUMBER}|(?i:count|frequency))\)?"),
    re.compile(rf"({_NUMBER}|(?i:count|frequency))(?: ?[=:] ?| )([^,]+)"),
]


def _without_bullets(rows: list[Row]) -> list[Row]:
    """Take the bullets or the numbering off a list such as "1. oak"."""
    if 2 * sum(bool(_BULLET.match(row.cells[0])) for row in rows[:1000]) <= len(rows[:1000]):
        return rows
    return [Row(row.number, [_BULLET.sub("", row.cells[0]), *row.cells[1:]]) for row in rows]


def _split_lines(rows: list[Row], separator: str, reading: Reading) -> list[Row]:
    """Split lines such as "oak 50" into a word and a number, and take the flags off a spelling dictionary."""
    lines = [separator.join(row.filled) for row in rows[:1000]]
    sized, flagged = lines[0].isdecimal(), [line for line in lines if re.fullmatch(r"\D*[^A-Z]/[A-Z]+", line)]
    if ((sized and "/" in "".join(lines)) or len(flagged) > len(lines) / 3) and "word_column" not in reading.options:
        reading.notes.append("Read as a Hunspell dictionary, without the flags. To keep them, pass word_column=0.")
        return [Row(row.number, re.split(r"/| \w\w:", row.cells[0])[:1]) for row in rows[sized:]]
    first, last = lines[0].split(" "), lines[-1].split(" ")
    even = len(first) > 2 and len(rows[-1].filled) == 1 and all(line.count(" ") == len(first) - 1 for line in lines)
    if even and _count_numbers(last) > min(1, _count_numbers(first)):  # a header or two numbers, unlike "ice cream 3"
        return [Row(row.number, separator.join(row.filled).split()) for row in rows]
    for pattern in _LINES if separator == "," or len(rows[-1].filled) == 1 else ():
        if 2 * sum(bool(pattern.fullmatch(line[:200])) for line in lines) > len(lines):
            found = (pattern.fullmatch(separator.join(row.filled)) for row in rows)  # a comma may be in a number
            return [Row(row.number, list(m.groups())) if m else row for row, m in zip(rows, found, strict=True)]
    return rows


def _count_numbers(cells: Sequence[str]) -> int:
    """Count the numbers among the first cells."""
    return sum(bool(re.fullmatch(f"{_NUMBER}|n/a", cell.replace(" ", ""))) for cell in cells[:1000])


def _find_top(rows: list[Row], reading: Reading) -> tuple[int, bool]:
    """Return how many titles there are, and whether a header follows them."""
    options, numbered = reading.options, [_count_numbers(row.cells) > 0 for row in rows[:1000]]
    if options.get("header") is False and rows[0].number:
        return 0, False
    for i, row in enumerate(rows[: min(20, [*numbered, True].index(True))]):
        if not row.number or (len(row.cells) > 1 and (_WORD | _COUNT) & set(map(comparable, row.cells))):
            return i, True  # JSON's keys are row 0
    gaps = [i for i, (above, row) in enumerate(pairwise(rows[:1000]), 1) if row.number > above.number + 1]
    phrases = [not n and bool(re.search(" |:$", ",".join(row.filled))) for row, n in zip(rows, numbered, strict=False)]
    start = gaps[0] if gaps else 1
    plain = gaps == [len(rows) - 1] or 2 * sum(phrases[start:]) < len(phrases[start:])
    titles = start if gaps and plain and all(phrases[:start]) else 0
    over_counts = numbered[titles : titles + 2] == [False, True]
    if options.get("header") or str in (type(options.get("word_column")), type(options.get("count_column"))):
        return titles, not titles or over_counts
    stands_out = len(rows) > 1 and not titles and not numbered[0] and (gaps == [1] or (plain and phrases[0]))
    if over_counts or stands_out or comparable(rows[titles].cells[0]) in _WORD:
        choices = {"a title or a header": True, "a word": False}
        return titles, reading.ask(f"{rows[titles]} may not be a word.", "header", choices)
    return titles, False


def _chosen(option: str, headers: dict[int, str], reading: Reading) -> int | None:
    """Return the column that an option gives, by its header or its number from 0."""
    choice = reading.options.get(option)
    if isinstance(choice, str):
        header = match_name(choice, list(filter(None, headers.values())), "column")
        return next(j for j in headers if headers[j] == header)
    if choice is not None and choice is not False and (type(choice) is not int or choice not in headers):
        raise Refusal(f"{option} must be a header or one of {listed(map(str, headers))}, not {shown(choice)}.")
    return None if choice is False else choice


def _are_like_counts(cells: Sequence[str], words: Sequence[str]) -> bool:
    """Tell whether numbers are unlike the words' lengths, and unlike ranks or codes."""
    if len(cells) < 3 or not all(cell.isdecimal() and len(cell) < 100 for cell in cells):
        return not re.fullmatch(r"\d+-.*", cells[0])
    numbers, different = list(map(int, cells)), len(set(cells))
    ranks = max(numbers) <= len(numbers) < 2 * different or (different > 2 and numbers == sorted(numbers))
    codes = different == len(cells) and len(set(map(len, cells))) == 1 and len(cells[0]) > 2
    return not (ranks or codes or numbers == list(map(len, words)))


def _find_columns(table: dict[int, Sequence[str]], headers: dict[int, str], reading: Reading) -> tuple[int, int | None]:
    """Return which column holds the words, and which the counts."""
    word, count = _chosen("word_column", headers, reading), _chosen("count_column", headers, reading)
    numbers = {j: _count_numbers(cells) for j, cells in table.items()}
    if word is None:
        headed = [j for j in table if headers[j] in _WORD and numbers[j] < len(table[j])]
        texts = headed[:1] or [j for j in table if not numbers[j] and any(table[j])]
        if len(texts) > 1:
            offers = " ".join(f"For {max(table[j])[:40]!r}, word_column={j}." for j in texts[:12])
            raise Refusal(f"Several columns hold text. Give each word a line, or choose one. {offers}")
        word = min(texts or table, key=lambda j: (headers[j] in _COUNT, numbers[j]))
    found = [j for j in table if j != word and headers[j] in _COUNT]
    if "count_column" in reading.options or len(found) == 1:
        return word, count if "count_column" in reading.options else found[0]
    ranks = [j for j in table if re.fullmatch(_RANK, headers[j]) or (j == 0 and not headers[j] and headers[word])]
    found = found or [j for j in reversed(table) if j != word and numbers[j] and j not in ranks]
    likely = [j for j in found if _are_like_counts(table[j], table[word])]
    if not found or (likely == found == found[:1] and not any(headers.values())):
        return word, found[0] if found else None
    choices = {f"counts in {headers[j] or f'column {j + 1}'}": headers[j] or j for j in likely + found}
    choices = choices | {"no counts": False} if likely else {"no counts": False} | choices
    reading.ask(f"Numbers such as {listed(table[found[0]][:3])} may not be counts.", "count_column", choices)
    return word, likely[0] if likely else None


def _tally(rows: list[Row], words: list[str], counts: list[Weight] | None, reading: Reading) -> dict[str, Weight]:
    """Return each word's count, and refuse a row that has no word."""
    tally: dict[str, Weight] = dict.fromkeys(words, 0 if counts else 1)
    for word, count in zip(words, counts or (), strict=False):
        tally[word] += count
    if len(tally) > MOST_WORDS:
        raise Refusal(f"There are {len(tally):,} words, and the limit is {MOST_WORDS:,}. Use fewer.")
    if counts and len(words) > 2 and words[-1].startswith(("total", "sum")) and 2 * counts[-1] == sum(counts):
        raise Refusal(f"{rows[-1]} adds up the others. Delete it.")
    for row, word in ((row, word) for row, word in zip(rows, words, strict=True) if not word.isalpha()):
        if not word or "\n" in word or ERROR.fullmatch(word.upper()):
            raise Refusal(f"{row} has no word. Mend it, or delete the row.")
        if not counts and "count_column" not in reading.options and re.search(rf"({_GAP})({_NUMBER})$", word):
            reading.ask(f"{row} ends in a number. Delete it, if a heading.", "count_column", {"a word": False})
    if merged := [word for word, times in Counter(words).items() if times > 1]:
        reading.notes.append(f"Merged repeats: {listed(merged)}.")
    return tally


def _read_words(rows: list[Row], reading: Reading) -> WordList:
    """Make the word list of a file's rows."""
    titles, headed = _find_top(rows, reading)
    if titles:
        reading.notes.append(f"Skipped above the words: {listed(map(str, rows[:titles]))}.")
    top, rows = rows[titles].cells if headed else [], rows[titles + headed :]
    if not rows:
        raise Refusal("There is a header but no words. Add some.")
    on_one_line = len(rows) == 1 and not top and not _count_numbers(rows[0].cells)
    if on_one_line and "word_column" not in reading.options:
        items = rows[0].filled if len(rows[0].filled) > 1 else rows[0].filled[0].split()
        rows = [Row(rows[0].number, [item]) for item in items]
    every = enumerate(zip_longest(*(row.cells for row in rows), fillvalue=""))
    table: dict[int, Sequence[str]] = {j: cells for j, cells in every if any(cells) or any(top[j : j + 1])}
    headers = {j: comparable(top[j]) if j < len(top) and len(top) > 1 else "" for j in table}
    if len(top) > 1 and max(table) >= len(top) and not reading.typed:
        raise Refusal(f"{max(rows, key=lambda row: len(row.filled))} has more cells than the header. Check it.")
    word, count = _find_columns(table, headers, reading)
    for j in (j for j in table if j not in (word, count) and any(table[j])):
        reading.notes.append(f"Left out {headers[j] or f'column {j + 1}'}, which has {max(table[j])[:40]!r}.")
    counts = None if count is None else read_weights(table[count], lambda i: str(rows[i]), reading)
    return WordList(_tally(rows, words_in_lower_case(table[word]), counts, reading), reading.notes)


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

    A file that could mean two things is refused, with the options that settle it. `word_column` and `count_column`
    each take a header or a number from 0, and count_column=False means no counts. docs/formats.md explains the others.
    """
    options = {name: value for name, value in locals().items() if name != "path"}
    with Reading(file_name(path), **options) as reading:
        rows, separator = read_rows(path, reading, most=MOST_WORDS, least_width=1)
        rows = _without_bullets(rows)
        words = _read_words(_split_lines(rows, separator, reading) if separator else rows, reading)
    announce(words.notes)
    return words
