"""`halving lab`: the reader's own copy of the tutorial, open in JupyterLab."""

import os
import re
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path

from halving._cli.files import TUTORIAL, put_files


def copy_tutorial(folder: Path) -> Path:
    """Copy the files that the folder lacks, and return the first notebook."""
    missing = {}
    for original in *TUTORIAL.glob("*.ipynb"), *TUTORIAL.glob("*.csv"), *TUTORIAL.glob("*.txt"):
        copy = folder / original.name
        if not os.path.lexists(copy):
            missing[copy.name] = original.read_bytes()
        elif not copy.is_file() or copy.read_bytes() != original.read_bytes():
            print(f"Kept your {copy.name}. Move it away to get a fresh one.", file=sys.stderr)
    put_files(folder, missing)
    return folder / min(TUTORIAL.glob("*.ipynb")).name


def _settings(first: Path, options: Sequence[str]) -> list[str]:
    """Return options that override the reader's Jupyter configuration, though not their command line."""
    given, settings = " ".join(option.partition("=")[0] for option in options), []
    if "default_url" not in given:
        settings.append(f"--LabApp.default_url=/lab/tree/{first.name}")
    if not re.search("(root|notebook|preferred).dir", given):
        for owner in "ServerApp", "FileContentsManager":
            settings += f"--{owner}.root_dir={first.parent}", f"--{owner}.preferred_dir={first.parent}"
    if "terminado" not in given and sys.platform != "win32" and not sys.stdout.isatty():
        # JupyterLab would then give its terminals a login shell, which can reset PATH.
        settings.append(f"--ServerApp.terminado_settings=shell_command={os.environ.get('SHELL') or 'sh'}")
    return settings


def open_lab(options: list[str]) -> None:
    """Run JupyterLab until it stops, in the folder that stands among its options."""
    from jupyterlab.labapp import LabApp  # slow to import, and only this command needs it

    parser = LabApp()  # it knows that in `--port 8890 mine` the folder is not 8890
    parser.subcommands = {}  # or it would take a folder named "build" for its own command
    parser.parse_command_line(options)
    folder = options.pop(options.index(parser.extra_args[0])) if parser.extra_args else "halving-notebooks"
    first = copy_tutorial(Path(folder).expanduser().resolve())
    # Put this environment's "python3" kernel and its commands ahead of any others that the reader has installed.
    for name, ours in ("JUPYTER_PATH", f"{sys.prefix}/share/jupyter"), ("PATH", sysconfig.get_path("scripts")):
        os.environ[name] = os.pathsep.join(filter(None, [ours, os.environ.get(name)]))
    os.chdir(first.parent)
    LabApp.launch_instance([first.name, *_settings(first, options), *options])
