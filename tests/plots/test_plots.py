"""What the plots draw, and that it can be read."""

import io
import warnings
from contextlib import chdir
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
from halving.plots._lettering import width, wrap
from support.boards import make_board, random_board
from support.labels import contrast_faults, label_faults

SEVEN = halving.search_distribution(7)
PAIR = make_board([[1], [0]])

pytestmark = pytest.mark.usefixtures("paper")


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


@pytest.mark.parametrize("style", ["column", "slide"])
def test_awkward_input_stays_legible(style):
    plots.use_style(style)
    wordy, large, long = wordy_board(12, 8), random_board(100, 30, 0.5, seed=2), "$a^$ " + "long " * 9
    greedy, single = halving.greedy_tree(wordy), halving.greedy_tree(make_board([[1]]))
    for ax in [
        plots.board(wordy),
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
        plots.comparison({**trees, "another": trees["greedy"]}),
        plots.histogram(halving.search_distribution(1024)),
        plots.ranking({"a": 1}),
        overlaid({"a": SEVEN, "b": uniform(7)}),
    ]:
        assert contrast_faults(ax.figure) == []


def test_plots_follow_the_readers_colours(trees):
    with mpl.rc_context({"axes.prop_cycle": mpl.cycler(color=["#aa0000", "#00aa00"]), "text.color": "#0000aa"}):
        bars = plots.comparison(trees)
        board, ranked, steps = plots.board(PAIR), plots.ranking({"a": 1}), overlaid({"a": SEVEN, "b": uniform(7)})
        histogram = plots.histogram(SEVEN)
    assert {to_hex(bar.get_edgecolor()) for bar in bars.patches} == {"#aa0000", "#00aa00"}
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
    assert left.lines[0].get_xydata()[1:-1].tolist() == [[1, 0.25], [2, 0.75], [4, 1]]
    assert [(round(bar.get_center()[0], 9), bar.get_height()) for bar in right.patches] == [
        (1, 0.25),
        (2, 0.5),
        (4, 0.25),
    ]
    assert plots.ecdf(lengths, ax=left).get_ygridlines()[0].get_visible()  # a second curve keeps the grid
    with pytest.raises(halving.Refusal, match="Distribution.from_lengths"):
        plots.ecdf(halving.search_lengths(7))


def test_a_second_ecdf_looks_different_and_leaves_the_first_alone():
    ax = plots.ecdf(SEVEN, label="quick")
    before = ax.lines[0].get_xydata().tolist()
    plots.ecdf(uniform(1000), ax=ax, label="slow")
    assert texts(ax)[-2:] == ["quick", "slow"]
    assert [line.get_linestyle() for line in ax.lines] == ["-", "--"]
    assert ax.lines[0].get_xydata().tolist() == before and ax.get_xscale() == "linear"
    assert ax.get_xlim() == pytest.approx((0.3, 1000.7))


def test_a_histogram_shows_a_bar_that_is_too_low_to_see():
    ax = plots.histogram(halving.search_distribution(1024))
    assert ax.lines[0].get_xdata().tolist() == [1, 2, 3, 11]
    assert texts(ax)[0] == "mean 9.01"


def test_a_slow_strategy_does_not_squeeze_a_comparison(trees):
    ax = plots.comparison(trees)
    assert [label.get_text() for label in ax.get_xticklabels()] == ["10+", *"987654321"]
    names, *_, optimal = ax.containers
    assert [bar.get_fill() for bar in names] == [True] * 9 + [False] and all(bar.get_fill() for bar in optimal)
    assert texts(ax)[:10] == ["1"] * 9 + ["15"] and [text.get_text() for text in ax.texts[-3:]] == ["9", "13", "2"]
    assert names[-1].get_height() / optimal[0].get_height() == pytest.approx(15 / 9)
    alone = plots.comparison({"names": trees["asking names"]})
    assert len(alone.patches) == 23 and not any("+" in text for text in texts(alone))


def test_wrapping_loses_nothing():
    assert wrap("favourite subject: english", 10) == ["favourite subject:", "english"]
    for text in "小白" * 30, "W" * 50, "a-b " * 9:
        assert "".join(wrap(text, 7)).replace(" ", "") == text.replace(" ", "")
        assert max(map(width, wrap(text, 7))) <= 7


def test_a_board_grows_to_name_all_of_56_questions():
    board = wordy_board(60, 56, "face {}", "question {}")
    ax = plots.board(board)
    assert sorted(texts(ax)) == sorted([*board.names, *board.questions])
    assert (ax.images[0].get_array() == board.to_frame().to_numpy()).all() and ax.get_xlabel() == ""
    assert label_faults(ax.figure) == []


def test_a_board_says_which_labels_it_leaves_out():
    ax = plots.board(random_board(300, 20, 0.5, seed=1))
    assert ax.get_xlabel() == "There is room to name only 1 in 3 of the 300 faces."
    assert len(ax.get_yticklabels()) == 100


def test_weighted_plots_say_true_things():
    board = make_board(np.eye(5)).weighted({"f0": 1.5, "f1": 0.5, "f2": 0, "f3": 0, "f4": 0})
    tree = halving.optimal_tree(board)
    ax = plots.comparison({"best": tree})
    assert texts(ax)[:3] == ["75", "25", "best mean 1.25"] and "% of games" in ax.get_xlabel()
    ax = plots.histogram(tree.distribution, log=True)
    assert ax.get_ylabel() == "weight (log scale)" and ax.yaxis.get_major_formatter()(0.1) == "0.1"


def plots_that_say(text, **options):
    """Yield each kind of plot, with this text wherever a reader can put some."""
    board = halving.Board.from_frame(pd.DataFrame({text: [True, False]}, [text, "Bo"]))
    tree = halving.greedy_tree(board)
    yield plots.board(board, **options)
    yield plots.comparison({text: tree}, unit=text, **options)
    yield plots.ranking({text: 1}, unit=text, labels=[text], **options)
    yield plots.histogram(SEVEN, unit=text, label=text, **options)
    yield plots.ecdf(SEVEN, unit=text, label=text, **options)
    yield plots.face_cards(board, **options)
    yield plots.play_sheet(board, **options)
    yield plots.strategy_card(tree, **options)


def test_every_plot_takes_a_title_and_a_colour_and_dollars_are_text():
    plots.use_style("column")
    title = "A title of $$ that is much too long for one line of so small a figure as this"
    for ax in plots_that_say("from $$ up", title=title, color="#123456"):
        assert ax.get_title("left").replace("\\", "").split() == title.split()
        if ax.get_legend_handles_labels()[1]:
            ax.legend()
        with mpl.rc_context({"svg.fonttype": "none"}):
            ax.figure.savefig(file := io.StringIO(), format="svg")
        svg = file.getvalue()
        assert "from $$" in svg and "\\$" not in svg and "#0072b2" not in svg
        assert "#123456" in svg or to_hex(ax.images[0].cmap(1.0)) == "#123456"
        (heading,) = [text for text in ax.get_children() if isinstance(text, Text) and "title" in text.get_text()]
        assert ax.figure.bbox.count_contains(heading.get_window_extent().corners()) == 4


def test_a_title_set_afterwards_is_not_cut_off():
    plots.use_style("column")
    ax = plots.ecdf(SEVEN)
    ax.set_title("A title that is much too long for one line of so small a figure as this")
    assert label_faults(ax.figure) == []


def test_only_guesses_are_called_games():
    def axes(**unit):
        drawn = plots.histogram(SEVEN, **unit), plots.histogram(SEVEN, log=True, **unit), plots.ecdf(SEVEN, **unit)
        plots.ecdf(uniform(7), ax=drawn[-1])
        return [ax.get_ylabel() for ax in drawn], {ax.get_xlabel() for ax in drawn}

    assert axes() == (["share of games", "games (log scale)", "share of games finished"], {"guesses"})
    assert axes(unit="tests") == (["share of cases", "cases (log scale)", "share of cases finished"], {"tests"})


RARE = "\U00030000"  # a Chinese character


@pytest.fixture
def only_matplotlibs_fonts(monkeypatch):
    monkeypatch.setattr(fontManager, "ttflist", [f for f in fontManager.ttflist if mpl.get_data_path() in f.fname])


def test_thai_names_get_one_notice_from_each_plot(only_matplotlibs_fonts):
    with pytest.warns(halving.Notice, match="No font in use has ช, ม, ย, ส, า. ") as seen:
        drawn = list(plots_that_say("สมชาย"))
    assert len(seen) == len(drawn)
    if any("Last Resort" in name for name in fontManager.get_font_names()):  # matplotlib 3.10 has no such font
        with warnings.catch_warnings(action="error"):
            halving.show(drawn[0], "thai", "No second notice, and no warning for each letter.")


def test_the_notice_about_fonts_gives_a_remedy_that_works(only_matplotlibs_fonts, tmp_path):
    font = TTFont(findfont("cmr10"))
    font["cmap"].tables = [own := font["cmap"].tables[0].newSubtable(12)]
    own.platformID, own.platEncID, own.language, own.cmap = 3, 10, 0, {ord(RARE): "A"}
    for record in font["name"].names:
        record.string = "Its Name"
    font.save(tmp_path / "its file.ttf")
    with pytest.warns(halving.Notice) as seen:
        plots.ranking({RARE: 1})
    with chdir(tmp_path), warnings.catch_warnings(action="error"):
        exec(str(seen[0].message).partition("draw again: ")[2])
        plots.ranking({RARE: 1}).figure.draw_without_rendering()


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
        (lambda: plots.board(PAIR, colour="red"), "plots.board takes board, ax, title, color: .*'colour'"),
        (lambda: plots.ecdf(SEVEN, colour="red"), "matplotlib, which says: .*'colour'"),
        (lambda: plots.ecdf(SEVEN, linestyle="wavy"), "matplotlib, which says: 'wavy'"),
        (lambda: plots.histogram(SEVEN, edgecolor="blu"), "matplotlib, which says: .*'blu'"),
        (lambda: plots.ranking({"a": 1}, color="blu"), "color must be a colour"),
        (lambda: plots.histogram(SEVEN, title=3), "title must be text"),
        (lambda: plots.comparison([PAIR]), "must map"),
        (lambda: plots.ranking([1, 2]), "Series or a mapping"),
        (lambda: plots.ranking({"a": "1"}), "finite number"),
        (lambda: plots.ranking({"a": np.nan}), "finite number"),
        (lambda: plots.ranking({"a": 1}, labels={"b": "x"}), "a text for each"),
        (lambda: plots.subplots(width="3"), "in inches, must be a number"),
        (lambda: plots.subplots(height=0), "in inches, must be a number"),
        (lambda: plots.use_style("colum"), "Did you mean 'column'"),
        (lambda: plots.use_style(dark="no"), "True or False"),
        (lambda: plots.use_style(dark=2), "True or False"),
        (lambda: halving.save_figure(plt.figure(), None), "path must be"),
        (lambda: halving.show(plt.figure(), "a", None), "must be text"),
        (lambda: halving.show(plt.figure(), "a", "b", data=5), "data must be a table"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(halving.Refusal, match=message):
        call()


def test_a_histogram_takes_what_bar_takes():
    ax = plots.histogram(SEVEN, color=["red", "blue"], edgecolor=["black"], bottom=0.01, yerr=0.01)
    assert [to_hex(bar.get_facecolor()) for bar in ax.patches] == ["#ff0000", "#0000ff", "#ff0000"]
    assert {bar.get_y() for bar in ax.patches} == {0.01}


def test_a_label_that_starts_with_an_underscore_is_in_the_legend():
    assert [text.get_text().strip() for text in plots.ecdf(SEVEN, label="_a").get_legend().get_texts()] == ["_a"]
