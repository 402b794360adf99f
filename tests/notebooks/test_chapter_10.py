"""Notebook 10 stays true, with legible figures, when a reader changes its weights."""

import re

import pytest

from support.chapter_parts import NAMES, check_page, examples, rerun, run_cell
from support.tutorial import cells

pytestmark = pytest.mark.xdist_group("chapter_10")  # so that the worked examples run once


def test_the_line_that_saves_a_figure(tmp_path, monkeypatch):
    line = re.search(r"`(halving.save_figure.*?)`", "".join(cell.source for cell in cells("10", "markdown")))[1]
    monkeypatch.chdir(tmp_path)
    exec(line, rerun("10", drawing=False)[0].variables)
    assert (tmp_path / "name.pdf").read_bytes().startswith(b"%PDF")


def test_the_published_weighted_totals():
    notebook = examples("10")
    assert [round(44 * float(mean), 2) for mean in notebook["means"].values()] == [182.17, 184, 186, 213]
    assert notebook["least_total"](notebook["weight_of"]) == 186 and notebook["best"].question == "female"
    assert {notebook["best"].depths[name] for name in notebook["women"].names} == {3, 4}
    assert [list(row.values()) for row in notebook["totals"].values()] == [[113, 112, 112], [186, 184, 184]]


def test_the_search_follows_a_changed_weight(monkeypatch):
    notebook = examples("10")
    for name in ["classic", "women", "favour", "weight_of", "biased", "best"]:  # to be put back afterwards
        monkeypatch.setitem(notebook, name, notebook[name])
    run_cell("10", notebook, "favour = 5", "favour = 3")
    assert run_cell("10", notebook, "least_total(weight_of)") == (152, 152)


def test_the_proved_floor_is_that_of_even_splits():
    even = {}
    run_cell("04", even, "def floor(n)")
    assert all(examples("10")["floor"](n) == even["floor"](n) for n in range(1, 300))


def test_the_page_on_one_lie():
    check_page("one-lie.md", {})


@pytest.mark.parametrize(
    "weights, verdict",
    [
        ({}, "4.58 bits. No tree does better"),
        (dict.fromkeys(NAMES, 0.1), "4.58 bits. No tree does better"),
        (dict.fromkeys(NAMES[1:], 0), "0.00 bits. Playing to them saves 2 questions"),
        ({"anita": 1e-300, "Tom": 1e300}, "0.00 bits. Playing to them saves 3 questions"),
    ],
    ids=["none", "equal", "one face", "extreme"],
)
def test_weights_of_ones_own(weights, verdict):
    result, _ = rerun("10", WEIGHTS=weights, drawing=bool(weights))
    assert verdict in result.captions["your_weights_means"]
    means = result.tables["your_weights_means"]["mean"].tolist()
    assert means == sorted(means)
    assert f"takes {means[2]:.2f} questions" in result.captions["your_weights_tree"]
