"""A reader's pictures appear wherever the classic portraits do."""

import base64
import csv
import io
from pathlib import Path

import numpy as np
import pytest
from matplotlib.colors import to_hex
from PIL import Image, ImageSequence

import halving
from halving import plots
from halving.plots._digest import digest
from halving.plots._likenesses import likenesses_of, picture_uris
from halving.plots._saving import render
from support.boards import make_board, random_board
from support.labels import label_faults

pytestmark = [pytest.mark.usefixtures("paper"), pytest.mark.filterwarnings("ignore:No picture was found")]

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
RED, GREEN = (255, 0, 0), (0, 255, 0)


@pytest.fixture
def files(tmp_path):
    """A red picture, and one that is green above and black below."""
    Image.new("RGB", (8, 8), RED).save(tmp_path / "red.png")
    halves = Image.new("RGB", (32, 32))
    halves.paste(GREEN, (0, 0, 32, 16))
    halves.save(tmp_path / "green.png")
    return tmp_path / "red.png", tmp_path / "green.png"


@pytest.fixture
def board(files):
    return make_board([[1, 0], [0, 1], [0, 0]]).with_pictures({"f0": files[0], "f1": files[1]})


def where(picture, colour):
    return (abs(np.asarray(picture.convert("RGB"), int) - colour) < 30).all(axis=2)


def texts(ax):
    return [text.get_text() for text in ax.texts]


@pytest.mark.parametrize(
    "draw",
    [
        plots.face_cards,
        plots.play_sheet,
        lambda board: plots.game(board, "f2"),
        lambda board: plots.tree(halving.optimal_tree(board)),
        lambda board: plots.trees({"optimal": halving.optimal_tree(board)}),
    ],
)
def test_each_plot_shows_the_pictures_upright_and_names_a_face_that_has_none(board, draw):
    ax = draw(board)
    picture = Image.open(io.BytesIO(render(ax.figure, "png", dpi=60)))
    assert where(picture, RED).sum() > 100
    rows, columns = where(picture, GREEN).nonzero()
    column = int(np.median(columns[rows == rows.min()]))
    green, black = where(picture, GREEN)[rows.min() :, column], where(picture, (0, 0, 0))[rows.min() :, column]
    assert black[green.argmin() + 3]  # just below the green
    assert "f2" in texts(ax) and label_faults(ax.figure) == []


def test_pictures_fall_in_a_film(board, tmp_path):
    halving.save_figure(plots.game(board, "f1", animate=True), tmp_path / "game.gif", pixels=200)
    with Image.open(tmp_path / "game.gif") as gif:
        areas = [(where(frame, RED).sum(), where(frame, GREEN).sum()) for frame in ImageSequence.Iterator(gif)]
    reds, greens = zip(*areas, strict=True)
    assert list(reds) == sorted(reds, reverse=True) and len(set(reds)) >= 4 and reds[-1] == 0
    assert min(greens) > 500


def test_a_play_sheet_keeps_the_words_while_there_is_room(files):
    for faces, has_words in (30, True), (90, False):
        board = random_board(faces, 14, 0.3, seed=2)
        ax = plots.play_sheet(board.with_pictures(dict.fromkeys(board.names, files[0])))
        assert len(ax.images) == faces and ("q0" in texts(ax)) == has_words


def test_one_long_name_without_a_picture_does_not_cost_a_crowd_theirs(files):
    frame = random_board(30, 14, 0.5, seed=2).to_frame().rename(index={"f0": "Christopher"})
    board = halving.Board.from_frame(frame).with_pictures(dict.fromkeys(frame.index[1:], files[0]))
    ax = plots.game(board, "f1", tree=halving.greedy_tree(board))
    assert len(ax.images) > 29 and "Christopher" in [text.replace("\n", "") for text in texts(ax)]


def test_a_face_without_a_picture_keeps_each_word_of_its_name_in_a_square(files):
    frame = random_board(12, 8, 0.5, seed=2).to_frame().rename(index={"f0": "Grandpa Bill", "f1": "Auntie Mary-Anne"})
    board = halving.Board.from_frame(frame).with_pictures(dict.fromkeys(frame.index[1:], files[0]))
    deepest = max(board.names, key=halving.optimal_tree(board).depths.get)
    assert "Grandpa\nBill" in texts(plots.game(board, deepest))

    in_a_film = plots.subplots(height=5)[1]
    film = plots.game(board, deepest, animate=True, ax=in_a_film)
    film._redraw(film.scenes[0][0])
    square = in_a_film.collections[0].get_paths()[0].get_extents()
    assert square.height == pytest.approx(square.width)
    assert "Grandpa Bill" in [" ".join(text.split()) for text in texts(in_a_film)]


def test_the_digest_sees_a_changed_picture(board, files):
    assert digest(plots.face_cards(board).figure) != digest(
        plots.face_cards(board.with_pictures({"f0": files[1]})).figure
    )


def test_a_web_page_gets_each_likeness_as_a_data_uri(board, classic, files):
    red, _, none = picture_uris(board)
    picture = Image.open(io.BytesIO(base64.b64decode(red.removeprefix("data:image/jpeg;base64,"))))
    assert where(picture, RED).all() and none == ""
    kinds = [uri[:15] for uri in picture_uris(classic.with_pictures({"Alex": files[0]}))]
    assert kinds == ["data:image/jpeg"] + ["data:image/svg+"] * 23


def test_the_classic_portraits_survive_new_wordings(classic):
    board = classic.renamed({"hat": "a hat", "beard": "glasses", "glasses": "beard"}).renamed({"a hat": "headwear"})
    assert likenesses_of(board) == likenesses_of(classic)
    hatted = board.after({"headwear": True})
    ax = plots.trees({"optimal": halving.optimal_tree(hatted, first="beard")})
    assert sum(drawn.get_label() == "_portrait" for drawn in ax.collections) == 5


def test_the_example_pictures_have_their_rows_hair():
    from draw_example_pictures import HAIR

    with (NOTEBOOKS / "example_board.csv").open(encoding="utf-8") as table:
        for row in csv.DictReader(table):
            with Image.open(NOTEBOOKS / "example_pictures" / f"{row['name']}.png") as picture:
                temple = np.array(picture.convert("RGB").getpixel((78, 128)))
            assert to_hex(temple / 255) == HAIR[row["hair"]], row["name"]
