"""The duel's scripts, and the data that they play from."""

from halving._checks.wording import asked
from halving._games.cards import cards_data
from halving._games.playbook import playbooks
from halving.guesswho.board import Board, masks_of

DUEL_SCRIPTS = ["elements", "cards", "playbook", "chances", "outlook", "match", "commentary", "coach", "duel"]


def duel_data(board: Board, rules: str) -> dict[str, object]:
    """Return all that the duel's scripts need to know."""
    masks = masks_of(board).questions
    books = playbooks(board, masks)
    questions = [{"text": asked(text), "yes": hex(mask)} for text, mask in zip(board.questions, masks, strict=True)]
    return {"rules": rules, "books": books, "questions": questions, "cards": cards_data(board)}
