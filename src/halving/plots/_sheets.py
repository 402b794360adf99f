"""Laying out cards of equal size on a page. Lengths are in ems, and no word is ever left out."""

import math
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from halving._checks.messages import Refusal
from halving._checks.numbers import expect_integer
from halving.plots._face_cards import Card
from halving.plots._lettering import LINE, blank_page, em, new_axes, room, width, wrap, write
from halving.plots._portraits.drawing import draw_portrait
from halving.plots._style import TEXT_WIDTH, colours, is_slide

GAP, PAD, INDENT = 0.4, 0.3, "  "
CLOSE = 1.16  # the spacing of the lines on a card
NARROWEST = 6  # card
SMALLEST, SMALL, LARGEST = 2.8, 5.5, 8.5  # portraits


class Printed(NamedTuple):
    """A card, or a part of one, wrapped to its width."""

    card: Card
    title: list[str]
    lines: list[str]


class Grid(NamedTuple):
    """Cards in columns. Each portrait stands above its title or, on a crowded slide, beside it."""

    cards: list[Printed]
    columns: int
    wide: float
    picture: float = 0
    beside: bool = False

    @property
    def high(self) -> float:
        """The height of a card."""
        return max(self.band(card)[1] + len(card.lines) * CLOSE + PAD * bool(card.lines) for card in self.cards)

    def band(self, card: Printed) -> tuple[float, float]:
        """Return the top and bottom of the band that holds a card's title."""
        top = self.picture + 2 * PAD if self.picture else 0
        return (0, self.picture) if self.beside else (top, top + len(card.title) * CLOSE + PAD)

    @property
    def height(self) -> float:
        """The height of all the rows."""
        return math.ceil(len(self.cards) / self.columns) * (self.high + GAP) - GAP


def _hanging(text: str, across: float) -> list[str]:
    """Wrap a line, indenting the rest so that it does not pass for another."""
    lines = wrap(text, across)
    first, *rest = lines if len(lines) == 1 else wrap(text, across - width(INDENT))
    return [first, *(INDENT + line for line in rest)]


def _in_parts(whole: Printed, most: int) -> list[Printed]:
    """Return a card as parts of at most this many lines."""
    if len(whole.title) + len(whole.lines) <= most:
        return [whole]
    title, lines = whole.title[: most // 3], whole.title[most // 3 :] + whole.lines
    each = most - len(title) - 1
    starts = range(0, len(lines), each)
    return [
        Printed(whole.card, [*title, f"part {i} of {len(starts)}"], lines[start : start + each])
        for i, start in enumerate(starts, 1)
    ]


def _grid(cards: Sequence[Card], columns: int, across: float) -> Grid:
    wide = (across + GAP) / columns - GAP
    lines = cache(partial(_hanging, across=wide - 2 * PAD))
    printed = [
        Printed(card, lines(card.title), [part for line in card.lines for part in lines(line)]) for card in cards
    ]
    return Grid(printed, columns, wide)


def _most_columns(text_width: float, across: float) -> int:
    return max(1, int((across + GAP) / (max(NARROWEST, text_width + 2 * PAD) + GAP)))


def _word_grid(cards: Sequence[Card], across: float, down: float) -> Grid:
    """Return three columns, or fewer to spare wrapping, or more to spare pages."""
    widest = max(map(width, {line for card in cards for line in (card.title, *card.lines)}))
    grid = _grid(cards, _most_columns(min(widest, across / 2 - 2), across), across)
    rows = max(1, int((down + GAP) / (grid.high + GAP)))
    if (enough := max(3, math.ceil(len(cards) / rows))) < grid.columns:
        grid = _grid(cards, enough, across)
    most = max(3, int((down - 2 * PAD) / CLOSE))
    return grid._replace(cards=[part for card in grid.cards for part in _in_parts(card, most)])


def _portrait_grid(cards: Sequence[Card], across: float, down: float) -> Grid:
    """Return the grid with the largest portraits that fit one page; failing that, small ones on several pages."""

    def largest(grid: Grid) -> Grid:
        spare = (down - grid._replace(picture=SMALL).height) / math.ceil(len(cards) / grid.columns)
        free = grid.wide - 2 * PAD - (max(width(card.title) for card in cards) if grid.beside else 0)
        return grid._replace(picture=min(SMALL + spare, free, LARGEST))

    widest = max((width(line) for card in cards for line in card.lines), default=0)
    grids = [_grid(cards, columns, across) for columns in range(_most_columns(widest, across), 0, -1)]
    for beside, least in (False, SMALL), (True, SMALLEST):
        best = max((largest(grid._replace(beside=beside)) for grid in grids), key=lambda grid: grid.picture)
        if best.picture >= least and (is_slide() or not beside):
            return best
    paged = grids[0]._replace(picture=SMALL)
    return paged if paged.high <= down else _word_grid(cards, across, down)


def _draw(ax: Axes, grid: Grid, cards: Sequence[Printed], start: float) -> None:
    wide, high, picture, theme = grid.wide, grid.high, grid.picture, colours()
    for i, card in enumerate(cards):
        left, top = i % grid.columns * (wide + GAP), start + i // grid.columns * (high + GAP)
        upper, lower = grid.band(card)
        ax.add_patch(Rectangle((left, top + upper), wide, lower - upper, color=theme.tint, linewidth=0, zorder=0))
        ax.add_patch(Rectangle((left, top), wide, high, fill=False, color=theme.grey, clip_on=False, in_layout=False))
        if picture:
            corner = (left, top) if grid.beside else (left + (wide - picture) / 2, top + PAD)
            draw_portrait(ax, card.card.title, card.card.yes or (), *corner, picture)
        x, align = (left + (wide + picture * grid.beside) / 2, "center") if picture else (left + PAD, "left")
        for j, line in enumerate(card.title):
            write(ax, x, top + (upper + lower) / 2 + (j - (len(card.title) - 1) / 2) * CLOSE, line, ha=align)
        for j, line in enumerate(card.lines):
            write(ax, left + PAD, top + lower + PAD / 2 + (j + 0.5) * CLOSE, line)


def _page(ax: Axes | None, wide: bool) -> tuple[float, float, float | None]:
    """Return the room across and down, and the width in inches of a new figure that must not be narrow."""
    across, down = room(ax)
    lacking = TEXT_WIDTH - mpl.rcParams["figure.figsize"][0]
    return (
        (across + lacking * 72 / em(), down, TEXT_WIDTH)
        if ax is None and wide and lacking > 0
        else (across, down, None)
    )


def _heading(text: str, across: float) -> tuple[str, float]:
    """Return a heading wrapped for bold type, and the height that it takes."""
    lines = wrap(text, across / 1.15)
    return "\n".join(lines), len(lines) * LINE + PAD


def card_pages(ax: Axes | None, cards: Sequence[Card], heading: str, page: int, *, wide: bool = False) -> Axes:
    """Draw one page of cards. If `wide`, a new figure is as wide as the text even in the column style."""
    page = expect_integer(page, "page")
    across, down, inches = _page(ax, wide)
    heading, start = _heading(heading, across - width("Page 999 of 999"))
    grid = (_word_grid if cards[0].yes is None else _portrait_grid)(cards, across, down - start)
    per_page = grid.columns * max(1, int((down - start + GAP) / (grid.high + GAP) + 1e-9))
    if page > (pages := math.ceil(len(grid.cards) / per_page)):
        raise Refusal(f"There is no page {page}: these cards fill {pages}.")
    ax = ax or new_axes(start + grid.height, inches_wide=inches)
    blank_page(ax)
    write(ax, 0, 0, heading, weight="bold", va="top")
    write(ax, across, 0, f"Page {page} of {pages}" if pages > 1 else "", ha="right", va="top")
    _draw(ax, grid, grid.cards[(page - 1) * per_page : page * per_page], start)
    return ax


def _listing(items: Sequence[str], across: float) -> list[list[str]]:
    """Return items as the lines of some columns, to be read downwards."""
    columns = _most_columns(min(max(map(width, items)) + GAP, across / 3 - 2), across)
    wrapped = [_hanging(item, across / columns - 1) for item in items]
    tall = sum(map(len, wrapped)) / columns
    listing: list[list[str]] = [[]]
    for lines in wrapped:
        if len(listing[-1]) >= tall:
            listing.append([])
        listing[-1] += lines
    return listing + [[]] * (columns - len(listing))


def _whole_grids(cards: Sequence[Card], across: float, down: float) -> Iterator[Grid]:
    """Yield ways to show each card in one legible piece, the best first."""
    if cards[0].yes is not None:
        if (grid := _portrait_grid(cards, across, down)).picture >= SMALL:
            yield grid
        return
    words = {word for card in cards for line in (card.title, *card.lines) for word in line.split()}
    most = _most_columns(max(map(width, words)) + width(INDENT), across)
    for columns in range(min(3, most), most + 1):
        yield _grid(cards, columns, across)


def one_page(
    ax: Axes | None, cards: Sequence[Card], heading: str, subheading: str, items: Sequence[str]
) -> Axes | None:
    """Draw all the cards above a list, or return None if they do not fit one page."""
    across, down, inches = _page(ax, wide=True)
    heading, start = _heading(heading, across)
    subheading, gap = _heading(subheading, across)
    listing = _listing(items, across)
    below = 2 * GAP + gap + max(map(len, listing)) * LINE
    free = down - start - below
    if sum(1 + len(card.lines) for card in cards) * NARROWEST > across * free:  # hopeless, so spare the work
        return None
    grid = next((grid for grid in _whole_grids(cards, across, free) if grid.height <= free + 1e-9), None)
    if grid is None:
        return None
    ax = ax or new_axes(start + grid.height + below, inches_wide=inches)
    blank_page(ax)
    write(ax, 0, 0, heading, weight="bold", va="top")
    _draw(ax, grid, grid.cards, start)
    write(ax, 0, top := start + grid.height + 2 * GAP, subheading, weight="bold", va="top")
    for i, lines in enumerate(listing):
        for j, line in enumerate(lines):
            write(ax, i * across / len(listing), top + gap + (j + 0.5) * LINE, line)
    return ax
