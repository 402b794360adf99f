"""Notebook 06 stays true, with legible figures, when a reader changes its parameters."""

import math
import re
from fractions import Fraction
from functools import cache

import pytest

import halving
import own_card
from support.chapter_parts import NAMES, check_page, examples, rerun, run_cell
from support.tutorial import cells

pytestmark = pytest.mark.xdist_group("chapter_06")  # so that the worked examples run once


@pytest.mark.parametrize("rules", ["narrow", "guess"])
def test_the_plain_recursion_and_its_map_agree_with_duel(rules):
    notebook, game = examples("06"), halving.duel(24, rules=rules)
    for (mine, theirs), move in notebook[f"{rules}_moves"].stack().items():
        assert notebook[rules](mine, theirs) == game.chance(mine, theirs)
        assert move == game.best_move(mine, theirs)


def test_claims_about_the_races_and_the_maps():
    notebook = examples("06")
    grid, trees, openings = notebook["grid"], notebook["trees"], notebook["openings"]
    race = halving.race(trees["optimistic"], trees["greedy"])
    assert grid.loc["optimistic", "greedy"] == race.a_fewer + race.same
    assert grid.loc["pessimistic", "optimistic"] > grid.loc["optimal", "optimistic"]
    assert set(openings.astype(float).idxmax()) == {"big mouth"}
    assert list(openings.index[(openings <= Fraction(1, 2)).any(axis=1)]) == ["earrings"]

    def gambles(rules):
        moves = notebook[f"{rules}_moves"].stack().items()
        return {(n, m): k for (n, m), k in moves if k not in (n // 2, "name a face")}

    assert all(n > m and k == 2 ** (math.ceil(math.log2(m)) - 1) for (n, m), k in gambles("narrow").items())
    assert {(n, k) for (n, _), k in gambles("guess").items()} == {(4, 1), (6, 2), (10, 4), (14, 6), (18, 8), (22, 10)}


def test_an_edited_recursion_forgets_its_answers():
    variables = dict(examples("06"))
    run_cell("06", variables, "return 1 - they_win", "return Fraction(1, 3)")
    assert variables["narrow"](4, 2) == variables["guess"](4, 2) == Fraction(1, 3)


def test_the_page_on_the_orange_strips():
    check_page("duel.md", examples("06"))


def test_the_deal_arises_in_play_and_goes_as_told(classic):
    notebook = examples("06")
    game, mine, theirs = notebook["games"]["narrow"], classic, classic

    def ask(board, other, card):
        question = game.best_move(board, other)
        return board.after({question: classic.to_frame().loc[card, question]})

    for _ in range(2):
        theirs = ask(theirs, mine, "Sam")
        mine = ask(mine, theirs, "Susan")
    theirs = ask(theirs, mine, "Sam")
    assert (set(mine.names), set(theirs.names)) == (notebook["four"], notebook["three"])
    assert game.best_move(mine, theirs) == "white hair"
    assert ask(theirs, mine.after({"white hair": True}), "Sam").names == ("Sam",)
    assert mine.after({"long hair": True}).names == ("Susan",)
    assert notebook["my_turn"](notebook["four"], notebook["three"]) == {"Richard": 4, "Sam": 1, "Tom": 4}


@pytest.mark.parametrize("kept", [NAMES[:3], NAMES[:8], NAMES[5:14], NAMES[::3]])
def test_using_ones_card_against_a_recursion_with_no_short_cuts(classic, kept):
    board = classic.without(faces=set(NAMES) - set(kept))
    game, answers, everyone = halving.duel(board, rules="narrow"), board.to_frame(), frozenset(kept)
    says_yes = {question: frozenset(answers.index[answers[question]]) for question in answers}

    def i_move(card, mine, theirs):
        if len(theirs) == 1:
            return 0
        sides = {mine & yes for yes in says_yes.values()} - {mine, frozenset()}
        return max(they_move(card, side, theirs) + they_move(card, mine - side, theirs) for side in sides)

    @cache
    def they_move(card, mine, theirs):
        if len(mine) == 1:
            return 1
        yes = says_yes[game.best_move(theirs, mine)]
        return i_move(card, mine, theirs & yes if card in yes else theirs - yes)

    expected = [{card: move(card, everyone, everyone) for card in kept} for move in (i_move, they_move)]
    assert [turn(everyone, everyone) for turn in examples("06")["card_player"](board)] == expected
    assert own_card.deals_won(board, "narrow", varies=False) == tuple(sum(wins.values()) for wins in expected)


def test_a_computer_that_varies_gives_the_card_nothing_on_three_faces(classic):
    board = classic.without(faces=set(NAMES) - {"Richard", "Sam", "Tom"})
    first = 9 * halving.duel(board, rules="narrow").first_player_wins
    assert own_card.deals_won(board, "narrow", varies=True) == pytest.approx((float(first), float(9 - first)))


def test_the_bounds_quoted_are_those_of_the_page():
    """The notebook cannot afford to work them out. `python tools/own_card.py` checks the page."""
    row = re.search(r"best splits \| ([\d.]+) .*\| ([\d.]+) ", own_card.PAGE.read_text(encoding="utf-8"))
    (cell,) = [cell for cell in cells("06", "markdown") if "open problem" in cell.source]
    assert [re.search(r"\d+\.\d+", text)[0] for _, text in cell.metadata.numbers] == [row[1], row[2], row[2], row[1]]


ONE_FACE = {"earrings": True, "hat": True}
FOUR_FACES = {"big mouth": True, "hair partition": True}
NO_LONE_FACE = {"big mouth": False, "white hair": False}


@pytest.mark.parametrize(
    "rules, mine, theirs, counts, verdict",
    [
        ("narrow", {"big mouth": False}, FOUR_FACES, "14 faces left, and your opponent has 4", "is 5/28 = 17.9%"),
        ("guess", FOUR_FACES, ONE_FACE, "4 faces left, and your opponent has 1", "best  25.0%  name a face"),
        ("guess", ONE_FACE, {}, "1 face left, and your opponent has 24", "your chance is 100%"),
        ("narrow", NO_LONE_FACE, {"earrings": True}, "12 faces left, and your opponent has 2", "is 0%.\n       0.0%"),
        ("narrow", FOUR_FACES, ONE_FACE, "4 faces left, and your opponent has 1", "over: your opponent won"),
        ("narrow", ONE_FACE, {}, "1 face left, and your opponent has 24", "over: you won"),
        ("narrow", ONE_FACE, ONE_FACE, "1 face left, and your opponent has 1", "whoever got there first won"),
    ],
)
def test_a_position_of_ones_own(rules, mine, theirs, counts, verdict):
    _, printed = rerun("06", RULES=rules, MY_ANSWERS=mine, THEIR_ANSWERS=theirs, FACES=2, drawing=False)
    assert printed.startswith(f"You have {counts}.\n") and verdict in printed


@pytest.mark.parametrize("rules, faces, kept", [("narrow", 40, 12), ("guess", 2, 2), ("narrow", 2, 1)])
def test_another_board_and_map(classic, rules, faces, kept):
    changes = {"RULES": rules, "FACES": faces, "WITHOUT_FACES": NAMES[kept:], "MY_ANSWERS": {}, "THEIR_ANSWERS": {}}
    result, printed = rerun("06", playing=True, **changes)
    if kept > 1:
        chance = halving.duel(classic.without(faces=NAMES[kept:]), rules=rules).first_player_wins
        assert f"best {float(chance):6.1%}" in printed
    chance = halving.duel(faces, rules=rules).first_player_wins
    assert f"the first player wins {float(chance):.1%}. " in result.captions["gamble_map_larger"]
