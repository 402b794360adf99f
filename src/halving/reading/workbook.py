"""From an xlsx workbook to the rows of one sheet, as its owner sees them."""

import io
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any
from xml.etree import ElementTree

import openpyxl
from openpyxl.utils import get_column_letter, range_boundaries
from openpyxl.utils.escape import unescape
from openpyxl.xml.constants import SHEET_MAIN_NS

from halving._checks.messages import Refusal
from halving._checks.names import match_name
from halving._checks.wording import listed, shown
from halving.reading.cells import Row, clean_rows
from halving.reading.doubts import Reading
from halving.reading.form import quoted

MOST_UNZIPPED_BYTES = 200_000_000
XML = "{" + SHEET_MAIN_NS + "}"  # how each tag of a sheet starts


@dataclass
class Layout:
    """What a sheet's values do not show."""

    merged: list[tuple[int, int, int, int]] = field(default_factory=list)  # left, top, right and bottom, from 1
    hidden_columns: list[int] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)
    unsaved: list[tuple[int, str]] = field(default_factory=list)  # the row and name of each formula with no result


@contextmanager
def _refusing_damage() -> Iterator[None]:
    """Turn openpyxl's errors, which are of every type, into a refusal. Its warnings are about styles."""
    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            yield
    except Refusal:
        raise
    except Exception:
        raise Refusal("This is damaged, or not a plain xlsx workbook. Save it again as xlsx or CSV.") from None


def _open(data: bytes) -> list[Any]:
    """Return a workbook's sheets, which are read only as they are needed."""
    if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MOST_UNZIPPED_BYTES:
        raise Refusal(f"The workbook unzips to over {MOST_UNZIPPED_BYTES // 10**6} MB, the limit. Save it as CSV.")
    sheets = list(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets)
    if not sheets:
        raise Refusal("No sheet can be read. Save it again as xlsx, not Strict Open XML, or as CSV.")
    for sheet in sheets:
        sheet.reset_dimensions()  # some programs store a wrong size
    return sheets


def _first_row(sheet: Any, least_width: int) -> str:
    """Return the first row of a visible sheet that is wide enough to belong to a table, or "" if there is none."""
    for values in sheet.values if sheet.sheet_state == "visible" else ():
        filled = [str(value) for value in values if value is not None]
        if len(filled) >= least_width:
            return ", ".join(filled)
    return ""


def _choose_sheet(sheets: Sequence[Any], least_width: int, reading: Reading) -> Any:
    """Return the sheet that was asked for, or the only visible one that could hold the table."""
    by_title = {sheet.title: sheet for sheet in sheets}
    if "sheet" not in reading.options:
        with _refusing_damage():
            starts = {title: start for title, sheet in by_title.items() if (start := _first_row(sheet, least_width))}
        if len(starts) <= 1:
            return by_title[next(iter(starts or by_title))]
        choices = [(title, f"the table starts {quoted(start)}") for title, start in starts.items()]
        reading.stop_to_ask("sheet", choices)

    wanted = reading.options["sheet"]
    if type(wanted) is int and 0 <= wanted < len(sheets):
        return sheets[wanted]
    if isinstance(wanted, str) or str(wanted) in by_title:  # a sheet may be called 2026
        return by_title[match_name(wanted, by_title, "sheet")]
    remedy = f"its number, counting from 0, or its name: {listed(map(repr, by_title))}"
    raise Refusal(f"There is no sheet {shown(wanted)}. Give {remedy}.")


def _has_no_result(cell: ElementTree.Element) -> bool:
    """Tell whether a cell is a formula that was never worked out. A result of "" has the type "str"."""
    return cell.find(XML + "f") is not None and not cell.findtext(XML + "v") and cell.get("t") != "str"


def _read_layout(sheet: Any) -> Layout:
    """Read a sheet's layout from its XML. openpyxl gives it only by holding every cell of every sheet in memory."""
    layout = Layout()
    row = 0
    with sheet._get_source() as xml:
        for _, element in ElementTree.iterparse(xml):
            is_hidden = element.get("hidden") in ("1", "true")
            if element.tag == XML + "row":
                row = int(element.get("r", row + 1))
                layout.unsaved += [(row, cell.get("r", f"in row {row}")) for cell in element if _has_no_result(cell)]
                if is_hidden:
                    layout.hidden_rows.add(row)
                element.clear()
            elif element.tag == XML + "col" and is_hidden:
                layout.hidden_columns += range(int(element.attrib["min"]), int(element.attrib["max"]) + 1)
            elif element.tag == XML + "mergeCell":
                layout.merged.append(range_boundaries(element.attrib["ref"]))
    return layout


def _spread_merged_cells(rows: Sequence[Row], layout: Layout) -> None:
    """Give each cell of a merged range the value that it shows, unless that is alone in its row, as a title is."""
    by_number = {row.number: row for row in rows}
    width = max(len(row.cells) for row in rows)
    for left, top, right, bottom in layout.merged:
        if top not in by_number or len(by_number[top].filled) < 2 or left > len(by_number[top].cells):
            continue
        value = by_number[top].cells[left - 1]
        right = min(right, width)
        for number in by_number.keys() & range(top, min(bottom, rows[-1].number) + 1):
            cells = by_number[number].cells
            cells += [""] * (right - len(cells))
            cells[left - 1 : right] = [value] * (right - left + 1)


def _read_sheet(sheet: Any, most: int) -> tuple[list[Row], Layout]:
    texts = ([unescape(value) if isinstance(value, str) else value for value in values] for values in sheet.values)
    rows = clean_rows(enumerate(texts, 1), most)
    layout = _read_layout(sheet)
    if rows:
        _spread_merged_cells(rows, layout)
    return rows, layout


def _hidden(rows: Sequence[Row], layout: Layout) -> list[str]:
    """Name the hidden columns and rows that hold something."""
    used = {place for row in rows for place, cell in enumerate(row.cells, 1) if cell} if layout.hidden_columns else ()
    columns = [f"column {get_column_letter(place)}" for place in layout.hidden_columns if place in used]
    return columns + [f"row {row.number}" for row in rows if row.number in layout.hidden_rows]


def workbook_rows(data: bytes, most: int, least_width: int, reading: Reading) -> list[Row]:
    """Return the rows of the sheet that holds the table."""
    with _refusing_damage():
        sheets = reading.once(_open, data)
    sheet = _choose_sheet(sheets, least_width, reading)
    with _refusing_damage():
        rows, layout = reading.once(_read_sheet, sheet, most)

    if unsaved := [name for row, name in layout.unsaved if row not in reading.options.get("skip_rows", [])]:
        raise Refusal(f"A formula has no saved result: cell {listed(unsaved)}. Open the file and save it.")
    if hidden := _hidden(rows, layout):
        reading.notes.append(f"Read although hidden in the workbook: {listed(hidden)}.")
    return rows
