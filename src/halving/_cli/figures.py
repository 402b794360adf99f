"""`halving figures`: run notebooks, and gather the figures that they show."""

import os
import pickle
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from halving._checks.messages import Refusal
from halving._checks.wording import counted
from halving._cli.gallery import publish, source_of
from halving._cli.manifest import Entry, fingerprint
from halving._cli.notebooks import NotebookRun
from halving._places import TUTORIAL
from halving.plots._saving import FOLDER_VARIABLE, FORMATS_VARIABLE
from halving.plots._style import DARK_VARIABLE, STYLE_VARIABLE

AT_ONCE = min(2 * (os.cpu_count() or 1), 4)  # two to a core, so that none idles while a kernel starts
USE_STYLE = "from halving.plots import use_style as _use_style; _use_style()"
COLLECT_SELDOM = "import gc as _gc; _gc.set_threshold(1_000_000); "  # figures are made of very many small objects
SKIPPED_TAGS = {"exercise", "widget", "no-figure"}  # none of the tutorial's figures needs such a cell


def _run_all(folders: dict[NotebookRun, Path], variables: dict[str, str], *, in_turn: bool) -> None:
    """Have each notebook write its figures to its folder. Progress and the first failure are reported in order."""
    setup = USE_STYLE if variables[STYLE_VARIABLE] or variables[DARK_VARIABLE] else "pass"
    options = {}
    if not in_turn:  # short cuts that are known to suit the tutorial
        for run in folders:
            run.skip(SKIPPED_TAGS)
        setup = COLLECT_SELDOM + setup
        options = {"shutdown_kernel": "immediate"}
        variables = variables | {"OMP_NUM_THREADS": "1"}  # the notebooks fill the cores already

    def start(run: NotebookRun) -> Future[None]:
        return pool.submit(run.execute, variables | {FOLDER_VARIABLE: str(folders[run])}, setup, **options)

    with ThreadPoolExecutor(AT_ONCE) as pool:
        try:
            started = {} if in_turn else {run: start(run) for run in folders}
            for number, run in enumerate(folders, 1):
                print(f"[{number}/{len(folders)}] {run.path.name}", file=sys.stderr, flush=True)
                (start(run) if in_turn else started[run]).result()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            for run in folders:
                run.stop()


def export(given: Sequence[Path], out: Path, *, formats: Sequence[str], style: str | None, dark: bool) -> None:
    """Write the notebooks' figures to a folder, which is touched only once every notebook has run."""
    places = [path.expanduser() for path in given] or [TUTORIAL]
    paths = []
    for place in places:
        paths += sorted(place.glob("*.ipynb")) if place.is_dir() else [place]
    runs = {path.resolve(): NotebookRun(path) for path in paths}.values()
    if any(place.is_file() for place in (out, *out.parents)):
        raise Refusal(f"A file stands in the way of {out}. Name a folder with --out.")

    variables = {FORMATS_VARIABLE: ",".join(formats), STYLE_VARIABLE: style or "", DARK_VARIABLE: "1" if dark else ""}
    entries: dict[str, Entry] = {}
    contents: dict[str, bytes] = {}
    with tempfile.TemporaryDirectory() as scratch:
        folders = {run: Path(tempfile.mkdtemp(dir=scratch)) for run in runs}
        _run_all(folders, variables, in_turn=bool(given))  # a reader's notebook may need what an earlier one writes
        for run, folder in folders.items():
            for record in sorted(folder.iterdir()):
                name, details, files = pickle.loads(record.read_bytes())  # as `halving.show` wrote it
                if name.casefold() in map(str.casefold, entries):
                    raise Refusal(f"Two figures are named {name!r}. Rename the one in {run.path}.")
                hashes = {file: fingerprint(content) for file, content in files.items()}
                entries[name] = Entry(run.path.name, files=hashes, source=source_of(run.path, out), **details)
                contents |= files

    if not entries:
        raise Refusal("No figures were shown. End each figure's cell with halving.show(figure, name, caption).")
    gallery = publish(out, entries, contents, {(path.name, source_of(path, out)) for path in paths})
    print(f"Wrote {counted(len(entries), 'figure')}. The gallery is {gallery}")
