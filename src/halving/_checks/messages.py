"""The two ways in which the package speaks up: it refuses bad input, and gives notice of what is worth knowing."""

import sys
import time
import warnings
from collections.abc import Iterable
from types import FrameType

RUN_ALL_SECONDS = 1.5  # for JupyterLab to send all of a long notebook's cells


class Refusal(ValueError):
    """Bad input, or input past a limit. Jupyter shows the message alone, since the package's code is not at fault."""

    def _render_traceback_(self) -> list[str]:
        _stop_run_all()
        return [str(self)]


def _stop_run_all() -> None:
    """Make Run All stop at the cell that was refused, so that no later cell shows a result of the earlier input.

    After an error, a kernel cancels only the cells that it has received, and a refusal can come before JupyterLab has
    sent the rest. So once the message is on show, keep the cell running until they have arrived. ipykernel has a
    setting for this, stop_on_error_timeout, but version 7 ignores it.
    """
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is None or not hasattr(shell, "kernel"):
        return

    def wait(result: object) -> None:
        shell.events.unregister("post_run_cell", wait)
        time.sleep(RUN_ALL_SECONDS)

    shell.events.register("post_run_cell", wait)


class Notice(UserWarning):
    """Something worth knowing about a result. The same text is kept in the result's `notes`."""


def announce(notes: Iterable[str]) -> None:
    """Warn with each note, pointing at the reader's own line of code."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_globals.get("__name__", "").startswith("halving."):
        frame = frame.f_back
        level += 1
    for note in notes:
        warnings.warn(note, Notice, stacklevel=level)
