"""From an xlsx workbook to the cells of one sheet, as its owner sees them."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import openpyxl
from openpyxl.utils import get_column_letter
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import WorkSheetParser

from halving._checks.messages import Refusal, listed, shown
from halving._checks.names import NameIndex
from halving._checks.numbers import as_integer
from halving._reading.cells import Grid, check_extent, clean_rows, with_name

MOST_UNZIPPED_BYTES = 200_000_000
_UNREADABLE = "This is a damaged workbook, or not a plain xlsx one. Save it again as an Excel Workbook or as CSV."

Values = dict[int, dict[int, object]]  # row number -> column number -> value


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # openpyxl raises errors of every type for XML that it does not expect
        raise Refusal(f"{_UNREADABLE} ({type(error).__name__} in openpyxl)") from None


def _parser(sheet: Any, *, formulas: bool = False) -> Any:
    """Return the parser behind openpyxl's worksheets, which streams cells and then knows the merged and hidden ones.

    A read-only worksheet drops those facts, and a full one builds every cell before its size can be refused.
    """
    dates = {name: getattr(sheet.parent, f"_{name}") for name in ("date_formats", "timedelta_formats")}
    return WorkSheetParser(sheet._get_source(), sheet._shared_strings, not formulas, sheet.parent.epoch, **dates)


def _rows(parser: Any) -> Iterator[tuple[int, list[dict[str, Any]]]]:
    with _refusing_damage():
        yield from parser.parse()


def _has_row(sheet: Any, width: int) -> bool:
    return any(sum(cell["value"] is not None for cell in cells) >= width for _, cells in _rows(_parser(sheet)))


def _choose_sheet(sheets: list[Any], wanted: str | int | None) -> tuple[Any, list[str]]:
    """Return the sheet to read, and a notice of any others that we passed over."""
    titles = [sheet.title for sheet in sheets]
    if wanted is not None:
        index = NameIndex(titles, "sheet").place(wanted) if isinstance(wanted, str) else as_integer(wanted)
        if index is None or not 0 <= index < len(titles):
            raise Refusal(f"There is no sheet {shown(wanted)}. Count from 0, or name one of: {listed(titles)}.")
        return sheets[index], []
    filled = [sheet for sheet in sheets if sheet.sheet_state == "visible" and _has_row(sheet, 1)]
    tables = [sheet for sheet in filled if _has_row(sheet, 2)] or filled or sheets[:1]
    if len(tables) > 1:
        raise Refusal(f"Several sheets hold a table: {listed(s.title for s in tables)}. Choose one with sheet=.")
    return tables[0], [f"Left out the sheet {s.title!r}. Choose one with sheet=." for s in filled if s not in tables]


def _refuse_unsaved_formulas(sheet: Any, blanks: set[tuple[int, int]]) -> None:
    remedy = "Open and save the workbook in a spreadsheet program, or store the cell as text"
    for number, cells in _rows(_parser(sheet, formulas=True)) if blanks else ():
        for cell in cells:
            if cell["data_type"] == "f" and (number, cell["column"]) in blanks:
                formula = cell["value"] if isinstance(cell["value"], str) else getattr(cell["value"], "text", "=TABLE")
                name = next((c["value"] for c in cells if c["data_type"] == "s" and c["value"]), "")
                place = f"{with_name(f'Row {number}', name)}, column {cell['column']}"
                raise Refusal(f"{place}: the formula {formula!r} has no saved result. {remedy}.")


def _spread_merged(values: Values, parser: Any, width: int) -> None:
    """Give every cell of a merged range the value that it shows, except in a title."""
    for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
        left, top, right, bottom = merged.bounds
        if len(values.get(top, ())) > 1 and left in values[top]:
            for row in filter(None, map(values.get, range(top, bottom + 1))):
                row.update(dict.fromkeys(range(left, min(right, width) + 1), values[top][left]))


def _hidden_notes(values: Values, parser: Any) -> tuple[str, ...]:
    def is_hidden(attributes: dict[str, str]) -> bool:
        return attributes.get("hidden") in ("1", "true")

    used = sorted({j for row in values.values() for j in row})
    spans = [(int(c["min"]), int(c.get("max", c["min"]))) for c in parser.column_dimensions.values() if is_hidden(c)]
    hidden = [f"column {get_column_letter(j)}" for j in used if any(first <= j <= last for first, last in spans)]
    hidden += [f"row {number}" for number in values if is_hidden(parser.row_dimensions.get(str(number), {}))]
    remedy = "Delete any that do not belong, or leave a board's column out with columns= and the kind 'skip'."
    return (f"Read although hidden in the workbook: {listed(hidden)}. {remedy}",) if hidden else ()


def _read_sheet(sheet: Any, notes: list[str], most_rows: int) -> Grid:
    parser, width = _parser(sheet), 0
    values: Values = {}
    blanks: set[tuple[int, int]] = set()  # a formula's result of "" is no blank: it has the type "str"
    for number, cells in _rows(parser):
        blanks |= {(number, cell["column"]) for cell in cells if cell["value"] is None and cell["data_type"] != "str"}
        if row := {cell["column"]: cell["value"] for cell in cells if cell["value"] is not None}:
            values[number] = {j: unescape(value) if isinstance(value, str) else value for j, value in row.items()}
            width = max(width, *row)
        check_extent(rows=len(values), most_rows=most_rows, cells=width * len(values))
    _refuse_unsaved_formulas(sheet, blanks)
    if not values:
        raise Refusal("The sheet is empty, or in Strict Open XML. Save it again as an Excel Workbook or as CSV.")
    _spread_merged(values, parser, width)
    rows = clean_rows((number, [row.get(j, "") for j in range(1, width + 1)]) for number, row in values.items())
    return Grid(rows, notes=(*notes, *_hidden_notes(values, parser)))


def read_workbook(data: bytes, sheet: str | int | None, *, most_rows: int) -> Grid:
    """Read the named or numbered sheet, or the only visible one that holds a table."""
    with _refusing_damage():
        unzipped = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
    if unzipped > MOST_UNZIPPED_BYTES:
        raise Refusal(f"The workbook unzips to over {MOST_UNZIPPED_BYTES // 10**6} MB, the limit. Save it as CSV.")
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")  # about styles and extensions, which are not read
        with _refusing_damage():
            sheets = openpyxl.load_workbook(io.BytesIO(data), read_only=True).worksheets
        if not sheets:  # as with Strict Open XML
            raise Refusal(_UNREADABLE)
        return _read_sheet(*_choose_sheet(sheets, sheet), most_rows)
