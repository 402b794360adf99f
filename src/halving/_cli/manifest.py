"""The record in a folder of exported figures: the hash of each file written, and the notebook that it came from."""

import hashlib
import json
import os
from dataclasses import dataclass
from pathlib import Path

from halving._checks import Refusal
from halving._cli.notebooks import PACKAGE

MANIFEST = ".halving-figures.json"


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


def fingerprint(content: bytes) -> str:
    """Return a short hash."""
    return hashlib.sha256(content).hexdigest()[:16]


def source_of(notebook: Path, out: Path) -> str:
    """Return what tells a notebook from others of its name: the way to it from `out`, which survives a project's move.

    Where that way would spell out an absolute path, "#" and a hash stand for it. The package's own copies need nothing.
    """
    notebook, out = notebook.resolve(), out.resolve()
    if notebook.is_relative_to(PACKAGE):
        return ""
    if notebook.parts[:2] != out.parts[:2]:
        return "#" + fingerprint(bytes(notebook))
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
