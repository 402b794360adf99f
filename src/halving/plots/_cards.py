"""Sheets to print and play with: a strategy as numbered steps, the faces as cards, and a board to cross out."""

from matplotlib.axes import Axes

from halving._checks.messages import Refusal, counted
from halving._checks.names import asked
from halving._guesswho.board import Board, expect_board
from halving._guesswho.tree import Tree, expect_tree, walk
from halving.plots._face_cards import Card, cards_of, threshold, topics_of
from halving.plots._sheets import card_pages, one_page


def strategy_card(tree: Tree, *, ax: Axes | None = None, page: int = 1) -> Axes:
    """Draw a tree as numbered steps to follow at the table. A long one runs to several pages."""
    cards: list[Card] = []
    above: list[Card] = []
    for step, depth, answer in walk(expect_tree(tree)):
        if depth:
            outcome = f"go to {len(cards) + 1}" if step.faces > 1 else f"it is {step.label}"
            above[depth - 1].lines.append(f"{answer}: {outcome}")
        if step.faces > 1:
            cards.append(Card(f"{len(cards) + 1}. {asked(step.label)}", []))
            above[depth:] = cards[-1:]
    heading = "Start at 1. Ask the question, and follow the answer."  # no mean: a class finds that by playing
    return card_pages(ax, cards or [Card(f"1. It is {tree.names[0]}", [])], heading, page)


def face_cards(board: Board, *, ax: Axes | None = None, page: int = 1) -> Axes:
    """Draw a card per face, listing the questions that it answers with yes. A large board runs to several pages.

    With the classic questions, each card has a portrait.
    """
    topics = topics_of(expect_board(board))
    heading = "Answer yes to what is on your card, and no to anything else."
    if len(topics) < len(board.questions):
        heading += " A yes to “at least” is a yes to every lower number too."
    return card_pages(ax, cards_of(board), heading, page, wide=True)


def play_sheet(board: Board, *, ax: Axes | None = None) -> Axes:
    """Draw one page for playing on paper: every face, to cross out, and the questions allowed."""
    topics = topics_of(expect_board(board))
    cards = [card if card.yes is None else card._replace(lines=[]) for card in cards_of(board)]
    questions = [asked(", ".join([first, *map(threshold, others)])) for first, *others in topics]
    if board.twins or not questions:
        questions.append("is it (a name)?")
    heading = "Cross out the faces that each answer rules out."
    subheading = "Questions allowed" + (", one number at a time" if len(topics) < len(board.questions) else "")
    if (sheet := one_page(ax, cards, heading, subheading, questions)) is None:
        size = f"{counted(len(board.names), 'face')} and {counted(len(board.questions), 'question')}"
        raise Refusal(
            f"A play sheet is one page, and this one has no room for {size}. "
            "Remove some with board.without(), or print plots.face_cards(board), which runs to several pages."
        )
    return sheet
