"""Drive a real JupyterLab as a reader would."""

import re
import sys

import nbformat
import pytest
from playwright.sync_api import expect

from support.lab_server import running_lab
from support.players import button, needs_browser, play_all, play_number, status

SETUP = """
import ipywidgets, pandas, halving
from halving import widgets
names = ["$x^2$", r"\\(y\\)", "</script>", "Kofi"]
board = halving.Board.from_frame(pandas.DataFrame({"a": [1, 1, 0, 0], "b": [1, 0, 1, 0]}, names).astype(bool))
"""
ALONE = ["number_game(7)", "face_game(board)", "duel_game(board)", "size_explorer()", "opening_explorer(board)"]
ALONE += ["guessing_game(7)", "word_game(words=['mom', 'dad', '$x$'])"]
KINDS = ["number", "face", "duel", "size", "opening", "guessing", "word"]
BOXED = "ipywidgets.HBox([widgets.number_game(7), widgets.face_game(board)])"


@needs_browser
@pytest.mark.slow
def test_play_in_jupyterlab_then_save_and_reopen(tab, tmp_path):
    settings = tmp_path / "JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab/notebook-extension"
    settings.mkdir(parents=True)
    (settings / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}', encoding="utf-8")
    path = tmp_path / "notebooks/games.ipynb"
    path.parent.mkdir()
    cells = [nbformat.v4.new_code_cell(code) for code in [SETUP, *(f"widgets.{call}" for call in ALONE), BOXED]]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), path)
    with (
        running_lab([sys.executable, "-m", "halving"], tmp_path) as (address, token),
        tab.context.browser.new_page(viewport={"width": 1300, "height": 1000}) as page,
    ):
        page.set_default_timeout(120_000)

        def menu(title, item):
            page.get_by_role("menuitem", name=title, exact=True).click()
            page.locator(".lm-Menu").get_by_text(item, exact=True).click()

        page.goto(f"{address}lab/tree/games.ipynb?token={token}")
        expect(page.get_by_text(re.compile(r"Python 3.*\| Idle"))).to_be_visible()
        menu("Run", "Run All Cells")
        games = page.locator(".halving-game")
        expect(status(games)).to_have_count(9)

        # To JupyterLab, Enter edits the cell, the arrows change cell, and a digit makes the cell a heading.
        button(games.first, "Lower").click()
        page.keyboard.press("Enter")
        expect(status(games.first)).to_contain_text("Is it 1?")
        for key in "1", "m", "ArrowDown", "Tab", "Space":
            page.keyboard.press(key)
        expect(status(games.first)).to_have_text("Your number is 1, found in 3 guesses.")

        # Typed into a game, "dd" must not delete its cell.
        word_game = page.locator("[data-game=word]")
        word_game.get_by_role("textbox").press_sequentially("add\n")
        expect(status(word_game)).to_contain_text("“add”")

        assert play_all(page) == [*KINDS, "number", "face"]
        assert games.nth(1).locator(".hg-name").all_text_contents() == ["$x^2$", r"\(y\)", "</script>", "Kofi"]
        expect(page.locator("mjx-container, [data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)

        # A box needs its kernel, as any widget does, so it goes before saving.
        page.locator(".jp-CodeCell", has=page.locator(".widget-hbox")).locator(".jp-InputPrompt").click()
        menu("Edit", "Delete Cell")
        with page.expect_response(lambda response: response.request.method == "PUT" and "games.ipynb" in response.url):
            menu("File", "Save Notebook")
        assert "jupyter.widget" not in path.read_text(encoding="utf-8")
        menu("Kernel", "Shut Down Kernel")
        page.reload()
        expect(status(games)).to_have_count(7)
        assert "found in 3 guesses" in play_number(games.first, 7)
        expect(page.get_by_text("model not found")).to_have_count(0)
