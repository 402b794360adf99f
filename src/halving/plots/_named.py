"""The figures that a notebook has shown, kept by name for `save_figure`, and which of them have gone stale.

Suppose that a reader runs a chapter, changes the file that it reads, and runs it again. If that file is refused, the
run stops, and the figures further down still show the earlier file. So we watch the cells run. A figure goes stale if

- a cell that came before it, and worked then, now fails; or
- its own cell runs again and does not show it.

A kernel does not know the order of a notebook's cells, so "before" means that the cell first ran earlier.
"""

import ast
import sys
from dataclasses import dataclass
from typing import Any

from matplotlib.figure import Figure

from halving._checks.messages import Refusal, announce
from halving._checks.names import match_name


class _Cell:
    """What a cell's code does, as far as staleness goes."""

    def __init__(self, source: str) -> None:
        self.source = source.strip()
        try:
            nodes = list(ast.walk(ast.parse(self.source)))
        except (SyntaxError, ValueError):
            nodes = []
        calls = [node for node in nodes if isinstance(node, ast.Call)]
        shows = [call for call in calls if _function(call) == "show"]
        self.shows = {name.value for call in shows for name in call.args[1:2] if isinstance(name, ast.Constant)}
        self.only_saves_or_checks = not shows and any(_function(call) in ("save_figure", "check") for call in calls)
        # A step such as ("board", "read_board") lets us know a cell again after an edit.
        self.steps = {
            (ast.unparse(node.targets[0]), _function(node.value))
            for node in nodes
            if isinstance(node, ast.Assign) and isinstance(node.value, ast.Call)
        }


def _function(call: ast.Call) -> str:
    """Return "show" for show(...) or halving.show(...)."""
    return ast.unparse(call.func).rpartition(".")[2]


@dataclass
class _Kept:
    figure: Figure
    place: int  # how many different cells had worked when a figure first had this name
    is_stale: bool = False


class NamedFigures:
    """The latest figure of each name."""

    def __init__(self) -> None:
        self._kept: dict[str, _Kept] = {}
        self._worked: dict[str, _Cell] = {}  # by their code, in the order in which they first ran
        self._just_shown: set[str] = set()  # by the cell that is running
        self._shell: Any = None

    def keep(self, name: str, figure: Figure) -> None:
        """Keep a figure that has just been shown."""
        self._start_watching()
        place = self._kept[name].place if name in self._kept else len(self._worked)
        self._kept[name] = _Kept(figure, place)
        self._just_shown.add(name)

    def named(self, name: str) -> Figure:
        """Return the figure of a name, unless it is stale."""
        if not self._kept:
            raise Refusal(f"No figure has been shown yet. Run the cell that draws {name!r}, and then this one.")
        name = match_name(name, self._kept, "figure shown so far as")
        if self._kept[name].is_stale:
            raise Refusal(
                f"The figure {name!r} is from an earlier run, and the latest run did not get as far as drawing it. "
                "Mend what stopped that run, choose Run All Cells, and then save it."
            )
        return self._kept[name].figure

    def vouch_for(self, figure: Figure) -> Figure:
        """Return a figure, unless it is stale. A notebook has one variable for all its figures, so say which it is."""
        for name, kept in self._kept.items():
            if kept.figure is figure:
                self.named(name)
                if len(self._kept) > 1:
                    announce([f"Saving the figure {name!r}. If you meant another, copy the line under it."])
        return figure

    def _start_watching(self) -> None:
        """Have IPython, if we are in it, report each cell as it ends. Those before this one are in its history."""
        if self._shell is not None or "IPython" not in sys.modules:
            return
        self._shell = sys.modules["IPython"].get_ipython()
        if self._shell is not None:
            earlier = map(_Cell, self._shell.history_manager.input_hist_parsed[:-1])
            self._worked = {cell.source: cell for cell in earlier}
            self._shell.events.register("post_run_cell", self._after_cell)

    def _after_cell(self, result: Any) -> None:
        just_shown = self._just_shown
        self._just_shown = set()
        if result is None or result.error_before_exec:
            return
        cell = _Cell(self._shell.transform_cell(result.info.raw_cell))
        failed_at = self._place_of(cell, result.error_in_exec) if result.error_in_exec else None
        for name, kept in self._kept.items():
            was_not_reached = failed_at is not None and failed_at <= kept.place
            if name not in just_shown and (was_not_reached or name in cell.shows):
                kept.is_stale = True
        if result.success:
            self._worked.setdefault(cell.source, cell)

    def _place_of(self, failed: _Cell, error: BaseException) -> int | None:
        """Return where a failed cell came among those that have worked, or None if no figure can depend on it."""
        if failed.only_saves_or_checks:
            return None
        for place, cell in enumerate(self._worked.values()):
            is_edited_and_refused = cell.steps & failed.steps and isinstance(error, Refusal) and not failed.shows
            if cell.source == failed.source or is_edited_and_refused:
                return place
        return None


FIGURES = NamedFigures()
