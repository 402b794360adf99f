"""Read the tutorial's notebooks, and run one inside this process."""

import os
import re
import warnings
from contextlib import chdir, contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from unittest.mock import patch

import matplotlib.pyplot as plt
import nbformat
import pandas as pd

import halving
from halving import plots
from support import labels

ROOT = Path(__file__).parents[2]
NOTEBOOKS = {path.name[:2]: path for path in sorted((ROOT / "notebooks").glob("*.ipynb"))}

# What `halving figures` sets for each look, and the look's smallest type in points.
LOOKS = {
    "column": ({"HALVING_STYLE": "column"}, 7),
    "slide": ({"HALVING_STYLE": "slide"}, 14),
    "dark": ({"HALVING_DARK": "1"}, 7),
}


@cache
def _cells(number):
    return nbformat.read(NOTEBOOKS[number], as_version=4).cells


def cells(number, kind=None, tag=None):
    return [c for c in _cells(number) if kind in (None, c.cell_type) and tag in (None, *c.metadata.get("tags", []))]


def stored_text(number):
    outputs = [output for cell in cells(number, "code") for output in cell.outputs]
    return "\n".join(output.get("text") or output["data"].get("text/plain", "") for output in outputs)


def is_figure(cell):
    """Tell whether a cell showed a figure when its outputs were stored."""
    return any(
        output.get("data", {}).get("text/plain", "").startswith("<Figure ") for output in cell.get("outputs", [])
    )


@dataclass
class Run:
    """A notebook's variables and, by name, its figures. `looks` has the same for each other look that was drawn."""

    smallest: float | None = 7
    variables: dict = field(default_factory=dict)
    captions: dict = field(default_factory=dict)
    alts: dict = field(default_factory=dict)
    tables: dict = field(default_factory=dict)
    sizes: dict = field(default_factory=dict)
    faults: list = field(default_factory=list)
    looks: dict = field(default_factory=dict)

    def show(self, figure, name, caption, *, data, alt=None):
        figure = figure.figure
        self.captions[name], self.alts[name], self.tables[name] = caption, alt or caption, pd.DataFrame(data)
        if self.smallest:
            dark = os.environ.get("HALVING_DARK")
            faults = labels.contrast_faults(figure) if dark else labels.label_faults(figure, self.smallest)
            self.faults += [f"{name}: {fault}" for fault in faults]
        self.sizes[name] = tuple(figure.get_size_inches())
        plt.close(figure)

    def execute(self, source, variables):
        with patch.object(halving, "show", self.show):
            exec(source, variables)


@contextmanager
def _look(name):
    with patch.dict(os.environ, LOOKS[name][0]), plt.rc_context():
        plots.use_style()
        yield


def _with_parameters(source, parameters):
    for name, value in parameters.items():
        source, changes = re.subn(rf"(?m)^{name} = .*$", f"{name} = {value!r}".replace("\\", r"\\"), source)
        assert changes == 1, f"{name} is not a parameter"
    return source


def run(number, smallest=7, looks=(), **parameters):
    """Run a notebook with some parameters changed, and check the labels of each figure that it shows.

    `smallest=None` skips that check, and with it the drawing, which is most of a run's time. For each of `looks`
    only the figure cells run again, so a cell must read the style's colours and sizes itself.
    """
    result = Run(smallest, looks={name: Run(LOOKS[name][1]) for name in looks})
    with (
        chdir(NOTEBOOKS[number].parent),
        warnings.catch_warnings(action="error"),
        pd.option_context("display.html.use_mathjax", True),
    ):
        for cell in cells(number, "code"):
            for name, other in result.looks.items() if is_figure(cell) else ():
                try:
                    with _look(name):
                        other.execute(cell.source, dict(result.variables))
                except Exception as error:  # a fault of this look alone, so the other checks go on
                    other.faults.append(f"cell {cell.execution_count} raised {error!r}")
            changes = parameters if "parameters" in cell.metadata.get("tags", []) else {}
            result.execute(_with_parameters(cell.source, changes), result.variables)
    return result
