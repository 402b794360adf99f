"""Run a chapter's solutions, for the results that it shows and the keys that `halving.check` judges by.

A solution is the code in the notebook's folded answer. src/halving/exercises/chapters/NN.toml adds how to judge it.
"""

import ast
import io
import json
import re
import tomllib
from collections.abc import Mapping, Set
from contextlib import redirect_stdout
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

import nbformat
from IPython.lib.pretty import pretty

from halving.exercises.checking import CHAPTERS
from halving.exercises.typed import as_name, as_number, items, plain

CHECK = re.compile(r'^halving\.check\("(\d+\.\d+)", (\w+)\)\Z', re.MULTILINE)  # halving.check("1.1", answer)
# A block of Python, and the result that may follow it.
SOLUTION = re.compile(r"(```python\n(.*?)```)(?:\n\nResult:\n\n```text\n.*?```)?", re.DOTALL)
SETTINGS = {"accept", "after", "any_order", "cases", "choices", "decimals", "mistakes", "percent", "share"}


@dataclass
class Exercise:
    """An exercise's four cells, and its table in the chapter's TOML file."""

    number: str
    checked: str  # the name that the work cell gives to the check
    question: Any
    work: Any
    hint: Any
    answer: Any
    settings: dict[str, Any]

    @property
    def code(self) -> str:
        return SOLUTION.search(self.answer.source)[2]

    def with_result(self, result: str) -> str:
        """Return the folded answer's text, with this result under its code."""
        return SOLUTION.sub(lambda found: f"{found[1]}\n\nResult:\n\n```text\n{result}\n```", self.answer.source)


@dataclass
class Solved:
    """What a solution shows, the variables that it leaves, and the key that follows from them."""

    result: str
    variables: dict[str, Any]
    key: dict[str, Any]


def tags(cell: Any) -> list[str]:
    return cell.metadata.get("tags", [])


def exercises(chapter: str, cells: list[Any]) -> list[Exercise]:
    """Return the exercises of a chapter such as "01"."""
    places = [place for place, cell in enumerate(cells) if "exercise" in tags(cell)]
    settings = tomllib.loads((CHAPTERS / f"{chapter}.toml").read_text(encoding="utf-8")) if places else {}
    found = []
    for count, place in enumerate(places, 1):
        number = f"{int(chapter)}.{count}"
        question, work, hint, answer = cells[place - 1 : place + 3]
        check = CHECK.search(work.source)
        if not check or check[1] != number:
            raise ValueError(f'Exercise {number} must end in halving.check("{number}", NAME).')
        if "hint" not in tags(hint) or "answer" not in tags(answer) or len(SOLUTION.findall(answer.source)) != 1:
            raise ValueError(f"Exercise {number} needs a cell tagged hint, then an answer with one block of Python.")
        if unknown := settings[number].keys() - SETTINGS:
            raise ValueError(f"Exercise {number} has unknown settings: {unknown}.")
        found.append(Exercise(number, check[2], question, work, hint, answer, settings[number]))
    return found


def run(code: str, variables: dict[str, Any]) -> str:
    """Run code as a cell, and return what it would show."""
    tree = ast.parse(code)
    last = tree.body.pop().value if tree.body and isinstance(tree.body[-1], ast.Expr) else ast.Constant(None)
    with redirect_stdout(io.StringIO()) as printed:
        exec(compile(tree, "solution", "exec"), variables)
        value = eval(ast.unparse(last), variables)
    return (printed.getvalue() + ("" if value is None else pretty(value))).rstrip()


def source(value: Any) -> str:
    """Return a value as Python's source, in the same way on every machine."""
    value = plain(value)
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{source(name)}: {source(value[name])}" for name in value) + "}"
    if isinstance(value, Set):
        members = "{" + ", ".join(map(source, sorted(value))) + "}" if value else "set()"
        return f"frozenset({members})" if isinstance(value, frozenset) else members
    if isinstance(value, list):
        return "[" + ", ".join(map(source, value)) + "]"
    if isinstance(value, tuple):
        return "(" + ", ".join(map(source, value)) + "," * (len(value) == 1) + ")"
    if isinstance(value, float):
        return repr(round(value, 9))
    if value is None or isinstance(value, int | str | Fraction | range):
        return repr(value)
    raise ValueError(f"A case cannot hold a {type(value).__name__}: use numbers, text, lists, sets and dicts.")


def _function_key(solution: Any, settings: dict[str, Any], variables: dict[str, Any]) -> dict[str, Any]:
    cases = [", ".join(map(source, arguments)) for arguments in eval(settings["cases"], variables)]

    def returned(function: Any) -> list[str]:
        return [source(function(*eval(f"[{case}]"))) for case in cases]

    mistakes = [[returned(eval(mistake["answer"], variables)), mistake["say"]] for mistake in settings["mistakes"]]
    return {"cases": cases, "wanted": returned(solution), "mistakes": mistakes}


def _value_key(answer: Any, settings: dict[str, Any], variables: dict[str, Any]) -> dict[str, Any]:
    is_set = isinstance(answer, Set) or settings.get("any_order", False)

    def stored_item(item: Any) -> float | str:
        if (name := as_name(item)) is not None:
            return name
        if (number := as_number(item)) is None:
            raise ValueError(f"An answer is a number, a name, or a flat list or set of them, and not {item!r}.")
        number = round(100 * number if settings.get("share") else number, 9)
        return int(number) if number.is_integer() else number

    def stored(value: Any) -> list[float | str]:
        parts = [stored_item(item) for item in items(value, several=False)]
        return sorted(parts) if is_set else parts

    own = stored(answer)
    others = sorted(map(stored, eval(settings.get("accept", "[]"), variables)))
    key = {
        "right": [own, *(other for other in others if other != own)],
        "mistakes": [[stored(eval(mistake["answer"], variables)), mistake["say"]] for mistake in settings["mistakes"]],
        "is_set": is_set,
        "decimals": settings.get("decimals"),
        "percent": bool(settings.get("percent") or settings.get("share")),
        "choices": {as_name(name): name for name in sorted(eval(settings.get("choices", "[]"), variables))},
    }
    if key["decimals"] is None and any(isinstance(item, float) for item in own):
        raise ValueError("An answer that is not whole needs `decimals`.")
    if any(isinstance(item, str) and item not in key["choices"] for item in own):
        raise ValueError("A name needs `choices`, and must be among them.")
    return key


def solve(chapter: list[Exercise], variables: dict[str, Any]) -> dict[str, Solved]:
    """Run each solution as if it were pasted under its work cell's lines, in a copy of the chapter's variables."""
    solved: dict[str, Solved] = {}
    for exercise in chapter:
        earlier = exercise.settings.get("after")
        own = dict(solved[earlier].variables if earlier else variables)
        try:
            run(CHECK.sub("", exercise.work.source), own)
            result = run(exercise.code, own)
            make_key = _function_key if "cases" in exercise.settings else _value_key
            solved[exercise.number] = Solved(result, own, make_key(own[exercise.checked], exercise.settings, own))
        except Exception as error:
            raise ValueError(f"Exercise {exercise.number}: {error!r}") from error
    return solved


def store(path: str, variables: dict[str, Any]) -> None:
    """In a chapter's kernel: write its keys, and print the new text of its folded answers as JSON."""
    chapter = Path(path).name[:2]
    found = exercises(chapter, nbformat.read(path, as_version=4).cells)
    solved = solve(found, variables)
    lines = [f'  "{number}": {json.dumps(solved[number].key, ensure_ascii=False)}' for number in solved]
    text = "{\n" + ",\n".join(lines) + "\n}\n"
    (CHAPTERS / f"{chapter}.json").write_text(text, encoding="utf-8", newline="\n")
    print(json.dumps([exercise.with_result(solved[exercise.number].result) for exercise in found]))
