"""Which commit to test next, to find the one that brought in a bug. Notebook 13 and docs/bisecting.md explain it."""

import graphlib
import re
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Real

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import entr, softmax

from halving._checks.arguments import expect, expect_items
from halving._checks.messages import Notice, Refusal
from halving._checks.wording import listed, shown
from halving.guesswho.board import MOST_QUESTIONS, Board
from halving.guesswho.strategies import optimal_tree
from halving.reading.text import PathLike, read_text

Commits = Mapping[str, Sequence[str]]  # each commit's parents
Run = tuple[str, bool | None]  # a commit, and whether its test failed, or None if it cannot be tested
Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]

MOST_COMMITS, SEARCH_SECONDS, SURE = 10_000, 2, 0.99
REMEDY = "Save the whole output of `git rev-list --parents GOOD..BAD`, with the older commit as GOOD."
# The rates at which a flaky test may fail crowd towards 0 and 1, where a small difference shows soonest. A bug must at
# least double the odds of failing: to rule out fainter ones would take thousands of runs.
RATES = np.sin(np.linspace(0.025, np.pi / 2 - 0.025, 16)) ** 2
ODDS = RATES / (1 - RATES)
GOOD_RANK, BAD_RANK = np.nonzero((2 * ODDS[:, None] <= ODDS) & (RATES[:, None] < 0.7))
FLAKY, NEVER_WRONG = RATES[np.array([GOOD_RANK, BAD_RANK])], np.array([[0.0], [1.0]])  # rows: on good, on bad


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


def read(path: PathLike) -> dict[str, tuple[str, ...]]:
    """Return each commit's parents, from a file that holds the output of `git rev-list --parents GOOD..BAD`."""
    lines: dict[str, list[str]] = {}
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if not re.fullmatch(r"[0-9a-fA-F\s]*", line):
            raise Refusal(f"Line {number} is not just commit ids: {line[:60]!r}. {REMEDY}")
        if (ids := line.lower().split()) and lines.setdefault(ids[0], ids[1:]) != ids[1:]:
            raise Refusal(f"Line {number} gives {ids[0]} other parents than before. {REMEDY}")
    cuts = {len(commit) for commit in lines}  # git's --abbrev-commit cuts only the first id of a line
    short = {p: p[:cut] for ids in lines.values() for p in ids for cut in cuts if len(p) >= 40 and p[:cut] in lines}
    commits = {commit: tuple(short.get(parent, parent) for parent in ids) for commit, ids in lines.items()}
    _oldest_first(commits)
    return commits


def _oldest_first(commits: Commits) -> list[str]:
    """Return the commits with each after its parents, or refuse what is not a history."""
    expect(commits, Mapping, "commits must map ids to their parents, as history.read(path) does")
    if len(commits) > MOST_COMMITS:
        narrow = "Choose a later GOOD, or add `--first-parent` to `git rev-list` to find the guilty merge first."
        raise Refusal(f"The history has {len(commits):,} commits, and the limit is {MOST_COMMITS:,}. {narrow}")
    if (ends := len(set(commits).difference(*commits.values()))) != 1:
        raise Refusal(f"The history {f'ends in {ends:,} commits, not one' if commits else 'is empty'}. {REMEDY}")
    try:
        return [commit for commit in graphlib.TopologicalSorter(commits).static_order() if commit in commits]
    except graphlib.CycleError as error:
        raise Refusal(f"The history makes {error.args[1][0]} its own ancestor. {REMEDY}") from None


def _ancestry(commits: Commits) -> Flags:
    """Return `is_bad[tested, culprit]`: whether the culprit is the tested commit or one of its ancestors."""
    order, places = _oldest_first(commits), {commit: place for place, commit in enumerate(commits)}
    is_bad = np.eye(len(places), dtype=bool)
    for commit in order:
        for parent in places.keys() & commits[commit]:
            is_bad[places[commit]] |= is_bad[places[parent]]
    return is_bad


def _placed(run: Run, ids: pd.Index) -> tuple[int, bool | None]:
    """Return a run with its commit's place in the history. Its id may be shorter than the history's, or longer."""
    is_pair = isinstance(run, tuple | list) and len(run) == 2
    if not (is_pair and isinstance(run[0], str) and run[1] in (True, False, None)):
        form = "an id in quotes, then True if it failed, False if it passed, or None if it cannot be tested"
        raise Refusal(f'A run must be a pair such as ("373e9af", True): {form}. {shown(run)} is not.')
    if run[0] in ids:
        return ids.get_loc(run[0]), run[1]
    typed = run[0].strip().lower()
    found = [c for c in ids.tolist() if c.startswith(typed) or (len(c) >= 4 and typed.startswith(c))]
    if not found or not re.fullmatch("[0-9a-f]+", typed):
        raise Refusal(f"{run[0]!r} is no commit of this history. Check it, and leave out runs of GOOD or older ones.")
    if len(found) > 1:
        raise Refusal(f"{run[0]!r} could be {listed(found, most=2)}. Type more of it.")
    return ids.get_loc(found[0]), run[1]


def _belief(was_bad: Flags, failed: Flags, fail_chance: float | None) -> Floats:
    """Return the chance of each culprit (a row) with each pair of rates (a column) after some runs, by Bayes' rule."""
    if fail_chance == 1:
        if not (fits := (failed == was_bad.T).all(axis=1, keepdims=True)).any():
            flaky = "If the test is flaky, set fail_chance to None. Otherwise there may be more than one bug."
            raise Refusal(f"The runs contradict each other, or the range. Check that True means failed. {flaky}")
        return np.asarray(fits / fits.sum())
    if len(failed) >= 1_000 and not failed.any():
        raise Refusal(f"None of {len(failed):,} runs has failed. Check that the test shows the bug on BAD.")
    prior = 1 / (GOOD_RANK + 2)  # good commits tend to fail seldom,
    prior /= np.bincount(BAD_RANK, prior)[BAD_RANK]  # any rate on bad commits is as likely as another,
    if fail_chance is not None:
        prior[abs(FLAKY[1] - float(fail_chance)) < 0.15] *= 1.5  # and a guess counts for less than one run
    logs = np.log(prior)
    for runs, likelihood in (was_bad[failed], FLAKY), (was_bad[~failed], 1 - FLAKY):
        on_bad = runs.sum(axis=0)
        logs = logs + np.column_stack([len(runs) - on_bad, on_bad]) @ np.log(likelihood)
    return np.asarray(softmax(logs))


def _entropy(chance: Floats) -> Floats:
    """Return the bits in a yes/no answer that is yes with this chance."""
    return np.asarray((entr(chance.clip(0, 1)) + entr(1 - chance.clip(0, 1))) / np.log(2))


def _worth(is_bad: Flags, belief: Floats, rates: Floats) -> Floats:
    """Return the bits that a run of each commit would tell: its result's entropy, less that of the test's own coin."""

    def expected(values: Floats) -> Floats:
        if_good, if_bad = values @ belief.T
        return np.asarray(if_good.sum() + np.einsum("tc,c->t", is_bad, if_bad - if_good))  # `@` would copy is_bad

    return (_entropy(expected(rates)) - expected(_entropy(rates))).round(9)


def _estimate(belief: Floats, rates: Floats) -> str:
    """Estimate the runs to come, as the bits that are missing over the bits in a run that halves the chances."""
    chance, learned = belief.sum(axis=1), rates @ belief.sum(axis=0)
    missing = entr(chance).sum() / np.log(2)
    if rates is FLAKY:  # a flaky test must also make sure, which goes about twice as fast
        missing += np.log2(max(1, (1 - chance.max()) / (1 - SURE))) / 2
    return f"Runs to come: about {max(1, missing / (_entropy(learned.mean()) - _entropy(learned).mean())):,.0f}."


def _optimal(is_bad: Flags, suspects: Flags, useful: Sequence[int]) -> tuple[int, str] | None:
    """Return the best opening among some useful tests, and what it costs, unless the board is too large to search."""
    splits = {is_bad[t, suspects].tobytes(): t for t in reversed(useful)}  # of tests that ask the same, the first
    if max(len(splits), suspects.sum()) > MOST_QUESTIONS:
        return None
    board = Board.from_frame(pd.DataFrame({t: is_bad[t, suspects] for t in reversed(splits.values())}))
    with warnings.catch_warnings(action="ignore", category=Notice):  # the advice says if the search was cut short
        tree = optimal_tree(board, time_limit=SEARCH_SECONDS)
    mean, kind = float(tree.distribution.mean), "proved optimal" if tree.proved_optimal else "the best found"
    return int(str(tree.question)), f"Runs to come: {mean:.2f} on average ({kind}), {tree.distribution.worst} at most."


def _choose(is_bad: Flags, belief: Floats, rates: Floats, skipped: list[int]) -> tuple[list[int], str]:
    """Return the best test and up to three runners-up, and say how many runs remain."""
    chance, worth = belief.sum(axis=1), _worth(is_bad, belief, rates)
    trust = np.ones(len(chance))
    for place in skipped:  # a broken build often lasts a while, so keep away from each
        trust *= 1 - 4 / (4 + abs(np.arange(len(chance)) - place))
    # Any run of a flaky test tells something of its rates, and must not always outbid a doubtful build.
    worth = worth * trust if rates is NEVER_WRONG else worth.clip(1e-12) * trust.clip(0.1)
    worth[skipped] = 0
    ranked = [int(t) for t in np.lexsort((chance == 0, -worth)) if worth[t] > 0]  # a suspect wins a tie
    planned = _optimal(is_bad, chance > 0, ranked) if rates is NEVER_WRONG and not chance[skipped].any() else None
    best, to_come = planned or (ranked[0], _estimate(belief, rates))
    return [best, *[t for t in ranked if t != best and worth[t] >= worth[best] / 2][:3]], to_come


def _verdict(commits: Commits, blamed: pd.Index) -> str:
    """Say who is to blame, and what must be checked because the history cannot show it."""
    checks = ""
    for commit in blamed:
        if not commits[commit]:
            checks += f"\nCheck whether the clone is shallow, as {commit} has no parent. Try `git fetch --unshallow`."
        for parent in (parent for parent in commits[commit] if parent not in commits):
            checks += f"\nCheck {parent}, a parent of {commit}. It must be GOOD, or pass."
            checks += " If it fails, hunt again with it as BAD, and one of its ancestors as GOOD."
    named = blamed[0] if len(blamed) == 1 else f"one of {listed(blamed)}, which no test can tell apart"
    return f"Stop: the culprit is {named}{', unless a check shows that the bug is older' if checks else ''}.{checks}"


def advise(commits: Commits, runs: Iterable[Run] = (), fail_chance: float | None = 1) -> Advice:
    """Say which commit to test next, or which is to blame. A `fail_chance` under 1, or None, means a flaky test."""
    is_number = isinstance(fail_chance, Real) and not isinstance(fail_chance, bool)
    if fail_chance is not None and not (is_number and 0 < fail_chance <= 1):
        raise Refusal(f"fail_chance must be above 0 and at most 1, or None if unknown, not {shown(fail_chance)}.")
    is_bad, ids = _ancestry(commits), pd.Index(list(commits), name="commit")
    placed = [_placed(run, ids) for run in expect_items(runs, 'runs must be a list, such as [("373e9af", True)]')]
    skipped = sorted({place for place, result in placed if result is None})
    failed = np.array([result for _, result in placed if result is not None], dtype=bool)
    belief = _belief(is_bad[[place for place, result in placed if result is not None]], failed, fail_chance)
    chance, flaky = belief.sum(axis=1), fail_chance != 1
    chances = pd.Series(chance, ids, name="chance").sort_values(ascending=False, kind="stable")
    known = f"Suspects: {np.count_nonzero(chance):,}."
    if flaky:
        on_good, on_bad = FLAKY @ belief.sum(axis=0)
        known = f"The likeliest is {chances.index[0]}, at {min(chance.max(), 0.999):.1%}.\n"
        known += f"The test seems to fail {on_bad:.0%} of the time on bad commits, and {on_good:.0%} on good ones."

    is_bad[skipped] = False  # an untestable commit tells no suspects apart
    results = is_bad[:, [chance.argmax()]]  # which tests are bad if the likeliest is guilty
    alike = (is_bad == results).all(axis=0) & (chance > 0)
    unseen = flaky and len(ids) > 1 and results.any() and not failed.any()  # passes alone would blame the newest
    if chance[~alike].sum() <= (1 - SURE if flaky else 0) and not unseen:
        blamed = chances.index[:1] if chance.max() >= SURE else ids[alike]
        return Advice(f"{_verdict(commits, blamed)}\n{known}", chances, culprit=blamed[0] if len(blamed) == 1 else None)
    tests, to_come = _choose(is_bad, belief, FLAKY if flaky else NEVER_WRONG, skipped)
    test, *others = ids[tests]
    runners_up = f" Nearly as good: {listed(others)}." if others else ""
    return Advice(f"Test {test} next.{runners_up}\n{to_come}\n{known}", chances, test, tuple(others))
