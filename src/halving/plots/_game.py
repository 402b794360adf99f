"""One game of Guess Who: the faces go down, answer by answer."""

import math
from collections.abc import Iterator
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
from halving.plots._colours import Colours, colours
from halving.plots._lettering import BOLDER, LARGER, axes_for, blank_page, em, height, room, width, wrapped, write
from halving.plots._portraits import draw_portrait, has_portraits, looks

MOST_FACES = 120
GAP = 0.4  # between cards
GUTTER = 1.4  # between boards


class _Turn(NamedTuple):
    question: str
    outcome: str
    upright: dict[str, float]  # how far up each standing face is, from 0 to 1


class _Layout(NamedTuple):
    """Boards in rows, each with a heading above its rows of cards."""

    boards_across: int
    board_width: float
    board_height: float  # with the gutter below it
    heading_height: float
    heading_size: float
    columns: int  # of cards on a board
    card_width: float
    card_height: float
    named: bool

    def height(self, boards: int) -> float:
        """Return the height of the rows that hold this many boards."""
        return math.ceil(boards / self.boards_across) * self.board_height - GUTTER


def _is_weighted(board: Board) -> bool:
    return len(set(board.weights.values())) > 1


def _turns(board: Board, tree: Tree, secret: str) -> list[_Turn]:
    """Return the start, and then each question with its answer."""
    answers = board.to_frame()

    def says_yes(name: str, question: str) -> bool:
        return bool(answers.at[name, question]) if question in answers else question == f"Is it {name}?"

    standing = list(board.names)
    start = "At the start (bars show weights)" if _is_weighted(board) else "At the start"
    turns = [_Turn(start, counted(len(standing), "face"), dict.fromkeys(standing, 1))]
    while set(tree.names) == set(standing):
        question, after_yes, after_no = tree.question, tree.yes, tree.no
        if not (question and after_yes and after_no):
            return turns
        is_yes = secret in after_yes.names
        tree = after_yes if is_yes else after_no
        standing = [name for name in standing if says_yes(name, question) == is_yes]
        answer = "Yes" if is_yes else "No"
        result = f"{len(standing)} left" if tree.question else f"it is {secret}"
        turns.append(_Turn(f"{len(turns)}. {asked(question)}", f"{answer}: {result}", dict.fromkeys(standing, 1)))
    raise Refusal("The tree is for another board: its faces or answers differ. Leave out tree=, or rebuild it.")


def _frames(turns: list[_Turn]) -> list[_Turn]:
    """Return the frames of an animation, in which each question waits for its answer, and then the faces fall."""
    frames = [turns[0]] * 4
    for before, turn in pairwise(turns):
        waiting = turn._replace(outcome="", upright=before.upright)
        falling = [turn._replace(upright=dict.fromkeys(before.upright, up) | turn.upright) for up in (0.7, 0.35)]
        frames += [waiting] * 4 + falling + [turn] * 3
    return frames + [turns[-1]] * 6


def _heading(text: str, board_width: float, size: float) -> str:
    return wrapped(text, board_width / size / BOLDER)


def _layouts(board: Board, turns: list[_Turn], count: int, across: float) -> Iterator[_Layout]:
    """Yield each way to set out `count` boards across the page, such that every card has a picture or a name."""
    faces = len(board.names)
    pictured = has_portraits(board)
    heading_size = LARGER * 1.5 if count == 1 and across > 40 else LARGER
    longest_word = min(8, max(width(word) for name in board.names for word in name.split()))
    wants_names = count == 1 or not pictured

    for boards_across in range(1, min(count, int(across / 10)) + 1):
        board_width = (across + GUTTER) / boards_across - GUTTER
        headings = [_heading(f"{turn.question}\n{turn.outcome}", board_width, heading_size) for turn in turns]
        heading_height = 0.4 + heading_size * max(map(height, headings))

        for columns in range(1, min(faces, int(board_width / 1.5)) + 1):
            card_width = min(9, (board_width + GAP) / columns - GAP)
            named = wants_names and card_width >= longest_word + 0.2
            if not (named or pictured):
                continue
            card_height = card_width if pictured else 0
            if named:
                card_height += 0.4 + max(height(wrapped(name, card_width)) for name in board.names)
            board_height = heading_height + math.ceil(faces / columns) * (card_height + GAP) + GUTTER
            yield _Layout(
                boards_across=boards_across,
                board_width=board_width,
                board_height=board_height,
                heading_height=heading_height,
                heading_size=heading_size,
                columns=columns,
                card_width=card_width,
                card_height=card_height,
                named=named,
            )


def _mismatch(value: float, ideal: float) -> float:
    """Return how far a value is from its ideal. Half of it is as far as double."""
    return abs(math.log(value / ideal))


def _best_layout(board: Board, turns: list[_Turn], count: int, across: float, down: float) -> _Layout:
    """Return the best way to set out `count` boards: pictures as in the real game, or names in the least height."""
    faces = len(board.names)

    def unlike_the_real_game(layout: _Layout) -> float:
        wrong_size = _mismatch(layout.card_width, 7 if count == 1 else 3.3)
        columns_per_row = layout.columns**2 / faces
        return wrong_size + _mismatch(columns_per_row, 2.7) / 3  # the real game has 8 columns and 3 rows

    fitting = [layout for layout in _layouts(board, turns, count, across) if layout.height(count) <= down]
    if not fitting:
        remedy = 'Use fewer faces or, in the "paper" style, ax=plots.subplots(width=14, height=20)[1].'
        raise Refusal(f"There is no room to draw {counted(count, 'board')} of {counted(faces, 'face')}. {remedy}")
    if has_portraits(board):
        return min(fitting, key=unlike_the_real_game)
    return min(fitting, key=lambda layout: layout.height(count))


def _write_heading(ax: Axes, turn: _Turn, layout: _Layout, left: float, top: float) -> None:
    size = layout.heading_size
    question = _heading(turn.question, layout.board_width, size)
    outcome = _heading(turn.outcome, layout.board_width, size)
    write(ax, left, top, question, va="top", size=size * em())
    write(ax, left, top + size * height(question), outcome, va="top", size=size * em(), weight="bold")


def _draw_flat_card(ax: Axes, layout: _Layout, left: float, foot: float, colour: Colours) -> None:
    """Draw the back of a card that is lying down."""
    wide = layout.card_width
    far_edge = foot - 0.22 * layout.card_height
    xs = [left, left + 0.12 * wide, left + 0.88 * wide, left + wide]
    ax.fill_between(xs, [foot, far_edge, far_edge, foot], foot, color=colour.accent, alpha=0.3, linewidth=0)


def _draw_weight(ax: Axes, share: float, left: float, foot: float, wide: float, colour: Colours) -> None:
    """Draw a gauge under a card, filled to its share of the greatest weight."""
    rights = [left + wide, left + wide * share]
    ax.hlines([foot + 0.1] * 2, left, rights, [colour.rule, colour.ink], lw=0.4 * em())


def _draw(ax: Axes, board: Board, turn: _Turn, layout: _Layout, place: int, color: Any) -> None:
    """Draw the board at one turn, as the page's board number `place`."""
    colour = colours(color)
    board_row, board_column = divmod(place, layout.boards_across)
    left = board_column * (layout.board_width + GUTTER)
    top = board_row * layout.board_height
    _write_heading(ax, turn, layout, left, top)

    features = looks(board) if has_portraits(board) else []
    heaviest = max(board.weights.values())
    wide, tall = layout.card_width, layout.card_height
    for seat, name in enumerate(board.names):
        row, column = divmod(seat, layout.columns)
        x = left + column * (wide + GAP)
        foot = top + layout.heading_height + row * (tall + GAP) + tall
        up = turn.upright.get(name, 0)
        if not up:
            _draw_flat_card(ax, layout, x, foot, colour)
        elif features:
            face = draw_portrait(ax, name, features[seat], x, -tall, wide)
            face.set_transform(Affine2D().scale(1, up).translate(0, foot) + ax.transData)
        else:
            ax.fill_between([x, x + wide], foot - up * tall, foot, color=colour.tint, edgecolor=colour.accent)

        if up == 1 and layout.named:
            name_height = tall - wide if features else tall
            write(ax, x + wide / 2, foot - name_height / 2, wrapped(name, wide), ha="center")
        if up == 1 and _is_weighted(board):
            _draw_weight(ax, float(board.weights[name] / heaviest), x, foot, wide, colour)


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
    secret = match_name(secret, expect(board, Board).names, "face named")
    moving = expect_flag(animate, "animate")
    if len(board.names) > MOST_FACES:
        raise Refusal(f"A game is drawn for at most {MOST_FACES} faces, not {len(board.names):,}. Use fewer.")

    turns = _turns(board, optimal_tree(board) if tree is None else expect(tree, Tree), secret)
    count = 1 if moving else len(turns)
    layout = _best_layout(board, turns, count, *room(ax, title))
    page = axes_for(ax, title, layout.height(count))
    blank_page(page)

    if moving:
        return Film(page, lambda turn: _draw(page, board, turn, layout, 0, color), _frames(turns), seconds_each=0.25)
    for place, turn in enumerate(turns):
        _draw(page, board, turn, layout, place, color)
    return page
