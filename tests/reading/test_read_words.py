import copy
import dataclasses
import json
import pickle
from fractions import Fraction

import pandas as pd
import pytest

import halving
from support.pasting import filled, refusal
from support.workbooks import workbook

WORDS = {"café": 1200, "ice cream": 3, "null": 10}


@pytest.mark.parametrize(
    "content",
    [
        "null 10\nCafé 1200\nice cream 3\n",
        "   10 null\r\n 1200 café\r\n    3 ice cream",
        "null,10\n\ncafé , 1.2e3\nice cream,3.0\n",
        "Word;Count\nnull;10\ncafé;1 200\nice cream;3,0\n",
        "count\tword\t\r10\tnull\t\r1200\tcafé\t\r3\tice cream\t\r",
        "null=10\ncafé = 1200\nice cream=3\n",
        "null|10\ncafé|1200\nice cream|3\n",
        "| word | count |\n|:--|--:|\n| null | 10 |\n| café | 1200 |\n| ice cream | 3 |\n",
        "null: 10\ncafé - 1200\nice cream (3)\n",
        "null 10\ncafe\u0301 1200\nice cream 3\n",
        "word count\nnull 10\ncafé 1200\nice cream 3\n",
        '[["null", 10], ["café", 1200], ["ice cream", 3]]',
        '{"null": 10, "café": 1200, "ice cream": 3}',
        '[{"word": "null", "count": 10}, {"word": "café", "count": 1200}, {"word": "ice cream", "count": 3}]',
    ],
)
def test_the_same_list_saved_differently(write, content):
    words = halving.read_words(write(content))
    assert list(words.items()) == list(WORDS.items())
    assert words.notes == ()


def test_order_and_repeats_without_counts(write):
    with pytest.warns(halving.Notice, match="Merged repeats: polish"):
        words = halving.read_words(write("zoo\nrésumé\nPolish\nresumes\npolish\nresume\nNaN\n"))
    assert list(words.items()) == [(word, 1) for word in ["nan", "polish", "resume", "résumé", "resumes", "zoo"]]


@pytest.mark.parametrize("words", ["kot łąka las", "hat ılık ip", "obus œuf oie", "ada æble afl", "đak dan", "øl om"])
def test_a_letter_sorts_with_its_base_letter(write, words):
    assert list(halving.read_words(write("\n".join(reversed(words.split()))))) == words.split()


def test_repeats_zeros_and_fractions(write):
    with pytest.warns(halving.Notice):
        words = halving.read_words(write("A,0.1\na,0.2\nb,0\n"))
    assert words == {"a": Fraction(3, 10), "b": 0}
    assert "Merged repeats: a" in words.notes[0]
    assert halving.word_search(words).path("b") == ("a", "b")


def test_a_title_as_wide_as_the_header_beneath_it(write):
    with pytest.warns(halving.Notice, match="Skipped above the words"):
        assert halving.read_words(write("Trees,Seen\nword,count\noak,9\nash,5\n")) == {"ash": 5, "oak": 9}


def test_titles_and_other_columns_are_reported(write):
    with pytest.warns(halving.Notice):
        words = halving.read_words(write("My list\n\nrank,word,frequency\n1,the,9\n2,of,5\n"))
    assert words == {"the": 9, "of": 5}
    assert words.notes == (
        "Skipped above the words: Row 1 (My list).",
        'Left out the column "rank", which starts "1", "2".',
    )


@pytest.mark.parametrize("separator", [",", "; ", " ", "\t"])
def test_words_on_one_line(write, separator):
    assert list(halving.read_words(write(separator.join(["oak", "elm", "ash"])))) == ["ash", "elm", "oak"]


@pytest.mark.parametrize("bullet", ["{}. ", "{}.", "{}) ", "{}.\t", "a) ", "b. ", "• ", "•\t", "- "])
def test_bullets_and_numbering_are_no_part_of_a_word(write, bullet):
    lines = [bullet.format(i) + word for i, word in enumerate(["oak", "-ing", "plane tree"], 1)]
    for content in "\n".join(lines), workbook(words=[line.split("\t") for line in lines]):
        assert halving.read_words(write(content)) == {"-ing": 1, "oak": 1, "plane tree": 1}


@pytest.mark.filterwarnings("ignore::halving.Notice")
def test_columns_with_spaces_between_them(write):
    counts = {"ash": 4, "oak": 900}
    path = write("Kod Ord Antal\n57 oak 900\n12 ash 4\n")
    assert halving.read_words(path, word_column="ord", count_column="ANTAL") == counts
    assert halving.read_words(write("word count length\noak 900 3\nash 4 3\n")) == counts
    assert halving.read_words(write("word pos freq\noak noun 900\nash noun 4\n")) == counts
    path = write("oak 900 0.5\nash 4 0.1\n")
    assert halving.read_words(path, **filled(refusal(halving.read_words, path), {"count_column": 1})) == counts
    assert halving.read_words(write("ice cream 3\napple pie 9\n")) == {"apple pie": 9, "ice cream": 3}
    assert halving.read_words(write("of;2 500 000\nthe;1 900 000\nto;2 100 000\n"), count_column=1)["of"] == 2_500_000


@pytest.mark.parametrize("content", ["'oak'\n'elm'\n'ash'\n", "'oak', 'elm', 'ash'", "‘oak’ ‘elm’ ‘ash’"])
def test_quotes_are_no_part_of_a_word(write, content):
    assert list(halving.read_words(write(content))) == ["ash", "elm", "oak"]


@pytest.mark.parametrize(
    "content",
    [
        "Oak\nELM\nice cream\n'tis\n",
        "oak\nelm\n\n'tis\nice cream\n",
        "oak\n\nelm\n\nice cream\n\n'tis\n",
    ],
)
def test_an_ordinary_list_raises_no_doubt(write, content):
    assert list(halving.read_words(write(content))) == ["'tis", "elm", "ice cream", "oak"]


def test_a_lone_phrase_in_json_is_not_split(write):
    assert list(halving.read_words(write('["ice cream"]'))) == ["ice cream"]


def test_korean_letters_are_not_joined(write):
    letters = "\u1100\u1161\u1107\u1161\u11bc"
    assert list(halving.read_words(write(letters))) == [letters]


def test_a_dotted_capital_can_be_typed(write):
    assert list(halving.read_words(write("İğde\nardıç\nİNCİR\n"))) == ["ardıç", "iğde", "incir"]
    assert list(halving.read_words(write("KIRIK\nİZMİR\n"))) == ["izmir", "kırık"]
    assert "india" in halving.read_words(write("India\nFiji\nİzmir\n"))


@pytest.mark.parametrize("content", ["word,meaning\nant,insect\nbee,too\n", "Rang;Wort\n1;ant\n2;bee\n"])
def test_other_columns_are_not_taken_for_counts(write, content):
    with pytest.warns(halving.Notice, match="Left out"):
        assert halving.read_words(write(content)) == {"ant": 1, "bee": 1}


def test_a_damaged_word_stays_as_it_is_written(write):
    assert halving.read_words(write("oak 9\ny\ufffdw 2\nash 4\n")) == {"ash": 4, "oak": 9, "y\ufffdw": 2}


def test_the_header_option(write):
    assert halving.read_words(write("word\nzoo\n"), header=False) == {"word": 1, "zoo": 1}
    assert halving.read_words(write("word\nzoo\n"), header=True) == {"zoo": 1}


@pytest.mark.parametrize(
    "content, message",
    [
        ("a,1\nb,-2\n", r"Row 2 \(b, -2\): no weight may be negative"),
        ("a 1\nb -2\n", r"Row 2 \(b, -2\): no weight may be negative"),
        ("a,1\nb\nc,2\n", r"Row 2 \(b\): a number is missing"),
        ("a=1\nb\nc=2\n", r"Row 2 \(b\): a number is missing"),
        ("a,1\nb,nan\nc,2\n", "'nan' is not a number"),
        ("word,count\nthe,#REF!\noak,40\n", r"Row 2 \(the, #REF!\)"),
        ("the,#REF!\noak,40\n", r"Row 1 \(the, #REF!\): '#REF!' is not a number"),
        ("oak\n#NAME?\nelm\n", r"Row 2 \(#NAME\?\) has no word"),
        ("word,count\nthe,5,300\n", "Row 2 .* more cells than the header"),
        ('"oak" "elm"\n', "Row 1 has a stray"),
        ("1.\n2.\n3.\n", "no words"),
        ("Week 1: oak, elm, ash\n", "has a heading among its words"),
        ('"ant\nbee\ncat"\n', "Row 1 has a stray"),
        ("word,count\n,9\n,4\n", "has no word"),
        ("a,1\n,2\n", r"Row 2 \(2\) has no word"),
        ("a,0\n", "one must be above zero"),
        ("word,count\n", "no words"),
        ("\n\n", "empty"),
    ],
)
def test_refusals(write, content, message):
    with pytest.raises(ValueError, match=message):
        halving.read_words(write(content))


@pytest.mark.parametrize(
    "content",
    [
        "No.,word\n1,ant\n2,bee\n3,cat\n",
        "No.,word\n1.0,ant\n2.0,bee\n3.0,cat\n",
        ",word\n0,ant\n1,bee\n2,cat\n",
        ",word\n40,cat\n5,ant\n17,bee\n",
    ],
)
def test_row_numbers_are_not_counts(write, content):
    with pytest.warns(halving.Notice, match="Left out"):
        assert halving.read_words(write(content)) == {"ant": 1, "bee": 1, "cat": 1}


def test_numbers_may_be_the_words(write):
    assert halving.read_words(write("1,40\n2,25\n3,10\n")) == {"1": 40, "2": 25, "3": 10}


@pytest.mark.parametrize(
    "content", ["3\noak/SM\nash\nyew/M\n", "oak/SM\nash\nyew/M\n", "900\noak/12,7\nash po:noun\nyew/a\tpo:noun\n"]
)
def test_a_hunspell_dictionary_loses_its_flags(write, content):
    with pytest.warns(halving.Notice, match="Hunspell"):
        assert halving.read_words(write(content, "en.dic")) == {"ash": 1, "oak": 1, "yew": 1}


@pytest.mark.parametrize(
    "content", ["oak/NN 9\nis/VBZ 40\n", "word,count\noak/NN,9\nis/VBZ,40\n", "9 oak/NN\n40 is/VBZ\n"]
)
def test_tagged_words_keep_their_counts(write, content):
    assert halving.read_words(write(content)) == {"is/vbz": 40, "oak/nn": 9}


@pytest.mark.parametrize(
    "options, problem",
    [
        ({"word_column": 3}, "word_column must be a header or one of 0, 1, not 3"),
        ({"word_column": 0, "count_column": 0}, "cannot be the same column"),
        ({"word_column": "word", "count_column": 0}, "cannot be the same column"),
        ({"count_column": 0}, "cannot be the same column"),
        ({"word_column": "all", "count_column": 1}, "there are no counts"),
        ({"count_column": True}, "count_column must be"),
        ({"word_column": "wrod"}, "Did you mean 'word'"),
    ],
)
def test_bad_options(write, options, problem):
    assert problem in refusal(halving.read_words, write("word,count\noak,9\nash,4\n"), **options)


@pytest.mark.parametrize("content", ["BMW\ncafé\n", "MZ,4\ncafé,1\n", '"7,343,179","café"\r"586,007","elk"\r'])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_list_that_is_unlike_prose_is_still_decoded(write, content, encoding):
    assert "café" in halving.read_words(write(content, encoding=encoding))


@pytest.mark.parametrize("words", [["иван", "oak"], ["😀", "王小明", "müller"], ["paweł", "ελένη"]])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_beyond_latin_is_decoded(write, words, encoding):
    assert set(halving.read_words(write("\n".join(words), encoding=encoding))) == set(words)


def test_the_limit_is_exact(write, monkeypatch):
    monkeypatch.setattr("halving.reading.words.MOST_WORDS", 3)
    assert len(halving.read_words(write("word,count\na,7\nb,1\nc,5\n"))) == 3
    with pytest.raises(ValueError, match="There are 4 words, and the limit is 3"):
        halving.read_words(write("a\nb\nc\nd\n"))


def test_a_word_list_works_as_a_dict_and_stays_read_only(write):
    words = halving.read_words(write("oak,9\nash,0\n"))
    assert json.dumps(words) == '{"ash": 0, "oak": 9}'
    assert pd.DataFrame({"count": words})["count"].to_dict() == {"ash": 0, "oak": 9}
    assert dataclasses.asdict(dataclasses.make_dataclass("Box", ["words"])(words)) == {"words": words}
    for twin in copy.deepcopy(words), pickle.loads(pickle.dumps(words)):
        assert (type(twin), twin, twin.notes) == (halving.WordList, words, words.notes)
    with pytest.raises(TypeError, match="read-only"):
        words["yew"] = 1
