"""Run notebook 04, 06 or 10 in parts.

In each, only the last part follows the parameters. So the worked examples run once, and each case reruns that part.
"""

import ast
import doctest
import io
import re
from contextlib import redirect_stdout
from functools import cache

import pytest

import halving
from halving import plots
from support.tutorial import ROOT, Run, cells, is_figure

NAMES = list(halving.classic_board().names)
QUESTIONS = list(halving.classic_board().questions)
SLOW = {"gaps", "second"}  # results that nothing else needs, and that test_notebooks.py checks


def parts(number):
    """Return the code cells of the worked examples, and those of the reader's part."""
    every = cells(number)
    start = next(i for i, cell in enumerate(every) if re.search("\n## (Your own|Play against) ", cell.source))
    return [[cell for cell in part if cell.cell_type == "code"] for part in (every[:start], every[start:])]


def names_in(some_cells, use):
    nodes = ast.walk(ast.parse("\n".join(cell.source for cell in some_cells)))
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, use)}


@cache
def examples(number):
    """Run the worked examples without their figures, then define the figures' helpers."""
    variables, fixed = {}, parts(number)[0]
    for cell in fixed:
        if not is_figure(cell) and not SLOW & names_in([cell], ast.Store):
            exec(cell.source, variables)
    for cell in filter(is_figure, fixed):
        helpers = [node for node in ast.parse(cell.source).body if isinstance(node, ast.FunctionDef)]
        exec(compile(ast.Module(helpers, []), number, "exec"), variables)
    return variables


def rerun(number, *, drawing=True, playing=False, **parameters):
    """Run the checks and the reader's part with some parameters changed. Return the run, and what it printed."""
    result, printed = Run(7 if drawing else None, dict(examples(number))), io.StringIO()
    assert set(parameters) <= names_in(cells(number, tag="parameters"), ast.Store)
    result.variables.update(parameters)
    plots.use_style()
    with redirect_stdout(printed):
        for cell in cells(number, tag="checks") + parts(number)[1]:
            if playing or cell not in cells(number, tag="widget"):
                result.execute(cell.source, result.variables)
    assert result.faults == []
    assert not re.search(r"\b(nan|inf|None(?! beats))\b", " ".join([*result.captions.values(), *result.alts.values()]))
    return result, printed.getvalue()


def refusal(number, **parameters):
    """Return all that Jupyter shows when the cell below the parameters refuses them."""
    variables = {}
    imports, defaults, checks = cells(number, "code")[:3]
    exec(f"{imports.source}\n{defaults.source}", variables)
    with pytest.raises(ValueError) as caught:
        exec(checks.source, variables | parameters)
    (line,) = caught.value._render_traceback_()
    return line


def run_cell(number, variables, text, changed=None):
    """Run the one code cell that holds some text, perhaps edited, and return the value of its last line."""
    (source,) = [cell.source for cell in cells(number, "code") if text in cell.source]
    tree = ast.parse(source.replace(text, changed or text))
    last = tree.body.pop().value if isinstance(tree.body[-1], ast.Expr) else ast.Constant(None, lineno=1, col_offset=0)
    exec(compile(tree, number, "exec"), variables)
    return eval(compile(ast.Expression(last), number, "eval"), variables)


def check_page(name, variables):
    """Run the examples of a page of the manual."""
    code = "".join(re.findall(r"```python\n(.*?)```", (ROOT / "docs" / name).read_text(encoding="utf-8"), re.DOTALL))
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(code, dict(variables), name, None, 0))
    assert result.attempted and not result.failed
