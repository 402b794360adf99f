"""Real git repositories of a given shape."""

import os
import re
import shutil
import subprocess

import pytest

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="needs git")
ALONE = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
ALONE |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "LC_ALL": "C"}
ALONE |= {"GIT_ALLOW_PROTOCOL": "file"}  # a submodule may come from a folder, and from nowhere else
ALONE |= {f"GIT_{who}_NAME": "Tests" for who in ("AUTHOR", "COMMITTER")}
ALONE |= {f"GIT_{who}_EMAIL": "tests@example.com" for who in ("AUTHOR", "COMMITTER")}
NEXT_COMMIT = re.compile(r"^\[(\w+)\]", re.MULTILINE)  # [373e9af] Its subject
FIRST_BAD = re.compile(r"^(\w+) is the first '?bad'? commit", re.MULTILINE)  # 373e9af is the first bad commit


def import_script(parents, files):
    """Return the commits in the language of `git fast-import`."""
    marks = {name: mark for mark, name in enumerate(parents, 1)}
    lines = []
    for name, older in parents.items():
        lines += [f"commit refs/tags/{name}", f"mark :{marks[name]}"]
        lines += [f"committer Tests <tests@example.com> {10**9 + marks[name]} +0000", "data 0"]
        lines += [f"from :{marks[parent]}" for parent in older[:1]]
        lines += [f"merge :{marks[parent]}" for parent in older[1:]]
        lines += [f"M 644 inline {file}\ndata 0" for file in sorted(files[name])]
    return "\n".join(lines) + "\n"


class Repository:
    """Each commit is tagged with its name, and adds a file of that name. Parents come first, and "good" before all."""

    def __init__(self, folder, parents):
        self.folder = folder
        self.names = list(parents)
        self.bad = self.names[-1]

        parents = {"good": []} | {name: older or ["good"] for name, older in parents.items()}
        files = {}
        for name, older in parents.items():
            files[name] = {name}.union(*(files[parent] for parent in older))

        folder.mkdir()
        self.git("init")
        self.git("fast-import", script=import_script(parents, files))
        self.git("checkout", "-b", "work", "good")
        self.ids = dict(zip(self.names, self.git("rev-parse", *self.names).split(), strict=True))
        self.files = {self.ids[name]: files[name] for name in self.names}

    def git(self, *arguments, script="", check=True):
        """Run git in the repository, and return what it prints."""
        options = {"cwd": self.folder, "env": ALONE, "capture_output": True, "check": check}
        return subprocess.run(["git", *arguments], input=script.encode(), **options).stdout.decode()

    def save(self, *options, good="good"):
        """Save the history beside the repository, and return the file's path."""
        path = self.folder.with_name("history.txt")
        path.write_text(self.git("rev-list", "--parents", *options, f"{good}..{self.bad}"), encoding="utf-8")
        return path

    def bisect(self, culprit):
        """Return the commit that `git bisect` names."""
        said = self.git("bisect", "start", "--no-checkout", self.bad, "good")
        while found := NEXT_COMMIT.search(said):
            said = self.git("bisect", "bad" if culprit in self.files[found[1]] else "good")
        return said.split()[0]

    def bisect_run(self, test, good="good"):
        """Return the commit that `git bisect run` names for a line of shell, or None if it names none."""
        self.git("bisect", "start", self.bad, good)
        found = FIRST_BAD.search(self.git("bisect", "run", "sh", "-c", test, check=False))
        self.git("bisect", "reset")
        return found and found[1]
