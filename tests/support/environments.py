"""A new virtual environment, as a reader away from the checkout has one."""

import os
import subprocess
import sys
from importlib.metadata import distributions

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient

# These would lead to the checkout, or have every kernel compile its libraries anew.
NOT_INHERITED = ("PYTHONPATH", "PYTHONSTARTUP", "PYTHONDONTWRITEBYTECODE")


class Environment:
    def __init__(self, folder, *packages):
        self.folder = folder
        self.python = folder / "bin/python"
        self.variables = {name: value for name, value in os.environ.items() if name not in NOT_INHERITED}
        self.variables["PIP_COMPILE"] = "false"
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        self.pip("install", *packages)

    def call(self, *arguments, cwd):
        subprocess.run([self.python, *arguments], cwd=cwd, env=self.variables, check=True)

    def pip(self, command, *arguments):
        self.call("-m", "pip", command, "--quiet", *arguments, cwd=self.folder)

    def versions(self):
        libraries = list(map(str, self.folder.glob("lib/*/site-packages")))
        return {package.name.lower(): package.version for package in distributions(path=libraries)}

    def run(self, notebook, folder):
        """Run all of a notebook's cells in a new kernel, in a folder, and return the notebook with its outputs."""
        kernel = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        kernel.kernel_spec.argv = [str(self.python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        return NotebookClient(notebook, km=kernel).execute(cwd=str(folder), env=self.variables, cleanup_kc=True)
