"""A strategy for Guess Who: what to ask, and what to do after each answer (chapter 4)."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

import pandas as pd

from halving._checks.arguments import expect
from halving._checks.messages import Refusal
from halving._checks.numbers import Weight, simplest
from halving._checks.wording import asked
from halving._frozen import FrozenDict
from halving.distribution import Distribution, in_table
from halving.guesswho.board import Board
from halving.guesswho.bounds import bounds_for
from halving.guesswho.masks import Masks


@dataclass(frozen=True)
class Step:
    """One node: a question, or the name of the face found."""

    label: str
    faces: int  # how many are standing
    at_least: int = field(default=0, compare=False)  # a total that a search proved no tree here can beat
    seat: int = field(default=0, compare=False)  # a found face's place on the board


@dataclass(frozen=True, repr=False)
class Tree:
    """A strategy tree. Two trees are equal when they ask the same questions and find the same names.

    >>> from halving import classic_board, greedy_tree
    >>> tree = greedy_tree(classic_board())
    >>> tree.question, tree.yes.question, tree.depths["Richard"]
    ('big mouth', 'facial hair', 5)

    The nodes lie flat, each followed by its yes-branch and then its no-branch, so that printing, comparing
    and copying need no recursion however deep the tree is. A branch of n faces takes 2n - 1 nodes.

    A branch whose faces all weigh 0 has a total of 0. In all else it takes them to be equally likely.
    """

    _steps: tuple[Step, ...]
    notes: tuple[str, ...] = field(default=(), compare=False)
    _masks: Masks | None = field(default=None, compare=False)  # None in a pickle from release 1.0
    _board: Board | None = field(default=None, compare=False)  # for its pictures. None in a pickle from before 3.0
    _HOW_TO_GET = "Use optimal_tree(board), or one of strategies(board)."

    @property
    def question(self) -> str | None:
        """The question to ask, or None when one face is left."""
        return self._steps[0].label if len(self._steps) > 1 else None

    @property
    def yes(self) -> "Tree | None":
        """The strategy after a yes."""
        if self.question is None:
            return None
        return Tree(self._steps[1 : self._start_of_no], _masks=self._masks, _board=self._board)

    @property
    def no(self) -> "Tree | None":
        """The strategy after a no."""
        if self.question is None:
            return None
        return Tree(self._steps[self._start_of_no :], _masks=self._masks, _board=self._board)

    @property
    def _start_of_no(self) -> int:
        """Where the no-branch starts: after the question, and the 2n - 1 nodes for the n faces that say yes."""
        return 2 * self._steps[1].faces

    @property
    def names(self) -> tuple[str, ...]:
        """The faces still standing, in board order."""
        return tuple(self.depths)

    @cached_property
    def depths(self) -> Mapping[str, int]:
        """How many questions each face takes from here."""
        found = sorted((step.seat, step.label, depth) for step, depth, _ in walk(self) if step.faces == 1)
        return FrozenDict((name, depth) for _, name, depth in found)

    @cached_property
    def distribution(self) -> Distribution:
        """How many faces, or how much weight, take each number of questions."""
        tally: defaultdict[int, Weight] = defaultdict(int)
        weights = self._weights if any(self._weights) else odds_of(self)
        for depth, weight in zip(self.depths.values(), weights, strict=True):
            tally[depth] += weight
        return Distribution(tally)

    @property
    def total(self) -> Weight:
        """The sum, over the faces, of weight x questions. Without weights, the sum of the questions."""
        return simplest(sum(depth * weight for depth, weight in zip(self.depths.values(), self._weights, strict=True)))

    @cached_property
    def lower_bound(self) -> Fraction:
        """A mean that no tree for these faces can beat with the board's questions."""
        total = self._steps[0].at_least
        if self._masks is not None:
            bounds = bounds_for(self._masks if any(self._weights) else self._masks.unweighted())
            position = sum(1 << seat for seat in self._seats)
            total = max(total, bounds.of(position, self._masks.questions))
            total += bounds.naming_cost(position)  # which the search and its bounds leave out
        return Fraction(total, sum(odds_of(self)))

    @property
    def proved_optimal(self) -> bool:
        """Whether the mean meets the lower bound."""
        return self.distribution.mean == self.lower_bound

    def to_frame(self) -> pd.DataFrame:
        """Return one row per face, in the tree's order: the questions it takes, their answers and any weight."""
        rows: dict[str, tuple[int, str]] = {}
        routes: list[list[str]] = [[]]  # to the nodes that are still to come, the next one last
        for step in self._steps:
            route = routes.pop()
            if step.faces == 1:
                rows[step.label] = len(route), "; ".join(route)
            else:
                routes += [[*route, f"{asked(step.label)} {answer}"] for answer in ("no", "yes")]
        frame = pd.DataFrame(list(rows.values()), pd.Index(list(rows), name="name"), ["questions", "route"])
        if set(self._weights) != {1}:
            frame["weight"] = pd.Series(list(map(in_table, self._weights)), self.names)
        return frame

    @cached_property
    def _seats(self) -> list[int]:
        return sorted(step.seat for step in self._steps if step.faces == 1)

    @cached_property
    def _weights(self) -> list[Weight]:
        return [self._masks.weights[seat] if self._masks else 1 for seat in self._seats]

    def __repr__(self) -> str:
        lines = []
        for step, depth, answer in walk(self):
            text = f"{asked(step.label)} ({step.faces} faces)" if step.faces > 1 else step.label
            lines.append("  " * depth + (f"{answer}: {text}" if answer else text))
        return "\n".join(lines)


def walk(tree: Tree) -> Iterator[tuple[Step, int, str]]:
    """Yield each node in order, with its depth and the answer that leads to it."""
    waiting = [(0, "")]
    for step in tree._steps:
        depth, answer = waiting.pop()
        yield step, depth, answer
        if step.faces > 1:
            waiting += [(depth + 1, "no"), (depth + 1, "yes")]  # the last is taken first


def board_of(tree: Tree) -> Board | None:
    """Return the board that a tree was grown on, if it is known."""
    return tree._board


def odds_of(tree: Tree) -> list[int]:
    """Return how likely each of a tree's faces is, as whole numbers in board order."""
    if tree._masks is None or not any(tree._weights):
        return [1] * len(tree._seats)
    return [tree._masks.odds[seat] for seat in tree._seats]


def uneven_weights(tree: Tree) -> frozenset[tuple[str, Weight]]:
    """Return the names and weights of a tree's faces that do not weigh 1."""
    weights = zip(tree.names, tree._weights, strict=True)
    return frozenset((name, weight) for name, weight in weights if weight != 1)


def unweighted(tree: Tree) -> Tree:
    """Return the tree that asks the same questions of faces that all weigh 1."""
    steps = tuple(Step(step.label, step.faces, seat=step.seat) for step in tree._steps)
    masks = None if tree._masks is None else tree._masks.unweighted()
    return Tree(steps, _masks=masks, _board=tree._board)


def expect_trees(trees: object) -> list[Tree]:
    """Return the trees of a mapping from labels to trees, or refuse anything else."""
    if not isinstance(trees, Mapping) or not trees:
        raise Refusal("trees must map one or more labels to trees, as strategies(board) does.")
    return [expect(tree, Tree, f"{label!r} must be a Tree") for label, tree in trees.items()]
