"""A notebook as the site shows it. `top` is always the way from its page to the top of the site."""

import re
from pathlib import Path
from typing import Any

import nbformat
from address import Address
from downloads import download_note
from exercise_forms import with_exercise_forms
from figures import with_exported_figures
from links import in_prose, on_the_site
from nbformat.v4 import new_markdown_cell
from repository import FRONT

# The words that open each sentence that only a running notebook can obey: "In the notebook, change SIZE".
FOR_THE_NOTEBOOK = re.compile(r"In\s+the\s+notebook,")
INVITATIONS = {"face": "Now race the computer: play the duel", "duel": "Play this duel on a page of its own"}


def _marked(prose: str) -> str:
    return FOR_THE_NOTEBOOK.sub(r'<a class="in-notebook" href="#how-to-run">\g<0></a>', prose)


def _read(path: Path, top: str, game: str) -> Any:
    """Return a notebook with the site's figures and links, and a link to play.html after each game of one kind."""
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        if cell.cell_type != "code":
            cell.source = in_prose(on_the_site(cell.source, path.parent), _marked)
            continue
        cell.outputs = with_exported_figures(cell.outputs, top)
        for data in (output.get("data", {}) for output in cell.outputs):
            if data.get("text/plain", "").startswith(f"<Game {game} "):
                data["text/html"] += f'<p class="invitation"><a href="{top}play.html">{INVITATIONS[game]}</a></p>'
    return notebook


def chapter(path: Path, address: Address) -> Any:
    """Return a chapter. Its imports, parameters and their checks give way to the download note and one fold."""
    notebook = _read(path, "../", "duel")
    cells = notebook.cells = with_exercise_forms(notebook.cells)
    start = next(i for i, cell in enumerate(cells) if cell.cell_type == "code")
    end = start + 1
    while {"parameters", "checks"} & set(cells[end].metadata.get("tags", [])):
        end += 1

    fold = '<details class="setup"><summary>Its imports and parameters</summary>'
    before = new_markdown_cell(f'<div class="about">\n{download_note(path, "../", address)}\n{fold}')
    after = new_markdown_cell("</details></div>")
    cells[start:end] = [before, *cells[start:end], after]
    return notebook


def front_page(contents: dict[str, list[str]], address: Address) -> Any:
    """Return chapter 0 with no code, and with the site's table of contents."""
    notebook = _read(FRONT, "", "face")
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.metadata.tags = ["remove-input"]
    notebook.cells.append(new_markdown_cell(f'<div class="about">\n{download_note(FRONT, "", address)}\n</div>'))
    for caption, pages in contents.items():
        lines = ["```{toctree}", ":hidden:", f":caption: {caption}", *pages, "```"]
        notebook.cells.append(new_markdown_cell("\n".join(lines)))
    return notebook
