"""Guess Who for two, when each player plays to win.

Chapter 6 has the plain recursion: a question wins whenever the opponent, who moves next, does not.
Two changes make it fast. Positions that play alike share a class (duel_positions.py), and the recursion becomes a table
of class against class. And chances become whole numbers: with n faces left for one player and m for the other, there
are n * m equally likely deals, and the table counts those.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from halving._checks.arguments import expect
from halving._checks.messages import Refusal
from halving._checks.names import match_name
from halving._checks.numbers import as_integer, expect_integer
from halving._checks.wording import counted, listed, shown
from halving._frozen import FrozenDict
from halving.distribution import with_decimal
from halving.guesswho.board import Board, masks_of, position_of, refuse_weights
from halving.guesswho.duel_positions import Layer, any_subset_layers, board_layers
from halving.guesswho.masks import splits
from halving.guesswho.tree import Tree, odds_of, walk

MOST_DUEL_FACES = 500
NAME_A_FACE = "name a face"
BLOCK = 100_000  # entries worked on at a time, so that they stay in the processor's cache

Standing = Board | Iterable[str] | int | None


def _deals_lost(layers: list[Layer], rules: str) -> NDArray[Any]:
    """Return table[a, b]: the deals lost by a player who has just moved to class a, against class b to move.

    Every question leaves fewer faces, so the table is filled from the fewest faces up, a pair of layers at a time.
    """
    classes = layers[-1].classes.stop
    most_deals = layers[-1].faces ** 2
    table = np.zeros((classes, classes), dtype=np.int16 if most_deals < 2**15 else np.int32)

    smallest_first = sorted(product(layers, layers), key=lambda pair: pair[0].faces + pair[1].faces)
    for mover, other in smallest_first:
        n, m = mover.faces, other.faces
        if rules == "narrow" and m == 1:
            continue  # the other player has already won
        wins = table[other.classes, mover.classes].T  # a view: what the mover wins, the other loses
        if n == 1:
            wins[:] = m  # every deal
            continue
        _fill_with_best_questions(wins, mover, lost_after=table[:, other.classes], deals=n * m)
        if rules == "guess":
            np.maximum(wins, m, out=wins)  # naming one of n faces wins m of the n * m deals
    table.flags.writeable = False
    return table


def _fill_with_best_questions(wins: NDArray[Any], mover: Layer, lost_after: NDArray[Any], deals: int) -> None:
    """Set wins[a, b] to the deals that the mover's best question wins, from class a against class b."""
    entries_in_a_row = mover.sides.shape[2] * lost_after.shape[1]  # the questions x the opponent's classes
    rows_at_once = max(1, BLOCK // entries_in_a_row)
    for start in range(0, len(wins), rows_at_once):
        rows = slice(start, start + rows_at_once)
        yes, no = mover.sides[:, rows]
        lost_by_question = lost_after[yes] + lost_after[no]
        wins[rows] = deals - lost_by_question.min(axis=1)


@dataclass(frozen=True, eq=False, repr=False)
class Duel:
    """The solved game.

    A position is `mine`, the faces still standing for the player to move, and `theirs`. Each is a Board or a
    list of names, or a number in the any-subset game. Left out, it is the full board.
    """

    _board: Board | None
    _rules: str
    _layers: list[Layer]
    _class_of: Mapping[int, int]  # position -> class
    _table: NDArray[Any]  # from _deals_lost

    @property
    def first_player_wins(self) -> Fraction:
        """The first player's chance when both play their best."""
        return self.chance()

    def chance(self, mine: Standing = None, theirs: Standing = None) -> Fraction:
        """Return the chance that the player to move wins."""
        me, them = self._position(mine), self._position(theirs)
        if self._rules == "narrow" and 1 in (me.bit_count(), them.bit_count()):
            return Fraction(me.bit_count() == 1)
        game = self._solved_for(me, them)
        they_lose = int(game._table[game._class(them), game._class(me)])
        return Fraction(they_lose, me.bit_count() * them.bit_count())

    def moves(self, mine: Standing = None, theirs: Standing = None) -> Mapping[str | int, Fraction]:
        """Return each legal move's chance of winning, with best play after it.

        A move is a question, or "name a face". In the any-subset game a question is the size of its smaller side.
        """
        wins, deals = self._deals_won(mine, theirs)
        return FrozenDict((move, Fraction(count, deals)) for move, count in wins.items())

    def best_move(self, mine: Standing = None, theirs: Standing = None) -> str | int:
        """Return the best move. Ties go to the board's first question, or to the most even subset."""
        wins, _ = self._deals_won(mine, theirs)
        return max(wins, key=wins.__getitem__)

    def _deals_won(self, mine: Standing, theirs: Standing) -> tuple[dict[str | int, int], int]:
        """Return how many deals each legal move wins, and how many deals there are."""
        me, them = self._position(mine), self._position(theirs)
        n, m = me.bit_count(), them.bit_count()
        if self._rules == "narrow" and 1 in (n, m):
            raise Refusal('Under the "narrow" rules this game is over: a player has only one face left.')
        game = self._solved_for(me, them)
        lost_from = game._table[:, game._class(them)].item  # the class that I move to -> the deals that I then lose

        wins = {}
        for move, yes in self._questions(me).items():
            wins[move] = n * m - lost_from(game._class(yes)) - lost_from(game._class(me ^ yes))
        if self._rules == "guess":
            wins[NAME_A_FACE] = m
        return wins, n * m

    def against(self, tree: Tree, *, moving_first: bool = True) -> Fraction:
        """Return the chance of the best reply to an opponent who follows a tree, whatever the score."""
        faces = self._layers[-1].faces
        expect(tree, Tree)
        if len(tree.names) != faces or (self._board and set(tree.names) != set(self._board.names)):
            raise Refusal(f"The tree is for another board. Give one that finds this game's {faces} faces.")
        if len(set(odds_of(tree))) > 1:
            raise Refusal("duel needs faces that are equally likely. Give a tree from the board without weights.")
        if not isinstance(moving_first, bool | np.bool_) and as_integer(moving_first) not in (0, 1):
            raise Refusal(f"moving_first must be True or False, not {shown(moving_first)}.")
        if faces == 1:
            return Fraction(bool(moving_first))

        # Go through their tree from the leaves up. At each node, count the deals that I win from each class of mine.
        below: list[NDArray[np.int64]] = []  # a node's two branches are on top when its turn comes
        for step, _, _ in reversed(list(walk(tree))):
            if step.faces == 1:
                if_they_move = np.zeros(len(self._table), dtype=np.int64)
            else:
                if_they_move = below.pop() + below.pop()
                if self._rules == "narrow":
                    if_they_move[0] = step.faces  # with one face left, I have won already
            if_i_move = self._best_reply(if_they_move, their_faces=step.faces)
            below.append(if_i_move)

        wins = if_i_move if moving_first else if_they_move
        return Fraction(int(wins[-1]), faces * faces)  # the last class is the full board

    def _best_reply(self, if_they_move: NDArray[np.int64], their_faces: int) -> NDArray[np.int64]:
        """Return the deals that my best move wins from each class, given those that I win once I have moved."""
        wins = np.zeros(len(self._table), dtype=np.int64)
        for layer in self._layers[1:]:
            yes, no = layer.sides
            wins[layer.classes] = (if_they_move[yes] + if_they_move[no]).max(axis=1)
        if self._rules == "guess":
            wins = np.maximum(wins, their_faces)  # naming a face wins one deal for each of theirs
        return wins

    def _questions(self, position: int) -> dict[str | int, int]:
        """Map each question that splits a position to the faces that answer yes."""
        if self._board is None:
            return {k: (1 << k) - 1 for k in range(position.bit_count() // 2, 0, -1)}
        useful = splits(position, masks_of(self._board).questions)
        return {self._board.questions[index]: yes for index, yes in useful.items()}

    def _position(self, standing: Standing) -> int:
        faces = self._layers[-1].faces
        if standing is None:
            return (1 << faces) - 1
        if self._board is None:
            return (1 << expect_integer(standing, "The number of faces left", most=faces)) - 1
        if isinstance(standing, Board):
            refuse_weights(standing, "duel")
        names = standing.names if isinstance(standing, Board) else standing
        position = position_of(self._board, names) if isinstance(names, Iterable) else 0
        if not position:
            raise Refusal(f"A position is a Board or a list of one or more names, not {shown(standing)}.")
        return position

    def _solved_for(self, *positions: int) -> "Duel":
        """Return this game, or a new one if the board's own questions cannot reach the positions."""
        if self._board is None or all(position in self._class_of for position in positions):
            return self
        return _solve(self._board, self._rules, positions)

    def _class(self, position: int) -> int:
        return self._class_of[position] if self._board else position.bit_count() - 1

    def __repr__(self) -> str:
        scale = f"{counted(len(self._class_of), 'position')} ({len(self._table):,} that play differently)"
        game = f"{counted(self._layers[-1].faces, 'face')}, {scale if self._board else 'any subset'}"
        return f"<Duel: {game}, {self._rules} rules; the first player wins {with_decimal(self.first_player_wins)}>"


def tables_of(game: Duel) -> tuple[Mapping[int, int], NDArray[Any]]:
    """Return each reachable position's class, and by class the deals lost by the player who has just moved."""
    return game._class_of, game._table


@lru_cache(maxsize=2)  # chapter 6 and its game both solve one board under the two rule sets
def _solve(board: Board, rules: str, roots: tuple[int, ...]) -> Duel:
    """Solve the positions that a board's questions can reach from some roots."""
    layers, class_of = board_layers(roots, masks_of(board).questions)
    return Duel(board, rules, layers, class_of, _deals_lost(layers, rules))


def duel(board: Board | int, *, rules: str) -> Duel:
    """Solve the two-player game on a board, or on a number of faces of which any subset may be asked about.

    Cards are drawn independently. Under "narrow" rules the first to have one face left wins. Under "guess"
    rules, naming a face takes a turn, and a wrong name loses.

    >>> duel(24, rules="narrow").first_player_wins
    Fraction(91, 144)
    """
    rules = match_name(rules, ["narrow", "guess"], "rule set")
    faces = len(board.names) if isinstance(board, Board) else board
    faces = expect_integer(faces, "For duel, the number of faces", most=MOST_DUEL_FACES)
    if not isinstance(board, Board):
        layers = any_subset_layers(faces)
        return Duel(None, rules, layers, {}, _deals_lost(layers, rules))

    refuse_weights(board, "duel")
    if board.twins:
        twins = listed(" = ".join(group) for group in board.twins)
        raise Refusal(f"duel cannot play twins, which no question separates: {twins}. Remove them with without().")
    if rules == "guess" and NAME_A_FACE in board.questions:
        raise Refusal(f"{NAME_A_FACE!r} is a move under these rules. Rename the question that has that name.")
    return _solve(board, rules, (masks_of(board).everyone,))
