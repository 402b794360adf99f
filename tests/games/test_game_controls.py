"""The games under real hands: Back, double clicks, the keyboard, and a phone's screen."""

import pytest
from PIL import Image
from playwright.sync_api import expect

import halving
from halving import widgets
from support.bare_page import SEEDED, duel_game, html
from support.boards import make_board
from support.players import button, needs_browser, status

pytestmark = needs_browser
PHONE = {"width": 390, "height": 664}
LADDER = make_board([[face > question for question in range(7)] for face in range(8)])
SETTINGS = "all => all.map((control) => control.type === 'checkbox' ? control.checked : control.value)"


def on_a_phone(tab, *games, top):
    page = tab.context.browser.new_page(viewport=PHONE, is_mobile=True, has_touch=True, reduced_motion="reduce")
    page.set_content(
        f"<!doctype html><meta name=viewport content='width=device-width'><script>{SEEDED}</script>"
        f"<body style='margin: {top}px 16px; font-family: Helvetica, Arial, sans-serif'>{''.join(map(html, games))}"
    )
    return page


@pytest.fixture(scope="module")
def phone(tab, classic):
    """The classic duel on a touch screen, with the site's margins and type, and 90 pixels above for its header.

    A number game lies below it.
    """
    page = on_a_phone(tab, duel_game(classic), widgets.number_game(100), top=90)
    yield page.locator("[data-game=duel]")
    page.close()


def test_after_back_the_controls_and_the_games_agree(tab, classic, tmp_path):
    hats = classic.after({"hat": True})
    games = duel_game(LADDER), widgets.face_game(hats), widgets.opening_explorer(LADDER), widgets.size_explorer()
    page = "<!doctype html><meta charset=utf-8><a href=next.html>Next</a>" + "".join(map(html, games))
    (tmp_path / "games.html").write_text(page, "utf-8")
    (tmp_path / "next.html").write_text("<!doctype html><title>Next</title>", "utf-8")
    tab.goto((tmp_path / "games.html").as_uri())
    controls = tab.locator("select, input")
    at_first = controls.evaluate_all(SETTINGS)
    for menus in "label select", ".hg-actions select":  # the face to name comes last, since a new game would clear it
        for menu in tab.locator(menus).all():
            menu.select_option(index=1, force=True)
    tab.get_by_role("checkbox").check()
    tab.get_by_role("slider").press("End")
    assert sum(old != new for old, new in zip(at_first, controls.evaluate_all(SETTINGS), strict=True)) >= 6
    tab.get_by_role("link").click()
    expect(tab).to_have_title("Next")
    tab.go_back()
    tab.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")  # controls are restored late
    assert controls.evaluate_all(SETTINGS) == at_first
    assert tab.locator(".hg-with-words").count() == 0 and button(tab, "Name it").is_visible()


def test_a_double_click_or_a_held_key_answers_once(show):
    number, face, duel = show(widgets.number_game(100), widgets.face_game(LADDER), duel_game(LADDER)).all()
    button(number, "Lower").dblclick()
    assert status(number).inner_text().endswith("Is it 25?")
    for _ in range(3):
        number.page.keyboard.down("Enter")
    number.page.keyboard.up("Enter")
    assert status(number).inner_text().endswith("Is it 12?")
    button(face, "No").dblclick()
    assert status(face).inner_text().startswith("Question 2")

    duel.get_by_role("button", name="q3?").click()
    button(duel, "New game").dblclick()  # its second click lands on a button that was not there
    assert button(duel, "Keep playing").is_visible()


def test_a_double_tap_answers_once(phone):
    game = phone.page.locator("[data-game=number]")
    tap = """(button, times) => times.forEach((time) => {
        const tap = new MouseEvent("click", {detail: 1});
        button.dispatchEvent(Object.defineProperty(tap, "timeStamp", {value: time}));
    })"""  # as on a touch screen that does not count its taps
    button(game, "Lower").evaluate(tap, [1000, 1200, 2000])
    assert status(game).inner_text().endswith("Is it 12?")


# Play at random, and after each step list what is out of sight or cut off, and whether a button has moved.
# At the end of a game, no menu may lie where a button was, under a second tap.
FAULTS = """(root, games) => {
    const all = (selector) => [...root.querySelectorAll(selector)].filter((part) => part.offsetParent);
    const press = (label) => all("button").find((button) => button.textContent === label).click();
    const places = () => JSON.stringify(all("button").map((button) => button.getBoundingClientRect()));
    const faults = new Set();
    scrollTo(0, 0);
    const start = places();
    function look() {
        for (const part of all(".hg-held, .hg-board, .hg-news, button, :is(.hg-actions, .hg-rules) select")) {
            const {top, bottom, right} = part.getBoundingClientRect();
            const cut = part.matches(".hg-news") && part.scrollHeight > part.clientHeight;
            if (top < 0 || bottom > innerHeight || right > innerWidth || cut) faults.add(part.textContent);
        }
        if (!root.hasAttribute("data-over") && places() !== start) faults.add("a button moved");
    }
    for (let game = 0; game < games; game++) {
        while (!root.hasAttribute("data-over")) {
            look();
            press("Hint");
            look();
            const useful = all(".hg-ask[aria-disabled=false]");
            if (useful.length > 0) useful[Math.floor(Math.random() * useful.length)].click();
            else press("Name it");
        }
        look();
        for (const {x, y, width, height} of JSON.parse(start)) {
            if (document.elementFromPoint(x + width / 2, y + height / 2)?.closest("label, summary")) faults.add("a menu moved up");
        }
        press("New game");
    }
    return [...faults];
}"""  # noqa: E501


def test_every_turn_fits_a_phone(phone):
    for rules, starter in ("narrow", "computer"), ("guess", "reader"):
        phone.get_by_label("Rules").select_option(rules)
        expect(phone.get_by_label("Rules").locator(":checked")).to_contain_text(" of 2")
        phone.get_by_label("Who starts").select_option(starter)
        assert phone.evaluate(FAULTS, 1) == []
    phone.get_by_label("Describe in words").check()
    assert phone.evaluate(FAULTS, 1) == []
    phone.get_by_label("Describe in words").uncheck()


def test_every_card_lists_its_features_on_a_phone_and_leaves_the_questions_in_sight(phone, classic):
    deal = """(root, seat) => {
        const random = Math.random;
        Math.random = () => (seat + 0.5) / 24;
        [...root.querySelectorAll("button")].find((button) => button.textContent === "Drop it").click();
        Math.random = random;
        scrollTo(0, 0);
        return [root.querySelector(".hg-held").innerText, root.querySelector(".hg-questions").getBoundingClientRect()];
    }"""
    for seat, (name, answers) in enumerate(classic.to_frame().iterrows()):
        card, questions = phone.evaluate(deal, seat)
        assert card == name + "".join(answers.index[answers])  # the punctuation between them is the style's
        assert questions["bottom"] <= PHONE["height"]


@pytest.mark.parametrize("pictured", [False, True])
@pytest.mark.slow
def test_chapter_8s_duel_fits_a_phone(tab, tmp_path, pictured):
    board = halving.read_board(halving.locate("example_board.csv"))
    if pictured:
        for name in board.names:
            Image.new("RGB", (60, 80), "teal").save(tmp_path / f"{name}.png")
        board = board.with_pictures(tmp_path)
    page = on_a_phone(tab, duel_game(board), top=48)  # under the site's header
    assert page.locator(".halving-game").evaluate(FAULTS, 3) == []
    page.close()


def test_words_leave_the_questions_in_sight_on_a_laptop(phone):
    phone.page.set_viewport_size({"width": 1366, "height": 768 + 90})  # which has no header above the game
    phone.get_by_label("Describe in words").check()
    phone.page.evaluate("scrollTo(0, 0)")
    expect(phone.locator(".hg-ask").last).to_be_in_viewport(ratio=1)
    phone.get_by_label("Describe in words").uncheck()
    phone.page.set_viewport_size(PHONE)


def test_tapping_a_face_does_not_scroll(phone):
    phone.page.set_viewport_size(PHONE | {"height": 400})  # "Name it" is out of sight
    phone.page.evaluate("scrollTo(0, 0)")
    phone.locator(".hg-readers .hg-card").first.tap()
    expect(button(phone, "Name it")).to_be_focused()
    assert phone.page.evaluate("scrollY") == 0
    phone.page.set_viewport_size(PHONE)


@pytest.mark.usefixtures("tab")  # to share the solved duel
def test_the_classic_games_are_small(classic):
    games = duel_game(classic), widgets.face_game(classic), widgets.opening_explorer(classic)
    assert max(len(html(game).encode()) for game in games) < 150_000


def test_the_keyboard_keeps_its_place(show):
    keyboard = (game := show(widgets.number_game(3))).page.keyboard
    button(game, "Lower").focus()
    for key in "Enter", "Tab", "Space":  # Lower is switched off by its own press
        keyboard.press(key)
    expect(status(game)).to_have_text("Your number is 1, found in 2 guesses.")
    expect(button(game, "Correct")).to_be_focused()

    game = show(duel_game(LADDER))
    question = game.get_by_role("button", name="q5?")
    question.focus()
    assert game.locator(".hg-lit .hg-name").all_inner_texts() == ["f6", "f7"]
    keyboard.press("Enter")
    expect(status(game)).to_contain_text("You ask: q5?")
    expect(question).to_be_focused()
    expect(question).to_have_attribute("aria-disabled", "true")
    expect(question).to_have_css("outline-style", "solid")
    expect(question).to_have_css("opacity", "1")  # or the ring would fade with the button
    game.get_by_label("Face to name").focus()
    for key in "ArrowDown", "Tab", "Enter":
        keyboard.press(key)
    expect(status(game)).to_contain_text("You name f")
    keyboard.press("Tab")
    expect(button(game, "New game")).to_be_focused()
