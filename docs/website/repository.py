"""What the site is made from."""

import json
import shutil
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
VENDOR = HERE / "vendor"  # other people's work that no Python package brings
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]

NOTEBOOKS = sorted(ROOT.glob("notebooks/*.ipynb"))
FRONT, *CHAPTERS = NOTEBOOKS
MANUAL = [page for page in sorted(ROOT.glob("docs/**/*.md")) if HERE not in page.parents]
DATA_PAGE = ROOT / "src/halving/data/README.md"
PAGES = [*MANUAL, DATA_PAGE, ROOT / "CHANGELOG.md"]


@cache
def exported_figures() -> Any:
    """Return the record that `halving figures` keeps of each figure in figures/, by name."""
    return json.loads((ROOT / "figures/.halving-figures.json").read_bytes())["figures"]


@cache
def _cells(notebook: Path, kind: str) -> str:
    cells = json.loads(notebook.read_bytes())["cells"]
    return "\n\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == kind)


def code_of(notebook: Path) -> str:
    """Return all of a notebook's code."""
    return _cells(notebook, "code")


def prose_of(page: Path) -> str:
    """Return all the Markdown of a notebook, or of a page of the manual."""
    return _cells(page, "markdown") if page.suffix == ".ipynb" else page.read_text(encoding="utf-8")


def title_of(page: Path) -> str:
    """Return the title of a notebook, or of a page of the manual."""
    return prose_of(page).partition("\n")[0].removeprefix("# ")


def path_of(file: Path) -> str:
    """Return the way to a file from the top of the repository."""
    return file.relative_to(ROOT).as_posix()


def write(file: Path, text: str) -> None:
    """Write a text file, and any folders that it needs."""
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8", newline="\n")


def copy(files: Iterable[Path], folder: Path) -> None:
    """Copy some of the repository's files to the same places under `folder`."""
    for file in files:
        place = folder / path_of(file)
        place.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, place)
