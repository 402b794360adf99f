"""The best tree after each opening question, for opening.js."""

import time

from halving._checks.names import match_name
from halving._games.tree import tree_steps
from halving.distribution import with_decimal
from halving.guesswho.board import Board
from halving.guesswho.strategies import optimal_tree
from halving.guesswho.tree import Tree

# No more openings are added once their trees have this many faces in all, or have taken this long.
MOST_LEAVES = 20_000
MOST_SECONDS = 10


def opening_data(board: Board, first: str | None) -> dict[str, object]:
    """Return all that opening.js needs to know. Its menu starts at `first`, or else at the best opening."""
    faces = len(board.names)
    yeses = board.to_frame().sum()
    useful = [question for question in board.questions if 0 < yeses[question] < faces]
    if first is not None and useful:
        first = match_name(first, useful, "useful opening")

    most_even_first = sorted(useful, key=lambda question: abs(2 * yeses[question] - faces))
    trees = _best_trees(board, most_even_first, first)
    best = min(trees.values(), key=lambda tree: tree.distribution.mean)  # a time limit may have cut any search short
    is_weighted = len(set(board.weights.values())) > 1

    labels: dict[str, int] = {}
    openings = [
        {
            "question": question,
            "mean": float(trees[question].distribution.mean),
            "verdict": _verdict(trees[question], best, is_weighted),
            "steps": tree_steps(trees[question], board, labels),
        }
        for question in useful
        if question in trees
    ]
    start = first or best.question
    return {"openings": openings, "start": start, "useful": len(useful), "names": board.names, "labels": list(labels)}


def _best_trees(board: Board, openings: list[str], first: str | None) -> dict[str | None, Tree]:
    """Return the best tree of all, the best after `first`, and the best after as many openings as there is room for."""
    deadline = time.monotonic() + MOST_SECONDS
    best = optimal_tree(board)
    trees = {best.question: best}
    for question in openings:
        has_room = len(trees) * len(board.names) < MOST_LEAVES and time.monotonic() < deadline
        if question not in trees and (has_room or question == first):
            trees[question] = optimal_tree(board, first=question)
    return trees


def _verdict(tree: Tree, best: Tree, is_weighted: bool) -> str:
    """Say how long a tree's games are, and what its opening costs."""
    lengths = tree.distribution
    cost = float(lengths.mean - best.distribution.mean)
    price = f"Against the best opening, that costs {cost:.4f} more." if cost > 0 else "No opening here does better."
    mean = f"{'Weighted mean' if is_weighted else 'Mean'} {with_decimal(lengths.mean)}"
    return " ".join([f"{mean} questions, at most {lengths.worst}.", price, *tree.notes])
