"""Put a box to type in where a notebook has an exercise's work cell. exercises.js judges what is typed."""

import json
import re
from base64 import b64encode
from typing import Any

from nbformat.v4 import new_markdown_cell

from halving._checks.wording import counted
from halving.exercises.checking import keys
from halving.exercises.values import Key

CHECK = re.compile(r'halving\.check\("(?P<number>[\d.]+)", \w+\)')  # halving.check("1.1", answer)
BLANK = re.compile(r"^\w+ = \.\.\.( +#.*)?$", re.MULTILINE)  # answer = ...  # a number of guesses
FORM = """<form class="exercise" data-key="{key}" autocomplete="off">
<label for="{name}">Your answer to {number} <span>({kind})</span></label>
<input id="{name}" name="answer" autocapitalize="off" autocorrect="off" spellcheck="false" maxlength="500">
<button>Check</button>
<p role="status"></p>
</form>"""
FOR_A_FUNCTION = "This exercise needs Python. The notebook tries your function on small cases, and says how it did."


def _kind(key: Key) -> str:
    """Return what to type, such as "a number, to 2 decimals"."""
    model = key.right[0]
    if key.is_set:
        return "with commas between them"
    precision = f", to {counted(key.decimals, 'decimal')}" if key.decimals else ""
    if len(model) > 1:
        return f"{len(model)} parts, with commas between them{precision}"
    if isinstance(model[0], str):
        return " or ".join(key.choices.values()) if len(key.choices) == 2 else "in words"
    return ("a percentage" if key.percent else "a number") + precision


def form(number: str, key: Key) -> str:
    """Return an exercise's form. Its key is in base 64, so that a look at the page's source spoils nothing."""
    hidden = b64encode(json.dumps(vars(key)).encode("ascii")).decode("ascii")
    return FORM.format(key=hidden, name=f"answer-{number.replace('.', '-')}", number=number, kind=_kind(key))


def with_exercise_forms(cells: list[Any]) -> list[Any]:
    """Return a chapter's cells, with a form for each work cell. Code that is more than a blank stays in sight."""
    known = keys()
    shown = []
    for cell in cells:
        check = CHECK.search(cell.source) if "exercise" in cell.metadata.get("tags", []) else None
        if not check:
            shown.append(cell)
            continue

        key = known[check["number"]]
        cell.outputs = []
        if "cases" in key:
            shown += cell, new_markdown_cell(FOR_A_FUNCTION)
            continue
        cell.source = BLANK.sub("", CHECK.sub("", cell.source)).strip()
        if cell.source:
            shown.append(cell)
        shown.append(new_markdown_cell(form(check["number"], Key(**key))))
    return shown
