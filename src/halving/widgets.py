"""Things to play, alone or in an ipywidgets box. Python works out the strategy, and a script in `_games` plays it."""

import time
from collections.abc import Iterable, Mapping

import ipywidgets as ui

from halving._checks.arguments import expect, expect_flag
from halving._checks.messages import Refusal
from halving._checks.names import match_name
from halving._checks.numbers import expect_integer
from halving._checks.wording import asked
from halving._games.cards import cards_data
from halving._games.duel import duel_data
from halving._games.packing import Game
from halving._games.word import word_data
from halving.distribution import with_decimal
from halving.guesswho.board import Board
from halving.guesswho.strategies import optimal_tree
from halving.guesswho.tree import Tree, walk

__all__ = ["duel_game", "face_game", "guessing_game", "number_game", "opening_explorer", "size_explorer", "word_game"]

LARGEST_SIZE = 10**12  # in the size explorer
LARGEST_TO_GUESS = 10**100  # which takes 333 guesses

# The opening explorer stops adding openings once their trees have this many faces in all, or have taken this long.
MOST_LEAVES = 20_000
MOST_SECONDS = 10


def _steps(tree: Tree, board: Board, labels: dict[str, int]) -> list[int]:
    """Return a tree as tree.js reads it, and add its questions to the numbered `labels`."""
    seats = {name: seat for seat, name in enumerate(board.names)}
    return [
        seats[step.label] if step.faces == 1 else -1 - labels.setdefault(asked(step.label), len(labels))
        for step, _, _ in walk(tree)
    ]


def guessing_game(size: int = 100, *, cheat: bool = False) -> ui.VBox:
    """The reader guesses a number from 1 to `size`, and then sees that game beside bisection's.

    With `cheat`, the host picks no secret, and answers so as to leave the larger side. Every player then needs at
    least `guesses_needed(size)` guesses, and bisection needs exactly that many. The host owns up at the end.
    """
    size = expect_integer(size, "size", most=LARGEST_TO_GUESS)
    return Game("guessing", {"size": hex(size), "cheat": expect_flag(cheat, "cheat")})


def word_game(*, words: Mapping[str, object] | Iterable[str] | None = None) -> ui.VBox:
    """The reader guesses a word, and hears "before" or "after". The game ends as a point on bisection's ECDF.

    The secret is one of 1,000 familiar words, or of `words`, which the game then carries. Each is equally likely,
    whatever its count. Words that differ only in letter case are one word.
    """
    return Game("word", word_data(words))


def number_game(size: int = 100) -> ui.VBox:
    """The reader thinks of a number from 1 to `size`, and bisection finds it."""
    return Game("number", {"size": hex(expect_integer(size, "size"))})  # as text, since JSON's numbers are floats


def size_explorer(size: int = 267_751) -> ui.VBox:
    """Redraw bisection's ECDF, histogram and mean for any dictionary size from 1 to 10^12."""
    return Game("size", {"size": min(expect_integer(size, "size"), LARGEST_SIZE), "largest": LARGEST_SIZE})


def face_game(board: Board, *, tree: Tree | None = None) -> ui.VBox:
    """The reader thinks of a face, and a tree finds it: the optimal one, unless another is given."""
    strategy = optimal_tree(board) if tree is None else expect(tree, Tree)
    if set(strategy.names) != set(expect(board, Board).names):
        raise Refusal("The tree is for another board: it finds different faces. Leave out tree=, or rebuild it.")
    labels: dict[str, int] = {}
    steps = _steps(strategy, board, labels)
    return Game("face", {"cards": cards_data(board), "steps": steps, "labels": list(labels)})


def opening_explorer(board: Board, *, first: str | None = None) -> ui.VBox:
    """Pick an opening question, and see the best tree after it and what the choice costs.

    Every tree is worked out at once, so a large board offers only its most even openings, and `first`.
    """
    yeses, faces = expect(board, Board).to_frame().sum(), len(board.names)
    useful = [question for question in board.questions if 0 < yeses[question] < faces]
    if first is not None and useful:
        first = match_name(first, useful, "useful opening")
    deadline = time.monotonic() + MOST_SECONDS
    best = optimal_tree(board)
    trees = {best.question: best}
    for question in sorted(useful, key=lambda question: abs(2 * yeses[question] - faces)):
        has_room = len(trees) * faces < MOST_LEAVES and time.monotonic() < deadline
        if question not in trees and (has_room or question == first):
            trees[question] = optimal_tree(board, first=question)
    best = min(trees.values(), key=lambda tree: tree.distribution.mean)  # in case a time limit cut the first short

    labels: dict[str, int] = {}
    openings = [
        {
            "question": question,
            "mean": float(tree.distribution.mean),
            "verdict": _verdict(tree, best, len(set(board.weights.values())) > 1),
            "steps": _steps(tree, board, labels),
        }
        for question in useful
        if (tree := trees.get(question))
    ]
    start = first or best.question
    data = {"openings": openings, "start": start, "useful": len(useful), "names": board.names, "labels": list(labels)}
    return Game("opening", data)


def _verdict(tree: Tree, best: Tree, weighted: bool) -> str:
    lengths = tree.distribution
    cost = float(lengths.mean - best.distribution.mean)
    price = f"Against the best opening, that costs {cost:.4f} more." if cost > 0 else "No opening here does better."
    mean = f"{'Weighted mean' if weighted else 'Mean'} {with_decimal(lengths.mean)}"
    return " ".join([f"{mean} questions, at most {lengths.worst}.", price, *tree.notes])


def duel_game(board: Board, rules: str = "guess") -> ui.VBox:
    """The reader plays Guess Who against a computer that plays best among players who ignore their own card.

    The chance, hints and review are for the card that the reader holds. `rules` is the first of two rule sets on offer.
    """
    rules = match_name(rules, ["guess", "narrow"], "rule set")
    return Game("duel", duel_data(board, rules))
