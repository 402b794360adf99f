"""Write the folder of exported figures, and the page that lists them.

Only a file that still has the hash in the manifest is ever replaced or removed.
"""

import json
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Mapping, Set
from dataclasses import asdict, replace
from itertools import groupby
from pathlib import Path
from urllib.parse import quote

from halving._checks.messages import Refusal, listed
from halving._cli.manifest import MANIFEST, Entry, Notebook, fingerprint, of_other_notebooks, read_manifest

PAGES = ("README.md", "halving-figures.md")  # the second is for a folder that has a README of its own
STAGING = ".halving-"
WIDE = "This figure is too detailed for one column, so it stays at text width."


def _plain(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>$&|~#!]|^[-+=]|(?<=^\d)[.)]", r"\\\g<0>", " ".join(text.split()))


def _page(entries: Mapping[str, Entry]) -> str:
    lines = ["# Figures", "Written by `halving figures`. Each CSV holds the numbers that its figure plots."]
    for (notebook, _), figures in groupby(entries.items(), key=_notebook):
        lines.append(f"## {_plain(notebook)}")
        for name, entry in figures:
            lines.append(f"### {_plain(name)}")
            pictures = sorted(file for file in entry.files if file.endswith((".png", ".svg")))
            lines += [f"![{_plain(entry.alt or entry.caption or name)}]({quote(file)})" for file in pictures[:1]]
            lines += [_plain(entry.caption), *([WIDE] if entry.wide else [])]
            links = [f"[{file.rpartition('.')[2].upper()}]({quote(file)})" for file in entry.files]
            lines.append(" · ".join([*links, f"digest `{entry.digest}`"]))
    return "\n\n".join(lines) + "\n"


def _notebook(figure: tuple[str, Entry]) -> Notebook:
    return figure[1].notebook, figure[1].source


def publish(scratch: Path, out: Path, fresh: Mapping[str, Entry], notebooks: Set[Notebook]) -> Path:
    """Move new figures into a folder, keep those of other notebooks, and return the gallery page."""
    earlier, written = read_manifest(out)
    present = {file.name: file for file in out.iterdir()} if out.is_dir() else {}
    ours = {name for name, code in written.items() if name in present and fingerprint(present[name]) == code}
    new = {file: code for entry in fresh.values() for file, code in entry.files.items()}

    def is_free(file: str) -> bool:
        return file in ours or not os.path.lexists(out / file) or fingerprint(out / file) == new.get(file)

    page = next(filter(is_free, PAGES), PAGES[-1])
    if blocked := [file for file in (*new, page) if not is_free(file)]:
        raise Refusal(
            f"{out} holds files that this command did not write, or that were edited since: {listed(blocked)}. "
            "Move them away, or choose another folder with --out. An export that was killed part-way also leaves such "
            f"files: then delete them and any hidden {STAGING}*/ folder there, and run again. Nothing was changed."
        )

    remaining = {name: {f: code for f, code in e.files.items() if f in present} for name, e in earlier.items()}
    earlier = {name: replace(earlier[name], files=files) for name, files in remaining.items() if files}
    entries = of_other_notebooks(earlier, fresh, notebooks, out)
    for name, entry in fresh.items():
        # Other formats of a figure stay for as long as they show the same thing.
        kept = earlier[name].files if name in earlier and earlier[name].digest == entry.digest else {}
        entries[name] = replace(entry, files=kept | entry.files)
    entries = dict(sorted(entries.items(), key=_notebook))
    (scratch / page).write_bytes(_page(entries).encode("utf-8"))
    manifest = {"page": {page: fingerprint(scratch / page)}, "figures": {k: asdict(v) for k, v in entries.items()}}
    (scratch / MANIFEST).write_bytes(json.dumps(manifest, indent=1).encode("utf-8") + b"\n")

    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out, prefix=STAGING) as staging:  # a full disk fails here, harmlessly
        for copy in [Path(shutil.copy(scratch / file, staging)) for file in (*new, page, MANIFEST)]:
            copy.replace(out / copy.name)
    for file in ours - {page} - {file for entry in entries.values() for file in entry.files}:
        (out / file).unlink()
    if stale := [str(folder) for folder in out.glob(f"{STAGING}*") if folder.is_dir()]:
        print(f"An export that was killed left {listed(stale)}, which you can delete.", file=sys.stderr)
    return out / page
