"""Play the games in Chromium, on a bare page with no kernel."""

import re

import pytest
from playwright.sync_api import expect

import halving
from halving import widgets
from support.bare_page import html
from support.boards import make_board
from support.players import button, is_over, needs_browser, play_all, play_face, play_number, status
from support.tutorial import NOTEBOOKS

pytestmark = needs_browser
SMALL = make_board([[0, 0, 1], [0, 1, 0], [1, 0, 0], [1, 1, 0], [1, 1, 1]])


def answer_all(game, routes):
    """Press each route's buttons after a restart, far faster than real clicks, and return the last prompts."""
    script = """(root, routes) => routes.map((route) => {
        root.style.display = "none"; // so that there is nothing to lay out
        for (const label of ["Restart", ...route]) {
            [...root.querySelectorAll("button")].find((button) => button.textContent === label).click();
        }
        return root.querySelector("[role=status]").textContent;
    })"""
    return game.evaluate(script, routes)


@pytest.mark.parametrize("size", [1, 2, 20, 2**64 + 1])
def test_the_number_game_finds_every_secret(show, size):
    secrets = range(1, size + 1) if size < 100 else [2**53 + 1, size]
    routes = []
    for secret in secrets:
        misses = halving.search_path(size, secret)[:-1]
        routes.append([*("Lower" if secret < miss else "Higher" for miss in misses), "Correct"])
    assert answer_all(show(widgets.number_game(size)), routes) == [
        f"Your number is {secret:,}, found in {len(route)} guess{'es' * (len(route) > 1)}."
        for secret, route in zip(secrets, routes, strict=True)
    ]


def test_undo_and_impossible_answers(show):
    start = "Think of a number from 1 to 3. Is it 2?"
    lower = "Think of a number from 1 to 3. Is it 1?"
    prompts = {
        (): start,
        ("Lower", "Undo"): start,
        ("Correct", "Lower"): "Your number is 2, found in 1 guess.",
        ("Lower", "Correct", "Undo"): lower,
        ("Lower", "Lower", "Higher"): "No number from 1 to 3 is lower than 1 (answer 2).",
        ("Higher", "Higher"): "No number from 1 to 3 is higher than 3 (answer 2).",
        ("Lower", "Lower", "Undo answer 2"): lower,
        ("Lower", "Higher", "Undo answer 1"): start,
    }
    assert answer_all(show(widgets.number_game(3)), [list(route) for route in prompts]) == list(prompts.values())


def test_the_number_game_says_which_answers_conflict(show):
    game = show(widgets.number_game(1_000_000))
    button(game, "Lower").press("Enter")
    button(game, "Higher").press("Enter")  # the slip: the reader's number is 37
    while not is_over(game):
        button(game, "Lower").press("Enter")
    conflict = "no whole number is higher than 250,000 (answer 2) and lower than 250,001 (answer 19)."
    assert status(game).inner_text() == f"Two answers conflict: {conflict}"
    assert game.locator(".hg-suspect b").all_inner_texts() == ["Higher", "Lower"]

    button(game, "Undo answer 2").click()
    assert status(game).inner_text().endswith("Is it 250,000?")
    assert game.locator(":focus").inner_text() == "Lower"
    assert game.locator(".hg-suspect").count() == 0


def test_the_face_game_finds_the_slip_for_every_other_face(show, classic):
    tree = halving.greedy_tree(classic, first="glasses")
    game = show(widgets.face_game(classic, tree=tree))
    routes = {name: re.findall(r"(\w[\w ]*\?) (yes|no)", route) for name, route in tree.to_frame()["route"].items()}
    for _, answer in routes["Sam"]:
        button(game, answer.title()).press("Enter")
    button(game, "Not yours?").click()
    menu = game.get_by_label("Yours was")
    expect(menu).to_be_focused()
    pick_each = """(menu) => [...menu.options].slice(1).map((option) => {
        option.selected = true;
        menu.dispatchEvent(new Event("change"));
        return [option.text, menu.closest(".halving-game").querySelector("[role=status]").textContent];
    })"""
    said = dict(menu.evaluate(pick_each))
    assert set(said) == set(classic.names) - {"Sam"}
    for name, words in said.items():
        slip = next(turn for turn, step in enumerate(routes[name]) if step != routes["Sam"][turn])
        question, given = routes["Sam"][slip]
        right = routes[name][slip][1]
        assert words == f"You said {given} to question {slip + 1}, “{question}” For {name} the answer is {right}."

    menu.select_option(label="Alex")
    button(game, "Undo answer 1").click()
    assert status(game).inner_text().endswith("Question 1: glasses?")
    assert game.locator(".hg-down").count() == 0


@pytest.mark.parametrize("weights", [{}, {"Anita": 50, "Tom": 0}])
def test_the_face_game_finds_every_face(show, classic, weights):
    board = classic.weighted(weights) if weights else classic
    game = show(widgets.face_game(board))
    tree = halving.optimal_tree(board)
    routes = [re.findall(r"\? (yes|no)", route) for route in tree.to_frame()["route"]]
    assert answer_all(game, [[*map(str.title, route), "Yes"] for route in routes]) == [
        f"Your face is {name}, found in {tree.depths[name]} question{'s' * (tree.depths[name] > 1)}."
        for name in tree.to_frame().index
    ]


def test_portraits_go_down_and_can_be_described(show, classic):
    game = show(widgets.face_game(classic, tree=halving.greedy_tree(classic, first="glasses")))
    assert game.locator("img").evaluate_all("all => all.map((image) => image.naturalWidth > 0)") == [True] * 24
    button(game, "Yes").click()
    standing = game.locator(".hg-card:not(.hg-down)")
    assert standing.all_inner_texts() == ["Claire", "Joe", "Paul", "Sam", "Tom"]
    game.get_by_label("Describe in words").check()
    lines = standing.nth(2).locator(".hg-name, .hg-words > div").filter(visible=True)
    assert lines.all_inner_texts() == ["Paul", "white hair", "glasses"]
    game.page.set_viewport_size({"width": 1280, "height": 740})
    sizes = lines.evaluate_all("all => all.map((line) => getComputedStyle(line).fontSize)")
    game.page.set_viewport_size({"width": 360, "height": 740})
    assert sizes == ["14px"] * 3  # on a laptop
    expect(game).to_contain_text("means a parting. “Hair stuff” means a bow")


def test_word_cards_settle_every_question(show):
    board = halving.read_board(NOTEBOOKS["08"].with_name("example_board.csv"))
    game = show(widgets.face_game(board, tree=halving.greedy_tree(board, first="age: at least 41")))
    assert game.locator("img").count() == 0
    for seat in 1, 2, 3:  # well over 41, under it, and under every threshold
        play_face(game, seat)
        button(game, "Restart").click()


def test_awkward_boards(show):
    assert "found in 0 questions" in play_face(show(widgets.face_game(make_board([[1]]))))
    assert "f1, found in 1 question." in play_face(show(widgets.face_game(make_board([[1], [1]]))), 1)
    expect(show(widgets.opening_explorer(make_board([[1], [1]])))).to_contain_text("No question splits this board")
    for rules in "guess", "narrow":
        game = show(widgets.duel_game(make_board([[1]]), rules))
        if rules == "guess":
            button(game, "Hint").click()
            expect(status(game)).to_contain_text("one face is left, so name it")
        assert play_all(game.page) == ["duel"] and "You win!" in status(game).inner_text()
        game.get_by_label("Who starts").select_option("computer")
        expect(status(game)).to_contain_text("The computer wins.")


def test_a_readers_text_stays_text(show):
    names = ["</script><img src=x>", "<!--<script>", "$x$ & 'y' \\u003c", "李\u2028娜 {0}", "W" * 80]
    board = halving.Board.from_frame(SMALL.to_frame().set_axis(names).set_axis(["<i>", '"</style>', "Q" * 80], axis=1))
    games = show(widgets.face_game(board), widgets.duel_game(board), widgets.opening_explorer(board))
    assert play_all(games.page) == ["face", "duel", "opening"]
    for game in games.all():
        assert set(game.locator(".hg-name").all_text_contents()) == set(board.names)
    assert games.page.locator("img").count() == 0


def test_the_same_game_twice_on_a_page(show):
    first, second = show(widgets.number_game(7), widgets.number_game(7)).all()
    play_number(first, 3)
    assert not is_over(second) and "in 1 guess" in play_number(second, 4)


def test_a_later_copy_leaves_a_game_in_play(show):
    game = show(widgets.number_game(7)).first
    play_number(game, 4)
    add = "html => document.body.append(document.createRange().createContextualFragment(html))"
    game.page.evaluate(add, html(widgets.number_game(7)))
    assert is_over(game) and game.page.get_by_role("status").count() == 2


def test_a_browser_without_recent_css_still_shows_the_games(show, tab):
    page = html(widgets.size_explorer()) + html(widgets.duel_game(SMALL))
    for feature in "color-mix", "container":
        page = page.replace(feature, f"unknown-{feature}")
    tab.set_content(f"<!doctype html>{page}")
    expect(tab.locator(".hg-curve").first).to_have_css("stroke", "rgb(11, 143, 220)")
    expect(tab.locator(".hg-ask").first).to_have_css("border-style", "solid")
    expect(tab.locator(".hg-table")).to_have_css("grid-template-columns", re.compile(r"^\S+$"))


def test_text_takes_a_dark_pages_colour(show):
    games = show(widgets.duel_game(SMALL), widgets.size_explorer(), style="background: #111; color: #eee")
    parts = games.locator("select, input[type=text], .hg-ask, .hg-name, .hg-news, text")
    colours = parts.evaluate_all("all => all.map((e) => getComputedStyle(e)[e.ownerSVGElement ? 'fill' : 'color'])")
    assert set(colours) == {"rgb(238, 238, 238)"}
