"""Notebook 04 stays true, with legible figures, when a reader changes its parameters or its rules."""

import pytest

import halving
from support.tutorial import after_run_all, cells, refusal, rerun, run_all

OWN_BOARD = "## Your own board"
NAMES, QUESTIONS = halving.classic_board().names, halving.classic_board().questions


def test_the_plain_rules_grow_the_packages_trees():
    def plain(tree):
        return (tree.question, plain(tree.yes), plain(tree.no)) if tree.question else tree.names[0]

    notebook = run_all("04").variables
    for rule, label in [("greedy", "greedy"), ("optimist", "optimistic")]:
        tree = notebook["grow"](notebook["everyone"], notebook[rule])
        assert tree == plain(notebook["five"][label]) and notebook["total"](tree) == notebook["five"][label].total
    assert notebook["three"] == {label: notebook["five"][label] for label in notebook["three"]}


def test_the_captions_count_the_faces_that_are_drawn():
    run = run_all("04")
    tree, left = run.variables["best"], []
    while tree.question:
        tree = tree.yes if "Richard" in tree.yes.names else tree.no
        left.append(len(tree.names))
    assert left == [14, 5, 3, 2, 1] and "14, 5, 3, 2 and 1" in run.captions["faces_going_down"]
    splits = [(len(tree.yes.names), len(tree.no.names)) for tree in run.variables["pair"].values()]
    assert splits == [(6, 7), (5, 8)] and "6 and 7" in run.captions["greedy_beside_optimal"]


@pytest.mark.parametrize(
    "answer, left", [("'big mouth'", 10), ("None", 24), ("['hat']", 24)], ids=["useless", "nothing", "a list"]
)
@pytest.mark.parametrize("call", ["grow(everyone, {})", "tree_from({})"])
def test_a_bad_rule_gets_one_sentence(call, answer, left):
    with pytest.raises(halving.Refusal) as caught:
        after_run_all("04").execute(call.format(f"lambda faces: {answer}"))
    assert str(caught.value).endswith(f"one of useful(faces), but with {left} faces left it returned {answer}.")


def test_no_search_remembers_an_earlier_board():
    run = after_run_all("04")
    run.execute("says_yes = {question: yes for question, yes in says_yes.items() if question != 'big mouth'}")
    assert run.run_cell("visited = {}")[0] == 115
    assert run.execute("optimal(eight)") != "big mouth"


def test_no_answers_leave_just_the_eight_faces():
    notebook = run_all("04").variables
    sides = [side for question in QUESTIONS for side in notebook["split"](notebook["everyone"], question)]
    assert notebook["everyone"].intersection(*(side for side in sides if side >= notebook["eight"])) > notebook["eight"]


def test_skipping_changes_no_total():
    notebook, known = run_all("04").variables, {}
    assert notebook["quick_total"](frozenset(notebook["thirteen"].names), {}) == 49
    assert notebook["quick_total"](notebook["eight"], {}) == 25
    for question in QUESTIONS:
        for side in notebook["split"](notebook["everyone"], question):
            assert notebook["quick_total"](side, known) == notebook["searched"][side]


def test_the_worked_examples_ignore_the_parameters():
    sources = [cell.source for cell in cells("04") if cell not in cells("04", tag="parameters")]
    examples = "\n".join(sources).partition(OWN_BOARD)[0]
    assert "OPENING" not in examples and "WITHOUT_" not in examples


def test_a_forced_opening_is_not_called_the_best():
    result = rerun("04", OWN_BOARD, OPENING="Earrings")
    assert result.captions["strategies_compared"].endswith(
        "no strategy that opens with earrings beats a mean of 5.25. The best opening would bring that down to 4.71."
    )
    assert result.captions["strategy_card"].startswith("The best strategy that opens with earrings,")
    assert result.tables["strategy_card"]["questions"].sum() == 126
    assert "None beats big mouth" in result.captions["openings_ranked"]


@pytest.mark.parametrize(
    "parameters, faces, total",
    [
        ({"WITHOUT_FACES": NAMES[2:], "OPENING": "big mouth", "draw": True}, 2, 2),
        ({"WITHOUT_FACES": NAMES[1:]}, 1, 0),
        ({"WITHOUT_FACES": NAMES[3:], "WITHOUT_QUESTIONS": QUESTIONS}, 3, 5),
    ],
    ids=["two faces", "one face", "no questions"],
)
def test_a_smaller_board(parameters, faces, total):
    result = rerun("04", OWN_BOARD, play=True, **parameters)
    assert result.captions["strategies_compared"].endswith(f"beats a mean of {total / faces:.2f}.")
    assert f": {total / faces:.2f} questions on average" in result.captions["strategy_card"]
    assert result.tables["strategy_card"]["questions"].sum() == total
    assert len(result.tables["play_sheet"]) == faces


@pytest.mark.parametrize(
    "parameters, words",
    [
        ({"OPENING": "earings"}, "Did you mean 'earrings'?"),
        ({"OPENING": "hat", "WITHOUT_QUESTIONS": ["hat"]}, "There is no question 'hat'"),
        ({"OPENING": "hat", "WITHOUT_FACES": NAMES[2:]}, "splits nothing"),
        ({"WITHOUT_FACES": ["Anitta"]}, "Did you mean 'Anita'?"),
        ({"WITHOUT_FACES": NAMES}, "face"),
        ({"WITHOUT_QUESTIONS": 5}, "There is no question 5"),
    ],
)
def test_a_bad_parameter_is_refused_briefly(parameters, words):
    assert words in refusal("04", OWN_BOARD, **parameters)
