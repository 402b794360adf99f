"""Sheets to print and play with: a strategy as numbered steps, the faces as cards, and a board to cross out."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from halving._checks.arguments import expect
from halving._checks.messages import Refusal
from halving._checks.numbers import expect_integer
from halving._checks.wording import asked, counted
from halving.guesswho.board import Board
from halving.guesswho.tree import Tree, walk
from halving.plots._checks import plot
from halving.plots._colours import Colours, colours
from halving.plots._face_cards import Card, cards_of, threshold, topics_of
from halving.plots._lettering import LINE, axes_for, blank_page, height, room, width, wrap, wrapped, write
from halving.plots._portraits import draw_portrait
from halving.plots._sizes import TEXT_WIDTH, is_slide

GAP, PAD, INDENT = 0.4, 0.3, "  "
CLOSE = 1.16  # the spacing of the lines on a card
SMALLEST, SMALL, LARGEST = 2.8, 5.5, 8.5  # portraits


class Grid(NamedTuple):
    """Cards in columns. A card has a portrait (perhaps of size 0), then a band for its title, then its lines."""

    columns: int
    wide: float
    band: float
    lines: float
    picture: float = 0
    beside: bool = False  # on a crowded slide, the portrait moves into the band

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
    first, *rest = wrap(text, across if width(text) <= across else across - width(INDENT))
    return [first, *(INDENT + line for line in rest)]


def columns_for(text_width: float, across: float) -> int:
    """Return how many cards fit side by side, if each must hold a text this wide."""
    return max(1, int((across + GAP) / (max(6, text_width + 2 * PAD) + GAP)))


def _grid(cards: Sequence[Card], columns: int, across: float, down: float) -> Grid:
    """Return a grid of these columns. Its portraits are as large as one page allows, but not under SMALL."""
    wide = (across + GAP) / columns - GAP
    band = max(len(hanging(card.title, wide - 2 * PAD)) for card in cards) * CLOSE + PAD
    lines = max(sum(len(hanging(line, wide - 2 * PAD)) for line in card.lines) for card in cards)
    grid = Grid(columns, wide, band, lines * CLOSE + PAD * bool(lines))
    if cards[0].yes is None:
        return grid
    spare = (down - grid.height(len(cards))) / math.ceil(len(cards) / columns) - 1e-6
    corner = min(spare + band, wide - 2 * PAD - max(width(card.title) for card in cards))
    if is_slide() and spare < SMALL and corner >= SMALLEST:
        return grid._replace(band=corner, picture=corner, beside=True)
    return grid._replace(picture=min(max(spare, SMALL), wide, LARGEST))


def best_grid(cards: Sequence[Card], across: float, down: float) -> Grid:
    """Return the one-page grid with the largest portraits, or else the widest cards; failing that, one for pages."""
    texts = {line for card in cards for line in (card.title, *card.lines)}
    unwrapped = columns_for(min(max(map(width, texts)), across / 2 - 2), across)
    most = max(unwrapped, columns_for(max(width(INDENT + word) for text in texts for word in text.split()), across))
    grids = {columns: _grid(cards, columns, across, down) for columns in range(min(3, unwrapped), most + 1)}
    fitting = [grid for grid in grids.values() if grid.height(len(cards)) <= down]
    return max(fitting, key=lambda grid: grid.picture, default=grids[unwrapped])


def draw_cards(ax: Axes, grid: Grid, cards: Sequence[Card], start: float, colour: Colours) -> None:
    """Draw cards in rows, from `start` ems down a blank page."""
    wide, high, picture = grid.wide, grid.high, grid.picture
    for i, card in enumerate(cards):
        left, top = i % grid.columns * (wide + GAP), start + i // grid.columns * (high + GAP)
        below = top + high - grid.lines  # where the band ends
        ax.add_artist(Rectangle((left, below - grid.band), wide, grid.band, color=colour.tint, linewidth=0, zorder=0))
        ax.add_artist(Rectangle((left, top), wide, high, fill=False, color=colour.grey, clip_on=False, in_layout=False))
        if card.yes is not None:
            corner = left if grid.beside else left + (wide - picture) / 2
            draw_portrait(ax, card.title, card.yes, corner + PAD, top + PAD, picture - 2 * PAD)
        x, align = (left + (wide + picture * grid.beside) / 2, "center") if picture else (left + PAD, "left")
        for j, line in enumerate(title := hanging(card.title, wide - 2 * PAD)):
            write(ax, x, below - grid.band / 2 + (j - (len(title) - 1) / 2) * CLOSE, line, ha=align)
        for j, line in enumerate(part for text in card.lines for part in hanging(text, wide - 2 * PAD)):
            write(ax, left + PAD, below + PAD / 2 + (j + 0.5) * CLOSE, line)


def _full_width() -> float | None:
    """Return the width of a sheet of faces, if the style's own is too narrow."""
    return TEXT_WIDTH if rcParams["figure.figsize"][0] < TEXT_WIDTH else None


def _page(
    cards: list[Card],
    heading: str,
    page: int,
    ax: Axes | None,
    title: str | None,
    color: str | None,
    inches: float | None = None,
) -> Axes:
    """Draw one page of cards. If a single card is taller than a page, a new figure grows to hold it."""
    page, (across, down) = expect_integer(page, "page"), room(ax, title, inches)
    heading = wrapped(heading, (across - width("Page 999 of 999")) / 1.15)
    start = height(heading) + GAP
    grid = best_grid(cards, across, down - start)
    if grid.high > down - start and (ax or is_slide()):
        raise Refusal('A card is too long for this figure. Leave out ax=, and use the "paper" style.')
    per_page = grid.columns * max(1, int((down - start + GAP) / (grid.high + GAP)))
    if page > (pages := math.ceil(len(cards) / per_page)):
        raise Refusal(f"There is no page {page}: these cards fill {pages}.")
    ax = axes_for(ax, title, start + grid.height(min(per_page, len(cards))), inches=inches)
    blank_page(ax)
    write(ax, 0, 0, heading, weight="bold", va="top")
    write(ax, across, 0, f"Page {page} of {pages}" if pages > 1 else "", ha="right", va="top")
    draw_cards(ax, grid, cards[(page - 1) * per_page : page * per_page], start, colours(color))
    return ax


@plot
def strategy_card(
    tree: Tree, *, ax: Axes | None = None, title: str | None = None, color: str | None = None, page: int = 1
) -> Axes:
    """Draw a tree as numbered steps to follow at the table. A long one runs to several pages."""
    cards: list[Card] = []
    above: list[Card] = []
    for step, depth, answer in walk(expect(tree, Tree)):
        if depth:
            outcome = f"go to {len(cards) + 1}" if step.faces > 1 else f"it is {step.label}"
            above[depth - 1].lines.append(f"{answer}: {outcome}")
        if step.faces > 1:
            cards.append(Card(f"{len(cards) + 1}. {asked(step.label)}", []))
            above[depth:] = cards[-1:]
    heading = "Start at 1. Ask the question, and follow the answer."  # no mean: a class finds that by playing
    return _page(cards or [Card(f"1. It is {tree.names[0]}", [])], heading, page, ax, title, color)


@plot
def face_cards(
    board: Board, *, ax: Axes | None = None, title: str | None = None, color: str | None = None, page: int = 1
) -> Axes:
    """Draw a card per face, with its portrait if it has one, and its yeses. A large board runs to several pages."""
    heading = "Answer yes to what is on your card, and no to anything else."
    if len(topics_of(expect(board, Board))) < len(board.questions):
        heading += " A yes to “at least” is a yes to every lower number too."
    return _page(cards_of(board), heading, page, ax, title, color, _full_width())


@plot
def play_sheet(board: Board, *, ax: Axes | None = None, title: str | None = None, color: str | None = None) -> Axes:
    """Draw one page for playing on paper: every face, to cross out, and the questions allowed."""
    topics, (across, down) = topics_of(expect(board, Board)), room(ax, title, _full_width())
    cards = [card if card.yes is None else card._replace(lines=[]) for card in cards_of(board)]
    questions = [asked(", ".join([first, *map(threshold, others)])) for first, *others in topics]
    if board.twins or not questions:
        questions.append("is it (a name)?")
    columns = columns_for(min(max(map(width, questions)) + GAP, across / 3 - 2), across)
    lines = [line for question in questions for line in hanging(question, across / columns - 1)]
    rows = math.ceil(len(lines) / columns)
    start, listing = LINE + GAP, (rows + 2) * LINE
    grid = best_grid(cards, across, down - start - listing)
    if (end := start + grid.height(len(cards))) + listing > down:
        size = f"{counted(len(board.names), 'face')} and {counted(len(board.questions), 'question')}"
        raise Refusal(
            f"A play sheet is one page, and this one has no room for {size}. "
            "Remove some with board.without(), or print plots.face_cards(board), which runs to several pages."
        )
    ax = axes_for(ax, title, end + listing, inches=_full_width())
    blank_page(ax)
    write(ax, 0, 0, "Cross out the faces that each answer rules out.", weight="bold", va="top")
    draw_cards(ax, grid, cards, start, colours(color))
    advice = ", one number at a time" if len(topics) < len(board.questions) else ""
    write(ax, 0, end + LINE, f"Questions allowed{advice}", weight="bold")
    for i, line in enumerate(lines):
        write(ax, i // rows * across / columns, end + (i % rows + 2.3) * LINE, line)
    return ax
