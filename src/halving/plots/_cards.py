"""Sheets to print and play with: a strategy as numbered steps, the faces as cards, and a board to cross out."""

import math

from matplotlib import rcParams
from matplotlib.axes import Axes

from halving._checks import Refusal, asked, counted, expect, expect_integer
from halving._guesswho.board import Board
from halving._guesswho.tree import Tree, walk
from halving.plots._checks import plot
from halving.plots._face_cards import Card, cards_of, threshold, topics_of
from halving.plots._lettering import LINE, axes_for, blank_page, height, room, width, wrapped, write
from halving.plots._sheets import GAP, best_grid, columns_for, draw_cards, hanging
from halving.plots._style import TEXT_WIDTH, colours, is_slide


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
