"""Real git repositories of a given shape."""

import os
import re
import shutil
import subprocess

import pytest

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="needs git")
ALONE = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
ALONE |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "LC_ALL": "C"}


class Repository:
    """Each commit is tagged with its name, and adds a file of that name. Parents come first, and "good" before all."""

    def __init__(self, folder, parents):
        self.folder, files, script = folder, {}, ""
        parents = {"good": []} | {name: older or ["good"] for name, older in parents.items()}
        marks = {name: mark for mark, name in enumerate(parents, 1)}
        for name, older in parents.items():
            files[name] = {name}.union(*(files[parent] for parent in older))
            script += f"commit refs/tags/{name}\nmark :{marks[name]}\n"
            script += f"committer Tests <tests@example.com> {10**9 + marks[name]} +0000\ndata 0\n"
            script += "".join(f"{'merge' if i else 'from'} :{marks[parent]}\n" for i, parent in enumerate(older))
            script += "".join(f"M 644 inline {file}\ndata 0\n" for file in sorted(files[name]))
        folder.mkdir()
        self.git("init")
        self.git("fast-import", script=script)
        self.git("checkout", "-b", "work", "good")
        self.names, self.bad = list(marks)[1:], name
        self.ids = dict(zip(self.names, self.git("rev-parse", *self.names).split(), strict=True))
        self.files = {self.ids[name]: files[name] for name in self.names}

    def git(self, *arguments, script=""):
        options = {"cwd": self.folder, "env": ALONE, "capture_output": True, "check": True}
        return subprocess.run(["git", *arguments], input=script.encode(), **options).stdout.decode()

    def save(self, *options, good="good"):
        """Save the history beside the repository, and return the file's path."""
        path = self.folder.with_name("history.txt")
        path.write_text(self.git("rev-list", "--parents", *options, f"{good}..{self.bad}"), encoding="utf-8")
        return path

    def bisect(self, culprit):
        """Return the commit that `git bisect` names."""
        said = self.git("bisect", "start", "--no-checkout", self.bad, "good")
        while found := re.search(r"^\[(\w+)\]", said, re.MULTILINE):
            said = self.git("bisect", "bad" if culprit in self.files[found[1]] else "good")
        return said.split()[0]
