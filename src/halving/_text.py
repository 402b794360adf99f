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


def _pattern(point: str, group: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{group} ]\d{{3}})+"
    return re.compile(
        rf"[+-]?(?:(?:{grouped}|\d{{1,99}})(?:[{point}]\d{{0,99}})?|[{point}]\d{{1,99}})(?:e[+-]?\d{{1,3}})?"
    )


WITH_POINT, WITH_COMMA = _pattern(".", ","), _pattern(",", ".")


def is_number(text: str) -> bool:
    """Tell whether lower-case text is a number, written with a decimal point or a decimal comma."""
    return bool(WITH_POINT.fullmatch(text) or WITH_COMMA.fullmatch(text))
