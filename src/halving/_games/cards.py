"""A board's faces, as cards.js shows them."""

from halving.guesswho.board import Board
from halving.plots._face_cards import cards_of
from halving.plots._likenesses import picture_uris


def cards_data(board: Board) -> list[dict[str, object]]:
    """Return each face's name, its attributes in words, and its portrait or picture if it has one."""
    return [
        {"name": card.title, "words": card.lines, "portrait": picture}
        for card, picture in zip(cards_of(board), picture_uris(board), strict=True)
    ]
