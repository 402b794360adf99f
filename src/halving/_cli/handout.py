"""`halving handout`: the notebooks for a class, with their work cells and hints, and without their solutions."""

from pathlib import Path

import nbformat

from halving._checks.messages import Refusal
from halving._cli.files import put_files
from halving._cli.tutorial import chapter_names, tutorial_files

SOLUTION_PAGES = ("docs/proofs/one-lie.md",)  # pages of the manual that solve an exercise


def without_solutions(content: bytes) -> bytes:
    """Return a notebook's file, less its cells that are tagged "answer"."""
    notebook = nbformat.reads(content.decode("utf-8"), as_version=4)
    notebook.cells = [cell for cell in notebook.cells if "answer" not in cell.metadata.get("tags", [])]
    return f"{nbformat.writes(notebook)}\n".encode()


def write_handout(folder: Path) -> None:
    """Fill a new or empty folder. In any other, a notebook that was already there might still hold its solutions."""
    is_free = not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))
    if not is_free:
        raise Refusal(f"{folder} is in use, so nothing was written. Name a new or empty folder: halving handout FOLDER")

    files = {name: content for name, content in tutorial_files().items() if name not in SOLUTION_PAGES}
    for name in chapter_names():
        files[name] = without_solutions(files[name])
    put_files(folder, files)
    print(f"Wrote {len(chapter_names())} notebooks to {folder}, with work cells and hints, and no solutions.")
