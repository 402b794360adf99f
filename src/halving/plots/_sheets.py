"""Laying out cards of equal size on a page. Lengths are in ems, and no word is ever left out."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from halving.plots._face_cards import Card
from halving.plots._lettering import width, wrap, write
from halving.plots._portraits import draw_portrait
from halving.plots._style import Colours, is_slide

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
