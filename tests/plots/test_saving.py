"""Digests, and the way of a figure into a notebook or a file."""

import io
import pickle
import tomllib
from pathlib import Path
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import nbformat
import pandas as pd
import pytest
import yaml
from bs4 import BeautifulSoup
from matplotlib.animation import FuncAnimation
from PIL import Image

import halving
from halving import plots
from halving.plots._digest import digest
from support.boards import make_board

ROOT = Path(__file__).parents[2]


@pytest.fixture
def outputs(monkeypatch):
    shown = []

    def display(data, raw, metadata=None):
        shown.append(nbformat.v4.new_output("display_data", data, metadata=metadata or {}))

    monkeypatch.setattr("halving.plots._named.FIGURES._kept", {})
    monkeypatch.setattr("IPython.display.display", display)
    return shown


@pytest.fixture
def exported(tmp_path, monkeypatch):
    """Show figures as under `halving figures`. The function that this gives returns their details and files."""
    monkeypatch.setenv("HALVING_FIGURES", str(tmp_path))
    monkeypatch.setenv("HALVING_FORMATS", "svg,png")
    return lambda: [pickle.loads(record.read_bytes())[1:] for record in sorted(tmp_path.iterdir())]


def test_an_export_sets_the_style_and_records_what_stayed_wide(exported, monkeypatch):
    monkeypatch.setenv("HALVING_STYLE", "column")
    monkeypatch.setenv("HALVING_DARK", "1")
    plots.use_style("slide")
    halving.show(plots.subplots(width=6.25, height=1)[0], "wide", "caption", alt="words")
    halving.show(plt.figure(figsize=(9, 1)), "own", "caption")
    (wide, wide_files), (own, own_files) = exported()
    assert (wide["alt"], wide["wide"], own["alt"], own["wide"]) == ("words", True, "caption", False)
    pictures = [plt.imread(io.BytesIO(png)) for png in (wide_files["wide.png"], own_files["own.png"])]
    assert [picture.shape[1] for picture in pictures] == [1875, 990]
    assert pictures[1][0, 0].tolist() == pytest.approx([26 / 255] * 3 + [1])


def test_alt_text_reaches_the_page_and_the_svg(tmp_path, outputs):
    alt = 'Two "bars" <b>& $5 or $6'
    halving.show(plt.figure(figsize=(1, 1)), "my_bars", "A <i>caption.", alt=alt)
    halving.save_figure("my_bars", tmp_path / "my_bars.svg")
    assert "image/png" in outputs[0].data
    assert ElementTree.parse(tmp_path / "my_bars.svg").findtext("{http://www.w3.org/2000/svg}title") == alt
    page = BeautifulSoup("".join(output.data["text/html"] for output in outputs), "html.parser")
    assert [image["alt"] for image in page.select("img")] == [alt]
    assert 'A <i>caption.To save it: halving.save_figure("my_bars", "my_bars.pdf")' in page.get_text()


@pytest.mark.parametrize(
    "background, transparent, corner",
    [("white", False, [1, 1, 1, 1]), ("none", False, [1, 1, 1, 1]), ("black", False, [0, 0, 0, 1]), ("black", True, 0)],
)
def test_a_saved_figure_keeps_its_background(tmp_path, background, transparent, corner):
    figure, _ = plt.subplots(figsize=(1, 1), facecolor=background)
    halving.save_figure(figure, tmp_path / "a.png", transparent=transparent)
    pixels = plt.imread(tmp_path / "a.png")
    assert pixels[0, -1].tolist() == corner if corner else pixels[0, -1, 3] == pixels[150, 150, 3] == 0


def test_saving_gives_the_same_bytes_each_time(tmp_path):
    plots.use_style("column")
    for name in "a.svg", "a.pdf", "b.svg", "b.pdf":
        halving.save_figure(plots.board(make_board([[1], [0]])), tmp_path / name)
    for suffix in "svg", "pdf":
        assert (tmp_path / f"a.{suffix}").read_bytes() == (tmp_path / f"b.{suffix}").read_bytes()


@pytest.mark.parametrize(
    "change",
    [
        lambda ax: ax.patches[0].set_height(0.14286 + 1e-5),
        lambda ax: ax.patches[0].set_color("red"),
        lambda ax: ax.lines[0].set_xdata([2, 2]),
        lambda ax: ax.texts[0].set_text("mean 9"),
        lambda ax: ax.set_xlabel("turns"),
        lambda ax: ax.set_title("title"),
        lambda ax: ax.set_xlim(0, 9),
        lambda ax: ax.set_xscale("log"),
        lambda ax: ax.set_xticks([1, 2], ["a", "b"]),
        lambda ax: ax.scatter([1], [0.1]),
        lambda ax: ax.lines[0].set_linestyle(":"),
        lambda ax: ax.legend(["a"]),
        lambda ax: ax.set_axis_off(),
        lambda ax: ax.figure.set_facecolor("black"),
    ],
)
def test_the_digest_sees_a_changed_plot(change, seven_drawn):
    ax = plots.histogram(halving.search_distribution(7))
    assert digest(ax.figure) == seven_drawn
    change(ax)
    assert digest(ax.figure) != seven_drawn


@pytest.fixture(scope="module")
def seven_drawn():
    """The digest of a histogram, after it has been laid out at another resolution."""
    figure = plots.histogram(halving.search_distribution(7)).figure
    figure.set_dpi(37)
    figure.canvas.draw()
    return digest(figure)


def test_the_digest_sees_a_changed_board():
    assert digest(plots.board(make_board([[1], [0]])).figure) != digest(plots.board(make_board([[0], [1]])).figure)


def test_saved_files(tmp_path):
    plots.use_style("paper")
    ax = plots.histogram(halving.search_distribution(7))
    for name in "new/a.PDF", "a.png":
        halving.save_figure(ax, tmp_path / name)
    pdf = (tmp_path / "new/a.PDF").read_bytes()
    assert b"/FontFile2" in pdf and b"/Type3" not in pdf
    pixels = plt.imread(tmp_path / "a.png")
    assert pixels.shape[:2] == (960, 1875) and (pixels[..., 3] == 1).all()
    with pytest.raises(ValueError, match="End the name 'a.doc' in .svg"):
        halving.save_figure(ax, tmp_path / "a.doc")


def square(colour):
    return plt.figure(figsize=(1, 1), facecolor=colour)


def test_a_figure_is_saved_by_its_name(tmp_path, outputs):
    file = tmp_path / "a.png"
    with pytest.raises(halving.Refusal, match="Run the cell that draws 'first'"):
        halving.save_figure("first", file)
    for name, colour in ("first", "black"), ("first", "red"), ("last", "blue"):  # a rerun cell replaces its figure
        halving.show(figure := square(colour), name, "caption")
    halving.save_figure("first", file, dpi=20)
    assert plt.imread(file).tolist() == [[[1, 0, 0, 1]] * 20] * 20
    with pytest.raises(halving.Refusal, match="Did you mean 'first'"):
        halving.save_figure("frist", file)
    with pytest.warns(halving.Notice, match="Saving the figure 'last'"):
        halving.save_figure(figure, file, dpi=20)
    assert plt.imread(file)[0, 0].tolist() == [0, 0, 1, 1]


def test_an_animation_is_saved_as_a_gif(tmp_path):
    figure = square("white")
    film = FuncAnimation(figure, lambda x: figure.text(x, 0.5, "x"), [0.1, 0.4, 0.7], interval=500)
    for name, options in ("a.png", {}), ("a.gif", {"transparent": True}):
        with pytest.raises(halving.Refusal, match="(?i)gif"):
            halving.save_figure(film, tmp_path / name, **options)
    halving.save_figure(film, tmp_path / "new/a.gif")
    with Image.open(tmp_path / "new/a.gif") as gif:
        assert (gif.n_frames, gif.size, gif.info["duration"]) == (3, (100, 100), 500)


@pytest.mark.parametrize(
    "name, options, message",
    [
        ("a.gif", {}, ".gif for an animation"),
        ("a.png", {"dpi": 10**6}, "dpi must be a number from 10 to 1200"),
        ("file/a.svg", {}, "Cannot write"),
    ],
)
def test_a_file_that_cannot_be_made_is_refused(tmp_path, name, options, message):
    (tmp_path / "file").touch()
    with pytest.raises(halving.Refusal, match=message):
        halving.save_figure(square("white"), tmp_path / name, **options)
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


def test_exported_text_stays_text(exported):
    data = pd.DataFrame({"@x": [-1.5, 2], "note": ["-1+2", "a,b"]}, pd.Index(["=1+1", "$5_bill"], name="+name"))
    halving.show(plt.figure(), "one", "caption", data=data)
    assert exported()[0][1]["one.csv"] == b"'+name,'@x,note\n'=1+1,-1.5,'-1+2\n$5_bill,2,\"a,b\"\n"
    with pytest.raises(ValueError, match="letters, digits"):
        halving.show(plt.figure(), "../up", "caption")


def test_the_citation_agrees_with_the_project():
    citation = yaml.safe_load((ROOT / "CITATION.cff").read_bytes())
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert citation["version"] == project["version"]
    assert citation["license"] in project["license"].split(" AND ")  # the word list has a licence of its own
    [author] = citation["authors"]
    assert author["name"] in (ROOT / "LICENSE").read_text("utf-8")
    bibtex = (ROOT / "docs/figures.md").read_text("utf-8").split("```bibtex")[1].replace("{", "").replace("}", "")
    for field, value in ("author", author["name"]), ("title", citation["title"]), ("version", citation["version"]):
        assert f"{field} = {value}," in bibtex
