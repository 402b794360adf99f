"""`halving figures`. Most tests run their notebooks inside this process, since a kernel takes seconds to start."""

import asyncio
import json
import os
import shutil
import signal
import sys
from unittest.mock import patch

import matplotlib.pyplot as plt
import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from halving._cli import main
from halving._cli.gallery import WIDE
from halving._cli.manifest import MANIFEST, source_of
from halving._cli.notebooks import run_notebook
from support.tutorial import NOTEBOOKS, ROOT


@pytest.fixture
def no_kernel(monkeypatch):
    async def run_here(notebook, path, variables, *, setup):
        with patch.dict(os.environ, variables), plt.rc_context(), patch("IPython.display.display"):
            exec("\n".join([setup, *(cell.source for cell in notebook.cells)]), {})

    monkeypatch.setattr("halving._cli.figures.run_notebook", run_here)


@pytest.fixture
def as_the_tutorial(monkeypatch, tmp_path):
    monkeypatch.setattr("halving._cli.figures.AT_ONCE", 2)
    monkeypatch.setattr("halving._cli.figures.tutorial_folder", lambda: tmp_path)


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


def test_the_tutorial_runs_side_by_side_and_is_reported_in_order(tmp_path, capsys, as_the_tutorial):
    notebook(tmp_path / "1.ipynb", "z", "y", first=waiting_for("done"), last="assert os.path.exists('done')")
    notebook(tmp_path / "2.ipynb", "x", last="open('done', 'wb').close()")
    assert figures("--out", tmp_path / "out", "--style", "column", "--dark") == 0
    assert capsys.readouterr().err == "[1/2] 1.ipynb\n[2/2] 2.ipynb\n"
    assert listed(tmp_path / "out") == ["z", "y", "x"]
    assert plt.imread(tmp_path / "out/x.png")[0, -1, :3].max() < 0.3


def test_a_readers_notebooks_run_in_turn(tmp_path, capsys, monkeypatch):
    events = []

    async def run(notebook, path, variables, *, setup):
        events.append(f"{path.stem} starts")
        await asyncio.sleep(0)  # lets any other notebook start
        events.append(f"{path.stem} ends")
        if path.stem == "a":
            raise ValueError("a failed")

    monkeypatch.setattr("halving._cli.figures.run_notebook", run)
    assert figures(*(write_cells(tmp_path / f"{name}.ipynb") for name in "bac"), "--out", tmp_path / "out") == 1
    assert events == ["b starts", "b ends", "a starts", "a ends"] and "a failed" in capsys.readouterr().err


def test_the_first_failure_in_order_is_reported_and_changes_nothing(tmp_path, capfd, as_the_tutorial):
    out = shutil.copytree(ROOT / "tests/stored/1.0/figures", tmp_path / "out")
    before = contents(out)
    notebook(tmp_path / "1.ipynb", "bar", first=waiting_for("failed"), last="1 / 0")
    write_cells(tmp_path / "2.ipynb", "open('failed', 'wb').close(); [][0]")
    write_cells(tmp_path / "3.ipynb", waiting_for("never"), "open('finished', 'wb').close()")
    assert figures("--out", out) == 1
    assert capfd.readouterr().err == (
        "[1/3] 1.ipynb\nhalving: 1.ipynb failed in cell 3:\n    1 / 0\nZeroDivisionError: division by zero\n"
        f"Nothing in {out} was changed.\n"
    )
    assert contents(out) == before and not (tmp_path / "finished").exists()


def test_a_kernel_that_dies(tmp_path, write, capfd, monkeypatch):
    own = write_cells(tmp_path / "own.ipynb", "import os; os._exit(1)")
    assert figures(own, "--out", tmp_path / "out") == 1
    assert "failed in cell 1:\n    import os; os._exit(1)\nThe kernel died." in capfd.readouterr().err
    monkeypatch.setenv("PYTHONPATH", str(write("raise ImportError('a broken library')", "zmq.py").parent))
    assert figures(own, "--out", tmp_path / "out") == 1
    report = capfd.readouterr().err
    assert "The kernel for own.ipynb did not start" in report and "ImportError: a broken library" in report
    assert len(report.splitlines()) <= 8


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux names sockets without a file")
def test_a_kernel_needs_no_port_that_another_program_could_take(tmp_path):
    check = "import ipykernel; assert ipykernel.get_connection_info(unpack=True)['transport'] == 'ipc'"
    asyncio.run(run_notebook(new_notebook(cells=[new_code_cell(check)]), tmp_path / "own.ipynb", {}))
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_changes_nothing_and_leaves_no_kernel(tmp_path, capfd, stop):
    press = f"import os; open(f'{{os.getpid()}}.pid', 'wb').close(); os.kill({os.getpid()}, {stop.value})"
    own = write_cells(tmp_path / "own.ipynb", f"{press}\n{waiting_for('never')}")
    assert figures(own, "--out", tmp_path / "out") == 130
    assert capfd.readouterr().err == "[1/1] own.ipynb\nhalving: interrupted.\n"
    assert not (tmp_path / "out").exists()
    with pytest.raises(ProcessLookupError):
        os.getpgid(int(next(tmp_path.glob("*.pid")).stem))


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


def test_after_an_export_that_was_killed(tmp_path, capsys, no_kernel):
    out, own = tmp_path / "out", tmp_path / "own.ipynb"
    assert figures(notebook(own, "plot"), "--out", out, "--format", "svg") == 0
    (out / ".halving-x1").mkdir()
    (out / "plot.svg").write_bytes(b"newer than the manifest")
    assert figures(own, "--out", out, "--format", "svg") == 1
    assert "killed part-way also leaves such files: then delete them" in capsys.readouterr().err
    (out / "plot.svg").unlink()
    assert figures(own, "--out", out, "--format", "svg") == 0 and listed(out) == ["plot"]
    assert f"killed left {out / '.halving-x1'}, which you can delete" in capsys.readouterr().err


def test_two_figures_of_one_name_in_one_run(tmp_path, capsys, no_kernel):
    pair = notebook(tmp_path / "a.ipynb", "plot"), notebook(tmp_path / "b.ipynb", "Plot")
    assert figures(*pair, "--out", tmp_path / "out") == 1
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


@pytest.mark.parametrize("other, height", [("b/analysis.ipynb", 2), ("b/analysis.ipynb", 1), ("a/other.ipynb", 2)])
def test_another_notebooks_figure_is_not_replaced(tmp_path, capsys, no_kernel, other, height):
    out, first = tmp_path / "out", notebook(tmp_path / "a/analysis.ipynb", "plot", "more")
    assert figures(first, "--out", out, "--format", "svg") == 0
    before, second = contents(out), notebook(tmp_path / other, "plot", height=height)
    assert figures(second, "--out", out, "--format", "pdf") == 1 and contents(out) == before
    report = capsys.readouterr().err
    assert f"named 'plot', from another notebook: {first}" in report and "delete plot.svg" in report
    (out / "plot.svg").unlink()
    assert figures(second, "--out", out) == 0 and sorted(listed(out)) == ["more", "plot"]


@pytest.mark.parametrize(
    "new_path, height, status, left",
    [
        ("renamed.ipynb", 1, 0, ["more", "plot"]),  # perhaps another notebook, so nothing is removed
        ("b/old.ipynb", 1, 0, ["more", "plot"]),
        ("b/old.ipynb", 2, 0, ["more", "plot"]),
        ("renamed.ipynb", 2, 1, ["more", "plot"]),
    ],
)
def test_a_notebook_that_has_moved(tmp_path, capsys, no_kernel, new_path, height, status, left):
    old, out = notebook(tmp_path / "old.ipynb", "plot", "more"), tmp_path / "out"
    assert figures(old, "--out", out, "--format", "svg") == 0
    old.unlink()
    assert figures(notebook(tmp_path / new_path, "plot", height=height), "--out", out, "--format", "svg") == status
    assert sorted(listed(out)) == left
    assert ("Replacing plot" in capsys.readouterr().err) == (status == 0 and height == 2)


@pytest.mark.parametrize(
    "path, name, data, status, left",
    [
        ("analysis.ipynb", "first", "pd.Series([1, 2])", 0, "first third"),  # the same numbers, so the same notebook
        ("analysis.ipynb", "first", None, 0, "first second third"),
        ("b/analysis.ipynb", "fourth", None, 0, "first fourth second third"),
        ("new.ipynb", "third", "pd.Series([1, 2])", 1, "first second third"),
    ],
)
def test_the_first_releases_folder(tmp_path, no_kernel, path, name, data, status, left):
    out = shutil.copytree(ROOT / "tests/stored/1.0/figures", tmp_path / "out")
    before = contents(out)
    assert figures(notebook(tmp_path / path, name, data=data), "--out", out) == status
    assert sorted(listed(out)) == sorted(file.stem for file in out.glob("*.png")) == left.split()
    assert (out / "third.png").read_bytes() == before["third.png"]
    assert ((out / f"{name}.png").read_bytes() != before.get(f"{name}.png")) == (status == 0)
    assert "The third figure." in (out / "README.md").read_text(encoding="utf-8")


def test_a_distant_notebook_leaves_no_path_in_the_manifest(tmp_path):
    top = type(tmp_path)(tmp_path.anchor)
    sources = {source_of(top / "people/ada" / folder / "analysis.ipynb", tmp_path) for folder in "ab"}
    assert len(sources) == 2 and not any("/" in source for source in sources)


@pytest.mark.parametrize(
    "content, message", [(None, "There is no notebook"), ("{", "not a Jupyter"), ("[]", "not a Jupyter")]
)
def test_not_a_notebook(tmp_path, write, capsys, content, message):
    path = write(content, "bad.ipynb") if content else tmp_path / "bad.ipynb"
    assert figures(path, "--out", tmp_path / "out") == 1
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_an_unknown_format(capsys):
    with pytest.raises(SystemExit):
        figures("--format", "pdf,gif")
    assert "'gif' is not a format" in capsys.readouterr().err
