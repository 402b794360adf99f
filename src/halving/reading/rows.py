"""From a file's bytes to its rows of cells, by what it holds, whatever its suffix."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from halving._checks.messages import Refusal
from halving._checks.wording import listed
from halving.reading.cells import Row, clean_rows
from halving.reading.doubts import Reading
from halving.reading.records import json_rows
from halving.reading.text import decode

SEPARATORS = "\t;,|"  # in order of preference
ZIP = b"PK\x03\x04"  # how a workbook starts

CODE_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)  # ```csv, round a table that was copied from a chat
MARKDOWN_RULE = re.compile(r"^\|?( *:?-+:? *\|)+ *:?-+:? *\|? *$", re.MULTILINE)  # |---|---|, under its header
JSON_START = re.compile(r"\s*(//.*\s*)?(\[\s*[{\[\]\"'\d]|\{)")  # [{ or [" or {, perhaps after a comment
STATED_SEPARATOR = re.compile(r'"?sep=([^\n"])"?[,;\t]*(?=\n)', re.IGNORECASE)  # Excel's first line, sep=;


def _separator(text: str) -> str:
    """Return the separator that gives most rows one width. csv.Sniffer is misled by commas within values."""

    def even_rows(separator: str) -> int:
        widths: Counter[int] = Counter()
        with suppress(csv.Error):
            widths.update(map(len, islice(csv.reader(io.StringIO(text[:1_000_000]), delimiter=separator), 200)))
        return max((rows for width, rows in widths.items() if width > 1), default=0)

    return max(SEPARATORS, key=even_rows)


def _without_spaces_after_quotes(text: str, separator: str) -> str:
    """Turn `"Ada" ,` into `"Ada",`. The csv module allows spaces before a quoted cell, but not after it."""
    quoted_cell = rf'(?:^|{re.escape(separator)}) *"(?:[^"]++|"")*+"'
    padding = rf"(?: +(?={re.escape(separator)}|$))?"
    return re.sub(rf"({quoted_cell}){padding}", r"\1", text, flags=re.MULTILINE) if '" ' in text else text


def _swallows_rows(cells: list[str], between_cells: re.Pattern[str]) -> bool:
    """Tell whether a cell of several lines holds the end of one row and the start of another: two stray quotes."""
    for place, cell in enumerate(cells):
        first, *others = (len(between_cells.findall(line)) for line in cell.split("\n"))
        cells_after = len(cells) - 1 - place
        if others and first >= cells_after and others[-1] >= place:
            return True
    return False


def _split(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Yield each row's cells, with the number of the line that it starts on."""
    text = _without_spaces_after_quotes(text, separator)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    is_spaced = separator + " " in text.partition("\n")[0]
    between_cells = re.compile(re.escape(separator) + ("" if is_spaced else "(?! )"))  # or else ", " is prose
    line = 1
    try:
        for cells in reader:
            if reader.line_num > line and _swallows_rows(cells, between_cells):
                raise csv.Error("a quoted cell holds whole rows")
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise Refusal(f"Row {line} has a stray or unclosed quote. Mend it.") from None


def _text_rows(text: str, most: int) -> tuple[list[Row], str]:
    """Return the rows of CSV or the like, and their separator."""
    if stated := STATED_SEPARATOR.match(text):
        return clean_rows(_split(text[stated.end() :], stated[1]), most), stated[1]
    separator = _separator(text)
    return clean_rows(_split(text, separator), most), separator


def _all_rows(data: bytes, noun: str, most: int, reading: Reading) -> tuple[list[Row], str]:
    if data.startswith(ZIP):
        from halving.reading.workbook import workbook_rows  # here, because openpyxl is slow to import

        return workbook_rows(data, most, 2 if noun == "face" else 1, reading), ""
    text = CODE_FENCE.sub("", decode(data, reading))
    text = MARKDOWN_RULE.sub("", text)
    if JSON_START.match(text):
        return clean_rows(json_rows(text, noun, reading), most), ""
    if "sheet" in reading.options:
        raise Refusal("sheet= is for xlsx workbooks, and this is not one. Leave it out.")
    reading.typed = False
    return reading.once(_text_rows, text, most)


def read_rows(data: bytes, noun: str, most: int, reading: Reading) -> tuple[list[Row], str]:
    """Return the rows that are neither empty nor skipped, and their separator, which is "" for JSON or a workbook.

    Each row should be one `noun`, "face" or "word", and there may be `most` of them.
    """
    rows, separator = _all_rows(data, noun, most, reading)
    if not rows:
        advice = "Save it again as xlsx, not Strict Open XML, or as CSV." if data.startswith(ZIP) else "Fill it in."
        raise Refusal(f"The table is empty. {advice}")

    skip = set(reading.options.get("skip_rows", []))
    if skipped := [str(row) for row in rows if row.number in skip]:
        reading.notes.append(f"Skipped, as asked: {listed(skipped)}.")
        rows = [row for row in rows if row.number not in skip]
    if not rows:
        raise Refusal(f"skip_rows leaves no {noun}s.")
    return rows, separator
