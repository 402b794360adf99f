import copy
import pickle
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

import halving
from support.boards import make_board, total


def test_the_classic_board(classic):
    frame = classic.to_frame()
    assert frame.shape == (24, 22)
    assert list(frame.index[frame["earrings"]]) == ["Anne", "Maria"]
    assert classic.notes == ()
    assert classic == halving.Board.from_frame(frame) == pickle.loads(pickle.dumps(classic)) == copy.deepcopy(classic)


def test_disputed_cells_are_cells_of_the_board(classic):
    cells, frame = halving.disputed_cells(), classic.to_frame()
    assert len(cells) == 38
    assert [frame.loc[cell.name, cell.question] for cell in cells.itertuples()] == list(cells["value"])


def test_changing_a_frame_leaves_its_board_alone(classic):
    frame = classic.to_frame()
    frame.loc["Alex", "hat"] = True
    assert not classic.to_frame().loc["Alex", "hat"]


def test_without_and_after(classic):
    assert classic.without(faces=None, questions=None) == classic
    smaller = classic.without(faces="anita", questions=["Hat", "beard"])
    assert smaller.to_frame().equals(classic.to_frame().drop(index="Anita", columns=["hat", "beard"]))
    assert classic.after({"female": True, "hat": False}).names == ("Anita", "Anne", "Susan")


@pytest.mark.parametrize(
    "action, message",
    [
        (lambda board: board.without(faces=["Anitta"]), "Did you mean 'Anita'"),
        (lambda board: board.without(questions=["mustache"]), "Did you mean 'moustache'"),
        (lambda board: board.without(faces=board.names), "at least one face"),
        (lambda board: board.after({"female": True, "beard": True}), "No face fits"),
        (lambda board: board.after({"female": "no"}), "True or False"),
        (lambda board: board.pairs(kinds=["neither"]), "no kind of question"),
        (lambda board: board.pairs().pairs(), "37,950 pairs"),
        (lambda board: board.without(faces=board.names[1:]).pairs(), "at least two faces"),
        (lambda board: halving.optimal_tree(board.to_frame()), "Expected a Board"),
    ],
)
def test_mistakes(classic, action, message):
    with pytest.raises(ValueError, match=message):
        action(classic)


def test_pairs_answer_as_two_cards_would(classic):
    single, pairs = classic.to_frame().astype(int), classic.pairs().to_frame()
    assert pairs.shape == (276, 66)
    yeses = np.array([single.loc[a] + single.loc[b] for a, b in combinations(classic.names, 2)])
    for kind, expected in {"both": yeses == 2, "exactly one": yeses == 1, "at least one": yeses >= 1}.items():
        assert (pairs[[f"{kind}: {question}" for question in classic.questions]].to_numpy() == expected).all()
    assert pairs.index[1] == "Alex & Anita"


def test_two_card_reference_values(classic):
    best = halving.optimal_tree(classic.pairs())
    assert (total(best), best.proved_optimal) == (2248, True)
    assert total(halving.greedy_tree(classic.pairs())) == 2250
    assert total(halving.optimal_tree(classic.pairs(kinds="exactly one"))) == 2252
    for kind, classes in ("at least one", 271), ("both", 64):
        with pytest.warns(halving.Notice, match="No question separates"):
            twins = classic.pairs(kinds=kind).twins
        assert 276 - sum(len(group) - 1 for group in twins) == classes


def test_limits():
    with pytest.raises(ValueError, match="5,001 faces, and the limit is 5,000"):
        make_board(np.zeros((5001, 1)))
    with pytest.raises(ValueError, match="1,001 questions, and the limit is 1,000"):
        make_board(np.zeros((1, 1001)))


def test_a_display_keeps_text_as_text():
    frame = pd.DataFrame({"<i>": ["<u>", "$x$"]}, index=["<b>", "$5_bill"])
    html = halving.Board.from_frame(frame)._repr_html_()
    assert "<th>&lt;b&gt;</th>" in html
    assert "<u>" not in html and "<i>" not in html
    assert "mathjax_ignore" in html


@pytest.mark.filterwarnings("ignore:The column 'age' has blanks")
def test_a_part_of_a_board_remembers_its_blanks():
    frame = pd.DataFrame({"age": [19, None, 27, 34]}, ["Ada", "Bo", "Cy", "Di"])
    board = halving.Board.from_frame(frame, columns={"age": "number"}).without(faces="Ada")
    assert board.notes == ("The column 'age' has blanks, which answer no to each of its questions.",)


def test_renaming_changes_only_the_words(classic):
    board = classic.weighted({"Anita": 2}).renamed({"HAT?": " a  hat ", "glasses": "beard", "beard": "glasses"})
    expected = classic.to_frame().rename(columns={"hat": "a hat", "glasses": "beard", "beard": "glasses"})
    assert board.to_frame().equals(expected) and board.weights["Anita"] == 2


@pytest.mark.parametrize(
    "wordings, message",
    [
        ({"hat": "Beard?"}, "'beard' and 'hat' would both be asked"),
        ({"hat": "dressed up", "glasses": "Dressed up"}, "'hat' and 'glasses' would both be asked"),
        ({"hat": "is it Sam"}, r"'Is it Sam\?' and 'hat' would both be asked"),
        ({"hat": "a hat", "Hat": "a cap"}, "two new wordings"),
        ({"hats": "a hat"}, "Did you mean 'hat'"),
        ({"hat": " ?"}, "must be some text"),
        ({"hat": 1}, "must be some text"),
        (["a hat"], "each question and its new wording"),
    ],
)
def test_a_wording_that_will_not_do_is_refused(classic, wordings, message):
    with pytest.raises(halving.Refusal, match=message):
        classic.renamed(wordings)
