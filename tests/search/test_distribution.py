import copy
import json
import pickle
from collections import Counter
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import halving
from support.boards import check_wrong_types, make_board

LENGTHS = [3, 2, 3, 1, 3, 2, 3]
BOARD = make_board(np.eye(3))
TREE = halving.greedy_tree(BOARD)
GAME = halving.duel(BOARD, rules="guess")


@pytest.mark.parametrize("mapping", [TREE.depths, TREE.distribution.counts, BOARD.weights, GAME.moves()])
def test_a_mapping_is_a_read_only_dict(mapping):
    plain, key = dict(mapping), next(iter(mapping))
    assert pd.DataFrame({"column": mapping})["column"].to_dict() == plain
    assert json.dumps(mapping, default=float) == json.dumps(plain, default=float)
    assert mapping | {key: 9} == plain | {key: 9} and repr(mapping) == repr(plain)
    for same in copy.copy(mapping), copy.deepcopy(mapping), pickle.loads(pickle.dumps(mapping)):
        assert (same, hash(same), type(same)) == (plain, hash(mapping), type(mapping))
    changes = {"__setitem__": [key, 9], "__delitem__": [key], "__ior__": [{}], "update": [{}], "pop": [key]}
    for method, arguments in (changes | {"setdefault": ["new"], "clear": [], "popitem": []}).items():
        with pytest.raises(TypeError, match="read-only"):
            getattr(mapping, method)(*arguments)
    assert mapping == plain


@pytest.mark.parametrize(
    "tally",
    [
        Counter(LENGTHS),
        pd.Series(LENGTHS).value_counts(),
        pd.Series(LENGTHS, name="guesses", dtype=float).value_counts(),
        halving.search_distribution(7).to_frame()["count"],
        pd.Series(LENGTHS, dtype="category").value_counts(),
        pd.Series(LENGTHS).value_counts().rename("frequency"),
        pd.DataFrame({"n": LENGTHS}).value_counts(),
        pd.DataFrame({"Guesses": LENGTHS}).groupby("Guesses").size(),
        pd.DataFrame({"n_questions": LENGTHS, "who": 0}).groupby("n_questions")["who"].count(),
    ],
)
def test_a_tally_is_never_taken_for_lengths(tally):
    assert halving.Distribution(tally) == halving.search_distribution(7)
    with pytest.raises(halving.Refusal, match=r"use Distribution\(tally\)"):
        halving.Distribution.from_lengths(tally)


@pytest.mark.parametrize(
    "column",
    [
        pd.Series(LENGTHS),
        pd.Series(LENGTHS, name="count"),
        pd.Series(LENGTHS).sort_values(),
        pd.Series(LENGTHS, index=[1, 2, 4, 5, 6, 8, 9], name="n"),
        pd.Series(LENGTHS, name="turns").rename_axis("game"),
    ],
)
def test_lengths_are_never_taken_for_a_tally(column):
    assert halving.Distribution.from_lengths(column) == halving.search_distribution(7)
    for wrong in column, column.to_frame():
        with pytest.raises(halving.Refusal, match="from_lengths"):
            halving.Distribution(wrong)
    with pytest.raises(halving.Refusal, match="one column"):
        halving.Distribution.from_lengths(column.to_frame())


def test_a_series_with_no_telling_name_is_taken_as_asked():
    by_group = pd.DataFrame({"n": LENGTHS}).groupby("n").size()
    assert halving.Distribution(by_group) == halving.Distribution(pd.Series({1: 1, 2: 2, 3: 4}))
    assert halving.Distribution(by_group) == halving.Distribution.from_lengths(pd.Series(LENGTHS, list("abcdefg")))


def test_a_quartile_is_the_first_length_that_reaches_its_share():
    assert halving.Distribution.from_lengths([1, 2, 3, 4]).summary().iloc[0].tolist() == [1, 1, 2, 2.5, 3, 4]


def test_a_float_count_is_the_number_that_was_meant():
    counts = halving.Distribution({1: 0.1, 2: 2.0**-40, 3: np.float32(0.3)}).counts
    assert counts == {1: Fraction(1, 10), 2: Fraction(1, 2**40), 3: Fraction(3, 10)}


@pytest.mark.parametrize(
    "values, gaps, tree",
    [
        ("count", [1, 0, 0, 3], [0, 1, 2, 0]),
        ("probability", [1 / 4, 0, 0, 3 / 4], [0, 1 / 3, 2 / 3, 0]),
        ("cumulative", [1 / 4, 1 / 4, 1 / 4, 1], [0, 1 / 3, 1, 1]),
    ],
)
def test_side_by_side(values, gaps, tree):
    table = halving.side_by_side({"gaps": halving.Distribution({0: 1, 5: 3}), "tree": TREE}, values=values)
    assert table.reset_index().to_dict("list") == {"length": [0, 1, 2, 5], "gaps": gaps, "tree": tree}


def test_a_distribution_is_a_value():
    lengths = halving.Distribution({3: 0.1, 1: np.int64(2), 2: 0})
    assert list(lengths.counts.items()) == [(1, 2), (3, Fraction(1, 10))]
    assert type(lengths.counts[1]) is int
    assert {lengths} == {copy.deepcopy(lengths), pickle.loads(pickle.dumps(lengths))}
    with pytest.raises(TypeError):
        lengths.counts[1] = 5
    with pytest.raises(halving.Refusal, match="not negative"):
        halving.Distribution({1: -1})


def test_wrong_types():
    check_wrong_types(halving.Distribution, counts={1: 1})
    check_wrong_types(halving.Distribution.from_lengths, lengths=[1])
    check_wrong_types(halving.side_by_side, distributions={"a": TREE}, values="count")
