import copy
import dataclasses
import json
import pickle
from fractions import Fraction

import pandas as pd
import pytest

import halving

WORDS = {"café": 1200, "ice cream": 3, "null": 10}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "content",
    [
        "null 10\nCafé 1200\nice cream 3\n",
        "   10 null\r\n 1200 café\r\n    3 ice cream",
        "null,10\n\ncafé , 1.2e3\nice cream,3.0\n",
        "Word;Count\nnull;10\ncafé;1 200\nice cream;3,0\n",
        "count\tword\t\r10\tnull\t\r1200\tcafé\t\r3\tice cream\t\r",
        "word count\nnull 10\ncafé 1200\nice cream 3\n",
        '{"null": 10, "café": 1200, "ice cream": 3}',
        '[{"word": "null", "count": 10}, {"word": "café", "count": 1200}, {"word": "ice cream", "count": 3}]',
    ],
)
def test_the_same_list_saved_differently(write, content, encoding):
    words = halving.read_words(write(content, "words.txt", encoding))
    assert list(words.items()) == list(WORDS.items())
    assert words.notes == ()


def test_order_and_repeats_without_counts(write):
    with pytest.warns(halving.Notice, match="keeping each once: polish"):
        words = halving.read_words(write("zoo\nrésumé\nPolish\nresumes\npolish\nresume\nNaN\n"))
    assert list(words.items()) == [(word, 1) for word in ["nan", "polish", "resume", "résumé", "resumes", "zoo"]]


def test_repeats_zeros_and_fractions(write):
    with pytest.warns(halving.Notice):
        words = halving.read_words(write("A,0.1\na,0.2\nb,0\n"))
    assert words == {"a": Fraction(3, 10), "b": 0}
    assert "adding their counts: a" in words.notes[0] and "count of 0" in words.notes[1]
    assert halving.word_search(words).path("b") == ("a", "b")


def test_titles_and_other_columns_are_reported(write):
    with pytest.warns(halving.Notice):
        words = halving.read_words(write("My list\n\nrank,word,frequency\n1,the,9\n2,of,5\n"))
    assert words == {"the": 9, "of": 5}
    assert words.notes == ("Skipped above the header: 'My list'.", "Left out the other columns: rank ('1', '2').")


@pytest.mark.parametrize("content", ["word,meaning\nant,insect\nbee,too\n", "Rang;Wort\n1;ant\n2;bee\n"])
def test_other_columns_are_not_taken_for_counts(write, content):
    with pytest.warns(halving.Notice, match="Left out"):
        assert halving.read_words(write(content)) == {"ant": 1, "bee": 1}


def test_entries_that_are_hardly_words(write):
    with pytest.warns(halving.Notice, match="do not look like words: 'my spelling list', 'ant=5'"):
        assert len(halving.read_words(write('["My spelling list", "ant=5", "o\'clock"]'))) == 3


def test_the_header_option(write):
    assert halving.read_words(write("word\nzoo\n"), header=False) == {"word": 1, "zoo": 1}
    assert halving.read_words(write("word\nzoo\n"), header=True) == {"zoo": 1}
    with pytest.warns(halving.Notice, match="Took 'antal' as the counts"):
        assert halving.read_words(write("ord;antal\nzoo;2\n"), header=True) == {"zoo": 2}


@pytest.mark.parametrize(
    "content, message",
    [
        ("a,1\nb,-2\n", r"Row 2 \(b\), column 2: the count '-2' is negative"),
        ("a 1\nb -2\n", r"Row 2 \(b\), column 2: the count '-2' is negative"),
        ("a,1\nb\nc,2\n", r"Row 2 \(b\), column 2: 'b' has no count"),
        ("a 1\nb\nc 2\n", r"Row 2 \(b\), column 2: 'b' has no count"),
        ("a\nb 4\nc\n", "Row 2: 'b 4' seems to have a count"),
        ("a,1\nb,nan\nc,2\n", "'nan' is not a count"),
        ("ord,antal\na,1\n", "header=True"),
        ("word,a,b\nthe,5,3\n", "Several columns could be the counts"),
        ("word,count\nthe,5,300\n", "Row 2 has 3 cells"),
        ("word\na\n", "header=True or False"),
        ("a 1,200\nb 7\n", "'1,200' could have a thousands separator"),
        ("a;1.200\nb;7\n", "'1.200' could have a thousands separator"),
        ("a,1\n\ufffd,2\n\ufffd\ufffd,3\n", "Row 2.*column 1: .* damaged letter.* 2 of 3 rows cannot be read"),
        ("".join(chr(7) * (i % 5 == 0) + f"w{i}\n" for i in range(30)), "6 of 30 rows cannot be read"),
        ("a\n\ufffd\n", "1 of 2 rows cannot be read"),
        ('"ant\nbee\ncat"\n', "a stray quote"),
        ("a,b,c\n", "Row 1 has 3 cells"),
        ("a,1\n,2\n", r"Row 2 \(2\), column 1: the word is missing"),
        ("a,1\nb,2\nTotal,3\n", "totals row"),
        ("a,0\n", "Every count is zero"),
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
        "Item,word\n21,ant\n22,bee\n23,cat\n",
        "word,position\nant,1\nbee,2\ncat,3\n",
        "N,word\n1,ant\n2,bee\n3,cat\n",
        ",word\n0,ant\n1,bee\n2,cat\n",
        ",word\n40,cat\n5,ant\n17,bee\n",
        "1. ant\n2. bee\n3. cat\n",
        "1\tant\n2\tbee\n3\tcat\n",
    ],
)
def test_row_numbers_are_not_counts(write, content):
    with pytest.warns(halving.Notice, match="Left out"):
        assert halving.read_words(write(content)) == {"ant": 1, "bee": 1, "cat": 1}


def test_numbers_may_be_the_words(write):
    with pytest.warns(halving.Notice, match="do not look like words"):
        assert halving.read_words(write("1,40\n2,25\n3,10\n")) == {"1": 40, "2": 25, "3": 10}


@pytest.mark.parametrize(
    "content", ["3\noak/SM\nash\nyew/M\n", "oak/SM\nash\nyew/M\n", "900\noak/12,7\nash po:noun\nyew/a\tpo:noun\n"]
)
def test_a_hunspell_dictionary_loses_its_flags(write, content):
    with pytest.warns(halving.Notice, match="affix flags .* '(oak|yew)/"):
        assert halving.read_words(write(content, "en.dic")) == {"ash": 1, "oak": 1, "yew": 1}


@pytest.mark.parametrize(
    "content", ["oak/NN 9\nis/VBZ 40\n", "word,count\noak/NN,9\nis/VBZ,40\n", "9 oak/NN\n40 is/VBZ\n"]
)
def test_tagged_words_keep_their_counts(write, content):
    assert halving.read_words(write(content)) == {"is/vbz": 40, "oak/nn": 9}


@pytest.mark.parametrize("bad", ["y\ufffdw 2", "\x90yew 2", "y\x01ew", "#NAME? 2", "yew 2\ufffd"])
def test_one_damaged_entry_is_skipped(write, bad):
    with pytest.warns(halving.Notice, match=r"Skipped 1 row that cannot be read \(2\)"):
        assert halving.read_words(write(f"oak 9\n{bad}\nash 4\n")) == {"ash": 4, "oak": 9}


def test_a_header_is_not_suggested_when_every_row_has_the_fault(write):
    with pytest.raises(ValueError, match="is not a count") as refusal:
        halving.read_words(write("oak\t9%\nash\t4%\nyew\t2%\n"))
    assert "header" not in str(refusal.value)


@pytest.mark.parametrize("content", ["BMW\ncafé\n", "MZ,4\ncafé,1\n", '"7,343,179","café"\r"586,007","elk"\r'])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.filterwarnings("ignore:The file is not Unicode")
def test_a_list_that_is_unlike_prose_is_still_decoded(write, content, encoding):
    assert "café" in halving.read_words(write(content, encoding=encoding))


@pytest.mark.parametrize("words", [["иван", "oak"], ["😀", "王小明", "müller"], ["paweł", "ελένη"]])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_beyond_latin_is_decoded(write, words, encoding):
    assert set(halving.read_words(write("\n".join(words), encoding=encoding))) == set(words)


def test_the_limit_is_exact(write, monkeypatch):
    monkeypatch.setattr("halving._reading.words.MOST_WORDS", 3)
    assert len(halving.read_words(write("word,count\na,7\nb,1\nc,5\n"))) == 3
    with pytest.raises(ValueError, match="There are 4 words, and the limit is 3"):
        halving.read_words(write("a\nb\nc\nd\n"))


def test_a_word_list_works_as_a_dict_and_stays_read_only(write):
    with pytest.warns(halving.Notice):
        words = halving.read_words(write("oak,9\nash,0\n"))
    assert json.dumps(words) == '{"ash": 0, "oak": 9}'
    assert pd.DataFrame({"count": words})["count"].to_dict() == {"ash": 0, "oak": 9}
    assert dataclasses.asdict(dataclasses.make_dataclass("Box", ["words"])(words)) == {"words": words}
    for twin in copy.deepcopy(words), pickle.loads(pickle.dumps(words)):
        assert (type(twin), twin, twin.notes) == (halving.WordList, words, words.notes)
    with pytest.raises(TypeError, match="read-only"):
        words["yew"] = 1
