"""Guess my word."""

from importlib.resources import files

import pandas as pd
import pytest
from playwright.sync_api import expect

import halving
from halving import widgets
from halving._games.word import familiar_words
from halving.search.words import alphabetical
from support.bare_page import html
from support.players import button, guess, guess_all, is_over, needs_browser, play_word

SEVEN = ["apple", "melon", "mango", "peach", "lemon", "maple", "grape"]


def think_of(game, place):
    """Start a game whose secret has this place in the list, by making the page draw that number."""
    draw = """(place) => {
        const parts = [0, 0, 0, 0, place];  // of 16 bits each
        Math.random = () => parts.shift() / 2 ** 16;
    }"""
    game.page.evaluate(draw, place)
    button(game, "New game").press("Enter")


def test_the_secrets_are_screened_and_the_game_is_small():
    screened = pd.read_csv(files("halving") / "data/five_letter_words.csv", keep_default_na=False)
    common_and_polite = screened.query("weight == weight.max() and probe == 1")["word"]
    assert len(set(familiar_words())) == 1000
    assert set(familiar_words()) <= set(common_and_polite)
    assert len(html(widgets.word_game()).encode()) < 50_000


def test_words_come_in_any_collection():
    collections = [SEVEN, set(SEVEN), iter(SEVEN), dict.fromkeys(SEVEN, 3), pd.Series(SEVEN)]
    assert len({repr(widgets.word_game(words=words)) for words in collections}) == 1


@needs_browser
def test_the_hints_play_bisections_game(show):
    game = show(widgets.word_game())
    closing = play_word(game)
    guesses = tuple(game.locator(".hg-label").all_text_contents())
    assert guesses == halving.word_search(familiar_words(), strategy="bisect").path(guesses[-1])
    assert closing == f"Yes, it is {guesses[-1]}! You took {len(guesses)} guesses. So did bisection."


@needs_browser
def test_the_bounds_close_in(show):
    game = show(widgets.word_game(words=SEVEN))
    think_of(game, 3)  # mango
    assert guess_all(game, ["Kiwi", "mat", "ma"]) == [
        "My word is after “kiwi”. Guess 1 ruled out 2 of the 7 words left.",
        "My word is before “mat”. Guess 2 ruled out 2 of the 5 words left.",
        "My word is after “ma”. Guess 3 ruled out 1 of the 3 words left.",
    ]
    assert "ruled out none of the 2 words" in guess(game, "mad")
    assert "already knew that it is after “mad”." in guess(game, "mab")
    assert "already knew that it is before “mat”." in guess(game, "zoo")
    assert game.locator(".hg-fence b").all_inner_texts() == ["mad", "mat"]
    assert game.locator(".hg-secret > div").all_inner_texts() == list("ma???")
    assert "mango" not in game.text_content()
    assert guess(game, " MANGO ") == "Yes, it is mango! You took 7 guesses. Bisection takes 1."


@needs_browser
def test_text_that_is_no_word_costs_no_turn(show):
    game = show(widgets.word_game())
    for reply in guess_all(game, ["", "  ", "42", "two words", "what?", "-", "<b>", "🙂"]):
        assert reply.startswith("That costs you no turn.")
    guess_all(game, ["don’t", "x-ray", "Éclair"])
    assert game.locator(".hg-label").all_text_contents() == ["don't", "x-ray", "éclair"]


@needs_browser
@pytest.mark.parametrize("misses", [0, 1, 5])
def test_the_game_is_a_point_on_the_ecdf(show, misses):
    game = show(widgets.word_game(words=SEVEN))
    think_of(game, 0)
    guess_all(game, ["zoo"] * misses + ["apple"])
    chart = """(svg) => {
        const {cx, cy} = svg.querySelector(".hg-you");
        const rules = [...svg.querySelectorAll(".hg-rule")].map((line) => line.y1.baseVal.value);
        const tick = [...svg.querySelectorAll("text")].find((text) => text.x.baseVal[0].value === cx.baseVal.value
            && /^\\d+$/.test(text.textContent));
        return [Number(tick.textContent), (rules[0] - cy.baseVal.value) / (rules[0] - rules.at(-1))];
    }"""
    found = sum(length <= misses + 1 for length in halving.search_lengths(7))
    assert game.locator("svg").evaluate(chart) == pytest.approx([misses + 1, found / 7])
    expect(game).to_contain_text(f"finds {found} of my 7 words" if found < 7 else "finds every word")


@needs_browser
def test_a_readers_own_words_keep_the_books_order_and_stay_text(show):
    words = ["Zoë", "zoo", "café", "cafe", "Straße", "strata", "ice cream", "R2D2", "</script><img>", "李娜", "éclair"]
    game = show(widgets.word_game(words=[*words, "ZOO"]))
    ordered = sorted(words, key=alphabetical)
    expect(game).to_contain_text("11 words left")
    for place, secret in enumerate(ordered):
        think_of(game, place)
        others = [word for word in ordered if word != secret]
        replies = [reply.split()[3] for reply in guess_all(game, [*others, secret])[:-1]]
        assert replies == ["after"] * place + ["before"] * (len(others) - place)
        assert is_over(game)
    assert game.locator("img").count() == 0

    think_of(game, ordered.index("éclair"))
    assert guess(game, "eclair").startswith("Yes, it is éclair!")
