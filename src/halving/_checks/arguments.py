"""Checks on the lists and functions that a reader passes in."""

import inspect
from collections.abc import Iterable, Iterator
from typing import Any

from halving._checks.messages import Refusal, shown


def expect_items(value: object, demand: str) -> Iterator[Any]:
    """Return an iterator over a list or the like. Refuse anything else, text and frames included, with `demand`."""
    if isinstance(value, Iterable) and not isinstance(value, str | bytes) and getattr(value, "ndim", 1) == 1:
        return iter(value)
    raise Refusal(f"{demand}, not {shown(value)}.")


def expect_function(value: object, arguments: int, demand: str) -> None:
    """Refuse, with `demand`, a value that cannot be called with this many arguments."""
    try:
        inspect.signature(value).bind(*range(arguments))  # type: ignore[arg-type]
    except TypeError:
        raise Refusal(f"{demand}, not {shown(value)}.") from None
    except ValueError:
        pass  # some built-in functions, such as max, do not say what they take
