import json

import numpy as np
import pandas as pd
import pytest

import halving
from support.boards import yes_sets
from support.workbooks import workbook

CSV = "name,hair,glasses,hat\nAda,red,yes,x\nNone,black,no,\nZoé,blond,no,x\nNA,red,no,\n"
ROWS = [line.split(",") for line in CSV.splitlines()]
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
        CSV + "\0" * 65,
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


@pytest.mark.parametrize(
    "yes, no",
    [("1", "0"), ("1.0", "0.0"), ("Y", "n"), ("TRUE", "False"), ("T", "F"), ("Y", ""), ("x", "-"), ("✓", "✗")],
)
def test_vocabularies(write, yes, no):
    assert one_column(write, [no, yes, yes]) == {"trait": [1, 2]}


@pytest.mark.parametrize(
    "cells, expected",
    [
        ("F M F", {"trait: f": [0, 2]}),
        ("non oui non", {"trait: oui": [1]}),
        ("red _ blue", {"trait: red": [0], "trait: blue": [2]}),
        ("None NA null", {"trait: none": [0], "trait: na": [1], "trait: null": [2]}),
        ("no beard goatee", {"trait: no": [0], "trait: beard": [1], "trait: goatee": [2]}),
        ("2 0 1 2", {"trait: 0": [1], "trait: 1": [2], "trait: 2": [0, 3]}),
        ("30 9 100", {"trait: at least 30": [0, 2], "trait: at least 100": [2]}),
        ("1,5 1,75 2", {"trait: at least 1.75": [1, 2], "trait: at least 2": [2]}),
    ],
)
def test_categories_and_numbers(write, cells, expected):
    assert one_column(write, [cell.strip("_") for cell in cells.split()]) == expected


def test_a_blank_number_is_told_from_the_smallest(write):
    with pytest.warns(halving.Notice, match="has blanks"):
        assert one_column(write, ["5", "", "7", "9"])["trait: at least 5"] == [0, 2, 3]


@pytest.mark.parametrize(
    "header, cells",
    [
        ("ID", "17 4 9"),
        ("characterId", "a b c"),
        ("image_url", "a b c"),
        ("look", "a.PNG b.jpg c.gif"),
        ("page", "https://example.org/a https://example.org/b www.example.org"),
        ("position", "1 2 3 4 5 6"),
        ("card", "3 1 2 5 4"),
    ],
)
def test_giveaways_are_left_out(write, header, cells):
    with pytest.warns(halving.Notice, match="give the answer away"):
        assert one_column(write, cells.split(), header) == {}


@pytest.mark.parametrize(
    "cells, row, value",
    [
        ("yes no yse", 4, "'yse'"),
        ("no no yse", 4, "'yse'"),
        ("yes _ no", 3, "a blank"),
        ("no _ no", 3, "a blank"),
        ("1 0 _", 4, "a blank"),
        ("yes no 1", 4, "'1'"),
        ("T F M", 4, "'M'"),
        ("x _ x ?", 5, "'\\?'"),
        ("1 0 0 1 11 0", 6, "'11'"),
        ('red blond blond"', 4, "'blond\"'"),
        ("31 45 n/a 22", 4, "'n/a'"),
        ("31 45 #REF!", 4, "'#REF!'"),
        ("950 1,200 7", 3, "'1,200'"),
    ],
)
def test_an_ambiguous_cell_is_named(write, cells, row, value):
    with pytest.raises(ValueError, match=rf"table.csv: Row {row} \(f{row - 2}\), column 'trait': {value}"):
        one_column(write, [cell.strip("_") for cell in cells.split()])


@pytest.mark.parametrize(
    "content, message",
    [
        (CSV + "ada,red,no,x\n", "Row 6, column 'name': the name 'ada' is repeated from row 2"),
        (CSV.replace("hat", "Hair"), "'Hair' is repeated, in column 2 and column 4"),
        (CSV + "Bo,red\n", "Row 6 has 2 cells"),
        (CSV + "Bo,red,no,x,x\n", "Row 6 has 5 cells"),
        (CSV + "Total,,1,2\n", "Row 6, column 'name': 'Total' looks like a totals row"),
        (CSV + ",,1,2\n", "Row 6, column 'name': a blank is no name"),
        (CSV + CSV.split("\n")[0], "repeats the header"),
        (CSV.replace("black", '"black'), "Row 3.*unclosed quote"),
        (CSV.replace("black", '"black').replace("blond", 'blond"'), r"Row 3 \(None\), column 2: a stray quote"),
        (CSV.replace("glasses", ""), r"Row 2 \(Ada\), column 3: 'yes' has no header"),
        (CSV.split("\n", 1)[1], "header=False"),
        ("Ada,x,,\nBo,,x,\nCy,x,x,x\nDi,,,\n", "header=False"),
        (joined(zip(*ROWS, strict=True)), "transpose=True"),
        ("feature,Ada,Bo\ntall,1,0\nloud,1,1\n", "transpose=True"),
        ("Name;Al;Bo;Cy\nBrille;ja;nein;ja\nHaare;rot;blond;rot\n", "transpose=True"),
        ("Al,red,blue\nBo,black,brown\nCy,blond,brown\n", "header=False"),
        ("name,a,b\nAl,1,0\nBo,0,1\nCy,1,1\nYes,2,2\nNo,1,1\n", "Row 5.*'Yes' counts the yeses"),
        ("id,guest,hat\n" + "".join(f"{i},{name}o,1\n" for i, name in enumerate("ABCDEFGA")), "'Ao' is repeated"),
        ("a,b\n1,0\n0,1\n", "No column holds the names"),
        ("name|hat\nAda|1\nBo|0\n", "only one column"),
        ("name,hat\n", "at least one face"),
        ("", "empty"),
        (b"\xd0\xcf\x11\xe0....", "old xls"),
        (b"%PDF-1.7", "a PDF"),
        ("name,a,b,c\nAl,1,0,1\nBo,1,1,0\nCy,0,0,1\nTotal,2,1,2\n", "Row 5.*'Total' looks like a totals row"),
        ("name,a,b,c\nAl,y,n,y\nBo,y,y,n\nCy,n,n,y\nAverage,.7,.3,.7\n", "Row 5.*looks like a totals row"),
        ("name,a,b,c\nAl,x,,x\nBo,x,x,\nCy,,x,x\nHow many,2,2,2\n", "Row 5.*looks like a totals row"),
        ("name,a,b,c\nAl,x,,x\nBo,x,x,\nCy,,x,x\n,2,2,2\n", "Row 5.*looks like a totals row"),
        ('name, says\nAl, "hi\nBo, bye"\n', r"Row 2 \(Al\), column 2: a stray quote"),
        ("name,h\x07at\nAl,1\nBo,0\n", "header .* of column 2 holds a control character"),
        ('[{"name": ["Al", "Bo"], "hat": 1}]', "names in 'name' are nested"),
        ('[{"name": "Al", "pets": [{"kind": "cat"}]}]', r"Record 1 \(Al\), column 'pets': .* is nested"),
        ('[{"name": "Ada", "hair": {"colour": "red"}}]', r"Record 1 \(Ada\), column 'hair': .* is nested"),
        ('[{"name": "Ada", "hat": 1, "hat": 0}]', "repeats the key 'hat'"),
        ('{"name": "Ada"}', "list of flat records"),
        ('[{"name": "Ada"},]', "not valid at line 1"),
        (workbook(a=ROWS, b=ROWS), "Several sheets.*sheet="),
        (workbook(a=[*ROWS, ["Bo", "red", "no", "=1+1"]]), r"Row 6 \(Bo\), column 4: the formula '=1\+1' has no"),
        ("name,hat\n" + "".join(f"f{i},1\n" for i in range(6000)), "limit is 5,000"),
        ("name,age\n" + "".join(f"f{i},{7 * i}\n" for i in range(2000)), "limit is 1,000"),
        (b"," * 7_000_000, "6,000,000 cells"),
        (b" " * 20_000_001, "limit of 20 MB"),
    ],
    ids=lambda value: "bytes" if isinstance(value, bytes) else repr(value[:30]),  # a workbook's bytes hold the time
)
def test_refusals(write, content, message):
    with pytest.raises(ValueError, match=message):
        halving.read_board(write(content))


@pytest.mark.parametrize(
    "content, notice, questions",
    [
        ("name,a,b,Total\nAl,1,0,1\nBo,1,1,2\n", "holds totals", ("a", "b")),
        ("name,a,b\nAl,x,\nBo,,x\nx = has it,,\n", "delete any that are notes: x = has it", ("a", "b")),
        ("name,a,b\nA,oui,1\nB,oui,0\nC,oiu,0\n", "Row 4.*Check that it is not 'oui'", ("a: oui", "b")),
        ("name,a\nAl,hat\nBo,hat/tie\n", "Row 3.*one value of its own", ("a: hat",)),
    ],
)
def test_doubts_get_a_notice(write, content, notice, questions):
    with pytest.warns(halving.Notice, match=notice):
        assert halving.read_board(write(content)).questions == questions


def test_options(write):
    assert_is_the_board(halving.read_board(write(joined(zip(*ROWS, strict=True))), transpose=True))
    assert_is_the_board(halving.read_board(write(workbook(a=[["p", "q"], ["r", "s"]], b=ROWS)), sheet="B"))
    assert_is_the_board(halving.read_board(write(workbook(a=[["p", "q"], ["r", "s"]], b=ROWS)), sheet=1))
    headless = halving.read_board(write("Ada,,\nBo,,x\nCy,x,x\n"), header=False)
    assert (headless.names, yes_sets(headless)) == (("Ada", "Bo", "Cy"), {"column 2": {"Cy"}, "column 3": {"Bo", "Cy"}})
    with pytest.warns(halving.Notice, match="its names would give the answer away"):
        aliased = halving.read_board(write("name,alias,hat\nAda,A,1\nBo,B,0\n"), name_column="Alias")
    assert (aliased.names, aliased.questions) == (("A", "B"), ("hat",))
    with pytest.raises(ValueError, match="Did you mean 'name'"):
        halving.read_board(write(CSV), name_column="nmae")
    with pytest.raises(ValueError, match="header must be True or False"):
        halving.read_board(write(CSV), header=0)
    with pytest.raises(ValueError, match="Cannot read"):
        halving.read_board("no such file.csv")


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
    with pytest.raises(ValueError, match="Row 'Bo', column 'hat': a blank"):
        halving.Board.from_frame(pd.DataFrame({"hat": [True, None, False]}, ["Ada", "Bo", "Cy"], dtype="boolean"))
    with pytest.raises(ValueError, match="name 'Ada', number 2, is empty or repeated"):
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
        ("blue/grey", "blue/gray"),
        ("7B", "7 B"),
        ("red", "der"),
    ],
)
def test_a_slip_in_any_word_gets_a_notice(write, usual, slip):
    with pytest.warns(halving.Notice, match=f"Row 2 .*'{slip.lower()}' .* Check that it is not '{usual.lower()}'"):
        one_column(write, [slip, usual, usual, "other"])


def test_each_slip_in_a_column_gets_its_notice(write):
    with pytest.warns(halving.Notice) as notices:
        one_column(write, ["black", "black", "balck", "green", "green", "gren"])
    assert [str(notice.message)[:5] for notice in notices] == ["Row 4", "Row 7"]


@pytest.mark.parametrize("usual, other", [("team a", "team b"), ("year 10", "year 11"), ("7A", "7B"), ("A+", "A-")])
def test_labels_that_differ_by_a_sign_are_no_slips(write, usual, other):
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
    with pytest.warns(halving.Notice, match=f"Left out '{header.lower()}': its timestamps"):
        board = halving.read_board(write(joined(rows)))
    assert (board.names, board.questions) == (("Al", "Bo"), ("can you swim?",))


@pytest.mark.parametrize("question", ["Do you like your name?", "How many letters are in your name?"])
def test_a_question_about_the_name_is_not_the_name(write, question):
    board = halving.read_board(write(f"Pupil,{question}\nAl,2\nBob,3\n"))
    assert (board.names, board.questions) == (("Al", "Bob"), (f"{question.lower()}: 2",))


def test_times_on_a_timetable_are_a_category(write):
    board = halving.read_board(write("name,lesson,hat\nAl,3/3/25 9:00,1\nBo,4/3/25 9:15,1\nCy,3/3/25 9:00,0\n"))
    assert board.questions == ("lesson: 3/3/25 9:00", "hat")


def test_a_frame_is_not_named_by_its_timestamps():
    frame = pd.DataFrame({"sent": pd.to_datetime(["2025-11-05 14:01", "2025-11-05 14:02"]), "hat": [1, 0]})
    with pytest.warns(halving.Notice, match="Left out 'sent'"):
        assert halving.Board.from_frame(frame).names == ("0", "1")


def test_a_question_that_asks_for_the_name_beats_earlier_text(write):
    assert halving.read_board(write("Motto,Your first name\nOnward,Al\nUpward,Bo\n")).names == ("Al", "Bo")
    assert halving.read_board(write("Email,Pupil\na@example.org,Al\nb@example.org,Bo\n")).names == ("Al", "Bo")
    assert halving.read_board(write("Born,Pupil\n1/2/2015,Al\n3/4/2015,Bo\n")).names == ("Al", "Bo")
    assert halving.read_board(write("Pupil,Your pet's name\nAl,Rex\nBo,\n")).names == ("Al", "Bo")


def test_a_header_that_is_a_question_is_asked_once(write):
    board = halving.read_board(write("name,Tea or milk?\nAl,tea\nBo,milk\n"))
    assert board.questions == ("tea or milk?: tea",)
    assert halving.optimal_tree(board).to_frame().loc["Al", "route"] == "tea or milk: tea? yes"


@pytest.mark.parametrize("labels", [("Attribute", "Value"), ("Question", "Feature"), ("", "")])
@pytest.mark.parametrize("transpose", [None, True])
def test_two_columns_of_labels_are_named_and_can_be_joined(write, labels, transpose):
    rows = [[*labels, "Al", "Bo"], ["Hair", "Long", "x", ""], ["Hair", "Short", "", "x"], ["Eyes", "Big", "x", ""]]
    with pytest.raises(ValueError, match=f"two columns of labels: '{labels[0] or 'column 1'}' and .*'Hair: Long'"):
        halving.read_board(write(joined(rows)), transpose=transpose)
    mended = [[f"{first}: {second}", *rest] for first, second, *rest in rows]
    assert halving.read_board(write(joined(mended)), transpose=True).questions[0] == "hair: long"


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
    with pytest.raises(ValueError, match="JSON is not valid at line 1"):
        halving.read_board(write("{name: 'Al'}", "board.json"))
