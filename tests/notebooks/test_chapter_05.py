"""Chapter 5 with cells of the board reversed."""

import pytest

import halving
from support.tutorial import refusal, rerun

HEADING = "## Your own set"
BIG_MOUTHS = halving.classic_board().after({"big mouth": True}).names


@pytest.mark.parametrize(
    "flips, sayings",
    [
        ([("richard", " Big  Mouth?")], ["112/24", "'big mouth leaves 12.3'"]),
        ([("Paul", "bald")], ["No question separates", "Paul, Sam"]),
        ([("Anne", "earrings"), ("Maria", "earrings")], ["'earrings first takes 5.7'"]),
        ([(name, "big mouth") for name in BIG_MOUTHS], ["115/24"]),
        ([("Paul", "bald")] * 2, ["113/24", "Verdicts that change: none"]),
    ],
    ids=["any case", "twins", "no earrings", "no big mouths", "there and back"],
)
def test_flipped_cells(flips, sayings):
    said = rerun("05", HEADING, FLIPS=flips).said
    assert [saying for saying in sayings if saying not in said] == []


@pytest.mark.parametrize(
    "flips, message",
    [
        (("Richard", "big mouth"), "list of (name, question) pairs"),
        ([("Richard", None)], "list of (name, question) pairs"),
        ([("Richrad", "big mouth")], "Did you mean 'Richard'"),
        ([("Richard", "big moth")], "Did you mean 'big mouth'"),
    ],
)
def test_bad_flips_are_refused(flips, message):
    assert message in refusal("05", HEADING, FLIPS=flips)
