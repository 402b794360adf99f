"""What the games' functions return. test_games.py plays them."""

import re

import ipywidgets as ui
import pytest
from IPython.core.formatters import DisplayFormatter

import halving
from halving import widgets
from halving._games import packing, playbook
from support.boards import make_board, random_board

SMALL = make_board([[0, 0, 1], [0, 1, 0], [1, 0, 0], [1, 1, 0], [1, 1, 1]])
GAMES = {
    "guessing": widgets.guessing_game,
    "word": widgets.word_game,
    "number": widgets.number_game,
    "size": widgets.size_explorer,
    "face": lambda: widgets.face_game(SMALL),
    "opening": lambda: widgets.opening_explorer(SMALL),
    "duel": lambda: widgets.duel_game(SMALL),
}


def displayed(game):
    return DisplayFormatter().format(game)[0]


@pytest.mark.parametrize("kind", GAMES)
def test_alone_a_game_is_the_same_plain_html_every_time(kind):
    bundle = displayed(GAMES[kind]())
    assert set(bundle) == {"text/plain", "text/html"} and bundle == displayed(GAMES[kind]())
    assert re.fullmatch(rf"<Game {kind} [0-9a-f]{{12}}: .*>", bundle["text/plain"])
    assert "run this notebook in JupyterLab" in re.sub(r"<(script|style)\b.*</\1>", "", bundle["text/html"], flags=re.S)
    assert bundle["text/html"].count("</script") == 2 and "<!--" not in bundle["text/html"]


def test_a_game_fits_in_a_box():
    (game,) = ui.HBox([widgets.number_game()]).children
    assert isinstance(game, ui.VBox) and game.children[0].outputs[0]["data"] == displayed(game)


@pytest.mark.parametrize("changed", ["number.js", "elements.js", "games.css"])
def test_the_digest_follows_the_script_and_the_style(changed, monkeypatch):
    before = repr(widgets.number_game())
    source = packing.source
    monkeypatch.setattr(packing, "source", lambda name: source(name) + " " * (name == changed))
    assert repr(widgets.number_game()) != before


def test_bad_arguments(classic):
    for call, cause in [
        (lambda: widgets.number_game(0), "whole number"),
        (lambda: widgets.guessing_game(10**100 + 1), "whole number from 1 to"),
        (lambda: widgets.guessing_game(cheat="yes"), "True or False"),
        (lambda: widgets.word_game(words="oak elm"), "words must be a list"),
        (lambda: widgets.word_game(words=[]), "At least one word"),
        (lambda: widgets.word_game(words=["oak", None]), "Every word must be some text"),
        (lambda: widgets.size_explorer("many"), "whole number"),
        (lambda: widgets.face_game(classic, tree=halving.greedy_tree(SMALL)), "another board"),
        (lambda: widgets.opening_explorer(classic, first="earings"), "Did you mean 'earrings'"),
        (lambda: widgets.duel_game(24), "Expected a Board"),
        (lambda: widgets.duel_game(SMALL, rules="narow"), "Did you mean 'narrow'"),
        (lambda: widgets.duel_game(make_board([[1], [1]])), "twins"),
        (lambda: widgets.duel_game(SMALL.weighted({"f0": 2})), "weight"),
        (lambda: widgets.duel_game(random_board(501, 30, 0.5, 1)), "500"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()


@pytest.mark.parametrize("limit", ["MOST_RUNS", "MOST_PAIRS"])
def test_a_duel_whose_table_is_too_large_is_refused(limit, monkeypatch):
    monkeypatch.setattr(playbook, limit, 8)
    with pytest.raises(ValueError, match="too large for duel_game.*without"):
        widgets.duel_game(SMALL)
    assert "Game duel" in repr(widgets.duel_game(SMALL.without(faces=["f0", "f1", "f2"])))
