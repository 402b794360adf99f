"""Chapter 4 stays true, with legible figures, when a reader changes its parameters or its rules."""

from functools import partial

import pytest

import halving
from support.tutorial import after_run_all, cells, refusal, rerun, run_all, solutions

OWN_BOARD = "## Your own board"
NAMES = halving.classic_board().names
QUESTIONS = halving.classic_board().questions


def test_the_plain_rules_grow_the_packages_trees():
    def plain(tree):
        return (tree.question, plain(tree.yes), plain(tree.no)) if tree.question else tree.names[0]

    notebook = run_all("04").variables
    rules = {"greedy": notebook["greedy"], "optimistic": notebook["optimist"]}
    # These two search afresh at each turn, so lend them the chapter's finished searches.
    for label, search, known in [
        ("pessimistic", "worst_if_asked", "worst_cases"),
        ("optimal", "total_if_asked", "searched"),
    ]:
        score = partial(notebook[search], known=notebook[known])
        rules[label] = lambda faces, score=score: notebook["tied"](faces, score)[0]

    for label, rule in rules.items():
        tree = notebook["grow"](notebook["everyone"], rule)
        assert tree == plain(notebook["five"][label]) and notebook["total"](tree) == notebook["five"][label].total
    for name, label in ("pessimist", "pessimistic"), ("optimal", "optimal"):
        faces = frozenset(notebook["thirteen"].names)
        assert notebook["grow"](faces, notebook[name]) == notebook["grow"](faces, rules[label])


def test_the_range_over_all_ties():
    drawn = run_all("04").tables["ties_compared"] * 24
    assert drawn.round().to_numpy().tolist() == [[113, 113, 113], [113, 118, 129], [187, 208, 211]]


def test_the_caption_follows_the_secret():
    result = rerun("04", "## Play it", until="## The faces", SECRET="susan")
    assert result.captions["faces_going_down"].endswith(
        "is Susan. The answers take the 24 faces down to 10, 4, 2 and 1."
    )
    assert list(result.tables["faces_going_down"].index) == ["Susan"]


def test_the_changes_that_reach_the_floor():
    solved = solutions("04")["4.6"].variables
    assert solved["answer"] in solved["to_the_floor"] and len(solved["to_the_floor"]) == 24
    with pytest.warns(halving.Notice, match="Paul, Sam"):
        assert halving.optimal_tree(halving.Board.from_frame(solved["changed"]("Paul", "bald"))).total == 112


def test_the_captions_count_the_faces_that_are_drawn():
    run = run_all("04")
    tree = run.variables["best"]
    left = []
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
    notebook = run_all("04").variables
    known = {}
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
