"""A folder of exported figures: their files, the page that lists them, and a manifest of what was written.

Only a file that still has the hash in the manifest is ever replaced or removed, and only by the notebook that wrote it.
"""

import json
import os
import re
from dataclasses import asdict, replace
from itertools import groupby
from pathlib import Path
from urllib.parse import quote

from halving._checks.messages import Refusal
from halving._checks.wording import listed
from halving._cli.files import put_files
from halving._cli.manifest import MANIFEST, Entry, fingerprint, finish_interrupted_run, read_manifest
from halving._places import PACKAGE

PAGES = ("README.md", "halving-figures.md")  # the second is for a folder that has a README of its own
WIDE = "This figure is too detailed for one column, so it stays at text width."
# What Markdown would act on: a sign such as * or [, a leading dash, or the dot of a leading "1.".
MARKUP = re.compile(r"[\\`*_\[\]<>$&|~#!]|^[-+=]|(?<=^\d)[.)]")
Notebook = tuple[str, str]  # its file's name, and its source


def source_of(notebook: Path, out: Path) -> str:
    """Return what tells a notebook from others of its name: the way to it from `out`, which survives a project's move.

    Where that way would spell out an absolute path, "#" and a hash stand for it. The package's own copies need nothing.
    """
    notebook = notebook.resolve()
    out = out.resolve()
    if notebook.is_relative_to(PACKAGE):
        return ""
    if notebook.parts[:2] != out.parts[:2]:
        return "#" + fingerprint(bytes(notebook))
    return Path(os.path.relpath(notebook, out)).as_posix()


def _plain(text: str) -> str:
    """Return text that Markdown shows as it is."""
    return MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _page(entries: dict[str, Entry]) -> bytes:
    lines = ["# Figures", "Written by `halving figures`. Each CSV holds the numbers that its figure plots."]
    for notebook, names in groupby(entries, key=lambda name: entries[name].notebook):
        lines.append(f"## {_plain(notebook)}")
        for name in names:
            entry = entries[name]
            lines.append(f"### {_plain(name)}")
            pictures = sorted(file for file in entry.files if file.endswith((".png", ".svg")))
            if pictures:
                lines.append(f"![{_plain(entry.alt or entry.caption or name)}]({quote(pictures[0])})")
            lines.append(_plain(entry.caption))
            if entry.wide:
                lines.append(WIDE)
            links = [f"[{file.rpartition('.')[2].upper()}]({quote(file)})" for file in entry.files]
            lines.append(" · ".join([*links, f"digest `{entry.digest}`"]))
    return ("\n\n".join(lines) + "\n").encode("utf-8")


def _merged(out: Path, earlier: dict[str, Entry], fresh: dict[str, Entry], run: set[Notebook]) -> dict[str, Entry]:
    """Return the new figures with those of the notebooks that were not run, or refuse if a name is taken."""
    entries = dict(fresh)
    taken = []
    new_owners = {name.casefold(): entry.notebook for name, entry in fresh.items()}
    for name, old in earlier.items():
        files = {file: code for file, code in old.files.items() if (out / file).exists()}
        new_owner = new_owners.get(name.casefold())
        # Where no source was recorded, a notebook is known by its file's name, and only for the figures it shows.
        was_run = (old.notebook, old.source) in run or (not old.source and old.notebook == new_owner)
        if was_run:
            if name in fresh and old.digest == fresh[name].digest:  # its other formats still show the same thing
                entries[name] = replace(fresh[name], files=files | fresh[name].files)
        elif files and new_owner:
            taken.append(f"{name}.* (from {old.source if '.ipynb' in old.source else old.notebook})")
        elif files:
            entries[name] = replace(old, files=files)
    if taken:
        remedy = "Delete those files, rename the new figures, or choose another folder with --out."
        raise Refusal(f"{out} has these from another notebook, or one that has moved: {', '.join(taken)}. {remedy}")
    return dict(sorted(entries.items(), key=lambda pair: (pair[1].notebook, pair[1].source)))


def publish(out: Path, fresh: dict[str, Entry], contents: dict[str, bytes], run: set[Notebook]) -> Path:
    """Put the figures of the notebooks that were run into a folder, and return the gallery page."""
    finish_interrupted_run(out)
    earlier, written = read_manifest(out)
    present = [file.name for file in out.iterdir()] if out.exists() else []
    intact = {(name.casefold(), code) for name, code in written.items()}
    intact |= {(name.casefold(), code) for entry in fresh.values() for name, code in entry.files.items()}

    def is_free(name: str) -> bool:
        """Tell whether nothing would be lost with this file: there is none, or it is just as we write it."""
        file = out / name
        if file.is_symlink() or file.is_dir():
            return False
        return not file.exists() or (name.casefold(), fingerprint(file.read_bytes())) in intact

    page = next(filter(is_free, PAGES), PAGES[-1])
    if blocked := [name for name in (*contents, page) if not is_free(name)]:
        which = f"that this command did not write, or that were edited since: {listed(blocked)}"
        raise Refusal(f"{out} holds files {which}. Move them away, or choose another folder with --out.")

    entries = _merged(out, earlier, fresh, run)
    text = _page(entries)
    manifest = {"page": {page: fingerprint(text)}, "figures": {name: asdict(entry) for name, entry in entries.items()}}
    wanted = {page}.union(*(entry.files for entry in entries.values()))
    stale = [name for name in present if name in written and name not in wanted and is_free(name)]
    put_files(out, contents | {page: text, MANIFEST: json.dumps(manifest, indent=1).encode() + b"\n"}, remove=stale)
    return out / page
