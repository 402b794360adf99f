"""Judge a reader's function by running it on a key's cases, the smallest first."""

import math
from collections.abc import Callable, Mapping, Set
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from halving._checks.wording import shown
from halving.exercises.typed import as_name, as_number, is_several, plain
from halving.exercises.verdict import WAITING, Verdict, wrong


@dataclass(frozen=True)
class FunctionKey:
    """What an exercise expects. Values are kept as Python's source, since JSON has no tuples, sets or fractions."""

    cases: list[str]  # the arguments of each call, such as "3, [1, 2]"
    wanted: list[str]  # what the solution returns for each
    mistakes: list[tuple[list[str], str]]  # what a likely wrong function returns for each, and what to say to it


def _value(source: str) -> Any:
    """Return the value that a key has written down. A reader's text never comes here."""
    return eval(source, {"Fraction": Fraction})


def same(got: Any, wanted: Any) -> bool:
    """Tell whether a function returned what was wanted, allowing a list for a tuple or a float for a fraction."""
    got = plain(got)
    if isinstance(wanted, Mapping):
        has_the_keys = isinstance(got, Mapping) and got.keys() == wanted.keys()
        return has_the_keys and all(same(got[name], wanted[name]) for name in wanted)
    if is_several(wanted):
        if not is_several(got) or len(got) != len(wanted):
            return False
        if isinstance(wanted, Set):
            return all(any(same(mine, theirs) for mine in got) for theirs in wanted)
        return not isinstance(got, Set) and all(map(same, got, wanted))
    if isinstance(wanted, str):
        return isinstance(got, str) and (got == wanted or as_name(got) == as_name(wanted) == wanted.lower())
    if wanted is None or isinstance(wanted, bool):
        return got is wanted
    number = None if isinstance(got, str) else as_number(got)
    if number is None:
        return False
    return abs(number - wanted) < 1e-6 if isinstance(wanted, int) else math.isclose(number, wanted, abs_tol=1e-8)


def _call(function: Callable[..., Any], arguments: str) -> Any:
    return plain(function(*_value(f"[{arguments}]")))


def _diagnosis(key: FunctionKey, function: Callable[..., Any]) -> str:
    """Return what to say to a wrong function, if in every case it does as one of the likely mistakes does."""
    for returned, words in key.mistakes:
        with suppress(Exception):  # an error in a later case can wait until this one is mended
            if all(same(_call(function, case), _value(got)) for case, got in zip(key.cases, returned, strict=True)):
                return words
    return ""


def judge_function(key: FunctionKey, function: object) -> Verdict:
    """Return the verdict on a function. An error inside it is raised as it is, with its traceback."""
    if function is ...:
        return WAITING
    if not callable(function):
        return wrong("The check needs the function itself: give its name, with no brackets after it.")

    for case, wanted in zip(key.cases, key.wanted, strict=True):
        call = f"{getattr(function, '__name__', 'function')}({case})"
        try:
            got = _call(function, case)
        except Exception:
            print(wrong(f"{call} raised an error."))
            raise
        if got is ...:
            return WAITING
        if not same(got, _value(wanted)):
            advice = "Is a `return` missing?" if got is None else _diagnosis(key, function)
            return wrong(f"{call} gave {shown(got)}, and should give {wanted}. {advice}".rstrip())
    return Verdict(True, f"✓ Right, in all {len(key.cases)} cases.")
