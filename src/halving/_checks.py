"""What every room shares: checks on what a reader passes in, and the messages that answer them."""

import difflib
import inspect
import math
import re
import sys
import unicodedata
import warnings
from collections.abc import Collection, Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from numbers import Rational, Real
from types import FrameType
from typing import Any, TypeVar

import numpy as np

T = TypeVar("T")
Weight = int | Fraction


class Refusal(ValueError):
    """Bad input, or input past a limit. Jupyter shows the message alone, since the package's code is not at fault."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


class Notice(UserWarning):
    """Something worth knowing about a result. The same text is kept in the result's `notes`."""


def announce(notes: Iterable[str]) -> None:
    """Warn with each note, pointing at the reader's own line of code."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_globals.get("__name__", "").startswith("halving."):
        frame, level = frame.f_back, level + 1
    for note in notes:
        warnings.warn(note, Notice, stacklevel=level)


def shown(value: object) -> str:
    """Return a value as a message should quote it: briefly."""
    if isinstance(value, int) and abs(value) >= 10**40:
        return f"about {'-' * (value < 0)}10**{round(math.log10(abs(value)))}"
    text = repr(value)
    return text if len(text) <= 200 and "\n" not in text else f"a {type(value).__name__}"


def listed(items: Iterable[str], *, most: int = 12) -> str:
    """Join items with commas, cutting a long list short."""
    every = list(items)
    return ", ".join(every[:most]) + (f" and {len(every) - most:,} more" if len(every) > most else "")


def counted(number: int, noun: str) -> str:
    """Return "1 face" or "2 faces"."""
    return f"{number:,} {noun}" + ("" if number == 1 else "es" if noun.endswith("s") else "s")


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


def comparable(text: str) -> str:
    """Return text without its letter case, stray spaces or typographic variants, for comparing."""
    return " ".join(unicodedata.normalize("NFKC", text).lower().replace("i\N{COMBINING DOT ABOVE}", "i").split())


def asked(question: str) -> str:
    """Return a question with one question mark, at its end: "pet?: cat" is asked as "pet: cat?"."""
    return re.sub(r" ?[?\N{FULLWIDTH QUESTION MARK}]+: ", ": ", question).removesuffix("?") + "?"


@lru_cache(maxsize=2)  # one list is often asked for many names
def _spellings(known: tuple[str, ...]) -> dict[str, list[str]]:
    spellings: dict[str, list[str]] = {}
    for name in known:
        spellings.setdefault(comparable(name), []).append(name)
    return spellings


def match_name(wanted: object, known: Collection[str], what: str) -> str:
    """Return the known name that is meant, in any letter case or as `asked` prints it, or suggest the nearest."""
    if isinstance(wanted, str) and wanted in known:
        return wanted
    key, spellings = comparable(str(wanted)), _spellings(tuple(known))
    meant = spellings.get(key) or [name for name in known if comparable(asked(name)) == key]
    if len(meant) == 1:
        return meant[0]
    nearest = difflib.get_close_matches(key, spellings, n=1, cutoff=0.5)
    hint = f"Did you mean {spellings[nearest[0]][-1]!r}?" if nearest else f"Choose from: {listed(known) or 'nothing'}."
    raise Refusal(f"There is no {what} {shown(wanted)}. {hint}")


def _meant_by(value: Real) -> Fraction:
    """Return the number that a float was meant to be: 0.1 is 1/10 and 1e100 is 10**100, yet 2.0**57 is 2**57.

    Each has two readings, the binary fraction that it holds and the decimal that it prints as. The decimal is taken
    unless the binary is rounder, or the number is whole and has more digits than a float keeps.
    """
    binary, decimal = Fraction(float(value)), Fraction(str(value))
    if binary == decimal:
        return binary
    bits = int(f"{binary.numerator:b}".rstrip("0"), 2)
    digits = int("".join(map(str, Decimal(str(value)).as_tuple().digits)).rstrip("0"))
    return binary if abs(bits) < min(digits, 2**20) or (binary.denominator == 1 and digits >= 10**15) else decimal


def _exact(value: object) -> Weight | None:
    """Return a finite number of any type as an int or a Fraction, and anything else as None."""
    if type(value) is int:
        return value
    if isinstance(value, bool | np.timedelta64):
        return None
    if isinstance(value, Rational):
        return simplest(Fraction(int(value.numerator), int(value.denominator)))
    if isinstance(value, Real | Decimal) and math.isfinite(value):
        return simplest(Fraction(value) if isinstance(value, Decimal) else _meant_by(value))
    return None


def as_integer(value: object) -> int | None:
    """Return the integer that a value stands for exactly, if there is one."""
    number = _exact(value)
    return number if isinstance(number, int) else None


def expect_integer(value: object, what: str, *, least: int = 1, most: int | None = None) -> int:
    """Return a value as a Python integer, or say why it is not a suitable one."""
    number = as_integer(value)
    if number is None or number < least or (most is not None and number > most):
        span = f", {least} or more" if most is None else f" from {least} to {shown(most)}"
        raise Refusal(f"{what} must be a whole number{span}, not {shown(value)}.{_typing_advice(value)}")
    return number


def _typing_advice(value: object) -> str:
    """Return advice for "100", which is text, and for 1,000,000, which Python reads as the three numbers (1, 0, 0)."""
    return " Write it in digits, without commas or quotes." if isinstance(value, tuple | str) else ""


def simplest(number: Weight) -> Weight:
    """Return a fraction as an int where it is one."""
    return number.numerator if number.denominator == 1 else number


def exact_weight(value: object, what: str) -> Weight:
    """Return a count as an int or a Fraction. The float 0.1 counts as 1/10."""
    number = _exact(value)
    if number is None or number < 0:
        raise Refusal(f"{what} must be a number that is not negative, but is {shown(value)}.{_typing_advice(value)}")
    return number
