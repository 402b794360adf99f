"""Chapter 7 with fewer faces, and with more or less of its tree."""

import math

import pytest

import halving
from support.tutorial import after_run_all, refusal, rerun

HEADING = "## Your board"
NAMES = halving.classic_board().names


@pytest.mark.parametrize("kept, levels, folded", [(12, 1, True), (5, 20, False), (2, 4, False)])
def test_fewer_faces(kept, levels, folded):
    result = rerun("07", HEADING, draw=kept == 5, WITHOUT_FACES=NAMES[kept:], LEVELS=levels)
    lengths = result.tables["pairs_tree"]["questions"]
    assert len(lengths) == math.comb(kept, 2)
    assert f"takes {lengths.mean():.2f} " in result.captions["pairs_beside_two_games"]
    assert ("It is folded" in result.captions["pairs_tree"]) == folded


@pytest.mark.parametrize("levels", [8, 9])
def test_the_caption_says_when_the_page_folds_the_tree(levels):
    run = after_run_all("07")
    run.run_cell("levels=LEVELS", f"levels={levels}")
    assert "It is folded" in run.captions["pairs_tree"] and "No more levels fit" in run.captions["pairs_tree"]


@pytest.mark.parametrize(
    "parameters, message",
    [
        ({"WITHOUT_FACES": ["Anitta"]}, "Did you mean 'Anita'"),
        ({"WITHOUT_FACES": NAMES[1:]}, "at least two faces"),
        ({"WITHOUT_FACES": NAMES[3:], "LEVELS": 0}, "levels must be a whole number"),
    ],
)
def test_bad_parameters_are_refused(parameters, message):
    assert message in refusal("07", HEADING, **parameters)
