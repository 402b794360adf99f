"""The reader has the last word. Each message that names an option is tested by doing as it says."""

import ast
import re
from fractions import Fraction

import pandas as pd
import pytest

import halving
from support.boards import yes_sets
from support.workbooks import workbook

pytestmark = pytest.mark.filterwarnings("ignore:No question separates")
LEAVES_COLUMNS_OUT = pytest.mark.filterwarnings("ignore:Left out the other columns")


def message(read, path, **options):
    """Return the refusal, or else the first notice."""
    with pytest.raises((ValueError, halving.Notice)) as raised:
        read(path, **options)
    return str(raised.value)


def advice(text, option):
    """Return each value that a message offers for an option."""
    return [ast.literal_eval(value) for value in re.findall(option + r"=(\{.*?\}|'.*?'|\w+)", text)]


def table(header, cells):
    return f"name\t{header}\n" + "".join(f"f{i}\t{cell.strip('_')}\n" for i, cell in enumerate(cells.split()))


@pytest.mark.parametrize(
    "header, cells, results",
    [
        ("Hair", "3 1 2 5 4 1", ["1|2|3|4|5", "at least 2|at least 3|at least 4|at least 5"]),
        ("reply", "1 2 3 4 99 1", ["1|2|3|4|99", "at least 2|at least 3|at least 4|at least 99"]),
        ("Weight", "60 20 1 1", ["", "at least 20|at least 60"]),
        ("weights", "31 45 52 38", ["", "at least 38|at least 45|at least 52"]),
        ("reply", "1 2 3 98 99 1", ["1|2|3|98|99", "at least 2|at least 3|at least 98|at least 99"]),
        ("reply", "1 2 3 4 -9 1", ["-9|1|2|3|4", "at least 1|at least 2|at least 3|at least 4"]),
        ("hair", "2 1 4 3", ["1|2|3|4", "at least 2|at least 3|at least 4"]),
        ("pets", "0 1 2 1 0", ["at least 1|at least 2"]),
        ("swims", "yes no maybe", ["yes|no|maybe"]),
        ("swims", "yes _ no", ["yes|no"]),
        ("hat", "x _ x ?", ["x|?"]),
        ("shoe", "4 5 6 small", ["4|5|6|small"]),
        ("initial", "J J. K", ["j|j.|k"]),
        ("town", "Ayr Bath Cork Deal Ely", ["", "ayr|bath|cork|deal|ely"]),
        ("Surname", "Pike Roe Sand", ["", "pike|roe|sand"]),
        ("Team ID", "7 9 7", ["at least 9"]),
        ("rank", "3 1 2 5 4", ["at least 2|at least 3|at least 4|at least 5"]),
        ("icon", "sun moon star", ["sun|moon|star"]),
        ("Timestamp", "early late early", ["early"]),
        ("person", "first second third", ["first|second|third"]),
        ("Total", "1 0 1", ["at least 1"]),
        ("sums", "1 #REF! 0", [""]),
        ("notes", "a b\x07 c", [""]),
        ("size", " ".join(str(7 * i) for i in range(1002)), [""]),
    ],
    ids=lambda value: str(value)[:20],
)
def test_advice_about_a_column(write, header, cells, results):
    path = write(table(header, cells))
    offers = advice(message(halving.read_board, path), "columns")
    boards = [halving.read_board(path, columns=offer) for offer in offers]
    assert ["|".join(question.split(": ")[1] for question in board.questions) for board in boards] == results


@pytest.mark.parametrize(
    "content, kept",
    [
        ("name,hat,\nAl,1,tall\nBo,0,\n", 1),
        ('[{"name": "Al", "hat": 1, "home": {"town": "Ayr"}}, {"name": "Bo", "hat": 0}]', 1),
        ("name,a,b\n" + "".join(f"f{i},{7 * i},{9 * i}\n" for i in range(600)), 599),
    ],
    ids=["no header", "nested", "too many in all"],
)
def test_advice_to_skip(write, content, kept):
    (offer,) = advice(message(halving.read_board, write(content)), "columns")
    assert len(halving.read_board(write(content), columns=offer).questions) == kept


def test_advice_about_the_names(write):
    path = write("name,alias,hat\nAl,Owl,1\nAl,Fox,0\n")
    assert "name_column=" in message(halving.read_board, path)
    assert halving.read_board(path, name_column="alias").names == ("Owl", "Fox")
    path = write("sent,hat\n2025-11-05 14:01,1\n2025-11-05 14:02,0\n")
    assert "timestamps in 'sent' are the names" in message(halving.read_board, path)
    assert halving.read_board(path, name_column="sent").questions == ("hat",)


@pytest.mark.parametrize(
    "name, encoding",
    [("Zoé", "cp1252"), ("Michał", "cp1250"), ("Ирина", "cp1251"), ("Zoé", "mac_roman"), ("Iván", "cp850")],
)
def test_advice_about_the_encoding(write, name, encoding):
    path = write(f"word,count\n{name},1\nTam,0\n", encoding=encoding)
    for read in halving.read_board, halving.read_words:
        text = message(read, path)
        assert repr(name.encode(encoding).decode("cp1252")) in text and "encoding=" in text and repr(encoding) in text
    assert halving.read_board(path, encoding=encoding).names == (name, "Tam")
    assert name.lower() in halving.read_words(write(f"{name}\nTam\n", encoding=encoding), encoding=encoding)


def test_advice_about_a_byte_that_windows_1252_lacks(write):
    path = write("name,hat\nJürgen,1\nTam,0\n", encoding="cp850")
    assert re.search("Row 2, column 'name'.*encoding=", message(halving.read_board, path))
    assert halving.read_board(path, encoding="cp850").names == ("Jürgen", "Tam")


def test_one_bad_byte_in_utf_8_costs_one_word(write):
    path = write("café\nthé\noak\n".encode() + b"y\xffw\n")
    assert re.search("'cafÃ©'.*'utf-8'", message(halving.read_words, path))
    with pytest.warns(halving.Notice, match="Skipped 1 row"):
        assert list(halving.read_words(path, encoding="utf-8")) == ["café", "oak", "thé"]


def test_a_stated_encoding_allows_a_byte_order_mark(write):
    assert halving.read_words(write('["oak"]', encoding="utf-8-sig"), encoding="utf-8") == {"oak": 1}


@pytest.mark.parametrize(
    "content, results",
    [
        ("word,letters\nash,3\nbeech,5\noak,3\n", [[3, 5, 3], [1, 1, 1]]),
        ("ash 3\nbeech 5\noak 3\n", [[3, 5, 3], [1, 1, 1]]),
        ("1,ash\n2,beech\n4,oak\n", [[1, 2, 4], [1, 1, 1]]),
        ("3,ash\n1,beech\n2,oak\n", [[3, 1, 2], [1, 1, 1]]),
        ("1,ash\n2,beech\n2,oak\n1,yew\n", [[1, 2, 2, 1], [1, 1, 1, 1]]),
        ("Word,Spoken,Written\nash,9,2\nbeech,4,8\n", [[9, 4], [1, 1]]),
        ("word,freq,count\nash,9,2\nbeech,4,8\n", [[9, 4], [1, 1]]),
        ("ash\t9%\nbeech\t4%\n", [[1, 1]]),
        ("ash\nroute 66\noak\n", [[1, 1, 1]]),
    ],
)
@LEAVES_COLUMNS_OUT
def test_advice_about_the_counts(write, content, results):
    path = write(content)
    offers = advice(message(halving.read_words, path), "count_column")
    assert [list(halving.read_words(path, count_column=offer).values()) for offer in offers] == results


def test_advice_about_row_numbers_that_are_counts(write):
    path = write("1 ash\n2 beech\n3 oak\n")
    assert "count_column=" in message(halving.read_words, path)
    assert halving.read_words(path, count_column=0) == {"ash": 1, "beech": 2, "oak": 3}


@pytest.mark.parametrize("separator", ["\t", ",", " "])
@pytest.mark.parametrize("top, options", [("", (1, 2)), ("Kod Ord Antal\n", ("ord", "ANTAL"))])
@LEAVES_COLUMNS_OUT
def test_advice_about_three_columns(write, separator, top, options):
    path = write((top + "57 oak 900\n12 ash 4\n31 yew 2\n").replace(" ", separator))
    assert "word_column= and count_column=" in message(halving.read_words, path)
    words = halving.read_words(path, word_column=options[0], count_column=options[1])
    assert words == {"ash": 4, "oak": 900, "yew": 2}


@LEAVES_COLUMNS_OUT
def test_columns_are_numbered_as_they_stand_in_the_file(write):
    path = write(workbook(trees=[["", "noun", "", "oak", 9], ["", "noun", "", "ash", 4]]))
    assert halving.read_words(path, word_column=3, count_column=4) == {"ash": 4, "oak": 9}
    assert "word_column=" in message(halving.read_words, path, count_column=4)


@pytest.mark.parametrize("title", ["Spelling list\n", "Trees\n\n", "Spellings\n"])
def test_advice_about_a_title_line(write, title):
    path = write(title + "oak\nash\nplane tree\n")
    offers = advice(message(halving.read_words, path), "header")
    assert [len(halving.read_words(path, header=offer)) for offer in offers] == [3, 4]


def test_advice_about_a_second_title_line(write):
    text = message(halving.read_words, write("Spelling list\nAutumn term\n\noak\nash\nyew\nelm\n"), header=True)
    assert "'Autumn term'" in text and "delete its line" in text
    assert len(halving.read_words(write("Spelling list\n\noak\nash\nyew\nelm\n"), header=True)) == 4


def test_advice_about_what_looks_like_affix_flags(write):
    path = write("oak/NN\nis/VBZ\n")
    (offer,) = advice(message(halving.read_words, path), "word_column")
    assert list(halving.read_words(path, word_column=offer)) == ["is/vbz", "oak/nn"]


def test_a_list_of_phrases_has_no_title(write):
    assert len(halving.read_words(write("plane tree\n\nsilver birch\n\noak\n"))) == 3


def test_the_category_dtype_means_codes():
    frame = pd.DataFrame({"hair": [3.0, 1, 2, 5, 4, None], "hat": [1, 0, 0, 0, 0, 1]}, list("ABCDEF"))
    expected = {**{f"hair: {n}": {name} for n, name in enumerate("BCAED", 1)}, "hat": {"A", "F"}}
    assert yes_sets(halving.Board.from_frame(frame.astype("category"))) == expected
    assert yes_sets(halving.Board.from_frame(frame, columns={"HAIR": "Category"})) == expected


@pytest.mark.parametrize("cells", ["8 15 21 34 60 8", "10 11 12 13 14 10", "0.5 1 2 3 4 1"])
def test_amounts_are_not_suspected_of_being_codes(write, cells):
    assert len(halving.read_board(write(table("age", cells))).questions) == 4


def test_codes_keep_their_digits(write):
    board = halving.read_board(write(table("room", "1.1 1.10 1.200")), columns={"room": "category"})
    assert board.questions == ("room: 1.1", "room: 1.10", "room: 1.200")


def test_a_column_with_a_kind_is_not_the_names(write):
    path = write("motto,pupil,notes,Notes\nOnward,Al,a,b\nUpward,Bo,c,d\n")
    board = halving.read_board(path, columns={"motto": "category", "notes": "skip"})
    assert (board.names, board.questions) == (("Al", "Bo"), ("motto: onward",))


def test_declared_numbers_are_no_totals_row(write):
    path = write("name,cats,dogs\nAl,1,1\nBo,1,1\nCy,2,2\n")
    assert len(halving.read_board(path, columns={"cats": "number", "dogs": "number"}).questions) == 2


def test_weights_are_exact(write):
    path = write("name;hat;liked\nAl;1;0,1\nBo;0;0\nCy;0;1 200\n")
    board = halving.read_board(path, columns={"liked": "weight"})
    assert (board.questions, board.weights) == (("hat",), {"Al": Fraction(1, 10), "Bo": 0, "Cy": 1200})
    assert "liked -> the weights" in repr(board)
    with pytest.raises(ValueError, match="'1.200' could have a thousands separator"):
        halving.read_board(write("name;liked\nAl;1.200\nBo;7\n"), columns={"liked": "weight"})


def test_a_frame_of_booleans_keeps_its_questions_beside_weights():
    frame = pd.DataFrame({"Big Hat": [True, False], "w": [0.1, 3], "notes": ["a", None]}, ["Al", "Total"])
    board = halving.Board.from_frame(frame, columns={"w": "weight", "notes": "skip"})
    assert (board.questions, board.weights) == (("Big Hat",), {"Al": Fraction(1, 10), "Total": 3})


def test_a_frame_with_a_column_of_names_keeps_them_beside_weights():
    frame = pd.DataFrame({"name": ["Al", "Bo"], "hat": [True, False], "w": [Fraction(1, 3), 2]})
    assert halving.Board.from_frame(frame, columns={"w": "weight"}).weights == {"Al": Fraction(1, 3), "Bo": 2}


@pytest.mark.parametrize(
    "cells, problem",
    [
        ("1 -2", r"Row 3 \(f1\), column 'w': the weight '-2' is negative"),
        ("1 _", r"Row 3 \(f1\), column 'w': a blank is not a weight"),
        ("1 lots", r"Row 3 \(f1\), column 'w': 'lots' is not a weight"),
        ("1 inf", "'inf' is not a weight"),
        ("1 1/0", "'1/0' is not a weight"),
        ("0 0.0", "Every weight is zero"),
        ("7 1,200", "could have a thousands separator"),
    ],
)
def test_bad_weights(write, cells, problem):
    with pytest.raises(ValueError, match=problem):
        halving.read_board(write(table("w", cells)), columns={"w": "weight"})


@pytest.mark.parametrize(
    "options, problem",
    [
        ({"columns": {"hiar": "skip"}}, "Did you mean 'hair'"),
        ({"columns": {"hair": "categorical"}}, "Did you mean 'category'"),
        ({"columns": {"hair": ["skip"]}}, "no kind of column"),
        ({"columns": ["hair"]}, "columns must map headers to kinds"),
        ({"columns": {"hair": "skip", "Hair": "number"}}, "two kinds"),
        ({"columns": {"hair": "weight", "age": "weight"}}, "more than one 'weight'"),
        ({"columns": {"hair": "number"}}, r"Row 2 \(Al\), column 'hair': 'red' is not a number"),
        ({"columns": {"hair": "skip"}, "name_column": "hair"}, "cannot be both"),
        ({"encoding": "latin-99"}, "no encoding 'latin-99'"),
        ({"encoding": "hex"}, "no encoding 'hex'"),
        ({"encoding": 1250}, "no encoding 1250"),
        ({"word_column": 3}, "word_column must be a header or one of 0, 1, 2, not 3"),
        ({"word_column": False}, "word_column must be"),
        ({"count_column": True}, "count_column must be"),
        ({"word_column": "nmae"}, "Did you mean 'name'"),
        ({"word_column": "name", "header": False}, "as numbers from 0"),
        ({"word_column": "age", "count_column": 2}, "the same column"),
    ],
)
def test_bad_options(write, options, problem):
    read = halving.read_words if {"word_column", "count_column"} & set(options) else halving.read_board
    with pytest.raises(ValueError, match=problem):
        read(write("name,hair,age\nAl,red,30\nBo,grey,70\n"), **options)


@pytest.mark.parametrize("value", [b"x", 1.5, [1], {1: [2]}, object(), pd.Series([1, 2])], ids=range(6))
def test_a_wrong_type_is_a_value_error(write, value):
    rows = [["word", "count"], ["oak", 9], ["ash", 4]]
    shared = ["path", "header", "sheet", "encoding"]
    for path in write("word,count\noak,9\nash,4\n"), write(workbook(trees=rows), "trees.xlsx"):
        for read, own in (
            (halving.read_board, ["name_column", "transpose", "columns"]),
            (halving.read_words, ["word_column", "count_column"]),
        ):
            for option in shared + own:
                with pytest.raises(ValueError):
                    read(**{"path": path, option: value})
