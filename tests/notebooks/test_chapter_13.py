"""Chapter 13: git's rule, flaky tests, pools, and the reader's own hunt. tests/history checks the advice itself."""

import re
from fractions import Fraction
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest

import halving
from support.repositories import Repository, needs_git
from support.tutorial import NOTEBOOKS, after_run_all, cells, refusal, run_all, stored_text


@pytest.fixture(scope="module")
def book():
    return SimpleNamespace(**run_all("13").variables)


# Git's rule


@needs_git
def test_real_git_falls_into_the_trap(book, tmp_path):
    repository = Repository(tmp_path / "project", book.tangled_history)

    def tests(bad, *good):
        """Return how many tests git takes for each culprit in a range."""
        said = repository.git("rev-list", "--bisect-vars", bad, "--not", *good, "--")
        if "bisect_all=1\n" in said:
            return [0]
        tested = re.search("bisect_rev='(.*)'", said)[1]
        return [1 + more for more in tests(tested, *good) + tests(bad, tested, *good)]

    lengths = tests("d1", "good")
    assert halving.Distribution.from_lengths(lengths) == book.trees["git's rule"].distribution
    assert (sum(lengths), max(lengths), book.trees["optimal"].total) == (75, 8, 64)


def test_the_way_out_of_the_trap(book):
    assert [tree.question for tree in book.trees.values()] == ["c1", "c1"]
    left = book.tangled.after({"c1": True})
    assert (len(left.names), len(left.after({"b4": True}).names)) == (8, 4)


def test_nbvals_history(book):
    assert (len(book.nbval.names), book.by_git.total, book.best.total) == (475, 4246, 4238)


# The reader's own hunt


def test_a_turn_reruns_one_cell(write):
    run = after_run_all("13")
    run.variables["HISTORY_FILE"] = write("dd44 bb22 cc33\ncc33 aa11\nbb22 aa11\naa11 9999\n")
    runs = []
    while (advice := run.run_cell("RUNS = []", f"RUNS = {runs}")).test:
        runs.append((advice.test[:2], advice.test in ("cc33", "dd44")))
    assert advice.culprit == "cc33"
    assert "The test seems to fail" in repr(advice)
    run.variables["FAIL_CHANCE"] = 1
    assert "trusted every run" in repr(run.run_cell("RUNS = []", f"RUNS = {runs}"))


def test_the_example_history_is_found_from_any_folder(tmp_path):
    run = after_run_all("13")
    run.run_cell("RUNS = []", f"import os; os.chdir({str(tmp_path)!r}); RUNS = []")
    assert len(run.variables["commits"]) == 475


def test_the_example_runs_fit_the_example_history():
    example = re.search(r"RUNS = \[\]  # such as (.*)", "\n".join(cell.source for cell in cells("13")))[1]
    assert after_run_all("13").run_cell("RUNS = []", f"RUNS = {example}").test


@pytest.mark.parametrize(
    "name, value, message", [("FAIL_CHANCE", 50, "at most 1"), ("HISTORY_FILE", "none.txt", "none.txt")]
)
def test_a_bad_parameter_gets_a_short_refusal(name, value, message):
    said = refusal("13", "## Your own history", until="## What nobody knows", **{name: value})
    assert message in said and "\n" not in said


# Flaky tests and pools


def bits(chances):
    return -sum(p * np.log2(p) for p in chances if p)


def worked_table(heading):
    """Return the rows, as lists of cells, of the chapter's table that has a column with this heading."""
    paragraphs = [paragraph for cell in cells("13", "markdown") for paragraph in cell.source.split("\n\n")]
    (table,) = [paragraph for paragraph in paragraphs if f"| {heading} |" in paragraph]
    return [line.strip("| ").split(" | ") for line in table.splitlines()[2:]]


def test_the_table_worked_by_hand(book):
    rows = [list(map(Fraction, row[1:])) for row in worked_table("Chance before")]
    before, likelihood, product, after = np.transpose(rows)
    assert list(before * likelihood) == list(product) == list(after * Fraction(3, 4))
    assert book.update(before.astype(float), 1, False, 0.5) == pytest.approx(after.astype(float))


def test_the_table_of_two_tests_worked_by_hand(book):
    rows = np.array([list(map(Fraction, row[2:])) for row in worked_table("After: noisy")])
    likelihood, after = np.hsplit(rows, 2)
    assert (likelihood / likelihood.sum() == after).all() and after[:, 1].sum() == Fraction(6, 10)
    assert book.update_table(book.eight_cases, 1, True, book.clean_and_noisy) == pytest.approx(after.astype(float))


def test_a_run_is_worth_the_entropy_that_it_removes_from_the_table(book):
    fails = 5 / 16  # as the chapter works out
    failed, passed = (book.update_table(book.eight_cases, 1, result, book.clean_and_noisy) for result in (True, False))
    after = fails * bits(failed.flat) + (1 - fails) * bits(passed.flat)
    assert book.table_worth(book.eight_cases, book.clean_and_noisy)[1] == pytest.approx(3 - after)


@pytest.mark.parametrize("fail_chance, share, bits", [(1, 0.5, 1), (0.5, 0.4, 0.322), (0.3, 0.385, 0.177)])
def test_the_most_telling_run(book, fail_chance, share, bits):
    assert book.shares[book.most_telling(book.shares, fail_chance)] == pytest.approx(share)
    assert book.worth(share, fail_chance) == pytest.approx(bits, abs=5e-4)


def test_a_run_is_worth_the_entropy_that_it_removes(book):
    before = np.array([0.1, 0.2, 0.3, 0.4])
    fails = 0.3 * 0.7
    after = fails * bits(book.update(before, 1, True, 0.7)) + (1 - fails) * bits(book.update(before, 1, False, 0.7))
    assert book.worth(0.3, 0.7) == pytest.approx(bits(before) - after)


def test_the_best_pools_by_plain_recursion(book):
    @cache
    def least(cases):  # each case is a bit mask of the positive samples
        splits = [frozenset(case for case in cases if case & pool) for pool in range(1, 16)]
        rest = [least(yes) + least(cases - yes) for yes in splits if yes and yes != cases]
        return sum(19 ** (4 - case.bit_count()) for case in cases) + min(rest) if rest else 0

    assert book.plan.distribution.mean == Fraction(least(frozenset(range(16))), 20**4) == Fraction(12037, 8000)


@pytest.mark.parametrize("samples", ["AB", "ABCD"])
def test_pooling_stops_paying_at_ungars_point(book, samples):
    below, above = (halving.optimal_tree(book.pool_board(samples, Fraction(p, 1000))) for p in (381, 382))
    assert below.distribution.mean < len(samples) == above.distribution.mean


# Open questions


def test_the_open_question_quotes_its_chapter():
    (row,) = re.findall(rf"(?m)^\|.*{NOTEBOOKS['06'].name}.*", "\n".join(cell.source for cell in cells("13")))
    there = stored_text("06") + "".join(cell.source for cell in cells("06", "markdown"))
    assert [quoted for quoted in re.findall(r"[\d.]+%", row) if quoted in there] == ["58.7%", "68.3%"]
