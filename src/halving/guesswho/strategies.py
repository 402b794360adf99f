"""Ways to choose questions, each grown into a whole tree, and a table that compares them (chapter 4).

A position is a set of faces held as the bits of an integer, which masks.py explains. A face's `seat` is its place on
the board, and its `odds` are its weight as a whole number.
"""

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
from halving.guesswho.masks import Masks, Rule, members, splits
from halving.guesswho.pessimist import Pessimist
from halving.guesswho.solver import Solver
from halving.guesswho.tree import Step, Tree, expect_trees, odds_of, uneven_weights


def _opening(board: Board, first: str | None) -> int | None:
    """Return the index of the question that must be asked first, if there is one."""
    masks = masks_of(board)
    if first is None:
        return None
    index = index_of(board, first)
    if index not in splits(masks.everyone, masks.questions):
        raise Refusal(f"The opening {first!r} splits nothing: every face gives the same answer. Choose another.")
    return index


def _grow(board: Board, rule: Rule, first: str | None, lower_bounds: Mapping[int, int] | None = None) -> Tree:
    """Follow a rule after every answer.

    This is chapter 4's `grow`, with a list of waiting positions in place of recursion, as a tree can be very deep.
    """
    masks = masks_of(board)
    opening = _opening(board, first)
    lower_bounds = lower_bounds or {}

    steps: list[Step] = []
    waiting = [masks.everyone]
    while waiting:
        position = waiting.pop()
        faces = position.bit_count()
        if faces == 1:
            index = None
        elif opening is not None and position == masks.everyone:
            index = opening
        else:
            index = rule(position)

        if index is None:
            steps += _ask_by_name(board, masks, position)
        else:
            steps.append(Step(board.questions[index], faces, at_least=lower_bounds.get(position, 0)))
            yes = position & masks.questions[index]
            waiting += [position ^ yes, yes]  # the last is taken first, so the yes-branch comes next
    return Tree(tuple(steps), _masks=masks, _board=board)


def _ask_by_name(board: Board, masks: Masks, position: int) -> list[Step]:
    """Return the steps that ask for a position's faces one at a time, the heaviest first, until one is left."""
    steps = []
    standing = position.bit_count()
    for seat in sorted(members(position), key=masks.odds.__getitem__, reverse=True):
        name = board.names[seat]
        if standing > 1:
            steps.append(Step(f"Is it {name}?", standing))
        steps.append(Step(name, 1, seat=seat))
        standing -= 1
    return steps


def _noted(tree: Tree, note: str) -> Tree:
    announce([note])
    return replace(tree, notes=(note,))


def greedy_tree(board: Board, *, first: str | None = None) -> Tree:
    """Always ask the question that comes nearest to halving the faces left, or their weight.

    >>> from halving import classic_board
    >>> greedy_tree(classic_board()).distribution.counts
    {4: 9, 5: 13, 6: 2}
    """
    return _grow(board, balance_rule(masks_of(board)), first)


def rule_tree(board: Board, rule: Callable[[pd.DataFrame], str], *, first: str | None = None) -> Tree:
    """Always ask `rule(left)`, where `left` is a pandas frame of True and False.

    It has a row for each face standing, and a column for each question that splits them.

    >>> from halving import classic_board
    >>> rule_tree(classic_board(), lambda left: left.columns[0]).question
    'hair partition'

    A rule that wants the weights can look the frame's names up in `board.weights`.
    """
    masks = masks_of(board)
    frame = board.to_frame()
    expect_function(rule, 1, "rule must be a function that takes a frame and returns a question")

    def choose(position: int) -> int | None:
        useful = splits(position, masks.questions)
        if not useful:
            return None
        left = frame.iloc[list(members(position)), list(useful)]
        try:
            chosen = rule(left)
        except Exception as error:
            error.add_note(
                "rule_tree gives its rule a DataFrame of True and False, with a row for each face standing "
                "and a column for each question that splits them. The rule returns one column's name."
            )
            raise
        index = index_of(board, expect(chosen, str, "The rule must return a column's name"))
        if index not in useful:
            raise Refusal(f"The rule chose {chosen!r}, which splits nothing here. Choose a column of the frame.")
        return index

    return _grow(board, choose, first)


def optimal_tree(board: Board, *, first: str | None = None, time_limit: float | None = 30) -> Tree:
    """Ask the fewest questions on average, opening with `first` if it is given.

    >>> from halving import classic_board
    >>> best = optimal_tree(classic_board())
    >>> best.question, best.distribution.mean, best.proved_optimal
    ('big mouth', Fraction(113, 24), True)

    After `time_limit` seconds, return the best tree found so far, which is never worse than greedy, with a Notice.
    """
    masks = masks_of(board)
    opening = _opening(board, first)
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
        odds = odds_of(tree)
        floor = Fraction(huffman_total(odds), sum(odds))
        mean = tree.distribution.mean
        worst = max(tree.depths.values())
        rows.append([in_table(tree.total), float(mean), worst, float(mean - floor)])

    if len({uneven_weights(tree) for tree in trees.values()}) > 1:
        announce(["These trees weigh the faces differently, so their totals and means do not say which is better."])
    columns = ["total", "mean", "worst case", "gap to floor"]
    return pd.DataFrame(rows, columns=columns, index=pd.Index(list(trees), name="strategy"))
