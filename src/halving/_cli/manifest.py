"""The manifest of a folder of exported figures: what was written there, and the hash of each file."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

from halving._checks.messages import Refusal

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
