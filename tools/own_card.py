"""The best reply to the duel's computer, for a player who uses their own card.

`python tools/own_card.py` prints the rows of the table in docs/duel.md, and fails if the page has other numbers. It
takes too long for the suite, which uses `best_reply` on small boards to check the game's scripts.
"""

import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path

import halving

Faces = frozenset[str]
Turn = Callable[[str, Faces, Faces], float]

PAGE = Path(__file__).parent.parent / "docs/duel.md"
ROWS = [
    ("narrow", False, "Plays `best_move`"),
    ("narrow", True, "Picks evenly among its best splits"),
    ("guess", False, "Plays `best_move`"),
    ("guess", True, "Picks evenly among its best splits"),
]


def best_reply(board: halving.Board, rules: str, *, varies: bool = False) -> tuple[Turn, Turn]:
    """Return two functions of (card, mine, theirs): how many of my faces win, on my turn and on the computer's."""
    game, answers = halving.duel(board, rules=rules), board.to_frame()
    says_yes = {question: frozenset(answers.index[answers[question]]) for question in answers}
    first_seen = {}

    @cache
    def splits(faces: Faces) -> list[tuple[Faces, Faces]]:
        return [
            (stand_in(yes), stand_in(faces - yes)) for yes in {faces & y for y in says_yes.values()} - {faces} if yes
        ]

    @cache
    def stand_in(faces: Faces) -> Faces:
        return first_seen.setdefault(frozenset(map(frozenset, splits(faces))), faces)

    @cache
    def their_moves(theirs: Faces, mine: Faces) -> set[frozenset[Faces] | None]:
        """Return the splits that the computer picks among. None stands for naming a face."""
        chances = game.moves(theirs, mine)
        top = max(chances.values())
        best = [move for move, chance in chances.items() if chance == top][: None if varies else 1]
        return {frozenset([theirs & says_yes[q], theirs - says_yes[q]]) if q in says_yes else None for q in best}

    @cache
    def my_turn(card: str, mine: Faces, theirs: Faces) -> float:
        if rules == "narrow" and len(theirs) == 1:
            return 0
        asking = [their_turn(card, yes, theirs) + their_turn(card, no, theirs) for yes, no in splits(mine)]
        return max([*asking, 1] if rules == "guess" else asking)

    @cache
    def their_turn(card: str, mine: Faces, theirs: Faces) -> float:
        if rules == "narrow" and len(mine) == 1:
            return 1
        wins = [
            my_turn(card, mine, next(side for side in split if card in side))
            if split
            else len(mine) * (1 - 1 / len(theirs))  # I win if they name a wrong face
            for split in their_moves(theirs, mine)
        ]
        return sum(wins) / len(wins)

    return my_turn, their_turn


def deals_won(board: halving.Board, rules: str, *, varies: bool) -> tuple[float, ...]:
    """Return the mean number of deals that the best reply wins, moving first and moving second."""
    everyone, turns = frozenset(board.names), best_reply(board, rules, varies=varies)
    return tuple(sum(turn(card, everyone, everyone) for card in board.names) for turn in turns)


if __name__ == "__main__":
    for rules, varies, computer in ROWS:
        won = deals_won(halving.classic_board(), rules, varies=varies)
        row = " | ".join([rules, computer, *(f"{deals:.6g} = {deals / 24**2:.1%}" for deals in won)])
        print(f"| {row} |", flush=True)
        if row not in PAGE.read_text(encoding="utf-8"):
            sys.exit(f"{PAGE.name} does not have that row.")
