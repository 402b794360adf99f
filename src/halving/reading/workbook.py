"""From an xlsx workbook to the rows of one sheet, as its owner sees them."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.utils.escape import unescape

from halving._checks.messages import Refusal
from halving._checks.names import match_name
from halving._checks.wording import listed
from halving.reading.cells import Reading

MOST_UNZIPPED_BYTES = 200_000_000
MOST_ROWS_IN_FULL = 6_000  # a longer sheet is only streamed, which gives its values and not its layout


def _choose_sheet(book: Any, reading: Reading, least_width: int) -> Any:
    """Return the sheet that was asked for, or the only visible one that could hold the table."""
    titles, heights = [sheet.title for sheet in book.worksheets], {}
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # some programs store a wrong size
        rows = islice(sheet.values if sheet.sheet_state == "visible" else (), 1_000)
        heights[sheet.title] = sum(len(row) - row.count(None) >= least_width for row in rows)
    tables = sorted(filter(heights.get, titles), key=lambda title: -heights[title]) or [titles[0]]
    wanted = reading.options.get("sheet", tables[0])
    if len(tables) > 1 and "sheet" not in reading.options:
        reading.ask("Several sheets hold something.", "sheet", {title: title for title in tables})
    return book[titles[wanted] if type(wanted) is int and wanted < len(titles) else match_name(wanted, titles, "sheet")]


def _apply_layout(rows: dict[int, list[Any]], sheet: Any, reading: Reading) -> None:
    """Spread each merged cell's value, refuse a formula with no saved result, and note what is hidden."""
    for number, cells in rows.items():
        for j, cell in enumerate(cells, 1):  # a saved result of "" is None too, but has the type "str"
            if cell.value is None and cell.data_type != "str" and sheet.cell(number, j).data_type == "f":
                raise Refusal(f"Row {number}, column {j}: a formula has no saved result. Open the file and save it.")
    for merged in sheet.merged_cells.ranges:
        left, top, right, bottom = merged.bounds
        if sum(cell.value is not None for cell in rows.get(top, ())) > 1:  # or else it is a title
            for cells in (rows[number] for number in rows if top <= number <= bottom):
                cells += [EMPTY_CELL] * (right - len(cells))
                cells[left - 1 : right] = [rows[top][left - 1]] * (right - left + 1)
    hidden = [f"column {letter}" for letter, column in sheet.column_dimensions.items() if column.hidden]
    if hidden := hidden + [f"row {number}" for number in rows if sheet.row_dimensions[number].hidden]:
        reading.notes.append(f"Read although hidden in the workbook: {listed(hidden)}.")


def workbook_rows(data: bytes, reading: Reading, least_width: int) -> Iterator[tuple[int, list[object]]]:
    """Yield each row's number and values."""
    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MOST_UNZIPPED_BYTES:
            raise Refusal(f"The workbook unzips to over {MOST_UNZIPPED_BYTES // 10**6} MB, the limit. Save it as CSV.")
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # about styles, which are not read
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheet = _choose_sheet(book, reading, least_width)
            stream = ((number, list(cells)) for number, cells in enumerate(sheet.rows, 1) if cells)
            rows = dict(islice(stream, MOST_ROWS_IN_FULL))
            if len(rows) < MOST_ROWS_IN_FULL:
                _apply_layout(rows, openpyxl.load_workbook(io.BytesIO(data))[sheet.title], reading)
        for part in rows.items(), stream:
            for number, cells in part:
                yield number, [unescape(cell.value) if isinstance(cell.value, str) else cell.value for cell in cells]
    except Refusal:
        raise
    except Exception:  # openpyxl raises errors of every type for XML that it does not expect
        raise Refusal("This is damaged, or not a plain xlsx workbook. Save it again as xlsx or CSV.") from None
