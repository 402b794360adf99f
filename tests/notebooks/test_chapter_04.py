"""Notebook 04 stays true, with legible figures, when a reader changes its parameters or its rules."""

import pytest

import halving
from support.chapter_parts import NAMES, QUESTIONS, examples, rerun, run_cell

pytestmark = pytest.mark.xdist_group("chapter_04")  # so that the worked examples run once


def test_the_plain_rules_grow_the_packages_trees(classic):
    def plain(tree):
        return (tree.question, plain(tree.yes), plain(tree.no)) if tree.question else tree.names[0]

    notebook = examples("04")
    for rule, label in [("greedy", "greedy"), ("optimist", "optimistic")]:
        tree = notebook["grow"](notebook["everyone"], notebook[rule])
        assert tree == plain(notebook["five"][label]) and notebook["total"](tree) == notebook["five"][label].total
    assert notebook["best"] == halving.optimal_tree(classic)
    assert notebook["tree_from"](notebook["my_rule"]) == halving.rule_tree(classic, notebook["my_table_rule"])


@pytest.mark.parametrize(
    "body, ending",
    [
        ('return "big mouth"', "10 faces left it returned 'big mouth'."),
        ("useful(faces)[0]", "24 faces left it returned None."),
        ('return "hats"', "24 faces left it returned 'hats'."),
        ('return ["hat"]', "24 faces left it returned ['hat']."),
    ],
)
def test_a_bad_rule_gets_one_sentence(body, ending):
    notebook = dict(examples("04"))
    with pytest.raises(ValueError) as grown:
        run_cell("04", notebook, "return useful(faces)[0]", body)
    with pytest.raises(ValueError) as drawn:
        notebook["tree_from"](notebook["my_rule"])
    sentence = f"The rule must return one of useful(faces), but with {ending}"
    assert grown.value._render_traceback_() == drawn.value._render_traceback_() == [sentence]


def test_no_search_remembers_an_earlier_board(monkeypatch):
    notebook = examples("04")
    monkeypatch.setitem(notebook, "says_yes", {q: yes for q, yes in notebook["says_yes"].items() if q != "big mouth"})
    assert run_cell("04", dict(notebook), "searched = {}")[0] == 115
    assert notebook["quick_total"](notebook["everyone"], {}) == 115
    assert notebook["optimal"](notebook["eight"]) != "big mouth"


def test_no_answers_leave_just_the_eight_faces():
    notebook = examples("04")
    sides = [side for question in QUESTIONS for side in notebook["split"](notebook["everyone"], question)]
    assert notebook["everyone"].intersection(*(side for side in sides if side >= notebook["eight"])) > notebook["eight"]


def test_skipping_changes_no_total():
    notebook, known = examples("04"), {}
    assert [
        notebook["quick_total"](frozenset(notebook["thirteen"].names), {}),
        notebook["searched"][notebook["everyone"]],
    ] == [49, 113]
    assert notebook["quick_total"](notebook["eight"], {}) == 25
    for question in QUESTIONS:
        for side in notebook["split"](notebook["everyone"], question):
            assert notebook["quick_total"](side, known) == notebook["searched"][side]


def test_a_forced_opening_is_not_called_the_best():
    result, _ = rerun("04", OPENING="Earrings", playing=True)
    assert result.captions["strategies_compared"].endswith(
        "No strategy that opens with earrings beats a mean of 5.25. The best opening would bring that down to 4.71."
    )
    assert result.captions["strategy_card"].startswith("The best strategy that opens with earrings,")
    assert result.tables["strategy_card"]["questions"].sum() == 126
    assert "None beats big mouth" in result.captions["openings_ranked"]


@pytest.mark.parametrize(
    "parameters, faces, total",
    [
        ({"WITHOUT_FACES": ["Anita"], "drawing": False}, 23, 106),
        ({"WITHOUT_QUESTIONS": ["big mouth"], "drawing": False}, 24, 115),
        ({"WITHOUT_FACES": NAMES[2:], "OPENING": "big mouth", "playing": True}, 2, 2),
        ({"WITHOUT_FACES": NAMES[1:], "playing": True}, 1, 0),
        ({"WITHOUT_FACES": NAMES[3:], "WITHOUT_QUESTIONS": QUESTIONS, "playing": True}, 3, 5),
    ],
    ids=["a lost face", "a lost question", "two faces", "one face", "no questions"],
)
@pytest.mark.filterwarnings("ignore:No question separates")
def test_a_smaller_board(parameters, faces, total):
    result, _ = rerun("04", **parameters)
    assert result.captions["strategies_compared"].endswith(f"beats a mean of {total / faces:.2f}.")
    assert f": {total / faces:.2f} questions on average" in result.captions["strategy_card"]
    assert result.tables["strategy_card"]["questions"].sum() == total
    assert len(result.tables["play_sheet"]) == faces
    if total and "openings_ranked" in result.tables:
        assert result.tables["openings_ranked"]["total"].iloc[0] == total
