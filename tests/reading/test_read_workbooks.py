import pytest
from openpyxl.worksheet.formula import ArrayFormula, DataTableFormula

import halving
from support.boards import yes_sets
from support.workbooks import rewritten, workbook

ROWS = [["name", "hair", "hat"], ["Ada", "red", ""], ["Bo", "", "x"], ["Cy", "grey", ""]]
MERGED = workbook(lambda sheet: sheet.merge_cells("B2:B3"), faces=ROWS)


@pytest.mark.parametrize("reference", ['ref="B2:B3"', "ref='B2:B3'", '\n ref = "$B$2:$B$3"'])
def test_merged_cells_hold_what_they_show(write, reference):
    board = halving.read_board(write(rewritten(MERGED, 'ref="B2:B3"', reference)))
    assert yes_sets(board) == {"hair: red": {"Ada", "Bo"}, "hat": {"Bo"}}


def test_a_title_merged_across_the_whole_sheet_stays_one_cell(write):
    titled = workbook(lambda sheet: sheet.merge_cells("A1:C1"), faces=[["Our class"], *ROWS])
    with pytest.warns(halving.Notice, match="Skipped above the table: 'Our class'.$"):
        assert halving.read_board(write(rewritten(titled, "A1:C1", "A1:XFD1"))).names == ("Ada", "Bo", "Cy")


def test_hidden_rows_and_columns_get_a_notice(write):
    def hide(sheet):
        sheet.row_dimensions[3].hidden = sheet.row_dimensions[9].hidden = True
        sheet.row_dimensions[4].height = 30
        sheet.column_dimensions.group("B", "F", hidden=True)

    path = write(workbook(hide, faces=ROWS))
    with pytest.warns(halving.Notice, match="hidden in the workbook: column B, column C, row 3\\. .*columns=.*'skip'"):
        assert halving.read_board(path).names == ("Ada", "Bo", "Cy")
    with pytest.warns(halving.Notice, match="hidden"):
        assert halving.read_board(path, columns={"hat": "skip"}).questions == ("hair: red", "hair: grey")


def test_a_sheet_that_is_passed_over_gets_a_notice(write):
    path = write(workbook(spellings=[["oak"], ["ash"]], scores=[["Ada", 7], ["Bo", 2]]))
    with pytest.warns(halving.Notice, match="Left out the sheet 'spellings'. Choose one with sheet="):
        assert halving.read_words(path) == {"ada": 7, "bo": 2}
    assert halving.read_words(path, sheet="spellings") == {"ash": 1, "oak": 1}


@pytest.mark.parametrize(
    "formula, shown", [(ArrayFormula("C3:C4", "=B3:B4"), "=B3:B4"), (DataTableFormula("C3:C4"), "=TABLE")]
)
def test_a_formula_of_several_cells_is_shown_as_text(write, formula, shown):
    with pytest.raises(ValueError, match=rf"Row 3 \(Bo\), column 3: the formula '{shown}' has no saved result"):
        halving.read_board(write(workbook(faces=[*ROWS[:2], ["Bo", "", formula], ROWS[3]])))


def test_escaped_characters_are_restored(write):
    assert halving.read_board(write(rewritten(MERGED, "Ada", "Ada_x000D_\nKing"))).names[0] == "Ada King"


@pytest.mark.parametrize(
    "old, new",
    [
        ("schemas.openxmlformats.org/spreadsheetml/2006/main", "purl.oclc.org/ooxml/spreadsheetml/main"),
        ("schemas.openxmlformats.org/officeDocument/2006/rel", "purl.oclc.org/ooxml/officeDocument/rel"),
        ("</fills>", "<fill/></fills>"),
        ("<sheetView ", '<sheetView novelty="1" '),
        ("</sheetData>", ""),
        ('ref="B2:B3"', 'ref="nowhere"'),
    ],
)
@pytest.mark.parametrize("read", [halving.read_board, halving.read_words])
def test_a_workbook_that_openpyxl_cannot_read_is_refused(write, read, old, new):
    with pytest.raises(ValueError, match="table.csv: .*Save it again as an Excel Workbook"):
        read(write(rewritten(MERGED, old, new)))


def test_a_broken_archive_is_refused(write):
    with pytest.raises(ValueError, match="damaged workbook"):
        halving.read_board(write(MERGED[:-40]))


def test_a_huge_sheet_is_refused_before_its_end_is_read(write):
    rows = "<row><c><v>1</v></c><c><v>2</v></c></row>" * 9000
    with pytest.raises(ValueError, match="too many rows: the limit is 5,000"):
        halving.read_board(write(rewritten(MERGED, "</sheetData>", rows + "<broken")))
    wide = '<row r="5"><c r="XFD5"><v>1</v></c></row>' + rows
    with pytest.raises(ValueError, match="more than 6,000,000 cells"):
        halving.read_board(write(rewritten(MERGED, "</sheetData>", wide + "</sheetData>")))


def test_a_workbook_that_unzips_too_large_is_refused(write, monkeypatch):
    monkeypatch.setattr("halving._reading.workbook.MOST_UNZIPPED_BYTES", len(MERGED))
    with pytest.raises(ValueError, match="unzips to over"):
        halving.read_board(write(MERGED))
