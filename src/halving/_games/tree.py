"""A strategy tree, as the flat list that tree.js reads."""

from halving._checks.wording import asked
from halving.guesswho.board import Board
from halving.guesswho.tree import Tree, walk


def tree_steps(tree: Tree, board: Board, labels: dict[str, int]) -> list[int]:
    """Return a number for each node: a face's seat on the board, or -1, -2, ... for a question.

    Each new question is added to `labels`, which numbers them from 0, so that several trees can share it.
    """
    seats = {name: seat for seat, name in enumerate(board.names)}
    steps = []
    for step, _, _ in walk(tree):
        if step.faces == 1:
            steps.append(seats[step.label])
        else:
            number = labels.setdefault(asked(step.label), len(labels))
            steps.append(-1 - number)
    return steps
