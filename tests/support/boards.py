"""Boards for tests, and plain views of them that share no code with the package."""

import itertools
import warnings
from contextlib import suppress
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from hypothesis import strategies as st

import halving
from halving.guesswho import budget


def make_board(rows):
    rows = np.array(rows, dtype=bool)
    frame = pd.DataFrame(rows, [f"f{i}" for i in range(len(rows))], [f"q{j}" for j in range(rows.shape[1])])
    with warnings.catch_warnings(action="ignore", category=halving.Notice):
        return halving.Board.from_frame(frame)


def random_board(faces, questions, density, seed):
    return make_board(np.random.default_rng(seed).random((faces, questions)) < density)


@st.composite
def small_boards(draw, most_faces=12, twins=True):
    questions = draw(st.integers(1, 8))
    seed, density = draw(st.integers(0, 10**6)), draw(st.sampled_from([0.15, 0.3, 0.5, 0.8]))
    rows = np.random.default_rng(seed).random((draw(st.integers(1, most_faces)), questions)) < density
    return make_board(rows if twins else np.unique(rows, axis=0))


@st.composite
def weighted_boards(draw, most_faces=12):
    board = draw(small_boards(most_faces))
    kinds = [
        st.integers(0, 2),
        st.integers(1, 100),
        st.sampled_from([1, 1, 1, 5]),
        st.sampled_from([0, 0, 0, 7]),
        st.integers(0, 20).map(lambda k: 2**k),
        st.integers(0, 5).map(lambda k: 2**100 + k),
        st.fractions(0, 1, max_denominator=12),
    ]
    size = len(board.names)
    weights = draw(st.lists(draw(st.sampled_from(kinds)), min_size=size, max_size=size).filter(any))
    return board.weighted(dict(zip(board.names, weights, strict=True)))


def branches(tree):
    yield tree
    if tree.question is not None:
        yield from branches(tree.yes)
        yield from branches(tree.no)


def yes_sets(board):
    frame = board.to_frame()
    return {question: frozenset(frame.index[frame[question]]) for question in frame}


def masks(board):
    return [sum(1 << i for i, yes in enumerate(column) if yes) for column in board.to_frame().to_numpy().T]


def total(tree):
    return sum(tree.depths.values())


def make_each_position_take_a_second(monkeypatch):
    """Make a time limit fall at the same place on every machine."""
    clocks = {name: itertools.count().__next__ for name in ("monotonic", "thread_time")}
    monkeypatch.setattr(budget, "time", SimpleNamespace(**clocks))


def check_wrong_types(function, **arguments):
    """Put odd values in place of each good argument in turn. They may work, or be refused, but raise nothing else."""
    board = make_board(np.eye(3))
    odd = [None, True, 1.5, 1j, "x", b"x", [None], [[1]], {1: None}, lambda: 0, pd.NA, np.array(3), np.array([None, 1])]
    odd += [np.array([[1, 2]]), pd.Series([None]), pd.DataFrame({"a": [1]}), board, halving.greedy_tree(board)]
    function(**arguments)
    for name in arguments:
        with pytest.raises(halving.Refusal):
            function(**arguments | {name: object()})
        for value in odd:
            with suppress(halving.Refusal):
                function(**arguments | {name: value})
