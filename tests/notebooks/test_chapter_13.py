"""Notebook 13: histories as boards, the advice against real git, flaky tests and pools."""

import os
import random
import re
import shutil
import subprocess
import warnings
from contextlib import chdir
from fractions import Fraction
from functools import cache
from types import SimpleNamespace

import matplotlib as mpl
import numpy as np
import pytest

import halving
from support.tutorial import NOTEBOOKS, Run, cells, is_figure, stored_text

SLOW = ("by_git, best =", "trials =", "costs =", "advise(history")  # nbval checks these cells' results
FORK = "dd44 bb22 cc33\ncc33 aa11\nbb22 aa11\naa11 9999\n"


@pytest.fixture(scope="module")
def book():
    """The notebook's names, without its figures and its slow cells."""
    result = Run(smallest=None)
    with chdir(NOTEBOOKS["13"].parent), warnings.catch_warnings(), mpl.rc_context():
        for cell in cells("13", "code"):
            if not is_figure(cell) and not any(mark in cell.source for mark in SLOW):
                result.execute(cell.source, result.variables)
    return SimpleNamespace(**result.variables)


@pytest.fixture
def advice(book, capsys):
    def advice(board, runs=(), fail_chance=1, **options):
        capsys.readouterr()
        book.advise(board, runs, fail_chance, **options)
        return capsys.readouterr().out

    return advice


@pytest.fixture
def follow(advice):
    def follow(board, fails, fail_chance=1):
        """Do as the chapter says, typing short ids. Return the commit that it names, and the runs."""
        runs = []
        while found := re.search(r"Test (\w+) next", said := advice(board, runs, fail_chance)):
            runs.append((found[1][:7].upper(), fails(found[1])))
        return re.search(r"Stop: the culprit is (\w+)", said)[1], runs

    return follow


def in_a_line(size):
    return "\n".join(f"{n + 1:07x} {n:07x}" for n in range(size))


# Against real git


class Repository:
    """A repository in the shape of a history whose parents come first. Each commit adds a file of its own name."""

    def __init__(self, folder, history):
        self.folder, files, script = folder, {}, ""
        lines = [["good"], *(line.split() for line in history.splitlines())]
        marks = {name: mark for mark, (name, *_) in enumerate(lines, 1)}
        for name, *parents in lines:
            parents = parents or ["good"] * (name not in ("good", "f0"))  # f0 is a root of its own
            files[name] = {name}.union(*(files[parent] for parent in parents))
            script += f"commit refs/tags/{name}\nmark :{marks[name]}\n"
            script += f"committer Tests <tests@example.com> {10**9 + marks[name]} +0000\ndata 0\n"
            script += "".join(f"{'merge' if i else 'from'} :{marks[parent]}\n" for i, parent in enumerate(parents))
            script += "".join(f"M 644 inline {file}\ndata 0\n" for file in sorted(files[name]))
        self.git("init")
        self.git("fast-import", script=script)
        self.git("checkout", "-b", "work", "good")
        self.names, self.bad = list(marks)[1:], name
        self.ids = dict(zip(self.names, self.git("rev-parse", *self.names).split(), strict=True))
        self.files = {self.ids[name]: files[name] for name in self.names}

    def git(self, *arguments, script=""):
        settings = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        settings |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "LC_ALL": "C"}
        options = {"cwd": self.folder, "env": settings, "capture_output": True, "check": True}
        return subprocess.run(["git", *arguments], input=script.encode(), **options).stdout.decode()

    def history(self, *options):
        return self.git("rev-list", "--parents", *options, f"good..{self.bad}")

    def bisect(self, culprit):
        """Return the commit that `git bisect` names, and how many tests it took."""
        said, tests = self.git("bisect", "start", "--no-checkout", self.bad, "good"), 0
        while found := re.search(r"^\[(\w+)\]", said, re.MULTILINE):
            said, tests = self.git("bisect", "bad" if culprit in self.files[found[1]] else "good"), tests + 1
        return said.split()[0], tests


needs_git = pytest.mark.skipif(not shutil.which("git"), reason="needs git")
SHAPES = {
    "a line": "a1\na2 a1\na3 a2\na4 a3\na5 a4",
    "a merge": "c1\nc2 c1\nc3 c2\nc4 c3\nc5 c2\nc6 c5\nc7 c4 c6\nc8 c7",
    "an octopus and a second root": "a1\na2\nf0\nf1 f0\nb1 a1 a2 f1\nb2 b1",
    "criss-cross merges": "a1\nb1\na2 a1 b1\nb2 b1 a1\nc1 a2 b2",
}


@needs_git
@pytest.mark.parametrize("shape", SHAPES)
def test_the_advice_names_the_commit_that_git_does(book, follow, tmp_path, shape):
    repository = Repository(tmp_path, SHAPES[shape])
    board = book.history_board(repository.history())
    depths = halving.optimal_tree(board).depths
    for culprit, commit in repository.ids.items():
        named, runs = follow(board, lambda tested, culprit=culprit: culprit in repository.files[tested])
        assert named == repository.bisect(culprit)[0] == commit
        assert len(runs) == depths[commit]


@needs_git
def test_real_git_falls_into_the_trap(book, tmp_path):
    repository = Repository(tmp_path, book.tangled_history)
    tests = [repository.bisect(culprit)[1] for culprit in repository.names]
    assert halving.Distribution.from_lengths(tests) == book.trees["git's rule"].distribution
    assert (sum(tests), max(tests), book.trees["optimal"].total) == (75, 8, 64)


def test_the_way_out_of_the_trap(book):
    assert [tree.question for tree in book.trees.values()] == ["c1", "c1"]
    left = book.tangled.after({"c1": True})
    assert (len(left.names), len(left.after({"b4": True}).names)) == (8, 4)


@needs_git
def test_other_options_of_git(book, tmp_path):
    repository = Repository(tmp_path, SHAPES["a merge"])
    whole, cut = (book.history_board(repository.history(*options)) for options in [(), ["--abbrev-commit"]])
    assert cut.names == tuple(commit[:7] for commit in whole.names)
    assert (cut.to_frame().to_numpy() == whole.to_frame().to_numpy()).all()
    for command in ["log"], ["log", "--graph", "--oneline"], ["log", "--format=%h Mend a bug"]:
        with pytest.raises(ValueError, match="Line 1 .* not of `git log`"):
            book.history_board(repository.git(*command, "good..c8"))
    with pytest.raises(ValueError, match="with its `--parents`"):
        book.history_board(repository.git("rev-list", "good..c8"))


# Reading a history


def test_a_test_blames_the_commit_and_its_ancestors(book):
    board = book.history_board(FORK)
    assert board.names == board.questions == ("dd44", "cc33", "bb22", "aa11")
    assert [board.after({commit: True}).names for commit in ("cc33", "aa11")] == [("cc33", "aa11"), ("aa11",)]
    assert board.after({"dd44": True}) == board


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", " \n\n\t"])
def test_lines_in_any_order_with_any_ends(book, end):
    lines = [*FORK.splitlines(), "bb22 aa11"]
    random.Random(end).shuffle(lines)
    frame = book.history_board(end.join(lines)).to_frame()
    clean = book.history_board(FORK).to_frame()
    assert frame.loc[clean.index, clean.columns].equals(clean) and frame.shape == clean.shape


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_file_as_any_shell_saves_it(book, write, encoding):
    for text in FORK, "373e9afbe 9573ef007\n":
        assert book.history_board(
            book.checked_history(write(text.replace("\n", "\r\n"), encoding=encoding))
        ) == book.history_board(text)


@pytest.mark.parametrize("ids", [["1e5", "100000", "0012", "12"], ["AB" * 20, "cd" * 20], ["0" * 63 + "1", "f" * 64]])
def test_ids_stay_as_given(book, ids):
    board = book.history_board("\n".join(f"{a} {b.swapcase()}" for a, b in zip(ids, [*ids[1:], "9999"], strict=True)))
    assert board.names == board.questions == tuple(ids)
    assert book.chances(board, [(ids[-1], True)], 1).to_dict() == dict.fromkeys(ids, 0) | {ids[-1]: 1}


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "empty"),
        ("\ufeff \r\n", "empty"),
        ("aa11 bb22\nbb22 Mend the build", "Line 2 .* `git log`"),
        ("commit aa11\n" * 2000, "`git log`"),
        ("aa11\nbb22", "`--parents`"),
        ("aa11 bb22\naa11 cc33", "Line 2 gives aa11 other parents"),
        ("aa11 bb22\nbb22 aa11", "its own ancestor"),
        (in_a_line(1001), "1,000 commits .* narrow the range"),
    ],
    ids=range(8),
)
def test_what_is_not_a_history(book, write, text, message):
    with pytest.raises(ValueError, match=message):
        book.checked_history(write(text))


@pytest.mark.parametrize(
    "history", [FORK.encode(), NOTEBOOKS["13"].with_name("nbval_history.txt")], ids=["bytes", "path"]
)
def test_a_history_that_is_not_text(book, history):
    with pytest.raises(ValueError, match="must be text"):
        book.history_board(history)


def test_nbvals_history(book):
    board = book.history_board(book.checked_history(NOTEBOOKS["13"].with_name("nbval_history.txt")))
    assert (len(board.names), halving.greedy_tree(board).total, halving.optimal_tree(board).total) == (475, 4246, 4238)


# Chances and advice


def test_chances_by_hand(book):
    board, runs = book.history_board(FORK), [("BB", False), (" bb22 ", False), ("cc33" + "0" * 36, False)]
    assert book.chances(board, [], 0.5).tolist() == [0.25] * 4
    assert book.chances(board, runs, 0.5).tolist() == pytest.approx(np.array([8, 4, 2, 1]) / 15)
    assert book.chances(board, [*runs, ("c", True)], Fraction(1, 2)).tolist() == pytest.approx([0, 0.8, 0, 0.2])
    assert book.chances(board, runs, 1).to_dict() == {"dd44": 1, "cc33": 0, "bb22": 0, "aa11": 0}
    assert book.chances(board.weighted({"aa11": 3}), [("bb", True)], 1).tolist() == [0, 0, 0.25, 0.75]


def test_many_passes_do_not_make_a_failure_impossible(book):
    runs = [("aa11", False)] * 120 + [("aa11", True)]
    assert book.chances(book.history_board(FORK), runs, 0.999)["aa11"] == 1


def test_chances_agree_with_the_simulation(book):
    board = book.history_board(in_a_line(50))
    chance, runs = np.full(50, 1 / 50), [(10, False), (40, True), (30, False), (30, False), (35, True)]
    for tested, failed in runs:
        chance = book.update(chance, tested, failed, 0.3)
    assert book.chances(board, [(board.names[n], failed) for n, failed in runs], 0.3).tolist() == pytest.approx(chance)


@pytest.mark.parametrize(
    "runs, fail_chance, message",
    [
        ([("9999", False)], 1, "'9999', which is no commit's id"),
        ([("", False)], 1, "no commit's id"),
        ([("bb22~1", False)], 1, "no commit's id"),
        ([("AA", False)], 1, "'AA' is ambiguous: it could be aa11 or aa55"),
        ([("bb", True), ("aa1", False), ("bb", False)], 1, "contradict .* run 3, of bb, .* lower FAIL_CHANCE"),
        ([("aa55", True), ("aa11", True)], 0.5, "contradict .* run 2"),
        ([("bb22", "good")], 1, "True or False"),
        ([(1e5, True)], 1, "in quotes"),
        (("bb22", True), 1, "RUNS must list pairs"),
        ({"bb22": True}, 1, "RUNS must list pairs"),
        *(([], chance, "FAIL_CHANCE must be") for chance in (0, -0.1, 1.01, 50, float("nan"), "0.5", None, True)),
    ],
)
def test_runs_and_chances_that_are_refused(book, runs, fail_chance, message):
    with pytest.raises(ValueError, match=message):
        book.chances(book.history_board("bb22 aa11 aa55\naa11 9999\naa55 9999"), runs, fail_chance)


@pytest.mark.parametrize("name, value", [("FAIL_CHANCE", 2), ("RUNS", None), ("HISTORY_FILE", "none.txt")])
def test_a_bad_parameter_is_refused_at_once(book, name, value):
    with chdir(NOTEBOOKS["13"].parent), pytest.raises(ValueError, match=f"^{name} must"):
        exec(cells("13", tag="checks")[0].source, vars(book) | {name: value})


@pytest.mark.parametrize("fail_chance", [1, 0.5])
def test_one_commit(book, advice, fail_chance):
    assert advice(book.history_board("aa11 9999"), [], fail_chance) == "Stop: the culprit is aa11.\n"


def test_runs_that_leave_the_optimal_tree(book, advice):
    said = advice(book.small, [("c1", False), ("c7", True), ("c2", False), ("c3", False)])
    assert said.startswith("Test c6 next.") and "2.000 on average" in said and "proved optimal" in said


@pytest.mark.parametrize("fail_chance", [1, 0.5])
def test_a_cleared_commit_is_tested_only_if_no_suspect_asks_the_same(book, advice, fail_chance):
    assert advice(book.history_board(FORK), [("bb22", True)], fail_chance).startswith("Test aa11 next.\n")
    said = advice(book.tangled, [("c1", True)], fail_chance)
    assert re.match(r"Test b[34] next. It is no suspect", said)


def test_checking_the_culprit_exposes_a_wrong_result(book, advice):
    runs = [("c4", False), ("c6", False), ("c7", True)]  # the bug is in c5, so c6 really failed
    assert advice(book.small, runs) == "Stop: the culprit is c7.\n"
    with pytest.raises(ValueError, match="Check each result"):
        advice(book.small, [*runs, ("c6", True)])


def test_a_flaky_hunt_through_a_merge(book, follow):
    toss, is_bad = random.Random(1).random, book.small.to_frame()
    for culprit in "c2", "c5", "c8":
        named, runs = follow(book.small, lambda tested, c=culprit: is_bad.at[c, tested] and toss() < 0.6, 0.6)
        assert named == culprit
        assert book.chances(book.small, runs[:-1], 0.6).max() < 0.99 <= book.chances(book.small, runs, 0.6).max()


@pytest.mark.filterwarnings("ignore::halving.Notice")
def test_a_search_that_is_cut_short_says_so(book, advice):
    pick = random.Random(0).randrange
    lines = [f"{n:07x} {n - 2:07x} {pick(n):07x}" if n % 2 else f"{n:07x} {pick(n):07x}" for n in range(2, 1002)]
    said = advice(book.history_board("\n".join(lines)), seconds=0)
    assert "only the best found" in said and "proved" not in said and "Suspects: 1,000." in said


def test_missing_lines_are_noticed(book, advice):
    assert "ends in 2 commits" in advice(book.history_board(FORK.partition("\n")[2]))
    assert "Beware" not in advice(book.history_board(FORK))


# Flaky tests and pools


@pytest.mark.parametrize("fail_chance, share, bits", [(1, 0.5, 1), (0.5, 0.4, 0.322), (0.3, 0.385, 0.177)])
def test_the_most_telling_run(book, fail_chance, share, bits):
    assert book.shares[book.most_telling(book.shares, fail_chance)] == pytest.approx(share)
    assert book.worth(share, fail_chance) == pytest.approx(bits, abs=5e-4)


def test_a_run_is_worth_the_entropy_that_it_removes(book):
    def bits(chance):
        return -sum(p * np.log2(p) for p in chance if p)

    before, fails = np.array([0.1, 0.2, 0.3, 0.4]), 0.3 * 0.7
    after = fails * bits(book.update(before, 1, True, 0.7)) + (1 - fails) * bits(book.update(before, 1, False, 0.7))
    assert book.worth(0.3, 0.7) == pytest.approx(bits(before) - after)


def test_the_best_pools_by_plain_recursion(book):
    @cache
    def least(cases):  # each case is a bit mask of the positive samples
        splits = [frozenset(case for case in cases if case & pool) for pool in range(1, 16)]
        rest = [least(yes) + least(cases - yes) for yes in splits if yes and yes != cases]
        return sum(19 ** (4 - case.bit_count()) for case in cases) + min(rest) if rest else 0

    assert book.plan.distribution.mean == Fraction(least(frozenset(range(16))), 20**4) == Fraction(12037, 8000)


@pytest.mark.parametrize("samples", ["AB", "ABCD"])
def test_pooling_stops_paying_at_ungars_point(book, samples):
    below, above = (halving.optimal_tree(book.pool_board(samples, Fraction(p, 1000))) for p in (381, 382))
    assert below.distribution.mean < len(samples) == above.distribution.mean


# Open questions


@pytest.mark.parametrize("number, quoted", [("06", "58.7%"), ("06", "68.3%"), ("12", "3.334")])
def test_the_open_questions_quote_their_chapters(number, quoted):
    (row,) = re.findall(rf"(?m)^\|.*{NOTEBOOKS[number].name}.*", "\n".join(cell.source for cell in cells("13")))
    assert quoted in row
    assert quoted in stored_text(number) + "".join(cell.source for cell in cells(number, "markdown"))
