"""Chapter 11: the reader's own section, and the bounds that it draws."""

from fractions import Fraction

import pandas as pd
import pytest

import halving
from support.tutorial import after_run_all, refusal, rerun, run_all

NAMES = halving.classic_board().names
OWN = "## Your turn"


@pytest.mark.parametrize(
    "size, faces, said",
    [
        (1, 1, ["1.0000 guesses. An even draw takes 1.0000", "100.0%, for 1.", "0.0000 questions"]),
        (3.0, 2, ["1.8000 guesses. An even draw takes 1.6667", "40.0%, for 1, 3.", "1.0000 questions"]),
    ],
)
def test_the_readers_own_section(size, faces, said):
    printed = rerun("11", OWN, SIZE=size, WITHOUT_FACES=NAMES[faces:]).said
    assert [words for words in said if words not in printed] == []


@pytest.mark.parametrize(
    "parameters, cause",
    [
        *[({"SIZE": size}, "whole number from 1 to 256") for size in (0, 257, 2.5, True)],
        ({"SIZE": "20"}, "without commas or quotes"),
        ({"SIZE": 2, "WITHOUT_FACES": ["Anitta"]}, "Did you mean 'Anita'"),
        ({"SIZE": 2, "WITHOUT_FACES": NAMES}, "at least one face"),
    ],
)
def test_bad_parameters(parameters, cause):
    shown = refusal("11", OWN, **parameters)
    assert cause in shown and "\n" not in shown


def test_the_interview_question_and_the_classic_board():
    hundred, faces, plan = map(run_all("11").variables.get, ["hundred", "faces", "plan"])
    assert 6 - hundred.value == Fraction(10, 51) and set(plan["mix"]) == {296 / 51}
    assert [102 * chance for chance in hundred.hider.values()] == [2, *[1] * 98, 2]
    assert halving.optimal_tree(halving.classic_board().weighted(faces.hider)).distribution.mean == faces.value


def bounds_after(text, changed):
    run = after_run_all("11")
    run.run_cell(text, changed)
    return pd.DataFrame(run.variables["bounds"]).T


@pytest.mark.parametrize("size, value", [(1, 1), (7, 23 / 9)])
def test_the_bounds_close_on_the_published_value(size, value):
    bounds = bounds_after("search_lengths(12)", f"search_lengths({size})")
    assert bounds["lower"].is_monotonic_increasing and not (bounds["upper"].diff() > 1e-9).any()
    assert bounds.iloc[-1].tolist() == pytest.approx([value, value], abs=1e-9)


def test_the_bounds_do_not_depend_on_the_solvers_route():
    """Without its nudges the program has many best hiders, and the figure could differ from one scipy to the next."""
    usual = pd.DataFrame(run_all("11").variables["bounds"]).T
    assert usual.iloc[-1].tolist() == pytest.approx([1461 / 470] * 2, abs=1e-9)
    pd.testing.assert_frame_equal(bounds_after("= solve(rows)", "= solve(rows[::-1])"), usual, atol=1e-9, rtol=0)


def test_blank_pages():
    notebook = run_all("11").variables
    assert (notebook["best_count"], notebook["at_most"]) == (523, Fraction(8933, 524))
    played = [sum(len(halving.search_path(26, word + front)) for front in range(7)) for word in range(1, 21)]
    assert notebook["worst_mean"](20, 6) == Fraction(max(played), 7)
