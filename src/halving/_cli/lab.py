"""`halving lab`: the reader's own copy of the tutorial, open in JupyterLab."""

import os
import re
import signal
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path

from halving._cli.files import put_files
from halving._cli.notebooks import tutorial_folder


def copy_tutorial(folder: Path) -> Path:
    """Copy the files that the folder lacks, and return the first notebook."""
    source = tutorial_folder()
    missing = {}
    for original in *source.glob("*.ipynb"), *source.glob("*.csv"), *source.glob("*.txt"):
        copy = folder / original.name
        if not os.path.lexists(copy):
            missing[copy.name] = original.read_bytes()
        elif not copy.is_file() or copy.read_bytes() != original.read_bytes():
            print(f"Kept your {copy.name}. Move it away to get a fresh one.", file=sys.stderr)
    put_files(folder, missing)
    return folder / min(source.glob("*.ipynb")).name


def attach_values(arguments: Sequence[str]) -> list[str]:
    """Turn `--port 8890` into `--port=8890`, so that an option's value is not taken for the folder."""
    from jupyterlab.labapp import LabApp  # slow to import, and only this command needs it

    switches = {"", "h", "help", *LabApp.flags}
    attached: list[str] = []
    for argument in arguments:
        last = attached[-1] if attached else ""
        if last.startswith("-") and "=" not in last and last.lstrip("-") not in switches and argument[:1] != "-":
            attached[-1] += f"={argument}"
        else:
            attached.append(argument)
    return attached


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


def open_lab(folder: Path, options: Sequence[str]) -> int:
    """Run JupyterLab until it stops, and return its exit status."""
    first = copy_tutorial(folder.resolve())
    # Put this environment's "python3" kernel and its commands ahead of any others that the reader has installed.
    ours = {"JUPYTER_PATH": str(Path(sys.prefix, "share", "jupyter")), "PATH": sysconfig.get_path("scripts")}
    paths = {name: os.pathsep.join(filter(None, [path, os.environ.get(name)])) for name, path in ours.items()}
    command = [sys.executable, "-P", "-m", "jupyterlab", first.name, *_settings(first, options), *options]
    if sys.platform != "win32":  # become JupyterLab, so that Ctrl-C and other signals reach only it
        os.chdir(folder)
        os.execve(sys.executable, command, os.environ | paths)
    server = subprocess.Popen(command, cwd=folder, env=os.environ | paths)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches JupyterLab too, which takes a while to shut down
    return server.wait()
