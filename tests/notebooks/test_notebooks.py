"""The notebooks as documents: their shape, their prose and their figures. nbval checks the outputs.

`pytest tests/notebooks -k 04` checks one notebook, on a single run of it.
"""

import ast
import json
import re
from contextlib import chdir

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell

import halving
from halving import plots, widgets
from halving._cli.figures import SKIPPED_TAGS
from halving._cli.gallery import fingerprint
from support import prose
from support.scopes import top_level_names
from support.tutorial import NOTEBOOKS, ROOT, cells, exercises_of, run_all, solutions, stored_text

MODULES = {"history", "plots", "replies", "widgets", "wordle"}
ASIDES = {"05"}  # optional: the chapter before links past them as well


@pytest.fixture(scope="module", params=NOTEBOOKS)
def number(request):
    return request.param


@pytest.fixture(scope="module")
def result(number):
    return run_all(number)


def expect_none(faults):
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)


def test_stored_cleanly(number):
    text = NOTEBOOKS[number].read_text(encoding="utf-8")
    notebook = nbformat.reads(text, 4)
    code = cells(number, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert notebook.metadata.kernelspec.name == "python3"
    assert not [o for cell in code for o in cell.outputs if o.output_type == "error" or o.get("name") == "stderr"]
    assert not re.search(r"nbval.(ignore|skip)|jupyter\.widget", text, flags=re.IGNORECASE)
    assert not re.search(r"/(home|Users|tmp|work|root)/|\.\.\.  ", stored_text(number))


def test_place_on_the_reading_path(number):
    later = [other for other in NOTEBOOKS if other > number] or ["00"]
    onward = later[:2] if later[0] in ASIDES else later[:1]
    assert [other for other in onward if NOTEBOOKS[other].name not in cells(number)[-1].source] == []
    if number != "00":
        assert any(NOTEBOOKS[number].name in cell.source for cell in cells("00", "markdown"))


def test_a_visible_cell_uses_no_name_that_only_a_folded_cell_defines(number):
    folded = cells(number, tag="hide-input")
    assert folded == [cell for cell in cells(number) if cell.metadata.get("jupyter", {}).get("source_hidden")]
    hidden = set()
    in_sight = set()
    faults = []
    for cell in cells(number, "code"):
        defined, needed = top_level_names(cell.source)
        if cell in folded:
            hidden |= defined
        else:
            faults += [f"cell {cell.execution_count} uses {name}" for name in needed & hidden - in_sight]
            in_sight |= defined
    expect_none(faults)


def test_the_export_needs_nothing_from_a_cell_that_it_skips(number):
    from_skipped = set()
    faults = []
    for cell in cells(number, "code"):
        defined, needed = top_level_names(cell.source)
        if SKIPPED_TAGS.intersection(cell.metadata.get("tags", [])):
            from_skipped |= defined
            assert "halving.show(" not in cell.source
        else:
            faults += [f"cell {cell.execution_count} uses {name}" for name in needed & from_skipped]
            from_skipped -= defined
    expect_none(faults)


def test_images_have_alt_text(number):
    for cell in cells(number):
        assert not re.search(r"!\[\s*\]|<img(?![^>]*alt=)", cell.source)
        for output in cell.get("outputs", []):
            for kind in (kind for kind in output.get("data", {}) if kind.startswith("image/")):
                assert output.metadata.get(kind, {}).get("alt"), output.data["text/plain"]


def test_only_public_names(number):
    public = {"halving": halving.__all__, "plots": plots.__all__, "widgets": widgets.__all__}
    for node in ast.walk(ast.parse("\n".join(cell.source for cell in cells(number, "code")))):
        if isinstance(node, ast.Attribute):
            assert not node.attr.startswith("_")
            assert node.attr in public.get(getattr(node.value, "id", None), [node.attr])
        if isinstance(node, ast.ImportFrom) and node.module.startswith("halving"):
            assert node.module == "halving" and {alias.name for alias in node.names} <= MODULES


def test_paper_figures(number, result):
    expect_none(result.faults)
    assert "Notice: " not in result.said
    assert list(result.sizes) == re.findall(r"<Figure (\S+) \w+>", stored_text(number))
    assert {name: size for name, size in result.sizes.items() if size[0] != 6.25 or size[1] > 8.8} == {}


def value_of(expression, variables):
    """Evaluate a pair's expression. "07: mean" stands for what chapter 07 quotes for `mean`, and checks itself."""
    if not (borrowed := re.fullmatch(r"(\d\d): (.*)", expression)):
        return prose.evaluate(expression, variables)
    there = {text: quoted for cell in cells(borrowed[1]) for quoted, text in cell.metadata.get("numbers", [])}
    return prose.exact(there[borrowed[2]]) if borrowed[2] in there else f"KeyError: no such pair in {borrowed[1]}"


@pytest.fixture(scope="module")
def passages(number, result):
    """Return the arguments of prose.faults for each text cell, by its place in the notebook."""
    every = cells(number)
    after_solution = {one.answer.id: solutions(number)[one.number].variables for one in exercises_of(number)}
    found = {}
    for index, cell in enumerate(every):
        if cell.cell_type == "markdown":
            variables = after_solution.get(cell.id, result.variables)
            pairs = cell.metadata.get("numbers", [])
            with chdir(NOTEBOOKS[number].parent):
                values = {expression: value_of(expression, variables) for _, expression in pairs}
            found[index] = cell.source, pairs, values, prose.excused(every, index)
    return found


@pytest.mark.filterwarnings("ignore::halving.Notice")
def test_numbers_in_the_prose(passages):
    expect_none([f"cell {i + 1}: {fault}" for i, passage in passages.items() for fault in prose.faults(*passage)])


@pytest.mark.filterwarnings("ignore::halving.Notice")
def test_a_changed_last_digit_would_be_noticed(number, passages):
    missed = []
    for index, (text, pairs, values, is_excused) in passages.items():
        is_answer = cells(number)[index] in cells(number, tag="answer")
        checked = [n for n in prose.numbers(text) if prose.needs_check(n) and (is_answer or not is_excused(n))]
        for change, changed in prose.mutations(text, checked):
            if not prose.faults(changed, pairs, values, is_excused):
                missed.append(f"cell {index + 1}: {change} would pass, so give that number a pair")
        for quoted, expression in pairs:  # the same slip, made in the pair too
            for wrong in prose.near_misses(quoted):
                assert prose.faults(wrong, [[wrong, expression]], values, is_excused)
    expect_none(missed)


@pytest.mark.parametrize(
    "text, pairs, fault",
    [
        ("8.14 for 1,024, or 62% of 7 [here](v1.5)", [["8.14", "x"], ["1,024", "2**10"], ["62", "61.98"]], None),
        ("8.15 questions", [["8.15", "x"]], "8.15: `x` is 8.144927536"),
        ("8.14 and again 8.14", [["8.14", "x"]], "8.14 has no pair"),
        ("in 62% of games", [], "62 has no pair"),
        ("of 101 words", [], "101 has no pair"),
        ("7 words", [["6", "6"]], "the pair for 6 matches no number"),
        ("8.14 questions", [["8.14", "y"]], "8.14: `y` raised NameError"),
    ],
)
def test_the_prose_check_itself(text, pairs, fault):
    values = {expression: prose.evaluate(expression, {"x": 2248 / 276}) for _, expression in pairs}
    faults = prose.faults(text, pairs, values, prose.excused([new_markdown_cell(text)], 0))
    assert [found[: len(fault or "")] for found in faults] == ([fault] if fault else [])


def test_the_readme_quotes_results_that_00_checks():
    checked = {quoted for cell in cells("00") for quoted, _ in cell.metadata.get("numbers", [])}
    results = (ROOT / "README.md").read_text(encoding="utf-8").split("## Results")[1].split("\n## ")[0]
    results = re.sub("<img.*>", "", results)
    quoted = [found[0] for found in prose.numbers(results) if prose.needs_check(found)]
    assert quoted
    expect_none([f"{text} has no pair in notebook 00" for text in quoted if text not in checked])
    assert [wrong for text in quoted for wrong in prose.near_misses(text) if wrong in checked] == []


def test_the_gallery_is_up_to_date():
    folder = ROOT / "figures"
    shown = re.findall(r"<Figure (\S+) (\w+)>", "\n".join(map(stored_text, NOTEBOOKS)))
    listed = re.findall(r"\[CSV\]\((\S+)\.csv\) · digest `(\w+)`", (folder / "README.md").read_text(encoding="utf-8"))
    assert listed == shown, "figures/ is stale: run `make figures`"
    manifest = json.loads((folder / ".halving-figures.json").read_bytes())
    hashes = {file: code for entry in manifest["figures"].values() for file, code in entry["files"].items()}
    assert set(hashes) == {f"{name}.{suffix}" for name, _ in shown for suffix in ("svg", "pdf", "png", "csv")}
    assert {file: fingerprint((folder / file).read_bytes()) for file in hashes} == hashes
