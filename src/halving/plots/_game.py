"""One game of Guess Who: the faces go down, answer by answer."""

from functools import partial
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
from halving.plots._game_layout import GAP, GUTTER, Layout, film_layout, still_layout, wrapped_heading
from halving.plots._lettering import axes_for, blank_page, em, height, room, wrapped, write
from halving.plots._likenesses import Likeness, draw_likeness, likenesses_of

MOST_FACES = 120


class _Turn(NamedTuple):
    question: str
    outcome: str
    upright: dict[str, float]  # how far up each standing face is, from 0 to 1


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


def _write_heading(ax: Axes, turn: _Turn, layout: Layout, left: float, top: float) -> None:
    size = layout.heading_size
    question = wrapped_heading(turn.question, layout.board_width, size)
    outcome = wrapped_heading(turn.outcome, layout.board_width, size)
    write(ax, left, top, question, va="top", size=size * em())
    write(ax, left, top + size * height(question), outcome, va="top", size=size * em(), weight="bold")


def _draw_flat_card(ax: Axes, layout: Layout, left: float, foot: float, colour: Colours) -> None:
    """Draw the back of a card that is lying down."""
    wide = layout.card_width
    far_edge = foot - 0.22 * layout.card_height
    xs = [left, left + 0.12 * wide, left + 0.88 * wide, left + wide]
    ax.fill_between(xs, [foot, far_edge, far_edge, foot], foot, color=colour.accent, alpha=0.3, linewidth=0)


def _draw_weight(ax: Axes, share: float, left: float, foot: float, wide: float, colour: Colours) -> None:
    """Draw a gauge under a card, filled to its share of the greatest weight."""
    rights = [left + wide, left + wide * share]
    ax.hlines([foot + 0.1] * 2, left, rights, [colour.rule, colour.ink], lw=0.4 * em())


def _draw_card(
    ax: Axes, name: str, likeness: Likeness | None, layout: Layout, left: float, foot: float, up: float, colour: Colours
) -> None:
    """Draw a card that stands on `foot`, and is `up` of the way upright."""
    wide, tall = layout.card_width, layout.card_height
    has_name_below = layout.pictured and layout.named
    if likeness is None:
        top = foot - up * tall
        bottom = top + up * wide if has_name_below else foot  # a square, like the pictures beside it
        ax.fill_between([left, left + wide], top, bottom, color=colour.tint, edgecolor=colour.accent)
    else:
        draw_likeness(ax, name, likeness, left, -tall, wide, squeeze=Affine2D().scale(1, up).translate(0, foot))
    if up < 1:
        return

    middle = left + wide / 2
    if likeness is None and has_name_below:
        write(ax, middle, foot - tall + 0.55 * wide, name[0], ha="center", size=0.5 * wide * em(), color=colour.grey)
    if likeness is None or layout.named:
        name_height = tall - wide if has_name_below else tall
        lines = wrapped(name, wide / layout.name_size)
        write(ax, middle, foot - name_height / 2, lines, ha="center", size=layout.name_size * em())


def _draw(ax: Axes, board: Board, turn: _Turn, layout: Layout, place: int, colour: Colours) -> None:
    """Draw the board at one turn, as the page's board number `place`."""
    board_row, board_column = divmod(place, layout.boards_across)
    left = board_column * (layout.board_width + GUTTER)
    top = board_row * layout.board_height
    _write_heading(ax, turn, layout, left, top)

    likenesses = likenesses_of(board) if layout.pictured else {}
    heaviest = max(board.weights.values())
    for seat, name in enumerate(board.names):
        row, column = divmod(seat, layout.columns)
        x = left + layout.indent + column * (layout.card_width + GAP)
        foot = top + layout.heading_height + row * (layout.card_height + GAP) + layout.card_height
        up = turn.upright.get(name, 0)
        if up:
            _draw_card(ax, name, likenesses.get(name), layout, x, foot, up, colour)
        else:
            _draw_flat_card(ax, layout, x, foot, colour)
        if up == 1 and _is_weighted(board):
            _draw_weight(ax, float(board.weights[name] / heaviest), x, foot, layout.card_width, colour)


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
    headings = [f"{turn.question}\n{turn.outcome}" for turn in turns]
    across, down = room(ax, title)
    count = 1 if moving else len(turns)
    layout = (film_layout if moving else still_layout)(board, headings, across, down)
    if layout is None:
        boards = f"{counted(count, 'board')} of {counted(len(board.names), 'face')}"
        remedy = 'Use fewer faces or, in the "paper" style, ax=plots.subplots(width=14, height=20)[1].'
        raise Refusal(f"There is no room to draw {boards}. {remedy}")

    page = axes_for(ax, title, layout.height(count))
    blank_page(page)
    colour = colours(color)
    if moving:
        alt = f"A game of Guess Who: {secret} is found in {counted(len(turns) - 1, 'question')}."
        draw = partial(_draw, page, board, layout=layout, place=0, colour=colour)
        return Film(page, draw, _frames(turns), seconds_each=0.25, alt=alt)
    for place, turn in enumerate(turns):
        _draw(page, board, turn, layout, place, colour)
    return page
