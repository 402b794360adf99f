"""A table's cells as clean text, and its rows."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple, NoReturn

import numpy as np
import pandas as pd

from halving._checks.messages import Refusal
from halving._checks.wording import listed
from halving.reading.doubts import Reading
from halving.reading.form import quoted

MOST_CELLS = 6_000_000
SPARE_ROWS = 100  # for titles and a header, beyond the limit on faces or words
MOST_ROWS_QUOTED = 100
NESTED = "{…}"  # stands for a cell of JSON or of a frame that holds a record, or a list of lists

ERROR = re.compile(r"#[¡¿]?[A-ZÀ-ÝА-Я/0]{3,}[!?]|#N/?[ADV]|Err:\d{3}")  # a spreadsheet's, such as #REF! or #BEZUG!
DAMAGED = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffd]")  # a control character, or a lost letter
INVISIBLE = re.compile("[\ufeff\u200b\u00ad\u200e\u200f]")  # such as a soft hyphen or a space of no width
NOT_JAMO = re.compile("[^\u1100-\u11ff]+")  # all but single Korean letters, which composing would join into syllables


def cell_text(value: object) -> str:
    """Return a value as text, with single spaces and composed accents. A list has a line for each item."""
    if isinstance(value, str):
        if not value.isascii():
            value = NOT_JAMO.sub(lambda run: unicodedata.normalize("NFC", run[0]), INVISIBLE.sub("", value))
        return " ".join(value.rstrip("\0").split())
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if pd.api.types.is_scalar(value):
        return "" if pd.isna(value) else str(value).removesuffix(" 00:00:00")
    if isinstance(value, list | tuple | set | frozenset | np.ndarray) and all(map(pd.api.types.is_scalar, value)):
        items = [f"{item}\n" for item in map(cell_text, value) if item]
        return "".join(sorted(items) if isinstance(value, set | frozenset) else items)
    return NESTED


class Row(NamedTuple):
    """A row's number, as an editor or a spreadsheet shows it, and its cells. JSON's keys are row 0."""

    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    @property
    def is_json_keys(self) -> bool:
        return self.number == 0

    @property
    def quoted(self) -> str:
        """The row as a form cites it."""
        return f"row {self.number} ({quoted(', '.join(self.filled))})"

    def __str__(self) -> str:
        return f"Row {self.number} ({' '.join(', '.join(self.filled)[:60].split())})"


def clean_rows(numbered: Iterable[tuple[int, Sequence[object]]], most: int) -> list[Row]:
    """Return the rows that are not empty, and stop as soon as there are too many."""
    rows: list[Row] = []
    size = 0
    for number, values in numbered:
        size += len(values)
        if size > MOST_CELLS or len(rows) > most + SPARE_ROWS:
            raise Refusal(f"The file is too large: the limit is {most:,} rows and {MOST_CELLS:,} cells.")
        cells = ["" if value is None else cell_text(value) for value in values]
        if any(cells):
            rows.append(Row(number, cells))
    return rows


def ask_about_rows(odd: Sequence[Row], noun: str, reading: Reading) -> NoReturn:
    """Ask whether some rows that are unlike the rest are each a face, or a word, or are to be left out."""
    rows = listed((row.quoted for row in odd), most=MOST_ROWS_QUOTED)
    numbers = [row.number for row in odd]
    if len(odd) == 1:
        reading.stop_to_ask("skip_rows", [(numbers, f"{rows} is not a {noun}"), ([], "it is")])
    choices = [(numbers, f"{rows} are not {noun}s"), ([], "they all are")]
    reading.stop_to_ask("skip_rows", choices, "If only some are not, list those")
