"""A grid of cells as clean text, whatever format it came from, and the limits on its size."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from halving._checks.messages import Refusal, listed

MOST_CELLS = 6_000_000
SPARE = 100  # rows for titles and a header, and columns for names and ids, beyond a board's or a word list's limits

_INVISIBLE = re.compile("[\ufeff\u200b\u00ad\u200e\u200f]|\x00+$")
_DAMAGED = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffd]")
_SPREADSHEET_ERROR = re.compile(r"#(N/A|NAME\?|(DIV/0|NULL|NUM|REF|VALUE|SPILL|CALC)!)")


class Nested(str):
    """The text of a cell that holds more than one value. `items` has them if they are a flat list."""

    items: list[str] | None = None


@dataclass(frozen=True)
class Row:
    """A row's cells, and its number as an editor or a spreadsheet shows it."""

    number: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))

    @property
    def extent(self) -> str:
        return f"Row {self.number} has {len(self.cells)} cells ({listed(map(repr, self.cells), most=4)})"

    def where(self, column: int, name: str) -> str:
        """Name the place of a cell, for a message."""
        return f"{with_name(f'Row {self.number}', name)}, column {column + 1}"

    def cell(self, column: int) -> str:
        """Return a cell, which is blank past the end of a short row."""
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Grid:
    """The rows of a file that are not empty."""

    rows: list[Row]
    separator: str | None = None  # None where the format keeps cells apart by itself
    records: bool = False  # from JSON, so the first row holds the keys
    notes: tuple[str, ...] = ()


def cell_text(value: object) -> str:
    """Return a value as text with single spaces and composed accents. A missing value is the empty text."""
    if isinstance(value, str):
        if value.isascii() and (value.isalnum() or not value):  # the usual case, kept quick
            return value
        return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", value)).split())
    if pd.api.types.is_scalar(value):
        if pd.isna(value):
            return ""
        return str(int(value) if isinstance(value, float) and value.is_integer() else value).removesuffix(" 00:00:00")
    if isinstance(value, np.ndarray):
        return cell_text(value.tolist())
    if not isinstance(value, list | tuple | set | frozenset) or not all(map(pd.api.types.is_scalar, value)):
        return Nested(value)
    items = list(filter(None, map(cell_text, value)))
    if isinstance(value, set | frozenset):
        items.sort()
    cell = Nested(", ".join(items))
    cell.items = items
    return cell


def flaw(cell: str) -> str | None:
    """Say why a cell cannot be read, if it cannot."""
    if isinstance(cell, Nested) and cell.items is None:
        return "is nested. Give each attribute a column"
    if _DAMAGED.search(cell):
        return "holds a control character or a damaged letter. Retype it, or pass encoding= for a text file"
    return "is a spreadsheet error. Mend the formula" if _SPREADSHEET_ERROR.fullmatch(cell) else None


def with_name(place: str, name: str) -> str:
    """Return "Row 8 (Avo)". A number alone is not enough, since some viewers do not count the header."""
    return f"{place} ({name[:40]})" if name and name.isprintable() and not place.endswith(repr(name)) else place


def clean_rows(numbered: Iterable[tuple[int, Iterable[object]]]) -> list[Row]:
    """Turn every cell into text, and drop the empty rows."""
    rows = (Row(number, list(map(cell_text, values))) for number, values in numbered)
    return [row for row in rows if any(row.cells)]


def used_columns(rows: Iterable[Row]) -> list[int]:
    """Return the indexes of the columns that are not empty."""
    return sorted({j for row in rows for j, cell in enumerate(row.cells) if cell})


def check_extent(*, rows: int = 0, most_rows: int = 0, cells: int = 0) -> None:
    """Refuse a file with too many rows or cells, before the work of cleaning them."""
    if rows > most_rows + SPARE:
        raise Refusal(f"There are too many rows: the limit is {most_rows:,}. Use fewer.")
    if cells > MOST_CELLS:
        raise Refusal(f"The file has more than {MOST_CELLS:,} cells, which is the limit. Use fewer.")
