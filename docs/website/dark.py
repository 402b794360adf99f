"""The figures in the dark style. Drawing them means running the notebooks, so a build redraws only outdated ones."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from cache import CACHE, fingerprint, keep, remove_others, without_comments
from repository import NOTEBOOKS, ROOT, code_of, exported_figures

KEPT = CACHE / "dark-figures"


def _notebook_of(name: str) -> Path:
    return ROOT / "notebooks" / str(exported_figures()[name]["notebook"])


def _place(name: str) -> Path:
    """Return where a figure is kept. The place changes with the light figure, and with the code that draws it."""
    light = exported_figures()[name]["files"][f"{name}.svg"]
    code = without_comments(code_of(_notebook_of(name)))
    return KEPT / f"{name}-{fingerprint(light, code)}.svg"


def _draw(places: dict[str, Path]) -> None:
    notebooks = sorted(set(map(_notebook_of, places)))
    if len(notebooks) > len(NOTEBOOKS) / 2:
        notebooks = []  # named notebooks run in turn, and the whole tutorial on every core
    with tempfile.TemporaryDirectory() as scratch:
        export = [sys.executable, "-m", "halving", "figures", "--dark", "--format", "svg", "--out", scratch]
        subprocess.run([*export, *notebooks], check=True, stdout=subprocess.DEVNULL)
        for name, place in places.items():
            keep(Path(scratch, f"{name}.svg"), place)


def write_dark_figures(folder: Path) -> None:
    """Draw the figures that the cache lacks, and copy them all to `folder`."""
    places = {name: _place(name) for name in exported_figures()}
    if missing := {name: place for name, place in places.items() if not place.exists()}:
        print(f"Drawing {len(missing)} of the dark figures. Later builds find them in {CACHE.name}/.", flush=True)
        _draw(missing)
    remove_others(KEPT, places.values())

    folder.mkdir(parents=True, exist_ok=True)
    for name, place in places.items():
        shutil.copyfile(place, folder / f"{name}.svg")
