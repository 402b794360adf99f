"""Guess Who for two, when each player plays to win.

Notebook 06, "Playing to win", has the plain recursion: a question wins whenever the opponent, who moves next, does not.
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
    classes, most_deals = layers[-1].classes.stop, layers[-1].faces ** 2
    table = np.zeros((classes, classes), dtype=np.int16 if most_deals < 2**15 else np.int32)
    for mover, other in sorted(product(layers, layers), key=lambda pair: pair[0].faces + pair[1].faces):
        n, m = mover.faces, other.faces
        if rules == "narrow" and m == 1:
            continue  # the other player has already won
        wins = table[other.classes, mover.classes].T  # a view: what the mover wins, the other loses
        if n == 1:
            wins[:] = m  # every deal
            continue
        lost_after = table[:, other.classes]
        rows = max(1, BLOCK // (mover.sides.shape[2] * lost_after.shape[1]))
        for row in range(0, len(wins), rows):
            yes, no = mover.sides[:, row : row + rows]
            wins[row : row + rows] = n * m - (lost_after[yes] + lost_after[no]).min(axis=1)  # for the best question
        if rules == "guess":
            np.maximum(wins, m, out=wins)  # naming one of n faces wins m of the n * m deals
    table.flags.writeable = False
    return table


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
        return Fraction(game._lost(them, me), me.bit_count() * them.bit_count())

    def moves(self, mine: Standing = None, theirs: Standing = None) -> Mapping[str | int, Fraction]:
        """Return each legal move's chance of winning, with best play after it.

        A move is a question, or "name a face". In the any-subset game a question is the size of its smaller side.
        """
        me, them = self._position(mine), self._position(theirs)
        n, m = me.bit_count(), them.bit_count()
        if self._rules == "narrow" and 1 in (n, m):
            raise Refusal('Under the "narrow" rules this game is over: a player has only one face left.')
        game = self._solved_for(me, them)
        sides: dict[str | int, int]
        if self._board is None:
            sides = {k: (1 << k) - 1 for k in range(n // 2, 0, -1)}
        else:
            sides = {self._board.questions[i]: yes for i, yes in splits(me, masks_of(self._board).questions).items()}
        wins = {move: n * m - game._lost(yes, them) - game._lost(me ^ yes, them) for move, yes in sides.items()}
        if self._rules == "guess":
            wins[NAME_A_FACE] = m
        return FrozenDict((move, Fraction(count, n * m)) for move, count in wins.items())

    def best_move(self, mine: Standing = None, theirs: Standing = None) -> str | int:
        """Return the best move. Ties go to the board's first question, or to the most even subset."""
        moves = self.moves(mine, theirs)
        return max(moves, key=moves.__getitem__)

    def against(self, tree: Tree, *, moving_first: bool = True) -> Fraction:
        """Return the chance of the best reply to an opponent who follows a tree, whatever the score."""
        faces, steps = self._layers[-1].faces, [step for step, _, _ in walk(expect(tree, Tree))]
        if len(tree.names) != faces or (self._board and set(tree.names) != set(self._board.names)):
            raise Refusal(f"The tree is for another board. Give one that finds this game's {faces} faces.")
        if len(set(odds_of(tree))) > 1:
            raise Refusal("duel needs faces that are equally likely. Give a tree from the board without weights.")
        if not isinstance(moving_first, bool | np.bool_) and as_integer(moving_first) not in (0, 1):
            raise Refusal(f"moving_first must be True or False, not {shown(moving_first)}.")
        if faces == 1:
            return Fraction(bool(moving_first))
        # For each node of their tree, from the leaves up, count the deals that I win from each class of mine.
        below: list[NDArray[np.int64]] = []
        for step in reversed(steps):  # so that a node's two branches are on top of `below`
            they_move, i_move = np.zeros((2, len(self._table)), dtype=np.int64)
            if step.faces > 1:
                they_move = below.pop() + below.pop()
                if self._rules == "narrow":
                    they_move[0] = step.faces  # with one face left, I have won already
            for layer in self._layers[1:]:  # I ask my best question,
                i_move[layer.classes] = they_move[layer.sides].sum(axis=0).max(axis=1)
            if self._rules == "guess":
                i_move = np.maximum(i_move, step.faces)  # or I name a face
            below.append(i_move)
        return Fraction(int((i_move if moving_first else they_move)[-1]), faces * faces)

    def _position(self, standing: Standing) -> int:
        faces = self._layers[-1].faces
        if standing is None:
            return (1 << faces) - 1
        if self._board is None:
            return (1 << expect_integer(standing, "The number of faces left", most=faces)) - 1
        if isinstance(standing, Board):
            refuse_weights(standing, "duel")
        names = standing.names if isinstance(standing, Board) else standing
        if not isinstance(names, Iterable) or not (position := position_of(self._board, names)):
            raise Refusal(f"A position is a Board or a list of one or more names, not {shown(standing)}.")
        return position

    def _solved_for(self, *positions: int) -> "Duel":
        """Return this game, or a new one if the board's own questions cannot reach the positions."""
        if self._board is None or all(position in self._class_of for position in positions):
            return self
        return _solve(self._board, self._rules, positions)

    def _lost(self, moved: int, to_move: int) -> int:
        """Return the deals lost by the player who has just moved to a position."""
        a, b = (self._class_of[p] if self._board else p.bit_count() - 1 for p in (moved, to_move))
        return int(self._table[a, b])

    def __repr__(self) -> str:
        scale = f"{counted(len(self._class_of), 'position')} ({len(self._table):,} that play differently)"
        game = f"{counted(self._layers[-1].faces, 'face')}, {scale if self._board else 'any subset'}"
        return f"<Duel: {game}, {self._rules} rules; the first player wins {with_decimal(self.first_player_wins)}>"


def tables_of(game: Duel) -> tuple[Mapping[int, int], NDArray[Any]]:
    """Return each reachable position's class, and by class the deals lost by the player who has just moved."""
    return game._class_of, game._table


@lru_cache(maxsize=2)  # notebook 06 and its game both solve one board under the two rule sets
def _solve(board: Board, rules: str, roots: tuple[int, ...]) -> Duel:
    """Solve the positions that a board's questions can reach from some roots."""
    layers, class_of = board_layers(roots, masks_of(board).questions)
    return Duel(board, rules, layers, class_of, _deals_lost(layers, rules))


def duel(board: Board | int, *, rules: str) -> Duel:
    """Solve the two-player game on a board, or on a number of faces of which any subset may be asked about.

    Cards are drawn independently. Under "narrow" rules the first to have one face left wins. Under "guess"
    rules, naming a face takes a turn, and a wrong name loses.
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
