"""Calls as a reader makes them, by copying what we print or by slipping."""

import pandas as pd
import pytest

import halving
from halving import widgets


def test_a_question_may_be_typed_as_it_is_printed(classic):
    assert halving.optimal_tree(classic, first="big mouth?") == halving.optimal_tree(classic, first="big mouth")
    assert classic.after({"Hat?": True}) == classic.after({"hat": True})
    assert classic.without(questions="hat?") == classic.without(questions="hat")
    assert halving.rule_tree(classic, lambda left: f"{left.columns[0]}?").question == classic.questions[0]
    assert widgets.opening_explorer(classic.after({"hat": True}), first="female?")
    pets = halving.Board.from_frame(pd.DataFrame({"Pet?": ["cat", "dog", "eel"]}, ["Ada", "Bo", "Cy"]))
    assert halving.greedy_tree(pets, first="pet: dog?").question == "pet?: dog"


def test_a_board_with_both_spellings_takes_the_one_typed():
    board = halving.Board.from_frame(pd.DataFrame({"hat": [True, False, False], "hat?": [False, True, False]}))
    assert [halving.greedy_tree(board, first=typed).question for typed in ("Hat", "Hat?")] == ["hat", "hat?"]


def test_a_rule_that_returns_nothing(classic):
    with pytest.raises(ValueError, match="^The rule returned nothing"):
        halving.rule_tree(classic, lambda left: None)


def test_comparing_trees_of_different_weights(classic):
    boards = classic, classic.without(faces="Anita"), classic.weighted({"Anita": 5}), classic.weighted({"Tom": 5})
    plain, smaller, anita, tom = map(halving.greedy_tree, boards)
    halving.compare({"a": plain, "b": smaller})  # a notice would be an error here
    halving.compare({"a": anita, "b": halving.optimal_tree(boards[2])})
    for other in plain, tom:
        with pytest.warns(halving.Notice, match="weigh the faces differently"):
            assert list(halving.compare({"a": anita, "b": other})["total"]) == [anita.total, other.total]
