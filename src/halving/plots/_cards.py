"""Sheets to print and play with: a strategy as numbered steps, the faces as cards, and a board to cross out."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, cast

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from halving._checks.arguments import expect
from halving._checks.messages import Refusal
from halving._checks.numbers import expect_integer
from halving._checks.wording import asked, counted
from halving.guesswho.board import Board, pictures_of
from halving.guesswho.tree import Tree, walk
from halving.plots._checks import plot
from halving.plots._colours import Colours, colours
from halving.plots._face_cards import Card, cards_of, threshold, topics_of
from halving.plots._lettering import BOLDER, LINE, axes_for, blank_page, em, height, room, width, wrap, wrapped, write
from halving.plots._likenesses import draw_likeness
from halving.plots._portraits import has_portraits
from halving.plots._sizes import TEXT_WIDTH, is_slide, usual_width

GAP = 0.4  # between cards
PAD = 0.3  # inside a card's edge
CLOSE = 1.16  # the spacing of the lines on a card
INDENT = "  "
SMALLEST, SMALL, LARGEST = 2.8, 5.5, 8.5  # the sizes of portraits

Page = int | Literal["all"]


class Grid(NamedTuple):
    """Cards in columns. A card has a portrait (perhaps of size 0), then a band for its title, then its lines."""

    columns: int
    wide: float
    band: float
    lines: float
    picture: float = 0
    beside: bool = False  # on a crowded page, the portrait moves into the band

    @property
    def high(self) -> float:
        """The height of a card."""
        return (0 if self.beside else self.picture) + self.band + self.lines

    def height(self, cards: int) -> float:
        """Return the height of the rows that hold this many cards."""
        return math.ceil(cards / self.columns) * (self.high + GAP) - GAP


@lru_cache(10_000)
def hanging(text: str, across: float) -> list[str]:
    """Wrap a line, indenting the rest so that it does not pass for another."""
    fits = width(text) <= across
    first, *rest = wrap(text, across if fits else across - width(INDENT))
    return [first, *(INDENT + line for line in rest)]


def all_hanging(texts: Sequence[str], across: float) -> list[str]:
    """Return the lines of several texts, one after another."""
    return [line for text in texts for line in hanging(text, across)]


def columns_for(text_width: float, across: float) -> int:
    """Return how many cards fit side by side, if each must hold a text this wide."""
    card_width = max(6, text_width + 2 * PAD)
    return max(1, int((across + GAP) / (card_width + GAP)))


def _grid(cards: Sequence[Card], columns: int, across: float, down: float, squeeze: bool) -> Grid:
    """Return a grid of these columns. Its portraits are as large as one page allows, but not under SMALL."""
    wide = (across + GAP) / columns - GAP
    inside = wide - 2 * PAD
    title_lines = max(len(hanging(card.title, inside)) for card in cards)
    text_lines = max(len(all_hanging(card.lines, inside)) for card in cards)
    grid = Grid(columns, wide, band=title_lines * CLOSE + PAD, lines=text_lines * CLOSE + PAD if text_lines else 0)
    if all(card.likeness is None for card in cards):
        return grid

    rows = math.ceil(len(cards) / columns)
    spare = (down - grid.height(len(cards))) / rows - 1e-6  # a hair less, lest rounding overflow the page
    beside_title = min(spare + grid.band, inside - max(width(card.title) for card in cards))
    if squeeze and spare < SMALL and beside_title >= SMALLEST:
        return grid._replace(band=beside_title, picture=beside_title, beside=True)
    return grid._replace(picture=min(max(spare, SMALL), wide, LARGEST))


def best_grid(cards: Sequence[Card], across: float, down: float, *, squeeze: bool) -> Grid:
    """Return the one-page grid with the largest portraits, or else the widest cards; failing that, one for pages.

    With `squeeze`, portraits that have no room above their titles may go beside them.
    """
    texts = {line for card in cards for line in (card.title, *card.lines)}
    widest_text = min(max(map(width, texts)), across / 2 - 2)
    widest_word = max(width(INDENT + word) for text in texts for word in text.split())
    unwrapped = columns_for(widest_text, across)  # the most columns that leave each line whole
    most = max(unwrapped, columns_for(widest_word, across))

    grids = {columns: _grid(cards, columns, across, down, squeeze) for columns in range(min(3, unwrapped), most + 1)}
    fitting = [grid for grid in grids.values() if grid.height(len(cards)) <= down]
    return max(fitting, key=lambda grid: grid.picture, default=grids[unwrapped])


def _draw_card(ax: Axes, grid: Grid, card: Card, left: float, top: float, colour: Colours) -> None:
    band_foot = top + grid.high - grid.lines
    band = Rectangle((left, band_foot - grid.band), grid.wide, grid.band, color=colour.tint, linewidth=0, zorder=0)
    frame = Rectangle((left, top), grid.wide, grid.high, fill=False, color=colour.grey, clip_on=False, in_layout=False)
    ax.add_artist(band)
    ax.add_artist(frame)

    corner = left if grid.beside else left + (grid.wide - grid.picture) / 2
    if card.likeness is not None:
        draw_likeness(ax, card.title, card.likeness, corner + PAD, top + PAD, grid.picture - 2 * PAD)
    elif grid.picture:  # others have pictures, so an initial fills the gap
        look = {"size": 0.5 * grid.picture * em(), "color": colour.grey, "ha": "center"}
        write(ax, corner + grid.picture / 2, top + 0.55 * grid.picture, card.title[0], **look)

    inside = grid.wide - 2 * PAD
    title = hanging(card.title, inside)
    middle = left + (grid.wide + grid.picture) / 2 if grid.beside else left + grid.wide / 2
    for number, line in enumerate(title):
        y = band_foot - grid.band / 2 + (number - (len(title) - 1) / 2) * CLOSE
        if grid.picture:
            write(ax, middle, y, line, ha="center")
        else:
            write(ax, left + PAD, y, line)

    for number, line in enumerate(all_hanging(card.lines, inside)):
        write(ax, left + PAD, band_foot + PAD / 2 + (number + 0.5) * CLOSE, line)


def draw_cards(ax: Axes, grid: Grid, cards: Sequence[Card], start: float, colour: Colours) -> None:
    """Draw cards in rows, from `start` ems down a blank page."""
    for place, card in enumerate(cards):
        row, column = divmod(place, grid.columns)
        _draw_card(ax, grid, card, column * (grid.wide + GAP), start + row * (grid.high + GAP), colour)


def _full_width() -> float | None:
    """Return the width of a sheet of faces, if the style's own is too narrow."""
    return TEXT_WIDTH if usual_width() < TEXT_WIDTH else None


def _pages(
    cards: list[Card],
    heading: str,
    page: Page,
    ax: Axes | None,
    title: str | None,
    color: str | None,
    inches: float | None = None,
) -> Axes | list[Axes]:
    """Draw one page of cards, or all. If a single card is taller than a page, a new figure grows to hold it."""
    wants_all = isinstance(page, str) and page == "all"
    if wants_all and ax is not None:
        raise Refusal('page="all" makes a figure for each page. Leave out ax=.')
    wanted = 1 if wants_all else expect_integer(page, "page")
    across, down = room(ax, title, inches)
    heading = wrapped(heading, (across - width("Page 999 of 999")) / BOLDER)
    start = height(heading) + GAP
    grid = best_grid(cards, across, down - start, squeeze=is_slide())
    can_grow = ax is None and not is_slide()
    if grid.high > down - start and not can_grow:
        raise Refusal('A card is too long for this figure. Leave out ax=, and use the "paper" style.')

    rows = max(1, int((down - start + GAP) / (grid.high + GAP)))
    per_page = rows * grid.columns
    pages = math.ceil(len(cards) / per_page)
    if wanted > pages:
        raise Refusal(f"There is no page {wanted}: these cards fill {pages}.")

    def draw(number: int) -> Axes:
        sheet = axes_for(ax, title, start + grid.height(min(per_page, len(cards))), inches=inches)
        blank_page(sheet)
        write(sheet, 0, 0, heading, weight="bold", va="top")
        write(sheet, across, 0, f"Page {number} of {pages}" if pages > 1 else "", ha="right", va="top")
        draw_cards(sheet, grid, cards[(number - 1) * per_page : number * per_page], start, colours(color))
        if wants_all:  # these are for saving, and pyplot would hold on to every one
            plt.close(cast(Figure, sheet.figure))
        return sheet

    return [draw(number) for number in range(1, pages + 1)] if wants_all else draw(wanted)


@plot
def strategy_card(
    tree: Tree, *, ax: Axes | None = None, title: str | None = None, color: str | None = None, page: Page = 1
) -> Axes | list[Axes]:
    """Draw a tree as numbered steps to follow at the table.

    A long one runs to several pages. `page="all"` returns a list of them, for `save_figure` to write as one PDF.
    """
    cards: list[Card] = []
    above: list[Card] = []  # the card of each question on the way to this step
    for step, depth, answer in walk(expect(tree, Tree)):
        if depth:
            outcome = f"go to {len(cards) + 1}" if step.faces > 1 else f"it is {step.label}"
            above[depth - 1].lines.append(f"{answer}: {outcome}")
        if step.faces > 1:
            cards.append(Card(f"{len(cards) + 1}. {asked(step.label)}", []))
            above[depth:] = [cards[-1]]
    heading = "Start at 1. Ask the question, and follow the answer."  # no mean: a class finds that by playing
    return _pages(cards or [Card(f"1. It is {tree.names[0]}", [])], heading, page, ax, title, color)


@plot
def face_cards(
    board: Board, *, ax: Axes | None = None, title: str | None = None, color: str | None = None, page: Page = 1
) -> Axes | list[Axes]:
    """Draw a card per face, with its picture if it has one, and its yeses.

    A large board runs to several pages. `page="all"` returns a list of them, for `save_figure` to write as one PDF.
    """
    heading = "Answer yes to what is on your card, and no to anything else."
    if _has_thresholds(expect(board, Board)):
        heading += "\nFor “at least”, go by any number in the range on your card."
    return _pages(cards_of(board), heading, page, ax, title, color, _full_width())


def _questions_allowed(board: Board) -> list[str]:
    """Return a line for each question. The thresholds of one number share theirs: "age: at least 27, 34, 41?"."""
    questions = [asked(", ".join([first, *map(threshold, others)])) for first, *others in topics_of(board)]
    if board.twins or not questions:
        questions.append("is it (a name)?")
    return questions


def _has_thresholds(board: Board) -> bool:
    return any(len(topic) > 1 for topic in topics_of(board))


def _sheet_of_faces(board: Board, across: float, down: float) -> tuple[list[Card], Grid] | None:
    """Return the fullest cards that all fit one page, with their grid, or None if none do.

    Our portraits show every answer, and so need no words. A photograph may not, and keeps them while there is room.
    """
    worded = cards_of(board)
    wordless = [card._replace(lines=[]) for card in worded]
    if pictures_of(board):
        choices = [worded, wordless]
    elif has_portraits(board):
        choices = [wordless]
    else:
        choices = [worded]

    for cards in choices:
        grid = best_grid(cards, across, down, squeeze=is_slide() or bool(pictures_of(board)))
        if grid.height(len(cards)) <= down:
            return cards, grid
    return None


@plot
def play_sheet(board: Board, *, ax: Axes | None = None, title: str | None = None, color: str | None = None) -> Axes:
    """Draw one page for playing on paper: every face, to cross out, and the questions allowed."""
    across, down = room(ax, title, _full_width())
    questions = _questions_allowed(expect(board, Board))
    columns = columns_for(min(max(map(width, questions)) + GAP, across / 3 - 2), across)
    lines = all_hanging(questions, across / columns - 1)
    rows = math.ceil(len(lines) / columns)
    listing = (rows + 2) * LINE  # the height of the questions, with their heading

    start = LINE + GAP
    sheet = _sheet_of_faces(board, across, down - start - listing)
    if sheet is None:
        size = f"{counted(len(board.names), 'face')} and {counted(len(board.questions), 'question')}"
        raise Refusal(
            f"A play sheet is one page, and this one has no room for {size}. "
            "Remove some with board.without(), or print plots.face_cards(board), which runs to several pages."
        )
    cards, grid = sheet
    end = start + grid.height(len(cards))

    ax = axes_for(ax, title, end + listing, inches=_full_width())
    blank_page(ax)
    write(ax, 0, 0, "Cross out the faces that each answer rules out.", weight="bold", va="top")
    draw_cards(ax, grid, cards, start, colours(color))
    advice = " (where there is a list of numbers, pick one)" if _has_thresholds(board) else ""
    write(ax, 0, end + LINE, f"Questions allowed{advice}", weight="bold")
    for place, line in enumerate(lines):
        column, row = divmod(place, rows)
        write(ax, column * across / columns, end + (row + 2.3) * LINE, line)
    return ax
