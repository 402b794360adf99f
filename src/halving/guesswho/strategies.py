"""Ways to choose questions, each grown into a whole tree, and a table that compares them."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction

import pandas as pd

from halving._checks.arguments import expect, expect_function
from halving._checks.messages import Refusal, announce
from halving.distribution import in_table, rounded_down
from halving.guesswho.board import Board, index_of, masks_of
from halving.guesswho.bounds import huffman_total
from halving.guesswho.budget import Budget, OutOfBudget
from halving.guesswho.greedy import balance_rule
from halving.guesswho.masks import Rule, members, splits
from halving.guesswho.pessimist import Pessimist
from halving.guesswho.solver import Solver
from halving.guesswho.tree import Step, Tree, expect_trees, odds_of, uneven_weights


def _opening(board: Board, first: str | None) -> int | None:
    """Return the index of the question that must be asked first, if there is one."""
    masks = masks_of(board)
    index = None if first is None else index_of(board, first)
    if index is not None and index not in splits(masks.everyone, masks.questions):
        raise Refusal(f"The opening {first!r} splits nothing: every face gives the same answer. Choose another.")
    return index


def _grow(board: Board, rule: Rule, first: str | None, lower_bounds: Mapping[int, int] | None = None) -> Tree:
    """Follow a rule after every answer, as notebook 04 does by recursion in "Build a tree from a rule"."""
    masks, opening = masks_of(board), _opening(board, first)
    steps: list[Step] = []
    waiting = [masks.everyone]
    while waiting:
        position = waiting.pop()
        faces = position.bit_count()
        index = None
        if faces > 1:
            index = opening if opening is not None and not steps else rule(position)
        if index is not None:
            steps.append(Step(board.questions[index], faces, (lower_bounds or {}).get(position, 0)))
            waiting += position & ~masks.questions[index], position & masks.questions[index]
        else:  # ask for the faces by name, the heaviest first, until one is left
            for asked, seat in enumerate(sorted(members(position), key=masks.odds.__getitem__, reverse=True)):
                if faces - asked > 1:
                    steps.append(Step(f"Is it {board.names[seat]}?", faces - asked))
                steps.append(Step(board.names[seat], 1, seat=seat))
    return Tree(tuple(steps), _masks=masks)


def _noted(tree: Tree, note: str) -> Tree:
    announce([note])
    return replace(tree, notes=(note,))


def greedy_tree(board: Board, *, first: str | None = None) -> Tree:
    """Always ask the question that comes nearest to halving the faces left, or their weight."""
    return _grow(board, balance_rule(masks_of(board)), first)


def rule_tree(board: Board, rule: Callable[[pd.DataFrame], str], *, first: str | None = None) -> Tree:
    """Always ask `rule(left)`, where `left` is a Boolean frame: the faces standing x the questions that split them.

    A rule that wants the weights can look the frame's names up in `board.weights`.
    """
    masks, frame = masks_of(board), board.to_frame()
    expect_function(rule, 1, "rule must be a function that takes a frame and returns a question")

    def choose(position: int) -> int | None:
        if not (useful := splits(position, masks.questions)):
            return None
        chosen = rule(frame.iloc[list(members(position)), list(useful)])
        index = index_of(board, expect(chosen, str, "The rule must return a column's name"))
        if index not in useful:
            raise Refusal(f"The rule chose {chosen!r}, which splits nothing here. Choose a column of the frame.")
        return index

    return _grow(board, choose, first)


def optimal_tree(board: Board, *, first: str | None = None, time_limit: float | None = 30) -> Tree:
    """Ask the fewest questions on average, opening with `first` if it is given.

    After `time_limit` seconds, return the best tree found so far, which is never worse than greedy, with a Notice.
    """
    masks, opening = masks_of(board), _opening(board, first)
    stopped_at = None
    with Budget(time_limit, depth=len(board.questions)) as budget:
        solver = Solver(masks, budget)
        try:
            solver.solve(opening)
        except OutOfBudget as limit:
            stopped_at = str(limit)
    tree = _grow(board, solver.question, first, solver.lower_bounds)
    if not stopped_at or tree.proved_optimal:
        return tree
    found = f"a mean of {float(tree.distribution.mean):.4f}, and none can go below {rounded_down(tree.lower_bound)}"
    advice = "Raise time_limit, or use fewer faces."
    return _noted(tree, f"The search stopped at {stopped_at}. The best tree found has {found}. {advice}")


def _pessimistic_tree(board: Board, first: str | None, time_limit: float | None, stand_in: Tree) -> Tree:
    with Budget(time_limit, depth=len(board.questions)) as budget:
        try:
            return _grow(board, Pessimist(masks_of(board), budget).question, first)
        except OutOfBudget as limit:
            note = f"The search for the smallest worst case stopped at {limit}, so greedy play stands in for it."
    return _noted(stand_in, note)


def strategies(board: Board, *, first: str | None = None, time_limit: float | None = 30) -> dict[str, Tree]:
    """Return the five strategies by label. `time_limit` applies to each of the two that search."""
    greedy = greedy_tree(board, first=first)
    return {
        "asking names": _grow(board, lambda position: None, first),
        "optimistic": _grow(board, balance_rule(masks_of(board), lopsided=True), first),
        "pessimistic": _pessimistic_tree(board, first, time_limit, stand_in=greedy),
        "greedy": greedy,
        "optimal": optimal_tree(board, first=first, time_limit=time_limit),
    }


def compare(trees: Mapping[str, Tree]) -> pd.DataFrame:
    """Tabulate labelled trees. The floor is the least mean if any question at all could be asked: Huffman's.

    The worst case is over every face, even one of weight 0.
    """
    rows = []
    for tree in expect_trees(trees):
        mean, odds = tree.distribution.mean, odds_of(tree)
        floor = Fraction(huffman_total(odds), sum(odds))
        rows.append([in_table(tree.total), float(mean), max(tree.depths.values()), float(mean - floor)])
    if len({uneven_weights(tree) for tree in trees.values()}) > 1:
        announce(["These trees weigh the faces differently, so their totals and means do not say which is better."])
    columns = ["total", "mean", "worst case", "gap to floor"]
    return pd.DataFrame(rows, columns=columns, index=pd.Index(list(trees), name="strategy"))
