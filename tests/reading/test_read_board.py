import json

import numpy as np
import pandas as pd
import pytest

import halving
from support.boards import yes_sets
from support.pasting import refusal
from support.workbooks import workbook

CSV = "name,hair,glasses,hat\nAda,red,yes,x\nNone,black,no,\nZoé,blond,no,x\nNA,red,no,\n"
ROWS = [line.split(",") for line in CSV.splitlines()]
VOCABULARIES = [
    "1/0",
    "1.0/0.0",
    "Y/n",
    "TRUE/False",
    "T/F",
    "Y/",
    "x/-",
    "x/o",
    "✓/x",
    "o/n",
    "✓/✗",
    "oui/non",
    "S/N",
    "sí/",
    "是/否",
]
EXPECTED = {
    "hair: red": {"Ada", "NA"},
    "hair: black": {"None"},
    "hair: blond": {"Zoé"},
    "glasses": {"Ada"},
    "hat": {"Ada", "Zoé"},
}


def joined(rows, separator=","):
    return "".join(separator.join(row) + "\n" for row in rows)


def assert_is_the_board(board):
    assert board.names == ("Ada", "None", "Zoé", "NA")
    assert yes_sets(board) == EXPECTED


def one_column(write, cells, header="trait"):
    rows = [["name", header, "serial"], *([f"f{i}", cell, f"value {'z' * i}"] for i, cell in enumerate(cells))]
    sets = yes_sets(halving.read_board(write(joined(rows, "\t")), columns={"serial": "category"}))
    return {q: sorted(int(name[1:]) for name in yes) for q, yes in sets.items() if not q.startswith("serial")}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("separator, end", [(",", "\n"), (";", "\r\n"), ("\t", "\r")])
def test_encodings_separators_and_line_ends(write, encoding, separator, end):
    assert_is_the_board(halving.read_board(write(joined(ROWS, separator).replace("\n", end), "board.txt", encoding)))


@pytest.mark.parametrize(
    "content",
    [
        CSV.replace("name,hair", " NAME , Hair").replace("Ada,red,yes,x", " Ada , RED ,Yes , X"),
        CSV.replace("é", "e\u0301"),
        CSV.replace("\nNone", "\n,,,\n  \n\nNone") + ",,,\n",
        joined([["", *row[:2], "", *row[2:], ""] for row in ROWS]),
        joined([[*row[1:], row[0]] for row in ROWS]),
        joined([[f'"{cell}" ' for cell in row] for row in ROWS]),
        CSV.replace("name", ""),
        CSV.replace("name", "resident"),
        json.dumps({"characters": [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]}),
        "```json\n" + json.dumps([dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]) + "\n```",
        CSV.replace("Ada", "Ada\0") + "\0" * 65,
        "sep=;\n" + joined(ROWS, ";"),
        f"```csv\n{CSV}```\n",
        json.dumps([{k: v for k, v in zip(ROWS[0], row, strict=True) if v} for row in ROWS[1:]]),
        workbook(empty=[], faces=[[], *(["", *row] for row in ROWS)]),
    ],
    ids=range(15),
)
def test_the_same_board_saved_differently(write, content):
    assert_is_the_board(halving.read_board(write(content)))


@pytest.mark.parametrize(
    "top", ["My game\n", "My game,,,\n,,,\n", "Made by,Ada\nOn,Monday\n\n", "Game; 2nd, new\n", "My,own,new,game\n"]
)
def test_title_rows_are_skipped_with_a_notice(write, top):
    with pytest.warns(halving.Notice, match="Skipped above the table"):
        assert_is_the_board(halving.read_board(write(top + CSV)))


def test_titles_of_two_cells_above_an_unknown_header(write):
    with pytest.warns(halving.Notice, match="Skipped above the table"):
        assert_is_the_board(halving.read_board(write("Class:,4B,,\nTerm:,2,,\n" + CSV.replace("name", "pupil"))))


@pytest.mark.parametrize(
    "yes, no",
    [pair.split("/") for pair in VOCABULARIES],
)
def test_vocabularies(write, yes, no):
    assert one_column(write, [no, yes, yes]) == {"trait": [1, 2]}


@pytest.mark.parametrize(
    "cells, expected",
    [
        ("F M F", {"trait: f": [0, 2]}),
        ("S M S L", {"trait: s": [0, 2], "trait: m": [1], "trait: l": [3]}),
        ("NE NW SE NE", {"trait: ne": [0, 3], "trait: nw": [1], "trait: se": [2]}),
        ("A+ A A+", {"trait: a+": [0, 2]}),
        ("cat dog cat,dog", {"trait: cat": [0, 2], "trait: dog": [1, 2]}),
        ("tea;jam; jam; _", {"trait: tea": [0], "trait: jam": [0, 1]}),
        ("a,b b,c a,c", {"trait: a": [0, 2], "trait: b": [0, 1], "trait: c": [1, 2]}),
        ("red _ blue", {"trait: red": [0], "trait: blue": [2]}),
        ("None NA null", {"trait: none": [0], "trait: na": [1], "trait: null": [2]}),
        ("no beard goatee", {"trait: no": [0], "trait: beard": [1], "trait: goatee": [2]}),
        ("2 0 1 2", {"trait: 0": [1], "trait: 1": [2], "trait: 2": [0, 3]}),
        ("30.5 9 100", {"trait: at least 30.5": [0, 2], "trait: at least 100": [2]}),
        ("1,5 1,75 2", {"trait: at least 1.75": [1, 2], "trait: at least 2": [2]}),
    ],
)
def test_categories_and_numbers(write, cells, expected):
    assert one_column(write, [cell.strip("_") for cell in cells.split()]) == expected


@pytest.mark.parametrize(
    "header, cells",
    [
        ("ID", "17 4 9"),
        ("characterId", "a b c"),
        ("image_url", "a b c"),
        ("look", "a.PNG b.jpg c.gif"),
        ("page", "https://example.org/a https://example.org/b www.example.org"),
        ("position", "1 2 3 4 5 6"),
        ("contact", "a@example.org b@example.org"),
    ],
)
def test_giveaways_are_left_out(write, header, cells):
    with pytest.warns(halving.Notice, match="give the answer away"):
        assert one_column(write, cells.split(), header) == {}


@pytest.mark.parametrize("header", ["has photo", "team id", "file"])
def test_a_column_whose_values_repeat_is_kept(write, header):
    assert len(one_column(write, ["big", "small", "none", "big"], header)) == 3


@pytest.mark.parametrize(
    "cells, row, value",
    [
        ("yes no yse", 4, "'yse'"),
        ("no no yse", 4, "'yse'"),
        ("yes no 1", 4, "'1'"),
        ("yes y no", 3, "'y'"),
        ("yes np no", 3, "'np'"),
        ("1 0 0 1 11 0", 6, "'11'"),
        ("red blond blond.", 4, "'blond.'"),
        ("oui non oiu", 4, "'oiu'"),
        ("31 4.5 n/a 22", 4, "'n/a'"),
        ("31 4.5 twelve 22", 4, "'twelve'"),
        ("31 45 #REF!", 4, "'#REF!'"),
    ],
)
def test_a_slip_is_named_and_no_option_is_offered(write, cells, row, value):
    message = refusal(one_column, write, cells.split())
    assert message.startswith(f"table.csv: Row {row} (f{row - 2}), column 'trait': {value}")
    assert message.endswith("Mend it.") and "=" not in message


def test_every_slip_is_listed_at_once(write):
    text = 'name,age,hat,pets\nAl,11,yse,"cat, dog"\nBo,1w,no,dog\nCy,13,yes,"dogg, cat"\nal,12,#REF!,cat\n'
    message = refusal(halving.read_board, write(text))
    assert all(slip in message for slip in ["'1w'", "'#REF!'", "'dogg'", "'al' is repeated"])


@pytest.mark.parametrize(
    "content, message",
    [
        (CSV + "ada,red,no,x\n", "Row 6, column 'name': the name 'ada' is repeated"),
        (CSV.replace("hat", "Hair"), "'Hair' is repeated in column 4"),
        (CSV + "Bo,red\n", r"Row 6 \(Bo, red\) has 2 cells"),
        (CSV + "Bo,red,no,x,x\n", "Row 6 .* has 5 cells"),
        (CSV + ",red,no,x\n", "Row 6, column 'name': the name is empty"),
        (CSV.replace("black", '"black'), "Row 3.*unclosed quote"),
        (CSV.replace("black", '"black').replace("blond", 'blond"'), "Row 3 has a stray"),
        (CSV.replace("glasses", ""), "give the column a header"),
        (CSV.replace("black", "bl\ufffdck"), r"Row 3 \(None\), column 'hair': .* cannot be read"),
        ("name,a,a: b\nAl,b,1\nBo,c,0\n", "the question 'a: b' is empty or repeated"),
        (
            "id,guest,hat\n" + "".join(f"{i},{name}o,1\n" for i, name in enumerate("ABCDEFGA")),
            "'Ao' is repeated",
        ),
        ("a,b\n1,0\n0,1\n", "needs a column headed"),
        ("name hat\nAda 1\nBo 0\n", "others beside it"),
        ("name,hat\n", "at least one face"),
        ("", "empty"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(range(256)), "not plain text"),
        (b"%PDF-1.7\n1 0 obj\n", "not plain text"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not plain text"),
        ('name, says\nAl, "hi\nBo, bye"\n', "Row 2 has a stray"),
        ('[{"name": "Ada", "hair": {"colour": "red"}}]', r"a record inside row 1 \(Ada\)"),
        ('[{"name": "Ada", "hat": 1, "hat": 0}]', "repeats the key 'hat'"),
        ('{"name": ["Ada", "Bo"], "hat": [1, 0]}', "must be a list of records"),
        ('[{"name": "Ada", "hat": 1}, "Bo"]', "Item 2 is not a record"),
        ('[{"name": "Ada"},]', "JSON is not valid.*line 1"),
        (workbook(a=[*ROWS, ["Bo", "red", "no", "=1+1"]]), "no saved result: cell D6"),
        ("name,hat\n" + "".join(f"f{i},1\n" for i in range(6000)), "limit is 5,000"),
        ("name,age\n" + "".join(f"f{i},{7 * i}\n" for i in range(2000)), "limit is 1,000"),
        (b"," * 6_000_001, "6,000,000 cells"),
        (b" " * 20_000_001, "limit of 20 MB"),
    ],
    ids=lambda value: "bytes" if isinstance(value, bytes) else repr(value[:30]),  # a workbook's bytes hold the time
)
def test_refusals(write, content, message):
    with pytest.raises(ValueError, match=message):
        halving.read_board(write(content))


def test_a_total_across_the_top_is_refused(write):
    path = write("name,Al,Bo,Total\nhat,1,0,1\ntie,1,1,2\n")
    assert 'column 4 ("Total") is a face' in refusal(halving.read_board, path, transpose=True)


def test_options(write):
    assert_is_the_board(halving.read_board(write(joined(zip(*ROWS, strict=True))), transpose=True))
    assert_is_the_board(halving.read_board(write(workbook(a=[["p", "q"], ["r", "s"]], b=ROWS)), sheet="B"))
    assert_is_the_board(halving.read_board(write(workbook(a=[["p", "q"], ["r", "s"]], b=ROWS)), sheet=1))
    headless = halving.read_board(write("Ada,,\nBo,,x\nCy,x,x\n"), header=False)
    assert (headless.names, yes_sets(headless)) == (("Ada", "Bo", "Cy"), {"column 2": {"Cy"}, "column 3": {"Bo", "Cy"}})
    with pytest.warns(halving.Notice, match="it would give the answer away"):
        aliased = halving.read_board(write("name,alias,hat\nAda,A,1\nBo,B,0\n"), name_column="Alias")
    assert (aliased.names, aliased.questions) == (("A", "B"), ("hat",))


@pytest.mark.parametrize(
    "options, problem",
    [
        ({"name_column": "nmae"}, "Did you mean 'name'"),
        ({"header": 0}, "header must be True or False"),
        ({"decimal": "comma"}, "decimal must be '.' or ','"),
        ({"skip_rows": 3}, "skip_rows must be a list"),
        ({"sheet": 0}, "sheet= is for xlsx"),
        ({"columns": {"hiar": "skip"}}, "Did you mean 'hair'"),
        ({"columns": {"hair": "categorical"}}, "Did you mean 'category'"),
        ({"columns": ["hair"]}, "columns must map headers to kinds"),
        ({"columns": {"hair": "weight", "hat": "weight"}}, "more than one 'weight'"),
        ({"columns": {"hair": "number"}}, "column 'hair': 'red' is not a number"),
        ({"encoding": "latin-99"}, "not text in the encoding 'latin-99'"),
        ({"encoding": "ascii"}, "not text in the encoding 'ascii'"),
        ({"path": "no such file.csv"}, "Cannot read"),
        ({"path": 3}, "name of a file in quotes"),
    ],
)
def test_bad_options(write, options, problem):
    assert problem in refusal(halving.read_board, **{"path": write(CSV), **options})


@pytest.mark.parametrize(
    "cells, problem",
    [
        ("1 -2", "Row 3 (f1), column 'w': no weight may be negative"),
        ("1 _", "Row 3 (f1), column 'w': a number is missing"),
        ("1 inf", "'inf' is not a number"),
        ("1 1/0", "'1/0' is not a number"),
        ("0 0.0", "one must be above zero"),
        ("1,5 2.5", "'1,5' is not a number like the rest"),
        ("50% 3 0.25", "only some of the weights have a %"),
    ],
)
def test_bad_weights(write, cells, problem):
    rows = [["name", "w"], *([f"f{i}", cell.strip("_")] for i, cell in enumerate(cells.split()))]
    assert problem in refusal(halving.read_board, write(joined(rows, "\t")), columns={"w": "weight"})


@pytest.mark.parametrize(
    "cells, weights", [("50% 0.25 1/4", "1/2 1/4 1/4"), ("50% 25 25", "50 25 25"), ("60% 30% 0", "60 30 0")]
)
def test_weights_with_a_percent_sign_on_only_some(write, cells, weights):
    rows = [["name", "hair", "w"], *zip(["Al", "Bo", "Cy"], ["red", "grey", "tan"], cells.split(), strict=True)]
    board = halving.read_board(write(joined(rows)), columns={"w": "weight"})
    assert list(map(str, board.weights.values())) == weights.split()


def test_a_column_of_noughts_is_no_unless_the_board_is_in_french(write):
    assert yes_sets(halving.read_board(write("name,a,b\nAl,x,o\nBo,o,o\n")))["b"] == set()
    assert yes_sets(halving.read_board(write("nom,a,b\nAl,n,o\nBo,o,o\n")))["b"] == {"Al", "Bo"}


def test_an_old_chardet_asks_for_a_restart(write, monkeypatch):
    monkeypatch.setattr("chardet.detect_all", lambda byte_str, ignore_threshold=False: [])  # as in chardet 5.2
    for read in halving.read_board, halving.read_words, halving.history.read:
        (line,) = refusal(read, write(CSV)).splitlines()
        assert "Restart the kernel" in line


@pytest.mark.parametrize(
    "text, encoding",
    [
        ("名前,髪,めがね\n美咲,黒,はい\n直樹,茶,いいえ\n裕子,黒,いいえ\n", "cp932"),
        ("Имя,Волосы,Очки\nИрина,рыжие,да\nПавел,чёрные,нет\nОльга,рыжие,нет\n", "cp1251"),
    ],
)
def test_a_code_page_that_is_plain_to_see(write, text, encoding):
    assert halving.read_board(write(text, encoding=encoding)) == halving.read_board(write(text))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16-le", "utf-32"])
@pytest.mark.parametrize("padding", ["\0" * 500, "\x1a"], ids=["nul", "ctrl-z"])
def test_padding_changes_nothing(write, padding, encoding):
    path = write("name,hat\nNoël,yes\nInés,no\n" + padding, encoding=encoding)
    assert halving.read_board(path).names == ("Noël", "Inés")


def test_a_web_forms_export(write):
    text = (
        "ID,Start time,Email,Your name,Sports,Hat?\n"
        "1,3/2/26 9:01:17,ada@example.org,Ada,Tennis;Golf;,Yes\n"
        "2,3/2/26 9:01:17,bo@example.org,Bo,Golf;,No\n"
        "3,3/2/26 9:05:40,cy@example.org,Cy,,No\n"
    )
    with pytest.warns(halving.Notice, match="Left out"):
        board = halving.read_board(write(text))
    assert yes_sets(board) == {"sports: tennis": {"Ada"}, "sports: golf": {"Ada", "Bo"}, "hat?": {"Ada"}}


def test_ids_are_the_names_of_last_resort(write):
    assert halving.read_board(write("id,hair,hat\n7,red,1\n8,black,0\n9,red,0\n")).names == ("7", "8", "9")


def test_twins_are_named_and_solved(write):
    with pytest.warns(halving.Notice, match=r"\(NA, Bo\)"):
        board = halving.read_board(write(CSV + "Bo,red,no,\n"))
    assert "(NA, Bo)" in board.notes[0]
    assert halving.optimal_tree(board).to_frame().loc["Bo", "route"].endswith("Is it NA? no")


def test_the_display_says_how_each_column_was_read(write):
    board = halving.read_board(write(CSV))
    for shown in repr(board), board._repr_html_():
        assert "category: red, black, blond" in shown and "x is yes, blank is no" in shown


def test_frames_follow_the_same_rules():
    frame = pd.DataFrame(ROWS[1:], columns=ROWS[0]).replace("", np.nan)
    assert_is_the_board(halving.Board.from_frame(frame))
    assert_is_the_board(halving.Board.from_frame(frame.set_index("name")))
    with pytest.raises(ValueError, match="empty cell in row 'Bo'"):
        halving.Board.from_frame(pd.DataFrame({"hat": [True, None, False]}, ["Ada", "Bo", "Cy"], dtype="boolean"))
    with pytest.raises(ValueError, match="Row 2: the name 'Ada' is empty or repeated"):
        halving.Board.from_frame(pd.DataFrame({"hat": [True, False]}, ["Ada", "Ada"]))
    assert halving.Board.from_frame(pd.DataFrame({"ID": [True, False]})).questions == ("ID",)


@pytest.mark.parametrize(
    "usual, slip",
    [
        ("Dark brown", "Dark brwon"),
        ("Dark brown", "Drak brown"),
        ("Dark brown", "Darkbrown"),
        ("Dark brown", "dark-brown"),
        ("right-handed", "rigth-handed"),
        ("7B", "7 B"),
    ],
)
def test_a_slip_in_any_word_gets_a_notice(write, usual, slip):
    with pytest.warns(halving.Notice, match=f"Row 2 .*'{slip}' .* Check that it is not '{usual.lower()}'"):
        one_column(write, [slip, usual, usual, "other"])


def test_the_items_of_a_list_are_checked_as_labels_are(write):
    with pytest.warns(halving.Notice, match="Row 4 .*'dogg' .* Check that it is not 'dog'"):
        one_column(write, ["cat, dog", "dog", "dogg, cat", "cat"])


@pytest.mark.parametrize(
    "cells, notice",
    [
        ("grey grey gray red", "'gray' .* not 'grey'"),
        ("blond red blonde red", "'blonde' .* not 'blond'"),
        ("M F Male F M", "'Male' .* not 'm'"),
        ("Male Female M Female", "'M' .* not 'male'"),
        ("red ? red tan", "'\\?' .* empty those cells"),
    ],
)
def test_a_label_that_may_not_be_meant_gets_a_notice(write, cells, notice):
    with pytest.warns(halving.Notice, match=notice):
        one_column(write, cells.split())


def test_a_unit_belongs_in_the_header(write):
    path = write("name,height\n" + "".join(f"f{n},15{n} cm\n" for n in range(6)))
    assert "move the unit into the header" in refusal(halving.read_board, path)
    assert "Move the unit into the header" in refusal(halving.read_board, path, columns={"height": "number"})


def test_each_slip_in_a_column_gets_its_notice(write):
    with pytest.warns(halving.Notice) as notices:
        one_column(write, ["black", "black", "balck", "green", "green", "gren"])
    assert [str(notice.message)[:5] for notice in notices] == ["Row 4", "Row 7"]


@pytest.mark.parametrize("usual, other", [("female", "male"), ("7A", "7B"), ("A+", "A-"), ("year 10", "year 11")])
def test_values_that_are_alike_but_no_slips(write, usual, other):
    assert one_column(write, [usual, usual, other]) == {f"trait: {usual.lower()}": [0, 1]}


@pytest.mark.parametrize("header", ["Timestamp", "Horodateur"])
@pytest.mark.parametrize(
    "stamp",
    [
        "5/11/2025 14:0{}:30",
        "2025-11-05T14:0{}:30Z",
        "Nov 5 2025 2:0{} PM",
        "5.11.2025 klo 14.0{}.30",
        "05-Nov-25 14:0{}",
    ],
)
@pytest.mark.parametrize("who", ["What's your name?", "Pupil"])
def test_a_survey_is_not_named_by_its_timestamps(write, header, stamp, who):
    rows = [[header, who, "Can you swim?"], [stamp.format(1), "Al", "Yes"], [stamp.format(2), "Bo", "No"]]
    with pytest.warns(halving.Notice, match=f"Left out '{header.lower()}': it would give"):
        board = halving.read_board(write(joined(rows)))
    assert (board.names, board.questions) == (("Al", "Bo"), ("can you swim?",))


@pytest.mark.parametrize("question", ["Do you like your name?", "How many letters are in your name?"])
def test_a_question_about_the_name_is_not_the_name(write, question):
    board = halving.read_board(write(f"Pupil,{question}\nAl,2\nBob,3\n"))
    assert (board.names, board.questions) == (("Al", "Bob"), (f"{question.lower()}: 2",))


def test_a_forms_timestamps_may_be_a_spreadsheets_numbers(write):
    with pytest.warns(halving.Notice, match="Left out 'timestamp'"):
        assert halving.read_board(write("Timestamp,name,hat\n46083.37,Al,1\n46083.38,Bo,0\n")).questions == ("hat",)


def test_times_on_a_timetable_are_a_category(write):
    board = halving.read_board(write("name,lesson,hat\nAl,3/3/25 9:00,1\nBo,4/3/25 9:15,1\nCy,3/3/25 9:00,0\n"))
    assert board.questions == ("lesson: 3/3/25 9:00", "hat")


def test_a_frame_is_not_named_by_its_timestamps():
    frame = pd.DataFrame({"sent": pd.to_datetime(["2025-11-05 14:01", "2025-11-05 14:02"]), "hat": [1, 0]})
    with pytest.warns(halving.Notice, match="Left out 'sent'"):
        assert halving.Board.from_frame(frame).names == ("0", "1")


def test_a_question_that_asks_for_the_name_beats_earlier_text(write):
    assert halving.read_board(write("Motto,Your first name\nOnward,Al\nUpward,Bo\n")).names == ("Al", "Bo")
    assert halving.read_board(write("Pupil,Your pet's name\nAl,Rex\nBo,\n"), header=True).names == ("Al", "Bo")


def test_a_header_that_is_a_question_is_asked_once(write):
    board = halving.read_board(write("name,Tea or milk?\nAl,tea\nBo,milk\n"))
    assert board.questions == ("tea or milk?: tea",)
    assert halving.optimal_tree(board).to_frame().loc["Al", "route"] == "tea or milk: tea? yes"


def test_the_category_dtype_means_codes():
    frame = pd.DataFrame({"hair": [3.0, 1, 2, 5, 4, None], "hat": [1, 0, 0, 0, 0, 1]}, list("ABCDEF"))
    expected = {**{f"hair: {n}": {name} for n, name in enumerate("BCAED", 1)}, "hat": {"A", "F"}}
    assert yes_sets(halving.Board.from_frame(frame.astype("category"))) == expected
    assert yes_sets(halving.Board.from_frame(frame, columns={"HAIR": "Category"})) == expected


def test_a_list_makes_a_question_of_each_item(write):
    records = [{"name": "Al", "pets": ["Cat", "dog"]}, {"name": "Bo", "pets": "cat"}, {"name": "Cy", "pets": []}]
    expected = {"pets: cat": {"Al", "Bo"}, "pets: dog": {"Al"}}
    assert yes_sets(halving.read_board(write(json.dumps(records)))) == expected
    frame = pd.DataFrame({"pets": [{"dog", "cat"}, np.array(["cat"]), None]}, ["Al", "Bo", "Cy"])
    assert yes_sets(halving.Board.from_frame(frame)) == expected
    both = [{"name": "Al", "sides": [1, 2]}, {"name": "Bo", "sides": [1]}, {"name": "Cy", "sides": [2]}]
    assert yes_sets(halving.read_board(write(json.dumps(both)))) == {"sides: 1": {"Al", "Bo"}, "sides: 2": {"Al", "Cy"}}


@pytest.mark.parametrize("cell", ["tall,\nthin", "tall\nthin, pale", "tall, thin,\npale, and\nkind", 'a "b" , c'])
def test_valid_quoting_is_read_whole(write, cell):
    quoted = '"' + cell.replace('"', '""') + '"'
    board = halving.read_board(write(f"name,note\nAl,{quoted}\nBo,short\n"))
    assert board.questions == ("note: " + cell.replace("\n", " "),)


def test_content_decides_and_not_the_suffix(write):
    assert_is_the_board(halving.read_board(write(CSV, "board.json")))
    with pytest.raises(ValueError, match="JSON is not valid"):
        halving.read_board(write("{name: 'Al'}", "board.json"))


def test_a_title_of_two_cells_that_stands_apart_from_a_narrow_table(write):
    with pytest.warns(halving.Notice, match="Skipped above the table"):
        board = halving.read_board(write("Class 7B,Mrs Lee,\n,,\npupil,hat,bald\nAda,yes,no\nBo,no,no\nCy,no,yes\n"))
    assert (board.names, board.questions) == (("Ada", "Bo", "Cy"), ("hat", "bald"))


def test_a_control_character_in_a_skipped_column_opens_as_the_refusal_says(write):
    file = write("name,hat,note\nAda,yes,a\x01b\nBo,no,c\n")
    with pytest.raises(halving.Refusal, match="encoding='utf-8'"):
        halving.read_board(file, columns={"note": "skip"})
    assert halving.read_board(file, columns={"note": "skip"}, encoding="utf-8").questions == ("hat",)
