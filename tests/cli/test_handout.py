"""`halving handout`."""

import re

import nbformat
import pytest

from halving._cli import main
from halving._cli.notebooks import NotebookRun
from support.tutorial import NOTEBOOKS, cells, exercises_of

LINK = re.compile(r"\]\(([\w.][\w./-]*\.\w+)[)#]")  # the file in [words](docs/formats.md#anchor)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    assert main(["handout", str(folder)]) == 0
    return folder


def test_only_the_solutions_are_left_out(folder):
    for number, path in NOTEBOOKS.items():
        given = nbformat.read(folder / path.name, as_version=4).cells
        solutions = cells(number, tag="answer")
        assert [cell.id for cell in given] == [cell.id for cell in cells(number) if cell not in solutions]
        text = "\n".join(cell.source for cell in given)
        assert [exercise.number for exercise in exercises_of(number) if exercise.code in text] == []
        assert [link for link in LINK.findall(text) if not (folder / link).is_file()] == []
    assert [*folder.rglob("[0-9][0-9].json"), *folder.rglob("[0-9][0-9].toml"), *folder.rglob("one-lie.md")] == []


@pytest.mark.parametrize("name", [".", "04_guess_who.ipynb"])
def test_a_teachers_own_files_are_left_alone(tmp_path, capsys, name):
    own = tmp_path / "04_guess_who.ipynb"
    own.write_bytes(b"mine")
    assert main(["handout", str(tmp_path / name)]) == 1
    assert "Name a new or empty folder" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [own] and own.read_bytes() == b"mine"


@pytest.mark.slow
def test_a_lone_chapter_runs_and_checks_whatever_was_changed(folder, tmp_path):
    lone = tmp_path / NOTEBOOKS["10"].name
    lone.write_bytes((folder / lone.name).read_bytes())
    run = NotebookRun(lone)
    work = [cell for cell in run.notebook.cells if "exercise" in cell.metadata.get("tags", [])]
    work[0].source = "bits = classic = WEIGHTS = None\n" + work[0].source.replace("...", "3")
    work[1].source = work[1].source.replace("...", "1.7")
    run.execute({})
    said = ["".join(output.text for output in cell.outputs) for cell in work[:3]]
    assert said == ["✓ Right.\n", "✗ Higher than 1.7. Give it to 2 decimals.\n", "Waiting for your answer.\n"]
