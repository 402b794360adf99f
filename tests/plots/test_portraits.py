import re
from functools import cache
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure

import halving
from halving.plots._face_cards import cards_of
from halving.plots._lettering import em
from halving.plots._portraits import Shape, _artwork, draw_portrait, has_portraits, portrait, portrait_svg

PHONE = 70  # pixels
HAIR = {question: colours["hair"] for question, colours in _artwork()["hair"].items()}
SKINS = {colours["skin"] for colours in _artwork()["skins"]}
RED, BLUE, GOLD, PINK = "#ee4048", "#1e9bff", "#ffc629", "#ff5c9d"


@pytest.fixture(scope="module")
def faces(classic):
    return {name: set(row.index[row]) for name, row in classic.to_frame().iterrows()}


@pytest.fixture(scope="module")
def pixels():
    """Draw a face at the size of a phone's tile."""
    canvas = FigureCanvasAgg(Figure(figsize=(1, 1), dpi=PHONE))
    size = 72 / em()  # one inch
    ax = canvas.figure.add_axes((0, 0, 1, 1), xlim=(0, size), ylim=(size, 0))
    renderer = canvas.get_renderer()

    @cache
    def pixels(name, *yes):
        renderer.clear()
        draw_portrait(ax, name, yes, 0, 0, size).draw(renderer)
        return np.array(renderer.buffer_rgba())[..., :3] / 255

    return pixels


def area(picture, colour):
    return (abs(picture - to_rgb(colour)).max(axis=2) < 0.03).sum()


def test_flipping_any_cell_shows_on_a_phone(classic, faces, pixels):
    for name, yes in faces.items():
        before = pixels(name, *yes)
        for question in classic.questions:
            changed = abs(pixels(name, *yes ^ {question}) - before).max(axis=2) > 0.15
            assert changed.sum() >= 10, (name, question)


@pytest.mark.parametrize(
    "question, colour",
    [
        *((question, colour) for question, colour in HAIR.items() if question != "white hair"),  # teeth are white too
        ("red cheeks", RED),
        ("blue eyes", BLUE),
        ("earrings", GOLD),
        ("hair stuff", PINK),
    ],
)
def test_a_colour_shows_on_just_the_faces_that_have_it(faces, pixels, question, colour):
    seen = {name for name, yes in faces.items() if area(pixels(name, *yes), colour) >= 8}
    assert seen == {name for name, yes in faces.items() if question in yes}


def test_a_name_keeps_its_skin_tone_and_the_board_has_them_all(faces):
    def tones(name, yes):
        return {shape.fill for shape in portrait(name, yes)} & SKINS

    assert all(tones(name, yes) == tones(name, []) for name, yes in faces.items())
    assert len(set().union(*(tones(name, yes) for name, yes in faces.items()))) == len(SKINS)


def test_an_svg_is_small_and_stands_alone(classic, faces):
    for name, yes in faces.items():
        for svg in portrait_svg(name, yes), portrait_svg(name, yes ^ {"curly hair"}):
            root = ElementTree.fromstring(svg)
            assert len(svg) <= 3000 and root.get("viewBox") == "-50 0 100 100" and " id=" not in svg
            assert {child.tag for child in root} == {"{http://www.w3.org/2000/svg}path"}
    assert "script" not in portrait_svg("</script>\ud800", classic.questions)


def test_an_svg_has_the_shapes_that_an_axes_has(faces):
    shapes = portrait("Maria", faces["Maria"])
    root = ElementTree.fromstring(portrait_svg("Maria", faces["Maria"]))
    tokens = re.compile(r"[A-Z]|-?[\d.]+").findall
    for shape, element in zip(shapes, root, strict=True):
        look = root.attrib | element.attrib
        assert tokens(look["d"]) == tokens(shape.path)
        assert (look["fill"], look["stroke"], float(look["stroke-width"])) == shape[1:]


def test_shapes_land_where_their_paths_say(pixels, monkeypatch):
    ears = Shape("M30 0L50 0L50 40L30 40ZM-30 0L-50 0L-50 40L-30 40Z", "red", "none", 1)
    monkeypatch.setattr("halving.plots._portraits.portrait", lambda *_: [ears])
    red = pixels("Ears")[..., 1] < 0.5
    expected = np.zeros((PHONE, PHONE), dtype=bool)
    expected[:28, :14] = expected[:28, -14:] = True
    assert (red == expected).all()


def test_removing_a_question_changes_the_words_and_not_the_looks(classic, faces):
    frame = classic.without(faces="Sam", questions=["facial hair", "black hair"]).to_frame()
    frame.loc["Alex", "hat"] = True
    cards = cards_of(halving.Board.from_frame(frame))
    expected = {name: faces[name] for name in frame.index} | {"Alex": faces["Alex"] | {"hat"}}
    assert {card.title: set(card.likeness) for card in cards} == expected
    assert set(cards[0].lines) == {"hat", "big mouth", "moustache"}


def test_which_boards_have_portraits(classic):
    frame = classic.to_frame()
    own = frame.iloc[:3].set_axis(["A", "B", "C"])
    assert has_portraits(classic) and has_portraits(classic.after({"hat": True}))
    assert has_portraits(classic.weighted({"Anita": 5}))
    assert has_portraits(classic.without(faces="Sam", questions="earrings"))
    assert has_portraits(halving.Board.from_frame(own))
    assert not has_portraits(halving.Board.from_frame(own[["female", "blue eyes"]]))
    assert not has_portraits(halving.Board.from_frame(frame.assign(tall=frame["hat"])))
    assert not has_portraits(classic.pairs())
    assert not has_portraits(classic.without(faces=classic.names[1:], questions=classic.questions))
