import copy
import pickle
import sys
from fractions import Fraction
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import halving
from baselines import bounded_total
from halving._checks.wording import asked
from halving.guesswho import budget, solver
from halving.guesswho.bounds import PeelBounds
from halving.guesswho.masks import Masks
from support.boards import (
    branches,
    check_wrong_types,
    make_board,
    make_each_position_take_a_second,
    masks,
    random_board,
    small_boards,
    total,
    yes_sets,
)

BENCHMARKS = Path(__file__).parents[2] / "tools/benchmarks"


def exhaustive(board, worst_case=False):
    """Return a function from the faces left to (the least cost, the first question that attains it)."""
    sets = yes_sets(board)

    @cache
    def best(left):
        n, options = len(left), []
        for question, yes in sets.items():
            if left & yes and left - yes:
                a, b = best(left & yes)[0], best(left - yes)[0]
                options.append((1 + max(a, b) if worst_case else n + a + b, question))
        by_name = n - 1 if worst_case else n * (n + 1) // 2 - 1
        return min(options, key=lambda option: option[0], default=(by_name, None))

    return best


def assert_plays_on(tree, board):
    sets = yes_sets(board) | {f"Is it {name}?": {name} for name in board.names}
    assert tree.names == board.names
    for node in branches(tree):
        if node.question is not None:
            assert set(node.yes.names) == set(node.names) & sets[node.question]
            assert node.depths == {k: v + 1 for k, v in {**node.yes.depths, **node.no.depths}.items()}


@settings(max_examples=50)
@given(small_boards(most_faces=18))
def test_every_strategy_against_exhaustive_search(board):
    best, safest, trees = exhaustive(board), exhaustive(board, worst_case=True), halving.strategies(board)
    for tree in trees.values():
        assert_plays_on(tree, board)
        for node in branches(tree):
            assert node.lower_bound * len(node.names) <= best(frozenset(node.names))[0]
    for node in branches(trees["optimal"]):
        least, question = best(frozenset(node.names))
        assert total(node) == least and node.proved_optimal
        assert question in (None, node.question)
    for node in branches(trees["pessimistic"]):
        least, question = safest(frozenset(node.names))
        assert node.distribution.worst == least
        assert question in (None, node.question)


@settings(max_examples=30)
@given(small_boards())
def test_forced_openings_against_exhaustive_search(board):
    best, everyone = exhaustive(board), frozenset(board.names)
    for question, yes in yes_sets(board).items():
        if yes and yes != everyone:
            tree = halving.optimal_tree(board, first=question)
            assert tree.question == question
            assert total(tree) == len(everyone) + best(yes)[0] + best(everyone - yes)[0]
            assert tree.lower_bound == Fraction(best(everyone)[0], len(everyone))


@settings(max_examples=15)
@given(st.integers(20, 45), st.sampled_from([0.1, 0.2, 0.3]), st.integers(0, 1000))
def test_middling_boards_against_the_baseline(faces, density, seed):
    board = make_board(np.unique(np.random.default_rng(seed).random((faces, 22)) < density, axis=0))
    assert total(halving.optimal_tree(board)) == bounded_total(len(board.names), masks(board))


@pytest.mark.parametrize("faces, expected", [(80, 618), (200, 1643), (300, 2678)])
def test_benchmark_boards(faces, expected):
    tree = halving.optimal_tree(halving.read_board(BENCHMARKS / f"sparse_{faces}x50.csv"), time_limit=None)
    assert (total(tree), tree.proved_optimal) == (expected, True)


def test_classic_reference_values(classic):
    trees = halving.strategies(classic)
    assert trees["optimal"].distribution.counts == {4: 9, 5: 13, 6: 2}
    assert halving.compare(trees)["total"].to_dict() == {
        "asking names": 299,
        "optimistic": 208,
        "pessimistic": 118,
        "greedy": 113,
        "optimal": 113,
    }
    assert halving.compare(trees).loc["optimal"].tolist() == [113, 113 / 24, 6, 1 / 24]
    openings = {question: halving.optimal_tree(classic, first=question) for question in classic.questions}
    assert [question for question, tree in openings.items() if tree.proved_optimal] == ["big mouth"]
    assert total(openings["earrings"]) == 126
    for name in "Anita", "Maria":
        smaller = classic.without(faces=[name])
        assert (total(halving.greedy_tree(smaller)), total(halving.optimal_tree(smaller))) == (107, 106)


def test_a_rule_can_be_greedy(classic):
    tree = halving.rule_tree(classic, lambda left: (left.sum() - len(left) / 2).abs().idxmin(), first="hat")
    assert tree == halving.greedy_tree(classic, first="hat") != halving.greedy_tree(classic)


def test_mistakes(classic):
    with pytest.raises(halving.Refusal, match="Did you mean 'earrings'"):
        halving.optimal_tree(classic, first="earings")
    with pytest.raises(halving.Refusal, match="'beard' splits nothing"):
        halving.greedy_tree(classic.after({"female": True}), first="beard")
    for limit in -1, "30", float("nan"):
        with pytest.raises(halving.Refusal, match="time_limit must be"):
            halving.optimal_tree(classic, time_limit=limit)


def test_one_face():
    for tree in halving.strategies(make_board([[True]])).values():
        assert (tree.question, tree.yes, tree.no, tree.depths, tree.proved_optimal) == (
            None,
            None,
            None,
            {"f0": 0},
            True,
        )


def test_text_and_table():
    tree = halving.optimal_tree(make_board([[1], [0], [0]]))
    assert repr(tree) == "q0? (3 faces)\n  yes: f0\n  no: Is it f1? (2 faces)\n    yes: f1\n    no: f2"
    assert tree.to_frame().loc["f2"].tolist() == [2, "q0? no; Is it f1? no"]


def test_a_tree_too_deep_for_plain_recursion():
    trees = halving.strategies(make_board(np.eye(500)), time_limit=None)
    assert {total(tree) for tree in trees.values()} == {500 * 501 // 2 - 1}
    tree = trees["optimal"]
    assert tree.proved_optimal
    assert tree == copy.deepcopy(tree) == pickle.loads(pickle.dumps(tree))
    assert len(repr(tree).splitlines()) == 999


@pytest.mark.parametrize(
    "question, text",
    [
        ("hat", "hat?"),
        ("hat?", "hat?"),
        ("are you a boy or a girl?: girl", "are you a boy or a girl: girl?"),
        ("both: how old ?: at least 9", "both: how old: at least 9?"),
        ("pet\N{FULLWIDTH QUESTION MARK}: cat", "pet: cat?"),
    ],
)
def test_a_question_is_asked_with_one_mark(question, text):
    assert asked(question) == text


def test_the_example_of_peeling():
    six = Masks((0b11, 0b1, 0b100, 0b1000), (1,) * 6)
    assert PeelBounds(six).cheapest_places(6, [2, 1, 1, 1]) == 17


@pytest.fixture
def ticking(monkeypatch):
    make_each_position_take_a_second(monkeypatch)


@pytest.mark.parametrize("limit", [0, 10, 400, 1200])
def test_stopping_early_brackets_the_optimum(ticking, limit):
    board = halving.read_board(BENCHMARKS / "sparse_80x50.csv")
    with pytest.warns(halving.Notice, match=f"time_limit of {limit} s") as caught:
        tree = halving.optimal_tree(board, time_limit=limit)
    assert_plays_on(tree, board)
    assert 567 <= tree.lower_bound * 80 <= 618 <= total(tree) <= total(halving.greedy_tree(board))
    assert tree.notes == (str(caught[0].message),) and not tree.proved_optimal


def test_a_long_search_shows_progress_and_improves_on_greedy(ticking, capsys):
    board = random_board(400, 60, 0.12, seed=1)
    with pytest.warns(halving.Notice) as caught:
        trees = halving.strategies(board, time_limit=2000)
    assert total(trees["optimal"]) < total(trees["greedy"])
    assert "greedy play stands in" in str(caught[0].message)
    assert "Searching" in capsys.readouterr().err


def test_short_of_memory_the_search_stops(monkeypatch):
    board = halving.read_board(BENCHMARKS / "sparse_80x50.csv")
    monkeypatch.setattr(solver, "MEMORY_BYTES", 20_000)
    with pytest.warns(halving.Notice, match="memory limit"):
        assert_plays_on(halving.optimal_tree(board, time_limit=None), board)


def test_ctrl_c_gets_through(classic, monkeypatch):
    def interrupt(self):
        raise KeyboardInterrupt

    limit = sys.getrecursionlimit()
    monkeypatch.setattr(budget.Budget, "spend", interrupt)
    with pytest.raises(KeyboardInterrupt):
        halving.optimal_tree(classic, first="hat")
    assert sys.getrecursionlimit() == limit


def test_a_question_may_be_typed_as_it_is_printed(classic):
    assert halving.optimal_tree(classic, first="big mouth?") == halving.optimal_tree(classic, first="big mouth")
    assert classic.after({"Hat?": True}) == classic.after({"hat": True})
    assert classic.without(questions="hat?") == classic.without(questions="hat")
    assert halving.rule_tree(classic, lambda left: f"{left.columns[0]}?").question == classic.questions[0]
    pets = halving.Board.from_frame(pd.DataFrame({"Pet?": ["cat", "dog", "eel"]}, ["Ada", "Bo", "Cy"]))
    assert halving.greedy_tree(pets, first="pet: dog?").question == "pet?: dog"


def test_a_board_with_both_spellings_takes_the_one_typed():
    board = halving.Board.from_frame(pd.DataFrame({"hat": [True, False, False], "hat?": [False, True, False]}))
    assert [halving.greedy_tree(board, first=typed).question for typed in ("Hat", "Hat?")] == ["hat", "hat?"]


@pytest.mark.parametrize(
    "rule, message",
    [
        (lambda left: None, "^The rule must return a column's name, not None"),
        (lambda left: left.sum(), "name, not a Series"),
        (lambda left: 3, "name, not 3"),
        (lambda left: "hat", "^The rule chose 'hat', which splits nothing"),
        (lambda left: "hatt", "Did you mean 'hat'"),
        (lambda: "hat", "^rule must be a function that takes a frame"),
    ],
)
def test_a_bad_rule_is_refused_in_a_line(classic, rule, message):
    with pytest.raises(halving.Refusal, match=message) as caught:
        halving.rule_tree(classic, rule)
    assert "\n" not in str(caught.value)


def test_an_error_in_the_rule_is_left_as_it_is_with_a_note(classic):
    with pytest.raises(KeyError) as caught:
        halving.rule_tree(classic, lambda left: left["hatt"])
    (note,) = caught.value.__notes__
    assert note.startswith("rule_tree gives its rule a DataFrame")


def test_wrong_types():
    board = make_board(np.eye(3))
    check_wrong_types(board.weighted, weights={})
    check_wrong_types(board.without, faces=(), questions=())
    check_wrong_types(board.after, answers={})
    check_wrong_types(board.pairs, kinds="at least one")
    check_wrong_types(halving.strategies, board=board, first=None, time_limit=None)
    check_wrong_types(halving.optimal_tree, board=board, first=None, time_limit=None)
    check_wrong_types(halving.rule_tree, board=board, rule=lambda left: left.columns[0])
    check_wrong_types(halving.compare, trees={"a": halving.greedy_tree(board)})
