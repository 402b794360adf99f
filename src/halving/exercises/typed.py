"""Read an answer in any fair form. docs/website/exercises.js reads text in the same way."""

import re
from collections.abc import Collection, Mapping
from decimal import Decimal
from numbers import Real
from typing import Any

from halving._checks.names import comparable

LARGEST = 1e15  # past this, a float cannot tell whole numbers apart for long

GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([, _]\d{3})+(\.\d*)?", re.ASCII)  # 267,751 or 267 751
DECIMAL = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.ASCII)  # 4.71 or 4,71 or 1e6
POWER = re.compile(r"(\d{1,3}) ?(?:\^|\*\*) ?(\d{1,2})", re.ASCII)  # 2^20 or 2**20
PER_CENT = re.compile(r"(%|per ?cent)$")  # the end of 19% or 19 per cent
BETWEEN_ITEMS = re.compile(r"[,;] and |[,;]| and ")  # Paul, Sam and Tom
AROUND_A_NAME = " \"'“”‘’?."


def plain(value: Any) -> Any:
    """Return a value of numpy's or pandas's as Python's own number or list."""
    is_array = hasattr(value, "tolist") and not isinstance(value, type)
    return value.tolist() if is_array else value


def is_several(value: object) -> bool:
    """Tell whether a value is a list, a set or the like."""
    return isinstance(value, Collection) and not isinstance(value, str | bytes | Mapping)


def items(answer: Any, *, several: bool) -> list[Any]:
    """Return the parts of an answer. If `several` are expected, they may come as "8, 9 and 10", or as [(8, 9, 10)]."""
    answer = plain(answer)
    if isinstance(answer, str) and several:
        texts = BETWEEN_ITEMS.split(comparable(answer).strip("()[]{}"))
        return [text for text in texts if text.strip()]

    parts = [plain(part) for part in answer] if is_several(answer) else [answer]
    is_wrapped = several and len(parts) == 1 and is_several(parts[0])
    return [plain(part) for part in parts[0]] if is_wrapped else parts


def as_name(item: object) -> str | None:
    """Return a name without its letter case, quotes or question mark. True and False are "yes" and "no"."""
    if isinstance(item, bool):
        return "yes" if item else "no"
    return comparable(item).strip(AROUND_A_NAME) if isinstance(item, str) else None


def _decimal(text: str) -> float | None:
    text = text.strip()
    if power := POWER.fullmatch(text):
        return float(int(power[1]) ** int(power[2]))
    if GROUPED.fullmatch(text):
        return float(re.sub("[, _]", "", text))
    return float(text.replace(",", ".")) if DECIMAL.fullmatch(text) else None


def _from_text(text: str) -> float | None:
    """Read "4.71", "113/24" or "19%"."""
    text = comparable(text).replace("\N{FRACTION SLASH}", "/")  # which is how ½ comes apart
    text = PER_CENT.sub("/100", text)
    above, slash, below = text.partition("/")
    numerator = _decimal(above)
    denominator = _decimal(below) if slash else 1
    return numerator / denominator if numerator is not None and denominator else None


def as_number(item: Any) -> float | None:
    """Return the number that is meant, or None if there is none of a sensible size."""
    number = _from_text(item) if isinstance(item, str) else item
    if isinstance(number, Decimal) and number.is_finite():
        number = float(number)
    is_number = isinstance(number, Real) and not isinstance(number, bool)
    return float(number) if is_number and -LARGEST < number < LARGEST else None  # type: ignore[arg-type, operator]
