import random
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import halving
from baselines import loop_over_secrets
from halving._checks.numbers import as_integer
from support.boards import check_wrong_types


def test_the_riddle():
    lengths = halving.search_lengths(267_751)
    played = halving.Distribution.from_lengths(lengths)
    assert lengths.dtype == np.int32
    assert played == halving.search_distribution(267_751)
    assert played.counts == {g: 2 ** (g - 1) for g in range(1, 19)} | {19: 5608}
    assert played.mean == Fraction(4563001, 267751)
    assert played.summary().iloc[0].round(2).tolist() == [1, 17, 18, 17.04, 18, 19]
    assert played.mode == 18


def test_capacities():
    assert [halving.capacity(n) for n in (0, 1, 2, 3, 4, 10, 20)] == [0, 1, 3, 7, 15, 1023, 1_048_575]
    assert [halving.guesses_needed(n) for n in (1, 2, 10**6, 2 * 10**6, 10**9)] == [1, 2, 20, 21, 30]
    assert halving.capacity(np.int8(100)) == 2**100 - 1


@settings(max_examples=40)
@given(st.integers(1, 3000))
def test_closed_form_and_copied_ranges_match_play(size):
    played = loop_over_secrets(size)
    assert halving.search_lengths(size).tolist() == played
    assert halving.search_distribution(size).counts == Counter(played)
    assert halving.guesses_needed(size) == max(played)


@settings(max_examples=30)
@given(st.integers(1, 80), st.integers(0, 1000))
def test_any_rule_matches_its_single_games_and_never_beats_bisection(size, seed):
    def rule(low, high):
        return random.Random(f"{seed} {low} {high}").randint(low, high)

    lengths = halving.search_lengths(size, rule=rule)
    assert lengths.tolist() == [len(halving.search_path(size, s, rule=rule)) for s in range(1, size + 1)]
    assert halving.Distribution.from_lengths(lengths).mean >= halving.search_distribution(size).mean


def test_always_guessing_the_lowest():
    assert halving.search_lengths(20_000, rule=min).tolist() == list(range(1, 20_001))


def test_a_googol_is_exact():
    lengths = halving.search_distribution(10**100)
    assert lengths == halving.search_distribution(1e100)
    assert lengths.total == 10**100
    assert lengths.mean == 333 - Fraction(2**333 - 334, 10**100)
    assert lengths.to_frame()["cumulative"].iloc[-1] == 1


@pytest.mark.parametrize("function", [halving.search_lengths, halving.search_distribution, halving.guesses_needed])
@pytest.mark.parametrize("size", [0, -3, 2.5, float("nan"), float("inf"), "7", None, True, np.True_])
def test_bad_sizes(function, size):
    with pytest.raises(halving.Refusal, match="size must be a whole number, 1 or more"):
        function(size)


@pytest.mark.parametrize("size", [(1, 000, 000), "100", "1,000"])
def test_a_size_typed_with_commas_or_quotes(size):
    with pytest.raises(halving.Refusal, match="^size must be a whole number.* without commas or quotes"):
        halving.search_distribution(size)


@pytest.mark.parametrize("size", [np.int8(7), np.uint64(7), 7.0, np.float32(7), Fraction(14, 2)])
def test_sizes_that_are_whole(size):
    assert halving.search_lengths(size).tolist() == [3, 2, 3, 1, 3, 2, 3]


def test_a_float_is_the_whole_number_that_was_meant():
    for k in range(1, 308):
        assert halving.guesses_needed(2.0 ** (3 * k)) == 3 * k + 1
        assert as_integer(2.0**k) == 2**k and as_integer(3 * 2.0**k) == 3 * 2**k
        assert as_integer(float(f"1e{k}")) == 10**k and as_integer(float(f"2.5e{k}")) == 25 * 10 ** (k - 1)
    assert halving.search_distribution(float(3**40)).total == int(float(3**40))


def test_limits():
    for call in halving.search_distribution, lambda size: halving.search_path(size, 1):
        with pytest.raises(halving.Refusal, match=r"limit is 10\*\*10_000"):
            call(2**100_000)
    with pytest.raises(halving.Refusal, match="still guessing after 100,000 guesses"):
        halving.search_path(10**1000, 1, rule=max)
    assert len(halving.search_path(10**1000, 1)) == 3321
    assert halving.search_path(3, 1, rule=max) == (3, 2, 1)


def test_too_large_to_enumerate():
    with pytest.raises(halving.Refusal, match="too large.*search_distribution"):
        halving.search_lengths(10**12)


@pytest.mark.parametrize("guess", [0, 11, 5.5, None])
def test_a_rule_that_misses_the_range(guess):
    with pytest.raises(halving.Refusal, match=f"guessed {guess} for the range 1 to 10"):
        halving.search_lengths(10, rule=lambda low, high: guess)


def test_a_secret_outside_the_range():
    with pytest.raises(halving.Refusal, match="outside the range"):
        halving.search_path(10, 11)


def test_an_error_in_the_rule_is_left_as_it_is():
    with pytest.raises(ValueError, match="invalid literal") as caught:
        halving.search_path(10, 3, rule=lambda low, high: int("middle"))
    assert not isinstance(caught.value, halving.Refusal)


def test_wrong_types():
    check_wrong_types(halving.capacity, guesses=3)
    check_wrong_types(halving.search_distribution, size=3)
    check_wrong_types(halving.search_path, size=5, secret=2, rule=None)
    check_wrong_types(halving.search_lengths, size=5, rule=None)
