"""`halving figures`: run notebooks, and gather the figures that they show."""

import asyncio
import json
import os
import signal
import sys
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from halving._checks.messages import Refusal, counted
from halving._cli.gallery import publish
from halving._cli.manifest import Entry, fingerprint, source_of
from halving._cli.notebooks import read_notebook, run_notebook, tutorial_folder
from halving.plots._saving import FOLDER_VARIABLE, FORMATS_VARIABLE
from halving.plots._style import DARK_VARIABLE, STYLE_VARIABLE

# Two to a core, so that none idles while a kernel starts or a slow notebook runs last. Each takes a few hundred MB.
AT_ONCE = min(2 * (os.cpu_count() or 1), 4)
USE_STYLE = "from halving.plots import use_style as _use_style; _use_style()"
COLLECT_SELDOM = "import gc as _gc; _gc.set_threshold(1_000_000); "  # figures are made of very many small objects


def _notebook_paths(given: Sequence[Path]) -> list[Path]:
    paths: dict[Path, Path] = {}
    for path in map(Path.expanduser, given or [tutorial_folder()]):
        found = sorted(path.glob("*.ipynb")) if path.is_dir() else [path]
        if not found:
            raise Refusal(f"There are no notebooks in {path}.")
        paths |= {file.resolve(): file for file in found}
    return list(paths.values())


async def _run_all(
    notebooks: Mapping[Path, Any], scratch: Path, variables: Mapping[str, str], *, in_turn: bool
) -> dict[Path, Path]:
    """Return each notebook's folder of figures. Progress and the first failure are reported in the notebooks' order."""
    turns, folders = asyncio.Semaphore(AT_ONCE), {path: Path(tempfile.mkdtemp(dir=scratch)) for path in notebooks}
    style = USE_STYLE if variables[STYLE_VARIABLE] or variables[DARK_VARIABLE] else ""
    setup = style if in_turn else COLLECT_SELDOM + style

    async def run(path: Path) -> None:
        async with turns:
            await run_notebook(notebooks[path], path, {**variables, FOLDER_VARIABLE: str(folders[path])}, setup=setup)

    if main := asyncio.current_task():
        with suppress(RuntimeError):  # Windows has no such handlers, and there the Runner sees to Ctrl-C
            for stop in signal.SIGINT, signal.SIGTERM:
                main.get_loop().add_signal_handler(stop, main.cancel)
    runs = {} if in_turn else {path: asyncio.create_task(run(path)) for path in notebooks}
    try:
        for number, path in enumerate(notebooks, 1):
            print(f"[{number}/{len(notebooks)}] {path.name}", file=sys.stderr, flush=True)
            if in_turn:
                runs[path] = asyncio.create_task(run(path))
            await asyncio.shield(runs[path])  # or nbclient would report Ctrl-C as a dead kernel
    finally:
        for task in runs.values():
            task.cancel()
        await asyncio.gather(*runs.values(), return_exceptions=True)
    return folders


def _gather(folders: Mapping[Path, Path], scratch: Path, out: Path, formats: Sequence[str]) -> dict[str, Entry]:
    """Move every notebook's figures into `scratch`, and describe them."""
    entries: dict[str, Entry] = {}
    shown_by: dict[str, Path] = {}
    for path, folder in folders.items():
        records = {file.stem: json.loads(file.read_bytes()) for file in folder.glob("*.json")}
        for name, record in sorted(records.items(), key=lambda pair: pair[1]["order"]):
            if (first := shown_by.setdefault(name.lower(), path)) != path:
                raise Refusal(
                    f"Two figures are named {name!r}, in {first} and {path}. "
                    "Rename one, or export the notebooks to different folders."
                )
            files = [file for suffix in (*formats, "csv") if (file := folder / f"{name}.{suffix}").exists()]
            hashes = {file.name: fingerprint(file.replace(scratch / file.name)) for file in files}
            details = {key: record[key] for key in ("caption", "digest", "alt", "wide")}
            entries[name] = Entry(notebook=path.name, source=source_of(path, out), files=hashes, **details)
    return entries


def export(given: Sequence[Path], out: Path, *, formats: Sequence[str], style: str | None, dark: bool) -> None:
    """Write the notebooks' figures to a folder, which is touched only once every notebook has run."""
    notebooks = {path: read_notebook(path) for path in _notebook_paths(given)}
    if file := next((place for place in (out, *out.parents) if place.is_file()), None):
        raise Refusal(f"{file} is a file. Name a folder with --out.")
    variables = {FORMATS_VARIABLE: ",".join(formats), STYLE_VARIABLE: style or "", DARK_VARIABLE: "1" if dark else ""}
    # ZeroMQ needs a selector loop, which is not the default on Windows.
    with tempfile.TemporaryDirectory() as scratch, asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        try:
            # A reader's notebook may need what an earlier one writes. The tutorial's share nothing.
            folders = runner.run(_run_all(notebooks, Path(scratch), variables, in_turn=bool(given)))
            entries = _gather(folders, Path(scratch), out, formats)
        except ValueError as error:
            raise Refusal(f"{error}\nNothing in {out} was changed.") from None
        except asyncio.CancelledError:
            raise KeyboardInterrupt from None
        if not entries:
            raise Refusal("No figures were shown. End each figure's cell with halving.show(figure, name, caption).")
        gallery = publish(Path(scratch), out, entries, {(path.name, source_of(path, out)) for path in notebooks})
    print(f"Wrote {counted(len(entries), 'figure')}. The gallery is {gallery}")
