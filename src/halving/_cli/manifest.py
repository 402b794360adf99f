"""The record in a folder of exported figures: the hash of each file written, and the notebook that it came from."""

import hashlib
import json
import os
import sys
from collections.abc import Mapping, Set
from dataclasses import dataclass
from pathlib import Path

from halving._checks.messages import Refusal, listed

MANIFEST = ".halving-figures.json"
Notebook = tuple[str, str]  # its file's name, and its source


@dataclass(frozen=True)
class Entry:
    """One figure. `files` maps each file's name to its hash. The first release stored no field that has a default."""

    notebook: str
    caption: str
    digest: str
    files: dict[str, str]
    source: str = ""
    alt: str = ""
    wide: bool = False


def fingerprint(file: Path) -> str:
    """Return a file's hash, or the empty text for anything but a plain file."""
    return hashlib.sha256(file.read_bytes()).hexdigest()[:16] if file.is_file() and not file.is_symlink() else ""


def source_of(notebook: Path, out: Path) -> str:
    """Return what tells a notebook from others of its name: the way to it from `out`, which survives a project's move.

    Where that way would spell out an absolute path, "#" and a hash stand for it. The package's own copies need nothing.
    """
    notebook, out = notebook.resolve(), out.resolve()
    if notebook.is_relative_to(Path(__file__).resolve().parent.parent):
        return ""
    if notebook.parts[:2] != out.parts[:2]:
        return "#" + hashlib.sha256(bytes(notebook)).hexdigest()[:16]
    return Path(os.path.relpath(notebook, out)).as_posix()


def read_manifest(out: Path) -> tuple[dict[str, Entry], dict[str, str]]:
    """Return the figures of earlier runs, and the hashes of the files that they wrote."""
    if not (out / MANIFEST).exists():
        return {}, {}
    try:
        stored = json.loads((out / MANIFEST).read_bytes())
        entries = {name: Entry(**fields) for name, fields in stored["figures"].items()}
        return entries, stored["page"] | {file: code for e in entries.values() for file, code in e.files.items()}
    except (ValueError, KeyError, TypeError, AttributeError):
        raise Refusal(f"{out / MANIFEST} is damaged. Restore it, or choose another folder with --out.") from None


def of_other_notebooks(
    earlier: Mapping[str, Entry], fresh: Mapping[str, Entry], run: Set[Notebook], out: Path
) -> dict[str, Entry]:
    """Return the earlier figures that must stay, and refuse a new figure that would replace another notebook's.

    A notebook is untraced if it has moved, or the first release recorded it. Another may take over a figure of its
    that has come out the same again, and one of its file name may replace any. Two copies of a template can share a
    figure, so that removes nothing, except where the first release recorded a notebook of that file name.
    """

    def is_untraced(old: Entry) -> bool:
        return not old.source or not (old.source.startswith("#") or (out / old.source).is_file())

    shared = {name: (old, fresh[name]) for name, old in earlier.items() if name in fresh}
    same = {
        name: (old, new)
        for name, (old, new) in shared.items()
        if old.digest == new.digest or old.files.items() & new.files.items()
    }
    recognised = {(old.notebook, "") for old, new in same.values() if not old.source and old.notebook == new.notebook}
    others = {name: old for name, old in earlier.items() if (old.notebook, old.source) not in run | recognised}
    taken = {name: pair for name, pair in shared.items() if name in others}
    for name, (old, new) in taken.items():
        if not is_untraced(old) or not (old.notebook == new.notebook or (old.source and name in same)):
            where = old.notebook if old.source[:1] in ("", "#") else os.path.normpath(out / old.source)
            raise Refusal(
                f"{out} already has a figure named {name!r}, from another notebook: {where}. Rename the new one, "
                f"choose another folder with --out, or delete {listed(old.files)}. Nothing was changed."
            )
    if replaced := [name for name in taken if name not in same]:
        print(f"Replacing {listed(replaced)}, from an earlier notebook of the same file name.", file=sys.stderr)
    return {name: old for name, old in others.items() if name not in fresh}
