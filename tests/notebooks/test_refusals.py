"""A bad parameter or file is refused in the cell below the parameters, plainly, and nothing stale outlives it."""

import asyncio
import warnings

import pandas as pd
import pytest

import halving
from halving._cli.notebooks import read_notebook, run_notebook
from support.tutorial import NOTEBOOKS, ROOT, Run, cells

NAMES = halving.classic_board().names
FILE = {"08": "BOARD_FILE", "09": "WORDS_FILE"}
TYPO = "name,hat\nAda,yes\nBo,no\nCy,yse\n"


@pytest.fixture(autouse=True)
def as_in_a_fresh_kernel(monkeypatch):
    monkeypatch.chdir(ROOT / "notebooks")
    with warnings.catch_warnings(), pd.option_context("display.html.use_mathjax", True):
        yield


def check(number, variables, **parameters):
    """Run the first three code cells, with some parameters changed."""
    imports, defaults, checks, *_ = cells(number, "code")
    exec(f"{imports.source}\n{defaults.source}", variables)
    assert set(parameters) <= set(variables)
    variables |= parameters
    exec(checks.source, variables)


@pytest.mark.parametrize(
    "number, parameters, message",
    [
        *[(n, {"SECRET": secret}, "SECRET must be a whole number") for n in ("01", "02") for secret in (0, 10**7, 2.5)],
        ("02", {"SECRET": "nuance"}, "SECRET must be a whole number from 1 to 267,751"),
        *[
            (n, {"SIZE": size}, "SIZE must be a whole number")
            for n in ("01", "02", "03")
            for size in (0, True, 10**400)
        ],
        *[(n, {"SIZE": size}, "without commas or quotes") for n in ("01", "02", "03") for size in ((1, 0, 0), "100")],
        *[("03", {"GAMES": games}, "GAMES must be a whole number from 2") for games in (1, 10**9, "many")],
        *[(n, {"SEED": [1]}, "SEED must be a number") for n in ("02", "03")],
        ("05", {"FLIPS": ("Richard", "big mouth")}, "list of .name, question. pairs"),
        ("05", {"FLIPS": [("Richrad", "big mouth")]}, "FLIPS: .* Did you mean 'Richard'"),
        ("05", {"FLIPS": [("Richard", "big moth")]}, "FLIPS: .* Did you mean 'big mouth'"),
        *[(n, {"WITHOUT_FACES": ["Anitta"]}, "WITHOUT_FACES: .* Did you mean 'Anita'") for n in ("07", "11")],
        ("07", {"WITHOUT_FACES": list(NAMES[1:])}, "at least two faces"),
        ("07", {"LEVELS": 0}, "LEVELS must be a whole number"),
        *[(n, {"OPTIONS": {"shet": 1}}, "keys are among .*'sheet'") for n in ("08", "09")],
        ("09", {"OPTIONS": {"header": True}}, "Name a file"),
        ("09", {"SECRET": 7}, "SECRET must be a word"),
        ("09", {"SHOWN": 0}, "SHOWN must be a whole number"),
        ("08", {"BOARD_FILE": "exmaple_board.csv"}, "BOARD_FILE: .*exmaple_board.csv"),
        ("09", {"WORDS_FILE": "no such list.txt"}, "WORDS_FILE: .*no such list.txt"),
        *[(n, {name: 5}, f"{name} must be a name in quotes") for n, name in FILE.items()],
        *[("11", {"SIZE": size}, "SIZE must be a whole number from 1 to 256") for size in (0, 257, 2.5, "20", True)],
        ("11", {"WITHOUT_FACES": NAMES}, "WITHOUT_FACES: .* at least one face"),
    ],
)
def test_a_bad_parameter_is_refused_at_once(number, parameters, message):
    with pytest.raises(ValueError, match=message) as caught:
        check(number, {}, **parameters)
    assert caught.value._render_traceback_() == [str(caught.value)]


def test_a_typo_shows_only_its_message_and_stops_the_run(write):
    """This is how `halving figures` runs a notebook."""
    notebook = read_notebook(NOTEBOOKS["08"])
    _, parameters, checks, *rest = [cell for cell in notebook.cells if cell.cell_type == "code"]
    parameters.source += f"\nBOARD_FILE = {str(write(TYPO))!r}"
    for cell in rest:
        cell.execution_count = None
    with (
        pytest.raises(ValueError, match="'yse' does not fit"),
        asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner,
    ):
        runner.run(run_notebook(notebook, NOTEBOOKS["08"], {}))
    [[message]] = [output.traceback for output in checks.outputs]
    assert message.startswith("BOARD_FILE: ")
    assert message.splitlines()[1:] == ['Here, write columns=... as OPTIONS = {"columns": ...}.']
    assert not any(cell.execution_count for cell in rest)


@pytest.mark.parametrize(
    "number, good, bad, last",
    [
        ("08", TYPO.replace("yse", "yes"), TYPO, "duel_game"),
        ("09", "ant,9\nbee,1\n", "ant,9\nbee,-1\n", "get_close_matches("),
    ],
    ids=FILE,
)
def test_no_later_cell_runs_on_the_file_before(write, number, good, bad, last):
    """A reader can step past an error, so each later cell must fail by itself."""
    result, code = Run(smallest=None), [cell.source for cell in cells(number, "code")]
    start = next(i for i, source in enumerate(code) if i > 2 and "read_my_" in source)
    stop = next(i for i, source in enumerate(code) if last in source)
    reading, *later = code[start : stop + 1]
    result.variables["floor"] = lambda weights: halving.Distribution({1: 1})  # 09 defines it further up
    check(number, result.variables, **{FILE[number]: write(good)})
    for source in reading, *later:
        result.execute(source, result.variables)

    write(bad)
    with pytest.raises(ValueError, match=FILE[number]):
        result.execute(reading, result.variables)
    for source in later:
        with pytest.raises(NameError):
            result.execute(source, result.variables)
