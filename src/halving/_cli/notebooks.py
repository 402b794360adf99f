"""Find the tutorial's notebooks, and run a notebook in memory."""

import logging
import os
import sys
import tempfile
import textwrap
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from uuid import uuid4

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError

from halving._checks.messages import Refusal


def tutorial_folder() -> Path:
    """Return the notebooks that the wheel carries or, in an editable install, the checkout's."""
    package = Path(__file__).resolve().parent.parent
    for folder in package / "notebooks", package.parent.parent / "notebooks":
        if any(folder.glob("*.ipynb")):
            return folder
    raise Refusal("This installation has no notebooks. Install the package again, from the whole repository.")


def read_notebook(path: Path) -> Any:
    """Return a notebook, or say why the file is not one."""
    if not path.is_file():
        raise Refusal(f"There is no notebook {path}. Check the path.")
    try:
        notebook = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
        nbformat.validate(notebook, relax_add_props=True)
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError) as error:
        raise Refusal(f"{path} is not a Jupyter notebook: {str(error).splitlines()[0][:100]}") from None
    return notebook


async def run_notebook(notebook: Any, path: Path, variables: Mapping[str, str], *, setup: str = "") -> None:
    """Run `setup` and then a notebook, in its folder and with this environment's kernel, whichever it names.

    This takes nbclient's steps one by one, since its execute() claims the signals and cannot share them.
    """
    manager = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    if sys.platform == "linux":  # a named socket, as another program may take a free port while the kernel starts
        manager.transport, manager.ip = "ipc", f"@halving-{uuid4()}"
    client = NotebookClient(
        notebook,
        km=manager,
        extra_arguments=[f"--IPKernelApp.exec_lines={setup or 'pass'}"],
        record_timing=False,
        store_widget_state=False,
        log=logging.Logger("nbclient", logging.CRITICAL),  # its errors are raised as well, and reported below
    )
    environment = {name: value for name, value in os.environ.items() if not name.startswith("HALVING_")}
    finished = False
    try:
        await _start_kernel(client, path, environment | dict(variables))
        for index, cell in enumerate(notebook.cells):
            await client.async_execute_cell(cell, index, execution_count=client.code_cells_executed + 1)
        finished = True
    except (CellExecutionError, DeadKernelError) as error:
        cause = f"{error.ename}: {error.evalue}" if isinstance(error, CellExecutionError) else "The kernel died."
        source = textwrap.indent(cell.source, "    ")
        raise Refusal(f"{path.name} failed in cell {index + 1}:\n{source}\n{cause}") from None
    finally:
        if manager.has_kernel:
            await manager.shutdown_kernel(now=not finished)
        if client.kc:
            client.kc.stop_channels()


async def _start_kernel(client: NotebookClient, path: Path, environment: Mapping[str, str]) -> None:
    with tempfile.TemporaryFile() as log:  # a cell's errors arrive as messages; stderr holds only the kernel's own
        try:
            await client.async_start_new_kernel(cwd=str(path.resolve().parent), env=environment, stderr=log)
            await client.async_start_new_kernel_client()
        except RuntimeError as error:
            log.seek(0)
            last_words = log.read().decode(errors="replace").strip().splitlines()[-5:] or [str(error)]
            raise Refusal("\n    ".join([f"The kernel for {path.name} did not start:", *last_words])) from None
