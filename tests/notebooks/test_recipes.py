"""The commands and scripts that the docs give do what they say."""

import re
import shlex
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbconvert.nbconvertapp import NbConvertApp
from PIL import Image, ImageColor

from halving._cli.tutorial import copy_tutorial
from support.tutorial import NOTEBOOKS, ROOT, cells, is_figure


def run_nbconvert(arguments):
    nbconvert = NbConvertApp()
    nbconvert.initialize(shlex.split(arguments))
    nbconvert.start()


def test_the_handout_commands(tmp_path, monkeypatch):
    monkeypatch.chdir(copy_tutorial(tmp_path).parent)
    monkeypatch.setattr(sys, "path", list(sys.path))  # nbconvert adds to it
    lesson = (ROOT / "docs/classroom/lesson.md").read_text(encoding="utf-8")
    without_answers, with_answers = re.findall(r"(?m)^jupyter nbconvert (.*)$", lesson)
    run_nbconvert(without_answers)
    run_nbconvert(with_answers)
    run_nbconvert(without_answers.replace("--to html", "--to notebook"))

    notebook = nbformat.read(tmp_path / "handout/questions.ipynb", 4)
    assert notebook.cells and not any("answer" in cell.metadata.get("tags", []) for cell in notebook.cells)
    questions = (tmp_path / "handout/questions.html").read_text(encoding="utf-8")
    answers = (tmp_path / "handout/answers.html").read_text(encoding="utf-8")
    assert "8 billion" in questions and "It takes 33" not in questions
    assert "It takes 33" in answers and answers.count("<details open") == len(cells("01", tag="answer"))
    assert "widgets.number_game" not in re.sub("<.*?>", "", questions + answers)


@pytest.mark.slow
def test_nbval_fails_on_a_changed_number_plot_or_game(tmp_path):
    notebook = nbformat.read(NOTEBOOKS["01"], 4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    figure = next(filter(is_figure, code))
    figure.source = figure.source.replace("halving.show(", "plt.gca().plot([1], [1])\nhalving.show(")
    figure.source = f"import matplotlib.pyplot as plt\n{figure.source}"
    game = next(cell for cell in code if "widget" in cell.metadata.get("tags", []))
    game.source = "widgets.number_game(99)"
    number = next(cell for cell in code if cell.source.startswith("guesses_needed("))
    number.source += " + 1"
    nbformat.write(notebook, tmp_path / "changed.ipynb")
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "--tb=line"]
    command.append(f"--nbval-sanitize-with={ROOT / 'tests/support/nbval.cfg'}")
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    failed = re.findall(r"(?m)^FAILED changed.ipynb::Cell (\d+)", report)
    assert list(map(int, failed)) == sorted(map(code.index, [figure, game, number]))
    assert "caused an exception" not in report


@pytest.fixture(scope="module")
def after_the_recipes(tmp_path_factory):
    """The folder in which all the scripts of docs/figures.md have run, with no warning."""
    folder = tmp_path_factory.mktemp("recipes")
    family = (ROOT / "notebooks/example_board.csv").read_text(encoding="utf-8")
    family = family.replace("Lola", "Great Aunt").replace("hair", "wig")  # no recipe may depend on the example's words
    (folder / "family.csv").write_text(family, encoding="utf-8")
    shutil.copytree(ROOT / "notebooks/example_pictures", folder / "photos")
    (folder / "photos/Lola.png").rename(folder / "photos/great_aunt.png")
    recipes = "".join(re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/figures.md").read_text(encoding="utf-8")))
    assert "matplotlib" not in recipes
    subprocess.run([sys.executable, "-W", "error", "-c", recipes], cwd=folder, check=True)
    assert {path.name for path in folder.iterdir()} == {"family.csv", "photos", "post", "write-up"}
    return folder


@pytest.mark.slow
def test_the_recipe_for_a_post(after_the_recipes):
    post = after_the_recipes / "post"
    for name in "board.png", "tree.png", "game.png", "game.gif":
        with Image.open(post / name) as picture:
            assert picture.width == 1200 and picture.height > 500
    with Image.open(post / "tree.png") as picture:
        colours = {colour for _, colour in picture.convert("RGB").getcolors(10**7)}
    assert ImageColor.getrgb("teal") in colours
    assert (post / "cards.pdf").read_bytes().startswith(b"%PDF")
    game = (post / "game.html").read_text(encoding="utf-8")
    assert game.count("data:image/jpeg;base64,") == 12 and "Great Aunt" in game and "great_aunt" not in game


@pytest.mark.slow
def test_the_write_up_recipe(after_the_recipes):
    files = {path.name: path.read_bytes() for path in (after_the_recipes / "write-up").iterdir()}
    assert sum(content.startswith(b"%PDF") for content in files.values()) == 4
    assert re.search(rb"\| optimal +\| +106 ", files["strategies.md"])
    assert b"greedy & 107 & 4.65" in files["strategies.tex"]
    assert files["riddle.png"].startswith(b"\x89PNG") and files["game.gif"].startswith(b"GIF")
    assert b"Halving" in files["credit.txt"]
