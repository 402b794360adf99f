"""Simulate hunts with a flaky test, by halving.history and by git_bayesect. docs/bisecting.md has the results.

pip install git_bayesect==1.2
python tools/benchmarks/bisecting.py hunts    # how often each is right, and in how many runs
python tools/benchmarks/bisecting.py size     # the time and memory that one advice takes at the limit
"""

import argparse
import random
import time
import tracemalloc
from collections.abc import Callable
from functools import partial

import numpy as np

from halving import history
from halving._commits import ancestry

Rates = tuple[float, float]
Toss = Callable[[], float]
Test = Callable[[int], bool]  # from a place in the history, to whether the test failed there
Hunt = tuple[int, list[int]]  # the place blamed, and the places tested

COMMITS = 256
# How often the test fails on a bad commit, and on a good one.
USUAL = [(1, 0), (0.5, 0), (0.3, 0), (0.5, 0.02), (0.5, 0.05), (0.8, 0.1), (0.25, 0.02)]
HARSH = [(0.12, 0), (0.65, 0.25), (0.95, 0.55), (0.4, 0.13)]


def line(size: int) -> history.Commits:
    """Return a history without merges, the newest commit first."""
    return {f"{n:07x}": (f"{n - 1:07x}",) for n in range(size, 0, -1)}


def with_merges(size: int, seed: int = 0) -> history.Commits:
    """Return a history in which branches of up to six commits leave the main line, and are merged up to ten later."""
    pick = random.Random(seed)
    parents: dict[int, tuple[int, ...]] = {1: (0,)}
    main = [1]
    while len(parents) < size:
        tip = pick.choice(main[-10:])
        length = min(pick.randint(1, 6), size - len(parents) - 1)
        for _ in range(length):
            parents[len(parents) + 1] = (tip,)
            tip = len(parents)
        merge = len(parents) + 1
        parents[merge] = (tip,) if tip == main[-1] else (main[-1], tip)
        main.append(merge)
    return {f"{n:07x}": tuple(f"{parent:07x}" for parent in parents[n]) for n in reversed(parents)}


def flaky_test(is_bad: np.ndarray, culprit: int, rates: Rates, toss: Toss) -> Test:
    """Return a function that runs the test on a commit's place, and tells whether it failed."""
    on_bad, on_good = rates
    return lambda tested: toss() < (on_bad if is_bad[tested, culprit] else on_good)


def hunt(is_bad: np.ndarray, fails: Test, told: float | None) -> Hunt:
    """Return the place that `advise` would blame, and the places that it would test.

    It is the same model and choice, updated run by run for speed. tests/history checks that the two agree.
    """
    # Culprits that no run has told apart share a group, and one row of the belief. At first there is one group.
    prior = history._prior(told)
    belief = prior[None] / prior.sum()
    group_of = np.zeros(len(is_bad), int)
    sizes = np.array([len(is_bad)])
    shares = is_bad.mean(axis=1, keepdims=True)  # for each test, the share of each group that would make it bad
    tested: list[int] = []
    has_failed = False

    while (chance := belief.sum(axis=1) / sizes).max() < history.SURE or not has_failed:
        test = int(history._worth(shares, belief, history.FLAKY).argmax())
        if test not in tested:  # a new test splits some groups in two
            halves = 2 * group_of + (is_bad[test] > 0)
            labels, group_of, new_sizes = np.unique(halves, return_inverse=True, return_counts=True)
            old_group = labels // 2
            belief = belief[old_group] * (new_sizes / sizes[old_group])[:, None]
            sizes = new_sizes
            members = np.eye(len(sizes), dtype=is_bad.dtype)[group_of]
            shares = (is_bad @ members) / sizes

        tested.append(test)
        failed = fails(test)
        has_failed |= failed
        likelihood = history.FLAKY if failed else 1 - history.FLAKY
        belief *= likelihood[shares[test].astype(int)]
        belief /= belief.sum()
    return int(chance[group_of].argmax()), tested


def bayesect_hunt(size: int, fails: Test) -> Hunt:
    """Do the same with git_bayesect's defaults, on a line that ends with GOOD, and stop at the same chance."""
    from git_bayesect import Bisector

    bisector = Bisector(np.ones(size))
    tested: list[int] = []
    with np.errstate(all="ignore"):
        while bisector.distribution.max() < history.SURE and len(tested) < 5_000:
            tested.append(bisector.select())
            bisector.record(tested[-1], fails(tested[-1]))
    return int(bisector.distribution.argmax()), tested


def trial(
    method: Callable[[Test], Hunt], is_bad: np.ndarray, rates: Rates, hunts: int, toss: Toss
) -> tuple[float, np.ndarray]:
    """Return the share of hunts that are right, and each one's runs. The culprits take turns."""
    right = 0
    runs = []
    for number in range(hunts):
        culprit = number * 101 % is_bad.shape[1]
        blamed, tested = method(flaky_test(is_bad, culprit, rates, toss))
        right += blamed == culprit
        runs.append(len(tested))
    return right / hunts, np.array(runs)


def compare(rows: list[Rates], hunts: int) -> None:
    """Print a row for each pair of rates, and the sum of the mean runs with its standard error."""
    straight, merged = (ancestry(shape(COMMITS)).astype(np.float32) for shape in (line, with_merges))
    with_good = np.vstack([straight, np.zeros(COMMITS)])  # git_bayesect may test GOOD too
    print("| Fails on bad, on good | Line | Line, misled | Merges | Merges, misled | git_bayesect, line |")
    means = np.zeros(5)
    variances = np.zeros(5)
    for rates in rows:
        wrong = 0.9 if rates[0] <= 0.5 else 0.2
        toss = random.Random(str(rates)).random
        results = [
            trial(partial(hunt, is_bad, told=told), is_bad, rates, hunts, toss)
            for is_bad in (straight, merged)
            for told in (None, wrong)
        ]
        results.append(trial(partial(bayesect_hunt, COMMITS + 1), with_good, rates, hunts, toss))
        means += [runs.mean() for _, runs in results]
        variances += [runs.var() / hunts for _, runs in results]
        cells = " | ".join(f"{right:.1%}, {runs.mean():.0f}" for right, runs in results)
        print(f"| {rates[0]}, {rates[1]} | {cells} |", flush=True)
    sums = " | ".join(f"{mean:.0f} ± {error:.0f}" for mean, error in zip(means, np.sqrt(variances), strict=True))
    print(f"| Sum of the mean runs | {sums} |\n", flush=True)


def measure_size() -> None:
    """Print the CPU time and peak memory of one advice on the longest history, before any run and after 500."""
    for shape in line, with_merges:
        commits = shape(history.MOST_COMMITS)
        ids = list(commits)
        is_bad = ancestry(commits)
        for told, rates in (1, (1, 0)), (None, (0.5, 0.05)):
            for count in 0, 4, 500:
                pick = random.Random(0)
                fails = flaky_test(is_bad, 4321, rates, pick.random)
                runs = [(ids[place], fails(place)) for place in pick.sample(range(len(ids)), count)]
                started = time.process_time()
                history.advise(commits, runs, told)
                seconds = time.process_time() - started
                tracemalloc.start()
                history.advise(commits, runs, told)
                peak = tracemalloc.get_traced_memory()[1] / 1e6
                tracemalloc.stop()
                print(f"{shape.__name__}, fail_chance={told}, {count} runs: {seconds:.2f} s, {peak:.0f} MB", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=["hunts", "size"])
    parser.add_argument("--hunts", type=int, default=512, help="hunts for each cell of the table")
    options = parser.parse_args()
    if options.what == "size":
        measure_size()
    else:
        compare(USUAL, options.hunts)
        compare(HARSH, options.hunts // 4)
