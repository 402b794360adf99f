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
    with pytest.warns(halving.Notice, match="Skipped above the table: Row 1 .Our class..$"):
        assert halving.read_board(write(rewritten(titled, "A1:C1", "A1:XFD1"))).names == ("Ada", "Bo", "Cy")


def test_hidden_rows_and_columns_get_a_notice(write):
    def hide(sheet):
        sheet.row_dimensions[3].hidden = sheet.row_dimensions[9].hidden = True
        sheet.row_dimensions[4].height = 30
        sheet.column_dimensions["B"].hidden = True

    path = write(workbook(hide, faces=ROWS))
    with pytest.warns(halving.Notice, match="hidden in the workbook: column B, row 3"):
        assert halving.read_board(path).names == ("Ada", "Bo", "Cy")
    with pytest.warns(halving.Notice, match="hidden"):
        assert halving.read_board(path, columns={"hat": "skip"}).questions == ("hair: red", "hair: grey")


@pytest.mark.parametrize(
    "formula", [ArrayFormula("C3:C4", "=B3:B4"), DataTableFormula("C3:C4")], ids=["array", "table"]
)
def test_a_formula_of_several_cells_needs_a_saved_result(write, formula):
    with pytest.raises(ValueError, match="no saved result: cell C3"):
        halving.read_board(write(workbook(faces=[*ROWS[:2], ["Bo", "", formula], ROWS[3]])))


def test_a_number_in_a_workbook_has_one_meaning(write):
    assert halving.read_words(write(workbook(trees=[["oak", 12.375], ["ash", 850]])))["oak"] == 12.375


def test_a_long_sheet_is_checked_like_any_other(write):
    rows = "".join(f'<row><c t="inlineStr"><is><t>w{n}</t></is></c></row>' for n in range(6500))
    long = rewritten(workbook(words=[["oak"]]), "</sheetData>", rows + "</sheetData>")
    unsaved = rewritten(long, "</sheetData>", "<row><c><f>A1</f><v/></c></row></sheetData>")
    with pytest.raises(ValueError, match="no saved result: cell in row 6502"):
        halving.read_words(write(unsaved))


def test_each_of_a_run_of_hidden_columns_is_reported(write):
    path = write(workbook(lambda sheet: sheet.column_dimensions.group("B", "D", hidden=True), faces=ROWS))
    with pytest.warns(halving.Notice, match=r"hidden in the workbook: column B, column C\.$"):  # D is empty
        halving.read_board(path)


@pytest.mark.parametrize("sheet", [-2, -1, 1, True, 0.5])
def test_a_sheet_that_is_not_there(write, sheet):
    with pytest.raises(ValueError, match=f"There is no sheet {sheet}. .*'faces'"):
        halving.read_board(write(MERGED), sheet=sheet)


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
def test_a_workbook_that_openpyxl_cannot_read_is_refused(write, old, new):
    with pytest.raises(ValueError, match="table.csv: .*Save it again as xlsx"):
        halving.read_board(write(rewritten(MERGED, old, new)))


def test_a_broken_archive_is_refused(write):
    with pytest.raises(ValueError, match="damaged"):
        halving.read_board(write(MERGED[:-40]))


def test_a_huge_sheet_is_refused_before_its_end_is_read(write):
    rows = "<row><c><v>1</v></c><c><v>2</v></c></row>" * 9000
    with pytest.raises(ValueError, match="too large: the limit is 5,000"):
        halving.read_board(write(rewritten(MERGED, "</sheetData>", rows + "<broken")))


def test_a_workbook_that_unzips_too_large_is_refused(write, monkeypatch):
    monkeypatch.setattr("halving.reading.workbook.MOST_UNZIPPED_BYTES", len(MERGED))
    with pytest.raises(ValueError, match="unzips to over"):
        halving.read_board(write(MERGED))
