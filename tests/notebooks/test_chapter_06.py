"""Chapter 6 stays true, with legible figures, when a reader changes its parameters."""

import math
import re
from fractions import Fraction

import pytest

import halving
import own_card
from support.tutorial import after_run_all, cells, refusal, rerun, run_all, solutions

NAMES = halving.classic_board().names
PLAY, LAST = "## Play against the computer", "## Examine a position"


@pytest.mark.parametrize("rules", ["narrow", "guess"])
def test_the_plain_recursion_and_its_map_agree_with_duel(rules):
    notebook, game = run_all("06").variables, halving.duel(24, rules=rules)
    for (mine, theirs), move in notebook[f"{rules}_moves"].stack().items():
        assert notebook["win_chance"](mine, theirs, rules) == game.chance(mine, theirs)
        assert move == game.best_move(mine, theirs)


def test_claims_about_the_races_and_the_maps():
    notebook = run_all("06").variables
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
    run = after_run_all("06")
    run.run_cell("return max(options)", "return Fraction(1, 3)")
    assert run.variables["win_chance"](4, 2, "narrow") == Fraction(1, 3)


def test_the_page_on_the_orange_strips():
    after_run_all("06").check_page("duel.md")


def test_the_opening_gamble_is_counted_as_the_prose_says():
    notebook = run_all("06").variables
    assert notebook["branches"][["faces", "deals", "won"]].to_numpy().tolist() == [
        *([5, 20, 4], [9, 36, 4]),
        *([2, 8, 6], [12, 48, 4]),
    ]
    assert max(notebook["chances"].values()) == Fraction(10, 56)
    assert max(min(yes, 14 - yes) for yes in notebook["behind"].to_frame().sum()) == 5


def test_the_deal_arises_in_play_and_goes_as_told(classic):
    notebook = run_all("06").variables
    game, mine, theirs = notebook["games"]["narrow"], classic, classic

    def ask(board, other, card):
        question = game.best_move(board, other)
        return board.after({question: classic.to_frame().loc[card, question]})

    for _ in range(2):
        theirs = ask(theirs, mine, "Sam")
        mine = ask(mine, theirs, "Susan")
    theirs = ask(theirs, mine, "Sam")
    assert (set(mine.names), set(theirs.names)) == ({"Charles", "Peter", "Robert", "Susan"}, set(notebook["three"]))
    assert game.best_move(mine, theirs) == "white hair"
    assert mine.after({"white hair": True}).names == ("Peter", "Susan")
    for heard in True, False:
        assert ask(theirs, mine.after({"white hair": heard}), "Sam").names == ("Sam",)
    assert game.chance(mine, theirs) == Fraction(8, 12)
    best_for_it = game.moves(theirs, mine.after({"white hair": True}))
    assert best_for_it["white hair"] == best_for_it["beard"] == best_for_it["black hair"]  # Sam, Richard and Tom
    assert mine.after({"long hair": True}).names == ("Susan",)


def test_the_tool_agrees_with_the_exercises_on_the_card(classic):
    """The solutions' recursions have none of the tool's short cuts."""
    narrow, guess = solutions("06")["6.6"].variables, solutions("06")["6.7"].variables
    ten, five = narrow["ten"], narrow["five"]
    my_turn, _ = own_card.best_reply(classic, "narrow")
    assert {card: my_turn(card, ten, five) for card in five} == narrow["wins_against"]
    my_turn, _ = own_card.best_reply(classic, "guess")
    assert my_turn("Sam", ten, five) / 10 == pytest.approx(guess["answer"])


@pytest.mark.slow
def test_no_other_opening_wins_more_deals(classic):
    notebook = run_all("06").variables
    everyone = frozenset(classic.names)
    assert sum(notebook["my_turn"](card, everyone, everyone) for card in everyone) == notebook["deals_won"]


def test_the_counts_of_deals_are_those_of_the_manual():
    """The chapter works out only the first. own_card.py checks all rows, and the game's tests check two."""
    rows = re.findall(r"\| (narrow|guess) \| (P\w+) .*\| ([\d.]+) = .*\| ([\d.]+) = ", own_card.PAGE.read_text("utf-8"))
    won = {(rules, computer): counts for rules, computer, *counts in rows}
    quoted = [
        found[1]
        for cell in cells("06", "markdown")
        for _, expression in cell.metadata.get("numbers", [])
        if (found := re.search(r"([\d.]+) / 576", expression))
    ]
    assert list(dict.fromkeys(quoted)) == [*won["narrow", "Picks"], *won["guess", "Picks"]]
    assert won["narrow", "Plays"][0] == str(run_all("06").variables["deals_won"])


ONE_FACE = {"earrings": True, "hat": True}
FOUR_FACES = {"big mouth": True, "hair partition": True}


@pytest.mark.parametrize(
    "rules, mine, theirs, start",
    [
        (
            "narrow",
            {"big mouth": False},
            FOUR_FACES,
            "you 14, your opponent 4.\n 17.9%  hair partition? (2 yes, 12 no)",
        ),
        ("guess", FOUR_FACES, ONE_FACE, "you 4, your opponent 1.\n 25.0%  name a face"),
        ("guess", ONE_FACE, {}, "you 1, your opponent 24.\n100.0%  name a face"),
    ],
)
def test_a_position_of_ones_own(rules, mine, theirs, start):
    said = rerun("06", LAST, RULES=rules, MY_ANSWERS=mine, THEIR_ANSWERS=theirs, FACES=2).said
    assert said.startswith(f"Faces left: {start}")


@pytest.mark.parametrize(
    "parameters, cause",
    [
        ({"RULES": "fast"}, "narrow"),
        ({"RULES": "Narrow"}, '"narrow" or "guess"'),
        ({"WITHOUT_FACES": ["Anitta"]}, "Anitta"),
        ({"MY_ANSWERS": {"female": True, "beard": True}}, "No face fits"),
        ({"THEIR_ANSWERS": {"hat": "yes"}}, "True or False"),
        ({"RULES": "narrow", "MY_ANSWERS": ONE_FACE}, "game is over"),
        *(({"FACES": faces}, "from 2 to 64") for faces in (1, 10**6, "48")),
    ],
)
def test_a_bad_parameter_is_refused(parameters, cause):
    assert cause in refusal("06", PLAY, **parameters)


@pytest.mark.parametrize("rules, faces, kept", [("narrow", 26, 12), ("guess", 2, 1)])
def test_another_board_and_map(classic, rules, faces, kept):
    changes = {"RULES": rules, "FACES": faces, "WITHOUT_FACES": NAMES[kept:], "MY_ANSWERS": {}, "THEIR_ANSWERS": {}}
    result = rerun("06", PLAY, draw=True, play=True, **changes)
    chance = halving.duel(classic.without(faces=NAMES[kept:]), rules=rules).first_player_wins
    assert result.said.splitlines()[1].startswith(f"{float(chance):6.1%}")
    chance = halving.duel(faces, rules=rules).first_player_wins
    assert f"the first player wins {float(chance):.1%}." in result.captions["gamble_map_larger"]


def test_a_computer_that_varies_gives_the_card_nothing_on_three_faces(classic):
    board = classic.without(faces=set(NAMES) - {"Richard", "Sam", "Tom"})
    first = 9 * halving.duel(board, rules="narrow").first_player_wins
    assert own_card.deals_won(board, "narrow", varies=True) == pytest.approx((float(first), float(9 - first)))
