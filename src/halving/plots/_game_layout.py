"""Where the boards and cards of a game's picture go: we try every way to set them out, and keep the best."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from halving.guesswho.board import Board, pictures_of
from halving.plots._lettering import BOLDER, LARGER, height, width, wrapped
from halving.plots._likenesses import likenesses_of

GAP = 0.4  # between cards
GUTTER = 1.4  # between boards
NARROWEST_BOARD = 10
NARROWEST_CARD = 1.5
WIDEST_CARD = 9

# A film's height, as a share of its width.
STRIP = 0.45  # any less looks like a strip
SCREEN = 0.625


class Layout(NamedTuple):
    """Boards in rows, each with a heading above its rows of cards."""

    boards_across: int
    board_width: float
    heading_height: float
    heading_size: float
    columns: int  # of cards on a board
    rows: int
    card_width: float
    card_height: float
    pictured: bool
    named: bool  # if not, only a face that has no picture shows its name, inside its square
    name_size: float = 1
    indent: float = 0  # from a board's edge to its cards

    @property
    def board_height(self) -> float:
        """The height of a board, with the gutter below it."""
        return self.heading_height + self.rows * (self.card_height + GAP) + GUTTER

    def height(self, boards: int) -> float:
        """Return the height of the rows that hold this many boards."""
        return math.ceil(boards / self.boards_across) * self.board_height - GUTTER


def wrapped_heading(text: str, board_width: float, size: float) -> str:
    """Return a heading in lines that fit above its board."""
    return wrapped(text, board_width / size / BOLDER)


def _longest_word(names: Sequence[str]) -> float:
    """Return the width of card that keeps each word of these names whole. A very long word may be broken."""
    return min(8, max(width(word) for name in names for word in name.split())) + 0.2


def _names_height(names: Sequence[str], card_width: float) -> float:
    return 0.4 + max(height(wrapped(name, card_width)) for name in names)


def _unpictured(board: Board) -> list[str]:
    likenesses = likenesses_of(board)
    return [name for name in board.names if name not in likenesses]


def _most_legible(layouts: list[Layout], board: Board) -> list[Layout]:
    """Return the layouts that best say who is who among a reader's pictures, which a stranger cannot tell."""
    named = [layout for layout in layouts if layout.named]
    unpictured = _unpictured(board)
    if named or not unpictured:
        return named or layouts
    widest = max((layout.card_width for layout in layouts), default=0)
    wide_enough = min(widest, _longest_word(unpictured))  # so that a name is broken as little as may be
    return [layout for layout in layouts if layout.card_width >= wide_enough]


def _layouts(board: Board, headings: list[str], count: int, across: float, *, pictured: bool) -> Iterator[Layout]:
    """Yield each way to set out `count` boards across a page, such that every card has a picture or a name."""
    faces = len(board.names)
    heading_size = LARGER * 1.5 if count == 1 and across > 40 else LARGER
    wants_names = count == 1 or not pictured or bool(pictures_of(board))  # small classic portraits go without
    longest_word = _longest_word(board.names)
    unpictured = _unpictured(board)

    for boards_across in range(1, min(count, int(across / NARROWEST_BOARD)) + 1):
        board_width = (across + GUTTER) / boards_across - GUTTER
        tallest_heading = max(height(wrapped_heading(text, board_width, heading_size)) for text in headings)

        for columns in range(1, min(faces, int(board_width / NARROWEST_CARD)) + 1):
            card_width = min(WIDEST_CARD, (board_width + GAP) / columns - GAP)
            squares = Layout(
                boards_across=boards_across,
                board_width=board_width,
                heading_height=0.4 + heading_size * tallest_heading,
                heading_size=heading_size,
                columns=columns,
                rows=math.ceil(faces / columns),
                card_width=card_width,
                card_height=card_width,
                pictured=pictured,
                named=False,
            )
            if wants_names and card_width >= longest_word:
                picture_height = card_width if pictured else 0
                yield squares._replace(named=True, card_height=picture_height + _names_height(board.names, card_width))
            elif pictured and all(height(wrapped(name, card_width)) <= card_width for name in unpictured):
                yield squares


def _mismatch(value: float, ideal: float) -> float:
    """Return how far a value is from its ideal. Half of it is as far as double."""
    return abs(math.log(value / ideal))


def _best(board: Board, headings: list[str], count: int, across: float, down: float) -> Layout | None:
    """Return the best way to set out `count` boards: pictures as in the real game, or names in the least height."""

    def fitting(*, pictured: bool) -> list[Layout]:
        layouts = _layouts(board, headings, count, across, pictured=pictured)
        return [layout for layout in layouts if layout.height(count) <= down]

    def unlike_the_real_game(layout: Layout) -> float:
        wrong_size = _mismatch(layout.card_width, 7 if count == 1 else 3.3)
        columns_per_row = layout.columns**2 / len(board.names)
        return wrong_size + _mismatch(columns_per_row, 2.7) / 3  # the real game has 8 columns and 3 rows

    with_pictures = fitting(pictured=True) if likenesses_of(board) else []
    if pictures_of(board):
        with_pictures = _most_legible(with_pictures, board)
    if with_pictures:
        return min(with_pictures, key=unlike_the_real_game)
    return min(fitting(pictured=False), key=lambda layout: layout.height(count), default=None)


def still_layout(board: Board, headings: list[str], across: float, down: float) -> Layout | None:
    """Return a layout with a board for each heading, or None if there is no room."""
    return _best(board, headings, len(headings), across, down)


def _with_large_cards(layout: Layout, names: Sequence[str]) -> Iterator[Layout]:
    """Yield ways to redo a single board with larger cards, in its middle. A card with only a name becomes a square."""
    longest_word = _longest_word(names)
    for columns, widest in product(range(1, len(names) + 1), (20, 16, 12, WIDEST_CARD)):
        side = min(widest, (layout.board_width + GAP) / columns - GAP)
        if side < longest_word:
            return
        name_size = layout.heading_size if side >= layout.heading_size * longest_word + 1 else 1
        names_height = name_size * _names_height(names, side / name_size)
        yield layout._replace(
            columns=columns,
            rows=math.ceil(len(names) / columns),
            card_width=side,
            card_height=side + names_height if layout.pictured else max(side, names_height),
            named=True,
            name_size=name_size,
            indent=(layout.board_width + GAP - columns * (side + GAP)) / 2,
        )


def film_layout(board: Board, headings: list[str], across: float, down: float) -> Layout | None:
    """Return a layout with one board, shaped like a screen even if it has few faces, or None if there is no room."""

    def unlike_a_full_screen(layout: Layout) -> float:
        wrong_shape = _mismatch(layout.height(1) / across, SCREEN)
        empty_sides = _mismatch(across - 2 * layout.indent, across)
        empty_places = _mismatch(layout.rows * layout.columns, len(board.names))
        return wrong_shape + empty_sides + empty_places

    usual = _best(board, headings, 1, across, down)
    if usual is None:
        return None
    is_a_strip = usual.height(1) < STRIP * across
    fills_the_width = usual.columns * (usual.card_width + GAP) > 0.9 * across
    if fills_the_width and not is_a_strip:
        return usual
    larger = [layout for layout in _with_large_cards(usual, board.names) if layout.height(1) <= down]
    return min(larger, key=unlike_a_full_screen, default=usual)
