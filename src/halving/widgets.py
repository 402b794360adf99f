"""Things to play, alone or in an ipywidgets box. Python works out the strategy, and a script in `_games` plays it."""

from collections.abc import Iterable, Mapping

import ipywidgets as ui

from halving._checks.arguments import expect, expect_flag
from halving._checks.messages import Refusal
from halving._checks.names import match_name
from halving._checks.numbers import expect_integer
from halving._games.cards import cards_data
from halving._games.duel import duel_data
from halving._games.opening import opening_data
from halving._games.packing import Game
from halving._games.tree import tree_steps
from halving._games.word import word_data
from halving.guesswho.board import Board
from halving.guesswho.strategies import optimal_tree
from halving.guesswho.tree import Tree

__all__ = ["duel_game", "face_game", "guessing_game", "number_game", "opening_explorer", "size_explorer", "word_game"]

LARGEST_SIZE = 10**12  # in the size explorer
LARGEST_TO_GUESS = 10**100  # which takes 333 guesses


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
    size = min(expect_integer(size, "size"), LARGEST_SIZE)
    return Game("size", {"size": size, "largest": LARGEST_SIZE})


def face_game(board: Board, *, tree: Tree | None = None) -> ui.VBox:
    """The reader thinks of a face, and a tree finds it: the optimal one, unless another is given."""
    strategy = optimal_tree(board) if tree is None else expect(tree, Tree)
    if set(strategy.names) != set(expect(board, Board).names):
        raise Refusal("The tree is for another board: it finds different faces. Leave out tree=, or rebuild it.")

    labels: dict[str, int] = {}
    steps = tree_steps(strategy, board, labels)
    return Game("face", {"cards": cards_data(board), "steps": steps, "labels": list(labels)})


def opening_explorer(board: Board, *, first: str | None = None) -> ui.VBox:
    """Pick an opening question, and see the best tree after it and what the choice costs.

    Every tree is worked out at once, so a large board offers only its most even openings, and `first`.
    """
    return Game("opening", opening_data(expect(board, Board), first))


def duel_game(board: Board, rules: str = "guess") -> ui.VBox:
    """The reader plays Guess Who against a computer that plays best among players who ignore their own card.

    The chance, hints and review are for the card that the reader holds. `rules` is the first of two rule sets on offer.
    """
    rules = match_name(rules, ["guess", "narrow"], "rule set")
    return Game("duel", duel_data(board, rules))
