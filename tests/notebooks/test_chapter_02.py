"""Chapter 2: its plain functions, its parameters, and its advice."""

import re
from collections import Counter
from fractions import Fraction
from statistics import mean
from textwrap import indent

import pytest
from matplotlib import rcParams
from PIL import Image

import halving
from baselines import loop_over_secrets
from support.tutorial import after_run_all, cells, refusal, rerun, run_all, solutions

OWN = "## In pictures"
RULES = "## Other ways to guess"


@pytest.mark.parametrize("secret", [0, 101, 2.5])
def test_a_game_with_no_such_secret_ends(secret):
    with pytest.raises(halving.Refusal, match="not a whole number from 1 to 100"):
        run_all("02").variables["play"](100, secret)


def chances_at_random(low, high, secret):
    """Return the chance of each length for one secret, by following every guess."""
    chances = Counter({1: Fraction(1, high - low + 1)})
    for guess in set(range(low, high + 1)) - {secret}:
        left = (low, guess - 1) if secret < guess else (guess + 1, high)
        chances.update({k + 1: p / (high - low + 1) for k, p in chances_at_random(*left, secret).items()})
    return chances


@pytest.mark.parametrize("size", [1, 2, 7])
def test_random_guessing_against_every_choice(size):
    expected = sum((chances_at_random(1, size, secret) for secret in range(1, size + 1)), Counter())
    exact = sum(length * chance for length, chance in expected.items()) / size
    assert solutions("02")["2.6"].variables["at_random"](size) == pytest.approx(exact)


def test_the_words_left_in_a_game_are_those_that_play_counts():
    result = rerun("02", RULES, until="def a_third(low, high):", size=100, SECRET=72)
    drawn = result.tables["riddle_game"].loc["the middle"]
    assert drawn["words"].tolist() == [turn["words"] for turn in result.variables["play"](100, 72)]


def test_the_published_figures_have_the_published_numbers():
    tables = run_all("02").tables
    assert tables["riddle_ecdf_published"]["count"].tolist() == [*(2**k for k in range(18)), 5608]
    assert tables["riddle_histogram_published"]["count"].tolist() == [3, *(2**k for k in range(2, 18)), 5608]


@pytest.mark.parametrize("size, last", [(1, "1"), (1023.0, "512")])
def test_a_small_dictionary(size, last):
    result = rerun("02", OWN, SIZE=size)
    assert f"the mean {mean(loop_over_secrets(int(size))):.2f}." in result.captions["riddle_histogram"]
    assert f"the last is {last}." in result.alts["riddle_histogram"]  # and nothing is left over
    assert f"and {min(int(size), 511)} of them by guess 9" in result.captions["riddle_ecdf"]
    assert result.tables["riddle_histogram_published"]["density"].sum() == pytest.approx(1)
    assert "1 words" not in " ".join(result.captions.values())
    curves = result.tables["riddle_rules"]
    assert curves["the middle"].tolist() == pytest.approx(curves.max(axis=1).tolist())


def test_the_largest_dictionary():
    result = rerun("02", OWN, until="def a_third(low, high):", draw=True, SIZE=10**12, SECRET=1)
    assert "every game is over by guess 40" in result.captions["riddle_ecdf"]
    assert f"the last is {10**12 - 2**39 + 1:,} left over" in result.alts["riddle_histogram"]


def test_a_rule_of_the_readers_own():
    result = after_run_all("02", draw=True)
    result.variables["size"] = 200
    result.run_cell("rules = {", 'rules = {"the lowest": lambda low, high: low,')
    result.run_cell("results = {")
    result.run_cell("# Draw an ECDF for each rule.")
    assert "the lowest, 100.50;" in result.captions["riddle_rules"] and result.faults == []


def test_the_seed_chooses_the_random_game():
    result = after_run_all("02")
    games = []
    for seed in 1, [1], 1:
        result.variables["SEED"] = seed
        result.run_cell("paths = {")
        games.append(result.variables["paths"]["at random"])
    assert games[0] == games[2] != games[1]


@pytest.mark.parametrize(
    "parameters, message",
    [
        ({"SIZE": "100"}, "quotes"),
        ({"SIZE": 10**12 + 1}, "at most 10**12"),
        ({"SECRET": "nuance"}, "whole number"),
        ({"SECRET": 10**7}, "outside the range"),
    ],
)
def test_a_bad_parameter_is_refused(parameters, message):
    assert message in refusal("02", RULES, **parameters)


def test_the_lines_for_a_write_up_save_the_readers_own_curve(tmp_path):
    lines = re.search(r"(?s)```python\n(.*?)```", "\n".join(cell.source for cell in cells("02", "markdown")))[1]
    result = rerun("02", OWN, until="### The published figures", SIZE=7)
    result.execute(f"import contextlib\nwith contextlib.chdir({str(tmp_path)!r}):\n" + indent(lines, " "))

    ax = result.variables["ax"]
    assert ax.get_title("left") == "Finding one word in 7" and ax.get_xlim()[1] < 5
    (saved,) = tmp_path.rglob("*.png")
    with Image.open(saved) as picture:
        assert picture.width == 3.3 * 200  # a column, at the dots per inch asked for
    assert rcParams["figure.figsize"][0] == 6.25
