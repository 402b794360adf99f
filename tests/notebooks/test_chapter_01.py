"""Chapter 1 with its parameters changed."""

import re

import pytest
from PIL import Image

import halving
from support.tutorial import after_run_all, cells, refusal, rerun, run_all

OWN = "## Your range"


@pytest.mark.parametrize("guesses", range(1, 7))
def test_the_largest_range_is_what_bisection_finds(guesses):
    built = after_run_all("01").variables["largest_range"](guesses)
    assert built == halving.search_lengths(2**guesses - 1).tolist()


def test_the_cheat_can_always_leave_what_the_chapter_says():
    left = 100
    for said in re.findall(r"leaves at least (\d+)", run_all("01").said):
        left = min(max(below, left - 1 - below) for below in range(left))
        assert int(said) == left
    assert left == 1


def test_the_openings_that_cost_nothing_against_the_cheat():
    free = [first for first in range(1, 101) if halving.guesses_needed(max(first - 1, 100 - first)) == 6]
    assert any(f"from {free[0]} to {free[-1]} leaves" in cell.source for cell in cells("01", tag="answer"))


@pytest.mark.parametrize(
    "size, secret, ending",
    [
        (1, None, "1 to 1: the secret 1 falls to guess 1."),
        (1024, 1024.0, "1 to 1,024: the secret 1,024 falls to guess 11."),
        (1e100, 1, f"1 to {10**100:,}: the secret 1 falls to guess 332."),
    ],
    ids=["one", "floats", "googol"],
)
def test_one_game(size, secret, ending):
    result = rerun("01", OWN, draw=size != 1024, SIZE=size, SECRET=secret)
    assert result.captions["shrinking_range"].endswith(ending)
    assert result.tables["shrinking_range"]["guess"].iloc[-1] == (secret or 1)


@pytest.mark.parametrize(
    "parameters, message",
    [
        ({"SIZE": 0}, "whole number"),
        ({"SIZE": (1, 0, 0)}, "commas"),
        ({"SIZE": 10**400}, "at most 10**100"),
        ({"SECRET": 10**7}, "outside the range"),
        ({"SECRET": 2.5}, "whole number"),
    ],
)
def test_a_bad_parameter_is_refused(parameters, message):
    assert message in refusal("01", OWN, **parameters)


def test_the_advice_saves_an_animation(tmp_path):
    (line,) = re.findall(r"`(halving.save_figure\(plots.*?)`", "\n".join(c.source for c in cells("01", "markdown")))
    result = after_run_all("01")
    result.variables |= {"size": 3, "secret": 1}
    result.execute(line.replace('"game.gif"', repr(str(tmp_path / "game.gif"))))
    with Image.open(tmp_path / "game.gif") as film:
        assert film.n_frames == 2  # one for each guess
