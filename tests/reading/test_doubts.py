"""A file that could mean two things is refused, and the options that the refusal prints read it rightly."""

from fractions import Fraction

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import halving
from support.boards import yes_sets
from support.pasting import choices, pasted, refusal
from support.workbooks import workbook

pytestmark = pytest.mark.filterwarnings("ignore::halving.Notice")

FACES = "name,hair,hat\nAda,red,yes\nBo,black,no\nCy,red,no\nDi,black,yes\n"


def one_column(header, cells):
    return f"name\t{header}\n" + "".join(f"f{i}\t{cell.strip('_')}\n" for i, cell in enumerate(cells.split()))


@pytest.mark.parametrize(
    "header, cells, readings",
    [
        ("Colour", "3 1 2 5 4 1", ["1|2|3|4|5", "at least 2|at least 3|at least 4|at least 5", ""]),
        ("reply", "2 1 3 99", ["1|2|3|99", "at least 2|at least 3|at least 99", ""]),
        ("bus", "7 12 40", ["7|12|40", "at least 12|at least 40", ""]),
        ("Weight", "0.5 0.25 0.25", ["", "at least 0.5", "0.5"]),
        ("Chance (%)", "50 25 25", ["", "at least 50", "25"]),
        ("weight", "31 45 52", ["at least 45|at least 52", "", "31|45|52"]),
        ("Total", "2 0 1", ["", "at least 1|at least 2"]),
        ("age", "35 _ 47 29", ["at least 29|at least 35|at least 47"]),
        ("size", "950 1,200 7", ["at least 950|at least 1200", "at least 7|at least 950"]),
        ("height", "1.625 1.750 2", ["at least 1.75|at least 2", "at least 1625|at least 1750"]),
        ("swims", "yes no maybe", ["yes|no|maybe"]),
        ("swims", "oui _ non", ["oui|non"]),
        ("shoe", "4 5 6 small", ["4|5|6|small"]),
        ("town", "Ayr Bath Cork Deal Ely", ["", "ayr|bath|cork|deal|ely"]),
        ("Surname", "Pike Roe Sand", ["", "pike|roe|sand"]),
        ("eyes", "blue blue/grey green", ["blue|grey|green", "blue|blue/grey|green"]),
    ],
)
def test_each_choice_about_a_column(write, header, cells, readings):
    path = write(one_column(header, cells))
    message = refusal(halving.read_board, path)
    boards = [halving.read_board(path, **choice) for choice in choices(message)]
    assert ["|".join(question.split(": ")[1] for question in board.questions) for board in boards] == readings
    assert pasted(message) == choices(message)[0]


@pytest.mark.parametrize("cells", ["yes no yse", "yes y no", "oui non oiu", "1 #REF! 0"])
def test_a_slip_has_no_options_to_paste(write, cells):
    assert pasted(refusal(halving.read_board, write(one_column("hat", cells)))) is None


@pytest.mark.parametrize(
    "row", ["Collected in week 3,,", "Source: a survey", "Girls,,", "Total,,2", "name,hair,hat", "string,discrete,bool"]
)
def test_a_row_that_is_no_face(write, row):
    expected = halving.read_board(write(FACES))
    path = write(f"{FACES}{row}\n")
    message = refusal(halving.read_board, path)
    assert f"Row 6 ({row.split(',')[0]}" in message
    assert halving.read_board(path, **pasted(message)) == expected


@pytest.mark.parametrize("row", ["Made by Mrs Lee,,", "* Bo left,see office,", "Key,x means yes,", "Total,1,1"])
def test_a_note_below_marks(write, row):
    path = write(f"name,hat,beard\nAl,x,\nBo,,x\nMary Jane,,\n{row}\n")
    assert halving.read_board(path, **pasted(refusal(halving.read_board, path))).names == ("Al", "Bo", "Mary Jane")


def test_a_face_with_no_attributes_can_be_kept(write):
    path = write("name,hair,eyes\nAda,red,blue\nBo,,\nCy,black,green\n")
    assert halving.read_board(path, **choices(refusal(halving.read_board, path))[1]).names == ("Ada", "Bo", "Cy")


@pytest.mark.parametrize(
    "content",
    [
        "name,Al,Bo,Cy\nhair,red,black,red\nhat,yes,no,no\n",
        "Name;Al;Bo;Cy\nBrille;ja;nein;ja\nHaare;rot;blond;rot\n",
        "feature,Al,Bo,Cy\ntall,1,0,0\nloud,1,1,0\n",
        "Al,red,yes\nBo,black,no\nCy,red,no\n",
        "Al,red,blue\nBo,black,brown\nCy,blond,brown\n",
        "Al,x,\nBo,,x\nCy,x,x\n",
    ],
)
def test_faces_across_the_top_or_no_header(write, content):
    path = write(content)
    assert halving.read_board(path, **pasted(refusal(halving.read_board, path))).names == ("Al", "Bo", "Cy")


def test_one_refusal_has_every_doubt_and_keeps_the_options_given(write):
    text = "Imię;kolor;weight;uwagi\nMichał;1;0,5;a\nŁucja;3;0,25;b\nPaweł;2;0,25;c\nZebrane w maju 2026;;;\n"
    path = write(text, encoding="cp1250")
    message = refusal(halving.read_board, path, columns={"uwagi": "skip"})
    assert "Imię, encoding='cp1250'" in message and "Imiê, encoding='cp1252'" in message
    assert message.endswith(
        "\ncolumns={'uwagi': 'skip', 'kolor': 'category', 'weight': 'weight'}, encoding='cp1250', skip_rows=[5]"
    )
    weights = halving.read_board(path, **pasted(message)).weights
    assert weights == {"Michał": Fraction(1, 2), "Łucja": Fraction(1, 4), "Paweł": Fraction(1, 4)}


def test_a_frame_has_the_same_doubts():
    frame = pd.DataFrame({"hair": [3, 1, 2], "odds": ["50%", "30%", "20%"]}, ["Al", "Bo", "Cy"])
    board = halving.Board.from_frame(frame, **pasted(refusal(halving.Board.from_frame, frame)))
    assert (board.questions, board.weights["Al"]) == (("hair: 1", "hair: 2", "hair: 3"), 50)


@pytest.mark.parametrize(
    "content, readings",
    [
        ("word,length\nash,3\nbeech,5\noak,3\n", [[1, 1, 1], [3, 5, 3]]),
        ("ash 3\nbeech 5\noak 3\n", [[1, 1, 1], [3, 5, 3]]),
        ("3,ash\n1,beech\n2,oak\n", [[1, 1, 1], [3, 1, 2]]),
        ("1316\tash\n1142\tbeech\n2565\toak\n", [[1, 1, 1], [1316, 1142, 2565]]),
        ("word,uses\nash,9\nbeech,4\n", [[9, 4], [1, 1]]),
        ("57 ash 900\n12 oak 4\n", [[900, 4], [57, 12], [1, 1]]),
        ("ash\t12.400\noak\t850\n", [[12400, 850], [Fraction("12.4"), 850]]),
        ("ash\nroute 66\noak\n", [[1, 1, 1]]),
        ("Spelling list\noak\nash\n", [[1, 1], [1, 1, 1]]),
        ("Trees\n\noak\nash\n", [[1, 1], [1, 1, 1]]),
        ("word\noak\n", [[1], [1, 1]]),
        (workbook(about=[["year", 4], ["week", 12]], trees=[["oak"], ["ash"], ["elm"]]), [[1, 1, 1], [12, 4]]),
    ],
    ids=range(12),
)
def test_each_choice_about_a_word_list(write, content, readings):
    path = write(content)
    message = refusal(halving.read_words, path)
    assert [list(halving.read_words(path, **choice).values()) for choice in choices(message)] == readings
    assert pasted(message) == choices(message)[0]


# The property: make a file from a known board or list, with any mixture of doubts. Pasting gives what was meant.

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
TREES = ["alder", "box", "elm", "lime", "sycamore", "yew"]


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("doubts") / "file.csv"


def read_and_paste(read, path, rows, separator):
    path.write_text("".join(separator.join(map(str, row)) + "\n" for row in rows), encoding="utf-8")
    try:
        return read(path)
    except halving.Refusal as error:
        return read(path, **pasted(str(error)))


def those(values, test):
    return {name for name, value in zip(NAMES, values, strict=True) if test(value)}


@settings(max_examples=40)
@given(
    extras=st.sets(st.sampled_from(["colour", "weight", "surname", "age", "title", "note", "across"])),
    codes=st.permutations([1, 2, 3, 4, 5, 6, 6, 2]),
    hats=st.permutations(["yes"] * 3 + ["no"] * 5),
    separator=st.sampled_from(",;\t"),
)
def test_pasting_gives_the_board_that_was_meant(scratch, extras, codes, hats, separator):
    ages = [30, 30, "", 41, 41, 52, 63, 74]
    optional = {"colour": codes, "weight": codes, "surname": [f"Mac{name}" for name in NAMES], "age": ages}
    table = {"name": NAMES, "hat": hats, "beard": hats[::-1]} | {k: v for k, v in optional.items() if k in extras}
    rows = [[header, *cells] for header, cells in table.items()]
    if "across" not in extras:
        rows = [*zip(*rows, strict=True), *[["Collected in week 3"]] * ("note" in extras)]
    board = read_and_paste(halving.read_board, scratch, [["Our class"], []] * ("title" in extras) + rows, separator)
    meant = {"hat": those(hats, "yes".__eq__), "beard": those(hats[::-1], "yes".__eq__)}
    if "colour" in extras:
        meant |= {f"colour: {code}": those(codes, code.__eq__) for code in codes}
    if "age" in extras:
        meant |= {f"age: at least {n}": those(ages, lambda age, n=n: age and age >= n) for n in ages if n}
    assert yes_sets(board) == meant
    assert board.weights == dict(zip(NAMES, codes if "weight" in extras else [1] * 8, strict=True))


@settings(max_examples=40)
@given(
    numbers=st.sampled_from(["count", "thousands", "length", "rank", "dice"]),
    order=st.permutations(range(6)),
    top=st.sampled_from([[], [["Our trees"], []], [["Ord", "Tal"]], [["word", "other"]]]),
    separator=st.sampled_from(",;\t|"),
)
def test_pasting_gives_the_list_that_was_meant(scratch, numbers, order, top, separator):
    counts = [12400, 850, 9310, 75, 3, 61]
    columns = {
        "count": counts,
        "thousands": [f"{count:,}".replace(",", ".") for count in counts],
        "length": map(len, TREES),
        "rank": [place + 1 for place in order],
        "dice": [1111 + 10 * place for place in (*order[:3], 7, *order[3:5])],
    }
    words = read_and_paste(halving.read_words, scratch, [*top, *zip(TREES, columns[numbers], strict=True)], separator)
    assert words == dict(zip(TREES, counts if numbers in ("count", "thousands") else [1] * 6, strict=True))
