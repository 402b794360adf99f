"""Portraits of the classic faces, each drawn from its row of the board."""

from collections.abc import Iterable

from halving._guesswho.board import Board
from halving._guesswho.classic import classic_board
from halving.plots._portraits.features import QUESTIONS, portrait
from halving.plots._portraits.shapes import to_svg


def has_portraits(board: Board) -> bool:
    """Tell whether a board has just the classic questions, or some of them and only classic faces.

    A reader's board that happens to ask only "hat" and "glasses" says too little about its people to draw them.
    """
    questions = set(board.questions)
    if not questions or not questions <= QUESTIONS:
        return False
    return questions == QUESTIONS or set(board.names) <= set(classic_board().names)


def looks(board: Board) -> list[tuple[str, ...]]:
    """Return what to draw on each face of a board that has portraits. Removing a question changes nobody's looks."""
    frame = board.to_frame()
    if set(frame) != QUESTIONS:
        frame = frame.join(classic_board().to_frame().drop(columns=frame.columns))
    return [tuple(frame.columns[answers]) for answers in frame.to_numpy(dtype=bool)]


def portrait_svg(name: str, yes_questions: Iterable[str]) -> str:
    """Return the portrait of a face that answers yes to these questions, as a square <svg> with no ids or text."""
    return to_svg(portrait(name, yes_questions))
