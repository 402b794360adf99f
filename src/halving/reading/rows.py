"""From a file to its rows of cells, by what it holds, whatever its suffix."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from halving._checks.messages import Refusal
from halving._checks.wording import shown
from halving.reading.cells import Reading, cell_text
from halving.reading.text import PathLike, decode, read_bytes

MOST_CELLS = 6_000_000
SPARE_ROWS = 100  # for titles and a header, beyond the limit on faces or words
SEPARATORS = "\t;,|"  # in order of preference
Numbered = Iterable[tuple[int, list[object]] | tuple[int, list[str]]]


class Row(NamedTuple):
    """A row's number, as an editor or a spreadsheet shows it, and its cells."""

    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    def __str__(self) -> str:
        return f"Row {self.number} ({', '.join(self.filled)[:60]})"


def _split(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Yield each row's cells, with the number of the line that it starts on."""
    if '" ' in text:  # csv allows spaces before a quoted cell, but not after it
        text = re.sub(rf'((?:^|{re.escape(separator)}) *"(?:[^"]++|"")*+") *', r"\1", text, flags=re.MULTILINE)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    spaced, line = separator + " " in text.partition("\n")[0], 1
    between_cells = re.compile(re.escape(separator) + ("" if spaced else "(?! )"))  # or else ", " is prose
    try:
        for cells in reader:
            for j, cell in enumerate(cells if reader.line_num > line else ()):
                first, *others = (len(between_cells.findall(part)) for part in cell.split("\n"))
                if others and first >= len(cells) - 1 - j and others[-1] >= j:
                    raise csv.Error("a quoted cell holds whole rows")
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise Refusal(f"Row {line} has a stray or unclosed quote ({error}). Mend it.") from None


def _separator(text: str) -> str:
    """Return the separator that gives most rows one width. csv.Sniffer is misled by commas within values."""

    def even_rows(separator: str) -> int:
        widths: Counter[int] = Counter()
        with suppress(csv.Error):
            widths.update(map(len, islice(csv.reader(io.StringIO(text[:1_000_000]), delimiter=separator), 200)))
        return max((rows for width, rows in widths.items() if width > 1), default=0)

    return max(SEPARATORS, key=even_rows)


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Return a JSON object as a dict, where json itself would drop the first of two values for a key."""
    if len(record := dict(pairs)) < len(pairs):
        raise Refusal(f"The JSON repeats the key {Counter(key for key, _ in pairs).most_common(1)[0][0]!r}. Keep one.")
    return record


def _json_rows(text: str) -> Numbered:
    """Yield the keys of a JSON list of records as row 0, and then each record."""
    try:
        records = json.loads(text, object_pairs_hook=_without_repeats, parse_constant=str)
    except (json.JSONDecodeError, RecursionError) as error:
        raise Refusal(f"The JSON is not valid. {error}.") from None
    if isinstance(records, dict):
        lists = [value for value in records.values() if isinstance(value, list)]  # as in {"characters": [...]}
        records = lists[0] if len(lists) == 1 else [{"word": word, "count": count} for word, count in records.items()]
    records = [record if isinstance(record, dict) else {"word": record} for record in records]
    keys = list(dict.fromkeys(key for record in records for key in record))
    yield 0, keys
    yield from enumerate(([record.get(key) for key in keys] for record in records), 1)


def read_rows(path: PathLike, reading: Reading, *, most: int, least_width: int) -> tuple[list[Row], str]:
    """Return the rows that are not empty, and their separator, which is "" unless they are lines of text."""
    data, separator, skipped = read_bytes(path), "", reading.options.get("skip_rows", [])
    if not isinstance(skipped, list | tuple | range) or not all(isinstance(number, int) for number in skipped):
        raise Refusal(f"skip_rows must be a list of row numbers, such as [1, 12], not {shown(skipped)}.")
    if data.startswith(b"PK\x03\x04"):
        from halving.reading.workbook import workbook_rows  # openpyxl is slow to import

        numbered: Numbered = workbook_rows(data, reading, least_width)
    elif "sheet" in reading.options:
        raise Refusal("sheet= is for xlsx workbooks, and this is not one. Leave it out.")
    elif re.match(r"\s*(\[\s*[{\[\]\"'\d]|\{)", text := re.sub(r"(?m)^```\w* *$", "", decode(data, reading))):
        numbered = _json_rows(text)
    else:
        stated = re.match(r'(?i)"?sep=([^\n"])"?[,;\t]*(?=\n)', text)
        separator, reading.typed = stated[1] if stated else _separator(text), False
        numbered = _split(text[stated.end() :] if stated else text, separator)
    rows: list[Row] = []
    size = 0
    for number, values in numbered:
        size += len(values)
        if size > MOST_CELLS or len(rows) > most + SPARE_ROWS:
            raise Refusal(f"The file is too large: the limit is {most:,} rows and {MOST_CELLS:,} cells.")
        row = Row(number, list(map(cell_text, values)))
        if number in skipped:
            reading.notes.append(f"Skipped, as asked: {row}.")
        elif any(row.cells):
            rows.append(row)
    if not rows:
        raise Refusal("The table is empty. Save it again as xlsx, not Strict Open XML, or as CSV.")
    return rows, separator
