"""Play the duel in Chromium. Check the computer against `halving.duel`, and the advice against tools/own_card.py."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

import halving
import own_card
from halving._games.packing import SCRIPTS, source
from support.bare_page import duel_game, html
from support.boards import make_board, random_board, yes_sets
from support.players import button, needs_browser

pytestmark = needs_browser
NAME = "name a face"
ROUNDING = 1e-9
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
        return {chance: text(".hg-chance")[0], task, hint: text(".hg-hint")[0], boards, buttons: text(".hg-ask")};
    }
"""

# A reader who halves, or presses any question, useful or not, and sometimes names a face early.
PLAY_DUELS = """(root, [rules, starter, games]) => Array.from({length: games}, (_, game) => { HANDS
    const any = (items) => items[Math.floor(Math.random() * items.length)];
    const views = [];
    root.style.display = "none"; // so that a hint has nothing to lay out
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
    root.style.display = "";
    return [text(".hg-held .hg-name")[0], text(".hg-history > div"), [...views], text(".hg-news")[0], text(".hg-review > div")];
})""".replace("HANDS", HANDS)  # noqa: E501


class Referee:
    """What Python says of one board under one rule set."""

    def __init__(self, board, rules):
        self.names, self.rules, self.says_yes = board.names, rules, yes_sets(board)
        self.game = halving.duel(board, rules=rules)
        self.their_turn = own_card.best_reply(board, rules)[1]


class Turn:
    """A position, for the player to move. `unseen` is each move's chance if they ignore their card."""

    def __init__(self, referee, mine, theirs, card=None):
        self.mine, self.theirs, self.referee, self.card = mine, theirs, referee, card
        self.moves = self.unseen = referee.game.moves(mine, theirs)
        self.sides = {q: (mine & yes, mine - yes) for q, yes in referee.says_yes.items() if q in self.unseen}
        self.smaller = {move: min(map(len, self.sides.get(move, [()]))) for move in self.unseen}
        if card:
            wins = {q: sum(referee.their_turn(card, side, theirs) for side in both) for q, both in self.sides.items()}
            self.moves = {move: round(wins.get(move, 1) / len(mine), 12) for move in self.unseen}
        self.best = max(self.moves, key=lambda move: (self.moves[move], self.smaller[move]))
        self.halving = max(self.moves, key=lambda move: (self.smaller[move], self.moves[move]))
        self.chance = self.moves[self.best]

    def split(self, question):
        return "({} yes, {} no)".format(*map(len, self.sides[question]))

    def described(self, move):
        return f"naming a face (1 in {len(self.mine)})" if move == NAME else f"“{move}?” {self.split(move)}"

    def is_threatened(self):
        """Tell whether the computer's next question singles out the card, whatever the reader asks."""
        boards = {side for both in self.sides.values() for side in both if len(side) > 1 < len(self.theirs)}
        asked = {self.referee.says_yes[self.referee.game.best_move(self.theirs, board)] for board in boards}
        return {self.theirs & yes if self.card in yes else self.theirs - yes for yes in asked} == {
            frozenset([self.card])
        }


def quotes(text, *chances):
    """Tell whether a text's percentages are these chances, rounded, and differ wherever the chances do."""
    shown = [float(number) / 100 for number in re.findall(r"([\d.]+)%", text)]
    near = all(abs(a - b) <= 0.0005 + ROUNDING for a, b in zip(shown, chances, strict=True))
    return near and len(set(shown)) == len(set(chances))


REASONS = ["too late", "time to ask", "had to gamble", "gamble now", "guesses first", "more even", "amble on a"]
REASONS += ["steers it", "easier to sort", "last question", "finish first"]


def check_reason(text, turn, other):
    """Check the reason given for the best move rather than another, and return it."""
    (reason,) = [reason for reason in REASONS if reason in text]
    evener = turn.smaller[turn.best] - turn.smaller[other]
    assert (reason == "too late") == (len(turn.theirs) == 1) and (reason == "time to ask") == (other == NAME)
    if NAME not in (turn.best, other):
        assert turn.is_threatened() == (reason in ["had to gamble", "gamble now", "guesses first", "last question"])
    if reason == "amble on a":
        hope = turn.sides[turn.best]["amble on a no" in text]
        assert evener < 0 and len(hope) == turn.smaller[turn.best]
        turns = 1 if "on its next turn" in text else int(re.search(r"in (\d+) turns", text)[1])
        assert len(turn.mine) > 2**turns
    assert reason != "more even" or evener > 0 or other == turn.best
    assert reason != "finish first" or turn.chance == 1
    return reason


def check_view(view, turn, opening):
    """Check what the reader saw before a move, and return the kind of hint."""
    hint, task = view["hint"], view["task"]
    assert list(map(set, view["boards"])) == [turn.mine, turn.theirs] and quotes(view["chance"], turn.chance)
    counts = {q: len(turn.sides[q][0]) if q in turn.sides else "" for q in turn.referee.says_yes}
    assert view["buttons"] == [f"{question}? {count}" for question, count in counts.items()]
    last_chance = turn.referee.rules == "narrow" and turn.is_threatened() and turn.chance > 0
    assert task.startswith("Last chance!") == last_chance == ("must gamble now" in hint)
    assert task.startswith("Name a face now!") == (len(turn.theirs) == 1 < len(turn.mine))
    assert task.startswith("No question can win") == (turn.chance == 0) == ("this game is lost" in hint)
    if turn.chance == 0:
        return "lost"
    assert "perhaps the same one" in task if opening else quotes(task, turn.chance)
    if turn.best == NAME:
        assert f"name a face: 1 in {len(turn.mine)} " in hint and len(turn.theirs) == 1
        return "name"
    assert f"ask {turn.described(turn.best)}." in hint
    if turn.best != turn.halving and not last_chance:
        assert f"most even split {turn.split(turn.halving)}" in hint
        assert quotes(hint, turn.chance, turn.moves[turn.halving])
    return check_reason(hint, turn, turn.halving)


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


def check_review(review, played, winner):
    """Yield each kind of verdict and reason that it gave."""
    *lines, rule = review
    assert rule.startswith("Rule of thumb")
    mistakes = [(n, turn, move) for n, (turn, move) in enumerate(played, 1) if turn.moves[move] < turn.chance]
    if not mistakes:
        assert lines == [f"You made no mistake{'' if winner == 'reader' else ', so this loss was bad luck'}."]
        yield f"no mistake, and the {winner} wins"
        return
    for line, (number, turn, move) in zip(lines, mistakes, strict=True):
        chance = turn.moves[move]
        if all(turn.unseen[better] <= turn.unseen[move] for better in turn.moves if turn.moves[better] > chance):
            verdict = "halving was " * (turn.smaller[move] == turn.smaller[turn.halving]) + "a fair try"
        else:
            verdict = "a blunder" if chance == 0 or turn.chance - chance > 0.1 - ROUNDING else "a slip"
        faces = f"You had {len(turn.mine)} faces and the computer had {len(turn.theirs)}"
        assert line.startswith(f"Turn {number}: {verdict}. {faces}. Your choice, {turn.described(move)},")
        assert quotes(line, turn.chance, chance) and turn.described(turn.best) in line.partition("%.")[2]
        yield from (verdict, check_reason(line, turn, move))


def replay(referee, starter, record):
    """Check one game's every move, answer, board, chance, hint and verdict, and return what happened in it."""
    held, lines, views, ending, review = record
    targets = {"reader": re.search(r"face was (\w+)", ending)[1], "computer": held}
    assert ("the same as yours" in ending) == (targets["reader"] == held)
    left = dict.fromkeys(targets, frozenset(referee.names))
    player, other = sorted(targets, key=lambda player: player != starter)
    winner, played, events = None, [], []
    for number, line in enumerate(lines):
        assert winner is None and line.startswith("You" if player == "reader" else "The computer")
        turn = Turn(referee, left[player], left[other], held if player == "reader" else None)
        asked = re.search(r": (.*)\? (Yes|No), which leaves (\d+)", line)
        move = asked[1] if asked else NAME
        if player == "computer":
            events.append(check_computer(line, turn, move))
        else:
            events.append(check_view(views[number], turn, opening=not played))
            played.append((turn, move))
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
    return [*events, *check_review(review, played, winner), winner]


def test_every_move_and_all_advice_against_an_independent_calculation(show):
    seen = set()
    for board in BOARDS.values():
        game, events = show(duel_game(board)), Counter()
        for rules in "guess", "narrow":
            referee = Referee(board, rules)
            for starter in "reader", "computer":
                for record in game.evaluate(PLAY_DUELS, [rules, starter, 16]):
                    events.update(replay(referee, starter, record))
        expect(game).to_contain_text(f"You {events['reader']}, the computer {events['computer']}")
        seen |= set(events)
    assert seen >= {
        *REASONS,
        *("lost", "name", "uneven question", "gamble: Wrong."),  # a computer that peeked is never wrong
        *("a slip", "a blunder", "a fair try", "halving was a fair try"),
        *("no mistake, and the reader wins", "no mistake, and the computer wins"),
    }


def deal(game, classic, rules, starter, cards, questions):
    """Deal the reader's card and the computer's, ask some questions, and return what the reader then sees."""
    script = """(root, [rules, starter, seats, questions]) => { HANDS
        let drawn = 0;
        Math.random = () => (seats[drawn++ % 2] + 0.5) / 24;
        choose("Rules", rules);
        choose("Who starts", starter);
        press(all(".hg-history > [data-player=reader]").length && !root.hasAttribute("data-over") ? "Drop it" : "New game");
        for (const question of questions) press(`${question}?`);
        return root.hasAttribute("data-over") ? text(".hg-review > div") : look();
    }""".replace("HANDS", HANDS)  # noqa: E501
    return game.evaluate(script, [rules, starter, [classic.names.index(card) for card in cards], questions])


def test_four_deals_in_which_the_card_matters(show, classic):
    game, opening = show(duel_game(classic)), ["big mouth", "hair partition"]

    view = deal(game, classic, "narrow", "computer", ["Sam", "Susan"], opening)
    assert (
        view["hint"]
        == "Hint: ask “long hair?” (1 yes, 3 no). It will know your face next turn, so you must gamble now."
    )
    assert view["task"].startswith("Last chance!") and quotes(view["chance"], 0.25)
    halved = deal(game, classic, "narrow", "computer", ["Sam", "Susan"], [*opening, "white hair"])[-2]
    assert halved.startswith("Turn 3: halving was a fair try.") and quotes(halved, 0.25, 0)
    assert "Turn 3" not in str(deal(game, classic, "narrow", "computer", ["Sam", "Susan"], [*opening, "long hair"]))

    view = deal(game, classic, "guess", "reader", ["Bill", "Alex"], ["curly hair", "hair partition"])
    assert "“black hair?”" in view["hint"] and quotes(view["chance"], 0.592) and quotes(view["hint"], 0.592, 0.396)

    view = deal(game, classic, "narrow", "reader", ["Bill", "Charles"], opening)
    assert quotes(view["chance"], 0.5)

    view = deal(game, classic, "narrow", "reader", ["Claire", "Alex"], ["big mouth", "facial hair", "curly hair"])
    assert quotes(view["chance"], 1 / 3)


# Without the page, and keeping each card's best reply from one deal to the next. A reader follows every hint.
FOLLOW_THE_HINTS = """({books, questions, cards}, rules, rivals) => {
    const [texts, faces] = [questions.map(({text}) => text), cards.length];
    const positions = findPositions(faces, questions.map(({yes}) => BigInt(yes)));
    const [playbook, advise, work] = [openPlaybook(positions, books[rules], rules), coach(texts), bestReply];
    const [promised, won, reviews] = [{reader: 0, computer: 0}, {reader: 0, computer: 0}, new Set()];
    for (let held = 0; held < faces; held++) {
        const reply = work(playbook, held);
        bestReply = () => reply;
        for (const starter of ["reader", "computer"]) {
            for (let rival = 0; rival < rivals; rival++) {
                const seats = [held, (held * rivals + rival) % faces];
                anyOf = (items) => seats.shift() ?? items[0];
                const match = new Match(playbook, starter);
                if (rival === 0) promised[starter] += faces * match.outlook().best.chance;
                while (!match.winner) {
                    const hint = advise.hint(match);
                    const advised = hint.includes("is lost") ? texts[match.outlook().best.move] : /“(.*)”/.exec(hint)?.[1];
                    match.play(texts.indexOf(advised), match.standing("reader")[0]);
                }
                won[starter] += match.winner === "reader";
                reviews.add(advise.review(match)[0].textContent);
            }
        }
    }
    return [Object.values(promised), Object.values(won), [...reviews]];
}"""  # noqa: E501


def follow_the_hints(tab, board, rules, rivals):
    """Play each card against some of the computer's. Return the deals promised and won, first and second."""
    data = re.search(r"duelGame, (.*)\);\n", html(duel_game(board)))[1]
    scripts = "\n".join(source(f"{name}.js") for name in SCRIPTS["duel"])
    promised, won, reviews = tab.evaluate(
        f"() => {{ {scripts}; return ({FOLLOW_THE_HINTS})({data}, '{rules}', {rivals}) }}"
    )
    assert set(reviews) <= {"You made no mistake.", "You made no mistake, so this loss was bad luck."}
    return promised, won


@pytest.mark.parametrize("rules", ["guess", "narrow"])
def test_the_chances_add_up_to_the_manuals_rows_and_a_follower_of_hints_makes_no_mistake(tab, classic, rules):
    promised, _ = follow_the_hints(tab, classic, rules, rivals=1)
    row = " | ".join(f"{deals:.6g} = {deals / 576:.1%}" for deals in promised)
    assert f"| {rules} | Plays `best_move` | {row} |" in own_card.PAGE.read_text(encoding="utf-8")


def test_the_hints_win_as_many_deals_as_the_chances_promise(tab):
    promised, won = follow_the_hints(tab, BOARDS["random"], "narrow", rivals=13)
    assert promised == pytest.approx(won) and tuple(won) == own_card.deals_won(BOARDS["random"], "narrow", varies=False)


def test_a_board_of_more_faces_than_a_number_has_bits(tab):
    board = make_board([[face >> bit & 1 for bit in range(6)] for face in range(64)])
    assert follow_the_hints(tab, board, "narrow", rivals=1)[1] == [64, 0]  # every face takes six questions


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
