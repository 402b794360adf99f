import random
from collections import Counter
from fractions import Fraction
from functools import cache

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import halving
from halving.search import knuth
from support.boards import check_wrong_types

few_weights = st.lists(st.integers(0, 3) | st.integers(0, 1000), min_size=1, max_size=30).filter(any)


def named(weights):
    return {f"w{i:06}": weight for i, weight in enumerate(weights)}


def cubic_mean(weights):
    @cache
    def cost(i, j):
        return sum(weights[i:j]) + min(cost(i, r) + cost(r + 1, j) for r in range(i, j)) if i < j else 0

    return Fraction(cost(0, len(weights))) / sum(weights)


def played_mean(search, words):
    for word in words:
        path = search.path(word)
        assert path[-1] == word
        for guess, later in zip(path, path[1:], strict=False):
            assert (later < guess) == (word < guess)
    return Fraction(sum(len(search.path(word)) * count for word, count in words.items())) / sum(words.values())


@given(few_weights, st.sampled_from([1, Fraction(1, 7), 2**55 + 1, 10**40 + 1]), st.booleans())
def test_knuth_matches_the_cubic_recurrence(weights, scale, nudge):
    weights = [weight * scale + nudge * (i % 3) for i, weight in enumerate(weights)]
    search = halving.word_search(named(weights))
    assert search.distribution.mean == search.lower_bound == cubic_mean(weights) == played_mean(search, named(weights))


@pytest.mark.filterwarnings("ignore::halving.Notice")
@given(few_weights, st.sampled_from(["best", "bisect", "halve weight"]))
def test_the_method_for_long_lists_brackets_the_optimum(weights, strategy):
    with pytest.MonkeyPatch.context() as patch:
        for name in "MOST_EXACT", "PIVOTS", "FINISH_EXACTLY", "HEAVY_BLOCKS", "EVEN_BLOCKS":
            patch.setattr(knuth, name, 3)
        search = halving.word_search(named(weights), strategy=strategy)
    assert search.lower_bound <= cubic_mean(weights) <= search.distribution.mean == played_mean(search, named(weights))


@pytest.fixture(scope="module")
def english():
    return halving.english_words()


@pytest.mark.parametrize("size, means", [(1000, [6.7137, 7.2418, 6.1297]), (5000, [8.1846, 8.7081, 7.5264])])
def test_the_commonest_words(english, size, means):
    words = {word: english[word] for word in sorted(english, key=english.get, reverse=True)[:size]}
    best, halves = halving.word_search(words), halving.word_search(words, strategy="halve weight")
    assert best.proved_optimal
    assert [round(float(x), 4) for x in (best.distribution.mean, halves.distribution.mean, halves.lower_bound)] == means


def test_the_whole_list(english):
    assert len(english) == 82_769
    with pytest.warns(halving.Notice, match="near-optimal") as caught:
        search = halving.word_search(english)
    assert 9 <= search.lower_bound < search.distribution.mean <= 9.2
    assert search.notes == (str(caught[0].message),)
    assert caught[0].filename == __file__
    assert search.path("Nuance")[-1] == "nuance"
    with pytest.raises(halving.Refusal, match="Did you mean 'nuance'"):
        search.path("nuancce")


@pytest.mark.parametrize("size", [1, 2, 7, 8, 5001])
def test_equal_weights_give_the_riddle(size):
    search = halving.word_search(list(named([1] * size)))
    assert search.distribution == halving.search_distribution(size)
    assert search.proved_optimal


@pytest.mark.parametrize("weights", [range(1, 801), [1 / k for k in range(1, 801)]])
def test_sorted_weights_on_a_long_list(monkeypatch, weights):
    for name in "MOST_EXACT", "PIVOTS", "FINISH_EXACTLY", "HEAVY_BLOCKS", "EVEN_BLOCKS":
        monkeypatch.setattr(knuth, name, getattr(knuth, name) // 10)
    with pytest.warns(halving.Notice):
        search = halving.word_search(named(weights))
    assert search.distribution.mean <= halving.word_search(named(weights), strategy="halve weight").distribution.mean
    assert 0 < search.distribution.mean - search.lower_bound < 0.5


@pytest.mark.filterwarnings("ignore::halving.Notice")
def test_a_long_list_with_huge_counts_is_rounded_and_still_bracketed(monkeypatch):
    weights = [random.Random(k).getrandbits(20 + 3 * k) for k in range(30)]
    for name in "MOST_EXACT", "PIVOTS", "FINISH_EXACTLY", "HEAVY_BLOCKS", "EVEN_BLOCKS":
        monkeypatch.setattr(knuth, name, 4)
    search = halving.word_search(named(weights))
    assert search.lower_bound <= cubic_mean(weights) <= search.distribution.mean == played_mean(search, named(weights))


def test_doubling_weights_make_a_chain():
    assert halving.word_search(named([3**k for k in range(300)])).distribution.worst == 300


def test_weights_too_long_to_hold_are_rounded_and_say_so(monkeypatch):
    weights = [random.Random(k).getrandbits(90) for k in range(25)]
    monkeypatch.setattr(knuth, "most_bits", lambda words: 20)
    with pytest.warns(halving.Notice, match="too many digits"):
        search = halving.word_search(named(weights))
    assert search.lower_bound <= cubic_mean(weights) <= search.distribution.mean


def test_weightless_words_are_found_by_bisection():
    search = halving.word_search(named([5] + [0] * 1023))
    assert search.distribution.counts == {1: 5}
    assert max(len(search.path(word)) for word in named([0] * 1024)) == 11


def test_a_displayed_lower_bound_is_never_rounded_up():
    search = halving.word_search({"a": 4, "b": 1, "c": 4}, strategy="bisect")
    assert search.lower_bound == Fraction(14, 9)
    assert repr(search).endswith("lower bound 1.5555>")


def test_words_from_pandas_and_numpy():
    words = ["pear", "apple", "fig", "fig"]
    for column in pd.Series(words), pd.Series(words, list("wxyz")), pd.Series(words, dtype="category"), np.array(words):
        assert halving.word_search(column) == halving.word_search(words)
    assert halving.word_search(pd.Series(words).value_counts()) == halving.word_search(Counter(words))


def test_accents_and_case_do_not_change_the_order():
    assert halving.word_search(["Zoo", "école", "apple"]).path("Zoo") == ("école", "Zoo")


@pytest.mark.parametrize(
    "words, message",
    [
        ({"a": -1, "b": 2}, "count of 'a' must be a number that is not negative"),
        ({"a": float("nan")}, "count of 'a'"),
        ({"a": "3"}, "count of 'a'"),
        (pd.Series({"a": "3"}), "count of 'a'"),
        (pd.Series(["a", None]), "must be some text"),
        (pd.DataFrame({"word": ["a"]}), "a frame's column"),
        ({"a": 0}, "above zero"),
        ({}, "above zero"),
        ({1: 1}, "must be some text"),
        ("words.txt", "read_words"),
    ],
)
def test_bad_words(words, message):
    with pytest.raises(halving.Refusal, match=message):
        halving.word_search(words)


def test_wrong_types():
    check_wrong_types(halving.word_search, words=["a"], strategy="best")
    check_wrong_types(halving.word_search(["a"]).path, secret="a")
