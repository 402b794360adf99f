"""The styles, and a font and colours of the reader's own."""

import warnings

import matplotlib as mpl
import matplotlib.pyplot as plt
import pytest
from fontTools.ttLib import TTFont
from matplotlib.colors import to_hex
from matplotlib.font_manager import FontProperties, findfont, fontManager
from matplotlib.text import Text

import halving
from halving import plots
from halving.plots._saving import render
from support.boards import make_board

BOARD = make_board([[1, 0], [0, 1], [0, 0]])
TREE = halving.greedy_tree(BOARD)
SEVEN = halving.search_distribution(7)
EVERY_PLOT = {
    "board": lambda: plots.board(BOARD),
    "comparison": lambda: plots.comparison({"optimal": TREE, "optimistic": TREE}),
    "ecdf": lambda: plots.ecdf(SEVEN),
    "face_cards": lambda: plots.face_cards(BOARD),
    "game": lambda: plots.game(BOARD, "f0"),
    "histogram": lambda: plots.histogram(SEVEN),
    "play_sheet": lambda: plots.play_sheet(BOARD),
    "ranking": lambda: plots.ranking({"a": 1}),
    "search": lambda: plots.search(7, 1),
    "strategy_card": lambda: plots.strategy_card(TREE),
    "tree": lambda: plots.tree(TREE),
    "trees": lambda: plots.trees({"optimal": TREE, "asking names": TREE}),
}


def cycle():
    return [to_hex(colour) for colour in mpl.rcParams["axes.prop_cycle"].by_key()["color"]]


def test_every_plot_follows_a_font_and_colours():
    assert set(plots.__all__) - set(EVERY_PLOT) == {"subplots", "use_style"}
    plots.use_style()
    usual = cycle()
    plots.use_style(font="stixgeneral", colors=["teal", "coral"])
    for name, draw in EVERY_PLOT.items():
        ax = draw()
        assert {tuple(text.get_fontfamily()) for text in ax.findobj(Text)} == {("STIXGeneral", "DejaVu Sans")}, name
        if name == "board":
            assert to_hex(ax.images[0].cmap(1.0)) == "#008080"
        else:
            svg = render(ax.figure, "svg").decode()
            assert "#008080" in svg and not any(colour in svg for colour in usual), name
        plt.close(ax.figure)


@pytest.mark.parametrize("colors", ["teal", (0, 128 / 255, 128 / 255), ["teal", "coral"], ["teal", "r", "g", "b"]])
def test_a_short_palette_still_tells_the_strategies_apart(colors):
    plots.use_style(colors=colors)
    assert cycle()[0] == "#008080" and len(set(cycle())) == 6


def test_our_marks_are_drawn_in_a_font_that_lacks_them():
    plots.use_style(font="cmss10")
    with warnings.catch_warnings(action="error"):
        render(plots.ranking({"★ ◆ ▲": 1}).figure, "svg")
        mpl.rcParams["font.family"] = "cmss10"
        render(plots.ranking({"★ ◆ ▲": 1}).figure, "svg")


def test_a_font_with_no_bold_logs_nothing(caplog):
    plots.use_style(font="cmb10")
    render(plots.game(BOARD, "f0").figure, "svg")
    assert caplog.messages == []


def test_a_font_installed_since_matplotlib_listed_them_is_found(monkeypatch):
    file = findfont("cmtt10")
    monkeypatch.setattr(fontManager, "ttflist", [font for font in fontManager.ttflist if font.name != "cmtt10"])
    monkeypatch.setattr("halving.plots._fonts.findSystemFonts", lambda: [str(file), __file__])
    plots.use_style(font="cmtt10")
    assert mpl.rcParams["font.family"][0] == "cmtt10"


def test_a_fonts_file_brings_its_bold_and_an_otf_makes_a_sound_pdf(tmp_path, monkeypatch):
    monkeypatch.setattr(fontManager, "ttflist", list(fontManager.ttflist))
    for weight in "normal", "bold":
        font = TTFont(findfont(FontProperties(family=["DejaVu Serif"], weight=weight)))
        for record in font["name"].names:
            record.string = record.toUnicode().replace("DejaVu", "Own")
        font.save(tmp_path / f"{weight}.otf")
    plots.use_style(font=tmp_path / "normal.otf")
    assert findfont(FontProperties(weight="bold")).endswith("bold.otf")
    assert b"/Type3" in render(plots.ranking({"a": 1}).figure, "pdf")


def test_a_change_of_size_shows_the_way_to_keep_ones_own_look():
    plots.use_style()
    mpl.rcParams.update({"font.family": "DejaVu Serif", "axes.prop_cycle": plt.cycler(color=["teal", "coral"])})
    with pytest.warns(halving.Notice, match="To keep your own look") as notices:
        plots.use_style("column")
    with warnings.catch_warnings(action="error"):
        keywords = str(notices[0].message).partition("this call: ")[2]
        exec(f"plots.use_style('column', {keywords}); plots.use_style('slide', {keywords})")
        assert mpl.rcParams["font.family"][0] == "DejaVu Serif" and cycle()[:2] == ["#008080", "#ff7f50"]
        plots.use_style()
    assert mpl.rcParams["font.family"] == ["DejaVu Sans"] and cycle()[0] == "#0072b2"


def test_an_export_changes_the_size_and_keeps_the_look(monkeypatch):
    monkeypatch.setenv("HALVING_STYLE", "column")
    monkeypatch.setenv("HALVING_DARK", "1")
    plots.use_style("paper", font="serif", colors=["gold"])
    assert (mpl.rcParams["figure.figsize"][0], mpl.rcParams["font.family"][0], cycle()[0]) == (3.3, "serif", "#ffd700")


@pytest.mark.parametrize(
    "keywords, message",
    [
        ({"font": "DejaVu Serf"}, "no font 'DejaVu Serf' .* nearest are: DejaVu Serif"),
        ({"font": "absent.ttf"}, "Cannot read a font from .*absent.ttf"),
        ({"font": 12}, "font must be"),
        ({"colors": ["teal", "corral"]}, "no colour 'corral'"),
        ({"colors": ["none"]}, "no colour 'none'"),
        ({"colors": []}, "not an empty one"),
        ({"colors": {"optimal": "teal"}}, "must be a list of colours"),
        ({"colors": 3}, "must be a list of colours"),
    ],
)
def test_a_refused_style_changes_nothing(keywords, message):
    plots.use_style()
    before = dict.copy(mpl.rcParams)
    with pytest.raises(halving.Refusal, match=message):
        plots.use_style("slide", **keywords)
    assert dict.copy(mpl.rcParams) == before


def test_each_style_undoes_the_one_before():
    plots.use_style()
    paper = dict.copy(mpl.rcParams)
    for name in "column", "slide":
        plots.use_style(name, dark=True)
        plots.use_style("paper")
        assert dict.copy(mpl.rcParams) == paper


@pytest.mark.parametrize(
    "style, usual, asked",
    [("paper", (6.25, 3.2), (5, 4)), ("column", (3.3, 2.4), (5, 4)), ("slide", (40 / 3, 7.5), (40 / 3, 7.5))],
)
def test_sizes(style, usual, asked):
    plots.use_style(style)
    assert tuple(plots.subplots()[0].get_size_inches()) == usual
    assert tuple(plots.subplots(width=5, height=4)[0].get_size_inches()) == asked
