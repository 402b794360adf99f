from fractions import Fraction
from functools import cache, partial
from itertools import pairwise, permutations

import numpy as np
import pytest
from hypothesis import given, settings
from scipy.optimize import linprog

import halving
from halving.hider import game as hider_game
from halving.hider import zero_sum
from support.boards import make_board, make_each_position_take_a_second, random_board, small_boards, yes_sets

# OEIS A286676 and A286677.
PUBLISHED = "1 3/2 9/5 2 20/9 12/5 23/9 27/10 31/11 35/12 187/62 1461/470"
PUBLISHED += " 485/152 105/32 64/19 69/20 67/19 18/5 11/3 41/11 87/23"


def least_mean(chances):
    """The best reply to a hider of numbers, by plain recursion."""

    @cache
    def least(low, high):
        sides = (least(low, guess) + least(guess + 1, high) for guess in range(low, high))
        return sum(chances[low:high]) + min(sides, default=0)

    return least(0, len(chances))


def is_a_search(depths, turn=1):
    if not depths:
        return True
    guess = depths.index(min(depths))
    return depths[guess] == turn and all(is_a_search(side, turn + 1) for side in (depths[:guess], depths[guess + 1 :]))


def seeker_forces(game):
    assert sum(chance for chance, _ in game.seeker) == sum(game.hider.values()) == 1
    assert all(earlier >= later for (earlier, _), (later, _) in pairwise(game.seeker)), "likeliest first"
    assert min(chance for chance, _ in game.seeker) > 0 and min(game.hider.values()) >= 0
    return max(sum(chance * strategy.depths[secret] for chance, strategy in game.seeker) for secret in game.hider)


@pytest.mark.parametrize("size, value", list(enumerate(PUBLISHED.split(), 1)))
def test_published_values(size, value):
    game = halving.hide_and_seek(size)
    assert game.value == Fraction(value) == seeker_forces(game) == least_mean(list(game.hider.values()))
    assert list(game.hider) == list(range(1, size + 1))
    assert all(is_a_search(list(strategy.depths.values())) for _, strategy in game.seeker)


@pytest.mark.parametrize("rounds", [1, 5])
def test_the_exact_method_finishes_what_floats_leave(monkeypatch, rounds):
    monkeypatch.setattr(zero_sum, "MOST_ROUNDS", rounds)
    assert halving.hide_and_seek(13).value == Fraction(485, 152)


def test_the_exact_method_recovers_from_a_wrong_start(monkeypatch):
    wrong = {(2, 5): 0.5, (3, 9): 0.5}, np.array([0.5, 0.5])  # making both tight needs a negative amount
    monkeypatch.setattr(zero_sum, "_add_best_replies", lambda *_: wrong)
    hider, seeker = zero_sum.solve(lambda w: min([(2, 5), (3, 9), (4, 1)], key=lambda s: np.dot(s, w)), [1, 1])
    assert hider == [Fraction(2, 3), Fraction(1, 3)] and seeker == {(2, 5): Fraction(1, 2), (4, 1): Fraction(1, 2)}


def test_only_a_long_run_shows_progress(monkeypatch, capsys):
    halving.hide_and_seek(5)
    assert capsys.readouterr().err == ""
    make_each_position_take_a_second(monkeypatch)
    halving.hide_and_seek(12)
    assert "Searching" in capsys.readouterr().err


def test_weights_too_large_for_int64():
    weights = [2**70, 2**70 + 1, 1, 2**70, 2**70 + 2]
    depths = hider_game._best_searches(dict(enumerate(weights, 1)))[0].depths.values()
    assert sum(weight * depth for weight, depth in zip(weights, depths, strict=True)) == least_mean(weights)


def test_a_wrong_answer_is_never_returned(monkeypatch):
    solve = zero_sum.solve
    monkeypatch.setattr(zero_sum, "solve", lambda *given: ([Fraction(1, 2)] * 2, solve(*given)[1]))
    with pytest.raises(ArithmeticError, match="forces 3/2 and the seeker 9/5"):
        halving.hide_and_seek(3)


def test_a_failure_of_linprog_is_an_error(monkeypatch):
    monkeypatch.setattr("scipy.optimize.linprog", partial(linprog, bounds=(0, 0)))
    with pytest.raises(ArithmeticError, match="linprog failed.*infeasible"):
        halving.hide_and_seek(5)


def test_mirror_images_get_equal_chances():
    assert list(halving.hide_and_seek(4).hider.values()) == [Fraction(1, 4)] * 4
    chances = list(halving.hide_and_seek(11).hider.values())
    assert chances == chances[::-1] and len(set(chances)) > 1


def every_tree(faces, questions):
    sides = {faces & question for question in questions} - {faces, frozenset()}
    if not sides:
        return [{face: min(i, len(faces) - 1) for i, face in enumerate(order, 1)} for order in permutations(faces)]
    pairs = [a | b for yes in sides for a in every_tree(yes, questions) for b in every_tree(faces - yes, questions)]
    return [{face: depth + 1 for face, depth in tree.items()} for tree in pairs]


@settings(max_examples=30)
@given(small_boards(most_faces=6))
def test_boards_against_a_program_over_every_tree(board):
    game, trees = halving.hide_and_seek(board), every_tree(frozenset(board.names), yes_sets(board).values())
    table = np.array([[tree[name] + 1 for tree in trees] for name in board.names])
    value = -1 / linprog(-np.ones(len(trees)), A_ub=table, b_ub=np.ones(len(table))).fun - 1
    assert game.value == seeker_forces(game) and float(game.value) == pytest.approx(value)
    assert game.value == min(sum(game.hider[name] * tree[name] for name in tree) for tree in trees)
    assert all(tree.depths in trees for _, tree in game.seeker)


@pytest.mark.parametrize("blends", [(0.3,), (0.9, 0.2)])
def test_the_hider_does_not_depend_on_the_route(monkeypatch, blends):
    boards = [random_board(9, 6, 0.3, seed) for seed in range(6)]
    usual = [halving.hide_and_seek(board).hider for board in boards]
    monkeypatch.setattr(zero_sum, "BLENDS", blends)
    assert [halving.hide_and_seek(board).hider for board in boards] == usual


def test_the_seekers_trees_keep_no_trace_of_the_hiders_weights():
    board = make_board(np.eye(5)[:, :4])  # no question picks out the last face, so the hider favours it
    game, plain = halving.hide_and_seek(board), halving.optimal_tree(board).distribution
    assert halving.optimal_tree(board.weighted(game.hider)).distribution.mean == game.value > plain.mean
    for _, tree in game.seeker:
        assert tree.distribution.total == plain.total and tree.lower_bound <= plain.mean


@pytest.mark.parametrize(
    "secrets, message",
    [
        (257, "from 1 to 256"),
        (10**5000, "from 1 to 256"),
        (0, "from 1 to 256"),
        (2.5, "whole number"),
        ("100", "without commas or quotes"),
        (random_board(41, 20, 0.5, seed=1), "up to 40 faces"),
        (random_board(10, 61, 0.5, seed=1), "60 questions"),
        (make_board([[0], [1]]).weighted({"f0": 2}), "chooses the weights"),
    ],
    ids=range(8),
)
def test_refusals(secrets, message):
    with pytest.raises(halving.Refusal, match=message):
        halving.hide_and_seek(secrets)
