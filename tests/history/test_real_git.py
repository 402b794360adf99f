"""The advice on real repositories, against `git bisect`."""

from halving import history
from support.repositories import Repository, needs_git

pytestmark = needs_git
MERGE = {"c1": [], "c2": ["c1"], "c3": ["c2"], "c4": ["c3"], "c5": ["c2"], "c6": ["c5"], "c7": ["c4", "c6"]}
KNOT = {"a1": [], "b1": [], "f1": [], "a2": ["a1", "b1"], "b2": ["b1", "a1"], "c1": ["a2", "b2", "f1"]}


def sure_hunt(commits, fails):
    runs = []
    while (advice := history.advise(commits, runs, fail_chance=1)).test:
        runs.append((advice.test[:7], fails(advice.test)))
    return advice


def test_the_advice_names_the_commit_that_git_does(tmp_path):
    repository = Repository(tmp_path / "project", KNOT)
    commits = history.read(repository.save())
    for culprit, commit in repository.ids.items():
        advice = sure_hunt(commits, lambda tested, culprit=culprit: culprit in repository.files[tested])
        assert advice.culprit == repository.bisect(culprit) == commit


def test_other_options_of_git(tmp_path):
    repository = Repository(tmp_path / "project", MERGE)
    whole, cut, first = (history.read(repository.save(o)) for o in ("--reverse", "--abbrev-commit", "--first-parent"))
    assert [cut[commit[:7]] for commit in whole][1:] == [tuple(p[:7] for p in whole[commit]) for commit in whole][1:]
    advice = sure_hunt(first, lambda tested: "c5" in repository.files[tested])
    assert advice.culprit == repository.ids["c7"] and f"Check {repository.ids['c6']}" in str(advice)


def test_a_good_commit_that_is_no_ancestor(tmp_path):
    repository = Repository(tmp_path / "project", {"bug": [], "fix": ["bug"], "a1": ["bug"], "a2": ["a1"]})
    advice = sure_hunt(history.read(repository.save(good="fix")), lambda tested: True)
    assert f"Check {repository.ids['bug']}" in str(advice)
