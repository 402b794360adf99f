"""A notebook as the site shows it. `top` is always the way from its page to the top of the site."""

import re
from pathlib import Path
from typing import Any

import nbformat
from downloads import download_note
from figures import with_exported_figures
from nbformat.v4 import new_markdown_cell
from repository import FRONT

HOW_TO_SAVE = re.compile(r"^To save any figure,(.+\n?)+", re.MULTILINE)  # on the site, each figure has its downloads
FOR_THE_NOTEBOOK = re.compile(r"In\s+the\s+notebook,")
MANUAL_PAGE = re.compile(r"(?<!\[)`(docs/[\w/-]+\.md)`")
FENCED_CODE = re.compile(r"(```.*?```)", re.DOTALL)
INVITATIONS = {"face": "Now race the computer: play the duel", "duel": "Play this duel on a page of its own"}


def _prose(source: str) -> str:
    """Mark the sentences that only a running notebook can obey, and link the manual's pages by their titles."""
    parts = FENCED_CODE.split(HOW_TO_SAVE.sub("", source))
    for i in range(0, len(parts), 2):
        parts[i] = FOR_THE_NOTEBOOK.sub('<a class="in-notebook" href="#how-to-run">In the notebook,</a>', parts[i])
        parts[i] = MANUAL_PAGE.sub(r"[](../\1)", parts[i])  # MyST fills in the page's title
    return "".join(parts)


def _read(path: Path, top: str, game: str) -> Any:
    """Return a notebook with the site's figures and prose, and a link to play.html after each game of one kind."""
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        if cell.cell_type != "code":
            cell.source = _prose(cell.source)
            continue
        cell.outputs = with_exported_figures(cell.outputs, top)
        for data in (output.get("data", {}) for output in cell.outputs):
            if data.get("text/plain", "").startswith(f"<Game {game} "):
                data["text/html"] += f'<p class="invitation"><a href="{top}play.html">{INVITATIONS[game]}</a></p>'
    return notebook


def chapter(path: Path) -> Any:
    """Return a chapter. Its imports, parameters and their checks give way to the download note and one fold."""
    notebook = _read(path, "../", "duel")
    cells = notebook.cells
    start = next(i for i, cell in enumerate(cells) if cell.cell_type == "code")
    end = start + 1
    while {"parameters", "checks"} & set(cells[end].metadata.get("tags", [])):
        end += 1
    fold = '<details class="setup"><summary>Its imports and parameters</summary>'
    before, after = f'<div class="about">\n{download_note(path, "../")}\n{fold}', "</details></div>"
    cells[start:end] = [new_markdown_cell(before), *cells[start:end], new_markdown_cell(after)]
    return notebook


def front_page(contents: dict[str, list[str]]) -> Any:
    """Return notebook 00 as it reads one folder higher, with no code, and with the site's table of contents."""
    notebook = _read(FRONT, "", "face")
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = re.sub(r"\]\((?!https:|#)", "](notebooks/", cell.source)
        else:
            cell.metadata.tags = ["remove-input"]
    if "[play the duel]" not in notebook.cells[0].source.lower():
        notebook.cells[0].source += " Or [play the duel](play.md) against the computer."
    notebook.cells.append(new_markdown_cell(f'<div class="about">\n{download_note(FRONT, "")}\n</div>'))
    for caption, pages in contents.items():
        lines = ["```{toctree}", ":hidden:", f":caption: {caption}", *pages, "```"]
        notebook.cells.append(new_markdown_cell("\n".join(lines)))
    return notebook
