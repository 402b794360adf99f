"""`halving.check`, on keys made for the purpose. tests/notebooks/test_exercises.py tries the book's own."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from IPython.core.formatters import DisplayFormatter

import halving
from halving.exercises.checking import judge
from support.sample_keys import KEYS, TYPED

RIGHT = "✓ Right."
WAITING = "Waiting for your answer."
NO_NUMBER = "✗ The check needs a number with no units, such as 12, 0.75 or 3/4."
CAPACITY = {
    "cases": ["1", "2", "3"],
    "wanted": ["1", "3", "7"],
    "mistakes": [[["1", "2", "4"], "That is one level alone."]],
}


@pytest.mark.parametrize("name, typed, words", TYPED)
def test_text(name, typed, words):
    verdict = judge(KEYS[name], typed)
    assert str(verdict) == words
    assert bool(verdict) == (words == RIGHT)


@pytest.mark.parametrize(
    "name, answer",
    [
        *[("whole", kind(393_216)) for kind in (int, float, Fraction, Decimal, np.int64, np.float32, np.array)],
        *[("mean", answer) for answer in (4.71, 4.708, 113 / 24, Fraction(113, 24), [4.71])],
        *[("chance", answer) for answer in (0.19, 0.0019, 511 / 267_751, Fraction(511, 267_751))],
        *[("set", answer) for answer in ([10, 9, 8], {8, 9, 10}, range(8, 11), np.arange(8, 11), pd.Index([8, 9, 10]))],
        *[("yes or no", answer) for answer in (False, np.False_)],
        ("set", [(8, 9, 10)]),
        ("list", pd.Series([45, 140])),
        ("pair", ("alfred", "Big mouth?")),
    ],
)
def test_fair_forms(name, answer):
    assert judge(KEYS[name], answer)


@pytest.mark.parametrize(
    "name, answer, words",
    [
        ("whole", ..., WAITING),
        ("list", (45, ...), WAITING),
        ("whole", (393, 216), "✗ Python sees 2 things there. Write a long number without commas."),
        ("whole", (41, 2), "✗ Python sees 2 things there. Give one answer."),
        ("whole", {393_215, 393_216}, "✗ Python sees 2 things there. Give one answer."),
        ("list", {45, 140}, "✗ The order matters here, so give a list."),
        ("yes or no", 0, "✗ Choose from: no, yes."),
        *[("whole", answer, NO_NUMBER) for answer in (True, None, 10**400, Decimal("NaN"), len, np.ndarray, {1: 2})],
    ],
)
def test_what_is_not_right(name, answer, words):
    verdict = judge(KEYS[name], answer)
    assert not verdict and str(verdict) == words


@pytest.mark.parametrize(
    "function, words",
    [
        (lambda g: 2**g - 1, "✓ Right, in all 3 cases."),
        (lambda g: np.exp2(g) - 1, "✓ Right, in all 3 cases."),
        (lambda g: ..., WAITING),
        (lambda g: 1 if g == 1 else ..., WAITING),
        (lambda g: 2 ** (g - 1), "✗ <lambda>(2) gave 2, and should give 3. That is one level alone."),
        (lambda g: g, "✗ <lambda>(2) gave 2, and should give 3."),  # it starts as the known mistake does
        (lambda g: [1, 2][g - 1], "✗ <lambda>(2) gave 2, and should give 3."),  # its later error waits its turn
        (lambda g: str(2**g - 1), "✗ <lambda>(1) gave '1', and should give 1."),
        (lambda g: None, "✗ <lambda>(1) gave None, and should give 1. Is a `return` missing?"),
        (7, "✗ The check needs the function itself: give its name, with no brackets after it."),
    ],
)
def test_functions(function, words):
    verdict = judge(CAPACITY, function)
    assert str(verdict) == words
    assert bool(verdict) == words.startswith("✓")


@pytest.mark.parametrize(
    "wanted, fair, unfair",
    [
        ("Fraction(1, 3)", 1 / 3, 0.333),
        ("[1, 2]", (1, 2), {1, 2}),
        ("{'a', 'b'}", ["b", "a"], ["a", "a"]),
        ("{'a': [1]}", {"a": (1.0,)}, {"a": [1], "b": [1]}),
        ("'big mouth'", "Big mouth?", "hat"),
        ("'..Y.G'", "..Y.G", "Y.G"),
        ("True", np.True_, "yes"),
    ],
)
def test_what_a_function_may_return(wanted, fair, unfair):
    key = {"cases": [""], "wanted": [wanted], "mistakes": []}
    assert judge(key, lambda: fair)
    assert not judge(key, lambda: unfair)


def test_an_error_in_a_function_keeps_its_traceback(capsys):
    def capacity(g):
        return 1 // (2 - g)

    with pytest.raises(ZeroDivisionError) as caught:
        judge(CAPACITY, capacity)
    assert caught.traceback[-1].name == "capacity"
    assert capsys.readouterr().out == "✗ capacity(2) raised an error.\n"


def test_a_cell_shows_one_verdict(capsys):
    verdict = halving.check("10.1", 1)
    assert DisplayFormatter().format(verdict) == ({}, {})
    assert capsys.readouterr().out == "✗ Higher than 1.\n"


@pytest.mark.parametrize("exercise", ["10.99", 10.1, None, ["10.1"]])
def test_an_unknown_exercise(exercise):
    with pytest.raises(halving.Refusal, match="There is no exercise .* in quotes"):
        halving.check(exercise, 3)
