"""Check that an argument is the right kind of thing."""

import inspect
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

import numpy as np

from halving._checks.messages import Refusal
from halving._checks.wording import shown

T = TypeVar("T")


def expect(value: object, kind: type[T], demand: str = "") -> T:
    """Return a value that is of a kind, or refuse it. The package's own classes say how to get one."""
    if not isinstance(value, kind):
        demand = demand or f"Expected a {kind.__name__}"
        raise Refusal(f"{demand}, not {shown(value)}. {getattr(kind, '_HOW_TO_GET', '')}".strip())
    return value


def expect_flag(value: object, what: str) -> bool:
    """Return a value that is True or False."""
    if not isinstance(value, bool | np.bool_):
        raise Refusal(f"{what} must be True or False, not {shown(value)}.")
    return bool(value)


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
