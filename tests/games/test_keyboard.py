"""Every game that ends, played by keyboard alone."""

import io

import pytest
from PIL import Image

from halving import widgets
from support.boards import make_board
from support.players import button, guess_all, is_over, needs_browser

pytestmark = needs_browser
PAIR = make_board([[0], [1]])


def finish_duel(game):
    game.locator(".hg-ask").press("Enter")
    if not is_over(game):
        button(game, "Name it").press("Enter")


ENDINGS = {
    "guessing": (lambda: widgets.guessing_game(1), lambda game: guess_all(game, [1])),
    "word": (lambda: widgets.word_game(words=["oak"]), lambda game: guess_all(game, ["oak"])),
    "number": (widgets.number_game, lambda game: button(game, "Correct").press("Enter")),
    "face": (lambda: widgets.face_game(PAIR), lambda game: button(game, "Yes").press("Enter")),
    "duel": (lambda: widgets.duel_game(PAIR), finish_duel),
}


@pytest.mark.parametrize("kind", ENDINGS)
def test_at_the_end_tab_reaches_the_button_that_starts_again(show, kind):
    make, finish = ENDINGS[kind]
    game = show(make())
    finish(game)
    assert is_over(game)

    focused = game.locator(":focus")
    for _ in range(4):
        assert focused.count() == 1
        if focused.text_content() in ("New game", "Restart"):
            break
        game.page.keyboard.press("Tab")
    game.page.keyboard.press("Enter")
    assert not is_over(game)


def test_the_focus_ring_stays_bright_on_a_button_that_is_off(show):
    game = show(widgets.number_game())
    correct = button(game, "Correct")
    correct.press("Enter")
    assert correct.get_attribute("aria-disabled") == "true"

    place = correct.bounding_box()
    above = {"x": place["x"] + 20, "y": place["y"] - 5, "width": 1, "height": 4}
    ring = Image.open(io.BytesIO(game.page.screenshot(clip=above)))
    darkest, _ = ring.convert("L").getextrema()
    assert darkest < 140  # on white, where a faded ring is over 200
