import os
from functools import cache
from unittest.mock import patch

import matplotlib
import matplotlib.pyplot as plt
import pytest
from hypothesis import settings

import halving
from halving.search import words
from support import startup

collect_ignore = ["stored/1.1", "stored/1.2", "stored/2.0"]  # nbval would take their notebooks for tests

os.environ.setdefault("OMP_NUM_THREADS", "1")  # for the workers and kernels, which fill the cores already
os.environ["PYTHONSTARTUP"] = startup.__file__  # which nbval's kernels run too
matplotlib.use("agg")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Under `pytest -n`, keep in one process a notebook's cells, a chapter's tests, and tests that share a fixture."""
    for item in items:
        if group := group_of(item):
            item.add_marker(pytest.mark.xdist_group(group))


def group_of(item):
    if not isinstance(item, pytest.Function):
        return item.path.stem
    if item.name == "test_the_whole_list":  # see one_search_of_the_english_list
        return "chapter_09"
    if item.path.stem.startswith("test_chapter_"):
        return item.path.stem.removeprefix("test_")
    if item.path.parent.name == "notebooks" and "number" in item.fixturenames:
        return f"chapter_{item.callspec.params['number']}"
    if "tab" in item.fixturenames:  # these share bare_page's solved duels
        return "bare_page"
    if any(fixtures[-1].scope == "module" for fixtures in item._fixtureinfo.name2fixturedefs.values()):
        return item.path.stem
    return None


@pytest.fixture(scope="session")
def classic():
    return halving.classic_board()


@pytest.fixture(scope="session", autouse=True)
def one_search_of_the_english_list():
    """Several tests need the slowest calculation of all, so each process does it once."""
    solve, remembered = words._best, cache(words._best)
    with patch.object(words, "_best", lambda ws: remembered(tuple(ws)) if len(ws) > 80_000 else solve(ws)):
        yield


@pytest.fixture(autouse=True)
def own_matplotlib_state():
    with matplotlib.rc_context():
        yield
    plt.close("all")


@pytest.fixture
def paper(own_matplotlib_state):
    halving.plots.use_style()


@pytest.fixture
def write(tmp_path):
    def write(content, name="table.csv", encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return write
