"""One game of Guess Who: the faces go down, answer by answer."""

import math
from itertools import pairwise
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.transforms import Affine2D

from halving._checks.arguments import expect, expect_flag
from halving._checks.messages import Refusal
from halving._checks.names import match_name
from halving._checks.wording import asked, counted
from halving.guesswho.board import Board
from halving.guesswho.strategies import optimal_tree
from halving.guesswho.tree import Tree
from halving.plots._animation import Film
from halving.plots._checks import plot
from halving.plots._colours import colours
from halving.plots._lettering import LARGER, axes_for, blank_page, em, height, room, width, wrapped, write
from halving.plots._portraits import draw_portrait, has_portraits, looks

MOST_FACES = 120
GAP, GUTTER = 0.4, 1.4  # between cards, and between boards


class _Turn(NamedTuple):
    question: str
    outcome: str
    upright: dict[str, float]  # how far up each standing face is, from 0 to 1


class _Layout(NamedTuple):
    boards: int  # in a row
    columns: int  # of cards on a board
    board: tuple[float, float]  # the distances from one board to the next, across and down
    card: tuple[float, float]  # a card's width and height
    heading: float  # its height
    font: float  # its size
    named: bool


def _turns(board: Board, tree: Tree, secret: str) -> list[_Turn]:
    """Return the start, and then each question with its answer."""
    answers, start = board.to_frame(), "At the start" + " (bars show weights)" * (len(set(board.weights.values())) > 1)
    turns = [_Turn(start, counted(len(board.names), "face"), dict.fromkeys(board.names, 1))]
    while set(tree.names) == turns[-1].upright.keys():
        if not (tree.question and tree.yes and tree.no):
            return turns
        question, yes = tree.question, secret in tree.yes.names
        tree = tree.yes if yes else tree.no
        fits = [n for n in turns[-1].upright if answers.loc[n].get(question, question == f"Is it {n}?") == yes]
        outcome = ("Yes: " if yes else "No: ") + (f"{len(fits)} left" if tree.question else f"it is {secret}")
        turns.append(_Turn(f"{len(turns)}. {asked(question)}", outcome, dict.fromkeys(fits, 1)))
    raise Refusal("The tree is for another board: its faces or answers differ. Leave out tree=, or rebuild it.")


def _frames(turns: list[_Turn]) -> list[_Turn]:
    """Return the frames of an animation, in which each question waits for its answer, and then the faces fall."""
    frames = [turns[0]] * 4
    for before, turn in pairwise(turns):
        frames += [turn._replace(outcome="", upright=before.upright)] * 4
        frames += [turn._replace(upright=dict.fromkeys(before.upright, up) | turn.upright) for up in (0.7, 0.35)]
        frames += [turn] * 3
    return frames + [turns[-1]] * 6


def _layout(board: Board, turns: list[_Turn], count: int, across: float, down: float) -> _Layout:
    """Return the best way to set out `count` boards: portraits as in the real game, or names in the least height."""
    options, pictures, faces = {}, has_portraits(board), len(board.names)
    font = LARGER * (1.5 if count == 1 and across > 40 else 1)
    widest = min(8, max(width(word) for name in board.names for word in name.split()))
    for boards in range(1, min(count, int(across / 10)) + 1):
        wide = (across + GUTTER) / boards - GUTTER
        heading = 0.4 + font * max(height(wrapped(f"{t.question}\n{t.outcome}", wide / font / 1.15)) for t in turns)
        for columns in range(1, min(faces, int(wide / 1.5)) + 1):
            side = min(9, (wide + GAP) / columns - GAP)
            named = side >= widest + 0.2 and (count == 1 or not pictures)
            tall = side * pictures + (0.4 + max(height(wrapped(name, side)) for name in board.names) if named else 0)
            high = heading + math.ceil(faces / columns) * (tall + GAP) + GUTTER
            if (named or pictures) and (needed := math.ceil(count / boards) * high - GUTTER) <= down:
                unlike = abs(math.log(side / (7 if count == 1 else 3.3))) + abs(math.log(columns**2 / faces / 2.7)) / 3
                layout = _Layout(boards, columns, (wide + GUTTER, high), (side, tall), heading, font, named)
                options[layout] = unlike if pictures else needed
    if not options:
        remedy = 'Use fewer faces or, in the "paper" style, ax=plots.subplots(width=14, height=20)[1].'
        raise Refusal(f"There is no room to draw {counted(count, 'board')} of {counted(faces, 'face')}. {remedy}")
    return min(options, key=options.__getitem__)


def _draw(ax: Axes, board: Board, turn: _Turn, layout: _Layout, place: int, color: Any) -> None:
    colour, (side, tall), weights = colours(color), layout.card, board.weights
    left, top = place % layout.boards * layout.board[0], place // layout.boards * layout.board[1]
    question, outcome = (wrapped(text, (layout.board[0] - GUTTER) / layout.font / 1.15) for text in turn[:2])
    write(ax, left, top, question, va="top", size=layout.font * em())
    write(ax, left, top + layout.font * height(question), outcome, va="top", size=layout.font * em(), weight="bold")
    features = looks(board) if has_portraits(board) else []
    for seat, name in enumerate(board.names):
        x, up = left + seat % layout.columns * (side + GAP), turn.upright.get(name, 0)
        foot = top + layout.heading + seat // layout.columns * (tall + GAP) + tall
        if up and features:
            face = draw_portrait(ax, name, features[seat], x, -tall, side)
            face.set_transform(Affine2D().scale(1, up).translate(0, foot) + ax.transData)
        elif up:
            ax.fill_between([x, x + side], foot - up * tall, foot, color=colour.tint, edgecolor=colour.accent)
        else:  # the back of a card, lying flat
            xs, ys = [x, x + 0.12 * side, x + 0.88 * side, x + side], [foot, *[foot - 0.22 * tall] * 2, foot]
            ax.fill_between(xs, ys, foot, color=colour.accent, alpha=0.3, linewidth=0)
        if up == 1 and layout.named:
            write(ax, x + side / 2, foot - (tall - side * bool(features)) / 2, wrapped(name, side), ha="center")
        if up == 1 and len(set(weights.values())) > 1:
            share = float(weights[name] / max(weights.values()))
            ax.hlines([foot + 0.1] * 2, x, [x + side, x + side * share], [colour.rule, colour.ink], lw=0.4 * em())


@plot
def game(
    board: Board,
    secret: str,
    *,
    tree: Tree | None = None,
    animate: bool = False,
    ax: Axes | None = None,
    title: str | None = None,
    color: Any = None,
) -> Axes | Film:
    """Draw the board after each answer, as a tree (the optimal one, unless given) finds the secret.

    With `animate`, return an animation.
    """
    secret, moving = match_name(secret, expect(board, Board).names, "face named"), expect_flag(animate, "animate")
    if len(board.names) > MOST_FACES:
        raise Refusal(f"A game is drawn for at most {MOST_FACES} faces, not {len(board.names):,}. Use fewer.")
    turns = _turns(board, optimal_tree(board) if tree is None else expect(tree, Tree), secret)
    count = 1 if moving else len(turns)
    layout = _layout(board, turns, count, *room(ax, title))
    page = axes_for(ax, title, math.ceil(count / layout.boards) * layout.board[1] - GUTTER)
    blank_page(page)
    if moving:
        return Film(page, lambda turn: _draw(page, board, turn, layout, 0, color), _frames(turns), seconds_each=0.25)
    for place, turn in enumerate(turns):
        _draw(page, board, turn, layout, place, color)
    return page
