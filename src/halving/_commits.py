"""A git history, and the runs of a test on it: reading them, checking them, and numbering their commits."""

import graphlib
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from halving._checks.arguments import expect, expect_items
from halving._checks.messages import Refusal
from halving._checks.wording import listed, shown
from halving.reading.text import PathLike, read_text

Commits = Mapping[str, Sequence[str]]  # each commit's parents
Run = tuple[str, bool | None]  # a commit, and whether its test failed, or None if it cannot be tested
Flags = NDArray[np.bool_]

MOST_COMMITS = 10_000
FULL_ID = 40  # characters
SHORT_ID = 12  # enough for git to find a commit in the largest projects
SHORTEST_ID = 4  # git never cuts an id shorter
ONE_ID = re.compile("[0-9a-f]+")  # 373e9af
LINE_OF_IDS = re.compile(r"[0-9a-fA-F\s]*")  # 373e9af 9573EF0
REMEDY = "Save the whole output of `git rev-list --parents GOOD..BAD`, with the older commit as GOOD."


def read(path: PathLike) -> dict[str, tuple[str, ...]]:
    """Return each commit's parents, from a file that holds the output of `git rev-list --parents GOOD..BAD`."""
    parents_of: dict[str, list[str]] = {}
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if not LINE_OF_IDS.fullmatch(line):
            raise Refusal(f"Line {number} is not just commit ids: {line[:60]!r}. {REMEDY}")
        if not line.strip():
            continue
        commit, *parents = line.lower().split()
        if commit in parents_of and parents_of[commit] != parents:
            raise Refusal(f"Line {number} gives {commit} other parents than before. {REMEDY}")
        parents_of[commit] = parents

    commits = _with_matching_ids(parents_of)
    _oldest_first(commits)  # only for its refusals
    return commits


def _with_matching_ids(commits: Commits) -> dict[str, tuple[str, ...]]:
    """Cut each parent's id to the one on its own line. Git's --abbrev-commit cuts only the first id of a line."""
    lengths = {len(commit) for commit in commits}

    def as_listed(parent: str) -> str:
        beginnings = [parent[:length] for length in lengths] if len(parent) >= FULL_ID else []
        return next((beginning for beginning in beginnings if beginning in commits), parent)

    return {commit: tuple(map(as_listed, parents)) for commit, parents in commits.items()}


def short_id(commit: str, commits: Commits) -> str:
    """Cut a full id to a length that is easy to copy, unless another commit begins in the same way."""
    beginning = commit[:SHORT_ID]
    is_full_id = len(commit) >= FULL_ID and ONE_ID.fullmatch(commit)
    is_distinct = sum(other.startswith(beginning) for other in commits) == 1
    return beginning if is_full_id and is_distinct else commit


def _oldest_first(commits: Commits) -> list[str]:
    """Return the commits with each after its parents, or refuse what is not a history."""
    expect(commits, Mapping, "commits must map ids to their parents, as history.read(path) does")
    if not commits:
        raise Refusal(f"The history is empty. {REMEDY}")
    if len(commits) > MOST_COMMITS:
        narrow = "Choose a later GOOD, or add `--first-parent` to `git rev-list` to find the guilty merge first."
        raise Refusal(f"The history has {len(commits):,} commits, and the limit is {MOST_COMMITS:,}. {narrow}")
    childless = set(commits).difference(*commits.values())
    if len(childless) != 1:
        raise Refusal(f"The history ends in {len(childless):,} commits, not one. {REMEDY}")

    try:
        return [commit for commit in graphlib.TopologicalSorter(commits).static_order() if commit in commits]
    except graphlib.CycleError as error:
        cycle = error.args[1]
        raise Refusal(f"The history makes {cycle[0]} its own ancestor. {REMEDY}") from None


def ancestry(commits: Commits) -> Flags:
    """Return `is_bad[tested, culprit]`: whether the culprit is the tested commit or one of its ancestors.

    >>> ancestry({"c3": ["c2"], "c2": ["c1"], "c1": []}).astype(int).tolist()
    [[1, 1, 1], [0, 1, 1], [0, 0, 1]]
    """
    order = _oldest_first(commits)
    places = {commit: place for place, commit in enumerate(commits)}
    is_bad = np.eye(len(places), dtype=bool)
    for commit in order:
        for parent in commits[commit]:
            if parent in places:
                is_bad[places[commit]] |= is_bad[places[parent]]
    return is_bad


@dataclass(frozen=True)
class Evidence:
    """The runs so far, with each commit known by its place in the history."""

    tested: list[int]  # the commit of each run that gave a result
    failed: Flags  # that result
    untestable: list[int]


def evidence_of(runs: Iterable[Run], ids: pd.Index) -> Evidence:
    """Check a reader's runs, and find their commits among the history's ids."""
    tested = []
    failed = []
    untestable = set()
    for run in expect_items(runs, 'runs must be a list, such as [("373e9af", True)]'):
        is_pair = isinstance(run, tuple | list) and len(run) == 2
        if not (is_pair and isinstance(run[0], str) and run[1] in (True, False, None)):
            form = "an id in quotes, then True if it failed, False if it passed, or None if it cannot be tested"
            raise Refusal(f'A run must be a pair such as ("373e9af", True): {form}. {shown(run)} is not.')
        commit, result = run
        if result is None:
            untestable.add(_place(commit, ids))
        else:
            tested.append(_place(commit, ids))
            failed.append(result)
    return Evidence(tested, np.array(failed, dtype=bool), sorted(untestable))


def _place(typed: str, ids: pd.Index) -> int:
    """Return a commit's place in the history. The id that was typed may be shorter than the history's, or longer."""
    if typed in ids:
        return int(ids.get_loc(typed))
    wanted = typed.strip().lower()

    def matches(commit: str) -> bool:
        is_cut_short = len(commit) >= SHORTEST_ID and wanted.startswith(commit)
        return commit.startswith(wanted) or is_cut_short

    found = [commit for commit in ids.tolist() if matches(commit)]
    if not found or not ONE_ID.fullmatch(wanted):
        raise Refusal(f"{typed!r} is no commit of this history. Check it, and leave out runs of GOOD or older ones.")
    if len(found) > 1:
        raise Refusal(f"{typed!r} could be {listed(found, most=2)}. Type more of it.")
    return int(ids.get_loc(found[0]))
