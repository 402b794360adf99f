"""A cache in a notebook outlives a rerun of an earlier cell, so what it remembers must depend only on its arguments."""

import ast
import symtable

import pytest

from support.scopes import globals_read
from support.tutorial import NOTEBOOKS, cells


def stale_caches(source):
    """Return the notebook's variables that each cached function reads, itself or through other functions."""
    top = symtable.symtable(source, "notebook", "exec")
    reads = {scope.get_name(): globals_read(scope) for scope in top.get_children()}
    variables = {
        symbol.get_name() for symbol in top.get_symbols() if symbol.is_assigned() and not symbol.is_namespace()
    }
    stale = {}
    for node in ast.parse(source).body:
        if isinstance(node, ast.FunctionDef) and any("cache" in ast.unparse(line) for line in node.decorator_list):
            reached = {node.name}
            while more := set().union(*(reads.get(name, ()) for name in reached)) - reached:
                reached |= more
            if reached & variables:
                stale[node.name] = reached & variables
    return stale


@pytest.mark.parametrize("number", NOTEBOOKS)
def test_no_cached_function_reads_a_variable(number):
    assert stale_caches("\n".join(cell.source for cell in cells(number, "code"))) == {}


def test_a_stale_cache_would_be_noticed():
    source = "weights = [5]\ndef weigh(n): return [weights[i] for i in n]\n@cache\ndef total(n): return sum(weigh(n))"
    assert stale_caches(source) == {"total": {"weights"}}
    assert stale_caches(source.replace("(n)", "(n, weights)")) == {}
