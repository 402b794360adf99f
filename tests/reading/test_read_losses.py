"""Nothing in a file is left out or misread silently, even by a reader who does whatever each refusal says."""

import ast
import json
import re
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import halving

pytestmark = pytest.mark.filterwarnings("ignore::halving.Notice")

TREES = ["alder", "box", "elm", "lime", "yew"]
CODES = [1142, 2316, 2565, 4421, 6133]
ANIMALS = "vole,1,4,0\npike,0,0,1\nrook,0,2,0\norca,1,0,1\nnewt,0,4,1\n"


def refusal(read, path, **options):
    with pytest.raises(ValueError) as raised:
        read(path, **options)
    return str(raised.value)


def coded(line, codes=CODES):
    return "".join(line.format(code, tree) + "\n" for code, tree in zip(codes, TREES, strict=True))


def across(text):
    return "".join(
        ",".join(cells) + "\n" for cells in zip(*(line.split(",") for line in text.splitlines()), strict=True)
    )


@pytest.mark.parametrize("line", ["{}\t{}", "{} {}", "{1},{0}"])
@pytest.mark.parametrize("codes", [CODES, [17, 90, 90, 400, 90210]])
def test_counts_that_rise_all_the_way_may_be_codes(write, line, codes):
    (note,) = halving.read_words(write(coded(line, codes))).notes
    assert "count_column=False" in note
    assert halving.read_words(write(coded(line, codes)), count_column=False) == dict.fromkeys(TREES, 1)
    assert halving.read_words(write(coded(line, codes[::-1]))).notes == ()


@pytest.mark.parametrize("top, line", [("word", "{}\t{}"), ("Words,", "{},{}"), ("term", "{} {}"), ("word", "A{};{}")])
def test_a_lone_header_over_codes_is_that_of_the_words(write, top, line):
    words = halving.read_words(write(f"{top}\n{coded(line)}"), header=True)
    assert words == dict.fromkeys(TREES, 1) and "1142" in words.notes[0]


def test_a_lone_header_over_words_stays_where_it_is(write):
    assert halving.read_words(write("word\n1984,5\n2001,3\n"), header=True) == {"1984": 5, "2001": 3}


@pytest.mark.parametrize(
    "options", [{"count_column": False}, {"word_column": 0}, {"word_column": 0, "count_column": False}]
)
def test_text_that_is_left_out_is_shown(write, options):
    path = write("elm\nbox\nholm\toak\nyew\n")
    assert "Row 3 (holm), column 2: 'oak' is not a count" in refusal(halving.read_words, path)
    (note,) = halving.read_words(path, **options).notes
    assert "Left out the other columns: column 2 ('oak')" in note


def test_text_among_numbers_that_are_left_out_is_shown_first(write):
    assert "('oak', '1142'" in halving.read_words(write(coded("{1}\t{0}") + "holm\toak\n"), count_column=False).notes[0]


@pytest.mark.parametrize("content", ["Tree,Leaf\nelm,oval\nyew,needle\n", "Tree;Leaf;Age\nelm;oval;90\nyew;needle;7\n"])
def test_an_unknown_header_is_not_silently_a_word(write, content):
    path, options = write(content), {"word_column": 0, "count_column": False}
    assert "If row 1 is a header, pass header=True" in refusal(halving.read_words, path)
    assert re.match("Kept 'Tree' as a word.*header=True", halving.read_words(path, **options).notes[0])
    words = halving.read_words(path, header=True, **options)
    assert list(words) == ["elm", "yew"] and "Kept" not in str(words.notes)


def test_an_unknown_header_under_a_title_is_not_silently_a_word(write):
    words = halving.read_words(write("Our trees\nTree,Leaf\nelm,oval\nyew,needle\n"), header=True, count_column=False)
    assert re.match("Kept 'Tree' as a word.*delete its line", words.notes[0])


def test_a_dotted_capital_can_be_typed(write):
    words = halving.read_words(write("İğde\nardıç\nİNCİR\n"))
    assert list(words) == ["ardıç", "iğde", "incir"]
    for search in halving.word_search(words), halving.word_search(["İğde".lower(), "ardıç", "çam"]):
        assert search.path("iğde") == search.path("İğde") == search.path("İğde".lower())
    board = halving.read_board(write("name,İl\nIlgaz,İzmir\nİlgaz,Van\nCan,izmir\n"))
    assert (board.names, board.questions) == (("Ilgaz", "İlgaz", "Can"), ("il: izmir",))


@pytest.mark.parametrize(
    "rows, named",
    [
        ("string,discrete,continuous,discrete\nmeta,,,class\n", "Row 2 (string), Row 3 (meta)"),
        ("string,d,c,d\n", "Row 2 (string)"),
        ("text,flag,flag,flag\n", "Row 2 (text)"),
        ("Who?,Any fur?,How many legs?,Can it swim?\n", "Row 2 (Who?)"),
    ],
)
@pytest.mark.parametrize("transpose", [None, False])
def test_a_row_that_fits_no_column_is_named(write, rows, named, transpose):
    path = write("name,fur,legs,swims\n" + rows + ANIMALS)
    text = refusal(halving.read_board, path, transpose=transpose)
    assert f"{named}: no cell fits its column" in text and "columns={" not in text
    board = halving.read_board(path, transpose=False, columns=dict.fromkeys(["fur", "legs", "swims"], "category"))
    assert f"delete any that are notes: {board.names[0]}" in board.notes[0]


def test_a_transposed_file_whose_words_look_like_types_is_still_refused(write):
    text = refusal(halving.read_board, write("name,Al,Bo,Cy\nswims,yes,no,yes\nplays,string,wind,wind\n"))
    assert "Row 3 (plays)" in text and "transpose=" in text


def test_a_row_of_types_among_categories_gets_a_notice(write):
    board = halving.read_board(write("name,coat,home\nstring,discrete,discrete\nvole,fur,bank\npike,scales,lake\n"))
    assert board.notes[0].endswith("delete any that are notes: string.")


def test_a_category_has_no_slips(write):
    path = write("name,house,hat\nAl,wren,1\nBo,wren,0\nCy,wran,1\nDi,wren/rook,1\n")
    assert ["columns={'house': 'category'}" in note for note in halving.read_board(path).notes] == [True, True]
    assert halving.read_board(path, columns={"house": "category"}).notes == ()


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("padding", ["\0", "\0" * 500, "\x1a"])
@pytest.mark.parametrize(
    "text", ["name,hat\nNoël,yes\nInés,no\n", '[{"name": "Noël", "a": 1}, {"name": "Inés", "a": 0}]']
)
def test_padding_changes_nothing(write, text, padding, encoding):
    assert halving.read_board(write(text + padding, encoding=encoding)).names == ("Noël", "Inés")


@pytest.mark.parametrize("cells", ["0 1 3e 1 2 0 1", "0 1 3e 1 0 0 1 5", "1 1 3e 1 _ 2 1"])
def test_a_slip_among_amounts_is_no_yes_or_no(write, cells):
    path = write("name,pets\n" + "".join(f"f{i},{cell.strip('_')}\n" for i, cell in enumerate(cells.split())))
    assert "Row 4 (f2), column 'pets': '3e' is not a number" in refusal(halving.read_board, path)


def test_a_frame_names_each_face_once():
    frame = pd.DataFrame({"name": ["Al", "Bo", "Cy"], "hat": ["yes", "no", "yse"]})
    assert refusal(halving.Board.from_frame, frame).startswith("Row 2 (Cy), column 'hat'")
    assert refusal(halving.Board.from_frame, frame.set_index("name")).startswith("Row 'Cy', column 'hat'")


@pytest.mark.parametrize(
    "old, new",
    [
        ("pike,0", "pike,"),
        ("pike,0", "pike,o"),
        ("pike,0", "pike,7"),
        ("pike,0,0", "pike,0,few"),
        ("pike,0", "pike,#REF!"),
        ("pike", ""),
        ("pike", "vole"),
        ("pike", "name"),
        ("pike", "Total"),
        ("newt,0,4,1", "all,2,10,2"),
        ("fur", "legs"),
        ("vole", "string,bool,int,bool\nvole"),
        ("name,fur,legs,swims\n", ""),
    ],
)
def test_a_transposed_file_is_refused_in_its_own_terms(write, old, new):
    text = ("name,fur,legs,swims\n" + ANIMALS).replace(old, new)
    usual = refusal(halving.read_board, write(text), transpose=False)
    swaps = {"row": "column", "Row": "Column", "column": "row", "Column": "Row"}
    swapped = re.sub(r"\b(row|column)\b", lambda match: swaps[match[0]], usual, flags=re.IGNORECASE)
    assert refusal(halving.read_board, write(across(text)), transpose=True) == swapped


# The property: damage a stored file as people do, and follow every piece of advice from there.


def stored_cases():
    """Yield each stored file, with its options and its release's result."""
    for results in sorted(Path(__file__).parent.glob("samples/*/results.json")):
        for case in json.loads(results.read_bytes()):
            yield results.parent / case["file"], case


STORED = [(path, case) for path, case in stored_cases() if path.parent.name != "frames"]
READERS = {"boards": halving.read_board, "words": halving.read_words}


def offers(text):
    """Yield the options that a message advises. Where it leaves the choice of a column to the reader, try them all."""
    text = text.replace("header=True or False", "header=True or header=False")
    for option, value in re.findall(r"\b(\w+)=(\{.*?\}|'.*?'|True|False|\d+)", text):
        yield {option: ast.literal_eval(value)}
    if "word_column= and count_column=" in text:
        yield from ({"word_column": j, "count_column": k} for j in range(3) for k in (False, 1, 2))


def outcomes(read, path, options, steps=4):
    """Yield every result that advice leads to, with the options that gave it."""
    try:
        yield read(path, **options), options
    except ValueError as error:
        for offer in offers(str(error)) if steps else ():
            if "columns" in offer:
                offer = {"columns": options.get("columns", {}) | offer["columns"]}
            if repr(options | offer) != repr(options) and ("columns" in offer or offer.keys() - options.keys()):
                yield from outcomes(read, path, options | offer, steps - 1)


def plain_lines(path):
    """Return a file's lines and its separator, if it is simple enough to damage line by line."""
    text = path.read_bytes().decode(errors="replace")
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) < 3 or re.search('[\0\ufffd"`]|sep=', text):
        return None
    return lines, max("\t;,", key=lines[-1].count)


PLAIN = {
    kind: [(*plain, case) for path, case in STORED if path.parent.name == kind and (plain := plain_lines(path))]
    for kind in READERS
}


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("damaged") / "file.txt"


def test_advice_about_a_stored_file_leads_to_its_stored_reading_or_a_notice():
    followed = 0
    for path, case in STORED:
        for result, options in outcomes(READERS[path.parent.name], path, {}) if case["options"] else ():
            # The stored options say what the file is, so advice on a condition that they deny is not followed.
            if options and all(case["options"].get(key, value) == value for key, value in options.items()):
                right = list(case["words"]) == list(result) if "words" in case else tuple(case["names"]) == result.names
                assert right or result.notes, (path.name, options)
                followed += 1
    assert followed > 5


@settings(max_examples=60)
@given(st.sampled_from(PLAIN["words"]), st.sampled_from(["stray", "column", "codes", "header"]), st.integers(1, 2))
def test_no_advice_silently_drops_text_or_makes_a_word_of_a_header(scratch, stored, damage, place):
    lines, separator, _ = stored
    damaged = {
        "stray": [line + f"{separator}zebra" * (i == len(lines) - place) for i, line in enumerate(lines)],
        "column": [f"{line}{separator}zebra" for line in lines],
        "codes": [f"{7700 + 13 * i}{separator}{line}" for i, line in enumerate(lines)],
        "header": [f"Zebra{separator}Kind", *(f"{line}{separator}noun" for line in lines)],
    }
    scratch.write_text("\n".join(damaged[damage]), encoding="utf-8")
    for words, options in outcomes(halving.read_words, scratch, {}):
        kept, notes = " ".join(words), " ".join(words.notes).lower()
        if damage == "header":
            assert "zebra" not in kept or re.search("kept.*zebra", notes), options
        elif damage == "codes":
            assert re.search(r"77\d\d|took .* as the counts", notes), options
        else:
            assert "zebra" in kept + notes, options


@settings(max_examples=40)
@given(st.sampled_from(PLAIN["boards"]), st.sampled_from(["discrete", "continuous"]), st.booleans())
def test_no_advice_silently_makes_a_face_of_a_row_of_types(scratch, stored, kind, flags):
    (top, *lines), separator, case = stored
    more = top.count(separator)
    types = ["string" + (separator + kind) * more, *["meta" + separator * more] * flags]
    scratch.write_text("\n".join([top, *types, *lines]), encoding="utf-8")
    for board, options in outcomes(halving.read_board, scratch, {}):
        assert all(name in str(board.notes) for name in {"string", "meta", kind} & set(board.names)), options
        if "transpose" not in case["options"]:
            assert not any(question.startswith("string") for question in board.questions), options
