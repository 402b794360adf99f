"""Faces that are not equally likely."""

import copy
import pickle
from fractions import Fraction
from functools import cache

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings

import halving
from baselines import memoised_weighted_total
from halving.guesswho.bounds import huffman_total
from support.boards import (
    branches,
    make_board,
    make_each_position_take_a_second,
    masks,
    random_board,
    weighted_boards,
    yes_sets,
)


def likelihoods(board, names):
    """Return the faces' weights, or 1 for each if they all weigh 0."""
    weights = {name: board.weights[name] for name in names}
    return weights if any(weights.values()) else dict.fromkeys(names, 1)


def exhaustive(board, weights):
    """Return a function from the faces left to (the least total, the first question that attains it)."""
    sets = yes_sets(board)

    @cache
    def best(left):
        heaviest_first = sorted((weights[name] for name in left), reverse=True)
        options = [
            (sum(heaviest_first) + best(left & yes)[0] + best(left - yes)[0], question)
            for question, yes in sets.items()
            if left & yes and left - yes
        ]
        by_name = sum(weight * min(turn, len(left) - 1) for turn, weight in enumerate(heaviest_first, 1))
        return min(options, key=lambda option: option[0], default=(by_name, None))

    return best


@pytest.fixture(scope="module")
def favours_women(classic):
    return classic.weighted(dict.fromkeys(classic.after({"female": True}).names, 5))


@settings(max_examples=50)
@given(weighted_boards(most_faces=14))
def test_every_strategy_against_exhaustive_search(board):
    trees = halving.strategies(board)
    weighted, unweighted = exhaustive(board, board.weights), exhaustive(board, dict.fromkeys(board.names, 1))
    for label, tree in trees.items():
        assert tree.names == board.names
        for node in branches(tree):
            weights = likelihoods(board, node.names)
            least, question = (weighted if any(map(board.weights.get, weights)) else unweighted)(frozenset(weights))
            whole = sum(weights.values())
            assert node.total == sum(board.weights[name] * depth for name, depth in node.depths.items())
            assert node.distribution.mean * whole == sum(weights[name] * depth for name, depth in node.depths.items())
            assert node.lower_bound * whole <= least
            if label == "optimal":
                assert node.distribution.mean * whole == least and node.proved_optimal
                assert question in (None, node.question)


@settings(max_examples=30)
@given(weighted_boards())
def test_greedy_and_the_optimist_go_by_weight(board):
    def imbalances(left):
        weights = likelihoods(board, left.index)
        return {q: abs(sum(weights[name] * (1 if yes else -1) for name, yes in left[q].items())) for q in left}

    trees = halving.strategies(board)
    for label, choose in ("greedy", min), ("optimistic", max):
        by_rule = halving.rule_tree(board, lambda left, choose=choose: choose(left, key=imbalances(left).get))
        assert (by_rule, by_rule.total) == (trees[label], trees[label].total)


@settings(max_examples=30)
@given(weighted_boards())
def test_forced_openings_against_exhaustive_search(board):
    best, everyone, whole = exhaustive(board, board.weights), frozenset(board.names), sum(board.weights.values())
    for question, yes in yes_sets(board).items():
        if yes and yes != everyone:
            tree = halving.optimal_tree(board, first=question)
            assert tree.total == whole + best(yes)[0] + best(everyone - yes)[0]
            assert tree.lower_bound * whole == best(everyone)[0]


def test_reference_values(classic, favours_women):
    best, plain = halving.optimal_tree(favours_women), halving.optimal_tree(classic)
    assert (best.total, best.question, best.distribution.total, best.proved_optimal) == (186, "female", 44, True)
    assert halving.compare({"best": best}).loc["best"].tolist()[::3] == [186, (186 - 184) / 44]
    assert sum(favours_women.weights[name] * depth for name, depth in plain.depths.items()) == 213


@pytest.mark.parametrize("seed", range(3))
def test_random_weights_on_the_classic_board(classic, seed):
    weights = (np.random.default_rng(seed).integers(0, 10, 24) ** (seed + 1)).tolist()
    tree = halving.optimal_tree(classic.weighted(pd.Series(weights, classic.names)))
    assert tree.total == memoised_weighted_total(weights, masks(classic))


@pytest.mark.parametrize("weight", [1, 3, 0.1, Fraction(2, 7)])
def test_equal_weights_give_the_unweighted_trees(classic, weight):
    plain = classic.without(faces="Anita")
    board, before = plain.weighted(dict.fromkeys(plain.names, weight)), halving.strategies(plain)
    trees = halving.strategies(board)
    assert trees == before and (board == plain) == (weight == 1)
    assert (trees["optimal"].total, trees["optimal"].lower_bound) == (106 * Fraction(str(weight)), Fraction(106, 23))
    assert halving.compare(trees)["gap to floor"].equals(halving.compare(before)["gap to floor"])


def test_weights_follow_their_faces(classic):
    board = classic.weighted({"anita": 5, "Tom": 0}).weighted({"Anne": 0.25})
    assert board.weights == dict.fromkeys(classic.names, 1) | {"Anita": 5, "Anne": Fraction(1, 4), "Tom": 0}
    assert set(classic.weights.values()) == {1}
    smaller = board.without(faces="Claire", questions="hat").after({"female": True})
    assert smaller.weights == {"Anita": 5, "Anne": Fraction(1, 4), "Maria": 1, "Susan": 1}
    tree = halving.optimal_tree(board)
    assert pickle.loads(pickle.dumps(board)) == copy.deepcopy(board) == board != classic
    assert pickle.loads(pickle.dumps(tree)).no.distribution == tree.no.distribution
    assert tree.to_frame()["weight"].to_dict() == board.weights


def test_a_display_shows_the_weights(classic):
    board = classic.weighted({"Anita": 0.25})
    assert "weight" not in repr(classic) and "weight" in repr(board)
    assert "<td>0.25</td>" in board._repr_html_()


def test_twins_and_names_are_asked_heaviest_first():
    trees = halving.strategies(make_board([[1], [0], [0], [0]]).weighted({"f2": 2, "f3": 9}))
    assert trees["asking names"].depths == {"f3": 1, "f2": 2, "f0": 3, "f1": 3}
    for label in "optimistic", "pessimistic", "greedy", "optimal":
        assert trees[label].depths == {"f0": 1, "f3": 2, "f2": 3, "f1": 3}


def test_a_weightless_face_is_found_but_never_drawn():
    tree = halving.optimal_tree(make_board(np.eye(4)).weighted({"f0": 0, "f1": 0, "f2": 0}))
    assert (tree.distribution.counts, tree.no.total, tree.no.distribution.counts) == ({1: 1}, 0, {1: 1, 2: 2})
    assert halving.compare({"best": tree}).loc["best"].tolist() == [1, 1, 3, 0]


def test_greedy_halves_the_faces_of_a_weightless_branch():
    board = make_board([[1, 0, 0, 0], [0, 1, 1, 0], [0, 0, 1, 0], [0, 0, 0, 1], [0, 0, 0, 0]])
    assert halving.greedy_tree(board.weighted(dict.fromkeys(board.names[1:], 0)), first="q0").no.question == "q2"


def test_greedy_with_weights_that_add_up_to_more_than_int64():
    board = make_board(np.eye(3)).weighted({"f0": 2**61, "f1": 2**62 + 1, "f2": 2**62 + 2**61})
    assert halving.greedy_tree(board).question == "q2"


def test_the_bound_for_lopsided_questions():
    pairs = np.repeat(np.eye(8), 2, axis=0)
    board = make_board(np.hstack([pairs, np.eye(16)[:, ::2]])).weighted({"f15": 2})
    bound = halving.greedy_tree(board).lower_bound * 17
    assert huffman_total(board.weights.values()) < bound <= memoised_weighted_total([1] * 15 + [2], masks(board))


def test_a_race_draws_by_weight(favours_women):
    a, b = halving.optimal_tree(favours_women), halving.greedy_tree(favours_women, first="hat")
    weights = favours_women.weights
    deals = sum(weights[x] * weights[y] for x in weights for y in weights if a.depths[x] < b.depths[y])
    assert halving.race(a, b).a_fewer == Fraction(deals, 44 * 44)


def test_one_question_for_each_face_needs_little_search(monkeypatch):
    make_each_position_take_a_second(monkeypatch)
    board = make_board(np.eye(40)).weighted({f"f{i}": i + 1 for i in range(40)})
    tree = halving.optimal_tree(board, time_limit=2000)
    assert (tree.total, tree.proved_optimal) == (sum(i * (41 - i) for i in range(1, 41)) - 1, True)


@pytest.mark.parametrize("limit", [0, 10, 30])
def test_stopping_early_brackets_the_optimum(monkeypatch, limit):
    board = random_board(26, 20, 0.2, seed=1).weighted({f"f{i}": i % 7 / 4 for i in range(26)})
    best = halving.optimal_tree(board).distribution.mean
    make_each_position_take_a_second(monkeypatch)
    with pytest.warns(halving.Notice, match=f"time_limit of {limit} s"):
        tree = halving.optimal_tree(board, time_limit=limit)
    assert Fraction(huffman_total(i % 7 for i in range(26)), sum(i % 7 for i in range(26))) <= tree.lower_bound <= best
    assert best <= tree.distribution.mean <= halving.greedy_tree(board).distribution.mean


@pytest.mark.parametrize(
    "action, message",
    [
        (lambda board: board.weighted({"Anita": -1}), "weight of 'Anita' must be a number that is not negative"),
        (lambda board: board.weighted({"Anita": "5"}), "weight of 'Anita'"),
        (lambda board: board.weighted({"Anita": float("nan")}), "weight of 'Anita'"),
        (lambda board: board.weighted({"Anitta": 5}), "Did you mean 'Anita'"),
        (lambda board: board.weighted({"Anita": 5, "anita": 2}), "two weights"),
        (lambda board: board.weighted([1] * 24), "must map names to numbers"),
        (lambda board: board.weighted(dict.fromkeys(board.names, 0)), "above zero"),
        (lambda board: board.weighted({"Anne": 0, "Maria": 0}).after({"earrings": True}), "above zero"),
        (lambda board: board.pairs(), "pairs needs faces that are equally likely"),
        (lambda board: halving.duel(board, rules="guess"), "duel needs faces that are equally likely"),
        (lambda board: halving.duel(24, rules="guess").against(halving.greedy_tree(board)), "equally likely"),
    ],
)
def test_refusals(favours_women, action, message):
    with pytest.raises(halving.Refusal, match=message):
        action(favours_women)


def test_a_duel_refuses_a_weighted_position_and_its_advice_works():
    plain = make_board(np.eye(3))
    board, game = plain.weighted({"f0": 2}), halving.duel(plain, rules="guess")
    with pytest.raises(halving.Refusal, match=r"board.weighted\(dict.fromkeys\(board.names, 1\)\)"):
        game.chance(board)
    assert game.chance(board.weighted(dict.fromkeys(board.names, 1))) == game.first_player_wins


def test_comparing_trees_of_different_weights(classic):
    boards = classic, classic.without(faces="Anita"), classic.weighted({"Anita": 5}), classic.weighted({"Tom": 5})
    plain, smaller, anita, tom = map(halving.greedy_tree, boards)
    halving.compare({"a": plain, "b": smaller})  # a notice would be an error here
    halving.compare({"a": anita, "b": halving.optimal_tree(boards[2])})
    for other in plain, tom:
        with pytest.warns(halving.Notice, match="weigh the faces differently"):
            assert list(halving.compare({"a": anita, "b": other})["total"]) == [anita.total, other.total]
