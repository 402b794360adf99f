"""Which names a piece of code defines, and which it reads."""

import ast
import symtable


def top_level_names(source):
    """Return the names that code defines, and those that it reads before it defines them."""
    defined = set()
    needed = set()
    for statement in ast.parse(source).body:
        top = symtable.symtable(ast.unparse(statement), "cell", "exec")
        here = {s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported()}
        own = here if not isinstance(statement, ast.Assign | ast.AugAssign) else set()
        own |= {n.id for c in ast.walk(statement) if isinstance(c, ast.comprehension) for n in names_under(c.target)}
        needed |= globals_read(top) - defined - own
        defined |= here
    return defined, needed


def names_under(node):
    return [inner for inner in ast.walk(node) if isinstance(inner, ast.Name)]


def globals_read(scope):
    names = {symbol.get_name() for symbol in scope.get_symbols() if symbol.is_global() and symbol.is_referenced()}
    return names.union(*map(globals_read, scope.get_children()))


def lasting_names(source):
    """Return the names that code defines for later use: not its imports, nor what its loops count with."""
    kept = [node for node in ast.parse(source).body if isinstance(node, ast.Assign | ast.FunctionDef | ast.ClassDef)]
    defined, _ = top_level_names("\n".join(map(ast.unparse, kept)))
    return defined
