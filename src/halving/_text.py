"""Letter case and numbers, as people write them."""

import re
from collections.abc import Iterable, Sequence


def lower_case(text: str) -> str:
    """Return text in lower case. Python alone leaves a second dot, which no keyboard types, on the i of "İzmir"."""
    return text.replace("İ", "i").lower()


def words_in_lower_case(words: Sequence[str], *, beside: Iterable[str] = ()) -> list[str]:
    """Return words in lower case. If they and those `beside` have as many İ and ı as Turkish does, I stands for ı."""
    letters = "".join([*words, *beside])
    is_turkish = 4 * (letters.count("İ") + letters.count("ı")) > letters.count("I") + letters.count("i")
    return [lower_case(word.replace("I", "ı") if is_turkish else word) for word in words]


def _number_pattern(point: str, thousands: str) -> re.Pattern[str]:
    """Return the pattern of a number with this decimal mark and this separator of thousands."""
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands} ]\d{{3}})+"  # 1,200 or 1 200
    whole_first = rf"(?:{grouped}|\d{{1,99}})(?:[{point}]\d{{0,99}})?"  # 1,200.5 or 7
    point_first = rf"[{point}]\d{{1,99}}"  # .95
    exponent = r"e[+-]?\d{1,3}"  # the e3 of 1.2e3
    return re.compile(rf"[+-]?(?:{whole_first}|{point_first})(?:{exponent})?")


WITH_POINT = _number_pattern(".", thousands=",")
WITH_COMMA = _number_pattern(",", thousands=".")


def is_number(text: str) -> bool:
    """Tell whether lower-case text is a number, written with a decimal point or a decimal comma."""
    return bool(WITH_POINT.fullmatch(text) or WITH_COMMA.fullmatch(text))
