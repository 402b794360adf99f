"""Play the duel in Chromium, and check all that it does and says against `halving.duel`."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache, partial

import pytest
from playwright.sync_api import expect

import halving
from support import bare_page
from support.bare_page import duel_game
from support.boards import make_board, random_board, yes_sets
from support.players import button, needs_browser

pytestmark = needs_browser
tab, show = bare_page.tab, bare_page.show
NAME = "name a face"
OTHER_BOARDS = {
    "random": random_board(16, 14, 0.4, 1),
    "ordered": make_board([[face > question for question in range(13)] for face in range(14)]),
    "wide": make_board([[face >> bit & 1 for bit in range(7)] for face in range(70)]),  # masks pass 2^64
}

# A reader who presses any question, useful or not, and sometimes names a face early. In some games they follow hints.
PLAY_DUELS = """(root, games) => Array.from({length: games}, (_, game) => {
    const all = (selector) => [...root.querySelectorAll(selector)];
    const text = (selector) => all(selector).map((part) => part.textContent);
    const any = (items) => items[Math.floor(Math.random() * items.length)];
    const press = (label) => all("button").find((button) => button.textContent.startsWith(label)).click();
    const views = [];
    root.style.display = "none"; // so that a hint has nothing to lay out
    press("New game");
    while (!root.hasAttribute("data-over")) {
        const boards = [".hg-readers", ".hg-computers"].map((board) => text(`${board} > :not(.hg-down) .hg-name`));
        const task = text(".hg-news > :last-child")[0];
        press("Hint");
        const [hint] = text(".hg-hint");
        views[all(".hg-history > div").length] ??= {chance: text(".hg-chance")[0], task, hint, boards, buttons: text(".hg-ask")};
        const [follows, advised] = [game % 4 === 3, /“(.*)”/.exec(hint)];
        if (follows && advised) press(advised[1]);
        else if (follows && hint.includes("name") || Math.random() < 0.05) {
            any(all(".hg-readers .hg-card")).click();
            press("Name it");
        } else any(all(".hg-ask")).click();
    }
    root.style.display = "";
    return [text(".hg-held .hg-name")[0], text(".hg-history > div"), [...views], text(".hg-news")[0], text(".hg-review > div")];
})"""  # noqa: E501


class Turn:
    """What duel says of a position, for the player to move."""

    def __init__(self, game, says_yes, mine, theirs):
        self.mine, self.theirs, self.deals = mine, theirs, len(mine) * len(theirs)
        self.moves, self.best = game.moves(mine, theirs), game.best_move(mine, theirs)
        self.chance = self.moves[self.best]
        self.sides = {q: min(len(mine & yes), len(mine - yes)) for q, yes in says_yes.items() if q in self.moves}
        self.evenest = max(self.sides.values(), default=0)
        self.by_halving = max((self.moves[q] for q in self.sides if self.sides[q] == self.evenest), default=0)
        # Of the best moves, the reader is shown the most even.
        self.advice = max(self.moves, key=lambda move: (self.moves[move], self.sides.get(move, 0)))

    def split(self, side):
        return f"{side} to {len(self.mine) - side}"

    def described(self, move):
        return (
            f"naming a face (1 in {len(self.mine)})" if move == NAME else f"“{move}?” ({self.split(self.sides[move])})"
        )


def quotes(text, *chances):
    """Tell whether a text's percentages are these chances, rounded, and differ wherever the chances do."""
    shown = [Fraction(number) / 100 for number in re.findall(r"([\d.]+)%", text)]
    near = all(abs(a - b) <= Fraction(1, 2000) for a, b in zip(shown, chances, strict=True))
    return near and len(set(shown)) == len(set(chances))


def check_hint(hint, turn, last_chance):
    """Return the kind of reason that it gave."""
    if turn.advice == NAME:
        known = len(turn.mine) == 1
        assert "one face is left, so name it" in hint if known else last_chance and f"1 in {len(turn.mine)} " in hint
        return "name"
    if turn.chance == 0:
        assert "this game is lost" in hint
        return "lost"
    assert f"“{turn.advice}?” splits your faces {turn.split(turn.sides[turn.advice])}." in hint
    if turn.chance == 1:
        assert "sure to win" in hint
        return "sure"
    standing = "behind" if turn.chance < 0.5 else "ahead" if turn.chance > 0.5 else "level"
    assert f"you are {standing}" in hint and ("last chance" in hint) == last_chance
    assert ("so gamble" in hint) == (turn.by_halving < turn.chance < 0.5)
    if last_chance:
        assert turn.sides[turn.advice] == 1 and quotes(hint, turn.chance)
        return "last chance"
    if turn.chance == turn.by_halving:
        assert "No question is more even" in hint and quotes(hint, turn.chance)
        return f"halve when {standing}"
    assert f"most even split, {turn.split(turn.evenest)}," in hint and quotes(hint, turn.chance, turn.by_halving)
    return f"uneven when {standing}"


def check_view(view, turn, says_yes, last_chance, opening):
    """Check what the reader saw before a move."""
    wins, deals = map(int, re.search(r"win (\d+) of the (\d+)", view["chance"].replace(",", "")).groups())
    assert (wins, deals) == (turn.chance * turn.deals, turn.deals) and quotes(view["chance"], turn.chance)
    assert view["task"].startswith("Last chance!") == last_chance
    assert "perhaps the same one" in view["task"] if opening and not last_chance else quotes(view["task"], turn.chance)
    assert view["buttons"] == [f"{q}? {len(turn.mine & yes) if q in turn.moves else ''}" for q, yes in says_yes.items()]
    assert list(map(set, view["boards"])) == [turn.mine, turn.theirs]


def check_computer(line, turn, move):
    """Return the kind of gamble that it took, if any."""
    assert move == turn.best
    gamble = len(turn.mine) > 1 if move == NAME else turn.by_halving < turn.chance < 0.5
    assert ("gambles" in line) == gamble
    if gamble and move == NAME:
        assert len(turn.theirs) == 1 and "you have one face left" in line and f"1 in {len(turn.mine)}:" in line
        return f"gamble: {line.split()[-1]}"
    assert not gamble or f"behind, so it gambles on a split of {turn.split(turn.sides[move])}:" in line
    return "uneven question" if gamble else None


def check_review(review, played, winner, rules):
    """Return the kind of verdict that it gave."""
    *lines, rule = review
    assert rule.startswith("Rule of thumb") and ("When behind, gamble" in rule) == (rules == "narrow")
    mistakes = [(n, turn, move) for n, (turn, move) in enumerate(played, 1) if turn.moves[move] < turn.chance]
    if not mistakes:
        assert lines == [
            "You made no mistake." if winner == "reader" else "You made no mistake, so this loss was bad luck."
        ]
        return f"no mistake, and the {winner} wins"
    for line, (number, turn, move) in zip(lines, mistakes, strict=True):
        assert line.startswith(f"Turn {number}: {turn.described(move)}") and quotes(line, turn.chance, turn.moves[move])
        assert f"Best was {turn.described(turn.advice)}" in line
    return "mistakes"


def replay(turn_at, says_yes, names, rules, starter, record):
    """Check one game's every move, answer, board, chance, hint and verdict, and return what happened in it."""
    held, lines, views, ending, review = record
    targets = {"reader": re.search(r"face was (\w+)", ending)[1], "computer": held}
    assert ("the same as yours" in ending) == (targets["reader"] == held)
    left = dict.fromkeys(targets, frozenset(names))
    player, other = sorted(targets, key=lambda player: player != starter)
    winner, played, events = None, [], []
    for number, line in enumerate(lines):
        assert winner is None and line.startswith("You" if player == "reader" else "The computer")
        mine, turn = left[player], turn_at(left[player], left[other])
        asked = re.search(r": (.*)\? (Yes|No), which leaves (\d+)", line)
        move = asked[1] if asked else NAME
        if player == "computer":
            events.append(check_computer(line, turn, move))
        else:
            last_chance = len(left[other]) == {"guess": 1, "narrow": 2}[rules]
            check_view(views[number], turn, says_yes, last_chance, opening=not played)
            events.append(check_hint(views[number]["hint"], turn, last_chance))
            played.append((turn, move))
        if asked:
            yes = targets[player] in says_yes[move]
            left[player] = mine & says_yes[move] if yes else mine - says_yes[move]
            assert (asked[2] == "Yes", int(asked[3])) == (yes, len(left[player]))
            winner = player if rules == "narrow" and len(left[player]) == 1 else None
        else:
            named = re.search(r"(\w+)\. (Right|Wrong)", line)
            assert rules == "guess" and named[1] in mine and (named[2] == "Right") == (named[1] == targets[player])
            winner = player if named[2] == "Right" else other
        player, other = other, player
    assert {"reader": "You win!", "computer": "The computer wins."}[winner] in ending
    return [*events, check_review(review, played, winner, rules), winner]


@pytest.mark.parametrize("name, games", [("classic", 20), *((name, 10) for name in OTHER_BOARDS)])
def test_the_script_plays_as_duel_does(show, classic, name, games):
    board = OTHER_BOARDS.get(name, classic)
    game, says_yes, events = show(duel_game(board)), yes_sets(board), Counter()
    for rules in "guess", "narrow":
        turn_at = cache(partial(Turn, halving.duel(board, rules=rules), says_yes))
        game.get_by_label("Rules").select_option(rules)
        for starter in "reader", "computer":
            game.get_by_label("Who starts").select_option(starter)
            for record in game.evaluate(PLAY_DUELS, games):
                events.update(replay(turn_at, says_yes, board.names, rules, starter, record))
    expect(game).to_contain_text(f"You {events['reader']}, the computer {events['computer']}")
    assert events["gamble: Wrong."]  # a computer that peeked would have none
    if name == "classic":
        assert events.keys() >= {
            *("uneven question", "name", "lost", "sure", "last chance", "uneven when behind", "uneven when ahead"),
            *("halve when ahead", "halve when level", "halve when behind"),
            *("mistakes", "no mistake, and the reader wins", "no mistake, and the computer wins"),
        }


def test_the_duel_starts_under_the_rules_given(show):
    game = show(duel_game(OTHER_BOARDS["ordered"], rules="Narrow"))
    expect(game.get_by_label("Rules")).to_have_value("narrow")
    expect(button(game, "Name it")).to_be_hidden()
    game.locator(".hg-readers .hg-card").first.click()
    expect(game.locator(".hg-readers .hg-chosen")).to_have_count(0)


def test_only_a_standing_face_can_be_picked(show):
    game = show(duel_game(OTHER_BOARDS["ordered"]))
    game.get_by_role("button", name="q6?").click()
    standing = game.locator(".hg-readers .hg-card:not(.hg-down)").last
    for card in standing, game.locator(".hg-readers .hg-down").first:
        card.click()
        expect(standing).to_have_class("hg-card hg-chosen")


@pytest.mark.parametrize(
    "menu, choice, after",
    [
        (None, None, ["guess", "reader"]),
        ("Rules", "narrow", ["narrow", "reader"]),
        ("Who starts", "computer", ["guess", "computer"]),
    ],
)
def test_a_game_in_progress_is_dropped_only_after_asking(show, menu, choice, after):
    game = show(duel_game(OTHER_BOARDS["ordered"]))

    def state():
        menus = game.locator("label select").evaluate_all("all => all.map((menu) => menu.value)")
        return menus, game.locator(".hg-history").text_content()

    def start_again():
        game.get_by_label(menu).select_option(choice) if menu else button(game, "New game").click()

    game.get_by_role("button", name="q6?").click()
    before = state()
    start_again()
    expect(button(game, "Keep playing")).to_be_focused()
    game.page.keyboard.press("Enter")
    assert state() == before and button(game, "Drop it").is_hidden()

    start_again()
    button(game, "Drop it").click()
    menus, moves = state()
    assert "You ask" not in moves and menus == after
    assert button(game, "Name it").is_hidden() == (choice == "narrow") and bool(moves) == (choice == "computer")


def test_playing_on_puts_a_changed_menu_back(show):
    game = show(duel_game(OTHER_BOARDS["wide"]))
    game.get_by_role("button", name="q0?").click()
    game.get_by_label("Rules").select_option("narrow")
    game.get_by_role("button", name="q1?").click()
    assert game.get_by_label("Rules").input_value() == "guess" and button(game, "Drop it").is_hidden()
