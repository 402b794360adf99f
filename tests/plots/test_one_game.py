"""Pictures and animations of one game, of higher or lower and of Guess Who."""

import base64
import io
import re

import matplotlib.pyplot as plt
import pandas as pd
import pytest
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.colors import to_hex
from PIL import Image, ImageSequence

import halving
from halving import plots
from halving.plots._animation import figure_of
from support.boards import make_board, random_board
from support.labels import contrast_faults, label_faults

pytestmark = pytest.mark.usefixtures("paper")


def texts(ax):
    return [" ".join(text.get_text().split()) for text in ax.texts]


def bars(ax, colour):
    """Return the width of each bar of a colour, after the one in the key, with the gap that follows it."""
    filled = [c for c in ax.collections if len(c.get_facecolor()) and to_hex(c.get_facecolor()[0], True) == colour]
    return [sum(tile.get_extents().width + 0.12 for tile in bar.get_paths()) for bar in filled[1:]]


def test_a_search_shows_each_guess_and_what_it_leaves():
    ax = plots.search(100, 30, color="red")
    said = " ".join(texts(ax))
    assert re.findall(r"(\d+) (lower|higher) (\d+)", said) == [
        ("50", "lower", "49"),
        ("25", "higher", "24"),
        ("37", "lower", "11"),
        ("31", "lower", "5"),
        ("28", "higher", "2"),
        ("29", "higher", "1"),
    ]
    assert "7 30 found" in said
    widths = bars(ax, "#ff0000ff")
    assert [49 * width / widths[0] for width in widths[:5]] == pytest.approx([49, 24, 11, 5, 2])


def test_every_range_of_the_riddle_is_wide_enough_to_see():
    ax = plots.search(267_751, 1, color="red")
    assert len(widths := bars(ax, "#ff0000ff")) == 18 and min(widths) > max(widths) / 20
    assert texts(ax).count("zoom") == 3


@pytest.mark.parametrize("style, smallest", [("column", 7), ("slide", 14)])
def test_a_long_search_loses_its_middle_and_says_so(style, smallest):
    plots.use_style(style)
    ax = plots.search(10**100, 1, title="A $googol^$")
    (skipped,) = re.findall(r"… (\d+) more …", " ".join(texts(ax)))
    assert int(skipped) + texts(ax).count("lower") + 1 == len(halving.search_path(10**100, 1))
    assert "1.0e100" in texts(ax) and label_faults(ax.figure, smallest) == []


def test_a_search_follows_a_rule():
    assert texts(plots.search(9, 4, rule=lambda low, high: low)).count("higher") == 3


def test_the_faces_go_down_answer_by_answer(classic):
    ax = plots.game(classic, "susan")
    assert texts(ax) == [
        *("At the start", "24 faces", "1. big mouth?", "Yes: 10 left", "2. hair partition?", "Yes: 4 left"),
        *("3. white hair?", "Yes: 2 left", "4. long hair?", "Yes: it is Susan"),
    ]
    standing = sum(isinstance(drawn, PathCollection) for drawn in ax.collections)
    assert (standing, len(ax.collections)) == (24 + 10 + 4 + 2 + 1, 5 * 24)


def test_a_game_with_names_twins_and_weights():
    board = make_board([[1], [0], [0]]).weighted({"f0": 0, "f2": 4})
    ax = plots.game(board, "f1")
    assert texts(ax) == [
        *("At the start (bars show weights)", "3 faces", "f0", "f1", "f2"),
        *("1. q0?", "No: 2 left", "f1", "f2", "2. Is it f2?", "No: it is f1", "f1"),
    ]
    gauges = [drawn.get_segments() for drawn in ax.collections if isinstance(drawn, LineCollection)]
    shares = [(bar[1, 0] - bar[0, 0]) / (track[1, 0] - track[0, 0]) for track, bar in gauges[:3]]
    assert shares == pytest.approx([0, 0.25, 1])


def test_a_game_follows_a_tree():
    board = make_board([[1, 0], [0, 1], [0, 0]])
    assert "1. q1?" in texts(plots.game(board, "f1", tree=halving.greedy_tree(board, first="q1")))
    assert texts(plots.game(make_board([[1]]), "f0")) == ["At the start", "1 face", "f0"]


@pytest.mark.parametrize("style", ["paper", "column", "slide"])
def test_long_labels_are_whole_and_legible(style):
    plots.use_style(style)
    names, question = ["$x^$ of the long name", "Hohenzollern-Sigmaringen", "Bo"], "has $^$ big glasses " * 3
    board = halving.Board.from_frame(pd.DataFrame({question: [True, True, False], "b": [True, False, False]}, names))
    ax = plots.game(board, names[0], title="A $title^$")
    assert all(name.replace(" ", "") in "".join(texts(ax)).replace(" ", "") for name in [*names, question])
    assert label_faults(ax.figure) == []


def test_games_show_on_a_dark_page():
    plots.use_style("column", dark=True)
    assert contrast_faults(plots.search(60, 1).figure) == []
    assert contrast_faults(plots.game(make_board([[1], [0]]).weighted({"f0": 2}), "f0").figure) == []


def test_an_animated_game_is_saved_as_a_gif(classic, tmp_path):
    plots.use_style("column")
    film = plots.game(classic.without(faces=classic.names[2:]), "Alex", animate=True)
    halving.save_figure(film, tmp_path / "game.gif", dpi=30)
    with Image.open(tmp_path / "game.gif") as gif:
        assert gif.n_frames == 5  # the start, the question, two of falling, and the end
    assert plt.get_fignums() == []


@pytest.mark.parametrize("faces", [2, 3, 5, 8, 12, 30])
def test_the_film_of_a_small_board_is_a_picture_and_not_a_strip(classic, faces):
    for board in random_board(faces, 12, 0.5, seed=1), classic.without(faces=classic.names[faces:]):
        wide, high = figure_of(plots.game(board, board.names[0], animate=True)).get_size_inches()
        assert 0.4 < high / wide < 1


def test_a_film_keeps_its_pace_and_the_style_that_it_was_made_in(tmp_path):
    film = plots.search(3, 1, animate=True)
    halving.save_figure(film, tmp_path / "before.gif", dpi=30)
    plots.use_style("slide", dark=True)
    halving.save_figure(film, tmp_path / "after.gif", dpi=30)
    assert (tmp_path / "before.gif").read_bytes() == (tmp_path / "after.gif").read_bytes()
    with Image.open(tmp_path / "after.gif") as gif:
        assert [frame.info["duration"] for frame in ImageSequence.Iterator(gif)] == [700, 3500]


def test_an_animated_search_plays_in_a_notebook():
    plots.use_style("column")
    film = plots.search(3, 1, animate=True)
    assert repr(film) == "<Animation. A game of higher or lower: the secret is found in 2 guesses.>"
    html = film._repr_html_()
    assert Image.open(io.BytesIO(base64.b64decode(re.search('base64,(.*)"', html)[1]))).n_frames == 2


@pytest.mark.parametrize(
    "draw, words",
    [
        (lambda: plots.search(10, 11), "outside the range"),
        (lambda: plots.search(10, 1, animate="yes"), "True or False"),
        (lambda: plots.game(make_board([[1], [0]]), "f2"), "no face named 'f2'"),
        (lambda: plots.game("board", "f0"), "Expected a Board"),
        (lambda: plots.game(make_board([[1], [0]]), "f0", tree=halving.greedy_tree(make_board([[0], [1]]))), "another"),
        (lambda: plots.game(make_board([[1], [0]]), "f0", tree=halving.greedy_tree(make_board([[1]]))), "another"),
        (lambda: plots.game(random_board(121, 20, 0.5, 1), "f0"), "at most 120 faces"),
    ],
)
def test_a_refusal_leaves_no_figure(draw, words):
    with pytest.raises(halving.Refusal, match=words):
        draw()
    assert plt.get_fignums() == []


def test_an_axes_that_is_too_small_is_refused():
    ax = plots.subplots(width=2, height=0.5)[1]
    with pytest.raises(halving.Refusal, match="too small"):
        plots.search(100, 1, ax=ax)
    with pytest.raises(halving.Refusal, match="no room to draw 2 boards of 2 faces"):
        plots.game(make_board([[1], [0]]), "f0", ax=ax)
