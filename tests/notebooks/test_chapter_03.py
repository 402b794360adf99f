"""Chapter 3: the steps of its proofs, and its simulation."""

from collections import Counter
from statistics import mean

import pytest

import halving
from baselines import loop_over_secrets
from support.tutorial import refusal, rerun, run_all, solutions

OWN = "## Your dictionary, by simulation"


def test_the_sizes_on_a_level_differ_by_one_at_most():
    plain = run_all("03").variables
    for size in range(1, 300):
        ranges = [size]
        for words in plain["levels"](size).values():
            assert max(ranges) - min(ranges) <= 1 and len(ranges) - ranges.count(0) == words
            ranges = plain["split"](ranges)
        assert max(ranges) == 0


def test_neighbours_leave_three_equal_sides():
    split = run_all("03").variables["split"]
    for size in range(1, 100):
        assert sorted(Counter(split([size, size + 1])).values()) == [1, 3]


def test_two_words_a_turn_against_every_strategy():
    least = [0, 1]
    for n in range(2, 101):
        parts = ((a, b, n - 2 - a - b) for a in range(n - 1) for b in range(min(a + 1, n - 1 - a)))
        least.append(n + min(least[a] + least[b] + least[c] for a, b, c in parts))
    assert solutions("03")["3.4"].variables["answer"] == least[100] / 100


def test_the_rectangle_leaves_each_game_its_own_guesses():
    boxes = run_all("03").tables["refund_rectangle"]
    assert len(boxes) == 20 * 5
    assert boxes[~boxes["refunded"]].groupby("secret").size().tolist() == halving.search_lengths(20).tolist()


@pytest.mark.parametrize("size", [1, 2, 1024, 1e3])
def test_a_simulation(size):
    said = rerun("03", OWN, SIZE=size, GAMES=2e2).said
    assert f"The exact mean, {mean(loop_over_secrets(int(size))):.3f}, is inside" in said


def test_a_float_is_the_number_meant():
    assert f"In a dictionary of {10**100:,}," in rerun("03", OWN, SIZE=1e100, GAMES=2).said


def test_a_simulation_can_miss():
    verdicts = ["is outside" in rerun("03", OWN, SIZE=100, GAMES=100, SEED=seed).said for seed in range(60)]
    assert 1 <= sum(verdicts) <= 8


@pytest.mark.parametrize(
    "parameters, message",
    [
        ({"SIZE": True}, "whole number"),
        ({"SIZE": 10**400}, "at most 10**100"),
        ({"GAMES": 1}, "from 2 to 1_000_000"),
        ({"GAMES": "many"}, "from 2 to 1_000_000"),
        ({"GAMES": 10**6, "SIZE": 10**12}, "from 2 to 100_000"),
    ],
)
def test_a_bad_parameter_is_refused(parameters, message):
    assert message in refusal("03", OWN, **parameters)
