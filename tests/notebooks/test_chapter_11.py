"""Notebook 11: the reader's own section, and the two bounds that it draws."""

import numpy as np
import pytest

import halving
from support.tutorial import cells

NAMES = halving.classic_board().names


def cell_with(text):
    [source] = [cell.source for cell in cells("11", "code") if text in cell.source]
    return source


def execute(*sources, **changes):
    """Run the imports and the parameters, make some changes, and then run these cells."""
    variables = {}
    exec("\n".join(cell.source for cell in cells("11", "code")[:2]), variables)
    variables |= changes
    exec("\n".join(sources), variables)
    return variables


@pytest.mark.parametrize(
    "size, faces, said",
    [
        (1, 1, ["1.0000 guesses, against 1.0000", "100.0%, for 1.", "board of 1 face:", "0.0000 questions"]),
        (3.0, 2, ["1 to 3:", "1.8000 guesses, against 1.6667", "40.0%, for 1, 3.", "2 faces:", "1.0000 questions"]),
    ],
)
def test_the_readers_own_section(classic, capsys, size, faces, said):
    own = cell_with("class Refusal"), cell_with("def report")
    execute(*own, classic=classic, SIZE=size, WITHOUT_FACES=NAMES[faces:])
    printed = capsys.readouterr().out
    assert [words for words in said if words not in printed] == []


def bounds(size, rows="rows"):
    loop = cell_with("while upper").replace("search_lengths(12)", f"search_lengths({size})")
    assert "solve(rows)" in loop
    loop = loop.replace("solve(rows)", f"solve({rows})")
    found = execute(cell_with("def strategies"), cell_with("def solve"), cell_with("def best_reply"), loop)
    return np.array([[each["lower"], each["upper"]] for each in found["bounds"].values()]).T


@pytest.mark.parametrize("size, value", [(1, 1), (7, 23 / 9), (12, 1461 / 470)])
def test_the_bounds_close_on_the_published_value(size, value):
    lower, upper = bounds(size)
    assert (np.diff(lower) >= 0).all() and (np.diff(upper) < 1e-9).all()
    assert [lower[-1], upper[-1]] == pytest.approx([value, value], abs=1e-9)


def test_the_bounds_do_not_depend_on_the_solvers_route():
    """Without its nudges the program has many best hiders, and the figure could differ from one scipy to the next."""
    assert bounds(12, rows="rows[::-1]") == pytest.approx(bounds(12), abs=1e-9)
