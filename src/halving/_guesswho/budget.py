"""What a long search needs around it: a time limit, a progress bar and room to recurse."""

import math
import sys
import time
from typing import Any, Self

from halving._checks.numbers import exact_weight

QUIET_SECONDS = 3.0


class OutOfBudget(Exception):
    """The search must stop. The message says which limit it met."""


class Budget:
    """A context in which a search calls `spend` once per position."""

    def __init__(self, time_limit: float | None, *, depth: int) -> None:
        self.seconds = math.inf
        if time_limit is not None and not (isinstance(time_limit, float) and time_limit == math.inf):
            self.seconds = float(min(exact_weight(time_limit, "time_limit"), 10**12))
        self.positions = 0
        self._most_positions = math.inf
        self._depth = depth
        self._started = time.monotonic()
        self._next_report = QUIET_SECONDS
        self._bar: Any = None

    def __enter__(self) -> Self:
        # Calls between Python functions use no C stack in Python 3.11+, so a higher limit is safe.
        self._recursion_limit = sys.getrecursionlimit()
        sys.setrecursionlimit(self._recursion_limit + 3 * self._depth)
        return self

    def __exit__(self, *error: object) -> None:
        sys.setrecursionlimit(self._recursion_limit)
        if self._bar is not None:
            self._bar.close()

    def allow(self, positions: int) -> None:
        """Stop after this many more positions, if time has not run out by then."""
        self._most_positions = self.positions + positions

    def spend(self) -> None:
        """Count one position, and raise OutOfBudget if a limit has passed."""
        self.positions += 1
        elapsed = time.monotonic() - self._started
        if elapsed >= self.seconds:
            raise OutOfBudget(f"its time_limit of {self.seconds:g} s")
        if self.positions > self._most_positions:
            raise OutOfBudget("its limit on positions")
        if elapsed > self._next_report:
            self._next_report = elapsed + 0.2
            if self._bar is None:
                from tqdm.auto import tqdm  # slow to import, and most searches never need it

                limit = f" for up to {self.seconds:g} s" if self.seconds < math.inf else ""
                self._bar = tqdm(desc=f"Searching{limit}", unit=" positions", initial=self.positions, leave=False)
            self._bar.update(self.positions - self._bar.n)
