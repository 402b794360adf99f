"""The full text of each licence that licences.md lists."""

import shutil
from importlib.metadata import files
from pathlib import Path

import matplotlib
from repository import ROOT, VENDOR

PACKAGES = ("accessible-pygments", "furo", "myst-nb", "pygments", "sphinx", "sphinx-basic-ng")
# Furo includes these, without their licence's text.
PARTS_OF_FURO = """The MIT licence

normalize.css: Copyright (c) Nicolas Gallagher and Jonathan Neal
Gumshoe: Copyright (c) 2019 Chris Ferdinandi
Feather: Copyright (c) Cole Bemis
Tabler Icons: Copyright (c) Paweł Kuna

"""


def _licence_of(package: str) -> Path:
    return next(Path(file.locate()) for file in files(package) or [] if file.stem in ("LICENSE", "COPYING"))


def write_licences(folder: Path) -> None:
    """Write a text file for each licence."""
    texts = {package: _licence_of(package) for package in PACKAGES}
    texts["halving"] = ROOT / "LICENSE"
    texts["mathjax"] = VENDOR / "mathjax-licence.txt"  # the package that brings MathJax leaves it out
    texts["minisearch"] = VENDOR / "minisearch-licence.txt"
    texts["scowl"] = ROOT / "src/halving/data/scowl-licence.txt"
    texts["dejavu"] = Path(matplotlib.get_data_path(), "fonts/ttf/LICENSE_DEJAVU")
    folder.mkdir()
    for name, file in texts.items():
        shutil.copyfile(file, folder / f"{name}.txt")
    mit = texts["halving"].read_text(encoding="utf-8")
    terms = mit[mit.index("Permission is hereby granted") :]
    (folder / "parts-of-furo.txt").write_text(PARTS_OF_FURO + terms, encoding="utf-8-sig")  # the mark tells a browser
