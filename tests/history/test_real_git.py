"""The advice and the manual's script, on real repositories and against `git bisect`."""

import os
import re
import runpy
import sys
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

import pytest

from halving import history
from support.repositories import ALONE, Repository, needs_git

pytestmark = needs_git
MERGE = {"c1": [], "c2": ["c1"], "c3": ["c2"], "c4": ["c3"], "c5": ["c2"], "c6": ["c5"], "c7": ["c4", "c6"]}
KNOT = {"a1": [], "b1": [], "f1": [], "a2": ["a1", "b1"], "b2": ["b1", "a1"], "c1": ["a2", "b2", "f1"]}
# The bug enters at c5, and c6 does not build. The test is given its rates of failing, on bad and on good commits.
CHECK = """
import os, random, sys
if os.path.exists("c6") and not os.path.exists("c7"):
    sys.exit(125)
with open("../runs", "ab") as runs:
    toss = random.Random(runs.tell()).random()
    runs.write(b".")
sys.exit(toss < float(sys.argv[1 if os.path.exists("c5") else 2]))
"""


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


@pytest.mark.parametrize("fail_chance, rates", [("1", ["1", "0"]), ("None", ["0.7", "0.1"])])
def test_the_manuals_script(tmp_path, capsys, fail_chance, rates):
    manual = (Path(__file__).parents[2] / "docs/bisecting.md").read_text(encoding="utf-8")
    script = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    (tmp_path / "hunt.py").write_text(script.replace("CHANCE = None", f"CHANCE = {fail_chance}"), encoding="utf-8")
    repository = Repository(tmp_path / "project", MERGE)
    arguments = ["hunt.py", str(repository.save()), sys.executable, "-ISc", CHECK, *rates]
    with chdir(repository.folder), patch.dict(os.environ, ALONE, clear=True), patch.object(sys, "argv", arguments):
        runs = runpy.run_path(str(tmp_path / "hunt.py"))["runs"]
    assert f"Stop: the culprit is {repository.bisect('c5')}." in capsys.readouterr().out
    assert runs.count((repository.ids["c6"], None)) == 1
    if fail_chance == "None":
        assert any(failed != ("c5" in repository.files[commit]) for commit, failed in runs if failed is not None)
