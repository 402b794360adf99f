"""What the plots draw, and that it can be read."""

import io
import re
import warnings
from fractions import Fraction

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from fontTools.ttLib import TTFont
from matplotlib.colors import to_hex
from matplotlib.font_manager import findfont, fontManager
from matplotlib.text import Text

import halving
from halving import Distribution, plots
from halving.plots._labels import fit
from halving.plots._lettering import width, wrap
from support.boards import make_board, random_board
from support.labels import contrast_faults, label_faults

SEVEN = halving.search_distribution(7)
PAIR = make_board([[1], [0]])


@pytest.fixture(autouse=True)
def paper(own_matplotlib_state):
    plots.use_style()


@pytest.fixture(scope="module")
def trees(classic):
    return halving.strategies(classic)


def texts(ax):
    """Return an Axes' own texts, then its ticks' and legend's, each on one line."""
    legend = ax.get_legend().get_texts() if ax.get_legend() else []
    every = [*ax.texts, *ax.get_yticklabels(), *ax.get_xticklabels(), *legend] if ax.axison else ax.texts
    return [" ".join(text.get_text().split()) for text in every]


def uniform(size):
    return Distribution(dict.fromkeys(range(1, size + 1), 1))


def overlaid(distributions, **options):
    ax = plots.subplots()[1]
    for label, distribution in distributions.items():
        plots.ecdf(distribution, ax=ax, label=label, **options)
    return ax


def wordy_board(faces, questions, name="$x^$ of the long name {}", question="has the person {} pairs of big glasses"):
    frame = random_board(faces, questions, 0.5, seed=2).to_frame()
    frame.index, frame.columns = map(name.format, range(faces)), map(question.format, range(questions))
    with warnings.catch_warnings(action="ignore", category=halving.Notice):
        return halving.Board.from_frame(frame)


def test_the_label_check_finds_faults():
    figure = plt.figure()
    for x, text, size in (0.5, "one", 9), (0.51, "two", 9), (0.99, "off the edge", 9), (0.1, "tiny", 5):
        figure.text(x, 0.5, text, size=size)
    assert label_faults(figure) == ["'tiny' is 5.0 pt", "'off the edge' is cut off", "'one' overlaps 'two'"]


def test_the_contrast_check_finds_faults():
    plots.use_style(dark=True)
    figure, ax = plots.subplots()
    ax.bar([0, 1, 2], [1, 1, 1], color=["white", "#303030", "C0"])
    ax.plot([0, 2], [1.5, 2], color="black")
    ax.scatter([0, 2], [2, 1.5], color="navy")
    ax.plot(2, 0.2, "o", color="black")  # on a bar
    ax.axhline(1.2, color="white", alpha=0.1)  # faint on purpose
    ax.text(0, 0.5, "light on light")
    ax.text(2, 0.5, "dark on light", color="black", ha="center")
    ax.text(1, 1.3, "dark on dark", color="#444444")
    assert [fault.split(" has ")[0] for fault in contrast_faults(figure)] == [
        "a Rectangle is #303030 on #1a1a1a",
        "a PathCollection is #000080 on #1a1a1a",
        "a Line2D is #000000 on #1a1a1a",
        "'light on light'",
        "'dark on dark'",
    ]


@pytest.mark.parametrize("style", ["paper", "column", "slide"])
def test_awkward_input_stays_legible(style):
    plots.use_style(style)
    wordy, large, long = wordy_board(12, 8), random_board(100, 90, 0.5, seed=2), "$a^$ " + "long " * 9
    greedy, single = halving.greedy_tree(wordy), halving.greedy_tree(make_board([[1]]))
    for ax in [
        plots.board(wordy),
        plots.board(large),
        plots.tree(greedy),
        plots.tree(single),
        plots.comparison({"greedy": halving.greedy_tree(large), long: greedy, "one": single}),
        plots.histogram(halving.search_distribution(2**70), unit=long),
        plots.ranking({long: -3.5, "b": 12_000.25}, unit=long, labels=[long, "c"]),
        overlaid({long: SEVEN, "same": SEVEN, "slow": uniform(5000), "none": Distribution({0: 1})}, unit="$a^$"),
    ]:
        assert label_faults(ax.figure) == []


def test_every_plot_shows_on_a_dark_page(trees):
    plots.use_style("column", dark=True)
    for ax in [
        plots.board(PAIR),
        plots.tree(trees["optimal"], levels=2),
        plots.comparison({**trees, "another": trees["greedy"]}),
        plots.histogram(halving.search_distribution(1024)),
        plots.ranking({"a": 1}),
        overlaid({"a": SEVEN, "b": uniform(7)}),
    ]:
        assert contrast_faults(ax.figure) == []


def test_plots_follow_the_readers_colours(trees):
    with mpl.rc_context({"axes.prop_cycle": mpl.cycler(color=["#aa0000", "#00aa00"]), "text.color": "#0000aa"}):
        tree, bars = plots.tree(trees["optimal"], levels=1), plots.comparison(trees)
        board, ranked, steps = plots.board(PAIR), plots.ranking({"a": 1}), overlaid({"a": SEVEN, "b": uniform(7)})
        histogram = plots.histogram(SEVEN)
    assert {text.get_color() for text in tree.texts} == {"#aa0000", "#0000aa", "#4747c2"}
    assert {to_hex(bar.get_facecolor()) for bar in bars.patches} == {"#aa0000", "#00aa00"}
    assert [to_hex(line.get_color()) for line in steps.lines] == ["#aa0000", "#00aa00"]
    assert bars.lines[1].get_color() == histogram.lines[0].get_color() == "#0000aa"
    filled = [board.images[0].cmap(1.0), ranked.patches[0].get_facecolor(), histogram.patches[0].get_facecolor()]
    assert set(map(to_hex, filled)) == {"#aa0000"}


def test_further_options_reach_matplotlib():
    line = plots.ecdf(SEVEN, lw=5, ls=":", c="red").lines[0]
    assert (line.get_linewidth(), line.get_linestyle(), line.get_color()) == (5, ":", "red")
    for lengths in SEVEN, uniform(100):
        bar = plots.histogram(lengths, color="red", hatch="//", width=1).patches[0]
        assert (to_hex(bar.get_facecolor()), bar.get_hatch()) == ("#ff0000", "//")


def test_plots_draw_the_numbers_on_the_axes_given():
    lengths = halving.Distribution({1: 1, 2: 2, 4: 1})
    left, right = plt.subplots(1, 2)[1]
    assert (plots.ecdf(lengths, ax=left), plots.histogram(lengths, ax=right)) == (left, right)
    assert left.lines[1].get_xydata().tolist() == [[1, 0.25], [2, 0.75], [4, 1]]
    assert [(round(bar.get_center()[0], 9), bar.get_height()) for bar in right.patches] == [
        (1, 0.25),
        (2, 0.5),
        (4, 0.25),
    ]
    assert plots.ecdf(lengths, ax=left).get_ygridlines()[0].get_visible()  # a second curve keeps the grid
    with pytest.raises(ValueError, match="Distribution.from_lengths"):
        plots.ecdf(halving.search_lengths(7))


def test_ecdfs_that_share_an_axes_all_run_from_edge_to_edge():
    ax = plots.ecdf(halving.Distribution({1: 1, 3: 1}), label="short")
    ax.step([2, 4], [0.2, 0.4])  # a reader's own line
    plots.ecdf(halving.Distribution({5: 1, 9: 1}), ax=ax, label="long")
    short, own, long = (line.get_xydata() for line in ax.lines if line.get_drawstyle() != "default")
    left, right = ax.get_xlim()
    assert short == pytest.approx(np.array([[left, 0], [1, 0.5], [3, 1], [right, 1]]))
    assert long == pytest.approx(np.array([[left, 0], [5, 0.5], [9, 1], [right, 1]]))
    assert own.tolist() == [[2, 0.2], [4, 0.4]]


def test_overlaid_ecdfs_do_not_hide_or_squash_each_other():
    ax = overlaid({"a": SEVEN, "_b": uniform(7), "twice a": Distribution({1: 2, 2: 4, 3: 8})})
    assert texts(ax)[-3:] == ["a", "_b", "twice a (same as a)"]
    assert [line.get_linestyle() for line in ax.lines] == ["-", "--", "-."]
    assert ax.lines[0].get_linewidth() > 2 * ax.lines[2].get_linewidth()
    assert ax.get_xscale() == "linear"
    plots.ecdf(uniform(1000), ax=ax, label="slow")
    assert (ax.get_xscale(), ax.get_xlabel()) == ("log", "guesses (log scale)")
    assert ax.get_xlim() == pytest.approx((0.8, 1200))


@pytest.mark.parametrize("style", ["paper", "column"])
def test_a_legend_keeps_off_the_curves_and_leaves_them_room(style):
    plots.use_style(style)
    ax = overlaid({f"rule {size}, which has a name of some length": uniform(size) for size in range(5, 14)})
    assert label_faults(ax.figure) == []
    assert not ax.get_legend().get_window_extent().overlaps(ax.bbox)
    assert min(ax.bbox.size) / ax.figure.dpi > 1.7


def test_a_legend_asks_for_room_in_a_figure_of_fixed_height():
    figure, ax = plots.subplots(width=3.3, height=1.6)
    with pytest.warns(halving.Notice, match="its legend"):
        plots.ecdf(SEVEN, ax=ax, label="word " * 20)
    assert figure.get_figheight() == 1.6


def test_a_histogram_shows_a_bar_that_is_too_low_to_see():
    ax = plots.histogram(halving.search_distribution(1024))
    assert ax.lines[0].get_xdata().tolist() == [1, 2, 3, 11]
    assert texts(ax)[0] == "1 in 1,024" and ax.texts[0].get_position()[0] == pytest.approx(11, abs=0.1)
    assert texts(plots.histogram(halving.search_distribution(1023)))[0] == "mean 9.01"


@pytest.mark.parametrize("style", ["paper", "column", "slide"])
def test_the_classic_tree_and_comparison_are_whole(classic, trees, style):
    plots.use_style(style)
    ax = plots.tree(trees["optimal"])
    shown = texts(ax)
    assert {name: int(shown[shown.index(name) + 1]) for name in classic.names} == trees["optimal"].depths
    assert shown.count("yes") == shown.count("no") == 23
    assert ax.figure.get_figwidth() == mpl.rcParams["figure.figsize"][0]
    counts = [str(count) for tree in trees.values() for count in tree.distribution.counts.values()]
    assert [text.get_text() for text in plots.comparison(trees).texts if "mean" not in text.get_text()] == counts


def test_a_tree_says_when_it_folds(trees):
    asked = texts(plots.tree(trees["optimal"], levels=1))
    assert {"10 left", "4–5", "14 left", "4–6"} <= set(asked) and not any("Folded" in text for text in asked)
    deep = texts(plots.tree(halving.greedy_tree(make_board(np.eye(200)))))
    assert any(text.endswith("–199") for text in deep) and re.fullmatch(r"Folded to fit: \d+ of 199 levels", deep[-1])


@pytest.mark.parametrize("plot", [plots.tree, plots.board, plots.comparison, plots.ranking])
def test_a_low_axes_is_told_the_height_that_it_needs(classic, trees, plot):
    plots.use_style("column")
    subject = {"tree": trees["optimal"], "board": classic, "comparison": trees, "ranking": trees["greedy"].depths}
    with pytest.warns(halving.Notice, match="more height") as notices:
        plot(subject[plot.__name__], ax=plots.subplots(height=1.8)[1])
    more = float(re.search(r"needs (\S+) in", str(notices[0].message))[1])
    with warnings.catch_warnings(action="error"):
        ax = plot(subject[plot.__name__], ax=plots.subplots(height=1.8 + more)[1])
    assert label_faults(ax.figure) == []


def test_a_tree_fits_an_axes_that_no_layout_will_stretch(trees):
    plt.rcdefaults()
    ax = plt.subplots(figsize=(8, 5.2))[1]
    with pytest.warns(halving.Notice, match="more height"):
        plots.tree(trees["optimal"], ax=ax)
    assert label_faults(ax.figure) == []


def test_wrapping_loses_nothing_and_no_two_labels_become_one():
    assert wrap("favourite subject: english", 10) == ["favourite subject:", "english"]
    assert wrap("Hohenzollern-Sigmaringen", 10) == ["Hohenzollern-", "Sigmaringen"]
    for text in "小白" * 30, "W" * 50, "a-b " * 9:
        assert "".join(wrap(text, 7)).replace(" ", "") == text.replace(" ", "")
        assert max(map(width, wrap(text, 7))) <= 7
    labels = fit([*(f"{'start ' * 50}{middle}{' end' * 50}" for middle in "abc"), "x y", "x  y"], 12, 2).values()
    assert len(set(labels)) == 5 and all(label.count("\n") < 2 and width(label) <= 12 for label in labels)


def test_long_labels_are_whole():
    board = wordy_board(12, 8)
    assert {*board.names, *board.questions} <= set(texts(plots.board(board)))
    tree = halving.greedy_tree(board)
    assert {*board.names, f"{tree.question}? (12)"} <= set(texts(plots.tree(tree)))


def test_a_board_names_all_of_56_questions():
    board = wordy_board(60, 56, "face {}", "question {}")
    ax = plots.board(board)
    assert sorted(texts(ax)) == sorted([*board.names, *board.questions])
    assert (ax.images[0].get_array() == board.to_frame().T.to_numpy()).all() and ax.get_xlabel() == ""
    assert label_faults(ax.figure) == []


def test_a_board_says_which_labels_it_leaves_out():
    ax = plots.board(random_board(300, 20, 0.5, seed=1))
    assert ax.get_xlabel() == "There is room to name only 1 in 5 of the 300 faces."
    assert len(ax.get_yticklabels()) == 60


def test_weighted_plots_say_true_things():
    board = make_board(np.eye(5)).weighted({"f0": 1.5, "f1": 0.5, "f2": 0, "f3": 0, "f4": 0})
    tree = halving.optimal_tree(board)
    shown = texts(plots.tree(tree))
    assert {name: int(shown[shown.index(name) + 1]) for name in board.names} == tree.depths
    ax = plots.comparison({"best": tree})
    assert texts(ax)[:3] == ["75", "25", "best mean 1.25"] and "% of games" in ax.get_xlabel()
    ax = plots.histogram(tree.distribution, log=True)
    assert ax.get_ylabel() == "weight (log scale)" and ax.yaxis.get_major_formatter()(0.1) == "0.1"


def plots_that_say(text):
    """Yield each kind of plot, with this text wherever a reader can put some."""
    board = halving.Board.from_frame(pd.DataFrame({text: [True, False]}, [text, "Bo"]))
    yield plots.tree(halving.greedy_tree(board))
    yield plots.board(board)
    yield plots.comparison({text: halving.greedy_tree(board)})
    yield plots.ranking({text: 1}, unit=text, labels=[text])
    yield plots.histogram(SEVEN, unit=text, label=text)
    yield plots.ecdf(SEVEN, unit=text, label=text)


def test_dollars_are_text_in_every_plot_and_in_a_readers_own_legend():
    for ax in plots_that_say("from $$ up"):
        if ax.get_legend_handles_labels()[1]:
            assert [text.get_text() for text in ax.legend().get_texts()] == [r"from \$\$ up"]
        with mpl.rc_context({"svg.fonttype": "none"}):
            ax.figure.savefig(file := io.StringIO(), format="svg")
        assert "from $$ up" in file.getvalue() and "\\$" not in file.getvalue()
    both = plots.ecdf(SEVEN, label="$2", ax=plots.histogram(uniform(100), label="$1"))
    assert texts(both)[-2:] == ["$2", "$1"]


def test_only_guesses_are_called_games():
    def axes(**unit):
        drawn = plots.histogram(SEVEN, **unit), plots.histogram(SEVEN, log=True, **unit), plots.ecdf(SEVEN, **unit)
        plots.ecdf(uniform(7), ax=drawn[-1])
        return [ax.get_ylabel() for ax in drawn], {ax.get_xlabel() for ax in drawn}

    assert axes() == (["share of games", "games (log scale)", "share of games over"], {"guesses"})
    assert axes(unit="tests") == (["share of cases", "cases (log scale)", "share of cases finished"], {"tests"})


RARE = "\U00030000"  # a Chinese character


@pytest.fixture
def fonts(monkeypatch):
    """Stand in for the machine's font files, of which there are none to begin with."""
    files = []
    monkeypatch.setattr("halving.plots._labels.findSystemFonts", lambda: files)
    monkeypatch.setattr(fontManager, "ttflist", [f for f in fontManager.ttflist if mpl.get_data_path() in f.fname])
    return files


def test_a_letter_that_no_font_has_gets_one_notice(fonts):
    with pytest.warns(halving.Notice, match=f"No font here has {RARE}. Install .*Noto Sans CJK.*font.family") as seen:
        drawn = list(plots_that_say(RARE))
    assert len(seen) == len(drawn)
    if any("Last Resort" in name for name in fontManager.get_font_names()):  # matplotlib 3.10 has no such font
        with warnings.catch_warnings(action="error"):
            drawn[0].figure.draw_without_rendering()


def test_a_newly_installed_font_is_found_whatever_its_name(fonts, tmp_path, write):
    font = TTFont(findfont("cmr10"))
    font["cmap"].tables = [own := font["cmap"].tables[0].newSubtable(12)]
    own.platformID, own.platEncID, own.language, own.cmap = 3, 10, 0, {ord(RARE): "A"}
    for record in font["name"].names:
        record.string = "Made Up"
    font.save(tmp_path / "new.ttf")
    fonts += [str(write("no font", "broken.ttf")), str(tmp_path / "new.ttf")]
    with warnings.catch_warnings(action="error"):
        for ax in plots_that_say(RARE):
            ax.figure.draw_without_rendering()
            assert {text.get_fontfamily()[-1] for text in ax.findobj(Text) if RARE in text.get_text()} == {"Made Up"}


def test_a_ranking_keeps_the_order_given():
    ax = plots.ranking(pd.Series({"b": Fraction(1, 3), "a": 2, "c": -1}), unit="cost")
    assert [bar.get_width() for bar in ax.patches] == [1 / 3, 2, -1] and ax.yaxis_inverted()
    assert texts(ax)[:6] == ["0.33", "2.00", "-1.00", "b", "a", "c"] and ax.get_xlabel() == "cost"
    for labels in ["x", "y"], {"a": "y", "b": "x"}, {"b": "x", "a": "y"}, pd.Series({"a": "y", "b": "x"}):
        assert texts(plots.ranking({"b": 0, "a": 0}, labels=labels))[:2] == ["x", "y"]


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: plots.ecdf(SEVEN, ax=plt.subplots(1, 2)[1]), "ax must be one Axes"),
        (lambda: plots.histogram(SEVEN, ax=0), "ax must be one Axes"),
        (lambda: plots.board(PAIR, ax=plt.figure()), "ax must be one Axes"),
        (lambda: plots.histogram(halving.search_distribution(10**400), log=True), "Leave out log"),
        (lambda: plots.tree(PAIR), "must be a Tree"),
        (lambda: plots.comparison([PAIR]), "must map"),
        (lambda: plots.ranking([1, 2]), "Series or a mapping"),
        (lambda: plots.ranking({"a": "1"}), "finite number"),
        (lambda: plots.ranking({"a": np.nan}), "finite number"),
        (lambda: plots.ranking({"a": 1}, labels={"b": "x"}), "a text for each"),
        (lambda: plots.subplots(width="3"), "number of inches"),
        (lambda: plots.subplots(height=0), "number of inches"),
        (lambda: plots.use_style("colum"), "Did you mean 'column'"),
        (lambda: plots.use_style(dark="no"), "True or False"),
        (lambda: halving.save_figure(plt.figure(), None), "path must be"),
        (lambda: halving.show(plt.figure(), "a", None), "caption must be text"),
        (lambda: halving.show(plt.figure(), "a", "b", data=5), "data must be a table"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
