"""Chapter 8 with a reader's own board."""

import re

import pytest
from PIL import Image

import halving
from halving import plots
from support.boards import random_board
from support.pasting import filled, pasted
from support.tutorial import after_run_all, cells, refusal, rerun

OWN = "## Read your file"
NO_DUEL = "The computer cannot play a duel on this board."


def test_one_face(write):
    result = rerun("08", OWN, BOARD_FILE=write("name,hat\nAda,1\n"))
    assert "1 face and 1 question." in result.captions["own_board"]
    assert "Ada is found in 0 questions" in result.captions["own_game"]


def test_awkward_names_are_drawn_and_twins_reported(write):
    text = "name;$cost$;<i>\n$5_bill;1;a\n<b>;0;b\n=1+1;0;b\n$\\oops$;1;c\n" + "Wolfeschlegelstein " * 4 + ";1;b\n"
    result = rerun("08", OWN, draw=True, play=True, BOARD_FILE=write(text))
    assert len(result.tables["own_tree"]) == 5
    assert "Notice: No question separates" in result.said and "<b>" in result.said.split(NO_DUEL)[1]


def test_a_board_too_large_for_the_picture_of_a_game(write):
    path = write(random_board(125, 12, 0.5, seed=1).to_frame().to_csv())
    result = rerun("08", OWN, BOARD_FILE=path)
    assert "There is no picture of this game." in result.said
    assert list(result.captions) == ["own_board", "own_strategies", "own_tree", "own_strategy_card", "own_cards"]


def test_a_refusals_form_can_be_filled_in(write):
    path = write("name,hat,beard,bald,weight\nAda,1,1,0,8\nBo,1,0,0,1\nCy,0,0,1,1\nDi,0,0,0,0\n")
    message = refusal("08", OWN, BOARD_FILE=path)
    assert refusal("08", OWN, BOARD_FILE=path, OPTIONS=pasted(message)) == message
    result = rerun("08", OWN, until="## The best tree", BOARD_FILE=path, OPTIONS=filled(message, {"weight": "weight"}))
    assert result.variables["chance_of_yes"] == pytest.approx({"hat": 0.9, "beard": 0.8, "bald": 0.1})
    assert "a mean of 1.30" in result.captions["own_strategies"]


@pytest.mark.slow
def test_own_pictures_and_words_reach_the_saved_files(write, tmp_path):
    (tmp_path / "photos").mkdir()
    for name, colour in ("ADA", "red"), ("bo", "blue"):
        Image.new("RGB", (600, 800), colour).save(tmp_path / f"photos/{name}.jpg")
    own = {"BOARD_FILE": write("name,sex\nAda,F\nBo,M\n"), "PICTURES": tmp_path / "photos"}
    result = after_run_all("08")
    result.variables |= own | {"WORDING": {"sex: f": "a woman"}, "SAVE_IN": tmp_path / "out"}
    for cell in cells("08", "code")[2:]:
        exec(cell.source, result.variables)  # with the real halving.show, which keeps the figures by name
    saved = {file.name for file in (tmp_path / "out").iterdir()}
    assert saved == {"game.html", "game.gif", "tree.png", "cards.pdf", "strategy_card.pdf", "play_sheet.pdf"}
    with Image.open(tmp_path / "out/game.gif") as film:
        assert film.width == 1200
    page = (tmp_path / "out/game.html").read_text(encoding="utf-8")
    assert "a woman?" in page and page.count("data:image/jpeg;base64,") == 2


@pytest.mark.slow
def test_every_page_of_a_large_boards_cards_is_saved(tmp_path):
    board = random_board(130, 30, 0.5, seed=3)
    best = halving.greedy_tree(board)
    result = after_run_all("08")
    result.variables |= {"board": board, "best": best, "sheet": None, "film": None, "SAVE_IN": tmp_path}
    for marker in '"own_tree", caption', "Nothing was saved":
        (cell,) = [cell for cell in cells("08", "code") if marker in cell.source]
        exec(cell.source, result.variables)
    for name, first_page in ("cards", plots.face_cards(board)), ("strategy_card", plots.strategy_card(best)):
        pages = first_page.texts[1].get_text().removeprefix("Page 1 of ")
        saved = re.search(rb"/Count\s+(\d+)", (tmp_path / f"{name}.pdf").read_bytes())[1]
        assert int(saved) == int(pages) > 1


def test_the_hint_about_twins_leads_to_an_answer_that_the_check_accepts():
    example = after_run_all("08").variables["as_read"]
    others = [question for question in example.questions if not question.startswith(("hair", "eyes"))]
    with pytest.warns(halving.Notice, match="No question separates"):
        assert halving.check("8.3", example.without(questions=others).twins[0])


def test_the_notice_about_fonts_reaches_the_reader(write):
    path = write("name,hat\n\U00012000,yes\nBo,no\n")  # a cuneiform sign, which no usual font has
    assert "Notice: No font" in rerun("08", OWN, until="## Compare the strategies", BOARD_FILE=path).said


def test_a_refused_file_leaves_no_earlier_board():
    result = after_run_all("08")
    result.variables["BOARD_FILE"] = "exmaple_board.csv"
    with pytest.raises(halving.Refusal, match="Cannot read .*exmaple_board.csv"):
        result.run_cell("halving.locate(BOARD_FILE")
    assert result.variables["board"] is result.variables["best"] is None
