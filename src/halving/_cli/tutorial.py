"""A reader's own copy of the book: the notebooks at the top of a folder, with the manual and the source beside them."""

import os
import posixpath
import re
import sys
from functools import cache
from pathlib import Path

from halving._checks.wording import listed
from halving._cli.files import put_files
from halving._places import BOOK, EXAMPLES, PACKAGE, TUTORIAL

MANUAL = ("docs/*.md", "docs/classroom/*.md", "docs/proofs/*.md")
SOURCE = ("**/*.py", "_games/*.js", "data/README.md", "data/*licence.txt")
SOURCE_NOTE = """# The source

This is a copy of Halving's source, for reading. The notebooks run the installed package, so a change here has no
effect on them.
"""
# A Markdown link to another file, such as [fonts](docs/figures.md#fonts), or a picture.
LINK = re.compile(r"!?\[(?P<words>[^\[\]]*)\]\((?P<target>[\w./-]+\.\w+)(?P<anchor>#[\w-]*)?\)")


@cache
def _originals() -> dict[str, Path]:
    """Return each file to copy, by its path in the repository."""
    examples = [file for name in EXAMPLES for file in (TUTORIAL / name, *TUTORIAL.glob(f"{name}/*")) if file.is_file()]
    manual = [page for pattern in MANUAL for page in BOOK.glob(pattern)]
    book = [*sorted(TUTORIAL.glob("*.ipynb")), *examples, *manual]
    source = [file for pattern in SOURCE for file in PACKAGE.glob(pattern)]

    originals = {file.relative_to(BOOK).as_posix(): file for file in book}
    return originals | {f"src/halving/{file.relative_to(PACKAGE).as_posix()}": file for file in source}


def _own_path(path: str) -> str:
    """Return where a file of the repository stands in a reader's folder."""
    return path.removeprefix("notebooks/")


def for_own_folder(text: str, path: str = "notebooks/") -> str:
    """Return the text of a notebook, or of the page at a path, with its links set to work in a reader's folder.

    A link to something that the folder does not get, such as a benchmark's script, becomes plain words.
    """

    def moved(link: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(path), link["target"]))
        if target in _originals():
            way = posixpath.relpath(f"/{_own_path(target)}", f"/{posixpath.dirname(_own_path(path))}")
            return f"[{link['words']}]({way}{link['anchor'] or ''})"
        is_a_page = path.endswith(".md")  # in a notebook, this may be a game's script and no link at all
        return link["words"] if is_a_page else link[0]

    return LINK.sub(moved, text)


@cache
def _content(path: str, original: Path) -> bytes:
    if original.suffix in (".ipynb", ".md"):
        return for_own_folder(original.read_text(encoding="utf-8"), path).encode("utf-8")
    return original.read_bytes()


def chapter_names() -> list[str]:
    """Return the names of the notebooks, in reading order."""
    return sorted(path.name for path in TUTORIAL.glob("*.ipynb"))


def tutorial_files() -> dict[str, bytes]:
    """Return the content of every file that a reader's folder gets, by its path there."""
    contents = {_own_path(path): _content(path, original) for path, original in _originals().items()}
    contents["src/halving/README.md"] = SOURCE_NOTE.encode("utf-8")
    return contents


def copy_tutorial(folder: Path) -> Path:
    """Copy the files that the folder lacks, and return the first notebook."""
    missing = {}
    kept = []
    for name, content in tutorial_files().items():
        copy = folder / name
        if not os.path.lexists(copy):
            missing[name] = content
        elif not copy.is_file() or copy.read_bytes() != content:
            kept.append(name)
    put_files(folder, missing)
    if kept:
        print(f"Kept your {listed(kept)}. Move a file away to get a fresh one.", file=sys.stderr)
    return folder / chapter_names()[0]
