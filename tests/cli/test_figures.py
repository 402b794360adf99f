"""`halving figures`. Most tests run their notebooks inside this process, since a kernel takes seconds to start."""

import io
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from unittest.mock import patch

import matplotlib.pyplot as plt
import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from halving import Refusal
from halving._cli import main
from halving._cli.gallery import WIDE, source_of
from halving._cli.manifest import MANIFEST
from halving._cli.notebooks import NotebookRun
from support.tutorial import NOTEBOOKS, ROOT


@pytest.fixture
def no_kernel(monkeypatch):
    def run_here(run, variables, setup, **options):
        with patch.dict(os.environ, variables), plt.rc_context():
            exec("\n".join([setup, *(cell.source for cell in run.notebook.cells)]), {})

    monkeypatch.setattr(NotebookRun, "execute", run_here)


@pytest.fixture
def as_the_tutorial(monkeypatch, tmp_path):
    monkeypatch.setattr("halving._cli.figures.AT_ONCE", 2)
    monkeypatch.setattr("halving._cli.figures.TUTORIAL", tmp_path)


def write_cells(path, *sources):
    path.parent.mkdir(parents=True, exist_ok=True)
    metadata = {"kernelspec": {"name": "one-you-lack", "display_name": "Other"}}
    nbformat.write(new_notebook(cells=[new_code_cell(source) for source in sources], metadata=metadata), path)
    return path


def notebook(path, *names, first="pass", last="pass", height=1, data=None):
    draw = f"figure = plt.figure(figsize=(1, 1)); figure.text(0, 0, '{height}'); halving.show(figure, "
    shows = [f"{draw}{name!r}, '<b> $5', data={data})" for name in names]
    return write_cells(path, f"{first}\nimport halving, matplotlib.pyplot as plt, pandas as pd", *shows, last)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def listed(folder):
    return list(json.loads((folder / MANIFEST).read_bytes())["figures"])


def figures(*arguments):
    return main(["figures", *map(str, arguments)])


def waiting_for(file):
    return f"import os, time\nfor _ in range(600):\n    time.sleep(0 if os.path.exists({file!r}) else 0.1)"


@pytest.mark.slow
def test_two_runs_give_the_same_bytes(tmp_path, capsys):
    before = NOTEBOOKS["01"].read_bytes()
    assert figures(NOTEBOOKS["01"], "--out", tmp_path / "a") == figures(NOTEBOOKS["01"], "--out", tmp_path / "b") == 0
    assert contents(tmp_path / "a") == contents(tmp_path / "b")
    assert {f"capacity_nested.{suffix}" for suffix in ("svg", "pdf", "png", "csv")} < set(contents(tmp_path / "a"))
    assert "[1/1] 01_twenty_guesses.ipynb" in capsys.readouterr().err
    assert NOTEBOOKS["01"].read_bytes() == before


@pytest.mark.slow
def test_the_tutorial_runs_side_by_side_and_the_first_failure_in_order_is_reported(tmp_path, capfd, as_the_tutorial):
    out = shutil.copytree(ROOT / "tests/stored/1.0/figures", tmp_path / "out")
    before = contents(out)
    write_cells(tmp_path / "1.ipynb", waiting_for("failed"), "assert os.path.exists('failed')", "1 / 0")
    write_cells(tmp_path / "2.ipynb", "open('failed', 'wb').close(); [][0]")
    assert figures("--out", out) == 1 and contents(out) == before
    report = "[1/2] 1.ipynb\nhalving: 1.ipynb failed in cell 3:\n    1 / 0\nZeroDivisionError: division by zero\n"
    assert capfd.readouterr().err == report


@pytest.mark.parametrize("tag", ["exercise", "widget", "no-figure"])
def test_only_the_tutorial_skips_cells_that_no_figure_needs(tag, tmp_path, no_kernel, as_the_tutorial):
    ran = tmp_path / "ran"
    path = notebook(tmp_path / "1.ipynb", "x", last=f"open({str(ran)!r}, 'wb').close()")
    tagged = nbformat.read(path, 4)
    tagged.cells[-1].metadata["tags"] = [tag]
    nbformat.write(tagged, path)

    assert figures("--out", tmp_path / "out", "--format", "svg") == 0
    assert listed(tmp_path / "out") == ["x"] and not ran.exists()
    assert figures(path, "--out", tmp_path / "out", "--format", "svg") == 0
    assert ran.exists()


def test_figures_are_listed_in_the_order_shown(tmp_path, no_kernel):
    first, second = notebook(tmp_path / "1.ipynb", "z", "y"), notebook(tmp_path / "2.ipynb", "x")
    assert figures(second, first, "--out", tmp_path / "out", "--style", "column", "--dark", "--format", "png") == 0
    assert listed(tmp_path / "out") == ["z", "y", "x"]
    assert plt.imread(tmp_path / "out/x.png")[0, -1, :3].max() < 0.3


def test_a_readers_notebooks_run_in_turn(tmp_path, capsys, monkeypatch):
    events = []

    def execute(run, variables, setup):
        events.append(f"{run.path.stem} starts")
        time.sleep(0.01)  # lets any other notebook start
        events.append(f"{run.path.stem} ends")
        if run.path.stem == "a":
            raise ValueError("a failed")

    monkeypatch.setattr(NotebookRun, "execute", execute)
    assert figures(*(write_cells(tmp_path / f"{name}.ipynb") for name in "bac"), "--out", tmp_path / "out") == 1
    assert events == ["b starts", "b ends", "a starts", "a ends"] and "a failed" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux names sockets without a file")
@pytest.mark.slow
def test_a_kernel_needs_no_port_and_its_death_is_reported(tmp_path, capfd):
    check = "import ipykernel; assert ipykernel.get_connection_info(unpack=True)['transport'] == 'ipc'"
    own = write_cells(tmp_path / "own.ipynb", check, "import os; os._exit(1)")
    assert figures(own, "--out", tmp_path / "out") == 1
    assert "failed in cell 2:\n    import os; os._exit(1)\nKernel died" in capfd.readouterr().err
    assert list(tmp_path.iterdir()) == [own]


@pytest.mark.slow
def test_a_kernel_that_does_not_start(tmp_path, write):
    own = write_cells(tmp_path / "own.ipynb", "pass")
    write("raise ImportError('a broken library')", "ipykernel_launcher.py")
    command = [sys.executable, "-m", "halving", "figures", own.name]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    report = "[1/1] own.ipynb\nhalving: The kernel for own.ipynb did not start: ImportError: a broken library\n"
    assert (result.returncode, result.stderr) == (1, report)


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.slow
def test_ctrl_c_changes_nothing_and_leaves_no_kernel(tmp_path, capfd):
    press = f"import os; open(f'{{os.getpid()}}.pid', 'wb').close(); os.kill({os.getpid()}, {signal.SIGINT.value})"
    own = write_cells(tmp_path / "own.ipynb", f"{press}\n{waiting_for('never')}", "open('finished', 'wb').close()")
    assert figures(own, "--out", tmp_path / "out") == 130
    assert capfd.readouterr().err == "[1/1] own.ipynb\nhalving: interrupted.\n"
    assert not (tmp_path / "out").exists() and not (tmp_path / "finished").exists()
    with pytest.raises(ProcessLookupError):
        os.getpgid(int(next(tmp_path.glob("*.pid")).stem))


@pytest.mark.slow
def test_ctrl_c_before_the_kernel_has_started(tmp_path):
    run = NotebookRun(write_cells(tmp_path / "own.ipynb", "open('ran', 'wb').close()"))
    run.stop()
    with pytest.raises(Refusal, match="was stopped"):
        run.execute({})
    assert not (tmp_path / "ran").exists() and not run.kernel.has_kernel


@pytest.mark.parametrize("moved", [0, 1, 3])
def test_a_rerun_clears_up_after_a_run_that_died_while_renaming(tmp_path, no_kernel, moved):
    own, out, clean = tmp_path / "own.ipynb", tmp_path / "out", tmp_path / "clean"
    assert figures(notebook(own, "a", "gone"), "--out", out, "--format", "svg") == 0
    allowed, move = iter(range(moved)), os.replace

    def move_or_die(part, place):
        if next(allowed, None) is None:
            raise KeyboardInterrupt
        move(part, place)

    with patch.object(os, "replace", move_or_die):
        assert figures(notebook(own, "a", "b", height=2), "--out", out, "--format", "svg") == 130
    assert list(out.glob("*.part"))
    for folder in out, clean:
        assert figures(notebook(own, "a", height=3), "--out", folder, "--format", "svg") == 0
    assert contents(out) == contents(clean)


def test_clearing_up_keeps_a_file_that_was_edited_since(tmp_path, no_kernel, capsys):
    own, out = tmp_path / "own.ipynb", tmp_path / "out"
    assert figures(notebook(own, "a"), "--out", out, "--format", "svg") == 0
    with patch.object(os, "replace", side_effect=KeyboardInterrupt):
        assert figures(notebook(own, "a", height=2), "--out", out, "--format", "svg") == 130
    (out / "a.svg").write_bytes(b"mine")
    assert figures(own, "--out", out, "--format", "svg") == 1
    assert "edited since: a.svg" in capsys.readouterr().err and (out / "a.svg").read_bytes() == b"mine"


def test_parts_that_were_never_finished_are_removed(tmp_path, no_kernel):
    out = tmp_path / "out"
    out.mkdir()
    for name in ".old.png.part", f".{MANIFEST}.part", "film.mp4.part":
        (out / name).write_bytes(b'{"page"')
    assert figures(notebook(tmp_path / "own.ipynb", "a"), "--out", out, "--format", "svg") == 0
    assert set(contents(out)) == {"a.svg", "README.md", MANIFEST, "film.mp4.part"}


@pytest.mark.parametrize("style, width, points", [("slide", 4000, 17), ("paper", 1875, 9)])
def test_format_and_style_reach_a_readers_own_plot(tmp_path, no_kernel, style, width, points):
    own = write_cells(
        tmp_path / "own.ipynb",
        "import halving, matplotlib.pyplot as plt",
        "halving.show(plt.figure(figsize=(9, 3)), 'bar', '<b> $5')",
        f"assert plt.rcParams['font.size'] == {points}",
    )
    assert figures(own, "--out", tmp_path / "out", "--format", "png", "--style", style) == 0
    assert set(contents(tmp_path / "out")) == {"bar.png", "README.md", MANIFEST}
    assert plt.imread(tmp_path / "out/bar.png").shape[1] == width
    assert r"![\<b\> \$5](bar.png)" in (tmp_path / "out/README.md").read_text(encoding="utf-8")


def test_the_gallery_has_alt_text_and_says_what_stayed_wide(tmp_path, no_kernel):
    own, out = tmp_path / "own.ipynb", tmp_path / "out"
    write_cells(
        own,
        "import halving; from halving import plots",
        "halving.show(plots.subplots()[0], 'narrow', 'One.', alt='Bars [rising]')",
        "halving.show(plots.subplots(width=6.25)[0], 'wide', 'Two.')",
    )
    assert figures(own, "--out", out, "--style", "column", "--format", "png") == 0
    narrow, wide = (out / "README.md").read_text(encoding="utf-8").split("###")[1:]
    assert r"![Bars \[rising\]](narrow.png)" in narrow and WIDE not in narrow and WIDE in wide
    assert [plt.imread(out / name).shape[1] for name in ("narrow.png", "wide.png")] == [990, 1875]
    assert figures(own, "--out", out, "--style", "paper", "--format", "svg") == 0
    assert WIDE not in (out / "README.md").read_text(encoding="utf-8")
    assert figures(own, "--out", out, "--dark", "--format", "pdf") == 0
    assert not list(out.glob("*.svg")), "a light file stayed beside the dark one"


def test_only_our_own_files_are_replaced_or_removed(tmp_path, capsys, no_kernel):
    out, one = tmp_path / "out", notebook(tmp_path / "one.ipynb", "kept", "dropped", "edited")
    out.mkdir()
    mine = {"README.md": b"my paper", "photo.png": b"my photo"}
    for name, content in mine.items():
        (out / name).write_bytes(content)
    assert figures(one, notebook(tmp_path / "two.ipynb", "other"), "--out", out, "--format", "svg") == 0
    (out / "edited.svg").write_bytes(b"retouched")
    assert figures(notebook(one, "kept"), "--out", out, "--format", "pdf") == 0
    after = contents(out)
    assert set(after) == {*mine, "halving-figures.md", ".halving-figures.json"} | {
        "kept.svg",
        "kept.pdf",
        "other.svg",
        "edited.svg",
    }
    assert (mine | {"edited.svg": b"retouched"}).items() <= after.items()
    assert list(json.loads(after[".halving-figures.json"])["figures"]) == ["kept", "other"]
    assert figures(notebook(one, "photo"), "--out", out) == 1
    assert "did not write, or that were edited since: photo.png" in capsys.readouterr().err
    assert contents(out) == after


def test_a_gallery_page_that_was_edited_is_kept(tmp_path, capsys, no_kernel):
    out, own = tmp_path / "out", notebook(tmp_path / "own.ipynb", "plot")
    for page, status in ("README.md", 0), ("halving-figures.md", 1):
        assert figures(own, "--out", out, "--format", "svg") == 0
        (out / page).write_bytes(edited := (out / page).read_bytes() + b"My notes")
        assert figures(own, "--out", out, "--format", "svg") == status
        assert (out / page).read_bytes() == edited
    assert "edited since: halving-figures.md" in capsys.readouterr().err


def test_files_are_staged_beside_their_places(tmp_path, no_kernel, monkeypatch):
    """On Windows, a file that was moved out of a temporary folder could be read only by its owner."""
    out, moves, move = tmp_path / "out", [], os.replace
    monkeypatch.setattr(os, "replace", lambda part, place: moves.append(Path(part).parent) or move(part, place))
    assert figures(notebook(tmp_path / "own.ipynb", "plot"), "--out", out, "--format", "svg") == 0
    assert moves == [out] * 3 and set(contents(out)) == {"plot.svg", "README.md", MANIFEST}


def ignore_case_in(folder, monkeypatch):
    """Make a folder behave as on Windows and macOS: a name leads to the file that has it in any letter case."""

    def existing(path):
        if not isinstance(path, Path) or path.parent != folder:
            return path
        return next((folder / name for name in os.listdir(folder) if name.lower() == path.name.lower()), path)

    for module, name in (os, "stat"), (os, "lstat"), (os, "unlink"), (io, "open"):
        call = getattr(module, name)
        monkeypatch.setattr(module, name, lambda path, *a, call=call, **k: call(existing(path), *a, **k))
    move = os.replace
    monkeypatch.setattr(os, "replace", lambda part, place: move(part, existing(place)))


@pytest.mark.parametrize("height", [1, 2], ids=["unchanged", "changed"])
def test_renaming_a_figure_where_file_names_ignore_case(tmp_path, no_kernel, monkeypatch, height):
    out, own = tmp_path / "out", tmp_path / "own.ipynb"
    assert figures(notebook(own, "Foo"), "--out", out, "--format", "svg") == 0
    ignore_case_in(out, monkeypatch)
    assert figures(notebook(own, "foo", height=height), "--out", out, "--format", "svg") == 0
    assert set(os.listdir(out)) == {"foo.svg", "README.md", MANIFEST} and listed(out) == ["foo"]


@pytest.mark.parametrize("shown", [[["plot"], ["Plot"]], [["plot", "Plot"]]], ids=["two notebooks", "one"])
def test_two_figures_of_one_name_in_one_run(tmp_path, capsys, no_kernel, shown):
    notebooks = [notebook(tmp_path / f"{number}.ipynb", *names) for number, names in enumerate(shown)]
    assert figures(*notebooks, "--out", tmp_path / "out") == 1
    assert "Two figures are named 'Plot'" in capsys.readouterr().err and not (tmp_path / "out").exists()


@pytest.mark.parametrize("fate", ["stays", "is deleted", "moves with the project"])
def test_notebooks_of_one_name_keep_their_own_figures(tmp_path, no_kernel, fate):
    project = tmp_path / "project"
    first = notebook(project / "a/analysis.ipynb", "of_a")
    assert figures(first, "--out", project / "out") == 0
    if fate == "is deleted":
        first.unlink()
    if fate == "moves with the project":
        project = project.rename(tmp_path / "moved")
    for name in "draft", "of_b":
        assert figures(notebook(project / "b/analysis.ipynb", name), "--out", project / "out") == 0
    assert listed(project / "out") == ["of_a", "of_b"]
    assert {file.stem for file in project.glob("out/*.svg")} == {"of_a", "of_b"}
    assert figures(notebook(project / "a/analysis.ipynb", "renamed"), "--out", project / "out") == 0
    assert listed(project / "out") == ["renamed", "of_b"]
    assert not any(tmp_path.name.encode() in content for content in contents(project / "out").values())


@pytest.mark.parametrize(
    "other, name, moved",
    [("b/analysis.ipynb", "plot", False), ("a/other.ipynb", "Plot", False), ("b/analysis.ipynb", "plot", True)],
)
def test_another_notebooks_figure_is_not_replaced(tmp_path, capsys, no_kernel, other, name, moved):
    out, first = tmp_path / "out", notebook(tmp_path / "a/analysis.ipynb", "plot", "more")
    assert figures(first, "--out", out, "--format", "svg") == 0
    if moved:
        first.unlink()
    before, second = contents(out), notebook(tmp_path / other, name, height=2)
    assert figures(second, "--out", out, "--format", "svg") == 1 and contents(out) == before
    assert "plot.* (from ../a/analysis.ipynb). Delete those files" in capsys.readouterr().err
    (out / "plot.svg").unlink()
    assert figures(second, "--out", out, "--format", "svg") == 0 and set(listed(out)) == {"more", name}


@pytest.mark.parametrize(
    "path, name, status, left",
    [
        ("analysis.ipynb", "first", 0, "first second third"),
        ("b/analysis.ipynb", "fourth", 0, "first fourth second third"),
        ("new.ipynb", "third", 1, "first second third"),
    ],
)
def test_the_first_releases_folder(tmp_path, no_kernel, path, name, status, left):
    out = shutil.copytree(ROOT / "tests/stored/1.0/figures", tmp_path / "out")
    before = contents(out)
    assert figures(notebook(tmp_path / path, name), "--out", out, "--format", "png") == status
    assert sorted(listed(out)) == sorted(file.stem for file in out.glob("*.png")) == left.split()
    assert (out / "third.png").read_bytes() == before["third.png"]
    assert ((out / f"{name}.png").read_bytes() != before.get(f"{name}.png")) == (status == 0)
    assert "The third figure." in (out / "README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("release", ["1.1", "1.2", "2.0"])
def test_a_later_releases_folder(tmp_path, no_kernel, release):
    stored = ROOT / "tests/stored" / release
    project, out = (shutil.copytree(stored / name, tmp_path / name) for name in ("project", "figures"))
    analysis = project / "analysis.ipynb"
    analysis.write_bytes(analysis.read_bytes().replace(b"second", b"renamed"))
    assert figures(analysis, "--out", out, "--format", "svg") == 0
    then, now = (json.loads((folder / MANIFEST).read_bytes())["figures"] for folder in (stored / "figures", out))
    assert list(now) == ["first", "renamed", "third"] and now["third"] == then["third"]
    assert all((out / file).read_bytes() == (stored / "figures" / file).read_bytes() for file in then["third"]["files"])
    assert not list(out.glob("second.*"))


def test_a_distant_notebook_leaves_no_path_in_the_manifest(tmp_path):
    top = type(tmp_path)(tmp_path.anchor)
    sources = {source_of(top / "people/ada" / folder / "analysis.ipynb", tmp_path) for folder in "ab"}
    assert len(sources) == 2 and not any("/" in source for source in sources)


@pytest.mark.parametrize("content, message", [(None, "No such file"), ("{", "not a Jupyter"), ("[]", "not a Jupyter")])
def test_not_a_notebook(tmp_path, write, capsys, content, message):
    path = write(content, "bad.ipynb") if content else tmp_path / "bad.ipynb"
    assert figures(path, "--out", tmp_path / "out") == 1
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_an_unknown_format(capsys):
    assert figures("--format", "pdf,gif") == 1
    assert "no format 'gif'. Choose from: svg, pdf, png" in capsys.readouterr().err


def test_an_unknown_option(capsys):
    with pytest.raises(SystemExit):
        figures("--colour", "red")
    assert "unrecognized arguments: --colour" in capsys.readouterr().err
