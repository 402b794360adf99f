"""Chapter 9's plain strategies, and a reader's own words."""

import random
import re

import pytest

import halving
from support.pasting import filled, pasted
from support.tutorial import after_run_all, refusal, rerun, run_all, stored_text

OWN = "## The whole list, or your own"


def test_the_plain_strategies_agree_with_the_package():
    plain, chance = run_all("09").variables, random.Random(9)
    for size in list(range(1, 13)) * 3:
        weights = tuple(chance.choice([1, 1, 2, 3, 20]) for _ in range(size))
        words = dict(zip("abcdefghijkl", weights, strict=False))
        assert plain["knuth"](weights) == plain["solve"](weights)
        for strategy in "bisect", "halve weight", "best":
            total = plain["total"](weights, plain[strategy.replace(" ", "_")])
            assert total == halving.word_search(words, strategy=strategy).distribution.mean * sum(weights)


def test_the_stored_replay_is_fit_for_a_classroom():
    assert "best takes 16, starting of, for, in" in stored_text("09")
    assert not re.search("nude|nubile", stored_text("09"))  # later guesses on the way to "nuance"


@pytest.mark.parametrize(
    "content, saved", [("solo\n", 0), ("ant 9\nbee 1\ncat 2\ndog 3\n$eel$ 0\nNuance 5\n", (55 - 40) / 20)]
)
def test_own_words(write, content, saved):
    result = rerun("09", OWN, draw=True, WORDS_FILE=write(content))
    assert f"saves {saved:.2f} guesses" in result.captions["real_words_ecdf"]


@pytest.mark.parametrize(
    "secret, saying", [(" Favourite", "best takes 3, starting the, ant\n"), ("favorite", "Did you mean 'favourite'?")]
)
def test_pasted_options_and_a_secret(write, secret, saying):
    path = write("term,length,uses\nant,3,5\nfavourite,9,1\nthe,3,20\n")
    message = refusal("09", OWN, WORDS_FILE=path)
    assert refusal("09", OWN, WORDS_FILE=path, OPTIONS=pasted(message)) == message
    options = filled(message, {"count_column": 2})
    assert saying in rerun("09", OWN, WORDS_FILE=path, OPTIONS=options, SECRET=secret, SHOWN=2).said


def test_a_refused_file_leaves_no_earlier_list(write):
    result = after_run_all("09")
    result.variables["WORDS_FILE"] = write("Week 3\noak\nelm\n")
    with pytest.raises(halving.Refusal, match="skip_rows="):
        result.run_cell("halving.read_words(WORDS_FILE")
    assert [result.variables[name] for name in ("words", "searches", "results")] == [None] * 3


@pytest.mark.parametrize(
    "heading, parameters, cause",
    [
        (OWN, {"WORDS_FILE": "no such list.txt"}, "Cannot read"),
        (OWN, {"OPTIONS": {"header": True}}, "the name of a file"),
        ("### Replay a secret", {"SHOWN": 0}, "SHOWN must be a whole number"),
    ],
)
def test_bad_parameters(heading, parameters, cause):
    assert cause in refusal("09", heading, **parameters)
