"""The project's own files agree with each other."""

import ast
import os
import pydoc
import re
import shutil
import subprocess
import sys
import tomllib

import pytest
import yaml

import halving
from halving import plots, widgets
from support.tutorial import NOTEBOOKS, ROOT, cells

PAGES = [
    page
    for place in ("*", "docs/*", "docs/classroom/*", "docs/proofs/*", "figures/*")
    for page in ROOT.glob(f"{place}.md")
]
CONDA_NAMES = {"matplotlib-base": "matplotlib", "nbconvert-core": "nbconvert"}

PACKAGE = ROOT / "src/halving"
# A part imports only from the layers before its own.
LAYERS = [
    "_checks _frozen _places _text",
    "_writing",
    "distribution exercises",
    "guesswho search",
    "_distribution _guesswho hider replies",
    "reading plots",
    "_commits _tiles",
    "_games history wordle",
    "__init__",
    "_cli handout widgets",
    "__main__",
]


def test_conda_and_pip_install_the_same():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    environment = yaml.safe_load((ROOT / "environment.yml").read_text(encoding="utf-8"))
    python, *conda, _, pip = environment["dependencies"]
    wanted = project["dependencies"] + project["optional-dependencies"]["test"]
    conda = [re.sub(r"^[\w-]+", lambda name: CONDA_NAMES.get(name[0], name[0]), spec) for spec in conda]
    assert sorted(conda + pip["pip"]) == sorted([*wanted, "-e ."])
    assert all(">=" in spec and ",<" in spec for spec in wanted)
    assert python.startswith("python" + project["requires-python"])
    assert environment["channels"] == ["conda-forge", "nodefaults"]


def test_local_links_lead_somewhere():
    texts = {page: page.read_text(encoding="utf-8") for page in PAGES}
    texts |= {path: "\n".join(cell.source for cell in cells(n, "markdown")) for n, path in NOTEBOOKS.items()}
    texts = {path: re.sub(r"(?s)<!-- on the site:.*?-->", "", text) for path, text in texts.items()}
    links = [(path, link) for path, text in texts.items() for link in re.findall(r"\]\((?!https:)([^)#]+)", text)]
    assert len(links) > 100
    assert [(path.name, link) for path, link in links if not (path.parent / link).exists()] == []


def test_every_public_name_is_documented():
    api = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    names = [name for module in (halving, plots, widgets) for name in module.__all__]
    assert [name for name in names if not re.search(rf"`(\w+\.)?{name}\b", api)] == []


def imports_of(part):
    """Return the parts of the package, and the outside libraries, that a part imports."""
    found = set()
    for path in [*PACKAGE.glob(f"{part}.py"), *PACKAGE.glob(f"{part}/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                found |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{path.name} has a relative import"
                found |= {f"{node.module}.{alias.name}" for alias in node.names}
    return {name.removeprefix("halving.").partition(".")[0] for name in found} - {part}


def test_imports_run_one_way():
    height = {part: place for place, layer in enumerate(LAYERS) for part in layer.split()}
    parts = {path.relative_to(PACKAGE).parts[0].removesuffix(".py") for path in PACKAGE.rglob("*.py")}
    assert parts == set(height), "every part of the package needs its place in LAYERS"
    # `import halving`, and a name taken from it, go through __init__.
    height |= dict.fromkeys(["halving", *halving.__all__], height["__init__"])
    height["matplotlib"] = height["plots"] - 0.5
    edges = [(part, other) for part in sorted(parts) for other in imports_of(part) if other in height]
    assert {("plots", "guesswho"), ("search", "distribution"), ("plots", "matplotlib")} <= set(edges)
    upwards = [(part, other) for part, other in edges if height[other] >= height[part]]
    assert upwards == [("guesswho", "reading")]  # Board.from_frame, which imports the reader only when it is called


def test_names_that_load_on_first_use_can_be_found():
    imported = {}
    exec("from halving import *", imported)
    assert (
        imported.keys() - {"__builtins__"}
        == set(halving.__all__)
        >= {"read_board", "read_words", "save_figure", "show"}
    )
    assert "read_board(path" in pydoc.plain(pydoc.render_doc(halving))


def test_the_mathematics_stands_alone_and_importing_changes_no_setting():
    script = """
import sys, halving
halving.word_search({"ant": 1, "bee": 5}), halving.optimal_tree(halving.classic_board())
assert not [name for name in sys.modules if name.startswith(("matplotlib", "halving.reading", "halving.plots"))]
import matplotlib.pyplot as plt
before = dict.copy(plt.rcParams)
import halving.plots, halving.widgets
assert dict.copy(plt.rcParams) == before
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.skipif(not shutil.which("make"), reason="no make on PATH")
def test_make_explains_a_missing_python(tmp_path):
    for name in "Makefile", "pyproject.toml":
        shutil.copy(ROOT / name, tmp_path)
    environment = {"PATH": os.environ["PATH"]}
    result = subprocess.run(
        ["make", "test", "PYTHON=false"], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert result.returncode != 0 and "needs Python 3.11 or newer" in result.stderr
