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
NOTEBOOKS = FRONT, *CHAPTERS = sorted(ROOT.glob("notebooks/*.ipynb"))
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]


@cache
def exported_figures() -> Any:
    """Return the record that `halving figures` keeps of each figure in figures/, by name."""
    return json.loads((ROOT / "figures/.halving-figures.json").read_bytes())["figures"]


@cache
def _cells(path: Path) -> list[tuple[str, str]]:
    return [(cell["cell_type"], "".join(cell["source"])) for cell in json.loads(path.read_bytes())["cells"]]


def code_cells(path: Path) -> list[str]:
    """Return the source of each of a notebook's code cells."""
    return [source for kind, source in _cells(path) if kind == "code"]


def code_of(path: Path) -> str:
    """Return all of a notebook's code."""
    return "\n".join(code_cells(path))


def title_of(path: Path) -> str:
    """Return a notebook's title."""
    return _cells(path)[0][1].partition("\n")[0].removeprefix("# ")


def copy(files: Iterable[Path], folder: Path) -> None:
    """Copy some of the repository's files to the same places under `folder`."""
    for file in files:
        place = folder / file.relative_to(ROOT)
        place.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, place)
