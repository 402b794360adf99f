"""From a file's rows to a word list: find where the words start, which column they are, and which the counts."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, zip_longest

from halving._checks.messages import Refusal, announce, listed, shown
from halving._checks.names import comparable, lower_case, match_name
from halving._checks.numbers import Weight
from halving._guesswho.cells import DAMAGED, ERROR, read_weights
from halving._guesswho.columns import NUMBERING, TOTAL
from halving._guesswho.doubts import Reading
from halving._reading.rows import Row, read_rows
from halving._reading.text import PathLike, file_name
from halving._search.word_lists import WordList
from halving._search.words import MOST_WORDS

_WORD = {"word", "words", "term", "token", "lemma", "mot", "mots", "wort", "palabra", "woord"}
_COUNT = {"count", "counts", "frequency", "freq", "weight", "probability", "occurrences", "n"}
_NUMBER = r"-?\.?\d[\d.,'e/+-]*%?|#[A-Z/0]+[!?]?"  # or a spreadsheet's error in its place
_OR_HEADER = f"{_NUMBER}|(?i:count|frequency)"
_GAP = r" [-–=:|>]+ | ?[=:] ?| \(?|(?<=\D)[^\w\s,.+'-]"
_LINES = [  # such as "7 elm 40", then "elm 40" or "elm=40", then "40 elm"
    re.compile(rf"(\d+\.?|(?i:rank)) ([^,]+) ({_OR_HEADER})"),
    re.compile(rf"([^,]+?)(?:{_GAP})({_OR_HEADER})\)?"),
    re.compile(rf"({_OR_HEADER}|\d+\))(?: ?[=:] ?| |(?<=\.)(?=\D))([^,]+)"),
]


def _split_lines(rows: list[Row], separator: str, reading: Reading) -> list[Row]:
    """Split lines such as "oak 50" into a word and a number, and take the flags off a spelling dictionary."""
    lines, sized = [separator.join(row.filled) for row in rows[:1000]], "".join(rows[0].cells).isdecimal()
    flagged = sum(bool(re.match(r"[^/]+/\S" if sized else r"[^/\d]*[^/A-Z]/[A-Z]+$", line)) for line in lines)
    if "word_column" not in reading.options and flagged >= (1 if sized else max(2, len(lines) / 3)):
        reading.notes.append("Read as a Hunspell dictionary, without the flags. To keep them, pass word_column=0.")
        return [Row(row.number, re.split(r"(?<!\\)/| \w\w:", row.cells[0])[:1]) for row in rows[sized:]]
    for pattern in _LINES if separator == "," or len(rows[-1].filled) == 1 else ():  # a comma may be in a number
        if 2 * sum(bool(pattern.fullmatch(line[:200])) for line in lines) > len(lines):
            found = (pattern.fullmatch(separator.join(row.filled)) for row in rows)
            return [Row(row.number, list(m.groups())) if m else row for row, m in zip(rows, found, strict=True)]
    return rows


def _has_number(row: Row) -> bool:
    return any(re.fullmatch(f"({_NUMBER})[)]?", cell.replace(" ", "")) for cell in row.cells)


def _find_top(rows: list[Row], reading: Reading) -> tuple[int, bool]:
    """Return how many titles there are, and whether a header follows them."""
    header = reading.options.get("header")
    named = {comparable(c) for c in map(reading.options.get, ["word_column", "count_column"]) if isinstance(c, str)}
    if header is False or not rows[0].number:  # JSON's keys are row 0
        return 0, not rows[0].number
    gaps = [i for i, (above, row) in enumerate(pairwise(rows[:1000]), 1) if row.number > above.number + 1]
    for i, row in enumerate(rows[:20]):
        cells = set(map(comparable, row.cells))
        known = cells & named or (cells & (_WORD | _COUNT) and len(cells) > 1 and not _has_number(row))
        if known and (i in gaps or not any(map(_has_number, rows[:i]))):
            return i, True
    phrases = [not _has_number(row) and bool(re.search(" |:$", ",".join(row.filled))) for row in rows[:1000]]
    start = gaps[0] if gaps and gaps[0] <= 5 else 0
    plain = 2 * sum(phrases[start or 1 :]) < len(phrases[start or 1 :]) or len(rows) == start + 1
    titles = start if plain and all(phrases[:start]) and 2 * len(gaps) < len(rows) + 1 else 0
    first, below = rows[titles], rows[titles + 1 : titles + 2]
    over_counts = not _has_number(first) and "n/a" not in map(comparable, first.cells) and any(map(_has_number, below))
    lone = comparable(" ".join(first.filled)) in _WORD
    if header or named:
        return titles, not titles or over_counts or lone or len(first.filled) > 1
    stands_out = below and not titles and len(first.filled) == 1 and (gaps == [1] or (plain and phrases[0]))
    if over_counts or lone or (stands_out and not _has_number(first)):
        choices = {"a title or a header": True, "a word": False}
        return titles, reading.ask(f"{first} may not be a word.", "header", choices)
    return titles, False


def _chosen(option: str, headers: dict[int, str], reading: Reading) -> int | None:
    """Return the column that an option gives, by its header or its number from 0."""
    choice = reading.options.get(option)
    if isinstance(choice, str):
        header = match_name(choice, list(filter(None, headers.values())), "column")
        return next(j for j in headers if headers[j] == header)
    if choice is None or (choice is False and option == "count_column"):
        return None
    if type(choice) is not int or choice not in headers:
        raise Refusal(f"{option} must be a header or one of {listed(map(str, headers))}, not {shown(choice)}.")
    return choice


def _may_not_be_counts(cells: Sequence[str], words: Sequence[str]) -> bool:
    """Tell whether numbers look like the words' lengths, or like ranks or codes."""
    if len(cells) < 3 or not all(cell.isdecimal() and len(cell) < 100 for cell in cells):
        return bool(re.match(r"\d+-\d", cells[0]))
    numbers, different = list(map(int, cells)), len(set(cells))
    ranks = max(numbers) <= len(numbers) < 2 * different or (different > 2 and numbers == sorted(numbers))
    codes = different == len(cells) and len(set(map(len, cells))) == 1 and len(cells[0]) > 2
    return ranks or bool(codes and numbers != sorted(numbers)[::-1]) or numbers == list(map(len, words))


def _find_columns(table: dict[int, Sequence[str]], headers: dict[int, str], reading: Reading) -> tuple[int, int | None]:
    """Return which column holds the words, and which the counts."""
    word, count = _chosen("word_column", headers, reading), _chosen("count_column", headers, reading)
    numbers = {j: sum(_has_number(Row(0, [cell])) for cell in cells[:1000]) for j, cells in table.items() if j != count}
    texts = [j for j in numbers if headers[j] in _WORD and numbers[j] < len(table[j][:1000])]
    texts = texts[:1] or [j for j in numbers if not numbers[j] and any(table[j])]
    if word is None and len(texts) > 1:
        problem = f"Several columns hold text: {listed(repr(max(table[j])) for j in texts)}."
        raise Refusal(f"{problem} Choose one, as in word_column={texts[0]}, or put each word on its own line.")
    if word is None:
        word = min(texts or numbers or table, key=lambda j: (headers[j] in _COUNT, numbers.get(j, 0)))
    if word == count:
        raise Refusal("The words and the counts are the same column. Change word_column= or count_column=.")
    if "count_column" in reading.options:
        return word, count
    numbering = [j for j in table if re.fullmatch(f"{NUMBERING}|rank|rang", headers[j]) or table[j][0] in ("1.", "1)")]
    found = [j for j in table if j != word and headers[j] in _COUNT]
    if len(found) == 1 and (headers[found[0]] != "n" or not _may_not_be_counts(table[found[0]], table[word])):
        return word, found[0]
    numbering += [0] if any(headers.values()) and not headers.get(0) else []  # as pandas saves its index
    found = found or [j for j in numbers if j != word and numbers[j] and j not in numbering]
    likely = [j for j in sorted(found, key=lambda j: j < word) if not _may_not_be_counts(table[j], table[word])]
    if not found or (len(found) == 1 and likely and not any(headers.values())):
        return word, found[0] if found else None
    choices = {f"counts in {headers[j] or f'column {j + 1}'}": headers[j] or j for j in likely + found}
    choices = choices | {"no counts": False} if likely else {"no counts": False} | choices
    reading.ask(f"Numbers such as {listed(table[found[0]][:3])} may not be counts.", "count_column", choices)
    return word, likely[0] if likely else None


def _tally(rows: list[Row], words: list[str], counts: list[Weight] | None, reading: Reading) -> dict[str, Weight]:
    """Return each word's count, and note what is merged or odd."""
    tally: dict[str, Weight] = dict.fromkeys(words, 0 if counts else 1)
    for word, count in zip(words, counts or (), strict=False):
        tally[word] += count
    if len(tally) > MOST_WORDS:
        raise Refusal(f"There are {len(tally):,} words, and the limit is {MOST_WORDS:,}. Use fewer.")
    if counts and len(words) > 2 and re.fullmatch(f"({TOTAL}):?", words[-1]) and 2 * counts[-1] == sum(counts):
        skipped = [*reading.options.get("skip_rows", []), rows[-1].number]
        reading.ask(f"{rows[-1]} adds up the others.", "skip_rows", {"a total": skipped})
    odd = {row: word for row, word in enumerate(words) if not word.isalpha()}
    for i, word in odd.items():
        if not word or "\n" in word or ERROR.fullmatch(word.upper()):
            raise Refusal(f"{rows[i]} has no word. Mend it, or delete the row.")
        if not counts and "count_column" not in reading.options and re.search(rf"({_GAP})({_NUMBER})$", word):
            problem = f"{rows[i]} seems to have a count. Give every word one, or none."
            reading.ask(problem, "count_column", {"a number that is part of the word": False})
    findings = {
        "Merged repeats": [word for word, times in Counter(words).items() if times > 1],
        "Kept, though a count of 0 is never the secret": [word for word, count in tally.items() if not count],
        "Kept as written": [repr(w) for w in odd.values() if DAMAGED.search(w) or re.search('[:;,=|#"*]|^- | .* ', w)],
    }
    reading.notes += [f"{finding}: {listed(items)}." for finding, items in findings.items() if items]
    return tally


def _read_words(rows: list[Row], reading: Reading) -> WordList:
    titles, headed = _find_top(rows, reading)
    if titles:
        reading.notes.append(f"Skipped above the words: {listed(map(str, rows[:titles]))}.")
    top, rows = rows[titles].cells if headed else [], rows[titles + headed :]
    if not rows:
        raise Refusal("There is a header but no words. Add some.")
    if len(rows) == 1 and not (top or _has_number(rows[0]) or "word_column" in reading.options):  # all on one line
        items = rows[0].filled if len(rows[0].filled) > 1 else rows[0].filled[0].split()
        rows = [Row(rows[0].number, [item]) for item in items]
    every = enumerate(zip_longest(*(row.cells for row in rows), fillvalue=""))
    table: dict[int, Sequence[str]] = {j: cells for j, cells in every if any(cells) or any(top[j : j + 1])}
    headers = {j: comparable(top[j]) if j < len(top) and len(top) > 1 else "" for j in table}
    if len(top) > 1 and max(table) >= len(top) and not reading.typed:
        raise Refusal(f"{max(rows, key=lambda row: len(row.filled))} has more cells than the header. Check it.")
    word, count = _find_columns(table, headers, reading)
    for j in sorted(table.keys() - {word, count}):
        reading.notes.append(f"Left out {headers[j] or f'column {j + 1}'}, which has {max(table[j])[:40]!r}.")
    counts = None if count is None else read_weights(table[count], lambda i: str(rows[i]), reading)
    return WordList(_tally(rows, list(map(lower_case, table[word])), counts, reading), reading.notes)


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
        words = _read_words(_split_lines(rows, separator, reading) if separator else rows, reading)
    announce(words.notes)
    return words
