"""`halving lab`: the reader's own copy of the tutorial, open in JupyterLab."""

import os
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from halving._checks.messages import Refusal
from halving._checks.names import match_name
from halving._cli.tutorial import chapter_names, copy_tutorial

USUAL_FOLDER = "halving-notebooks"


def _is_in_a_checkout(folder: Path) -> bool:
    """Tell whether a folder is the repository's own notebooks/, whose links lead up to the manual and the source."""
    return folder.name == "notebooks" and (folder.parent / "src/halving/__init__.pyi").is_file()


def _notebook_to_open(named: Path) -> Path:
    """Return the notebook that a folder or a notebook's name stands for, having copied the book there if need be."""
    if named.suffix != ".ipynb" or named.is_dir():
        named /= chapter_names()[0]
    elif not named.exists():
        is_a_bare_name = named.parent == Path()
        folder = Path(USUAL_FOLDER) if is_a_bare_name else named.parent
        named = folder / named.name
        if not named.exists():
            named = folder / match_name(named.name, chapter_names(), "notebook")

    folder = named.parent.resolve()
    if named.name in chapter_names() and not _is_in_a_checkout(folder):
        copy_tutorial(folder)
    return folder / named.name


def _settings(top: Path, notebook: Path, options: Sequence[str]) -> list[str]:
    """Return options that override the reader's Jupyter configuration, though not their command line."""
    given = " ".join(option.partition("=")[0] for option in options)
    settings = []
    if "default_url" not in given:
        settings.append(f"--LabApp.default_url=/lab/tree/{quote(notebook.relative_to(top).as_posix())}")
    if "preferred_dir" not in given:
        settings += [f"--{owner}.preferred_dir={notebook.parent}" for owner in ("ServerApp", "FileContentsManager")]
    if "FileContentsManager.root_dir" not in given:
        settings.append(f"--FileContentsManager.root_dir={top}")
    if "ServerApp.root_dir" not in given and "notebook-dir" not in given:
        settings.append(f"--ServerApp.root_dir={top}")
    if "terminado" not in given and sys.platform != "win32" and not sys.stdout.isatty():
        # JupyterLab would then give its terminals a login shell, which can reset PATH.
        settings.append(f"--ServerApp.terminado_settings=shell_command={os.environ.get('SHELL') or 'sh'}")
    return settings


def _put_our_kernel_first() -> None:
    """Put this environment's "python3" kernel and its commands ahead of any others that the reader has installed."""
    for name, ours in ("JUPYTER_PATH", f"{sys.prefix}/share/jupyter"), ("PATH", sysconfig.get_path("scripts")):
        os.environ[name] = os.pathsep.join(filter(None, [ours, os.environ.get(name)]))


def open_lab(options: list[str]) -> None:
    """Run JupyterLab until it stops, on the folder or notebook that stands among its options."""
    from jupyterlab.labapp import LabApp  # slow to import, and only this command needs it

    parser = LabApp()  # it knows that in `--port 8890 mine` the folder is not 8890
    parser.subcommands = {}  # or it would take a folder named "build" for its own command
    parser.parse_command_line(options)
    root = parser.config.ServerApp.get("root_dir")  # from --notebook-dir
    if len(parser.extra_args) > 1:
        raise Refusal(f"Name one folder or notebook, not {' and '.join(parser.extra_args)}. Quote a name with spaces.")
    named = options.pop(options.index(parser.extra_args[0])) if parser.extra_args else root or USUAL_FOLDER
    place = Path(named).expanduser()
    top = Path(root).expanduser().resolve() if root else None
    if top and not place.resolve().is_relative_to(top):
        raise Refusal(f"{named} is outside {root}, the only folder that JupyterLab would show. Name one or the other.")

    notebook = _notebook_to_open(place)
    if top is None:
        top = notebook.parent.parent if _is_in_a_checkout(notebook.parent) else notebook.parent
        os.chdir(top)
    _put_our_kernel_first()
    LabApp.launch_instance([str(notebook), *_settings(top, notebook, options), *options])
