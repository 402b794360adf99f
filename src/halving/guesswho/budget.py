"""What a long search needs around it: a time limit, a progress bar and room to recurse."""

import math
import sys
import time
from contextlib import ExitStack
from typing import Any

from halving._checks.numbers import exact_weight

QUIET_SECONDS = 5  # of this thread's own work, so that a busy machine adds no bar to the tutorial's outputs


class OutOfBudget(Exception):
    """The search must stop. The message says which limit it met."""


class Budget(ExitStack):
    """A context in which a search calls `spend` once per step. `depth` is how many questions deep it may recurse."""

    def __init__(self, time_limit: float | None, *, depth: int = 0) -> None:
        super().__init__()
        is_endless = time_limit is None or (isinstance(time_limit, float) and time_limit == math.inf)
        self._seconds = math.inf if is_endless else float(min(exact_weight(time_limit, "time_limit"), 10**12))
        self._started = time.monotonic()
        self._work_before = time.thread_time()
        self._bar: Any = None

        # Calls between Python functions use no C stack in Python 3.11+, so a higher limit is safe.
        self.callback(sys.setrecursionlimit, sys.getrecursionlimit())  # when the context ends
        sys.setrecursionlimit(sys.getrecursionlimit() + 3 * depth)

    def spend(self) -> None:
        """Count one step, and raise OutOfBudget if the time is up."""
        elapsed = time.monotonic() - self._started
        if elapsed >= self._seconds:
            raise OutOfBudget(f"its time_limit of {self._seconds:g} s")
        if self._bar is not None:
            self._bar.update()
        elif elapsed > QUIET_SECONDS and time.thread_time() - self._work_before > QUIET_SECONDS:
            from tqdm.auto import tqdm  # slow to import, and most searches never need it

            limit = f" for up to {self._seconds:g} s" if self._seconds < math.inf else ""
            self._bar = self.enter_context(tqdm(desc=f"Searching{limit}", unit=" steps", leave=False))
