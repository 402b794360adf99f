"""The search over a table of replies, against a plain recursion and published totals."""

import random
from collections import Counter
from functools import cache
from itertools import count, product

import numpy as np
import pandas as pd
import pytest

import halving
from halving import replies


@cache
def mastermind(pegs, colours):
    def black_and_all(guess, secret):
        return sum(a == b for a, b in zip(guess, secret, strict=True)), (Counter(guess) & Counter(secret)).total()

    codes = list(product(range(colours), repeat=pegs))
    return replies.table(codes, codes, black_and_all)


def plain_total(table):
    """Try every guess in every position, with no floor and no shortcut."""

    @cache
    def total(left):
        options = []
        for guess, row in enumerate(table):
            groups = {}
            for s in left:
                if s != guess:
                    groups[row[s]] = (*groups.get(row[s], ()), s)
            if left not in groups.values():
                options.append(len(left) + sum(map(total, groups.values())))
        return min(options)

    return total(tuple(range(len(table[0]))))


def random_tables(number):
    """Tables with any integer codes, some with extra guesses, and some whose wins look like any other reply."""
    chance = random.Random(12)
    while number:
        n = chance.randint(1, 10)
        codes = chance.sample([-(2**62), -7, -1, 0, 1, 256, 2**40], chance.randint(1, 5))
        odds = [chance.random() ** 3 for _ in codes]
        table = [chance.choices(codes, odds, k=n) for _ in range(n + chance.choice([0, 0, 1, 6]))]
        for i in range(n) if chance.random() < 0.6 else []:
            table[i][i] = 99
        if len(set(zip(*table, strict=True))) == n:
            number -= 1
            yield table


def test_the_search_agrees_with_a_plain_recursion():
    beaten = 0
    for table in random_tables(300):
        least = plain_total(table)
        totals = [replies.least_total(table, width) for width in (1, None)]
        assert totals[0] >= totals[1] == least, table
        assert {type(total) for total in totals} == {int}
        beaten += totals[0] > least
    assert beaten >= 5, "these tables must need looking ahead"


@pytest.mark.parametrize("width", [1, 3])
def test_the_guesses_chosen_achieve_the_total(width):
    def played(table, search, secret):
        left = range(table.shape[1])
        for turn in count(1):
            if (guess := search.best(left)[1]) == secret:
                return turn
            left = [s for s in left if s != guess and table[guess, s] == table[guess, secret]]

    for table in [mastermind(3, 4), *map(np.array, random_tables(30))]:
        search = replies.Search(table, width)
        assert sum(played(table, search, secret) for secret in range(table.shape[1])) == search.best()[0]


@pytest.mark.parametrize("size, published", [((3, 4), 206), ((4, 3), 246), ((1, 1), 1), ((1, 6), 21)])
def test_small_mastermind(size, published):
    assert replies.least_total(mastermind(*size)) == published


@pytest.mark.parametrize("n", [1, 2, 3, 6, 20, 33, 255, 300])
def test_higher_or_lower_is_bisection(n):
    table = np.sign(np.arange(n) - np.arange(n)[:, None])
    assert replies.least_total(table) == halving.search_lengths(n).sum()


def test_a_game_of_right_or_wrong():
    assert replies.least_total(np.eye(1200, dtype=bool)) == 1200 * 1201 // 2


def test_many_secrets_are_proved_when_the_replies_are_many():
    table = np.tile(np.arange(800) // 2, (800, 1))  # every guess sorts the secrets into the same 400 pairs
    np.fill_diagonal(table, -1)
    assert replies.least_total(table) == 800 + 1 + 399 * 3


def test_only_the_groups_matter_and_the_table_is_left_alone():
    table = mastermind(3, 3)
    forms = [table.astype(np.uint8), (255 - table).astype(np.uint8), table.astype(str), pd.DataFrame(table / 2)]
    for form in forms:
        before = np.array(form)
        assert replies.least_total(form) == replies.least_total(table)
        assert (before == np.array(form)).all()


@pytest.mark.parametrize(
    "table, width, saying",
    [
        ([[0, 1, 1], [1, 0, 0], [2, 0, 0]], None, "No guess separates secrets 1 and 2"),
        ([[0, 1, 1], [1, 0, 1]], None, "secrets first"),
        ([[0, 1], [1]], None, "a column per secret"),
        ([], None, "a column per secret"),
        ([[0]], 0, "width must be a whole number"),
        ([[0]], "3", "width must be a whole number"),
        (np.random.default_rng(12).integers(5, size=(701, 701), dtype=np.uint8), None, "701 secrets. The limit is 100"),
    ],
)
def test_a_search_that_is_refused(table, width, saying):
    with pytest.raises(halving.Refusal, match=saying):
        replies.least_total(table, width)


def test_a_long_search_reports_and_then_stops(monkeypatch, capsys):
    monkeypatch.setattr(replies, "MOST_STEPS", 1_000_000)
    with pytest.raises(halving.Refusal, match="limit of 1,000,000 steps"):
        replies.least_total(mastermind(4, 3))
    assert capsys.readouterr().out.startswith("Still searching, after 0 positions.\n")


def test_a_table_takes_any_hashable_reply():
    table = replies.table(["a", "b", "c"], ["a", "b"], lambda guess, secret: None if guess == secret else (guess,))
    assert table.tolist() == [[0, 1], [2, 0], [3, 3]]


def test_a_table_that_is_refused():
    with pytest.raises(halving.Refusal, match="past the limit, 64,000,000 replies"):
        replies.table(range(10**4), range(10**4), max)
    with pytest.raises(halving.Refusal, match="a function of a guess and a secret"):
        replies.table([1], [1], lambda guess: guess)
    with pytest.raises(ZeroDivisionError):  # the reader's own fault keeps its traceback
        replies.table([1], [0], lambda guess, secret: guess / secret)


@pytest.mark.parametrize("left", [[], [7], [0, 1, 7], [1, 1], [-1]])
def test_a_position_must_be_some_of_the_secrets(left):
    with pytest.raises(ValueError, match="different columns, from 0 to 2"):
        replies.Search([[0, 1, 1], [1, 0, 1], [1, 1, 0]]).best(left)
