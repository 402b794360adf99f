"""All that the coach says, in every deal. duel_survey.js plays the games, and `halving.duel` is the judge."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

import halving
import own_card
from halving._games.duel import DUEL_SCRIPTS, duel_data
from halving._games.packing import source
from support.bare_page import SEEDED
from support.boards import random_board, yes_sets
from support.players import needs_browser

pytestmark = [needs_browser, pytest.mark.slow]
NAME = "name a face"
ROUNDING = 1e-9
PERCENTAGE = re.compile(r"([\d.]+)%")  # 62.5%
VERDICTS = [
    "you used your card well",
    "well played, but your card offered more",
    "the most even split, but another wins more",
    "not the best move",
]


def survey(tab, board, rules):
    scripts = [source(f"{name}.js") for name in DUEL_SCRIPTS]
    scripts.append(Path(__file__).with_name("duel_survey.js").read_text(encoding="utf-8"))
    body = "\n".join([SEEDED, *scripts])
    return json.loads(tab.evaluate(f"(data) => {{ {body}; return survey(data, '{rules}') }}", duel_data(board, rules)))


def quotes(text, *chances):
    """Tell whether a text's percentages are these chances, rounded, and differ wherever the chances do."""
    shown = [float(number) / 100 for number in PERCENTAGE.findall(text)]
    near = all(abs(a - b) <= 0.0005 + ROUNDING for a, b in zip(shown, chances, strict=True))
    return near and len(set(shown)) == len({round(chance, 9) for chance in chances})


def named(move):
    return "naming a face at random" if move == NAME else f"“{move}?”"


class Turn:
    """One of the survey's notes, with what Python knows of its position."""

    def __init__(self, game, says_yes, rules, note):
        self.game = game
        self.says_yes = says_yes
        self.rules = rules
        self.card = note["card"]
        self.mine = frozenset(note["mine"])
        self.theirs = frozenset(note["theirs"])
        self.solver = game.moves(self.mine, self.theirs)
        self.solvers_best = max(self.solver.values())
        self.shown = dict(self.check_evidence(evidence) for evidence in note["shown"])  # move -> chance with the card

    def sides(self, question):
        return self.mine & self.says_yes[question], self.mine - self.says_yes[question]

    def is_most_even(self, move):
        smaller = {question: min(map(len, self.sides(question))) for question in self.solver if question != NAME}
        return smaller.get(move) == max(smaller.values())

    def what_follows(self, side):
        if self.rules == "narrow" and len(side) == 1:
            return "you have won."
        move = self.game.best_move(self.theirs, side)
        if move == NAME:
            return "the computer names " + (
                f"1 of its {len(self.theirs)} faces." if self.theirs - {self.card} else "your face."
            )
        faces = self.says_yes[move]
        answer, left = ("yes", self.theirs & faces) if self.card in faces else ("no", self.theirs - faces)
        return f"the computer asks “{move}?”. Your card says {answer}, which leaves it with {len(left)}."

    def check_evidence(self, evidence):
        """Check the faces, their tags and the computer's next move. Return the move, and its chance in real play."""
        (move,) = [move for move in self.solver if named(move) == evidence["title"]]
        groups = evidence["groups"]
        if move == NAME:
            assert [set(group["faces"]) for group in groups] == [self.mine]
        else:
            for group, answer, side in zip(groups, ["yes", "no"], self.sides(move), strict=True):
                assert set(group["faces"]) == side
                assert group["words"] == f"After a {answer}, {self.what_follows(side)}"

        outcomes = [outcome for group in groups for outcome in group["faces"].values()]
        for tag, real in outcomes:
            assert tag == {0: "lose", 1: "win"}[real] if real in (0, 1) else quotes(tag, real)
        return move, sum(real for _, real in outcomes) / len(self.mine)


def check_hint(turn, words):
    """Return the kind of hint."""
    if len(turn.mine) == 1:
        assert words == "one face is left, so name it."
        return "name it"
    best, *rivals = turn.shown
    if len(turn.theirs) == 1:
        assert words == "the computer knows your face, so name any face now." and best == NAME
        return "last try"
    if turn.shown[best] == 0:
        assert words == "this game is lost, whatever you ask."
        return "lost"
    assert words.startswith(f"try {named(best)}. With your card, it wins")
    assert quotes(words, *turn.shown.values())
    if not rivals:
        assert "it is still best" in words and turn.solver[best] == turn.solvers_best
        return "best either way"

    (rival,) = rivals
    assert f"and {named(rival)} wins" in words and turn.shown[rival] < turn.shown[best]
    if f"{named(rival)} would be best if you ignored your card" in words:
        assert turn.solver[rival] == turn.solvers_best > turn.solver[best]
        return "the card helps"
    assert f"{named(rival)} is more even" in words
    assert turn.is_most_even(rival) and not turn.is_most_even(best)
    return "better than halving"


def check_review(turn, note, top):
    """Return the verdict. `top` is the chance of the hint's move."""
    move = note["move"].removesuffix("?") or NAME
    if not note["lines"]:
        assert note["praised"]
        return "nothing to say"
    heading, position, without_card, with_card = note["lines"]
    verdict = heading.removeprefix("Turn 1: ").removesuffix(". ")
    assert position == f"With {len(turn.mine)} faces against {len(turn.theirs)}, you chose {named(move)}."

    solver_agrees = turn.solver[move] == turn.solvers_best
    if solver_agrees:
        assert "no move wins more" in without_card and quotes(without_card, turn.solvers_best)
    else:
        assert quotes(without_card, turn.solvers_best, turn.solver[move])
    leader = without_card.removeprefix("Ignoring your card, ").partition(" wins")[0]
    assert leader in [named(other) for other, chance in turn.solver.items() if chance == turn.solvers_best]

    better, worse = turn.shown
    assert re.fullmatch(
        rf"With your card, {re.escape(named(better))} wins .* and {re.escape(named(worse))} .*", with_card
    )
    assert quotes(with_card, *turn.shown.values())
    assert turn.shown[worse] < turn.shown[better] == pytest.approx(top)
    assert note["praised"] == (move == better)
    if move == better:
        assert verdict == VERDICTS[0] and turn.solver[worse] == turn.solvers_best
    else:
        assert move == worse
        lost_to_another_split = turn.is_most_even(move) and better != NAME
        assert verdict == VERDICTS[1 if solver_agrees else 2 if lost_to_another_split else 3]
    return verdict


def check_every_deal(tab, board, rules):
    """Return the deals that the hints won, moving first and second, and how often each kind of advice was given."""
    notes = survey(tab, board, rules)
    game = halving.duel(board, rules=rules)
    says_yes = yes_sets(board)
    kinds = Counter()
    tops = {}
    for note in notes["hints"]:
        turn = Turn(game, says_yes, rules, note)
        kinds[check_hint(turn, note["words"])] += 1
        tops[turn.card, turn.mine, turn.theirs] = max(turn.shown.values(), default=1)
    for note in notes["reviews"]:
        turn = Turn(game, says_yes, rules, note)
        kinds[check_review(turn, note, tops[turn.card, turn.mine, turn.theirs])] += 1
    return (notes["won"]["reader"], notes["won"]["computer"]), kinds


@pytest.mark.parametrize("rules", ["guess", "narrow"])
def test_every_statement_on_a_small_board(tab, rules):
    board = random_board(13, 9, 0.4, 1)
    won, kinds = check_every_deal(tab, board, rules)
    assert won == pytest.approx(own_card.deals_won(board, rules, varies=False))  # so no hint can be bettered
    assert set(kinds) >= {*VERDICTS, "nothing to say", "best either way", "the card helps", "better than halving"}
    assert ("lost" in kinds) == (rules == "narrow")
    assert ("last try" in kinds) == (rules == "guess")


@pytest.mark.parametrize("rules", ["guess", "narrow"])
def test_every_statement_in_all_576_deals(tab, classic, rules):
    won, kinds = check_every_deal(tab, classic, rules)
    row = " | ".join(f"{deals:.6g} = {deals / 576:.1%}" for deals in won)
    assert f"| {rules} | Plays `best_move` | {row} |" in own_card.PAGE.read_text(encoding="utf-8")
    assert set(kinds) >= set(VERDICTS)
