"""The table of the computer's moves and gambles, entry by entry. test_duel_game.py plays from it."""

from bisect import bisect_right
from functools import cache
from itertools import product

import halving
from halving._games.playbook import NAME, playbooks
from support.boards import masks, random_board


def entries(board, rules):
    """For each turn that the computer can meet, yield the table's move and gamble, duel's moves, sides and deals."""
    game, says_yes = halving.duel(board, rules=rules), dict(zip(board.questions, masks(board), strict=True))
    book, full = playbooks(board, masks(board))[rules], 2 ** len(board.names) - 1

    @cache
    def after_a_question(mask):
        return {side for yes in says_yes.values() for side in (mask & yes, mask & ~yes)} - {0, mask}

    positions = {full}
    while more := set().union(*map(after_a_question, positions)) - positions:
        positions |= more
    number = {mask: i for i, mask in enumerate(sorted(positions, key=lambda mask: (mask.bit_count(), mask)))}

    def look_up(table, own, reader):
        runs = book[table].get(number[own], [0, 0])
        return runs[2 * bisect_right(runs[::2], number[reader]) - 1]

    turns = {(full, reader) for reader in [full, *after_a_question(full)]}
    while turns:
        own, reader = turn = max(turns)
        turns.remove(turn)
        if rules == "narrow" and 1 in (own.bit_count(), reader.bit_count()):
            continue
        moves = game.moves(*([name for i, name in enumerate(board.names) if mask >> i & 1] for mask in turn))
        sides = {q: min((own & yes).bit_count(), (own & ~yes).bit_count()) for q, yes in says_yes.items() if q in moves}
        index = look_up("moves", *turn)
        move = "name a face" if index == NAME else board.questions[index]
        yield move, look_up("gambles", *turn), moves, sides, own.bit_count() * reader.bit_count()
        if index != NAME:
            yes = says_yes[move]
            turns |= {(side, onward) for side in (own & yes, own & ~yes) for onward in after_a_question(reader)}


def test_a_gamble_is_a_question_asked_from_behind_that_beats_every_most_even_one():
    boards = random_board(10, 7, 0.4, 2), random_board(11, 5, 0.5, 4), random_board(7, 5, 0.4, 42)
    seen, margins = set(), []
    for board, rules in product(boards, ["guess", "narrow"]):
        for move, gamble, moves, sides, deals in entries(board, rules):
            assert move == max(moves, key=moves.get)
            even = [moves[q] for q in sides if sides[q] == max(sides.values())] or [0]
            beaten = ["beats none", "beats some", "beats all"][(moves[move] > min(even)) + (moves[move] > max(even))]
            kind = beaten if move in sides else "name"
            standing = "behind" if moves[move] < 0.5 else "ahead" if moves[move] > 0.5 else "level"
            assert gamble == ((kind, standing) == ("beats all", "behind"))
            seen.add((kind, standing))
            margins += [((moves[move] - max(even)) * deals, (1 - 2 * moves[move]) * deals)] * gamble
    # These boards have a case on each side of every clause, so no clause can be dropped or loosened unseen.
    assert seen >= {("beats all", standing) for standing in ("behind", "level", "ahead")}
    assert seen >= {(kind, "behind") for kind in ("name", "beats some", "beats none")}
    assert [min(margin) for margin in zip(*margins, strict=True)] == [1, 1]  # better by one deal, and behind by one
