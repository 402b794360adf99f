"""In a real kernel, a figure is not saved once a later run has failed to redraw it, and other slips cost nothing."""

import shutil

import nbformat
import pytest
from jupyter_client.manager import start_new_kernel

from support.tutorial import NOTEBOOKS

pytestmark = pytest.mark.slow

SETUP = "import halving._checks.messages; from halving import plots; halving._checks.messages.RUN_ALL_SECONDS = 0"
FIXED = "halving.show(plots.ranking({'a': 1}), 'fixed', 'It follows no parameter.')"
CHECK = "if SIZE == 13:\n    raise halving.Refusal('Not 13.')"
WORK = "lengths = halving.search_distribution(SIZE)"
DRAW = "figure = plots.ecdf(lengths).figure\nhalving.show(figure, 'own', 'It follows SIZE.')"
MAYBE = "try:\n    halving.show(plots.search(SIZE, 5), 'game', 'SIZE is 5 or more.')\nexcept halving.Refusal:\n    pass"
EXERCISE = "lengths = halving.search_distribution({})\nhalving.check('10.1', ...)"


@pytest.fixture
def run(tmp_path):
    """Give a function that runs cells as Run All does, and returns the message of the error that stopped it."""
    manager, client = start_new_kernel(cwd=tmp_path)

    def run(*cells):
        for cell in cells:
            reply = client.execute_interactive(cell, timeout=120, stop_on_error=False, output_hook=lambda _: None)
            if reply["content"]["status"] != "ok":
                return reply["content"]["evalue"]
        return None

    yield run
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def stale(run, *names):
    replies = {name: run(f"halving.save_figure({name!r}, 'saved.svg')") for name in names}
    assert all(reply is None or "from an earlier run" in reply for reply in replies.values()), replies
    return [name for name, reply in replies.items() if reply]


def chapter(size):
    return f"SIZE = {size}", FIXED, CHECK, WORK, DRAW, MAYBE


def test_only_the_figures_that_a_run_did_not_reach_go_stale(run):
    names = "fixed", "own", "game"
    assert run(SETUP, *chapter(7)) is None and stale(run, *names) == []

    for size in -1, 13:
        assert run(*chapter(size)) and stale(run, *names) == ["own", "game"]
        assert "from an earlier run" in run("halving.save_figure(figure, 'saved.svg')")
        assert run(*chapter(9)) is None and stale(run, *names) == []

    assert run(*chapter(3)) is None and stale(run, *names) == ["game"]
    assert run(*chapter(7), "lengths = halving.search_distribution(0)") and stale(run, *names) == ["own", "game"]

    assert run(EXERCISE.format(5), *chapter(7)) is None
    for slip in [
        "halving.save_figure('own', 'saved.doc')",
        "halving.save_figure('own', 'saved.png', width=3)",
        EXERCISE.format(0),
        "halving.search_path(10, 11)",
        "lengths = halving.search_distribution(SIZ)",
        "not python!",
    ]:
        assert run(slip) and stale(run, *names) == [], slip


def test_chapter_8_does_not_save_the_tree_of_an_earlier_file(run, tmp_path):
    cells = [cell for cell in nbformat.read(NOTEBOOKS["08"], 4).cells if cell.cell_type == "code"]
    last = next(place for place, cell in enumerate(cells) if '"own_tree"' in cell.source)
    sources = [cell.source for cell in cells[: last + 1] if "widget" not in cell.metadata.get("tags", [])]
    shutil.copy(NOTEBOOKS["08"].with_name("example_board.csv"), tmp_path)
    (tmp_path / "empty.csv").touch()

    assert run(*sources) is None and stale(run, "own_tree") == []
    assert "empty" in run(*(source.replace('"example_board.csv"', '"empty.csv"') for source in sources))
    assert stale(run, "own_tree") == ["own_tree"]
    assert run(*sources) is None and stale(run, "own_tree") == []
