"""Chapter 10 stays true, with legible figures, when a reader changes its weights."""

import pytest

import halving
from support.tutorial import Run, after_run_all, refusal, rerun, run_all

NAMES = halving.classic_board().names
OWN = "## Your own opponent"


def test_the_reference_totals():
    notebook = run_all("10").variables
    assert [round(44 * float(mean), 2) for mean in notebook["means"].values()] == [182.17, 184, 186, 213]
    assert notebook["least_total"](notebook["weight_of"]) == 186 and notebook["best"].question == "female"
    assert {notebook["best"].depths[name] for name in notebook["women"].names} == {3, 4}
    assert [list(row.values()) for row in notebook["totals"].values()] == [[113, 112, 112], [186, 184, 184]]


def test_the_shares_in_the_table_are_those_of_huffmans_tree():
    notebook = run_all("10").variables
    merged = [name for these, those, _ in notebook["merges"](notebook["tally"]) for name in these + those]
    assert notebook["ledger"]["questions"].to_dict() == {name: merged.count(name) for name in notebook["tally"]}


@pytest.mark.parametrize("favour, total, verdict", [(1, 113, "No tree does better"), (3, 152, "saves 0.32 questions")])
def test_another_favour(favour, total, verdict):
    run = after_run_all("10")
    run.run_cell("favour = 5", f"favour = {favour}")
    assert run.run_cell("least_total(weight_of)") == (total, total)
    run.run_cell("means = four_means(biased)")
    run.run_cell("def draw_means")
    assert f"weight {favour} and" in run.captions["entropy_to_real_tree"]
    assert verdict in run.captions["entropy_to_real_tree"]


def test_the_page_on_one_lie():
    Run("10").check_page("proofs/one-lie.md")


@pytest.mark.parametrize(
    "weights, verdict, draw",
    [
        (dict.fromkeys(NAMES, 0.1), "4.58 bits. No tree does better", False),
        (dict.fromkeys(NAMES[1:], 0), "0.00 bits. Playing to the weights saves 2 questions", False),
        ({"anita": 1e-300, "Tom": 1e300}, "0.00 bits. Playing to the weights saves 3 questions", True),
    ],
    ids=["equal", "one face", "extreme"],
)
def test_weights_of_ones_own(weights, verdict, draw):
    result = rerun("10", OWN, draw=draw, WEIGHTS=weights)
    assert verdict in result.captions["your_weights_means"]
    means = result.tables["your_weights_means"]["mean"].tolist()
    assert means == sorted(means)
    assert f"takes {means[2]:.2f} questions" in result.captions["your_weights_tree"]


@pytest.mark.parametrize(
    "weights, cause",
    [({"Anita": -1}, "not negative"), ({"Anitta": 1}, "Did you mean 'Anita'"), ({"Tom": "5"}, "quotes"), (5, "map")],
)
def test_bad_weights(weights, cause):
    shown = refusal("10", OWN, WEIGHTS=weights)
    assert cause in shown and "\n" not in shown


def test_the_proof_of_the_floor():
    """No face's sum is under h + 1, and chapter 4's even splits reach the bound that follows."""

    def evenly(n):
        return 0 if n == 1 else n + evenly(n // 2) + evenly(n - n // 2)

    notebook = run_all("10").variables
    assert notebook["cost"]["sum"].tolist() == [10, 7, 6, 6, 6.5, 7.25, 8.125]
    assert [notebook["floor"](n) for n in range(1, 300)] == [evenly(n) for n in range(1, 300)]
