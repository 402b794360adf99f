"""Pictures that are slow to draw, kept in .cache/ from one build to the next.

Each has a fingerprint of what it was made from in its name, so an outdated one is never found.
"""

import ast
import shutil
from collections.abc import Collection
from functools import cache
from hashlib import sha256
from pathlib import Path

import matplotlib
from repository import ROOT

CACHE = ROOT / ".cache"


def without_comments(code: str) -> str:
    """Return Python code with no comments or docstrings, and in one layout."""
    tree = ast.parse(code)
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node) is not None:
            del node.body[0]
    return ast.unparse(tree)


@cache
def _how_plots_are_drawn() -> str:
    plots = ROOT / "src/halving/plots"
    code = [without_comments(file.read_text(encoding="utf-8")) for file in sorted(plots.rglob("*.py"))]
    styles = [matplotlib.rc_params_from_file(f, use_default_template=False) for f in sorted(plots.rglob("*.mplstyle"))]
    return repr([code, styles])


def fingerprint(*made_from: str) -> str:
    """Return a short hash of some texts, and of the package's drawing code and styles."""
    return sha256(repr([_how_plots_are_drawn(), *made_from]).encode()).hexdigest()[:16]


def keep(file: Path, place: Path) -> None:
    """Copy a file into the cache. An interrupted build leaves no half of it."""
    place.parent.mkdir(parents=True, exist_ok=True)
    part = place.with_suffix(".part")
    shutil.copyfile(file, part)
    part.replace(place)


def remove_others(folder: Path, wanted: Collection[Path]) -> None:
    """Clear the outdated files out of one of the cache's folders."""
    for file in set(folder.iterdir()).difference(wanted):
        file.unlink()
