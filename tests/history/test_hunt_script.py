"""The script in docs/bisecting.md, on real repositories and against `git bisect run`."""

import os
import re
import runpy
import signal
import subprocess
import sys
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

import pytest

from support.repositories import ALONE, Repository, needs_git

pytestmark = needs_git
slow = pytest.mark.slow

MANUAL = (Path(__file__).parents[2] / "docs/bisecting.md").read_text(encoding="utf-8")
SCRIPT = MANUAL.split("```python\n")[1].split("```")[0]
VERDICT = re.compile(r"Stop: the culprit is (\w{40})\.")  # Stop: the culprit is 373e9af...
PRINTED_RUNS = re.compile(r"^RUNS = .*", re.MULTILINE)  # RUNS = [('373e9af', True)]

MERGE = {"c1": [], "c2": ["c1"], "c3": ["c2"], "c4": ["c3"], "c5": ["c2"], "c6": ["c5"], "c7": ["c4", "c6"]}
BUG_AT_C5 = "test ! -e c5"
COUNT = "echo >> ../runs; n=$(wc -l < ../runs); "  # n is the number of this run


@pytest.fixture
def project(tmp_path):
    return Repository(tmp_path / "project", MERGE)


@pytest.fixture
def hunt(tmp_path, capfd):
    """Run the script with a line of shell as its test, and return all that it said. It must end on the same branch."""

    def hunt(repository, test, *, good="good", bad=None, fail_chance=None, runs="RUNS = []"):
        script = SCRIPT.replace("CHANCE = None", f"CHANCE = {fail_chance}").replace("RUNS = []", runs)
        path = tmp_path / "hunt.py"
        path.write_text(script, encoding="utf-8")
        arguments = [str(path), good, bad or repository.bad, "sh", "-c", test]
        before = repository.git("rev-parse", "HEAD", "--symbolic-full-name", "HEAD")
        with (
            chdir(repository.folder),
            patch.dict(os.environ, ALONE, clear=True),
            patch.object(sys, "argv", arguments),
            patch.object(signal, "signal"),
        ):
            try:
                runpy.run_path(str(path))
            except SystemExit as stop:
                print(stop)
        assert repository.git("rev-parse", "HEAD", "--symbolic-full-name", "HEAD") == before
        return "".join(capfd.readouterr())

    return hunt


def blamed(said):
    found = VERDICT.search(said)
    return found and found[1]


@pytest.mark.parametrize(
    "culprit, fail_chance",
    [("c5", 1), *(pytest.param(*case, marks=slow) for case in [("c1", None), ("c7", None), ("c1", 1), ("c4", 1)])],
)
def test_it_names_the_commit_that_git_does(hunt, project, culprit, fail_chance):
    test = f"test ! -e {culprit}"
    said = hunt(project, test, fail_chance=fail_chance)
    assert blamed(said) == project.bisect_run(test) == project.ids[culprit]
    assert ("trusted every run" in said) == (fail_chance == 1)
    assert f"{project.ids[culprit][:7]} Tests, 2001-09-" in said


@pytest.mark.parametrize("status", [127, *(pytest.param(status, marks=slow) for status in (126, 128))])
def test_a_broken_test_stops_it_as_it_stops_git(hunt, project, status):
    said = hunt(project, f"exit {status}")
    assert blamed(said) is project.bisect_run(f"exit {status}") is None
    assert f"exited with {status}" in said and said.count("exited with") == 1


def test_it_refuses_to_start_with_an_edit_and_keeps_the_edit(hunt, project):
    (project.folder / "good").write_text("my work", encoding="utf-8")
    assert "Commit or stash these changes first" in hunt(project, BUG_AT_C5)
    assert (project.folder / "good").read_text(encoding="utf-8") == "my work"


@slow
def test_a_crash_stops_both_until_the_remedy_is_followed(hunt, project):
    test = "test ! -e c5 || sh -c 'kill -KILL $$'"
    assert project.bisect_run(test) is None and "add `|| exit 1`" in hunt(project, test)
    assert blamed(hunt(project, f"{test} || exit 1")) == project.bisect_run(f"{test} || exit 1") == project.ids["c5"]


@slow
def test_a_commit_that_does_not_build_is_tried_once(hunt, project):
    test = f"test -e c6 && test ! -e c7 && exit 125; {BUG_AT_C5}"
    said = hunt(project, test)
    assert blamed(said) == project.bisect_run(test) == project.ids["c5"]
    assert said.count("exited with 125") == 1


@slow
def test_a_flaky_test_misleads_git_and_not_the_script(hunt, project):
    test = f"{COUNT} test $((n % 3)) != 0 || {BUG_AT_C5}"  # it sees the bug on every third run
    assert project.bisect_run(test) != project.ids["c5"] == blamed(hunt(project, test))


@slow
@pytest.mark.parametrize(
    "test, options, saying",
    [
        ("exit 1", {"fail_chance": 1}, "did not pass on GOOD"),
        ("exit 0", {}, "did not fail on BAD"),
        ("exit 125", {}, "did not pass on GOOD"),
        (f"{COUNT} test $((n % 8)) = 0", {"bad": "c1"}, "fails on GOOD about as often as on BAD"),
        (BUG_AT_C5, {"good": "c7", "bad": "c1"}, "GOOD must be older than BAD"),
        (BUG_AT_C5, {"good": "v9"}, "`git merge-base v9"),
        (BUG_AT_C5, {"fail_chance": 50}, "fail_chance must be"),
    ],
)
def test_a_hunt_that_can_blame_nobody(hunt, project, test, options, saying):
    said = hunt(project, test, **options)
    assert saying in said and blamed(said) is None


@slow
def test_good_on_another_branch(hunt, project):
    assert blamed(hunt(project, BUG_AT_C5, good="c4", fail_chance=1)) == project.bisect_run(BUG_AT_C5, good="c4")
    assert blamed(hunt(project, BUG_AT_C5, good="c4", bad="c6", fail_chance=1)) == project.ids["c5"]
    fixed_on_the_branch = "test -e c4 || test ! -e c2"
    said = hunt(project, fixed_on_the_branch, good="c4", bad="c6", fail_chance=1)
    assert f"did not pass on GOOD, {project.ids['c2'][:12]}" in said


@slow
def test_names_that_move_with_a_checkout(hunt, project):
    project.git("checkout", "--detach", "c7")
    assert blamed(hunt(project, BUG_AT_C5, good="HEAD~4", bad="HEAD", fail_chance=1)) == project.ids["c5"]


@slow
def test_a_bug_in_a_submodule(hunt, tmp_path):
    library = Repository(tmp_path / "library", {"l1": [], "l2": ["l1"], "l3": ["l2"]})
    project = Repository(tmp_path / "project", {"unused": []})
    project.git("submodule", "add", str(library.folder), "library")
    for number, version in enumerate(["good", "good", "l1", "l2", "l2", "l3"]):
        project.git("-C", "library", "checkout", version)
        project.git("commit", "--all", "--allow-empty", "--message", version)
        project.git("tag", f"v{number}")
    project.bad = "v5"

    test = "test ! -e library/l2"
    culprit = project.git("rev-parse", "v3").strip()
    assert blamed(hunt(project, test, good="v0")) == culprit
    assert project.git("status", "--short") == ""
    assert project.bisect_run(f"git submodule update; {test}", good="v0") == culprit

    project.git("submodule", "update")
    (project.folder / "library/l1").write_text("my work", encoding="utf-8")
    assert "Commit or stash" in hunt(project, test, good="v0")


@slow
def test_python_never_runs_the_code_of_the_commit_before(hunt, tmp_path):
    project = Repository(tmp_path / "project", {"unused": []})
    for number, sign in enumerate("++---"):
        (project.folder / "sums.py").write_text(f"five = 3 {sign} 2", encoding="utf-8")
        project.git("add", "sums.py")
        project.git("commit", "--allow-empty", "--message", sign)
        project.git("tag", f"v{number}")

    in_the_same_second = "touch -t 202001010000 sums.py"
    test = f"{in_the_same_second}; '{sys.executable}' -c 'import sums; assert sums.five == 5'"
    with patch.dict(ALONE, PYTHONDONTWRITEBYTECODE=""):
        said = hunt(project, test, good="v0", bad="v4", fail_chance=1)
    assert blamed(said) == project.git("rev-parse", "v2").strip()


@slow
def test_no_file_of_the_readers_is_lost(hunt, project):
    (project.folder / ".git/info").mkdir(exist_ok=True)
    (project.folder / ".git/info/exclude").write_text("c3", encoding="utf-8")
    settings = project.folder / "c3"  # ignored here, and tracked in other commits
    settings.write_text("my settings", encoding="utf-8")
    assert "would be overwritten" in hunt(project, BUG_AT_C5)
    assert settings.read_text(encoding="utf-8") == "my settings"

    settings.unlink()
    assert "`git stash list`" in hunt(project, f"test -e c7 && echo edited > c7; {BUG_AT_C5}")
    assert project.git("show", "stash:c7") == "edited\n"


def in_its_own_process(project, test):
    """Run the script as the leader of a new process group, whose id it first leaves in a file."""
    folder = project.folder.parent
    (folder / "hunt.py").write_text(SCRIPT, encoding="utf-8")
    return subprocess.run(
        ["sh", "-c", 'echo $$ > ../pid; exec "$@"', "sh", sys.executable, "../hunt.py", "good", "c7", "sh", "-c", test],
        cwd=project.folder,
        env=ALONE,
        capture_output=True,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a job in the background ignores it
    )


@slow
def test_ctrl_c_in_the_middle_of_a_checkout(project):
    press = "test -e ../pressed || { touch ../pressed; kill -INT -$(cat ../pid); sleep 0.5; }; cat"
    project.git("config", "filter.press.smudge", press)  # git runs this as it writes the file c5
    (project.folder / ".git/info").mkdir(exist_ok=True)
    (project.folder / ".git/info/attributes").write_text("c5 filter=press", encoding="utf-8")
    assert in_its_own_process(project, BUG_AT_C5).stderr.strip() == "Stopped."
    assert project.git("status", "--short", "--branch") == "## work\n"


@slow
@pytest.mark.parametrize("ending", ["INT", "TERM", "HUP"])
def test_an_interrupted_hunt_goes_on_from_the_runs_that_it_printed(hunt, project, ending):
    test = f"{COUNT} test $n = 7 && kill -{ending} $PPID && exec sleep 1; {BUG_AT_C5}"
    done = in_its_own_process(project, test)
    assert (done.returncode, done.stderr.strip()) == (1, "Stopped.")
    assert project.git("branch", "--show-current") == "work\n"
    runs = PRINTED_RUNS.search(done.stdout)[0]
    assert runs.count("(") == 6

    resumed = hunt(project, BUG_AT_C5, runs=runs)
    assert blamed(resumed) == project.ids["c5"]
    assert runs.removesuffix("]") in resumed
