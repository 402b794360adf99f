"""The advice, with sure tests, flaky tests and commits that cannot be tested."""

import random
import re
from fractions import Fraction
from functools import partial

import numpy as np
import pytest

import bisecting
from bisecting import line, with_merges
from halving import Refusal, history
from halving._commits import ancestry

FORK = {"dd44": ["bb22", "cc33"], "cc33": ["aa11"], "bb22": ["aa11"], "aa11": ["9999"]}
CHANGES = [f"a{n}" for n in range(1, 8)]
TANGLED = {a: [] for a in CHANGES} | {f"b{n}": [f"b{n - 1}" if n > 2 else "a1", f"a{n}"] for n in range(2, 8)}
TANGLED |= {"b8": ["b7"], "c1": CHANGES, "d1": ["b8", "c1"]}


trusting = partial(history.advise, fail_chance=1)


def ancestors(commits, commit):
    found = set()
    waiting = [commit]
    while waiting:
        if (commit := waiting.pop()) in commits and commit not in found:
            found.add(commit)
            waiting += commits[commit]
    return found


def follow(commits, culprit, fail_chance=1, rates=(1, 0), broken=(), toss=random.random):
    """Do as advised, and return the last advice and the runs."""
    runs = []
    while (advice := history.advise(commits, runs, fail_chance)).test:
        assert advice.culprit is None and len(runs) < 1000
        assert not {advice.test, *advice.others} & {commit for commit, result in runs if result is None}
        failed = toss() < rates[culprit not in ancestors(commits, advice.test)]
        runs.append((advice.test, None if advice.test in broken else failed))
    return advice, runs


def named(*numbers):
    return [f"{number:07x}" for number in numbers]


# A sure test


def test_it_follows_the_optimal_tree_where_git_takes_twice_as_long():
    for culprit in TANGLED:
        advice, runs = follow(TANGLED, culprit)
        assert (advice.culprit, len(runs)) == (culprit, 4)
    assert "4.00 on average (proved optimal), 4 at most" in str(trusting(TANGLED))


def test_the_verdict_says_that_it_trusted_every_run_and_its_remedy_works():
    runs = [("bb22", False), ("cc33", False)]  # the second missed the bug
    advice = trusting(FORK, runs)
    assert advice.culprit == "dd44" and "trusted every run" in str(advice)
    while (advice := history.advise(FORK, runs, fail_chance=None)).test:
        runs.append((advice.test, advice.test in ("cc33", "dd44")))
    assert advice.culprit == "cc33"


def test_chances_and_ids_as_they_are_typed():
    for typed in "bb22", " BB ", "bb22" + "0" * 36:
        chances = trusting(FORK, [[typed, np.False_]]).chances
        assert list(chances.items()) == [("dd44", 0.5), ("cc33", 0.5), ("bb22", 0), ("aa11", 0)]


@pytest.mark.parametrize("fail_chance", [1, None])
def test_one_commit_needs_no_run(fail_chance):
    assert history.advise({"aa11": ["9999"]}, [], fail_chance).culprit == "aa11"


def test_a_cleared_commit_is_tested_only_if_no_suspect_asks_the_same():
    assert trusting(FORK, [("bb22", True)]).test == "aa11"
    assert trusting(TANGLED, [("c1", True)]).test == "b4"


def test_the_runners_up_are_good_tests():
    commits = with_merges(60)
    advice = trusting(commits)
    assert len({advice.test, *advice.others}) == 4
    assert all(24 <= len(ancestors(commits, other)) <= 36 and other in str(advice) for other in advice.others)
    assert trusting(TANGLED, [("c1", True), ("b4", True), ("b2", True)]).others == ("a2",)


def test_a_search_that_is_cut_short_says_so(monkeypatch):
    monkeypatch.setattr(history, "SEARCH_SECONDS", 0)
    assert "(the best found)" in str(trusting(with_merges(60)))


def test_the_longest_history():
    advice = trusting(line(10_000))
    assert (advice.test, len(advice.chances)) == (*named(5_000), 10_000) and "about 13." in str(advice)


@pytest.mark.parametrize("size", range(1_500, 1_505))
def test_the_runs_to_come_where_the_tree_is_not_searched(size):
    assert "Runs to come: about 11." in str(trusting(line(size)))


@pytest.mark.parametrize(
    "commits, culprit, check",
    [
        (FORK, "aa11", "Check 9999, a parent of aa11. It must be GOOD, or pass"),
        (FORK | {"cc33": ["aa11", "8888"]}, "cc33", "Check 8888, a parent of cc33"),
        (FORK | {"aa11": []}, "aa11", "clone is shallow"),
        (FORK, "dd44", None),
    ],
)
def test_what_the_history_cannot_show_must_be_checked(commits, culprit, check):
    advice, _ = follow(commits, culprit)
    assert advice.culprit == culprit
    assert (check in str(advice) and "unless" in str(advice)) if check else "heck" not in str(advice)


# Commits that cannot be tested


@pytest.mark.parametrize("fail_chance", [1, None])
def test_untestable_commits_hide_the_culprit_only_if_they_must(fail_chance):
    broken = named(4, 5)
    for culprit in named(3, 7):
        assert follow(line(8), culprit, fail_chance, broken=broken)[0].culprit == culprit
    for culprit in named(4, 6):
        advice, _ = follow(line(8), culprit, fail_chance, broken=broken)
        assert advice.culprit is None and f"one of {', '.join(named(6, 5, 4))}, which" in str(advice)
    advice, runs = follow(FORK, "cc33", fail_chance, broken=FORK)
    assert (advice.test, advice.culprit) == (None, None) and "one of dd44, cc33, bb22, aa11" in str(advice)


def test_one_suspect_beside_many_untestable_ones_is_still_tested():
    advice = trusting(line(300), [(commit, None) for commit in named(*range(2, 300))])
    assert advice.test == named(1)[0]


def test_a_broken_stretch_is_stepped_round():
    for culprit in named(40, 85, 175):
        advice, runs = follow(line(256), culprit, broken=named(*range(100, 160)))
        assert advice.culprit == culprit and len(runs) <= 20


# A flaky test


def test_by_default_a_test_that_misses_half_the_time_does_not_mislead_it():
    commits = line(32)
    toss = random.Random(0).random
    for culprit in list(commits)[::4]:
        runs = []
        while (advice := history.advise(commits, runs)).test:
            runs.append((advice.test, advice.test >= culprit and toss() < 0.5))
        assert advice.culprit == culprit and "trusted" not in str(advice)


def test_nothing_is_said_of_the_test_before_it_has_run():
    assert str(history.advise(FORK)).endswith("how many more it needs.\nSuspects: 4.")


def test_chances_by_plain_sums():
    runs = [("bb22", False), ("bb22", True), ("cc33", False), ("dd44", True), ("aa11", False)]
    prior = history._prior(None)
    weights = dict.fromkeys(FORK, 0)
    for culprit in FORK:
        for weight, on_good, on_bad in zip(prior, *history.FLAKY, strict=True):
            for commit, failed in runs:
                rate = on_bad if culprit in ancestors(FORK, commit) else on_good
                weight *= rate if failed else 1 - rate
            weights[culprit] += weight
    expected = {culprit: weight / sum(weights.values()) for culprit, weight in weights.items()}
    assert history.advise(FORK, runs, None).chances.to_dict() == pytest.approx(expected)


@pytest.mark.parametrize("guess", [None, 0.05, Fraction(9, 10)])
def test_the_runs_outweigh_a_guess_and_the_advice_says_what_it_learned(guess):
    runs = [("bb22", n % 20 < 7) for n in range(2000)] + [(c, n % 10 < 1) for n in range(500) for c in ("aa11", "cc33")]
    advice = history.advise(FORK, runs, guess)
    assert advice.culprit == "bb22" and "35% of the time on bad commits, and 10% on good" in str(advice)


def test_a_guess_counts_at_first():
    def learned(guess):
        said = str(history.advise(FORK, [("dd44", True), ("dd44", False)], guess))
        return int(re.search(r"fail (\d+)%", said)[1])

    assert learned(0.2) < learned(None) < learned(0.8)


def test_a_test_that_never_fails_blames_nobody():
    advice = history.advise(FORK, [("bb22", False), ("cc33", False)] * 499, None)
    assert advice.chances["dd44"] > 0.99 and advice.test == "dd44"
    assert history.advise(line(2), [(*named(1), None)] + [(*named(2), False)] * 999, None).test == named(2)[0]
    with pytest.raises(Refusal, match="None of 1,000 runs has failed"):
        history.advise(FORK, [("dd44", False)] * 1000, None)


def test_a_flaky_hunt_can_blame_the_oldest_commit():
    advice, runs = follow(line(64), *named(1), None)
    assert advice.culprit == named(1)[0] and len(runs) < 30


@pytest.mark.parametrize("told", [None, 0.2])
def test_the_benchmark_hunts_as_the_advice_does(told):
    commits = with_merges(40)
    rates = (0.7, 0.05)
    ids = list(commits)
    is_bad = ancestry(commits)
    advice, runs = follow(commits, ids[17], told, rates, toss=random.Random(1).random)
    fails = bisecting.flaky_test(is_bad, 17, rates, random.Random(1).random)
    blamed, tested = bisecting.hunt(is_bad.astype(np.float32), fails, told)
    assert [ids[place] for place in tested] == [commit for commit, _ in runs]
    assert ids[blamed] == advice.culprit == ids[17]


def test_false_alarms_and_a_wrong_guess_seldom_mislead_it():
    is_bad = ancestry(with_merges(32)).astype(np.float32)
    toss = random.Random(0).random
    right, runs = bisecting.trial(lambda fails: bisecting.hunt(is_bad, fails, 0.2), is_bad, (0.8, 0.1), 32, toss)
    assert right >= 31 / 32 and runs.mean() < 60


# Refusals


@pytest.mark.parametrize(
    "runs, fail_chance, message",
    [
        ([("9999", False)], 1, "'9999' is no commit of this history"),
        ([("", False)], 1, "no commit"),
        ([("bb22~1", False)], 1, "no commit"),
        ([("AA", False)], 1, "'AA' could be aa11, aa55"),
        ([("bb", True), ("aa1", False), ("bb", False)], 1, "contradict .* fail_chance to None"),
        ([("aa55", True), ("aa11", True)], 1, "contradict .* more than one bug"),
        ([("bb22", "good")], 1, "True if it failed"),
        ([(1e5, True)], 1, "in quotes"),
        (("bb22", True), 1, "must be a pair"),
        ({"bb22": True}, 1, "must be a pair"),
        (None, 1, "runs must be a list"),
        *(([], chance, "fail_chance must be") for chance in (0, 50, float("nan"), "0.5", True)),
    ],
)
def test_runs_and_chances_that_are_refused(runs, fail_chance, message):
    with pytest.raises(Refusal, match=message):
        history.advise({"bb22": ["aa11", "aa55"], "aa11": ["9999"], "aa55": ["9999"]}, runs, fail_chance)


def test_a_path_is_not_a_history():
    with pytest.raises(Refusal, match="history.read"):
        history.advise("history.txt")


def test_long_ids_are_cut_short_unless_two_begin_alike():
    old, new, twin = "a" * 40, "b" * 40, "a" * 39 + "c"
    advice = history.advise({new: [old], old: ["good"]}, fail_chance=1)
    assert advice.test == old and str(advice).startswith("Test aaaaaaaaaaaa next.")
    assert str(history.advise({twin: [old], old: ["good"]}, fail_chance=1)).startswith(f"Test {old} next.")
