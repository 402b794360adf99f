"""A file that could mean two things is refused with a form. Unfilled, it is refused again. Filled in, it is read."""

from fractions import Fraction

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import halving
from support.boards import yes_sets
from support.pasting import blanks, filled, pasted, refusal
from support.workbooks import workbook

pytestmark = pytest.mark.filterwarnings("ignore::halving.Notice")

FACES = "name,hair,hat\nAda,red,yes\nBo,black,no\nCy,red,no\nDi,black,yes\n"
MARKS = "name,hat,beard\nAl,x,\nBo,,\nCy,,x\nDi,x,x\n"
ONES = "name,hat,beard,bald\nAl,1,0,0\nBo,0,1,0\nCy,0,0,1\n"


def decided(read, source, decisions):
    """Check that a file is refused, and again with its form unfilled. Then read it with the form filled in."""
    message = refusal(read, source)
    assert refusal(read, source, **pasted(message)) == message
    return read(source, **filled(message, decisions))


def one_column(header, cells):
    return f"name\t{header}\n" + "".join(f"f{i}\t{cell.strip('_')}\n" for i, cell in enumerate(cells.split()))


@pytest.mark.parametrize(
    "header, cells, readings",
    [
        ("colour", "3 1 2 5 1 4", {"category": "1|2|3|4|5", "number": "at least 2|at least 3|at least 4|at least 5"}),
        ("bus", "7 12 40", {"category": "7|12|40", "number": "at least 12|at least 40"}),
        ("weight", "0.5 0.25 0.25", {"weight": "", "number": "at least 0.5", "category": "0.5"}),
        ("chance", "50% 25% 25%", {"weight": "", "category": "50%"}),
        ("age", "35 _ 47 29", {"number": "at least 29|at least 35|at least 47"}),
        ("swims", "yes no maybe", {"category": "yes|no|maybe"}),
        ("swims", "oui _ non", {"yes/no": "swims", "category": "oui|non"}),
        ("swims", "1 0 _ 1", {"yes/no": "swims", "category": "0|1"}),
        ("swims", "o _ o", {"yes/no": "swims", "category": "o"}),
        ("sisters", "0 1 0 2 1", {"category": "0|1|2", "number": "at least 1|at least 2"}),
        ("sisters", "0 1 2 3+ 2", {"category": "0|1|2|3+"}),
        ("card", "8 9 10 J Q", {"category": "8|9|10|j|q"}),
        ("town", "Ayr Bath Cork Deal Ely", {"category": "ayr|bath|cork|deal|ely"}),
        ("surname", "Pike Roe Sand", {"category": "pike|roe|sand"}),
        ("eyes", "blue blue/grey green", {"list": "blue|grey|green", "category": "blue|blue/grey|green"}),
        ("flag", "a/uk.png a/fr.png a/uk.png", {"category": "a/uk.png"}),
    ],
)
def test_each_choice_about_a_column(write, header, cells, readings):
    path = write(one_column(header, cells))
    assert blanks(refusal(halving.read_board, path)) == {header: [*readings, "skip"]}
    for kind, expected in (readings | {"skip": ""}).items():
        questions = decided(halving.read_board, path, {header: kind}).questions
        assert "|".join(question.removeprefix(f"{header}: ") for question in questions) == expected


def test_any_one_mark_can_be_declared_a_yes(write):
    board = halving.read_board(write(one_column("hat", "v _ v")), columns={"hat": "yes/no"})
    assert yes_sets(board) == {"hat": {"f0", "f2"}}


def test_a_blank_or_a_missing_key_may_mean_no(write):
    path = write('[{"name": "Al", "hat": true}, {"name": "Bo"}, {"name": "Cy", "hat": false}]')
    assert yes_sets(decided(halving.read_board, path, {"hat": "yes/no"})) == {"hat": {"Al"}}
    path = write(one_column("hat", "yes _ maybe"))
    assert "'maybe' is not yes or blank" in refusal(halving.read_board, path, columns={"hat": "yes/no"})


@pytest.mark.parametrize(
    "faces, row",
    [
        *[(FACES, row) for row in ["Collected in week 3,,", "Source: a survey", "Girls,,", "Razem,,2", ",,see office"]],
        (FACES, "name,hair,hat"),
        *[(MARKS, row) for row in ["Made by Mrs Lee,,", "Class 4B,,", "Notes,,", "Key,x means yes,", "合計,2,2"]],
        (ONES, "Summa,1,1,1"),
        ("name,sex,age,glasses\nAl,F,40,x\nBo,M,42,\nCy,F,10,\nDi,M,8,x\n", "Average,,25,"),
        ("name,hair,eyes,age\nAl,red,blue,9\nBo,red,grey,12\nCy,tan,blue,12\n", "Oldest,,,12"),
        ("name,hat,bus\nAl,x,7\nBo,,7\nCy,,12\n", "Total,1,"),
        ("name,hat\nAl,yes\nBo,no\nCy,yes\n", "Totale,2"),
        ("name,age,height\nAl,10,1.5\nBo,13,1.25\nCy,17,1.7\n", "Snitt,13.3,1.48"),
        ("name,age,height\nAl,11,150\nBo,12,155\nCy,13,148\nDi,12,160\n", "Moyenne,12,153.25"),
        ("name,hair,eyes\nAl,red,blue\nBo,black,blue\nCy,red,green\n", "Note,see office,"),
    ],
)
def test_a_last_row_that_is_unlike_the_rest(write, faces, row):
    expected = halving.read_board(write(faces))
    number = faces.count("\n") + 1
    assert decided(halving.read_board, write(f"{faces}{row}\n"), {"skip_rows": [number]}) == expected


def test_a_row_that_is_asked_about_can_be_kept(write):
    path = write(MARKS.replace("Bo", "Mary Jane"))
    assert decided(halving.read_board, path, {"skip_rows": []}).names == ("Al", "Mary Jane", "Cy", "Di")


def test_headings_among_marks_are_not_taken_for_faces(write):
    path = write("name,hat,beard\nGirls,,\nAda,x,\nBoys,,\nBo,,x\nCy,x,x\n")
    assert decided(halving.read_board, path, {"skip_rows": [2, 4]}).names == ("Ada", "Bo", "Cy")


def test_a_cross_is_no_where_other_columns_have_ticks(write):
    text = "name,hat,beard\nAl,✓,x\nBo,x,x\nCy,✓,x\n"
    expected = {"hat": {"Al", "Cy"}, "beard": set()}
    assert yes_sets(halving.read_board(write(text))) == expected
    assert yes_sets(decided(halving.read_board, write(text.replace("x,x", "x,")), {"beard": "yes/no"})) == expected


def test_letters_that_could_be_answers_make_no_row_odd(write):
    path = write("name,house,hat\nAl,N,x\nBo,E,\nCy,S,\nDi,W,\nEd,N,x\nFlo,S,x\n")
    assert list(blanks(refusal(halving.read_board, path))) == ["house"]


def test_skipping_a_column_raises_no_new_doubt(write):
    path = write("name,hair,eyes,flag\nAl,red,blue,a.png\nBo,,,a.png\nCy,red,grey,b.png\nDi,tan,blue,b.png\n")
    assert decided(halving.read_board, path, {"flag": "skip"}).names == ("Al", "Bo", "Cy", "Di")


def test_a_face_may_have_any_name(write):
    assert halving.read_board(write(FACES.replace("Di", "Total"))).names[-1] == "Total"


def test_faces_that_a_sort_put_above_the_header(write):
    path = write("Ada,red,yes\nname,hair,hat\nOla,red,no\nPia,black,yes\n")
    assert decided(halving.read_board, path, {"skip_rows": []}).names == ("Ada", "Ola", "Pia")


@pytest.mark.parametrize(
    "content", ["name,a,b,Somme\nAl,x,,1\nBo,x,x,2\nCy,,x,1\n", "name,a,b,Somme\nAl,2,3,5\nBo,2,4,6\nCy,3,3,6\n"]
)
def test_a_column_that_adds_up_the_others(write, content):
    assert len(decided(halving.read_board, write(content), {"somme": "skip"}).questions) == 2


@pytest.mark.parametrize(
    "content, decisions",
    [
        ("name,Al,Bo,Cy\nhair,red,black,red\nhat,yes,no,no\n", {"transpose": True}),
        ("Name;Al;Bo;Cy\nBrille;ja;nein;ja\nHaare;rot;blond;rot\n", {"transpose": True}),
        ("feature,Al,Bo,Cy\ntall,1,0,0\nloud,1,1,0\n", {"transpose": True}),
        ("name,Al,Bo,Cy\ntall,1,0,0\nloud,1,1,0\n", {"transpose": True}),
        ("Name,Al,Bo,Cy\nTall?,1,0,0\nLoud?,1,1,0\n", {"transpose": True}),
        ("Al,red,yes\nBo,black,no\nCy,red,no\n", {"header": False}),
        ("Al,tan,teal\nBo,black,brown\nCy,blond,brown\n", {"header": False}),
        ("Al,x,\nBo,,x\nCy,x,x\n", {"header": False}),
        ("Our class\nAl,red,yes\nBo,black,no\nCy,red,no\n", {"header": False, "skip_rows": [1]}),
        ("Born,Pupil\n1/2/2015,Al\n3/4/2015,Bo\n5/6/2015,Cy\n", {"name_column": "pupil"}),
        (
            '{"a": [{"name": "Di", "b": 1}], "b": [{"name": "Al"}, {"name": "Bo"}, {"name": "Cy", "b": 1}]}',
            {"sheet": "b"},
        ),
    ],
)
def test_how_the_table_lies(write, content, decisions):
    assert decided(halving.read_board, write(content), decisions).names == ("Al", "Bo", "Cy")


def test_one_refusal_has_every_doubt_and_keeps_the_options_given(write):
    text = "Imię;kolor;weight;uwagi\nAl;1;1,250;a\nBo;3;0,25;b\nCy;2;0,5;c\nZebrane w maju 2026;;;\n"
    path = write(text)
    message = refusal(halving.read_board, path, columns={"uwagi": "skip"})
    options = filled(message, {"skip_rows": [5], "kolor": "category", "weight": "weight"})
    board = halving.read_board(path, **options)
    assert board.questions == ("kolor: 1", "kolor: 2", "kolor: 3")
    assert board.weights == {"Al": Fraction(5, 4), "Bo": Fraction(1, 4), "Cy": Fraction(1, 2)}


def test_a_kind_that_would_need_a_decimal_mark_is_foreseen(write):
    board = decided(halving.read_board, write(one_column("weight", "1.250 2 3")), {"weight": "weight", "decimal": ","})
    assert board.weights["f0"] == 1250


def test_the_doubts_of_every_sheet_are_foreseen(write):
    def sheet(header):
        return [["name", header], ["Al", 7], ["Bo", 12], ["Cy", 40]]

    path = write(workbook(first=sheet("bus"), second=sheet("room")))
    assert '"room": ...,  # Only if sheet="second": ' in refusal(halving.read_board, path)
    just_that_sheet = {"sheet": "second", "room": "number"}
    for decisions in just_that_sheet, just_that_sheet | {"bus": "skip"}:
        assert decided(halving.read_board, path, decisions).questions == ("room: at least 12", "room: at least 40")


def test_each_encoding_is_offered_with_a_word_and_the_doubts_beyond_it(write):
    text = "name,hair,glasses,bus\nPaweł,red,yes,7\nBen,black,no,12\nCleo,red,no,40\nDev,blond,yes,9\n"
    path = write(text, encoding="cp1250")  # which is only chardet's fourth guess
    message = refusal(halving.read_board, path)
    assert '"cp1250" if it should say "Paweł"' in message and '"cp1252" if it should say "Pawe³"' in message
    assert decided(halving.read_board, path, {"encoding": "cp1250", "bus": "skip"}).names[0] == "Paweł"


def test_a_form_is_code_whatever_the_file_holds(write):
    header = 'say "a\\b"\'#'
    path = write('name,"say ""a\\b""\'#"\nAl,7\nBo,12\nCy,40\n"x\n)\nimport os",\n')
    assert decided(halving.read_board, path, {"skip_rows": [5], header: "skip"}).names == ("Al", "Bo", "Cy")


def test_a_frame_has_the_same_doubts():
    frame = pd.DataFrame({"hair": [3, 1, 2], "odds": ["50%", "30%", "20%"]}, ["Al", "Bo", "Cy"])
    board = decided(halving.Board.from_frame, frame, {"hair": "category", "odds": "weight"})
    assert (board.questions, board.weights["Al"]) == (("hair: 1", "hair: 2", "hair: 3"), 50)


def test_too_many_labels_are_not_offered_as_questions(write):
    path = write(one_column("town", " ".join(f"t{n}" for n in range(1001))))
    assert blanks(refusal(halving.read_board, path)) == {"town": ["skip"]}


@pytest.mark.parametrize(
    "content, option, readings",
    [
        ("word,length\nash,3\nbeech,5\noak,3\n", "count_column", [[3, 5, 3], [1, 1, 1]]),
        ("ash 3\nbeech 5\noak 3\n", "count_column", [[3, 5, 3], [1, 1, 1]]),
        ("3,ash\n1,beech\n2,oak\n", "count_column", [[3, 1, 2], [1, 1, 1]]),
        ("1316\tash\n1142\tbeech\n2565\toak\n", "count_column", [[1316, 1142, 2565], [1, 1, 1]]),
        ("57 ash 900\n12 oak 4\n", "count_column", [[57, 12], [900, 4], [1, 1]]),
        ("ash\t12.400\noak\t850\n", "decimal", [[Fraction("12.4"), 850], [12400, 850]]),
        ("word\noak\n", "header", [[1], [1, 1]]),
        ("ash,40\nelm,7\noak,9\nGesamt,56\n", "skip_rows", [[40, 7, 9], [40, 7, 56, 9]]),
        ("ash,40\nelm,9\noak,7\nGesamt,900\n", "skip_rows", [[40, 9, 7], [40, 9, 900, 7]]),
        ("plane tree\nsilver birch\noak\n", "word_column", [[1] * 5, [1] * 3]),
        (workbook(about=[["year", 4], ["week", 12]], trees=[["oak"], ["ash"], ["elm"]]), "sheet", [[12, 4], [1] * 3]),
        ('{"answers": ["oak"], "allowed": ["ash", "elm"]}', "sheet", [[1], [1, 1]]),
    ],
    ids=range(12),
)
def test_each_choice_about_a_word_list(write, content, option, readings):
    path = write(content)
    offered = blanks(refusal(halving.read_words, path))
    assert list(offered) == [option]
    assert [list(decided(halving.read_words, path, {option: each}).values()) for each in offered[option]] == readings


@pytest.mark.parametrize(
    "content, decisions",
    [
        ("Spelling list\noak\nelm\nash\nyew\n", {"skip_rows": [1]}),
        ("Trees\n\noak\nelm\nash\nyew\n", {"skip_rows": [1]}),
        ("TALL\noak\nelm\nSHORT\nash\nyew\n", {"skip_rows": [1, 4]}),
        ("Tall\noak\nelm\n\nShort\nash\nyew\n", {"skip_rows": [1, 5]}),
        ('{"oak": "a tree", "elm": "tall", "ash": "grey", "yew": "old"}', {"header": False, "word_column": 0}),
        ("Week 1\noak\nelm\nWeek 2\nash\nyew\n", {"skip_rows": [1, 4]}),
        ("oak\nelm\n\nOthers\nash\nyew\nlearn these today\n", {"skip_rows": [4, 7]}),
        ("# from a site\noak\nelm\n-----\nash\nyew\nwww.example.org\n", {"skip_rows": [1, 4, 7]}),
        ("Spellings\n1.\toak\n2.\telm\n3.\tash\n4.\tyew\n", {"skip_rows": [1]}),
        ("Class 4\nAutumn term\n\noak, elm, ash, yew", {"skip_rows": [1, 2]}),
        ("Trees:\n\noak elm ash yew", {"skip_rows": [1]}),
        ("word,meaning\noak,tree\nelm,\nash,tree\nyew,tree\nTest on Friday,\n", {"skip_rows": [6]}),
        ("oak,elm\nash,yew\n", {"header": False, "word_column": "all"}),
        ("'oak', 'elm',\n'ash', 'yew'\n", {"header": False, "word_column": "all"}),
        ("1. oak 2. elm\n3. ash 4. yew\n", {"word_column": "all"}),
        ("Week 3\n\noak elm\nash yew\n", {"skip_rows": [1], "word_column": "all"}),
        ("oak - a tree\nelm - tall\nash - grey\nyew - old\n", {"header": False, "word_column": 0}),
        ("oak,n\nelm,n\nash,n\nyew,v\n", {"header": False, "word_column": 0}),
        ("Trees\nOrd;Art\noak;n\nelm;n\nash;n\nyew;v\n", {"skip_rows": [1], "header": True, "word_column": 0}),
    ],
)
def test_the_same_four_words_however_they_are_set_out(write, content, decisions):
    assert list(decided(halving.read_words, write(content), decisions)) == ["ash", "elm", "oak", "yew"]


def test_a_title_is_not_taken_for_the_header_beneath_it(write):
    path = write("Trees\nOrd;Art\noak;n\nelm;n\n")
    assert blanks(refusal(halving.read_words, path, header=True, word_column=0)) == {"skip_rows": [[2], []]}


def test_an_entry_that_says_word_drops_nothing_above_it(write):
    path = write("oak,a tree\nword,a unit\nrun,to go\n")
    assert list(decided(halving.read_words, path, {"header": False, "word_column": 0})) == ["oak", "run", "word"]


# The property: make a file from a known board or list, with any mixture of doubts. One form settles them all.

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
TREES = ["alder", "box", "elm", "lime", "sycamore", "yew"]


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("doubts") / "file.csv"


def read_as_meant(read, path, rows, separator, meant):
    """Read some rows, filling in those blanks of the form for which `meant` has an answer."""
    path.write_text("".join(separator.join(map(str, row)) + "\n" for row in rows), encoding="utf-8")
    try:
        return read(path)
    except halving.Refusal as error:
        asked = blanks(str(error))
        return read(path, **filled(str(error), {name: meant[name] for name in asked if name in meant}))


def those(values, test):
    return {name for name, value in zip(NAMES, values, strict=True) if test(value)}


@settings(max_examples=40)
@given(
    extras=st.sets(st.sampled_from(["colour", "weight", "surname", "age", "tie", "title", "note", "across"])),
    codes=st.permutations([1, 2, 3, 4, 5, 6, 6, 2]),
    hats=st.permutations(["yes"] * 3 + ["no"] * 5),
    separator=st.sampled_from(",;\t"),
)
def test_one_form_gives_the_board_that_was_meant(scratch, extras, codes, hats, separator):
    ages = [30, 30, "", 41, 41, 52, 63, 74]
    ties = ["yes", "no", "no", "", "no", "no", "no", "yes"]
    optional = {"colour": codes, "weight": codes, "surname": [f"Mac{n}" for n in NAMES], "age": ages, "tie": ties}
    table = {"name": NAMES, "hat": hats, "beard": hats[::-1]} | {k: v for k, v in optional.items() if k in extras}
    rows = [[header, *cells] for header, cells in table.items()]
    if "across" not in extras:
        rows = [*zip(*rows, strict=True), *[["Collected in week 3"]] * ("note" in extras)]
    rows = [["Our class"], []] * ("title" in extras) + rows

    decisions = {"colour": "category", "weight": "weight", "surname": "skip", "age": "number", "tie": "yes/no"}
    decisions |= {"transpose": True} if "across" in extras else {"skip_rows": [len(rows)]}
    board = read_as_meant(halving.read_board, scratch, rows, separator, decisions)

    meant = {"hat": those(hats, "yes".__eq__), "beard": those(hats[::-1], "yes".__eq__)}
    if "colour" in extras:
        meant |= {f"colour: {code}": those(codes, code.__eq__) for code in codes}
    if "age" in extras:
        meant |= {f"age: at least {n}": those(ages, lambda age, n=n: age and age >= n) for n in ages if n}
    if "tie" in extras:
        meant["tie"] = {"Ada", "Hal"}
    assert yes_sets(board) == meant
    assert board.weights == dict(zip(NAMES, codes if "weight" in extras else [1] * 8, strict=True))


@settings(max_examples=40)
@given(
    numbers=st.sampled_from(["count", "thousands", "length", "rank", "dice"]),
    order=st.permutations(range(6)),
    title=st.sampled_from([[], [["Our trees"], []]]),
    header=st.sampled_from([[], [["Ord", "Tal"]], [["word", "other"]]]),
    separator=st.sampled_from(",;\t|"),
)
def test_one_form_gives_the_list_that_was_meant(scratch, numbers, order, title, header, separator):
    counts = [12400, 850, 9310, 75, 3, 61]
    columns = {
        "count": counts,
        "thousands": [f"{count:,}".replace(",", ".") for count in counts],
        "length": map(len, TREES),
        "rank": [place + 1 for place in order],
        "dice": [1111 + 10 * place for place in (*order[:3], 7, *order[3:5])],
    }
    has_counts = numbers in ("count", "thousands")
    decisions = {"skip_rows": [1], "header": bool(header), "count_column": has_counts and 1, "decimal": ","}
    rows = [*title, *header, *zip(TREES, columns[numbers], strict=True)]
    words = read_as_meant(halving.read_words, scratch, rows, separator, decisions)
    assert words == dict(zip(TREES, counts if has_counts else [1] * 6, strict=True))
