"""Exact numbers from what people type."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction

from halving._checks.messages import Refusal
from halving._checks.names import comparable
from halving._checks.numbers import WITH_COMMA, WITH_POINT, Weight, is_number, simplest

_FRACTION = re.compile(r"-?\d{1,99}/[1-9]\d{0,99}")


def _to_number(text: str, point: str, group: str) -> Weight:
    if text.isdecimal():
        return int(text)
    return simplest(Fraction(text.replace(" ", "").replace(group, "").replace(point, ".")))


def read_numbers(texts: Sequence[str], where: Callable[[int], str], *, continental: bool) -> list[Weight]:
    """Read a column of numbers under the one convention that fits all of it.

    Where both fit and disagree, "1,200" is refused. So is "1.200" in a `continental` file, one whose
    semicolons suggest a decimal comma.
    """
    not_point = [i for i, text in enumerate(texts) if not WITH_POINT.fullmatch(text)]
    not_comma = [i for i, text in enumerate(texts) if not WITH_COMMA.fullmatch(text)]
    if not_point and not_comma:
        i, j = not_point[0], not_comma[0]
        raise Refusal(f"{where(i)}: {texts[i]!r} mixes conventions with {texts[j]!r}. Use decimal points.")
    if not_point:
        return [_to_number(text, ",", ".") for text in texts]
    for i, text in enumerate(() if not_comma else texts):
        if "," in text or (continental and "." in text):
            remedy = "Remove the separator, or add a 0 after the decimals"
            raise Refusal(f"{where(i)}: {text!r} could have a thousands separator or a decimal mark. {remedy}.")
    return [_to_number(text, ".", ",") for text in texts]


def read_weights(cells: Sequence[str], where: Callable[[int], str], what: str, *, continental: bool) -> list[Weight]:
    """Read a column that says how likely each row is. `what` is the word for one number: "count" or "weight"."""
    texts = [comparable(cell).replace("−", "-") for cell in cells]
    fractions = {i: simplest(Fraction(text)) for i, text in enumerate(texts) if _FRACTION.fullmatch(text)}
    for i, text in enumerate(texts):
        if not is_number(text) and i not in fractions:
            problem = f"{repr(cells[i][:80]) if text else 'a blank'} is not a {what}"
            raise Refusal(f"{where(i)}: {problem}. Give every row a number, zero or more.")
    decimals = read_numbers(["0" if "/" in text else text for text in texts], where, continental=continental)
    weights = [fractions.get(i, number) for i, number in enumerate(decimals)]
    for i, weight in enumerate(weights):
        if weight < 0:
            raise Refusal(f"{where(i)}: the {what} {texts[i]!r} is negative. A {what} is zero or more.")
    if not any(weights):
        raise Refusal(f"Every {what} is zero. Make at least one of them more.")
    return weights
