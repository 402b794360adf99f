"""What the site is made from."""

import json
import re
import shutil
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import nbformat

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
VENDOR = HERE / "vendor"  # other people's work that no Python package brings
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]

NOTEBOOKS = sorted(ROOT.glob("notebooks/*.ipynb"))
FRONT, *CHAPTERS = NOTEBOOKS
MANUAL = [page for page in sorted(ROOT.glob("docs/**/*.md")) if HERE not in page.parents]
DATA_PAGE = ROOT / "src/halving/data/README.md"
PAGES = [*MANUAL, DATA_PAGE, ROOT / "CHANGELOG.md"]

# What halving.show leaves as a picture's plain text, such as <Figure three_trees 5f0c2a91b7de>.
SHOWN = re.compile(r"<Figure (?P<name>\S+) (?P<digest>\w+)>")


@cache
def exported_figures() -> Any:
    """Return the record that `halving figures` keeps of each figure in figures/, by name."""
    return json.loads((ROOT / "figures/.halving-figures.json").read_bytes())["figures"]


@cache
def _cells(notebook: Path) -> Any:
    return nbformat.read(notebook, as_version=4).cells


def _source(notebook: Path, kind: str) -> str:
    return "\n\n".join(cell.source for cell in _cells(notebook) if cell.cell_type == kind)


def outputs_of(notebook: Path) -> list[dict[str, Any]]:
    """Return what a notebook displays. Each output has its forms by type, such as "text/html"."""
    return [output.get("data", {}) for cell in _cells(notebook) for output in cell.get("outputs", [])]


def code_of(notebook: Path) -> str:
    """Return all of a notebook's code."""
    return _source(notebook, "code")


def prose_of(page: Path) -> str:
    """Return all the Markdown of a notebook, or of a page of the manual."""
    return _source(page, "markdown") if page.suffix == ".ipynb" else page.read_text(encoding="utf-8")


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
