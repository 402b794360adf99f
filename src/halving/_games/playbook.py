"""The computer's play in the duel, as a table small enough to store in a notebook. playbook.js reads it.

Positions are numbered by their count of faces, and then by their bit mask. For each position that the computer can
reach, the table says what to do against each of the reader's. That mostly depends on how many faces the reader
has left, so it is kept as runs: [from this position on, this move, from this position on, this move, ...].
Pairs of positions that no game can reach are skipped, which lets the runs join up. A second table of the same form
marks the gambles with a 1: the computer is behind, and its question is strictly better than any of the most even.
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
        forks = [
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
        reached[self.forks[np.isin(self.forks[:, 0], positions), 1:]] = True
        return reached


def playbooks(board: Board, questions: Sequence[int]) -> dict[str, Book]:
    """Return, for each rule set, duel's best move in every game that the reader can play, whoever starts."""
    tables = {rules: tables_of(duel(board, rules=rules)) for rules in ("guess", "narrow")}
    positions = _Positions(tables["guess"][0], questions)  # both rule sets have the same
    return {rules: _book(positions, *tables[rules], rules) for rules in tables}


def _runs(readers: NDArray[np.intp], values: NDArray[Any]) -> list[int]:
    starts = [0, *(np.flatnonzero(np.diff(values)) + 1)]
    return list(np.column_stack([readers[starts], values[starts]]).ravel().tolist())


def _book(positions: _Positions, class_of: Mapping[int, int], losses: NDArray[Any], rules: str) -> Book:
    """Follow the computer's play down from the full board, keeping track of where the reader may be by then."""
    faces, full = positions.faces, len(positions.masks) - 1
    classes = np.array([class_of[mask] for mask in positions.masks])
    playing = (faces > 1) | (rules == "guess")  # under the narrow rules, one face left ends the game
    waiting = {full: positions.after_a_question(np.array([full]))}  # the computer's position -> the reader's
    waiting[full][full] = True  # for when the computer starts
    book: Book = {"moves": {}, "gambles": {}}
    runs = pairs = 0
    while waiting:
        own = max(waiting)  # so every way into it has been followed
        readers = np.flatnonzero(waiting.pop(own) & playing)
        if not (playing[own] and len(readers)):
            continue
        sides, deals, against = positions.sides(own), faces[own] * faces[readers], classes[readers]
        wins = {q: deals - losses[np.ix_(classes[both], against)].sum(axis=0) for q, both in sides.items()}
        smaller = {q: faces[both].min() for q, both in sides.items()}
        by_halving = np.max([wins[q] for q in sides if smaller[q] == max(smaller.values())] or [deals], axis=0)
        if rules == "guess":
            wins[NAME] = faces[readers]
        best = np.array(list(wins))[np.argmax(list(wins.values()), axis=0)]  # ties go to the first, as in duel
        book["moves"][own] = _runs(readers, best)
        most = np.max(list(wins.values()), axis=0)
        if (gambles := (most > by_halving) & (2 * most < deals) & (best != NAME)).any():
            book["gambles"][own] = _runs(readers, gambles.astype(int))
        runs += sum(len(table.get(own, [])) // 2 for table in book.values())
        pairs += len(readers)
        if runs > MOST_RUNS or pairs > MOST_PAIRS:
            raise Refusal(
                "This board is too large for duel_game: the computer's moves would not fit in a notebook. "
                "Remove faces or questions with board.without(...), or examine positions with halving.duel."
            )
        for question in set(best.tolist()) - {NAME}:
            onward = positions.after_a_question(readers[best == question])
            for side in sides[question]:
                waiting[side] = waiting.get(side, False) | onward
    return book
