"""Which commit to test next, to find the one that brought in a bug. Chapter 13 and docs/bisecting.md explain it.

Commits are known here by their places in the history. Two tables do the work:

- `is_bad[tested, culprit]` says whether one commit is bad if another is the culprit.
- `belief[culprit, pair]` is the chance that a commit is the culprit, and that the test fails at a certain pair of
  rates: one rate on good commits, and one on bad. So a commit's own chance is the sum of its row.
"""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from numbers import Real

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import entr, softmax

from halving._checks.messages import Notice, Refusal
from halving._checks.wording import listed, shown
from halving._commits import MOST_COMMITS, Commits, Evidence, Flags, Run, ancestry, evidence_of, read, short_id
from halving.guesswho.board import MOST_QUESTIONS, Board
from halving.guesswho.strategies import optimal_tree

__all__ = ["MOST_COMMITS", "Advice", "Commits", "Run", "advise", "read"]

Floats = NDArray[np.float64]

SURE = 0.99  # with a flaky test, the hunt stops when one commit has this chance
SEARCH_SECONDS = 2  # for the optimal tree
MOST_PASSES = 1_000  # with no failure among them
TRUSTED = (
    "This verdict trusted every run, because fail_chance is 1. "
    "If the test is ever wrong, set fail_chance to None and go on from the same runs."
)

# The rates at which a flaky test may fail crowd towards 0 and 1, where a small difference shows soonest. A bug must at
# least double the odds of failing: to rule out fainter ones would take thousands of runs.
RATES = np.sin(np.linspace(0.025, np.pi / 2 - 0.025, 16)) ** 2
ODDS = RATES / (1 - RATES)
IS_PAIR = (2 * ODDS[:, None] <= ODDS) & (RATES[:, None] < 0.7)  # a row for each rate on good, a column for each on bad
GOOD_RANK, BAD_RANK = np.nonzero(IS_PAIR)

# Two models of a test. Each column is a pair of rates: on good commits above, and on bad ones below.
FLAKY = np.array([RATES[GOOD_RANK], RATES[BAD_RANK]])
NEVER_WRONG = np.array([[0.0], [1.0]])


@dataclass(frozen=True, repr=False, eq=False)
class Advice:
    """What to do next. Print it to read it in words."""

    _words: str
    chances: pd.Series  # each commit's chance of being the first bad one, the likeliest first
    test: str | None = None  # None when it is time to stop
    others: tuple[str, ...] = ()  # tests that are nearly as good
    culprit: str | None = None  # None until it is time to stop, or if commits that cannot be tested hide it

    def __repr__(self) -> str:
        return self._words


def advise(commits: Commits, runs: Iterable[Run] = (), fail_chance: float | None = None) -> Advice:
    """Say which commit to test next, or which is to blame. A run is a commit, and whether its test failed.

    By default the hunt learns from the runs how often the test is wrong, so no single run settles anything.

    >>> commits = {"c4": ["c3"], "c3": ["c2"], "c2": ["c1"], "c1": ["c0"]}
    >>> runs = [("c2", False), ("c3", True)]
    >>> advise(commits, runs).culprit is None
    True
    >>> advise(commits, runs * 6).culprit
    'c3'

    `fail_chance` is how often the test fails on a bad commit. Under 1 it is only a first guess, but 1 says that the
    test is never wrong, and then every run is trusted.

    >>> advise(commits, runs, fail_chance=1).culprit
    'c3'
    """
    is_number = isinstance(fail_chance, Real) and not isinstance(fail_chance, bool)
    if fail_chance is not None and not (is_number and 0 < fail_chance <= 1):
        raise Refusal(f"fail_chance must be above 0 and at most 1, or None if unknown, not {shown(fail_chance)}.")
    rates = NEVER_WRONG if fail_chance == 1 else FLAKY
    is_bad = ancestry(commits)
    ids = pd.Index(list(commits), name="commit")
    evidence = evidence_of(runs, ids)

    was_bad = is_bad[evidence.tested]
    if rates is FLAKY:
        belief = _flaky_belief(was_bad, evidence.failed, fail_chance)
    else:
        belief = _trusting_belief(was_bad, evidence.failed)
    chance = belief.sum(axis=1)
    chances = pd.Series(chance, ids, name="chance").sort_values(ascending=False, kind="stable")
    known = _what_is_known(commits, chances, belief, rates, evidence)

    is_bad[evidence.untestable] = False  # an untestable commit tells no suspects apart
    blamed = ids[_to_blame(is_bad, chance, rates, evidence)]
    if len(blamed):
        culprit = blamed[0] if len(blamed) == 1 else None
        ending = TRUSTED if rates is NEVER_WRONG and evidence.tested else known
        return Advice(f"{_verdict(commits, blamed)}\n{ending}", chances, culprit=culprit)

    tests, to_come = _choose(is_bad, belief, rates, evidence.untestable)
    if rates is FLAKY and not evidence.tested:
        to_come = "The first runs will show how flaky the test is, and so how many more it needs."
    test, *others = ids[tests]
    runners_up = f" Nearly as good: {listed(short_id(other, commits) for other in others)}." if others else ""
    return Advice(f"Test {short_id(test, commits)} next.{runners_up}\n{to_come}\n{known}", chances, test, tuple(others))


# What the runs show. `was_bad` has a row of `is_bad` for each run.


def _trusting_belief(was_bad: Flags, failed: Flags) -> Floats:
    """Return the belief if the test is never wrong: the culprits that fit every run share the chance evenly."""
    fits = (failed == was_bad.T).all(axis=1, keepdims=True)
    if not fits.any():
        remedy = "If the test is flaky, set fail_chance to None. Otherwise there may be more than one bug."
        raise Refusal(f"The runs contradict each other, or the range. Check that True means failed. {remedy}")
    return np.asarray(fits / fits.sum())


def _prior(fail_chance: float | None) -> Floats:
    """Return a weight for each of FLAKY's pairs of rates, before any run."""
    weights = 1 / (GOOD_RANK + 2)  # good commits tend to fail seldom
    total_by_bad_rate = np.bincount(BAD_RANK, weights)
    weights /= total_by_bad_rate[BAD_RANK]  # any rate on bad commits is as likely as another
    if fail_chance is not None:
        is_near_the_guess = abs(RATES[BAD_RANK] - float(fail_chance)) < 0.15
        weights[is_near_the_guess] *= 1.5  # so a guess counts for less than one run
    return np.asarray(weights)


def _flaky_belief(was_bad: Flags, failed: Flags, fail_chance: float | None) -> Floats:
    """Return the belief by Bayes' rule. It adds logarithms, as a product of many chances would shrink to nothing."""
    if len(failed) >= MOST_PASSES and not failed.any():
        raise Refusal(f"None of {len(failed):,} runs has failed. Check that the test shows the bug on BAD.")
    before = np.log(_prior(fail_chance))
    failures = _log_chance(was_bad[failed], FLAKY)
    passes = _log_chance(was_bad[~failed], 1 - FLAKY)
    return np.asarray(softmax(before + failures + passes))  # undo the logarithms, and scale to a sum of 1


def _log_chance(was_bad: Flags, rates: Floats) -> Floats:
    """For each culprit and pair, return the log of the chance that these runs all give a result with these rates."""
    runs_on_bad = was_bad.sum(axis=0)
    runs_on_good = len(was_bad) - runs_on_bad
    return np.asarray(np.column_stack([runs_on_good, runs_on_bad]) @ np.log(rates))


def _to_blame(is_bad: Flags, chance: Floats, rates: Floats, evidence: Evidence) -> list[int]:
    """Return the culprit, or the suspects that no test can tell apart, or nothing if the hunt must go on."""
    likeliest = int(chance.argmax())
    would_fail = is_bad[:, [likeliest]]  # each test's result, if the likeliest is guilty
    is_alike = (is_bad == would_fail).all(axis=0) & (chance > 0)
    doubt = chance[~is_alike].sum()

    if rates is FLAKY:
        could_see_the_bug = len(chance) > 1 and would_fail.any()
        awaits_a_failure = could_see_the_bug and not evidence.failed.any()  # passes alone would blame the newest
        is_over = doubt <= 1 - SURE and not awaits_a_failure
    else:
        is_over = doubt == 0

    if not is_over:
        return []
    return [likeliest] if chance[likeliest] >= SURE else np.flatnonzero(is_alike).tolist()


# Which commit to test


def _entropy(chance: Floats) -> Floats:
    """Return the bits in a yes/no answer that is yes with this chance."""
    chance = chance.clip(0, 1)
    return np.asarray((entr(chance) + entr(1 - chance)) / np.log(2))


def _worth(is_bad: Flags, belief: Floats, rates: Floats) -> Floats:
    """Return the bits that a run of each commit would tell: its result's entropy, less that of the test's own coin."""

    def expected(values: Floats) -> Floats:
        """For each commit tested, average some values that are laid out as the rates are."""
        if_good, if_bad = values @ belief.T
        extra_if_bad = np.einsum("tc,c->t", is_bad, if_bad - if_good)  # as `@`, which would copy all of is_bad
        return np.asarray(if_good.sum() + extra_if_bad)

    result_bits = _entropy(expected(rates))
    coin_bits = expected(_entropy(rates))
    return (result_bits - coin_bits).round(9)  # so that ties are ties


def _trust(size: int, untestable: list[int]) -> Floats:
    """Return a factor for each commit that is low near an untestable one, as a broken build often lasts a while."""
    trust = np.ones(size)
    for place in untestable:
        distance = abs(np.arange(size) - place)
        trust *= 1 - 4 / (4 + distance)
    return trust


def _choose(is_bad: Flags, belief: Floats, rates: Floats, untestable: list[int]) -> tuple[list[int], str]:
    """Return the best test and up to three runners-up, and say how many runs remain."""
    is_suspect = belief.sum(axis=1) > 0
    worth = _worth(is_bad, belief, rates)
    trust = _trust(len(worth), untestable)
    if rates is FLAKY:  # any run tells something of the rates, and must not always outbid a doubtful build
        worth = worth.clip(min=1e-12)
        trust = trust.clip(min=0.1)
    worth *= trust
    worth[untestable] = 0

    best_first = np.lexsort((~is_suspect, -worth)).tolist()  # by worth, and a suspect wins a tie
    useful = [test for test in best_first if worth[test] > 0]
    is_guess_who = rates is NEVER_WRONG and not is_suspect[untestable].any()
    planned = _optimal(is_bad, is_suspect, useful) if is_guess_who else None
    best, to_come = planned or (useful[0], _estimate(belief, rates))

    nearly_as_good = [test for test in useful if test != best and worth[test] >= worth[best] / 2]
    return [best, *nearly_as_good[:3]], to_come


def _optimal(is_bad: Flags, is_suspect: Flags, useful: Sequence[int]) -> tuple[int, str] | None:
    """Return the best opening among some useful tests, and what it costs, unless the board is too large to search."""
    # Of tests that split the suspects alike, keep the first.
    by_split = {is_bad[test, is_suspect].tobytes(): test for test in reversed(useful)}
    if max(len(by_split), is_suspect.sum()) > MOST_QUESTIONS:
        return None

    answers = {test: is_bad[test, is_suspect] for test in reversed(by_split.values())}
    board = Board.from_frame(pd.DataFrame(answers))
    with warnings.catch_warnings(action="ignore", category=Notice):  # the advice says if the search was cut short
        tree = optimal_tree(board, time_limit=SEARCH_SECONDS)

    opening = int(str(tree.question))
    runs = tree.distribution
    kind = "proved optimal" if tree.proved_optimal else "the best found"
    return opening, f"Runs to come: {float(runs.mean):.2f} on average ({kind}), {runs.worst} at most."


def _estimate(belief: Floats, rates: Floats) -> str:
    """Estimate the runs to come, as the bits that are missing over the bits in a run that halves the chances."""
    chance = belief.sum(axis=1)
    missing_bits = entr(chance).sum() / np.log(2)
    if rates is FLAKY:  # a flaky test must also make sure, which goes about twice as fast
        excess_doubt = (1 - chance.max()) / (1 - SURE)
        missing_bits += np.log2(max(1, excess_doubt)) / 2

    learned = rates @ belief.sum(axis=0)
    bits_per_run = _entropy(learned.mean()) - _entropy(learned).mean()
    return f"Runs to come: about {max(1, missing_bits / bits_per_run):,.0f}."


# The advice in words


def _what_is_known(commits: Commits, chances: pd.Series, belief: Floats, rates: Floats, evidence: Evidence) -> str:
    """Say where the hunt stands, and what it has learned of the test."""
    if rates is NEVER_WRONG or not evidence.tested:
        return f"Suspects: {np.count_nonzero(chances):,}."
    greatest = min(chances.max(), 0.999)  # a flaky test never makes it certain
    on_good, on_bad = rates @ belief.sum(axis=0)
    return (
        f"The likeliest is {short_id(chances.index[0], commits)}, at {greatest:.1%}.\n"
        f"The test seems to fail {on_bad:.0%} of the time on bad commits, and {on_good:.0%} on good ones."
    )


def _verdict(commits: Commits, blamed: pd.Index) -> str:
    """Say who is to blame, and what must be checked because the history cannot show it."""
    checks = []
    for commit in blamed:
        if not commits[commit]:
            checks.append(
                f"Check whether the clone is shallow, as {commit} has no parent. Try `git fetch --unshallow`."
            )
        for parent in commits[commit]:
            if parent not in commits:
                checks.append(
                    f"Check {parent}, a parent of {commit}. It must be GOOD, or pass. "
                    "If it fails, hunt again with it as BAD, and one of its ancestors as GOOD."
                )

    named = blamed[0] if len(blamed) == 1 else f"one of {listed(blamed)}, which no test can tell apart"
    unless = ", unless a check shows that the bug is older" if checks else ""
    return "\n".join([f"Stop: the culprit is {named}{unless}.", *checks])
