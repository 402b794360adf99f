"""The computer's play in the duel, as a table small enough to store in a notebook. playbook.js reads it.

Positions are numbered, from the fewest faces to the most. For each position that the computer can reach, the table says
what to do against each of the reader's. The move depends mostly on how many faces the reader has left, so neighbouring
positions tend to share one, and we keep only the places where it changes. These **runs** look like [6, -1, 24, 0]: from
the reader's position 6 on, name a face, and from position 24 on, ask question 0. Pairs of positions that no game can
reach are skipped, which lets the runs join up.

A second table of the same form marks the computer's gambles with a 1. A question is a gamble if the computer is behind,
and it wins more often than any of the most even splits.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from halving._checks.messages import Refusal
from halving.guesswho.board import Board
from halving.guesswho.duel import duel, tables_of
from halving.guesswho.masks import smaller_sides, splits

Book = dict[str, dict[int, list[int]]]  # "moves" and "gambles" -> the computer's position -> runs

NAME = -1  # the move that names a face. Any other move is the index of a question.
MOST_RUNS = 10_000  # for each rule set: about 100 kB
MOST_PAIRS = 10_000_000  # the browser visits each pair to judge a move without the reader's card


class _Positions:
    """Every position that a board's questions can reach, by number."""

    def __init__(self, reachable: Iterable[int], questions: Sequence[int]) -> None:
        self.questions = questions
        self.masks = sorted(reachable, key=lambda mask: (mask.bit_count(), mask))
        self.faces = np.array([mask.bit_count() for mask in self.masks])
        self.number = {mask: i for i, mask in enumerate(self.masks)}
        forks = [  # a position, and the two that one of its splits leads to
            (i, self.number[side], self.number[mask ^ side])
            for i, mask in enumerate(self.masks)
            for side in smaller_sides(mask, questions)
        ]
        self.forks = np.array(forks, dtype=int).reshape(-1, 3)

    def sides(self, position: int) -> dict[int, list[int]]:
        """Map each question that splits a position to the two positions that it leads to."""
        mask = self.masks[position]
        return {q: [self.number[yes], self.number[mask ^ yes]] for q, yes in splits(mask, self.questions).items()}

    def after_a_question(self, positions: NDArray[np.intp]) -> NDArray[np.bool_]:
        """Mark the positions that any one question can lead to from these."""
        reached = np.zeros(len(self.masks), dtype=bool)
        starts_here = np.isin(self.forks[:, 0], positions)
        reached[self.forks[starts_here, 1:]] = True
        return reached


def playbooks(board: Board, questions: Sequence[int]) -> dict[str, Book]:
    """Return, for each rule set, duel's best move in every game that the reader can play, whoever starts."""
    tables = {rules: tables_of(duel(board, rules=rules)) for rules in ("guess", "narrow")}
    reachable, _ = tables["guess"]  # both rule sets have the same positions
    positions = _Positions(reachable, questions)
    return {rules: _book(_Computer(positions, *tables[rules], rules)) for rules in tables}


class _Computer:
    """The solver's play, worked out against many of the reader's positions at once."""

    def __init__(self, positions: _Positions, class_of: Mapping[int, int], losses: NDArray[Any], rules: str) -> None:
        self.positions = positions
        self.classes = np.array([class_of[mask] for mask in positions.masks])
        self.losses = losses
        self.may_name = rules == "guess"
        self.game_goes_on = (positions.faces > 1) | self.may_name  # under the narrow rules, one face left ends it

    def moves(self, own: int, readers: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
        """Return its move from one position against each of the reader's, and whether that move is a gamble."""
        faces = self.positions.faces
        sides = self.positions.sides(own)
        deals = faces[own] * faces[readers]

        wins = {}  # move -> the deals that it wins against each of the reader's positions
        for question, both in sides.items():
            lost = self.losses[np.ix_(self.classes[both], self.classes[readers])]
            wins[question] = deals - lost.sum(axis=0)
        if self.may_name:
            wins[NAME] = faces[readers]
        best = np.array(list(wins))[np.argmax(list(wins.values()), axis=0)]  # ties go to the first, as in duel
        most = np.max(list(wins.values()), axis=0)

        smaller_side = {question: faces[both].min() for question, both in sides.items()}
        most_even = [question for question in sides if smaller_side[question] == max(smaller_side.values())]
        beats_halving = np.all([most > wins[question] for question in most_even], axis=0)
        is_behind = 2 * most < deals
        return best, beats_halving & is_behind & (best != NAME)


def _runs(readers: NDArray[np.intp], values: NDArray[Any]) -> list[int]:
    """Return each of the reader's positions at which the value changes, followed by the new value."""
    starts = [0, *(np.flatnonzero(np.diff(values)) + 1)]
    return [int(number) for start in starts for number in (readers[start], values[start])]


def _book(computer: _Computer) -> Book:
    """Follow the computer's play down from the full board, keeping track of where the reader may be by then."""
    positions = computer.positions
    full = len(positions.masks) - 1
    waiting = {full: positions.after_a_question(np.array([full]))}  # the computer's position -> the reader's
    waiting[full][full] = True  # for when the computer starts
    book: Book = {"moves": {}, "gambles": {}}
    runs = pairs = 0
    while waiting:
        own = max(waiting)  # the most faces first, so that every way into it has been followed
        readers = np.flatnonzero(waiting.pop(own) & computer.game_goes_on)
        if not computer.game_goes_on[own] or len(readers) == 0:
            continue

        best, gambles = computer.moves(own, readers)
        book["moves"][own] = _runs(readers, best)
        if gambles.any():
            book["gambles"][own] = _runs(readers, gambles.astype(int))

        runs += sum(len(table.get(own, [])) // 2 for table in book.values())
        pairs += len(readers)
        if runs > MOST_RUNS or pairs > MOST_PAIRS:
            raise Refusal(
                "This board is too large for duel_game: the computer's moves would not fit in a notebook. "
                "Remove faces or questions with board.without(...), or examine positions with halving.duel."
            )

        sides = positions.sides(own)
        for question in set(best.tolist()) - {NAME}:
            onward = positions.after_a_question(readers[best == question])
            for side in sides[question]:
                waiting[side] = waiting.get(side, False) | onward
    return book
