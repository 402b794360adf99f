"""The copy of a notebook that a reader saves from the site."""

from pathlib import Path

import nbformat
from links import away_from_the_site
from nbformat.v4 import new_code_cell

from halving._cli.tutorial import for_own_folder

# A folder that is merely named "halving" can be imported too, but has no origin.
INSTALL = """\
# Install Halving from the book's site, unless it is here already.
import importlib.util
import site
import sys

found = importlib.util.find_spec("halving")
if not (found and found.origin):
    %pip install --quiet {wheel}

    # Use what pip installed without a restart. On a hub it may be in a new folder, and Colab has an old chardet loaded.
    if site.ENABLE_USER_SITE:
        sys.path.insert(0, site.getusersitepackages())
    for name in list(sys.modules):
        if name.partition(".")[0] == "chardet":
            del sys.modules[name]
    importlib.invalidate_caches()"""


def for_halving_lab(path: Path) -> str:
    """Return a notebook as `halving lab` copies it, for a folder that has the manual and the source too."""
    return for_own_folder(path.read_text(encoding="utf-8"))


def standing_alone(path: Path, url: str, wheel: str) -> str:
    """Return a notebook that needs nothing beside it: it installs the wheel from the site, and links to its pages."""
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = away_from_the_site(cell.source, path.parent, url)
    notebook.cells.insert(0, new_code_cell(INSTALL.format(wheel=url + wheel), id="install-halving"))
    return f"{nbformat.writes(notebook)}\n"
