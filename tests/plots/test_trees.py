"""One tree with its questions, and several on one scale."""

import re
from itertools import combinations

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.collections import PathCollection
from matplotlib.colors import to_hex

import halving
from halving import plots
from support.boards import make_board, random_board
from support.labels import contrast_faults, label_faults

pytestmark = pytest.mark.usefixtures("paper")


@pytest.fixture(scope="module")
def five(classic):
    return halving.strategies(classic)


@pytest.fixture(scope="module")
def three(five):
    return {label: five[label] for label in ["optimistic", "pessimistic", "optimal"]}


@pytest.fixture(scope="module")
def wordy():
    frame = random_board(6, 8, 0.5, seed=2).to_frame()
    frame.index = [f"$x^$ of the long name {i}" for i in range(6)]
    frame.columns = [f"has the person $^{i}$ pairs of big glasses" for i in range(8)]
    return halving.greedy_tree(halving.Board.from_frame(frame).weighted({frame.index[0]: 5000}))


def texts(ax):
    return [" ".join(text.get_text().split()) for text in ax.texts]


def rows(ax):
    """Return, for each text, those that follow it on its row."""
    placed = sorted(zip([text.get_position() for text in ax.texts], texts(ax), strict=True))
    return {text: [other for (x2, y2), other in placed if y2 == y and x2 > x] for (x, y), text in placed}


def portraits(ax):
    return [drawn for drawn in ax.collections if isinstance(drawn, PathCollection)]


@pytest.mark.parametrize("style, answers", [("paper", 23), ("column", 23), ("slide", 0)])
def test_the_classic_tree_is_whole(classic, five, style, answers):
    plots.use_style(style)
    ax = plots.tree(five["optimal"])
    assert {name: int(rows(ax)[name][0]) for name in classic.names} == five["optimal"].depths
    assert texts(ax).count("yes") == texts(ax).count("no") == answers
    assert ("Yes goes up" in texts(ax)) == (not answers)
    assert ax.figure.get_figwidth() == mpl.rcParams["figure.figsize"][0]


def test_each_question_lies_below_its_yeses_and_above_its_noes(five):
    tree = five["optimistic"]
    ax = plots.tree(tree)
    y = {text.get_text(): text.get_position()[1] for text in ax.texts}
    while len(tree.names) > 3:
        fork = y[f"{tree.question}? ({len(tree.names)})"]
        assert max(y[name] for name in tree.yes.names) < fork < min(y[name] for name in tree.no.names)
        tree = tree.no


def test_a_tree_says_when_it_folds(five):
    asked = plots.tree(five["optimal"], levels=1)
    assert (rows(asked)["10 left"], rows(asked)["14 left"]) == (["4–5"], ["4–6"]) and "Folded" not in str(texts(asked))
    deep = texts(plots.tree(halving.greedy_tree(make_board(np.eye(80)))))
    assert any(text.endswith("–79") for text in deep) and re.match(r"Folded to fit: \d+ of 79 levels", deep[-1])


def test_a_tree_folds_to_fit_an_axes_that_no_layout_will_stretch(five):
    plt.rcdefaults()
    ax = plots.tree(five["optimal"], ax=plt.subplots(figsize=(8, 2.6))[1])
    assert texts(ax)[-1].startswith("Folded to fit: 3 of 6 levels") and label_faults(ax.figure) == []


def test_the_likeliest_face_has_the_longest_bar_and_the_thickest_branch():
    board = make_board(np.eye(4)).weighted({"f0": 0, "f1": 0.01, "f2": 18.99, "f3": 81})
    ax = plots.tree(halving.optimal_tree(board))
    chances = {"f0": ["3", "0.0%"], "f1": ["3", "<0.1%"], "f2": ["2", "19%"], "f3": ["1", "81%"]}
    assert {name: rows(ax)[name] for name in board.names} == chances
    bars = np.sort([bar.get_width() for bar in ax.patches])
    assert bars / bars.sum() == pytest.approx([0, 0.0001, 0.1899, 0.81])
    thickest = max(ax.lines, key=lambda line: line.get_linewidth())
    assert thickest.get_ydata()[-1] == ax.texts[texts(ax).index("f3")].get_position()[1]


@pytest.mark.parametrize("style", ["paper", "column", "slide"])
def test_long_labels_are_whole_and_legible(wordy, style):
    plots.use_style(style)
    ax = plots.tree(wordy, title="A $title^$ that goes on " * 3)
    assert {*wordy.names, f"{wordy.question}? (6)"} <= set(texts(ax)) and label_faults(ax.figure) == []
    single = halving.greedy_tree(make_board([[1]]))
    assert label_faults(plots.trees({"$a^$ long label " * 3: wordy, 1: single}, title="Two").figure) == []


def test_a_tree_of_one_face():
    single = halving.greedy_tree(make_board([[1]]))
    assert rows(plots.tree(single))["f0"] == ["0"] and "◆ mean 0.00" in texts(plots.trees({"one": single}))


def test_trees_hang_on_one_scale(three):
    ax = plots.trees(three)
    scale = {int(text.get_text()): text.get_position()[1] for text in ax.texts if text.get_text().isdigit()}
    top, pitch = scale[0], scale[1] - scale[0]
    boxes = [face.get_paths()[0].get_extents() for face in portraits(ax)]
    depths = [round(((box.y0 + box.y1) / 2 - top) / pitch) for box in boxes]
    assert depths == [depth for tree in three.values() for depth in sorted(tree.depths.values())]
    means = [line.get_ydata()[0] for line in ax.lines if line.get_linestyle() == "--"]
    assert [(mean - top) / pitch for mean in means] == pytest.approx([208 / 24, 118 / 24, 113 / 24])
    assert [text for text in texts(ax) if "★" in text] == ["★ optimal"]
    heads = [box.expanded(0.85, 0.85) for box in boxes]
    assert not any(one.overlaps(other) for one, other in combinations(heads, 2))


def test_only_the_classic_faces_get_portraits(classic):
    few = classic.without(faces=classic.names[3:])
    namesakes = halving.Board.from_frame(pd.DataFrame({"hat": [True, False]}, ["Alex", "Tom"]))
    assert len(portraits(plots.trees({"names": halving.strategies(few)["asking names"]}))) == 3
    assert portraits(plots.trees({"ours": halving.greedy_tree(namesakes)})) == []


def test_colours(wordy):
    with mpl.rc_context({"axes.prop_cycle": mpl.cycler(color=["#aa0000"])}):
        assert to_hex(plots.tree(wordy).patches[0].get_facecolor()) == "#aa0000"
    assert to_hex(plots.tree(wordy, color="teal").patches[0].get_facecolor()) == "#008080"
    assert to_hex(plots.trees({"greedy": wordy}).patches[0].get_facecolor()) == to_hex("C1")
    blue = plots.trees({"greedy": wordy}, color=np.array([0, 0, 1.0]))
    assert to_hex(blue.patches[0].get_facecolor()) == "#0000ff"


def test_trees_show_on_a_dark_page(wordy):
    plots.use_style("column", dark=True)
    assert contrast_faults(plots.tree(wordy).figure) == contrast_faults(plots.trees({"a": wordy}).figure) == []


@pytest.mark.parametrize(
    "draw, words",
    [
        (lambda tree: plots.tree(make_board([[1]])), "Expected a Tree, not a Board. Use optimal_tree"),
        (lambda tree: plots.tree(tree, levels=0), "levels must be a whole number"),
        (lambda tree: plots.trees(tree), "must map one or more labels"),
        (lambda tree: plots.trees({"a": 5}), "'a' must be a Tree"),
        (lambda tree: plots.trees(dict.fromkeys(range(12), tree)), "no room for 12 trees"),
        (lambda tree: plots.trees({"a": halving.greedy_tree(random_board(301, 20, 0.5, 1))}), "at most 300 faces"),
    ],
)
def test_a_refusal_leaves_no_figure(five, draw, words):
    with pytest.raises(halving.Refusal, match=words):
        draw(five["optimal"])
    assert plt.get_fignums() == []
