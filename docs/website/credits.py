"""Whose data each figure uses. Run this file to list them.

A notebook is read from the top, a statement at a time. Each name carries the data of whatever it was worked out from,
and a figure has the data of all that its cell reads.
"""

import ast
import re
from functools import cache
from pathlib import Path

from repository import NOTEBOOKS, code_cells

# Other people's data: the code that brings it in, and its credit.
DATA = {
    "board": (
        r"\b(classic_board|disputed_cells)\b",
        "The Guess Who board is reconstructed from public transcriptions, with the questions of Rafael Prieto Curiel "
        "(Chalkdust, 2016).",
    ),
    "counts": (r"\benglish_words\b", "The word counts are from Google Books Ngrams (CC BY 3.0), through SymSpell."),
    "scowl": (r"\bwordle\.advise\b", "The five-letter words are from SCOWL, by Kevin Atkinson and others."),
    "nbval": (r"\bnbval_history\.txt", "The history is that of the nbval project, up to its release 0.11.0."),
}


def _names(code: ast.AST, role: type[ast.expr_context]) -> set[str]:
    return {node.id for node in ast.walk(code) if isinstance(node, ast.Name) and isinstance(node.ctx, role)}


def _reads(statement: ast.stmt) -> set[str]:
    """Return the notebook's names that a statement reads. A function's, a loop's or a comprehension's own are not."""
    own = {node.arg for node in ast.walk(statement) if isinstance(node, ast.arg)}
    for node in ast.walk(statement):
        if isinstance(node, ast.FunctionDef):
            own |= _names(node, ast.Store)
        elif isinstance(node, ast.For | ast.comprehension):
            own |= _names(node.target, ast.Store) - _names(node.iter, ast.Load)
    return _names(statement, ast.Load) - own


def _writes(node: ast.AST) -> set[str]:
    """Return the notebook's names that some code sets, or changes as `table[key] = ...` and `rows.append(...)` do."""
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.Name(id=name, ctx=ast.Store()):
            return {name}
        case ast.Subscript(value=changed, ctx=ast.Store()):
            return _names(changed, ast.Load)
        case ast.Expr(value=ast.Call(func=ast.Attribute(value=changed, attr="append" | "extend" | "add" | "update"))):
            return _names(changed, ast.Load)
        case ast.comprehension():
            return set()
    return set().union(*map(_writes, ast.iter_child_nodes(node)))


def data_by_figure(cells: list[str]) -> dict[str, set[str]]:
    """Return, for each figure that some cells of code show, the keys of the `DATA` that it is drawn from."""
    carried: dict[str, set[str]] = {}
    figures: dict[str, set[str]] = {}
    for cell in cells:
        in_cell: set[str] = set()
        for statement in ast.parse(cell).body:
            data = {key for key, (pattern, _) in DATA.items() if re.search(pattern, ast.unparse(statement))}
            data = data.union(*(carried.get(name, ()) for name in _reads(statement)))
            for name in _writes(statement):  # a statement that is not a plain assignment may leave the old value
                replaced = isinstance(statement, ast.Assign | ast.For | ast.FunctionDef)
                carried[name] = data if replaced else data | carried.get(name, set())
            in_cell |= data
        figures |= dict.fromkeys(re.findall(r'halving\.show\([^"]*"([^"]+)"', cell), in_cell)
    return figures


@cache
def _of_notebook(notebook: Path) -> dict[str, set[str]]:
    return data_by_figure(code_cells(notebook))


def data_credits(notebook: Path, figure: str) -> list[str]:
    """Return a sentence for each set of other people's data that a figure uses."""
    return [credit for key, (_, credit) in DATA.items() if key in _of_notebook(notebook)[figure]]


if __name__ == "__main__":
    for path in NOTEBOOKS:
        for name, keys in _of_notebook(path).items():
            print(path.name[:2], name.ljust(30), *sorted(keys))
