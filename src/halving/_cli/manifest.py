"""The manifest of a folder of exported figures: what was written there, and the hash of each file."""

import hashlib
import json
import os
import re
from dataclasses import dataclass
from pathlib import Path

from halving._checks.messages import Refusal
from halving._cli.files import part_of

MANIFEST = ".halving-figures.json"
OUR_PART = re.compile(r"\..+\.(svg|pdf|png|csv|md|json)\.part")  # such as .board.svg.part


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


def _parsed(file: Path) -> tuple[dict[str, Entry], dict[str, str]]:
    try:
        stored = json.loads(file.read_bytes())
        entries = {name: Entry(**fields) for name, fields in stored["figures"].items()}
        hashes = dict(stored["page"])
        for entry in entries.values():
            hashes |= entry.files
    except (ValueError, KeyError, TypeError, AttributeError):
        raise Refusal(f"{file} is damaged. Restore it, or choose another folder with --out.") from None
    return entries, hashes


def read_manifest(out: Path) -> tuple[dict[str, Entry], dict[str, str]]:
    """Return the figures of earlier runs, and the hashes of the files that they wrote."""
    return _parsed(out / MANIFEST) if (out / MANIFEST).exists() else ({}, {})


def _is_intact(file: Path, hashes: dict[str, str]) -> bool:
    """Tell whether a file is just as we wrote it."""
    return file.is_file() and not file.is_symlink() and fingerprint(file.read_bytes()) == hashes.get(file.name)


def finish_interrupted_run(out: Path) -> None:
    """Clear up after a run that was killed while it wrote to a folder.

    A run writes every file's part, the manifest's last, and then moves them into place. If the manifest's part is
    whole, the moving may have begun, so finish it. If not, nothing was moved, so the parts can go.
    """
    _, before = read_manifest(out)
    try:
        _, after = _parsed(part_of(out / MANIFEST))
    except (FileNotFoundError, Refusal):
        after = {}

    if after:
        for file in list(out.iterdir()):
            if file.name not in after and _is_intact(file, before):
                file.unlink()
        for file in (out / name for name in after):
            is_free = not os.path.lexists(file) or _is_intact(file, before)
            if is_free and part_of(file).exists():
                part_of(file).replace(file)
        part_of(out / MANIFEST).replace(out / MANIFEST)

    for part in list(out.glob(".*.part")):
        if OUR_PART.fullmatch(part.name):
            part.unlink()
