"""Write what a release stores, pickles and a figures folder, for later releases to open.

Run it with that release's Python, naming a new folder: python tools/record_release.py tests/stored/3.0
"""

import json
import pickle
import subprocess
import sys
import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any

import nbformat
import pandas as pd
from nbformat.v4 import new_code_cell, new_notebook

import halving


def results() -> dict[str, Any]:
    """Return boards, trees and distributions of each kind, as yet unused."""
    classic = halving.classic_board()
    unused = replace(classic)  # a copy, without the cached properties
    pets = pd.DataFrame(
        {"coat": ["black", "red", "red", "grey", "grey"], "age": [1, 4, 4, 7, 9], "tail": ["yes"] * 4 + ["no"]},
        index=["Zoë", "Rex", "Rex II", "小白", "=1+1"],
    )
    with warnings.catch_warnings(action="ignore"):
        twins = halving.Board.from_frame(pets)
        weighted = classic.weighted({"Anita": 5, "Tom": 0.1, "Bill": 0})
        trees = {f"{label} tree": tree for label, tree in halving.strategies(classic).items()}
        return trees | {
            "classic board": unused,
            "board with twins": halving.Board.from_frame(pets),
            "board of pairs": classic.without(faces=classic.names[4:]).pairs(),
            "tree with twins": halving.optimal_tree(twins),
            "branch": halving.greedy_tree(classic, first="hat").no,
            "leaf": halving.greedy_tree(classic.without(faces=classic.names[1:])),
            "riddle": halving.search_distribution(267_751),
            "fractional weights": halving.Distribution({1: 0.5, 3: 1.25}),
            "weighted board": classic.weighted(weighted.weights),
            "weighted twins": halving.Board.from_frame(pets, columns={"age": "weight"}),
            "weighted tree": halving.optimal_tree(weighted),
            "weighted branch": halving.greedy_tree(weighted, first="hat").no,
            "weighted distribution": halving.optimal_tree(weighted).distribution,
        }


def facts(result: Any) -> dict[str, str]:
    """Return what there is to know of a board, a tree or a distribution, as text."""
    names = {
        "Board": ["names", "questions", "twins", "notes", "weights"],
        "Tree": ["question", "names", "depths", "distribution", "lower_bound", "proved_optimal", "notes", "total"],
        "Distribution": ["counts", "total", "mean", "mode", "worst"],
    }[type(result).__name__]
    table = result.to_frame().to_csv(lineterminator="\n", float_format="%.9g")
    return {name: repr(getattr(result, name)) for name in names} | {"table": table}


def write_json(path: Path, value: dict[str, Any]) -> None:
    lines = ",\n".join(f" {json.dumps(key)}: {json.dumps(item)}" for key, item in value.items())
    path.write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")


def write_notebook(path: Path, sources: list[str]) -> None:
    path.parent.mkdir(exist_ok=True)
    nbformat.write(
        new_notebook(cells=[new_code_cell(source, id=f"cell-{i}") for i, source in enumerate(sources)]), path
    )


def export(*options: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "halving", "figures", *options], check=True)


def record(folder: Path) -> None:
    folder.mkdir()
    stored = results()
    (folder / "unused.pickle").write_bytes(pickle.dumps(stored))
    write_json(folder / "pickled.json", {label: facts(result) for label, result in stored.items()})
    (folder / "used.pickle").write_bytes(pickle.dumps(stored))  # now with their cached properties
    (folder / "protocol_1.pickle").write_bytes(pickle.dumps(stored, protocol=1))

    for notebook, names in {"analysis": ["first", "second"], "other": ["third"]}.items():
        draw = "halving.show(plt.figure(figsize=(1, 1)), {0!r}, 'The {0} figure.', data=pd.Series([1, 2]), alt='{0}')"
        imports = "import halving, matplotlib.pyplot as plt, pandas as pd"
        write_notebook(folder / "project" / f"{notebook}.ipynb", [imports, *map(draw.format, names)])
    export(folder / "project", "--out", folder / "figures", "--format", "svg,png")


if __name__ == "__main__":
    record(Path(sys.argv[1]))
