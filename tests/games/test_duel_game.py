"""Play the duel in Chromium. Check the computer against `halving.duel`, and the chance against tools/own_card.py."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

import halving
import own_card
from support.bare_page import duel_game, html
from support.boards import make_board, random_board, yes_sets
from support.players import button, needs_browser, status

from .test_duel_coach import NAME, quotes

pytestmark = needs_browser
BOARDS = {
    "random": random_board(13, 9, 0.4, 1),
    "ordered": make_board([[face > question for question in range(10)] for face in range(11)]),
}

# Inside the page, so far faster than real clicks.
HANDS = """
    const all = (selector) => [...root.querySelectorAll(selector)];
    const text = (selector) => all(selector).map((part) => part.textContent);
    const press = (label) => all("button").find((button) => button.textContent.startsWith(label)).click();
    const choose = (label, value) => { root.querySelector(`[aria-label="${label}"]`).value = value; };
    function look() {
        const boards = [".hg-readers", ".hg-computers"].map((board) => text(`${board} > :not(.hg-down) .hg-name`));
        const task = text(".hg-news > :last-child")[0];
        press("Hint");
        const tags = all(".hg-readers [data-outcome]").map((face) => face.dataset.outcome);
        return {chance: text(".hg-chance")[0], task, tags, boards, buttons: text(".hg-ask")};
    }
"""

# A reader who halves, or presses any question, useful or not, and sometimes names a face early.
PLAY_DUELS = """(root, [rules, starter, games]) => Array.from({length: games}, (_, game) => { HANDS
    const any = (items) => items[Math.floor(Math.random() * items.length)];
    const views = [];
    choose("Rules", rules);
    choose("Who starts", starter);
    press("New game");
    while (!root.hasAttribute("data-over")) {
        const {boards} = views[all(".hg-history > div").length] ??= look();
        const lopsided = (button) => Math.abs(2 * button.lastChild.textContent - boards[0].length);
        if (Math.random() < (boards.some((board) => board.length === 1) ? 0.6 : 0.05)) {
            any(all(".hg-readers .hg-card:not(.hg-down)")).click();
            press("Name it");
        } else (game % 2 ? any(all(".hg-ask")) : all(".hg-ask").sort((a, b) => lopsided(a) - lopsided(b))[0]).click();
    }
    return [text(".hg-held .hg-name")[0], text(".hg-history > div"), [...views], text(".hg-news")[0]];
})""".replace("HANDS", HANDS)


class Referee:
    """What Python says of one board under one rule set."""

    def __init__(self, board, rules):
        self.names = board.names
        self.rules = rules
        self.says_yes = yes_sets(board)
        self.game = halving.duel(board, rules=rules)
        self.their_turn = own_card.best_reply(board, rules)[1]


class Turn:
    """A position, for the player to move. `moves` has each move's chance: for their card, if one is given."""

    def __init__(self, referee, mine, theirs, card=None):
        self.referee = referee
        self.mine = mine
        self.theirs = theirs
        self.card = card
        self.moves = referee.game.moves(mine, theirs)
        self.sides = {q: (mine & yes, mine - yes) for q, yes in referee.says_yes.items() if q in self.moves}
        if card:
            wins = {q: sum(referee.their_turn(card, side, theirs) for side in both) for q, both in self.sides.items()}
            self.moves = {move: wins.get(move, 1) / len(mine) for move in self.moves}
        smaller = {move: min(map(len, self.sides.get(move, [()]))) for move in self.moves}
        self.halving = max(self.moves, key=lambda move: (smaller[move], self.moves[move]))
        self.chance = max(self.moves.values())

    def split(self, question):
        return "({} yes, {} no)".format(*map(len, self.sides[question]))

    def is_threatened(self):
        """Tell whether the computer's next question singles out the card, whatever the reader asks."""
        boards = {side for both in self.sides.values() for side in both if len(side) > 1 < len(self.theirs)}
        asked = {self.referee.says_yes[self.referee.game.best_move(self.theirs, board)] for board in boards}
        return {self.theirs & yes if self.card in yes else self.theirs - yes for yes in asked} == {
            frozenset([self.card])
        }


def check_view(view, turn, opening):
    """Check what the reader saw before a move, and return how its last line starts."""
    task = view["task"]
    assert list(map(set, view["boards"])) == [turn.mine, turn.theirs] and quotes(view["chance"], turn.chance)
    counts = {q: len(turn.sides[q][0]) if q in turn.sides else "" for q in turn.referee.says_yes}
    assert view["buttons"] == [f"{question}? {count}" for question, count in counts.items()]

    tags = [float({"win": "100", "lose": "0"}.get(tag, tag.rstrip("%"))) for tag in view["tags"]]
    assert len(tags) == len(turn.mine) and sum(tags) / len(tags) == pytest.approx(100 * turn.chance, abs=0.05)

    last_chance = turn.referee.rules == "narrow" and turn.is_threatened() and turn.chance > 0
    assert task.startswith("Last chance!") == last_chance
    assert task.startswith("Name a face now!") == (len(turn.theirs) == 1 < len(turn.mine))
    assert task.startswith("No question can win") == (turn.chance == 0)
    if turn.chance > 0:
        assert "may be the same" in task if opening else quotes(task, turn.chance)
    return task.split()[0]


def check_computer(line, turn, move):
    """Return the kind of gamble that it took, if any."""
    assert move == turn.referee.game.best_move(turn.mine, turn.theirs)
    gamble = len(turn.mine) > 1 if move == NAME else turn.moves[turn.halving] < turn.chance < 0.5
    assert ("gambles" in line) == gamble
    if gamble and move == NAME:
        assert len(turn.theirs) == 1 and "you have one face left" in line and f"1 in {len(turn.mine)}:" in line
        return f"gamble: {line.split()[-1]}"
    assert not gamble or f"behind, so it gambles {turn.split(move)}:" in line
    return "uneven question" if gamble else None


def replay(referee, starter, record):
    """Check one game's every move, answer, board and chance, and return what happened in it."""
    held, lines, views, ending = record
    targets = {"reader": re.search(r"face was (\w+)", ending)[1], "computer": held}
    assert ("the same as yours" in ending) == (targets["reader"] == held)
    left = dict.fromkeys(targets, frozenset(referee.names))
    player, other = sorted(targets, key=lambda player: player != starter)
    winner = None
    events = []
    for number, line in enumerate(lines):
        assert winner is None and line.startswith("You" if player == "reader" else "The computer")
        turn = Turn(referee, left[player], left[other], held if player == "reader" else None)
        asked = re.search(r": (.*)\? (Yes|No), which leaves (\d+)", line)
        move = asked[1] if asked else NAME
        if player == "computer":
            events.append(check_computer(line, turn, move))
        else:
            events.append(check_view(views[number], turn, opening=number < 2))
        if asked:
            yes = targets[player] in referee.says_yes[move]
            left[player] = turn.sides[move][not yes]
            assert (asked[2] == "Yes", int(asked[3])) == (yes, len(left[player]))
            winner = player if referee.rules == "narrow" and len(left[player]) == 1 else None
        else:
            named, right = re.search(r"(\w+)\. (?:(Right)|Wrong)", line).groups()
            assert referee.rules == "guess" and named in turn.mine and bool(right) == (named == targets[player])
            winner = player if right else other
        player, other = other, player
    assert {"reader": "You win!", "computer": "The computer wins."}[winner] in ending
    return [*events, winner]


def test_every_move_and_chance_against_an_independent_calculation(show):
    seen = set()
    for board in BOARDS.values():
        game, events = show(duel_game(board)), Counter()
        for rules in "guess", "narrow":
            referee = Referee(board, rules)
            for starter in "reader", "computer":
                for record in game.evaluate(PLAY_DUELS, [rules, starter, 10]):
                    events.update(replay(referee, starter, record))
        expect(game).to_contain_text(f"You {events['reader']}, the computer {events['computer']}")
        seen |= set(events)
    assert seen >= {"Last", "Name", "No", "uneven question", "gamble: Wrong."}  # a computer that peeked is never wrong


@pytest.fixture(scope="module")
def follow_link(tab, classic, tmp_path_factory):
    """Open the classic duel at a link, and ask some questions."""
    path = tmp_path_factory.mktemp("duel") / "play.html"
    path.write_text(f"<!doctype html><meta charset=utf-8>{html(duel_game(classic))}", encoding="utf-8")

    def follow_link(query, *questions):
        tab.goto(f"{path.as_uri()}?{query}")
        for question in questions:
            tab.locator(".hg-ask", has_text=f"{question}?").dispatch_event("click")
        return tab.locator(".halving-game")

    yield follow_link
    tab.goto("about:blank")


def hint(game):
    button(game, "Hint").dispatch_event("click")
    return status(game).inner_text()


def tags(part):
    """Return the tag on each face that has one, by name."""
    read = "all => all.map((face) => [face.querySelector('.hg-name').textContent, face.dataset.outcome])"
    return dict(part.locator("[data-outcome]").evaluate_all(read))


def follow_hints(game, until="[data-over]"):
    """Do as the hints say until the page has some element."""
    while not game.page.locator(until).count():
        if question := re.search("try “(.*?)”", hint(game)):
            game.locator(".hg-ask").get_by_text(re.compile(f"^{re.escape(question[1])}")).dispatch_event("click")
        else:
            game.locator(".hg-readers .hg-card:not(.hg-down)").first.dispatch_event("click")
            button(game, "Name it").dispatch_event("click")


@pytest.mark.slow
def test_a_link_deals_chapter_6s_game(follow_link):
    link = "you=Sam&computer=Susan&rules=narrow&first=computer"
    game = follow_link(link, "big mouth", "hair partition")
    expect(status(game)).to_contain_text("Last chance!")
    assert hint(game).splitlines() == [
        "Hint: try “long hair?”. With your card, it wins 25.0% and “white hair?” wins 0%. "
        "(“white hair?” would be best if you ignored your card.)",
        "A face's tag is how you do if the computer holds it.",
    ]
    expect(game.locator(".hg-why")).to_contain_text("asks “white hair?”. Your card says yes, which leaves it with 1.")
    assert tags(game.locator(".hg-readers")) == {"Charles": "lose", "Peter": "lose", "Robert": "lose", "Susan": "win"}
    expect(game.locator(".hg-why .hg-portrait")).to_have_count(8)

    follow_hints(game)
    expect(status(game)).to_contain_text("You win! You got down to one face first. The computer's face was Susan.")
    expect(game.get_by_label("Review")).to_contain_text("Turn 3: you used your card well.")
    assert tags(game.locator(".hg-readers")) == {} and game.locator(".hg-why").is_hidden()

    game = follow_link(link, "big mouth", "hair partition", "white hair")
    expect(game.get_by_label("Review")).to_contain_text("Turn 3: well played, but your card offered more.")


@pytest.mark.slow
def test_a_link_sets_only_the_first_deal_and_only_what_it_can(follow_link):
    game = follow_link("you=Sam&computer=Nobody&rules=constructor&first=")
    expect(status(game)).to_contain_text("You hold Sam")
    assert [menu.input_value() for menu in game.locator("label select").all()] == ["guess", "reader"]
    game.page.evaluate("Math.random = () => 0")
    button(game, "New game").click()
    expect(status(game)).to_contain_text("You hold Alex")


@pytest.mark.slow
def test_an_even_split_is_given_its_small_cost_apart_from_the_cards_bonus(follow_link):
    game = follow_link("you=Alfred&computer=Alex&first=computer", "big mouth", "facial hair")
    follow_hints(game)
    assert game.locator(".hg-verdict").first.inner_text().splitlines() == [
        "Turn 2: the most even split, but another wins more. With 10 faces against 9, you chose “facial hair?”.",
        "Ignoring your card, “hair partition?” wins 54.4% and “facial hair?” wins 53.3%.",
        "With your card, “hair partition?” wins 51.7% and “facial hair?” wins 40.0%.",
    ]


@pytest.mark.slow
def test_a_sure_win_shows_every_face_as_won(follow_link):
    game = follow_link("you=Bernard&computer=Alex&rules=narrow", "big mouth")
    assert "it wins 100%" in hint(game)
    assert list(tags(game.locator(".hg-readers")).values()) == ["win"] * 10


@pytest.mark.slow
def test_a_lopsided_hint_shows_what_its_small_side_gains(follow_link):
    game = follow_link("you=Alex&computer=Anne")
    follow_hints(game, until=".hg-table:has(.hg-faces :text('Your board: 4 left'))")
    assert "try “curly hair?”" in hint(game)
    lopsided, even = game.locator(".hg-evidence").all()
    expect(lopsided).to_contain_text("After a no, the computer names 1 of its 3 faces.")
    assert tags(even) == dict.fromkeys(["Anne", "Frans", "Joe", "Paul"], "50.0%")
    assert tags(lopsided) == tags(even) | {"Paul": "66.7%"}


def test_a_board_of_more_faces_than_a_number_has_bits(show):
    game = show(duel_game(make_board([[face >> bit & 1 for bit in range(6)] for face in range(64)]), rules="narrow"))
    hint(game)
    assert list(tags(game.locator(".hg-readers")).values()) == ["win"] * 64  # every face takes six questions
    follow_hints(game)
    expect(status(game)).to_contain_text("You win!")


def test_the_duel_starts_under_the_rules_given(show):
    game = show(duel_game(BOARDS["ordered"], rules="Narrow"))
    expect(game.get_by_label("Rules")).to_have_value("narrow")
    expect(button(game, "Name it")).to_be_hidden()
    game.locator(".hg-readers .hg-card").first.click()
    expect(game.locator(".hg-readers .hg-chosen")).to_have_count(0)


def test_only_a_standing_face_can_be_picked(show):
    game = show(duel_game(BOARDS["ordered"]))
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
    game = show(duel_game(BOARDS["ordered"]))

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
    game = show(duel_game(BOARDS["ordered"]))
    game.get_by_role("button", name="q6?").click()
    game.get_by_label("Rules").select_option("narrow")
    game.locator(".hg-ask[aria-disabled=false]").first.click()
    assert game.get_by_label("Rules").input_value() == "guess" and button(game, "Drop it").is_hidden()
