"""From text to cells: split at a separator, or read as JSON."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from halving._checks.messages import Refusal
from halving._reading.cells import SPARE, Grid, Row, check_extent, clean_rows

SEPARATORS = "\t;,"  # in order of preference: a comma is the likeliest to be part of a value


def _split(text: str, separator: str, *, strict: bool) -> Iterator[tuple[int, list[str]]]:
    """Yield each row's cells, with the number of the line that it starts on."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            start = text.split("\n", line)[line - 1][:60]
            raise Refusal(f"Row {line}: {start!r} has a stray or unclosed quote ({error}). Mend it.") from None


def _likeliest_separator(text: str) -> str:
    """Return the separator that gives most rows one width. csv.Sniffer is misled by commas within values."""

    def even_rows(separator: str) -> int:
        widths = Counter(len(cells) for _, cells in islice(_split(text[:1_000_000], separator, strict=False), 200))
        return max((rows for width, rows in widths.items() if width > 1), default=0)

    return max(SEPARATORS, key=even_rows)


def _refuse_swallowed_rows(rows: list[tuple[int, list[str]]], separator: str, *, spaced: bool) -> None:
    """Refuse a quoted cell of several lines if, but for the quotes, each of them would be a whole row."""
    # A comma with a space after it is prose, unless the file's own separators have one.
    between_cells = re.compile(re.escape(separator) + ("" if spaced else "(?! )"))
    for line, cells in rows:
        for j, cell in enumerate(cells if "\n" in "".join(cells) else ()):
            first, *others = (len(between_cells.findall(part)) for part in cell.split("\n"))
            if others and first >= len(cells) - 1 - j and others[-1] >= j:
                problem = f"{Row(line, cells).where(j, cells[0])}: a stray quote makes {cell[:60]!r} swallow a row"
                raise Refusal(f"{problem}. Remove the quote or, if this is one cell, its line breaks.")


def read_delimited(text: str, most_rows: int) -> Grid:
    """Split text at commas, semicolons or tabs, or at the separator that a first line such as sep=| states."""
    if stated := re.match(r'"?sep=([^\n"])"?[,;\t]*(?=\n)', text, flags=re.IGNORECASE):
        separator, text = stated[1], text[stated.end() :]
    else:
        separator = _likeliest_separator(text)
    check_extent(cells=text.count(separator) + text.count("\n"))
    if '" ' in text:  # csv allows spaces before a quoted cell, but not after it
        text = re.sub(rf'((?:^|{re.escape(separator)}) *"(?:[^"]++|"")*+") *', r"\1", text, flags=re.MULTILINE)
    filled = ((line, cells) for line, cells in _split(text, separator, strict=True) if "".join(cells).strip())
    rows = list(islice(filled, most_rows + SPARE + 1))
    check_extent(rows=len(rows), most_rows=most_rows)
    _refuse_swallowed_rows(rows, separator, spaced=separator + " " in text.lstrip().partition("\n")[0])
    return Grid(clean_rows(rows), separator)


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    for key, count in Counter(key for key, _ in pairs).most_common(1):
        if count > 1:
            raise Refusal(f"A JSON record repeats the key {key!r}: {dict(pairs[:3])}. Keep one.")
    return dict(pairs)


def read_json(text: str, most_rows: int, words: bool) -> Grid:
    """Read a JSON list of records. Rows are numbered as the records are, and a missing key is a blank."""
    try:
        records = json.loads(text, object_pairs_hook=_without_repeats, parse_constant=str)
    except json.JSONDecodeError as error:
        raise Refusal(f"The JSON is not valid at line {error.lineno}, column {error.colno}: {error.msg}.") from None
    except RecursionError:
        records = None
    if isinstance(records, dict):
        if len(records) == 1 and isinstance(inner := next(iter(records.values())), list):
            records = inner  # wrapped, as in {"characters": [...]}
        elif words:
            records = [{"word": word, "count": count} for word, count in records.items()]
    if words and isinstance(records, list):
        records = [{"word": record} if isinstance(record, str) else record for record in records]
    if not isinstance(records, list) or not all(isinstance(record, dict) for record in records):
        example = '{"word": "ant", "count": 3}' if words else '{"name": "Ada", "hat": true}'
        raise Refusal(f"The JSON must be a list of flat records, such as [{example}].")
    keys = list(dict.fromkeys(key for record in records for key in record))
    check_extent(rows=len(records), most_rows=most_rows, cells=len(keys) * len(records))
    return Grid(clean_rows(enumerate([keys, *(map(record.get, keys) for record in records)])), records=True)
