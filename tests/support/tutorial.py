"""Read the tutorial's notebooks, and run their cells inside this process. No other test code runs a cell."""

import ast
import doctest
import io
import os
import re
import warnings
from contextlib import chdir, contextmanager, redirect_stdout
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from types import FunctionType
from unittest.mock import patch

import matplotlib.pyplot as plt
import nbformat
import pandas as pd
import pytest

import halving
from answer_keys import exercises, solve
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
    """A notebook's variables, what it printed and, by name, its figures. `looks` has a Run for each other look."""

    number: str
    smallest: float | None = None  # the least size of type allowed, or None to leave the figures undrawn
    variables: dict = field(default_factory=dict)
    said: str = ""
    captions: dict = field(default_factory=dict)
    alts: dict = field(default_factory=dict)
    tables: dict = field(default_factory=dict)
    sizes: dict = field(default_factory=dict)
    faults: list = field(default_factory=list)
    looks: dict = field(default_factory=dict)

    def _show(self, figure, name, caption, *, data, alt=None):
        figure = figure.figure
        self.captions[name] = caption
        self.alts[name] = alt or caption
        self.tables[name] = pd.DataFrame(data)
        if self.smallest:
            dark = os.environ.get("HALVING_DARK")
            faults = labels.contrast_faults(figure) if dark else labels.label_faults(figure, self.smallest)
            self.faults += [f"{name}: {fault}" for fault in faults]
        self.sizes[name] = tuple(figure.get_size_inches())
        plt.close(figure)

    def execute(self, source):
        """Run code as a cell, and return the value of its last line. Any warning is an error, unless it is a Notice.

        A Notice joins what was printed, as it does for a reader.
        """
        tree = ast.parse(source)
        last = tree.body.pop().value if tree.body and isinstance(tree.body[-1], ast.Expr) else None
        with (
            chdir(ROOT / "notebooks"),
            patch.object(halving, "show", self._show),
            redirect_stdout(io.StringIO()) as printed,
            warnings.catch_warnings(action="error", record=True) as notices,
        ):
            warnings.simplefilter("always", halving.Notice)
            try:
                exec(compile(tree, self.number, "exec"), self.variables)
                return last and eval(compile(ast.Expression(last), self.number, "eval"), self.variables)
            finally:
                self.said += printed.getvalue() + "".join(f"Notice: {notice.message}\n" for notice in notices)

    def run_cell(self, text, changed=None):
        """Run the one code cell that holds some text, perhaps with that text changed."""
        (source,) = [cell.source for cell in cells(self.number, "code") if text in cell.source]
        return self.execute(source.replace(text, changed or text))

    def check_page(self, name):
        """Run the examples on a page of the manual, with this notebook's variables."""
        text = (ROOT / "docs" / name).read_text(encoding="utf-8")
        code = "".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL))
        test = doctest.DocTestParser().get_doctest(code, self.variables, name, None, 0)
        result = doctest.DocTestRunner().run(test)
        assert result.attempted and not result.failed


@contextmanager
def _look(name):
    with patch.dict(os.environ, LOOKS[name][0]), plt.rc_context():
        plots.use_style()
        yield


def _copied(variables):
    """Return a copy of a notebook's variables, in which its functions read the copy."""
    copy = dict(variables)
    for name, value in variables.items():
        if isinstance(value, FunctionType) and value.__globals__ is variables:
            copy[name] = FunctionType(value.__code__, copy, value.__name__, value.__defaults__, value.__closure__)
            copy[name].__kwdefaults__ = value.__kwdefaults__
    return copy


@cache
def run_all(number, looks=()):
    """Run a whole notebook, once in each process, and check the labels of its figures. Do not change the result.

    With `looks`, the figures are checked in those instead. Only their cells run again for each.
    """
    result = Run(number, None if looks else 7, looks={name: Run(number, LOOKS[name][1]) for name in looks})
    with plt.rc_context(), pd.option_context("display.html.use_mathjax", True):
        for cell in cells(number, "code"):
            for name, other in result.looks.items() if is_figure(cell) else ():
                other.variables = _copied(result.variables)
                with _look(name):
                    other.execute(cell.source)
            result.execute(cell.source)
    return result


def exercises_of(number):
    return exercises(number, cells(number))


@cache
def solutions(number):
    """Run a chapter's solutions after Run All, once in each process. Return each one's result, variables and key."""
    variables = _copied(run_all(number).variables)
    with chdir(ROOT / "notebooks"), plt.rc_context(), warnings.catch_warnings():
        warnings.simplefilter("ignore", halving.Notice)
        return solve(exercises_of(number), variables)


def after_run_all(number, *, draw=False):
    """Return a Run that starts where Run All ended, for one test to change."""
    plots.use_style()
    return Run(number, 7 if draw else None, _copied(run_all(number).variables))


def _code_between(number, heading, until):
    lines = [cell.source.splitlines() for cell in cells(number)]
    start = next(i for i, cell in enumerate(lines) if heading in cell)
    stop = next(i for i, cell in enumerate(lines) if until in cell) if until else None
    return [cell for cell in cells(number)[start:stop] if cell.cell_type == "code"]


def rerun(number, heading, *, until=None, draw=False, play=False, **parameters):
    """After Run All, change some parameters, and rerun the cells from a heading such as "## Your board".

    `until` is a later heading to stop at. `draw` checks the labels, and `play` builds the games: both are slow.
    """
    result = after_run_all(number, draw=draw)
    assert set(parameters) <= set(result.variables), "these are not the notebook's parameters"
    result.variables |= parameters
    skipped = cells(number, tag="parameters") + cells(number, tag="exercise")
    if not play:
        skipped += cells(number, tag="widget")
    for cell in cells(number, tag="checks") + _code_between(number, heading, until):
        if cell not in skipped:
            result.execute(cell.source)
    assert result.faults == []
    assert not re.search(r"\b(nan|inf)\b", " ".join([*result.captions.values(), *result.alts.values(), result.said]))
    return result


def refusal(number, heading, **options):
    """Return all that Jupyter shows when `rerun` is refused."""
    with pytest.raises(halving.Refusal) as caught:
        rerun(number, heading, **options)
    return "\n".join(caught.value._render_traceback_())
