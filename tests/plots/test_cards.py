import warnings

import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex

import halving
from halving import plots
from halving.plots._digest import digest
from halving.plots._face_cards import cards_of
from halving.plots._portraits import _artwork
from support.boards import random_board
from support.labels import contrast_faults, label_faults

LONG = "does this person have a pair of {} spectacles, brown shoes and a big hat"


def texts(ax):
    return [text.get_text() for text in ax.texts]


def prose(ax):
    return " ".join(" ".join(texts(ax)).split())


def cards_on(ax):
    """Read each card as a player would: the lines inside its frame, with the indented ones joined on."""
    for frame in (patch.get_bbox() for patch in ax.patches if not patch.get_fill()):
        inside = "\n".join(text.get_text() for text in ax.texts if frame.contains(*text.get_position()))
        yield inside.replace("\n  ", " ").split("\n")


def portraits_on(ax):
    backdrops = {palette["backdrop"] for palette in _artwork()["palettes"]}
    return sum(to_hex(face.get_facecolor()[0]) in backdrops for face in ax.collections)


def all_cards(plot, subject):
    return [card for ax in plot(subject, page="all") for card in cards_on(ax)]


def spills(ax):
    """Return the lines that start inside a card and end outside it."""
    frames = [patch.get_window_extent() for patch in ax.patches if not patch.get_fill()]
    boxes = {text: text.get_window_extent().padded(-1) for text in ax.texts}
    return [
        text
        for text, box in boxes.items()
        if any(frame.overlaps(box) and frame.count_contains(box.corners()) < 4 for frame in frames)
    ]


def yeses(board):
    return [[name, *row.index[row]] for name, row in board.to_frame().iterrows()]


def board_of(**columns):
    size = len(next(iter(columns.values())))
    with warnings.catch_warnings(action="ignore", category=halving.Notice):
        return halving.Board.from_frame(pd.DataFrame(columns, index=list("ABCDEFGH"[:size])))


@pytest.mark.parametrize("style, smallest", [("column", 7), ("slide", 14)])
def test_the_classic_faces_fit_one_page(classic, style, smallest):
    plots.use_style(style)
    cards, sheet = plots.face_cards(classic), plots.play_sheet(classic)
    assert list(cards_on(cards)) == yeses(classic)
    assert list(cards_on(sheet)) == [[name] for name in classic.names]
    assert texts(sheet)[-22:] == [f"{question}?" for question in classic.questions]
    for ax in cards, sheet:
        assert portraits_on(ax) == 24
        assert label_faults(ax.figure, smallest) == spills(ax) == []
        assert style == "slide" or (ax.figure.get_figwidth() == 6.25 and ax.figure.get_figheight() < 8.801)


def test_a_portrait_follows_its_row(classic):
    frame = classic.to_frame().iloc[:2]
    flipped = frame.assign(hat=[True, False])
    before, after = (plots.play_sheet(halving.Board.from_frame(rows)) for rows in (frame, flipped))
    assert texts(before) == texts(after) and digest(before.figure) != digest(after.figure)


def test_a_small_axes_takes_more_pages(classic):
    plots.use_style()
    ax = plots.face_cards(classic, ax=plots.subplots()[1], page=2)
    assert texts(ax)[1] == "Page 2 of 4" and list(cards_on(ax)) == yeses(classic)[7:14]
    assert portraits_on(ax) == 7


def test_every_page_of_cards_goes_into_one_pdf(tmp_path):
    plots.use_style()
    board = random_board(12, 60, 0.9, seed=1)
    pages = plots.face_cards(board, page="all")
    assert [card for ax in pages for card in cards_on(ax)] == yeses(board)
    assert [texts(ax)[1] for ax in pages] == ["Page 1 of 2", "Page 2 of 2"]
    halving.save_figure(pages, tmp_path / "cards.pdf")
    assert b"/Count 2" in (tmp_path / "cards.pdf").read_bytes()


def test_a_card_has_no_question_marks():
    board = board_of(**{"Glasses?": ["yes", "no", "no"], "Pet?": ["cat", "dog", "eel"]})
    board = board.renamed({"pet: dog?": "Has it a dog ?"})
    assert [card.lines for card in cards_of(board)] == [["glasses", "pet: cat"], ["Has it a dog"], ["pet: eel"]]


def test_a_card_too_long_for_the_page_makes_it_grow():
    plots.use_style()
    board = random_board(2, 90, 0.95, seed=1)
    ax = plots.face_cards(board)
    assert list(cards_on(ax)) == yeses(board) and ax.figure.get_figheight() > 9
    assert spills(ax) == [] and not portraits_on(ax)
    plots.use_style("slide")
    with pytest.raises(halving.Refusal, match='too long .* "paper" style'):
        plots.face_cards(board)


def test_one_line_settles_every_threshold():
    plots.use_style()
    ages = pd.DataFrame({"age": [9, 10, 10.5, 100, -2, None, 30, 7]}, list("ABCDEFGH"))
    with pytest.warns(halving.Notice, match="has blanks"):
        board = halving.Board.from_frame(ages, columns={"age": "number"})
    assert len(board.questions) == 7
    ax = plots.face_cards(board)
    assert "go by any number in the range on your card" in prose(ax)
    assert dict(cards_on(ax)) == {
        "A": "age: 9 to under 10",
        "B": "age: 10 to under 10.5",
        "C": "age: 10.5 to under 30",
        "D": "age: 100 or more",
        "E": "age: -2 to under 7",
        "F": "age: under -2 or blank",
        "G": "age: 30 to under 100",
        "H": "age: 7 to under 9",
    }
    assert prose(plots.play_sheet(board)).endswith("pick one) age: at least -2, 7, 9, 10, 10.5, 30, 100?")


def test_a_card_gives_whole_numbers_as_people_say_them():
    ages = pd.DataFrame({"age": [-9, -3, 13, 14, 34, 41]}, list("ABCDEF"))
    board = halving.Board.from_frame(ages, columns={"age": "number"})
    said = [card.lines[0].removeprefix("age: ") for card in cards_of(board)]
    assert said == ["under -3", "-3 to 12", "13", "14 to 33", "34 to 40", "41 or more"]


@pytest.mark.parametrize(
    "text, transpose",
    [("name,Age\nA,\nB,31\nC,45\nD,52\n", False), ("name,A,B,C,D\nAge,,31,45,52\n", True)],
)
def test_a_blank_is_not_called_the_least_number(write, text, transpose):
    with pytest.warns(halving.Notice, match="has blanks"):
        board = halving.read_board(write(text), transpose=transpose, columns={"age": "number"})
    assert cards_of(board)[0].lines == ["age: under 31 or blank"]
    in_years = board.renamed({question: question.replace("age", "years") for question in board.questions})
    assert cards_of(in_years)[0].lines == ["years: under 31 or blank"]


def test_thresholds_are_merged_only_if_each_implies_the_lower_ones():
    plots.use_style()
    nested = board_of(**{"n: at least 10": [True, False, False], "n: at least 9": [True, True, False]})
    said = dict(cards_on(plots.face_cards(nested)))
    assert said == {"A": "n: 10 or more", "B": "n: 9", "C": "n: under 9"}
    assert [card.lines for card in cards_of(nested)] == [[line] for line in said.values()]
    pairs = nested.pairs(kinds="exactly one")
    assert list(cards_on(plots.face_cards(pairs))) == yeses(pairs)


@pytest.mark.parametrize("style", ["column", "slide"])
def test_long_labels_are_wrapped_whole(style):
    plots.use_style(style)
    red, blue = LONG.format("$red$"), LONG.format("blue")
    board = board_of(**{red: [True, True, False], blue: [True, False, False]})
    cards, sheet = plots.face_cards(board), plots.play_sheet(board)
    steps = plots.strategy_card(halving.greedy_tree(board))
    assert list(cards_on(cards)) == list(cards_on(sheet)) == [["A", red, blue], ["B", red], ["C", "(no to all)"]]
    assert prose(sheet).endswith(f"{red}? {blue}?")
    assert list(cards_on(steps)) == [
        [f"1. {red}?", "yes: go to 2", "no: it is C"],
        [f"2. {blue}?", "yes: it is A", "no: it is B"],
    ]
    for ax in cards, sheet, steps:
        assert label_faults(ax.figure) == spills(ax) == []


def test_a_play_sheet_lets_twins_be_named():
    assert texts(plots.play_sheet(board_of(hat=[True, True, False])))[-2:] == ["hat?", "is it (a name)?"]


def test_a_play_sheet_holds_a_class_and_refuses_a_school(classic):
    plots.use_style()
    board = random_board(40, 14, 0.4, seed=1)
    ax = plots.play_sheet(board)
    assert list(cards_on(ax)) == yeses(board)
    assert label_faults(ax.figure) == [] and ax.figure.get_figheight() < 8.801
    answers = np.random.default_rng(1).random((200, 22)) < 0.3
    pictured = halving.Board.from_frame(pd.DataFrame(answers, [f"n{i}" for i in range(200)], classic.questions))
    for crowd in random_board(200, 22, 0.5, seed=1), pictured:
        with pytest.raises(ValueError, match=r"no room for 200 faces and 22 questions.*face_cards"):
            plots.play_sheet(crowd)
    plots.use_style("slide")
    with pytest.raises(ValueError, match="no room for 100 faces"):  # their portraits would be too small to read
        plots.play_sheet(pictured.without(faces=pictured.names[100:]))


def test_bad_arguments_are_named(classic):
    plots.use_style()
    for call, message in [
        (lambda: plots.play_sheet("classic"), "Expected a Board"),
        (lambda: plots.play_sheet(classic, ax="left"), "ax must be"),
        (lambda: plots.face_cards(classic, page=0), "page"),
        (lambda: plots.face_cards(classic, page=2), "no page 2"),
        (lambda: plots.face_cards(classic, page="all", ax=plots.subplots()[1]), "Leave out ax="),
        (lambda: halving.save_figure(plots.face_cards(board_of(hat=[True, False]), page="all"), "a.png"), "one PDF"),
        (lambda: halving.save_figure([], "a.pdf"), "at least one"),
    ]:
        with pytest.raises(ValueError, match=message):
            call()


def test_the_sheets_show_on_a_dark_page(classic):
    plots.use_style(dark=True)
    few = classic.after({"hat": True})
    assert contrast_faults(plots.play_sheet(few).figure) == []


def test_following_the_strategy_card_finds_every_face():
    plots.use_style()
    board = random_board(130, 30, 0.5, seed=3)
    tree, frame = halving.greedy_tree(board), board.to_frame()
    steps = {title.split(".")[0]: (title.split()[1], *rest) for title, *rest in all_cards(plots.strategy_card, tree)}
    for name in board.names:
        reply = "go to 1"
        while reply.startswith("go to"):
            question, yes, no = steps[reply.split()[-1]]
            reply = yes.removeprefix("yes: ") if frame.loc[name, question.rstrip("?")] else no.removeprefix("no: ")
        assert reply == f"it is {name}"
    with pytest.raises(ValueError, match="no page 3"):
        plots.strategy_card(tree, page=3)
