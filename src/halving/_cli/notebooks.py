"""Run a notebook in memory."""

import asyncio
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


class NotebookRun:
    """A saved notebook, and a kernel of this environment to run it in, whichever kernel it names."""

    def __init__(self, path: Path) -> None:
        try:
            self.notebook = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
            nbformat.validate(self.notebook, relax_add_props=True)
        except (ValueError, AttributeError, TypeError, nbformat.ValidationError) as error:
            raise Refusal(f"{path} is not a Jupyter notebook: {str(error).splitlines()[0][:100]}") from None
        self.path = path
        self._stopped = False
        self.kernel = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        if sys.platform == "linux":  # a named socket, as another program may take a free port while the kernel starts
            self.kernel.transport, self.kernel.ip = "ipc", f"@halving-{uuid4()}"

    def skip(self, tags: set[str]) -> None:
        """Empty each cell that has one of these tags. It keeps its place, so a failure names the right cell."""
        for cell in self.notebook.cells:
            if tags.intersection(cell.metadata.get("tags", [])):
                cell.source = ""

    def execute(self, variables: Mapping[str, str], setup: str = "pass", **options: Any) -> None:
        """Run `setup` and then the cells, in the notebook's folder. `variables` join the environment."""
        begun: list[int] = []

        def begin(cell: object, cell_index: int) -> None:
            if self._stopped:  # while the kernel was starting, so that there was none to kill
                raise Refusal(f"{self.path.name} was stopped.")
            begun.append(cell_index)

        client = NotebookClient(
            self.notebook,
            km=self.kernel,
            extra_arguments=[f"--IPKernelApp.exec_lines={setup}"],
            on_cell_start=begin,
            log=logging.Logger("nbclient", logging.CRITICAL),  # its errors are raised as well, and reported below
            **options,
        )
        folder = self.path.resolve().parent
        environment = {**os.environ, **variables}
        # ZeroMQ needs a selector loop, which is not the default on Windows.
        with tempfile.TemporaryFile() as log, asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            try:
                runner.run(client.async_start_new_kernel(cwd=folder, env=environment, stderr=log))
                runner.run(client.async_start_new_kernel_client())
                runner.run(client.async_execute(cleanup_kc=True))
            except (CellExecutionError, DeadKernelError) as error:
                cause = f"{error.ename}: {error.evalue}" if isinstance(error, CellExecutionError) else error
                source = textwrap.indent(self.notebook.cells[begun[-1]].source, "    ")
                raise Refusal(f"{self.path.name} failed in cell {begun[-1] + 1}:\n{source}\n{cause}") from None
            except RuntimeError as error:
                log.seek(0)
                last_words = log.read().decode(errors="replace").strip().rpartition("\n")[2]
                raise Refusal(f"The kernel for {self.path.name} did not start: {last_words or error}") from None

    def stop(self) -> None:
        """End a run that another thread is waiting for."""
        self._stopped = True
        if self.kernel.provisioner:
            asyncio.run(self.kernel.provisioner.kill())
