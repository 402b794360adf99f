"""A board's faces, as cards.js shows them."""

from halving.guesswho.board import Board
from halving.plots._face_cards import cards_of
from halving.plots._portraits import portrait_svg


def cards_data(board: Board) -> list[dict[str, object]]:
    """Return each face's name, its attributes in words, and its portrait if the board has portraits."""
    return [
        {"name": name, "words": lines, "portrait": "" if looks is None else portrait_svg(name, looks)}
        for name, lines, looks in cards_of(board)
    ]
