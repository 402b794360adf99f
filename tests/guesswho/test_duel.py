from fractions import Fraction
from functools import cache
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import halving
from halving.guesswho import duel_positions
from support.boards import check_wrong_types, make_board, random_board, small_boards, yes_sets

RULES = st.sampled_from(["narrow", "guess"])


def best_chance(mine, sets, rules, they_win):
    """Return the mover's chance, given the opponent's chance after each outcome of the move."""
    options = [Fraction(1, len(mine))] if rules == "guess" else []
    for yes in sets:
        if all(parts := (mine & yes, mine - yes)):
            wins = [1 if rules == "narrow" and len(part) == 1 else 1 - they_win(part) for part in parts]
            options.append(sum(Fraction(len(part), len(mine)) * win for part, win in zip(parts, wins, strict=True)))
    return max(options, default=1)


def plain_duel(board, rules):
    sets = yes_sets(board).values()

    @cache
    def chance(mine, theirs):
        return best_chance(mine, sets, rules, lambda left: chance(theirs, left))

    return chance


@settings(max_examples=40)
@given(small_boards(most_faces=9, twins=False), RULES, st.data())
def test_against_a_plain_recursion(board, rules, data):
    game, chance, everyone = halving.duel(board, rules=rules), plain_duel(board, rules), frozenset(board.names)
    assert game.first_player_wins == chance(everyone, everyone)
    if len(everyone) > 1:
        subsets = st.frozensets(st.sampled_from(board.names), min_size=1 + (rules == "narrow"))
        mine, theirs = data.draw(subsets), data.draw(subsets)
        best = game.moves(mine, theirs)[game.best_move(mine, theirs)]
        assert game.chance(mine, theirs) == best == chance(mine, theirs)


@settings(max_examples=40)
@given(small_boards(most_faces=9, twins=False).filter(lambda board: len(board.names) > 1), RULES)
def test_the_reply_to_a_tree_against_a_plain_recursion(board, rules):
    sets = yes_sets(board).values()

    @cache
    def i_move(mine, node):
        if rules == "narrow" and node.question is None:
            return 0
        return best_chance(mine, sets, rules, lambda left: 1 - they_move(left, node))

    def they_move(mine, node):
        outcomes = [node.yes, node.no] if node.question else []
        return sum(Fraction(len(part.names), len(node.names)) * i_move(mine, part) for part in outcomes)

    game, tree, everyone = halving.duel(board, rules=rules), halving.optimal_tree(board), frozenset(board.names)
    assert game.against(tree) == i_move(everyone, tree) >= game.first_player_wins
    assert game.against(tree, moving_first=False) == they_move(everyone, tree) >= 1 - game.first_player_wins


@pytest.mark.parametrize(
    "rules, faces, published",
    [
        ("narrow", 24, "91/144"),
        ("guess", 4, "9/16"),
        ("guess", 14, "55/98"),
        ("guess", 24, "5/9"),
        ("guess", 23, "296/529"),
    ],
)
def test_published_values(rules, faces, published):
    assert halving.duel(faces, rules=rules).first_player_wins == Fraction(published)


@pytest.mark.parametrize("rules", ["narrow", "guess"])
def test_a_board_with_every_subset_is_the_any_subset_game(rules):
    board = make_board(np.array(list(product([0, 1], repeat=6))).T)
    real, ideal = halving.duel(board, rules=rules), halving.duel(6, rules=rules)
    for n, m in product(range(2, 7), repeat=2):
        assert real.chance(board.names[:n], board.names[:m]) == ideal.chance(n, m) == max(ideal.moves(n, m).values())


def test_counts_past_int16():
    """From 182 faces there are over 2**15 deals."""
    game = halving.duel(182, rules="narrow")
    assert game.chance(24, 24) == Fraction(91, 144) and game.chance(2, 182) == 1
    assert np.iinfo(game._table.dtype).max >= 182 * 182
    assert Fraction(5, 8) < game.first_player_wins == max(game.moves().values()) < Fraction(2, 3)


@pytest.mark.parametrize("rules, wins", [("narrow", 357), ("guess", 327)])
def test_the_classic_board(classic, rules, wins):
    game = halving.duel(classic, rules=rules)
    assert (game.first_player_wins, game.best_move()) == (Fraction(wins, 576), "big mouth")
    assert "15,474 positions (4,382 that play differently)" in repr(game)


@pytest.mark.parametrize(
    "action, message",
    [
        (lambda: halving.duel(4, rules="narow"), "Did you mean 'narrow'"),
        (lambda: halving.duel(0, rules="guess"), "whole number"),
        (lambda: halving.duel(10**6, rules="guess"), "from 1 to 500"),
        (lambda: halving.duel(make_board([[1], [0], [0]]), rules="guess"), "twins.*f1 = f2"),
        (lambda: halving.duel(4, rules="guess").chance(5, 2), "from 1 to 4, not 5"),
        (lambda: halving.duel(4, rules="narrow").best_move(3, 1), "game is over"),
        (lambda: halving.duel(make_board([[1], [0]]), rules="guess").chance(["f2"]), "no face named 'f2'"),
        (lambda: halving.duel(4, rules="guess").against(halving.greedy_tree(make_board([[1]]))), "another board"),
    ],
)
def test_refusals(action, message):
    with pytest.raises(halving.Refusal, match=message):
        action()


@pytest.mark.parametrize(
    "limit, message", [("POSITIONS", "reachable positions"), ("MOVES", "moves between"), ("CLASSES", "classes of")]
)
def test_a_board_past_a_limit(monkeypatch, limit, message):
    monkeypatch.setattr(duel_positions, f"MOST_{limit}", 20)
    with pytest.raises(halving.Refusal, match=f"more than 20 {message}"):
        halving.duel(random_board(12, 12, 0.4, seed=1), rules="guess")


def test_races(classic):
    trees = halving.strategies(classic)
    for a, b in product(trees.values(), repeat=2):
        deals = [np.sign(x - y) for x, y in product(a.depths.values(), b.depths.values())]
        result = halving.race(a, b.distribution)
        assert [result.a_fewer, result.same, result.b_fewer] == [Fraction(deals.count(s), 576) for s in (-1, 0, 1)]
    assert halving.race(trees["greedy"], trees["optimal"]).a_fewer == Fraction(161, 576)


def test_wrong_types():
    board = make_board(np.eye(3))
    game, tree = halving.duel(board, rules="guess"), halving.greedy_tree(board)
    check_wrong_types(halving.race, a=tree, b=tree)
    check_wrong_types(halving.duel, board=3, rules="guess")
    check_wrong_types(game.best_move, mine=None, theirs=None)
    check_wrong_types(game.against, tree=tree, moving_first=True)


def test_moving_first_is_true_or_false_or_one_or_zero():
    game, tree = halving.duel(2, rules="narrow"), halving.greedy_tree(make_board([[1], [0]]))
    assert [game.against(tree, moving_first=first) for first in (True, 1, 1.0, False, 0)] == [1, 1, 1, 0, 0]
    with pytest.raises(halving.Refusal, match="True or False, not 2"):
        game.against(tree, moving_first=2)


def test_a_race_does_not_set_guesses_against_questions(classic):
    with pytest.raises(halving.Refusal, match="must be a Tree or a Distribution"):
        halving.race(halving.word_search(["ant", "bee"]), halving.greedy_tree(classic))
