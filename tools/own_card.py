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
Split = frozenset[Faces]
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
    solver = halving.duel(board, rules=rules)
    answers = board.to_frame()
    says_yes = {question: frozenset(answers.index[answers[question]]) for question in answers}
    first_seen: dict[frozenset[Split], Faces] = {}

    @cache
    def splits(faces: Faces) -> list[tuple[Faces, Faces]]:
        """Return each way in which a question can split some faces, with a stand-in for each side."""
        yes_sides = {faces & yes for yes in says_yes.values()}
        return [(stand_in(yes), stand_in(faces - yes)) for yes in yes_sides if 0 < len(yes) < len(faces)]

    @cache
    def stand_in(faces: Faces) -> Faces:
        """Return the first position seen that plays like this one, so that each kind is solved only once."""
        how_it_plays = frozenset(frozenset(sides) for sides in splits(faces))
        return first_seen.setdefault(how_it_plays, faces)

    def split_by(move: str | int, faces: Faces) -> Split | None:
        """Return the two sides that a move makes. Naming a face has none."""
        if move not in says_yes:
            return None
        return frozenset([faces & says_yes[move], faces - says_yes[move]])

    @cache
    def their_moves(theirs: Faces, mine: Faces) -> set[Split | None]:
        """Return the splits that the computer picks among."""
        chances = solver.moves(theirs, mine)
        top = max(chances.values())
        best = [move for move, chance in chances.items() if chance == top]
        if not varies:
            best = best[:1]
        return {split_by(move, theirs) for move in best}

    @cache
    def my_turn(card: str, mine: Faces, theirs: Faces) -> float:
        if rules == "narrow" and len(theirs) == 1:
            return 0
        options = [their_turn(card, yes, theirs) + their_turn(card, no, theirs) for yes, no in splits(mine)]
        if rules == "guess":
            options.append(1)  # a name is right for one of my faces
        return max(options)

    @cache
    def their_turn(card: str, mine: Faces, theirs: Faces) -> float:
        if rules == "narrow" and len(mine) == 1:
            return 1
        wins = []
        for split in their_moves(theirs, mine):
            if split is None:
                wins.append(len(mine) * (1 - 1 / len(theirs)))  # I win if they name a wrong face
            else:
                (left,) = [side for side in split if card in side]
                wins.append(my_turn(card, mine, left))
        return sum(wins) / len(wins)

    return my_turn, their_turn


def deals_won(board: halving.Board, rules: str, *, varies: bool) -> tuple[float, ...]:
    """Return the mean number of deals that the best reply wins, moving first and moving second."""
    everyone = frozenset(board.names)
    turns = best_reply(board, rules, varies=varies)
    return tuple(sum(turn(card, everyone, everyone) for card in board.names) for turn in turns)


if __name__ == "__main__":
    for rules, varies, computer in ROWS:
        won = deals_won(halving.classic_board(), rules, varies=varies)
        row = " | ".join([rules, computer, *(f"{deals:.6g} = {deals / 24**2:.1%}" for deals in won)])
        print(f"| {row} |", flush=True)
        if row not in PAGE.read_text(encoding="utf-8"):
            sys.exit(f"{PAGE.name} does not have that row.")
